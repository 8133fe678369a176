//! BASIC listings: programs as text.

use std::collections::BTreeMap;

use super::Program;
use super::magazine::{self, Source};
use super::tokens::{Statements, tokenise};
use crate::TextError;
use crate::petscii::to_codes;

const BASIC_START: u16 = 0x0801;
/// From there to the BASIC ROM.
const MAX_PROGRAM: usize = 38_911;
const MAX_LINE_NUMBER: u16 = 63_999;
/// BASIC steps through a line with an 8-bit index.
const MAX_LINE: usize = 255 - LINE_FRAME;
/// The link, the line number and the final zero.
const LINE_FRAME: usize = 5;
const END_MARK: [u8; 2] = [0, 0];
/// Every byte of a full program could be written as a long name in braces.
const MAX_FILE: usize = 1 << 20;
const MAX_WARNINGS: usize = 10;
/// DOS editors end a file with this.
const CTRL_Z: char = '\x1A';

/// Why text is not a BASIC program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListingError {
    /// One line is at fault.
    #[error("line {line}: {fault}")]
    Line {
        /// Its place in the file, from 1; not its BASIC line number.
        line: usize,
        /// What is wrong with it.
        fault: LineFault,
    },
    /// The file is not text.
    #[error("this is not text; if it is a tokenised program, name it .prg")]
    Binary,
    /// There is nothing to run.
    #[error("there is no BASIC line in it")]
    Empty,
    /// The file has this many bytes, more than any program needs.
    #[error("{0} bytes, but a listing may have {MAX_FILE}")]
    FileTooLarge(usize),
    /// The tokenised program has this many bytes.
    #[error("the program takes {0} bytes, but BASIC has room for {MAX_PROGRAM}")]
    ProgramTooLarge(usize),
}

/// What is wrong with a line of a listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineFault {
    /// It cannot be written in PETSCII.
    #[error(transparent)]
    Text(#[from] TextError),
    /// It has bytes that are not Unicode text.
    #[error("it is not UTF-8; save the listing as UTF-8")]
    Encoding,
    /// It does not begin with a line number that BASIC accepts.
    #[error("expected a line number from 0 to {MAX_LINE_NUMBER} at its start")]
    Number,
    /// This code is a graphic or a control, and stands among the statements.
    #[error("PETSCII ${0:02X} may stand only in a string, REM or DATA")]
    Misplaced(u8),
    /// It has the code that ends a line.
    #[error("{{$00}} would end the line; use CHR$(0)")]
    Zero,
    /// It has this many bytes once tokenised.
    #[error("it takes {0} bytes, but a BASIC line holds {MAX_LINE}")]
    TooLong(usize),
}

/// One numbered line of the file.
struct Line {
    place: usize,
    number: u16,
    statements: Statements,
}

