//! The 6526 Complex Interface Adapter: two ports, two timers, a clock and a serial port.
//!
//! [`Cia::step`] defines the chip; the CPU's access in a cycle comes after that cycle's step.
//! [`Cia::advance`] reaches the same state faster, by skipping the stretches in which the timers
//! only count.

mod clock;
mod interrupts;
mod lazy;
mod serial;
#[cfg(test)]
mod tests;
mod timer;

use serde::{Deserialize, Serialize};

use clock::Clock;
use interrupts::{ALARM, Interrupts, SERIAL, TIMER_A, TIMER_B};
use serial::Serial;
use timer::Timer;

/// The registers, by their data-sheet names. They repeat every 16 addresses.
const PRA: u8 = 0x0;
const PRB: u8 = 0x1;
const DDRA: u8 = 0x2;
const DDRB: u8 = 0x3;
const TA_LO: u8 = 0x4;
const TA_HI: u8 = 0x5;
const TB_LO: u8 = 0x6;
const TB_HI: u8 = 0x7;
const TOD_TENTHS: u8 = 0x8;
const TOD_HOURS: u8 = 0xB;
const SDR: u8 = 0xC;
const ICR: u8 = 0xD;
const CRA: u8 = 0xE;
const REGISTER_BITS: u8 = 0xF;

/// Bits of the control registers, beyond those that [`Timer`] handles.
const COUNTS_CNT: u8 = 0x20;
const CRA_SENDING: u8 = 0x40;
const CRA_50_HZ: u8 = 0x80;
const CRB_COUNTS_A: u8 = 0x40;
const CRB_SETS_ALARM: u8 = 0x80;

/// The pins of port B that the timers can take over.
const PB6: u8 = 0x40;
const PB7: u8 = 0x80;

/// Which revision of the CIA is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CiaModel {
    /// The 6526 of the first machines.
    #[default]
    Old,
    /// The 8521, also sold as 6526A, whose interrupts come one cycle sooner (`CIA/irqdelay`).
    New,
}

/// What the chip does to the eight lines of a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The levels with nothing connected: inputs are pulled up.
    pub level: u8,
    /// The lines that are outputs.
    pub direction: u8,
}

/// One CIA.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cia {
    port_data: [u8; 2],
    port_direction: [u8; 2],
    timer_a: Timer,
    timer_b: Timer,
    clock: Clock,
    serial: Serial,
    interrupts: Interrupts,
}

impl Cia {
    /// The chip at power-on.
    pub fn new(model: CiaModel, cycles_per_second: u32, mains_hz: u32) -> Cia {
        Cia {
            port_data: [0; 2],
            port_direction: [0; 2],
            timer_a: Timer::new(),
            timer_b: Timer::new(),
            clock: Clock::new(cycles_per_second, mains_hz),
            serial: Serial::default(),
            interrupts: Interrupts::new(model),
        }
    }

    /// Runs one cycle.
    pub fn step(&mut self) {
        let cnt_was_high = self.serial.cnt();
        let a = self.timer_a.step(self.a_counts_cycles());
        let sent = self.serial.step(a && self.cra(CRA_SENDING));
        let b = self.timer_b.step(match (self.crb(CRB_COUNTS_A), self.crb(COUNTS_CNT)) {
            (false, false) => true,
            (false, true) => !cnt_was_high && self.serial.cnt(),
            (true, false) => a,
            (true, true) => a && cnt_was_high,
        });
        let alarm = self.clock.step(self.cra(CRA_50_HZ));
        let events = [(a, TIMER_A), (b, TIMER_B), (alarm, ALARM), (sent, SERIAL)];
        self.interrupts.step(events.iter().map(|&(fired, bit)| u8::from(fired) * bit).sum());
    }

    /// Whether the chip pulls its interrupt line low.
    pub fn irq(&self) -> bool {
        self.interrupts.asserted()
    }

