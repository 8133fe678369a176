//! Serving the processor while the chip is behind.
//!
//! Programs poll registers and flash the border thousands of times in a frame. Catching up for each
//! access would be slow, and is seldom needed: the beam's place follows from the clock, and many
//! accesses change nothing that the missed cycles could notice. Here `cycles` is always how far the
//! chip is behind. No frame begins in those cycles, no interrupt comes, and the chip does not own
//! the bus.

use super::memory::{IDLE_ADDRESS, may_be_idle_address, refresh_address};
use super::registers::{
    BORDER_COLOUR, GRAPHICS_COLLISIONS, INTERRUPT_LATCH, LAST, REGISTER_MASK, SPRITE_COLLISIONS,
    SPRITE_X_HIGH, unconnected,
};
use super::sprite_dma::SpriteDma;
use super::timing::{GRAPHICS_FETCH, REFRESH};
use super::{GRAPHICS_COLLISION_INTERRUPT, SPRITE_COLLISION_INTERRUPT, Vic, Video, VideoMemory};

/// What the board knows of a chip that it has left behind.
#[derive(Clone, Copy)]
pub(crate) struct Lag {
    pub cycles: u64,
    /// A [search](Vic::until_collision) has found that no collision sets a flag in the quiet cycles.
    pub was_searched: bool,
}

