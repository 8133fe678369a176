//! One voice's phase accumulator and the waveforms made from it.

use serde::{Deserialize, Serialize};

use super::SidModel;
use super::noise::Noise;
use super::waveform::{self, ALL_LINES, NOISE, PULSE, SAWTOOTH, TRIANGLE, WAVEFORMS};

/// Bits of the control register, beside the waveforms and the envelope's gate.
pub(super) const SYNC: u8 = 0x02;
pub(super) const RING: u8 = 0x04;
pub(super) const TEST: u8 = 0x08;

const PHASE_BITS: u32 = 0xFF_FFFF;
const TOP_BIT: u32 = 1 << 23;
const TOP_LINE: u16 = 1 << 11;
/// The noise register shifts two cycles after this bit of the phase rises.
const NOISE_CLOCK: u32 = 1 << 19;
/// All cells come up as ones, but the odd ones are stored inverted.
const POWER_ON_PHASE: u32 = 0x55_5555;
/// The depth of the delay lines between the phase and the output.
pub(super) const SETTLING_STEPS: u64 = 2;

/// An oscillator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Oscillator {
    model: SidModel,
    pub frequency: [u8; 2],
    pub pulse_width: [u8; 2],
    control: u8,
    phase: u32,
    noise: Noise,
    /// The delay line from the noise clock to the shift, moved right once a cycle.
    noise_shifts: u8,
    /// Cycles until the test bit has let the noise register fade.
    noise_life: u32,
    /// The pulse comparator's verdict, which is used a cycle late.
    pulse_high: bool,
    /// Triangle and sawtooth as they were in this cycle, for the 8580 to show in the next.
    ramps: [u16; 2],
    /// The twelve waveform lines, as OSC3 sees them.
    output: u16,
    /// Cycles for which the lines keep their charge, once no waveform drives them.
    output_life: u32,
}

impl Oscillator {
    pub fn new(model: SidModel, noise: Noise) -> Oscillator {
        Oscillator {
            model,
            frequency: [0; 2],
            pulse_width: [0; 2],
            control: 0,
            phase: POWER_ON_PHASE,
            noise,
            noise_shifts: 0,
            noise_life: 0,
            pulse_high: true,
            ramps: [0; 2],
            output: 0,
            output_life: 0,
        }
    }

    pub fn output(&self) -> u16 {
        self.output
    }

    pub fn readout(&self) -> u8 {
        (self.output >> 4) as u8
    }

    pub fn has(&self, control_bits: u8) -> bool {
        self.control & control_bits != 0
    }

    pub fn top_bit(&self) -> bool {
        self.phase & TOP_BIT != 0
    }

    pub fn write_control(&mut self, value: u8) {
        let before = std::mem::replace(&mut self.control, value);
        if before & WAVEFORMS != 0 {
            self.output_life = self.model.retention().waveform;
        }
        match (before & TEST != 0, self.has(TEST)) {
            (false, true) => {
                self.noise.pull_down(waveform::lines_at_test(value));
                self.noise_shifts = 0;
                self.noise_life = self.model.retention().noise;
            }
            (true, false) => {
                self.noise.pull_down(waveform::lines_at_release(self.model, before, value));
                self.noise.shift_after_test();
                self.noise_life = 0;
            }
            _ => {}
        }
    }

    /// The first part of a cycle. Returns whether the top bit rose, which is what synchronises
    /// the next voice.
    pub fn step_phase(&mut self) -> bool {
        let before = self.phase;
        self.phase = if self.has(TEST) { 0 } else { (before + self.increment()) & PHASE_BITS };
        let risen = self.phase & !before;
        self.noise.shift((self.noise_shifts & 1).into());
        self.noise_shifts = self.noise_shifts >> 1 | u8::from(risen & NOISE_CLOCK != 0) << 1;
        self.leak(1);
        risen & TOP_BIT != 0
    }

    pub fn synchronise(&mut self) {
        self.phase = 0;
    }

    /// The second part of a cycle; `modulator` is the top bit of the previous voice.
    pub fn step_output(&mut self, modulator: bool) {
        let ramps = self.ramps(modulator);
        let earlier_ramps = std::mem::replace(&mut self.ramps, ramps);
        if self.has(WAVEFORMS) {
            let [triangle, sawtooth] =
                if self.model == SidModel::Mos8580 { earlier_ramps } else { ramps };
            let selected = |waveform, lines| if self.has(waveform) { lines } else { ALL_LINES };
            let lines = selected(TRIANGLE, triangle)
                & selected(SAWTOOTH, sawtooth)
                & selected(PULSE, if self.pulse_high { ALL_LINES } else { 0 })
                & if self.has(NOISE) { self.noise.output() } else { ALL_LINES };
            self.output = waveform::settle(self.model, self.control, lines);
            if self.exposes_noise() {
                self.noise.pull_down(waveform::at_noise_cells(self.model, self.control, lines));
            }
        }
        if self.exposes_top_bit() && self.output & TOP_LINE == 0 {
            self.phase &= !TOP_BIT;
        }
        let width = u16::from_le_bytes(self.pulse_width) & ALL_LINES;
        self.pulse_high = self.has(TEST) || self.sawtooth() >= width;
    }

    /// For how many cycles the output cannot act back on this oscillator, nor, if it
    /// `synchronises` one, the top bit on the next.
    pub fn free_cycles(&self, synchronises: bool) -> u64 {
        if self.top_bit() && (self.exposes_top_bit() || self.has(TEST)) {
            return 0;
        }
        let mut cycles = u64::MAX;
        if synchronises || self.exposes_top_bit() {
            cycles = self.cycles_before_rise(TOP_BIT);
        }
        if self.exposes_noise() && !self.noise.is_locked() {
            // Once the exposed cells are empty, there is nothing to clear until the next shift.
            let empty = self.noise.output() == 0 && self.noise_shifts == 0;
            cycles = cycles.min(if empty { self.cycles_before_rise(NOISE_CLOCK) } else { 0 });
        }
        cycles
    }

