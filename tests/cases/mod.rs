//! Small programs, each with the screen that a C-64 ends on. The screens were recorded on VICE 3.10
//! with Commodore's ROMs, and `prg` is `listing` as petcat tokenises it.

use std::fs;
use std::path::Path;

use life64_machine::{Drive, Machine, Program};
use serde::Deserialize;

use crate::basic::{run_until, started};

const KEY_COUNT: u16 = 0xC6;
/// Zero while the editor waits for a key.
const CURSOR_OFF: u16 = 0xCC;
const CURSOR_IS_SHOWN: u16 = 0xCF;
const CURSOR_ROW: u16 = 0xD1;
const CURSOR_COLUMN: u16 = 0xD3;
const SCREEN: u16 = 0x0400;
const COLUMNS: u16 = 40;
const ROWS: u16 = 25;
const REVERSE: u8 = 0x80;
/// Twice the time that the recording had.
const FRAMES_PER_SECOND: u64 = 100;
/// How long an idle machine must keep the right screen for a case to pass early.
const SETTLED_FRAMES: u32 = 5;

/// What drive 8 must hold for a case to apply.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Any,
    D64,
}

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    pub drive: Option<Medium>,
    listing: Option<Vec<String>>,
    prg: String,
    /// Typed once the program has started.
    #[serde(default)]
    keys: String,
    seconds: u64,
    screen: Vec<String>,
}

impl Case {
    /// Reads a file in this folder.
    pub fn all_in(file: &str) -> Vec<Self> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(file);
        let cases: Vec<Self> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        assert!(!cases.is_empty(), "{file}");
        cases
    }

    fn program(&self) -> Program {
        let byte = |at| u8::from_str_radix(&self.prg[at..at + 2], 16).unwrap();
        Program::from_prg(&(0..self.prg.len()).step_by(2).map(byte).collect::<Vec<_>>()).unwrap()
    }

    /// Runs the case, and describes the difference if it ends on another screen.
    pub fn failure(&self, drive: Option<Drive>) -> Option<String> {
        let mut machine = started(&self.program());
        if let Some(drive) = drive {
            machine.mount(drive);
        }
        assert!(run_until(&mut machine, 10, |machine| machine.peek(KEY_COUNT) == 0));
        if let Err(error) = machine.type_text(&self.keys) {
            return Some(format!("{}: {error}", self.name));
        }

        let mut settled = 0;
        run_until(&mut machine, self.seconds * FRAMES_PER_SECOND, |machine| {
            let is_idle = machine.peek(CURSOR_OFF) == 0 && machine.peek(KEY_COUNT) == 0;
            settled = if is_idle && screen(machine) == self.screen { settled + 1 } else { 0 };
            settled == SETTLED_FRAMES
        });
        let (expected, found) = (self.screen.join("\n"), screen(&machine).join("\n"));
        (expected != found).then(|| format!("{} shows\n{found}\nand not\n{expected}", self.name))
    }
}

/// The screen as the recordings have it: no cursor, no trailing blanks, `{xx}` from code `$40` up.
fn screen(machine: &Machine) -> Vec<String> {
    let row_start = u16::from_le_bytes([CURSOR_ROW, CURSOR_ROW + 1].map(|at| machine.peek(at)));
    let cursor = row_start.wrapping_add(machine.peek(CURSOR_COLUMN).into());
    let cell = |address| {
        let under_cursor = address == cursor && machine.peek(CURSOR_IS_SHOWN) != 0;
        match machine.peek(address) ^ if under_cursor { REVERSE } else { 0 } {
            0x1C => "£".into(),
            0x1E => "↑".into(),
            0x1F => "←".into(),
            code @ ..0x20 => char::from(code + b'@').to_string(),
            code @ ..0x40 => char::from(code).to_string(),
            code => format!("{{{code:02x}}}"),
        }
    };
    let row = |row| (0..COLUMNS).map(|at| cell(SCREEN + row * COLUMNS + at)).collect::<String>();
    let mut rows: Vec<String> = (0..ROWS).map(|at| row(at).trim_end().into()).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows
}

fn assert_all_pass(file: &str) {
    let failures: Vec<_> =
        Case::all_in(file).iter().filter_map(|case| case.failure(None)).collect();
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn basic_ends_on_the_recorded_screens() {
    assert_all_pass("basic.json");
}

#[test]
fn the_kernal_ends_on_the_recorded_screens() {
    assert_all_pass("kernal.json");
}

#[test]
fn listings_are_tokenised_as_petcat_does() {
    for case in ["basic.json", "kernal.json"].into_iter().flat_map(Case::all_in) {
        let Some(listing) = &case.listing else { continue };
        let program = Program::from_listing(listing.join("\n").as_bytes());
        assert_eq!(program, Ok(case.program()), "{}", case.name);
    }
}
