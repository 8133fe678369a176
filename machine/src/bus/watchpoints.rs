//! The board's part in debugging: it notes the loads and stores that a debugger has asked about.
//!
//! The memory map marks each page that has such an address as if it were I/O. So a sprint hands
//! accesses to those pages to the board, and all the others run as fast as ever.

use std::ops::RangeInclusive;

use super::{Board, PORT_END};
use crate::{Access, Accesses};

pub(super) struct Watchpoints {
    /// What is watched at each address.
    wanted: Vec<Accesses>,
    /// What has happened since the debugger last asked.
    seen: Vec<Access>,
}

impl Board {
    /// Watches these loads and stores, and no others. Each ends the hot loop.
    pub fn set_watchpoints(&mut self, ranges: &[(Accesses, RangeInclusive<u16>)]) {
        if ranges.is_empty() && self.watchpoints.is_none() {
            return;
        }
        self.watchpoints = (!ranges.is_empty()).then(|| {
            let mut wanted = vec![Accesses::default(); 0x1_0000];
            for (accesses, range) in ranges {
                for address in range.clone().map(usize::from) {
                    wanted[address] = wanted[address] | *accesses;
                }
            }
            Watchpoints { wanted, seen: Vec::new() }
        });
        self.mark_watched_pages();
    }

    pub(super) fn mark_watched_pages(&mut self) {
        let (mut loads, mut stores) = ([false; _], [false; _]);
        let wanted = self.watchpoints.iter().flat_map(|watchpoints| &watchpoints.wanted);
        // The processor port always takes the slow way, so it need not slow down the zero page.
        for (address, accesses) in wanted.enumerate().skip(PORT_END.into()) {
            loads[address >> 8] |= accesses.load;
            stores[address >> 8] |= accesses.store;
        }
        self.memory.watch_pages(loads, stores);
    }

    /// The watched accesses since they were last [forgotten](Self::forget_accesses), in order.
    pub fn accesses(&self) -> &[Access] {
        self.watchpoints.as_ref().map_or(&[], |watchpoints| &watchpoints.seen)
    }

    pub fn forget_accesses(&mut self) {
        self.watchpoints.iter_mut().for_each(|watchpoints| watchpoints.seen.clear());
    }

    /// Keeps `access` for the debugger, if it is watched.
    #[inline(always)]
    pub(super) fn note(&mut self, access: Access) {
        if let Some(watchpoints) = &mut self.watchpoints
            && watchpoints.wanted[usize::from(access.address)].include(access)
        {
            watchpoints.seen.push(access);
            self.stop_at = 0;
        }
    }

    /// The byte of RAM at `address`, whatever lies over it.
    pub fn peek_ram(&self, address: u16) -> u8 {
        self.memory.ram()[usize::from(address)]
    }

    /// The byte of the board's own ROM at `address`, if it has one there.
    pub fn peek_rom(&self, address: u16) -> Option<u8> {
        self.memory.rom(address)
    }

    /// Writes to a chip or the expansion port, whether or not the memory map shows it.
    pub fn poke_io(&mut self, address: u16, value: u8) {
        match self.memory.is_io(address) {
            true => self.poke(address, value),
            false => self.write_register(address, value),
        }
    }

    /// Whether something other than RAM or ROM answers at `address`.
    pub fn is_io(&self, address: u16) -> bool {
        self.memory.is_io(address)
    }
}
