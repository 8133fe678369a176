//! Waiting for bytes in memory at nearly full speed.
//!
//! What `peek` gives can change only through a store there or a change of the memory map, so only
//! those are watched. The exception is a register that changes by itself, such as the raster
//! counter. That is looked at after every instruction.

use std::ops::RangeInclusive;

use crate::{Accesses, Machine};

const PROCESSOR_PORT: RangeInclusive<u16> = 0x0000..=0x0001;
/// Cartridges switch their banks on accesses here.
const EXPANSION_IO: RangeInclusive<u16> = 0xDE00..=0xDFFF;
/// The VIC's 64 registers, and their mirrors.
const VIC: RangeInclusive<u16> = 0xD000..=0xD3FF;
const COLOUR_RAM: RangeInclusive<u16> = 0xD800..=0xDBFF;
/// The raster counter, the light pen, the interrupt flags and the collisions.
const CHANGING_VIC_REGISTERS: [u16; 7] = [0x11, 0x12, 0x13, 0x14, 0x19, 0x1E, 0x1F];

pub(super) struct Awaited {
    first: u16,
    bytes: Vec<u8>,
    mask: u8,
}

impl Awaited {
    fn addresses(&self) -> impl Iterator<Item = u16> {
        (self.first..=u16::MAX).take(self.bytes.len())
    }

    pub fn watchpoints(&self) -> Vec<(Accesses, RangeInclusive<u16>)> {
        let mut ranges = vec![(Accesses::LOAD | Accesses::STORE, EXPANSION_IO)];
        let own = self.addresses().last().map(|last| self.first..=last);
        let mirrors = self.addresses().any(|address| VIC.contains(&address)).then_some(VIC);
        let stores = [Some(PROCESSOR_PORT), own, mirrors].into_iter().flatten();
        ranges.extend(stores.map(|range| (Accesses::STORE, range)));
        ranges
    }

    /// Whether any of the bytes can change without a store, under the present memory map.
    fn changes_by_itself(&self, machine: &Machine) -> bool {
        self.addresses().any(|address| match address {
            // The unconnected bits of the port fade.
            0x0001 => (self.mask & 0xC0) != 0,
            _ if !machine.board.is_io(address) => false,
            _ if VIC.contains(&address) => CHANGING_VIC_REGISTERS.contains(&(address & 0x3F)),
            // The high bits are whatever the VIC has just fetched.
            _ if COLOUR_RAM.contains(&address) => (self.mask & 0xF0) != 0,
            _ => true,
        })
    }
}

impl Machine {
    /// Has [`run`](Self::run) stop with [`Stop::Matched`](crate::Stop::Matched) at the end of the
    /// first instruction after which [`peek`](Self::peek) gives `bytes` from `address` on. Only the
    /// bits in `mask` count. The wait is over then, or when `bytes` is empty.
    ///
    /// ```
    /// use life64_machine::{Config, Machine, Stop};
    ///
    /// let mut machine = Machine::new(Config::default());
    /// machine.await_memory(0xD020, &[14], 0x0F);
    /// assert_eq!(machine.run(1_000_000), Stop::Matched);
    /// ```
    pub fn await_memory(&mut self, address: u16, bytes: &[u8], mask: u8) {
        self.debugger.stops.awaited =
            (!bytes.is_empty()).then(|| Awaited { first: address, bytes: bytes.into(), mask });
        self.arm_stops();
    }

    /// Whether the awaited bytes are there. If they can change without a store, this also limits the
    /// hot loop to one instruction, so that they are looked at again after it.
    pub(super) fn has_awaited_memory(&mut self) -> bool {
        if self.debugger.stops.awaited.as_ref().is_some_and(|it| it.changes_by_itself(self)) {
            self.board.catch_up();
            self.board.stop_at = self.board.stop_at.min(self.cycle() + 1);
        }
        self.debugger.stops.awaited.as_ref().is_some_and(|awaited| {
            let mut pairs = awaited.addresses().zip(&awaited.bytes);
            pairs.all(|(address, byte)| ((self.peek(address) ^ byte) & awaited.mask) == 0)
        })
    }
}
