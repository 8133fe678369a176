//! The drive's processor, which sleeps until a program wants it.
//!
//! While it sleeps it costs nothing, and the DOS on the host serves files and commands. It wakes
//! when it is sent code or a job, or when a program works the bus's wires itself. It then runs our
//! own firmware, and sleeps again when that finds nothing more to do. With the user's own ROM it
//! never sleeps, and the DOS on the host is not used.

mod firmware;
mod services;
mod state;
mod tracks;

use serde::{Deserialize, Serialize};

use super::dos::Request;
use super::hardware::{
    BUS_VIA, Bus, CLK_OUT, DATA_OUT, DISK_VIA, Hardware, MOTOR, Pause, ROM_LEN, ROM_START,
};
use super::lines::Lines;
use super::serial::{Role, SerialDevice};
use super::track::HalfTrack;
use crate::cpu::opcode::{JSR, RTI, RTS};
pub use firmware::Firmware;
use firmware::{BACK_TO_IDLE, IDLE, INITIALISE, SERVICES, is_entry_point};
pub use state::ProcessorState;

/// Far more than the firmware needs to set itself up.
const BOOT_CYCLES: u64 = 100_000;
/// What fills the parts of our ROM that hold nothing.
const UNUSED_ROM: u8 = 0x00;

/// What the idle loop has been woken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Task {
    Execute(u16),
    Restart,
    /// The next byte, on the wires.
    Transfer,
}

/// The moment at which something happens to a drive.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// In the drive's own cycles.
    pub cycle: u64,
    /// What the computer pulls low.
    pub computer: Lines,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Processor {
    pub hardware: Hardware,
    #[serde(skip)]
    firmware: Firmware,
    awake: bool,
    task: Option<Task>,
    /// Whether a program's own code has control, rather than the idle loop.
    runs_program: bool,
    /// Where on the disk the head's copy of a track comes from, if it has one.
    laid: Option<HalfTrack>,
    has_disk: bool,
    /// Drive code that goes wrong gets one warning.
    #[serde(skip)]
    warned: bool,
}

impl Processor {
    /// The processor of a drive that is switched on now.
    pub fn new(firmware: Firmware, jumpers: u8, device: &mut SerialDevice, now: Moment) -> Self {
        let mut processor = Processor {
            hardware: Hardware::new(),
            firmware,
            awake: false,
            task: None,
            runs_program: false,
            laid: None,
            has_disk: true,
            warned: false,
        };
        processor.hardware.board.jumpers = jumpers;
        processor.hardware.board.protected = !device.dos.takes_tracks();
        processor.reset(device, now);
        processor
    }

    /// What the RESET line does. Our firmware starts in no time, so that the drive is ready at once.
    pub fn reset(&mut self, device: &mut SerialDevice, now: Moment) {
        self.lift_track(device);
        self.hardware.board.reset();
        self.hardware.cpu.reset();
        (self.awake, self.task, self.runs_program) = (true, None, false);
        if self.firmware.is_ours() {
            self.hardware.board.skip_to(0, Lines::default());
            self.hardware.jump(INITIALISE);
            // Until the VIA is set up its pins float. They pull the head half a track aside, and
            // start the motor, for which a whole folder would be read and laid out as a disk.
            let place = self.hardware.board.stepper.position;
            let has_disk = std::mem::take(&mut self.has_disk);
            self.run(BOOT_CYCLES, device);
            (self.hardware.board.stepper.position, self.has_disk) = (place, has_disk);
        }
        self.hardware.board.skip_to(now.cycle, now.computer);
    }

    pub fn rom(&self) -> &[u8; ROM_LEN] {
        self.firmware.rom()
    }

    /// Writes a byte for a debugger, as the processor would but in no time.
    pub fn poke(&mut self, address: u16, value: u8, device: &mut SerialDevice) {
        let (board, rom) = (&mut self.hardware.board, self.firmware.rom());
        Bus { board, ram: device.dos.ram_mut(), rom }.store(address, value);
    }

    pub fn is_awake(&self) -> bool {
        self.awake
    }

    /// Whether it sleeps or only waits, up to and including `cycle`.
    #[inline]
    pub fn rests_through(&self, cycle: u64) -> bool {
        !self.awake || cycle < self.hardware.board.waits_until()
    }

    /// Whether it runs code that knows nothing of the DOS on the host.
    pub fn is_independent(&self) -> bool {
        self.runs_program || !self.firmware.is_ours()
    }

    pub fn runs_program(&self) -> bool {
        self.runs_program
    }

    pub fn motor_is_on(&self) -> bool {
        (self.hardware.board.mechanism() & MOTOR) != 0
    }

    /// Wakes it to work the wires, which the computer is watching.
    pub fn wake_for_bus(&mut self, device: &SerialDevice, now: Moment) {
        self.wake(device, now);
        self.task = (!now.computer.atn).then_some(Task::Transfer);
    }

