//! Looking ahead, so that lazy mode can leave the chip behind the processor.
//!
//! The board asks how long the chip's outputs will stay as they are, and which memory it will read
//! in that time. The answers hold until a register is written. They may give too few cycles or too
//! many addresses, which only costs time.

use super::registers::CONTROL_1;
use super::sprite_dma::SpriteDma;
use super::timing::{BAD_LINE_BA, Cycles, SPRITE_ROW_END};
use super::{FetchSet, Vic};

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
}
