//! An edition as a cartridge ROM.

use crate::Edition;

/// From `asm/cartridge/loader.s`, which expects a length and that many bytes after it.
const LOADER: &[u8] = include_bytes!("../images/loader.bin");
const ROM_SIZE: usize = 0x2000;
/// As in an erased EPROM.
const UNUSED: u8 = 0xFF;

impl Edition {
    /// The edition as an 8 KB ROM for `$8000`, which starts it at power-on.
    pub fn rom(self) -> [u8; ROM_SIZE] {
        let (_load_address, code) = self.image().split_at(2);
        let contents = [LOADER, &(code.len() as u16).to_le_bytes(), code].concat();
        let mut rom = [UNUSED; ROM_SIZE];
        rom[..contents.len()].copy_from_slice(&contents);
        rom
    }
}
