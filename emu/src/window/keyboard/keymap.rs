//! Keymaps: which C-64 key each host key or typed character presses.

use std::collections::HashMap;

use anyhow::ensure;
use life64_machine::Key;
use serde::Deserialize;

use super::HostKey;

/// The version of the file format.
const VERSION: u32 = 1;

/// A C-64 key, and what happens to SHIFT while it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Chord {
    /// SHIFT is left to the user.
    Key(Key),
    /// SHIFT is up.
    Plain(Key),
    /// SHIFT is down.
    Shifted(Key),
}

impl Chord {
    pub fn key(self) -> Key {
        let (Chord::Key(key) | Chord::Plain(key) | Chord::Shifted(key)) = self;
        key
    }
}

/// The host keys that a keymap can name.
#[derive(Deserialize)]
#[serde(remote = "HostKey")]
#[rustfmt::skip]
enum HostKeyName {
    LeftShift, RightShift, LeftCtrl, RightCtrl, Tab, Escape, Enter, NumPadEnter, Space,
    Backspace, Delete, Insert, Home, End, PageUp, PageDown, Up, Down, Left, Right,
    F1, F2, F3, F4, F5, F6, F7, F8,
}

#[derive(PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
struct NamedKey(#[serde(with = "HostKeyName")] HostKey);

/// A keymap, as in `assets/keymaps`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keymap {
    version: u32,
    keys: HashMap<NamedKey, Chord>,
    characters: HashMap<char, Chord>,
}

impl Keymap {
    /// Reads a keymap's RON text.
    pub fn parse(text: &str) -> anyhow::Result<Keymap> {
        let keymap: Keymap = ron::from_str(text)?;
        let version = keymap.version;
        ensure!(version == VERSION, "it is version {version}; this life64 reads version {VERSION}");
        Ok(keymap)
    }

    pub fn key(&self, key: HostKey) -> Option<Chord> {
        self.keys.get(&NamedKey(key)).copied()
    }

    pub fn character(&self, character: char) -> Option<Chord> {
        self.characters.get(&character).copied()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use life64_assets::SYMBOLIC_KEYMAP;

    use super::*;

    #[test]
    fn every_c64_key_is_reachable() {
        let keymap = Keymap::parse(SYMBOLIC_KEYMAP).unwrap();
        let chords = keymap.keys.values().chain(keymap.characters.values());
        let reached: HashSet<_> = chords.map(|chord| chord.key()).collect();
        assert_eq!(reached.len(), Key::Restore as usize + 1);
    }

    #[test]
    fn every_ascii_character_presses_a_chord_of_its_own() {
        let keymap = Keymap::parse(SYMBOLIC_KEYMAP).unwrap();
        let mut seen = Vec::new();
        for character in '!'..='~' {
            let chord = keymap.character(character);
            assert!(chord.is_some() && !seen.contains(&chord), "{character}");
            seen.push(chord);
        }
    }

    #[test]
    fn mistakes_are_named() {
        let error = |text| Keymap::parse(text).err().unwrap().to_string();
        assert_eq!(
            error("(version: 2, keys: {}, characters: {})"),
            "it is version 2; this life64 reads version 1"
        );
        let misspelt = error("(version: 1, characters: {},\nkeys: {Esc: Key(RunStop)})");
        assert!(misspelt.starts_with("2:") && misspelt.contains("`Escape`"), "{misspelt}");
    }
}
