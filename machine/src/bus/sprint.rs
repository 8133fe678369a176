//! The board as the hot loop sees it: the same accesses, with most of their tests left out.
//!
//! An instruction reads its own bytes in its first three cycles (JSR's last byte apart). If no
//! deadline falls into those cycles and the bytes are plain memory, these reads need no test. Any
//! other access is tested for a deadline and for plain memory, and goes to the [`Board`] if either
//! test fails.

use super::Board;
use super::memory::{Memory, Place};
use crate::cpu::{Attempt, Bus, CODE_LEN, Cpu};

/// A run of instructions, none of which begins just before a deadline. Its state fits into the
/// host's registers.
pub(crate) struct Sprint<'a> {
    board: &'a mut Board,
    /// The board's clock, which is brought up to date only when the board is asked to do something.
    clock: u64,
    /// Once the clock has reached this, no instruction begins and the board makes every access.
    limit: u64,
    /// The address of the present instruction, and where the memory keeps its bytes.
    code: (u16, Place),
}

impl<'a> Sprint<'a> {
    #[inline(always)]
    pub fn new(board: &'a mut Board) -> Self {
        Self { clock: board.clock, limit: board.sprint_limit(), code: (0, Place::default()), board }
    }

    /// Gets ready for the instruction at `address`. Returns false if the sprint cannot run it.
    #[inline(always)]
    pub fn begin(&mut self, address: u16) -> bool {
        let place = self.board.memory.place_of_code(address);
        self.code = (address, place);
        self.is_plain(place) && !Memory::may_leave_block(address)
    }

    /// Gives the clock back to the board.
    #[inline(always)]
    pub fn finish(self) {
        self.board.clock = self.clock;
    }

    /// Whether a read from `place` is all that happens in the next cycle.
    #[inline(always)]
    fn is_plain(&self, place: Place) -> bool {
        self.clock < self.limit && place.is_plain()
    }

    /// Reads from memory if that is enough, and otherwise leaves it to the `board_read`.
    #[inline(always)]
    fn read_or(&mut self, address: u16, board_read: impl Fn(&mut Board, u16) -> u8) -> u8 {
        let place = self.board.memory.place_of_data(address);
        if self.is_plain(place) {
            self.clock += 1;
            self.board.memory.byte_at(place, 0)
        } else {
            self.hand_over(move |board| board_read(board, address))
        }
    }

    /// Has the board make an access.
    #[inline(always)]
    fn hand_over<T>(&mut self, access: impl FnOnce(&mut Board) -> T) -> T {
        let (result, limit) = self.board.access_for_sprint(self.clock, access);
        (self.clock, self.limit) = (self.board.clock, limit);
        result
    }
}

impl Board {
    #[inline(always)]
    fn sprint_limit(&self) -> u64 {
        self.deadline.saturating_sub(CODE_LEN.into()).min(self.stop_at)
    }

    /// Makes an `access` in the cycle after `clock`. Returns its result, and the sprint's new limit.
    /// This is kept out of line, as every instruction would otherwise have several copies.
    #[cold]
    #[inline(never)]
    fn access_for_sprint<T>(
        &mut self,
        clock: u64,
        access: impl FnOnce(&mut Self) -> T,
    ) -> (T, u64) {
        self.clock = clock;
        (access(self), self.sprint_limit())
    }
}

// Inlining the accesses into every instruction makes a release build fast, but is slow to compile.
impl Bus for Sprint<'_> {
    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        let (start, place) = self.code;
        self.clock += 1;
        self.board.memory.byte_at(place, address.wrapping_sub(start))
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        self.read_or(address, Board::read)
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_data(&mut self, address: u16) -> u8 {
        self.read_or(address, Board::read_data)
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn touch(&mut self, address: u16) {
        if self.clock < self.limit && !self.board.memory.is_io(address) {
            self.clock += 1;
        } else {
            self.hand_over(move |board| board.touch(address));
        }
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        if self.clock < self.limit && !self.board.store_needs_care(address) {
            self.clock += 1;
            self.board.memory.write(address, value);
        } else {
            self.hand_over(move |board| board.write(address, value));
        }
    }

    #[inline(always)]
    fn was_stalled(&self) -> bool {
        self.board.was_stalled_in(self.clock)
    }

    #[inline(always)]
    fn interrupt_possible(&self) -> bool {
        self.board.lines.possible(self.clock)
    }

    #[inline(always)]
    fn irq_sampled(&self, attempt: Attempt) -> bool {
        self.board.irq_sampled_in(self.clock, attempt)
    }

    #[inline(always)]
    fn nmi_sampled(&self) -> bool {
        self.board.lines.nmi_before(self.clock)
    }

    #[inline(always)]
    fn acknowledge_nmi(&mut self) {
        self.board.acknowledge_nmi();
    }

    #[inline(always)]
    fn run_undocumented(&mut self, cpu: &mut Cpu, opcode: u8) {
        self.hand_over(move |board| cpu.execute_undocumented(board, opcode));
    }
}
