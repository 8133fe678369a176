//! RAM, the ROMs, and the PLA that decides which of them an address reaches.

use super::PORT_END;
use super::dma::TRIGGER;
use crate::Roms;
use crate::cpu::CODE_LEN;
use crate::expansion::{Mapping, Rom, Window, Wiring};
use crate::pages::PAGE_LEN;
use crate::vic::VideoMemory;

const LORAM: u8 = 0b001;
const HIRAM: u8 = 0b010;
const CHAREN: u8 = 0b100;

/// The PLA works in blocks of 4 KB.
const BLOCK: usize = 0x1000;
/// Watchpoints work in the processor's pages of 256 bytes.
const PAGES: usize = 0x100;
const PAGES_PER_BLOCK: usize = 16;
const ROML: usize = 0x8000;
const BASIC: usize = 0xA000;
const CHARACTERS: usize = 0xD000;
const KERNAL: usize = 0xE000;

// One array holds all that the processor can read directly, so that a read is a single look-up.
/// The RAM comes first in it. Each of the board's ROMs follows, at its own address plus this.
const ROMS: usize = 0x1_0000;
/// Last come the slots: eight for ROML, and eight for ROMH. Each holds a copy of a page that the
/// cartridge has shown lately, so switching among a few banks copies nothing.
const SLOTS: usize = 0x2_0000;
const SLOTS_PER_WINDOW: usize = 8;
const SIZE: usize = SLOTS + 2 * SLOTS_PER_WINDOW * PAGE_LEN;

/// What answers in a block, as the offset from the processor's address to the array's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Source(u32);

impl Source {
    const RAM: Self = Self(0);
    const ROM: Self = Self(ROMS as u32);
    /// Registers, or nothing at all.
    const IO: Self = Self(2 * SIZE as u32);
}

/// Where the array has the byte for an address, if it has one.
#[derive(Clone, Copy, Default)]
pub(super) struct Place(usize);

impl Place {
    /// Whether a read gives the byte at this place. One comparison refuses both the processor port,
    /// which is at the array's start, and I/O, whose offset leads beyond its end.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        (usize::from(PORT_END)..SIZE).contains(&self.0)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Memory {
    bytes: Box<[u8; SIZE]>,
    /// Four bits wide.
    pub colours: Box<[u8; 0x400]>,
    wiring: Wiring,
    /// The number of the cartridge's page in each slot.
    slots: [Option<u16>; 2 * SLOTS_PER_WINDOW],
    map: [Source; 16],
    /// The blocks in which a write goes to something other than RAM.
    takes_writes: [bool; 16],
    /// The pages that have a watchpoint on loads, and those with one on stores.
    watched: Option<Box<[[bool; PAGES]; 2]>>,
    /// `map` and `takes_writes` again, page by page, with the watched pages marked as if they were
    /// I/O. The processor's loads and stores look here, so watchpoints need no test of their own.
    load_map: [Source; PAGES],
    store_needs_care: [bool; PAGES],
}

/// Fresh RAM chips come up in stripes of `$00` and `$FF`, and some programs count on that.
fn power_on_byte(address: usize) -> u8 {
    if ((((address + 2) >> 2) ^ (address >> 14)) & 1) == 0 { 0x00 } else { 0xFF }
}

impl Memory {
    /// The memory of a board with nothing in its expansion port.
    pub fn new(roms: &Roms, bank_lines: u8) -> Self {
        let mut bytes: Box<[u8; SIZE]> = vec![0; SIZE].try_into().expect("it has that size");
        for (address, byte) in bytes[..ROMS].iter_mut().enumerate() {
            *byte = power_on_byte(address);
        }
        let mut fit =
            |address: usize, rom: &[u8]| bytes[ROMS + address..][..rom.len()].copy_from_slice(rom);
        fit(BASIC, &roms.basic[..]);
        fit(CHARACTERS, &roms.chargen[..]);
        fit(KERNAL, &roms.kernal[..]);
        let mut memory = Self {
            bytes,
            colours: Box::new([0; 0x400]),
            wiring: Wiring::default(),
            slots: [None; _],
            map: [Source::RAM; 16],
            takes_writes: [false; 16],
            watched: None,
            load_map: [Source::RAM; PAGES],
            store_needs_care: [false; PAGES],
        };
        memory.map_blocks(bank_lines);
        memory.map_all_pages();
        memory
    }

