//! The picture, and what each of its rows was drawn from.

use super::recipe::Recipe;
use super::sketch::Sketch;
use super::timing::{PICTURE, Span, Timing, Video};

const WIDTH: usize = 384;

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

/// Where the VIC's units leave their pixels. None of it is chip state.
pub(crate) struct Canvas {
    /// Whether anybody wants the picture. If not, pixels are worked out only for collisions.
    pub drawing: bool,
    pub(super) sketch: Sketch,
    picture: Vec<u8>,
    /// For each row of the picture, what it was drawn from, if that is known.
    recipes: Vec<Option<Recipe>>,
}

impl Canvas {
    pub fn new(video: Video) -> Self {
        Self {
            drawing: true,
            sketch: Sketch::new(),
            picture: vec![0; WIDTH * video.timing().picture_lines.len()],
            recipes: vec![None; video.timing().picture_lines.len()],
        }
    }

    pub fn picture(&self) -> Picture<'_> {
        Picture { width: WIDTH, height: self.picture.len() / WIDTH, pixels: &self.picture }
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
            groups.zip(&self.sketch.colours[usize::from(span.first)..][..span.len().into()])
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
