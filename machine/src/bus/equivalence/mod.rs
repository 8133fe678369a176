//! Lazy mode against eager mode, under random accesses aimed at where they could differ.

mod close_sprites;
mod code;
mod expansions;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Board;
use crate::cpu::{Attempt, Bus};
use crate::{CiaModel, Config, ReuSize, Stepping, Video};

type Chance = Xoshiro256PlusPlus;

const SEEDS: u64 = 48;
const FRAMES: u64 = 3;

fn board(seed: u64, stepping: Stepping, reu: Option<ReuSize>) -> Board {
    let video = if seed % 3 == 2 { Video::Ntsc } else { Video::Pal };
    let cia = if seed % 5 == 4 { CiaModel::New } else { CiaModel::Old };
    let mut board = Board::new(&Config { video, cia, stepping, reu, ..Config::default() });
    let mut chance = Chance::seed_from_u64(seed);
    for address in (2..0xD02F).chain(0xD800..0xDC00) {
        board.poke(address, chance.random());
    }
    board.poke(0xD011, 0x1B);
    board.poke(0xD01A, if seed % 7 < 2 { 0x07 } else { 0x01 });
    if seed % 4 == 1 {
        board.poke(0xD015, 0);
    }
    board
}

/// An address worth accessing, and for a write the value.
fn access(chance: &mut Chance, board: &Board) -> (u16, Option<u8>) {
    let value = chance.random();
    match chance.random_range(0..20) {
        0..3 => (0xD011, Some(value | if value > 8 { 0x10 } else { 0 })),
        3 => (0xD016, Some(value)),
        4 => {
            (0xD001 + 2 * chance.random_range(0..8), Some(board.vic.chip.peek(0x12) ^ (value & 1)))
        }
        5 => (0xD019, Some(value)),
        6..9 => {
            (chance.random_range(0xD000..0xD02F), Some(value).filter(|_| chance.random_ratio(3, 4)))
        }
        17 => (0xDC00 | chance.random_range(0..0x200), None),
        15 => (chance.random_range(0xD011..0xD013), None),
        16 => (chance.random_range(0xD020..0xD02F), Some(value)),
        9 => (chance.random_range(0xD01E..0xD020), None),
        14 => (chance.random_range(0..2), Some(value | 0b111)),
        10 => (chance.random_range(0xD400..0xE000), None),
        11 => (chance.random_range(0xD400..0xDE00), Some(value)),
        12 => (chance.random_range(0xDD00..0xDD03), Some(value)),
        13 => (board.vic_bank | if chance.random() { 0x3FFF } else { 0x39FF }, Some(value)),
        _ => (board.vic_bank | chance.random_range(2..0x4000), Some(value)),
    }
}

/// Makes an access, and returns all that the processor can learn from it.
fn observe(
    board: &mut Board,
    (address, value): (u16, Option<u8>),
) -> impl PartialEq + std::fmt::Debug + use<> {
    let data = match value {
        Some(value) => {
            board.write(address, value);
            value
        }
        None => board.read(address),
    };
    let irq = [Attempt::First, Attempt::Any].map(|attempt| board.irq_sampled(attempt));
    let nmi = board.nmi_sampled();
    if nmi {
        board.acknowledge_nmi();
    }
    (board.clock, data, board.was_stalled(), irq, nmi)
}

fn assert_same_state(lazy: &mut Board, eager: &Board, seed: u64) {
    lazy.catch_up();
    let at = format!("seed {seed}, cycle {}", eager.clock);
    assert_eq!(lazy.vic.chip, eager.vic.chip, "{at}");
    assert_eq!(lazy.present_sid(), eager.sid.chip, "{at}");
    assert!((0..2).all(|cia| lazy.present_cia(cia) == eager.cias[cia].chip), "{at}");
    assert!(lazy.memory == eager.memory, "{at}");
    assert!(!lazy.canvas.drawing || lazy.canvas.picture() == eager.canvas.picture(), "{at}");
    assert!(lazy.socket.reu == eager.socket.reu, "{at}");
}

