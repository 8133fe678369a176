//! `life64 test --open`: hands a failed scenario to a person, just before its failing step.
//!
//! The scenario runs once to find that step. Runs repeat exactly, so a second one, on new copies
//! of the drives, comes to the step with the same machine.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail};
use clap::{CommandFactory, FromArgMatches};

use super::run::{self, Rig};
use super::suite::{Entry, Scenario};
use super::{Verdict, find};
use crate::cli::{Cli, OpenIn, RomOptions, RunOptions};
use crate::commands::launch;
use crate::debugger::{self, Interpreter, Monitor, Why};
use crate::host::guard::{Guard, Kind};
use crate::host::signals::Signals;
use crate::host::{exit, terminal};
use crate::input::settings;
use crate::run::console::Console;
use crate::run::frontend::{Frontend, Headless, Next};
use crate::run::session::{End, Session};
use crate::steps::{Goldens, Place};

/// The lines of a failure's report that tell how to open it.
pub fn advice(entry: &Entry, roms: &RomOptions) -> String {
    let mut words = vec![find::name(&entry.path)];
    words.extend(entry.suffix().into_iter().flat_map(|suffix| ["--filter".into(), suffix]));
    for (option, path) in roms.given() {
        words.extend([option.into(), find::name(path)]);
    }
    // Only a NUL cannot be quoted, and names have none.
    let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    format!(
        "To stop just before the failure (or, for the window, --open window):\n  \
         life64 test {words} --open monitor"
    )
}

/// Opens the first of `chosen` that fails, and returns the exit code.
pub fn first_failure(chosen: &[&Entry], open_in: OpenIn, signals: &Signals) -> Result<u8> {
    for entry in chosen {
        let refused = |error: &anyhow::Error| anyhow!("{}: {error:#}", entry.name());
        let scenario = entry.scenario.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let mut rig = Rig::new(scenario, goldens_of(entry)).map_err(|error| refused(&error))?;
        let verdict = rig.test(signals);
        if let Some(code) = signals.exit_code() {
            return Ok(code);
        }
        match verdict {
            Verdict::Passed => terminal::print(&format!("test {} ... ok\n", entry.name()))?,
            Verdict::Invalid(message) => bail!("{}: {message}", entry.name()),
            Verdict::Failed(report) => {
                let fault = report.lines().next().unwrap_or_default();
                terminal::print(&format!("test {} ... FAILED\n    {fault}\n", entry.name()))?;
                let place = rig.context.progress.reached();
                Visit { entry, scenario, place, signals }.make(open_in, rig)?;
                return Ok(signals.exit_code().unwrap_or(exit::FAILED));
            }
        }
    }
    terminal::print("no scenario failed, so there is nothing to open\n")?;
    Ok(exit::AS_PLANNED)
}

/// No golden file is updated, and a picture that differs is left where the test would leave it.
fn goldens_of(entry: &Entry) -> Goldens {
    Goldens::for_suite(false)(&entry.variant)
}

/// The options that `life64` itself would have, with the user's settings for a window.
fn options_for(open_in: OpenIn) -> Result<RunOptions> {
    let words: &[&str] = match open_in {
        OpenIn::Window => &["life64"],
        OpenIn::Monitor => &["life64", "--monitor", "--headless"],
        OpenIn::Both => &["life64", "--monitor"],
    };
    let matches = Cli::command().try_get_matches_from(words)?;
    let mut options = Cli::from_arg_matches(&matches)?.run;
    if !options.headless {
        settings::apply(&mut options, &matches)?;
    }
    Ok(options)
}

struct Visit<'a> {
    entry: &'a Entry,
    scenario: &'a Scenario,
    /// What failed, unless the cycle limit came before the steps.
    place: Option<Place>,
    signals: &'a Signals,
}

