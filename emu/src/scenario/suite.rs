//! From files to the scenarios that are run: with their preludes, and once for each variant.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::file::{File, folder_of};
use super::find;
use super::matrix::{Matrix, Variant};
use crate::cli::{MachineOptions, Spelling, TestOptions};
use crate::host::guard::{Guard, Identity, Kind};
use crate::host::{files, folders, terminal};
use crate::input::media;
use crate::steps::{self, Prelude, Step};

/// Seventeen emulated minutes: more than a test needs, and the end of one that would never stop.
const DEFAULT_LIMIT: u64 = 1_000_000_000;

/// One line of the report.
pub struct Entry {
    pub path: PathBuf,
    /// Empty without a matrix.
    pub variant: String,
    /// One that is refused or cannot be read says so when its turn comes.
    pub scenario: Result<Scenario>,
}

impl Entry {
    pub fn name(&self) -> String {
        find::name(&self.path) + &self.suffix().unwrap_or_default()
    }

    /// What tells the variants of one file apart in their names.
    pub fn suffix(&self) -> Option<String> {
        (!self.variant.is_empty()).then(|| format!("[{}]", self.variant))
    }
}

/// All that one run needs.
pub struct Scenario {
    /// The folder that the paths in its steps are relative to.
    pub base: PathBuf,
    pub program: Option<PathBuf>,
    pub labels: Option<PathBuf>,
    pub machine: MachineOptions,
    pub limit_cycles: u64,
    pub debug_cart: bool,
    pub prelude: Prelude,
    /// Those of the prelude, and then its own.
    pub steps: Vec<Step>,
}

/// Reads the scenarios, and refuses each that would replace an input of any of them. A file that
/// one of them names as its prelude is no scenario.
pub fn load(paths: &[PathBuf], options: &TestOptions) -> Result<Vec<Entry>> {
    let roms = options.roms.as_machine();
    media::roms(&roms)?;
    media::drive_rom(&roms)?;

    let mut guard = Guard::default();
    let mut preludes = HashSet::new();
    for path in paths {
        guard.protect(path, Kind::Data);
        if let Ok(File { prelude: Some(prelude), .. }) = File::load(path) {
            let prelude = folder_of(path).join(prelude);
            guard.protect(&prelude, Kind::Data);
            // A prelude that has a prelude is a mistake, which must not hide both files.
            if File::load(&prelude).is_ok_and(|prelude| prelude.prelude.is_none()) {
                preludes.insert(Identity::of(&prelude));
            }
        }
    }
    let files = paths.iter().filter(|path| !preludes.contains(&Identity::of(path)));
    let mut entries: Vec<_> = files.flat_map(|path| entries_of(path, &roms)).collect();

    for path in roms.paths().iter().chain(&folders::settings_file()) {
        guard.protect(path, Kind::Data);
    }
    for scenario in entries.iter().flat_map(|entry| &entry.scenario) {
        scenario.protect_inputs(&mut guard);
    }
    if let Some(report) = &options.junit {
        guard.check(report, Kind::Report).context("--junit")?;
    }
    if let Some(report) = &options.coverage {
        let is_junit = options.junit.as_deref().map(Identity::of) == Some(Identity::of(report));
        ensure!(!is_junit, "--junit and --coverage need a file each");
        guard.check(report, Kind::Report).context("--coverage")?;
        files::check_writable(report).context("--coverage")?;
    }
    for entry in &mut entries {
        let check =
            |scenario: &Scenario| scenario.check_outputs(options.update, &entry.variant, &guard);
        if let Ok(Err(error)) = entry.scenario.as_ref().map(check) {
            entry.scenario = Err(error);
        }
    }
    Ok(entries)
}

fn entries_of(path: &Path, roms: &MachineOptions) -> Vec<Entry> {
    let entry = |variant, scenario| Entry { path: path.into(), variant, scenario };
    match variants_of(path, roms) {
        Ok(all) => all.into_iter().map(|(name, scenario)| entry(name, Ok(scenario))).collect(),
        Err(error) => vec![entry(String::new(), Err(error))],
    }
}

