//! The board's side of the expansion port.

use super::Board;
use crate::expansion::{Mapping, Select, Window};
use crate::pages::PAGE_LEN;

impl Board {
    /// What `address` selects at the port, when the memory map sends it to no chip on the board. The
    /// holes in the Ultimax map select nothing.
    fn select(&self, address: u16) -> Option<Select> {
        let offset = address % PAGE_LEN as u16;
        match address {
            0x8000..0xA000 => Some(Select::Rom(Window::Roml, offset)),
            0xA000..0xC000 if self.memory.wiring().mapping == Some(Mapping::Kb16) => {
                Some(Select::Rom(Window::Romh, offset))
            }
            0xDE00..0xDF00 => Some(Select::Io1(address as u8)),
            0xDF00..0xE000 => Some(Select::Io2(address as u8)),
            0xE000.. => Some(Select::Rom(Window::Romh, offset)),
            _ => None,
        }
    }

    pub(super) fn peek_expansion(&self, address: u16, open_bus: u8) -> u8 {
        match (&self.cartridge, self.select(address)) {
            (Some(cartridge), Some(select)) => {
                cartridge.mapper.peek(select, &cartridge.rom, open_bus, self.clock)
            }
            _ => open_bus,
        }
    }

    pub(super) fn read_expansion(&mut self, address: u16, open_bus: u8) -> u8 {
        let value = self.peek_expansion(address, open_bus);
        if let (Some(select), Some(cartridge)) = (self.select(address), &mut self.cartridge) {
            cartridge.mapper.after_read(select, self.clock);
            self.wire_cartridge();
        }
        value
    }

    #[inline(never)]
    pub(super) fn write_expansion(&mut self, address: u16, value: u8) {
        if let (Some(select), Some(cartridge)) = (self.select(address), &mut self.cartridge) {
            cartridge.mapper.write(select, value, &mut cartridge.rom, self.clock);
            self.wire_cartridge();
        }
    }

    /// Updates the memory map from the cartridge's wiring. Call it after anything that may have
    /// changed that.
    pub fn wire_cartridge(&mut self) {
        let Some(cartridge) = &self.cartridge else { return };
        let (old, new) = (self.memory.wiring(), cartridge.mapper.wiring());
        if old == new && !cartridge.rom.changed {
            return;
        }
        // Only in Ultimax mode does the VIC see the cartridge.
        let concerns_vic = [old, new].iter().any(|wiring| wiring.mapping == Some(Mapping::Ultimax));
        if concerns_vic {
            self.catch_up_vic();
        }
        if let Some(cartridge) = &mut self.cartridge {
            self.memory.wire(new, &mut cartridge.rom, self.port.bank_lines());
        }
        if concerns_vic {
            self.video_memory_changed();
        }
    }
}
