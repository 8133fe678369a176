//! The circuit board: one clock, the memory map, and the wires between the chips.
//!
//! A cycle has two halves. In phase 1 the VIC reads memory, and the other chips tick. In phase 2
//! the processor makes its access. When the VIC needs phase 2 as well it pulls BA low, and the
//! processor then waits at its next read.
//!
//! Chips run lazily (see [`schedule`]), so the usual cycle costs no more than an increment, a comparison
//! with the deadline and a look-up in the memory map. In a [`sprint`] it costs less.

mod cia_ports;
mod dma;
#[cfg(test)]
mod equivalence;
mod expansion;
mod interrupts;
mod io;
mod memory;
mod mouse;
mod port;
mod reset;
mod schedule;
mod sprint;
mod state;
mod watchpoints;

use crate::cia::Cia;
use crate::cpu::{self, Attempt};
use crate::drive::SerialBus;
use crate::expansion::{PluggedCartridge, Reu};
use crate::keyboard::Keyboard;
use crate::mouse::Mouse;
use crate::sid::{Sid, Sound};
use crate::vic::{Canvas, FetchSet, Vic};
use crate::{Access, Config, Stepping};
use dma::{ReuSocket, TRIGGER};
pub(crate) use interrupts::InterruptLines;
use memory::Memory;
use port::ProcessorPort;
use schedule::Lazy;
pub(crate) use sprint::Sprint;
pub(crate) use state::BoardState;
use watchpoints::Watchpoints;

/// The processor port takes the addresses below this one.
const PORT_END: u16 = 2;

pub(crate) struct Board {
    /// The number of the cycle in progress. Between two accesses, it is that of the cycle which has
    /// just ended. The first cycle is 1.
    clock: u64,
    /// The first cycle in which a chip needs attention.
    deadline: u64,
    stepping: Stepping,
    /// The cycle at which the processor is to stop, once its instruction is complete.
    pub stop_at: u64,
    /// The first and last cycle of the latest read that BA held up.
    stall: (u64, u64),
    lines: InterruptLines,
    memory: Memory,
    port: ProcessorPort,

    vic: Lazy<Vic>,
    /// For how many cycles BA is known to stay low from the VIC's deadline on.
    vic_stall: u64,
    /// Where the VIC's 16 KB begin.
    vic_bank: u16,
    /// The addresses that the VIC may read before its deadline. A write to one goes through
    /// `write_ram`, which catches the VIC up if it could tell.
    vic_fetches: FetchSet,
    /// A later cycle and the VIC as it will be then, if a search for collisions has run a copy.
    vic_copy: Option<(u64, Box<Vic>)>,
    pub canvas: Canvas,
    cias: [Lazy<Cia>; 2],
    sid: Lazy<Sid>,
    /// Present while somebody is listening.
    pub sound: Option<Sound>,
    keyboard: Keyboard,
    /// The lines of CIA 1's two ports that joysticks pull low.
    joysticks: [u8; 2],
    mouse: Option<Lazy<Mouse>>,
    /// The keys that the processor has looked at, a bit each, since typing last asked. The
    /// hardware has no such thing, and no program can tell.
    pub scanned_keys: u64,
    pub serial: SerialBus,
    pub cartridge: Option<PluggedCartridge>,
    socket: ReuSocket,

    watchpoints: Option<Watchpoints>,
    debug_cart: bool,
    /// What the program wrote to the debug cartridge.
    pub exit_code: Option<u8>,
}

impl Board {
    pub fn new(config: &Config) -> Self {
        let video = config.video;
        let cia = reset::fresh_cia(config.cia, video);
        let port = ProcessorPort::default();
        let cartridge = config.cartridge.clone().and_then(|it| PluggedCartridge::new(it.0));
        let mut board = Self {
            clock: 0,
            deadline: 0,
            stepping: config.stepping,
            stop_at: 0,
            stall: (0, 0),
            lines: InterruptLines::new(),
            memory: Memory::new(&config.roms, port.bank_lines()),
            port,
            vic: Lazy::new(Vic::new(video), 0),
            vic_stall: 0,
            vic_bank: 0,
            vic_fetches: FetchSet::default(),
            vic_copy: None,
            canvas: Canvas::new(video),
            cias: [Lazy::new(cia.clone(), 0), Lazy::new(cia, 0)],
            sid: Lazy::new(Sid::new(config.sid, config.seed), 0),
            sound: None,
            keyboard: Keyboard::default(),
            joysticks: [0; 2],
            mouse: config.mouse.map(|port| Lazy::new(Mouse::new(port), 0)),
            scanned_keys: 0,
            serial: SerialBus::new(config),
            cartridge,
            socket: ReuSocket::new(config.reu.map(Reu::new)),
            watchpoints: None,
            debug_cart: config.debug_cart,
            exit_code: None,
        };
        board.wire_cartridge();
        board.wire_serial_bus();
        board
    }

