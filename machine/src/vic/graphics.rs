//! The graphics sequencer, which turns fetched bytes into pixels in the eight display modes.

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::group::{COLOUR_ARRIVAL, Group};
use super::planes::Planes;
use super::registers::{Mode, Registers, Settings};
use super::sketch::Sketch;
use super::timing::{SLOTS, Span};

/// A cell passes through this many latches, a cycle in each, on its way to the shifter.
const LATCHES: u8 = 2;
/// So the unit's state depends only on this many of the latest cells.
pub(super) const DEPTH: u8 = LATCHES + 1;

// The pixel of the following cycle at which a write to a mode bit takes effect. These delays are
// analogue, and vary between chips. The values are fitted to the pictures of `VICII/videomode`.
/// ECM or BMM is set.
const MODE_RISES: u8 = 4;
/// One of them is cleared.
const MODE_FALLS: u8 = 6;
/// Both are cleared at once.
const MODES_FALL_TOGETHER: u8 = 5;
/// MCM changes the choice of colours.
const MCM_RECOLOURS: u8 = 4;
/// MCM changes whether bits are taken singly or in pairs.
const MCM_REGROUPS: u8 = 7;

/// The sequencer.
///
/// Its methods take `arrivals`: the cycles of the span in which it receives a cell from [`Sketch::cells`].
/// Those are the cycles with a g-access, except in the upper and lower border.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Graphics {
    /// The cells of the last two cycles, the newer first.
    latches: [Cell; 2],
    /// The cell being shown; its bits shift out to the left.
    shifter: Cell,
    /// The pixel at which the shifter is loaded. It follows XSCROLL only while cells arrive.
    x_scroll: u8,
    /// The next pixel is the second of a multicolour pair.
    mid_pair: bool,
    /// The value of the latest pixel.
    pixel: u8,
}

impl Graphics {
    /// Takes in the cell of `cycle`. If none arrives, the latch gets empty bits but keeps the last
    /// cell's colours, which then show in an opened border (`VICII/border`).
    #[inline(always)]
    fn latch(&mut self, cycle: u8, arrivals: Span, registers: &Registers, sketch: &Sketch) {
        self.latches[1] = self.latches[0];
        if arrivals.contains(cycle) {
            self.latches[0] = sketch.cells[usize::from(cycle)];
            self.x_scroll = registers.x_scroll();
        } else {
            self.latches[0].bits = 0;
        }
    }

    /// One cycle, pixel by pixel. This is the definition of the unit.
    pub fn step(&mut self, cycle: u8, arrivals: Span, settings: Settings, sketch: &mut Sketch) {
        let (old, new) = (settings.old.mode(), settings.new.mode());
        let both_fall = old.ecm && old.bmm && !new.ecm && !new.bmm;
        let falls = if both_fall { MODES_FALL_TOGETHER } else { MODE_FALLS };
        let (mut colours, mut foreground) = ([0; 8], 0);
        for pixel in 0..8 {
            let settling = |old, new| (old && pixel < falls) || (new && pixel >= MODE_RISES);
            let mode = Mode {
                ecm: settling(old.ecm, new.ecm),
                bmm: settling(old.bmm, new.bmm),
                mcm: if pixel < MCM_RECOLOURS { old.mcm } else { new.mcm },
            };
            let pairing = if pixel < MCM_REGROUPS { old.mcm } else { new.mcm };
            self.mid_pair |= pixel == MCM_REGROUPS && new.mcm && !old.mcm;
            if pixel == self.x_scroll {
                self.shifter = self.latches[1];
                self.mid_pair = false;
            }

            let can_pair = self.shifter.can_pair(mode);
            if !(can_pair && pairing) {
                // A set bit has the value 2 in a cell that could be multicoloured. So just after
                // MCM is set, while the bits are still taken singly, it shows background colour 2.
                self.pixel = (self.shifter.bits >> 7) * if can_pair { 2 } else { 3 };
            } else if !self.mid_pair {
                self.pixel = self.shifter.bits >> 6;
            }
            self.shifter.bits <<= 1;
            self.mid_pair = !self.mid_pair;

            let palette = self.shifter.palette(mode, settings.at(pixel, COLOUR_ARRIVAL));
            colours[usize::from(pixel)] = palette[usize::from(self.pixel)];
            foreground = (foreground << 1) | (self.pixel >> 1);
        }
        sketch.colours[usize::from(cycle)] = Group(u64::from_le_bytes(colours));
        sketch.foreground[usize::from(cycle)] = foreground;
        self.latch(cycle, arrivals, settings.new, sketch);
    }

