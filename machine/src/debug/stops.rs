//! Deciding whether the machine is to stop for a breakpoint, a stride or awaited memory.
//!
//! The *hot loop*, which runs instruction after instruction, knows nothing of these. To *arm* one is to
//! make that loop end wherever it might apply. The run loop then asks [`Machine::find_stop`].

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::awaited::Awaited;
use super::stride::Striding;
use super::{Access, Accesses, Bank, Breakpoint, Hit, Target, Trigger};
use crate::cpu::opcode::BRK;
use crate::{DriveNumber, Machine, Stop};

#[derive(Default)]
pub(crate) struct Stops {
    /// False only if there is nothing to stop for.
    pub is_armed: bool,
    pub(super) breakpoints: BTreeMap<u32, Breakpoint>,
    pub(super) last_number: u32,
    pub(super) stride: Option<Striding>,
    pub(super) awaited: Option<Awaited>,
    pub hits: Vec<Hit>,
    /// Whether a breakpoint needs a look at every instruction.
    sees_every_step: bool,
    /// The addresses that have been flagged in the table of watches.
    flagged: Vec<RangeInclusive<u16>>,
    /// For the C-64 and each drive, the last place that was examined. A run that begins there must
    /// not stop there again.
    examined: [Option<Place>; 1 + DriveNumber::ALL.len()],
    /// The cycle up to which the beam has been followed.
    beam_followed_to: u64,
}

/// Where a processor is, between two instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Before { pc: u16, cycle: u64 },
    Jammed,
}

/// Something that has happened, which breakpoints may be waiting for.
#[derive(Clone, Copy)]
enum Happening<'a> {
    Arrival(Place),
    Accesses(&'a [Access]),
    /// The beam has moved on since this cycle.
    Beam(u64),
}

/// Each processor, with its index in [`Stops::examined`].
fn targets() -> impl Iterator<Item = (usize, Target)> {
    [Target::C64].into_iter().chain(DriveNumber::ALL.map(Target::Drive)).enumerate()
}

impl Stops {
    /// A fresh set with only these breakpoints, for a search of the past.
    pub fn with(breakpoints: impl IntoIterator<Item = (u32, Breakpoint)>) -> Self {
        Self { breakpoints: breakpoints.into_iter().collect(), ..Self::default() }
    }

    fn enabled(&self) -> impl Iterator<Item = &Breakpoint> {
        self.breakpoints.values().filter(|breakpoint| breakpoint.enabled)
    }

    /// The C-64's ranges that have a breakpoint on any of the `wanted` accesses.
    fn ranges(&self, wanted: fn(Accesses) -> bool) -> Vec<(Accesses, RangeInclusive<u16>)> {
        let range = |breakpoint: &Breakpoint| match &breakpoint.trigger {
            Trigger::Access(accesses, range) if wanted(*accesses) => {
                Some((*accesses, range.clone()))
            }
            _ => None,
        };
        self.enabled().filter(|it| it.target == Target::C64).filter_map(range).collect()
    }

    fn concerns(&self, target: Target) -> bool {
        self.stride.is_some_and(|stride| stride.target == target)
            || self.enabled().any(|breakpoint| breakpoint.target == target)
    }

    pub(super) fn breaks_at(&self, address: u16) -> bool {
        self.flagged.iter().any(|range| range.contains(&address))
    }

    pub(super) fn needs_single_steps(&self) -> bool {
        self.sees_every_step || self.stride.is_some()
    }

    pub(super) fn stride_of(&mut self, target: Target) -> Option<&mut Striding> {
        self.stride.as_mut().filter(|stride| stride.target == target)
    }
}

impl Machine {
    /// Puts `stops` in place of the present ones, which it returns.
    pub(crate) fn exchange_stops(&mut self, mut stops: Stops) -> Stops {
        stops.flagged = std::mem::take(&mut self.debugger.stops.flagged);
        std::mem::swap(&mut stops, &mut self.debugger.stops);
        self.arm_stops();
        self.pass_present_stops();
        stops
    }

