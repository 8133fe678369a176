//! The horizontal half of the sprites: when, within a line, each one's shifter starts and stops.
//!
//! [`SpritePixels::step`] defines the unit, pixel by pixel. [`SpritePixels::glide`] is its fast
//! path, for the cycles in which a shifter does nothing but start and shift, and
//! [`SpritePixels::run_undisturbed`] a faster one for a whole row.

use serde::{Deserialize, Serialize};

use super::collisions::Collisions;
use super::planes::Planes;
use super::registers::{Registers, SPRITE_EXPAND_X, SPRITE_MULTICOLOUR, SPRITE_X_HIGH, Settings};
use super::sketch::Sketch;
use super::sprite_dma::SpriteDma;
use super::sprite_mixer::Mixer;
use super::sprite_scene::Scene;
use super::sprite_shifter::Shifter;
use super::sprites_in;
use super::timing::{LOW_X, Span, Timing};

// The pixel of the following cycle at which a write takes effect (`VICII/spritesplit`). A write to
// a sprite's X takes effect only after that whole cycle.
const EXPAND_X_ARRIVAL: u8 = 6;
const MULTICOLOUR_ARRIVAL: u8 = 7;

// Fetching a sprite's next row disturbs its shifter, which leaves a range of X in which the sprite
// cannot be shown (`VICII/spritegap`). These moments are counted in pixels from the start of the
// cycle after the p-access.
/// The shifter stands still and repeats its last pixel. It cannot start.
const HALTS: u8 = 3;
/// If it was running, it stops.
const STOPS: u8 = 10;
/// It takes the new row.
const LOADS: u8 = 12;
/// It can start again.
const RESUMES: u8 = 15;
/// Stands for any cycle that is later than these.
const LONG_AFTER_FETCH: u8 = 16;

/// In the cycle after the display check, its result takes effect at this pixel. That is X = `$164`
/// (`VICII/sb_sprite_fetch`).
const DISPLAY_ARRIVAL: u8 = LOADS % 8;

const ROW_PIXELS: u8 = 24;
/// A sprite's last pixel comes no more cycles than this after its first: it has up to 48, and may be
/// halted for seven.
const LONGEST_RUN: u8 = 8;

/// How many pixels of the screen a sprite's row covers.
pub(super) fn row_width(expanded: bool) -> u8 {
    ROW_PIXELS << u8::from(expanded)
}

/// The eight shifters. In the masks, bit n is sprite n.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SpritePixels {
    shifters: [Shifter; 8],
    /// The shifter will start when the beam reaches the sprite's X.
    armed: u8,
    /// The shifter is putting out pixels.
    running: u8,
}

impl SpritePixels {
    /// The sprites that could put out a pixel before the next display check.
    pub fn live(&self) -> u8 {
        self.armed | self.running
    }

    pub fn is_any_running(&self) -> bool {
        self.running != 0
    }

    /// Whether the registers that the shifters look at are the same before and after a write.
    pub fn unaffected(settings: Settings) -> bool {
        !settings.changes_any(std::array::from_fn::<_, 8, _>(|sprite| 2 * sprite as u8))
            && !settings.changes_any([SPRITE_X_HIGH, SPRITE_MULTICOLOUR, SPRITE_EXPAND_X])
    }

    /// Those of the `live` sprites that are running, or whose X the beam reaches in `span`.
    #[inline(always)]
    pub fn reached(&self, mut live: u8, span: Span, timing: &Timing, registers: &Registers) -> u8 {
        if span.within(LOW_X).is_empty() {
            live &= registers.get(SPRITE_X_HIGH);
        }
        let cycles = span.cycles();
        let is_reached =
            |&sprite: &u8| (timing.cycles_at(registers.sprite_x(sprite)) & cycles) != 0;
        sprites_in(live).filter(is_reached).fold(self.running, |mask, sprite| mask | (1 << sprite))
    }

