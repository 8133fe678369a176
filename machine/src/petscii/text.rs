//! Host text to PETSCII, in the notation of VICE's petcat.

use super::chord::{Chord, Modifier};
use super::screen::glyph;

const RETURN: u8 = 0x0D;
const PI: u8 = 0xFF;

/// What may stand in braces, besides numbers and chords. Written without blanks, which are ignored.
const NAMES: &[(u8, &[&str])] = &[
    (0x03, &["stop"]),
    (0x05, &["wht", "white"]),
    (0x08, &["dish"]),
    (0x09, &["ensh"]),
    (RETURN, &["return"]),
    (0x0E, &["swlc"]),
    (0x11, &["down"]),
    (0x12, &["rvon", "rvson", "reverseon"]),
    (0x13, &["home"]),
    (0x14, &["del", "delete"]),
    (0x1B, &["esc"]),
    (0x1C, &["red"]),
    (0x1D, &["right", "rght"]),
    (0x1E, &["grn", "green"]),
    (0x1F, &["blu", "blue"]),
    (0x20, &["space", "spaces"]),
    (0x5C, &["pound"]),
    (0x81, &["orng", "orange"]),
    (0x85, &["f1"]),
    (0x86, &["f3"]),
    (0x87, &["f5"]),
    (0x88, &["f7"]),
    (0x89, &["f2"]),
    (0x8A, &["f4"]),
    (0x8B, &["f6"]),
    (0x8C, &["f8"]),
    (0x8D, &["sret"]),
    (0x8E, &["swuc"]),
    (0x90, &["blk", "black"]),
    (0x91, &["up"]),
    (0x92, &["rvof", "rvsoff", "reverseoff"]),
    (0x93, &["clr", "clear"]),
    (0x94, &["inst", "insert"]),
    (0x95, &["brn", "brown"]),
    (0x96, &["lred", "lightred", "pink"]),
    (0x97, &["gry1", "darkgray", "darkgrey"]),
    (0x98, &["gry2", "gray", "grey"]),
    (0x99, &["lgrn", "lightgreen"]),
    (0x9A, &["lblu", "lightblue"]),
    (0x9B, &["gry3", "lightgray", "lightgrey"]),
    (0x9C, &["pur", "purple"]),
    (0x9D, &["left"]),
    (0x9E, &["yel", "yellow"]),
    (0x9F, &["cyn", "cyan"]),
    (PI, &["pi"]),
];

/// Why text cannot be given to a C-64.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// PETSCII lacks this character.
    #[error("the C-64 has no character {0:?}")]
    Character(char),
    /// This stands in braces, and means nothing.
    #[error(
        "{{{0}}} is unknown; expected a name like {{clr}}, a chord like {{cbm-a}} or a code like {{$93}}"
    )]
    Name(String),
    /// A brace is never closed.
    #[error("a '{{' has no closing '}}'")]
    Unclosed,
    /// This PETSCII code can be printed, but not typed.
    #[error("no key gives PETSCII ${0:02X}")]
    NoKey(u8),
}

/// Converts text to PETSCII.
///
/// Lower-case letters become the unshifted letters and upper-case letters the shifted ones; any
/// line ending becomes RETURN; `\`, `^`, `_` and `~` stand for `£`, `↑`, `←` and `π`; graphics are
/// the characters of [`Machine::screen_text`](crate::Machine::screen_text). Braces hold a name
/// (`{clr}`), a code (`{$93}`, `{147}`) or a chord (`{shift-a}`, `{cbm-a}`, `{ctrl-a}`), after an
/// optional count (`{3 down}`).
///
/// ```
/// assert_eq!(life64_machine::to_petscii("{clr}Hi\n")?, [0x93, 0xC8, 0x49, 0x0D]);
/// # Ok::<(), life64_machine::TextError>(())
/// ```
pub fn to_petscii(text: &str) -> Result<Vec<u8>, TextError> {
    let mut codes = Vec::new();
    let mut chars = text.chars();
    while let Some(next) = chars.next() {
        match next {
            '{' => {
                let (name, rest) = chars.as_str().split_once('}').ok_or(TextError::Unclosed)?;
                let (count, code) = braced(name).ok_or_else(|| TextError::Name(name.into()))?;
                codes.extend(std::iter::repeat_n(code, count.into()));
                chars = rest.chars();
            }
            '\r' if chars.as_str().starts_with('\n') => {}
            _ => codes.push(character(next).ok_or(TextError::Character(next))?),
        }
    }
    Ok(codes)
}

