//! Ruling collisions out by where the sprites are, without looking at their pixels.
//!
//! In most lines there is no sprite, or no two are close. The collision registers cannot change
//! then, so lazy mode need not [search](super::search), nor catch up when a program polls them.
//! The answers hold for all of the [outlook](super::outlook), which never reaches beyond the next
//! line while there are sprites.

use super::registers::{SPRITE_EXPAND_X, Settings};
use super::sprite_dma::SpriteDma;
use super::sprite_pixels::{SpritePixels, row_width};
use super::{GRAPHICS_COLLISION_INTERRUPT, SPRITE_COLLISION_INTERRUPT, Vic, sprites_in};

/// From this X on, a sprite may still be running when the line's sprite fetches begin. Those can
/// halt it, and it can reach into the next line.
const NEAR_LINE_END: u16 = 0x130;

impl Vic {
    /// The sprites that could put out a pixel within the outlook.
    #[inline(always)]
    fn sprites_in_play(&self) -> u8 {
        let starting = |line| SpriteDma::starting(&self.registers, line);
        match self.live_sprites() | self.sprite_dma.fetching | starting(self.line) {
            0 => 0,
            sprites => sprites | starting(self.line + 1),
        }
    }

    /// Whether `sprite` could put out a pixel within the outlook.
    pub(super) fn is_in_play(&self, sprite: u8) -> bool {
        (self.sprites_in_play() & (1 << sprite)) != 0
    }

    /// Whether one of these `kinds` of collision could happen within the outlook. They are given as
    /// the bits of `$D019`.
    pub(super) fn may_collide(&self, kinds: u8) -> bool {
        let sprites = if kinds == 0 { 0 } else { self.sprites_in_play() };
        ((kinds & GRAPHICS_COLLISION_INTERRUPT) != 0 && sprites != 0)
            || ((kinds & SPRITE_COLLISION_INTERRUPT) != 0 && self.may_overlap(sprites))
    }

    /// Whether two of `sprites` could have a pixel in the same place.
    fn may_overlap(&self, sprites: u8) -> bool {
        if sprites.count_ones() < 2 {
            return false;
        }
        // A sprite that has started, or is being moved, may not be where its registers say.
        let settings = Settings::new(&self.before_access, &self.registers);
        if self.sprite_pixels.is_any_running() || !SpritePixels::unaffected(settings) {
            return true;
        }
        let mut taken = 0;
        for sprite in sprites_in(sprites) {
            let columns = self.columns(sprite);
            if (taken & columns) != 0 {
                return true;
            }
            taken |= columns;
        }
        false
    }

    /// The columns in which `sprite` could show. Each is eight pixels wide, and the first is bit 0.
    fn columns(&self, sprite: u8) -> u64 {
        let left = self.registers.sprite_x(sprite);
        if left >= NEAR_LINE_END {
            return u64::MAX;
        }
        let width = row_width(self.registers.sprite_flag(SPRITE_EXPAND_X, sprite));
        (1 << (left + u16::from(width)).div_ceil(8)) - (1 << (left / 8))
    }
}
