//! Adding and listing labels.

use std::path::Path;

use anyhow::Result;
use life64_machine::Target;

use super::{Arguments, Context, Place};
use crate::debugger::terminal::place::device_called;
use crate::host::guard::Kind;
use crate::input::symbols::Symbols;

/// The processor that a word such as `8:` names, or else the default one.
fn optional_device(context: &Context, arguments: &mut Arguments) -> Target {
    let named = arguments.peek().and_then(|word| device_called(word.strip_suffix(':')?));
    named.inspect(|_| _ = arguments.next()).unwrap_or(context.state.target)
}

pub fn add(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let (place, name) = (context.place(arguments)?, arguments.required("the label")?);
    arguments.end()?;
    context.state.labels.of_mut(place.target).add_label(name, place.address);
    Ok(())
}

pub fn load(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let target = optional_device(context, arguments);
    let path = Path::new(arguments.text("the file's name")?);
    arguments.end()?;
    context.state.labels.of_mut(target).merge(Symbols::load(path)?);
    context.state.guard.protect(path, Kind::Data);
    Ok(())
}

pub fn show(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let target = optional_device(context, arguments);
    arguments.end()?;
    let labels = context.state.labels.of(target).labels();
    let mut labels: Vec<_> = labels.map(|(name, address)| (address, name.to_owned())).collect();
    labels.sort();
    for (address, name) in labels {
        context.say(format!("{} .{name}", Place { target, address }));
    }
    Ok(())
}

pub fn clear(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let target = optional_device(context, arguments);
    arguments.end()?;
    *context.state.labels.of_mut(target) = Symbols::default();
    Ok(())
}
