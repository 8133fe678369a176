//! The vertical half of the sprites: when they are fetched, and from where.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::memory::{IDLE_ADDRESS, VideoMemory};
use super::registers::{Registers, SPRITE_ENABLE, SPRITE_EXPAND_Y};
use super::sprites_in;
use super::timing::{Cycles, SPRITE_ROW_END, Span, Timing};

/// The pointers are the last eight bytes of the video matrix's kilobyte.
const POINTERS: u16 = 0x3F8;
const MC_MASK: u8 = 0x3F;
const ROW_BYTES: u8 = 3;
const SPRITE_BYTES: u8 = 63;
/// The cycle in which the expansion flip-flops of Y-expanded sprites turn over.
const EXPANSION_TOGGLE: u8 = 56;
/// What a phase 2 access finds while the VIC does not have the bus.
const FLOATING: u8 = 0xFF;

/// Where one sprite is fetched from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    pointer: u8,
    mc: u8,
    mc_base: u8,
}

/// A byte for each sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct SpriteBytes([u8; 8]);

impl SpriteBytes {
    /// Copies the bytes of the sprites in the mask `sprites` from `other`. This runs in every line,
    /// so it handles all eight as one word.
    fn replace(&mut self, sprites: u8, other: Self) {
        let group = |bytes: Self| Group(u64::from_be_bytes(bytes.0));
        self.0 = group(*self).overlaid(sprites, group(other)).0.to_be_bytes();
    }
}

/// In the masks, bit n is sprite n.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SpriteDma {
    channels: [Channel; 8],
    /// What the latest s-accesses read: the left, middle and right byte of a row.
    rows: [SpriteBytes; 3],
    /// The latest rows whose three bytes have all been read.
    finished_rows: [SpriteBytes; 3],
    /// DMA is on.
    pub fetching: u8,
    /// The sprite is shown when the beam reaches its X.
    pub displayed: u8,
    /// The expansion flip-flop is reset: the same row will be fetched again.
    repeating: u8,
    /// The line, cycle and value of what is to be [overheard](Self::overhear) when the chip gets
    /// there. It is empty once the chip has caught up.
    #[serde(skip)]
    pub to_overhear: VecDeque<(u16, u8, u8)>,
}

impl SpriteDma {
    /// The 24 pixels that were last fetched for `sprite`.
    pub fn row(&self, sprite: u8) -> u32 {
        let [left, middle, right] =
            self.finished_rows.each_ref().map(|bytes| bytes.0[usize::from(sprite)]);
        u32::from_be_bytes([left, middle, right, 0])
    }

    /// The enabled sprites whose Y is this line's.
    #[inline(always)]
    pub fn starting(registers: &Registers, raster: u16) -> u8 {
        let enabled = registers.get(SPRITE_ENABLE);
        if enabled == 0 || !registers.has_sprite_y(raster as u8) {
            return 0;
        }
        let here = |sprite| u8::from(registers.sprite_y(sprite) == raster as u8) << sprite;
        (0..8).map(here).sum::<u8>() & enabled
    }

    /// The first line after `line` on which an enabled sprite starts, counting on past the frame's
    /// end. `u16::MAX` if none is enabled.
    pub fn next_start(registers: &Registers, line: u16) -> u16 {
        let next = line + 1;
        let start = |sprite| next + u16::from(registers.sprite_y(sprite).wrapping_sub(next as u8));
        sprites_in(registers.get(SPRITE_ENABLE)).map(start).fold(u16::MAX, u16::min)
    }

    /// Whether `sprite`, whose DMA is on, began in this line.
    pub fn has_just_started(&self, sprite: u8, registers: &Registers, raster: u16) -> bool {
        registers.sprite_y(sprite) == raster as u8
            && self.channels[usize::from(sprite)].mc_base == 0
    }

    /// Whether a sprite may be fetching its last row, so that its DMA ends at the next
    /// [`SPRITE_ROW_END`].
    pub fn may_end(&self) -> bool {
        sprites_in(self.fetching).any(|sprite| {
            let Channel { mc, mc_base, .. } = self.channels[usize::from(sprite)];
            mc == SPRITE_BYTES || mc_base == SPRITE_BYTES - ROW_BYTES
        })
    }

    /// Starts and ends sprites, and moves them on to their next row. All of that happens in
    /// mid-line: after the fetches of sprites 3-7, and before those of sprites 0-2.
    #[inline(always)]
    pub fn decide(&mut self, span: Span, timing: &Timing, registers: &Registers, raster: u16) {
        if span.contains(SPRITE_ROW_END) {
            for sprite in sprites_in(self.fetching & !self.repeating) {
                let channel = &mut self.channels[usize::from(sprite)];
                channel.mc_base = channel.mc;
                if channel.mc_base == SPRITE_BYTES {
                    self.fetching &= !(1 << sprite);
                }
            }
        }
        if span.last < timing.dma_check {
            return;
        }
        let starting = Self::starting(registers, raster);
        if span.first <= timing.dma_check + 1 {
            for sprite in sprites_in(starting & !self.fetching) {
                self.channels[usize::from(sprite)].mc_base = 0;
                self.repeating &= !(1 << sprite);
            }
            self.fetching |= starting;
        }
        if span.contains(EXPANSION_TOGGLE) {
            self.repeating ^= self.fetching & registers.get(SPRITE_EXPAND_Y);
        }
        if span.contains(timing.display_check()) {
            for sprite in sprites_in(self.fetching) {
                let channel = &mut self.channels[usize::from(sprite)];
                channel.mc = channel.mc_base;
            }
            self.displayed = (self.displayed | starting) & self.fetching;
        }
    }

