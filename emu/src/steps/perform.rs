//! Carrying out steps.

use anyhow::{Context as _, anyhow};
use life64_machine::{Input, Typist};

use super::call::{Call, wait_for_address};
use super::cases::{FailedCases, Table};
use super::condition::{Condition, JAMMED};
use super::report::describe;
use super::timing::Timing;
use super::{Context, Step, golden, mouse, values};
use crate::host::files;
use crate::input::prg;
use crate::output::gif::Recording;
use crate::output::insight::Insight;
use crate::output::picture::save_png;
use crate::run::console::SWITCHES;
use crate::run::session::{End, Session};

/// If the last key causes a JAM, typing needs these further frames to release it.
const KEY_RELEASE_FRAMES: u32 = 3;

/// Performs the steps in order. Whatever goes wrong names its step, and a failure shows the machine.
/// If the program exits through the debug cartridge, the remaining steps see the stopped machine.
pub fn perform(steps: &[Step], session: &mut Session, context: &Context) -> Result<(), End> {
    let performed = steps.iter().enumerate().try_for_each(|(index, step)| {
        context.progress.reach_step(index, session)?;
        perform_or_conclude(step, session, context).map_err(|end| {
            let failure = |cause: anyhow::Error| {
                let state = match cause.downcast_ref::<FailedCases>() {
                    Some(cases) => cases.state.clone(),
                    None => describe(session.machine(), context),
                };
                End::Failed(anyhow!("{}: {cause:#}\n{state}", context.label(step, index)))
            };
            match end {
                End::Failed(cause) => failure(cause),
                End::Limit => failure(anyhow!("cut short by the cycle limit")),
                End::Error(error) => End::Error(error.context(context.label(step, index))),
                End::Closed
                | End::Restart(_)
                | End::Reload
                | End::ColdStart
                | End::Open { .. }
                | End::Exit(_) => end,
            }
        })
    });
    // A recording is wanted all the more after a failure.
    let stopped = stop_gif(session);
    session.change_insight(Insight::stop_trace).ok();
    performed.and(stopped)?;
    session.exit_code().map_or(Ok(()), |code| Err(End::Exit(code)))
}

fn perform_or_conclude(step: &Step, session: &mut Session, context: &Context) -> Result<(), End> {
    if session.exit_code().is_some() {
        return conclude(step, session, context);
    }
    match (perform_one(step, session, context), step) {
        // A routine may end the program, if nothing is expected of its return.
        (Err(End::Exit(_)), Step::Call { expect, cycles: None, max_cycles: None, .. })
            if expect.is_empty() =>
        {
            Ok(())
        }
        (Err(End::Exit(_)), _) => conclude(step, session, context),
        (result, _) => result,
    }
}

/// Performs a step on a machine that the debug cartridge has stopped. Input is dropped, and
/// whatever a step expects or waits for must be true already.
fn conclude(step: &Step, session: &mut Session, context: &Context) -> Result<(), End> {
    let fault = match step {
        Step::Frames(_)
        | Step::Cycles(_)
        | Step::Type(_)
        | Step::Hold(_)
        | Step::Release(_)
        | Step::Joystick(..)
        | Step::Mouse(..)
        | Step::Wheel(_)
        | Step::Poke(..)
        | Step::Reset
        | Step::Load(_) => None,
        Step::Call { .. }
        | Step::Calls { .. }
        | Step::ExpectCycles { .. }
        | Step::LoadSnapshot(_) => Some("this needs a running machine".into()),
        Step::WaitAddress(address, _) => {
            let address = address.resolve(context)?;
            (session.machine().registers().pc != address)
                .then(|| format!("${address:04X} was not reached"))
        }
        _ => match Condition::of(step, context)? {
            Some(condition) => condition.fault(session.machine())?,
            None => return perform_one(step, session, context),
        },
    };
    let Some(fault) = fault else { return Ok(()) };
    Err(End::Failed(anyhow!("the program wrote to $D7FF before the steps were done: {fault}")))
}