fn character(character: char) -> Option<u8> {
    match character {
        '\n' | '\r' => Some(RETURN),
        'a'..='z' => Some(character.to_ascii_uppercase() as u8),
        'A'..='Z' => Some(character as u8 | 0x80),
        ' '..='_' => Some(character as u8),
        '~' | 'π' => Some(PI),
        '\u{A0}' => Some(0xA0),
        _ => {
            let shows = |&code: &u8| [false, true].iter().any(|&set| glyph(code, set) == character);
            (0..0x80).find(shows).map(|code| match code {
                0x40..0x60 => code + 0x80,
                _ => code + 0x40,
            })
        }
    }
}

/// The count and the code that a pair of braces stands for.
fn braced(content: &str) -> Option<(u8, u8)> {
    let content = content.trim().to_ascii_lowercase();
    let counted = content.split_once(' ').and_then(|(n, name)| Some((n.parse().ok()?, name)));
    let (count, name) = counted.unwrap_or((1, &content));
    Some((count, named(&name.replace(' ', ""))?))
}

fn named(name: &str) -> Option<u8> {
    if let Some(hex) = name.strip_prefix('$') {
        return u8::from_str_radix(hex, 16).ok();
    }
    if let Some((modifier, legend)) = name.split_once('-') {
        let modifier = match modifier {
            "shift" => Modifier::Shift,
            "cbm" => Modifier::Commodore,
            "ctrl" => Modifier::Ctrl,
            _ => return None,
        };
        let unshifted = legend.parse().map_or_else(|_| listed(legend), character)?;
        return Chord::for_code(unshifted)?.code_with(modifier);
    }
    name.parse().ok().or_else(|| listed(name))
}

fn listed(name: &str) -> Option<u8> {
    NAMES.iter().find(|(_, names)| names.contains(&name)).map(|&(code, _)| code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_petscii() {
        for (text, codes) in [
            ("azAZ09@[]", &[0x41, 0x5A, 0xC1, 0xDA, 0x30, 0x39, 0x40, 0x5B, 0x5D][..]),
            ("£↑←π\\^_~", &[0x5C, 0x5E, 0x5F, 0xFF, 0x5C, 0x5E, 0x5F, 0xFF]),
            ("─♥▌▚✓", &[0xC0, 0xD3, 0xA1, 0xBF, 0xBA]),
            ("\n\r\n\r{return}", &[RETURN; 4]),
            ("{CLR}{rvs on}{$9d}{147}{f2}", &[0x93, 0x12, 0x9D, 0x93, 0x89]),
            ("{3 down}{2 light blue}", &[0x11, 0x11, 0x11, 0x9A, 0x9A]),
            ("{CBM-A}{cbm--}{SHIFT-*}{ctrl-9}{shift-space}", &[0xB0, 0xDC, 0xC0, 0x12, 0xA0]),
        ] {
            assert_eq!(to_petscii(text).as_deref(), Ok(codes), "{text}");
        }
    }

    #[test]
    fn what_has_no_petscii_is_named() {
        assert_eq!(to_petscii("café"), Err(TextError::Character('é')));
        assert_eq!(to_petscii("a}"), Err(TextError::Character('}')));
        assert_eq!(to_petscii("{clr"), Err(TextError::Unclosed));
        for name in ["", "nope", "256", "$100", "999 down", "ctrl-return", "shift-!"] {
            assert_eq!(to_petscii(&format!("{{{name}}}")), Err(TextError::Name(name.into())));
        }
    }
}
