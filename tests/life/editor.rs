//! The editor's random fill. Its other keys are in `tests/scenarios/editor`.

use super::player::{editing, play};
use super::world::World;
use crate::support::Scratch;

#[test]
fn c_clears_and_r_fills_with_or_without_shift() {
    let dir = Scratch::new();
    for keys in [["cy", "ry"], ["CY", "RY"]] {
        let [cleared, filled] = play(&dir, editing(&dir, &World::soup(1)), keys);

        assert_eq!(cleared.edited(), World::default());
        assert!(filled.edited().population() > 300);
    }
}
