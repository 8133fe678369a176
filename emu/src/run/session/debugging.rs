//! Handing the machine to the monitors, and taking it back.

use life64_machine::Stop;

use super::{End, Session};
use crate::debugger::{Monitor, Order, Why};
use crate::run::frontend::Opening;

impl<'a> Session<'a> {
    /// Lets the `monitors` stop the machine from now on.
    pub fn attach(&mut self, monitors: &'a mut [Box<dyn Monitor>]) {
        if !monitors.is_empty() && !self.console.is_debugged() {
            self.console.start_debugging();
        }
        self.monitors = monitors;
    }

    /// Keeps the machine standing still until a monitor lets it go on. If the monitor has taken it
    /// back in time, this also runs it up to the present again.
    pub fn hold(&mut self, why: Why) -> Result<(), End> {
        self.stop_for = Some(why);
        self.offer_to_monitors(Stop::Elapsed)
    }

    /// As [`hold`](Self::hold), when the run is over. The machine can be taken back and run again,
    /// but it stops where it is now, and this returns only when a monitor lets it go on from there.
    pub fn hold_for_good(&mut self, why: Why) -> Result<(), End> {
        let end = self.machine().cycle();
        self.lift_limit();
        let mut reason = why.clone();
        while !self.monitors.is_empty() {
            self.serve_monitors(&reason)?;
            if self.machine().cycle() >= end {
                break;
            }
            loop {
                match self.replay_up_to(end) {
                    // The program's exit has been judged already.
                    Err(End::Exit(_)) => {}
                    outcome => break outcome?,
                }
            }
            reason = self.stop_for.take().unwrap_or_else(|| why.clone());
        }
        Ok(())
    }

    /// Keeps the machine standing still until the front end's user lets it go on.
    pub fn pause(&mut self, note: &str) -> Result<(), End> {
        self.frontend.pause(note);
        while self.consult_frontend()? {}
        Ok(())
    }

    pub fn lift_limit(&mut self) {
        self.limit = u64::MAX;
    }

    /// Hands the machine to the monitors, if `stop` or anything else calls for that.
    pub(super) fn offer_to_monitors(&mut self, stop: Stop) -> Result<(), End> {
        if self.monitors.is_empty() {
            return Ok(());
        }
        let mut present = self.machine().cycle();
        self.note(stop);
        while let Some(why) = self.stop_for.take() {
            let restores = self.console.restores();
            self.serve_monitors(&why)?;
            // A snapshot is of another run, whose clock is its own.
            if self.console.restores() != restores {
                present = self.machine().cycle();
            }
            self.replay_up_to(present)?;
        }
        Ok(())
    }

    /// Runs a machine that has been taken back until the cycle `present`, or until the monitors are
    /// to get it again.
    fn replay_up_to(&mut self, present: u64) -> Result<(), End> {
        while self.stop_for.is_none() && self.machine().cycle() < present {
            let stop = self.advance_once(present - self.machine().cycle())?;
            self.matched_in_past |= stop == Stop::Matched;
            self.note(stop);
        }
        Ok(())
    }

    pub(super) fn is_asked_to_stop(&mut self) -> bool {
        self.monitors.iter_mut().for_each(|monitor| monitor.frame(self.console));
        if self.monitors.iter_mut().any(|monitor| monitor.wants_to_stop()) {
            self.stop_for.get_or_insert(Why::Asked);
        }
        self.stop_for.is_some() && !self.monitors.is_empty()
    }

    fn note(&mut self, stop: Stop) {
        match stop {
            Stop::Hit => self.stop_for = Some(Why::Hit),
            Stop::Stepped => self.stop_for = Some(Why::Stepped),
            _ => {}
        }
    }

    fn serve_monitors(&mut self, why: &Why) -> Result<(), End> {
        self.console.set_stride(None);
        self.console.set_held(true);
        let outcome = self.await_order(why);
        self.console.set_held(false);
        // The hotkey means nothing while the machine stands still already.
        self.stop_for = None;
        outcome?;
        self.monitors.iter_mut().for_each(|monitor| monitor.resumed(self.console));
        Ok(())
    }

    fn await_order(&mut self, why: &Why) -> Result<(), End> {
        for monitor in self.monitors.iter_mut() {
            monitor.stopped(self.console, why)?;
        }
        loop {
            for monitor in self.monitors.iter_mut() {
                match monitor.serve(self.console)? {
                    Order::Wait => {}
                    Order::Resume => return Ok(()),
                    Order::Quit => return Err(End::Closed),
                    Order::Open { file, run } => {
                        return Err(End::Open(Opening { run, ..Opening::of(file) }.into()));
                    }
                    Order::PowerCycle => return Err(End::Restart(None)),
                    Order::ColdStart => return Err(End::ColdStart),
                }
            }
            self.consult_frontend()?;
        }
    }
}
