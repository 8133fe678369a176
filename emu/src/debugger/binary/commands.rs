//! Hands each request to the code that answers it, and carries out those that run the machine.

use std::time::Instant;

use life64_machine::{DriveNumber, Input, Stride, Target};

use super::wire::{Answer, Body, Fault, Fields, Request, kind};
use super::{BinaryMonitor, GRACE, Pause};
use super::{checkpoints, controls, display, files, memory, registers, resources};
use crate::debugger::Order;
use crate::run::console::Console;

const RESET_BUTTON: u8 = 0;
const POWER_CYCLE: u8 = 1;

impl BinaryMonitor {
    /// Sends the response, and says what the machine is to do next.
    pub(super) fn obey(&mut self, request: &Request, console: &mut Console) -> Order {
        let mut order = None;
        let answer = request.fields().and_then(|mut fields| {
            order = self.control(request.kind, &mut fields, console)?;
            match order {
                Some(_) => Ok(Body::default()),
                None => self.answer(request, &mut fields, console),
            }
        });
        let kind = match request.kind {
            kind::CHECKPOINT_SET => kind::CHECKPOINT_INFO,
            kind::REGISTERS_SET => kind::REGISTER_INFO,
            same => same,
        };
        self.link.send(request.id, kind, answer);
        if order.as_ref().is_some_and(|order| *order != Order::Quit) {
            self.tell_resumed(console.machine());
        }
        order.unwrap_or(Order::Wait)
    }

    /// Carries out a command after which the client takes the machine to be running. `None` for
    /// all other commands.
    fn control(
        &mut self,
        kind: u8,
        fields: &mut Fields,
        console: &mut Console,
    ) -> Result<Option<Order>, Fault> {
        Ok(Some(match kind {
            kind::EXIT => self.resume(),
            kind::QUIT => Order::Quit,
            kind::ADVANCE_INSTRUCTIONS => {
                let (over, count) = (fields.flag()?, fields.u16()?.into());
                self.step(if over { Stride::Over(count) } else { Stride::In(count) }, console)
            }
            kind::EXECUTE_UNTIL_RETURN => self.step(Stride::Out, console),
            kind::RESET => match fields.u8()? {
                RESET_BUTTON => {
                    console.apply(Input::Reset);
                    self.resume()
                }
                POWER_CYCLE => self.autostart.take().unwrap_or(Order::ColdStart),
                number => {
                    let drive = DriveNumber::new(number).ok_or(Fault::Parameter)?;
                    if !console.machine().has_target(Target::Drive(drive)) {
                        return Err(Fault::NoSuchObject);
                    }
                    console.apply(Input::ResetDrive(drive));
                    return Ok(None);
                }
            },
            kind::AUTOSTART => {
                let (file, run) = files::autostart(fields, &self.machine_options)?;
                self.guard.protect_named(&file);
                self.autostart = Some(Order::Open { file, run });
                self.pause = Pause::Until(Instant::now() + GRACE);
                Order::Wait
            }
            _ => return Ok(None),
        }))
    }

    fn step(&mut self, stride: Stride, console: &mut Console) -> Order {
        self.stops_soon = self.autostart.is_some();
        console.set_stride(Some((self.target, stride)));
        self.resume()
    }

    fn answer(&mut self, request: &Request, fields: &mut Fields, console: &mut Console) -> Answer {
        let machine = console.machine();
        match request.kind {
            kind::MEMORY_GET => memory::get(fields, machine),
            kind::MEMORY_SET => memory::set(fields, console),
            kind::BANKS_AVAILABLE => Ok(memory::banks()),

            kind::CHECKPOINT_GET => self.checkpoints.get(fields.u32()?, machine),
            kind::CHECKPOINT_SET => self.checkpoints.set(fields, console),
            kind::CHECKPOINT_DELETE => checkpoints::delete(fields, console),
            kind::CHECKPOINT_TOGGLE => checkpoints::toggle(fields, console),
            kind::CONDITION_SET => checkpoints::set_condition(fields, console, &self.labels),
            kind::CHECKPOINT_LIST => {
                let all = self.checkpoints.list(machine);
                let total = Body::default().u32(all.len() as u32);
                for info in all {
                    self.link.send(request.id, kind::CHECKPOINT_INFO, Ok(info));
                }
                Ok(total)
            }

            kind::REGISTERS_GET => registers::get(fields, machine),
            kind::REGISTERS_SET => registers::set(fields, console),
            kind::REGISTERS_AVAILABLE => registers::available(fields, machine),

            kind::DUMP => files::dump(fields, machine, &self.guard),
            kind::UNDUMP => files::undump(fields, console),
            kind::RESOURCE_GET => resources::get(fields, machine, self.address),
            kind::RESOURCE_SET => resources::set(fields, machine, self.address),
            kind::VICE_INFO => Ok(resources::vice_info()),
            kind::DISPLAY_GET => display::get(fields, machine),
            kind::PALETTE_GET => display::palette(fields, &self.palette),
            kind::KEYBOARD_FEED => self.keys.add(fields),
            kind::JOYPORT_SET => controls::set_joyport(fields, console),
            // A drive's reset comes here once it is done, as the machine stays stopped for it.
            kind::PING | kind::RESET => Ok(Body::default()),
            _ => Err(Fault::Command),
        }
    }
}