    fn wake(&mut self, device: &SerialDevice, now: Moment) {
        if std::mem::replace(&mut self.awake, true) {
            return;
        }
        self.hardware.jump(IDLE);
        let board = &mut self.hardware.board;
        board.skip_to(now.cycle, now.computer);
        let held = match device.role {
            Role::Idle => 0,
            Role::Listener => DATA_OUT,
            Role::Talker => CLK_OUT,
        };
        board.set_outputs(BUS_VIA, u8::MAX, held);
    }

    /// Does the hardware's part of what the DOS has just done.
    pub fn follow_dos(&mut self, device: &mut SerialDevice, now: Moment) {
        if let Some(track) = device.dos.take_head_move() {
            self.place_head(track, device);
        }
        if let Some(request) = device.dos.take_request() {
            self.carry_out(request, device, now);
            if self.task.is_some() || services::has_jobs(device) {
                self.wake(device, now);
            }
        }
    }

    fn carry_out(&mut self, request: Request, device: &mut SerialDevice, now: Moment) {
        let board = &mut self.hardware.board;
        let protected_from_head = board.protected;
        if !self.awake {
            board.skip_to(now.cycle, now.computer);
            // To the head, a folder is write-protected. But a program that reads the sensor with
            // `M-R` wants to know whether it can save a file, so it gets the DOS's answer.
            board.protected &= device.dos.is_write_protected();
        }
        let mut bus = Bus { board, ram: device.dos.ram_mut(), rom: self.firmware.rom() };
        match request {
            Request::Read(first, count) => {
                let read = |address: u16| {
                    // A 1541 reads through a pointer, whose high byte is then the last on the bus.
                    bus.board.open_bus = address.to_be_bytes()[0];
                    bus.load(address)
                };
                let bytes = (0..count).map(|offset| first.wrapping_add(offset)).map(read).collect();
                device.dos.answer(bytes);
            }
            Request::Write(first, bytes) => {
                for (offset, byte) in (0..).zip(bytes) {
                    bus.store(first.wrapping_add(offset), byte);
                }
            }
            Request::Execute(address) => self.task = Some(Task::Execute(address)),
            Request::Restart => self.task = Some(Task::Restart),
        }
        self.hardware.board.protected = protected_from_head;
    }

    /// The latest cycle in which its next instruction can end.
    pub fn next_end(&self, device: &SerialDevice) -> u64 {
        self.hardware.next_end(device.dos.ram(), self.firmware.rom())
    }

    /// Runs the instructions that end by the cycle `limit`, unless it falls asleep.
    #[inline]
    pub fn run(&mut self, limit: u64, device: &mut SerialDevice) {
        while self.awake {
            let (rom, is_ours) = (self.firmware.rom(), self.firmware.is_ours());
            let is_watched = |pc: u16, previous: u16| {
                let is_unused = || rom[usize::from(pc) % rom.len()] == UNUSED_ROM;
                is_ours && (previous < ROM_START || SERVICES.contains(&pc) || is_unused())
            };
            match self.hardware.run(limit, device.dos.ram_mut(), rom, &is_watched) {
                Pause::Limit => break,
                Pause::Track => self.attend_to_track(device),
                Pause::Watched => self.enter_firmware(device),
            }
            self.hardware.board.mark.disturb();
        }
    }

    /// Called when the program counter reaches a service or an unused part of our ROM, or comes
    /// into the ROM from a program's code. Performs the service, or warns if there is no routine
    /// there.
    #[cold]
    fn enter_firmware(&mut self, device: &mut SerialDevice) {
        let (pc, from) = (self.hardware.cpu.pc, self.hardware.previous_pc);
        let rom =
            |address: u16| self.firmware.rom()[usize::from(address) % self.firmware.rom().len()];
        let is_known = from >= ROM_START
            || is_entry_point(pc)
            || match device.dos.ram()[usize::from(from) % device.dos.ram().len()] {
                RTI => true,
                RTS => rom(pc - 3) == JSR,
                _ => false,
            };
        let is_routine = is_known && rom(pc) != UNUSED_ROM;
        if is_routine && self.serve(device) {
            let now = Moment { cycle: self.hardware.board.clock, ..Moment::default() };
            self.follow_dos(device, now);
            if !self.awake {
                self.fall_asleep(device);
            }
        } else if !is_routine || SERVICES.contains(&pc) {
            self.warn(format_args!(
                "code in the drive jumps to ${pc:04X}, where the built-in drive firmware has no \
                 routine; if the program fails, give it a 1541's ROM with --dos1541"
            ));
            self.hardware.jump(BACK_TO_IDLE);
            // The ROM of a damaged snapshot may have nothing there either. Time has to pass, or
            // the emulator would come back here for ever.
            self.hardware.board.tick();
        }
        self.hardware.previous_pc = self.hardware.cpu.pc.max(ROM_START);
    }

    fn fall_asleep(&mut self, device: &mut SerialDevice) {
        self.hardware.board.set_outputs(DISK_VIA, MOTOR, 0);
        self.lift_track(device);
        // A snapshot may have brought an earlier release's firmware. That was needed only until
        // now.
        self.firmware = Firmware::default();
    }

    pub fn warn(&mut self, message: std::fmt::Arguments) {
        if !std::mem::replace(&mut self.warned, true) {
            log::warn!("{message}");
        }
    }
}
