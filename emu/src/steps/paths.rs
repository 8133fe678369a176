//! The host files that steps read and write, and the check that none is lost.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::cases::Case;
use super::{Step, golden};
use crate::host::guard::{Guard, Identity, Kind};

/// Tells `guard` of every file that the steps read. Their paths are relative to `base`.
pub fn protect_inputs(steps: &[Step], base: &Path, guard: &mut Guard) {
    let mut dumped = HashSet::new();
    for step in steps {
        if let Step::Dump(_, length, path) = step {
            // A file that a `Dump` writes and a later step reads is not an input. But if it exists
            // with another length than this dump's, it is not from an earlier run, and is
            // protected.
            let path = base.join(path);
            if !fs::metadata(&path).is_ok_and(|old| old.len() != u64::from(*length)) {
                dumped.insert(Identity::of(&path));
            }
        }
        if let Step::Insert(_, path) = step {
            guard.protect_named(&base.join(path));
        }
        for (path, kind) in step.inputs() {
            let path = base.join(path);
            if kind != Kind::Data || !dumped.contains(&Identity::of(&path)) {
                guard.protect(&path, kind);
            }
        }
    }
}

/// Refuses the first step that would replace an input.
pub fn check_outputs(
    steps: &[Step],
    base: &Path,
    update: bool,
    variant: &str,
    guard: &Guard,
) -> Result<()> {
    for (index, step) in steps.iter().enumerate() {
        for (path, kind) in step.outputs(update, variant) {
            guard.check(&base.join(path), kind).with_context(|| step.label(index))?;
        }
    }
    Ok(())
}

impl Step {
    /// Every path on the host that the step names.
    pub fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::Load(path)
            | Self::Insert(_, path)
            | Self::SaveSnapshot(path)
            | Self::LoadSnapshot(path)
            | Self::ExpectScreen(path)
            | Self::ExpectPicture(path)
            | Self::Screenshot(path)
            | Self::Dump(_, _, path)
            | Self::RecordGif(path)
            | Self::StartTrace(path) => vec![path],
            Self::Poke(_, data)
            | Self::ExpectMemory(_, data)
            | Self::WaitMemory(_, data, _)
            | Self::ExpectFileData(_, data) => data.file_mut().into_iter().collect(),
            Self::Calls { cases, .. } => cases.iter_mut().flat_map(Case::paths_mut).collect(),
            _ => Vec::new(),
        }
    }

    /// The files that the step reads.
    pub(super) fn inputs(&self) -> Vec<(&Path, Kind)> {
        let Self::Calls { cases, .. } = self else { return self.input().into_iter().collect() };
        let data = cases.iter().flat_map(Case::data);
        data.filter_map(|data| Some((data.file()?, Kind::Data))).collect()
    }

    fn input(&self) -> Option<(&Path, Kind)> {
        match self {
            Self::Load(path) => Some((path, Kind::Data)),
            Self::LoadSnapshot(path) => Some((path, Kind::Snapshot)),
            Self::ExpectScreen(path) | Self::ExpectPicture(path) => Some((path, Kind::Golden)),
            Self::Poke(_, data)
            | Self::ExpectMemory(_, data)
            | Self::WaitMemory(_, data, _)
            | Self::ExpectFileData(_, data) => Some((data.file()?, Kind::Data)),
            _ => None,
        }
    }

    /// The files that the step may write or remove. `variant` is empty outside a scenario's matrix.
    pub fn outputs(&self, update: bool, variant: &str) -> Vec<(PathBuf, Kind)> {
        let mut outputs = match self {
            Self::Screenshot(path) | Self::RecordGif(path) | Self::StartTrace(path) => {
                vec![(path.clone(), Kind::Report)]
            }
            Self::Dump(_, _, path) => vec![(path.clone(), Kind::Data)],
            Self::SaveSnapshot(path) => vec![(path.clone(), Kind::Snapshot)],
            Self::ExpectScreen(path) | Self::ExpectPicture(path) if update => {
                vec![(path.clone(), Kind::Golden)]
            }
            _ => Vec::new(),
        };
        if let Self::ExpectPicture(path) = self {
            outputs.extend(golden::evidence(path, variant).map(|path| (path, Kind::Report)));
        }
        outputs
    }
}
