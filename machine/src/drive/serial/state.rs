//! The serial bus as a snapshot holds it. A medium that is on the host stays outside.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::device::{CHANNEL_MASK, Role};
use super::unit::Unwritten;
use super::{LIBRARY_NUMBER, SerialBus, SerialDevice, Unit, Wires};
use crate::drive::disk::Disk;
use crate::drive::dos::{DosMark, DosState};
use crate::drive::image::DiskImage;
use crate::drive::printer::PrinterState;
use crate::drive::processor::{Moment, Processor, ProcessorState};
use crate::snapshot::{Part, Sections};
use crate::{DriveNumber, SnapshotError};

#[derive(Serialize, Deserialize)]
struct BusState {
    awaiting_talker: bool,
}

impl Part for BusState {
    const TAG: &str = "serial bus";
    const VERSION: u16 = 1;
}

impl Part for Wires {
    const TAG: &str = "serial wires";
    const VERSION: u16 = 1;
}

#[derive(Serialize, Deserialize)]
struct UnitState {
    number: u8,
    role: Role,
    channel: u8,
    dos: DosState,
    own_disk: Option<ByteBuf>,
}

impl Part for UnitState {
    const TAG: &str = "drive";
    const VERSION: u16 = 1;
}

impl UnitState {
    fn of(unit: &Unit) -> Self {
        let SerialDevice { role, channel, ref dos } = unit.drive.device;
        let own_disk = unit.own_disk.clone().map(ByteBuf::from);
        Self { number: unit.number, role, channel, dos: dos.state(), own_disk }
    }

    /// A drive that was just switched on.
    fn fresh(unit: &Unit) -> Self {
        let dos = unit.drive.device.dos.fresh_state();
        Self { number: unit.number, role: Role::Idle, channel: 0, dos, own_disk: None }
    }

    fn is_possible(&self) -> bool {
        let has_a_place = match self.own_disk {
            Some(_) => self.number == LIBRARY_NUMBER,
            None => DriveNumber::new(self.number).is_some(),
        };
        has_a_place && self.channel <= CHANNEL_MASK && self.dos.is_possible()
    }

    fn is_in_use(&self) -> bool {
        self.role != Role::Idle || self.dos.has_open_channels()
    }

    /// Restores `unit`. If the snapshot has no `processor` for it, it gets one that has slept since
    /// power-on.
    fn put_into(self, unit: &mut Unit, processor: Option<ProcessorState>, now: Moment) {
        // The medium has logged the cause.
        _ = unit.abandon_past();
        let device = &mut unit.drive.device;
        // Store what the head has written, before the snapshot replaces its track.
        _ = unit.processor.store_track(device);
        (device.role, device.channel) = (self.role, self.channel);
        device.dos.restore(self.dos);
        match processor {
            Some(state) => unit.processor.restore(state, device),
            None => *unit.processor = Processor::in_place_of(&unit.processor, device, now),
        }
    }

    /// Returns `unit` to a checkpoint of its timeline, without touching the medium.
    fn return_into(self, unit: &mut Unit, processor: ProcessorState, mark: &DosMark) {
        let device = &mut unit.drive.device;
        (device.role, device.channel) = (self.role, self.channel);
        let files = device.dos.return_to(self.dos, mark);
        let track = unit.processor.take_unstored_track();
        // If there is one already, it is not the present that is being left.
        unit.unwritten.get_or_insert(Unwritten { files, track });
        unit.processor.adopt(processor);
    }
}

#[cfg_attr(test, derive(Serialize))]
pub(crate) struct SerialState {
    bus: BusState,
    units: Vec<UnitState>,
    /// Format 1 has none of these.
    #[cfg_attr(test, serde(skip))]
    wires: Option<Wires>,
    #[cfg_attr(test, serde(skip))]
    processors: Vec<ProcessorState>,
    #[cfg_attr(test, serde(skip))]
    printer: Option<PrinterState>,
}

impl SerialState {
    /// Takes the bus's sections, and refuses a state that no drives could be in.
    pub fn take_from(sections: &mut Sections) -> Result<Self, SnapshotError> {
        let state = Self {
            bus: sections.require()?,
            units: sections.take_all()?,
            wires: sections.take()?,
            processors: sections.take_all()?,
            printer: sections.take()?,
        };
        let are_in_order = state.units.is_sorted_by(|one, next| one.number < next.number);
        match are_in_order && state.units.iter().all(UnitState::is_possible) {
            true => Ok(state),
            false => Err(SnapshotError::impossible("drive")),
        }
    }

