//! The vertical half of the sprites: when they are fetched, and from where.

use serde::{Deserialize, Serialize};

use super::memory::{IDLE_ADDRESS, VideoMemory};
use super::registers::{Registers, SPRITE_ENABLE, SPRITE_EXPAND_Y};
use super::sprites_in;
use super::timing::{Cycles, SPRITE_ROW_END, Span, Timing};

/// The pointers are the last eight bytes of the video matrix's kilobyte.
const POINTERS: u16 = 0x3F8;
const MC_MASK: u8 = 0x3F;
const SPRITE_BYTES: u8 = 63;
/// The cycle in which the expansion flip-flops of Y-expanded sprites turn over.
const EXPANSION_TOGGLE: u8 = 56;
/// What a phase 2 access finds while the VIC does not have the bus.
const FLOATING: u8 = 0xFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    pointer: u8,
    mc: u8,
    mc_base: u8,
    /// The three bytes of the latest s-accesses.
    row: [u8; 3],
    /// The latest row that was complete, from bit 31 down.
    finished_row: u32,
}

/// In the masks, bit n is sprite n.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SpriteDma {
    channels: [Channel; 8],
    /// DMA is on.
    pub fetching: u8,
    /// The sprite is shown when the beam reaches its X.
    pub displayed: u8,
    /// The expansion flip-flop is reset: the same row will be fetched again.
    repeating: u8,
}

impl SpriteDma {
    /// The 24 pixels that were last fetched for `sprite`.
    pub fn row(&self, sprite: u8) -> u32 {
        self.channels[usize::from(sprite)].finished_row
    }

    /// The enabled sprites whose Y is this line's.
    pub fn starting(registers: &Registers, raster: u16) -> u8 {
        sprites_in(registers.get(SPRITE_ENABLE))
            .filter(|&sprite| registers.sprite_y(sprite) == raster as u8)
            .fold(0, |mask, sprite| mask | 1 << sprite)
    }

    /// The decisions of a span, which all fall between the fetches at the start of a line (sprites
    /// 3-7) and those at its end (sprites 0-2).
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

    /// A write to `$D017` in `cycle`. Clearing a bit sets its flip-flop at once; just before MCBASE
    /// is loaded, that mixes the old and new counts ("sprite crunch").
    pub fn expand_y_written(&mut self, value: u8, cycle: u8) {
        if cycle == SPRITE_ROW_END - 1 {
            for sprite in sprites_in(self.repeating & !value) {
                let Channel { mc, mc_base, .. } = &mut self.channels[usize::from(sprite)];
                *mc = 0b10_1010 & (*mc_base & *mc) | 0b01_0101 & (*mc_base | *mc);
            }
        }
        self.repeating &= value;
    }

    /// The p- and s-accesses in `span`, which lies at one end of the line. They are made with DMA
    /// off as well, and what they pick up then shows if a sprite starts far enough to the right.
    pub fn fetch(
        &mut self,
        span: Span,
        owned: Cycles,
        timing: &Timing,
        registers: &Registers,
        memory: &VideoMemory,
    ) {
        for (sprite, &cycle) in (0..8).zip(&timing.pointer_fetch) {
            let channel = &mut self.channels[usize::from(sprite)];
            let fetching = self.fetching & 1 << sprite != 0;
            let next = timing.after(cycle, 1);
            if span.contains(cycle) {
                channel.row[0] = FLOATING;
                if fetching {
                    channel.pointer = read_pointer(sprite, registers, memory);
                    channel.row[0] = channel.next_byte(memory, owned >> cycle & 1 != 0);
                }
            }
            if span.contains(next) {
                (channel.row[1], channel.row[2]) = if fetching {
                    (
                        channel.next_byte(memory, true),
                        channel.next_byte(memory, owned >> next & 1 != 0),
                    )
                } else {
                    (memory.read(IDLE_ADDRESS), FLOATING)
                };
            }
            if span.contains(timing.after(cycle, 2)) {
                let [left, middle, right] = channel.row;
                channel.finished_row = u32::from_be_bytes([left, middle, right, 0]);
            }
        }
    }

    /// The processor has the bus in `cycle` and is exchanging `value` with a VIC register. That
    /// puts it on the chip's internal bus, where a sprite's phase 2 access finds it.
    pub fn overhear(&mut self, cycle: u8, timing: &Timing, value: u8) {
        for (channel, &fetch) in self.channels.iter_mut().zip(&timing.pointer_fetch) {
            if cycle == fetch {
                channel.row[0] = value;
            } else if cycle == timing.after(fetch, 1) {
                channel.row[2] = value;
            }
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
        (0..8).zip(timing.pointer_fetch).find_map(|(sprite, fetch)| {
            if cycle == fetch {
                Some(read_pointer(sprite, registers, memory))
            } else {
                (cycle == timing.after(fetch, 1)).then(|| self.channels[usize::from(sprite)].row[1])
            }
        })
    }
}

impl Channel {
    fn next_byte(&mut self, memory: &VideoMemory, has_bus: bool) -> u8 {
        let address = u16::from(self.pointer) << 6 | u16::from(self.mc);
        self.mc = (self.mc + 1) & MC_MASK;
        if has_bus { memory.read(address) } else { FLOATING }
    }
}

fn read_pointer(sprite: u8, registers: &Registers, memory: &VideoMemory) -> u8 {
    memory.read(registers.matrix_base() | POINTERS | u16::from(sprite))
}
