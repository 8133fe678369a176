//! Catching up cheaply: a chip that lazy mode has left behind skips the lines that nobody will see.

use super::sprite_dma::SpriteDma;
use super::timing::{GRAPHICS_FETCH, ROW_END, Span};
use super::{Vic, VideoMemory, border};

impl Vic {
    pub(super) fn starts_sprites(&self, line: u16) -> bool {
        SpriteDma::starting(&self.registers, line) != 0
    }

    /// Skips whole raster lines, with the end of the present one, updating only the counters. Stops
    /// one line early, so that the pixel units are filled again before they matter. Returns how many
    /// of `cycles` are left.
    #[inline(always)]
    pub(super) fn pass_lines(&mut self, cycles: u64, memory: &VideoMemory) -> u64 {
        let is_at_rest = self.cycle >= GRAPHICS_FETCH.last
            && self.before_access.is_none()
            && (self.sprite_dma.fetching | self.live_sprites()) == 0;
        let is_long = cycles >= 2 * self.video.cycles_per_line();
        if is_long && is_at_rest { self.pass_lines_at_rest(cycles, memory) } else { cycles }
    }

    #[inline(never)]
    fn pass_lines_at_rest(&mut self, cycles: u64, memory: &VideoMemory) -> u64 {
        let timing = self.video.timing();
        let (rest, whole) = (Span::new(self.cycle + 1, timing.cycles), Span::new(1, timing.cycles));
        let (first_needed, length) = (self.first_needed_line(), u64::from(whole.len()));
        let mut left = cycles - u64::from(rest.len());
        let may_pass = |line: u16, left: u64| line + 1 < first_needed && left >= 2 * length;
        if !may_pass(self.line, left)
            || (self.cycle <= timing.dma_check && self.starts_sprites(self.line))
        {
            return cycles;
        }
        if rest.contains(ROW_END) {
            self.matrix.end_row();
        }
        self.border.run(rest, &self.registers, self.raster);
        while may_pass(self.line, left) {
            self.line += 1;
            self.count_raster(whole);
            self.matrix.test_bad_line(&self.registers, self.raster);
            self.matrix.pass_line();
            self.border.run(whole, &self.registers, self.raster);
            left -= length;
        }
        self.sprite_dma.pass_lines(self.line, timing, memory);
        (self.cycle, self.ba_history) = (timing.cycles, 0);
        left
    }

    /// The first line that has to be run. A line can be skipped if it is no bad line, no sprite
    /// starts in it or the next, and the next overwrites all that it would leave in the pixel units.
    fn first_needed_line(&self) -> u16 {
        let bad_line = self.matrix.next_bad_line(&self.registers, self.raster).unwrap_or(u16::MAX);
        let sprites = SpriteDma::next_start(&self.registers, self.line);
        // The last cell of the window stays in the graphics unit all through the border.
        let bottom = Some(border::bottom(&self.registers)).filter(|&bottom| bottom > self.line);
        bad_line.min(sprites.min(bottom.unwrap_or(self.video.timing().lines)) - 1)
    }
}