fn perform_one(step: &Step, session: &mut Session, context: &Context) -> Result<(), End> {
    let machine = session.console.machine();
    match step {
        Step::Frames(frames) => session.run_frames(*frames)?,
        Step::Cycles(cycles) => session.run_cycles(*cycles)?,
        Step::Type(text) => type_text(session, text)?,
        Step::Hold(key) => session.console.apply(Input::Key(*key, true)),
        Step::Release(key) => session.console.apply(Input::Key(*key, false)),
        Step::Joystick(port, closed) => {
            for switch in SWITCHES {
                session.console.apply(Input::Joystick(*port, switch, closed.contains(&switch)));
            }
        }
        Step::Mouse(right, down, held) => mouse::hold_and_move(session, held, [*right, *down])?,
        Step::Wheel(notches) => mouse::turn_wheel(session, *notches)?,
        Step::Poke(address, data) => {
            let (address, pattern) = data.resolve_at(address, context)?;
            let bytes = pattern.laid_over(address, machine);
            session.console.apply(Input::Poke(address, bytes));
        }
        Step::Load(path) => {
            session.console.apply(Input::PokeProgram(prg::read(&context.path(path))?))
        }
        Step::Insert(drive, path) => {
            let medium = context.disks.open(*drive, &context.path(path))?;
            session.console.change_disk(drive.0, Some(medium))?;
        }
        Step::Eject(drive) => session.console.change_disk(drive.0, None)?,
        Step::Reset => session.console.apply(Input::Reset),
        Step::SaveSnapshot(path) => files::replace(&context.path(path), &session.snapshot())?,
        Step::LoadSnapshot(path) => {
            files::read_within(files::Limit::SNAPSHOT, &context.path(path), |snapshot| {
                session.restore(snapshot)
            })?;
        }

        Step::ExpectText(_)
        | Step::ExpectNoText(_)
        | Step::ExpectMemory(..)
        | Step::ExpectRegisters(_)
        | Step::ExpectFile(_)
        | Step::ExpectNoFile(_)
        | Step::ExpectFileData(..) => wait(step, session, context, 0)?,
        Step::WaitText(_, frames)
        | Step::WaitNoText(_, frames)
        | Step::WaitMemory(_, _, frames)
        | Step::WaitRegisters(_, frames)
        | Step::WaitFile(_, frames)
        | Step::WaitNoFile(_, frames) => wait(step, session, context, *frames)?,
        Step::WaitAddress(address, frames) => {
            wait_for_address(session, address.resolve(context)?, *frames)?;
        }
        Step::ExpectScreen(path) => golden::expect_screen(machine, &context.path(path), context)?,
        Step::ExpectPicture(path) => golden::expect_picture(session, &context.path(path), context)?,
        &Step::ExpectCycles { ref from, ref to, cycles, max_cycles, elapsed, frames } => {
            let (from, to) = (from.resolve(context)?, to.resolve(context)?);
            Timing { from, to, cycles, max_cycles, elapsed, frames }.perform(session)?;
        }

        &Step::Call { ref routine, ref given, ref expect, cycles, max_cycles, frames } => {
            let routine = routine.resolve(context)?;
            let (given, expect) = (given.resolve(context)?, expect.resolve(context)?);
            Call { routine, given, expect, cycles, max_cycles, frames }.perform(session)?;
        }
        &Step::Calls { ref routine, ref cases, max_cycles, frames } => {
            let routine = routine.resolve(context)?;
            Table { routine, cases, max_cycles, frames }.perform(session, context)?;
        }

        Step::PrintScreen => context.print(&machine.screen_text())?,
        Step::Screenshot(path) => {
            save_png(&machine.picture(), &context.palette, &context.path(path))?;
        }
        Step::Dump(address, length, path) => {
            let bytes = values::peek(machine, address.resolve(context)?, *length as usize);
            files::write(&context.path(path), &bytes)?;
        }
        Step::RecordGif(path) => {
            stop_gif(session)?;
            let (picture, video) = (session.machine().picture(), session.machine().video());
            let gif = Recording::create(&context.path(path), &picture, &context.palette, video)?;
            session.gif = Some(gif);
        }
        Step::StopGif => stop_gif(session)?,
        Step::StartTrace(path) => {
            session.change_insight(|insight| insight.start_trace(&context.path(path)))??;
        }
        Step::StopTrace => session.change_insight(Insight::stop_trace)?,
    }
    Ok(())
}

fn wait(step: &Step, session: &mut Session, context: &Context, frames: u64) -> Result<(), End> {
    Condition::of(step, context)?.map_or(Ok(()), |condition| condition.wait(session, frames))
}

fn type_text(session: &mut Session, text: &str) -> Result<(), End> {
    let mut typist = Typist::new(text).context("cannot type this")?;
    let failed = |error: life64_machine::TypingError| End::Failed(error.into());
    let mut jammed_frames = 0;
    while session.console.type_frame(&mut typist).map_err(failed)?.is_pending() {
        jammed_frames += u32::from(session.machine().is_jammed());
        if jammed_frames > KEY_RELEASE_FRAMES {
            return Err(End::Failed(anyhow!("{JAMMED}: the text was not typed to its end")));
        }
        session.run_frames(1)?;
    }
    Ok(())
}

fn stop_gif(session: &mut Session) -> Result<(), End> {
    Ok(session.gif.take().map_or(Ok(()), Recording::finish)?)
}
