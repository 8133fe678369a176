//! Drawing a span from back to front: the graphics, the sprites, then the border.
//!
//! Most spans need less than that. A program can observe pixels only through collisions, so colours
//! are worked out only where they go into the picture, and shapes only there and under sprites.

use super::border::Cover;
use super::matrix::Fetches;
use super::recipe::Recipe;
use super::registers::Settings;
use super::sprite_scene::Detail;
use super::timing::{Cycles, GRAPHICS_FETCH, ROW_START, Span};
use super::{Canvas, Vic, VideoMemory, graphics};
use crate::Stepping;

/// A span, with what the chip can read during it.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub span: Span,
    /// The cycles in which the VIC owns the bus, and so can use phase 2.
    pub owned: Cycles,
    pub memory: &'a VideoMemory<'a>,
}

impl Vic {
    /// Fetches the graphics of a span and draws it, in the quickest of three ways that will do.
    #[inline(always)]
    pub(super) fn run_layers(&mut self, stretch: Stretch, stepping: Stepping, canvas: &mut Canvas) {
        let span = stretch.span;
        let cover = self.border.run(span, &self.registers, self.raster);
        let row = canvas.row(self.video.timing(), self.line);
        let seen_row = row.filter(|_| !cover.window(span).is_empty());
        // Any write may show in the picture, but only a change of mode alters the foreground.
        let write_shows = (self.before_access.as_ref())
            .is_some_and(|old| seen_row.is_some() || old.mode() != self.registers.mode());
        if stepping == Stepping::Eager || write_shows {
            self.step_layers(stretch, stepping, canvas);
        } else if let Some(row) = seen_row {
            return self.run_seen_layers(stretch, row, cover, canvas);
        } else {
            self.run_unseen_layers(stretch, canvas);
        }
        if let Some(row) = row {
            canvas.forget_recipe(row);
            self.finish_row(span, row, cover, canvas);
        }
    }

    /// One cycle, pixel by pixel. This is the definition.
    #[inline(never)]
    fn step_layers(&mut self, stretch: Stretch, stepping: Stepping, canvas: &mut Canvas) {
        let span = stretch.span;
        self.fetch_cells(stretch, span, canvas);
        let settings = Settings::new(&self.before_access, &self.registers);
        self.graphics.step(span.first, self.arrivals(span), settings, &mut canvas.sketch);
        let sprites = match stepping {
            Stepping::Eager => self.live_sprites(),
            Stepping::Lazy => self.sprites_during(span),
        };
        self.run_sprites(span, sprites, stepping, Detail::Colours, canvas);
    }

    /// A span of steady registers, of which more than the border goes into the picture.
    #[inline(never)]
    fn run_seen_layers(&mut self, stretch: Stretch, row: usize, cover: Cover, canvas: &mut Canvas) {
        let span = stretch.span;
        let (sprites, arrivals) = (self.sprites_during(span), self.arrivals(span));
        let part = self.extent(sprites, span).joined(cover.window(span));
        self.fetch_cells(stretch, part, canvas);
        let is_plain_line = span.len() == self.video.timing().cycles && sprites == 0;
        // A line that would come out as it did the last time is in the picture already.
        let needs_drawing = if is_plain_line {
            let recipe = Recipe::new(
                &canvas.sketch.cells,
                &self.graphics,
                arrivals,
                &cover,
                &self.registers,
            );
            canvas.change_recipe(row, recipe)
        } else {
            canvas.forget_recipe(row);
            true
        };
        if needs_drawing {
            self.graphics.draw::<true>(span, part, arrivals, &self.registers, &mut canvas.sketch);
        }
        self.graphics.skip(span, arrivals, &self.registers, &canvas.sketch);
        self.run_sprites(span, sprites, Stepping::Lazy, Detail::Colours, canvas);
        if needs_drawing {
            self.finish_row(span, row, cover, canvas);
        }
    }

    /// A span that matters only for its collisions, and for what it leaves in the units.
    #[inline(always)]
    fn run_unseen_layers(&mut self, stretch: Stretch, canvas: &mut Canvas) {
        let span = stretch.span;
        let sprites = self.sprites_during(span);
        if sprites == 0 && span.last < ROW_START {
            // While sprites are being fetched, every line has such a span. Nothing shows in it.
            self.matrix.begin(span);
            self.graphics.skip(span, Span::EMPTY, &self.registers, &canvas.sketch);
            return self.run_sprites(span, 0, Stepping::Lazy, Detail::Shapes { sought: 0 }, canvas);
        }
        // Under a sprite whose collision with the graphics is known already, there is nothing to
        // find. Nor is there where the graphics are blank.
        let mut sought = sprites & !self.graphics_collisions.peek();
        let arrivals = self.arrivals(span);
        if arrivals.is_empty() && self.graphics.is_blank() {
            sought = 0;
        }
        let part = self.extent(sought, span);
        let bits = self.fetch_cells(stretch, part, canvas);
        if part.is_empty() || (bits == 0 && self.graphics.is_blank()) {
            sought = 0;
        } else {
            self.graphics.draw::<false>(span, part, arrivals, &self.registers, &mut canvas.sketch);
        }
        self.graphics.skip(span, arrivals, &self.registers, &canvas.sketch);
        self.run_sprites(span, sprites, Stepping::Lazy, Detail::Shapes { sought }, canvas);
    }

    /// Fetches the cells that show in `part` of the span, and the last few, which stay in the
    /// sequencer. Returns all their bits ORed together.
    #[inline(always)]
    fn fetch_cells(&mut self, stretch: Stretch, part: Span, canvas: &mut Canvas) -> u8 {
        let Stretch { span, owned, memory } = stretch;
        let fetched = span.within(GRAPHICS_FETCH);
        let mut wanted = fetched.tail(graphics::DEPTH);
        if !part.is_empty() {
            wanted.first = wanted.first.min(part.first.saturating_sub(graphics::DEPTH));
        }
        let settings = Settings::new(&self.before_access, &self.registers);
        let fetches = Fetches { span, wanted, owned, settings, memory };
        let bits = self.matrix.run(&fetches, &mut canvas.sketch.cells);
        if !fetched.is_empty() {
            self.graphics_data = canvas.sketch.cells[usize::from(fetched.last)].bits;
        }
        bits
    }

    /// The cycles of `span` in which the sequencer receives a cell.
    fn arrivals(&self, span: Span) -> Span {
        if self.border.blanks_graphics() { Span::EMPTY } else { span.within(GRAPHICS_FETCH) }
    }

    /// Paints the border over `span`, and copies it into its row of the picture.
    fn finish_row(&self, span: Span, row: usize, cover: Cover, canvas: &mut Canvas) {
        cover.paint(
            span,
            Settings::new(&self.before_access, &self.registers),
            &mut canvas.sketch.colours,
        );
        canvas.commit(row, span);
    }
}
