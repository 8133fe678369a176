//! The registers that hold what the processor wrote, and the meaning of their bits.

use serde::{Deserialize, Serialize};

/// The registers repeat every 64 bytes.
pub(super) const REGISTER_MASK: u8 = 0x3F;

pub(super) const SPRITE_X_HIGH: u8 = 0x10;
pub(super) const CONTROL_1: u8 = 0x11;
pub(super) const RASTER: u8 = 0x12;
pub(super) const LIGHT_PEN_X: u8 = 0x13;
pub(super) const LIGHT_PEN_Y: u8 = 0x14;
pub(super) const SPRITE_ENABLE: u8 = 0x15;
pub(super) const CONTROL_2: u8 = 0x16;
pub(super) const SPRITE_EXPAND_Y: u8 = 0x17;
pub(super) const MEMORY_POINTERS: u8 = 0x18;
pub(super) const INTERRUPT_LATCH: u8 = 0x19;
pub(super) const INTERRUPT_ENABLE: u8 = 0x1A;
pub(super) const SPRITE_BEHIND: u8 = 0x1B;
pub(super) const SPRITE_MULTICOLOUR: u8 = 0x1C;
pub(super) const SPRITE_EXPAND_X: u8 = 0x1D;
pub(super) const SPRITE_COLLISIONS: u8 = 0x1E;
pub(super) const GRAPHICS_COLLISIONS: u8 = 0x1F;
pub(super) const BORDER_COLOUR: u8 = 0x20;
pub(super) const BACKGROUND_COLOUR: u8 = 0x21;
pub(super) const SPRITE_SHARED_COLOUR: u8 = 0x25;
pub(super) const SPRITE_COLOUR: u8 = 0x27;
pub(super) const LAST: u8 = 0x2E;
/// The registers that affect nothing but the colours in the picture.
pub(super) const COLOURING: [u8; 16] = {
    let mut registers = [SPRITE_BEHIND; 16];
    let mut register = BORDER_COLOUR;
    while register <= LAST {
        registers[(register - BORDER_COLOUR) as usize] = register;
        register += 1;
    }
    registers
};

// $D011
pub(super) const RASTER_BIT_8: u8 = 0x80;
const ECM: u8 = 0x40;
const BMM: u8 = 0x20;
const DEN: u8 = 0x10;
const RSEL: u8 = 0x08;
// $D016
const MCM: u8 = 0x10;
const CSEL: u8 = 0x08;
// Both
const SCROLL: u8 = 0x07;

/// The three bits that select the display mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mode {
    pub ecm: bool,
    pub bmm: bool,
    pub mcm: bool,
}

/// `$D000-$D03F`, in two halves because serde stops at arrays of 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Registers([[u8; 32]; 2]);

impl Registers {
    pub fn get(&self, register: u8) -> u8 {
        self.0.as_flattened()[usize::from(register & REGISTER_MASK)]
    }

    pub fn set(&mut self, register: u8, value: u8) {
        self.0.as_flattened_mut()[usize::from(register & REGISTER_MASK)] =
            value & !unconnected(register);
    }

    /// A sprite's bit in one of the registers that have a bit for each.
    pub fn sprite_flag(&self, register: u8, sprite: u8) -> bool {
        (self.get(register) & (1 << sprite)) != 0
    }

    pub fn sprite_x(&self, sprite: u8) -> u16 {
        (u16::from(self.sprite_flag(SPRITE_X_HIGH, sprite)) << 8) | u16::from(self.get(2 * sprite))
    }

    pub fn sprite_y(&self, sprite: u8) -> u8 {
        self.get(2 * sprite + 1)
    }

    /// Whether any sprite has this Y. This is asked in every line, so it compares all eight at once.
    #[inline(always)]
    pub fn has_sprite_y(&self, y: u8) -> bool {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        const ODD_BYTES: u64 = 0xFF00_FF00_FF00_FF00;
        let (words, _) = self.0[0].as_chunks();
        let [first, second] = [words[0], words[1]].map(u64::from_le_bytes);
        let differences =
            (((first & ODD_BYTES) >> 8) | (second & ODD_BYTES)) ^ (ONES * u64::from(y));
        // Subtracting 1 sets a byte's top bit, from clear, only if that byte or a lower one is zero.
        (differences.wrapping_sub(ONES) & !differences & (ONES << 7)) != 0
    }

