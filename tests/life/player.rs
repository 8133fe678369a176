//! Types into Life and reads its screen.

use std::fmt;

use super::world::{CELLS, COLUMNS, World};
use crate::support::{Life64, Scratch};

pub const LIVE: u8 = 0x51;
pub const EMPTY: u8 = 0x20;
const REVERSE: u8 = 0x80;

/// Time for Life to finish a generation and then draw any screen.
const SETTLE: &str = "Frames(50)";

/// A run that has got as far as the start menu.
pub fn at_menu(dir: &Scratch) -> Life64<'_> {
    dir.life64().keys("  ")
}

/// A run that opens in the simulator, paused.
pub fn paused_on<'a>(dir: &'a Scratch, world: &World) -> Life64<'a> {
    dir.life64().file("start.col", world.col_file()).steps(SETTLE)
}

pub fn editing<'a>(dir: &'a Scratch, world: &World) -> Life64<'a> {
    paused_on(dir, world).keys("e")
}

/// Types each of the texts in turn, and returns the screen after each. An empty one only waits.
#[track_caller]
pub fn play<const N: usize>(dir: &Scratch, mut run: Life64, texts: [&str; N]) -> [Screen; N] {
    for (n, text) in texts.iter().enumerate() {
        if !text.is_empty() {
            run = run.keys(text);
        }
        run = run.steps(format!(r#"{SETTLE}, Dump(0, 0x10000, "{n}.bin")"#));
    }
    run.run().assert_exit(0, &[]);
    std::array::from_fn(|n| Screen::from_memory(&dir.read(&format!("{n}.bin"))))
}

/// Watches for `frames`, and returns each picture that stood still for a frame or more, as screen
/// codes, with the frame in which it was first seen.
#[track_caller]
pub fn stills(dir: &Scratch, run: Life64, frames: usize) -> Vec<(usize, Vec<u8>)> {
    let look = |n| format!(r#"Frames(1), Dump(0x0400, {CELLS}, "{n}.bin")"#);
    (0..frames).fold(run, |run, n| run.steps(look(n))).run().assert_exit(0, &[]);
    let looks: Vec<_> = (0..frames).map(|n| dir.read(&format!("{n}.bin"))).collect();
    let steady = (0..frames - 1).filter(|&n| looks[n] == looks[n + 1]);
    let mut stills: Vec<_> = steady.map(|n| (n, looks[n].clone())).collect();
    stills.dedup_by(|a, b| a.1 == b.1);
    stills
}

/// Two are equal if they look the same, colours included.
#[derive(PartialEq)]
pub struct Screen {
    pub codes: Vec<u8>,
    pub inks: Vec<u8>,
    pub border: u8,
    pub background: u8,
}

impl Screen {
    fn from_memory(memory: &[u8]) -> Self {
        Self {
            codes: memory[0x0400..][..CELLS].to_vec(),
            inks: memory[0xD800..][..CELLS].iter().map(|ink| ink & 15).collect(),
            border: memory[0xD020] & 15,
            background: memory[0xD021] & 15,
        }
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(format!("{self:?}").contains(text), "no {text:?} on {self:?}");
    }

    /// The colony, if this is the editor with nothing over it.
    #[track_caller]
    pub fn edited(&self) -> World {
        let mut codes = self.codes.clone();
        let (row, column) = self.cursor();
        codes[row * COLUMNS + column] ^= REVERSE;
        assert!(codes.iter().all(|code| b"-*".contains(code)), "not the editor: {self:?}");
        World::from_fn(|cell| codes[cell] == b'*')
    }

    /// The row and column of the one cell in reverse.
    #[track_caller]
    pub fn cursor(&self) -> (usize, usize) {
        let reversed: Vec<_> = (0..CELLS).filter(|&cell| self.codes[cell] >= REVERSE).collect();
        assert_eq!(reversed.len(), 1, "cursors on {self:?}");
        (reversed[0] / COLUMNS, reversed[0] % COLUMNS)
    }

    /// The colony, if this is the simulator between generations, with nothing over it.
    #[track_caller]
    pub fn simulated(&self) -> World {
        let cells_only = self.codes.iter().all(|code| [LIVE, EMPTY].contains(code));
        assert!(cells_only, "not the paused simulator: {self:?}");
        World::from_fn(|cell| self.codes[cell] == LIVE)
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let glyph = |&code: &u8| match code {
            0..0x20 => char::from(code + b'@'),
            0x20..0x40 => char::from(code),
            LIVE => '●',
            REVERSE.. => '█',
            _ => '+',
        };
        let mut rows = self.codes.chunks(COLUMNS);
        rows.try_for_each(|row| write!(f, "\n{}", row.iter().map(glyph).collect::<String>()))
    }
}
