//! The registers. They include the place of the beam, and for the C-64 the processor's port.

use life64_machine::{Bank, Input, Machine, Registers, Target};

use super::wire::{Answer, Body, Fault, Fields, target_of};
use crate::run::console::Console;

/// The addresses of the processor port's two registers.
const DIRECTION: u16 = 0;
const PORT: u16 = 1;

/// With VICE's IDs. Clients should ask for them, but not all do.
#[derive(Clone, Copy)]
enum Register {
    A = 0x00,
    X = 0x01,
    Y = 0x02,
    Pc = 0x03,
    Sp = 0x04,
    Flags = 0x05,
    Line = 0x35,
    Cycle = 0x36,
    Direction = 0x37,
    Port = 0x38,
}

impl Register {
    /// In VICE's order.
    fn all(target: Target) -> &'static [Self] {
        use Register::*;
        match target {
            Target::C64 => &[Pc, A, X, Y, Sp, Direction, Port, Flags, Line, Cycle],
            Target::Drive(_) => &[Pc, A, X, Y, Sp, Flags, Line, Cycle],
        }
    }

    fn name_and_bits(self) -> (&'static str, u8) {
        match self {
            Self::A => ("A", 8),
            Self::X => ("X", 8),
            Self::Y => ("Y", 8),
            Self::Pc => ("PC", 16),
            Self::Sp => ("SP", 8),
            Self::Flags => ("FL", 8),
            Self::Line => ("LIN", 16),
            Self::Cycle => ("CYC", 16),
            Self::Direction => ("00", 8),
            Self::Port => ("01", 8),
        }
    }

    fn value(self, machine: &Machine, target: Target) -> u16 {
        let Registers { a, x, y, s, p, pc } = machine.registers_of(target);
        match self {
            Self::A => a.into(),
            Self::X => x.into(),
            Self::Y => y.into(),
            Self::Pc => pc,
            Self::Sp => s.into(),
            Self::Flags => p.into(),
            Self::Line => machine.raster().line,
            Self::Cycle => machine.raster().cycle.into(),
            Self::Direction => machine.peek(DIRECTION).into(),
            Self::Port => machine.peek(PORT).into(),
        }
    }

    fn set(self, value: u16, console: &mut Console, target: Target) {
        let (old, [byte, _]) = (console.machine().registers_of(target), value.to_le_bytes());
        let change = |new| Input::RegistersOf(target, new);
        console.apply(match self {
            Self::A => change(Registers { a: byte, ..old }),
            Self::X => change(Registers { x: byte, ..old }),
            Self::Y => change(Registers { y: byte, ..old }),
            Self::Pc => change(Registers { pc: value, ..old }),
            Self::Sp => change(Registers { s: byte, ..old }),
            Self::Flags => change(Registers { p: byte, ..old }),
            Self::Direction => Input::PokeIn(target, Bank::Cpu, DIRECTION, vec![byte]),
            Self::Port => Input::PokeIn(target, Bank::Cpu, PORT, vec![byte]),
            // The beam cannot be moved. It is no error, as a client may write back all that it read.
            Self::Line | Self::Cycle => return,
        });
    }
}

pub fn available(fields: &mut Fields, machine: &Machine) -> Answer {
    let target = target_of(fields.u8()?, machine)?;
    Ok(Body::array(Register::all(target).iter().map(|&register| {
        let (name, bits) = register.name_and_bits();
        Body::default().u8(register as u8).u8(bits).counted(name.as_bytes())
    })))
}

pub fn info(machine: &Machine, target: Target) -> Body {
    Body::array(
        Register::all(target).iter().map(|&register| {
            Body::default().u8(register as u8).u16(register.value(machine, target))
        }),
    )
}

pub fn get(fields: &mut Fields, machine: &Machine) -> Answer {
    Ok(info(machine, target_of(fields.u8()?, machine)?))
}

/// Changes nothing unless the whole request is right.
pub fn set(fields: &mut Fields, console: &mut Console) -> Answer {
    let (memspace, count) = (fields.u8()?, fields.u16()?);
    let target = target_of(memspace, console.machine())?;
    let mut changes = Vec::new();
    for _ in 0..count {
        let mut item = fields.item()?;
        let (id, value) = (item.u8()?, item.u16()?);
        let register = Register::all(target).iter().find(|&&register| register as u8 == id);
        changes.push((register.ok_or(Fault::NoSuchObject)?, value));
    }
    for (register, value) in changes {
        register.set(value, console, target);
    }
    Ok(info(console.machine(), target))
}
