//! The drive's RAM, for `M-W`, `M-R` and the `#` buffers.

/// A 1541 has 2 KB.
const PAGES: usize = 8;

/// Addresses beyond it read as zero.
pub struct Memory(pub Vec<[u8; 256]>);

impl Default for Memory {
    fn default() -> Memory {
        Memory(vec![[0; 256]; PAGES])
    }
}

impl Memory {
    pub fn page(&mut self, page: u8) -> &mut [u8; 256] {
        &mut self.0[usize::from(page)]
    }

    /// A `count` of zero means 256.
    pub fn read(&self, address: [u8; 2], count: Option<u8>) -> Vec<u8> {
        let first = usize::from(u16::from_le_bytes(address));
        let last = first + usize::from(count.unwrap_or(1).wrapping_sub(1));
        (first..=last)
            .map(|address| self.0.as_flattened().get(address).copied().unwrap_or(0))
            .collect()
    }

    pub fn write(&mut self, address: [u8; 2], data: &[u8]) {
        let cells = self.0.as_flattened_mut().iter_mut().skip(u16::from_le_bytes(address).into());
        cells.zip(data).for_each(|(cell, &byte)| *cell = byte);
    }
}
