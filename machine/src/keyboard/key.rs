//! The keys, named for their unshifted legends.

use serde::{Deserialize, Serialize};

/// A key of the C-64.
///
/// The first 64 are in matrix order: `key as u8` is the code that the KERNAL keeps in `$C5`,
/// eight times the CIA 1 port A line plus the port B line.
#[allow(missing_docs, reason = "the names are the legends")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[rustfmt::skip]
#[non_exhaustive]
pub enum Key {
    Del, Return, CursorRight, F7, F1, F3, F5, CursorDown,
    Digit3, W, A, Digit4, Z, S, E, LeftShift,
    Digit5, R, D, Digit6, C, F, T, X,
    Digit7, Y, G, Digit8, B, H, U, V,
    Digit9, I, J, Digit0, M, K, O, N,
    Plus, P, L, Minus, Period, Colon, At, Comma,
    Pound, Asterisk, Semicolon, Home, RightShift, Equals, UpArrow, Slash,
    Digit1, LeftArrow, Ctrl, Digit2, Space, Commodore, Q, RunStop,
    /// Outside the matrix: pressing it raises an NMI.
    Restore,
}
