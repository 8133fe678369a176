//! What a machine is built from.

use crate::{CiaModel, SidModel, Video};

/// The choices that are fixed at power-on. The default is a PAL machine with the built-in firmware.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Config {
    /// The television standard.
    pub video: Video,
    /// The model of both CIAs.
    pub cia: CiaModel,
    /// The model of the sound chip.
    pub sid: SidModel,
    /// The firmware and the font.
    pub roms: Roms,
    /// Decides the power-on state of the SID's noise generators, from which programs draw random
    /// numbers. 0 is the state in which the chip usually comes up.
    pub seed: u64,
    /// Makes a write to `$D7FF` stop the machine with [`Stop::Exit`](crate::Stop::Exit).
    pub debug_cart: bool,
    /// How the chips keep up with the processor.
    pub stepping: Stepping,
}

/// The three ROMs. The default is the built-in set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roms {
    /// At `$E000`.
    pub kernal: Box<[u8; 8192]>,
    /// At `$A000`.
    pub basic: Box<[u8; 8192]>,
    /// The character generator, at `$D000`.
    pub chargen: Box<[u8; 4096]>,
}

impl Default for Roms {
    fn default() -> Self {
        Self {
            kernal: Box::new(*life64_assets::KERNAL),
            basic: Box::new(*life64_assets::BASIC),
            chargen: Box::new(*life64_assets::CHARGEN),
        }
    }
}

/// Two ways to run the same machine, with identical results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stepping {
    /// A chip catches up when it is accessed or could affect the processor.
    #[default]
    Lazy,
    /// Every chip is stepped in every cycle. Slow, and the reference for lazy mode.
    Eager,
}
