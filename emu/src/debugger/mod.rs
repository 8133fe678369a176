//! The monitors: the ways in which a person or an editor debugs the running machine.
//!
//! A monitor looks at the machine and changes it through the [`Console`], but never runs it. To go
//! on, it gives the session an [`Order`]; to step, it sets a stride first.

mod binary;
mod labels;
mod terminal;

use std::path::{Path, PathBuf};

use anyhow::Result;
use life64_machine::{Breakpoint, Machine};

use crate::cli::{Drives, MachineOptions, RunOptions};
use crate::host::signals::Signals;
use crate::input::symbols::Symbols;
use crate::run::console::Console;
use crate::run::setup::Setup;
pub use terminal::Interpreter;

/// Why the machine stands still.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Why {
    /// The program has been started, and the steps are about to begin.
    Start,
    /// The window's hotkey was pressed, or a monitor wanted it.
    Asked,
    /// The machine's `hits` say which breakpoints.
    Hit,
    Stepped,
    /// A step has failed, with this report.
    Failed(String),
}

/// What a monitor wants of a machine that stands still.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Wait,
    Resume,
    Quit,
    /// Be replaced by a new machine that loads `file`, and perhaps runs it. Breakpoints are kept.
    Open {
        file: PathBuf,
        run: bool,
    },
    /// Be switched off and on. Breakpoints are kept.
    PowerCycle,
    /// Likewise, but stay at READY instead of starting the program again.
    ColdStart,
}

pub trait Monitor {
    /// A frame has ended, and the machine is not stopped.
    fn frame(&mut self, _console: &mut Console) {}

    /// Asked after every frame while the machine runs. It must not block.
    fn wants_to_stop(&mut self) -> bool;

    fn stopped(&mut self, console: &mut Console, why: &Why) -> Result<()>;

    /// Called again and again while the machine stands still. It blocks for some 20 ms at most, so
    /// that the window stays alive.
    fn serve(&mut self, console: &mut Console) -> Result<Order>;

    /// The machine runs again, by the order of this monitor or of another.
    fn resumed(&mut self, _console: &Console) {}

    /// The command line's labels were read again for a new machine.
    fn relabel(&mut self, _symbols: &Symbols) {}
}

/// Makes the monitors that the command line asks for. They go on from what `interpreter` has been
/// told so far, such as the labels of `--monitor-commands`.
pub fn open(
    options: &RunOptions,
    interpreter: Interpreter,
    signals: &Signals,
) -> Result<Vec<Box<dyn Monitor>>> {
    let mut monitors: Vec<Box<dyn Monitor>> = Vec::new();
    if let Some(address) = options.debugger.permitted_address()? {
        let (labels, guard) = (interpreter.labels.clone(), interpreter.guard.clone());
        monitors.push(Box::new(binary::BinaryMonitor::open(address, options, labels, guard)?));
    }
    if options.debugger.monitor {
        let interrupt = signals.divert_interrupt();
        monitors.push(Box::new(terminal::Terminal::open(interpreter, interrupt)?));
    }
    Ok(monitors)
}

/// Tries out the file for an [`Order::Open`], while the monitor can still report a failure.
fn check_startable(file: &Path, options: &MachineOptions) -> Result<()> {
    Setup::new(Some(file), &Drives::new(), options).build().map(drop)
}

fn find_breakpoint(number: u32, machine: &Machine) -> Option<&Breakpoint> {
    machine.breakpoints().find_map(|(known, breakpoint)| (known == number).then_some(breakpoint))
}
