//! The horizontal half of the sprites: the shift registers that put out their pixels.

use serde::{Deserialize, Serialize};

use super::canvas::Canvas;
use super::collisions::Collisions;
use super::planes::Planes;
use super::registers::{SPRITE_EXPAND_X, SPRITE_MULTICOLOUR, Settings};
use super::sprite_dma::SpriteDma;
use super::sprite_mixer::Mixer;
use super::sprites_in;
use super::timing::{Span, Timing};

// The pixel of the following cycle at which a write takes effect. X takes the whole cycle.
const EXPAND_X_ARRIVAL: u8 = 6;
const MULTICOLOUR_ARRIVAL: u8 = 7;

// While its row is fetched a shifter stands still, repeating its last pixel. Counted in pixels from
// the start of the cycle after the p-access:
const HALTS: u8 = 3;
const STOPS: u8 = 10;
const LOADS: u8 = 12;
const RESUMES: u8 = 15;
/// The pixel, in the cycle after the display check, from which its result counts (X = `$164`).
const DISPLAY_ARRIVAL: u8 = LOADS % 8;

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

    fn is_empty(self) -> bool {
        self.bits == 0 && self.pixel == 0
    }

    /// The same as `count` shifts, each after testing whether the shifter is empty. Returns all the
    /// pixels to come, and whether it is still running.
    fn shift_many(&mut self, count: u32, multicolour: bool, expanded: bool) -> (Planes, bool) {
        let bits = u64::from(self.bits) << 32;
        let mut planes = match (multicolour, self.mid_pair) {
            (false, _) => Planes { high: bits, low: 0 },
            (true, false) => Planes::of_pairs(bits),
            (true, true) => Planes::of_pairs(bits << 1).after(self.pixel),
        };
        if expanded {
            planes = planes.doubled();
        }
        if self.mid_expansion {
            planes = planes.after(self.pixel);
        }

        let after = |count: u32| {
            let Some(moving) = count.checked_sub(self.mid_expansion.into()).filter(|_| count > 0)
            else {
                return *self;
            };
            let shifts = if expanded { moving.div_ceil(2) } else { moving };
            Self {
                bits: self.bits.unbounded_shl(shifts),
                pixel: planes.pixel(count - 1),
                mid_expansion: expanded && moving % 2 == 1,
                mid_pair: self.mid_pair ^ (multicolour && shifts % 2 == 1),
            }
        };
        let running = count <= u64::BITS && !after(count - 1).is_empty();
        *self = if running { after(count) } else { Self::default() };
        (planes, running)
    }
}

/// What [`SpritePixels::run`] works from.
pub(super) struct Scene<'a> {
    pub span: Span,
    pub timing: &'a Timing,
    pub settings: Settings<'a>,
    pub dma: &'a SpriteDma,
    pub coloured: bool,
    /// No register that the shifters look at is changing, so the fast path can be taken.
    pub steady: bool,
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

    /// Whether a write has left alone all that the shifters look at.
    pub fn unaffected(Settings { old, new }: Settings) -> bool {
        (0..8).all(|sprite| old.sprite_x(sprite) == new.sprite_x(sprite))
            && [SPRITE_MULTICOLOUR, SPRITE_EXPAND_X]
                .into_iter()
                .all(|register| old.get(register) == new.get(register))
    }

    /// Lays the sprites of a span over the graphics on the canvas.
    pub fn run(&mut self, scene: &Scene, canvas: &mut Canvas) -> Collisions {
        let (span, timing) = (scene.span, scene.timing);
        let mut live = self.live() | scene.dma.displayed;
        if scene.steady {
            let reached = |&sprite: &u8| {
                timing.cycles_at(scene.settings.new.sprite_x(sprite)) & span.cycles() != 0
            };
            live = sprites_in(live)
                .filter(reached)
                .fold(self.running, |mask, sprite| mask | 1 << sprite);
        }
        for sprite in sprites_in(timing.sprites_loaded(span) & !live) {
            self.shifters[usize::from(sprite)].bits = scene.dma.row(sprite);
        }
        let mut collisions = Collisions::default();
        if live != 0 {
            let mut mixer = Mixer::new(scene, canvas);
            for sprite in sprites_in(live) {
                self.run_sprite(sprite, scene, &mut mixer);
            }
            collisions = mixer.collisions;
        }
        if span.contains(timing.display_check() + 1) {
            self.armed = scene.dma.displayed;
        }
        collisions
    }

    /// Steps through the cycles in which something happens to a sprite, and glides between them.
    fn run_sprite(&mut self, sprite: u8, scene: &Scene, mixer: &mut Mixer) {
        let (span, timing) = (scene.span, scene.timing);
        let events = if scene.steady { timing.sprite_events[usize::from(sprite)] } else { !0 };
        let mut cycle = span.first;
        while cycle <= span.last {
            let quiet = (events >> cycle).trailing_zeros() as u8;
            if quiet == 0 {
                mixer.add(sprite, cycle, self.step(sprite, cycle, scene));
                cycle += 1;
            } else {
                let last = span.last.min(cycle + quiet - 1);
                self.glide(sprite, Span::new(cycle, last), scene, mixer);
                cycle = last + 1;
            }
        }
    }

    /// The same as stepping through cycles without a fetch, a display check or a register change.
    fn glide(&mut self, sprite: u8, mut span: Span, scene: &Scene, mixer: &mut Mixer) {
        let (registers, bit) = (scene.settings.new, 1 << sprite);
        let shifter = &mut self.shifters[usize::from(sprite)];
        let mut indent = 0;
        if self.running & bit == 0 {
            let x = registers.sprite_x(sprite);
            let starts = scene.timing.cycles_at(x) & span.cycles();
            if starts == 0 || self.armed & bit == 0 {
                return;
            }
            (span.first, indent) = (starts.trailing_zeros() as u8, u32::from(x % 8));
            (shifter.mid_expansion, shifter.mid_pair) = (false, false);
        }
        let (planes, running) = shifter.shift_many(
            8 * u32::from(span.len()) - indent,
            registers.sprite_flag(SPRITE_MULTICOLOUR, sprite),
            registers.sprite_flag(SPRITE_EXPAND_X, sprite),
        );
        self.running = self.running & !bit | if running { bit } else { 0 };

        let mut planes = Planes { high: planes.high >> indent, low: planes.low >> indent };
        for cycle in span.iter() {
            if planes.high | planes.low == 0 {
                break;
            }
            mixer.add(sprite, cycle, planes.first_eight());
            planes = Planes { high: planes.high << 8, low: planes.low << 8 };
        }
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

        // A sprite that neither runs nor starts needs only the pixel of loading and arming.
        let idle = scene.steady && self.running & bit == 0 && start >= 8;
        let (mut high, mut low) = (0, 0);
        for pixel in if idle { DISPLAY_ARRIVAL..DISPLAY_ARRIVAL + 1 } else { 0..8 } {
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
            if shifter.is_empty() {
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

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self) -> bool {
        self.shifters.iter().all(|shifter| shifter.pixel < 4)
    }
}