/// The latest accesses in cycles that the chip has yet to reach. An access has effects in the next
/// cycle or two, which the chip must still know of if it stops there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct EarlyAccesses {
    write: Option<EarlyWrite>,
    /// How far the chip was behind when `$D01E` and `$D01F` were read.
    collision_reads: [Option<u64>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct EarlyWrite {
    /// How far the chip was behind.
    cycles: u64,
    register: u8,
    old_value: u8,
}

impl Vic {
    /// As [`read`](Self::read). `None` if the chip has to catch up for it.
    #[inline(always)]
    pub fn read_ahead(&mut self, lag: Lag, register: u8) -> Option<u8> {
        match register & REGISTER_MASK {
            register @ (SPRITE_COLLISIONS | GRAPHICS_COLLISIONS) => {
                return self.read_collisions_ahead(lag, register);
            }
            INTERRUPT_LATCH if !lag.was_searched && self.may_flag_collision() => return None,
            _ => {}
        }
        let place @ (line, _) = self.place_after(lag.cycles)?;
        let value = self.peek_in_line(register, line);
        self.overhear_later(lag, place, value).then_some(value)
    }

    /// A collision register can be read ahead if it is clear, and is sure to stay so.
    #[inline(never)]
    fn read_collisions_ahead(&mut self, lag: Lag, register: u8) -> Option<u8> {
        let (collisions, kind) = match register {
            SPRITE_COLLISIONS => (&self.sprite_collisions, SPRITE_COLLISION_INTERRUPT),
            _ => (&self.graphics_collisions, GRAPHICS_COLLISION_INTERRUPT),
        };
        if collisions.peek() != 0 || self.may_collide(kind) {
            return None;
        }
        let place = self.place_after(lag.cycles)?;
        self.overhear_later(lag, place, 0).then(|| {
            self.early.collision_reads[usize::from(register - SPRITE_COLLISIONS)] =
                Some(lag.cycles);
            0
        })
    }

    /// Whether a search for collisions would let further reads of `register` be made ahead.
    pub fn is_worth_a_search(&self, register: u8) -> bool {
        (register & REGISTER_MASK) == INTERRUPT_LATCH && self.may_flag_collision()
    }

    /// As [`write`](Self::write). Returns false, having done nothing, if the chip has to catch up
    /// for it.
    #[inline(always)]
    pub fn write_ahead(&mut self, lag: Lag, register: u8, value: u8, is_drawing: bool) -> bool {
        let register = register & REGISTER_MASK;
        if self.may_come_early(register, value, is_drawing)
            && let Some(place) = self.place_after(lag.cycles)
            && self.overhear_later(lag, place, value)
        {
            let old_value = self.registers.get(register);
            self.early.write = Some(EarlyWrite { cycles: lag.cycles, register, old_value });
            self.registers.set(register, value);
            return true;
        }
        false
    }

    /// Whether the missed cycles would run just the same with this value in the register.
    #[inline(always)]
    fn may_come_early(&self, register: u8, value: u8, is_drawing: bool) -> bool {
        let is_sprite_x = register < SPRITE_X_HIGH && register.is_multiple_of(2);
        match register {
            BORDER_COLOUR..=LAST if !is_drawing => true,
            // A write acknowledges interrupts, whatever was written before.
            INTERRUPT_LATCH => false,
            _ if self.registers.get(register) == (value & !unconnected(register)) => true,
            _ => is_sprite_x && !self.is_in_play(register / 2),
        }
    }

    /// Predicts what [`phase_1_data`](Self::phase_1_data) would give. `None` if the chip has to
    /// catch up for it.
    ///
    /// Every read of colour RAM needs this byte, and a program that scrolls the screen makes several
    /// in each line.
    pub fn foresee_phase_1_data(&self, cycles: u64, memory: &VideoMemory) -> Option<u8> {
        let (line, cycle) = self.place_after(cycles).filter(|_| !self.ba_low())?;
        Some(memory.read(if GRAPHICS_FETCH.contains(cycle) {
            self.matrix.address_ahead(self.cycle, (line - self.line, cycle), &self.registers)?
        } else if REFRESH.contains(cycle) {
            refresh_address(line, cycle)
        } else {
            let timing = self.video.timing();
            SpriteDma::pointer_address_in(cycle, timing, &self.registers).unwrap_or(IDLE_ADDRESS)
        }))
    }

    /// Whether the chip has to catch up before a write to `address`, which is in its fetch set.
    pub fn may_have_read(&self, cycles: u64, address: u16) -> bool {
        self.place_after(cycles).is_some_and(|(line, _)| {
            may_be_idle_address(address)
                || self.matrix.may_read_within(self.cycle, line - self.line, address)
        })
    }

    /// Whether an access that was made ahead has left something for the chip to meet.
    pub fn has_early_accesses(&self) -> bool {
        self.early != EarlyAccesses::default() || !self.sprite_dma.to_overhear.is_empty()
    }

    /// Called when the chip has caught up by `cycles`. Leaves it as the latest accesses would have,
    /// had they been made in their own time.
    #[inline(always)]
    pub(super) fn meet_early_accesses(&mut self, cycles: u64) {
        if let Some(write) = self.early.write.take()
            && write.cycles == cycles
        {
            self.before_access.insert(self.registers).set(write.register, write.old_value);
        }
        if self.early.collision_reads != [None; 2] {
            let reads = std::mem::take(&mut self.early.collision_reads);
            let registers = [&mut self.sprite_collisions, &mut self.graphics_collisions];
            for (register, read) in registers.into_iter().zip(reads) {
                if let Some(read) = read {
                    register.was_cleared(cycles - read);
                }
            }
            if reads.contains(&Some(cycles)) {
                self.unsettle();
            }
        }
    }

    /// The line and the cycle that the processor is in, if it is ahead of the chip.
    #[inline(always)]
    fn place_after(&self, cycles: u64) -> Option<(u16, u8)> {
        let passed = u32::from(self.cycle) + cycles.checked_sub(1)? as u32;
        // Dividing by a constant is several times quicker.
        let (lines, cycle) = match self.video {
            Video::Pal => (passed / Video::PAL_LINE, passed % Video::PAL_LINE),
            Video::Ntsc => (passed / Video::NTSC_LINE, passed % Video::NTSC_LINE),
        };
        Some((self.line + lines as u16, cycle as u8 + 1))
    }

    /// A sprite that is fetched in the cycle of a register access takes that access's byte as
    /// pixels. This queues the byte until the chip gets there. Returns false if the chip must catch
    /// up instead, because those pixels could cause a collision that no search has seen.
    #[inline(always)]
    fn overhear_later(&mut self, lag: Lag, (line, cycle): (u16, u8), value: u8) -> bool {
        if let Some((sprite, _)) = self.video.timing().phase_2_fetch[usize::from(cycle)] {
            if (lag.was_searched || self.may_raise_collision()) && self.is_in_play(sprite) {
                return false;
            }
            self.sprite_dma.to_overhear.push_back((line, cycle, value));
        }
        true
    }
}
