//! Long stretches without a picture, which the board's random accesses seldom leave the chip.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Rig, memory};
use crate::{Stepping, Video};

/// A write that moves an event, or leaves something behind in a unit.
fn write(chance: &mut Xoshiro256PlusPlus) -> (u8, u8) {
    let value: u8 = chance.random();
    match chance.random_range(0..8) {
        0..3 => (0x11, value | if value > 32 { 0x10 } else { 0 }),
        3 => (0x15, if value > 192 { 1 << (value % 8) } else { 0 }),
        4 => (0x19, 0xFF),
        _ => (chance.random_range(0..0x2F), value),
    }
}

#[test]
fn passing_over_lines_leaves_the_state_of_running_them() {
    let mut passed = 0;
    for seed in 0..12 {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let video = if seed % 3 == 2 { Video::Ntsc } else { Video::Pal };
        let line = u64::from(video.timing().cycles);
        let (mut eager, mut lazy) = (Rig::new(video), Rig::new(video));
        lazy.canvas.drawing = false;
        chance.fill(&mut eager.ram[..]);
        for _ in 0..1000 {
            if chance.random_ratio(1, 3) {
                let write = [write(&mut chance)];
                eager.write(&write);
                lazy.write(&write);
            }
            eager.ram[0x3FFF] = chance.random();
            // Ending with a line is the hard case: nothing further covers up a mistake.
            let whole_lines = line * chance.random_range(1..8) - u64::from(lazy.vic.cycle) + line;
            let cycles =
                if chance.random_ratio(3, 4) { whole_lines } else { chance.random_range(1..400) };
            (0..cycles).for_each(|_| eager.step());
            let memory = memory(&eager.ram, &eager.colours);
            passed += cycles - lazy.vic.clone().pass_lines(cycles, &memory);
            lazy.vic.advance(cycles, Stepping::Lazy, &memory, &mut lazy.canvas);

            assert_eq!(lazy.vic, eager.vic, "seed {seed}");
        }
    }
    assert!(passed > 100_000, "only {passed} cycles were passed over");
}

#[test]
fn the_quiet_cycles_hold_no_surprise() {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(0);
    for video in [Video::Pal, Video::Ntsc] {
        let (mut rig, mut foreseen) = (Rig::new(video), 0);
        chance.fill(&mut rig.ram[..]);
        for _ in 0..20_000 {
            if chance.random_ratio(1, 8) {
                rig.write(&[write(&mut chance)]);
            }
            let outputs = |rig: &Rig| (rig.vic.irq(), rig.vic.ba_low());
            let mut outlook = rig.vic.outlook();
            if rig.vic.may_raise_collision() {
                let memory = memory(&rig.ram, &rig.colours);
                (outlook, _) = rig.vic.until_collision(outlook, &memory, &mut rig.canvas);
            }
            let (before, quiet) = (outputs(&rig), outlook.quiet);
            let start = rig.vic.clone();
            for cycles in 1..quiet {
                rig.step();
                assert_eq!(outputs(&rig), before, "{start:?}");
                let memory = memory(&rig.ram, &rig.colours);
                if let Some(data) = start.foresee_phase_1_data(cycles, &memory) {
                    assert_eq!(data, rig.vic.phase_1_data(&memory), "{cycles} after {start:?}");
                    foreseen += 1;
                }
            }
            rig.step();
            for _ in 0..outlook.stall {
                assert_eq!(outputs(&rig), (before.0, true), "{start:?}");
                rig.step();
            }
        }
        assert!(foreseen > 100_000, "only {foreseen} cycles were foreseen");
    }
}
