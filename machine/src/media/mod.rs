//! The file formats that software comes in.

mod listing;
mod program;
mod tokens;

pub use listing::{LineFault, ListingError};
pub use program::{Program, ProgramError};
