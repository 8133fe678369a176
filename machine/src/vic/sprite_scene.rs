//! What the sprite units need to know about the span that they are drawing.

use super::collisions::Collisions;
use super::registers::Settings;
use super::sprite_dma::SpriteDma;
use super::timing::{Span, Timing};

/// How much of the sprites' pixels is needed.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    Colours,
    /// Only collisions. The sketch has the graphics' foreground only under the `sought` sprites.
    Shapes {
        sought: u8,
    },
}

pub(super) struct Scene<'a> {
    pub span: Span,
    pub timing: &'a Timing,
    pub settings: Settings<'a>,
    pub dma: &'a SpriteDma,
    pub detail: Detail,
    /// No register is changing, so the fast path can be taken.
    pub steady: bool,
    /// The pixels of the span's first cycle in which collisions are lost, because the program has
    /// just read that collision register.
    pub unnoticed: Collisions,
}
