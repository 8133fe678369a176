//! The facade: a whole C-64, and the loop that runs it.

use std::fmt;

use crate::bus::Board;
use crate::cpu::Cpu;
use crate::debug::Debugger;
use crate::drive::Traps;
use crate::sid::Sound;
use crate::snapshot::Firmware;
use crate::watch::{Watch, Watches};
use crate::{Config, ControlPort, Joystick, Key, Picture, Video};

/// A Commodore 64.
///
/// It knows no time but its own cycles: the same calls give the same run, bit for bit.
///
/// ```
/// use life64_machine::{Config, Machine, Stop};
///
/// let mut machine = Machine::new(Config::default());
/// assert_eq!(machine.run(1_000_000), Stop::Ready);
/// assert_eq!(machine.peek(0xD020) & 0x0F, 14); // the light blue border
/// ```
pub struct Machine {
    pub(crate) cpu: Cpu,
    pub(crate) board: Board,
    pub(crate) watches: Watches,
    pub(crate) traps: Traps,
    pub(crate) debugger: Debugger,
    pub(crate) firmware: Firmware,
    /// From the snapshot that was last restored.
    pub(crate) overshoot: u32,
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine")
            .field("cycle", &self.cycle())
            .field("registers", &self.registers())
            .finish_non_exhaustive()
    }
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The cycles that were asked for have passed.
    Elapsed,
    /// BASIC is waiting for its first line. This happens once after power-on or a reset.
    Ready,
    /// The program wrote this byte to the debug cartridge.
    Exit(u8),
    /// The instruction at this [breakpoint](Machine::set_breakpoint) is the next to run.
    Breakpoint(u16),
    /// The routine that was [called](Machine::call) has returned.
    Returned,
    /// One or more numbered [breakpoints](Machine::add_breakpoint) were [hit](Machine::hits).
    Hit,
    /// The [stride](Machine::set_stride) is complete.
    Stepped,
    /// Memory holds what was [awaited](Machine::await_memory).
    Matched,
}

impl Machine {
    /// Switches a machine on.
    pub fn new(config: Config) -> Self {
        let traps = Traps::find(&config.roms.kernal[..]);
        let watches = Watches::new(&config.roms, &traps);
        Self {
            cpu: Cpu::default(),
            board: Board::new(&config),
            watches,
            traps,
            debugger: Debugger::default(),
            firmware: Firmware::new(config.roms),
            overshoot: 0,
        }
    }

    /// Presses the reset button. The processor, the CIAs, the SID, the expansions and the drives
    /// start afresh; the memory stays, and so does the VIC, which has no reset pin.
    /// [`Stop::Ready`] comes once more.
    pub fn reset(&mut self) {
        self.cpu.reset();
        self.board.reset();
        self.watches.await_ready(true);
        self.restart_debugger();
    }

    /// The television standard.
    pub fn video(&self) -> Video {
        self.board.video()
    }

    /// The cycles since power-on. A frame begins at every multiple of [`Video::cycles_per_frame`].
    pub fn cycle(&self) -> u64 {
        self.board.clock()
    }

    /// Runs for `cycles` and on to the end of that instruction, unless something stops it sooner.
    /// It can come back in the middle of an REU's transfer, and the next run goes on with that.
    pub fn run(&mut self, cycles: u64) -> Stop {
        let end = self.cycle().saturating_add(cycles);
        self.prepare_stops();
        let stop = loop {
            // The board lowers `stop_at` when it needs the hot loop to end early.
            self.board.stop_at = end;
            if let Some(code) = self.board.exit_code.take() {
                break Stop::Exit(code);
            }
            if self.debugger.stops.is_armed
                && let Some(stop) = self.find_stop()
            {
                break stop;
            }
            if self.cycle() >= end {
                break Stop::Elapsed;
            }
            if self.board.is_in_dma() {
                self.run_dma();
            } else if let Some(stop) = self.watched() {
                break stop;
            }
        };
        self.board.catch_up();
        stop
    }

    /// Acts on the flags that the program counter's address has in the table of watches. Then runs
    /// until the next address that has any.
    fn watched(&mut self) -> Option<Stop> {
        let watch = self.watches.at(self.cpu.pc);
        if watch.has(Watch::READY) && self.cpu.is_at_instruction() {
            self.watches.clear(self.cpu.pc, Watch::READY);
            return Some(Stop::Ready);
        }
        if watch.has(Watch::DEBUG)
            && self.cpu.is_at_instruction()
            && let Some(stop) = self.debug_watch()
        {
            return Some(stop);
        }
        let primitive = watch.has(Watch::SERIAL).then(|| self.trapped_primitive()).flatten();
        if self.debugger.needs_single_steps() && !self.is_jammed() {
            self.single_step(primitive);
            return self.finish_call().then_some(Stop::Returned);
        }
        if let Some(primitive) = primitive {
            self.stand_in_for(primitive);
        } else {
            self.run_to_next_watch();
        }
        None
    }

    /// Warns if the instruction at `from` was a program's jump into a private part of the firmware.
    pub(crate) fn arrive_from(&mut self, from: u16) {
        if self.watches.at(self.cpu.pc).has(Watch::PRIVATE)
            && self.watches.at(from).has(Watch::PROGRAM)
            && !self.check_entry(from)
        {
            self.watches.clear(self.cpu.pc, Watch::PRIVATE);
        }
    }

    /// The byte that the processor would read, without the side effects of reading it.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    /// Writes a byte as the processor would, but in no time.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.poke(address, value);
    }

    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.board.set_key(key, down);
    }

    /// Lets every key up, such as those that a restored snapshot has down.
    pub fn release_keys(&mut self) {
        self.board.release_keys();
    }

    /// Closes or opens one of a joystick's switches.
    ///
    /// ```
    /// # use life64_machine::{Config, ControlPort, Joystick, Machine};
    /// let mut machine = Machine::new(Config::default());
    /// machine.set_joystick(ControlPort::Port2, Joystick::Fire, true);
    /// machine.set_joystick(ControlPort::Port1, Joystick::Up, true);
    /// assert_eq!([machine.peek(0xDC00), machine.peek(0xDC01)], [0b1110_1111, 0b1111_1110]);
    /// ```
    pub fn set_joystick(&mut self, port: ControlPort, switch: Joystick, closed: bool) {
        self.board.set_joystick(port, switch, closed);
    }

    /// While sound is on, samples gather until they are [taken](Self::take_sound). Nothing that a
    /// program can observe changes. It is off at first.
    pub fn set_sound(&mut self, on: bool) {
        if on != self.board.sound.is_some() {
            self.board.catch_up_sid();
            self.board.sound = on.then(|| Sound::new(self.video().cycles_per_second()));
        }
    }

    /// The mono samples since the last call, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.board.catch_up_sid();
        self.board.sound.as_mut().map(Sound::take_samples).unwrap_or_default()
    }

    /// Switching drawing off freezes the [`picture`](Self::picture) and saves time. Nothing that a
    /// program can observe changes. It is on at first.
    pub fn set_drawing(&mut self, on: bool) {
        self.board.canvas.drawing = on;
    }

    /// The current frame as far as the beam has come, and below that the frame before.
    pub fn picture(&self) -> Picture<'_> {
        self.board.canvas.picture()
    }

    /// The screen codes where the VIC looks, and whether the lower-case set is selected.
    pub(crate) fn video_matrix(&self) -> ([u8; 1000], bool) {
        (self.board.video_matrix(), self.board.has_lower_case_set())
    }
}
