//! A program's labels and source lines, read from an assembler's symbol file.

mod dbg;
mod line;
mod source;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use self::line::Line;
pub use self::source::{SourceLine, Sources, spare};
use crate::host::{files, terminal};
use crate::input::text;

/// Far above what people write; it keeps deep namespaces from multiplying a file's size.
const MAX_NAME_BYTES: usize = 255;
/// More than there are addresses.
const MAX_LABELS: usize = 100_000;
/// DOS editors end a file with this.
const CTRL_Z: char = '\x1A';

/// A program's labels. The default has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbols {
    /// ld65 leaves scopes out, so a name may have several values. `None` is one that is no address.
    values: BTreeMap<String, BTreeSet<Option<u16>>>,
    /// The same by each name in lower case, so that a search in another case is as quick.
    folded: BTreeMap<String, BTreeSet<Option<u16>>>,
    /// The best name for each address.
    names: BTreeMap<u16, String>,
    /// The names of a `.dbg` file without their scopes, in lower case.
    unscoped: BTreeMap<String, BTreeSet<Option<u16>>>,
    /// Constants that may be addresses. They name one that has no label, but never a routine.
    constants: BTreeMap<u16, String>,
    /// The addresses whose labels are inside a `.proc`, or are those of variables.
    not_routines: BTreeSet<u16>,
    /// The addresses that follow each module's bytes. A library that comes next may have no labels.
    module_ends: BTreeSet<u16>,
    sources: Sources,
}

impl Symbols {
    pub fn load(path: &Path) -> Result<Self> {
        let limit = match files::extension(path).as_str() {
            "dbg" => files::Limit::DEBUG_INFO,
            _ => files::Limit::SYMBOLS,
        };
        files::read_within(limit, path, |bytes| {
            let text = text::decode(bytes);
            if dbg::is_dbg(&text) { dbg::parse(&text, path) } else { Self::parse(&text) }
        })
    }

    /// Adds the labels of another file. A name that the two give different values is ambiguous.
    pub fn merge(&mut self, other: Self) {
        for (name, values) in other.values {
            values.into_iter().for_each(|value| self.give_value(name.clone(), value));
        }
        other.names.iter().for_each(|(&address, name)| self.give_name(address, name));
        for (name, values) in other.unscoped {
            self.unscoped.entry(name).or_default().extend(values);
        }
        self.constants.extend(other.constants);
        self.not_routines.extend(other.not_routines);
        self.module_ends.extend(other.module_ends);
        self.sources.merge(other.sources);
    }

    /// The address of `name`, or why it has none.
    pub fn resolve(&self, name: &str) -> Result<u16> {
        self.find(name).unwrap_or_else(|| {
            let name = terminal::one_line(name);
            ensure!(!self.values.is_empty(), "no label \"{name}\": no symbol file was given");
            bail!("no label \"{}\" in the symbol file", name.strip_prefix('.').unwrap_or(&name))
        })
    }

    /// Likewise, but `None` if there is no such label. Letter case matters only between labels that
    /// differ in nothing else, a C function may go without its underscore, and a label of a `.dbg`
    /// file without its scopes.
    pub fn find(&self, name: &str) -> Option<Result<u16>> {
        let name = name.strip_prefix('.').unwrap_or(name);
        let key = qualified(name);
        let lower = key.to_ascii_lowercase();
        let values = (self.values.get(&key))
            .or_else(|| self.values.get(&format!("_{key}")))
            .or_else(|| self.folded.get(&lower))
            .or_else(|| self.folded.get(&format!("_{lower}")))
            .or_else(|| self.unscoped.get(&lower))?;
        Some(match Vec::from_iter(values.iter().copied())[..] {
            [value] => value.with_context(|| format!("\"{name}\" is no address from 0 to $FFFF")),
            ref several => {
                let list = several.iter().flatten().take(8).map(|value| format!(" ${value:04X}"));
                Err(anyhow!("the label \"{name}\" is ambiguous:{}", String::from_iter(list)))
            }
        })
    }

    pub fn name_at(&self, address: u16) -> Option<&str> {
        self.names.get(&address).or_else(|| self.constants.get(&address)).map(String::as_str)
    }

