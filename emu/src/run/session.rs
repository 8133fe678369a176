//! One run of the machine. All emulated time passes here, so that the cycle limit, the debug
//! cartridge and the front end are honoured alike while booting, during steps and after them.

mod boot;
mod debugging;

use life64_machine::{Machine, Stop};

use crate::debugger::{Monitor, Why};
use crate::host::signals::Signals;
use crate::output::gif::Recording;
use crate::output::insight::Insight;
use crate::output::sound::Recorder;
use crate::run::console::Console;
use crate::run::frontend::{Choice, Frontend, Next, Opening};

/// While the machine hurries, the front end sees one frame in so many.
const FRAMES_PER_LOOK: u64 = 50;

/// Why a session cannot go on.
#[derive(Debug)]
pub enum End {
    /// The user closed the front end, or sent a signal.
    Closed,
    /// The user wants a new machine, as in [`Next::Restart`] and [`Next::Reload`].
    Restart(Option<Choice>),
    Reload,
    /// The user or a monitor wants a new machine for another file.
    Open(Box<Opening>),
    /// A monitor wants a new machine that starts no program.
    ColdStart,
    /// The cycle limit was reached.
    Limit,
    /// The program wrote this to the debug cartridge.
    Exit(u8),
    /// The program did not do what a step asked for.
    Failed(anyhow::Error),
    /// The fault lies with an input or with the host.
    Error(anyhow::Error),
}

impl From<anyhow::Error> for End {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

pub struct Session<'a> {
    pub console: &'a mut Console,
    pub frontend: &'a mut dyn Frontend,
    signals: &'a Signals,
    pub recorder: Option<&'a mut Recorder>,
    insight: Option<&'a mut Insight>,
    monitors: &'a mut [Box<dyn Monitor>],
    /// Why the monitors are to get the machine at the next chance.
    stop_for: Option<Why>,
    /// Whether the awaited memory was seen in a stretch that a monitor had run again. That ends the
    /// machine's wait, but must not end the step's.
    matched_in_past: bool,
    /// Whether booting is to load the program without starting it.
    pub only_loads: bool,
    /// The PETSCII name that booting loads from a disk, if not that of the first file.
    pub disk_program: Option<Vec<u8>>,
    pub gif: Option<Recording>,
    limit: u64,
    /// The cycle that was last asked for. The machine overshoots it by part of an instruction;
    /// counting on from here keeps those parts from adding up.
    now: u64,
    reached_ready: bool,
    /// Whether the front end has loaded a later snapshot, which leaves nothing to boot.
    leapt: bool,
    /// What the program wrote to the debug cartridge. No time passes after that.
    exit_code: Option<u8>,
    /// Whether the machine is doing something that nobody should have to wait for.
    hurrying: bool,
}

/// Where time counts on from, for a machine that is new or has just been restored.
fn last_asked_for(machine: &Machine) -> u64 {
    machine.cycle().saturating_sub(machine.overshoot().into())
}

impl<'a> Session<'a> {
    /// `limit` counts cycles from now: from power-on, or from a snapshot.
    pub fn new(
        console: &'a mut Console,
        frontend: &'a mut dyn Frontend,
        signals: &'a Signals,
        limit: Option<u64>,
    ) -> Self {
        let (cycle, now) = (console.machine().cycle(), last_asked_for(console.machine()));
        Self {
            console,
            frontend,
            signals,
            recorder: None,
            insight: None,
            monitors: &mut [],
            stop_for: None,
            matched_in_past: false,
            only_loads: false,
            disk_program: None,
            gif: None,
            limit: limit.map_or(u64::MAX, |limit| cycle.saturating_add(limit)),
            now,
            reached_ready: false,
            leapt: false,
            exit_code: None,
            hurrying: false,
        }
    }

    pub fn machine(&self) -> &Machine {
        self.console.machine()
    }

    /// Has `insight` follow the machine from now on.
    pub fn observe(&mut self, insight: &'a mut Insight) {
        self.console.attach(insight);
        self.insight = Some(insight);
    }

    /// Changes what the [observer](Self::observe) gathers.
    pub fn change_insight<T>(&mut self, change: impl FnOnce(&mut Insight) -> T) -> Result<T, End> {
        let insight = self.insight.as_mut();
        let insight = insight.ok_or_else(|| anyhow::anyhow!("nothing observes the machine"))?;
        let result = change(insight);
        self.console.attach(insight);
        Ok(result)
    }

    /// What the program wrote to the debug cartridge, if it has.
    pub fn exit_code(&self) -> Option<u8> {
        self.exit_code
    }

    pub fn run_cycles(&mut self, cycles: u64) -> Result<(), End> {
        let target = self.now.saturating_add(cycles);
        while self.machine().cycle() < target {
            self.advance(target - self.machine().cycle())?;
        }
        self.now = target;
        Ok(())
    }

    pub fn run_frames(&mut self, frames: u64) -> Result<(), End> {
        self.run_cycles(frames.saturating_mul(self.machine().video().cycles_per_frame()))
    }

    pub fn run_instruction(&mut self) -> Result<(), End> {
        self.advance(1)?;
        self.now = self.machine().cycle();
        Ok(())
    }

    pub fn run_to_frame_start(&mut self) -> Result<(), End> {
        let start = self.now.next_multiple_of(self.machine().video().cycles_per_frame());
        self.run_cycles(start - self.now)
    }

