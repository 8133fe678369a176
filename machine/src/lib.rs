//! A Commodore 64, exact to the cycle, without window, sound device or host clock.

mod bus;
mod cia;
mod config;
mod cpu;
mod debug;
mod drive;
mod entry_points;
mod joystick;
mod keyboard;
mod machine;
mod media;
mod petscii;
mod roms;
mod sid;
mod snapshot;
mod typing;
mod vic;
mod watch;

pub use cia::CiaModel;
pub use config::{Config, Stepping};
pub use debug::{Activity, CallTiming, Executed, Instruction, Registers};
pub use drive::{DiskImage, Drive, DriveError};
pub use joystick::{ControlPort, Joystick};
pub use keyboard::Key;
pub use machine::{Machine, Stop};
pub use media::{Cartridge, CartridgeError, LineFault, ListingError, Program, ProgramError};
pub use petscii::{TextError, to_petscii};
pub use roms::{RomError, Roms};
pub use sid::{SAMPLE_RATE, SidModel};
pub use snapshot::SnapshotError;
pub use typing::{TypingError, Typist};
pub use vic::{Picture, Video};
