//! Running to a place in the program: an address, or the end of a routine.

use anyhow::{anyhow, ensure};
use life64_machine::{Input, Machine, Stop, UnbalancedReturn};

use super::condition::why_given_up;
use super::registers::{RegisterPattern, RegisterValues};
use super::wording::contrast;
use crate::run::kernal::INTERRUPT_DISABLE;
use crate::run::session::{End, Session};

pub fn wait_for_address(session: &mut Session, address: u16, frames: u64) -> Result<(), End> {
    // Leaving the address first makes a repeated step wait for the next pass.
    if session.machine().registers().pc == address {
        session.run_instruction()?;
    }
    session.console.set_breakpoint(address, true);
    let result = run_to(session, Stop::Breakpoint(address), frames);
    session.console.set_breakpoint(address, false);
    result
}

pub struct Call {
    pub routine: u16,
    pub given: RegisterPattern,
    pub expect: RegisterPattern,
    pub cycles: Option<u64>,
    pub max_cycles: Option<u64>,
    pub frames: u64,
}

impl Call {
    pub fn check(given: &RegisterValues, expect: &RegisterValues) -> anyhow::Result<()> {
        ensure!(
            !given.names_s_or_pc() && !expect.names_s_or_pc(),
            "s and pc belong to the call itself, so they can be neither given nor expected"
        );
        Ok(())
    }

    /// After a failure the registers stay as the routine left them, for the report.
    pub fn perform(&self, session: &mut Session) -> Result<(), End> {
        let interrupted = session.machine().registers();
        let faults = self.run(session)?;
        if !faults.is_empty() {
            return Err(End::Failed(anyhow!(faults.join("\n"))));
        }
        session.console.apply(Input::Registers(interrupted));
        Ok(())
    }

    /// Runs to the routine's return, and tells what is wrong with its results.
    pub fn run(&self, session: &mut Session) -> Result<Vec<String>, End> {
        let mut entry = session.machine().registers();
        // The program's IRQ handler could otherwise change what the routine works on.
        (entry.a, entry.x, entry.y, entry.p) = (0, 0, 0, INTERRUPT_DISABLE);
        self.given.apply(&mut entry);
        session.change_insight(|insight| insight.note_call(entry.s)).ok();
        session.console.apply(Input::Registers(entry));
        session.console.apply(Input::Call(self.routine));

        run_to(session, Stop::Returned, self.frames)?;
        let taken = session.machine().call_timing().cycles;

        let wrong_time =
            |expected| format!("the routine's cycles differ{}", contrast(expected, taken));
        let faults = [
            self.expect.fault(session.machine().registers()),
            self.cycles.filter(|&exact| taken != exact).map(|exact| wrong_time(exact.to_string())),
            (self.max_cycles.filter(|&most| taken > most))
                .map(|most| wrong_time(format!("at most {most}"))),
        ];
        Ok(faults.into_iter().flatten().collect())
    }
}

fn run_to(session: &mut Session, stop: Stop, frames: u64) -> Result<(), End> {
    if session.run_to(stop, frames)? {
        return Ok(());
    }
    let fault = match stop {
        Stop::Breakpoint(address) => format!("${address:04X} was not reached"),
        _ => format!("the routine did not return{}", stack_fault(session.machine())),
    };
    Err(End::Failed(anyhow!("{}: {fault}", why_given_up(session.machine().is_jammed(), frames))))
}

/// A routine with an unbalanced stack returns to nowhere, and by the time that it is given up the
/// last instructions no longer show why.
fn stack_fault(machine: &Machine) -> String {
    let Some(UnbalancedReturn { address, surplus, .. }) = machine.unbalanced_return() else {
        return String::new();
    };
    let (more, less) = if surplus > 0 { ("pushed", "pulled") } else { ("pulled", "pushed") };
    format!(
        "; the stack was unbalanced at the RTS at ${address:04X}, with {} more {more} than {less}",
        surplus.unsigned_abs()
    )
}
