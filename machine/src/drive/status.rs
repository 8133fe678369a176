//! What the status channel reports.

use std::fmt;

/// The outcome of the drive's last operation. It displays as the 1541 words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    FilesScratched(usize),
    ReadError,
    WriteError,
    WriteProtectOn,
    /// A known command with parameters that do not fit it.
    BadSyntax,
    UnknownCommand,
    LineTooLong,
    /// A wildcard in the name of a file to be written.
    BadName,
    MissingName,
    FileTooLarge,
    WriteFileOpen,
    FileNotFound,
    FileExists,
    FileTypeMismatch,
    NoChannel,
    DirError,
    DiskFull,
    /// The greeting after power-on or a reset.
    DosVersion,
    DriveNotReady,
}

impl Status {
    /// Some texts start with a space on the 1541 and some do not; programs compare them exactly.
    fn code_and_text(self) -> (u8, &'static str) {
        match self {
            Status::Ok => (0, " OK"),
            Status::FilesScratched(_) => (1, " FILES SCRATCHED"),
            Status::ReadError => (20, "READ ERROR"),
            Status::WriteError => (25, "WRITE ERROR"),
            Status::WriteProtectOn => (26, "WRITE PROTECT ON"),
            Status::BadSyntax => (30, "SYNTAX ERROR"),
            Status::UnknownCommand => (31, "SYNTAX ERROR"),
            Status::LineTooLong => (32, "SYNTAX ERROR"),
            Status::BadName => (33, "SYNTAX ERROR"),
            Status::MissingName => (34, "SYNTAX ERROR"),
            Status::FileTooLarge => (52, " FILE TOO LARGE"),
            Status::WriteFileOpen => (60, " WRITE FILE OPEN"),
            Status::FileNotFound => (62, " FILE NOT FOUND"),
            Status::FileExists => (63, " FILE EXISTS"),
            Status::FileTypeMismatch => (64, " FILE TYPE MISMATCH"),
            Status::NoChannel => (70, "NO CHANNEL"),
            Status::DirError => (71, "DIR ERROR"),
            Status::DiskFull => (72, " DISK FULL"),
            Status::DosVersion => (73, "CBM DOS V2.6 1541"),
            Status::DriveNotReady => (74, "DRIVE NOT READY"),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (code, text) = self.code_and_text();
        let track = match *self {
            Status::FilesScratched(count) => count,
            _ => 0,
        };
        write!(f, "{code:02},{text},{track:02},00")
    }
}
