//! Drawing a span from back to front: the graphics, the sprites, then the border.
//!
//! Most spans need less than that. A program can observe pixels only through collisions, so colours
//! are worked out only where they go into the picture, and shapes only there and under sprites.

use super::border::Cover;
use super::collisions::Collisions;
use super::matrix::Fetches;
use super::recipe::Recipe;
use super::registers::{Registers, Settings};
use super::sprite_scene::{Detail, Scene};
use super::timing::{Cycles, GRAPHICS_FETCH, ROW_START, Span};
use super::{Canvas, Vic, VideoMemory, graphics};
use crate::Stepping;

impl Vic {
    /// Fetches the graphics of `span` and draws it. `owned` are the cycles in which the VIC owns
    /// the bus.
    #[inline(always)]
    pub(super) fn run_pixels(
        &mut self,
        span: Span,
        stepping: Stepping,
        owned: Cycles,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) {
        let cover = self.border.run(span, &self.registers, self.raster);
        let row = canvas.row(self.video.timing(), self.line);
        let is_seen = row.is_some() && !cover.window(span).is_empty();
        let changes_mode =
            self.before_access.as_ref().is_some_and(|old| old.mode() != self.registers.mode());
        if stepping == Stepping::Eager || changes_mode || (is_seen && self.before_access.is_some())
        {
            self.step_layers(span, stepping, owned, memory, canvas);
        } else if let Some(row) = row.filter(|_| is_seen) {
            return self.run_seen_layers(span, (row, cover), owned, memory, canvas);
        } else {
            self.run_unseen_layers(span, owned, memory, canvas);
        }
        if let Some(row) = row {
            canvas.needs_drawing(row, None);
            self.finish_row(span, (row, cover), canvas);
        }
    }

    /// One cycle, pixel by pixel. This is the definition.
    #[inline(never)]
    fn step_layers(
        &mut self,
        span: Span,
        stepping: Stepping,
        owned: Cycles,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) {
        self.fetch_cells(span, span, owned, memory, canvas);
        let arrivals = self.arrivals(span);
        let settings = settings(&self.before_access, &self.registers);
        self.graphics.step(span.first, arrivals, settings, canvas);
        let sprites = if stepping == Stepping::Eager {
            self.live_sprites()
        } else {
            self.sprites_during(span)
        };
        self.run_sprites(span, sprites, stepping, Detail::Colours, canvas);
    }

    /// A span of steady registers, of which something goes into the picture.
    #[inline(never)]
    fn run_seen_layers(
        &mut self,
        span: Span,
        (row, cover): (usize, Cover),
        owned: Cycles,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) {
        let sprites = self.sprites_during(span);
        let part = self.extent(sprites, span).joined(cover.window(span));
        self.fetch_cells(span, part, owned, memory, canvas);
        let arrivals = self.arrivals(span);
        let is_plain_line = span.len() == self.video.timing().cycles && sprites == 0;
        let recipe = is_plain_line
            .then(|| Recipe::new(&canvas.cells, &self.graphics, arrivals, &cover, &self.registers));
        // A line that would come out as it did the last time is in the picture already.
        let needs_drawing = canvas.needs_drawing(row, recipe);
        if needs_drawing {
            self.graphics.draw::<true>(span, part, arrivals, &self.registers, canvas);
        }
        self.graphics.skip(span, arrivals, &self.registers, canvas);
        self.run_sprites(span, sprites, Stepping::Lazy, Detail::Colours, canvas);
        if needs_drawing {
            self.finish_row(span, (row, cover), canvas);
        }
    }

