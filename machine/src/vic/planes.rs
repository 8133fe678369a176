//! Many pixels of a shift register at once, for the fast paths of graphics and sprites.

/// Up to 64 pixels, each with a value of two bits. One word has all the high bits and the other all
/// the low bits. The first pixel is bit 63.
#[derive(Clone, Copy)]
pub(super) struct Planes {
    pub high: u64,
    pub low: u64,
}

const FIRST_OF_PAIRS: u64 = 0xAAAA_AAAA_AAAA_AAAA;

impl Planes {
    /// The pixels of `bits` taken two at a time, each pair two pixels wide.
    #[inline(always)]
    pub fn of_pairs(bits: u64) -> Self {
        let (high, low) = (bits & FIRST_OF_PAIRS, bits & !FIRST_OF_PAIRS);
        Self { high: high | (high >> 1), low: low | (low << 1) }
    }

    /// Eight pixels, given their high and their low bits.
    pub fn of_eight((high, low): (u8, u8)) -> Self {
        Self { high: u64::from(high) << 56, low: u64::from(low) << 56 }
    }

    /// These pixels, after `count` transparent ones.
    pub fn indented(self, count: u32) -> Self {
        Self { high: self.high >> count, low: self.low >> count }
    }

    /// Only the pixels of the first so many `cycles`.
    pub fn cut(self, cycles: u8) -> Self {
        let kept = !u64::MAX.unbounded_shr(8 * u32::from(cycles));
        Self { high: self.high & kept, low: self.low & kept }
    }

    /// These pixels, with one more put in front of them.
    pub fn after(self, pixel: u8) -> Self {
        Self {
            high: (u64::from(pixel >> 1) << 63) | (self.high >> 1),
            low: (u64::from(pixel & 1) << 63) | (self.low >> 1),
        }
    }

    /// The first 32 pixels, each twice as wide.
    #[inline(always)]
    pub fn doubled(self) -> Self {
        static DOUBLED: [u16; 256] = {
            let (mut doubled, mut bits) = ([0; 256], 1_usize);
            while bits < 256 {
                doubled[bits] = doubled[bits & (bits - 1)] | (0b11 << (2 * bits.trailing_zeros()));
                bits += 1;
            }
            doubled
        };
        let double = |plane: u64| {
            let bytes = plane.to_be_bytes().into_iter().take(4);
            bytes.fold(0, |wide, byte| (wide << 16) | u64::from(DOUBLED[usize::from(byte)]))
        };
        Self { high: double(self.high), low: if self.low == 0 { 0 } else { double(self.low) } }
    }

    /// The value of the pixel at `index`.
    pub fn pixel(self, index: u32) -> u8 {
        ((((self.high << index) >> 63) << 1) | ((self.low << index) >> 63)) as u8
    }

    /// The high and low bits of the first eight pixels.
    #[inline(always)]
    pub fn first_eight(self) -> (u8, u8) {
        ((self.high >> 56) as u8, (self.low >> 56) as u8)
    }
}
