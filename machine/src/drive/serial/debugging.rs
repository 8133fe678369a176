//! The drives' processors as a debugger sees them: as they were before the steps that are still in
//! their [`Trace`].

use super::{SerialBus, Unit};
use crate::cpu::Cpu;
use crate::drive::hardware::{Chip, Trace};
use crate::{DriveNumber, Registers};

impl SerialBus {
    fn debugged(&self, drive: DriveNumber) -> Option<&Unit> {
        self.position(drive.0).ok().map(|index| &self.units[index])
    }

    fn debugged_mut(&mut self, drive: DriveNumber) -> Option<&mut Unit> {
        self.position(drive.0).ok().map(|index| &mut self.units[index])
    }

    pub fn trace_of(&mut self, drive: DriveNumber) -> Option<&mut Trace> {
        self.debugged_mut(drive).map(|unit| &mut unit.processor.hardware.trace)
    }

    /// The drive's clock and its processor.
    pub fn cpu_of(&self, drive: DriveNumber) -> Option<(u64, &Cpu)> {
        let hardware = &self.debugged(drive)?.processor.hardware;
        let earlier = hardware.trace.steps.front().map(|step| (step.cycle, &step.cpu));
        Some(earlier.unwrap_or((hardware.board.clock, &hardware.cpu)))
    }

    /// Whether the drive's processor is running, or was until a step that is still in its trace.
    pub fn is_running(&self, drive: DriveNumber) -> bool {
        self.debugged(drive).is_some_and(|unit| {
            unit.processor.is_awake() || !unit.processor.hardware.trace.steps.is_empty()
        })
    }

    pub fn peek_drive(&self, drive: DriveNumber, address: u16) -> Option<u8> {
        let unit = self.debugged(drive)?;
        let hardware = &unit.processor.hardware;
        Some(match Chip::at(address) {
            Chip::Ram(index) => {
                hardware.trace.earlier_byte(index).unwrap_or(unit.drive.device.dos.ram()[index])
            }
            Chip::Rom(index) => unit.processor.rom()[index],
            Chip::Via(via, register) => hardware.board.peek(via, register),
            Chip::Nothing => address.to_be_bytes()[0],
        })
    }

    pub fn poke_drive(&mut self, drive: DriveNumber, address: u16, value: u8) {
        if let Some(unit) = self.bring_to_present(drive) {
            unit.processor.poke(address, value, &mut unit.drive.device);
        }
    }

    pub fn set_drive_registers(&mut self, drive: DriveNumber, registers: Registers) {
        if let Some(unit) = self.bring_to_present(drive) {
            registers.put_into(&mut unit.processor.hardware.cpu);
        }
    }

    /// A change can only be made to the drive as it really is, so this drops the steps that the
    /// debugger has not seen yet.
    fn bring_to_present(&mut self, drive: DriveNumber) -> Option<&mut Unit> {
        let unit = self.debugged_mut(drive)?;
        let ahead = std::mem::take(&mut unit.processor.hardware.trace.steps).len();
        if ahead > 0 {
            log::warn!(
                "drive {drive} had to keep up with the C-64, so the change comes {ahead} \
                 instruction(s) after the one that was shown"
            );
        }
        Some(unit)
    }
}
