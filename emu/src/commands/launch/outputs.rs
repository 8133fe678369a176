//! The files that options write: checked before the run, created at its start, completed after it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use life64_machine::Machine;

use crate::cli::RunOptions;
use crate::host::guard::{Guard, Identity, Kind};
use crate::host::{files, folders, terminal};
use crate::output::insight::{Coverage, Insight};
use crate::output::picture::{Palette, save_png};
use crate::output::printout::Printout;
use crate::output::sound::Recorder;
use crate::steps::{self, Step};

/// Refuses an output that would replace an input or another output, or that cannot be written.
pub fn check(options: &RunOptions, steps: &[Step], drive: Option<&Path>) -> Result<()> {
    let guard = guard(options, steps, drive);
    steps::check_outputs(steps, Path::new(""), options.update, "", &guard).context("--steps")?;

    let screenshots = options.screenshot.iter().map(|path| ("--screenshot", path));
    let mut writers: HashMap<_, _> =
        (steps.iter().flat_map(|step| step.outputs(options.update, "")))
            .map(|(path, _)| (Identity::of(&path), "--steps"))
            .collect();
    // A screenshot is written whole and last, so it may follow another picture of the same name.
    writers.extend(screenshots.clone().map(|(option, path)| (Identity::of(path), option)));
    for (option, path) in streams(options) {
        if let Some(other) = writers.insert(Identity::of(path), option) {
            bail!("{other} and {option} need a file each, but both name {}", terminal::name(path));
        }
    }
    for (option, path) in screenshots.chain(streams(options)) {
        guard.check(path, Kind::Report).context(option)?;
        files::check_writable(path).context(option)?;
    }
    Ok(())
}

/// The outputs that stay open for the whole run.
fn streams(options: &RunOptions) -> impl Iterator<Item = (&'static str, &PathBuf)> {
    let streams = [
        ("--record-audio", &options.record_audio),
        ("--printer", &options.machine.printer),
        ("--trace", &options.insight.trace),
        ("--profile", &options.insight.profile),
        ("--coverage", &options.insight.coverage),
    ];
    streams.into_iter().filter_map(|(option, path)| Some((option, path.as_ref()?)))
}

/// Knows every input of the run.
pub fn guard(options: &RunOptions, steps: &[Step], drive: Option<&Path>) -> Guard {
    let mut inputs = options.machine.paths();
    inputs.extend(options.file.iter().chain(&options.insight.labels).cloned());
    inputs.extend(options.debugger.monitor_commands.iter().cloned());
    inputs.extend(drive.map(Path::to_owned));
    inputs.extend(folders::settings_file());
    inputs.extend(Some(options.window.keymap.clone()).filter(|keymap| keymap.is_file()));

    let mut guard = Guard::default();
    inputs.iter().for_each(|path| guard.protect_named(path));
    steps::protect_inputs(steps, Path::new(""), &mut guard);
    guard
}

pub struct Outputs {
    pub recorder: Option<Recorder>,
    pub insight: Insight,
    pub printout: Option<Printout>,
    screenshots: Vec<PathBuf>,
    palette: Palette,
}

impl Outputs {
    /// Creates the recording, the trace and the reports, which empties any older ones.
    pub fn create(options: &RunOptions, context: &steps::Context) -> Result<Self> {
        let screenshots = options.screenshot.iter().map(|path| ("--screenshot", path));
        for (option, path) in screenshots.chain(streams(options)) {
            context.symbols.spare_sources(path).context(option)?;
        }
        if options.insight.coverage.is_some() {
            Coverage::check(&context.symbols).context("--coverage")?;
        }
        Ok(Self {
            recorder: options.record_audio.as_deref().map(Recorder::create).transpose()?,
            insight: Insight::new(&options.insight, &context.symbols)?,
            printout: Printout::create(&options.machine)?,
            screenshots: options.screenshot.clone(),
            palette: context.palette,
        })
    }

    /// Completes every file, and returns how that went for each.
    pub fn finish(self, machine: &mut Machine) -> Vec<Result<()>> {
        let mut results: Vec<_> = (self.screenshots.iter())
            .map(|path| save_png(&machine.picture(), &self.palette, path).context("--screenshot"))
            .collect();
        results.extend(self.recorder.map(|recorder| recorder.finish(&machine.take_sound())));
        results.extend(self.printout.map(Printout::finish));
        results.push(self.insight.finish());
        results
    }
}
