//! The editor's keys.

use super::player::{at_menu, editing, play};
use super::world::World;
use crate::support::Scratch;

#[test]
fn the_cursor_starts_in_the_middle_and_moves_each_way() {
    let dir = Scratch::new();
    let soup = World::soup(1);

    let screens = play(&dir, editing(&dir, &soup), ["", "{right}", "{down}", "{left}", "{up}"]);

    let cursors = screens.each_ref().map(|screen| screen.cursor());
    assert_eq!(cursors, [(12, 20), (12, 21), (13, 21), (13, 20), (12, 20)]);
    assert!(screens.iter().all(|screen| screen.edited() == soup));
    assert_eq!(screens[4], screens[0]);
}

#[test]
fn the_cursor_stops_at_the_edges_and_reaches_the_corner_cells() {
    let dir = Scratch::new();
    let to_first = "{up}".repeat(14) + &"{left}".repeat(22) + " ";
    let to_last = "{down}".repeat(26) + &"{right}".repeat(41) + " ";

    let [first, last, simulator] = play(&dir, at_menu(&dir).keys("3"), [&to_first, &to_last, "qn"]);

    assert_eq!([first.cursor(), last.cursor()], [(0, 0), (24, 39)]);
    assert_eq!(simulator.simulated(), World::of([(0, 0), (24, 39)]));
}

#[test]
fn space_toggles_the_cell() {
    let dir = Scratch::new();

    let [empty, live, empty_again] = play(&dir, at_menu(&dir), ["3", " ", " "]);

    assert_eq!(live.edited(), World::of([(12, 20)]));
    assert_eq!(empty_again, empty);
}

#[test]
fn other_keys_change_nothing() {
    let dir = Scratch::new();
    let run = editing(&dir, &World::soup(1));

    let [before, after] = play(&dir, run, ["", "1emp\n{home}{clr}{del}{stop}{f1}"]);

    assert_eq!(after, before);
}

#[test]
fn help_keeps_the_colony_and_the_cursor() {
    let dir = Scratch::new();

    let [before, help, after] = play(&dir, editing(&dir, &World::soup(1)), ["{up} ", "h", " "]);

    help.assert_shows("TOGGLE THE CELL");
    assert_eq!(after, before);
}

#[test]
fn declining_to_clear_or_fill_restores_the_screen() {
    let dir = Scratch::new();
    for (key, text) in [("c", "CLEAR THE COLONY?"), ("r", "AT RANDOM?")] {
        let run = editing(&dir, &World::soup(1));

        let [before, question, after] = play(&dir, run, [" ", key, "n"]);

        question.assert_shows(text);
        assert_eq!(after, before);
    }
}

#[test]
fn c_clears_and_r_fills_with_or_without_shift() {
    let dir = Scratch::new();
    for keys in [["cy", "ry"], ["CY", "RY"]] {
        let [cleared, filled] = play(&dir, editing(&dir, &World::soup(1)), keys);

        assert_eq!(cleared.edited(), World::default());
        assert!(filled.edited().population() > 300);
    }
}

#[test]
fn q_offers_to_save_and_then_opens_the_simulator_paused() {
    let dir = Scratch::new();

    let [editor, question, simulator] = play(&dir, editing(&dir, &World::soup(1)), [" ", "q", "n"]);

    question.assert_shows("SAVE THE COLONY");
    assert_eq!(simulator.simulated(), editor.edited());
}
