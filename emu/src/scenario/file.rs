//! The scenario format.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use ron::extensions::Extensions;
use serde::{Deserialize, Deserializer, de};

use crate::cli::{Boot, CiaName, MachineOptions, SidName, VideoName};
use crate::files;
use crate::picture::PaletteName;
use crate::steps::Step;

const VERSION: u32 = 1;
/// Seventeen emulated minutes: more than a test needs, and the end of one that would never stop.
const DEFAULT_LIMIT: u64 = 1_000_000_000;

/// The fields mean what the command line's options of the same names do.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    #[serde(deserialize_with = "known_version")]
    version: (),
    pub program: Option<PathBuf>,
    pub labels: Option<PathBuf>,
    pub drive: Option<PathBuf>,
    pub read_only: bool,
    pub boot: Boot,
    video: VideoName,
    cia: CiaName,
    sid: SidName,
    kernal: Option<PathBuf>,
    basic: Option<PathBuf>,
    chargen: Option<PathBuf>,
    pub seed: u64,
    pub palette: PaletteName,
    pub limit_cycles: u64,
    pub debug_cart: bool,
    pub steps: Vec<Step>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: (),
            program: None,
            labels: None,
            drive: None,
            read_only: false,
            boot: Boot::Classic,
            video: VideoName::Pal,
            cia: CiaName::Old,
            sid: SidName::Mos6581,
            kernal: None,
            basic: None,
            chargen: None,
            seed: 0,
            palette: PaletteName::Colodore,
            limit_cycles: DEFAULT_LIMIT,
            debug_cart: false,
            steps: Vec::new(),
        }
    }
}

/// Checked as it is read, so that a newer file is not blamed for the new fields that follow.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(()),
        other => Err(de::Error::custom(format!(
            "the scenario has version {other}, but this life64 reads version {VERSION}"
        ))),
    }
}

impl Scenario {
    /// Reads a scenario whose inputs are relative to `base`.
    pub fn load(path: &Path, base: &Path) -> Result<Self> {
        let mut scenario = files::read(path, Self::parse)?;
        let Self { program, labels, drive, kernal, basic, chargen, .. } = &mut scenario;
        for input in [program, labels, drive, kernal, basic, chargen].into_iter().flatten() {
            *input = base.join(&input);
        }
        Ok(scenario)
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let scenario: Self = ron.from_str(&text).map_err(|error| {
            let ron::error::Position { line, col } = error.span.start;
            anyhow!("line {line}, column {col}: {}", error.code)
        })?;
        ensure!(
            !scenario.steps.is_empty() || scenario.debug_cart,
            "the scenario tests nothing; give it `steps` or `debug_cart: true`"
        );
        Ok(scenario)
    }

    pub fn machine(&self) -> MachineOptions {
        MachineOptions {
            video: self.video,
            cia: self.cia,
            sid: self.sid,
            kernal: self.kernal.clone(),
            basic: self.basic.clone(),
            chargen: self.chargen.clone(),
            seed: Some(self.seed),
        }
    }
}