    /// What the chip puts on ports A and B.
    pub fn ports(&self) -> [Port; 2] {
        let [a, mut b] = [0, 1].map(|port| {
            let direction = self.port_direction[port];
            Port { level: self.port_data[port] | !direction, direction }
        });
        for (timer, pin) in [(&self.timer_a, PB6), (&self.timer_b, PB7)] {
            if let Some(high) = timer.output() {
                b.direction |= pin;
                b.level = if high { b.level | pin } else { b.level & !pin };
            }
        }
        [a, b]
    }

    /// Reads a register. `pins` are the levels on ports A and B. A port always reads as its pins,
    /// even where they are outputs.
    pub fn read(&mut self, reg: u8, pins: [u8; 2]) -> u8 {
        let value = self.peek(reg, pins);
        match reg & REGISTER_BITS {
            reg @ TOD_TENTHS..=TOD_HOURS => self.clock.note_read((reg - TOD_TENTHS).into()),
            ICR => self.interrupts.acknowledge(),
            _ => {}
        }
        value
    }

    /// What [`Self::read`] would return, without its side effects.
    pub fn peek(&self, reg: u8, pins: [u8; 2]) -> u8 {
        let reg = reg & REGISTER_BITS;
        let half = usize::from(reg & 1);
        match reg {
            PRA | PRB => pins[half],
            DDRA | DDRB => self.port_direction[half],
            TA_LO | TA_HI => self.timer_a.counter()[half],
            TB_LO | TB_HI => self.timer_b.counter()[half],
            TOD_TENTHS..=TOD_HOURS => self.clock.peek((reg - TOD_TENTHS).into()),
            SDR => self.serial.data(),
            ICR => self.interrupts.peek(),
            CRA => self.timer_a.control(),
            _ => self.timer_b.control(),
        }
    }

    /// What was written to a register that reads as something else.
    pub fn latch(&self, reg: u8) -> Option<u8> {
        let half = usize::from(reg & 1);
        match reg & REGISTER_BITS {
            PRA | PRB => Some(self.port_data[half]),
            TA_LO | TA_HI => Some(self.timer_a.latch()[half]),
            TB_LO | TB_HI => Some(self.timer_b.latch()[half]),
            ICR => Some(self.interrupts.mask()),
            _ => None,
        }
    }

    /// Writes a register.
    pub fn write(&mut self, reg: u8, value: u8) {
        let reg = reg & REGISTER_BITS;
        let half = usize::from(reg & 1);
        match reg {
            PRA | PRB => self.port_data[half] = value,
            DDRA | DDRB => self.port_direction[half] = value,
            TA_LO => self.timer_a.write_low(value),
            TA_HI => self.timer_a.write_high(value),
            TB_LO => self.timer_b.write_low(value),
            TB_HI => self.timer_b.write_high(value),
            TOD_TENTHS..=TOD_HOURS => {
                if self.clock.write((reg - TOD_TENTHS).into(), value, self.crb(CRB_SETS_ALARM)) {
                    self.interrupts.flag(ALARM);
                }
            }
            SDR => self.serial.write(value, self.cra(CRA_SENDING)),
            ICR => self.interrupts.write_mask(value),
            CRA => {
                if ((value ^ self.timer_a.control()) & CRA_SENDING) != 0
                    && self.serial.turn_around()
                {
                    self.interrupts.flag(SERIAL);
                }
                self.timer_a.write_control(value);
            }
            _ => self.timer_b.write_control(value),
        }
    }

    /// Whether timer A counts cycles. If not, it counts pulses on CNT, and never gets one: nothing
    /// is connected to that pin, and the serial port moves it only when timer A underflows.
    fn a_counts_cycles(&self) -> bool {
        !self.cra(COUNTS_CNT)
    }

    fn cra(&self, bits: u8) -> bool {
        (self.timer_a.control() & bits) != 0
    }

    fn crb(&self, bits: u8) -> bool {
        (self.timer_b.control() & bits) != 0
    }

    pub fn model(&self) -> CiaModel {
        self.interrupts.model()
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self, cycles_per_second: u32, mains_hz: u32) -> bool {
        self.clock.is_possible(cycles_per_second, mains_hz) && self.serial.is_possible()
    }
}
