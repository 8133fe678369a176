//! The picture, and the working space in which the units build up each part of it.

use super::cell::Cell;
use super::group::Group;
use super::recipe::Recipe;
use super::timing::{PICTURE, SLOTS, Span, Timing, Video};

const WIDTH: usize = 384;
/// The cycles whose pixels fit into a `u64`.
const STRIP_CYCLES: usize = 8;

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

/// Where the VIC's units leave their pixels. None of it is chip state.
pub(crate) struct Canvas {
    /// Whether anybody wants the picture. If not, pixels are worked out only for collisions.
    pub drawing: bool,
    /// For each cycle of the present span, the cell that its g-access fetched.
    pub(super) cells: [Cell; SLOTS],
    /// For each cycle of the present span, the colours of the layers drawn so far.
    pub(super) colours: [Group; SLOTS],
    /// For each cycle of the present span, the graphics pixels that count as foreground.
    pub(super) foreground: [u8; SLOTS + STRIP_CYCLES],
    /// What the sprites have put out so far in the present span.
    pub(super) strips: Vec<Strip>,
    picture: Vec<u8>,
    /// For each row of the picture, what it was drawn from, if that is known.
    recipes: Vec<Option<Recipe>>,
}

impl Canvas {
    pub fn new(video: Video) -> Self {
        Self {
            drawing: true,
            cells: [Cell::default(); SLOTS],
            colours: [Group::default(); SLOTS],
            foreground: [0; _],
            strips: Vec::new(),
            picture: vec![0; WIDTH * video.timing().picture_lines.len()],
            recipes: vec![None; video.timing().picture_lines.len()],
        }
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture { width: WIDTH, height: self.picture.len() / WIDTH, pixels: &self.picture }
    }

    /// The graphics' foreground among the 64 pixels from the start of `cycle` on.
    #[inline(always)]
    pub(super) fn foreground_from(&self, cycle: u8) -> u64 {
        self.foreground[cycle.into()..].first_chunk().copied().map_or(0, u64::from_be_bytes)
    }

    /// The row of the picture that raster `line` is drawn to, if it is drawn.
    #[inline(always)]
    pub(super) fn row(&self, timing: &Timing, line: u16) -> Option<usize> {
        if !self.drawing {
            return None;
        }
        let (top, bottom) = (*timing.picture_lines.start(), *timing.picture_lines.end());
        let line = if line < top { line + timing.lines } else { line };
        (line <= bottom).then(|| usize::from(line - top))
    }

    /// Notes what `row` is to be drawn from. Returns false if it was last drawn from the same.
    #[inline(always)]
    pub(super) fn change_recipe(&mut self, row: usize, recipe: Recipe) -> bool {
        let is_new = self.recipes[row].as_ref() != Some(&recipe);
        if is_new {
            self.recipes[row] = Some(recipe);
        }
        is_new
    }

    /// Notes that `row` is being drawn in a way that no recipe describes.
    pub(super) fn forget_recipe(&mut self, row: usize) {
        self.recipes[row] = None;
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
        self.recipes.fill(None);
    }
}