    /// The nearest label at or below `address` that is not a local one, and where that is.
    pub fn routine_around(&self, address: u16) -> Option<(u16, &str)> {
        let mut below = self.names.range(..=address).rev();
        let (&start, name) =
            below.find(|(start, name)| !is_local(name) && !self.not_routines.contains(start))?;
        let has_ended = self.module_ends.range(start..=address).any(|&end| end > start);
        (!has_ended).then_some((start, name))
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The line that the instruction at `address` was made from.
    pub fn source_at(&self, address: u16) -> Option<SourceLine> {
        self.sources.at(address).cloned()
    }

    /// Refuses an output that would replace one of the program's sources.
    pub fn spare_sources(&self, output: &Path) -> Result<()> {
        spare(self.sources.texts.keys().map(|path| &**path), output)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut symbols = Self::default();
        let mut scopes = Vec::new();
        let mut is_xas = false;
        for (number, line) in (1..).zip(text.trim_end().trim_end_matches(CTRL_Z).lines()) {
            is_xas |= line::xa_label(line).is_some();
            if is_xas && line::is_xa_reference(line) {
                continue;
            }
            symbols.parse_line(line, &mut scopes).with_context(|| format!("line {number}"))?;
        }
        ensure!(scopes.is_empty(), "a {{ is never closed; is the file cut short?");
        ensure!(!symbols.values.is_empty(), "the file has no labels");
        Ok(symbols)
    }

    /// `scopes` has the prefix for names, such as `"outer.inner."`, of each open brace.
    fn parse_line(&mut self, line: &str, scopes: &mut Vec<String>) -> Result<()> {
        let (name, value, opens) = match Line::parse(line)? {
            Line::Nothing => return Ok(()),
            Line::Close => return scopes.pop().map(drop).context("} has no {"),
            Line::Namespace(name) => (name, None, true),
            Line::Label { name, value, opens } => (name, Some(value), opens),
        };
        check_name(name)?;
        let name = qualified(name);
        let name = format!("{}{name}", scopes.last().map_or("", String::as_str));
        check_name(&name)?;
        if opens {
            scopes.push(format!("{name}."));
        }
        if let Some(value) = value {
            self.define(name, value);
        }
        check_label_count(self)
    }

    fn define(&mut self, name: String, value: Option<u16>) {
        // The linker's `__MAIN_SIZE__` and the like are sizes as often as places.
        let is_the_linkers = name.starts_with("__") && name.ends_with("__");
        if let Some(address) = value.filter(|_| !is_the_linkers) {
            self.give_name(address, &name);
        }
        self.give_value(name, value);
    }

    fn give_name(&mut self, address: u16, name: &str) {
        let best = self.names.entry(address).or_insert_with(|| name.into());
        if rank(name) < rank(best) {
            *best = name.into();
        }
    }

    fn give_value(&mut self, name: String, value: Option<u16>) {
        self.folded.entry(name.to_ascii_lowercase()).or_default().insert(value);
        self.values.entry(name).or_default().insert(value);
    }
}

/// For the monitor.
impl Symbols {
    /// Every name with each of its addresses, in the order of the names.
    pub fn labels(&self) -> impl Iterator<Item = (&str, u16)> {
        self.values.iter().flat_map(|(name, values)| {
            values.iter().flatten().map(move |&address| (name.as_str(), address))
        })
    }

    /// Defines a label, in place of any of that name.
    pub fn add_label(&mut self, name: &str, address: u16) {
        let name = qualified(name.strip_prefix('.').unwrap_or(name));
        if self.values.remove(&name).is_some() {
            let others = std::mem::take(&mut self.values);
            self.folded.clear();
            self.names.retain(|_, best| *best != name);
            for (other, values) in others {
                self.folded.entry(other.to_ascii_lowercase()).or_default().extend(&values);
                self.values.insert(other, values);
            }
        }
        self.define(name, Some(address));
    }

    /// Where each piece of a line's code begins. `file` is the end of a source's path.
    pub fn addresses_of_line(&self, file: &str, line: u32) -> Result<Vec<u16>> {
        self.sources.addresses(file, line)
    }

    /// The line's text, if its file can be read.
    pub fn source_text(&self, line: &SourceLine) -> Option<String> {
        self.sources.text(line).map(str::to_owned)
    }
}

fn check_name(name: &str) -> Result<()> {
    let is_text = |letter: char| !letter.is_control() && letter != char::REPLACEMENT_CHARACTER;
    ensure!(!name.is_empty() && name.chars().all(is_text), "the name is not UTF-8 text");
    ensure!(name.len() <= MAX_NAME_BYTES, "a name may have at most {MAX_NAME_BYTES} bytes");
    Ok(())
}

fn check_label_count(symbols: &Symbols) -> Result<()> {
    ensure!(symbols.values.len() <= MAX_LABELS, "a file may have at most {MAX_LABELS} labels");
    Ok(())
}

/// Scopes are joined with a dot. ca65 writes two colons, and 64tass one in VICE's format.
fn qualified(name: &str) -> String {
    name.replace("::", ".").replace(':', ".")
}

/// Whether a label marks a place within a routine: ca65's `@loop`, cc65's `L0004`, or 64tass's
/// `start._loop`.
fn is_local(name: &str) -> bool {
    let is_serial = |digits: &str| digits.len() == 4 && u16::from_str_radix(digits, 16).is_ok();
    name.contains('@')
        || name.contains("._")
        || name.strip_prefix(['L', 'M', 'S']).is_some_and(is_serial)
}

/// Of several names for one address the lowest is shown, whatever their order in the file.
fn rank(name: &str) -> impl Ord {
    (is_local(name), name.matches('.').count(), name)
}
