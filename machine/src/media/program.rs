//! Programs: the `.prg` format, and starting one as LOAD and RUN would.

use crate::Machine;

const MEMORY_SIZE: usize = 0x1_0000;

// Variables of the KERNAL and of BASIC.
const VARTAB: u16 = 0x2D;
const STATUS: u16 = 0x90;
const EAL: u16 = 0xAE;
const DEVICE: u16 = 0xBA;
const KEY_COUNT: u16 = 0xC6;
const KEY_BUFFER: u16 = 0x0277;

const END_OF_FILE: u8 = 0x40;
const DRIVE: u8 = 8;
const RUN: &[u8] = b"RUN\r";

/// Bytes, and the address that they load to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    address: u16,
    bytes: Vec<u8>,
}

/// Why a file is not a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramError {
    /// There is nothing to load.
    #[error("a program is a 2-byte load address and at least one more byte, but this has only {0}")]
    TooShort(usize),
    /// It runs past `$FFFF`.
    #[error("its {length} bytes do not fit between the load address ${address:04X} and $FFFF")]
    TooLong {
        /// The load address.
        address: u16,
        /// The number of bytes after the load address.
        length: usize,
    },
}

impl Program {
    /// Reads a `.prg` file: a load address, low byte first, then the bytes.
    pub fn from_prg(file: &[u8]) -> Result<Self, ProgramError> {
        let [low, high, bytes @ ..] = file else {
            return Err(ProgramError::TooShort(file.len()));
        };
        let (address, length) = (u16::from_le_bytes([*low, *high]), bytes.len());
        if length == 0 {
            return Err(ProgramError::TooShort(file.len()));
        }
        if usize::from(address) + length > MEMORY_SIZE {
            return Err(ProgramError::TooLong { address, length });
        }
        Ok(Self { address, bytes: bytes.to_vec() })
    }
}

impl Machine {
    /// Loads `program` as `LOAD"...",8,1` would and puts `RUN` in the keyboard buffer. Call it when
    /// [`run`](Self::run) has returned [`Stop::Ready`](crate::Stop::Ready).
    pub fn start_program(&mut self, program: &Program) {
        let end = program.address.wrapping_add(program.bytes.len() as u16).to_le_bytes();
        self.poke_all(program.address, &program.bytes);
        self.poke_all(VARTAB, &end);
        self.poke_all(EAL, &end);
        self.poke(STATUS, END_OF_FILE);
        self.poke(DEVICE, DRIVE);
        self.poke_all(KEY_BUFFER, RUN);
        self.poke(KEY_COUNT, RUN.len() as u8);
    }

    fn poke_all(&mut self, start: u16, bytes: &[u8]) {
        for (address, &byte) in (start..=u16::MAX).zip(bytes) {
            self.poke(address, byte);
        }
    }
}
