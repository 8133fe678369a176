//! How the REU is connected: its registers in IO2, its IRQ, and its use of the bus during a
//! transfer.
//!
//! The write that starts a transfer is an instruction's last cycle, or the last but one of a
//! read-modify-write. So the run loop lets that instruction end, and then calls
//! [`run_dma`](Board::run_dma) instead of the processor until the transfer is over.

use super::schedule::UNSEEN_DATA;
use super::{Board, PORT_END};
use crate::expansion::{Ba, DmaBus, REU_REGISTERS, Reu};
use crate::vic::OWNS_BUS_AFTER;

/// A write here starts a transfer that is waiting for it, whatever the memory map shows.
pub(super) const TRIGGER: u16 = 0xFF00;
const IO2_PAGE: u8 = 0xDF;

/// Where an REU may be plugged in.
#[derive(Default)]
pub(super) struct ReuSocket {
    /// Taken out while it is master of the bus, so it does not answer its own accesses.
    pub reu: Option<Box<Reu>>,
    /// A copy of the REU's output, made by [`Board::wire_reu`].
    pub irq: bool,
    /// The cycle in which a transfer will begin, if one has just been started.
    first_cycle: Option<u64>,
}

impl ReuSocket {
    pub fn new(reu: Option<Reu>) -> Self {
        Self { reu: reu.map(Box::new), ..Self::default() }
    }
}

impl Board {
    /// Whether the REU has halted the processor.
    pub fn is_in_dma(&self) -> bool {
        self.socket.reu.as_ref().is_some_and(|reu| reu.dma())
    }

    /// Runs the transfer until it is over or `stop_at` has come.
    pub fn run_dma(&mut self) {
        let Some(mut reu) = self.socket.reu.take() else { return };
        self.socket.first_cycle = None;
        while reu.dma() && self.clock < self.stop_at {
            let quiet = self.run_quiet_cycles(&mut reu);
            self.clock += quiet + 1;
            if self.clock >= self.deadline {
                self.attend(UNSEEN_DATA);
            }
            self.step_reu(&mut reu);
        }
        self.socket.reu = Some(reu);
        self.wire_reu();
    }

    /// A short cut: does in one go the REU's work up to the next deadline, if that is a plain copy
    /// or a wait for the VIC. Returns how many cycles that covered.
    fn run_quiet_cycles(&mut self, reu: &mut Reu) -> u64 {
        let quiet = self.next_chip_deadline().min(self.stop_at).saturating_sub(self.clock + 1);
        match self.vic.chip.ba_low_cycles() {
            0 if quiet > 0 => reu.copy_block(quiet, &mut Mastered(self)),
            OWNS_BUS_AFTER.. => {
                reu.wait(quiet);
                quiet
            }
            _ => 0,
        }
    }

    fn step_reu(&mut self, reu: &mut Reu) {
        let vic = &self.vic.chip;
        let ba = Ba { low_cycles: vic.ba_low_cycles(), fell_late: vic.ba_fell_late() };
        reu.step(ba, &mut Mastered(self));
    }

    /// The REU's register at `address`, if it answers there.
    ///
    /// On real hardware the mirrors of the registers would clash with a cartridge that answers in
    /// IO2, as EasyFlash's RAM does. Here the cartridge wins at those addresses, so that both work.
    fn reu_register(&self, address: u16) -> Option<u8> {
        let [register, page] = address.to_le_bytes();
        let is_free = || self.peek_expansion(address, 0x00) != self.peek_expansion(address, 0xFF);
        let answers = self.socket.reu.is_some()
            && page == IO2_PAGE
            && self.memory.is_io(address)
            && (register < REU_REGISTERS || is_free());
        answers.then_some(register)
    }

    pub(super) fn peek_reu(&self, address: u16) -> Option<u8> {
        Some(self.socket.reu.as_ref()?.peek(self.reu_register(address)?))
    }

    pub(super) fn read_reu(&mut self, address: u16) -> Option<u8> {
        let register = self.reu_register(address)?;
        let value = self.socket.reu.as_mut()?.read(register);
        self.wire_reu();
        Some(value)
    }

    /// Lets the REU see one of the processor's writes. Returns whether it also reaches the rest of
    /// the machine.
    #[inline(never)]
    pub(super) fn offer_write_to_reu(&mut self, address: u16, value: u8) -> bool {
        let register = self.reu_register(address);
        if register.is_none() && address != TRIGGER {
            return true;
        }
        let Some(mut reu) = self.socket.reu.take() else { return true };
        // DMA takes the processor off the bus at once, so the second write of a read-modify-write
        // goes nowhere, and its cycle is the transfer's first (`REU/rmw-trigger`).
        let is_cut_off = self.socket.first_cycle.take() == Some(self.clock);
        let was_in_dma = reu.dma();
        match register {
            _ if is_cut_off => self.step_reu(&mut reu),
            Some(register) => reu.write(register, value),
            None if reu.awaits_trigger() => reu.start(),
            None => {}
        }
        if reu.dma() && !was_in_dma {
            self.socket.first_cycle = Some(self.clock + 1);
            self.stop_at = 0;
        }
        self.socket.reu = Some(reu);
        self.wire_reu();
        !is_cut_off
    }

    /// Updates the board from the REU's outputs. Call it after anything that may have changed them.
    pub(super) fn wire_reu(&mut self) {
        let Some(reu) = &self.socket.reu else { return };
        self.socket.irq = reu.irq();
        self.update_lines();
    }

    pub(super) fn reset_reu(&mut self) {
        if let Some(reu) = &mut self.socket.reu {
            reu.reset();
        }
        self.socket.first_cycle = None;
        self.wire_reu();
    }
}

/// The board with the REU as its master. The processor port is inside the processor, so the REU
/// finds RAM at `$00` and `$01` (`REU/cpuport`).
struct Mastered<'a>(&'a mut Board);

impl DmaBus for Mastered<'_> {
    fn read(&mut self, address: u16) -> u8 {
        let Self(board) = self;
        if board.memory.is_io(address) {
            board.read_register(address)
        } else {
            board.memory.read(address)
        }
    }

    fn write(&mut self, address: u16, value: u8) {
        let Self(board) = self;
        if address < PORT_END {
            board.poke_ram(address, value)
        } else {
            board.store(address, value)
        }
    }

    fn plain_bytes(&self, address: u16, len: usize) -> &[u8] {
        let bytes = self.0.memory.rest_of_block(address);
        &bytes[..len.min(bytes.len())]
    }

    fn plain_ram(&mut self, address: u16, len: usize) -> &mut [u8] {
        let Self(board) = self;
        let len =
            (address..=u16::MAX).take(len).take_while(|&at| !board.store_needs_care(at)).count();
        &mut board.memory.ram_mut()[usize::from(address)..][..len]
    }
}
