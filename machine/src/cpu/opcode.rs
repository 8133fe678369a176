//! The opcodes that the emulator looks for, to tell how a program came to an address.

pub const JSR: u8 = 0x20;
pub const RTI: u8 = 0x40;
pub const JMP: u8 = 0x4C;
pub const RTS: u8 = 0x60;
pub const JMP_INDIRECT: u8 = 0x6C;
