//! From power-on to the start of the user's program, which is where steps begin.

use std::path::Path;

use anyhow::anyhow;
use life64_machine::{Input, Stop};

use super::{End, Session};
use crate::cli::MachineOptions;
use crate::host::terminal;
use crate::input::media::{self, Start};
use crate::run::kernal::{CHRIN, INTERRUPT_DISABLE, KEYD_LEN, LOAD, NDX};

/// How long the firmware has to reach READY, and then to take a command. Commodore's needs under
/// three.
const BOOT_SECONDS: u64 = 10;
/// How long a disk's first file may take to load. A 1541 needs 130 for the largest.
const LOAD_SECONDS: u64 = 300;
/// Less than BASIC takes to get from the RETURN after RUN to the program's first statement.
const POLL_CYCLES: u64 = 100;

const RUN_COMMAND: &[u8] = b"RUN\r";

/// What cannot be typed between quotes, or means something else to the DOS, becomes the wildcard
/// for one character.
fn load_command(name: &[u8]) -> Vec<u8> {
    let typed = |(index, &code): (usize, &u8)| match code {
        b'"' | b',' | b':' | b'=' | b'*' => b'?',
        b'$' | b'#' | b'@' if index == 0 => b'?',
        b' '..=0x5F | 0xA1..=0xDD => code,
        _ => b'?',
    };
    let name: Vec<_> = name.iter().enumerate().map(typed).collect();
    let name: &[u8] = if name.is_empty() { b"*" } else { &name };
    [b"LOAD\"", name, b"\",8,1\r"].concat()
}

