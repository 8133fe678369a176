//! What is built into life64: firmware, font, keymaps, palettes and patterns.

/// The character generator: 256 glyphs of the upper-case set, then 256 of the lower-case one.
pub const CHARGEN: &[u8; 4096] = include_bytes!(concat!(env!("OUT_DIR"), "/chargen.bin"));