    /// Passes at most [`Self::free_cycles`]. It leaves the delay lines and the output stale: the
    /// state is right again after [`SETTLING_STEPS`] more steps, which must be free too.
    pub fn skip(&mut self, cycles: u64) {
        let start = u128::from(self.phase);
        let end = start + u128::from(self.increment()) * u128::from(cycles);
        let noise_clocks = |phase| (phase + u128::from(NOISE_CLOCK)) / u128::from(2 * NOISE_CLOCK);
        let under_way = std::mem::take(&mut self.noise_shifts).count_ones();
        self.noise.shift((noise_clocks(end) - noise_clocks(start)) as u64 + u64::from(under_way));
        self.phase = end as u32 & PHASE_BITS;
        self.leak(cycles.try_into().unwrap_or(u32::MAX));
    }

    /// The outputs of the coming cycles, if no other voice has a say in them and the delay lines
    /// have had [`SETTLING_STEPS`] since the last write.
    pub fn preview(&self, outputs: &mut [u16]) {
        let increment = self.increment();
        let sawtooths = |delay: u32| {
            (1 - delay..)
                .map(move |cycle| ((self.phase + cycle * increment) >> 12) as u16 & ALL_LINES)
        };
        let ramp_delay = u32::from(self.model == SidModel::Mos8580);
        let width = u16::from_le_bytes(self.pulse_width) & ALL_LINES;
        match self.control & (WAVEFORMS | TEST) {
            SAWTOOTH => fill(outputs, sawtooths(ramp_delay)),
            TRIANGLE => {
                fill(outputs, sawtooths(ramp_delay).map(|saw| triangle(saw, saw & TOP_LINE != 0)))
            }
            PULSE => {
                fill(outputs, sawtooths(1).map(|saw| if saw >= width { ALL_LINES } else { 0 }))
            }
            _ => {
                let mut copy = self.clone();
                let mut rest = outputs;
                while !rest.is_empty() {
                    copy.step_phase();
                    copy.step_output(false);
                    let held = copy.cycles_of_steady_noise().min(rest.len() as u64 - 1);
                    let (run, later) = rest.split_at_mut(1 + held as usize);
                    run.fill(copy.output);
                    copy.phase = (copy.phase + increment * held as u32) & PHASE_BITS;
                    rest = later;
                }
            }
        }
    }

    /// For how many cycles noise alone keeps its output, and nothing but the phase matters.
    fn cycles_of_steady_noise(&self) -> u64 {
        let steady = self.control & (WAVEFORMS | TEST) == NOISE && self.noise_shifts == 0;
        if steady { self.cycles_before_rise(NOISE_CLOCK) } else { 0 }
    }

    /// How many cycles pass before the one in which this bit of the phase goes from 0 to 1.
    fn cycles_before_rise(&self, bit: u32) -> u64 {
        let room = (bit - 1).wrapping_sub(self.phase) & (2 * bit - 1);
        room.checked_div(self.increment()).map_or(u64::MAX, u64::from)
    }

    fn increment(&self) -> u32 {
        if self.has(TEST) { 0 } else { u16::from_le_bytes(self.frequency).into() }
    }

    fn sawtooth(&self) -> u16 {
        (self.phase >> 12) as u16
    }

    /// The triangle and the sawtooth.
    fn ramps(&self, modulator: bool) -> [u16; 2] {
        let sawtooth = self.sawtooth();
        // Selecting the sawtooth switches off the inverter that makes the triangle fall.
        let falling = !self.has(SAWTOOTH) && self.top_bit() != (self.has(RING) && !modulator);
        [triangle(sawtooth, falling), sawtooth]
    }

    /// On the 6581 the sawtooth's top line is the phase's own top bit, without a buffer, so that
    /// another waveform can clear it.
    fn exposes_top_bit(&self) -> bool {
        self.model == SidModel::Mos6581 && self.has(SAWTOOTH) && self.has(WAVEFORMS & !SAWTOOTH)
    }

    /// Whether another waveform can clear cells of the noise register.
    fn exposes_noise(&self) -> bool {
        self.has(NOISE) && self.has(WAVEFORMS & !NOISE) && !self.has(TEST)
    }

    /// Lets time pass for the charges that nothing refreshes.
    fn leak(&mut self, cycles: u32) {
        if self.has(TEST) {
            self.noise_life = self.noise_life.saturating_sub(cycles);
            if self.noise_life == 0 {
                self.noise = Noise::FADED;
            }
        }
        if !self.has(WAVEFORMS) {
            self.output_life = self.output_life.saturating_sub(cycles);
            if self.output_life == 0 {
                self.output = 0;
            }
        }
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self, model: SidModel) -> bool {
        self.model == model
            && self.phase <= PHASE_BITS
            && self.noise.is_possible()
            && self.noise_shifts < 4
            && self.ramps[0] | self.ramps[1] | self.output <= ALL_LINES
    }
}

fn triangle(sawtooth: u16, falling: bool) -> u16 {
    (if falling { !sawtooth } else { sawtooth }) << 1 & ALL_LINES
}

fn fill(outputs: &mut [u16], values: impl Iterator<Item = u16>) {
    outputs.iter_mut().zip(values).for_each(|(output, value)| *output = value);
}
