//! A Commodore 64, exact to the cycle, without window, sound device or host clock.

mod keyboard;

pub use keyboard::Key;
