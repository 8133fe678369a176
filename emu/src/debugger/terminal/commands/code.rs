//! The processor: its registers, its instructions and the way that it came.

use anyhow::{Context as _, Result, bail, ensure};
use life64_machine::{Input, Raster, Target};

use super::{Arguments, Context, Place};
use crate::debugger::terminal::place::device_name;
use crate::debugger::terminal::{arguments, assembler};

/// About a screenful.
const DISASSEMBLED_BYTES: usize = 0x28;

pub fn registers(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let target = context.state.target;
    let mut it = context.machine().registers_of(target);
    let assignments = arguments::split(arguments.rest(), |letter| letter == ',');
    for assignment in &assignments {
        let (name, value) = assignment.split_once('=').context("expected NAME = VALUE")?;
        let value = value.trim();
        match name.trim().trim_start_matches('.').to_ascii_uppercase().as_str() {
            "A" => it.a = context.byte(value)?,
            "X" => it.x = context.byte(value)?,
            "Y" => it.y = context.byte(value)?,
            "SP" => it.s = context.byte(value)?,
            "FL" => it.p = context.byte(value)?,
            "PC" => it.pc = context.place(&mut Arguments(&value.replace(' ', "")))?.address,
            name => bail!("{name} is no register; there are A, X, Y, SP, PC and FL"),
        }
    }
    if !assignments.is_empty() {
        context.console.apply(Input::RegistersOf(target, it));
        context.state.next_code = None;
    }

    let machine = context.machine();
    let it = machine.registers_of(target);
    let mut heading = String::from("  ADDR A  X  Y  SP NV-BDIZC");
    let mut values =
        format!(".;{:04X} {:02X} {:02X} {:02X} {:02X} {:08b}", it.pc, it.a, it.x, it.y, it.s, it.p);
    if target == Target::C64 {
        let Raster { line, cycle } = machine.raster();
        heading += " 00 01 LIN CYC";
        values += &format!(" {:02X} {:02X} {line:03} {cycle:03}", machine.peek(0), machine.peek(1));
    }
    let cycle = machine.cycle_of(target);
    context.say(format!("{heading}      CLOCK\n{values} {cycle:>10}"));
    Ok(())
}

pub fn disassemble(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let start = context.optional_place(arguments)?.or(context.state.next_code);
    let start = start.unwrap_or(context.program_counter());
    let span = arguments.next().map(|last| context.span_to(start, last)).transpose()?;
    arguments.end()?;

    let (mut offset, mut last_source) = (0, None);
    while offset < span.map_or(DISASSEMBLED_BYTES, |span| span.length) {
        let place = start.plus(offset);
        if let Some(label) = context.state.labels.of(place.target).name_at(place.address) {
            context.say(format!("{label}:"));
        }
        let instruction = context.instruction_at(place, context.state.bank);
        let text = context.disassembly(place.target, instruction);
        let source = context.state.labels.of(place.target).source_at(place.address);
        match (source != last_source).then(|| context.source_line(place)).flatten() {
            Some(line) => context.say(format!("{text:36} ; {line}")),
            None => context.say(text),
        }
        last_source = source;
        offset += usize::from(instruction.size());
    }
    context.state.next_code = Some(start.plus(offset));
    Ok(())
}

pub fn assemble(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let place = context.place(arguments)?;
    let text = arguments.rest();
    if text.is_empty() {
        context.state.assembling = Some(place);
        return Ok(());
    }
    assemble_line(context, place, text)?;
    // As in VICE, a list of instructions is complete, while a single one begins the assembler's mode.
    context.state.assembling.take_if(|_| instructions(text).len() > 1);
    Ok(())
}

/// One colon parts two instructions. Two colons are within a scoped label.
fn instructions(text: &str) -> Vec<String> {
    text.replace("::", ".").split(':').map(|part| part.trim().to_owned()).collect()
}

/// Writes nothing unless the whole line is right. An empty line ends the assembler's mode.
pub fn assemble_line(context: &mut Context, start: Place, text: &str) -> Result<()> {
    if text.is_empty() {
        context.state.assembling = None;
        return Ok(());
    }
    let value = |operand: &str| context.number(start.target, operand, "from 0 to FFFF");
    let mut bytes = Vec::new();
    for instruction in instructions(text) {
        bytes.extend(assembler::assemble(start.plus(bytes.len()).address, &instruction, value)?);
    }
    context.write(start, &bytes);
    context.state.assembling = Some(start.plus(bytes.len()));
    Ok(())
}

pub fn backtrace(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    arguments.end()?;
    let here = context.program_counter();
    let at = |address| Place { address, ..here };
    let mut frames = vec![(here, String::new())];
    for frame in context.machine().call_stack(here.target) {
        let how = frame.entry.map(|entry| format!(" calls {}", context.named(at(entry))));
        frames.push((at(frame.from), how.unwrap_or(" was interrupted".into())));
    }
    for (depth, (place, how)) in frames.into_iter().enumerate() {
        let source = context.source_line(place).unwrap_or_default();
        context.say(format!("({depth}) {}{how}  {source}", context.named(place)));
    }
    Ok(())
}

pub fn history(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let count = context.count(arguments, u32::MAX)? as usize;
    let target = context.state.target;
    ensure!(
        target == Target::C64,
        "drive {} keeps no history; `back` steps through it",
        device_name(target)
    );
    let recent = context.machine().recent_instructions();
    for &instruction in &recent[recent.len().saturating_sub(count)..] {
        let routine = context.state.labels.describe(target, instruction.address());
        let text = context.disassembly(target, instruction);
        context.say(format!("{text:36} {}", routine.unwrap_or_default()));
    }
    Ok(())
}

pub fn stopwatch(context: &mut Context, arguments: &mut Arguments) -> Result<()> {
    let (resets, now) = (arguments.take("reset"), context.machine().cycle());
    arguments.end()?;
    if resets {
        context.state.stopwatch = now;
    }
    // Going back can lead to before the reset.
    context.say(format!("Stopwatch: {}", i128::from(now) - i128::from(context.state.stopwatch)));
    Ok(())
}
