//! Addresses and ranges, each with the processor that it belongs to.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use life64_machine::{DriveNumber, Target};

/// An address of one processor. It displays as `C:0801` or `8:0300`.
#[derive(Clone, Copy)]
pub struct Place {
    pub target: Target,
    pub address: u16,
}

impl Place {
    /// `$FFFF` is followed by 0.
    pub fn plus(self, offset: usize) -> Self {
        Self { address: self.address.wrapping_add(offset as u16), ..self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{:04X}", device_name(self.target), self.address)
    }
}

/// Consecutive addresses, at least one.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: Place,
    pub length: usize,
}

impl Span {
    /// For what cannot wrap around from `$FFFF` to 0.
    pub fn addresses(self) -> Result<RangeInclusive<u16>> {
        let (first, last) = (self.start.address, self.start.plus(self.length - 1).address);
        ensure!(first <= last, "the range ends at {last:04X}, before its start at {first:04X}");
        Ok(first..=last)
    }
}

/// The processor that `c` or `8` to `11` names.
pub fn device_called(name: &str) -> Option<Target> {
    match name {
        "c" | "C" => Some(Target::C64),
        _ => name.parse().ok().and_then(DriveNumber::new).map(Target::Drive),
    }
}

/// What stands before the colon of an address.
pub fn device_name(target: Target) -> String {
    match target {
        Target::C64 => "C".into(),
        Target::Drive(number) => number.to_string(),
    }
}