    /// A part of `span` outside which none of `sprites` has a pixel.
    #[inline(never)]
    pub fn extent(&self, sprites: u8, span: Span, timing: &Timing, registers: &Registers) -> Span {
        let at = |sprite| timing.cycles_at(registers.sprite_x(sprite));
        let mut starts =
            sprites_in(sprites).fold(0, |all, sprite| all | at(sprite)) & span.cycles();
        if (sprites & self.running) != 0 {
            starts |= 1 << span.first;
        }
        let Some(last_start) = starts.checked_ilog2() else { return Span::EMPTY };
        span.within(Span::new(starts.trailing_zeros() as u8, last_start as u8 + LONGEST_RUN))
    }

    /// Lays `sprites` over the graphics in the sketch. Call [`run_idle`](Self::run_idle) afterwards.
    #[inline(never)]
    pub fn run(&mut self, sprites: u8, scene: &Scene, sketch: &mut Sketch) -> Collisions {
        let mut mixer = Mixer::new(scene, sketch);
        let loaded = scene.timing.sprites_loaded(scene.span);
        for sprite in sprites_in(sprites) {
            if !(scene.steady && self.run_undisturbed(sprite, loaded, scene, &mut mixer)) {
                self.run_sprite(sprite, scene, &mut mixer);
            }
        }
        mixer.collisions
    }

    /// Runs `sprites`, which show nothing in `span`. Their shifters are loaded and armed all the same.
    #[inline(always)]
    pub fn run_idle(&mut self, sprites: u8, span: Span, timing: &Timing, dma: &SpriteDma) {
        for sprite in sprites_in(timing.sprites_loaded(span) & sprites) {
            self.shifters[usize::from(sprite)].bits = dma.row(sprite);
        }
        if span.contains(timing.display_check() + 1) {
            self.armed = dma.displayed;
        }
    }

    /// Runs one sprite over the span. It steps through the cycles in which the sprite is fetched or
    /// armed, and glides through those between them.
    #[inline(never)]
    fn run_sprite(&mut self, sprite: u8, scene: &Scene, mixer: &mut Mixer) {
        let (span, timing) = (scene.span, scene.timing);
        let events = if scene.steady { timing.sprite_events[usize::from(sprite)] } else { !0 };
        let mut cycle = span.first;
        while cycle <= span.last {
            let quiet = (events >> cycle).trailing_zeros() as u8;
            if quiet == 0 {
                mixer.add(sprite, cycle, Planes::of_eight(self.step(sprite, cycle, scene)));
                cycle += 1;
            } else {
                let last = span.last.min(cycle + quiet - 1);
                self.glide(sprite, Span::new(cycle, last), scene, mixer);
                cycle = last + 1;
            }
        }
    }

    /// The usual case in one go: the sprite starts and ends within the span, after its row has been
    /// loaded and before it is next armed. Returns false, having done nothing, in any other case.
    #[inline(always)]
    fn run_undisturbed(
        &mut self,
        sprite: u8,
        loaded: u8,
        scene: &Scene,
        mixer: &mut Mixer,
    ) -> bool {
        let &Scene { span, timing, settings: Settings { new: registers, .. }, dma, .. } = scene;
        let (bit, x) = (1 << sprite, registers.sprite_x(sprite));
        let expanded = registers.sprite_flag(SPRITE_EXPAND_X, sprite);
        let (first, indent) = (LOW_X.first + (x / 8) as u8, (x % 8) as u8);
        // The shifter stops one pixel after it has put out a transparent one beyond its row.
        let last = first + (indent + row_width(expanded) + 1) / 8;
        if (self.running & bit) != 0 || last > span.last.min(timing.display_check()) {
            return false;
        }

        let shifter = &mut self.shifters[usize::from(sprite)];
        let (is_loaded, row) = ((loaded & bit) != 0, || dma.row(sprite));
        let loads_first = timing.after(timing.pointer_fetch[usize::from(sprite)], 2) < first;
        if is_loaded && loads_first {
            shifter.bits = row();
        }
        if (self.armed & bit) != 0 {
            let multicolour = registers.sprite_flag(SPRITE_MULTICOLOUR, sprite);
            mixer.add(
                sprite,
                first,
                shifter.shift_all(multicolour, expanded).indented(indent.into()),
            );
        }
        if is_loaded && !loads_first {
            shifter.bits = row();
        }
        true
    }

