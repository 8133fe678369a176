//! Between host text and the C-64's three alphabets: PETSCII, screen codes and keys.

mod chord;
mod screen;
mod text;

pub(crate) use chord::Chord;
pub(crate) use screen::printed;
pub use text::{TextError, to_petscii};
