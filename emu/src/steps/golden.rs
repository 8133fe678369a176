//! Comparing the screen with golden files, and updating them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context as _, Result, anyhow};
use life64_machine::Machine;

use super::Context;
use super::wording::contrast;
use crate::host::{files, folders, terminal};
use crate::input::text;
use crate::output::picture::Image;
use crate::run::kernal::{BLNCT, BLNON, BLNSW};
use crate::run::session::{End, Session};

/// The cursor is off for 20 jiffies in every 40.
const BLINK_FRAMES: u32 = 40;

const MAGENTA: [u8; 3] = [0xFF, 0x00, 0xFF];
/// The pixels that agree are this much darker in the difference image.
const DIMMING: u8 = 4;

/// Whether `--update` is on, and which golden files steps have used in this run.
pub struct Goldens {
    update: bool,
    /// The files that a step has matched or written. Changing one again would fail that step.
    settled: Arc<Mutex<HashSet<PathBuf>>>,
    /// The variant of a scenario's matrix, or empty.
    variant: String,
    touched: RefCell<Touched>,
}

/// The files that one scenario's report names.
#[derive(Default)]
pub struct Touched {
    /// What `--update` wrote.
    pub updated: Vec<PathBuf>,
    /// A golden picture that differs, the actual one, and the differences.
    pub pictures: Vec<PathBuf>,
}

impl Goldens {
    pub fn new(update: bool) -> Self {
        Self {
            update,
            settled: Arc::default(),
            variant: String::new(),
            touched: RefCell::default(),
        }
    }

    /// Returns a maker of the `Goldens` for each scenario of a suite, given its variant's name.
    /// They agree on which files are settled.
    pub fn for_suite(update: bool) -> impl Fn(&str) -> Self + Sync {
        let settled = Arc::default();
        move |variant| Self {
            settled: Arc::clone(&settled),
            variant: variant.into(),
            ..Self::new(update)
        }
    }

    pub fn variant(&self) -> &str {
        &self.variant
    }

    pub fn take_touched(&self) -> Touched {
        self.touched.take()
    }
}

/// Where a picture that differs from the golden file is left, and the image of the differences.
/// Variants may share a golden file, so each has its own two.
pub fn evidence(golden: &Path, variant: &str) -> [PathBuf; 2] {
    ["actual.png", "diff.png"].map(|end| match variant {
        "" => golden.with_extension(end),
        _ => golden.with_extension(format!("{variant}.{end}")),
    })
}

pub fn expect_screen(machine: &Machine, path: &Path, context: &Context) -> Result<(), End> {
    let screen = machine.screen_text();
    let compare = || {
        files::read_within(files::Limit::SCREEN, path, |bytes| {
            let golden = text::decode(bytes);
            anyhow::ensure!(!golden.contains(char::REPLACEMENT_CHARACTER), "is not UTF-8 text");
            Ok(text_difference(&golden, &screen))
        })
    };
    judge(path, context, compare, || Ok(screen.clone().into_bytes()))
}

fn text_difference(golden: &str, screen: &str) -> Option<String> {
    let [golden, screen] =
        [golden, screen].map(|text| text.lines().map(str::trim_end).collect::<Vec<_>>());
    let rows: String = (0..golden.len().max(screen.len()))
        .filter_map(|row| {
            let [expected, actual] = [&golden, &screen].map(|rows| *rows.get(row).unwrap_or(&""));
            (expected != actual)
                .then(|| format!("\nline {}{}", row + 1, contrast(expected, actual)))
        })
        .take(screen.len())
        .collect();
    (!rows.is_empty()).then(|| format!("the text differs{rows}"))
}

