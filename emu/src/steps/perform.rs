//! Carrying out steps.

use anyhow::{Context, anyhow};
use life64_machine::Typist;

use super::Step;
use crate::files;
use crate::picture::{Palette, save_png};
use crate::session::{End, Session};

/// Performs the steps in order. Whatever goes wrong names its step, and a failure shows the screen.
pub fn perform(steps: &[Step], session: &mut Session, palette: &Palette) -> Result<(), End> {
    for (index, step) in steps.iter().enumerate() {
        perform_one(step, session, palette).map_err(|end| {
            let failure = |cause: anyhow::Error| {
                let screen = session.machine.screen_text();
                let step = step.label(index);
                End::Failed(anyhow!("{step}: {cause:#}. The screen:\n{}", screen.trim_end()))
            };
            match end {
                End::Failed(cause) => failure(cause),
                End::Limit => failure(anyhow!("cut short by the cycle limit")),
                End::Error(error) => End::Error(error.context(step.label(index))),
                End::Closed | End::Exit(_) => end,
            }
        })?;
    }
    Ok(())
}

fn perform_one(step: &Step, session: &mut Session, palette: &Palette) -> Result<(), End> {
    match step {
        Step::Frames(frames) => session.run_frames(*frames)?,
        Step::Cycles(cycles) => session.run_cycles(*cycles)?,
        Step::Type(text) => type_text(session, text)?,
        Step::Hold(key) => session.machine.set_key(*key, true),
        Step::Release(key) => session.machine.set_key(*key, false),
        Step::WaitText(text, frames) => wait_for_text(session, text, *frames)?,
        Step::ExpectText(text) => {
            if !session.machine.screen_contains(text) {
                return Err(End::Failed(anyhow!("the text is not on the screen")));
            }
        }
        Step::PrintScreen => files::print(&session.machine.screen_text())?,
        Step::Screenshot(path) => save_png(&session.machine.picture(), palette, path)?,
        Step::Dump(address, length, path) => {
            let addresses = (*address..=u16::MAX).take(*length as usize);
            let bytes: Vec<u8> = addresses.map(|address| session.machine.peek(address)).collect();
            files::write(path, &bytes)?;
        }
    }
    Ok(())
}

fn type_text(session: &mut Session, text: &str) -> Result<(), End> {
    let mut typist = Typist::new(text).context("cannot type this")?;
    let failed = |error: life64_machine::TypingError| End::Failed(error.into());
    while session.machine.type_frame(&mut typist).map_err(failed)?.is_pending() {
        session.run_frames(1)?;
    }
    Ok(())
}

fn wait_for_text(session: &mut Session, text: &str, frames: u64) -> Result<(), End> {
    let mut waited = 0;
    while !session.machine.screen_contains(text) {
        if waited == frames {
            return Err(End::Failed(anyhow!("the text did not appear within {frames} frames")));
        }
        session.run_frames(1)?;
        waited += 1;
    }
    Ok(())
}
