//! Looking ahead, so that lazy mode can leave the chip behind the processor.
//!
//! The board asks how long the chip's outputs will stay as they are, and which memory it will read
//! in that time. The answers hold until a register is written. They may be too low, which only costs
//! time.

use super::dma::OWNS_BUS_AFTER;
use super::registers::{CONTROL_1, INTERRUPT_ENABLE, SPRITE_ENABLE};
use super::sprite_dma::SpriteDma;
use super::timing::{BAD_LINE_BA, Cycles, MATRIX_FETCH, SPRITE_ROW_END, Span};
use super::{
    Canvas, FetchSet, GRAPHICS_COLLISION_INTERRUPT, SPRITE_COLLISION_INTERRUPT, Vic, VideoMemory,
};
use crate::Stepping;

/// What the chip will do next, in cycles.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    /// IRQ, BA and the fetch set cannot change before this many have run.
    pub quiet: u64,
    /// If not zero, BA falls in the last of the quiet cycles, and nothing else changes before this
    /// many more have run.
    pub stall: u64,
}

impl Outlook {
    /// Anything may change in the next cycle.
    pub const NONE: Self = Self { quiet: 1, stall: 0 };
}

impl Vic {
    /// The memory that the chip may read in the quiet cycles while the processor is running. All
    /// other fetches happen with BA low.
    pub fn fetch_set(&self) -> FetchSet {
        self.matrix.fetch_set(&self.registers)
    }

    /// What can be told without looking at pixels. While the chip
    /// [may raise a collision](Self::may_raise_collision), that is not enough.
    pub fn outlook(&self) -> Outlook {
        if self.is_unsettled() {
            return Outlook::NONE;
        }
        let has_sprites = self.sprite_dma.fetching != 0
            || (self.cycle <= self.video.timing().dma_check && self.starts_sprites(self.line));
        let awaits_bad_line = self.matrix.is_bad_line() && self.cycle < BAD_LINE_BA.last;
        if !(has_sprites || awaits_bad_line || self.ba_low()) {
            return self.outlook_over_lines();
        }
        let (ba, known) = self.ba_ahead();
        let known = u32::from(known);
        let change = if self.ba_low() { ba.trailing_ones() } else { ba.trailing_zeros() } + 1;
        if self.ba_low() || change >= known {
            return Outlook { quiet: change.min(known).max(1).into(), stall: 0 };
        }
        let stall = (ba >> (change - 1)).trailing_ones().min(known - change);
        Outlook { quiet: change.into(), stall: stall.into() }
    }

    /// Whether the next cycle may bring a bad line or an interrupt in the middle of a line.
    fn is_unsettled(&self) -> bool {
        self.raster != self.line
            || self.before_access.as_ref().is_some_and(|old| {
                old.get(CONTROL_1) != self.registers.get(CONTROL_1)
                    || (self.raster == self.registers.raster_compare() && !self.raster_matched)
                    || self.light_pen.is_about_to_trigger()
            })
    }

    /// The coming cycles in which BA is low, with the next one as bit 0, and for how many that is
    /// known. While sprites are being fetched, this reaches into the next line.
    fn ba_ahead(&self) -> (Cycles, u8) {
        let (timing, dma, cycle) = (self.video.timing(), &self.sprite_dma, self.cycle);
        let starting = |line| SpriteDma::starting(&self.registers, line);
        let late = dma.fetching | if cycle <= timing.dma_check { starting(self.line) } else { 0 };
        let ba = self.ba_cycles(self.matrix.is_bad_line(), dma.fetching, late) >> (cycle + 1);

        // If a sprite may end, a line is known only up to where the sprites are fetched again.
        let (may_end, before_sprites) = (dma.may_end(), timing.dma_check - 1);
        if may_end && cycle < SPRITE_ROW_END {
            return (ba, before_sprites - cycle);
        }
        let (left, next) = (timing.cycles - cycle, self.line + 1);
        if late == 0 || next == timing.lines || next == self.registers.raster_compare() {
            return (ba, left);
        }
        let is_bad_line = self.matrix.next_bad_line(&self.registers, self.raster) == Some(next);
        let in_next = self.ba_cycles(is_bad_line, late, late | starting(next)) >> 1;
        let known = if may_end || cycle < SPRITE_ROW_END { before_sprites } else { timing.cycles };
        (ba | (in_next << left), left + known)
    }

