//! What lets the board leave a CIA behind: running many cycles at once, and looking ahead.

use super::interrupts::{ALARM, SERIAL, TIMER_A, TIMER_B};
use super::{COUNTS_CNT, CRB_COUNTS_A, Cia, DDRB, REGISTER_BITS, TA_HI, TA_LO, TB_HI, TB_LO};

impl Cia {
    /// Does what `cycles` calls of [`Self::step`] would.
    pub fn advance(&mut self, mut cycles: u64) {
        while cycles > 0 {
            let skipped = self.skippable_cycles().min(cycles);
            if skipped > 0 {
                self.timer_a.advance(self.a_counts_cycles(), skipped);
                self.timer_b.advance(self.b_counts_cycles(), skipped);
                self.clock.skip(skipped);
                cycles -= skipped;
            }
            if cycles > 0 {
                self.step();
                cycles -= 1;
            }
        }
    }

    /// Unless a register is accessed, [`Self::irq`] cannot change before this many steps (at least
    /// one) have been made. `u64::MAX` means never.
    pub fn quiet_cycles(&self) -> u64 {
        if !self.interrupts.is_quiet() {
            return 1;
        }
        let armed = self.interrupts.armed();
        // The interrupt sources that an underflow of timer A can set off.
        let mut through_a = TIMER_A;
        if self.serial.is_busy() {
            through_a |= SERIAL;
        }
        if self.b_follows_a() {
            through_a |= TIMER_B;
        }
        self.cycles_before((armed & through_a) != 0, (armed & TIMER_B) != 0, (armed & ALARM) != 0)
            .saturating_add(1)
    }

    /// Whether a timer has taken over a pin, so that the ports depend on how far the chip has run.
    pub fn has_timer_output(&self) -> bool {
        self.timer_a.output().is_some() || self.timer_b.output().is_some()
    }

    /// Whether `reg` belongs to the ports alone, so that it does not matter how far the chip has run.
    pub fn is_plain_port(&self, reg: u8) -> bool {
        (reg & REGISTER_BITS) <= DDRB && !self.has_timer_output()
    }

    /// What `reg` would read as after `cycles`, if it is a timer that only counts down until then.
    pub fn timer_ahead(&self, cycles: u64, reg: u8) -> Option<u8> {
        let counter = match reg & REGISTER_BITS {
            TA_LO | TA_HI => self.timer_a.counter_ahead(self.a_counts_cycles(), cycles),
            TB_LO | TB_HI if self.b_counts_cycles() => self.timer_b.counter_ahead(true, cycles),
            _ => None,
        };
        Some(counter?[usize::from(reg & 1)])
    }

    /// For how many cycles the timers and the clock can each be advanced alone. An underflow ends
    /// that time if it would set a flag, or if timer B or the serial port counts it.
    pub(super) fn skippable_cycles(&self) -> u64 {
        if !self.interrupts.is_steady() {
            return 0;
        }
        let a = !self.interrupts.is_flagged(TIMER_A) || self.serial.is_busy() || self.b_follows_a();
        self.cycles_before(a, !self.interrupts.is_flagged(TIMER_B), true)
    }

    /// How many cycles are sure to pass before one of the chosen parts underflows or ticks. It is 0
    /// while an earlier event has yet to pass through the serial port.
    fn cycles_before(&self, timer_a: bool, timer_b: bool, clock: bool) -> u64 {
        if !self.serial.is_steady() {
            return 0;
        }
        let mut cycles = if clock { self.clock.steady_cycles() } else { u64::MAX };
        if timer_a {
            cycles = cycles.min(self.timer_a.steady_cycles(self.a_counts_cycles()));
        }
        if timer_b {
            cycles = cycles.min(self.timer_b.steady_cycles(self.b_counts_cycles()));
        }
        cycles
    }

    fn b_counts_cycles(&self) -> bool {
        !self.crb(COUNTS_CNT | CRB_COUNTS_A)
    }

    /// Whether timer B counts timer A's underflows, directly or as the serial port's clock.
    fn b_follows_a(&self) -> bool {
        self.crb(CRB_COUNTS_A) || (self.crb(COUNTS_CNT) && self.serial.is_busy())
    }
}
