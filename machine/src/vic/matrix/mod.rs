//! The video matrix: bad lines, the counters VC and RC, and the fetches of text and bitmap data.

mod ahead;

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::memory::{CHARACTER_SET_LEN, ECM_LINES, IDLE_ADDRESS, VideoMemory};
use super::registers::{Registers, Settings};
use super::timing::{Cycles, GRAPHICS_FETCH, MATRIX_FETCH, ROW_END, ROW_START, SLOTS, Span};

/// Bad lines can happen from this line on, if DEN is set at some time during it
/// (`VICII/dentest`).
const FIRST_DMA_LINE: u16 = 0x30;
const LAST_DMA_LINE: u16 = 0xF7;
const VC_MASK: u16 = 0x3FF;
/// RC's value in the last line of a text row.
const LAST_RC: u8 = 7;
/// Where an idle g-access reads if a bad line begins in the same cycle (`VICII/vsp-tester`).
const LATE_BAD_LINE_ADDRESS: u16 = 0x38FF;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Matrix {
    bad_lines_allowed: bool,
    bad_line: bool,
    /// The display state, as against the idle state.
    displaying: bool,
    vc_base: u16,
    vc: u16,
    rc: u8,
    vmli: u8,
    /// The 40 codes and colours of the current text row. They are in two halves because serde
    /// handles arrays of at most 32.
    row: [[(u8, u8); 20]; 2],
}

/// What [`Matrix::run`] needs to know about a span.
pub(super) struct Fetches<'a> {
    pub span: Span,
    /// The cycles of `span` whose graphics are needed. In the others, only the counters move.
    pub wanted: Span,
    /// The cycles in which the VIC owns the bus, and so can use phase 2.
    pub owned: Cycles,
    pub settings: Settings<'a>,
    pub memory: &'a VideoMemory<'a>,
}

impl Matrix {
    pub fn is_bad_line(&self) -> bool {
        self.bad_line
    }

    pub fn start_frame(&mut self) {
        self.vc_base = 0;
        self.vc = 0;
    }

    /// DEN is looked at in every cycle of the first line, and once more as that line ends.
    pub fn sample_den(&mut self, registers: &Registers, raster: u16) {
        self.bad_lines_allowed |= raster == FIRST_DMA_LINE && registers.den();
        self.bad_lines_allowed &= raster <= LAST_DMA_LINE;
    }

    /// The bad line condition, which is tested in every cycle.
    pub fn test_bad_line(&mut self, registers: &Registers, raster: u16) {
        self.sample_den(registers, raster);
        self.bad_line = self.bad_lines_allowed && registers.starts_row_on(raster);
    }

    /// Makes the accesses of a span, and leaves in `cells` what each wanted g-access brought.
    /// Returns all their bits ORed together.
    #[inline(always)]
    pub fn run(&mut self, fetches: &Fetches, cells: &mut [Cell; SLOTS]) -> u8 {
        let span = fetches.span;
        self.begin(span);
        if span.contains(ROW_START) {
            self.vc = self.vc_base;
            self.vmli = 0;
            if self.bad_line {
                self.rc = 0;
            }
        }
        if self.bad_line {
            self.fetch_codes(fetches);
        }
        let bits = self.fetch_graphics(fetches, cells);
        self.displaying |= self.bad_line;
        if span.contains(ROW_END) {
            self.end_row();
        }
        bits
    }

    /// The first part of [`run`](Self::run), and all of it before the cycle [`ROW_START`].
    #[inline(always)]
    pub fn begin(&mut self, span: Span) {
        // A bad line that begins in mid-line is too late for the g-access of its first cycle.
        self.displaying |= self.bad_line && span.first < GRAPHICS_FETCH.first;
    }

    /// Moves the counters as [`run`](Self::run) would in a whole line that is not a bad line.
    pub fn pass_line(&mut self) {
        self.vmli = if self.displaying { GRAPHICS_FETCH.len() } else { 0 };
        self.vc = (self.vc_base + u16::from(self.vmli)) & VC_MASK;
        self.end_row();
    }

    /// What happens in the cycle [`ROW_END`].
    pub fn end_row(&mut self) {
        if self.rc == LAST_RC {
            self.vc_base = self.vc;
            self.displaying = self.bad_line;
        }
        if self.displaying {
            self.rc = (self.rc + 1) % 8;
        }
    }

