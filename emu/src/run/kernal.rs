//! What the host side knows of the KERNAL. Its documented addresses have their usual names.

/// The processor's I flag. The KERNAL sets it while it works on the keyboard buffer.
pub const INTERRUPT_DISABLE: u8 = 0x04;
/// Where its ROM begins.
pub const KERNAL_START: u16 = 0xE000;

/// The number of characters in the keyboard buffer.
pub const NDX: u16 = 0xC6;
/// Zero while the cursor blinks.
pub const BLNSW: u16 = 0xCC;
/// The countdown to the cursor's next change.
pub const BLNCT: u16 = 0xCD;
/// One while the cursor shows.
pub const BLNON: u16 = 0xCF;
/// The keyboard buffer.
pub const KEYD: u16 = 0x0277;
/// How many characters the keyboard buffer holds.
pub const KEYD_LEN: usize = 10;
/// Reads a character. BASIC reads its command lines through it.
pub const CHRIN: u16 = 0xFFCF;
/// Loads a file.
pub const LOAD: u16 = 0xFFD5;
