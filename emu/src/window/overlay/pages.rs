//! What the help says.

use life64_machine::{Key, Machine};
use life64_prg::Edition;

use super::surface::{BLACK, DARK_GREY, GLYPH, LIGHT_GREEN, LIGHT_GREY, Surface, WHITE, YELLOW};
use super::wrapped;
use crate::cli::Boot;
use crate::window::captures;
use crate::window::hotkeys::HOTKEYS;
use crate::window::keyboard::Keymap;

const COLUMNS: usize = 44;
const LINE: usize = 10;
const GAP: usize = 6;
const BASIC_START: u16 = 0x0801;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Life,
    Keyboard,
    Hotkeys,
    Files,
}

impl Page {
    pub const ALL: [Page; 4] = [Page::Life, Page::Keyboard, Page::Hotkeys, Page::Files];
}

/// What the digits start, from 1.
pub const STARTS: [(Boot, &str); 5] = [
    (Boot::Classic, "Classic: Life as in 2013, at its pace"),
    (Boot::Turbo, "Turbo: the same, 30 times as fast"),
    (Boot::Lite, "Lite: stamp patterns and breed them"),
    (Boot::Tiny, "Tiny: Life in under 256 bytes"),
    (Boot::Basic, "BASIC: a C-64 at READY"),
];

type Rows = &'static [(&'static str, &'static str)];

const CLASSIC_KEYS: Rows = &[
    ("1 2 3 4", "Menu: two demos, empty, random"),
    ("5 6", "Menu: load, quit"),
    ("← ↑ → ↓", "Editor: move; Space toggles"),
    ("C R", "Editor: clear, fill at random"),
    ("Q", "Editor: on to the simulator"),
    ("Space P", "Simulator: start, pause"),
    ("E H M Q", "Simulator: edit, help, menu, quit"),
];
const TURBO_KEYS: Rows = &[("+ - N", "Faster, slower, one step"), ("W S", "Wrap the edges, sound")];
const LITE_KEYS: Rows = &[
    ("← ↑ → ↓", "Move; Space toggles a cell"),
    ("1 to 6", "Stamp a pattern"),
    ("Enter", "Breed; then, start a new seed"),
    ("+ -", "Faster, slower"),
    ("W Q", "Wrap the edges, quit"),
];
const TINY_KEYS: Rows = &[("Q", "Quit; until then, just watch")];

/// The C-64's keyboard: legends, with their width in pixels where that is not the usual one.
const KEY_ROWS: [&str; 5] = [
    "← 1 2 3 4 5 6 7 8 9 0 + - £ HOME_36 DEL_36 _10 F1_32",
    "CTRL_36 Q W E R T Y U I O P @ * ↑ RESTOR_53 _10 F3_32",
    "STOP_36 LOCK_36 A S D F G H J K L : ; = RET_34 _10 F5_32",
    "C=_22 SHIFT_42 Z X C V B N M , . / SHIFT_42 ↓ → _10 F7_32",
    "_64 SPACE_170",
];
const KEY_WIDTH: usize = 17;
const KEY_HEIGHT: usize = 16;
/// The keys that a host keyboard lacks: legend, full name and key.
const STRANGERS: [(&str, &str, Key); 9] = [
    ("STOP", "RUN/STOP", Key::RunStop),
    ("RESTOR", "RESTORE", Key::Restore),
    ("C=", "C=", Key::Commodore),
    ("CTRL", "CTRL", Key::Ctrl),
    ("HOME", "CLR/HOME", Key::Home),
    ("DEL", "INST/DEL", Key::Del),
    ("£", "£", Key::Pound),
    ("↑", "↑", Key::UpArrow),
    ("←", "←", Key::LeftArrow),
];

/// The edition that is in BASIC's memory. Some change a few of their own bytes as they run.
fn edition_in(machine: &Machine) -> Option<Edition> {
    const COMPARED: usize = 200;
    Edition::ALL.iter().copied().find(|edition| {
        let program = edition.program(None).unwrap_or_default();
        let bytes = (BASIC_START..).zip(program.into_iter().skip(2).take(COMPARED));
        bytes.filter(|&(address, byte)| machine.peek(address) == byte).count() > COMPARED * 9 / 10
    })
}

