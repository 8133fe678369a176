//! A Commodore 64, exact to the cycle, without window, sound device or host clock.

mod bus;
mod cia;
mod config;
mod cpu;
mod drive;
mod keyboard;
mod machine;
mod media;
mod petscii;
mod sid;
mod typing;
mod vic;

pub use cia::CiaModel;
pub use config::{Config, Roms, Stepping};
pub use drive::{Drive, DriveError};
pub use keyboard::Key;
pub use machine::{Machine, Stop};
pub use media::{Program, ProgramError};
pub use petscii::{TextError, to_petscii};
pub use sid::SidModel;
pub use typing::{TypingError, Typist};
pub use vic::{Picture, Video};
