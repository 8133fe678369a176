//! Ctrl+C and `kill` end a run at the frame's end, so that open files and the screenshot are saved.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use life64_machine::Machine;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::run::frontend::{Frontend, Next};

/// Shells report a signal as this plus its number.
const SIGNAL_EXIT_BASE: usize = 128;

pub struct Signals {
    /// The signal that arrived, or zero.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    pub fn install() -> Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        // A second Ctrl+C ends even a run that is stuck in a write.
        let interrupted = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
        flag::register(SIGINT, interrupted)?;
        Ok(Self { caught })
    }

    /// The exit code, if a signal has arrived.
    pub fn exit_code(&self) -> Option<u8> {
        let signal = self.caught.load(Ordering::Relaxed);
        (signal != 0).then_some((SIGNAL_EXIT_BASE + signal) as u8)
    }

    /// A front end that also closes on a signal.
    pub fn around<'a>(&'a self, frontend: &'a mut dyn Frontend) -> impl Frontend {
        Closable { signals: self, frontend }
    }
}

struct Closable<'a> {
    signals: &'a Signals,
    frontend: &'a mut dyn Frontend,
}

impl Frontend for Closable<'_> {
    fn frame(&mut self, machine: &mut Machine) -> Result<Next> {
        match self.signals.exit_code() {
            Some(_) => Ok(Next::Close),
            None => self.frontend.frame(machine),
        }
    }

    fn play(&mut self, samples: &[i16]) {
        self.frontend.play(samples);
    }
}
