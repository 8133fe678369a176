//! Lazy mode against eager mode, with an REU or a cartridge.

use rand::{RngExt, SeedableRng};

use super::{Chance, FRAMES, SEEDS, access, assert_same_state, board, observe};
use crate::bus::Board;
use crate::bus::dma::TRIGGER;
use crate::expansion::cartridge_tests as cartridges;
use crate::{Cartridge, Config, Machine, ReuSize, Stepping};

/// An access that sets up, starts or looks at a transfer, most often a short one.
fn reu_access(chance: &mut Chance, board: &Board) -> (u16, Option<u8>) {
    let value: u8 = chance.random();
    match chance.random_range(0..12) {
        0..3 => (0xDF01, Some(value | 0x80)),
        3 => (TRIGGER, Some(value)),
        4 => (0xDF03, Some((board.vic_bank >> 8) as u8 | (value & 0x3F))),
        5 => (0xDF08, Some(value % 4)),
        6 => (0xDF0A, Some(if chance.random() { 0 } else { value })),
        7 => (chance.random_range(0xDF00..0xDF0B), None),
        _ => (
            [0xDF02, 0xDF03, 0xDF04, 0xDF05, 0xDF06, 0xDF07, 0xDF09][chance.random_range(0..7)],
            Some(value),
        ),
    }
}

#[test]
fn lazy_mode_equals_eager_mode_with_an_reu_wherever_its_transfers_are_stopped() {
    for seed in 0..SEEDS / 2 {
        let size = ReuSize::try_from([128, 256, 512, 16_384][seed as usize / 2 % 4]).ok();
        let [mut eager, mut lazy] =
            [Stepping::Eager, Stepping::Lazy].map(|it| board(seed, it, size));
        lazy.canvas.drawing = seed % 2 == 0;
        let mut chance = Chance::seed_from_u64(!seed);
        let mut cycles_in_dma = 0;
        for board in [&mut eager, &mut lazy] {
            board.poke(0xDF08, 0);
        }

        while eager.clock < FRAMES * eager.video().cycles_per_frame() {
            let next = match chance.random_range(0..40) {
                0 => access(&mut chance, &eager),
                1..4 => reu_access(&mut chance, &eager),
                _ => (chance.random_range(2..0xD000), None),
            };
            assert_eq!(observe(&mut lazy, next), observe(&mut eager, next), "seed {seed}");
            while eager.is_in_dma() {
                let (start, slice) = (eager.clock, 1 << chance.random_range(0..12));
                for board in [&mut eager, &mut lazy] {
                    board.stop_at = start + slice;
                    board.run_dma();
                }
                assert_eq!(lazy.clock, eager.clock, "seed {seed}");
                cycles_in_dma += eager.clock - start;
                if chance.random_ratio(1, 10) {
                    assert_same_state(&mut lazy, &eager, seed);
                }
            }
        }
        assert_same_state(&mut lazy, &eager, seed);
        assert!(cycles_in_dma > eager.clock / 4, "seed {seed} hardly used the REU");
    }
}

#[test]
fn each_type_of_cartridge_gives_the_same_trace_and_state_in_both_modes() {
    for (seed, shape) in (0..).zip(cartridges::SHAPES) {
        let cartridge = Cartridge::from_crt(&cartridges::crt(shape)).ok();
        let mut machines = [Stepping::Lazy, Stepping::Eager].map(|stepping| {
            Machine::new(Config { stepping, cartridge: cartridge.clone(), ..Config::default() })
        });
        let mut chance = Chance::seed_from_u64(seed);
        // In Ultimax mode, the VIC then takes its screen and its characters from ROMH.
        let mut accesses = vec![(0xD011, Some(0x1B)), (0xD018, Some(0xDE)), (0xD021, Some(6))];
        for _ in 0..600 {
            let value = chance.random();
            let unlock = [(0xE555, Some(0xAA)), (0xE2AA, Some(0x55)), (0xE555, Some(0xA0))];
            match chance.random_range(0..4) {
                0 => accesses.extend(
                    unlock.into_iter().chain([(0xFFFF, Some(value)), (0xE000, Some(0xF0))]),
                ),
                1 => accesses.push((chance.random_range(0xDE00..0xE000), None)),
                _ => accesses.push((chance.random_range(0xDE00..0xE000), Some(value))),
            }
            accesses.extend((0..80).map(|_| (chance.random(), None)));
        }
        for next in accesses {
            let [lazy, eager] = machines.each_mut().map(|it| observe(&mut it.board, next));
            assert_eq!(lazy, eager, "{shape:?}, {next:04X?}");
        }
        machines.iter_mut().for_each(|machine| machine.board.catch_up());
        assert!(machines[0].snapshot() == machines[1].snapshot(), "{shape:?}");
    }
}
