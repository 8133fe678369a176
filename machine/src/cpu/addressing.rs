//! The addressing modes, and the bus cycles of reading, writing and modifying through them.
//!
//! Everything here is inlined into the decoder, where the mode is a constant.

use super::{Bus, Cpu};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    /// `(zp,X)`
    IndirectX,
    /// `(zp),Y`
    IndirectY,
}

/// An indexed instruction first reads from an address whose high byte still lacks the carry. If
/// there was no carry, an instruction that reads has its operand already. One that writes cannot
/// undo a write to a wrong address, so it always makes this extra read first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CarryCycle {
    IfNeeded,
    Always,
}

/// `address`, but in the page of `base`.
#[inline(always)]
pub(super) fn without_carry(base: u16, address: u16) -> u16 {
    (base & 0xFF00) | (address & 0x00FF)
}

impl Cpu {
    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    /// Reads a pointer, whose high byte comes from the same page even if the low one is at `$xxFF`.
    #[inline(always)]
    pub(super) fn read_pointer(bus: &mut impl Bus, address: u16) -> u16 {
        let next = without_carry(address, address.wrapping_add(1));
        u16::from_le_bytes([bus.read_data(address), bus.read_data(next)])
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, bus: &mut impl Bus, index: u8) -> u16 {
        let base = self.fetch(bus);
        bus.touch(base.into());
        base.wrapping_add(index).into()
    }

    /// The base address and the index of `abs,X`, `abs,Y` or `(zp),Y`.
    #[inline(always)]
    fn base_and_index(&mut self, bus: &mut impl Bus, mode: Mode) -> (u16, u8) {
        match mode {
            Mode::AbsoluteX => (self.fetch_word(bus), self.x),
            Mode::AbsoluteY => (self.fetch_word(bus), self.y),
            _ => {
                let pointer = self.fetch(bus);
                (Self::read_pointer(bus, pointer.into()), self.y)
            }
        }
    }

    #[inline(always)]
    fn address(&mut self, bus: &mut impl Bus, mode: Mode, carry_cycle: CarryCycle) -> u16 {
        match mode {
            Mode::Immediate => {
                let address = self.pc;
                self.pc = address.wrapping_add(1);
                address
            }
            Mode::ZeroPage => self.fetch(bus).into(),
            Mode::ZeroPageX => self.zero_page_indexed(bus, self.x),
            Mode::ZeroPageY => self.zero_page_indexed(bus, self.y),
            Mode::Absolute => self.fetch_word(bus),
            Mode::IndirectX => {
                let pointer = self.zero_page_indexed(bus, self.x);
                Self::read_pointer(bus, pointer)
            }
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY => {
                let (base, index) = self.base_and_index(bus, mode);
                let address = base.wrapping_add(index.into());
                let early = without_carry(base, address);
                if early != address || carry_cycle == CarryCycle::Always {
                    bus.touch(early);
                }
                address
            }
        }
    }

    /// An instruction that reads its operand.
    #[inline(always)]
    pub(super) fn load(&mut self, bus: &mut impl Bus, mode: Mode, op: impl FnOnce(&mut Self, u8)) {
        let address = self.address(bus, mode, CarryCycle::IfNeeded);
        op(
            self,
            if mode == Mode::Immediate { bus.read_code(address) } else { bus.read_data(address) },
        );
    }

    #[inline(always)]
    pub(super) fn store(&mut self, bus: &mut impl Bus, mode: Mode, value: u8) {
        let address = self.address(bus, mode, CarryCycle::Always);
        bus.write(address, value);
    }

    /// A read-modify-write instruction.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        bus: &mut impl Bus,
        mode: Mode,
        op: impl FnOnce(&mut Self, u8) -> u8,
    ) {
        let address = self.address(bus, mode, CarryCycle::Always);
        let old = bus.read_data(address);
        bus.write(address, old); // programs rely on this write to acknowledge $D019
        bus.write(address, op(self, old));
    }

    /// A one-byte instruction that works on registers alone.
    #[inline(always)]
    pub(super) fn implied(&mut self, bus: &mut impl Bus, op: impl FnOnce(&mut Self)) {
        self.idle(bus);
        op(self);
    }

    /// SHA, SHX, SHY and SHS. They store their value ANDed with the base address's high byte plus
    /// one. If indexing crosses a page, that result also becomes the high byte of the address. If
    /// the cycle before the write is stalled, the value is stored without the AND (`CPU/sha`,
    /// `CPU/shxy`).
    #[inline(always)]
    pub(super) fn store_and_high(&mut self, bus: &mut impl Bus, mode: Mode, value: u8) {
        let (base, index) = self.base_and_index(bus, mode);
        let [base_low, base_high] = base.to_le_bytes();
        let (low, crossed) = base_low.overflowing_add(index);
        bus.touch(u16::from_le_bytes([low, base_high]));
        let mixed = value & base_high.wrapping_add(1);
        let address = u16::from_le_bytes([low, if crossed { mixed } else { base_high }]);
        bus.write(address, if bus.was_stalled() { value } else { mixed });
    }
}
