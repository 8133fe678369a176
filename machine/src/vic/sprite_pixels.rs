//! The horizontal half of the sprites: shifters, priorities and collisions.

use serde::{Deserialize, Serialize};

use super::canvas::{Canvas, Group};
use super::collisions::Collisions;
use super::registers::{
    SPRITE_BEHIND, SPRITE_COLOUR, SPRITE_EXPAND_X, SPRITE_MULTICOLOUR, SPRITE_SHARED_COLOUR,
    Settings,
};
use super::sprite_dma::SpriteDma;
use super::sprites_in;
use super::timing::{SLOTS, Span, Timing};

// The pixel of the following cycle at which a write takes effect. X takes the whole cycle.
const PRIORITY_ARRIVAL: u8 = 6;
const EXPAND_X_ARRIVAL: u8 = 6;
const MULTICOLOUR_ARRIVAL: u8 = 7;

// While its row is fetched a shifter stands still, repeating its last pixel. Counted in pixels from
// the start of the cycle after the p-access:
const HALTS: u8 = 3;
const STOPS: u8 = 10;
const LOADS: u8 = 12;
const RESUMES: u8 = 15;
/// The pixel, in the cycle after the display check, from which its result counts (X = `$164`).
const DISPLAY_ARRIVAL: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Shifter {
    /// What is left of the row, from bit 31 down.
    bits: u32,
    /// The latest pixel: 0 is transparent, 2 the sprite's own colour, 1 and 3 the shared ones.
    pixel: u8,
    /// The next pixel is the second of an expanded one.
    mid_expansion: bool,
    /// The next bit is the second of a multicolour pair.
    mid_pair: bool,
}

impl Shifter {
    fn shift(&mut self, multicolour: bool, expanded: bool) {
        if !self.mid_expansion {
            if multicolour {
                if !self.mid_pair {
                    self.pixel = (self.bits >> 30) as u8;
                }
                self.mid_pair = !self.mid_pair;
            } else {
                self.pixel = (self.bits >> 31) as u8 * 2;
            }
            self.bits <<= 1;
        }
        self.mid_expansion = expanded && !self.mid_expansion;
    }
}

/// What [`SpritePixels::run`] works from.
pub(super) struct Scene<'a> {
    pub span: Span,
    pub timing: &'a Timing,
    pub settings: Settings<'a>,
    pub dma: &'a SpriteDma,
    pub coloured: bool,
    /// The pixels of the first cycle in which collisions go unnoticed.
    pub unnoticed: Collisions,
}

/// In the masks, bit n is sprite n.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SpritePixels {
    shifters: [Shifter; 8],
    /// The shifter starts when the beam reaches the sprite's X.
    armed: u8,
    running: u8,
}

impl SpritePixels {
    /// The sprites that could put out a pixel before the next display check.
    pub fn live(&self) -> u8 {
        self.armed | self.running
    }

    /// Lays the sprites of a span over the graphics on the canvas.
    pub fn run(&mut self, scene: &Scene, canvas: &mut Canvas) -> Collisions {
        let live = self.live() | scene.dma.displayed;
        for sprite in sprites_in(!live) {
            let load = scene.timing.after(scene.timing.pointer_fetch[usize::from(sprite)], 2);
            if scene.span.contains(load) {
                self.shifters[usize::from(sprite)].bits = scene.dma.row(sprite);
            }
        }
        if live == 0 {
            return Collisions::default();
        }

        let mut mixer = Mixer { opaque: [[0; 8]; SLOTS], collisions: Collisions::default() };
        for sprite in sprites_in(live) {
            let mut cycle = scene.span.first;
            while cycle <= scene.span.last {
                let (high, low) = self.step(sprite, cycle, scene);
                if high | low != 0 {
                    mixer.add(sprite, cycle, (high, low), scene, canvas);
                }
                cycle = self.next_busy_cycle(sprite, cycle, scene);
            }
        }
        mixer.collisions
    }

    /// The first cycle after `cycle` in which something can happen to `sprite`.
    fn next_busy_cycle(&self, sprite: u8, cycle: u8, scene: &Scene) -> u8 {
        if self.running & 1 << sprite != 0 {
            return cycle + 1;
        }
        let timing = scene.timing;
        let load = timing.after(timing.pointer_fetch[usize::from(sprite)], 2);
        let x = scene.settings.old.sprite_x(sprite) & !7;
        (cycle + 1..scene.span.last + 1)
            .find(|&at| {
                at == load || at == timing.display_check() + 1 || timing.x[usize::from(at)] == x
            })
            .unwrap_or(u8::MAX)
    }

