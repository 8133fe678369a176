//! The Game of Life for the Commodore 64, and its colony files.
//!
//! The editions are 6502 programs, built from `asm/` by `make images`. This crate hands out their
//! images; it never computes a generation.

mod cartridge;
mod colony;
mod edition;
mod pattern;

pub use colony::{Colony, ColonyError, Format};
pub use edition::{Edition, EditionError};
