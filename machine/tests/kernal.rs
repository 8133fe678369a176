//! The built-in KERNAL's start-up and keyboard, seen from outside the machine.

use life64_machine::{Config, Key, Machine, Stop, Video};

const LSTX: u16 = 0xC5;
const PNTR: u16 = 0xD3;
const PALNTS: u16 = 0x02A6;
const VIC_MEMORY: u16 = 0xD018;
const BORDER: u16 = 0xD020;
/// The start of the row below the first `READY.`.
const INPUT_ROW: u16 = 0x0400 + 6 * 40;
/// Cycles between two keyboard scans on PAL.
const JIFFY: u64 = 16_422;

fn at_prompt(video: Video) -> Machine {
    let mut config = Config::default();
    config.video = video;
    let mut machine = Machine::new(config);
    assert_eq!(machine.run(200_000), Stop::Ready);
    machine
}

fn hold(machine: &mut Machine, keys: &[Key], jiffies: u64) {
    for (down, jiffies) in [(true, jiffies), (false, 5)] {
        for &key in keys {
            machine.set_key(key, down);
        }
        machine.run(jiffies * JIFFY);
    }
}

#[test]
fn reset_is_quick_and_tells_pal_from_ntsc() {
    assert_eq!(at_prompt(Video::Pal).peek(PALNTS), 1);
    assert_eq!(at_prompt(Video::Ntsc).peek(PALNTS), 0);
}

#[test]
fn modifiers_choose_the_character() {
    let mut machine = at_prompt(Video::Pal);

    hold(&mut machine, &[Key::A], 2);
    hold(&mut machine, &[Key::RightShift, Key::A], 2);
    hold(&mut machine, &[Key::Commodore, Key::A], 2);
    hold(&mut machine, &[Key::Ctrl, Key::Digit9], 2); // reverse on
    hold(&mut machine, &[Key::A], 2);

    let typed = [0, 1, 2, 3].map(|column| machine.peek(INPUT_ROW + column));
    assert_eq!(typed, [0x01, 0x41, 0x70, 0x81]);
    assert_eq!(machine.peek(LSTX), 64);
}

#[test]
fn space_repeats_and_letters_do_not() {
    let mut machine = at_prompt(Video::Pal);

    hold(&mut machine, &[Key::A], 42);
    assert_eq!(machine.peek(PNTR), 1);

    // Once when pressed, then on every fourth scan from the twentieth.
    hold(&mut machine, &[Key::Space], 42);
    assert_eq!(machine.peek(PNTR), 1 + 1 + 6);
}

#[test]
fn shift_with_commodore_switches_case_once_a_press() {
    let mut machine = at_prompt(Video::Pal);

    for expected in [0x17, 0x15] {
        hold(&mut machine, &[Key::LeftShift, Key::Commodore], 4);
        assert_eq!(machine.peek(VIC_MEMORY), expected);
    }
}

#[test]
fn restore_resets_the_screen_only_with_run_stop() {
    let mut machine = at_prompt(Video::Pal);
    machine.poke(BORDER, 0);

    hold(&mut machine, &[Key::Restore], 2);
    assert_eq!(machine.peek(BORDER) & 15, 0);

    hold(&mut machine, &[Key::RunStop, Key::Restore], 2);
    assert_eq!(machine.peek(BORDER) & 15, 14);
}
