//! The graphics sequencer, which turns fetched bytes into pixels in the eight display modes.

use serde::{Deserialize, Serialize};

use super::canvas::{COLOUR_ARRIVAL, Canvas, Group};
use super::planes::Planes;
use super::registers::{BACKGROUND_COLOUR, Mode, Registers, Settings};
use super::timing::Span;

/// In multicolour text mode, this bit of the colour RAM makes a character multicoloured.
const MULTICOLOUR_CELL: u8 = 0x08;
const BLACK: u8 = 0;
/// A cell passes through two latches and the shifter, so this many decide the unit's state.
pub(super) const DEPTH: u8 = 3;

// The pixel of the following cycle at which a write to a mode bit takes effect.
const MODE_RISES: u8 = 4;
const MODE_FALLS: u8 = 6;
const MODES_FALL_TOGETHER: u8 = 5;
const MCM_RECOLOURS: u8 = 4;
const MCM_REGROUPS: u8 = 7;

/// Eight pixels of graphics, with the video matrix entry that colours them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(align(4))]
pub(super) struct Cell {
    pub bits: u8,
    pub code: u8,
    pub colour: u8,
}

impl Cell {
    fn can_pair(self, mode: Mode) -> bool {
        mode.bmm || self.colour & MULTICOLOUR_CELL != 0
    }

    /// The colours of the pixel values 0 to 3, of which 2 and 3 are foreground.
    #[inline(always)]
    fn palette(self, mode: Mode, registers: &Registers) -> [u8; 4] {
        let background = |number| registers.get(BACKGROUND_COLOUR + number);
        let two = |back, fore| [back, back, fore, fore];
        let (high, low) = (self.code >> 4, self.code & 0x0F);
        match (mode.ecm, mode.bmm, mode.mcm) {
            (false, false, false) => two(background(0), self.colour),
            (false, false, true) => {
                [background(0), background(1), background(2), self.colour & !MULTICOLOUR_CELL]
            }
            (false, true, false) => two(low, high),
            (false, true, true) => [background(0), high, low, self.colour],
            (true, false, false) => two(background(self.code >> 6), self.colour),
            // The invalid modes show black, but their foreground still collides.
            (true, ..) => [BLACK; 4],
        }
    }

    /// The high and the low bit of each pixel's value.
    #[inline(always)]
    fn planes(self, mode: Mode) -> (u8, u8) {
        match (self.can_pair(mode), mode.mcm) {
            (true, true) => Planes::of_pairs(u64::from(self.bits) << 56).first_eight(),
            (true, false) => (self.bits, 0),
            (false, _) => (self.bits, self.bits),
        }
    }

    #[inline(always)]
    fn colours(self, (high, low): (u8, u8), mode: Mode, registers: &Registers) -> Group {
        let [c0, c1, c2, c3] = self.palette(mode, registers).map(Group::filled);
        if mode.mcm {
            c0.overlaid(low, c1).overlaid(high, c2.overlaid(low, c3))
        } else {
            c0.overlaid(high, c3)
        }
    }
}