    pub fn wiring(&self) -> Wiring {
        self.wiring
    }

    /// Shows a cartridge's `rom` as `wiring` says.
    pub fn wire(&mut self, wiring: Wiring, rom: &mut Rom, bank_lines: u8) {
        if std::mem::take(&mut rom.changed) {
            self.slots.fill(None);
        }
        self.wiring = wiring;
        for window in [Window::Roml, Window::Romh] {
            let (slot, page) = (self.slot(window), wiring.pages[window as usize]);
            if self.slots[slot].replace(page) != Some(page) {
                self.bytes[SLOTS + slot * PAGE_LEN..][..PAGE_LEN].copy_from_slice(rom.page(page));
            }
        }
        self.select_banks(bank_lines);
    }

    /// Where the page that `window` shows is kept.
    fn slot(&self, window: Window) -> usize {
        // A window often shows only the even or only the odd pages. The second term spreads those
        // over all its slots.
        let page = usize::from(self.wiring.pages[window as usize]);
        window as usize * SLOTS_PER_WINDOW + (page + page / SLOTS_PER_WINDOW) % SLOTS_PER_WINDOW
    }

    /// Works out the map from the processor port's `lines` and the cartridge's.
    pub fn select_banks(&mut self, lines: u8) {
        let (map, takes_writes) = (self.map, self.takes_writes);
        self.map_blocks(lines);
        for block in 0..map.len() {
            if (map[block], takes_writes[block]) != (self.map[block], self.takes_writes[block]) {
                self.map_pages(block);
            }
        }
    }

    /// Sends the processor's loads and stores in these pages the slow way.
    pub fn watch_pages(&mut self, loads: [bool; PAGES], stores: [bool; PAGES]) {
        let any = loads.contains(&true) || stores.contains(&true);
        self.watched = any.then(|| Box::new([loads, stores]));
        self.map_all_pages();
    }

    fn map_all_pages(&mut self) {
        (0..self.map.len()).for_each(|block| self.map_pages(block));
    }

    fn map_pages(&mut self, block: usize) {
        let pages = block * PAGES_PER_BLOCK..(block + 1) * PAGES_PER_BLOCK;
        self.load_map[pages.clone()].fill(self.map[block]);
        self.store_needs_care[pages.clone()].fill(self.takes_writes[block]);
        // An REU may be waiting for a write there.
        self.store_needs_care[usize::from(TRIGGER >> 8)] = true;
        if let Some([loads, stores]) = self.watched.as_deref() {
            for page in pages {
                self.load_map[page] = if loads[page] { Source::IO } else { self.map[block] };
                self.store_needs_care[page] |= stores[page];
            }
        }
    }

    fn map_blocks(&mut self, lines: u8) {
        let mapping = self.wiring.mapping;
        if mapping == Some(Mapping::Ultimax) {
            self.map[1..].fill(Source::IO);
            self.takes_writes[1..].fill(true);
            self.show(Window::Roml, ROML);
            self.show(Window::Romh, KERNAL);
            return;
        }
        let are_high = |wanted: u8| (lines & wanted) == wanted;
        let has_romh = mapping == Some(Mapping::Kb16);
        self.map = [Source::RAM; 16];
        self.takes_writes = [false; 16];
        self.takes_writes[KERNAL / BLOCK..].fill(self.wiring.takes_romh_writes);
        if are_high(LORAM | HIRAM) {
            self.map[BASIC / BLOCK..][..2].fill(Source::ROM);
            if mapping.is_some() {
                self.show(Window::Roml, ROML);
            }
        }
        if are_high(HIRAM) {
            self.map[KERNAL / BLOCK..].fill(Source::ROM);
            if has_romh {
                self.show(Window::Romh, BASIC);
            }
        }
        self.map[CHARACTERS / BLOCK] = match (lines & (LORAM | HIRAM), lines & CHAREN) {
            (0, _) => Source::RAM,
            (LORAM, 0) if has_romh => Source::RAM,
            (_, 0) => Source::ROM,
            _ => Source::IO,
        };
        self.takes_writes[CHARACTERS / BLOCK] = self.map[CHARACTERS / BLOCK] == Source::IO;
    }

