//! The border unit: two flip-flops that switch only when a coordinate *equals* a limit. If a
//! program moves a limit from ahead of the beam to behind it, the two are never equal, and the
//! border stays open (`VICII/border`).

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::registers::{BORDER_COLOUR, Registers, Settings};
use super::timing::{SLOTS, Span};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Border {
    /// The border colour covers everything.
    main: bool,
    /// The beam is in the upper or lower border. No graphics are shown, and the left edge does not
    /// clear `main`.
    vertical: bool,
    /// The beam has met the lower limit. This sets `vertical` at the left edge, or at the start of
    /// the next line.
    bottom_reached: bool,
}

/// The cycles in which the left and the right limit are met.
fn edges(registers: &Registers) -> (u8, u8) {
    if registers.csel() { (17, 57) } else { (18, 56) }
}

/// The first line below the upper border.
fn top(registers: &Registers) -> u16 {
    if registers.rsel() { 51 } else { 55 }
}

/// The first line of the lower border.
pub(super) fn bottom(registers: &Registers) -> u16 {
    if registers.rsel() { 251 } else { 247 }
}

impl Border {
    pub fn new() -> Self {
        Self { main: true, vertical: true, bottom_reached: true }
    }

    pub fn blanks_graphics(&self) -> bool {
        self.vertical
    }

    /// If `vertical` is about to be set in mid-line, the cycle in which that happens.
    pub fn blanking_starts(&self, registers: &Registers) -> Option<u8> {
        (self.bottom_reached && !self.vertical).then(|| edges(registers).0)
    }

    fn compare_bottom(&mut self, registers: &Registers, raster: u16) {
        self.bottom_reached |= raster == bottom(registers);
    }

    /// The vertical comparisons, which are made in every cycle.
    pub fn compare_line(&mut self, registers: &Registers, raster: u16) {
        if registers.den() && raster == top(registers) {
            self.vertical = false;
            self.bottom_reached = false;
        }
        self.compare_bottom(registers, raster);
    }

    pub fn start_line(&mut self, registers: &Registers, raster: u16) {
        self.compare_line(registers, raster);
        self.vertical = self.bottom_reached;
    }

    /// Makes the horizontal comparisons of `span`, and returns where the border lies over it.
    #[inline(always)]
    pub fn run(&mut self, span: Span, registers: &Registers, raster: u16) -> Cover {
        let (left, right) = edges(registers);
        let mut open = if self.main { Span::EMPTY } else { Span::new(0, u8::MAX - 1) };
        if span.contains(left) {
            self.compare_bottom(registers, raster);
            self.vertical = self.bottom_reached;
            if self.main && !self.vertical {
                self.main = false;
                open = Span::new(left, u8::MAX - 1);
            }
        }
        if span.contains(right) {
            self.main = true;
            open.last = open.last.min(right - 1);
        }
        Cover { open }
    }
}

/// Where the border lies over a span.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cover {
    /// The cycles that end with the main flip-flop clear.
    open: Span,
}

impl Cover {
    /// The part of `span` in which anything shows from under the border. The flip-flop takes effect
    /// eight pixels after it switches, or seven with 38 columns.
    pub fn window(&self, span: Span) -> Span {
        if self.open.is_empty() {
            Span::EMPTY
        } else {
            span.within(Span::new(self.open.first, self.open.last + 1))
        }
    }

    pub fn paint(&self, span: Span, settings: Settings, colours: &mut [Group; SLOTS]) {
        let border = Group::of_register(settings, BORDER_COLOUR);
        // With 38 columns, the last pixel of a cycle already follows that cycle's flip-flop.
        let prompt = u8::from(!settings.new.csel());
        let window = self.window(span);
        let cycles = |span: Span| usize::from(span.first)..usize::from(span.first + span.len());
        if window.is_empty() {
            return colours[cycles(span)].fill(border);
        }
        colours[cycles(Span::new(span.first, window.first - 1))].fill(border);
        colours[cycles(Span::new(window.last + 1, span.last))].fill(border);
        for cycle in [window.first, window.last] {
            let covered = |cycle, pixels| if self.open.contains(cycle) { 0 } else { pixels };
            let group = &mut colours[usize::from(cycle)];
            *group = group.overlaid(covered(cycle - 1, !prompt) | covered(cycle, prompt), border);
        }
    }
}