    #[inline(always)]
    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub fn video(&self) -> crate::Video {
        self.vic.chip.video()
    }

    pub fn video_matrix(&self) -> [u8; 1000] {
        self.vic.chip.video_matrix(&self.memory.video(self.vic_bank, 0))
    }

    pub fn has_lower_case_set(&self) -> bool {
        self.vic.chip.has_lower_case_set()
    }

    pub fn is_firmware(&self, address: u16) -> bool {
        self.memory.is_firmware(address)
    }

    /// What a read would give, without its side effects. The VIC must have caught up.
    pub fn peek(&self, address: u16) -> u8 {
        if self.is_register(address) {
            self.peek_register(address)
        } else {
            self.memory.read(address)
        }
    }

    /// What a read does, without taking a cycle.
    #[inline(always)]
    fn read_now(&mut self, address: u16) -> u8 {
        match self.is_register(address) {
            true => self.read_register(address),
            false => self.memory.read(address),
        }
    }

    /// What a write does, without taking a cycle.
    #[inline(always)]
    pub fn poke(&mut self, address: u16, value: u8) {
        if self.takes_write(address) || self.vic_fetches.contains(address) || address == TRIGGER {
            self.write_watched(address, value);
        } else {
            self.memory.write(address, value);
        }
    }

    /// As [`poke`](Self::poke), for a write of the program's own, which watchpoints see.
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8) {
        self.note(Access { address, value, is_store: true });
        self.poke(address, value);
    }

    /// Writes the RAM, whatever lies over it.
    pub fn poke_ram(&mut self, address: u16, value: u8) {
        self.catch_up_vic();
        self.memory.write(address, value);
        self.video_memory_changed();
    }

    #[inline(always)]
    fn is_register(&self, address: u16) -> bool {
        address < PORT_END || self.memory.is_io(address)
    }

    /// False if a [`store`](Self::store) at `address` would only write RAM.
    #[inline(always)]
    fn store_needs_care(&self, address: u16) -> bool {
        address < PORT_END
            || self.memory.store_needs_care(address)
            || self.vic_fetches.contains(address)
    }

    /// Whether a write to `address` goes to something other than RAM.
    #[inline(always)]
    fn takes_write(&self, address: u16) -> bool {
        address < PORT_END || self.memory.takes_write(address)
    }

    /// Whether BA held up the access that ended in the cycle `now`.
    #[inline(always)]
    fn was_stalled_in(&self, now: u64) -> bool {
        self.stall.1 == now
    }

    /// Whether IRQ was low before the given attempt at the access that ended in the cycle `now`.
    #[inline(never)]
    fn irq_sampled_in(&self, now: u64, attempt: Attempt) -> bool {
        let first = if self.was_stalled_in(now) { self.stall.0 } else { now };
        self.lines.irq_before(first, if attempt == Attempt::First { first } else { now })
    }

    /// Lets the cycle of a read at `address` begin, and waits while BA is low.
    #[inline(always)]
    fn begin_read(&mut self, address: u16) {
        self.clock += 1;
        if self.clock >= self.deadline {
            self.attend_before_read(address);
        }
    }
}

// The hot loop does not come here for plain accesses: see `Sprint`.
impl cpu::Bus for Board {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.begin_read(address);
        self.read_now(address)
    }

    #[inline(never)]
    fn read_data(&mut self, address: u16) -> u8 {
        self.begin_read(address);
        let value = self.read_now(address);
        self.note(Access { address, value, is_store: false });
        value
    }

    #[inline(never)]
    fn touch(&mut self, address: u16) {
        self.begin_read(address);
        if self.memory.is_io(address) && self.notices_read(address) {
            self.read_register(address);
        }
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.clock += 1;
        if self.clock >= self.deadline {
            self.attend_before_write(value);
        }
        self.store(address, value);
    }

    fn was_stalled(&self) -> bool {
        self.was_stalled_in(self.clock)
    }

    #[inline(always)]
    fn interrupt_possible(&self) -> bool {
        self.lines.possible(self.clock)
    }

    fn irq_sampled(&self, attempt: Attempt) -> bool {
        self.irq_sampled_in(self.clock, attempt)
    }

    fn nmi_sampled(&self) -> bool {
        self.lines.nmi_before(self.clock)
    }

    fn acknowledge_nmi(&mut self) {
        self.lines.acknowledge_nmi();
    }

    fn note_jam(&mut self) {
        self.stop_at = 0;
    }
}
