//! Memory as the VIC sees it: 16 KB through its own address lines, and the colour RAM.

use super::timing::REFRESH;

/// What the VIC reads when it has nothing to fetch.
pub(super) const IDLE_ADDRESS: u16 = 0x3FFF;
/// ECM holds two address lines low, which leaves 64 characters.
pub(super) const ECM_LINES: u16 = 0x0600;
const MATRIX_LEN: usize = 0x400;
pub(super) const CHARACTER_SET_LEN: usize = 0x800;

/// Where one of a line's refresh cycles reads. The counter starts each frame at $FF and counts
/// down.
pub(super) fn refresh_address(line: u16, cycle: u8) -> u16 {
    let count = line * u16::from(REFRESH.len()) + u16::from(cycle - REFRESH.first);
    IDLE_ADDRESS - count % 0x100
}

pub(crate) struct VideoMemory<'a> {
    /// The 4 KB blocks at `$0000`, `$1000`, `$2000` and `$3000`.
    pub blocks: [&'a [u8; 0x1000]; 4],
    /// Whether the block at `$1000` is the character ROM.
    pub has_character_rom: bool,
    pub colours: &'a [u8; MATRIX_LEN],
    /// What the processor has on the data bus, in the cycles between BA falling and the VIC
    /// taking over.
    pub processor_data: u8,
}

impl VideoMemory<'_> {
    pub(super) fn read(&self, address: u16) -> u8 {
        self.blocks[usize::from((address >> 12) & 3)][usize::from(address & 0xFFF)]
    }

    /// The character set at `base`.
    pub(super) fn characters(&self, base: u16) -> &[u8; CHARACTER_SET_LEN] {
        let (sets, _) = self.blocks[usize::from((base >> 12) & 3)].as_chunks();
        &sets[usize::from(base) / CHARACTER_SET_LEN % 2]
    }

    /// The codes of the video matrix at `base`, and their colours, from the cell `vc` to the end.
    pub(super) fn matrix_from(&self, base: u16, vc: u16) -> (&[u8], &[u8]) {
        let (matrices, _) = self.blocks[usize::from((base >> 12) & 3)].as_chunks::<MATRIX_LEN>();
        let (codes, first) =
            (&matrices[usize::from(base) / MATRIX_LEN % 4], usize::from(vc) % MATRIX_LEN);
        (&codes[first..], &self.colours[first..])
    }

    pub(super) fn is_character_rom(&self, address: u16) -> bool {
        self.has_character_rom && (address >> 12) == 1
    }
}

/// The addresses, as the processor counts them, that the VIC may read while the processor runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct FetchSet {
    /// The range that holds the graphics.
    pub(super) start: u16,
    pub(super) len: u16,
}

impl FetchSet {
    /// The set moved to the bank that begins at `bank`.
    pub fn in_bank(self, bank: u16) -> Self {
        Self { start: self.start | bank, ..self }
    }

    /// The set also has the idle address of every bank, with ECM and without.
    #[inline(always)]
    pub fn contains(self, address: u16) -> bool {
        address.wrapping_sub(self.start) < self.len || may_be_idle_address(address)
    }
}

#[inline(always)]
pub(super) fn may_be_idle_address(address: u16) -> bool {
    ((address | ECM_LINES) & IDLE_ADDRESS) == IDLE_ADDRESS
}
