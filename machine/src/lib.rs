//! A Commodore 64, exact to the cycle, without window, sound device or host clock.

mod cia;
mod keyboard;
mod sid;

pub use cia::CiaModel;
pub use keyboard::Key;
pub use sid::SidModel;
