//! The table of the undocumented opcodes.
//!
//! They are rare, but their code is two thirds of the processor's. Keeping it out of the hot loop
//! makes that loop smaller, and much quicker to compile.

use super::addressing::Mode::{
    Absolute, AbsoluteX, AbsoluteY, Immediate, IndirectX, IndirectY, ZeroPage, ZeroPageX, ZeroPageY,
};
use super::{Bus, Cpu};

impl Cpu {
    /// Runs an instruction from its second cycle on, then polls for interrupts.
    #[inline(never)]
    pub fn execute_undocumented(&mut self, bus: &mut impl Bus, opcode: u8) {
        match opcode {
            // NOPs that read an operand
            0x80 | 0x82 | 0x89 | 0xC2 | 0xE2 => self.load(bus, Immediate, Self::nop),
            0x04 | 0x44 | 0x64 => self.load(bus, ZeroPage, Self::nop),
            0x14 | 0x34 | 0x54 | 0x74 | 0xD4 | 0xF4 => self.load(bus, ZeroPageX, Self::nop),
            0x0C => self.load(bus, Absolute, Self::nop),
            0x1C | 0x3C | 0x5C | 0x7C | 0xDC | 0xFC => self.load(bus, AbsoluteX, Self::nop),

            // Read-modify-write
            0x07 => self.modify(bus, ZeroPage, Self::slo),
            0x17 => self.modify(bus, ZeroPageX, Self::slo),
            0x0F => self.modify(bus, Absolute, Self::slo),
            0x1F => self.modify(bus, AbsoluteX, Self::slo),
            0x1B => self.modify(bus, AbsoluteY, Self::slo),
            0x03 => self.modify(bus, IndirectX, Self::slo),
            0x13 => self.modify(bus, IndirectY, Self::slo),
            0x27 => self.modify(bus, ZeroPage, Self::rla),
            0x37 => self.modify(bus, ZeroPageX, Self::rla),
            0x2F => self.modify(bus, Absolute, Self::rla),
            0x3F => self.modify(bus, AbsoluteX, Self::rla),
            0x3B => self.modify(bus, AbsoluteY, Self::rla),
            0x23 => self.modify(bus, IndirectX, Self::rla),
            0x33 => self.modify(bus, IndirectY, Self::rla),
            0x47 => self.modify(bus, ZeroPage, Self::sre),
            0x57 => self.modify(bus, ZeroPageX, Self::sre),
            0x4F => self.modify(bus, Absolute, Self::sre),
            0x5F => self.modify(bus, AbsoluteX, Self::sre),
            0x5B => self.modify(bus, AbsoluteY, Self::sre),
            0x43 => self.modify(bus, IndirectX, Self::sre),
            0x53 => self.modify(bus, IndirectY, Self::sre),
            0x67 => self.modify(bus, ZeroPage, Self::rra),
            0x77 => self.modify(bus, ZeroPageX, Self::rra),
            0x6F => self.modify(bus, Absolute, Self::rra),
            0x7F => self.modify(bus, AbsoluteX, Self::rra),
            0x7B => self.modify(bus, AbsoluteY, Self::rra),
            0x63 => self.modify(bus, IndirectX, Self::rra),
            0x73 => self.modify(bus, IndirectY, Self::rra),
            0xC7 => self.modify(bus, ZeroPage, Self::dcp),
            0xD7 => self.modify(bus, ZeroPageX, Self::dcp),
            0xCF => self.modify(bus, Absolute, Self::dcp),
            0xDF => self.modify(bus, AbsoluteX, Self::dcp),
            0xDB => self.modify(bus, AbsoluteY, Self::dcp),
            0xC3 => self.modify(bus, IndirectX, Self::dcp),
            0xD3 => self.modify(bus, IndirectY, Self::dcp),
            0xE7 => self.modify(bus, ZeroPage, Self::isc),
            0xF7 => self.modify(bus, ZeroPageX, Self::isc),
            0xEF => self.modify(bus, Absolute, Self::isc),
            0xFF => self.modify(bus, AbsoluteX, Self::isc),
            0xFB => self.modify(bus, AbsoluteY, Self::isc),
            0xE3 => self.modify(bus, IndirectX, Self::isc),
            0xF3 => self.modify(bus, IndirectY, Self::isc),

            // LAX, LAS and SAX
            0xA7 => self.load(bus, ZeroPage, Self::lax),
            0xB7 => self.load(bus, ZeroPageY, Self::lax),
            0xAF => self.load(bus, Absolute, Self::lax),
            0xBF => self.load(bus, AbsoluteY, Self::lax),
            0xA3 => self.load(bus, IndirectX, Self::lax),
            0xB3 => self.load(bus, IndirectY, Self::lax),
            0xBB => self.load(bus, AbsoluteY, Self::las),
            0x87 => self.store(bus, ZeroPage, self.a & self.x),
            0x97 => self.store(bus, ZeroPageY, self.a & self.x),
            0x8F => self.store(bus, Absolute, self.a & self.x),
            0x83 => self.store(bus, IndirectX, self.a & self.x),

            // Immediate
            0x0B | 0x2B => self.load(bus, Immediate, Self::anc),
            0x4B => self.load(bus, Immediate, Self::alr),
            0x6B => self.load(bus, Immediate, Self::arr),
            0xEB => self.load(bus, Immediate, Self::sbc),
            0xCB => self.load(bus, Immediate, Self::sbx),
            0xAB => self.load(bus, Immediate, Self::lxa),
            0x8B => {
                let value = self.fetch(bus);
                self.ane(value, bus.was_stalled());
            }

            // SHA, SHX, SHY and SHS
            0x93 => self.store_and_high(bus, IndirectY, self.a & self.x),
            0x9F => self.store_and_high(bus, AbsoluteY, self.a & self.x),
            0x9E => self.store_and_high(bus, AbsoluteY, self.x),
            0x9C => self.store_and_high(bus, AbsoluteX, self.y),
            0x9B => {
                self.s = self.a & self.x;
                self.store_and_high(bus, AbsoluteY, self.s);
            }

            // The twelve that are left: $02, $12 ... $72, $92, $B2, $D2 and $F2
            _ => return self.jam(bus, opcode),
        }
        self.poll(bus);
    }
}
