//! `--binary-monitor`: serves editors' debuggers, by the chapter "Binary monitor" of VICE's manual.
//!
//! Any request stops the machine, and it stays so until a command runs it or the client leaves.
//! This file decides when the machine stands still, and tells the client; [`commands`] answers.

mod checkpoints;
mod commands;
mod controls;
mod display;
mod files;
mod link;
mod memory;
mod registers;
mod resources;
mod wire;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life64_machine::{Machine, Target};

use super::labels::Labels;
use super::{Monitor, Order, Why};
use crate::cli::{MachineOptions, RunOptions};
use crate::host::guard::Guard;
use crate::input::symbols::Symbols;
use crate::output::picture::{self, Palette};
use crate::run::console::Console;
use checkpoints::Checkpoints;
use controls::Keys;
use link::{Change, Link};
use wire::{Body, EVENT, kind};

/// The longest that [`Monitor::serve`] goes on taking requests.
const TURN: Duration = Duration::from_millis(10);
/// How long a program's start waits for a silent client. VICE takes a while to boot, and clients
/// count on that: VS64 misses a breakpoint that is hit before it has sent its first *exit*.
const GRACE: Duration = Duration::from_secs(2);

/// How long the present stop lasts if no command ends it.
#[derive(Clone, Copy)]
enum Pause {
    /// Until a client has come, and has then stayed silent for the [`GRACE`].
    UntilClientComes,
    UntilClientLeaves,
    Until(Instant),
    /// For as long as the terminal monitor likes.
    NotOurs,
}

pub struct BinaryMonitor {
    link: Link,
    address: SocketAddr,
    checkpoints: Checkpoints,
    keys: Keys,
    pause: Pause,
    /// The processor that the last stop concerned. Steps apply to it.
    target: Target,
    /// Whether the client has been told of the present stop.
    told_stop: bool,
    told_jam: bool,
    /// Whether to stop after this frame: for a JAM, or because the client stepped into an autostart.
    stops_soon: bool,
    /// An autostart that has been acknowledged, and takes place when the machine resumes.
    autostart: Option<Order>,
    has_had_client: bool,
    /// Whether the machine is still booting, and is to wait for the first client when it has.
    waits_for_client: bool,
    shares_with_terminal: bool,
    machine_options: MachineOptions,
    palette: Palette,
    labels: Labels,
    guard: Guard,
}

impl BinaryMonitor {
    /// Begins to listen. `guard` knows the files that no snapshot may replace.
    pub fn open(
        address: SocketAddr,
        options: &RunOptions,
        labels: Labels,
        guard: Guard,
    ) -> Result<Self> {
        let link = Link::listen(address).with_context(|| format!("cannot listen on {address}"))?;
        let address = link.address()?;
        log::info!("the binary monitor listens on {address}");
        Ok(Self {
            link,
            address,
            checkpoints: Checkpoints::default(),
            keys: Keys::default(),
            pause: Pause::NotOurs,
            target: Target::C64,
            told_stop: false,
            told_jam: false,
            stops_soon: false,
            autostart: None,
            has_had_client: false,
            waits_for_client: options.headless || options.debugger.wait_for_client,
            shares_with_terminal: options.debugger.monitor,
            machine_options: options.machine.clone(),
            palette: picture::palette(options.machine.palette.unwrap_or_default())?,
            labels,
            guard,
        })
    }

    fn poll(&mut self) {
        let Some(change) = self.link.poll() else { return };
        (self.has_had_client, self.told_stop) = (true, false);
        self.pause = match (self.pause, change) {
            (Pause::UntilClientComes, Change::Came) => Pause::Until(Instant::now() + GRACE),
            (Pause::UntilClientLeaves | Pause::Until(_), Change::Left) => {
                Pause::Until(Instant::now())
            }
            (pause, _) => pause,
        };
    }

    fn tell(&mut self, kind: u8, body: Body) {
        self.link.send(EVENT, kind, Ok(body));
    }

