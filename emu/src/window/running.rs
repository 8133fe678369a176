//! The name of what the C-64 runs now, which need not be what life64 was started with.

use std::path::Path;

use life64_machine::{DriveNumber, Machine};

use crate::run::console::Console;
use crate::run::kernal::{BLNSW, KERNAL_START};

const BASIC: &str = "BASIC";
// The documented variables of BASIC and the KERNAL, under their usual names.
/// The start of the BASIC program.
const TXTTAB: u16 = 0x2B;
/// The bottom and the top of BASIC's strings.
const FRETOP: u16 = 0x33;
const MEMSIZ: u16 = 0x37;
/// Which messages the KERNAL prints. BASIC sets it to `DIRECT_MODE` while no program runs.
const MSGFLG: u16 = 0x9D;
const DIRECT_MODE: u8 = 0x80;
/// The current file: its name's length, secondary address, device and name's address.
const FNLEN: u16 = 0xB7;
const SA: u16 = 0xB9;
const FA: u16 = 0xBA;
const FNADR: u16 = 0xBB;
const LOAD_CHANNEL: u8 = 0x60;

#[derive(Default)]
pub struct Running {
    /// Of the program in memory.
    name: String,
    is_booted: bool,
    is_at_prompt: bool,
    was_life: bool,
    had_listing: bool,
    restores: u32,
    drive_activity: u64,
    /// As it was a frame ago, since a `LOAD` ends by clearing the strings.
    strings_start: u16,
}

impl Running {
    pub fn new(name: String) -> Running {
        Running { name, ..Running::default() }
    }

    /// Until now, the prompt and the loading were life64's own way of starting the program.
    pub fn booted(&mut self) {
        self.is_booted = true;
    }

    pub fn name(&self) -> &str {
        if self.is_at_prompt { BASIC } else { &self.name }
    }

    /// To be called after each frame.
    pub fn follow(&mut self, console: &Console) {
        use std::mem::replace;

        let machine = console.machine();
        let was_restored = replace(&mut self.restores, console.restores()) != self.restores;
        let used_drive =
            replace(&mut self.drive_activity, machine.drive_activity()) != self.drive_activity;
        let strings_start = replace(&mut self.strings_start, word(machine, FRETOP));
        if !self.is_booted {
            return;
        }
        let is_direct = machine.peek(MSGFLG) == DIRECT_MODE;
        self.is_at_prompt =
            is_direct && machine.peek(BLNSW) == 0 && machine.registers().pc >= KERNAL_START;
        let has_listing = word(machine, word(machine, TXTTAB)) != 0;
        let was_cleared = replace(&mut self.had_listing, has_listing) && !has_listing;

        let edition = console.edition();
        let name = if let Some(edition) = edition {
            Some(edition.name().into())
        } else if was_restored {
            Some("snapshot".into())
        } else if used_drive && is_direct {
            typed_load(machine, strings_start)
        } else {
            (is_direct && (was_cleared || (self.was_life && self.is_at_prompt)))
                .then(|| BASIC.into())
        };
        if let Some(name) = name {
            (self.name, self.was_life) = (name, edition.is_some());
        }
    }
}

fn word(machine: &Machine, address: u16) -> u16 {
    u16::from_le_bytes([machine.peek(address), machine.peek(address.wrapping_add(1))])
}

/// The name in the `LOAD` that the user has typed, if that is what the drive was used for. BASIC
/// puts such a name just below its other strings, which began at `strings_start`.
fn typed_load(machine: &Machine, strings_start: u16) -> Option<String> {
    let (address, length) = (word(machine, FNADR), u16::from(machine.peek(FNLEN)));
    let strings = strings_start.saturating_sub(length)..word(machine, MEMSIZ);
    if !strings.contains(&address) || machine.peek(SA) != LOAD_CHANNEL {
        return None;
    }
    let codes = (0..length).map(|index| machine.peek(address.wrapping_add(index)));
    let name: String = codes.map(char::from).collect();
    if name.starts_with('$') {
        return Some(BASIC.into());
    }
    // A pattern says nothing, and a long program has been loaded over its own name.
    if name.contains(|code| matches!(code, '*' | '?') || !(' '..='Z').contains(&code)) {
        let disk = machine.medium_path(DriveNumber::new(machine.peek(FA))?);
        return disk.and_then(Path::file_name).map(|name| name.display().to_string());
    }
    Some(name.to_ascii_lowercase())
}
