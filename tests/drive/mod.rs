//! Drive 8, as programs and the host see it.

mod c_programs;
mod firmware;
#[cfg(unix)]
mod host_trouble;
mod large_folder;
mod recordings;
mod wires;

use std::fs;

use crate::support::Scratch;

/// Everything in the folder `disk`, hidden or not, sorted.
fn host_names(dir: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(dir.path("disk")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}
