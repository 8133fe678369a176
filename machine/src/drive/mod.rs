//! Drive 8, in four layers that each know only the next:
//!
//! 1. [`traps`] stands in for the KERNAL's serial primitives, so bytes cross the bus whole.
//! 2. [`serial`] is the bus protocol: who listens, who talks, and on which channel.
//! 3. [`dos`] is the 1541 as programs see it: channels, file names, commands and the status.
//! 4. A [`store::Store`] keeps the files; [`folder`] is the one on a host folder.
//!
//! There is no drive CPU, so code sent to the drive does not run.

mod dos;
mod folder;
mod name;
mod serial;
mod status;
mod store;
#[cfg(test)]
mod tests;
mod traps;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use dos::Dos;
use folder::Folder;
pub(crate) use serial::SerialBus;
use serial::SerialDevice;
pub(crate) use traps::Traps;

/// A disk drive with its medium, ready to be mounted as device 8.
///
/// Dropping it completes the files that are still open, and logs any that cannot be written.
pub struct Drive {
    path: PathBuf,
    device: SerialDevice,
}

impl Drive {
    /// Opens a host folder as a disk. With `read_only`, every write gets DOS error 26.
    ///
    /// # Errors
    /// If `path` is not a folder that can be read.
    pub fn open(path: &Path, read_only: bool) -> Result<Drive, DriveError> {
        let path = path.to_owned();
        match Folder::open(&path) {
            Ok(folder) => {
                Ok(Drive { path, device: SerialDevice::new(Dos::new(Box::new(folder), read_only)) })
            }
            Err(cause) => Err(DriveError::Open { path, cause }),
        }
    }

    /// Completes every open file, and reports the first that could not be written.
    fn complete_files(&mut self) -> Result<(), DriveError> {
        self.device.switch_off().map_err(|unsaved| DriveError::Unsaved {
            path: self.path.clone(),
            file: unsaved.name.to_string(),
            status: unsaved.status.to_string(),
        })
    }
}

impl Drop for Drive {
    fn drop(&mut self) {
        if let Err(error) = self.complete_files() {
            log::error!("{error}");
        }
    }
}

impl fmt::Debug for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drive").field("path", &self.path).finish_non_exhaustive()
    }
}

/// Why a drive could not be opened or put away.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DriveError {
    /// The host refused to open the medium.
    #[error("cannot use {} as drive 8: {cause}", path.display())]
    Open {
        /// The medium.
        path: PathBuf,
        /// What the host said.
        cause: io::Error,
    },
    /// A file that the C-64 left open could not be completed.
    #[error("cannot write the open file \"{file}\" to {}: {status}", path.display())]
    Unsaved {
        /// The medium.
        path: PathBuf,
        /// The file's name on the C-64.
        file: String,
        /// The DOS error, as the status channel words it.
        status: String,
    },
}
