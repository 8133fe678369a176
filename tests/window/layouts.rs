//! Typing on the host's layouts, and with other keymaps.

use super::desktop::Desktop;
use super::open_echo;
use crate::support::Scratch;

/// xdotool presses the keys that give each character on the layout, AltGr included.
fn type_everything(layout: &str, caret: &str) {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    desktop.set_layout(layout);
    let window = open_echo(&desktop, &dir, &[]);

    desktop.type_at_once("abcdefghijklmnopqrstuvwxyz0123456789aaa");
    desktop.type_at_once("!\"#$%&'()*+,-./:;<=>?@[\\]");
    desktop.xdotool(&format!("key {caret} Next End"));
    desktop.type_at_once("_ A::;;");

    window.wait_for(">ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789AAA\n");
    window.wait_for("\n!\"#$%&'()*+,-./:;<=>?@[£]↑↑£← ♠::;;  ");
}

#[test]
fn every_character_arrives_from_a_us_keyboard() {
    type_everything("us", "asciicircum");
}

#[test]
fn every_character_arrives_from_a_uk_keyboard() {
    type_everything("gb", "asciicircum");
}

#[test]
fn every_character_arrives_from_a_german_keyboard() {
    type_everything("de", "dead_circumflex space");
}

#[test]
fn every_character_arrives_from_a_french_keyboard() {
    type_everything("fr", "dead_circumflex space");
}

#[test]
fn the_positional_keymap_goes_by_place() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    let window = open_echo(&desktop, &dir, &["--keymap", "positional"]);

    desktop.type_at_once("`1@-=[];'\\");

    window.wait_for(">←1\"+-@*:;= ");
}

#[test]
fn a_keymap_file_is_followed() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    dir.write(
        "mine.ron",
        "\u{FEFF}(version: 1,\r\nkeys: {F1: Key(X)}, characters: {'a': Plain(B)})\r\n",
    );
    let window = open_echo(&desktop, &dir, &["--keymap", "mine.ron"]);

    desktop.xdotool("key F1 c a");

    window.wait_for(">XB ");
}
