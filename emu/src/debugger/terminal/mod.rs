//! `--monitor`: the debugger in the terminal, with the commands of VICE's monitor.
//!
//! [`input`] brings lines from the keyboard or a pipe, the [`interpreter`] looks each up among the
//! [`commands`], and [`show`] and [`chips`] put the machine into words.

mod arguments;
mod assembler;
mod chips;
mod commands;
mod input;
mod interpreter;
mod place;
mod show;

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Monitor, Order, Why};
use crate::host::signals::Interrupt;
use crate::host::{exit, terminal};
use crate::input::symbols::Symbols;
use crate::run::console::Console;
use input::{Event, Input};
pub use interpreter::Interpreter;

/// How long the window may have to wait for its turn.
const TURN: Duration = Duration::from_millis(20);

/// The monitor on standard input and output.
pub struct Terminal {
    interpreter: Interpreter,
    input: Input,
    interrupt: Interrupt,
}

impl Terminal {
    pub fn open(interpreter: Interpreter, interrupt: Interrupt) -> Result<Self> {
        Ok(Self { interpreter, input: Input::open()?, interrupt })
    }

    /// Performs one command, after waiting for a line if none is queued.
    fn take_turn(&mut self, console: &mut Console, deadline: Instant) -> Result<Order> {
        match self.interpreter.perform_next(console) {
            Ok(Some(order)) => return Ok(order),
            Ok(None) => {}
            // A person can try again, but the rest of a pipe relies on what has failed.
            Err(error) if self.input.is_keyboard() => exit::report(&error),
            Err(error) => return Err(error),
        }
        let prompt = self.interpreter.prompt(console.machine());
        match self.input.next(&prompt, deadline)? {
            Some(Event::Typed(line)) => self.interpreter.queue_typed(&line),
            Some(Event::Piped(number, line)) => {
                if !line.trim().is_empty() {
                    terminal::print(&format!("{prompt}{}\n", line.replace('\t', " ")))?;
                }
                self.interpreter.queue_from(&format!("standard input, line {number}"), &line);
            }
            Some(Event::Cancelled) => self.interpreter.cancel(),
            Some(Event::End) => return Ok(Order::Quit),
            None => {}
        }
        Ok(Order::Wait)
    }
}

impl Monitor for Terminal {
    fn wants_to_stop(&mut self) -> bool {
        let asked = self.interrupt.take() || self.input.has_typed_ahead();
        if asked && self.input.is_keyboard() {
            // The terminal has echoed `^C`.
            terminal::complain("\n");
        }
        asked
    }

    fn stopped(&mut self, console: &mut Console, why: &Why) -> Result<()> {
        if matches!(why, Why::Start) && self.input.is_keyboard() {
            terminal::print("`help` lists the commands, `g` runs, and Ctrl+C stops again.\n")?;
        }
        self.interpreter.stopped(console, why)
    }

    fn relabel(&mut self, symbols: &Symbols) {
        self.interpreter.labels.follow(symbols);
    }

    fn serve(&mut self, console: &mut Console) -> Result<Order> {
        let deadline = Instant::now() + TURN;
        while Instant::now() < deadline {
            if self.interrupt.take() {
                // With a pipe there is no prompt to return to, so Ctrl+C has its usual meaning.
                if !self.input.is_keyboard() {
                    self.interrupt.end_the_run();
                    return Ok(Order::Quit);
                }
                self.interpreter.cancel();
            }
            match self.take_turn(console, deadline)? {
                Order::Wait => {}
                order => return Ok(order),
            }
        }
        Ok(Order::Wait)
    }
}
