//! `--watch`: noticing that a file has been rebuilt.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use life64_machine::{Drive, Machine};

const PERIOD: Duration = Duration::from_millis(150);

/// The time of the last change and the size, if the file is there.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    path: PathBuf,
    /// When it was started, and at the last look.
    started: Stamp,
    seen: Stamp,
    looked: Instant,
    drive_activity: u64,
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl Watcher {
    pub fn new(path: PathBuf) -> Watcher {
        let stamp = stamp(&path);
        Watcher { path, started: stamp, seen: stamp, looked: Instant::now(), drive_activity: 0 }
    }

    /// Takes the file as it is now for the one that is running.
    pub fn accept(&mut self) {
        self.started = stamp(&self.path);
    }

    /// True once for each change, when the file has stopped changing: a build writes in pieces.
    pub fn was_rebuilt(&mut self, machine: &Machine, now: Instant) -> bool {
        // What the C-64 saves on a watched disk is no new build.
        let busy = std::mem::replace(&mut self.drive_activity, machine.drive_activity())
            != self.drive_activity;
        if busy && Drive::is_image(&self.path) {
            self.accept();
        }
        if now - self.looked < PERIOD {
            return false;
        }
        self.looked = now;
        let before = std::mem::replace(&mut self.seen, stamp(&self.path));
        self.seen.is_some()
            && self.seen == before
            && std::mem::replace(&mut self.started, before) != before
    }
}