    fn processor(&self, number: u8) -> Option<&ProcessorState> {
        self.processors.iter().find(|saved| saved.number == number)
    }

    fn take_processor(&mut self, number: u8) -> Option<ProcessorState> {
        self.processors.extract_if(.., |saved| saved.number == number).next()
    }
}

impl SerialBus {
    /// The drives must have caught up.
    pub fn save(&self, sections: &mut Sections) {
        sections.put(BusState { awaiting_talker: self.awaiting_talker });
        for unit in &self.units {
            sections.put(UnitState::of(unit));
        }
        sections.put(self.wires.clone());
        for unit in &self.units {
            sections.put(unit.processor.state(unit.number));
        }
        if self.printer.state != PrinterState::default() {
            sections.put(self.printer.state.clone());
        }
    }

    /// Goes to a `state` from the computer's cycle `now`. The host's media stay in their drives.
    /// Changes nothing if it fails.
    pub fn restore(&mut self, mut state: SerialState, now: u64) -> Result<(), SnapshotError> {
        let clock = self.clock.at(now);
        if !state.processors.iter().all(|saved| saved.is_possible(clock.drives_reach())) {
            return Err(SnapshotError::impossible("drive's processor"));
        }
        let wires = state.wires.take().unwrap_or_default();
        let moment = Moment { cycle: clock.drives_reach(), computer: wires.computer };
        let library = state.units.pop_if(|saved| saved.own_disk.is_some());
        let processor = state.take_processor(LIBRARY_NUMBER);
        let library = library.map(|saved| saved.into_library(processor, moment)).transpose()?;
        for saved in &state.units {
            self.check_drive_for(saved, state.processor(saved.number))?;
        }

        let marks = self.destination.take();
        self.present = marks.as_ref().map(|_| self.present.unwrap_or(self.clock.now));
        self.printer.state = state.printer.take().unwrap_or_default();
        (self.clock, self.wires, self.awaiting_talker) = (clock, wires, state.bus.awaiting_talker);
        self.units.retain(|unit| unit.own_disk.is_none());
        for unit in &mut self.units {
            let saved = state.units.extract_if(.., |saved| saved.number == unit.number).next();
            let processor = saved.as_ref().and_then(|saved| state.take_processor(saved.number));
            let saved = saved.unwrap_or_else(|| UnitState::fresh(unit));
            match (processor, marks.as_ref().and_then(|marks| marks.of(unit))) {
                (Some(processor), Some(mark)) => saved.return_into(unit, processor, mark),
                (processor, _) => saved.put_into(unit, processor, moment),
            }
        }
        self.note_progress();
        library.into_iter().for_each(|unit| self.add(unit));
        Ok(())
    }

    /// A drive that was in use has to be there, with the same ROM, and able to go on writing.
    fn check_drive_for(
        &self,
        saved: &UnitState,
        processor: Option<&ProcessorState>,
    ) -> Result<(), SnapshotError> {
        let Some(unit) = self.units.iter().find(|unit| unit.number == saved.number) else {
            return match saved.number {
                _ if !saved.is_in_use() && !processor.is_some_and(ProcessorState::is_awake) => {
                    Ok(())
                }
                8 => Err(SnapshotError::NoDrive),
                number => Err(SnapshotError::NoOtherDrive(number)),
            };
        };
        if processor.is_some() || saved.is_in_use() {
            unit.processor.check_rom(processor)?;
        }
        let dos = &unit.drive.device.dos;
        let refuses_track =
            dos.is_write_protected() && processor.is_some_and(ProcessorState::has_unstored_track);
        match saved.number {
            _ if dos.accepts(&saved.dos) && !refuses_track => Ok(()),
            8 => Err(SnapshotError::WriteProtected),
            number => Err(SnapshotError::OtherDriveWriteProtected(number)),
        }
    }
}

impl UnitState {
    fn into_library(
        self,
        processor: Option<ProcessorState>,
        now: Moment,
    ) -> Result<Unit, SnapshotError> {
        let disk = self.own_disk.as_ref().and_then(|bytes| Disk::from_bytes(bytes));
        let unit = disk.map(|disk| Unit::with_own_disk(self.number, DiskImage(disk), now));
        let unit = unit.filter(|unit| unit.drive.device.dos.accepts(&self.dos));
        let mut unit = unit.ok_or_else(|| SnapshotError::impossible("device 30"))?;
        unit.processor.check_rom(processor.as_ref())?;
        self.put_into(&mut unit, processor, now);
        Ok(unit)
    }
}