impl<'a> Visit<'a> {
    /// Lasts until the user leaves. Switching the machine off and on begins the scenario again.
    fn make(&self, open_in: OpenIn, mut last: Rig<'a>) -> Result<()> {
        let options = options_for(open_in)?;
        let mut frontend: Box<dyn Frontend> = match options.headless {
            true => Box::new(Headless),
            false => launch::open_window(&options, last.console.machine(), last.context.palette)?,
        };
        let mut guard = Guard::default();
        self.scenario.protect_inputs(&mut guard);
        guard.protect(&self.entry.path, Kind::Data);
        guard.protect(self.scenario.prelude.name.as_ref(), Kind::Data);
        let interpreter =
            Interpreter::new(last.context.symbols.clone(), guard, self.scenario.machine.clone());
        let mut monitors = debugger::open(&options, interpreter, self.signals)?;
        loop {
            let mut rig = Rig::new(self.scenario, goldens_of(self.entry))?;
            rig.console.inherit_breakpoints(&last.console);
            match self.replay(&mut rig, &mut *frontend, &mut monitors) {
                Err(End::Restart(_) | End::Reload) => last = rig,
                Err(End::Error(error)) => return Err(error),
                Err(End::Open { .. }) => bail!("a scenario cannot start another file"),
                _ => return frontend.finish(),
            }
        }
    }

    fn replay(
        &self,
        rig: &mut Rig,
        frontend: &mut dyn Frontend,
        monitors: &mut [Box<dyn Monitor>],
    ) -> Result<(), End> {
        let Rig { scenario, console, start, context, insight, copies, .. } = rig;
        let has_monitor = !monitors.is_empty();
        frontend.name_program(&self.entry.name());
        let is_raised = Rc::new(Cell::new(false));
        let mut curtain = Curtain { frontend, is_raised: Rc::clone(&is_raised) };
        if let Some(place) = self.place {
            let (is_raised, note) = (Rc::clone(&is_raised), self.note(place));
            let arrival = move |session: &mut Session| {
                is_raised.set(true);
                terminal::print(&format!("{note}\n"))?;
                session.frontend.booted();
                match has_monitor {
                    true => session.hold(Why::Start),
                    false => session.pause("Before the failing step; F9 goes on"),
                }
            };
            context.progress.stop_at(place, Box::new(arrival));
        }
        // What `PrintScreen` prints is for the user now.
        context.output = None;
        console.set_drawing(true);

        let mut session =
            Session::new(console, &mut curtain, self.signals, Some(scenario.limit_cycles));
        session.observe(insight);
        session.attach(monitors);
        let ending = run::play(&mut session, scenario, start, context);
        if let Err(End::Closed | End::Restart(_) | End::Reload | End::Open { .. }) = ending {
            return ending;
        }
        is_raised.set(true);
        let report = match run::judge(ending, &session, scenario, context, copies) {
            Verdict::Passed => "with what you changed, the scenario passes".into(),
            Verdict::Failed(report) => report,
            Verdict::Invalid(message) => return Err(anyhow!(message).into()),
        };
        if has_monitor {
            return session.hold_for_good(Why::Failed(report));
        }
        terminal::print(&format!("{report}\n"))?;
        session.lift_limit();
        loop {
            session.pause("The scenario has ended here; F9 runs on")?;
            match session.run_on() {
                End::Exit(_) => {}
                end => return Err(end),
            }
        }
    }

    fn note(&self, Place { step, case }: Place) -> String {
        match self.scenario.labelled_steps().nth(step) {
            Some((label, _)) if case == 0 => format!("Stopped before {label}"),
            Some((label, _)) => format!("Stopped before case {} of {label}", case + 1),
            None => "Stopped after the steps, before the wait for a write to $D7FF".into(),
        }
    }
}

/// Keeps the front end from the machine until the failing step is next. So the steps before it run
/// at full speed, and no key that the user presses can change them.
struct Curtain<'a> {
    frontend: &'a mut dyn Frontend,
    is_raised: Rc<Cell<bool>>,
}

impl Frontend for Curtain<'_> {
    fn booted(&mut self) {
        self.frontend.booted();
    }

    fn pause(&mut self, note: &str) {
        self.frontend.pause(note);
    }

    fn frame(&mut self, console: &mut Console) -> Result<Next> {
        if self.is_raised.get() { self.frontend.frame(console) } else { Ok(Next::Run) }
    }

    fn play(&mut self, samples: &[i16]) {
        self.frontend.play(samples);
    }
}
