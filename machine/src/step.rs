//! One step of the processor, with every cycle made by the board.

use crate::Machine;
use crate::bus::Board;
use crate::cpu::{Attempt, Bus};

/// What a step did, as far as a trace needs to know.
#[derive(Default)]
pub(crate) struct Stepped {
    /// `None` for an interrupt sequence.
    pub opcode: Option<u8>,
    /// The cycles that were the processor's, which leaves out those in which it waited for the VIC.
    pub accesses: u64,
    /// The address of the latest load or store.
    pub data_address: Option<u16>,
}

impl Machine {
    /// Runs one instruction or interrupt sequence.
    #[inline(never)]
    pub(crate) fn step(&mut self) -> Stepped {
        let history = &mut self.debugger.history;
        if !self.cpu.is_at_instruction() {
            history.record_interrupt(self.cpu.s, self.cpu.pc);
        }
        let mut bus = Counted { board: &mut self.board, stepped: Stepped::default() };
        let mut ran = None;
        self.cpu.step_noting(&mut bus, |address, opcode| {
            history.record(address, opcode);
            ran = Some(opcode);
        });
        Stepped { opcode: ran, ..bus.stepped }
    }
}

/// The board, with a note of what the processor asks of it.
struct Counted<'a> {
    board: &'a mut Board,
    stepped: Stepped,
}

impl Bus for Counted<'_> {
    fn read(&mut self, address: u16) -> u8 {
        self.stepped.accesses += 1;
        self.board.read(address)
    }

    fn touch(&mut self, address: u16) {
        self.stepped.accesses += 1;
        self.board.touch(address);
    }

    fn read_data(&mut self, address: u16) -> u8 {
        self.stepped.accesses += 1;
        self.stepped.data_address = Some(address);
        self.board.read_data(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.stepped.accesses += 1;
        self.stepped.data_address = Some(address);
        self.board.write(address, value);
    }

    fn was_stalled(&self) -> bool {
        self.board.was_stalled()
    }

    fn interrupt_possible(&self) -> bool {
        self.board.interrupt_possible()
    }

    fn irq_sampled(&self, attempt: Attempt) -> bool {
        self.board.irq_sampled(attempt)
    }

    fn nmi_sampled(&self) -> bool {
        self.board.nmi_sampled()
    }

    fn acknowledge_nmi(&mut self) {
        self.board.acknowledge_nmi();
    }

    fn note_jam(&mut self) {
        self.board.note_jam();
    }
}
