//! One drive on the bus: its DOS with the medium, and its processor.

use std::fmt;

use super::device::{LISTEN, Role, TALK};
use crate::drive::dos::OpenFiles;
use crate::drive::lines::Lines;
use crate::drive::processor::{Firmware, Moment, Processor};
use crate::drive::track::{HalfTrack, Track};
use crate::drive::{DiskImage, Drive, DriveError, Medium};

#[derive(Debug)]
pub struct Unit {
    /// Its device number, as set by its jumpers. A program can move it to another number until the
    /// next reset.
    pub number: u8,
    pub drive: Drive,
    pub processor: Box<Processor>,
    /// Its disk as a `.d64`, if that is in memory only and so belongs in snapshots.
    pub own_disk: Option<Vec<u8>>,
    /// There is one just while a timeline has the machine in the past.
    pub unwritten: Option<Unwritten>,
    /// As in [`DriveIndicators`](super::DriveIndicators).
    pub signals: u64,
    /// What its processor pulled low when it last ran, for counting the changes.
    last_pulls: Lines,
}

/// What a drive had yet to give its medium when the present was left.
#[derive(Default)]
pub struct Unwritten {
    pub files: OpenFiles,
    pub track: Option<(HalfTrack, Track)>,
}

impl fmt::Debug for Unwritten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unwritten").finish_non_exhaustive()
    }
}

impl Unit {
    pub fn new(number: u8, mut drive: Drive, firmware: Firmware, now: Moment) -> Unit {
        let device = &mut drive.device;
        device.dos.set_jumpers([LISTEN | number, TALK | number]);
        // A 1541's ROM cannot read the disks of other drives.
        let firmware = if device.dos.is_1541() { firmware } else { Firmware::default() };
        let processor = Box::new(Processor::new(firmware, number % 4, device, now));
        let (signals, last_pulls) = (0, Lines::default());
        Unit { number, drive, processor, own_disk: None, unwritten: None, signals, last_pulls }
    }

    pub fn with_own_disk(number: u8, disk: DiskImage, now: Moment) -> Unit {
        let own_disk = Some(disk.to_d64());
        let drive = Drive::holding(Medium::in_memory(disk));
        let mut unit = Unit::new(number, drive, Firmware::default(), now);
        unit.own_disk = own_disk;
        unit
    }

    pub fn reset(&mut self, now: Moment) {
        self.store_track();
        self.drive.device.reset();
        self.processor.reset(&mut self.drive.device, now);
    }

    /// Runs up to the drive's cycle `limit`, while the other drives pull `neighbours` low.
    #[inline]
    pub fn run(&mut self, limit: u64, neighbours: Lines) {
        self.processor.hardware.board.set_neighbours(neighbours);
        self.processor.run(limit, &mut self.drive.device);
        let pulls = self.pulls(false);
        self.signals += u64::from(std::mem::replace(&mut self.last_pulls, pulls) != pulls);
    }

    pub fn is_unaddressed(&self) -> bool {
        self.drive.device.role == Role::Idle
    }

    /// What it pulls low while ATN is as given. A sleeping drive holds the line that says "wait".
    #[inline]
    pub fn pulls(&self, atn: bool) -> Lines {
        if self.processor.is_awake() {
            return self.processor.hardware.board.pulls(atn);
        }
        let role = self.drive.device.role;
        Lines { atn: false, clk: role == Role::Talker && !atn, data: role == Role::Listener }
    }

    /// Gives the medium all that has been written so far, be it tracks or files.
    pub fn finish_writing(&mut self) -> Result<(), DriveError> {
        let track = self.abandon_past().and(self.processor.store_track(&mut self.drive.device));
        let track = track.map_err(|status| DriveError::UnsavedTrack {
            path: self.drive.path.clone(),
            status: status.to_string(),
        });
        self.drive.complete_files().and(track)
    }

    pub fn change_medium(&mut self, medium: Option<Medium>, now: u64) -> Result<(), DriveError> {
        let ram = *self.drive.device.dos.ram();
        let finished = self.finish_writing();
        self.processor.take_disk_out(&mut self.drive.device, now);
        let is_disk = medium.is_some();
        self.drive.change_medium(medium.unwrap_or_else(Medium::none));
        // The DOS notes the change in its variables, but a loader keeps its own code there.
        if self.processor.is_independent() {
            *self.drive.device.dos.ram_mut() = ram;
        }
        if is_disk {
            self.processor.put_disk_in(&self.drive.device, now);
        }
        finished
    }

    fn store_track(&mut self) {
        // The medium has logged the cause.
        _ = self.processor.store_track(&mut self.drive.device);
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // The medium has logged the cause.
        _ = self.abandon_past();
        self.store_track();
    }
}
