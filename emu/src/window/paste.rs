//! Pasting text, through the KERNAL's keyboard buffer: ten times as fast as the keys could go.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use life64_machine::{Machine, to_petscii};

use super::keyboard::Keyboard;
use crate::input::text;
use crate::run::console::Console;
use crate::run::kernal::{INTERRUPT_DISABLE, KEYD_LEN, NDX};

const VIC_MEMORY: u16 = 0xD018;
const LOWER_CASE_SET: u8 = 0x02;
const RETURN: u8 = b'\r';
/// What the screen editor takes as one line, with room for the RETURN.
const MAX_LINE: usize = 79;
/// Several times what BASIC's memory holds.
const MAX_BYTES: usize = 256 << 10;

/// What is still to be pasted, in PETSCII.
#[derive(Default)]
pub struct Paste(VecDeque<u8>);

impl Paste {
    pub fn new(text: &str, machine: &Machine) -> Result<Paste> {
        ensure!(text.len() <= MAX_BYTES, "the text is over {} KiB", MAX_BYTES >> 10);
        // Keywords need unshifted letters. Capitals mean something only in a string, and only if
        // both the text and the screen have two cases.
        let keep_capitals = (machine.peek(VIC_MEMORY) & LOWER_CASE_SET) != 0
            && text.contains(|c: char| c.is_ascii_lowercase());
        let mut quoted = false;
        let tidy = |character: char| {
            quoted = character != '\n' && quoted != (character == '"');
            match character {
                '\t' | '\u{A0}' => ' ',
                _ if quoted && keep_capitals => character,
                _ => character.to_ascii_lowercase(),
            }
        };
        let text = text::tidy(text);
        let codes = to_petscii(&text.chars().map(tidy).collect::<String>())?;
        for (line, number) in codes.split(|&code| code == RETURN).zip(1..) {
            ensure!(line.len() <= MAX_LINE, "line {number} has over {MAX_LINE} characters");
        }
        Ok(Paste(codes.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn append(&mut self, mut more: Paste) {
        self.0.append(&mut more.0);
    }

    /// Refills the buffer once it is empty. The KERNAL works on it only with interrupts off.
    ///
    /// Keys that were typed before the text come first, and later ones wait for its end.
    pub fn feed(&mut self, keyboard: &mut Keyboard, console: &mut Console) {
        if self.0.is_empty() {
            return keyboard.go_on();
        }
        let machine = console.machine();
        if !keyboard.has_given_way()
            || machine.peek(NDX) != 0
            || (machine.registers().p & INTERRUPT_DISABLE) != 0
        {
            return;
        }
        let count = self.0.len().min(KEYD_LEN);
        console.fill_keyboard_buffer(self.0.drain(..count).collect());
    }
}

#[cfg(test)]
mod tests {
    use life64_machine::Config;

    use super::*;

    fn pasted(text: &str, character_set: u8) -> Result<Vec<u8>> {
        let mut machine = Machine::new(Config::default());
        machine.poke(VIC_MEMORY, character_set);
        Ok(Paste::new(text, &machine)?.0.into())
    }

    #[test]
    fn letter_case_and_line_ends_do_not_matter() {
        for text in ["10 print\"hi\"\n", "\u{FEFF}10\tPRINT\"HI\"\r\n", "10 Print\"Hi\"\r"] {
            assert_eq!(pasted(text, 0).unwrap(), b"10 PRINT\"HI\"\r", "{text:?}");
        }
    }

    #[test]
    fn strings_keep_their_capitals_on_a_lower_case_screen() {
        assert_eq!(pasted("PRINT\"Hi\"", LOWER_CASE_SET).unwrap(), b"PRINT\"\xC8I\"");
    }

    #[test]
    fn what_would_be_lost_is_refused() {
        let error = |text: &str| pasted(text, 0).unwrap_err().to_string();
        assert!(error("café").contains('é'));
        assert!(error(&format!("\n{}", "x".repeat(80))).contains("line 2"));
    }
}
