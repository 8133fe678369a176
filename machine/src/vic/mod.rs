//! The VIC-II video chip. `docs/glossary.md` defines its terms, such as BA, bad line, VC and RC.
//!
//! The chip is a set of units, each of which is run over a *span*: consecutive cycles of one raster
//! line. A span of one cycle is the plain step that defines the chip, and eager mode uses no other.
//! Lazy mode uses longer spans, which give the same result faster. That works because the board
//! catches the chip up before any change of registers or memory that the missed cycles could
//! notice.
//!
//! This file has the chip's state. To follow a span through the chip, read on in this order:
//!
//! 1. [`beam`] cuts time into spans, and counts the raster lines.
//! 2. [`dma`] fetches the sprites, and works out when the processor has to wait.
//! 3. [`layers`] fetches the graphics, and draws graphics, sprites and border.
//!
//! [`access`] is the processor's side. These files serve lazy mode alone: [`outlook`], [`overlap`]
//! and [`search`] say how long the chip may be left behind, [`ahead`] answers the processor
//! meanwhile, and [`lazy`] skips lines when it catches up.

mod access;
mod ahead;
mod beam;
mod border;
mod canvas;
mod cell;
mod collisions;
mod dma;
mod graphics;
mod group;
mod layers;
mod lazy;
mod light_pen;
mod matrix;
mod memory;
mod outlook;
mod overlap;
mod planes;
mod recipe;
mod registers;
mod search;
mod sketch;
mod sprite_dma;
mod sprite_layer;
mod sprite_mixer;
mod sprite_pixels;
mod sprite_scene;
mod sprite_shifter;
#[cfg(test)]
mod tests;
mod timing;

use serde::{Deserialize, Serialize};

use ahead::EarlyAccesses;
pub(crate) use ahead::Lag;
use border::Border;
pub(crate) use canvas::Canvas;
pub use canvas::Picture;
use collisions::CollisionRegister;
pub(crate) use dma::OWNS_BUS_AFTER;
use graphics::Graphics;
use light_pen::LightPen;
use matrix::Matrix;
pub(crate) use memory::{FetchSet, VideoMemory};
pub(crate) use outlook::Outlook;
use registers::{INTERRUPT_ENABLE, Registers};
use sprite_dma::SpriteDma;
use sprite_pixels::SpritePixels;
pub(crate) use timing::BA_WARNING;
pub use timing::Video;

// The interrupt sources, as in $D019 and $D01A.
const RASTER_INTERRUPT: u8 = 0x01;
const GRAPHICS_COLLISION_INTERRUPT: u8 = 0x02;
const SPRITE_COLLISION_INTERRUPT: u8 = 0x04;
const LIGHT_PEN_INTERRUPT: u8 = 0x08;

/// The numbers of the sprites in `mask`, lowest first.
fn sprites_in(mut mask: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let sprite = mask.trailing_zeros() as u8;
        mask &= mask.wrapping_sub(1);
        (sprite < 8).then_some(sprite)
    })
}

/// A VIC-II, between two cycles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Vic {
    video: Video,
    /// The line and cycle that were run last.
    line: u16,
    cycle: u8,
    /// The counter in `$D012`. It differs from `line` only in the first cycle of a frame.
    raster: u16,
    /// The counter was at the line for which the program has asked for an interrupt.
    raster_matched: bool,
    registers: Registers,
    /// The registers as they were before the processor's latest access. They are kept for one
    /// cycle, because the units see a write at different pixels of that cycle.
    before_access: Option<Registers>,
    /// The sources that have fired and have not been acknowledged.
    interrupts: u8,
    /// A bit for each of the last four cycles, set if BA was low. The latest is bit 3.
    ba_history: u8,
    sprite_collisions: CollisionRegister,
    graphics_collisions: CollisionRegister,
    /// What the latest g-access read, which the processor can find on the open bus.
    graphics_data: u8,
    matrix: Matrix,
    graphics: Graphics,
    sprite_dma: SpriteDma,
    sprite_pixels: SpritePixels,
    border: Border,
    light_pen: LightPen,
    /// The latest accesses that were made [`ahead`] of the chip. It has none once it has caught up.
    #[serde(skip)]
    early: EarlyAccesses,
}

impl Vic {
    /// A chip whose first cycle will be the first of a frame.
    pub fn new(video: Video) -> Self {
        let timing = video.timing();
        Self {
            video,
            line: timing.lines - 1,
            cycle: timing.cycles,
            raster: timing.lines - 1,
            raster_matched: false,
            registers: Registers::default(),
            before_access: None,
            interrupts: 0,
            ba_history: 0,
            sprite_collisions: CollisionRegister::default(),
            graphics_collisions: CollisionRegister::default(),
            graphics_data: 0,
            matrix: Matrix::default(),
            graphics: Graphics::default(),
            sprite_dma: SpriteDma::default(),
            sprite_pixels: SpritePixels::default(),
            border: Border::new(),
            light_pen: LightPen::default(),
            early: EarlyAccesses::default(),
        }
    }

    pub fn video(&self) -> Video {
        self.video
    }

    /// Whether the chip is pulling IRQ low.
    pub fn irq(&self) -> bool {
        (self.interrupts & self.registers.get(INTERRUPT_ENABLE)) != 0
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self, clock: u64) -> bool {
        let timing = self.video.timing();
        let position = u64::from(self.line) * u64::from(timing.cycles) + u64::from(self.cycle);
        let frame = self.video.cycles_per_frame();
        let raster = if (self.line, self.cycle) == (0, 1) { timing.lines - 1 } else { self.line };
        self.line < timing.lines
            && (1..=timing.cycles).contains(&self.cycle)
            && position % frame == clock % frame
            && self.raster == raster
            && self.registers.is_possible()
            && self.before_access.as_ref().is_none_or(Registers::is_possible)
            && self.matrix.is_possible(self.cycle)
            && self.graphics.is_possible()
            && self.sprite_dma.is_possible()
            && self.sprite_pixels.is_possible()
    }
}
