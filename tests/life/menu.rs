//! The welcome, the help and the start menu.

use std::collections::BTreeSet;

use super::player::{at_menu, editing, paused_on, play};
use super::world::World;
use crate::support::Scratch;

#[test]
fn any_key_leads_from_the_welcome_through_the_help_to_the_menu() {
    let dir = Scratch::new();

    let [welcome, help, menu] = play(&dir, dir.life64(), ["", "x", "\n"]);

    for text in ["GAME OF LIFE", "MAREK KARCZ", "NOT HIS", "PRESS ANY KEY"] {
        welcome.assert_shows(text);
    }
    for text in ["HELP", "START MENU", "EDITOR", "SIMULATOR"] {
        help.assert_shows(text);
    }
    for text in ["1  DEMO", "2  DEMO", "3  EMPTY", "4  RANDOM", "5  LOAD", "6  QUIT", "E  EDIT"] {
        menu.assert_shows(text);
    }
}

#[test]
fn other_keys_leave_the_menu_as_it_is() {
    let dir = Scratch::new();

    let [before, after] = play(&dir, at_menu(&dir), ["", "07q \n{down}{clr}{stop}"]);

    assert_eq!(after, before);
}

#[test]
fn the_first_three_choices_replace_the_colony() {
    let dir = Scratch::new();
    let choices = [("1", World::shooter()), ("2", World::oscillators()), ("3", World::default())];
    for (key, expected) in choices {
        let [editor] = play(&dir, paused_on(&dir, &World::soup(1)).keys("my"), [key]);

        assert_eq!(editor.edited(), expected, "choice {key}");
    }
}

#[test]
fn the_second_demo_has_period_30() {
    let start = World::oscillators();

    assert_eq!(start.successor().generations_until(&start), 29);
}

#[test]
fn e_leads_back_to_the_colony() {
    let dir = Scratch::new();

    let [before, menu, after] = play(&dir, editing(&dir, &World::soup(1)), [" ", "qnmy", "e"]);

    menu.assert_shows("START MENU");
    assert_eq!(after.edited(), before.edited());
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

#[test]
fn declining_to_quit_restores_the_menu() {
    let dir = Scratch::new();

    let [before, question, ignored, after] = play(&dir, at_menu(&dir), ["", "6", "1 \n", "n"]);

    question.assert_shows("QUIT TO BASIC?");
    assert_eq!(ignored, question);
    assert_eq!(after, before);
}

#[test]
fn quitting_says_goodbye_at_ready_in_the_usual_colours() {
    let dir = Scratch::new();
    let [basic] = play(&dir, dir.life64().args(["--boot", "basic"]), [""]);

    let [end] = play(&dir, at_menu(&dir), ["6y"]);

    end.assert_shows("GOODBYE");
    end.assert_shows("READY.");
    assert_eq!((end.border, end.background), (basic.border, basic.background));
}
