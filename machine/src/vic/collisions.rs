//! The two collision registers.

use serde::{Deserialize, Serialize};

use super::timing::Span;

/// A read clears the register, and keeps it clear for the next twelve pixels.
const CLEARED_PIXELS: u16 = 0xFFF0;

/// A byte for each kind of collision: between sprites, and of sprites with foreground graphics.
#[derive(Clone, Copy, Default)]
pub(super) struct Collisions {
    pub sprites: u8,
    pub graphics: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct CollisionRegister {
    sprites: u8,
    /// A bit for each of the next 16 pixels, set if the register is still kept clear then. The
    /// first is bit 15.
    held: u16,
}

impl CollisionRegister {
    pub fn peek(&self) -> u8 {
        self.sprites
    }

    pub fn clear(&mut self) {
        *self = Self { sprites: 0, held: CLEARED_PIXELS };
    }

    /// Takes note of a read that was made `cycles` ago, if there has been no collision since.
    pub fn was_cleared(&mut self, cycles: u64) {
        self.held |= CLEARED_PIXELS.unbounded_shl(8 * cycles.min(2) as u32);
    }

    /// The pixels of the next cycle whose collisions are lost.
    pub fn unnoticed(&self) -> u8 {
        self.held.to_be_bytes()[0]
    }

    /// Adds the sprites that collided in `span`. Returns whether to interrupt: only the first
    /// collision since the register was cleared does.
    pub fn note(&mut self, sprites: u8, span: Span) -> bool {
        let first = self.sprites == 0 && sprites != 0;
        self.sprites |= sprites;
        self.held = if span.first == span.last { self.held << 8 } else { 0 };
        first
    }
}