    /// A write to `$D017` in `cycle`. Clearing a sprite's bit ends the repeating of its row at
    /// once. If that happens just before MCBASE is loaded, the sprite goes on from a mixture of MC
    /// and MCBASE, which changes its height (`VICII/spritecrunch`).
    pub fn expand_y_written(&mut self, value: u8, cycle: u8) {
        if cycle == SPRITE_ROW_END - 1 {
            for sprite in sprites_in(self.repeating & !value) {
                let Channel { mc, mc_base, .. } = &mut self.channels[usize::from(sprite)];
                *mc = (0b10_1010 & (*mc_base & *mc)) | (0b01_0101 & (*mc_base | *mc));
            }
        }
        self.repeating &= value;
    }

    /// Makes the p- and s-accesses of `span`, which lies at one end of the line.
    ///
    /// A sprite without DMA has its accesses too, and takes whatever is on the bus. A sprite that
    /// then starts far enough to the right shows those bytes (`VICII/sb_sprite_fetch`).
    pub fn fetch(
        &mut self,
        line: u16,
        span: Span,
        owned: Cycles,
        timing: &Timing,
        registers: &Registers,
        memory: &VideoMemory,
    ) {
        let (first, second) = (timing.sprites_fetched(span, 0), timing.sprites_fetched(span, 1));
        let owns_all = (span.cycles() & !owned) == 0;
        let [left, middle, right] = &mut self.rows;
        left.replace(first, SpriteBytes([FLOATING; 8]));
        middle.replace(second, SpriteBytes([memory.read(IDLE_ADDRESS); 8]));
        right.replace(second, SpriteBytes([FLOATING; 8]));
        for sprite in sprites_in((first | second) & self.fetching) {
            let index = usize::from(sprite);
            let channel = &mut self.channels[index];
            let has_bus = |delay| {
                owns_all || ((owned >> timing.after(timing.pointer_fetch[index], delay)) & 1) != 0
            };
            if (first & (1 << sprite)) != 0 {
                channel.pointer = memory.read(pointer_address(sprite, registers));
                left.0[index] = channel.next_byte(memory, has_bus(0));
            }
            if (second & (1 << sprite)) != 0 {
                middle.0[index] = channel.next_byte(memory, true);
                right.0[index] = channel.next_byte(memory, has_bus(1));
            }
        }
        self.overhear_until(line, span.last, timing);
        let loaded = timing.sprites_loaded(span);
        for (finished, row) in self.finished_rows.iter_mut().zip(self.rows) {
            finished.replace(loaded, row);
        }
    }

    /// Does what [`fetch`](Self::fetch) would up to the end of `line`, while no sprite has DMA.
    pub fn pass_lines(&mut self, line: u16, timing: &Timing, memory: &VideoMemory) {
        // Each line's fetches replace what was overheard in the line before.
        let earlier = self.to_overhear.partition_point(|&(at_line, ..)| at_line < line);
        self.to_overhear.drain(..earlier);
        self.rows =
            [FLOATING, memory.read(IDLE_ADDRESS), FLOATING].map(|byte| SpriteBytes([byte; 8]));
        self.overhear_until(line, timing.cycles, timing);
    }

    #[inline(always)]
    fn overhear_until(&mut self, line: u16, cycle: u8, timing: &Timing) {
        let is_due = |&mut (at_line, at_cycle, _): &mut _| (at_line, at_cycle) <= (line, cycle);
        while let Some((_, cycle, value)) = self.to_overhear.pop_front_if(is_due) {
            self.overhear(cycle, timing, value);
        }
    }

    /// The processor is reading or writing a VIC register in `cycle`, which puts `value` on the
    /// chip's internal bus. If a sprite has an s-access in that phase, it takes this value.
    pub fn overhear(&mut self, cycle: u8, timing: &Timing, value: u8) {
        if let Some((sprite, byte)) = timing.phase_2_fetch[usize::from(cycle)] {
            self.rows[usize::from(byte)].0[usize::from(sprite)] = value;
        }
    }

    /// What phase 1 of `cycle` has just read, if that belongs to a sprite.
    pub fn phase_1_data(
        &self,
        cycle: u8,
        timing: &Timing,
        registers: &Registers,
        memory: &VideoMemory,
    ) -> Option<u8> {
        let pointer = Self::pointer_address_in(cycle, timing, registers);
        let row = || Some(self.rows[1].0[usize::from(fetched_in(cycle, 1, timing)?)]);
        pointer.map(|address| memory.read(address)).or_else(row)
    }

    /// Where the p-access of `cycle` reads, if it has one.
    pub fn pointer_address_in(cycle: u8, timing: &Timing, registers: &Registers) -> Option<u16> {
        fetched_in(cycle, 0, timing).map(|sprite| pointer_address(sprite, registers))
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self) -> bool {
        self.channels.iter().all(|channel| (channel.mc | channel.mc_base) <= MC_MASK)
    }
}

impl Channel {
    fn next_byte(&mut self, memory: &VideoMemory, has_bus: bool) -> u8 {
        let address = (u16::from(self.pointer) << 6) | u16::from(self.mc);
        self.mc = (self.mc + 1) & MC_MASK;
        if has_bus { memory.read(address) } else { FLOATING }
    }
}

fn pointer_address(sprite: u8, registers: &Registers) -> u16 {
    registers.matrix_base() | POINTERS | u16::from(sprite)
}

/// The sprite whose pointer fetch lies `delay` cycles before `cycle`.
fn fetched_in(cycle: u8, delay: u8, timing: &Timing) -> Option<u8> {
    sprites_in(timing.sprites_fetched(Span::new(cycle, cycle), delay)).next()
}