    /// Maps one of the cartridge's windows at `address`, for reading.
    fn show(&mut self, window: Window, address: usize) {
        let source = match self.wiring.answers_reads[window as usize] {
            true => Source::IO,
            false => Source((SLOTS + self.slot(window) * PAGE_LEN - address) as u32),
        };
        self.map[address / BLOCK..][..2].fill(source);
    }

    #[inline(always)]
    fn source(&self, address: u16) -> Source {
        self.map[usize::from(address) / BLOCK]
    }

    #[inline(always)]
    pub fn is_io(&self, address: u16) -> bool {
        self.source(address) == Source::IO
    }

    /// Whether a write to `address` goes to a chip or the expansion port, and not into RAM.
    #[inline(always)]
    pub fn takes_write(&self, address: u16) -> bool {
        self.takes_writes[usize::from(address) / BLOCK]
    }

    /// Whether the BASIC or KERNAL ROM answers at `address`.
    pub fn is_firmware(&self, address: u16) -> bool {
        self.source(address) == Source::ROM && !(CHARACTERS..KERNAL).contains(&address.into())
    }

    /// The byte of RAM or ROM at an address that is not I/O.
    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.byte_at(self.place_of_code(address), 0)
    }

    /// Where an instruction at `address` is read from.
    #[inline(always)]
    pub fn place_of_code(&self, address: u16) -> Place {
        Place(usize::from(address) + self.source(address).0 as usize)
    }

    /// Where a load reads. That is no plain place in a page with a watchpoint on loads.
    #[inline(always)]
    pub fn place_of_data(&self, address: u16) -> Place {
        Place(usize::from(address) + self.load_map[usize::from(address >> 8)].0 as usize)
    }

    /// Whether the longest instruction at `address` would reach into the next block.
    #[inline(always)]
    pub fn may_leave_block(address: u16) -> bool {
        let operands = usize::from(CODE_LEN - 1);
        (usize::from(address) + operands) % BLOCK < operands
    }

    /// The byte that lies `offset` after a plain `place`.
    #[inline(always)]
    pub fn byte_at(&self, place: Place, offset: u16) -> u8 {
        self.bytes[(place.0 + usize::from(offset)) % SIZE]
    }

    /// As [`takes_write`](Self::takes_write), but also true in a page with a watchpoint on stores,
    /// and in the page where a write can start an REU.
    #[inline(always)]
    pub fn store_needs_care(&self, address: u16) -> bool {
        self.store_needs_care[usize::from(address >> 8)]
    }

    /// The byte of the board's own ROM at `address`, if it has one there.
    pub fn rom(&self, address: u16) -> Option<u8> {
        let address = usize::from(address);
        let is_rom = (BASIC..BASIC + 2 * BLOCK).contains(&address) || address >= CHARACTERS;
        is_rom.then(|| self.bytes[ROMS + address])
    }

    /// What reads would give from `address` to the end of its block; nothing if that is I/O.
    pub fn rest_of_block(&self, address: u16) -> &[u8] {
        if self.is_io(address) {
            return &[];
        }
        let index = self.place_of_code(address).0 % SIZE;
        &self.bytes[index..][..BLOCK - index % BLOCK]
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
        let ultimax = self.wiring.mapping == Some(Mapping::Ultimax);
        let has_character_rom = (bank & 0x4000) == 0 && !ultimax;
        let second = if has_character_rom { (ROMS + CHARACTERS) / BLOCK } else { first + 1 };
        let end_of_romh = || (SLOTS + self.slot(Window::Romh) * PAGE_LEN) / BLOCK + 1;
        let fourth = if ultimax { end_of_romh() } else { first + 3 };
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
}