    fn tell_stopped(&mut self, machine: &Machine) {
        if !self.told_stop && self.link.has_client() {
            let pc = machine.registers_of(self.target).pc;
            self.tell(kind::REGISTER_INFO, registers::info(machine, self.target));
            self.tell(kind::STOPPED, Body::default().u16(pc));
            self.told_stop = true;
        }
    }

    fn tell_resumed(&mut self, machine: &Machine) {
        if std::mem::take(&mut self.told_stop) {
            self.tell(kind::RESUMED, Body::default().u16(machine.registers_of(self.target).pc));
            self.link.flush();
        }
    }

    fn tell_trace(&mut self, console: &mut Console) {
        for event in self.checkpoints.trace(console) {
            if !self.link.is_congested() {
                self.tell(kind::CHECKPOINT_INFO, event);
            }
        }
    }

    /// Tells of a JAM, once. Returns whether it did.
    fn tell_jam(&mut self, machine: &Machine) -> bool {
        let is_news = machine.is_jammed() && !self.told_jam && self.link.has_client();
        self.told_jam = machine.is_jammed() && (self.told_jam || is_news);
        if is_news {
            self.tell(kind::JAM, Body::default().u16(machine.registers().pc));
        }
        is_news
    }

    /// The order that runs the machine.
    fn resume(&mut self) -> Order {
        self.autostart.take().unwrap_or(Order::Resume)
    }

    fn pause_for(&mut self, why: &Why) -> Pause {
        let now = Pause::Until(Instant::now());
        let is_first = !self.has_had_client;
        let waits = std::mem::take(&mut self.waits_for_client);
        match why {
            Why::Asked if self.link.has_request() => Pause::UntilClientLeaves,
            _ if self.shares_with_terminal => Pause::NotOurs,
            Why::Start if waits => Pause::UntilClientComes,
            Why::Start => now,
            _ if self.link.has_client() => Pause::UntilClientLeaves,
            Why::Hit if is_first => {
                log::info!("a breakpoint is hit; waiting for a client on {}", self.address);
                Pause::UntilClientLeaves
            }
            // The checkpoints of a client that has left are kept for its return, but hold nothing up.
            _ => now,
        }
    }
}

impl Monitor for BinaryMonitor {
    fn frame(&mut self, console: &mut Console) {
        self.tell_trace(console);
        self.keys.feed(console);
        self.stops_soon |= self.tell_jam(console.machine());
    }

    fn wants_to_stop(&mut self) -> bool {
        if !self.waits_for_client {
            self.poll();
        }
        self.link.has_request() || self.stops_soon
    }

    fn stopped(&mut self, console: &mut Console, why: &Why) -> Result<()> {
        self.tell_trace(console);
        let machine = console.machine();
        match why {
            Why::Hit => {
                self.target = machine.hits().first().map_or(Target::C64, |it| it.breakpoint.target);
                for hit in self.checkpoints.hits(machine) {
                    self.tell(kind::CHECKPOINT_INFO, hit);
                }
            }
            Why::Stepped => {}
            _ => self.target = Target::C64,
        }
        self.tell_jam(machine);
        (self.pause, self.stops_soon) = (self.pause_for(why), false);
        if !matches!(self.pause, Pause::Until(_) | Pause::UntilClientComes) {
            self.tell_stopped(machine);
        }
        Ok(())
    }

    fn serve(&mut self, console: &mut Console) -> Result<Order> {
        let (begun, mut order) = (Instant::now(), Order::Wait);
        while matches!(order, Order::Wait) && begun.elapsed() < TURN {
            self.poll();
            if let Some(request) = self.link.take_request() {
                if !matches!(self.pause, Pause::NotOurs) {
                    self.pause = Pause::UntilClientLeaves;
                }
                self.tell_stopped(console.machine());
                order = self.obey(&request, console);
            } else if matches!(self.pause, Pause::Until(due) if due <= Instant::now()) {
                order = self.resume();
            } else {
                self.link.wait();
            }
        }
        self.link.flush();
        Ok(order)
    }

    fn relabel(&mut self, symbols: &Symbols) {
        self.labels.follow(symbols);
    }

    fn resumed(&mut self, console: &Console) {
        self.tell_resumed(console.machine());
    }
}
