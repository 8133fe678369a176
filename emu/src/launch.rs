//! `life64 [FILE]`: builds the machine and its front end, runs them, and judges how the run ended.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use life64_machine::{Drive, Machine};

use crate::cli::RunOptions;
use crate::insight::Insight;
use crate::media::Start;
use crate::picture::{Palette, save_png};
use crate::session::{End, Frontend, Headless, Session};
use crate::setup::Setup;
use crate::signals::Signals;
use crate::sound::Recorder;
use crate::steps::{self, Step};
use crate::symbols::Symbols;
use crate::{exit, report};

/// Returns the exit code. An error means that the run could not begin.
pub fn run(options: &RunOptions) -> Result<u8> {
    // Every input is checked before a window opens.
    let steps = steps::parse(options.steps.as_deref().unwrap_or_default()).context("--steps")?;
    let drive = drive(options)?;
    // 32 bits are plenty, and short enough to copy from the log.
    let default_seed = || if options.headless { 0 } else { rand::random::<u32>().into() };
    let seed = options.machine.seed.unwrap_or_else(default_seed);
    let setup = Setup {
        file: options.file.as_deref(),
        boot: options.boot,
        drive: drive.as_deref(),
        read_only: options.read_only,
        machine: &options.machine,
        seed,
        debug_cart: options.debug_cart,
        library: options.file.is_none() || !options.headless,
    };
    let (mut machine, start) = setup.build()?;
    let palette = options.palette.load()?;
    let labels = options.insight.labels.as_deref();
    let context = steps::Context {
        palette,
        symbols: labels.map(Symbols::load).transpose().context("--labels")?.unwrap_or_default(),
        base: PathBuf::new(),
        drive,
        update: options.update,
        output: None,
    };
    steps::check(&steps, &context).context("--steps")?;
    let mut recorder = options.record_audio.as_deref().map(Recorder::create).transpose()?;
    let mut insight = Insight::new(&options.insight, &context.symbols)?;

    machine.set_sound(recorder.is_some());
    let frontend = match options.headless {
        true => Box::new(Headless),
        false => open_window(options, &mut machine, palette)?,
    };
    let mut frontend = Signals::around(frontend)?;
    if !options.headless {
        log::info!("--seed {seed} repeats this run's randomness");
    }
    machine.set_drawing(
        !options.headless || options.screenshot.is_some() || steps.iter().any(Step::needs_picture),
    );

    let mut session = Session::new(&mut machine, &mut frontend, options.limit_cycles);
    session.recorder = recorder.as_mut();
    let ending = play(&mut session, options, &start, &steps, &context, &mut insight);
    let mut code = frontend.exit_code().unwrap_or_else(|| judge(ending));

    // These happen however the run ended, and none waits on another's success.
    let unmounted = machine.unmount().context("drive 8");
    let pictured = options
        .screenshot
        .iter()
        .try_for_each(|path| save_png(&machine.picture(), &palette, path).context("--screenshot"));
    let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&machine.take_sound()));
    for error in
        [unmounted, pictured, recorded, insight.finish()].into_iter().filter_map(Result::err)
    {
        report(&error);
        if code == exit::AS_PLANNED {
            code = exit::BAD_INPUT;
        }
    }
    Ok(code)
}

/// Boots, performs the steps and runs on. A cycle limit that cuts something short is a failure.
fn play<'a>(
    session: &mut Session<'a>,
    options: &RunOptions,
    start: &Start,
    steps: &[Step],
    context: &steps::Context,
    insight: &'a mut Insight,
) -> Result<(), End> {
    let cut_short = |what| End::Failed(anyhow!("the cycle limit was reached before {what}"));
    let end = match session.boot(start) {
        Err(End::Limit) if !steps.is_empty() => cut_short("the steps could begin"),
        Err(end) => end,
        Ok(()) => {
            session.observe(insight);
            steps::perform(steps, session, context)?;
            if options.headless && options.steps.is_some() {
                return Ok(());
            }
            session.run_on()
        }
    };
    Err(match end {
        End::Limit if options.debug_cart => cut_short("the program wrote to $D7FF"),
        end => end,
    })
}

/// The exit code, after reporting what went wrong.
fn judge(ending: Result<(), End>) -> u8 {
    let (code, error) = match ending {
        Ok(()) | Err(End::Closed | End::Limit) => return exit::AS_PLANNED,
        Err(End::Exit(code)) => return code,
        Err(End::Failed(error)) => (exit::FAILED, error),
        Err(End::Error(error)) => (exit::BAD_INPUT, error),
    };
    report(&error);
    code
}

/// What goes into drive 8. A disk's program loads its other parts from there, so a disk that is
/// FILE leaves no room for another.
fn drive(options: &RunOptions) -> Result<Option<PathBuf>> {
    let disk = options.file.as_ref().filter(|file| Drive::is_image(file));
    match (disk, &options.drive8) {
        (Some(disk), Some(other))
            if fs::canonicalize(other).ok() != fs::canonicalize(disk).ok() =>
        {
            let (disk, other) = (disk.display(), other.display());
            bail!("{disk} and --drive8 {other} cannot both be drive 8; leave out one of them")
        }
        (Some(path), _) | (_, Some(path)) => Ok(Some(path.clone())),
        _ if options.headless => Ok(None),
        _ => user_drive_folder().context("no folder for drive 8; name one with --drive8").map(Some),
    }
}

fn user_drive_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "life64").context("no home folder")?;
    let path = folders.data_dir().join("drive8");
    fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
    log::info!("drive 8 is {}", path.display());
    Ok(path)
}

#[cfg(feature = "window")]
fn open_window(
    options: &RunOptions,
    machine: &mut Machine,
    palette: Palette,
) -> Result<Box<dyn Frontend>> {
    let title = match options.file.as_deref().and_then(|path| path.file_name()) {
        Some(name) => format!("life64 - {}", name.display()),
        None => "life64".into(),
    };
    #[cfg_attr(not(feature = "audio"), expect(unused_mut))]
    let mut window = crate::window::Window::open(&title, machine.video(), palette)?;
    #[cfg(feature = "audio")]
    if !options.mute {
        window.unmute(machine);
    }
    Ok(Box::new(window))
}

#[cfg(not(feature = "window"))]
fn open_window(_: &RunOptions, _: &mut Machine, _: Palette) -> Result<Box<dyn Frontend>> {
    bail!("this life64 was built without the `window` feature; run it with --headless")
}
