//! What a data channel can be open for.

use super::RETURN;
use super::block::Buffer;
use super::records::Cursor;
use crate::drive::name::Name;
use crate::drive::status::Status;
use crate::drive::store::{Draft, Store};

/// A byte from the drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sent {
    pub byte: u8,
    /// Whether EOI goes with it.
    pub last: bool,
}

pub enum Channel {
    Reader(Reader),
    Writer(Writer),
    Buffer(Buffer),
    Relative(Cursor),
}

/// A file, listing or status message on its way to the computer.
pub struct Reader {
    data: Vec<u8>,
    position: usize,
    /// None for a listing or a status.
    pub file: Option<Name>,
}

impl Reader {
    pub fn new(mut data: Vec<u8>) -> Reader {
        fill_if_empty(&mut data);
        Reader { data, position: 0, file: None }
    }

    pub fn of_file(name: Name, data: Vec<u8>) -> Reader {
        Reader { file: Some(name), ..Reader::new(data) }
    }
}

impl From<Status> for Reader {
    fn from(status: Status) -> Reader {
        Reader::new(format!("{status}\r").into_bytes())
    }
}

impl Iterator for Reader {
    type Item = Sent;

    fn next(&mut self) -> Option<Sent> {
        let byte = *self.data.get(self.position)?;
        self.position += 1;
        Some(Sent { byte, last: self.position == self.data.len() })
    }
}

/// A file that the computer is writing. The medium sees nothing of it until it is complete.
pub struct Writer {
    pub draft: Draft,
    appends: bool,
    room: usize,
    overflowed: bool,
}

impl Writer {
    /// A `draft` that replaces a file and already has data is an append.
    pub fn new(draft: Draft, store: &mut dyn Store) -> Result<Writer, Status> {
        let room = store.room_for(&draft)?;
        let appends = draft.replaces && !draft.data.is_empty();
        Ok(Writer { draft, appends, room, overflowed: false })
    }

    /// Whether completing this file discards an old one's data.
    pub fn overwrites(&self) -> bool {
        self.draft.replaces && !self.appends
    }

    pub fn push(&mut self, byte: u8) -> Result<(), Status> {
        if self.draft.data.len() >= self.room {
            self.overflowed = true;
            return Err(Status::DiskFull);
        }
        self.draft.data.push(byte);
        Ok(())
    }

    /// Stores the file. One that overflowed keeps what fitted, unless that would cost an old file.
    pub fn complete(mut self, store: &mut dyn Store) -> Result<(), Status> {
        if !self.overflowed {
            fill_if_empty(&mut self.draft.data);
            return store.write(&self.draft);
        }
        if !self.overwrites() {
            store.abandon(&self.draft)?;
        }
        Err(Status::DiskFull)
    }
}

/// EOI needs a byte to travel with, so the 1541 makes an empty file a lone RETURN.
fn fill_if_empty(data: &mut Vec<u8>) {
    if data.is_empty() {
        data.push(RETURN);
    }
}
