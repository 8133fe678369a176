//! A folder's directory laid out as the blocks of a disk, for programs that read `$` as a file.

use crate::drive::name::Name;
use crate::drive::store::{BLOCK_DATA_LEN, Directory};

const FORMAT_1541: u8 = b'A';
/// Offsets in the header block, not counting its link.
const TITLE_AT: usize = 142;
const ENTRIES_PER_BLOCK: usize = 8;
const ENTRY_STRIDE: usize = 32;
/// Offsets in an entry, from its type byte.
const NAME_AT: usize = 3;
const BLOCKS_AT: usize = 28;
const CLOSED: u8 = 0x80;
const LOCKED: u8 = 0x40;

/// The allocation map and the files' tracks and sectors are zero, as a folder has none.
pub fn directory_file(directory: &Directory) -> Vec<u8> {
    const PAD: u8 = Name::PADDING;
    let mut file = vec![FORMAT_1541];
    file.resize(TITLE_AT, 0);
    file.extend([&directory.title.padded(PAD)[..], &[PAD; 2], &directory.id, &[PAD; 4]].concat());
    let entry_blocks = directory.entries.len().div_ceil(ENTRIES_PER_BLOCK).max(1);
    file.resize((1 + entry_blocks) * BLOCK_DATA_LEN, 0);

    let blocks = file.chunks_mut(BLOCK_DATA_LEN).skip(1);
    let slots = blocks.flat_map(|block| block.chunks_mut(ENTRY_STRIDE));
    for (slot, entry) in slots.zip(&directory.entries) {
        slot[0] = entry.file_type as u8 | CLOSED | if entry.locked { LOCKED } else { 0 };
        slot[NAME_AT..][..Name::MAX_LEN].copy_from_slice(&entry.name.padded(PAD));
        slot[BLOCKS_AT..][..2].copy_from_slice(&entry.blocks.to_le_bytes());
    }
    file
}