impl Program {
    /// Tokenises a BASIC listing, in UTF-8 or, after a byte order mark, UTF-16.
    ///
    /// The text is written as for [`to_petscii`](crate::to_petscii), so capitals in strings, REM and
    /// DATA are shifted letters.
    /// But if most keywords begin with a capital, or there is no small letter, no letter is
    /// shifted. Lines take effect as if they were typed: they are sorted, and a number that comes
    /// again replaces its line. The comment lines of petcat, CBM prg Studio and C64 Studio are
    /// passed over, and so are the checksums of listings from magazines.
    ///
    /// ```
    /// use life64_machine::Program;
    ///
    /// let program = Program::from_listing(br#"10 PRINT "HI""#)?;
    /// assert_eq!(program, Program::from_listing(br#"10 ? "hi""#)?);
    /// # Ok::<(), life64_machine::ListingError>(())
    /// ```
    pub fn from_listing(file: &[u8]) -> Result<Self, ListingError> {
        if file.len() > MAX_FILE {
            return Err(ListingError::FileTooLarge(file.len()));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        if text.contains('\0') {
            return Err(ListingError::Binary);
        }
        let mut sources = sources(&text);
        magazine::remove_checksums(&mut sources);
        magazine::rewrite_brackets(&mut sources);
        let mut lines = read_lines(&sources)?;
        if capitals_are_unshifted(&text, &sources, &lines) {
            for Source { text, .. } in &mut sources {
                *text = magazine::rewrite_lone_capitals(text).to_ascii_lowercase();
            }
            lines = read_lines(&sources)?;
        }
        Ok(Self { address: BASIC_START, bytes: link(&enter(lines))? })
    }
}

/// The lines that hold the program, with plain blanks and quotes.
fn sources(text: &str) -> Vec<Source> {
    // CR CR LF is CRLF that was converted once too often.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace('\t', " ").replace(['“', '”'], "\"");
    warn_of_another_machine(&text);
    let lines = text.trim_end().trim_end_matches(CTRL_Z).lines().map(str::trim).zip(1..);
    lines
        .filter(|(text, _)| !is_passed_over(text))
        .map(|(text, place)| Source { place, text: text.into() })
        .collect()
}

/// Comments begin with `;` for petcat, `!-` for CBM prg Studio and `#` for C64 Studio, whose
/// `#include` is no comment. A printed listing ends with the prompt.
fn is_passed_over(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let is_comment = line.starts_with([';', '#']) || line.starts_with("!-");
    line.is_empty() || line == "ready." || (is_comment && !line.starts_with("#include \""))
}

/// C64 Studio's first line gives the program's address and its dialect of BASIC.
fn warn_of_another_machine(text: &str) {
    let first = text.lines().next().filter(|line| line.starts_with('#')).unwrap_or_default();
    let Some((_, settings)) = first.split_once(".MetaData.BASIC:") else { return };
    if !settings.split(',').zip(["2049", "BASIC V2"]).all(|(found, ours)| found.trim() == ours) {
        log::warn!(
            "the listing's heading names another address or dialect, but it is read as BASIC V2 \
             at 2049"
        );
    }
}

fn capitals_are_unshifted(file: &str, sources: &[Source], lines: &[Line]) -> bool {
    let has_small_letter = |text: &str| text.bytes().any(|byte| byte.is_ascii_lowercase());
    if !sources.iter().any(|source| has_small_letter(&source.text)) {
        return true;
    }
    // CBM prg Studio writes keywords in capitals, and yet strings as petcat does.
    let is_prg_studios = ["{cm ", "{sh ", "{ct "].iter().any(|chord| file.contains(chord))
        || file.split(['\n', '\r']).any(|line| line.starts_with("!-"));
    let mut outside_braces = sources.iter().flat_map(|line| line.text.split(['{', '}']).step_by(2));
    let lead: isize = lines.iter().map(|line| line.statements.shifted_lead).sum();
    lead > 0 && !(is_prg_studios && outside_braces.any(has_small_letter))
}

fn read_lines(sources: &[Source]) -> Result<Vec<Line>, ListingError> {
    let read = |&Source { place, ref text }: &Source| {
        read_line(text, place).map_err(|fault| ListingError::Line { line: place, fault })
    };
    sources.iter().map(read).collect()
}

fn read_line(text: &str, place: usize) -> Result<Line, LineFault> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(LineFault::Encoding);
    }
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let number = digits.parse().ok().filter(|&n| n <= MAX_LINE_NUMBER).ok_or(LineFault::Number)?;
    let statements = tokenise(&to_codes(rest.trim_start())?).map_err(LineFault::Misplaced)?;
    match &statements.bytes {
        bytes if bytes.contains(&0) => Err(LineFault::Zero),
        bytes if bytes.len() > MAX_LINE => Err(LineFault::TooLong(bytes.len())),
        _ => Ok(Line { place, number, statements }),
    }
}

/// What typing the lines would leave: a number on its own deletes a line.
fn enter(lines: Vec<Line>) -> BTreeMap<u16, Vec<u8>> {
    let mut program = BTreeMap::new();
    let mut repeats = Vec::new();
    for Line { place, number, statements } in lines {
        if program.insert(number, statements.bytes).is_some() {
            repeats.push((place, number));
        }
    }
    for (place, number) in repeats.iter().take(MAX_WARNINGS) {
        log::warn!("line {place} of the listing replaces an earlier BASIC line {number}");
    }
    if repeats.len() > MAX_WARNINGS {
        log::warn!("in all, {} lines of the listing replace earlier ones", repeats.len());
    }
    program.retain(|_, bytes| !bytes.is_empty());
    program
}

