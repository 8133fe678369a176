//! The blocks of a 1541 disk, in the order of a `.d64` file.

use std::fmt;

use crate::drive::status::Status;

pub const BLOCK_LEN: usize = 256;
/// The tracks that the DOS formats and allocates.
pub const DOS_TRACKS: u8 = 35;
/// Speeders use five more.
const EXTENDED_TRACKS: u8 = 40;
/// The error byte of a sound block.
const NO_FAULT: u8 = 1;

/// A block's address. Tracks count from 1 and sectors from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub track: u8,
    pub sector: u8,
}

impl Block {
    /// The block that the first two of `bytes` name. Track 0 means none.
    pub fn linked_by(bytes: &[u8]) -> Option<Block> {
        (bytes[0] != 0).then_some(Block { track: bytes[0], sector: bytes[1] })
    }

    pub fn link(self) -> [u8; 2] {
        [self.track, self.sector]
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "track {}, sector {}", self.track, self.sector)
    }
}

/// The longer, outer tracks hold more.
pub fn sectors_on(track: u8) -> u8 {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn blocks_up_to(track: u8) -> usize {
    (1..=track).map(|track| usize::from(sectors_on(track))).sum()
}

/// A disk in memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Disk {
    tracks: u8,
    blocks: Vec<[u8; BLOCK_LEN]>,
    /// The disk controller's result for each block, or empty if the image records none.
    faults: Vec<u8>,
}

impl Disk {
    pub(super) fn unformatted() -> Disk {
        let blocks = vec![[0; BLOCK_LEN]; blocks_up_to(DOS_TRACKS)];
        Disk { tracks: DOS_TRACKS, blocks, faults: Vec::new() }
    }

    /// A `.d64` has no header: only its length tells the tracks, and whether error bytes follow.
    pub fn from_bytes(bytes: &[u8]) -> Option<Disk> {
        [DOS_TRACKS, EXTENDED_TRACKS].into_iter().find_map(|tracks| {
            let count = blocks_up_to(tracks);
            let (blocks, faults) = bytes.split_at_checked(count * BLOCK_LEN)?;
            (faults.is_empty() || faults.len() == count).then(|| Disk {
                tracks,
                blocks: blocks.as_chunks().0.to_vec(),
                faults: faults.to_vec(),
            })
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.blocks.as_flattened(), &self.faults].concat()
    }

    /// Clears every block, which also cures its faults.
    pub(super) fn erase(&mut self) {
        self.blocks.fill([0; BLOCK_LEN]);
        self.faults.fill(NO_FAULT);
    }

    /// The block's position in the image, or error 66.
    pub fn index(&self, block: Block) -> Result<usize, Status> {
        if !(1..=self.tracks).contains(&block.track) || block.sector >= sectors_on(block.track) {
            return Err(Status::IllegalBlock(block));
        }
        Ok(blocks_up_to(block.track - 1) + usize::from(block.sector))
    }

    /// The DOS error that the block's error byte stands for.
    fn fault(&self, index: usize) -> Option<u8> {
        match *self.faults.get(index)? {
            result @ 2..=11 => Some(result + 18),
            15 => Some(74),
            _ => None,
        }
    }

    pub fn read(&self, block: Block) -> Result<&[u8; BLOCK_LEN], Status> {
        let index = self.index(block)?;
        match self.fault(index) {
            // These arise only in writing.
            None | Some(25 | 26 | 28) => Ok(&self.blocks[index]),
            Some(code) => Err(Status::BadBlock(code, block)),
        }
    }

    pub fn write(&mut self, block: Block, data: &[u8; BLOCK_LEN]) -> Result<(), Status> {
        let index = self.index(block)?;
        match self.fault(index) {
            None => {}
            // Writing renews a block's data, but not its header.
            Some(22..=24) => self.faults[index] = NO_FAULT,
            Some(code) => return Err(Status::BadBlock(code, block)),
        }
        self.blocks[index] = *data;
        Ok(())
    }

    /// Changes part of a block.
    pub fn patch(&mut self, block: Block, offset: usize, bytes: &[u8]) -> Result<(), Status> {
        let mut data = *self.read(block)?;
        data[offset..][..bytes.len()].copy_from_slice(bytes);
        self.write(block, &data)
    }

    /// The blocks linked from `first` on. A link off the disk or back into the chain is error 66.
    pub fn chain(&self, first: Block) -> Result<Vec<Block>, Status> {
        self.walk(first).collect()
    }

    /// The readable blocks of a chain, and then the error that breaks it, if any.
    pub(super) fn walk(&self, first: Block) -> impl Iterator<Item = Result<Block, Status>> {
        let mut seen = vec![false; self.blocks.len()];
        let mut next = Some(first);
        std::iter::from_fn(move || {
            let block = next.take()?;
            Some(self.index(block).and_then(|index| {
                if std::mem::replace(&mut seen[index], true) {
                    return Err(Status::IllegalBlock(block));
                }
                next = Block::linked_by(self.read(block)?);
                Ok(block)
            }))
        })
    }
}
