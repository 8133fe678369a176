//! Where sprites and graphics meet: priorities and collisions.

use super::collisions::Collisions;
use super::group::Group;
use super::planes::Planes;
use super::registers::{SPRITE_BEHIND, SPRITE_COLOUR, SPRITE_SHARED_COLOUR, Settings};
use super::sketch::{Sketch, Strip};
use super::sprite_scene::{Detail, Scene};

/// The pixel of the following cycle at which a write to `$D01B` takes effect
/// (`VICII/spritesplit`).
const PRIORITY_ARRIVAL: u8 = 6;

/// Combines the sprites of a span, which must be added lowest number first.
///
/// It works on 64 pixels at a time, as masks in which the first pixel is bit 63.
pub(super) struct Mixer<'a> {
    scene: &'a Scene<'a>,
    sketch: &'a mut Sketch,
    pub collisions: Collisions,
}

impl<'a> Mixer<'a> {
    pub fn new(scene: &'a Scene, sketch: &'a mut Sketch) -> Self {
        sketch.strips.clear();
        Self { scene, sketch, collisions: Collisions::default() }
    }

    /// Adds pixels of a sprite, from the start of `cycle` on.
    #[inline(always)]
    pub fn add(&mut self, sprite: u8, cycle: u8, planes: Planes) {
        let (scene, opaque) = (self.scene, planes.high | planes.low);
        if opaque == 0 {
            return;
        }
        let noticed = |unnoticed: u8| match cycle == scene.span.first {
            true => opaque & !(u64::from(unnoticed) << 56),
            false => opaque,
        };
        let mut covered = 0;
        for strip in &self.sketch.strips {
            let Some(theirs) = strip.opaque_from(cycle) else { continue };
            covered |= theirs;
            if (theirs & noticed(scene.unnoticed.sprites)) != 0 {
                self.collisions.sprites |= (1 << strip.sprite) | (1 << sprite);
            }
        }
        self.sketch.strips.push(Strip { sprite, cycle, opaque });

        let foreground = self.sketch.foreground_from(cycle);
        let collides = u8::from((foreground & noticed(scene.unnoticed.graphics)) != 0) << sprite;
        match scene.detail {
            Detail::Shapes { sought } => self.collisions.graphics |= collides & sought,
            Detail::Colours => {
                self.collisions.graphics |= collides;
                // The chip first picks the foremost sprite, and then compares only that one with
                // the graphics. So a sprite that is behind the graphics still hides the sprites with
                // higher numbers (`VICII/spritepriorities`).
                let hidden = covered | (foreground & behind(scene.settings, sprite));
                self.paint(sprite, cycle, planes, opaque & !hidden);
            }
        }
    }

    /// Gives the `visible` pixels their colours.
    #[inline(never)]
    fn paint(&mut self, sprite: u8, cycle: u8, planes: Planes, mut visible: u64) {
        let [own, shared_0, shared_1] =
            [SPRITE_COLOUR + sprite, SPRITE_SHARED_COLOUR, SPRITE_SHARED_COLOUR + 1]
                .map(|register| Group::of_register(self.scene.settings, register));
        let pixels = planes.high.to_be_bytes().into_iter().zip(planes.low.to_be_bytes());
        for (group, (high, low)) in self.sketch.colours[cycle.into()..].iter_mut().zip(pixels) {
            if visible == 0 {
                break;
            }
            let colours = own.overlaid(low, shared_0.overlaid(high, shared_1));
            *group = group.overlaid(visible.to_be_bytes()[0], colours);
            visible <<= 8;
        }
    }
}

/// The pixels at which `sprite` is behind the graphics' foreground.
fn behind(Settings { old, new }: Settings, sprite: u8) -> u64 {
    let late = u64::MAX >> PRIORITY_ARRIVAL;
    let before = if old.sprite_flag(SPRITE_BEHIND, sprite) { !late } else { 0 };
    before | if new.sprite_flag(SPRITE_BEHIND, sprite) { late } else { 0 }
}
