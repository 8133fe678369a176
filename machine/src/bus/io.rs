//! The registers: the processor port and `$D000-$DFFF`.

use super::cia_ports::{KEYBOARD_CIA, SERIAL_CIA};
use super::{Board, PORT_END};
use crate::sid::Sid;

/// The debug cartridge's one register lies over a mirror of the SID.
const DEBUG_CART: u16 = 0xD7FF;

enum Register {
    Port,
    Vic(u8),
    Sid(u8),
    Colour(usize),
    Cia(usize, u8),
    /// The expansion port, and the holes in the Ultimax map.
    Expansion,
}

impl Register {
    #[inline(always)]
    fn at(address: u16) -> Self {
        let low = address as u8;
        match address {
            0xD000..0xD400 => Self::Vic(low),
            0xD400..0xD800 => Self::Sid(low & 0x1F),
            0xD800..0xDC00 => Self::Colour(usize::from(address & 0x3FF)),
            0xDC00..0xDD00 => Self::Cia(KEYBOARD_CIA, low & 0x0F),
            0xDD00..0xDE00 => Self::Cia(SERIAL_CIA, low & 0x0F),
            ..PORT_END => Self::Port,
            _ => Self::Expansion,
        }
    }
}

impl Board {
    pub fn peek_register(&self, address: u16) -> u8 {
        match Register::at(address) {
            Register::Port => self.port.read(address, self.clock),
            Register::Vic(register) => self.vic.chip.peek(register),
            Register::Sid(register) => self.present_sid().peek(register, self.pots()),
            Register::Cia(index, register) => {
                let cia = self.present_cia(index);
                cia.peek(register, self.pins(index, &cia))
            }
            Register::Colour(index) => self.colour(index, self.open_bus()),
            Register::Expansion => self
                .peek_reu(address)
                .unwrap_or_else(|| self.peek_expansion(address, self.open_bus())),
        }
    }

    pub(crate) fn peek_latch(&self, address: u16) -> Option<u8> {
        match Register::at(address) {
            Register::Vic(register) => self.vic.chip.latch(register),
            Register::Sid(register) => self.sid.chip.latch(register),
            Register::Cia(index, register) => self.present_cia(index).latch(register),
            _ => None,
        }
    }

    /// Whether a read of this register does more than give a byte. Indexed stores begin with a dummy
    /// read, and programs make thousands of them to the colour RAM and the SID.
    pub(super) fn notices_read(&self, address: u16) -> bool {
        match Register::at(address) {
            Register::Port | Register::Colour(_) => false,
            Register::Sid(register) => Sid::is_readable(register),
            Register::Vic(_) | Register::Cia(..) | Register::Expansion => true,
        }
    }

    /// Programs poll registers in tight loops. Each chip has a function of its own, so that none
    /// pays for the others.
    #[inline(always)]
    pub(super) fn read_register(&mut self, address: u16) -> u8 {
        match Register::at(address) {
            Register::Vic(register) => {
                let lag = self.vic_lag();
                self.vic.chip.read_ahead(lag, register).unwrap_or_else(|| self.read_vic(register))
            }
            Register::Cia(index, register) => self.read_cia(index, register),
            Register::Port => self.port.read(address, self.clock),
            Register::Sid(register) => self.read_sid(register),
            Register::Colour(index) => {
                let open_bus = self.read_open_bus();
                self.colour(index, open_bus)
            }
            Register::Expansion => self.read_expansion_port(address),
        }
    }

    #[inline(never)]
    fn read_vic(&mut self, register: u8) -> u8 {
        self.catch_up_vic();
        let value = self.vic.chip.read(register);
        self.schedule_polled_vic(self.vic.chip.is_worth_a_search(register));
        self.update_lines();
        value
    }

    #[inline(never)]
    fn read_sid(&mut self, register: u8) -> u8 {
        self.prepare_sid();
        self.sid.chip.read(register, self.pots())
    }

    #[inline(never)]
    fn read_expansion_port(&mut self, address: u16) -> u8 {
        let open_bus = self.read_open_bus();
        let value = self.read_expansion(address, open_bus);
        self.read_reu(address).unwrap_or(value)
    }

    /// A write to a register, or to RAM that the VIC may have yet to read.
    #[inline(never)]
    pub(super) fn write_watched(&mut self, address: u16, value: u8) {
        if self.socket.reu.is_some() && !self.offer_write_to_reu(address, value) {
            return;
        }
        if self.takes_write(address) {
            self.write_register(address, value);
        } else {
            self.write_ram(address, value);
        }
    }

    /// Writes RAM, after catching the VIC up if it could tell the difference.
    #[inline(never)]
    fn write_ram(&mut self, address: u16, value: u8) {
        let vic = &self.vic.chip;
        let concerns_vic = self.vic_fetches.contains(address)
            && (self.vic_copy.is_some()
                || vic.may_raise_collision()
                || vic.may_have_read(self.vic.arrears(self.clock), address));
        if concerns_vic { self.poke_ram(address, value) } else { self.memory.write(address, value) }
    }

    /// A write to the processor port, a chip or the expansion port.
    #[inline(always)]
    pub(super) fn write_register(&mut self, address: u16, value: u8) {
        match Register::at(address) {
            Register::Port => self.write_port(address, value),
            Register::Vic(register) => {
                let lag = self.vic_lag();
                if !self.vic.chip.write_ahead(lag, register, value, self.canvas.drawing) {
                    self.write_vic(register, value);
                }
            }
            Register::Sid(register) => {
                self.prepare_sid();
                self.sid.chip.write(register, value);
                if self.debug_cart && address == DEBUG_CART {
                    self.exit_code = Some(value);
                    self.stop_at = 0;
                }
            }
            // The VIC reads colours only from a bad line's fourth cycle of BA low. A write that
            // late has caught it up already.
            Register::Colour(index) => self.memory.colours[index] = value & 0x0F,
            Register::Cia(index, register) => self.write_cia(index, register, value),
            Register::Expansion => self.write_expansion(address, value),
        }
    }

    #[inline(never)]
    fn write_port(&mut self, address: u16, value: u8) {
        // The port is inside the processor, so the byte never reaches the data bus. The RAM at this
        // address is written all the same, with the VIC's last byte.
        let (on_the_bus, banks) = (self.read_open_bus(), self.port.bank_lines());
        self.write_ram(address, on_the_bus);
        self.port.write(address, value, self.clock);
        if self.port.bank_lines() != banks {
            self.memory.select_banks(self.port.bank_lines());
        }
    }

    #[inline(never)]
    fn write_vic(&mut self, register: u8, value: u8) {
        self.catch_up_vic();
        self.vic.chip.write(register, value);
        self.schedule_vic();
        self.update_lines();
    }

    /// Colour RAM drives only the low four bits.
    fn colour(&self, index: usize, open_bus: u8) -> u8 {
        self.memory.colours[index] | (open_bus & 0xF0)
    }

    /// As [`open_bus`](Self::open_bus), when the VIC may be behind. It catches up only if the byte
    /// cannot be worked out without that.
    #[inline(never)]
    fn read_open_bus(&mut self) -> u8 {
        let memory = self.memory.video(self.vic_bank, 0);
        let arrears = self.vic.arrears(self.clock);
        self.vic.chip.foresee_phase_1_data(arrears, &memory).unwrap_or_else(|| {
            self.catch_up_vic();
            self.open_bus()
        })
    }

    /// What the VIC has just fetched, which stays on the lines that nothing else drives.
    fn open_bus(&self) -> u8 {
        self.vic.chip.phase_1_data(&self.memory.video(self.vic_bank, 0))
    }
}
