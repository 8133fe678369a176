//! Breakpoints, watchpoints and tracepoints. They differ only in their default kinds of access, and in
//! whether the monitor lets the machine go on.

use anyhow::{Context as _, Result, ensure};
use life64_machine::{Accesses, Breakpoint, Expression, Raster, Target, Trigger};

use super::{Arguments, Context, running};
use crate::debugger::find_breakpoint;
use crate::debugger::terminal::show;

const KINDS: [(&str, Accesses); 3] =
    [("exec", Accesses::EXECUTE), ("load", Accesses::LOAD), ("store", Accesses::STORE)];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stops,
    StopsOnce,
    Traces,
}

pub fn set_break(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    add(context, arguments, Accesses::EXECUTE, Role::Stops)
}

pub fn watch(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    add(context, arguments, Accesses::LOAD | Accesses::STORE, Role::Stops)
}

pub fn trace(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    add(context, arguments, Accesses::EXECUTE | Accesses::LOAD | Accesses::STORE, Role::Traces)
}

pub fn until(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let only_lists = arguments.peek().is_none();
    add(context, arguments, Accesses::EXECUTE, Role::StopsOnce)?;
    if only_lists { Ok(()) } else { running::exit(context, arguments) }
}

fn add(
    context: &mut Context,
    arguments: &mut Arguments,
    usual: Accesses,
    role: Role,
) -> Result<()> {
    if arguments.peek().is_none() {
        let numbers = chosen(context, arguments)?;
        if numbers.is_empty() {
            context.say("No breakpoints are set.");
        }
        numbers.into_iter().for_each(|number| describe(context, number));
        return Ok(());
    }
    let (target, triggers) = triggers(context, arguments, usual)?;
    let condition = optional_condition(context, target, arguments)?;
    for trigger in triggers {
        let mut breakpoint = Breakpoint::new(target, trigger);
        breakpoint.condition.clone_from(&condition);
        breakpoint.temporary = role == Role::StopsOnce;
        let number = context.console.add_breakpoint(breakpoint);
        context.state.tracepoints.extend((role == Role::Traces).then_some(number));
        describe(context, number);
    }
    Ok(())
}

/// There are several for a source line whose code is in several places, as a macro's is.
fn triggers(
    context: &Context,
    arguments: &mut Arguments,
    usual: Accesses,
) -> Result<(Target, Vec<Trigger>)> {
    let target = context.state.target;
    if arguments.take("brk") {
        return Ok((target, vec![Trigger::Brk]));
    } else if arguments.take("jam") {
        return Ok((target, vec![Trigger::Jam]));
    } else if arguments.take("raster") {
        return Ok((Target::C64, vec![Trigger::Raster(raster(context, arguments)?)]));
    }
    let mut kinds = Accesses::default();
    while let Some(&(_, kind)) = KINDS.iter().find(|(name, _)| arguments.take(name)) {
        kinds = kinds | kind;
    }
    let kinds = if kinds == Accesses::default() { usual } else { kinds };
    let places = context.places(target, arguments.required("an address")?)?;
    let first = *places.first().context("that line has no code")?;
    let ranges = match unless_condition(arguments) {
        Some(last) => vec![context.span_to(first, last)?.addresses()?],
        None => places.iter().map(|place| place.address..=place.address).collect(),
    };
    Ok((first.target, ranges.into_iter().map(|range| Trigger::Access(kinds, range)).collect()))
}

fn raster(context: &Context, arguments: &mut Arguments) -> Result<Raster> {
    let line = context.number(Target::C64, arguments.required("the line")?, "a raster line")?;
    let cycle = unless_condition(arguments).map_or(Ok(0), |word| context.byte(word))?;
    let position = Raster { line, cycle };
    ensure!(
        position.exists_in(context.machine().video()),
        "the beam never comes to {}; a decimal number begins with +",
        show::raster(position)
    );
    Ok(position)
}

/// The next word, if it does not begin the condition.
fn unless_condition<'a>(arguments: &mut Arguments<'a>) -> Option<&'a str> {
    arguments.peek().filter(|word| !word.eq_ignore_ascii_case("if")).and_then(|_| arguments.next())
}

fn optional_condition(
    context: &Context,
    target: Target,
    arguments: &mut Arguments,
) -> Result<Option<Expression>> {
    if arguments.take("if") {
        return context.expression(target, arguments.rest()).map(Some);
    }
    arguments.end().map(|()| None)
}

fn describe(context: &mut Context, number: u32) {
    let Some(it) = find_breakpoint(number, context.machine()) else { return };
    let verb = if context.state.tracepoints.contains(&number) { "Trace" } else { "Stop on" };
    let details = [
        it.condition.as_ref().map(|condition| format!(" if {condition}")),
        it.temporary.then(|| ", once".into()),
        (!it.enabled).then(|| ", disabled".into()),
        (it.hits > 0).then(|| format!(", hits: {}", it.hits)),
        (it.ignore > 0).then(|| format!(", to ignore: {}", it.ignore)),
        context.state.actions.get(&number).map(|commands| format!(", then \"{commands}\"")),
    ];
    let details: String = details.into_iter().flatten().collect();
    context.say(format!("#{number} {verb} {}{details}", context.trigger(it.target, &it.trigger)));
}

/// The number of a breakpoint that exists. It is decimal, as it is shown.
fn number(context: &Context, arguments: &mut Arguments) -> Result<u32> {
    let word = arguments.required("the breakpoint's number")?;
    let number = word.trim_start_matches('#').parse().ok();
    (number.filter(|&number| find_breakpoint(number, context.machine()).is_some()))
        .with_context(|| format!("there is no breakpoint {word}"))
}

/// The breakpoint that the only argument names, or without one all of them.
fn chosen(context: &Context, arguments: &mut Arguments) -> Result<Vec<u32>> {
    let numbers = match arguments.peek() {
        Some(_) => vec![number(context, arguments)?],
        None => context.machine().breakpoints().map(|(number, _)| number).collect(),
    };
    arguments.end().map(|()| numbers)
}

fn change(context: &mut Context, number: u32, change: impl FnOnce(&mut Breakpoint)) {
    context.console.change_breakpoint(number, change);
    describe(context, number);
}

pub fn condition(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let number = number(context, arguments)?;
    let target = find_breakpoint(number, context.machine()).map(|it| it.target).unwrap_or_default();
    let condition = optional_condition(context, target, arguments)?;
    change(context, number, |it| it.condition = condition);
    Ok(())
}

pub fn ignore(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let number = number(context, arguments)?;
    let count = context.number(Target::C64, arguments.next().unwrap_or("1"), "a count")?;
    arguments.end()?;
    change(context, number, |it| it.ignore = count);
    Ok(())
}

pub fn command(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let number = number(context, arguments)?;
    let commands = arguments.text("the command")?;
    arguments.end()?;
    match commands {
        "" => context.state.actions.remove(&number),
        _ => context.state.actions.insert(number, commands.into()),
    };
    describe(context, number);
    Ok(())
}

pub fn enable(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    switch(context, arguments, true)
}

pub fn disable(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    switch(context, arguments, false)
}

fn switch(context: &mut Context, arguments: &mut Arguments, on: bool) -> Result<()> {
    for number in chosen(context, arguments)? {
        change(context, number, |it| it.enabled = on);
    }
    Ok(())
}

pub fn delete(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    for number in chosen(context, arguments)? {
        context.console.remove_breakpoint(number);
        context.state.tracepoints.remove(&number);
        context.state.actions.remove(&number);
    }
    Ok(())
}