fn variants_of(path: &Path, roms: &MachineOptions) -> Result<Vec<(String, Scenario)>> {
    let (plain, matrix) = Scenario::load(path, roms)?;
    let Some(matrix) = matrix else { return Ok(vec![(String::new(), plain)]) };
    let with_matrix = || {
        if matrix.varies_video() {
            plain.check_pictures_differ()?;
        }
        let vary =
            |variant: Variant| Ok((variant.name(), Scenario::load(path, roms)?.0.on(&variant)));
        let all = matrix.variants()?.into_iter().map(vary).collect::<Result<Vec<_>>>()?;
        check_outputs_differ(&all).map(|()| all)
    };
    with_matrix().with_context(|| terminal::name(path))
}

/// Variants run at the same time, so each needs its own files to write. They may share golden files.
fn check_outputs_differ(variants: &[(String, Scenario)]) -> Result<()> {
    let mut writers = HashMap::new();
    for (name, scenario) in variants {
        if let Some(printer) = &scenario.machine.printer {
            ensure!(
                writers.insert(printer.clone(), name).is_none(),
                "`printer`: several variants would write this file; put {{variant}} in its name"
            );
        }
        for (label, step) in scenario.labelled_steps() {
            for (path, _) in step.outputs(false, name) {
                ensure!(
                    writers.insert(path, name).is_none_or(|other| other == name),
                    "{label}: several variants would write this file; put {{variant}} in its name"
                );
            }
        }
    }
    Ok(())
}

impl Scenario {
    fn load(path: &Path, roms: &MachineOptions) -> Result<(Self, Option<Matrix>)> {
        let base = folder_of(path);
        let mut file = File::load(path)?;
        let mut steps = file.inherit(base).with_context(|| terminal::name(path))?;
        let name = file.prelude.map(|prelude| terminal::name(&base.join(prelude)));
        let prelude = Prelude { name: name.unwrap_or_default(), steps: steps.len() };
        steps.append(&mut file.steps);
        let debug_cart = file.debug_cart.unwrap_or_default();
        ensure!(
            !steps.is_empty() || debug_cart,
            "{}: the scenario tests nothing; give it `steps` or `debug_cart: true`",
            terminal::name(path)
        );

        let mut roms = roms.clone();
        // A KERNAL and a BASIC belong together, so a scenario's own is not mixed with an option's.
        if file.machine.kernal.is_some() || file.machine.basic.is_some() {
            (roms.kernal, roms.basic) = (None, None);
        }
        let scenario = Self {
            base: base.into(),
            program: file.program,
            labels: file.labels,
            machine: MachineOptions { spelling: Spelling::Scenario, ..file.machine.or(roms) },
            limit_cycles: file.limit_cycles.unwrap_or(DEFAULT_LIMIT),
            debug_cart,
            prelude,
            steps,
        };
        Ok((scenario, file.matrix))
    }

    fn on(mut self, variant: &Variant) -> Self {
        variant.apply(&mut self.machine);
        let printer = self.machine.printer.take();
        self.machine.printer = printer.map(|path| variant.fill_in(&path, &self.machine));
        for path in self.steps.iter_mut().flat_map(Step::paths_mut) {
            *path = variant.fill_in(path, &self.machine);
        }
        self
    }

    /// The steps, each with what messages call it.
    pub fn labelled_steps(&self) -> impl Iterator<Item = (String, &Step)> {
        self.steps.iter().enumerate().map(|(index, step)| (self.prelude.label(step, index), step))
    }

    fn check_pictures_differ(&self) -> Result<()> {
        for (label, step) in self.labelled_steps() {
            if let Step::ExpectPicture(path) = step
                && !["{video}", "{variant}"]
                    .iter()
                    .any(|part| path.to_string_lossy().contains(part))
            {
                bail!("{label}: PAL and NTSC pictures differ in size; put {{video}} in the name");
            }
        }
        Ok(())
    }

    /// Tells `guard` of every file that the fields and the steps read.
    pub fn protect_inputs(&self, guard: &mut Guard) {
        for path in self.program.iter().chain(&self.labels).chain(&self.machine.paths()) {
            guard.protect_named(path);
        }
        steps::protect_inputs(&self.steps, &self.base, guard);
    }

    fn check_outputs(&self, update: bool, variant: &str, guard: &Guard) -> Result<()> {
        if let Some(printer) = &self.machine.printer {
            guard.check(printer, Kind::Report).context("`printer`")?;
        }
        let (shared, own) = self.steps.split_at(self.prelude.steps);
        steps::check_outputs(shared, &self.base, update, variant, guard)
            .context(self.prelude.name.clone())?;
        steps::check_outputs(own, &self.base, update, variant, guard)
    }
}
