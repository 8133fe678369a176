//! One of the two 16-bit interval timers, with the delays of its control pipeline.

use serde::{Deserialize, Serialize};

/// Bits that both control registers share.
const START: u8 = 0x01;
const PORT_OUTPUT: u8 = 0x02;
const TOGGLE: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const FORCE_LOAD: u8 = 0x10;

/// A down-counter that reloads from its latch.
///
/// A count takes two cycles from the input to the counter. The underflow comes when a count is
/// one cycle away from a counter at zero, so a timer that counts cycles never reads zero: with a
/// latch of 2 it reads 2, 2, 1, 2, 2, 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Timer {
    counter: u16,
    latch: u16,
    control: u8,
    /// A count reaches the counter in two cycles.
    count_entered: bool,
    /// A count reaches the counter in the next cycle.
    count_due: bool,
    /// A load was asked for in this cycle, and happens in two.
    load_entered: bool,
    /// A load happens in the next cycle.
    load_due: bool,
    /// The latch is connected to the counter during this cycle.
    loading: bool,
    /// The one-shot bit as it was a cycle ago: clearing it takes a cycle longer than setting it.
    was_one_shot: bool,
    underflowed: bool,
    toggle: bool,
}

impl Timer {
    pub fn new() -> Timer {
        Timer {
            counter: 0xFFFF,
            latch: 0xFFFF,
            control: 0,
            count_entered: false,
            count_due: false,
            load_entered: false,
            load_due: false,
            loading: false,
            was_one_shot: false,
            underflowed: false,
            toggle: false,
        }
    }

    /// Runs one cycle, in which `input` says whether there is something to count. Returns whether
    /// the timer underflowed.
    #[inline]
    pub fn step(&mut self, input: bool) -> bool {
        self.counter = self.counter.wrapping_sub(self.count_due.into());
        self.count_due = self.count_entered;
        self.count_entered = input && self.has(START);

        self.underflowed = self.count_due && self.counter == 0;
        if self.underflowed {
            self.toggle = !self.toggle;
            if self.has(ONE_SHOT) || self.was_one_shot {
                self.control &= !START;
                self.count_entered = false;
            }
        }
        self.was_one_shot = self.has(ONE_SHOT);

        self.loading = self.underflowed || self.load_due;
        self.load_due = std::mem::take(&mut self.load_entered);
        if self.loading {
            self.counter = self.latch;
            self.count_due = false; // the count that follows a load is lost
        }
        self.underflowed
    }

    /// Runs `cycles` cycles with a constant `input`, for when nothing depends on the underflows.
    pub fn advance(&mut self, input: bool, mut cycles: u64) {
        while cycles > 0 {
            let steady = self.steady_cycles(input).min(cycles);
            if self.count_due {
                self.counter -= steady as u16;
            }
            cycles -= steady;
            if cycles > 0 {
                cycles -= 1;
                if self.step(input) && self.count_entered && !self.load_due {
                    // Free-running: after two periods even the toggle output is back where it is.
                    cycles %= 2 * (u64::from(self.latch) + 1);
                }
            }
        }
    }

    /// How many cycles of constant `input` will at most count down, and change nothing else.
    pub fn steady_cycles(&self, input: bool) -> u64 {
        let counting = input && self.has(START);
        let settled = self.count_entered == counting
            && self.count_due == counting
            && !(self.load_entered || self.load_due || self.loading)
            && self.was_one_shot == self.has(ONE_SHOT);
        match (settled, counting) {
            (false, _) => 0,
            (true, true) => self.counter.saturating_sub(1).into(),
            (true, false) => u64::MAX,
        }
    }

    pub fn counter(&self) -> [u8; 2] {
        self.counter.to_le_bytes()
    }

    /// The counter after `cycles` of constant `input`, if they are steady ones.
    pub fn counter_ahead(&self, input: bool, cycles: u64) -> Option<[u8; 2]> {
        let counted = if self.count_due { cycles as u16 } else { 0 };
        (cycles <= self.steady_cycles(input)).then(|| (self.counter - counted).to_le_bytes())
    }

    pub fn latch(&self) -> [u8; 2] {
        self.latch.to_le_bytes()
    }

    pub fn control(&self) -> u8 {
        self.control
    }

    /// The level on PB6 or PB7, if the timer has taken over that pin.
    pub fn output(&self) -> Option<bool> {
        let level = if self.has(TOGGLE) { self.toggle } else { self.underflowed };
        self.has(PORT_OUTPUT).then_some(level)
    }

    pub fn write_low(&mut self, value: u8) {
        self.set_latch((self.latch & 0xFF00) | u16::from(value));
    }

    /// Writing the high byte also loads a stopped timer.
    pub fn write_high(&mut self, value: u8) {
        self.set_latch((self.latch & 0x00FF) | (u16::from(value) << 8));
        self.load_entered |= !self.has(START);
    }

    pub fn write_control(&mut self, value: u8) {
        self.toggle |= (value & !self.control & START) != 0; // starting sets the toggle output
        self.load_entered |= (value & FORCE_LOAD) != 0;
        self.control = value & !FORCE_LOAD;
    }

    /// A value written in the cycle of a load passes straight through to the counter.
    fn set_latch(&mut self, latch: u16) {
        self.latch = latch;
        if self.loading {
            self.counter = latch;
        }
    }

    fn has(&self, bit: u8) -> bool {
        (self.control & bit) != 0
    }
}
