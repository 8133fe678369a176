use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::SidModel::{Mos6581, Mos8580};
use super::oscillator::SETTLING_STEPS;
use super::oscillator::{RING, TEST};
use super::waveform::{NOISE, PULSE, SAWTOOTH, TRIANGLE};
use super::*;

const NO_PADDLES: [u8; 2] = [pots::UNCHARGED; 2];

const SUSTAIN_RELEASE: u8 = 6;
const MODELS: [SidModel; 2] = [Mos6581, Mos8580];

/// Writes registers of voice 3, four cycles apart, and stays in the cycle of the last write.
fn play(sid: &mut Sid, writes: &[(u8, u8)]) {
    for &(reg, value) in writes {
        sid.advance(4);
        sid.write(2 * VOICE_REGISTERS + reg, value);
    }
}

/// Voice 3 has just started from phase zero, and its sawtooth rises by one in two cycles.
fn started(model: SidModel, control: u8) -> Sid {
    let mut sid = Sid::new(model, 0);
    play(&mut sid, &[(FREQ_HI, 0x80), (PW_HI, 0x08), (CONTROL, TEST), (CONTROL, control)]);
    sid
}

fn after(sid: &mut Sid, cycles: u64, reg: u8) -> u8 {
    sid.advance(cycles);
    sid.read(reg, NO_PADDLES)
}

fn samples<const N: usize>(mut sid: Sid, apart: u64) -> [u8; N] {
    std::array::from_fn(|_| after(&mut sid, apart, OSC3))
}

fn cycles_until_level(sid: &mut Sid, level: u8) -> u64 {
    (1..100_000).find(|_| after(sid, 1, ENV3) == level).expect("the level is reached")
}

#[test]
fn the_plain_waveforms_have_their_shapes() {
    assert_eq!(samples(started(Mos6581, SAWTOOTH), 128), [0x40, 0x80, 0xC0, 0x00]);
    assert_eq!(samples(started(Mos6581, TRIANGLE), 128), [0x80, 0xFF, 0x7F, 0x00]);
    assert_eq!(samples(started(Mos6581, PULSE), 129), [0x00, 0xFF, 0xFF, 0x00]);
}

#[test]
fn the_8580_shows_its_sawtooth_a_cycle_late() {
    assert_eq!(MODELS.map(|model| samples(started(model, SAWTOOTH), 1)), [[0, 1, 1], [0, 0, 1]]);
}

#[test]
fn ring_modulation_inverts_the_triangle_while_the_modulator_is_low() {
    assert_eq!(samples(started(Mos6581, TRIANGLE | RING), 128), [0x7F, 0x00]);
}

#[test]
fn sync_restarts_the_phase() {
    let mut sid = started(Mos6581, SAWTOOTH | SYNC);
    sid.write(VOICE_REGISTERS + FREQ_HI, 0x80); // from $555555, its top bit rises in 86 cycles
    assert_eq!(samples(sid, 43), [21, 0, 21]);
}

#[test]
fn a_combined_sawtooth_loses_its_top_bit_on_the_6581_only() {
    let sawtooth = MODELS.map(|model| {
        let mut sid = started(model, SAWTOOTH | TRIANGLE);
        sid.advance(300);
        play(&mut sid, &[(CONTROL, SAWTOOTH)]);
        after(&mut sid, 5, OSC3)
    });
    assert_eq!(sawtooth, [0x1A, 0x9A]);
}

#[test]
fn noise_mixed_with_a_triangle_locks_up_until_the_test_bit_refills_it() {
    let mut sid = started(Mos6581, NOISE | TRIANGLE);
    sid.advance(5000);
    play(&mut sid, &[(CONTROL, NOISE)]);
    assert_eq!(samples(sid.clone(), 100), [0; 8]);
    play(&mut sid, &[(CONTROL, NOISE | TEST)]);
    assert_eq!(after(&mut sid, 200_000, OSC3), 0xFF);
    play(&mut sid, &[(CONTROL, NOISE)]);
    assert_eq!(samples(sid, 32), [0xFE, 0xFC, 0xFC, 0xFC, 0xF8]);
}

#[test]
fn only_a_waveform_that_outlasts_the_test_bit_clears_the_noise_cells() {
    let two_shifts_later = |before, after_release| {
        let mut sid = Sid::new(Mos6581, 0);
        play(&mut sid, &[(CONTROL, TEST)]);
        play(&mut sid, &[(CONTROL, NOISE | TEST | before), (CONTROL, NOISE | after_release)]);
        play(&mut sid, &[(CONTROL, NOISE | TEST), (CONTROL, NOISE)]);
        after(&mut sid, 1, OSC3)
    };
    assert_eq!(two_shifts_later(TRIANGLE, 0), 0xFC);
    assert_eq!(two_shifts_later(TRIANGLE, SAWTOOTH), 0xFC);
    assert_eq!(two_shifts_later(TRIANGLE, TRIANGLE), 0x6C);
}

#[test]
fn a_ramp_selected_together_with_the_test_bit_clears_the_noise_cells() {
    let mut sid = Sid::new(Mos6581, 0);
    play(&mut sid, &[(CONTROL, NOISE | TEST | TRIANGLE), (CONTROL, NOISE | TEST)]);
    assert_eq!(after(&mut sid, 1, OSC3), 0);
}