/// Its methods take `arrivals`, the cycles in which a cell on the canvas comes in: those with a
/// g-access, unless the border blanks them.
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
    /// Takes in the cell of `cycle`. Without one, the bits are empty but the last colours stay,
    /// which is what shows in an opened border.
    #[inline(always)]
    fn latch(&mut self, cycle: u8, arrivals: Span, registers: &Registers, canvas: &Canvas) {
        self.latches[1] = self.latches[0];
        if arrivals.contains(cycle) {
            self.latches[0] = canvas.cells[usize::from(cycle)];
            self.x_scroll = registers.x_scroll();
        } else {
            self.latches[0].bits = 0;
        }
    }

    /// One cycle, pixel by pixel. This is the definition of the unit.
    pub fn step(&mut self, cycle: u8, arrivals: Span, settings: Settings, canvas: &mut Canvas) {
        let (old, new) = (settings.old.mode(), settings.new.mode());
        let both_fall = old.ecm && old.bmm && !new.ecm && !new.bmm;
        let falls = if both_fall { MODES_FALL_TOGETHER } else { MODE_FALLS };
        let (mut colours, mut foreground) = ([0; 8], 0);
        for pixel in 0..8 {
            let settling = |old, new| old && pixel < falls || new && pixel >= MODE_RISES;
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
                // Between MCM's two arrivals, this makes set bits show background colour 2.
                self.pixel = (self.shifter.bits >> 7) * if can_pair { 2 } else { 3 };
            } else if !self.mid_pair {
                self.pixel = self.shifter.bits >> 6;
            }
            self.shifter.bits <<= 1;
            self.mid_pair = !self.mid_pair;

            let palette = self.shifter.palette(mode, settings.at(pixel, COLOUR_ARRIVAL));
            colours[usize::from(pixel)] = palette[usize::from(self.pixel)];
            foreground = foreground << 1 | self.pixel >> 1;
        }
        canvas.colours[usize::from(cycle)] = Group(u64::from_le_bytes(colours));
        canvas.foreground[usize::from(cycle)] = foreground;
        self.latch(cycle, arrivals, settings.new, canvas);
    }

    /// The same as stepping through `span` with steady registers, a cell at a time. Colours are
    /// worked out only if `COLOURED`.
    pub fn run<const COLOURED: bool>(
        &mut self,
        span: Span,
        arrivals: Span,
        registers: &Registers,
        canvas: &mut Canvas,
    ) {
        let mode = registers.mode();
        let render = |cell: Cell, planes: (u8, u8)| {
            (planes.0, if COLOURED { cell.colours(planes, mode, registers).0 } else { 0 })
        };
        // A cycle shows the end of one cell and the start of the next. What is left in the shifter
        // has to be moved to where the end of a cell would be.
        let (foreground, colours) = render(self.shifter, self.shifter_planes(mode));
        let gap = 8 - u32::from(self.x_scroll);
        let mut left = (foreground.unbounded_shr(gap), colours.unbounded_shl(8 * gap));

        let mut unit = self.clone();
        let (mut cell, mut x_scroll) = (unit.latches[1], unit.x_scroll);
        for cycle in span.iter() {
            (cell, x_scroll) = (unit.latches[1], unit.x_scroll % 8);
            let right = render(cell, cell.planes(mode));
            canvas.foreground[usize::from(cycle)] =
                (u16::from_be_bytes([left.0, right.0]) >> x_scroll) as u8;
            if COLOURED {
                let both = u128::from(right.1) << 64 | u128::from(left.1);
                canvas.colours[usize::from(cycle)] = Group((both << (8 * x_scroll) >> 64) as u64);
            }
            left = right;
            unit.latch(cycle, arrivals, registers, canvas);
        }
        unit.leave_shifter(cell, x_scroll, mode);
        *self = unit;
    }

    /// The pixels that the shifter puts out until it is next loaded.
    fn shifter_planes(&self, mode: Mode) -> (u8, u8) {
        if self.mid_pair && mode.mcm && self.shifter.can_pair(mode) {
            Planes::of_pairs(u64::from(self.shifter.bits) << 57).after(self.pixel).first_eight()
        } else {
            self.shifter.planes(mode)
        }
    }

    /// Reaches the state after `span` without making pixels. It needs steady registers, and only
    /// the last [`DEPTH`] cells.
    pub fn skip(&mut self, span: Span, arrivals: Span, registers: &Registers, canvas: &Canvas) {
        let before_last = Span::new(span.first, span.last - 1);
        let cells = arrivals.within(before_last);
        for cycle in cells.tail(DEPTH - 1).iter() {
            self.latch(cycle, arrivals, registers, canvas);
        }
        let blanks =
            if cells.is_empty() { before_last.len() } else { before_last.last - cells.last };
        let blank = Cell { bits: 0, ..self.latches[0] };
        match blanks {
            0 => {}
            1 => self.latches = [blank, self.latches[0]],
            _ => self.latches = [blank; 2],
        }
        self.leave_shifter(self.latches[1], self.x_scroll, registers.mode());
        self.latch(span.last, arrivals, registers, canvas);
    }

    /// Sets the shifter as a cycle leaves it that loaded `cell` at pixel `x_scroll`.
    fn leave_shifter(&mut self, cell: Cell, x_scroll: u8, mode: Mode) {
        let (high, low) = cell.planes(mode);
        self.pixel = (high >> x_scroll & 1) << 1 | low >> x_scroll & 1;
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
