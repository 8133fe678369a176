//! The start menu's colonies. Its keys are in `tests/scenarios/menu`.

use std::collections::BTreeSet;

use super::player::{at_menu, play};
use super::world::World;
use crate::support::Scratch;

#[test]
fn the_second_demo_has_period_30() {
    let start = World::oscillators();

    assert_eq!(start.successor().generations_until(&start), 29);
}

/// Two from the menu and one from the editor.
fn random_colonies(seed: u64) -> [World; 3] {
    let dir = Scratch::new();
    let run = at_menu(&dir).args(["--seed", &seed.to_string()]);
    play(&dir, run, ["4", "qnmy4", "ry"]).map(|editor| editor.edited())
}

#[test]
fn random_colonies_differ_each_time_and_by_seed() {
    let colonies: BTreeSet<_> = (0..3).flat_map(random_colonies).collect();

    assert_eq!(colonies.len(), 9);
    for colony in colonies {
        assert!((300..450).contains(&colony.population()), "{} live", colony.population());
    }
}

#[test]
fn one_seed_gives_the_same_random_colonies() {
    assert_eq!(random_colonies(7), random_colonies(7));
}
