//! Where things happen within a raster line, for each chip.
//!
//! Cycles count from 1, as in Christian Bauer's "The MOS 6567/6569 video controller".

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The television standard, which decides the VIC-II model and the clock rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Video {
    /// The 6569: 312 lines of 63 cycles, 50.125 frames a second.
    #[default]
    Pal,
    /// The 6567R8: 263 lines of 65 cycles, 59.826 frames a second.
    Ntsc,
}

impl Video {
    /// The cycles of a raster line.
    pub(super) const PAL_LINE: u32 = 63;
    pub(super) const NTSC_LINE: u32 = 65;

    /// The length of a frame, in processor cycles.
    pub fn cycles_per_frame(self) -> u64 {
        u64::from(self.timing().lines) * u64::from(self.timing().cycles)
    }

    /// The length of a raster line, in processor cycles.
    pub fn cycles_per_line(self) -> u64 {
        self.timing().cycles.into()
    }

    /// The processor's clock rate.
    pub fn cycles_per_second(self) -> u64 {
        match self {
            Self::Pal => 985_248,
            Self::Ntsc => 1_022_727,
        }
    }

    /// The mains frequency where this standard is used; it drives the CIAs' clocks.
    pub(crate) fn mains_hz(self) -> u32 {
        match self {
            Self::Pal => 50,
            Self::Ntsc => 60,
        }
    }

    pub(super) fn timing(self) -> &'static Timing {
        static PAL: Timing = Timing::new(Video::PAL_LINE as u8, 312, 16..=287);
        static NTSC: Timing = Timing::new(Video::NTSC_LINE as u8, 263, 28..=274);
        match self {
            Self::Pal => &PAL,
            Self::Ntsc => &NTSC,
        }
    }
}

/// The size of an array indexed by cycle.
pub(super) const SLOTS: usize = 66;
pub(super) const REFRESH: Span = Span::new(11, 15);
/// VC is reloaded, and on a bad line RC cleared.
pub(super) const ROW_START: u8 = 14;
/// RC counts on, or the sequencer goes idle.
pub(super) const ROW_END: u8 = 58;
pub(super) const BAD_LINE_BA: Span = Span::new(12, 54);
pub(super) const MATRIX_FETCH: Span = Span::new(15, 54);
pub(super) const GRAPHICS_FETCH: Span = Span::new(16, 55);
/// MC is copied to MCBASE, and DMA ends after a sprite's last row.
pub(super) const SPRITE_ROW_END: u8 = 16;
/// The cycles whose pixels are in the picture.
pub(super) const PICTURE: Span = Span::new(14, 61);
/// The cycles in which X is below 256.
pub(super) const LOW_X: Span = Span::new(15, 46);
/// BA falls this many cycles before the VIC takes the bus, so that pending writes can finish.
pub(crate) const BA_WARNING: u8 = 3;

/// A set of cycles of one line; bit n is cycle n.
pub(super) type Cycles = u128;

/// Consecutive cycles of one line, both ends included. Empty if `last < first`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub first: u8,
    pub last: u8,
}

impl Span {
    pub const EMPTY: Self = Self::new(1, 0);

    pub const fn new(first: u8, last: u8) -> Self {
        Self { first, last }
    }

    pub fn contains(self, cycle: u8) -> bool {
        self.first <= cycle && cycle <= self.last
    }

    pub const fn len(self) -> u8 {
        (self.last + 1).saturating_sub(self.first)
    }

    pub fn is_empty(self) -> bool {
        self.last < self.first
    }

    pub fn within(self, other: Self) -> Self {
        Self::new(self.first.max(other.first), self.last.min(other.last))
    }

    /// The shortest span that holds both.
    pub fn joined(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.first.min(other.first), self.last.max(other.last)),
        }
    }

    /// The last `count` cycles, or all if there are fewer.
    pub fn tail(self, count: u8) -> Self {
        Self::new(self.first.max((self.last + 1).saturating_sub(count)), self.last)
    }

    pub fn iter(self) -> std::ops::Range<u8> {
        self.first..self.last + 1
    }

    pub const fn cycles(self) -> Cycles {
        // Looking these up is quicker than shifting so wide a number.
        static BELOW: [Cycles; 128] = {
            let (mut below, mut cycle) = ([0; 128], 0);
            while cycle < below.len() {
                below[cycle] = (1 << cycle) - 1;
                cycle += 1;
            }
            below
        };
        BELOW[(self.last as usize + 1) % BELOW.len()] & !BELOW[self.first as usize % BELOW.len()]
    }
}

