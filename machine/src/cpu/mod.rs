//! The 6510's processor core.
//!
//! It runs whole instructions and makes exactly one [`Bus`] call per cycle, dummy accesses
//! included, so the bus alone keeps time. The on-chip I/O port belongs to the bus.

mod addressing;
mod alu;
mod control;
mod decode;
pub(crate) mod opcode;
mod status;
#[cfg(test)]
mod tests;
mod undocumented;

use serde::{Deserialize, Serialize};

pub(crate) use status::Status;

const STACK_PAGE: u8 = 0x01;
/// The address to which the stack pointer is added.
pub(crate) const STACK: u16 = u16::from_le_bytes([0, STACK_PAGE]);

/// The length of the longest instruction.
pub(crate) const CODE_LEN: u8 = 3;

/// What the processor is wired to. Each read and each write is one cycle.
///
/// The hardware has only one kind of read. The processor here says what each is for, which lets a
/// bus save work, and lets watchpoints ignore what the program did not ask for.
pub(crate) trait Bus: Sized {
    /// What messages call the processor.
    const PROCESSOR: &str = "the processor";

    /// Reads a byte, after waiting for as long as RDY is low.
    fn read(&mut self, address: u16) -> u8;

    /// A read of the opcode or of one of the two bytes after it, in an instruction's first three
    /// cycles. A sprint makes it without any test.
    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A dummy read: the processor drops the byte, but a chip may still notice the access.
    #[inline(always)]
    fn touch(&mut self, address: u16) {
        self.read(address);
    }

    /// A read of a byte that the program asked for: an operand in memory, a pointer, or a byte
    /// pulled from the stack.
    #[inline(always)]
    fn read_data(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// Writes a byte. RDY cannot hold up a write.
    fn write(&mut self, address: u16, value: u8);

    /// Whether RDY held up the latest access.
    fn was_stalled(&self) -> bool;

    /// A quick test that is true whenever `irq_sampled` or `nmi_sampled` might be.
    fn interrupt_possible(&self) -> bool;

    /// Whether IRQ was low in the cycle before the given attempt at the latest access.
    fn irq_sampled(&self, attempt: Attempt) -> bool;

    /// Whether NMI fell before the latest access and has not been acknowledged.
    fn nmi_sampled(&self) -> bool;

    /// Clears the NMI edge detector.
    fn acknowledge_nmi(&mut self);

    /// Tells that a JAM opcode has stopped the processor.
    fn note_jam(&mut self) {}

    /// Has `cpu` run the rest of an undocumented instruction. A bus may pass that on to another.
    #[inline(always)]
    fn run_undocumented(&mut self, cpu: &mut Cpu, opcode: u8) {
        cpu.execute_undocumented(self, opcode);
    }
}

/// Which attempts at a read count for a poll. While RDY is low the processor repeats its read, and
/// polls for interrupts each time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    First,
    Any,
}

/// What the processor does next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Next {
    Instruction,
    Interrupt,
    #[default]
    Reset,
    /// A JAM opcode has stopped the processor. Only a reset starts it again (`CPU/cpujam`).
    Jammed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cpu {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub pc: u16,
    pub p: Status,
    next: Next,
}

impl Cpu {
    /// Whether the next step runs the instruction at `pc`.
    pub fn is_at_instruction(&self) -> bool {
        self.next == Next::Instruction
    }

    /// Makes the next step a reset.
    pub fn reset(&mut self) {
        self.next = Next::Reset;
    }

    /// Has the next step run the instruction at `address`.
    pub fn jump(&mut self, address: u16) {
        (self.pc, self.next) = (address, Next::Instruction);
    }

    pub fn is_jammed(&self) -> bool {
        self.next == Next::Jammed
    }

    pub fn is_resetting(&self) -> bool {
        self.next == Next::Reset
    }

    #[cfg(test)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        self.step_noting(bus, |_, _| {});
    }

    /// Runs one instruction or one interrupt sequence, or waits one cycle when jammed. An
    /// instruction's address and opcode are given to `note`.
    #[inline(always)]
    pub fn step_noting(&mut self, bus: &mut impl Bus, note: impl FnOnce(u16, u8)) {
        if self.is_at_instruction() {
            self.run_instruction(bus, note);
        } else {
            self.step_exception(bus);
        }
    }

    /// As [`step_noting`](Self::step_noting), for a processor that is known to be at an
    /// instruction.
    #[inline(always)]
    pub fn run_instruction(&mut self, bus: &mut impl Bus, note: impl FnOnce(u16, u8)) {
        let address = self.pc;
        let opcode = self.fetch(bus);
        note(address, opcode);
        self.execute(bus, opcode);
    }

    #[inline(always)]
    fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = bus.read_code(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    /// A cycle of internal work, in which the byte after the opcode is read and ignored.
    #[inline(always)]
    fn idle(&self, bus: &mut impl Bus) {
        bus.read_code(self.pc);
    }

    #[inline(always)]
    fn stack_top(&self) -> u16 {
        u16::from_le_bytes([self.s, STACK_PAGE])
    }

    #[inline(always)]
    fn push(&mut self, bus: &mut impl Bus, value: u8) {
        bus.write(self.stack_top(), value);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.s = self.s.wrapping_add(1);
        bus.read_data(self.stack_top())
    }

    /// The first pull of an instruction needs two cycles to get the stack pointer ready.
    #[inline(always)]
    fn first_pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.idle(bus);
        bus.touch(self.stack_top());
        self.pull(bus)
    }
}
