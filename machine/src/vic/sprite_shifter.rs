//! The shift register that turns one row of a sprite into pixels.

use serde::{Deserialize, Serialize};

use super::planes::Planes;

/// The value of a pixel that has the sprite's own colour.
const OWN_COLOUR: u8 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shifter {
    /// What is left of the row, from bit 31 down.
    pub bits: u32,
    /// The latest pixel: 0 is transparent, 2 the sprite's own colour, 1 and 3 the shared ones.
    pub pixel: u8,
    /// The next pixel is the second of an expanded one.
    mid_expansion: bool,
    /// The next bit is the second of a multicolour pair.
    pub mid_pair: bool,
}

impl Shifter {
    /// Makes the next bit the start of a pixel, whatever that pixel's width.
    pub fn align(&mut self) {
        (self.mid_expansion, self.mid_pair) = (false, false);
    }

    /// Moves on by one pixel of the screen. This is the definition of the shifter.
    pub fn shift(&mut self, multicolour: bool, expanded: bool) {
        if !self.mid_expansion {
            if multicolour {
                if !self.mid_pair {
                    self.pixel = (self.bits >> 30) as u8;
                }
                self.mid_pair = !self.mid_pair;
            } else {
                self.pixel = (self.bits >> 31) as u8 * OWN_COLOUR;
            }
            self.bits <<= 1;
        }
        self.mid_expansion = expanded && !self.mid_expansion;
    }

    /// Whether all its pixels from now on are transparent.
    pub fn is_empty(self) -> bool {
        self.bits == 0 && self.pixel == 0
    }

    /// Does what `count` calls of [`shift`](Self::shift) would, but stops if the shifter is empty
    /// before one of them. Returns all the pixels that it had left, and whether it has not stopped.
    pub fn shift_many(&mut self, count: u32, multicolour: bool, expanded: bool) -> (Planes, bool) {
        let planes = self.remaining_pixels(multicolour, expanded);
        // The state after `count` pixels. The second half of an expanded pixel moves no bit.
        let after = |count: u32| {
            let Some(moving) = count.checked_sub(self.mid_expansion.into()).filter(|_| count > 0)
            else {
                return *self;
            };
            let shifts = if expanded { moving.div_ceil(2) } else { moving };
            Self {
                bits: self.bits.unbounded_shl(shifts),
                pixel: planes.pixel(count - 1),
                mid_expansion: expanded && moving % 2 == 1,
                mid_pair: self.mid_pair ^ (multicolour && shifts % 2 == 1),
            }
        };
        let running = count <= u64::BITS && !after(count - 1).is_empty();
        *self = if running { after(count) } else { Self::default() };
        (planes, running)
    }

    /// Starts the row and shifts until it is empty. Returns its pixels.
    #[inline(always)]
    pub fn shift_all(&mut self, multicolour: bool, expanded: bool) -> Planes {
        self.align();
        std::mem::take(self).remaining_pixels(multicolour, expanded)
    }

    /// The pixels that it will put out if the registers do not change.
    #[inline(always)]
    fn remaining_pixels(self, multicolour: bool, expanded: bool) -> Planes {
        let bits = u64::from(self.bits) << 32;
        let mut planes = match (multicolour, self.mid_pair) {
            (false, _) => Planes { high: bits, low: 0 },
            (true, false) => Planes::of_pairs(bits),
            (true, true) => Planes::of_pairs(bits << 1).after(self.pixel),
        };
        if expanded {
            planes = planes.doubled();
        }
        if self.mid_expansion {
            planes = planes.after(self.pixel);
        }
        planes
    }
}
