//! `life64 [FILE]`: checks the command line, runs the machine, and saves what was asked for.
//!
//! No file is written until every input has been read and the window is open. So a run that is
//! refused leaves all its outputs as they were.

mod inputs;
mod outputs;
mod plan;
mod run;

use std::path::PathBuf;

use anyhow::{Context, Result};
use life64_machine::Machine;

use crate::cli::RunOptions;
use crate::debugger::{self, Interpreter, Order};
use crate::host::signals::Signals;
use crate::host::{exit, terminal};
use crate::output::picture::{self, Palette};
use crate::run::console::Console;
use crate::run::frontend::{Frontend, Headless};
use crate::run::setup::Setup;
use crate::steps::{self, Disks, Goldens};
use outputs::Outputs;
use run::Run;

/// Returns the exit code. An error means that the run could not begin.
pub fn run(options: &RunOptions) -> Result<u8> {
    let steps = inputs::steps(options)?;
    let drive = inputs::drive(options)?;
    outputs::check(options, &steps, drive.as_deref())?;
    let drives = options.machine.drives(drive.as_deref());
    let setup = Setup::new(options.file.as_deref(), &drives, &options.machine);
    let (machine, start) = inputs::switch_on(options, setup)?;
    let context = steps::Context {
        palette: picture::palette(options.machine.palette.unwrap_or_default())?,
        symbols: inputs::labels(options)?,
        base: PathBuf::new(),
        disks: Disks { at_start: drives, read_only: options.machine.read_only, ..Disks::default() },
        goldens: Goldens::new(options.update),
        progress: steps::Progress::default(),
        output: None,
    };
    steps::check(&steps, &context).context("--steps")?;

    let signals = Signals::install()?;
    let mut frontend: Box<dyn Frontend> = match options.headless {
        true => Box::new(Headless),
        false => open_window(options, &machine, context.palette)?,
    };
    let guard = outputs::guard(options, &steps, drive.as_deref());
    let mut interpreter = Interpreter::new(context.symbols.clone(), guard, options.machine.clone());
    let mut console = Console::new(machine);
    for path in &options.debugger.monitor_commands {
        match interpreter.run_file(path, &mut console).context("--monitor-commands")? {
            Order::Wait | Order::Resume => {}
            Order::Quit => return Ok(exit::AS_PLANNED),
            Order::Open { .. } | Order::PowerCycle | Order::ColdStart => anyhow::bail!(
                "--monitor-commands: {} cannot start a new machine; give the program as FILE",
                terminal::name(path)
            ),
        }
    }
    let monitors = debugger::open(options, interpreter, &signals)?;
    let mut outputs = Outputs::create(options, &context)?;
    let mut run = Run::new(options, &steps, context, &mut outputs, &mut *frontend, &signals);
    run.monitors = monitors;
    let code = run.until_it_ends(&mut console, start);
    let mut machine = console.into_machine();

    // Each of these is done however the run ended, and whether or not the others succeed.
    let mut results = vec![machine.unmount_all().map_err(Into::into)];
    results.extend(outputs.finish(&mut machine));
    results.push(frontend.finish());
    let errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    errors.iter().for_each(exit::report);
    Ok(if code == exit::AS_PLANNED && !errors.is_empty() { exit::BAD_INPUT } else { code })
}

#[cfg(feature = "window")]
pub fn open_window(
    options: &RunOptions,
    machine: &Machine,
    palette: Palette,
) -> Result<Box<dyn Frontend>> {
    use crate::window::{Keymap, Options, Window};

    let chosen = &options.window;
    let options = Options {
        palette,
        keymap: Keymap::load(&chosen.keymap).context("--keymap")?,
        keymap_name: chosen.keymap.clone(),
        machine: options.machine.clone(),
        scanlines: chosen.scanlines,
        mute: chosen.mute,
        joystick: chosen.joystick.into(),
        joystick2: chosen.joystick2.into(),
        fullscreen: chosen.fullscreen,
        auto_warp: chosen.auto_warp,
        drive_light: chosen.drive_light,
        watch: options.file.clone().filter(|_| chosen.watch),
    };
    Ok(Box::new(Window::open(machine, options)?))
}

#[cfg(not(feature = "window"))]
pub fn open_window(_: &RunOptions, _: &Machine, _: Palette) -> Result<Box<dyn Frontend>> {
    anyhow::bail!("this life64 was built without the `window` feature; run it with --headless")
}
