//! The picture, and the eight-pixel groups that it is made of.

use super::graphics::Cell;
use super::registers::Settings;
use super::timing::{PICTURE, SLOTS, Span, Timing, Video};

const WIDTH: usize = 384;
/// A colour register changes one pixel into the cycle after the write.
pub(super) const COLOUR_ARRIVAL: u8 = 1;

/// The part of the frame that a monitor shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// In pixels: 384.
    pub width: usize,
    /// In pixels: 272 on PAL, 247 on NTSC.
    pub height: usize,
    /// Colour numbers 0-15, row by row from the top left.
    pub pixels: &'a [u8],
}

/// The colours of one cycle's eight pixels, a byte each, the leftmost lowest.
///
/// Where a `u8` stands for the same pixels, the leftmost is bit 7, as in memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Group(pub u64);

impl Group {
    pub fn filled(colour: u8) -> Self {
        Self(u64::from_le_bytes([colour; 8]))
    }

    /// Eight pixels in the colour of a register that may just have been written.
    pub fn of_register(settings: Settings, register: u8) -> Self {
        Self::filled(settings.old.get(register))
            .overlaid(0xFF >> COLOUR_ARRIVAL, Self::filled(settings.new.get(register)))
    }

    /// This group, with the pixels in `mask` taken from `other`.
    pub fn overlaid(self, mask: u8, other: Self) -> Self {
        static BYTE_MASKS: [u64; 256] = {
            let mut masks = [0; 256];
            let mut bits: usize = 1;
            while bits < 256 {
                masks[bits] = masks[bits & (bits - 1)] | 0xFF << (56 - 8 * bits.trailing_zeros());
                bits += 1;
            }
            masks
        };
        Self(self.0 ^ (self.0 ^ other.0) & BYTE_MASKS[usize::from(mask)])
    }
}

/// Where the VIC's units leave their pixels. None of it is chip state.
pub(crate) struct Canvas {
    /// Without it, pixels are worked out only as far as collisions need them.
    pub drawing: bool,
    /// For each cycle of the span in hand, what its g-access brought.
    pub(super) cells: [Cell; SLOTS],
    /// For each cycle of the span in hand, the colours so far.
    pub(super) colours: [Group; SLOTS],
    /// For each cycle of the span in hand, the graphics pixels that count as foreground.
    pub(super) foreground: [u8; SLOTS],
    picture: Vec<u8>,
}

impl Canvas {
    pub fn new(video: Video) -> Self {
        Self {
            drawing: true,
            cells: [Cell::default(); SLOTS],
            colours: [Group::default(); SLOTS],
            foreground: [0; SLOTS],
            picture: vec![0; WIDTH * video.timing().picture_lines.len()],
        }
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture { width: WIDTH, height: self.picture.len() / WIDTH, pixels: &self.picture }
    }

    /// The row of the picture that raster `line` is drawn to, if it is drawn.
    pub(super) fn row(&self, timing: &Timing, line: u16) -> Option<usize> {
        let (top, bottom) = (*timing.picture_lines.start(), *timing.picture_lines.end());
        let line = if line < top { line + timing.lines } else { line };
        (self.drawing && line <= bottom).then(|| usize::from(line - top))
    }

    /// Copies the finished colours of `span` into the picture.
    pub(super) fn commit(&mut self, row: usize, span: Span) {
        let (groups, _) = self.picture[row * WIDTH..][..WIDTH].as_chunks_mut();
        let span = span.within(PICTURE);
        let groups = groups.iter_mut().skip(usize::from(span.first - PICTURE.first));
        for (pixels, group) in
            groups.zip(&self.colours[usize::from(span.first)..][..span.len().into()])
        {
            *pixels = group.0.to_le_bytes();
        }
    }

    /// Takes the pixels of a [`picture`](Self::picture) of the same size.
    pub fn restore(&mut self, pixels: &[u8]) {
        self.picture.copy_from_slice(pixels);
    }
}
