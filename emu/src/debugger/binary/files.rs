//! The commands that name a file of the host.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use life64_machine::{Config, Machine};

use super::wire::{Answer, Body, Fault, Fields};
use crate::cli::MachineOptions;
use crate::debugger::check_startable;
use crate::host::files::{self, Limit};
use crate::host::guard::{Guard, Kind};
use crate::host::terminal;
use crate::run::console::Console;

/// Saves a snapshot. It has no ROMs and no disks, whatever the client asks for.
pub fn dump(fields: &mut Fields, machine: &Machine, guard: &Guard) -> Answer {
    let (_with_roms, _with_disks, path) = (fields.flag()?, fields.flag()?, fields.path()?);
    guard.check(&path, Kind::Snapshot)?;
    check_replaceable(&path)?;
    files::replace(&path, &machine.snapshot())?;
    Ok(Body::default())
}

/// The user never sees the name that a client chose, so the guard's list of inputs is not enough.
/// An empty file is allowed because clients make temporary files that way.
fn check_replaceable(path: &Path) -> Result<()> {
    let is_empty = !path.metadata().is_ok_and(|file| file.len() > 0);
    let read_model = |bytes: &[u8]| Ok(Config::default().match_snapshot(bytes)?);
    ensure!(
        is_empty || files::read_within(Limit::SNAPSHOT, path, read_model).is_ok(),
        "{} would be overwritten, and is no snapshot; name a file to write",
        terminal::name(path)
    );
    Ok(())
}

pub fn undump(fields: &mut Fields, console: &mut Console) -> Answer {
    files::read_within(Limit::SNAPSHOT, &fields.path()?, |snapshot| console.restore(snapshot))?;
    Ok(Body::default().u16(console.machine().registers().pc))
}

/// The file to start, and whether to run it.
pub fn autostart(fields: &mut Fields, options: &MachineOptions) -> Result<(PathBuf, bool), Fault> {
    let (run, index, file) = (fields.flag()?, fields.u16()?, fields.path()?);
    if index > 1 {
        let name = terminal::name(&file);
        return Err(
            anyhow!("{name}: only the first program can be started, not number {index}").into()
        );
    }
    check_startable(&file, options)?;
    Ok((file, run))
}
