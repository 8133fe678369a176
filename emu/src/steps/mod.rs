//! The step language: what it can say. `perform` carries it out.

mod call;
mod cases;
mod check;
mod condition;
mod disks;
mod golden;
mod mouse;
mod paths;
mod perform;
mod progress;
mod registers;
mod report;
mod split_screen;
mod timing;
mod values;
mod wording;

use std::cell::RefCell;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use life64_machine::{ControlPort, Joystick, Key, MouseButton};
use serde::{Deserialize, Deserializer, Serialize};

use cases::Case;
pub use check::check;
pub use disks::Disks;
use disks::{FileName, Unit};
pub use golden::{Goldens, Touched};
pub use paths::{check_outputs, protect_inputs};
pub use perform::perform;
pub use progress::{Place, Prelude, Progress};
use registers::RegisterValues;
pub use report::describe;
use values::{Address, Data};

use crate::host::terminal;
use crate::input::symbols::Symbols;
use crate::input::{ron_text, text};
use crate::output::picture::Palette;

/// One thing to do to the machine, or to ask of it. A wait's last field is its limit in frames.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Frames(u64),
    Cycles(u64),
    Type(String),
    Hold(Key),
    Release(Key),
    Joystick(ControlPort, Vec<Joystick>),
    /// To the right, downwards, and the buttons that are held.
    Mouse(i16, i16, Vec<MouseButton>),
    Wheel(i8),
    Poke(Address, Data),
    Load(PathBuf),
    Insert(Unit, PathBuf),
    Eject(Unit),
    Reset,
    SaveSnapshot(PathBuf),
    LoadSnapshot(PathBuf),

    ExpectText(String),
    WaitText(String, #[serde(default = "default_wait_frames")] u64),
    ExpectNoText(String),
    WaitNoText(String, #[serde(default = "default_wait_frames")] u64),
    ExpectMemory(Address, Data),
    WaitMemory(Address, Data, #[serde(default = "default_wait_frames")] u64),
    ExpectRegisters(RegisterValues),
    WaitRegisters(RegisterValues, #[serde(default = "default_wait_frames")] u64),
    WaitAddress(Address, #[serde(default = "default_wait_frames")] u64),
    ExpectFile(FileName),
    WaitFile(FileName, #[serde(default = "default_wait_frames")] u64),
    ExpectNoFile(FileName),
    WaitNoFile(FileName, #[serde(default = "default_wait_frames")] u64),
    ExpectFileData(FileName, Data),
    ExpectScreen(PathBuf),
    ExpectPicture(PathBuf),
    ExpectCycles {
        from: Address,
        to: Address,
        #[serde(default, deserialize_with = "some", skip_serializing_if = "Option::is_none")]
        cycles: Option<u64>,
        #[serde(default, deserialize_with = "some", skip_serializing_if = "Option::is_none")]
        max_cycles: Option<u64>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        elapsed: bool,
        #[serde(default = "default_wait_frames")]
        frames: u64,
    },

    Call {
        routine: Address,
        #[serde(default, skip_serializing_if = "RegisterValues::is_empty")]
        given: RegisterValues,
        #[serde(default, skip_serializing_if = "RegisterValues::is_empty")]
        expect: RegisterValues,
        #[serde(default, deserialize_with = "some", skip_serializing_if = "Option::is_none")]
        cycles: Option<u64>,
        #[serde(default, deserialize_with = "some", skip_serializing_if = "Option::is_none")]
        max_cycles: Option<u64>,
        #[serde(default = "default_wait_frames")]
        frames: u64,
    },
    Calls {
        routine: Address,
        /// Messages name the cases that failed, and do not quote the whole table.
        #[serde(skip_serializing)]
        cases: Vec<Case>,
        #[serde(default, deserialize_with = "some", skip_serializing_if = "Option::is_none")]
        max_cycles: Option<u64>,
        #[serde(default = "default_wait_frames")]
        frames: u64,
    },

    PrintScreen,
    Screenshot(PathBuf),
    /// Address, length and file.
    Dump(Address, u32, PathBuf),
    RecordGif(PathBuf),
    StopGif,
    StartTrace(PathBuf),
    StopTrace,
}

/// A minute on PAL.
fn default_wait_frames() -> u64 {
    3000
}

/// Reads a field that may be left out, but is written without `Some`.
fn some<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// What steps refer to, besides the machine.
pub struct Context {
    pub palette: Palette,
    pub symbols: Symbols,
    /// Paths are relative to this folder.
    pub base: PathBuf,
    pub disks: Disks,
    pub goldens: Goldens,
    pub progress: Progress,
    /// Collects what `PrintScreen` prints. Without it, that goes to standard output.
    pub output: Option<RefCell<String>>,
}

impl Context {
    fn label(&self, step: &Step, index: usize) -> String {
        self.progress.prelude.label(step, index)
    }

    fn path(&self, path: &Path) -> PathBuf {
        self.base.join(path)
    }

    fn print(&self, text: &str) -> Result<()> {
        match &self.output {
            Some(output) => output.borrow_mut().push_str(text),
            None => terminal::print(text)?,
        }
        Ok(())
    }
}

impl Step {
    /// Whether the VIC has to draw for this step's sake.
    pub fn needs_picture(&self) -> bool {
        matches!(self, Self::Screenshot(_) | Self::ExpectPicture(_) | Self::RecordGif(_))
    }

    /// How messages name the step at `index`.
    pub fn label(&self, index: usize) -> String {
        format!("step {}, {self}", index + 1)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let one_line = ron::ser::PrettyConfig::new()
            .compact_structs(true)
            .compact_arrays(true)
            .escape_strings(true);
        let text = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .to_string_pretty(self, one_line);
        f.write_str(&text.map_err(|_| fmt::Error)?)
    }
}

/// Parses steps that are separated by commas.
pub fn parse(text: &str) -> Result<Vec<Step>> {
    let text = text::tidy(text);
    // On lines of their own, the brackets shift no column and are safe from a final comment.
    ron::from_str(&format!("[\n{text}\n]"))
        .map_err(|error| ron_text::explain(&error, error.span.start.line.saturating_sub(1).max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_read_from_a_windows_file_parse_like_clean_ones() {
        let steps = parse("\u{FEFF}Frames(1_000),\r\n\r\nWaitText(\"a\r\nb\"), // last").unwrap();
        assert_eq!(steps, [Step::Frames(1000), Step::WaitText("a\nb".into(), 3000)]);
    }

    #[test]
    fn an_assemblers_hexadecimal_is_put_right() {
        let error = parse("Frames(1),\nPoke($D020, 1)").unwrap_err().to_string();
        assert!(error.starts_with("line 2, column 6") && error.ends_with("0xD020"), "{error}");
    }

    #[test]
    fn a_step_is_shown_as_one_would_write_it() {
        for text in [
            r#"Poke(0xD020, Bits(0x0F, 14))"#,
            r#"Joystick(Port2, [Up, Fire])"#,
            r#"Mouse(-3, 20, [Left, Right])"#,
            r#"Insert(9, "b.d64")"#,
            r#"ExpectFile("a")"#,
            r#"WaitFile(Drive(11, "a"), 5)"#,
            r#"WaitMemory("score+1", [1, 2], 10)"#,
            r#"Call(routine: "add", given: (a: 1, carry: true), cycles: 8, frames: 1)"#,
        ] {
            assert_eq!(parse(text).unwrap()[0].to_string(), text);
        }
    }
}
