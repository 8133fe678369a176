//! What the matrix unit will do if no register changes. Lazy mode asks this instead of running it.

use super::{FIRST_DMA_LINE, LAST_DMA_LINE, LAST_RC, Matrix, VC_MASK, ecm_mask};
use crate::vic::memory::{CHARACTER_SET_LEN, FetchSet, IDLE_ADDRESS};
use crate::vic::registers::Registers;
use crate::vic::timing::{GRAPHICS_FETCH, ROW_END};

impl Matrix {
    /// The first bad line of this frame after `raster`, if no register changes.
    pub fn next_bad_line(&self, registers: &Registers, raster: u16) -> Option<u16> {
        let will_be_allowed = raster <= FIRST_DMA_LINE && registers.den();
        let line = registers.first_row_from(FIRST_DMA_LINE.max(raster + 1));
        ((self.bad_lines_allowed || will_be_allowed) && line <= LAST_DMA_LINE).then_some(line)
    }

    /// Predicts the address of the g-access in `cycle`, so many `lines` after the present one, of
    /// which the cycle `now` was the last to run. BA must stay high until then.
    pub fn address_ahead(
        &self,
        now: u8,
        (lines, cycle): (u16, u8),
        registers: &Registers,
    ) -> Option<u16> {
        if self.bad_line && self.rc == LAST_RC && now < ROW_END {
            return None; // another row follows at once
        }
        let rows = Self::row_ends(now, lines);
        if !self.displaying || u16::from(self.rc) + rows > LAST_RC.into() {
            return Some(IDLE_ADDRESS & ecm_mask(registers));
        }
        let has_begun = lines == 0 && now >= GRAPHICS_FETCH.first;
        let (vc, vmli, next) = match has_begun {
            true => (self.vc, self.vmli, now + 1),
            false => (self.vc_base, 0, GRAPHICS_FETCH.first),
        };
        let (code, _) = self.row.as_flattened()[usize::from(vmli + cycle - next)];
        Some(
            self.addressing(registers, registers.mode().bmm)(vc + u16::from(cycle - next), code)
                + rows,
        )
    }

    /// Whether a g-access could read `address` by the end of the line that is so many `lines` ahead.
    /// The address's lowest three bits come from RC, so most addresses cannot be read.
    pub fn may_read_within(&self, now: u8, lines: u16, address: u16) -> bool {
        address.wrapping_sub(self.rc.into()) % 8 <= Self::row_ends(now, lines)
    }

    /// How often RC counts on between the cycle `now` and the g-accesses so many `lines` later.
    fn row_ends(now: u8, lines: u16) -> u16 {
        lines.saturating_sub((now >= ROW_END).into())
    }

    /// The addresses that g-accesses can read until the next bad line.
    pub fn fetch_set(&self, registers: &Registers) -> FetchSet {
        // A bad line at the end of a row can start another, so two rows of cells may be read.
        const CELLS: u16 = 2 * GRAPHICS_FETCH.len() as u16;
        let mode = registers.mode();
        let (start, len) = match (self.displaying, mode.bmm) {
            (false, _) => (0, 0),
            (true, false) => (registers.character_base(), CHARACTER_SET_LEN as u16),
            _ if mode.ecm || self.vc_base + CELLS > VC_MASK => {
                (registers.bitmap_base(), 8 * (VC_MASK + 1))
            }
            _ => (registers.bitmap_base() + 8 * self.vc_base, 8 * CELLS),
        };
        FetchSet { start, len }
    }
}
