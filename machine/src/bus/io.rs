//! The registers (the processor port and `$D000-$DFFF`), and what the CIAs' ports are wired to.

use super::{Board, PORT_END};
use crate::cia::Cia;
use crate::drive::Lines;
use crate::keyboard::Keyboard;
use crate::sid::Sid;
use crate::{ControlPort, Joystick, Key};

/// The debug cartridge's one register lies over a mirror of the SID.
const DEBUG_CART: u16 = 0xD7FF;
const KEYBOARD_CIA: usize = 0;
const SERIAL_CIA: usize = 1;

/// The register of a CIA's port A.
const PORT_A: u8 = 0;

// CIA 1, port B
const LIGHT_PEN: u8 = 0x10;
// CIA 2, port A. The outputs go through inverters, so a 1 pulls its line low.
const VIC_BANK: u8 = 0x03;
const ATN_OUT: u8 = 0x08;
const CLK_OUT: u8 = 0x10;
const DATA_OUT: u8 = 0x20;
const CLK_IN: u8 = 0x40;
const DATA_IN: u8 = 0x80;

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
    fn at(address: u16) -> Self {
        let low = address as u8;
        match address {
            ..PORT_END => Self::Port,
            0xD000..0xD400 => Self::Vic(low),
            0xD400..0xD800 => Self::Sid(low & 0x1F),
            0xD800..0xDC00 => Self::Colour(usize::from(address & 0x3FF)),
            0xDC00..0xDD00 => Self::Cia(KEYBOARD_CIA, low & 0x0F),
            0xDD00..0xDE00 => Self::Cia(SERIAL_CIA, low & 0x0F),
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

    #[inline(never)]
    pub(super) fn read_register(&mut self, address: u16) -> u8 {
        match Register::at(address) {
            Register::Port => self.peek_register(address),
            Register::Vic(register) => {
                let arrears = self.vic.arrears(self.clock);
                if let Some(value) = self.vic.chip.read_ahead(arrears, register) {
                    return value;
                }
                self.catch_up_vic();
                let value = self.vic.chip.read(register);
                self.schedule_vic();
                self.update_lines();
                value
            }
            Register::Sid(register) => {
                self.catch_up_sid();
                self.sid.chip.read(register, self.pots())
            }
            Register::Cia(index, register) => {
                let is_plain_port = self.cias[index].chip.is_plain_port(register);
                if !is_plain_port {
                    self.catch_up_cia(index);
                }
                if index == KEYBOARD_CIA {
                    self.scanned_keys |= Keyboard::scanned(register, self.cias[index].chip.ports());
                } else if register == PORT_A {
                    self.serial.prepare_read(self.clock);
                }
                let pins = self.pins(index, &self.cias[index].chip);
                let value = self.cias[index].chip.read(register, pins);
                if !is_plain_port {
                    self.schedule_cia(index);
                    self.update_lines();
                }
                value
            }
            Register::Colour(index) => {
                let open_bus = self.read_open_bus();
                self.colour(index, open_bus)
            }
            Register::Expansion => {
                let open_bus = self.read_open_bus();
                let value = self.read_expansion(address, open_bus);
                self.read_reu(address).unwrap_or(value)
            }
        }
    }

    /// A write to a register, or to RAM that the VIC may have yet to read.
    #[inline(never)]
    pub(super) fn write_watched(&mut self, address: u16, value: u8) {
        if self.socket.reu.is_some() && !self.offer_write_to_reu(address, value) {
            return;
        }
        if !self.takes_write(address) {
            self.catch_up_vic();
            // More writes to this area are likely. Now that the VIC has caught up, watch only what
            // it reads in the present line, so that fewer of them come here.
            if self.vic_fetches[0].covers_whole_cells() {
                self.schedule_vic();
                self.update_lines();
            }
            self.memory.write(address, value);
            return self.video_memory_changed();
        }
        self.write_register(address, value);
    }

    /// A write to the processor port, a chip or the expansion port.
    #[inline(always)]
    pub(super) fn write_register(&mut self, address: u16, value: u8) {
        match Register::at(address) {
            Register::Port => {
                // The port is inside the processor, so the byte never reaches the data bus. The RAM
                // at this address is written all the same, with the VIC's last byte.
                let (on_the_bus, banks) = (self.read_open_bus(), self.port.bank_lines());
                if self.vic_may_read(address) {
                    self.poke_ram(address, on_the_bus);
                } else {
                    self.memory.write(address, on_the_bus);
                }
                self.port.write(address, value, self.clock);
                if self.port.bank_lines() != banks {
                    self.memory.select_banks(self.port.bank_lines());
                }
            }
            Register::Vic(register) => {
                let arrears = self.vic.arrears(self.clock);
                if !self.canvas.drawing && self.vic.chip.write_ahead(arrears, register, value) {
                    return;
                }
                self.catch_up_vic();
                self.vic.chip.write(register, value);
                self.schedule_vic();
                self.update_lines();
            }
            Register::Sid(register) => {
                self.catch_up_sid();
                self.sid.chip.write(register, value);
                if self.debug_cart && address == DEBUG_CART {
                    self.exit_code = Some(value);
                    self.stop_at = 0;
                }
            }
            // The VIC reads colours only with BA low, when it has caught up anyway.
            Register::Colour(index) => self.memory.colours[index] = value & 0x0F,
            Register::Cia(index, register) => {
                self.catch_up_cia(index);
                let ports = self.cias[index].chip.ports();
                self.cias[index].chip.write(register, value);
                self.schedule_cia(index);
                if (index, register) == (SERIAL_CIA, PORT_A) {
                    self.serial.note_write();
                }
                if self.cias[index].chip.ports() != ports {
                    self.wire_ports(index);
                }
                self.update_lines();
            }
            Register::Expansion => self.write_expansion(address, value),
        }
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        if key == Key::Restore && down {
            self.lines.pulse_nmi(self.clock);
        }
        self.keyboard.set(key, down);
        self.wire_keyboard();
    }

    pub fn release_keys(&mut self) {
        self.keyboard = Keyboard::default();
        self.wire_keyboard();
    }

    pub fn set_joystick(&mut self, port: ControlPort, switch: Joystick, closed: bool) {
        let lines = &mut self.joysticks[port.cia_port()];
        *lines = if closed { *lines | switch.mask() } else { *lines & !switch.mask() };
        self.wire_keyboard();
    }

    /// Updates what depends on CIA 1's pins, after a change of the keys, the joysticks or the
    /// mouse.
    pub(super) fn wire_keyboard(&mut self) {
        self.wire_ports(KEYBOARD_CIA);
        self.update_lines();
    }

    /// Updates what is wired to a CIA's ports, after they have changed. CIA 1 shares a pin with the
    /// light pen and selects the paddles, and CIA 2 drives the serial bus and the VIC's top address
    /// lines.
    pub(super) fn wire_ports(&mut self, index: usize) {
        self.catch_up_cia(index);
        let [a, b] = self.pins(index, &self.cias[index].chip);
        self.catch_up_vic();
        if index == KEYBOARD_CIA {
            self.vic.chip.set_light_pen((b & LIGHT_PEN) == 0);
            self.select_paddles(a);
        } else {
            self.vic_bank = u16::from(!a & VIC_BANK) << 14;
            self.wire_serial_bus();
        }
        self.schedule_vic();
    }

    pub(super) fn wire_serial_bus(&mut self) {
        let [a, _] = self.cias[SERIAL_CIA].chip.ports();
        let [atn, clk, data] = [ATN_OUT, CLK_OUT, DATA_OUT].map(|output| (a.level & output) != 0);
        self.serial.set_computer_lines(Lines { atn, clk, data }, self.clock);
    }

    /// Sets the serial bus's outputs as the KERNAL would, in no time.
    pub fn pull_serial_lines(&mut self, lines: Lines) {
        let outputs = [(lines.atn, ATN_OUT), (lines.clk, CLK_OUT), (lines.data, DATA_OUT)];
        let [a, _] = self.cias[SERIAL_CIA].chip.ports();
        let wanted = outputs.into_iter().fold(a.level, |level, (is_low, output)| match is_low {
            true => level | output,
            false => level & !output,
        });
        if wanted != a.level {
            self.catch_up_cia(SERIAL_CIA);
            self.cias[SERIAL_CIA].chip.write(PORT_A, wanted);
            self.wire_ports(SERIAL_CIA);
            self.update_lines();
        }
        self.serial.note_write();
    }

    /// The levels on the two ports of `cia`, the chip at `index`.
    fn pins(&self, index: usize, cia: &Cia) -> [u8; 2] {
        let mut ports = cia.ports();
        if index == KEYBOARD_CIA {
            for (port, pulled_low) in ports.iter_mut().zip(self.control_lines()) {
                port.level &= !pulled_low;
            }
            return self.keyboard.pins(ports);
        }
        let [a, b] = ports.map(|port| port.level);
        let low = |output, device, input| if (a & output) != 0 || device { input } else { 0 };
        let Lines { clk, data, .. } = self.serial.pulled_by_devices();
        [a & !low(CLK_OUT, clk, CLK_IN) & !low(DATA_OUT, data, DATA_IN), b]
    }

    /// Colour RAM drives only the low four bits.
    fn colour(&self, index: usize, open_bus: u8) -> u8 {
        self.memory.colours[index] | (open_bus & 0xF0)
    }

    /// As [`open_bus`](Self::open_bus), when the VIC may be behind. It catches up only if the byte
    /// cannot be worked out without that.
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