    /// Runs until the machine stops for this reason. False after `frames`, or after a JAM.
    pub fn run_to(&mut self, stop: Stop, frames: u64) -> Result<bool, End> {
        let deadline = self.deadline(frames);
        let mut reached = false;
        while !reached && self.machine().cycle() < deadline && !self.machine().is_jammed() {
            reached = self.advance(deadline - self.machine().cycle())? == stop;
        }
        self.now = self.machine().cycle();
        Ok(reached)
    }

    /// Runs until memory holds `bytes` in the bits of `mask`, but no further than the cycle
    /// `deadline` or a JAM.
    pub fn run_to_memory(
        &mut self,
        address: u16,
        bytes: &[u8],
        mask: u8,
        deadline: u64,
    ) -> Result<(), End> {
        self.console.await_memory(address, bytes, mask);
        let was_jammed = self.machine().is_jammed();
        let outcome = loop {
            match self.advance(deadline.saturating_sub(self.machine().cycle())) {
                Ok(Stop::Matched) => break Ok(()),
                Ok(_) if self.machine().cycle() >= deadline => break Ok(()),
                Ok(_) if self.machine().is_jammed() != was_jammed => break Ok(()),
                Ok(_) if std::mem::take(&mut self.matched_in_past) => {
                    self.console.await_memory(address, bytes, mask)
                }
                Ok(_) => {}
                Err(end) => break Err(end),
            }
        };
        self.console.await_memory(address, &[], mask);
        self.now = self.machine().cycle();
        outcome
    }

    /// The cycle at which `frames` will have passed.
    pub fn deadline(&self, frames: u64) -> u64 {
        self.now.saturating_add(frames.saturating_mul(self.machine().video().cycles_per_frame()))
    }

    pub fn has_reached(&self, deadline: u64) -> bool {
        self.now >= deadline
    }

    /// The snapshot notes where time counts on from, so that the steps after loading it take the
    /// same course as those after saving it.
    pub fn snapshot(&self) -> Vec<u8> {
        let overshoot = self.machine().cycle().saturating_sub(self.now);
        self.machine().snapshot_with_overshoot(overshoot.try_into().unwrap_or_default())
    }

    /// The clock follows the machine's, and the limit stays as many cycles away as it was.
    pub fn restore(&mut self, snapshot: &[u8]) -> anyhow::Result<()> {
        let allowance = self.limit.saturating_sub(self.machine().cycle());
        self.console.restore(snapshot)?;
        self.now = last_asked_for(self.machine());
        self.limit = self.machine().cycle().saturating_add(allowance);
        Ok(())
    }

    /// Runs until something ends the session.
    pub fn run_on(&mut self) -> End {
        loop {
            if let Err(end) = self.advance(u64::MAX) {
                return end;
            }
        }
    }

    /// Runs for `cycles`, but no further than the frame's end, the limit or the machine's next stop.
    ///
    /// If a monitor takes the machine back meanwhile, this returns only when the lost time has been
    /// run again. So the steps never see time go backwards.
    fn advance(&mut self, cycles: u64) -> Result<Stop, End> {
        let stop = self.advance_once(cycles)?;
        self.offer_to_monitors(stop)?;
        Ok(stop)
    }

    fn advance_once(&mut self, cycles: u64) -> Result<Stop, End> {
        let cycle = self.machine().cycle();
        if cycle >= self.limit {
            return Err(End::Limit);
        }
        let frame_end = (cycle + 1).next_multiple_of(self.machine().video().cycles_per_frame());
        let stop = self.console.run(cycles.min(frame_end.min(self.limit) - cycle));
        if let Some(insight) = &mut self.insight {
            self.console.report_to(insight)?;
        }
        match stop {
            Stop::Exit(code) => {
                self.exit_code = Some(code);
                return Err(End::Exit(code));
            }
            Stop::Ready => self.reached_ready = true,
            _ => {}
        }
        if self.machine().cycle() >= frame_end {
            self.end_frame()?;
        }
        Ok(stop)
    }

    fn end_frame(&mut self) -> Result<(), End> {
        let samples = self.console.take_sound();
        if let Some(recorder) = &mut self.recorder {
            recorder.write(&samples)?;
        }
        if let Some(gif) = &mut self.gif {
            gif.frame(&self.console.machine().picture())?;
        }
        let cycle = self.machine().cycle();
        let frame = cycle / self.machine().video().cycles_per_frame();
        if self.hurrying && !frame.is_multiple_of(FRAMES_PER_LOOK) {
            return Ok(());
        }
        loop {
            let is_paused = self.consult_frontend()?;
            if self.is_asked_to_stop() || !is_paused {
                break;
            }
        }
        self.leapt |= self.machine().cycle() > cycle;
        self.frontend.play(&samples);
        Ok(())
    }

    /// Lets the front end show the machine and pass on its input. Returns whether it wants the
    /// machine to stand still.
    fn consult_frontend(&mut self) -> Result<bool, End> {
        if self.signals.exit_code().is_some() {
            return Err(End::Closed);
        }
        match self.frontend.frame(self.console)? {
            Next::Run => Ok(false),
            Next::Hold => Ok(true),
            Next::Break => {
                self.stop_for = Some(Why::Asked);
                Ok(false)
            }
            Next::Close => Err(End::Closed),
            Next::Restart(choice) => Err(End::Restart(choice)),
            Next::Reload => Err(End::Reload),
            Next::Open(opening) => Err(End::Open(opening.into())),
        }
    }
}
