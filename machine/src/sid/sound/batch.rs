//! What the three voices put out over a number of cycles.

use super::{Sid, VOICES};

/// The most cycles that are worked out at a time.
pub(super) const BATCH: usize = 1024;

pub(super) struct Batch {
    pub waveforms: [[u16; BATCH]; VOICES],
    pub levels: [[u8; BATCH]; VOICES],
}

impl Batch {
    pub fn new() -> Self {
        Self { waveforms: [[0; BATCH]; VOICES], levels: [[0; BATCH]; VOICES] }
    }

    /// Steps `sid`, and notes every cycle.
    pub fn step(&mut self, sid: &mut Sid, cycles: usize) {
        for cycle in 0..cycles {
            sid.step();
            for voice in 0..VOICES {
                self.waveforms[voice][cycle] = sid.oscillators[voice].output();
                self.levels[voice][cycle] = sid.envelopes[voice].readout();
            }
        }
    }

    /// What stepping would give, for voices that do not affect each other. A silent voice's
    /// waveform is left as it was.
    pub fn preview(&mut self, sid: &Sid, cycles: usize) {
        for voice in 0..VOICES {
            let levels = &mut self.levels[voice][..cycles];
            sid.envelopes[voice].preview(levels);
            if levels.iter().fold(0, |any, level| any | level) != 0 {
                sid.oscillators[voice].preview(&mut self.waveforms[voice][..cycles]);
            }
        }
    }
}
