//! The serial port. Nothing is connected to its pins, so only sending has an effect.

use serde::{Deserialize, Serialize};

/// CNT changes level twice for each bit.
const EDGES_PER_BYTE: u8 = 16;
/// Where the last bit enters `finishing`, which is shifted right once a cycle.
const FLAG_DELAY: u8 = 1 << 3;

/// The data register and the shifter's progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Serial {
    data: u8,
    /// The data register holds a byte that the shifter has not taken.
    waiting: bool,
    edges_left: u8,
    /// The delay line from the last bit to the interrupt flag.
    finishing: u8,
}

impl Serial {
    /// Runs one cycle; `clocked` is an underflow of timer A while sending. Returns whether the
    /// interrupt flag is set.
    #[inline]
    pub fn step(&mut self, clocked: bool) -> bool {
        let finished = self.finishing & 1 != 0;
        self.finishing >>= 1;
        if clocked {
            if self.edges_left == 0 && std::mem::take(&mut self.waiting) {
                self.edges_left = EDGES_PER_BYTE;
            }
            self.edges_left = self.edges_left.saturating_sub(1);
            if self.edges_left == 1 {
                self.finishing |= FLAG_DELAY;
            }
        }
        finished
    }

    /// The level of the CNT pin, which is pulled up.
    pub fn cnt(&self) -> bool {
        self.edges_left.is_multiple_of(2)
    }

    /// Whether nothing changes until the next underflow.
    pub fn is_steady(&self) -> bool {
        self.finishing == 0
    }

    /// Whether an underflow would have an effect.
    pub fn is_busy(&self) -> bool {
        self.waiting || self.edges_left > 0
    }

    pub fn data(&self) -> u8 {
        self.data
    }

    pub fn write(&mut self, value: u8, sending: bool) {
        self.data = value;
        self.waiting = sending;
    }

    /// Changing the direction abandons the byte.
    pub fn turn_around(&mut self) {
        (self.waiting, self.edges_left) = (false, 0);
    }
}
