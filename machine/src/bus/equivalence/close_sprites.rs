//! Lazy mode against eager mode, with sprites that just touch or just miss each other. Lazy mode
//! rules collisions out by the sprites' places, and random places are seldom that close.

use rand::{RngExt, SeedableRng};

use super::{Chance, SEEDS, assert_same_state, board, observe};
use crate::Stepping;
use crate::bus::Board;

type Access = (u16, Option<u8>);

/// Writes that enable two sprites, and start them in the next few lines with about a sprite's width
/// between their left edges.
fn new_pair(chance: &mut Chance, board: &Board) -> Vec<Access> {
    const X_RANGE: u16 = 0x1F8;
    let first = chance.random_range(0..8);
    let second = (first + chance.random_range(1..8)) % 8;
    let left = if chance.random() {
        chance.random_range(0..0x140)
    } else {
        chance.random_range(0..X_RANGE)
    };
    let distance = [22, 46][chance.random_range(0..2)] + chance.random_range(0..10);
    let right = (left + distance) % X_RANGE;
    let y = board.vic.chip.peek(0x12).wrapping_add(2);
    let later = [0, 1, 20, 21, 22][chance.random_range(0..5)];
    [
        (0xD000 + 2 * first, left as u8),
        (0xD000 + 2 * second, right as u8),
        (0xD010, (((left >> 8) << first) | ((right >> 8) << second)) as u8),
        (0xD001 + 2 * first, y),
        (0xD001 + 2 * second, y.wrapping_add(later)),
        (0xD015, (1 << first) | (1 << second)),
        (0xD01C, chance.random()),
        (0xD01D, chance.random()),
    ]
    .map(|(address, value)| (address, Some(value)))
    .into()
}

/// An access that lazy mode may make without catching the VIC up, or one that re-arms a collision.
fn early_access(chance: &mut Chance, board: &Board) -> Access {
    match chance.random_range(0..200) {
        0 => (0xD000 + 2 * chance.random_range(0..8), Some(chance.random())),
        1..4 => (0xD019, Some(0xFF)),
        4..40 => {
            let (chip, register) = (&board.vic.chip, chance.random_range(0..0x2F));
            let unchanged = chip.latch(register).unwrap_or(chip.peek(register));
            (0xD000 + u16::from(register), Some(unchanged))
        }
        40..70 => (0xD019, None),
        70..90 => (0xD01F, None),
        _ => (0xD01E, None),
    }
}

#[test]
fn a_program_that_polls_for_collisions_sees_the_same_in_both_modes() {
    const CYCLES_PER_PAIR: u64 = 1600;
    for seed in 0..SEEDS {
        let [mut eager, mut lazy] =
            [Stepping::Eager, Stepping::Lazy].map(|it| board(seed, it, None));
        lazy.canvas.drawing = seed % 4 == 0;
        for board in [&mut eager, &mut lazy] {
            // Every sprite is then a solid block.
            (2..0x4000).for_each(|offset| board.poke_ram(board.vic_bank | offset, 0xFF));
            board.poke(0xD017, 0);
            board.poke(0xD01A, [0x00, 0x04, 0x06][seed as usize / 4 % 3]);
        }
        let mut chance = Chance::seed_from_u64(!seed);
        let (mut polls, mut early_polls) = (0, 0);

        for _ in 0..50 {
            for next in new_pair(&mut chance, &eager) {
                assert_eq!(observe(&mut lazy, next), observe(&mut eager, next), "seed {seed}");
            }
            let (end, pause) = (eager.clock + CYCLES_PER_PAIR, 1 << chance.random_range(1..7));
            while eager.clock < end {
                let next = match chance.random_ratio(1, pause) {
                    true => early_access(&mut chance, &eager),
                    false => (0x8000, None),
                };
                assert_eq!(observe(&mut lazy, next), observe(&mut eager, next), "seed {seed}");
                if next == (0xD01E, None) {
                    polls += 1;
                    early_polls += u32::from(lazy.vic.arrears(lazy.clock) > 0);
                }
                if chance.random_ratio(1, 400) {
                    assert_same_state(&mut lazy, &eager, seed);
                }
            }
        }
        assert!(early_polls > polls / 20, "seed {seed} was hardly lazy");
    }
}