#[test]
fn lazy_mode_gives_the_trace_picture_and_state_of_eager_mode() {
    for seed in 0..SEEDS {
        let (mut eager, mut lazy) =
            (board(seed, Stepping::Eager, None), board(seed, Stepping::Lazy, None));
        lazy.canvas.drawing = seed % 2 == 0;
        let mut chance = Chance::seed_from_u64(!seed);
        let pause = [4, 40, 400, 4000][seed as usize / 4 % 4];
        let mut cycles_ahead_of_vic = 0;

        while eager.clock < FRAMES * eager.video().cycles_per_frame() {
            let busy = chance.random_ratio(1, pause);
            let next = match chance.random_ratio(1, 4) {
                _ if busy => access(&mut chance, &eager),
                true => (chance.random_range(2..0xD000), Some(chance.random())),
                false => (chance.random_range(2..0xD000), None),
            };
            assert_eq!(
                observe(&mut lazy, next),
                observe(&mut eager, next),
                "seed {seed}, {next:04X?}"
            );
            cycles_ahead_of_vic += u64::from(lazy.vic.arrears(lazy.clock) > 0);

            if chance.random_ratio(1, 500) {
                assert_same_state(&mut lazy, &eager, seed);
            }
        }
        assert!(cycles_ahead_of_vic > lazy.clock / 10, "seed {seed} was hardly lazy");
    }
}

/// Polling and colour writes leave the VIC far behind, and collisions are rare on a nearly empty
/// screen. The mixture of [`access`] seldom gets there.
#[test]
fn lazy_mode_equals_eager_mode_while_a_program_polls_and_awaits_collisions() {
    for seed in 0..SEEDS {
        let [mut eager, mut lazy] =
            [Stepping::Eager, Stepping::Lazy].map(|it| board(seed, it, None));
        lazy.canvas.drawing = seed % 4 == 0;
        let mut chance = Chance::seed_from_u64(!seed);
        for address in eager.vic_bank.max(2)..=eager.vic_bank | 0x3FFF {
            let byte = if chance.random_ratio(1, 60) { chance.random() } else { 0 };
            eager.poke_ram(address, byte);
            lazy.poke_ram(address, byte);
        }

        while eager.clock < FRAMES * eager.video().cycles_per_frame() {
            let next = match chance.random_range(0..2000) {
                0..2 => access(&mut chance, &eager),
                2..10 => (chance.random_range(0xD01E..0xD020), None),
                10..20 => (0xD019, Some(0xFF)),
                20..60 => (eager.vic_bank | chance.random_range(2..0x4000), Some(chance.random())),
                60..300 => ([0xD011, 0xD012, 0xD019][chance.random_range(0..3)], None),
                500..800 => (chance.random_range(2..0xD000), Some(0)),
                300..500 => (chance.random_range(0xD020..0xD02F), Some(chance.random())),
                _ => (chance.random_range(2..0xD000), None),
            };
            assert_eq!(observe(&mut lazy, next), observe(&mut eager, next), "seed {seed}");
            if chance.random_ratio(1, 400) {
                assert_same_state(&mut lazy, &eager, seed);
            }
        }
    }
}

/// A line is drawn again only if it has changed, so here most lines stay as they are.
#[test]
fn a_picture_that_seldom_changes_is_that_of_eager_mode_in_every_frame() {
    for seed in (1..SEEDS).step_by(4) {
        let [mut eager, mut lazy] =
            [Stepping::Eager, Stepping::Lazy].map(|it| board(seed, it, None));
        let mut chance = Chance::seed_from_u64(!seed);
        for _ in 0..20 {
            let next = match chance.random() {
                true => (chance.random_range(0xD020..0xD025), Some(chance.random())),
                false => access(&mut chance, &eager),
            };
            assert_eq!(observe(&mut lazy, next), observe(&mut eager, next), "seed {seed}");
            let cycles = chance.random_range(20_000..30_000);
            eager.wait(cycles);
            lazy.wait(cycles);
            assert_same_state(&mut lazy, &eager, seed);
        }
    }
}