pub(super) struct Timing {
    pub cycles: u8,
    pub lines: u16,
    /// The raster lines in the picture; on NTSC they run on into the next frame.
    pub picture_lines: RangeInclusive<u16>,
    /// The first of the two cycles in which a sprite's DMA can start.
    pub dma_check: u8,
    /// When each sprite's pointer is fetched; its three bytes follow, half a cycle apart.
    pub pointer_fetch: [u8; 8],
    /// For each cycle whose phase 2 belongs to a sprite, that sprite and the byte of its row.
    pub phase_2_fetch: [Option<(u8, u8)>; SLOTS],
    /// The X coordinate of the first of the eight pixels that come out in each cycle.
    pub x: [u16; SLOTS],
    /// The inverse of `x`: for X / 8, the cycles in which the beam is there.
    cycles_at_x: [Cycles; 64],
    /// For each sprite, the cycles in which its shifter is halted, loaded or armed.
    pub sprite_events: [Cycles; 8],
    /// Indexed by a delay of 0 to 2, then by cycle. A sprite's bit flips that many cycles after its
    /// pointer fetch, so the XOR of two entries gives the sprites fetched between them.
    pointers_fetched: [[u8; 128]; 3],
    /// When BA is low, for each combination of sprites with DMA.
    pub sprite_ba: [Cycles; 256],
}

impl Timing {
    const fn new(cycles: u8, lines: u16, picture_lines: RangeInclusive<u16>) -> Self {
        let ntsc = cycles == 65;
        let dma_check = if ntsc { 56 } else { 55 };
        let mut timing = Self {
            cycles,
            lines,
            picture_lines,
            dma_check,
            pointer_fetch: [0; 8],
            phase_2_fetch: [None; SLOTS],
            x: [0; SLOTS],
            cycles_at_x: [0; 64],
            sprite_events: [0; 8],
            pointers_fetched: [[0; 128]; 3],
            sprite_ba: [0; 256],
        };

        // X is 0 in cycle 15. The 6567R8 has 520 pixels for 512 values, and repeats eight of them.
        let (mut count, mut x) = (0, 0);
        while count < cycles {
            let cycle = timing.after(LOW_X.first, count);
            timing.x[cycle as usize] = x;
            timing.cycles_at_x[x as usize / 8] |= 1 << cycle;
            x += if ntsc && cycle == 63 { 0 } else { 8 };
            count += 1;
        }

        let mut sprite = 0;
        while sprite < 8 {
            let ba_falls = timing.after(dma_check, 2 * sprite as u8);
            let fetch = timing.after(ba_falls, BA_WARNING);
            timing.pointer_fetch[sprite] = fetch;
            timing.phase_2_fetch[fetch as usize] = Some((sprite as u8, 0));
            timing.phase_2_fetch[timing.after(fetch, 1) as usize] = Some((sprite as u8, 2));
            timing.sprite_events[sprite] = (1 << timing.after(fetch, 1))
                | (1 << timing.after(fetch, 2))
                | (1 << (timing.display_check() + 1));
            timing.note_pointer_fetch(sprite as u8, fetch);
            let (mut count, mut ba) = (0, 0);
            while count < BA_WARNING + 2 {
                ba |= 1 << timing.after(ba_falls, count);
                count += 1;
            }
            let mut others = 0;
            while others < (1 << sprite) {
                timing.sprite_ba[(1 << sprite) | others] = timing.sprite_ba[others] | ba;
                others += 1;
            }
            sprite += 1;
        }
        timing
    }

    const fn note_pointer_fetch(&mut self, sprite: u8, fetch: u8) {
        let mut delay = 0;
        while delay < self.pointers_fetched.len() as u8 {
            let mut cycle = 0;
            while cycle <= self.cycles {
                let is_set = match cycle.checked_sub(delay) {
                    Some(earlier) => earlier >= fetch,
                    None => cycle + self.cycles - delay < fetch,
                };
                self.pointers_fetched[delay as usize][cycle as usize] |= (is_set as u8) << sprite;
                cycle += 1;
            }
            delay += 1;
        }
    }

    /// The cycle that comes `count` after `cycle`, in this line or the next.
    pub const fn after(&self, cycle: u8, count: u8) -> u8 {
        let later = cycle + count;
        if later > self.cycles { later - self.cycles } else { later }
    }

    /// The cycle in which MC is reloaded, and the display of each sprite is switched on or off.
    pub const fn display_check(&self) -> u8 {
        self.pointer_fetch[0]
    }

    /// The cycles in which the beam passes `x`.
    pub fn cycles_at(&self, x: u16) -> Cycles {
        self.cycles_at_x[usize::from(x / 8 % 64)]
    }

    /// The sprites whose pointer fetch lies `delay` cycles before a cycle of `span`.
    #[inline(always)]
    pub fn sprites_fetched(&self, span: Span, delay: u8) -> u8 {
        // A sprite's bit changes in the cycle of its fetch. So the bits that differ between the two
        // ends of the span are the answer.
        let fetched_by = &self.pointers_fetched[usize::from(delay)];
        fetched_by[usize::from(span.first - 1) % fetched_by.len()]
            ^ fetched_by[usize::from(span.last) % fetched_by.len()]
    }

    /// The sprites whose shifter is loaded during `span`.
    #[inline(always)]
    pub fn sprites_loaded(&self, span: Span) -> u8 {
        self.sprites_fetched(span, 2)
    }
}
