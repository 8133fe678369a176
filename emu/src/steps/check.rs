//! Refusing what could never work, before the run spends any time.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use life64_machine::Typist;

use super::call::Call;
use super::condition::Condition;
use super::disks::{DriveFile, Occupancy};
use super::{Context, Step, cases};
use crate::host::guard::Kind;
use crate::host::{files, terminal};

/// Checks every step. An error names the first that is at fault.
pub fn check(steps: &[Step], context: &Context) -> Result<()> {
    let (mut recording, mut tracing) = (false, false);
    let mut written = HashSet::new();
    let mut drives = Occupancy::at_start(&context.disks);
    let mut mounted: Vec<_> = context.disks.at_start.values().cloned().collect();
    for (index, step) in steps.iter().enumerate() {
        step.check(context).with_context(|| context.label(step, index))?;
        step.check_drive(&mut drives).with_context(|| context.label(step, index))?;
        check_input_exists(step, &written, &mounted, context)
            .with_context(|| context.label(step, index))?;
        for (path, _) in step.outputs(false, context.goldens.variant()) {
            let path = context.path(&path);
            context.symbols.spare_sources(&path).with_context(|| context.label(step, index))?;
            written.insert(files::resolve(&path));
        }
        match step {
            Step::Insert(_, path) => {
                mounted.push(context.disks.stand_in(&context.path(path)).into())
            }
            Step::RecordGif(_) => recording = true,
            Step::StartTrace(_) => tracing = true,
            Step::StopTrace => {
                ensure!(
                    tracing,
                    "{}: no trace has been started by a step",
                    context.label(step, index)
                );
                tracing = false;
            }
            Step::StopGif => {
                ensure!(recording, "{}: no GIF is being recorded", context.label(step, index));
                recording = false;
            }
            _ => {}
        }
    }
    Ok(())
}

/// A file may be missing only if something can yet write it: an earlier step, the C-64 through
/// a folder that has been `mounted`, or `--update`.
fn check_input_exists(
    step: &Step,
    written: &HashSet<PathBuf>,
    mounted: &[PathBuf],
    context: &Context,
) -> Result<()> {
    for (path, _) in step.inputs().into_iter().filter(|&(_, kind)| kind != Kind::Golden) {
        let path = context.path(path);
        let resolved = files::resolve(&path);
        let on_drive = mounted.iter().any(|drive| resolved.starts_with(files::resolve(drive)));
        if !on_drive && !written.contains(&resolved) {
            fs::metadata(&path).with_context(|| terminal::name(&path))?;
        }
    }
    Ok(())
}

impl Step {
    /// Follows the changes of disk, and refuses a step whose drive or disk will not be there.
    fn check_drive(&self, drives: &mut Occupancy) -> Result<()> {
        match self {
            Self::Insert(drive, _) => drives.insert(*drive),
            Self::Eject(drive) => drives.eject(*drive)?,
            Self::ExpectFile(file)
            | Self::WaitFile(file, _)
            | Self::ExpectNoFile(file)
            | Self::WaitNoFile(file, _)
            | Self::ExpectFileData(file, _) => drives.require_disk(file.drive)?,
            _ => {}
        }
        Ok(())
    }

    /// Checks all that does not depend on the steps before.
    fn check(&self, context: &Context) -> Result<()> {
        match self {
            Self::Type(text) => drop(Typist::new(text)?),
            Self::Poke(address, data)
            | Self::ExpectMemory(address, data)
            | Self::WaitMemory(address, data, _) => data.check_at(address, context)?,
            Self::Insert(drive, path) => drop(context.disks.open(*drive, &context.path(path))?),
            Self::WaitAddress(address, _) => drop(address.resolve(context)?),
            Self::ExpectCycles { from, to, cycles, max_cycles, .. } => {
                from.resolve(context).and(to.resolve(context))?;
                ensure!(
                    cycles.or(*max_cycles).is_some(),
                    "neither cycles nor max_cycles is given, so any time would match"
                );
            }
            Self::Dump(address, length, _) => {
                address.resolve_span(*length as usize, context)?;
            }
            Self::ExpectFileData(name, data) => {
                DriveFile::new(name)?;
                if data.file().is_none() {
                    data.resolve(context)?;
                }
            }
            Self::Call { routine, given, expect, .. } => {
                routine.resolve(context)?;
                Call::check(given, expect)?;
            }
            Self::Calls { routine, cases, .. } => cases::check(routine, cases, context)?,
            _ => drop(Condition::of(self, context)?),
        }
        Ok(())
    }
}