    /// Has the hot loop end wherever a stop might apply. Call it after any change of the stops.
    pub(super) fn arm_stops(&mut self) {
        let stops = &mut self.debugger.stops;
        stops.is_armed =
            stops.enabled().next().is_some() || stops.stride.is_some() || stops.awaited.is_some();
        let sees_every_step =
            stops.enabled().any(|it| it.trigger == Trigger::Brk || it.target != Target::C64);
        stops.sees_every_step = sees_every_step;

        let mut watchpoints = stops.ranges(|accesses| accesses.load || accesses.store);
        watchpoints.extend(stops.awaited.iter().flat_map(Awaited::watchpoints));
        self.board.set_watchpoints(&watchpoints);

        let executed = stops.ranges(|accesses| accesses.execute);
        let flagged: Vec<_> = executed.into_iter().map(|(_, range)| range).collect();
        let unflagged = std::mem::replace(&mut stops.flagged, flagged.clone());
        for address in unflagged.into_iter().chain(flagged).flatten() {
            self.update_watch(address);
        }
    }

    /// Counts where the processors are now as examined, so that the next run moves on from there.
    pub(super) fn pass_present_stops(&mut self) {
        for (index, target) in targets() {
            self.debugger.stops.examined[index] = self.place_of(target);
        }
        self.debugger.stops.beam_followed_to = self.cycle();
    }

    /// Called as a run begins.
    pub(crate) fn prepare_stops(&mut self) {
        self.debugger.stops.hits.clear();
        for drive in DriveNumber::ALL {
            let is_wanted = self.debugger.stops.concerns(Target::Drive(drive));
            if let Some(trace) = self.board.serial.trace_of(drive) {
                trace.is_on = is_wanted;
                if !is_wanted {
                    trace.steps.clear();
                }
            }
        }
    }

    /// Examines what has happened since the last call.
    pub(crate) fn find_stop(&mut self) -> Option<Stop> {
        let mut has_stepped = self.examine_c64();
        if self.debugger.stops.needs_single_steps() {
            for (index, target) in targets() {
                if let Target::Drive(drive) = target
                    && self.debugger.stops.concerns(target)
                {
                    has_stepped = has_stepped || self.examine_drive(index, drive);
                }
            }
        }
        if !self.debugger.stops.hits.is_empty() || has_stepped {
            self.debugger.stops.stride = None;
            return Some(if self.hits().is_empty() { Stop::Stepped } else { Stop::Hit });
        }
        self.has_awaited_memory().then(|| {
            self.await_memory(0, &[], 0);
            Stop::Matched
        })
    }

    /// Returns whether a stride is complete.
    fn examine_c64(&mut self) -> bool {
        if !self.debugger.stops.breakpoints.is_empty() {
            if !self.board.accesses().is_empty() {
                let (accesses, pc) = (self.board.accesses().to_vec(), self.debugger.history.last());
                self.count_hits(Target::C64, Happening::Accesses(&accesses), pc);
            }
            self.follow_beam();
        }
        self.board.forget_accesses();
        self.examine_place(0, Target::C64)
    }

    fn follow_beam(&mut self) {
        let (now, video) = (self.cycle(), self.video());
        let since = std::mem::replace(&mut self.debugger.stops.beam_followed_to, now);
        let next_after = |cycle: u64, stops: &Stops| {
            let due = stops.enabled().filter_map(|breakpoint| match breakpoint.trigger {
                Trigger::Raster(raster) => Some(raster.next_after(cycle, video)),
                _ => None,
            });
            due.min().unwrap_or(u64::MAX)
        };
        if next_after(since, &self.debugger.stops) <= now {
            for (_, target) in targets() {
                self.count_hits(target, Happening::Beam(since), self.registers_of(target).pc);
            }
        }
        self.board.stop_at = self.board.stop_at.min(next_after(now, &self.debugger.stops));
    }

    /// Works through the drive's trace, as far as the first stop. Returns whether a stride is
    /// complete.
    fn examine_drive(&mut self, index: usize, drive: DriveNumber) -> bool {
        let target = Target::Drive(drive);
        self.board.serial.catch_up(self.cycle());
        while self.hits().is_empty() {
            if self.examine_place(index, target) {
                return true;
            }
            if !self.hits().is_empty() {
                break;
            }
            let trace = self.board.serial.trace_of(drive);
            let Some(step) = trace.and_then(|trace| trace.steps.pop_front()) else { break };
            let s = self.registers_of(target).s;
            if let Some(stride) = self.debugger.stops.stride_of(target) {
                stride.account(step.activity, step.cpu.s, s);
            }
            self.count_hits(target, Happening::Accesses(&step.accesses), step.cpu.pc);
        }
        false
    }

