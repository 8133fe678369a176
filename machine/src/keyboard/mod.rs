//! The keyboard: its keys and the matrix that CIA 1 scans.

mod key;
mod matrix;

pub use key::Key;
pub(crate) use matrix::Keyboard;