    /// A span that matters only for its collisions, and for what it leaves in the units.
    #[inline(always)]
    fn run_unseen_layers(
        &mut self,
        span: Span,
        owned: Cycles,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) {
        let sprites = self.sprites_during(span);
        if sprites == 0 && span.last < ROW_START {
            // While sprites are being fetched, every line has such a span. Nothing shows in it.
            self.matrix.begin(span);
            self.graphics.skip(span, Span::EMPTY, &self.registers, canvas);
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
        let bits = self.fetch_cells(span, part, owned, memory, canvas);
        if part.is_empty() || (bits == 0 && self.graphics.is_blank()) {
            sought = 0;
        } else {
            self.graphics.draw::<false>(span, part, arrivals, &self.registers, canvas);
        }
        self.graphics.skip(span, arrivals, &self.registers, canvas);
        self.run_sprites(span, sprites, Stepping::Lazy, Detail::Shapes { sought }, canvas);
    }

    /// Fetches the cells that show in `part` of the span, and the last few, which stay in the
    /// sequencer. Returns all their bits ORed together.
    #[inline(always)]
    fn fetch_cells(
        &mut self,
        span: Span,
        part: Span,
        owned: Cycles,
        memory: &VideoMemory,
        canvas: &mut Canvas,
    ) -> u8 {
        let fetched = span.within(GRAPHICS_FETCH);
        let mut wanted = fetched.tail(graphics::DEPTH);
        if !part.is_empty() {
            wanted.first = wanted.first.min(part.first.saturating_sub(graphics::DEPTH));
        }
        let settings = settings(&self.before_access, &self.registers);
        let bits =
            self.matrix.run(&Fetches { span, wanted, owned, settings, memory }, &mut canvas.cells);
        if !fetched.is_empty() {
            self.graphics_data = canvas.cells[usize::from(fetched.last)].bits;
        }
        bits
    }

    /// The cycles of `span` in which the sequencer receives a cell.
    fn arrivals(&self, span: Span) -> Span {
        if self.border.blanks_graphics() { Span::EMPTY } else { span.within(GRAPHICS_FETCH) }
    }

    /// The sprites that could put out a pixel in this line.
    pub(super) fn live_sprites(&self) -> u8 {
        self.sprite_pixels.live() | self.sprite_dma.displayed
    }

    /// The sprites that may put out a pixel in `span`.
    #[inline(always)]
    fn sprites_during(&self, span: Span) -> u8 {
        match self.live_sprites() {
            0 => 0,
            live => {
                let Settings { old, .. } = settings(&self.before_access, &self.registers);
                self.sprite_pixels.reached(live, span, self.video.timing(), old)
            }
        }
    }

    /// A part of `span` outside which none of `sprites` has a pixel.
    #[inline(always)]
    fn extent(&self, sprites: u8, span: Span) -> Span {
        match sprites {
            0 => Span::EMPTY,
            _ if span.len() == 1 => span,
            _ => self.sprite_pixels.extent(sprites, span, self.video.timing(), &self.registers),
        }
    }

    /// Lays `sprites` over the graphics on the canvas, and notes their collisions.
    #[inline(always)]
    fn run_sprites(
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
                settings: settings(&self.before_access, &self.registers),
                dma: &self.sprite_dma,
                detail,
                steady: stepping == Stepping::Lazy && self.before_access.is_none(),
                unnoticed: Collisions {
                    sprites: self.sprite_collisions.unnoticed(),
                    graphics: self.graphics_collisions.unnoticed(),
                },
            };
            collisions = self.sprite_pixels.run(sprites, &scene, canvas);
        }
        self.sprite_pixels.run_idle(!sprites, span, timing, &self.sprite_dma);
        self.note_collisions(collisions, span);
    }

    /// Paints the border over `span`, and copies it into its row of the picture.
    fn finish_row(&self, span: Span, (row, cover): (usize, Cover), canvas: &mut Canvas) {
        cover.paint(span, settings(&self.before_access, &self.registers), &mut canvas.colours);
        canvas.commit(row, span);
    }
}

#[inline(always)]
fn settings<'a>(before_access: &'a Option<Registers>, registers: &'a Registers) -> Settings<'a> {
    Settings { old: before_access.as_ref().unwrap_or(registers), new: registers }
}
