//! Control flow: branches, subroutines, the stack instructions and interrupts.
//!
//! The processor polls for interrupts in an instruction's last cycle, and sees the lines as they
//! were a cycle earlier. The exceptions are noted where they are made.

use super::addressing::without_carry;
use super::status::BREAK;
use super::{Attempt, Bus, Cpu, Next};

const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;
/// What a jammed processor leaves on the address bus.
const JAMMED_ADDRESS: u16 = 0xFFFF;

impl Cpu {
    #[inline(always)]
    pub(super) fn poll(&mut self, bus: &impl Bus) {
        self.poll_during(bus, Attempt::Any);
    }

    #[inline(always)]
    fn poll_during(&mut self, bus: &impl Bus, attempt: Attempt) {
        if bus.interrupt_possible()
            && (bus.nmi_sampled() || (!self.p.interrupt_disable && bus.irq_sampled(attempt)))
        {
            self.next = Next::Interrupt;
        }
    }

    /// The I flag is cleared just after the poll, so a waiting IRQ is taken only after the next
    /// instruction. But a stall repeats the poll, and the repeated one sees the cleared flag.
    #[inline(always)]
    pub(super) fn cli(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.p.interrupt_disable &= !bus.was_stalled();
        self.poll(bus);
        self.p.interrupt_disable = false;
    }

    /// The I flag is set just after the poll. So an IRQ can still be taken after SEI, and the flags
    /// that it pushes then have I set.
    #[inline(always)]
    pub(super) fn sei(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.poll_during(bus, Attempt::First);
        self.p.interrupt_disable = true;
    }

    #[inline(always)]
    pub(super) fn pha(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.push(bus, self.a);
    }

    #[inline(always)]
    pub(super) fn pla(&mut self, bus: &mut impl Bus) {
        let value = self.first_pull(bus);
        self.lda(value);
    }

    #[inline(always)]
    pub(super) fn php(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.push(bus, u8::from(self.p) | BREAK);
    }

    /// The flags arrive in the last cycle, too late for the poll.
    #[inline(always)]
    pub(super) fn plp(&mut self, bus: &mut impl Bus) {
        let flags = self.first_pull(bus);
        self.poll(bus);
        self.p = flags.into();
    }

    /// A branch polls in its second cycle, and again only if it crosses a page. So a taken branch
    /// within the page delays an interrupt that arrives during it (`interrupts/branchquirk`).
    #[inline(always)]
    pub(super) fn branch(&mut self, bus: &mut impl Bus, taken: bool) {
        let offset = self.fetch(bus).cast_signed();
        self.poll(bus);
        if taken {
            self.idle(bus);
            let target = self.pc.wrapping_add_signed(offset.into());
            let early = without_carry(self.pc, target);
            if early != target {
                bus.touch(early);
                self.poll(bus);
            }
            self.pc = target;
        }
    }

    #[inline(always)]
    pub(super) fn jmp_indirect(&mut self, bus: &mut impl Bus) {
        let pointer = self.fetch_word(bus);
        self.pc = Self::read_pointer(bus, pointer);
    }

    /// The target's high byte is fetched last, after the pushes (`CPU/jsrselfmod`). So the address
    /// on the stack is that of this byte, one before the next instruction.
    #[inline(always)]
    pub(super) fn jsr(&mut self, bus: &mut impl Bus) {
        let low = self.fetch(bus);
        bus.touch(self.stack_top());
        self.push_pc(bus);
        self.pc = u16::from_le_bytes([low, bus.read(self.pc)]);
    }

    #[inline(always)]
    pub(super) fn rts(&mut self, bus: &mut impl Bus) {
        self.pc = u16::from_le_bytes([self.first_pull(bus), self.pull(bus)]);
        bus.touch(self.pc);
        self.pc = self.pc.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn rti(&mut self, bus: &mut impl Bus) {
        self.p = self.first_pull(bus).into();
        self.pc = u16::from_le_bytes([self.pull(bus), self.pull(bus)]);
    }

    #[inline(always)]
    pub(super) fn brk(&mut self, bus: &mut impl Bus) {
        self.fetch(bus);
        self.enter_handler(bus, BREAK);
    }

    #[inline(always)]
    pub(super) fn jam<B: Bus>(&mut self, bus: &mut B, opcode: u8) {
        self.idle(bus);
        self.pc = self.pc.wrapping_sub(1);
        self.next = Next::Jammed;
        bus.note_jam();
        let address = self.pc;
        log::warn!(
            "{} has stopped at a JAM opcode (${opcode:02X} at ${address:04X})",
            B::PROCESSOR
        );
    }

    /// Runs an interrupt or a reset, or one cycle of a jammed processor.
    #[inline(always)]
    pub(super) fn step_exception(&mut self, bus: &mut impl Bus) {
        if self.next == Next::Jammed {
            bus.touch(JAMMED_ADDRESS);
            return;
        }
        bus.touch(self.pc);
        bus.touch(self.pc);
        if self.next == Next::Reset {
            // A reset is an interrupt whose three pushes are turned into reads.
            for _ in 0..3 {
                bus.touch(self.stack_top());
                self.s = self.s.wrapping_sub(1);
            }
            self.jump_through(bus, RESET_VECTOR);
        } else {
            self.enter_handler(bus, 0);
        }
    }

    /// The cycles that BRK, IRQ and NMI share. The vector is chosen only after the pushes, so an
    /// NMI can take over a BRK or IRQ that has begun.
    ///
    /// There is no poll, so a handler's first instruction always runs.
    #[inline(always)]
    fn enter_handler(&mut self, bus: &mut impl Bus, break_bit: u8) {
        self.push_pc(bus);
        self.push(bus, u8::from(self.p) | break_bit);
        let vector = if bus.nmi_sampled() {
            bus.acknowledge_nmi();
            NMI_VECTOR
        } else {
            IRQ_VECTOR
        };
        self.jump_through(bus, vector);
    }

    #[inline(always)]
    fn jump_through(&mut self, bus: &mut impl Bus, vector: u16) {
        self.p.interrupt_disable = true;
        self.pc = Self::read_pointer(bus, vector);
        self.next = Next::Instruction;
    }

    #[inline(always)]
    fn push_pc(&mut self, bus: &mut impl Bus) {
        let [low, high] = self.pc.to_le_bytes();
        self.push(bus, high);
        self.push(bus, low);
    }
}
