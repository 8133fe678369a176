//! Where the machine's sound goes: into a file, and to the sound card.

#[cfg(feature = "audio")]
mod queue;
mod recorder;
#[cfg(feature = "audio")]
mod speaker;

pub use recorder::Recorder;
#[cfg(feature = "audio")]
pub use speaker::Speaker;
