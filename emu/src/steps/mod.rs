//! The step language: what it can say. `perform` carries it out.

mod perform;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use life64_machine::{Key, Typist};
use serde::{Deserialize, Serialize};

pub use perform::perform;

const ADDRESS_SPACE: u32 = 0x1_0000;

/// One thing to do to the machine, or to ask of it.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub enum Step {
    Frames(u64),
    Cycles(u64),
    Type(String),
    Hold(Key),
    Release(Key),
    /// The text, and the most frames to wait.
    WaitText(String, #[serde(default = "default_wait_frames")] u64),
    ExpectText(String),
    PrintScreen,
    Screenshot(PathBuf),
    /// Address, length and file.
    Dump(u16, u32, PathBuf),
}

/// A minute on PAL.
fn default_wait_frames() -> u64 {
    3000
}

impl Step {
    /// Whether the VIC has to draw for this step's sake.
    pub fn needs_picture(&self) -> bool {
        matches!(self, Self::Screenshot(_))
    }

    /// Refuses what could never work, before the run spends any time.
    fn check(&self) -> Result<()> {
        match self {
            Self::Type(text) => drop(Typist::new(text)?),
            Self::WaitText(text, _) | Self::ExpectText(text) => {
                ensure!(!text.is_empty(), "the text is empty, so any screen would match");
            }
            &Self::Dump(address, length, _) => {
                let room = ADDRESS_SPACE - u32::from(address);
                ensure!(length <= room, "memory ends {room} bytes after ${address:04X}");
            }
            _ => {}
        }
        Ok(())
    }

    /// How messages name the step at `index`.
    fn label(&self, index: usize) -> String {
        format!("step {}, {self}", index + 1)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&ron::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// Parses steps that are separated by commas.
pub fn parse(text: &str) -> Result<Vec<Step>> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    // On lines of their own, the brackets shift no column and are safe from a final comment.
    let steps: Vec<Step> = ron::from_str(&format!("[\n{text}\n]")).map_err(|error| {
        let ron::error::Position { line, col } = error.span.start;
        anyhow!("line {}, column {col}: {}", line.saturating_sub(1).max(1), error.code)
    })?;
    for (index, step) in steps.iter().enumerate() {
        step.check().with_context(|| step.label(index))?;
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_read_from_a_windows_file_parse_like_clean_ones() {
        let steps = parse("\u{FEFF}Frames(1_000),\r\n\r\nWaitText(\"a\r\nb\"), // last").unwrap();
        assert_eq!(steps, [Step::Frames(1000), Step::WaitText("a\nb".into(), 3000)]);
    }
}