#[test]
fn a_pulse_drags_down_the_low_bits_of_the_8580s_noise() {
    assert_eq!(
        MODELS.map(|model| samples(started(model, NOISE | PULSE | TEST), 1)),
        [[0xFE], [0xF8]]
    );
}

#[test]
fn seeds_give_different_noise() {
    let noise = |seed| {
        let mut sid = Sid::new(Mos6581, seed);
        play(&mut sid, &[(FREQ_HI, 0xFF), (CONTROL, NOISE)]);
        samples::<8>(sid, 100)
    };
    let runs: HashSet<_> = (0..100).map(noise).collect();
    assert_eq!(runs.len(), 100);
    assert!(!runs.contains(&[0; 8]));
}

#[test]
fn undriven_lines_keep_their_value_for_a_while() {
    let mut sid = started(Mos6581, SAWTOOTH);
    sid.advance(124);
    play(&mut sid, &[(CONTROL, 0), (PW_LO, 0x5A)]);
    assert_eq!([after(&mut sid, 1000, 0), after(&mut sid, 10_000, 0)], [0x5A, 0]);
    assert_eq!(
        [sid.read(OSC3, NO_PADDLES), sid.read(0, NO_PADDLES), sid.read(POT_X, NO_PADDLES)],
        [0x40, 0x40, 0xFF]
    );
    assert_eq!(after(&mut sid, 1 << 40, OSC3), 0);
}

#[test]
fn an_envelope_rises_sustains_and_falls_ever_more_slowly() {
    let mut sid = Sid::new(Mos6581, 0);
    play(&mut sid, &[(ATTACK_DECAY, 0x10), (SUSTAIN_RELEASE, 0xA0), (CONTROL, GATE)]);
    cycles_until_level(&mut sid, 1);
    assert_eq!(cycles_until_level(&mut sid, 0xFF), 254 * 32);
    assert_eq!(after(&mut sid, 1 << 40, ENV3), 0xAA);
    play(&mut sid, &[(CONTROL, 0)]);
    let per_level = [0x80, 0x40, 0x20, 0x10, 0x08, 0x01].map(|level| {
        cycles_until_level(&mut sid, level);
        cycles_until_level(&mut sid, level - 1) / 9
    });
    assert_eq!(per_level, [1, 2, 4, 8, 16, 30]);
    assert_eq!(after(&mut sid, 1 << 40, ENV3), 0);
}

#[test]
fn a_rate_lowered_beneath_its_counter_delays_the_attack() {
    let mut sid = Sid::new(Mos6581, 0);
    play(&mut sid, &[(SUSTAIN_RELEASE, 0x0F)]);
    sid.advance(100);
    play(&mut sid, &[(CONTROL, GATE)]);
    assert_eq!(108 + cycles_until_level(&mut sid, 1), 0x7FFF + 9 + 4);
}

#[test]
fn a_slow_decay_can_delay_the_attack_of_a_new_note() {
    let delayed = (0..9).filter(|&wait| {
        let mut sid = Sid::new(Mos6581, 0);
        sid.advance(wait);
        play(&mut sid, &[(ATTACK_DECAY, 0x01), (CONTROL, GATE)]);
        cycles_until_level(&mut sid, 1) > 0x7FFF
    });
    assert_eq!(delayed.count(), 1, "only a tick in the cycle after the write is missed");
}

#[test]
fn an_attack_from_the_top_wraps_to_zero_and_stays_there() {
    let mut sid = Sid::new(Mos6581, 0);
    play(&mut sid, &[(SUSTAIN_RELEASE, 0xFF), (CONTROL, GATE)]);
    cycles_until_level(&mut sid, 0xFF);
    play(&mut sid, &[(ATTACK_DECAY, 0x55), (CONTROL, 0), (CONTROL, GATE)]);
    assert_eq!(after(&mut sid, 50_000, ENV3), 0);
}

#[test]
fn advancing_equals_stepping() {
    let mut skippable = 0;
    for seed in 0..60 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut eager = Sid::new(MODELS[seed as usize % 2], seed);
        let mut lazy = eager.clone();
        for _ in 0..200 {
            let reg = random.random_range(0..3 * VOICE_REGISTERS);
            let value = match reg % VOICE_REGISTERS {
                CONTROL | ATTACK_DECAY => random.random::<u8>() & random.random::<u8>(),
                SUSTAIN_RELEASE => random.random::<u8>() & 0xF1,
                _ => random.random(),
            };
            eager.write(reg, value);
            lazy.write(reg, value);
            let longest = if random.random_bool(0.01) { 16 } else { random.random_range(0..11) };
            let cycles = random.random_range(1..=1 << longest);
            skippable += u32::from(lazy.free_cycles().min(cycles) > SETTLING_STEPS.into());
            (0..cycles).for_each(|_| eager.step());
            lazy.advance(cycles);
            assert_eq!(lazy, eager, "seed {seed}");
        }
    }
    assert!(skippable > 4000, "the fast path was open only {skippable} times");
}
