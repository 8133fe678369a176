//! What follows a command's name: words, and the numbers, addresses and data that they stand for.

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use life64_machine::{Expression, Target, to_petscii};

use super::commands::Context;
use super::place::{Place, Span, device_called, device_name};
use crate::debugger::labels::RADIX;

/// Where the first separator outside quotes and brackets is, or else the text's length.
fn end_of_part(text: &str, is_separator: impl Fn(char) -> bool) -> usize {
    let (mut is_quoted, mut depth) = (false, 0usize);
    let ends = |letter: char| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => return !is_quoted && depth == 0 && is_separator(letter),
        }
        false
    };
    text.find(ends).unwrap_or(text.len())
}

/// The parts of `text` that are not empty. Quotes and brackets hold a part together.
pub fn split(mut text: &str, is_separator: impl Fn(char) -> bool + Copy) -> Vec<&str> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let (part, rest) = text.split_at(end_of_part(text, is_separator));
        parts.extend(Some(part.trim()).filter(|part| !part.is_empty()));
        text = rest.strip_prefix(is_separator).unwrap_or(rest);
    }
    parts
}

fn parts_words(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// The words that a command has not yet taken.
pub struct Arguments<'a>(pub &'a str);

impl<'a> Arguments<'a> {
    pub fn peek(&self) -> Option<&'a str> {
        Arguments(self.0).next()
    }

    pub fn required(&mut self, what: &str) -> Result<&'a str> {
        self.next().with_context(|| format!("{what} is missing"))
    }

    /// Takes the next word if it is `keyword`.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.next().is_some()
    }

    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0).trim()
    }

    /// A file's name or a command. It needs its quotes only if it has a space.
    pub fn text(&mut self, what: &str) -> Result<&'a str> {
        let word = self.required(what)?;
        let Some(inner) = word.strip_prefix('"') else { return Ok(word) };
        inner.strip_suffix('"').with_context(|| format!("{word} has no closing quote"))
    }

    /// Refuses further words. A command asks this before it changes anything.
    pub fn end(&mut self) -> Result<()> {
        self.next().map_or(Ok(()), |word| bail!("{word:?} is more than the command takes"))
    }
}

impl<'a> Iterator for Arguments<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(parts_words);
        let word;
        (word, self.0) = text.split_at(end_of_part(text, parts_words));
        Some(word).filter(|word| !word.is_empty())
    }
}

impl Context<'_> {
    pub fn expression(&self, target: Target, text: &str) -> Result<Expression> {
        self.state.labels.expression(target, text)
    }

    /// One or two digits are a number even if a label or the accumulator has that name, so that
    /// `> 1000 a de` means the same in every program.
    fn value(&self, target: Target, word: &str) -> Result<i64> {
        match i64::from_str_radix(word, RADIX) {
            Ok(number) if word.len() <= 2 && !word.starts_with('+') => Ok(number),
            _ => Ok(self.expression(target, word)?.value(self.machine(), target)),
        }
    }

    /// `what` describes the numbers that fit into `T`.
    pub fn number<T: TryFrom<i64>>(&self, target: Target, word: &str, what: &str) -> Result<T> {
        let value = self.value(target, word)?;
        T::try_from(value).map_err(|_| anyhow!("{word} is not {what}"))
    }

    pub fn byte(&self, word: &str) -> Result<u8> {
        self.number(self.state.target, word, "a byte, from 0 to FF")
    }

    /// An optional count of at least 1, as the last argument.
    pub fn count(&self, arguments: &mut Arguments, default: u32) -> Result<u32> {
        let count = |word| self.number(self.state.target, word, "a count, up to FFFFFFFF");
        let count = arguments.next().map_or(Ok(default), count)?;
        ensure!(count > 0, "the count must be at least 1");
        arguments.end().map(|()| count)
    }

    pub fn connected(&self, target: Target) -> Result<Target> {
        ensure!(self.machine().has_target(target), "there is no drive {}", device_name(target));
        Ok(target)
    }

    /// The addresses that a word stands for. Only a source line can have more than one.
    pub fn places(&self, default: Target, word: &str) -> Result<Vec<Place>> {
        let prefixed = word.split_once(':').filter(|(_, rest)| !rest.starts_with(':'));
        let prefixed = prefixed.and_then(|(name, rest)| Some((device_called(name)?, rest)));
        let (target, word) = prefixed.unwrap_or((default, word));
        let target = self.connected(target)?;
        let source = word.rsplit_once(':').filter(|_| !word.starts_with(['@', '(']));
        let addresses = match source.and_then(|(file, line)| Some((file, line.parse().ok()?))) {
            Some((file, line)) => self.addresses_of_line(target, file.trim_matches('"'), line)?,
            None => vec![self.number(target, word, "an address, from 0 to FFFF")?],
        };
        Ok(addresses.into_iter().map(|address| Place { target, address }).collect())
    }

    fn place_in(&self, default: Target, word: &str) -> Result<Place> {
        self.places(default, word)?.first().copied().with_context(|| format!("{word} has no code"))
    }

    pub fn place(&self, arguments: &mut Arguments) -> Result<Place> {
        self.place_in(self.state.target, arguments.required("an address")?)
    }

    pub fn optional_place(&self, arguments: &mut Arguments) -> Result<Option<Place>> {
        arguments.peek().map(|_| self.place(arguments)).transpose()
    }

    /// From `start` to the address `last`. If that is the lower one, the span wraps around.
    pub fn span_to(&self, start: Place, last: &str) -> Result<Span> {
        let last = self.place_in(start.target, last)?;
        ensure!(last.target == start.target, "{start} and {last} belong to different processors");
        Ok(Span { start, length: usize::from(last.address.wrapping_sub(start.address)) + 1 })
    }

    pub fn span(&self, arguments: &mut Arguments) -> Result<Span> {
        let start = self.place(arguments)?;
        self.span_to(start, arguments.required("the range's last address")?)
    }

    /// The remaining words as bytes. A string is PETSCII, and `xx` is `None`.
    pub fn pattern(&self, arguments: &mut Arguments) -> Result<Vec<Option<u8>>> {
        let mut bytes = Vec::new();
        while let Some(word) = arguments.peek() {
            if word.starts_with('"') {
                bytes.extend(to_petscii(arguments.text("a string")?)?.into_iter().map(Some));
            } else if arguments.take("xx") {
                bytes.push(None);
            } else {
                bytes.push(Some(self.byte(arguments.required("a byte")?)?));
            }
        }
        ensure!(!bytes.is_empty(), "the data is missing");
        Ok(bytes)
    }

    pub fn data(&self, arguments: &mut Arguments) -> Result<Vec<u8>> {
        let bytes: Option<_> = self.pattern(arguments)?.into_iter().collect();
        bytes.context("only hunt takes xx")
    }
}
