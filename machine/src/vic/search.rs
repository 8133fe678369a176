//! Searching ahead for collisions.
//!
//! The [outlook](super::outlook) does not look at pixels, so it cannot tell when a collision will set
//! its flag in `$D019`. While that flag can interrupt, or a program polls it, and the sprites'
//! [places](super::overlap) allow a collision, a copy of the chip runs ahead to find out.

use super::dma::OWNS_BUS_AFTER;
use super::registers::{INTERRUPT_ENABLE, SPRITE_ENABLE};
use super::timing::{MATRIX_FETCH, Span};
use super::{
    Canvas, GRAPHICS_COLLISION_INTERRUPT, Outlook, SPRITE_COLLISION_INTERRUPT, Vic, VideoMemory,
};
use crate::Stepping;

impl Vic {
    /// The collisions that would set their flag: only the first after a read of its register
    /// does.
    fn awaited_collisions(&self) -> u8 {
        let if_clear = |register: u8, interrupt| if register == 0 { interrupt } else { 0 };
        let possible = if_clear(self.graphics_collisions.peek(), GRAPHICS_COLLISION_INTERRUPT)
            | if_clear(self.sprite_collisions.peek(), SPRITE_COLLISION_INTERRUPT);
        possible & !self.interrupts
    }

    /// Whether a collision's flag in `$D019` could be set in the quiet cycles.
    pub(super) fn may_flag_collision(&self) -> bool {
        self.may_collide(self.awaited_collisions())
    }

    /// Whether a collision could pull IRQ low in the quiet cycles.
    #[inline(always)]
    pub fn may_raise_collision(&self) -> bool {
        let enabled = self.registers.get(INTERRUPT_ENABLE);
        (enabled & (GRAPHICS_COLLISION_INTERRUPT | SPRITE_COLLISION_INTERRUPT)) != 0
            && self.may_collide(enabled & self.awaited_collisions())
    }

    /// Shortens `outlook` so that no collision sets a flag in `$D019` within it. That holds only
    /// until the memory in the fetch set changes.
    ///
    /// Also returns a copy of the chip as it will be after the shortened outlook, or `None` if that
    /// is a single cycle.
    #[inline(never)]
    pub fn until_collision(
        &self,
        outlook: Outlook,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) -> (Outlook, Option<Box<Self>>) {
        // A bad line that began late takes its first colours from the byte that the processor has
        // on the bus. That byte is not known yet, so no copy can run.
        let owned_from = self.cycle + OWNS_BUS_AFTER - self.ba_low_cycles();
        let is_late = self.ba_low_cycles() < OWNS_BUS_AFTER && owned_from > MATRIX_FETCH.first;
        if self.ba_low() && is_late && self.matrix.is_bad_line() {
            return (Outlook::NONE, None);
        }
        let awaited = self.awaited_collisions();
        let was_drawing = std::mem::replace(&mut canvas.drawing, false);
        let (mut quiet, mut ahead) = (outlook.quiet, None);
        while quiet > 1 && ahead.is_none() {
            let copy = ahead.insert(Box::new(self.clone()));
            copy.advance(quiet, Stepping::Lazy, memory, canvas);
            if (copy.interrupts & awaited) != 0 {
                (quiet, ahead) = (quiet / 2, None);
            }
        }
        canvas.drawing = was_drawing;
        // The processor can still write sprite data as the stall begins, so the copy stops before
        // it. The stall stays foreseen only if no sprite can show during it.
        let keeps_stall = quiet == outlook.quiet
            && ahead.as_ref().is_some_and(|copy| copy.shows_no_sprite_for(outlook.stall));
        (Outlook { quiet, stall: if keeps_stall { outlook.stall } else { 0 } }, ahead)
    }

    /// Whether no sprite can have a pixel in the next `cycles`.
    fn shows_no_sprite_for(&self, cycles: u64) -> bool {
        let timing = self.video.timing();
        let left = timing.cycles - self.cycle;
        let now = Span::new(self.cycle + 1, self.cycle + cycles.min(left.into()) as u8);
        let next = Span::new(1, cycles.saturating_sub(left.into()).min(timing.cycles.into()) as u8);
        let sprites =
            self.live_sprites() | self.sprite_dma.fetching | self.registers.get(SPRITE_ENABLE);
        [now, next]
            .into_iter()
            .all(|span| self.sprite_pixels.reached(sprites, span, timing, &self.registers) == 0)
    }
}
