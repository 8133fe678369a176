//! The keyboard and the joysticks.

use std::collections::VecDeque;

use anyhow::anyhow;
use life64_machine::{ControlPort, Input, Registers};

use super::wire::{Answer, Body, Fault, Fields};
use crate::run::console::{Console, SWITCHES};
use crate::run::kernal::{INTERRUPT_DISABLE, KERNAL_START, KEYD_LEN, NDX};

const MAX_WAITING_KEYS: usize = 64 << 10;

/// PETSCII that waits for room in the KERNAL's keyboard buffer.
#[derive(Default)]
pub struct Keys(VecDeque<u8>);

impl Keys {
    pub fn add(&mut self, fields: &mut Fields) -> Answer {
        let codes = fields.counted()?;
        if self.0.len() + codes.len() > MAX_WAITING_KEYS {
            return Err(anyhow!("at most {MAX_WAITING_KEYS} keys can wait to be read").into());
        }
        self.0.extend(codes);
        Ok(Body::default())
    }

    /// Fills the keyboard buffer if it is empty. The KERNAL has interrupts off while it works on
    /// the buffer, and while it starts up, which would lose the keys.
    pub fn feed(&mut self, console: &mut Console) {
        let machine = console.machine();
        let Registers { p, pc, .. } = machine.registers();
        let is_safe = (p & INTERRUPT_DISABLE) == 0 || pc < KERNAL_START;
        if !self.0.is_empty() && is_safe && machine.peek(NDX) == 0 {
            console.fill_keyboard_buffer(self.0.drain(..self.0.len().min(KEYD_LEN)).collect());
        }
    }
}

/// Ports count from 0. The value has the levels of the lines, so a closed switch is a 0.
pub fn set_joyport(fields: &mut Fields, console: &mut Console) -> Answer {
    let (port, levels) = (fields.u16()?, fields.u16()?);
    let ports = [ControlPort::Port1, ControlPort::Port2];
    let &port = ports.get(usize::from(port)).ok_or(Fault::NoSuchObject)?;
    for (bit, switch) in SWITCHES.into_iter().enumerate() {
        console.apply(Input::Joystick(port, switch, (levels & (1 << bit)) == 0));
    }
    Ok(Body::default())
}
