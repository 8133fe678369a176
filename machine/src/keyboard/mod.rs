//! The keyboard: its keys and the matrix that CIA 1 scans.

mod key;

pub use key::Key;
