//! The first minutes with Life: hints, the clipboard, changing the edition, speed and rewinding.

use super::desktop::{Desktop, Window};
use super::{cells, menu_screen, open_life_menu};
use crate::support::{Scratch, eventually};

const GLIDER: &str = "#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n";
/// Where a glider lies when it is centred on the screen.
const CENTRED: [(usize, usize); 5] = [(19, 11), (20, 12), (18, 13), (19, 13), (20, 13)];

fn open_glider<'a>(desktop: &'a Desktop, dir: &Scratch, edition: &str) -> Window<'a> {
    dir.write("glider.rle", GLIDER);
    let window = desktop.open(dir, &["glider.rle", "--boot", edition]);
    wait_for_glider(&window);
    window
}

fn wait_for_glider(window: &Window) {
    window.wait_until("the glider", |screen| cells(screen, '●') == CENTRED);
}

#[test]
fn hints_lead_from_the_menu_to_a_running_colony_and_then_go() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_life_menu(&desktop, &dir);

    window.wait_for_overlay("1, Q, N, then any key");
    window.wait_for_overlay("World and Turbo");
    desktop.xdotool("key 1");
    window.wait_for_overlay("To run this colony");
    desktop.xdotool("key q n");
    window.wait_for_overlay("any key to run");
    desktop.xdotool("key space");

    eventually(|| (!window.shows_overlay("any key")).then_some(()).ok_or("a hint stayed".into()));
}

#[test]
fn a_pasted_pattern_opens_and_asks_before_it_replaces_a_colony() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_life_menu(&desktop, &dir);
    let _glider = desktop.copy(GLIDER);
    desktop.xdotool("key ctrl+shift+v");
    wait_for_glider(&window);

    let _wide = desktop.copy("x = 100, y = 1\n100o!");
    desktop.xdotool("key ctrl+shift+v");
    menu_screen::wait_for(&window, "Replace your colony");
    desktop.xdotool("key n");
    wait_for_glider(&window);
    desktop.xdotool("key ctrl+shift+v");
    menu_screen::wait_for(&window, "Replace your colony");
    desktop.xdotool("key y");

    window.wait_for_title("life64 - world");
}

#[test]
fn damaged_patterns_and_other_text_are_never_typed_into_life() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_glider(&desktop, &dir, "classic");

    for (text, cause) in [("x = 3, y = 3\nbo$2b?o!", "line 2"), ("ecy", "is no pattern")] {
        let _clipboard = desktop.copy(text);
        desktop.xdotool("key ctrl+shift+v");
        window.wait_for_log(cause);
        // The message goes after a while, so a slow look at the screen may need another.
        eventually(|| {
            let is_shown = window.shows_overlay("cannot paste");
            desktop.xdotool("key ctrl+shift+v");
            is_shown.then_some(()).ok_or("no message".into())
        });
        wait_for_glider(&window);
    }
}

#[test]
fn a_colony_is_copied_whole_while_it_runs_and_while_it_is_paused() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    // Blinkers keep their population, but not halfway through a generation. The last lies in the
    // bottom rows, where turbo shows its figures.
    dir.write("blinkers.rle", "x = 40, y = 25\n2$3b3o10$3b3o11$18b3o!");
    for edition in ["classic", "turbo"] {
        let window = desktop.open(&dir, &["blinkers.rle", "--boot", edition]);
        window.wait_for("●●●");
        desktop.xdotool("key space");
        window.wait_until("a generation", |screen| !screen.contains("●●●"));

        for keys in ["ctrl+shift+c", "ctrl+shift+c", "p sleep 1 key ctrl+shift+c"] {
            let _emptied = desktop.copy("nothing");
            desktop.xdotool(&format!("key {keys}"));
            let rle = desktop.wait_for_clipboard("B3/S23");
            let copied = life64_prg::Pattern::from_text(&rle).unwrap().unwrap();
            assert_eq!(copied.population(), 9, "{edition}: {rle}");
        }
    }
}

#[test]
fn another_edition_takes_the_colony_along_or_asks_first() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_glider(&desktop, &dir, "classic");

    desktop.xdotool("key F12 2");
    window.wait_for_title("life64 - turbo");
    wait_for_glider(&window);
    desktop.xdotool("key F12 5");
    menu_screen::wait_for(&window, "Discard it?");
    desktop.xdotool("key n Escape");
    wait_for_glider(&window);
    desktop.xdotool("key F12 5 y");

    window.wait_for("READY.");
}

#[test]
fn rewinding_to_the_very_start_keeps_life() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_life_menu(&desktop, &dir);

    desktop.xdotool("keydown Shift_L keydown F10");
    window.wait_for_overlay("0 s left");
    window.wait_until_input_is_seen();
    desktop.xdotool("keyup F10 keyup Shift_L");

    window.wait_for("PRESS ANY KEY");
}

#[test]
fn a_multiple_of_the_speed_is_shown_and_a_slow_tap_types_once() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = desktop.open(&dir, &["--boot", "basic"]);
    window.wait_for("READY.");

    desktop.xdotool("key --repeat 6 ctrl+shift+f key ctrl+shift+d");
    window.wait_for_overlay("32x");
    // The space bar is one of the keys that repeat.
    desktop.xdotool("key a keydown space sleep 0.1 keyup space key b");

    window.wait_for("\nA B");
}

#[test]
fn the_menu_shows_the_disk_that_is_in_drive_8_now() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    std::fs::create_dir(dir.path("second")).unwrap();
    let steps = r#"Insert(8, "second"), Type("inserted")"#;
    let window = desktop.open(&dir, &["--boot", "basic", "--steps", steps]);
    window.wait_for("INSERTED");

    desktop.xdotool("key F12 Right Right");

    menu_screen::wait_for(&window, "second");
}