fn link(lines: &BTreeMap<u16, Vec<u8>>) -> Result<Vec<u8>, ListingError> {
    let size = lines.values().map(|line| LINE_FRAME + line.len()).sum::<usize>() + END_MARK.len();
    if lines.is_empty() {
        return Err(ListingError::Empty);
    }
    if size > MAX_PROGRAM {
        return Err(ListingError::ProgramTooLarge(size));
    }
    let mut bytes = Vec::with_capacity(size);
    for (number, line) in lines {
        let next = BASIC_START + (bytes.len() + LINE_FRAME + line.len()) as u16;
        bytes.extend([&next.to_le_bytes(), &number.to_le_bytes(), &line[..], &[0]].concat());
    }
    bytes.extend(END_MARK);
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Program {
        Program::from_listing(text.as_bytes()).unwrap()
    }

    /// The statements of a listing of one line.
    fn tokens(text: &str) -> Vec<u8> {
        let bytes = read(text).bytes;
        bytes[4..bytes.len() - 3].to_vec()
    }

    #[test]
    fn lines_are_linked_from_0801() {
        let bytes = [7, 8, 10, 0, 0x99, 0, 13, 8, 0xFF, 0xF9, 0x80, 0, 0, 0].to_vec();
        assert_eq!(read("10 print\n63999end"), Program { address: 0x0801, bytes });
    }

    #[test]
    fn strings_rem_and_data_are_not_tokenised() {
        assert_eq!(tokens(r#"1 ?"to?":to"to"#), b"\x99\"TO?\":\xA4\"TO");
        assert_eq!(tokens(r#"1 data or,":or?",?:or"#), b"\x83 OR,\":OR?\",?:\xB0");
        assert_eq!(tokens("1 rem ?:or"), b"\x8F ?:OR");
        assert_eq!(tokens("1 score=π+~+{pi}^2"), b"SC\xB0E\xB2\xFF\xAA\xFF\xAA\xFF\xAE2");
    }

    #[test]
    fn the_case_of_the_keywords_decides_whether_capitals_are_shifted() {
        assert_eq!(tokens(r#"1 print"Hi"A"#), b"\x99\"\xC8I\"A");
        for text in [r#"1 PRINT"HI{$c8}"A"#, r#"1 Print"Hi{$c8}"a"#, r#"1 ?"HI{$C8}"A"#] {
            assert_eq!(tokens(text), b"\x99\"HI\xC8\"A", "{text}");
        }
    }

    #[test]
    fn cbm_prg_studio_shifts_capitals_in_strings_beside_keywords_in_capitals() {
        assert_eq!(tokens("!- a title\n1 PRINT\"Hi\""), b"\x99\"\xC8I\"");
        assert_eq!(tokens("!- a title\n1 PRINT\"{clear}HI\""), b"\x99\"\x93HI\"");
    }

    /// petcat writes these for bytes that no typed line would give.
    #[test]
    fn numbers_and_lone_characters_in_braces_are_not_tokenised() {
        assert_eq!(tokens("1 {$20}{$cc}{^}^{f}{o}r{$20}"), b" \xCC^\xAEFOR ");
    }

    #[test]
    fn keywords_may_be_abbreviated() {
        assert_eq!(read("1 pO1,pE(2):goS3:gO4:nextI"), read("1 poke1,peek(2):gosub3:goto4:nexti"));
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let clean = read("10 print \"£\"\n20 goto 10\n");
        for text in [
            "\u{FEFF}10 print \"£\"\r\n\r\n20 goto 10\r\n\x1A",
            "10 print \"£\"\r20 goto 10",
            "10 print \"£\"\r\r\n20 goto 10\r\n\x1A\r\n",
            ";a.prg ==0801==\n   10\tprint\u{A0}\"£\"  \n \n020 goto 10",
            "!- a title\n10 print “£”\n!-----\n20 goto 10\n\nREADY.\n",
            "#RetroDevStudio.MetaData.BASIC:2049,BASIC V2\n10 PRINT \"£\"\n# again\n20 GOTO 10",
            "20 goto 10\n10 stop\n15 end\n10 print \"£\"\n15",
        ] {
            assert_eq!(read(text), clean, "{text:?}");
        }
        let utf16 = "\u{FEFF}10 print \"£\"\n20 goto 10".encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(Program::from_listing(&utf16.collect::<Vec<_>>()), Ok(clean));
    }

    #[test]
    fn a_fault_names_its_line_in_the_file() {
        let long = format!("20 rem{}", "x".repeat(MAX_LINE));
        for (text, fault) in [
            (&b"print"[..], LineFault::Number),
            (b"#include \"more.bas\"", LineFault::Number),
            (b"64000 end", LineFault::Number),
            (b"20 rem \xA3", LineFault::Encoding),
            (b"20 ?\"{Nope}\"", TextError::Name("Nope".into()).into()),
            (b"20 ?{clr}", LineFault::Misplaced(0x93)),
            (b"20 ?\"{0}\"", LineFault::Zero),
            (long.as_bytes(), LineFault::TooLong(251)),
        ] {
            let file = [b"10 end\r\n\r\n", text].concat();
            assert_eq!(Program::from_listing(&file), Err(ListingError::Line { line: 3, fault }));
        }
    }

    #[test]
    fn what_cannot_be_a_program_is_refused() {
        let large: String = (0..6485).map(|number| format!("{number} end\n")).collect();
        for (file, error) in [
            (&b"\n \n"[..], ListingError::Empty),
            (&[1, 8, 7, 8, 10, 0, 0x99, 0, 0, 0], ListingError::Binary),
            (large.as_bytes(), ListingError::ProgramTooLarge(MAX_PROGRAM + 1)),
            (&vec![b' '; MAX_FILE + 1], ListingError::FileTooLarge(MAX_FILE + 1)),
        ] {
            assert_eq!(Program::from_listing(file), Err(error));
        }
    }
}
