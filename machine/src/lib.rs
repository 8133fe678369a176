//! A Commodore 64, exact to the cycle, without window, sound device or host clock.
//!
//! Everything goes through one [`Machine`], built from a [`Config`]. It needs no ROM files, and
//! moves only inside [`run`](Machine::run), which says why it came back with a [`Stop`]. The same
//! calls give the same run, bit for bit.
//!
//! ```
//! use life64_machine::{Config, Machine, Program, Stop};
//!
//! let mut machine = Machine::new(Config::default());
//! assert_eq!(machine.run(1_000_000), Stop::Ready);
//!
//! let program = Program::from_listing(b"10 input a\n20 print \"twice is\"; 2*a\n")?;
//! machine.start_program(&program);
//! machine.run(200_000);
//! machine.type_text("21\n")?;
//! machine.run(200_000);
//! assert!(machine.screen_contains("twice is 42"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Choose the hardware | [`Config`], with [`Video`], [`CiaModel`], [`SidModel`] and [`Roms`] |
//! | Plug things in | A [`Cartridge`], a RAM expansion of some [`ReuSize`], a mouse with [`Config::mouse`] |
//! | Load a program | [`Program`] and [`Machine::start_program`] |
//! | Give it a disk | [`Medium::open`] and [`Machine::insert`], for drives 8 to 11; [`DiskImage`] makes a `.d64` |
//! | List, fill or check an image | [`Volume`] |
//! | Print | [`Machine::connect_printer`] |
//! | Keep a cartridge's saved games | [`Machine::take_cartridge_write`], [`Machine::load_cartridge_save`] |
//! | Type and play | [`Machine::type_text`], [`Machine::set_key`], [`Machine::set_joystick`], [`Machine::move_mouse`] |
//! | Read the result | [`Machine::screen_text`], [`Machine::peek`], [`Machine::take_echo`], [`Stop::Exit`] |
//! | See and hear it | [`Machine::picture`], [`Machine::take_sound`] |
//! | Save and go back | [`Machine::snapshot`], [`Machine::restore`]; a [`Timeline`] goes to any earlier cycle |
//! | Test one routine | [`Machine::call`], [`Machine::call_timing`], [`Machine::set_registers`] |
//! | Stop and step | [`Machine::add_breakpoint`], [`Machine::set_stride`], for either [`Target`] |
//! | Look inside | [`Machine::peek_in`], [`Machine::call_stack`], [`Machine::set_tracing`], [`Machine::recent_instructions`] |
//! | Debug backwards | [`Timeline::step_back`], [`Timeline::run_back`], [`Timeline::back_to_last_store`] |
//!
//! # A front end
//!
//! Run for [`Video::cycles_per_frame`], show the [`Picture`] through a palette, play the samples,
//! pass on the keys, and wait until the next frame is due. A [`Typist`] types text in such a loop.
//! Without a screen, [`Machine::set_drawing`] saves time.
//!
//! # Drives
//!
//! A [`Medium`] is a folder of the host, a disk image or a tape archive. The DOS runs on the host,
//! so ordinary files and commands take no time. A 1541 also has its own processor, which wakes when
//! a program sends it code, as fast loaders do. With [`Config::dos1541`] it does all the work.
//!
//! # Files, errors and warnings
//!
//! Only a [`Medium`] or a [`Volume`] touches the host's files. The other readers take bytes, so their errors give
//! the cause and leave it to the caller to name the file. Call [`Machine::unmount_all`] at the end,
//! to learn of an open file that could not be written. What a running program cannot be told, such
//! as the host's reason for a DOS error, goes to the [`log`] crate as a warning.
//!
//! # Inside
//!
//! `machine` has the run loop, and `bus` the circuit board that connects `cpu`, `vic`, `cia`, `sid`,
//! `keyboard`, `mouse`, `expansion` (cartridges and the REU) and `drive`. `media` reads programs and
//! cartridges from their files. `snapshot` saves the state, and `timeline` goes back in time with
//! it. The repository's `docs/glossary.md` explains the hardware's terms.

mod bus;
mod cia;
mod config;
mod cpu;
mod debug;
mod drive;
mod entry_points;
mod expansion;
mod hot_loop;
mod joystick;
mod kernal;
mod keyboard;
mod machine;
mod media;
mod mouse;
mod pages;
mod petscii;
mod roms;
mod sid;
mod snapshot;
mod step;
mod timeline;
mod typing;
mod vic;
mod watch;

pub use cia::CiaModel;
pub use config::Config;
use config::Stepping;
pub use debug::{
    Access, Accesses, Activity, Bank, Breakpoint, CallTiming, Executed, Expression,
    ExpressionError, Frame, FrameKind, Hit, Instruction, Raster, Registers, Stride, Target,
    Trigger, UnbalancedReturn,
};
pub use drive::{
    DiskFile, DiskImage, Drive, DriveError, DriveIndicators, DriveNumber, Finding, Medium, Volume,
    VolumeError,
};
pub use expansion::{CartridgeSave, CartridgeWrite, ReuSize, ReuSizeError, SaveError};
pub use joystick::{ControlPort, Joystick};
pub use keyboard::Key;
pub use machine::{Machine, Stop};
pub use media::{Cartridge, CartridgeError, LineFault, ListingError, Program, ProgramError};
pub use mouse::MouseButton;
pub use petscii::{TextError, to_petscii};
pub use roms::{RomError, Roms};
pub use sid::{SAMPLE_RATE, SidModel};
pub use snapshot::{Checkpoint, SnapshotError};
pub use timeline::{Input, Timeline, TimelineError};
pub use typing::{TypingError, Typist};
pub use vic::{Picture, Video};