    /// The outlook if BA stays high for the rest of this line, and no sprite is being fetched.
    fn outlook_over_lines(&self) -> Outlook {
        let timing = self.video.timing();
        let compare = Some(self.registers.raster_compare()).filter(|&line| line > self.line);
        let event = SpriteDma::next_start(&self.registers, self.line)
            .min(compare.unwrap_or(u16::MAX))
            .min(timing.lines);
        let until = |line: u16, cycle: u8| {
            u64::from(line - self.line) * u64::from(timing.cycles) + u64::from(cycle)
                - u64::from(self.cycle)
        };
        match self.matrix.next_bad_line(&self.registers, self.raster) {
            Some(line) if line < event => {
                Outlook { quiet: until(line, BAD_LINE_BA.first), stall: BAD_LINE_BA.len().into() }
            }
            _ => Outlook { quiet: until(event, 1), stall: 0 },
        }
    }

    /// The collisions that would raise an interrupt: only the first after a read of its register
    /// does.
    fn awaited_collisions(&self) -> u8 {
        let if_clear = |register: u8, interrupt| if register == 0 { interrupt } else { 0 };
        let possible = if_clear(self.graphics_collisions.peek(), GRAPHICS_COLLISION_INTERRUPT)
            | if_clear(self.sprite_collisions.peek(), SPRITE_COLLISION_INTERRUPT);
        possible & !self.interrupts
    }

    /// Whether a collision's flag in `$D019` could be set in the quiet cycles.
    pub(super) fn may_flag_collision(&self) -> bool {
        self.awaited_collisions() != 0
            && ((self.sprite_pixels.live() | self.sprite_dma.fetching) != 0
                || self.starts_sprites(self.line))
    }

    /// Whether a collision could pull IRQ low in the quiet cycles.
    #[inline(always)]
    pub fn may_raise_collision(&self) -> bool {
        let enabled = self.registers.get(INTERRUPT_ENABLE);
        (enabled & (GRAPHICS_COLLISION_INTERRUPT | SPRITE_COLLISION_INTERRUPT)) != 0
            && (enabled & self.awaited_collisions()) != 0
            && self.may_flag_collision()
    }

    /// Shortens `outlook` so that no collision sets a flag in `$D019` within it. It finds out by running
    /// a copy of the chip, so the answer holds only until the memory in the fetch set changes.
    ///
    /// Also returns that copy, as it is after the quiet cycles, if it has one.
    #[inline(never)]
    pub fn until_collision(
        &self,
        outlook: Outlook,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) -> (Outlook, Option<Box<Self>>) {
        // A bad line that does not own the bus yet takes its colours from the processor's next byte.
        let owned_from = self.cycle + OWNS_BUS_AFTER - self.ba_low_cycles();
        let is_late = self.ba_low_cycles() < OWNS_BUS_AFTER && owned_from > MATRIX_FETCH.first;
        if self.ba_low() && is_late && self.matrix.is_bad_line() {
            return (Outlook::NONE, None);
        }
        let awaited = self.awaited_collisions();
        let was_drawing = std::mem::replace(&mut canvas.drawing, false);
        let (mut quiet, mut foreseen) = (outlook.quiet, None);
        while quiet > 1 && foreseen.is_none() {
            let copy = foreseen.insert(Box::new(self.clone()));
            copy.advance(quiet, Stepping::Lazy, memory, canvas);
            if (copy.interrupts & awaited) != 0 {
                (quiet, foreseen) = (quiet / 2, None);
            }
        }
        canvas.drawing = was_drawing;
        // What is fetched during the stall can still change, so the copy cannot run through that.
        let keeps_stall = quiet == outlook.quiet
            && foreseen.as_ref().is_some_and(|copy| copy.shows_no_sprite_for(outlook.stall));
        (Outlook { quiet, stall: if keeps_stall { outlook.stall } else { 0 } }, foreseen)
    }

    /// Whether no sprite can have a pixel in the next `cycles`.
    fn shows_no_sprite_for(&self, cycles: u64) -> bool {
        let timing = self.video.timing();
        let left = timing.cycles - self.cycle;
        let now = Span::new(self.cycle + 1, self.cycle + cycles.min(left.into()) as u8);
        let next = Span::new(1, cycles.saturating_sub(left.into()).min(timing.cycles.into()) as u8);
        let sprites =
            self.live_sprites() | self.sprite_dma.fetching | self.registers.get(SPRITE_ENABLE);
        [now, next]
            .into_iter()
            .all(|span| self.sprite_pixels.reached(sprites, span, timing, &self.registers) == 0)
    }
}