    /// One cycle of one sprite. Returns the high and the low bit of each pixel's value.
    fn step(&mut self, sprite: u8, cycle: u8, scene: &Scene) -> (u8, u8) {
        let &Scene { timing, settings, dma, .. } = scene;
        let bit = 1 << sprite;
        let shifter = &mut self.shifters[usize::from(sprite)];
        let fetch = timing.pointer_fetch[usize::from(sprite)];
        let since_fetch = match cycle {
            _ if cycle == timing.after(fetch, 1) => 0,
            _ if cycle == timing.after(fetch, 2) => 8,
            _ => 16,
        };
        let start = settings.old.sprite_x(sprite).wrapping_sub(timing.x[usize::from(cycle)]);
        let flag =
            |register, pixel, arrival| settings.at(pixel, arrival).sprite_flag(register, sprite);
        let multicolour_changed = settings.old.sprite_flag(SPRITE_MULTICOLOUR, sprite)
            != settings.new.sprite_flag(SPRITE_MULTICOLOUR, sprite);

        let (mut high, mut low) = (0, 0);
        for pixel in 0..8 {
            match since_fetch + pixel {
                STOPS => self.running &= !bit,
                LOADS => shifter.bits = dma.row(sprite),
                _ => {}
            }
            if pixel == DISPLAY_ARRIVAL && cycle == timing.display_check() + 1 {
                self.armed = self.armed & !bit | dma.displayed & bit;
            }
            let halted = (HALTS..RESUMES).contains(&(since_fetch + pixel));
            if self.running & bit != 0 {
                shifter.mid_pair |= pixel == MULTICOLOUR_ARRIVAL && multicolour_changed;
            } else if start == u16::from(pixel) && self.armed & bit != 0 && !halted {
                self.running |= bit;
                (shifter.mid_expansion, shifter.mid_pair) = (false, false);
            } else {
                continue;
            }
            if shifter.bits == 0 && shifter.pixel == 0 {
                self.running &= !bit;
                (shifter.mid_expansion, shifter.mid_pair) = (false, false);
                continue;
            }
            if !halted {
                shifter.shift(
                    flag(SPRITE_MULTICOLOUR, pixel, MULTICOLOUR_ARRIVAL),
                    flag(SPRITE_EXPAND_X, pixel, EXPAND_X_ARRIVAL),
                );
            }
            high |= (shifter.pixel >> 1) << (7 - pixel);
            low |= (shifter.pixel & 1) << (7 - pixel);
        }
        (high, low)
    }
}

/// Combines the sprites of a span, which must be added lowest number first.
struct Mixer {
    /// For each cycle and sprite, the pixels that are not transparent.
    opaque: [[u8; 8]; SLOTS],
    collisions: Collisions,
}

impl Mixer {
    fn add(
        &mut self,
        sprite: u8,
        cycle: u8,
        (high, low): (u8, u8),
        scene: &Scene,
        canvas: &mut Canvas,
    ) {
        let (slot, pixels) = (usize::from(cycle), high | low);
        let unnoticed =
            if cycle == scene.span.first { scene.unnoticed } else { Collisions::default() };
        let mut hidden = 0;
        if self.opaque[slot] != [0; 8] {
            for (other, theirs) in self.opaque[slot].into_iter().enumerate() {
                hidden |= theirs;
                if theirs & pixels & !unnoticed.sprites != 0 {
                    self.collisions.sprites |= 1 << other | 1 << sprite;
                }
            }
        }
        self.opaque[slot][usize::from(sprite)] = pixels;
        let foreground = canvas.foreground[slot];
        if pixels & foreground & !unnoticed.graphics != 0 {
            self.collisions.graphics |= 1 << sprite;
        }
        if !scene.coloured {
            return;
        }

        // Only the foremost sprite is weighed against the graphics: if it is behind them, it hides
        // the other sprites all the same.
        let Settings { old, new } = scene.settings;
        let late = 0xFF >> PRIORITY_ARRIVAL;
        hidden |= if old.sprite_flag(SPRITE_BEHIND, sprite) { foreground & !late } else { 0 };
        hidden |= if new.sprite_flag(SPRITE_BEHIND, sprite) { foreground & late } else { 0 };
        let colour = |register| Group::of_register(scene.settings, register);
        let shared = colour(SPRITE_SHARED_COLOUR).overlaid(high, colour(SPRITE_SHARED_COLOUR + 1));
        let colours = colour(SPRITE_COLOUR + sprite).overlaid(low, shared);
        canvas.colours[slot] = canvas.colours[slot].overlaid(pixels & !hidden, colours);
    }
}
