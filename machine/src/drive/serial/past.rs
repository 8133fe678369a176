//! The drives on a timeline: going back, running again, and leaving the past.
//!
//! The host's files always stay in the *present*, the furthest that the run has come. Before that,
//! each medium's [record](crate::drive::record) answers in its place. The past is left in one of
//! three ways:
//!
//! - The run reaches the present again. The drives are then just as they were, and simply go on.
//! - A new input *forks* it. The drives go on as they would after loading a snapshot.
//! - The disk is taken out, or a snapshot is loaded. What was unwritten in the present is written,
//!   and nothing of the past is, since the host has had that already.

use std::fmt;

use super::unit::Unwritten;
use super::{SerialBus, Unit};
use crate::drive::dos::DosMark;
use crate::drive::status::Status;
use crate::drive::track::{HalfTrack, Track};

/// What a checkpoint needs of the drives beyond their snapshot, by their numbers.
#[derive(Clone)]
pub(crate) struct Marks(Vec<(u8, DosMark)>);

impl Marks {
    /// Nothing, if the drive was changed without the timeline.
    pub(super) fn of(&self, unit: &Unit) -> Option<&DosMark> {
        let (_, mark) = self.0.iter().find(|(number, _)| *number == unit.number)?;
        unit.drive.device.dos.record().reaches(mark.place).then_some(mark)
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Marks").finish_non_exhaustive()
    }
}

impl Unit {
    fn store_unwritten_track(&mut self, track: Option<(HalfTrack, Track)>) -> Result<(), Status> {
        let medium = self.drive.device.dos.record_mut().medium();
        track.map_or(Ok(()), |(place, track)| medium.write_track(place, &track))
    }

    /// Exchanges what is unwritten now for what was unwritten in the present, if this is the past.
    /// The caller then completes the files.
    pub(super) fn abandon_past(&mut self) -> Result<(), Status> {
        let Some(Unwritten { files, track }) = self.unwritten.take() else { return Ok(()) };
        self.processor.take_unstored_track();
        self.drive.device.dos.record_mut().drop_future();
        self.drive.device.dos.reopen(files);
        self.store_unwritten_track(track)
    }
}

impl SerialBus {
    /// The drives whose media are on the host.
    fn recorded_units(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().filter(|unit| unit.own_disk.is_none())
    }

    pub fn set_recording(&mut self, on: bool) {
        for unit in self.recorded_units() {
            unit.drive.device.dos.record_mut().is_recording = on;
        }
    }

    pub fn marks(&self) -> Marks {
        Marks(self.units.iter().map(|unit| (unit.number, unit.drive.device.dos.mark())).collect())
    }

    /// While there are `marks`, restoring returns to their checkpoint, and leaves the host alone.
    pub fn set_destination(&mut self, marks: Option<Marks>) {
        self.destination = marks;
    }

    /// The memory that the records take, roughly.
    pub fn recorded_bytes(&self) -> usize {
        self.units.iter().map(|unit| unit.drive.device.dos.record().bytes()).sum()
    }

    pub fn forget_before(&mut self, marks: &Marks) {
        for unit in self.recorded_units() {
            if let Some(mark) = marks.of(unit) {
                unit.drive.device.dos.record_mut().forget_before(mark.place);
            }
        }
    }

    /// Whether the run has been further than this before.
    pub fn is_in_past(&self) -> bool {
        self.present.is_some()
    }

    /// Ends the past, if the run has come to the present again.
    #[cold]
    pub(super) fn note_progress(&mut self) {
        if self.present.take_if(|present| self.clock.now >= *present).is_some() {
            self.units.iter_mut().for_each(|unit| unit.unwritten = None);
        }
    }

    /// Drops the future, and completes what it left unwritten. [`rejoin`](Self::rejoin) has to follow.
    pub fn fork(&mut self) {
        self.present = None;
        for unit in self.recorded_units() {
            let Unwritten { files, track } = unit.unwritten.take().unwrap_or_default();
            unit.drive.device.dos.record_mut().fork();
            // The medium has logged the cause.
            _ = unit.store_unwritten_track(track);
            unit.drive.device.dos.complete_dropped(files);
        }
    }

    /// Has the drives take up their media as they are after a [`fork`](Self::fork). This changes
    /// the machine, so each replay does it again.
    pub fn rejoin(&mut self) {
        for Unit { drive, processor, .. } in self.recorded_units() {
            drive.device.dos.record_mut().pass_fork();
            drive.device.dos.resume();
            processor.resume(&mut drive.device);
        }
    }
}
