//! Moving the beam on: cutting time into spans, and counting the raster lines.

use super::layers::Stretch;
use super::registers::{COLOURING, CONTROL_1, CONTROL_2, Settings};
use super::sprite_pixels::SpritePixels;
use super::timing::Span;
use super::{Canvas, RASTER_INTERRUPT, Vic, VideoMemory};
use crate::Stepping;

impl Vic {
    /// Runs for `cycles`: one at a time in eager mode, and otherwise in the longest spans possible.
    pub fn advance(
        &mut self,
        mut cycles: u64,
        stepping: Stepping,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) {
        let (timing, arrears) = (self.video.timing(), cycles);
        if self.before_access.is_some() && cycles > 0 && stepping == Stepping::Lazy {
            self.forget_harmless_access(canvas.drawing);
        }
        while cycles > 0 {
            if stepping == Stepping::Lazy && !canvas.drawing {
                cycles = self.pass_lines(cycles, memory);
            }
            if self.cycle == timing.cycles {
                self.cycle = 0;
                self.line = if self.line + 1 == timing.lines { 0 } else { self.line + 1 };
            }
            let first = self.cycle + 1;
            let length = cycles.min(u64::from(self.span_limit(first, stepping) - self.cycle));
            self.cycle += length as u8;
            cycles -= length;
            self.run(Span::new(first, self.cycle), stepping, memory, canvas);
        }
        self.meet_early_accesses(arrears);
    }

    /// The cycle after an access is a span of its own, because some units see a write only part of
    /// the way through it. That is not needed if none of those units is affected.
    #[inline(never)]
    fn forget_harmless_access(&mut self, is_drawing: bool) {
        let Some(old) = &self.before_access else { return };
        let settings = Settings { old, new: &self.registers };
        let has_sprites = self.live_sprites() != 0;
        let was_read =
            (self.sprite_collisions.unnoticed() | self.graphics_collisions.unnoticed()) != 0;
        let matters = settings.changes_any([CONTROL_1, CONTROL_2])
            || self.light_pen.is_about_to_trigger()
            || (has_sprites && (was_read || !SpritePixels::unaffected(settings)))
            || (is_drawing && settings.changes_any(COLOURING));
        if !matters {
            self.before_access = None;
        }
    }

    /// The last cycle that a span may include if it begins with `first`. A span has to end before
    /// anything changes that the units take to be constant.
    #[inline(always)]
    fn span_limit(&self, first: u8, stepping: Stepping) -> u8 {
        let follows_access = self.before_access.is_some();
        // After this cycle the raster counter changes, in mid-line.
        let begins_frame = (self.line, first) == (0, 1);
        if stepping == Stepping::Eager || follows_access || begins_frame {
            return first;
        }
        match self.border.blanking_starts(&self.registers) {
            Some(cycle) if first < cycle => cycle - 1,
            _ => self.video.timing().cycles,
        }
    }

    /// Runs every unit over one span.
    #[inline(always)]
    fn run(&mut self, span: Span, stepping: Stepping, memory: &VideoMemory, canvas: &mut Canvas) {
        self.count_raster(span);
        self.matrix.test_bad_line(&self.registers, self.raster);
        let owned = self.run_dma(span, memory);
        self.run_layers(Stretch { span, owned, memory }, stepping, canvas);
        // A write may have moved the border to this line, or the light pen's pin may have changed.
        if self.before_access.take().is_some() {
            self.border.compare_line(&self.registers, self.raster);
            self.sense_light_pen();
        }
    }

    /// Updates the raster counter, and raises its interrupt. The counter moves on in a line's first
    /// cycle, except that it returns to 0 only in the second cycle of a frame.
    #[inline(always)]
    pub(super) fn count_raster(&mut self, span: Span) {
        if span.first == 1 {
            self.matrix.sample_den(&self.registers, self.raster);
            if self.line != 0 {
                self.raster = self.line;
            }
            self.border.start_line(&self.registers, self.raster);
        } else if self.raster != self.line {
            self.raster = 0;
            self.matrix.start_frame();
            self.rearm_light_pen();
        }
        // The interrupt comes when the comparison turns true, which a write can also bring about.
        let matched = self.raster == self.registers.raster_compare();
        if matched && !self.raster_matched {
            self.interrupts |= RASTER_INTERRUPT;
        }
        self.raster_matched = matched;
    }
}