pub fn expect_picture(session: &mut Session, path: &Path, context: &Context) -> Result<(), End> {
    if session.exit_code().is_none() {
        draw_frame_without_cursor(session)?;
    }
    let actual = Image::of(&session.machine().picture(), &context.palette);
    let [actual_path, diff_path] = evidence(path, &context.goldens.variant);
    for stale in [&actual_path, &diff_path] {
        match fs::remove_file(stale) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            result => result.with_context(|| format!("cannot remove {}", terminal::name(stale)))?,
        }
    }
    let compare = || {
        let golden = files::read(path, Image::from_png)?;
        if golden == actual {
            return Ok(None);
        }
        let (fault, difference) = picture_difference(&golden, &actual);
        if context.goldens.update {
            return Ok(Some(fault));
        }
        files::write(&actual_path, &actual.to_png()?)?;
        files::write(&diff_path, &difference.to_png()?)?;
        let pictures = [path, &actual_path, &diff_path].map(PathBuf::from);
        context.goldens.touched.borrow_mut().pictures.extend(pictures);
        Ok(Some(format!(
            "{fault}\nSee {} and {}",
            terminal::name(&actual_path),
            terminal::name(&diff_path)
        )))
    };
    judge(path, context, compare, || actual.to_png())
}

/// Runs a whole frame from its top, so that the picture shows all that happened before the step.
fn draw_frame_without_cursor(session: &mut Session) -> Result<(), End> {
    session.run_to_frame_start()?;
    for _ in 0..BLINK_FRAMES {
        let cursor = |machine: &Machine| [BLNSW, BLNCT, BLNON].map(|address| machine.peek(address));
        let [_, count_before, shown_before] = cursor(session.machine());
        session.run_frames(1)?;
        let [switch, count, shown] = cursor(session.machine());
        // A program may keep other things at these addresses; only the countdown proves a cursor.
        let blinking = switch == 0 && count != count_before;
        if !(blinking && (shown_before == 1 || shown == 1)) {
            break;
        }
    }
    Ok(())
}

/// A description, and an image of `actual` in which the pixels that differ stand out.
fn picture_difference(golden: &Image, actual: &Image) -> (String, Image) {
    let place = |index| (index % actual.width, index / actual.width);
    let mut image = actual.clone();
    let mut differing = Vec::new();
    for (index, pixel) in image.pixels.iter_mut().enumerate() {
        if golden.at(place(index)) == Some(*pixel) {
            *pixel = pixel.map(|level| level / DIMMING);
        } else {
            *pixel = MAGENTA;
            differing.push(index);
        }
    }
    let sizes = [golden, actual].map(|image| format!("{}×{}", image.width, image.height()));
    let fault = match differing.first() {
        Some(&first) if sizes[0] == sizes[1] => {
            let [expected, found] = [golden, actual].map(|image| {
                let [red, green, blue] = image.pixels[first];
                format!("#{red:02X}{green:02X}{blue:02X}")
            });
            let (count, sides) = (differing.len(), contrast(expected, found));
            format!("{count} pixels differ, the first at {:?}{sides}", place(first))
        }
        _ => format!("the sizes differ{}", contrast(&sizes[0], &sizes[1])),
    };
    (fault, image)
}

/// Passes, fails or updates. A golden file that still matches is never rewritten.
fn judge(
    path: &Path,
    context: &Context,
    compare: impl FnOnce() -> Result<Option<String>>,
    contents: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<(), End> {
    // The lock is held to the end, as scenarios that run in parallel may share a golden file.
    let Goldens { update, settled, variant, touched } = &context.goldens;
    let mut settled = update.then(|| settled.lock().unwrap_or_else(PoisonError::into_inner));
    let is_settled = settled.as_mut().is_some_and(|settled| !settled.insert(files::resolve(path)));

    let missing = !fs::metadata(path).is_ok_and(|file| file.len() > 0 || !file.is_file());
    let fault = match missing {
        true => Some(format!("{} is missing or empty", terminal::name(path))),
        false => compare()?,
    };
    let Some(fault) = fault else { return Ok(()) };
    if is_settled {
        let how =
            if variant.is_empty() { "" } else { ", as with {video} or {variant} in its name" };
        return Err(End::Failed(anyhow!(
            "{fault}\nAnother step expects {} as it is; give each screen a golden file of its own{how}",
            terminal::name(path)
        )));
    }
    if !update {
        return Err(End::Failed(anyhow!("{fault}\nIf the screen is right, --update accepts it")));
    }
    if let Some(folder) = path.parent() {
        folders::made(folder.into())?;
    }
    files::replace(path, &contents()?)?;
    touched.borrow_mut().updated.push(path.into());
    Ok(context.print(&format!("updated {}\n", terminal::name(path)))?)
}
