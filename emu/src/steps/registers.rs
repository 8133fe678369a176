//! Values for some of the CPU's registers and flags.

use anyhow::Result;
use life64_machine::Registers;
use serde::{Deserialize, Serialize};

use super::values::Address;
use super::wording::contrast;
use super::{Context, some};
use crate::run::kernal::INTERRUPT_DISABLE;

/// Declares fields that may be left out, and are then not shown either.
macro_rules! optional_fields {
    ($name:ident { $($field:ident: $type:ty,)* }) => {
        #[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $(#[serde(deserialize_with = "some", skip_serializing_if = "Option::is_none")]
            $field: Option<$type>,)*
        }
    };
}

optional_fields!(RegisterValues {
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    pc: Address,
    carry: bool,
    zero: bool,
    interrupt_disable: bool,
    decimal: bool,
    overflow: bool,
    negative: bool,
});

impl RegisterValues {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn names_s_or_pc(&self) -> bool {
        self.s.is_some() || self.pc.is_some()
    }

    pub fn resolve(&self, context: &Context) -> Result<RegisterPattern> {
        let pc = self.pc.as_ref().map(|pc| pc.resolve(context)).transpose()?;
        let named = [
            ("a", Part::A, self.a.map(u16::from)),
            ("x", Part::X, self.x.map(u16::from)),
            ("y", Part::Y, self.y.map(u16::from)),
            ("s", Part::S, self.s.map(u16::from)),
            ("pc", Part::Pc, pc),
            ("carry", Part::Flag(0x01), self.carry.map(u16::from)),
            ("zero", Part::Flag(0x02), self.zero.map(u16::from)),
            (
                "interrupt_disable",
                Part::Flag(INTERRUPT_DISABLE),
                self.interrupt_disable.map(u16::from),
            ),
            ("decimal", Part::Flag(0x08), self.decimal.map(u16::from)),
            ("overflow", Part::Flag(0x40), self.overflow.map(u16::from)),
            ("negative", Part::Flag(0x80), self.negative.map(u16::from)),
        ];
        let given = named.into_iter().filter_map(|(name, part, value)| Some((name, part, value?)));
        Ok(RegisterPattern(given.collect()))
    }
}

#[derive(Clone, Copy)]
enum Part {
    A,
    X,
    Y,
    S,
    Pc,
    /// The bit in the status register.
    Flag(u8),
}

impl Part {
    fn of(self, registers: Registers) -> u16 {
        match self {
            Self::A => registers.a.into(),
            Self::X => registers.x.into(),
            Self::Y => registers.y.into(),
            Self::S => registers.s.into(),
            Self::Pc => registers.pc,
            Self::Flag(bit) => ((registers.p & bit) != 0).into(),
        }
    }

    fn set(self, registers: &mut Registers, value: u16) {
        match self {
            Self::A => registers.a = value as u8,
            Self::X => registers.x = value as u8,
            Self::Y => registers.y = value as u8,
            Self::S => registers.s = value as u8,
            Self::Pc => registers.pc = value,
            Self::Flag(bit) if value == 0 => registers.p &= !bit,
            Self::Flag(bit) => registers.p |= bit,
        }
    }

    fn show(self, value: u16) -> String {
        match self {
            Self::Pc => format!("${value:04X}"),
            Self::Flag(_) => (value != 0).to_string(),
            _ => format!("${value:02X} ({value})"),
        }
    }
}

/// The names and values of the parts that were given.
pub struct RegisterPattern(Vec<(&'static str, Part, u16)>);

impl RegisterPattern {
    pub fn matches(&self, registers: Registers) -> bool {
        self.0.iter().all(|&(_, part, value)| part.of(registers) == value)
    }

    pub fn apply(&self, registers: &mut Registers) {
        for &(_, part, value) in &self.0 {
            part.set(registers, value);
        }
    }

    /// Describes the parts that differ.
    pub fn fault(&self, registers: Registers) -> Option<String> {
        let (expected, actual): (Vec<_>, Vec<_>) = (self.0.iter())
            .filter(|&&(_, part, value)| part.of(registers) != value)
            .map(|&(name, part, value)| {
                let show = |value| format!("{name}: {}", part.show(value));
                (show(value), show(part.of(registers)))
            })
            .unzip();
        let sides = contrast(expected.join(", "), actual.join(", "));
        (!expected.is_empty()).then(|| format!("the registers differ{sides}"))
    }
}