/// A page being written from the top down.
pub struct Sheet<'a> {
    pub surface: &'a mut Surface,
    pub left: usize,
    pub y: usize,
}

impl Sheet<'_> {
    pub fn draw(&mut self, page: Page, machine: &Machine, keymap: &Keymap, drive: &str) {
        match page {
            Page::Life => self.life(edition_in(machine)),
            Page::Keyboard => self.keyboard(keymap),
            Page::Hotkeys => {
                for (hotkey, index) in HOTKEYS.iter().zip(0..) {
                    self.row(14, &hotkey.to_string(), hotkey.description);
                    self.y += if index % 2 == 1 { GAP + 1 } else { 0 };
                }
            }
            Page::Files => {
                self.paragraph("Drive 8", drive);
                self.paragraph(
                    "Screenshots, GIFs and the quick save",
                    &captures::folder().unwrap_or_default().to_string_lossy(),
                );
                self.heading("In BASIC");
                self.row(17, "LOAD\"$\",8", "then LIST: the files");
                self.row(17, "SAVE\"NAME\",8", "keeps a program");
                self.row(17, "LOAD\"TURBO\",30", "then RUN: back to Life");
            }
        }
    }

    fn life(&mut self, edition: Option<Edition>) {
        let keys: &[Rows] = match edition {
            Some(Edition::Classic) => &[CLASSIC_KEYS],
            Some(Edition::Turbo) => &[CLASSIC_KEYS, TURBO_KEYS],
            Some(Edition::Lite) => &[LITE_KEYS],
            Some(Edition::Tiny) => &[TINY_KEYS],
            _ => &[],
        };
        if let Some(edition) = edition {
            self.heading(&format!("The keys of {} Life", edition.name()));
            keys.concat().into_iter().for_each(|(key, effect)| self.row(9, key, effect));
            self.y += 2 * GAP;
        }
        self.heading("Press a digit to switch off and start");
        for ((_, description), digit) in STARTS.iter().zip(1..) {
            self.row(3, &format!("{digit}"), description);
        }
    }

    fn keyboard(&mut self, keymap: &Keymap) {
        for row in KEY_ROWS {
            let mut x = self.left;
            for key in row.split(' ') {
                let (legend, width) = key.split_once('_').unwrap_or((key, ""));
                let width = width.parse().unwrap_or(KEY_WIDTH);
                let strange =
                    legend == "LOCK" || STRANGERS.iter().any(|stranger| stranger.0 == legend);
                let colours = if strange { (BLACK, YELLOW) } else { (WHITE, DARK_GREY) };
                if !legend.is_empty() {
                    self.surface.button((x, self.y), (width - 1, KEY_HEIGHT - 1), legend, colours);
                }
                x += width;
            }
            self.y += KEY_HEIGHT;
        }
        self.y += GAP;
        for (_, name, key) in STRANGERS {
            self.row(12, name, &keymap.ways_to(key).join(" or "));
        }
        self.row(12, "SHIFT LOCK", "Ctrl+Shift+K");
    }

    fn heading(&mut self, text: &str) {
        self.surface.text((self.left, self.y), text, LIGHT_GREEN);
        self.y += LINE + 2;
    }

    fn row(&mut self, column: usize, key: &str, effect: &str) {
        let effect: String = effect.chars().take(COLUMNS - column).collect();
        self.surface.text((self.left, self.y), key, YELLOW);
        self.surface.text((self.left + column * GLYPH, self.y), &effect, LIGHT_GREY);
        self.y += LINE;
    }

    /// Of a very long path, the end says most.
    fn paragraph(&mut self, heading: &str, path: &str) {
        self.heading(heading);
        let lines = wrapped(path, COLUMNS);
        lines[lines.len().saturating_sub(4)..].iter().for_each(|line| self.row(0, "", line));
        self.y += 2 * GAP;
    }
}