    /// Examines where a processor is, unless that has been done. Returns whether a stride is
    /// complete.
    fn examine_place(&mut self, index: usize, target: Target) -> bool {
        let place = self.place_of(target);
        let is_new = std::mem::replace(&mut self.debugger.stops.examined[index], place) != place;
        let Some(place) = place else { return false };
        if is_new && !self.debugger.stops.breakpoints.is_empty() {
            self.count_hits(target, Happening::Arrival(place), self.registers_of(target).pc);
        }
        let stride = self.debugger.stops.stride_of(target);
        stride.is_some_and(|stride| place == Place::Jammed || (is_new && stride.arrive()))
    }

    /// `None` if something else comes before the next instruction, or if the processor sleeps.
    fn place_of(&self, target: Target) -> Option<Place> {
        let (cycle, cpu) = self.cpu_of(target).filter(|_| self.is_awake(target))?;
        if cpu.is_jammed() {
            return Some(Place::Jammed);
        }
        let is_halted = target == Target::C64 && self.board.is_in_dma();
        (cpu.is_at_instruction() && !is_halted).then_some(Place::Before { pc: cpu.pc, cycle })
    }

    fn count_hits(&mut self, target: Target, happening: Happening, pc: u16) {
        let triggered: Vec<_> = (self.breakpoints())
            .filter(|(_, breakpoint)| breakpoint.enabled && breakpoint.target == target)
            .filter_map(|(number, it)| Some((number, self.triggers(it, happening)?)))
            .collect();
        for (number, access) in triggered {
            if self.meets_condition(number) {
                self.count_hit(number, pc, access);
            }
        }
    }

    /// `Some` if `happening` is what the breakpoint waits for, with the access if it was one.
    fn triggers(&self, breakpoint: &Breakpoint, happening: Happening) -> Option<Option<Access>> {
        let is_triggered = match (&breakpoint.trigger, happening) {
            (Trigger::Access(kinds, range), Happening::Accesses(accesses)) => {
                let counts = |it: &&Access| kinds.include(**it) && range.contains(&it.address);
                return accesses.iter().rfind(counts).map(|&access| Some(access));
            }
            (Trigger::Access(kinds, range), Happening::Arrival(Place::Before { pc, .. })) => {
                kinds.execute && range.contains(&pc)
            }
            (Trigger::Brk, Happening::Arrival(Place::Before { pc, .. })) => {
                self.peek_in(breakpoint.target, Bank::Cpu, pc) == BRK
            }
            (Trigger::Jam, Happening::Arrival(Place::Jammed)) => true,
            (Trigger::Raster(raster), Happening::Beam(since)) => {
                raster.next_after(since, self.video()) <= self.cycle()
            }
            _ => false,
        };
        is_triggered.then_some(None)
    }

    fn meets_condition(&mut self, number: u32) -> bool {
        let condition = &self.debugger.stops.breakpoints[&number].condition;
        if condition.as_ref().is_some_and(|condition| condition.reads_memory()) {
            self.board.catch_up();
        }
        let Breakpoint { target, condition, .. } = &self.debugger.stops.breakpoints[&number];
        condition.as_ref().is_none_or(|condition| condition.value(self, *target) != 0)
    }

    fn count_hit(&mut self, number: u32, pc: u16, access: Option<Access>) {
        let Stops { breakpoints, hits, .. } = &mut self.debugger.stops;
        let Some(breakpoint) = breakpoints.get_mut(&number) else { return };
        // One instruction can both store to a breakpoint's range and lead into it.
        if hits.iter().any(|hit| hit.number == number) {
            return;
        }
        breakpoint.hits = breakpoint.hits.saturating_add(1);
        if breakpoint.ignore > 0 {
            breakpoint.ignore -= 1;
            return;
        }
        hits.push(Hit { number, breakpoint: breakpoint.clone(), pc, access });
        if breakpoint.temporary {
            self.remove_breakpoint(number);
        }
    }
}