    pub fn mode(&self) -> Mode {
        Mode {
            ecm: (self.get(CONTROL_1) & ECM) != 0,
            bmm: (self.get(CONTROL_1) & BMM) != 0,
            mcm: (self.get(CONTROL_2) & MCM) != 0,
        }
    }

    pub fn den(&self) -> bool {
        (self.get(CONTROL_1) & DEN) != 0
    }

    /// 25 rows rather than 24.
    pub fn rsel(&self) -> bool {
        (self.get(CONTROL_1) & RSEL) != 0
    }

    /// 40 columns rather than 38.
    pub fn csel(&self) -> bool {
        (self.get(CONTROL_2) & CSEL) != 0
    }

    pub fn x_scroll(&self) -> u8 {
        self.get(CONTROL_2) & SCROLL
    }

    /// Whether a text row starts on `line`, one of the conditions for a bad line.
    pub fn starts_row_on(&self, line: u16) -> bool {
        line % 8 == u16::from(self.get(CONTROL_1) & SCROLL)
    }

    /// The first line, from `line` on, on which a text row [starts](Self::starts_row_on).
    pub fn first_row_from(&self, line: u16) -> u16 {
        line + u16::from(self.get(CONTROL_1) & SCROLL).wrapping_sub(line) % 8
    }

    pub fn raster_compare(&self) -> u16 {
        (u16::from(self.get(CONTROL_1) & RASTER_BIT_8) << 1) | u16::from(self.get(RASTER))
    }

    pub fn matrix_base(&self) -> u16 {
        u16::from(self.get(MEMORY_POINTERS) & 0xF0) << 6
    }

    pub fn character_base(&self) -> u16 {
        u16::from(self.get(MEMORY_POINTERS) & 0x0E) << 10
    }

    pub fn bitmap_base(&self) -> u16 {
        self.character_base() & 0x2000
    }

    /// Whether a snapshot may hold this state.
    pub fn is_possible(&self) -> bool {
        (0..)
            .zip(self.0.as_flattened())
            .all(|(register, value)| (value & unconnected(register)) == 0)
    }
}

/// The bits of a register that do not exist, and read as 1.
pub(super) fn unconnected(register: u8) -> u8 {
    static UNCONNECTED: [u8; 64] = {
        let (mut bits, mut register) = ([0; 64], 0);
        while register <= REGISTER_MASK {
            bits[register as usize] = match register {
                CONTROL_2 => 0xC0,
                MEMORY_POINTERS => 0x01,
                INTERRUPT_LATCH => 0x70,
                INTERRUPT_ENABLE | BORDER_COLOUR..=LAST => 0xF0,
                0..BORDER_COLOUR => 0x00,
                _ => 0xFF,
            };
            register += 1;
        }
        bits
    };
    UNCONNECTED[usize::from(register & REGISTER_MASK)]
}

/// The registers before and after a write. A write reaches the units at different pixels of the
/// following cycle, so that cycle needs both versions. In every other span the two are equal.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub old: &'a Registers,
    pub new: &'a Registers,
}

impl<'a> Settings<'a> {
    #[inline(always)]
    pub fn new(before_access: &'a Option<Registers>, registers: &'a Registers) -> Self {
        Self { old: before_access.as_ref().unwrap_or(registers), new: registers }
    }

    #[inline(always)]
    pub fn changes_any<const N: usize>(self, registers: [u8; N]) -> bool {
        registers.into_iter().fold(0, |bits, it| bits | (self.old.get(it) ^ self.new.get(it))) != 0
    }

    /// The registers at `pixel`, for a unit that sees writes from pixel `arrival` on.
    pub fn at(self, pixel: u8, arrival: u8) -> &'a Registers {
        if pixel < arrival { self.old } else { self.new }
    }
}
