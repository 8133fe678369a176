//! Keeping the chips in step with the processor.
//!
//! In lazy mode a chip is not stepped in every cycle. It falls behind, and catches up when the
//! processor accesses it or when its deadline comes. The deadline is the first cycle in which the
//! chip might change IRQ, NMI or BA. One that is too early only costs time; one that is too late is
//! a bug. In eager mode every cycle is a deadline, and tests compare the two modes.

use super::Board;
use crate::Stepping;
use crate::cia::Cia;
use crate::sid::Sid;
use crate::vic::{BA_WARNING, Lag, Outlook};

/// Stands for the byte that the processor has on the bus, in cycles where the VIC does not use it.
/// Any cycle in which the VIC does is a deadline, and the VIC then gets the true byte.
pub(super) const UNSEEN_DATA: u8 = 0xFF;
/// How many cycles the CIAs and the SID may be behind when the machine has stopped.
const MAX_ARREARS: u64 = 64;

/// A chip, with the last cycle that it has run and its next deadline.
#[derive(Clone, Debug)]
pub(super) struct Lazy<T> {
    pub chip: T,
    clock: u64,
    deadline: u64,
}

impl<T> Lazy<T> {
    /// A chip that has run up to and including the cycle `clock`.
    pub fn new(chip: T, clock: u64) -> Self {
        Self { chip, clock, deadline: 0 }
    }

    /// The cycles that the chip has to run to reach `now`.
    pub fn arrears(&self, now: u64) -> u64 {
        now - self.clock
    }

    /// A copy of the chip that has been brought to `now` by `advance`.
    fn copy_at(&self, now: u64, advance: fn(&mut T, u64)) -> T
    where
        T: Clone,
    {
        let mut chip = self.chip.clone();
        advance(&mut chip, self.arrears(now));
        chip
    }

    /// Counts the chip as having reached `now`, and returns the cycles that the caller must run it
    /// for.
    pub fn take_arrears(&mut self, now: u64) -> u64 {
        now - std::mem::replace(&mut self.clock, now)
    }
}

impl Board {
    /// Serves the chips whose deadline is this cycle, in which the processor puts `data` on the bus.
    #[inline(never)]
    pub(super) fn attend(&mut self, data: u8) {
        let eager = self.stepping == Stepping::Eager;
        let holds_bus = self.vic.chip.ba_low() && self.vic.arrears(self.clock) > 0;
        if eager || self.clock >= self.vic.deadline || holds_bus {
            self.run_vic(data);
            self.schedule_vic();
        }
        for index in 0..self.cias.len() {
            if eager || self.clock >= self.cias[index].deadline {
                self.catch_up_cia(index);
                self.schedule_cia(index);
            }
        }
        if eager {
            self.serial.catch_up(self.clock);
            self.catch_up_sid();
            self.catch_up_mouse();
        }
        self.update_lines();
    }

    /// As [`attend`](Self::attend). But a write does not wait for BA, and the VIC fetches nothing in
    /// the first cycles of a stall, so it can stay behind until the processor's next read.
    #[inline(never)]
    pub(super) fn attend_before_write(&mut self, data: u8) {
        let is_for_vic_alone = self.cias.iter().all(|cia| self.clock < cia.deadline);
        // A write can start an REU, which needs BA's true level at once.
        if !(self.is_in_foreseen_stall(BA_WARNING.into())
            && is_for_vic_alone
            && self.socket.reu.is_none())
        {
            self.attend(data);
        }
    }

    /// Whether the clock is in the first `cycles` of a *foreseen stall*: BA falls at the VIC's
    /// deadline, and its outlook said for how long. The VIC may not have run that far yet.
    fn is_in_foreseen_stall(&self, cycles: u64) -> bool {
        self.clock.wrapping_sub(self.vic.deadline) < self.vic_stall.min(cycles)
    }

    /// As [`attend`](Self::attend), then lets time pass for as long as BA is low.
    #[inline(never)]
    pub(super) fn attend_before_read(&mut self, address: u16) {
        let data = if self.is_register(address) { UNSEEN_DATA } else { self.memory.read(address) };
        let first_attempt = self.clock;
        // If the VIC has foreseen a stall from here on, it can catch up at the stall's end.
        if self.is_in_foreseen_stall(u64::MAX) {
            self.vic.deadline += std::mem::take(&mut self.vic_stall);
            self.clock = self.next_chip_deadline().max(self.clock);
            self.run_vic(data);
            self.schedule_vic();
        }
        self.attend(data);
        if self.vic.chip.ba_low() || self.clock > first_attempt {
            while self.vic.chip.ba_low() {
                self.clock = self.next_chip_deadline();
                self.attend(data);
            }
            self.stall = (first_attempt, self.clock);
        }
    }

    /// Lets `cycles` pass without the processor.
    pub fn wait(&mut self, cycles: u64) {
        let end = self.clock + cycles;
        while self.clock < end {
            self.clock = self.deadline.clamp(self.clock + 1, end);
            self.attend(UNSEEN_DATA);
        }
    }

    /// Called when a run stops, so that the chips can be inspected. The VIC and the drives catch up
    /// fully. The CIAs and the SID may stay a little behind, which saves much time when a caller
    /// runs one instruction at a time. To inspect those, use [`present_cia`](Self::present_cia) and
    /// [`present_sid`](Self::present_sid).
    pub fn catch_up(&mut self) {
        self.serial.catch_up(self.clock);
        self.catch_up_vic();
        for index in 0..self.cias.len() {
            if self.cias[index].arrears(self.clock) > MAX_ARREARS {
                self.catch_up_cia(index);
            }
        }
        if self.sid.arrears(self.clock) + self.sid.chip.owed_cycles() > MAX_ARREARS {
            self.catch_up_sid();
        }
    }

