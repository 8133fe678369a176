//! The digital part of the 6581 and 8580 Sound Interface Device: all that a program can read back.
//!
//! [`Sid::step`] defines the chip; the CPU's access in a cycle comes after that cycle's step.
//! [`Sid::advance`] reaches the same state by arithmetic, but has to step while combined
//! waveforms change their own oscillator. What can only be heard is in [`sound`].

mod envelope;
mod lazy;
mod noise;
mod oscillator;
pub mod pots;
mod sound;
#[cfg(test)]
mod tests;
mod waveform;

use serde::{Deserialize, Serialize};

use envelope::Envelope;
use lazy::Owed;
use noise::Noise;
use oscillator::{Oscillator, SYNC};
pub use sound::SAMPLE_RATE;
pub(crate) use sound::Sound;

const VOICES: usize = 3;

/// The registers of a voice, from its first.
const FREQ_LO: u8 = 0;
const FREQ_HI: u8 = 1;
const PW_LO: u8 = 2;
const PW_HI: u8 = 3;
const CONTROL: u8 = 4;
const ATTACK_DECAY: u8 = 5;
const VOICE_REGISTERS: u8 = 7;
/// The registers that can be read. All repeat every 32 addresses.
const POT_X: u8 = 0x19;
const POT_Y: u8 = 0x1A;
const OSC3: u8 = 0x1B;
const ENV3: u8 = 0x1C;
const REGISTER_BITS: u8 = 0x1F;

/// The bit of the control register that belongs to the envelope.
const GATE: u8 = 0x01;

/// Which revision of the SID is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SidModel {
    /// The chip of the first machines.
    #[default]
    Mos6581,
    /// The chip of the C-64C.
    Mos8580,
}

/// For how many cycles some parts of the chip keep their value when nothing drives them.
///
/// Real chips lose it bit by bit, after times that vary with the chip and its temperature. These
/// figures are not derived, but fitted to the test programs (`SID/bitfade`, `SID/osc3-wave0`), and
/// only their order of magnitude means anything.
struct Retention {
    data_bus: u32,
    waveform: u32,
    noise: u32,
}

impl SidModel {
    fn retention(self) -> Retention {
        match self {
            SidModel::Mos6581 => {
                Retention { data_bus: 0x1D00, waveform: 0x2_0000, noise: 0x2_0000 }
            }
            SidModel::Mos8580 => {
                Retention { data_bus: 0xA_0000, waveform: 0x40_0000, noise: 0x95_0000 }
            }
        }
    }
}

/// A SID.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sid {
    model: SidModel,
    oscillators: [Oscillator; VOICES],
    envelopes: [Envelope; VOICES],
    /// `$D415-$D418`: cutoff, resonance and routing, mode and volume.
    filter_registers: [u8; 4],
    /// The last byte on the internal data bus, which a read of a write-only register gives
    /// (`SID/busvalue`).
    data_bus: u8,
    /// Cycles until that byte has leaked away.
    data_bus_life: u32,
    #[serde(skip)]
    owed: Owed,
}

impl Sid {
    /// The chip at power-on. A `seed` other than zero chooses the state of the noise generators.
    pub fn new(model: SidModel, seed: u64) -> Sid {
        let noise = |voice: usize| match seed {
            0 => Noise::POWER_ON,
            _ => Noise::seeded(seed ^ ((voice as u64) << 62)),
        };
        Sid {
            model,
            oscillators: std::array::from_fn(|voice| Oscillator::new(model, noise(voice))),
            envelopes: std::array::from_fn(|_| Envelope::new()),
            filter_registers: [0; 4],
            data_bus: 0,
            data_bus_life: 0,
            owed: Owed::default(),
        }
    }

    /// Runs one cycle. None may have been put off.
    pub fn step(&mut self) {
        self.step_oscillators();
        self.envelopes.iter_mut().for_each(Envelope::step);
        self.leak_data_bus(1);
    }

    /// Whether the chip answers a read of this register. The others leave the data bus as it is.
    pub fn is_readable(reg: u8) -> bool {
        matches!(reg & REGISTER_BITS, POT_X..=ENV3)
    }

    /// Reads a register. `pots` are the results of the two [converters](pots).
    pub fn read(&mut self, reg: u8, pots: [u8; 2]) -> u8 {
        match reg & REGISTER_BITS {
            OSC3 => self.settle_oscillators(),
            ENV3 => self.settle_envelope(2),
            _ => {}
        }
        let value = self.peek(reg, pots);
        if Self::is_readable(reg) {
            self.drive_data_bus(value);
        }
        value
    }

