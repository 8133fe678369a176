//! Taking the bus from the processor, for the sprites and on bad lines.
//!
//! The VIC pulls BA low, which stops the processor at its next read. No instruction makes more than
//! three writes in a row, so from the fourth cycle on the VIC *owns* the bus, and can use phase 2.

use super::timing::{BA_WARNING, BAD_LINE_BA, Cycles, Span};
use super::{Vic, VideoMemory};

/// The VIC owns the bus once BA has been low for this many cycles.
pub(crate) const OWNS_BUS_AFTER: u8 = BA_WARNING + 1;
/// How many cycles `Vic::ba_history` remembers.
const HISTORY: u8 = OWNS_BUS_AFTER;
/// Sprites 3 to 7 are fetched in these cycles, and sprites 0 to 2 at the end of the line.
const LINE_START: Span = Span::new(1, BAD_LINE_BA.first - 1);

/// The cycles in which BA has been low. Cycle n is bit n + [`HISTORY`], which leaves room below for
/// the end of the line before.
#[derive(Clone, Copy)]
struct BaLows(Cycles);

impl BaLows {
    /// The cycles in which BA is low, and was low in the three before.
    fn owned(self) -> Cycles {
        let Self(low) = self;
        (low & (low << 1) & (low << 2) & (low << 3)) >> HISTORY
    }

    /// The [`HISTORY`] cycles that end with `last`, if nothing later has been recorded.
    fn history(self, last: u8) -> u8 {
        (self.0 >> (last + 1)) as u8
    }
}

impl Vic {
    /// Whether BA is low, which stops the processor at its next read.
    pub fn ba_low(&self) -> bool {
        (self.ba_history >> BA_WARNING) != 0
    }

    /// For how many cycles BA has been low, counting up to four.
    pub fn ba_low_cycles(&self) -> u8 {
        (self.ba_history << (7 - BA_WARNING)).leading_ones() as u8
    }

    /// Whether BA has just fallen for sprite 0's first line. It then falls in the very cycle that
    /// turns the sprite's DMA on: in time for the processor, but not always for an REU (VICE test
    /// `REU/reutiming2/e-m2`).
    pub fn ba_fell_late(&self) -> bool {
        let low = self.ba_low_cycles();
        (1..=BA_WARNING).contains(&low)
            && self.cycle + 1 == self.video.timing().dma_check + low
            && self.sprite_dma.has_just_started(0, &self.registers, self.raster)
    }

    /// The cycles of a line in which BA is low, given the sprites that are being fetched at its
    /// start and at its end.
    pub(super) fn ba_cycles(
        &self,
        is_bad_line: bool,
        early_sprites: u8,
        late_sprites: u8,
    ) -> Cycles {
        const EARLY: Cycles = LINE_START.cycles();
        let sprite_ba = &self.video.timing().sprite_ba;
        let bad_line = if is_bad_line { BAD_LINE_BA.cycles() } else { 0 };
        bad_line
            | (sprite_ba[usize::from(early_sprites)] & EARLY)
            | (sprite_ba[usize::from(late_sprites)] & !EARLY)
    }

    /// Fetches the sprites and moves BA. Returns the cycles in which the VIC owns the bus.
    #[inline(always)]
    pub(super) fn run_dma(&mut self, span: Span, memory: &VideoMemory) -> Cycles {
        let timing = self.video.timing();
        let early_sprites = self.sprite_dma.fetching;
        if span.first <= LINE_START.last {
            let owned =
                if early_sprites == 0 { 0 } else { self.ba_lows(span, early_sprites).owned() };
            self.fetch_sprites(span.within(LINE_START), owned, memory);
        }
        // Sprites begin and end in mid-line, so BA has to be worked out again after this.
        self.sprite_dma.decide(span, timing, &self.registers, self.raster);
        let mut owned = 0;
        if (early_sprites | self.sprite_dma.fetching) == 0 && !self.matrix.is_bad_line() {
            self.ba_history = self.ba_history.unbounded_shr(span.len().into());
        } else {
            let ba = self.ba_lows(span, early_sprites);
            (self.ba_history, owned) = (ba.history(span.last), ba.owned());
        }
        if span.last >= timing.display_check() {
            let line_end = Span::new(timing.display_check(), timing.cycles);
            self.fetch_sprites(span.within(line_end), owned, memory);
        }
        owned
    }

    #[inline(always)]
    fn fetch_sprites(&mut self, span: Span, owned: Cycles, memory: &VideoMemory) {
        self.sprite_dma.fetch(self.line, span, owned, self.video.timing(), &self.registers, memory);
    }

    /// BA during `span`, and in the cycles just before it.
    #[inline(always)]
    fn ba_lows(&self, span: Span, early_sprites: u8) -> BaLows {
        let line =
            self.ba_cycles(self.matrix.is_bad_line(), early_sprites, self.sprite_dma.fetching);
        let during = line & span.cycles();
        BaLows((during << HISTORY) | (Cycles::from(self.ba_history) << span.first))
    }
}