    pub(super) fn present_cia(&self, index: usize) -> Cia {
        self.cias[index].copy_at(self.clock, Cia::advance)
    }

    pub(super) fn present_sid(&self) -> Sid {
        self.sid.copy_at(self.clock, Sid::advance)
    }

    fn run_vic(&mut self, processor_data: u8) {
        if self.vic_copy.is_some() {
            self.adopt_vic_copy();
        }
        let cycles = self.vic.take_arrears(self.clock);
        let memory = self.memory.video(self.vic_bank, processor_data);
        self.vic.chip.advance(cycles, self.stepping, &memory, &mut self.canvas);
    }

    /// If a search's copy has not passed the present, it replaces the VIC, which saves running
    /// those cycles twice. But the copy drew nothing, and knows of no access since the search.
    #[inline(never)]
    fn adopt_vic_copy(&mut self) {
        if let Some((clock, chip)) = self.vic_copy.take()
            && clock <= self.clock
            && !self.canvas.drawing
            && !self.vic.chip.has_early_accesses()
        {
            (self.vic.clock, self.vic.chip) = (clock, *chip);
        }
    }

    #[inline(always)]
    pub(super) fn vic_lag(&self) -> Lag {
        Lag { cycles: self.vic.arrears(self.clock), was_searched: self.vic_copy.is_some() }
    }

    pub(super) fn catch_up_vic(&mut self) {
        if self.vic.arrears(self.clock) > 0 {
            self.run_vic(UNSEEN_DATA);
        }
    }

    pub(super) fn catch_up_cia(&mut self, index: usize) {
        let cia = &mut self.cias[index];
        match cia.take_arrears(self.clock) {
            1 => cia.chip.step(),
            cycles => cia.chip.advance(cycles),
        }
    }

    pub fn catch_up_sid(&mut self) {
        match (self.sid.take_arrears(self.clock), &mut self.sound) {
            (cycles, Some(sound)) => sound.advance(&mut self.sid.chip, cycles),
            (1, None) if self.stepping == Stepping::Eager => self.sid.chip.step(),
            (cycles, None) => self.sid.chip.advance(cycles),
        }
    }

    /// Makes the SID ready for an access. While nobody listens, it runs only what that needs.
    pub(super) fn prepare_sid(&mut self) {
        match self.sound.is_some() || self.stepping == Stepping::Eager {
            true => self.catch_up_sid(),
            false => {
                let cycles = self.sid.take_arrears(self.clock);
                self.sid.chip.put_off(cycles);
            }
        }
    }

    /// Sets the deadline of a VIC that has caught up.
    pub(super) fn schedule_vic(&mut self) {
        self.schedule_polled_vic(false);
    }

    /// As [`schedule_vic`](Self::schedule_vic). If the program `polls` the flags of collisions, the
    /// deadline comes before the next one is set, as it does while they can interrupt.
    pub(super) fn schedule_polled_vic(&mut self, polls: bool) {
        let mut outlook = match self.stepping {
            Stepping::Eager => Outlook::NONE,
            Stepping::Lazy => self.vic.chip.outlook(),
        };
        self.vic_copy = None;
        if polls || self.vic.chip.may_raise_collision() {
            let memory = self.memory.video(self.vic_bank, UNSEEN_DATA);
            let (shortened, copy) =
                self.vic.chip.until_collision(outlook, &memory, &mut self.canvas);
            outlook = shortened;
            self.vic_copy = copy.map(|copy| (self.clock + outlook.quiet, copy));
        }
        (self.vic.deadline, self.vic_stall) = (self.clock + outlook.quiet, outlook.stall);
        self.vic_fetches = self.vic.chip.fetch_set().in_bank(self.vic_bank);
    }

    /// Call it after changing memory that a VIC which has caught up may read.
    pub(super) fn video_memory_changed(&mut self) {
        self.vic_copy = None;
        if self.vic.chip.may_raise_collision() {
            self.schedule_vic();
            self.update_lines();
        }
    }

    /// Sets the deadline of a CIA that has caught up.
    pub(super) fn schedule_cia(&mut self, index: usize) {
        let cia = &mut self.cias[index];
        cia.deadline = self.clock.saturating_add(cia.chip.quiet_cycles());
    }

    /// Passes the chips' interrupt outputs to the processor, and finds the board's next deadline.
    /// Call it whenever a chip has been rescheduled.
    pub(super) fn update_lines(&mut self) {
        let [cia1, cia2] = &self.cias;
        let irq = self.vic.chip.irq() | cia1.chip.irq() | self.socket.irq;
        self.lines.set(irq, cia2.chip.irq(), self.clock);
        self.deadline =
            if self.vic.chip.ba_low() { self.clock + 1 } else { self.next_chip_deadline() };
    }

    pub(super) fn next_chip_deadline(&self) -> u64 {
        match self.stepping {
            Stepping::Eager => self.clock + 1,
            Stepping::Lazy => {
                self.vic.deadline.min(self.cias[0].deadline).min(self.cias[1].deadline)
            }
        }
    }
}
