//! Where the machine's sound goes: into a file, and to the sound card.

#[cfg(feature = "audio")]
mod queue;
mod recorder;
#[cfg(feature = "audio")]
mod speaker;

pub use recorder::Recorder;
#[cfg(feature = "audio")]
pub use speaker::Speaker;

/// A build without the `audio` feature never has a sound card.
#[cfg(all(feature = "window", not(feature = "audio")))]
#[derive(Default)]
pub struct Speaker {}

#[cfg(all(feature = "window", not(feature = "audio")))]
impl Speaker {
    pub fn is_available(&mut self) -> bool {
        false
    }

    pub fn play(&mut self, _: &[i16]) {}
}
