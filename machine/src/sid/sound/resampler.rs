//! Band-limited conversion to a lower sample rate, with a windowed sinc.

use std::f64::consts::{PI, TAU};

const TAPS: usize = 64;
/// The positions between two input samples that have a kernel of their own.
const PHASES: usize = 256;
/// The middle of the transition band, as a share of the output rate.
const CUTOFF: f64 = 0.4;
/// Sums are made this many at a time, which lets the compiler use vector instructions.
const LANES: usize = 8;

pub(super) struct Resampler {
    kernels: Vec<[f32; TAPS]>,
    /// The latest inputs, twice over, so that they can be read in one piece from `oldest` on.
    history: [f32; 2 * TAPS],
    oldest: usize,
    /// In input samples.
    period: f64,
    until_output: f64,
}

impl Resampler {
    pub fn new(input_rate: f64, output_rate: f64) -> Self {
        let period = input_rate / output_rate;
        let kernel = |phase: usize| {
            let taps: [f64; TAPS] = std::array::from_fn(|tap| {
                let position = tap as f64 + (phase as f64 + 0.5) / PHASES as f64;
                let (along, offset) = (position / TAPS as f64, position - TAPS as f64 / 2.0);
                let blackman = 0.42 - 0.5 * (TAU * along).cos() + 0.08 * (2.0 * TAU * along).cos();
                blackman * (TAU * CUTOFF / period * offset).sin() / (PI * offset)
            });
            let sum: f64 = taps.iter().sum();
            taps.map(|tap| (tap / sum) as f32)
        };
        let kernels = (0..PHASES).map(kernel).collect();
        Self { kernels, history: [0.0; 2 * TAPS], oldest: 0, period, until_output: period }
    }

    /// Takes an input sample, and gives an output sample if one is due.
    pub fn push(&mut self, input: f32) -> Option<f32> {
        (self.history[self.oldest], self.history[self.oldest + TAPS]) = (input, input);
        self.oldest = (self.oldest + 1) % TAPS;
        self.until_output -= 1.0;
        if self.until_output > 0.0 {
            return None;
        }
        let kernel = &self.kernels[(-self.until_output * PHASES as f64) as usize];
        self.until_output += self.period;

        let mut sums = [0.0; LANES];
        for (inputs, taps) in
            self.history[self.oldest..].chunks_exact(LANES).zip(kernel.chunks_exact(LANES))
        {
            for lane in 0..LANES {
                sums[lane] += inputs[lane] * taps[lane];
            }
        }
        Some(sums.iter().sum())
    }
}