impl Session<'_> {
    /// Runs from power-on to READY and, given a program, until BASIC has taken its RUN. A cartridge
    /// that is itself the program may never come to READY, so it counts as started at once.
    pub fn boot(&mut self, start: &Start, options: &MachineOptions) -> Result<(), End> {
        if matches!(start, Start::Cartridge(_) | Start::Snapshot(..)) {
            return Ok(());
        }
        if let Some(cartridge) = &options.cartridge {
            self.await_ready_with(cartridge)?;
        }
        let firmware = &media::firmware(options);
        self.await_firmware(firmware, "reach READY", u64::MAX, |session| session.reached_ready)?;
        match start {
            _ if self.leapt => Ok(()),
            Start::Program(program) if self.only_loads => {
                self.console.apply(Input::PokeProgram(program.clone()));
                Ok(())
            }
            Start::Program(program) | Start::Life(_, program) => {
                self.console.apply(Input::StartProgram(program.clone()));
                self.await_keys_taken(firmware)
            }
            Start::Disk => self.start_disk(firmware),
            _ => Ok(()),
        }
    }

    /// Waits for a cartridge to let BASIC come to READY. It may show a menu first, so a person gets
    /// all the time they want. With nobody to press a key, the run ends.
    fn await_ready_with(&mut self, cartridge: &Path) -> Result<(), End> {
        let mut deadline = self.now + BOOT_SECONDS * self.machine().video().cycles_per_second();
        while !self.reached_ready && !self.leapt {
            if self.machine().cycle() >= deadline {
                let late = format!(
                    "the cartridge {} has not let BASIC come to READY in {BOOT_SECONDS} emulated \
                     seconds",
                    terminal::name(cartridge)
                );
                if !self.frontend.is_attended() {
                    return Err(End::Error(anyhow!(
                        "{late}, so nothing else can start; to run the cartridge itself, give it \
                         as the program, and put any disk into drive 8"
                    )));
                }
                self.frontend.complain(anyhow!("{late}; the program starts when it does"));
                deadline = u64::MAX;
            }
            self.advance(u64::MAX)?;
        }
        Ok(())
    }

    /// Types `LOAD"*",8,1`, and then RUN unless the file has started itself.
    ///
    /// The user sees none of the wait, and it does not count towards the cycle limit, so that a
    /// limit means the same for a program on a disk as for a `.prg`.
    fn start_disk(&mut self, firmware: &str) -> Result<(), End> {
        let allowance = self.limit.saturating_sub(self.machine().cycle());
        (self.limit, self.hurrying) = (u64::MAX, true);
        let command = load_command(self.disk_program.as_deref().unwrap_or_default());
        let loaded = self.type_command(&command, firmware).and_then(|()| self.await_load());
        (self.limit, self.hurrying) = (self.machine().cycle().saturating_add(allowance), false);
        if loaded? && !self.only_loads { self.type_command(RUN_COMMAND, firmware) } else { Ok(()) }
    }

    /// Whether BASIC came back from LOAD to ask for another command.
    fn await_load(&mut self) -> Result<bool, End> {
        let deadline = self.now + LOAD_SECONDS * self.machine().video().cycles_per_second();
        // BASIC is still reading the LOAD command through CHRIN, so that counts only after LOAD.
        for routine in [LOAD, CHRIN] {
            self.console.set_breakpoint(routine, true);
            let reached = self.await_in_firmware(Stop::Breakpoint(routine), deadline);
            self.console.set_breakpoint(routine, false);
            self.now = self.machine().cycle();
            if !reached? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the machine came to `stop` before `deadline`, and before a program took over.
    fn await_in_firmware(&mut self, stop: Stop, deadline: u64) -> Result<bool, End> {
        while self.machine().runs_firmware() && self.machine().cycle() < deadline && !self.leapt {
            if self.advance(POLL_CYCLES)? == stop {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn type_command(&mut self, command: &[u8], firmware: &str) -> Result<(), End> {
        for keys in command.chunks(KEYD_LEN) {
            if self.leapt {
                break;
            }
            // The KERNAL turns interrupts off while it takes a key, and has to finish that first.
            self.await_firmware(firmware, "wait for a key", 1, |session| {
                (session.machine().registers().p & INTERRUPT_DISABLE) == 0
            })?;
            self.console.fill_keyboard_buffer(keys.into());
            self.await_keys_taken(firmware)?;
        }
        Ok(())
    }

    fn await_keys_taken(&mut self, firmware: &str) -> Result<(), End> {
        let task = "take a command from the keyboard buffer";
        self.await_firmware(firmware, task, POLL_CYCLES, |session| session.machine().peek(NDX) == 0)
    }

    fn await_firmware(
        &mut self,
        firmware: &str,
        task: &str,
        poll_cycles: u64,
        done: impl Fn(&Self) -> bool,
    ) -> Result<(), End> {
        let deadline = self.now + BOOT_SECONDS * self.machine().video().cycles_per_second();
        while !done(self) && !self.leapt {
            if self.machine().cycle() >= deadline {
                return Err(End::Error(anyhow!(
                    "with {firmware}, the machine did not {task} within {BOOT_SECONDS} emulated \
                     seconds; check that the ROMs are a C-64's, undamaged, and belong together"
                )));
            }
            self.advance(poll_cycles)?;
        }
        self.now = self.machine().cycle();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use life64_machine::{Config, Machine, Program};

    use super::*;
    use crate::host::signals::Signals;
    use crate::run::console::Console;
    use crate::run::frontend::{Frontend, Next};

    struct QuickLoad(Option<Vec<u8>>);

    impl Frontend for QuickLoad {
        fn frame(&mut self, console: &mut Console) -> anyhow::Result<Next> {
            self.0.take().map(|snapshot| console.restore(&snapshot)).transpose()?;
            Ok(Next::Run)
        }
    }

    #[test]
    fn a_quick_load_while_booting_takes_the_place_of_the_program() {
        let mut saved = Machine::new(Config::default());
        while saved.cycle() <= BOOT_SECONDS * saved.video().cycles_per_second() {
            saved.run(1_000_000);
        }
        let mut console = Console::new(Machine::new(Config::default()));
        let mut frontend = QuickLoad(Some(saved.snapshot()));
        let start = Start::Program(Program::from_listing(b"10 end").unwrap());

        Session::new(&mut console, &mut frontend, &Signals::default(), None)
            .boot(&start, &MachineOptions::default())
            .unwrap();

        let machine = console.machine();
        assert_eq!((machine.cycle(), machine.peek(NDX)), (saved.cycle(), 0));
    }
}