    /// Makes the pixels that stepping through `span` with steady registers would, but only those of
    /// its `part`, and their colours only if `COLOURED`. To move the unit on, [`skip`](Self::skip).
    #[inline(never)]
    pub fn draw<const COLOURED: bool>(
        &self,
        span: Span,
        part: Span,
        arrivals: Span,
        registers: &Registers,
        sketch: &mut Sketch,
    ) {
        let mode = registers.mode();
        let render = |cell: Cell, planes: (u8, u8)| {
            (planes.0, if COLOURED { cell.colours(planes, mode, registers).0 } else { 0 })
        };
        let Sketch { cells, foreground, colours, .. } = sketch;
        let x_scroll = u32::from(self.x_scroll_in(span, arrivals, registers) % 8);
        // With XSCROLL, a cycle shows the end of the cell on its left and then the start of the
        // cell on its right.
        let mut left = if part.first == span.first {
            // The shifter holds all that remains of the left one. Move that to the end of a cell.
            let (foreground, colours) = render(self.shifter, self.shifter_planes(mode));
            (foreground.unbounded_shr(8 - x_scroll), colours.unbounded_shl(8 * (8 - x_scroll)))
        } else {
            let cell = self.loaded_in(part.first - 1, span, arrivals, cells);
            render(cell, cell.planes(mode))
        };
        for cycle in part.iter() {
            let (cell, cycle) = (self.loaded_in(cycle, span, arrivals, cells), usize::from(cycle));
            let right = render(cell, cell.planes(mode));
            foreground[cycle] = (u16::from_be_bytes([left.0, right.0]) >> x_scroll) as u8;
            if COLOURED {
                let both = (u128::from(right.1) << 64) | u128::from(left.1);
                colours[cycle] = Group(((both << (8 * x_scroll)) >> 64) as u64);
            }
            left = right;
        }
    }

    /// The cell that the shifter loads in `cycle`, which is in `span` or up to two cycles after it.
    #[inline(always)]
    fn loaded_in(&self, cycle: u8, span: Span, arrivals: Span, cells: &[Cell; SLOTS]) -> Cell {
        let fetched = cycle.wrapping_sub(LATCHES);
        if arrivals.contains(fetched) {
            cells[usize::from(fetched)]
        } else if cycle < span.first + LATCHES {
            self.latches[usize::from(cycle == span.first)]
        } else if fetched > arrivals.last && !arrivals.is_empty() {
            Cell { bits: 0, ..cells[usize::from(arrivals.last)] }
        } else {
            Cell { bits: 0, ..self.latches[0] }
        }
    }

    /// The pixel at which the shifter is loaded during `span`. The first arrival can change it in
    /// mid-span, but until then all pixels are alike, so the new value serves for those too.
    #[inline(always)]
    fn x_scroll_in(&self, span: Span, arrivals: Span, registers: &Registers) -> u8 {
        if !arrivals.is_empty() && arrivals.first < span.last {
            registers.x_scroll()
        } else {
            self.x_scroll
        }
    }

    /// Whether it puts out nothing but background until a cell arrives.
    pub fn is_blank(&self) -> bool {
        (self.latches[0].bits | self.latches[1].bits | self.shifter.bits | self.pixel) == 0
    }

    /// The pixels that the shifter puts out until it is next loaded.
    fn shifter_planes(&self, mode: Mode) -> (u8, u8) {
        if self.mid_pair && mode.mcm && self.shifter.can_pair(mode) {
            Planes::of_pairs(u64::from(self.shifter.bits) << 57).after(self.pixel).first_eight()
        } else {
            self.shifter.planes(mode)
        }
    }

    /// Reaches the same state as stepping through `span`, but makes no pixels. No register may be
    /// changing. Only the last [`DEPTH`] cells need to have been fetched.
    #[inline(always)]
    pub fn skip(&mut self, span: Span, arrivals: Span, registers: &Registers, sketch: &Sketch) {
        let x_scroll = self.x_scroll_in(span, arrivals, registers);
        if span.len() >= DEPTH && arrivals.within(span.tail(DEPTH)).is_empty() {
            // The usual case: the span ends outside the graphics.
            let blank = self.loaded_in(span.last, span, arrivals, &sketch.cells);
            let mid_pair = x_scroll % 2 == 1;
            *self = Self { latches: [blank; 2], shifter: blank, x_scroll, mid_pair, pixel: 0 };
            return;
        }
        let loaded = |after| self.loaded_in(span.last + after, span, arrivals, &sketch.cells);
        let (cell, latches) = (loaded(0), [loaded(2), loaded(1)]);
        self.leave_shifter(cell, x_scroll, registers.mode());
        self.latches = latches;
        if !arrivals.is_empty() {
            self.x_scroll = registers.x_scroll();
        }
    }

    /// Gives the shifter the state that it has at the end of a cycle, if it loaded `cell` at pixel
    /// `x_scroll` of that cycle.
    #[inline(always)]
    fn leave_shifter(&mut self, cell: Cell, x_scroll: u8, mode: Mode) {
        let (high, low) = cell.planes(mode);
        self.pixel = (((high >> x_scroll) & 1) << 1) | ((low >> x_scroll) & 1);
        self.shifter = Cell { bits: cell.bits.unbounded_shl(8 - u32::from(x_scroll)), ..cell };
        self.mid_pair = x_scroll % 2 == 1;
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self) -> bool {
        self.x_scroll < 8
            && self.pixel < 4
            && self.latches.iter().chain([&self.shifter]).all(|cell| cell.colour < 16)
    }
}
