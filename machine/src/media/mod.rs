//! The file formats that software comes in.

mod program;

pub use program::{Program, ProgramError};