    /// The c-accesses. Each fetches for the g-access of the next cycle.
    #[inline(never)]
    fn fetch_codes(&mut self, &Fetches { span, owned, settings, memory, .. }: &Fetches) {
        let span = span.within(MATRIX_FETCH);
        if span.is_empty() {
            return;
        }
        // If this cycle has a g-access too, that moves the counters on before the c-access.
        let ahead = u8::from(self.displaying && GRAPHICS_FETCH.contains(span.first));
        let base = settings.new.matrix_base();
        let row = &mut self.row.as_flattened_mut()[usize::from(self.vmli + ahead)..];
        let row = row.iter_mut().take(span.len().into());
        let vc = self.vc + u16::from(ahead);
        let owned = (owned >> span.first) as u64;
        let (codes, colours) = memory.matrix_from(base, vc);
        // Usually the VIC has the bus all the time and VC does not wrap round, which makes it a copy.
        if owned.trailing_ones() >= span.len().into() && codes.len() >= row.len() {
            return row
                .zip(codes.iter().zip(colours))
                .for_each(|(to, from)| *to = (*from.0, *from.1));
        }
        for (column, entry) in (0..).zip(row) {
            *entry = match (owned >> column) & 1 {
                // The bad line began late, and the processor still has the bus. This makes the
                // three grey columns at the left of an FLI picture (`VICII/flibug`).
                0 => (0xFF, memory.processor_data & 0x0F),
                _ => {
                    let (codes, colours) = memory.matrix_from(base, vc + column);
                    (codes[0], colours[0])
                }
            };
        }
    }

    /// The g-accesses.
    #[inline(always)]
    fn fetch_graphics(&mut self, fetches: &Fetches, cells: &mut [Cell; SLOTS]) -> u8 {
        let &Fetches { span, wanted, settings, memory, .. } = fetches;
        let span = span.within(GRAPHICS_FETCH);
        if span.is_empty() {
            return 0;
        }
        if !self.displaying {
            let address = if self.bad_line { LATE_BAD_LINE_ADDRESS } else { IDLE_ADDRESS };
            let bits = memory.read(address & ecm_mask(settings.new));
            for cycle in span.within(wanted).iter() {
                cells[usize::from(cycle)] = Cell { bits, code: 0, colour: 0 };
            }
            return bits;
        }
        let wanted = span.within(wanted);
        let skipped = wanted.first - span.first;
        let row = &self.row.as_flattened()[usize::from(self.vmli + skipped)..];
        let cells = &mut cells[usize::from(wanted.first)..=usize::from(wanted.last)];
        let (registers, vc) = (settings.new, self.vc + u16::from(skipped));
        // Each kind of access gets a loop of its own, with nothing else in it.
        #[inline(always)]
        fn fill(cells: &mut [Cell], row: &[(u8, u8)], bits: impl Fn(u16, u8) -> u8) -> u8 {
            let mut all = 0;
            for (column, (cell, &(code, colour))) in cells.iter_mut().zip(row).enumerate() {
                *cell = Cell { bits: bits(column as u16, code), code, colour };
                all |= cell.bits;
            }
            all
        }
        let address = self.addressing(registers, registers.mode().bmm);
        let bits = match (settings.old.mode().bmm, registers.mode().bmm) {
            (false, false) => {
                let characters = memory.characters(registers.character_base());
                fill(cells, row, |_, code| {
                    characters[usize::from(address(0, code)) % CHARACTER_SET_LEN]
                })
            }
            (true, true) => fill(cells, row, |column, _| memory.read(address(vc + column, 0))),
            _ => fill(cells, row, |_, code| memory.read(self.switching_address(fetches, vc, code))),
        };
        self.vmli += span.len();
        self.vc = (self.vc + u16::from(span.len())) & VC_MASK;
        bits
    }

    /// The function that gives a g-access its address, from VC and the character code.
    #[inline(always)]
    fn addressing(&self, registers: &Registers, bmm: bool) -> impl Fn(u16, u8) -> u16 + use<> {
        let base = if bmm { registers.bitmap_base() } else { registers.character_base() };
        let (base, mask) = (base | u16::from(self.rc), ecm_mask(registers));
        move |vc, code| (base | (if bmm { vc & VC_MASK } else { code.into() } << 3)) & mask
    }

    /// The address of the g-access just after BMM has changed.
    #[cold]
    fn switching_address(
        &self,
        &Fetches { settings, memory, .. }: &Fetches,
        vc: u16,
        code: u8,
    ) -> u16 {
        let address =
            |registers: &Registers| self.addressing(registers, registers.mode().bmm)(vc, code);
        let (before, after) = (address(settings.old), address(settings.new));
        if !memory.is_character_rom(before) && memory.is_character_rom(after) {
            // The address is mixed: its low byte was latched before BMM changed.
            (after & 0xFF00) | (before & 0x00FF)
        } else {
            // Setting BMM acts at once, but clearing it acts a cycle later. Either way, this access
            // is one of bitmap mode.
            self.addressing(settings.new, true)(vc, code)
        }
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self, cycle: u8) -> bool {
        let fetched = if cycle < ROW_START {
            GRAPHICS_FETCH.len()
        } else {
            (cycle + 1).saturating_sub(GRAPHICS_FETCH.first).min(GRAPHICS_FETCH.len())
        };
        (self.vc | self.vc_base) <= VC_MASK
            && self.rc < 8
            && self.vmli <= fetched
            && self.row.as_flattened().iter().all(|&(_, colour)| colour < 16)
    }
}

fn ecm_mask(registers: &Registers) -> u16 {
    if registers.mode().ecm { !ECM_LINES } else { !0 }
}
