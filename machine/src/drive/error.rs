//! The errors that a drive reports to the host. The C-64 gets a [`Status`](super::status::Status).

use std::io;
use std::path::{Path, PathBuf};

/// A path for a message, with any line feed in it spelled out.
fn one_line(path: &Path) -> String {
    path.display().to_string().replace('\n', "\\n")
}

/// Why a drive could not be opened, read or put away, or an image not be filled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DriveError {
    /// The medium could not be opened: the host refused, or it is damaged.
    #[error("cannot put {} into a drive: {cause}", one_line(path))]
    Open {
        /// The medium.
        path: PathBuf,
        /// What the host said.
        cause: io::Error,
    },
    /// The disk has no first program that can be loaded.
    #[error("cannot load the first program of {}: {cause}", one_line(path))]
    NoProgram {
        /// The medium.
        path: PathBuf,
        /// The DOS error, or what is wrong with the program.
        cause: String,
    },
    /// A file on the medium could not be read.
    #[error("cannot read \"{file}\" from {}: {status}", one_line(path))]
    Unreadable {
        /// The medium.
        path: PathBuf,
        /// The file's name on the C-64.
        file: String,
        /// The DOS error, as the status channel words it.
        status: String,
    },
    /// A file could not be added to a [`DiskImage`](crate::DiskImage).
    #[error("cannot add \"{file}\" to the disk image: {status}")]
    NotAdded {
        /// The file's name on the C-64.
        file: String,
        /// The DOS error, as the status channel words it.
        status: String,
    },
    /// A track that drive code had written could not be stored.
    #[error("cannot store the last track that was written to {}: {status}", one_line(path))]
    UnsavedTrack {
        /// The medium.
        path: PathBuf,
        /// The DOS error, as the status channel words it.
        status: String,
    },
    /// A file that the C-64 left open could not be completed.
    #[error("cannot write the open file \"{file}\" to {}: {status}", one_line(path))]
    Unsaved {
        /// The medium.
        path: PathBuf,
        /// The file's name on the C-64.
        file: String,
        /// The DOS error, as the status channel words it.
        status: String,
    },
}
