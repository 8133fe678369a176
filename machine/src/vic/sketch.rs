//! The working space in which the units build up a span, before it goes into the picture.

use super::cell::Cell;
use super::group::Group;
use super::timing::SLOTS;

/// The cycles whose pixels fit into a `u64`.
const STRIP_CYCLES: usize = 8;

pub(super) struct Sketch {
    /// For each cycle, the cell that its g-access fetched.
    pub cells: [Cell; SLOTS],
    /// For each cycle, the colours of the layers drawn so far.
    pub colours: [Group; SLOTS],
    /// For each cycle, the graphics pixels that count as foreground.
    pub foreground: [u8; SLOTS + STRIP_CYCLES],
    /// What the sprites have put out so far in the span.
    pub strips: Vec<Strip>,
}

impl Sketch {
    pub fn new() -> Self {
        Self {
            cells: [Cell::default(); SLOTS],
            colours: [Group::default(); SLOTS],
            foreground: [0; _],
            strips: Vec::new(),
        }
    }

    /// The graphics' foreground among the 64 pixels from the start of `cycle` on.
    #[inline(always)]
    pub fn foreground_from(&self, cycle: u8) -> u64 {
        self.foreground[cycle.into()..].first_chunk().copied().map_or(0, u64::from_be_bytes)
    }
}

/// Up to 64 pixels of one sprite, from the start of `cycle` on. The first is bit 63.
pub(super) struct Strip {
    pub sprite: u8,
    pub cycle: u8,
    pub opaque: u64,
}

impl Strip {
    /// Its pixels among the 64 from the start of `cycle` on. `None` if it is further away.
    #[inline(always)]
    pub fn opaque_from(&self, cycle: u8) -> Option<u64> {
        let distance = self.cycle.abs_diff(cycle);
        (usize::from(distance) < STRIP_CYCLES).then(|| match self.cycle < cycle {
            true => self.opaque << (8 * distance),
            false => self.opaque >> (8 * distance),
        })
    }
}
