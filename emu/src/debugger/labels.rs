//! The labels of the C-64 and those of the drives, whose addresses have nothing to do with each other.

use std::cell::Cell;
use std::path::Path;

use anyhow::Result;
use life64_machine::{Expression, Target};

use crate::input::symbols::Symbols;

/// As in VICE, numbers are hexadecimal.
pub const RADIX: u32 = 16;
/// An address further than this from the label before it is taken to be outside that routine.
const LONGEST_ROUTINE: u16 = 0x400;

#[derive(Clone, Default)]
pub struct Labels {
    /// Those of the command line, as they were last read.
    given: Symbols,
    computer: Symbols,
    drives: Symbols,
}

impl Labels {
    pub fn new(computer: Symbols) -> Self {
        Self { given: computer.clone(), computer, drives: Symbols::default() }
    }

    /// Takes the command line's labels anew if a build has changed them. Those that commands have
    /// added go with the old ones, as their addresses are likely to be wrong too.
    pub fn follow(&mut self, given: &Symbols) {
        if self.given != *given {
            (self.given, self.computer) = (given.clone(), given.clone());
        }
    }

    pub fn of(&self, target: Target) -> &Symbols {
        if target == Target::C64 { &self.computer } else { &self.drives }
    }

    pub fn of_mut(&mut self, target: Target) -> &mut Symbols {
        if target == Target::C64 { &mut self.computer } else { &mut self.drives }
    }

    /// Reads an expression for `target`. A drive's code is usually built with the C-64's, so those
    /// labels serve it too.
    pub fn expression(&self, target: Target, text: &str) -> Result<Expression> {
        // A label without one address is an error even if, like `fade`, it could pass for a number.
        let refusal = Cell::new(None);
        let expression = Expression::parse(text, RADIX, |name| {
            let address = self.of(target).find(name).or_else(|| self.computer.find(name))?;
            address.map_err(|error| refusal.set(Some(error))).ok()
        });
        refusal.take().map_or_else(|| Ok(expression?), Err)
    }

    /// Refuses an output that would replace a source file of any program that has labels here.
    pub fn spare_sources(&self, output: &Path) -> Result<()> {
        let tables = [&self.given, &self.computer, &self.drives];
        tables.into_iter().try_for_each(|symbols| symbols.spare_sources(output))
    }

    /// `main` or `main+1A`, if there is a label at the address or not far before it.
    pub fn describe(&self, target: Target, address: u16) -> Option<String> {
        let symbols = self.of(target);
        match symbols.routine_around(address).map(|(start, name)| (address - start, name)) {
            Some((0, name)) => Some(name.into()),
            Some((offset @ ..LONGEST_ROUTINE, name)) => Some(format!("{name}+{offset:X}")),
            _ => symbols.name_at(address).map(String::from),
        }
    }
}
