//! Running the SID for many cycles at once, by arithmetic wherever that is possible.

use super::oscillator::{SETTLING_STEPS, SYNC};
use super::{Sid, VOICES, previous};

/// The cycles that each part has yet to run, after they were [put off](Sid::put_off).
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Owed {
    /// The oscillators are coupled, so they run together.
    oscillators: u64,
    envelopes: [u64; VOICES],
}

impl Sid {
    /// Does what `cycles` calls of [`Self::step`] would.
    pub fn advance(&mut self, cycles: u64) {
        self.put_off(cycles);
        self.settle_oscillators();
        (0..VOICES).for_each(|voice| self.settle_envelope(voice));
    }

    /// Lets `cycles` pass, but runs each part only when a read or a write concerns it, or at the next
    /// [`advance`](Self::advance). Programs play samples through the volume register, and take random
    /// numbers from voice 3, many times in a frame.
    pub fn put_off(&mut self, cycles: u64) {
        self.owed.oscillators += cycles;
        self.owed.envelopes.iter_mut().for_each(|owed| *owed += cycles);
        self.leak_data_bus(cycles);
    }

    /// The most cycles that any part has yet to run.
    pub fn owed_cycles(&self) -> u64 {
        self.owed.envelopes.into_iter().fold(self.owed.oscillators, u64::max)
    }

    pub(super) fn settle_oscillators(&mut self) {
        let cycles = std::mem::take(&mut self.owed.oscillators);
        self.advance_oscillators(cycles);
    }

    pub(super) fn settle_envelope(&mut self, voice: usize) {
        self.envelopes[voice].advance(std::mem::take(&mut self.owed.envelopes[voice]));
    }

    pub(super) fn advance_oscillators(&mut self, mut cycles: u64) {
        while cycles > 0 {
            let free = self.free_cycles().min(cycles).try_into().unwrap_or(u32::MAX);
            if free >= SETTLING_STEPS {
                self.skip_oscillators(free);
                cycles -= u64::from(free);
            } else {
                self.step_oscillators();
                cycles -= 1;
            }
        }
    }

    /// Runs [free](Self::free_cycles) cycles. Only the last two matter to the outputs.
    fn skip_oscillators(&mut self, cycles: u32) {
        for oscillator in &mut self.oscillators {
            oscillator.skip(cycles - SETTLING_STEPS);
            oscillator.step_phase();
        }
        let modulators = self.modulators();
        for (oscillator, modulator) in self.oscillators.iter_mut().zip(modulators) {
            oscillator.prepare_output(modulator);
            oscillator.step_phase();
        }
        self.step_outputs();
    }

    /// For how many cycles every phase only grows by its frequency, so that they can be skipped.
    pub(super) fn free_cycles(&self) -> u64 {
        (0..VOICES).fold(u64::MAX, |cycles, voice| {
            let source = &self.oscillators[previous(voice)];
            cycles.min(source.free_cycles(self.oscillators[voice].has(SYNC)))
        })
    }
}
