//! The rule, the marks and the pace, watched frame by frame.

use super::player::{EMPTY, LIVE, paused_on};
use super::world::{CELLS, COLUMNS, ROWS, World};
use crate::support::Scratch;

const DYING: u8 = 0x57;
const NEWBORN: u8 = 0x60;
const PAL_CYCLES_PER_SECOND: f64 = 985_248.0;
/// About a frame.
const CYCLES_PER_LOOK: usize = 20_000;
const LOOKS: usize = 400;

/// The screen codes at regular moments after the simulator has started.
fn watch(world: &World) -> Vec<Vec<u8>> {
    let dir = Scratch::new();
    let look = |n| format!(r#"Cycles({CYCLES_PER_LOOK}), Dump(0x0400, {CELLS}, "{n}.bin")"#);
    let run = (0..LOOKS).fold(paused_on(&dir, world).keys(" "), |run, n| run.steps(look(n)));
    run.run().assert_exit(0, &[]);
    (0..LOOKS).map(|n| dir.read(&format!("{n}.bin"))).collect()
}

/// The screen before the first pass, between the passes, and after the second.
fn stages(now: &World) -> [Vec<u8>; 3] {
    let next = now.successor();
    let marked = |from: &World, to: &World| {
        let code = |cell| match (from.is_live(cell), to.is_live(cell)) {
            (true, true) => LIVE,
            (true, false) => DYING,
            (false, true) => NEWBORN,
            (false, false) => EMPTY,
        };
        (0..CELLS).map(code).collect()
    };
    [marked(now, now), marked(now, &next), marked(&next, &next)]
}

/// Whether `screen` is `to` as far as some cell, and `from` after it.
fn is_sweep(screen: &[u8], from: &[u8], to: &[u8]) -> bool {
    let swept = screen.iter().zip(to).take_while(|(a, b)| a == b).count();
    screen[swept..] == from[swept..]
}

fn is_mixture(screen: &[u8], from: &[u8], to: &[u8]) -> bool {
    (0..CELLS).all(|cell| screen[cell] == from[cell] || screen[cell] == to[cell])
}

/// The generation that each screen belongs to. Panics at one that the two passes cannot explain.
fn generation_numbers(start: &World, screens: &[Vec<u8>]) -> Vec<usize> {
    let mut generations = start.generations().map(|world| stages(&world)).enumerate();
    let mut current = generations.next().unwrap();
    let explains = |[before, marked, after]: &[Vec<u8>; 3], screen: &[u8]| {
        is_sweep(screen, before, marked) || is_mixture(screen, marked, after)
    };
    let number = |(look, screen): (usize, &Vec<u8>)| {
        if !explains(&current.1, screen) {
            current = generations.next().unwrap();
            assert!(explains(&current.1, screen), "look {look}, in generation {}", current.0);
        }
        current.0
    };
    screens.iter().enumerate().map(number).collect()
}

#[test]
fn the_shooter_and_soups_follow_the_rule_at_two_to_two_and_a_half_generations_a_second() {
    for world in [World::shooter(), World::soup(3), World::soup(4), World::soup(5)] {
        let numbers = generation_numbers(&world, &watch(&world));

        let last = numbers[LOOKS - 1];
        let look_at_start_of = |generation| numbers.partition_point(|&n| n < generation);
        let cycles = (look_at_start_of(last) - look_at_start_of(1)) * CYCLES_PER_LOOK;
        let pace = (last - 1) as f64 * PAL_CYCLES_PER_SECOND / cycles as f64;
        assert!((2.0..=2.5).contains(&pace), "{pace} generations a second");
    }
}

#[test]
fn cells_beyond_the_edges_are_dead() {
    let rim = World::from_fn(|cell| {
        [0, ROWS - 1].contains(&(cell / COLUMNS)) || [0, COLUMNS - 1].contains(&(cell % COLUMNS))
    });

    assert!(generation_numbers(&rim, &watch(&rim)).contains(&10));
}

#[test]
fn a_full_screen_dies_out_through_its_corners() {
    let full = World::from_fn(|_| true);

    let screens = watch(&full);

    assert!(generation_numbers(&full, &screens).contains(&1));
    assert_eq!(screens[LOOKS - 1], [EMPTY; CELLS]);
}

#[test]
fn every_change_is_marked_before_any_is_made() {
    // Near the top, so that its marks stand for most of the first pass.
    let blinker = World::of([(1, 5), (1, 6), (1, 7)]);
    let [_, marked, _] = stages(&blinker);

    assert!(marked.contains(&DYING) && marked.contains(&NEWBORN));
    assert!(watch(&blinker).contains(&marked));
}
