//! The `Calls` step: one routine, and a table of what it is given and has to give back.

use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow, ensure};
use life64_machine::Input;
use serde::Deserialize;

use super::call::Call;
use super::condition::Condition;
use super::registers::RegisterValues;
use super::report::describe;
use super::values::{Address, Data};
use super::{Context, some};
use crate::host::terminal;
use crate::run::session::{End, Session};

/// A row of the table.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    name: String,
    poke: Vec<(Address, Data)>,
    given: RegisterValues,
    expect: RegisterValues,
    memory: Vec<(Address, Data)>,
    #[serde(deserialize_with = "some")]
    cycles: Option<u64>,
    #[serde(deserialize_with = "some")]
    max_cycles: Option<u64>,
}

impl Case {
    pub fn data(&self) -> impl Iterator<Item = &Data> {
        self.poke.iter().chain(&self.memory).map(|(_, data)| data)
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.poke.iter_mut().chain(&mut self.memory).filter_map(|(_, data)| data.file_mut())
    }

    fn label(&self, index: usize) -> String {
        match self.name.as_str() {
            "" => format!("case {}", index + 1),
            name => format!("case {}, \"{}\"", index + 1, terminal::one_line(name)),
        }
    }

    fn check(&self, context: &Context) -> Result<()> {
        Call::check(&self.given, &self.expect)?;
        for (address, data) in self.poke.iter().chain(&self.memory) {
            data.check_at(address, context)?;
        }
        Ok(())
    }
}

/// Refuses a table that could never work.
pub fn check(routine: &Address, cases: &[Case], context: &Context) -> Result<()> {
    routine.resolve(context)?;
    ensure!(!cases.is_empty(), "the table has no case");
    let check = |(index, case): (usize, &Case)| case.check(context).context(case.label(index));
    cases.iter().enumerate().try_for_each(check)
}

/// The cases that failed.
#[derive(Debug)]
pub struct FailedCases {
    message: String,
    /// The machine as the first of them left it. By the table's end it has moved on.
    pub state: String,
}

impl std::fmt::Display for FailedCases {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

pub struct Table<'a> {
    pub routine: u16,
    pub cases: &'a [Case],
    pub max_cycles: Option<u64>,
    pub frames: u64,
}

impl Table<'_> {
    /// Tries every case, unless the routine fails to return from one.
    pub fn perform(&self, session: &mut Session, context: &Context) -> Result<(), End> {
        let (mut faults, mut first) = (Vec::new(), None);
        let mut ending = String::new();
        for (index, case) in self.cases.iter().enumerate() {
            if first.is_none() {
                context.progress.reach_case(index, session)?;
            }
            let interrupted = session.machine().registers();
            let (found, returned) = match self.try_case(case, session, context) {
                Ok(found) => (found, true),
                Err(End::Failed(error)) => (vec![format!("{error:#}")], false),
                Err(End::Limit) => (vec!["cut short by the cycle limit".into()], false),
                Err(End::Exit(_)) => (vec!["the routine wrote to $D7FF".into()], false),
                Err(end) => return Err(end),
            };
            if !found.is_empty() {
                faults.push(format!("{}: {}", case.label(index), found.join("\n")));
                first.get_or_insert_with(|| (index, describe(session.machine(), context)));
                let left = self.cases.len() - index - 1;
                if !returned || context.progress.is_watched() {
                    ending = if left > 0 { format!(", and {left} did not run") } else { ending };
                    break;
                }
            }
            session.console.apply(Input::Registers(interrupted));
        }
        let Some((index, state)) = first else { return Ok(()) };
        let (failed, all) = (faults.len(), self.cases.len());
        Err(End::Failed(anyhow!(FailedCases {
            message: format!("{failed} of {all} cases failed{ending}\n{}", faults.join("\n")),
            state: format!("After case {}:\n{state}", index + 1),
        })))
    }

    /// What is wrong once the routine has returned.
    fn try_case(
        &self,
        case: &Case,
        session: &mut Session,
        context: &Context,
    ) -> Result<Vec<String>, End> {
        for (address, data) in &case.poke {
            let (address, pattern) = data.resolve_at(address, context)?;
            let bytes = pattern.laid_over(address, session.machine());
            session.console.apply(Input::Poke(address, bytes));
        }
        let call = Call {
            routine: self.routine,
            given: case.given.resolve(context)?,
            expect: case.expect.resolve(context)?,
            cycles: case.cycles,
            max_cycles: case.max_cycles.or(self.max_cycles),
            frames: self.frames,
        };
        let mut faults = call.run(session)?;
        for (address, data) in &case.memory {
            let (address, pattern) = data.resolve_at(address, context)?;
            faults.extend(Condition::Memory(address, pattern).fault(session.machine())?);
        }
        Ok(faults)
    }
}
