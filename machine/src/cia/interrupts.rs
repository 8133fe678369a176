//! The interrupt control register, where the two chip models differ.
//!
//! `CIA/dd0dtest` and `CIA/cia-timer` read it in the cycles around an interrupt.

use serde::{Deserialize, Serialize};

use super::CiaModel;

/// The sources, as bits of the register.
pub(super) const TIMER_A: u8 = 0x01;
pub(super) const TIMER_B: u8 = 0x02;
pub(super) const ALARM: u8 = 0x04;
pub(super) const SERIAL: u8 = 0x08;
const SOURCES: u8 = 0x1F;
/// In a read, this bit says that the chip is asking for an interrupt. In a write, it says whether
/// the other bits are to be set in the mask, or cleared.
const TOP_BIT: u8 = 0x80;

/// The flags, their mask and the IRQ pin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Interrupts {
    model: CiaModel,
    flags: u8,
    mask: u8,
    /// The flags that were set and enabled during this cycle.
    requests: u8,
    /// The IRQ pin is pulled low.
    asserted: bool,
    /// The register was read in this cycle.
    acknowledged: bool,
    /// The bits that a read cleared in the cycle before, but that a second read would still see.
    fading: u8,
    /// The mask was written in this cycle.
    mask_written: bool,
    /// The mask was written in the cycle before.
    mask_was_written: bool,
}

impl Interrupts {
    pub fn new(model: CiaModel) -> Interrupts {
        Interrupts { model, ..Interrupts::default() }
    }

    /// Runs one cycle, in which the sources in `events` fire.
    #[inline]
    pub fn step(&mut self, events: u8) {
        let old = self.model == CiaModel::Old;
        let acknowledged = std::mem::take(&mut self.acknowledged);
        // A request reaches the pin a cycle later, even if it has been masked in the meantime.
        self.asserted |= self.requests != 0;
        self.mask_was_written = std::mem::take(&mut self.mask_written);
        self.fading = 0;
        if acknowledged {
            self.fading = if old { self.top_bit() } else { self.top_bit() | self.flags };
            (self.flags, self.asserted) = (0, false);
        }
        self.flags |= events;
        self.requests = self.flags & self.mask;
        // On the new chip a request reaches the pin at once, except in the cycle after a read.
        self.asserted |= self.requests != 0 && !old && !acknowledged;

        // If timer B underflows in the cycle after a read, the old chip interrupts but loses the
        // flag.
        if old && acknowledged {
            self.flags &= !TIMER_B;
        }
    }

    /// Whether a cycle without events would change nothing.
    pub fn is_steady(&self) -> bool {
        !(self.acknowledged || self.mask_written || self.mask_was_written)
            && self.fading == 0
            && self.requests == (self.flags & self.mask)
            && (self.asserted || self.requests == 0)
    }

    /// Whether the pin stays as it is until a source fires.
    pub fn is_quiet(&self) -> bool {
        (self.requests | (self.flags & self.mask)) == 0 || self.is_steady()
    }

    pub fn asserted(&self) -> bool {
        self.asserted && !self.acknowledged
    }

    /// The sources whose firing would pull the pin low.
    pub fn armed(&self) -> u8 {
        if self.asserted() { 0 } else { self.mask }
    }

    pub fn is_flagged(&self, source: u8) -> bool {
        (self.flags & source) != 0
    }

    /// Sets a flag as the result of a register write.
    pub fn flag(&mut self, source: u8) {
        self.flags |= source;
    }

    pub fn peek(&self) -> u8 {
        self.flags | self.fading | self.top_bit()
    }

    pub fn mask(&self) -> u8 {
        self.mask
    }

    /// A read releases the pin at once, and clears the flags as the next cycle begins.
    pub fn acknowledge(&mut self) {
        self.acknowledged = true;
    }

    pub fn write_mask(&mut self, value: u8) {
        if (value & TOP_BIT) != 0 {
            self.mask |= value & SOURCES;
        } else {
            self.mask &= !value;
        }
        // The second write of a read-modify-write instruction acts soon enough to withdraw a
        // request of this very cycle. A single write does not.
        if self.mask_was_written {
            self.requests &= self.mask;
        }
        self.mask_written = true;
    }

    /// Bit 7 of a read. On the new chip a request shows here at once, even in the cycle after a
    /// read, when it has not yet reached the pin.
    fn top_bit(&self) -> u8 {
        let early = self.model == CiaModel::New && self.requests != 0;
        if self.asserted || early { TOP_BIT } else { 0 }
    }

    pub fn model(&self) -> CiaModel {
        self.model
    }
}
