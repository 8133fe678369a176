//! The queue of commands, and what the monitor remembers from one to the next.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use anyhow::{Result, ensure};
use life64_machine::{Bank, Machine, Target};

use super::arguments;
use super::commands::{self, Context};
use super::place::{Place, device_name};
use crate::cli::MachineOptions;
use crate::debugger::labels::Labels;
use crate::debugger::{Order, Why};
use crate::host::guard::{Guard, Kind};
use crate::host::{files, terminal};
use crate::input::symbols::Symbols;
use crate::input::text;
use crate::run::console::Console;

/// How deep files of commands may play other files.
const MAX_NESTING: usize = 8;

/// A command that waits for its turn.
#[derive(Default)]
struct Queued {
    text: String,
    /// Where it was read, for an error message. A typed command has none.
    origin: Option<String>,
    nesting: usize,
    /// Whether it is the `x` that lets the machine run on after a tracepoint.
    ends_trace: bool,
}

#[derive(Default)]
pub struct Interpreter {
    queue: VecDeque<Queued>,
    /// Within how many files of commands the present command is.
    nesting: usize,
    pub labels: Labels,
    /// Knows the files that no command may replace.
    pub guard: Guard,
    /// What a new machine would be built with.
    pub machine_options: MachineOptions,
    /// The processor that addresses without a prefix belong to.
    pub target: Target,
    pub bank: Bank,
    /// Where `m` and `d` go on without an address. A stop takes them back to the program counter.
    pub next_data: Option<Place>,
    pub next_code: Option<Place>,
    /// Where the next line goes, while `a` takes each line as an instruction.
    pub assembling: Option<Place>,
    /// What an empty line does.
    pub repeat: Option<String>,
    /// Whether the machine was last told to run with no end, rather than to step.
    pub runs_freely: bool,
    /// The breakpoints that only print.
    pub tracepoints: BTreeSet<u32>,
    /// The commands that breakpoints perform when they are hit.
    pub actions: BTreeMap<u32, String>,
    /// The C-64's cycle at which the stopwatch was reset.
    pub stopwatch: u64,
}

impl Interpreter {
    pub fn new(symbols: Symbols, guard: Guard, machine_options: MachineOptions) -> Self {
        let labels = Labels::new(symbols);
        Self { labels, guard, machine_options, runs_freely: true, ..Self::default() }
    }

    /// Performs a file of commands, up to the first that lets the machine run. Returns that
    /// command's order, or else [`Order::Wait`].
    pub fn run_file(&mut self, path: &Path, console: &mut Console) -> Result<Order> {
        self.queue_file(path)?;
        let mut order = Order::Wait;
        while order == Order::Wait
            && let Some(next) = self.perform_next(console)?
        {
            order = next;
        }
        self.cancel();
        self.nesting = 0;
        Ok(order)
    }

    pub fn prompt(&self, machine: &Machine) -> String {
        match self.assembling {
            Some(place) => format!(".{place}  "),
            None => {
                let pc = machine.registers_of(self.target).pc;
                format!("({}:${pc:04X}) ", device_name(self.target))
            }
        }
    }

    /// Queues what a person has typed or pasted. An empty line repeats a step, or goes on with a
    /// listing.
    pub fn queue_typed(&mut self, typed: &str) {
        let repeats = typed.trim().is_empty() && self.assembling.is_none();
        let repeated = self.repeat.clone().filter(|_| repeats);
        let typed = text::tidy(repeated.as_deref().unwrap_or(typed));
        self.queue.extend(typed.split('\n').flat_map(|line| queued(line, None, 0)));
    }

    pub fn queue_from(&mut self, origin: &str, line: &str) {
        self.queue.extend(queued(line, Some(origin), 0));
    }

    /// Queues a file's commands ahead of all others.
    pub fn queue_file(&mut self, path: &Path) -> Result<()> {
        ensure!(
            self.nesting < MAX_NESTING,
            "files of commands may nest at most {MAX_NESTING} deep"
        );
        // An editor that has no breakpoints to set may write an empty file.
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
            return Ok(());
        }
        let text = files::read_within(files::Limit::COMMANDS, path, |it| Ok(text::decode(it)))?;
        self.guard.protect(path, Kind::Data);
        let (name, nesting) = (terminal::name(path), self.nesting + 1);
        // The empty line at the end finishes an `a` that the file has left open.
        let lines = (1..).zip(text.lines().chain([""]));
        let commands = lines.flat_map(|(number, line)| {
            queued(line, Some(&format!("{name}, line {number}")), nesting)
        });
        self.queue_first(commands.collect());
        Ok(())
    }

    fn queue_first(&mut self, commands: Vec<Queued>) {
        commands.into_iter().rev().for_each(|command| self.queue.push_front(command));
    }

    /// Drops the queued commands, and leaves the assembler.
    pub fn cancel(&mut self) {
        self.queue.clear();
        (self.assembling, self.repeat) = (None, None);
    }

    /// Performs the next command, if one is queued. After an error, none is.
    pub fn perform_next(&mut self, console: &mut Console) -> Result<Option<Order>> {
        let Some(Queued { text, origin, nesting, .. }) = self.queue.pop_front() else {
            return Ok(None);
        };
        self.nesting = nesting;
        let mut context = Context::new(self, console);
        let result = commands::perform(&mut context, &text);
        let Context { output, order, .. } = context;
        terminal::print(&output)?;
        result.map(|()| Some(order)).map_err(|error| {
            self.queue.clear();
            match origin {
                Some(origin) => error.context(origin),
                None => error,
            }
        })
    }

    /// Tells why and where the machine has stopped, and queues what its breakpoints ask for.
    pub fn stopped(&mut self, console: &mut Console, why: &Why) -> Result<()> {
        let hits = if matches!(why, Why::Hit) { console.machine().hits().into() } else { vec![] };
        let only_traces =
            !hits.is_empty() && hits.iter().all(|hit| self.tracepoints.contains(&hit.number));
        let mut commands: Vec<_> = (hits.iter())
            .filter_map(|hit| Some((hit.number, self.actions.get(&hit.number)?)))
            .flat_map(|(number, text)| queued(text, Some(&format!("command of #{number}")), 0))
            .collect();
        let goes_on = only_traces && self.runs_freely;
        // The last tracepoint's `x` is still queued if its own commands let the machine run.
        self.queue.retain(|command| !command.ends_trace);
        if goes_on {
            commands.push(Queued { text: "x".into(), ends_trace: true, ..Queued::default() });
        }
        self.queue_first(commands);

        let mut context = Context::new(self, console);
        if let Why::Failed(failure) = why {
            context.say(failure);
        }
        let earlier_target = context.state.target;
        context.report_stop(&hits);
        if goes_on {
            context.state.target = earlier_target;
        }
        terminal::print(&context.output)
    }
}

/// The commands of one line. A semicolon parts them, or at the start makes the line a comment.
fn queued(line: &str, origin: Option<&str>, nesting: usize) -> Vec<Queued> {
    let line = line.trim();
    let commands = match line {
        "" => vec![""],
        _ if line.starts_with(';') => Vec::new(),
        _ => arguments::split(line, |letter| letter == ';'),
    };
    let queued = |text: &str| Queued {
        text: text.into(),
        origin: origin.map(Into::into),
        nesting,
        ends_trace: false,
    };
    commands.into_iter().map(queued).collect()
}
