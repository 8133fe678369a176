//! Finds a command in the [`table`] and performs it. The other files hold the commands, by topic.

mod breakpoints;
mod code;
mod files;
mod general;
mod labels;
mod memory;
mod running;
mod source;
mod table;

use std::fmt::Display;

use anyhow::{Context as _, Result};
use life64_machine::{Input, Machine};

use super::arguments::Arguments;
use super::interpreter::Interpreter;
use super::place::{Place, Span};
use crate::debugger::Order;
use crate::run::console::Console;

/// What a command works on, and what comes of it.
pub struct Context<'a> {
    pub state: &'a mut Interpreter,
    pub console: &'a mut Console,
    pub output: String,
    pub order: Order,
}

pub fn perform(context: &mut Context, text: &str) -> Result<()> {
    if let Some(place) = context.state.assembling {
        return code::assemble_line(context, place, text);
    }
    if text.is_empty() {
        return Ok(());
    }
    // `>c000 1` and `~10` need no space after the name.
    let name_length = match text.starts_with(['>', '~']) {
        true => 1,
        false => text.find(|it: char| it.is_whitespace() || it == '"').unwrap_or(text.len()),
    };
    let (name, arguments) = text.split_at(name_length);
    context.state.repeat = None;
    let command = table::find(name)?;
    (command.perform)(context, &mut Arguments(arguments)).context(command.name())?;
    context.state.repeat = match command.again {
        table::Again::Nothing => None,
        table::Again::Same => Some(text.into()),
        table::Again::Onwards => Some(name.into()),
    };
    Ok(())
}

impl<'a> Context<'a> {
    pub fn new(state: &'a mut Interpreter, console: &'a mut Console) -> Self {
        Self { state, console, output: String::new(), order: Order::Wait }
    }

    pub fn machine(&self) -> &Machine {
        self.console.machine()
    }

    /// Adds a line to the output.
    pub fn say(&mut self, line: impl Display) {
        self.output += line.to_string().trim_end();
        self.output.push('\n');
    }

    pub fn program_counter(&self) -> Place {
        let target = self.state.target;
        Place { target, address: self.machine().registers_of(target).pc }
    }

    /// Reads through the chosen bank, with no effect on any chip.
    fn read(&self, Span { start, length }: Span) -> Vec<u8> {
        let byte = |at: Place| self.machine().peek_in(at.target, self.state.bank, at.address);
        (0..length).map(|offset| byte(start.plus(offset))).collect()
    }

    /// Writes through the chosen bank. After `$FFFF` it goes on at 0.
    fn write(&mut self, mut place: Place, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let room = usize::from(u16::MAX - place.address) + 1;
            let (part, rest) = bytes.split_at(room.min(bytes.len()));
            let Place { target, address } = place;
            self.console.apply(Input::PokeIn(target, self.state.bank, address, part.into()));
            (place, bytes) = (place.plus(part.len()), rest);
        }
    }
}
