//! Files as chains of blocks.

use super::directory::RawEntry;
use super::disk::{BLOCK_LEN, Block, Disk};
use crate::drive::status::Status;
use crate::drive::store::{BLOCK_DATA_LEN, Draft, Entry, LINK_LEN};

impl Disk {
    fn data_chain(&self, slot: usize) -> Result<Vec<Block>, Status> {
        self.entry(slot)?.first_block().map_or(Ok(Vec::new()), |first| self.chain(first))
    }

    pub(super) fn contents(&self, slot: usize) -> Result<Vec<u8>, Status> {
        let mut contents = Vec::new();
        for block in self.data_chain(slot)? {
            let data = self.read(block)?;
            // In place of a link, the last block has the position of its last byte.
            let last = if data[0] == 0 { usize::from(data[1]) } else { BLOCK_LEN - 1 };
            contents.extend(data.iter().take(last + 1).skip(LINK_LEN));
        }
        Ok(contents)
    }

    /// Writes `draft`, in place of `old` if given. As on a 1541, a file that only grows keeps its
    /// blocks, while any other gets new ones before the old are freed.
    pub(super) fn write_file(
        &mut self,
        draft: &Draft,
        old: Option<&Entry>,
        closed: bool,
    ) -> Result<(), Status> {
        let slot = old.map_or_else(|| self.vacant_slot(), |old| Ok(old.slot))?;
        let mut chain = Vec::new();
        if old.is_some_and(|old| self.only_grows(old, draft)) {
            chain = self.data_chain(slot)?;
        }
        let len = draft.data.len().div_ceil(BLOCK_DATA_LEN).max(1);
        chain.truncate(len);
        self.grow(&mut chain, len)?;

        let mut parts = draft.data.chunks(BLOCK_DATA_LEN);
        for (index, &block) in chain.iter().enumerate() {
            let part = parts.next().unwrap_or_default();
            let link = chain.get(index + 1).map_or([0, part.len() as u8 + 1], |next| next.link());
            self.patch(block, 0, &[&link, part].concat())?;
        }
        let mut entry = RawEntry::new(&draft.name, draft.file_type, closed, chain[0]);
        if closed {
            entry.set(RawEntry::BLOCKS_AT, &(len as u16).to_le_bytes());
        }
        self.replace_entry(slot, &entry)?;
        chain.into_iter().try_for_each(|block| self.allocate(block))
    }

    /// Whether `draft` continues `old`, in blocks that no other entry shares.
    fn only_grows(&self, old: &Entry, draft: &Draft) -> bool {
        let mut without = self.clone();
        old.closed
            && self.contents(old.slot).is_ok_and(|data| draft.data.starts_with(&data))
            && without.set_entry(old.slot, &RawEntry::default()).is_ok()
            && self.data_chain(old.slot).is_ok_and(|chain| {
                let others = without.blocks_in_use();
                !chain.iter().any(|block| others.contains(block))
            })
    }

    /// Only the type is cleared, so that tools can bring the file back.
    pub(super) fn scratch(&mut self, slot: usize) -> Result<(), Status> {
        let mut entry = self.entry(slot)?;
        entry.set(RawEntry::TYPE_AT, &[0]);
        self.replace_entry(slot, &entry)
    }

    /// Frees the blocks of the file that was in `slot`, but none that another file reaches too.
    fn replace_entry(&mut self, slot: usize, entry: &RawEntry) -> Result<(), Status> {
        let old = self.files().find(|&(at, _)| at == slot);
        let chains = old.into_iter().flat_map(|(_, old)| old.chains());
        let blocks: Vec<_> = chains.flat_map(|first| self.walk(first).flatten()).collect();
        self.set_entry(slot, entry)?;
        let in_use = self.blocks_in_use();
        let mut unused = blocks.into_iter().filter(|block| !in_use.contains(block));
        unused.try_for_each(|block| self.free(block))
    }

    /// Drops the unclosed files and builds the BAM anew. A broken chain stops it.
    pub(super) fn validate(&mut self) -> Result<(), Status> {
        self.directory_blocks()?;
        for (slot, entry) in self.files().collect::<Vec<_>>() {
            if entry.is_closed() {
                self.data_chain(slot)?;
            } else {
                self.scratch(slot)?;
            }
        }
        self.free_all()?;
        self.blocks_in_use().into_iter().try_for_each(|block| self.allocate(block))
    }
}
