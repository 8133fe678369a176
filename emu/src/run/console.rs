//! The running machine as the window and the steps reach it. They may look at all of it, but each
//! change goes through here and into its [`Timeline`], so that the past can be played again exactly.

mod debugging;

use std::task::Poll;

use anyhow::Result;
use life64_machine::{
    DriveNumber, Input, Joystick, Machine, Medium, Stop, Timeline, TimelineError, TypingError,
    Typist,
};

use super::kernal::{KEYD, NDX};
use crate::output::insight::Insight;
use crate::output::printout::Printout;

/// A joystick's switches, in the order of their bits in its port.
pub const SWITCHES: [Joystick; 5] =
    [Joystick::Up, Joystick::Down, Joystick::Left, Joystick::Right, Joystick::Fire];

/// What somebody wants the machine to make. Each costs the host time.
#[derive(Clone, Copy, Default)]
pub struct Senses {
    pub picture: bool,
    pub sound: bool,
}

/// A machine that is switched on, and its past. Only a [`Session`](super::session::Session) runs it.
pub struct Console {
    machine: Machine,
    timeline: Timeline,
    /// What the steps and the output files need.
    needed: Senses,
    /// What the front end wants of the next frame.
    audience: Senses,
    /// Whether a monitor is attached, and whether it keeps the machine standing still.
    is_debugged: bool,
    is_held: bool,
    restores: u32,
}

impl Console {
    /// No past is kept until somebody asks for it.
    pub fn new(machine: Machine) -> Self {
        let needed = Senses { picture: true, sound: false };
        Self {
            machine,
            timeline: Timeline::default(),
            needed,
            audience: Senses::default(),
            is_debugged: false,
            is_held: false,
            restores: 0,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// For a machine that has not run yet, since a replay would find the printer there all along.
    pub fn connect_printer(&mut self, printout: &Printout) {
        printout.connect(&mut self.machine);
    }

    /// Ends the run, and hands the machine over to be put away.
    pub fn into_machine(self) -> Machine {
        self.machine
    }

    pub fn apply(&mut self, input: Input) {
        self.timeline.apply(&mut self.machine, input);
    }

    /// Puts PETSCII `codes` into the KERNAL's keyboard buffer, in place of what is there.
    pub fn fill_keyboard_buffer(&mut self, codes: Vec<u8>) {
        let count = codes.len() as u8;
        self.apply(Input::Poke(KEYD, codes));
        self.apply(Input::Poke(NDX, vec![count]));
    }

    pub fn type_frame(&mut self, typist: &mut Typist) -> Result<Poll<()>, TypingError> {
        self.timeline.type_frame(&mut self.machine, typist)
    }

    /// Inserts `medium`, or ejects the disk. Files that are open on the old one are completed.
    pub fn change_disk(&mut self, number: DriveNumber, medium: Option<Medium>) -> Result<()> {
        Ok(self.timeline.change_disk(&mut self.machine, number, medium)?)
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.timeline.restore(&mut self.machine, snapshot)?;
        self.restores += 1;
        Ok(())
    }

    /// How many snapshots have been loaded.
    pub fn restores(&self) -> u32 {
        self.restores
    }

    pub(super) fn run(&mut self, cycles: u64) -> Stop {
        self.timeline.run(&mut self.machine, cycles)
    }
}

/// Going back in time.
impl Console {
    /// Records the run from now on, as [`Timeline::new`] describes.
    pub fn keep_past(&mut self, interval: u64, checkpoints: usize) {
        self.timeline = Timeline::new(&self.machine, interval, checkpoints);
    }

    #[cfg(feature = "window")]
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only a window rewinds"))]
    pub fn go_to(&mut self, cycle: u64) -> Result<()> {
        let arrived = self.timeline.go_to(&mut self.machine, cycle);
        self.after_replay(arrived)
    }

    fn after_replay<T>(&mut self, outcome: Result<T, TimelineError>) -> Result<T> {
        // What is played again on the way is no new save.
        self.machine.take_cartridge_write();
        Ok(outcome?)
    }

    /// Lends the machine to the keeper of its cartridge's saves. That changes it only at power-on,
    /// before any past is kept.
    #[cfg(feature = "window")]
    pub fn with_saves<T>(&mut self, keep: impl FnOnce(&mut Machine) -> T) -> T {
        keep(&mut self.machine)
    }
}

/// Ways of watching, which change nothing that a program can observe and so are no inputs.
impl Console {
    pub fn set_drawing(&mut self, on: bool) {
        self.needed.picture = on;
        self.serve_senses();
    }

    pub fn set_sound(&mut self, on: bool) {
        self.needed.sound = on;
        self.serve_senses();
    }

    #[cfg(feature = "window")]
    pub fn set_audience(&mut self, audience: Senses) {
        self.audience = audience;
        self.serve_senses();
    }

    fn serve_senses(&mut self) {
        self.machine.set_drawing(self.needed.picture || self.audience.picture);
        self.machine.set_sound(self.needed.sound || self.audience.sound);
    }

    pub fn inherit_breakpoints(&mut self, from: &Self) {
        self.machine.inherit_breakpoints(&from.machine);
    }

    pub fn set_breakpoint(&mut self, address: u16, on: bool) {
        self.machine.set_breakpoint(address, on);
    }

    pub(super) fn take_sound(&mut self) -> Vec<i16> {
        self.machine.take_sound()
    }

    pub(super) fn attach(&mut self, insight: &Insight) {
        insight.attach(&mut self.machine);
    }

    pub(super) fn report_to(&mut self, insight: &mut Insight) -> Result<()> {
        insight.collect(&mut self.machine)
    }
}