    /// What [`Self::read`] would return, without its side effects. For OSC3 and ENV3, that part
    /// must have no cycles put off.
    pub fn peek(&self, reg: u8, pots: [u8; 2]) -> u8 {
        match reg & REGISTER_BITS {
            POT_X => pots[0],
            POT_Y => pots[1],
            OSC3 => self.oscillators[2].readout(),
            ENV3 => self.envelopes[2].readout(),
            _ if self.data_bus_life > 0 => self.data_bus,
            _ => 0,
        }
    }

    /// What was written to a register that cannot be read.
    pub fn latch(&self, reg: u8) -> Option<u8> {
        let reg = reg & REGISTER_BITS;
        let (voice, index) = (usize::from(reg / VOICE_REGISTERS), reg % VOICE_REGISTERS);
        if voice >= VOICES {
            return (reg < POT_X).then(|| self.filter_registers[usize::from(index)]);
        }
        let (oscillator, envelope) = (&self.oscillators[voice], &self.envelopes[voice]);
        Some(match index {
            FREQ_LO | FREQ_HI => oscillator.frequency[usize::from(index - FREQ_LO)],
            PW_LO | PW_HI => oscillator.pulse_width[usize::from(index - PW_LO)],
            CONTROL => oscillator.control(),
            ATTACK_DECAY => envelope.attack_decay,
            _ => envelope.sustain_release,
        })
    }

    /// Writes a register. Those of the filter and the volume affect nothing that can be read.
    pub fn write(&mut self, reg: u8, value: u8) {
        self.drive_data_bus(value);
        let reg = reg & REGISTER_BITS;
        let voice = usize::from(reg / VOICE_REGISTERS);
        if voice >= VOICES {
            if reg < POT_X {
                self.filter_registers[usize::from(reg % VOICE_REGISTERS)] = value;
            }
            return;
        }
        let index = reg % VOICE_REGISTERS;
        if index <= CONTROL {
            self.settle_oscillators();
        }
        if index >= CONTROL {
            self.settle_envelope(voice);
        }
        let (oscillator, envelope) = (&mut self.oscillators[voice], &mut self.envelopes[voice]);
        match index {
            FREQ_LO => oscillator.frequency[0] = value,
            FREQ_HI => oscillator.frequency[1] = value,
            PW_LO => oscillator.pulse_width[0] = value,
            PW_HI => oscillator.pulse_width[1] = value,
            CONTROL => {
                oscillator.write_control(value);
                envelope.gate = (value & GATE) != 0;
            }
            ATTACK_DECAY => envelope.attack_decay = value,
            _ => envelope.sustain_release = value,
        }
    }

    fn drive_data_bus(&mut self, value: u8) {
        self.data_bus = value;
        self.data_bus_life = self.model.retention().data_bus;
    }

    fn leak_data_bus(&mut self, cycles: u64) {
        self.data_bus_life = u64::from(self.data_bus_life).saturating_sub(cycles) as u32;
    }

    fn step_oscillators(&mut self) {
        let mut rose = [false; VOICES];
        for (rose, oscillator) in rose.iter_mut().zip(&mut self.oscillators) {
            *rose = oscillator.step_phase();
        }
        let struck = |voice: usize| self.oscillators[voice].has(SYNC) && rose[previous(voice)];
        let struck: [bool; VOICES] = std::array::from_fn(struck);
        for voice in 0..VOICES {
            // If sync resets a voice just as its top bit rises, that voice does not reset the next.
            if struck[voice] && !struck[previous(voice)] {
                self.oscillators[voice].synchronise();
            }
        }
        self.step_outputs();
    }

    fn step_outputs(&mut self) {
        let modulators = self.modulators();
        for (oscillator, modulator) in self.oscillators.iter_mut().zip(modulators) {
            oscillator.step_output(modulator);
        }
    }

    /// For each voice, the top bit of the one that ring-modulates it.
    fn modulators(&self) -> [bool; VOICES] {
        std::array::from_fn(|voice| self.oscillators[previous(voice)].top_bit())
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self) -> bool {
        self.oscillators.iter().all(|oscillator| oscillator.is_possible(self.model))
            && self.envelopes.iter().all(Envelope::is_possible)
    }

    pub fn model(&self) -> SidModel {
        self.model
    }
}

/// The voice that synchronises and ring-modulates `voice`.
fn previous(voice: usize) -> usize {
    (voice + VOICES - 1) % VOICES
}