    /// Does what stepping through `span` would, provided that the sprite is neither fetched nor
    /// armed in it, and that no register changes.
    fn glide(&mut self, sprite: u8, mut span: Span, scene: &Scene, mixer: &mut Mixer) {
        let (registers, bit) = (scene.settings.new, 1 << sprite);
        let shifter = &mut self.shifters[usize::from(sprite)];
        // The pixels of the first cycle that come before the sprite starts.
        let mut indent = 0;
        if (self.running & bit) == 0 {
            let x = registers.sprite_x(sprite);
            let starts = scene.timing.cycles_at(x) & span.cycles();
            if starts == 0 || (self.armed & bit) == 0 {
                return;
            }
            (span.first, indent) = (starts.trailing_zeros() as u8, u32::from(x % 8));
            shifter.align();
        }
        let (planes, running) = shifter.shift_many(
            8 * u32::from(span.len()) - indent,
            registers.sprite_flag(SPRITE_MULTICOLOUR, sprite),
            registers.sprite_flag(SPRITE_EXPAND_X, sprite),
        );
        self.running = if running { self.running | bit } else { self.running & !bit };
        mixer.add(sprite, span.first, planes.indented(indent).cut(span.len()));
    }

    /// Runs one sprite for one cycle. Returns the high and the low bit of each pixel's value.
    fn step(&mut self, sprite: u8, cycle: u8, scene: &Scene) -> (u8, u8) {
        let &Scene { timing, settings, dma, .. } = scene;
        let bit = 1 << sprite;
        let shifter = &mut self.shifters[usize::from(sprite)];
        let fetch = timing.pointer_fetch[usize::from(sprite)];
        let since_fetch = match cycle {
            _ if cycle == timing.after(fetch, 1) => 0,
            _ if cycle == timing.after(fetch, 2) => 8,
            _ => LONG_AFTER_FETCH,
        };
        // The pixel at which the beam reaches the sprite; 8 or more if not in this cycle.
        let start = settings.old.sprite_x(sprite).wrapping_sub(timing.x[usize::from(cycle)]);
        let flag =
            |register, pixel, arrival| settings.at(pixel, arrival).sprite_flag(register, sprite);
        let multicolour_changed = settings.old.sprite_flag(SPRITE_MULTICOLOUR, sprite)
            != settings.new.sprite_flag(SPRITE_MULTICOLOUR, sprite);

        // If a sprite neither runs nor starts, it can only be loaded or armed. Both happen at the
        // same pixel, so the others can be left out.
        let idle = scene.steady && (self.running & bit) == 0 && start >= 8;
        let pixels = if idle { DISPLAY_ARRIVAL..DISPLAY_ARRIVAL + 1 } else { 0..8 };
        let (mut high, mut low) = (0, 0);
        for pixel in pixels {
            match since_fetch + pixel {
                STOPS => self.running &= !bit,
                LOADS => shifter.bits = dma.row(sprite),
                _ => {}
            }
            if pixel == DISPLAY_ARRIVAL && cycle == timing.display_check() + 1 {
                self.armed = (self.armed & !bit) | (dma.displayed & bit);
            }
            let halted = (HALTS..RESUMES).contains(&(since_fetch + pixel));
            if (self.running & bit) != 0 {
                // A change of mode in mid-sprite also changes which bits make a pair.
                shifter.mid_pair |= pixel == MULTICOLOUR_ARRIVAL && multicolour_changed;
            } else if start == u16::from(pixel) && (self.armed & bit) != 0 && !halted {
                self.running |= bit;
                shifter.align();
            } else {
                continue;
            }
            if shifter.is_empty() {
                self.running &= !bit;
                shifter.align();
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
