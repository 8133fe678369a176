//! `Type` loses no key, whoever reads the keyboard, and never hangs.

use crate::support::programs::{DELAY, HALT, ORIGIN, store};
use crate::support::{Scratch, State};

const SEI: u8 = 0x78;
const CLI: u8 = 0x58;
const COUNT: u8 = 0xFB;

/// After `set_up`, appends to `$C000` each byte that `next` leaves in A, then runs `pause`.
fn recorder(set_up: &[u8], next: &[u8], pause: &[u8]) -> Vec<u8> {
    let set_up = [set_up, &store(COUNT.into(), &[0])].concat();
    let [low, high] = (ORIGIN + set_up.len() as u16).to_le_bytes();
    let append = [0xA4, COUNT, 0x99, 0x00, 0xC0, 0xE6, COUNT]; // LDY count, STA $C000,Y, INC count
    [&set_up, next, &append, pause, &[0x4C, low, high]].concat()
}

fn getin_recorder(pause: &[u8]) -> Vec<u8> {
    recorder(&[], &[0x20, 0xE4, 0xFF, 0xF0, 0xFB], pause) // JSR GETIN, BEQ back
}

fn recorded(end: &State) -> &[u8] {
    &end.memory[0xC000..][..end.memory[usize::from(COUNT)].into()]
}

#[test]
fn every_code_that_has_a_key_arrives() {
    // The two STOP codes act instead of arriving.
    let keyless = [0x03, 0x80, 0x82, 0x83, 0x84, 0x8E, 0x8F];
    let codes = (0x01..=0x5F).chain(0x80..=0xDF).filter(|code| !keyless.contains(code));
    let codes: Vec<u8> = codes.collect();
    let text: String = codes.iter().map(|code| format!("{{{code}}}")).collect();
    for video in ["pal", "ntsc"] {
        let dir = Scratch::new();
        let run = dir.life64().code(&getin_recorder(&[])).args(["--video", video]).keys(&text);
        assert_eq!(recorded(&run.inspect()), codes);
    }
}

#[test]
fn a_doubled_key_arrives_twice_even_across_steps() {
    let end = Scratch::new().life64().code(&getin_recorder(&[])).keys("aaA").keys("a").inspect();
    assert_eq!(recorded(&end), b"AA\xC1A");
}

#[test]
fn typing_takes_under_three_frames_a_key() {
    let dir = Scratch::new();
    let run = dir.life64().code(&getin_recorder(&[])).keys(&"ab".repeat(100));
    let end = run.arg(format!("--limit-cycles={}", 200 * 3 * 63 * 312)).inspect();
    assert_eq!(recorded(&end).len(), 200);
}

#[test]
fn no_key_is_lost_to_a_slow_reader_or_to_interrupts_held_off() {
    for pause in [DELAY, &[&[SEI], DELAY, &[CLI]].concat()] {
        let dir = Scratch::new();
        let run = dir.life64().code(&getin_recorder(pause)).keys("a  bookkeeper's 100 \"keys\"");
        let end = run.steps("Frames(250)").inspect();
        assert_eq!(recorded(&end), b"A  BOOKKEEPER'S 100 \"KEYS\"");
    }
}

#[test]
fn a_program_that_scans_the_matrix_itself_gets_each_key() {
    let set_up = [&[SEI][..], &store(0xDC00, &[0xFD])].concat(); // the line of W, A and S
    #[rustfmt::skip]
    let next_press = [
        0xAE, 0x01, 0xDC, // up:    LDX $DC01
        0xE8,             //        INX
        0xD0, 0xFA,       //        BNE up
        0xAD, 0x01, 0xDC, // down:  LDA $DC01
        0x49, 0xFF,       //        EOR #$FF
        0xF0, 0xF9,       //        BEQ down
    ];
    let dir = Scratch::new();
    let end = dir.life64().code(&recorder(&set_up, &next_press, &[])).keys("waas").inspect();
    assert_eq!(recorded(&end), [0x02, 0x04, 0x04, 0x20]);
}

#[test]
fn stop_gets_through_a_full_buffer() {
    let await_stop = [0x20, 0xE1, 0xFF, 0xD0, 0xFB]; // JSR STOP, BNE back
    let code = [&await_stop[..], &store(0xD7FF, &[42])].concat();
    let dir = Scratch::new();
    let outcome = dir.life64().code(&code).arg("--debug-cart").keys("0123456789{stop}").run();
    outcome.assert_exit(42, &[]);
}

#[test]
fn keys_that_nothing_takes_fail_the_step() {
    let dir = Scratch::new();
    let outcome = dir.life64().code(HALT).keys("eleven keys").run();
    outcome.assert_exit(1, &["buffer stayed full"]);
    let outcome = dir.life64().code(&[&[SEI], HALT].concat()).steps("Frames(2)").keys("a").run();
    outcome.assert_exit(1, &["nothing scanned the keyboard"]);
}
