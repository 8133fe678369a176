//! The host's files: memory, snapshots and commands.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::{Arguments, Context, Order, Place, Span};
use crate::debugger::check_startable;
use crate::host::guard::Kind;
use crate::host::{files, terminal};

const MEMORY_BYTES: usize = 0x1_0000;

fn only_path<'a>(arguments: &mut Arguments<'a>) -> Result<&'a Path> {
    let path = Path::new(arguments.text("the file's name")?);
    arguments.end().map(|()| path)
}

/// A file's name, and the device number that VICE has after it.
fn host_path<'a>(arguments: &mut Arguments<'a>) -> Result<&'a Path> {
    let path = Path::new(arguments.text("the file's name")?);
    let is_host = arguments.next().is_none_or(|device| matches!(device, "0" | "00"));
    ensure!(is_host, "the device after the name must be 0, which means the host's files");
    Ok(path)
}

pub fn load(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let (path, chosen) = (host_path(arguments)?, context.optional_place(arguments)?);
    arguments.end()?;
    files::read(path, |file| {
        let parts = file.split_first_chunk().filter(|(_, bytes)| !bytes.is_empty());
        let (address, bytes) =
            parts.context("a program has a load address and at least one byte")?;
        let own = Place { target: context.state.target, address: u16::from_le_bytes(*address) };
        put(context, chosen.unwrap_or(own), bytes)
    })
}

pub fn load_bare(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let (path, start) = (host_path(arguments)?, context.place(arguments)?);
    arguments.end()?;
    files::read(path, |bytes| put(context, start, bytes))
}

fn put(context: &mut Context, start: Place, bytes: &[u8]) -> Result<()> {
    let length = bytes.len();
    let fits = usize::from(start.address) + length <= MEMORY_BYTES;
    ensure!(fits, "its {length} bytes do not fit between {start} and FFFF");
    context.write(start, bytes);
    context.say(format!("Loaded {start} to {:04X}", start.plus(length - 1).address));
    Ok(())
}

pub fn save(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    save_with(context, arguments, |span| span.start.address.to_le_bytes().into())
}

pub fn save_bare(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    save_with(context, arguments, |_| Vec::new())
}

fn save_with(
    context: &mut Context,
    arguments: &mut Arguments,
    header: fn(Span) -> Vec<u8>,
) -> Result<()> {
    let (path, span) = (host_path(arguments)?, context.span(arguments)?);
    arguments.end()?;
    span.addresses()?;
    write(context, path, Kind::Data, &[header(span), context.read(span)].concat())
}

pub fn dump(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    write(context, only_path(arguments)?, Kind::Snapshot, &context.machine().snapshot())
}

fn write(context: &mut Context, path: &Path, kind: Kind, bytes: &[u8]) -> Result<()> {
    context.state.guard.check(path, kind)?;
    context.state.labels.spare_sources(path)?;
    files::replace(path, bytes)?;
    context.say(format!("Wrote {} bytes to {}", bytes.len(), terminal::name(path)));
    Ok(())
}

pub fn undump(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let path = only_path(arguments)?;
    files::read_within(files::Limit::SNAPSHOT, path, |bytes| context.console.restore(bytes))?;
    context.report_stop(&[]);
    Ok(())
}

pub fn autostart(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let file = only_path(arguments)?;
    check_startable(file, &context.state.machine_options)?;
    context.state.guard.protect_named(file);
    context.state.runs_freely = true;
    context.order = Order::Open { file: file.into(), run: true };
    Ok(())
}

pub fn playback(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    context.state.queue_file(only_path(arguments)?)
}
