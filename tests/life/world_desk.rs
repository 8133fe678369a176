//! Works the world edition's files and library from the keyboard, and reads its bottom row.

use super::plane::{Plane, WORLD_ADDRESS, WORLD_BYTES};
use crate::support::{Life64, Scratch};

/// Waits until the keys have been dealt with: the border is brown again.
const READY: &str = "Frames(10), WaitMemory(0xd020, Bits(15, 9), 20000)";
/// The border stays brown while a preview or a stamp is drawn.
const DRAWN: &str = "Frames(25)";
/// Where the bottom row of characters begins in a screenshot.
const BOTTOM_ROW: (usize, usize) = (32, 35 + 24 * 8);

/// A run that is paused with this colony, exactly where it is.
pub fn paused_with<'a>(dir: &'a Scratch, colony: &Plane) -> Life64<'a> {
    dir.write("start.bin", colony.to_memory());
    let run = dir.life64().args(["--boot", "world"]).steps(READY);
    run.steps(format!(r#"Poke({WORLD_ADDRESS}, File("start.bin"))"#))
}

pub fn press<'a>(run: Life64<'a>, keys: &[&str]) -> Life64<'a> {
    keys.iter().fold(run, |run, keys| run.keys(keys).steps(READY))
}

/// Keeps the colony and the screen for [`colony`] and [`message`].
pub fn look<'a>(run: Life64<'a>, name: &str) -> Life64<'a> {
    keep_colony(run, name).steps(format!(r#"Screenshot("{name}.png")"#))
}

/// Keeps only the colony, which is much quicker.
pub fn keep_colony<'a>(run: Life64<'a>, name: &str) -> Life64<'a> {
    run.steps(format!(r#"{DRAWN}, Dump({WORLD_ADDRESS}, {WORLD_BYTES}, "{name}.bin")"#))
}

/// Presses the keys, takes a last [`look`] called "end", and performs the run.
#[track_caller]
pub fn finish(run: Life64, keys: &[&str]) {
    look(press(run, keys), "end").run().assert_exit(0, &[]);
}

pub fn colony(dir: &Scratch, name: &str) -> Plane {
    Plane::from_memory(&dir.read(&format!("{name}.bin")))
}

/// The bottom row, found by comparing its pixels with the font.
pub fn message(dir: &Scratch, name: &str) -> String {
    let picture = dir.png(&format!("{name}.png"));
    let (left, top) = BOTTOM_ROW;
    let read = |column: usize| {
        let pixel = |x, y| picture.pixel(left + column * 8 + x, top + y);
        let row = |y| (0..8).fold(0, |bits, x| (bits << 1) | u8::from(pixel(x, y) != pixel(0, 0)));
        let shape: Vec<u8> = (0..8).map(row).collect();
        (b' '..=b'z').find(|&ascii| glyph(ascii) == shape).map_or('\u{fffd}', char::from)
    };
    (0..40).map(read).collect::<String>().trim_end().to_owned()
}

fn glyph(ascii: u8) -> &'static [u8] {
    const BOTH_CASES: usize = 0x800;
    let code = if ascii.is_ascii_lowercase() { ascii & 0x1F } else { ascii };
    &life64_assets::CHARGEN[BOTH_CASES + usize::from(code) * 8..][..8]
}
