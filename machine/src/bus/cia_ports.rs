//! The CIAs on the board: the processor's accesses, and what their ports are wired to.

use super::Board;
use crate::cia::Cia;
use crate::drive::Lines;
use crate::keyboard::Keyboard;
use crate::{ControlPort, Joystick, Key};

pub(super) const KEYBOARD_CIA: usize = 0;
pub(super) const SERIAL_CIA: usize = 1;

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

impl Board {
    #[inline(never)]
    pub(super) fn read_cia(&mut self, index: usize, register: u8) -> u8 {
        let cia = &self.cias[index];
        if let Some(value) = cia.chip.timer_ahead(cia.arrears(self.clock), register) {
            return value;
        }
        let needs_present = !cia.chip.is_plain_port(register);
        if needs_present {
            self.catch_up_cia(index);
        }
        if index == KEYBOARD_CIA {
            self.scanned_keys |= Keyboard::scanned(register, self.cias[index].chip.ports());
        } else if register == PORT_A {
            self.serial.prepare_read(self.clock);
        }
        let pins = self.pins(index, &self.cias[index].chip);
        let value = self.cias[index].chip.read(register, pins);
        if needs_present {
            self.schedule_cia(index);
            self.update_lines();
        }
        value
    }

    #[inline(never)]
    pub(super) fn write_cia(&mut self, index: usize, register: u8, value: u8) {
        let needs_present = !self.cias[index].chip.is_plain_port(register);
        if needs_present {
            self.catch_up_cia(index);
        }
        let ports = self.cias[index].chip.ports();
        self.cias[index].chip.write(register, value);
        if needs_present {
            self.schedule_cia(index);
        }
        if (index, register) == (SERIAL_CIA, PORT_A) {
            self.serial.note_write();
        }
        if self.cias[index].chip.ports() != ports {
            self.wire_ports(index);
        }
        self.update_lines();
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
        if self.cias[index].chip.has_timer_output() {
            self.catch_up_cia(index);
        }
        let [a, b] = self.pins(index, &self.cias[index].chip);
        if index == KEYBOARD_CIA {
            let light_pen = (b & LIGHT_PEN) == 0;
            if light_pen != self.vic.chip.is_light_pen_low() {
                self.catch_up_vic();
                self.vic.chip.set_light_pen(light_pen);
                self.schedule_vic();
            }
            self.select_paddles(a);
        } else {
            let bank = u16::from(!a & VIC_BANK) << 14;
            if bank != self.vic_bank {
                self.catch_up_vic();
                self.vic_bank = bank;
                self.schedule_vic();
            }
            self.wire_serial_bus();
        }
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
            self.cias[SERIAL_CIA].chip.write(PORT_A, wanted);
            self.wire_ports(SERIAL_CIA);
            self.update_lines();
        }
        self.serial.note_write();
    }

    /// The levels on the two ports of `cia`, the chip at `index`.
    #[inline]
    pub(super) fn pins(&self, index: usize, cia: &Cia) -> [u8; 2] {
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
}
