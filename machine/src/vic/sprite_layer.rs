//! The sprites' part in drawing a span: which of them show, where, and what they collide with.

use super::collisions::Collisions;
use super::registers::Settings;
use super::sprite_scene::{Detail, Scene};
use super::timing::Span;
use super::{Canvas, GRAPHICS_COLLISION_INTERRUPT, SPRITE_COLLISION_INTERRUPT, Vic};
use crate::Stepping;

impl Vic {
    /// The sprites that could put out a pixel in this line.
    pub(super) fn live_sprites(&self) -> u8 {
        self.sprite_pixels.live() | self.sprite_dma.displayed
    }

    /// The sprites that may put out a pixel in `span`.
    #[inline(always)]
    pub(super) fn sprites_during(&self, span: Span) -> u8 {
        match self.live_sprites() {
            0 => 0,
            live => {
                let Settings { old, .. } = Settings::new(&self.before_access, &self.registers);
                self.sprite_pixels.reached(live, span, self.video.timing(), old)
            }
        }
    }

    /// A part of `span` outside which none of `sprites` has a pixel.
    #[inline(always)]
    pub(super) fn extent(&self, sprites: u8, span: Span) -> Span {
        match sprites {
            0 => Span::EMPTY,
            _ if span.len() == 1 => span,
            _ => self.sprite_pixels.extent(sprites, span, self.video.timing(), &self.registers),
        }
    }

    /// Lays `sprites` over the graphics on the canvas, and notes their collisions.
    #[inline(always)]
    pub(super) fn run_sprites(
        &mut self,
        span: Span,
        sprites: u8,
        stepping: Stepping,
        detail: Detail,
        canvas: &mut Canvas,
    ) {
        let timing = self.video.timing();
        let mut collisions = Collisions::default();
        if sprites != 0 {
            let scene = Scene {
                span,
                timing,
                settings: Settings::new(&self.before_access, &self.registers),
                dma: &self.sprite_dma,
                detail,
                steady: stepping == Stepping::Lazy && self.before_access.is_none(),
                unnoticed: Collisions {
                    sprites: self.sprite_collisions.unnoticed(),
                    graphics: self.graphics_collisions.unnoticed(),
                },
            };
            collisions = self.sprite_pixels.run(sprites, &scene, &mut canvas.sketch);
        }
        self.sprite_pixels.run_idle(!sprites, span, timing, &self.sprite_dma);
        self.note_collisions(collisions, span);
    }

    #[inline(always)]
    fn note_collisions(&mut self, collisions: Collisions, span: Span) {
        if self.sprite_collisions.note(collisions.sprites, span) {
            self.interrupts |= SPRITE_COLLISION_INTERRUPT;
        }
        if self.graphics_collisions.note(collisions.graphics, span) {
            self.interrupts |= GRAPHICS_COLLISION_INTERRUPT;
        }
    }
}
