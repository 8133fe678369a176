//! RAM, the ROMs, and the PLA that decides which of them an address reaches.

use crate::media::Mapping;
use crate::vic::VideoMemory;
use crate::{Cartridge, Roms};

const LORAM: u8 = 0b001;
const HIRAM: u8 = 0b010;
const CHAREN: u8 = 0b100;

/// The PLA works in blocks of 4 KB.
const BLOCK: usize = 0x1000;
const ROML: usize = 0x8000;
const BASIC: usize = 0xA000;
const CHARACTERS: usize = 0xD000;
const KERNAL: usize = 0xE000;
/// One array holds the RAM and, this much higher, each ROM at its own address. A cartridge's
/// ROMH takes the place of the one that it hides.
const ROMS: usize = 0x1_0000;
const SIZE: usize = 0x2_0000;

/// What answers in a block, as the offset from the processor's address to the array's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
enum Source {
    Ram = 0,
    Rom = ROMS as u32,
    /// Registers, or nothing at all.
    Io = u32::MAX,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Memory {
    bytes: Box<[u8; SIZE]>,
    /// Four bits wide.
    pub colours: Box<[u8; 0x400]>,
    cartridge: Option<Mapping>,
    map: [Source; 16],
}

/// Fresh RAM chips come up in stripes of `$00` and `$FF`, and some programs count on that.
fn power_on_byte(address: usize) -> u8 {
    if ((address + 2) >> 2 ^ address >> 14) & 1 == 0 { 0x00 } else { 0xFF }
}

impl Memory {
    pub fn new(roms: &Roms, cartridge: Option<&Cartridge>, bank_lines: u8) -> Self {
        let mut bytes = Box::new([0; SIZE]);
        for (address, byte) in bytes[..ROMS].iter_mut().enumerate() {
            *byte = power_on_byte(address);
        }
        let mut fit =
            |address: usize, rom: &[u8]| bytes[ROMS + address..][..rom.len()].copy_from_slice(rom);
        fit(BASIC, &roms.basic[..]);
        fit(CHARACTERS, &roms.chargen[..]);
        fit(KERNAL, &roms.kernal[..]);
        if let Some(cartridge) = cartridge {
            fit(ROML, &cartridge.roms[0]);
            if cartridge.mapping != Mapping::Kb8 {
                fit(cartridge.mapping.romh_address().into(), &cartridge.roms[1]);
            }
        }
        let cartridge = cartridge.map(|cartridge| cartridge.mapping);
        let mut memory =
            Self { bytes, colours: Box::new([0; 0x400]), cartridge, map: [Source::Ram; 16] };
        memory.select_banks(bank_lines);
        memory
    }

    pub fn select_banks(&mut self, lines: u8) {
        if self.cartridge == Some(Mapping::Ultimax) {
            self.map[1..].fill(Source::Io);
            self.map[ROML / BLOCK..][..2].fill(Source::Rom);
            self.map[KERNAL / BLOCK..].fill(Source::Rom);
            return;
        }
        let rom_if = |wanted: u8| if lines & wanted == wanted { Source::Rom } else { Source::Ram };
        let has_romh = self.cartridge == Some(Mapping::Kb16);
        if self.cartridge.is_some() {
            self.map[ROML / BLOCK..][..2].fill(rom_if(LORAM | HIRAM));
        }
        self.map[BASIC / BLOCK..][..2].fill(rom_if(if has_romh { HIRAM } else { LORAM | HIRAM }));
        self.map[KERNAL / BLOCK..].fill(rom_if(HIRAM));
        self.map[CHARACTERS / BLOCK] = match (lines & (LORAM | HIRAM), lines & CHAREN) {
            (0, _) => Source::Ram,
            (LORAM, 0) if has_romh => Source::Ram,
            (_, 0) => Source::Rom,
            _ => Source::Io,
        };
    }

    #[inline(always)]
    fn source(&self, address: u16) -> Source {
        self.map[usize::from(address) / BLOCK]
    }

    #[inline(always)]
    pub fn is_io(&self, address: u16) -> bool {
        self.source(address) == Source::Io
    }

    /// Whether the BASIC or KERNAL ROM answers at `address`.
    pub fn is_firmware(&self, address: u16) -> bool {
        self.source(address) == Source::Rom
            && match usize::from(address) {
                KERNAL.. => self.cartridge != Some(Mapping::Ultimax),
                BASIC..CHARACTERS => self.cartridge != Some(Mapping::Kb16),
                _ => false,
            }
    }

    /// The byte of RAM or ROM at an address that is not I/O.
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[(usize::from(address) + self.source(address) as usize) % SIZE]
    }

    /// Writes RAM, also beneath a ROM.
    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }

    /// The 16 KB from `bank` on. In the banks at `$0000` and `$8000` the VIC finds the character
    /// ROM in the second block. With an Ultimax cartridge it finds the end of ROMH in the fourth.
    pub fn video(&self, bank: u16, processor_data: u8) -> VideoMemory<'_> {
        let (blocks, _) = self.bytes.as_chunks::<BLOCK>();
        let first = usize::from(bank) / BLOCK;
        let ultimax = self.cartridge == Some(Mapping::Ultimax);
        let has_character_rom = bank & 0x4000 == 0 && !ultimax;
        let second = if has_character_rom { (ROMS + CHARACTERS) / BLOCK } else { first + 1 };
        let fourth = if ultimax { SIZE / BLOCK - 1 } else { first + 3 };
        VideoMemory {
            blocks: [first, second, first + 2, fourth].map(|block| &blocks[block]),
            has_character_rom,
            colours: &self.colours,
            processor_data,
        }
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[..ROMS]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..ROMS]
    }

    pub fn cartridge(&self) -> Option<Cartridge> {
        let mapping = self.cartridge?;
        let mut roms = Box::new([[0; 2 * BLOCK]; 2]);
        roms[0].copy_from_slice(&self.bytes[ROMS + ROML..][..2 * BLOCK]);
        if mapping != Mapping::Kb8 {
            roms[1].copy_from_slice(
                &self.bytes[ROMS + usize::from(mapping.romh_address())..][..2 * BLOCK],
            );
        }
        Some(Cartridge { mapping, roms })
    }
}
