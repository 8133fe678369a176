//! The last instructions. This is always on, so the hot loop stores only what it has at hand.

use super::Instruction;
use crate::Machine;

/// How many instructions are reported.
const REPORTED: u8 = 32;
const UNUSED: u32 = u32::MAX;

/// A ring of addresses and opcodes. It has 256 entries and an 8-bit index, so recording needs no
/// bounds check.
#[derive(Clone)]
pub(crate) struct History {
    entries: [u32; 256],
    next: u8,
    /// For each value of the stack pointer, the program counter that the last interrupt there
    /// pushed. The call stack tells interrupts from other bytes by this.
    pub(super) interrupted: [Option<u16>; 256],
}

impl Default for History {
    fn default() -> Self {
        Self { entries: [UNUSED; 256], next: 0, interrupted: [None; 256] }
    }
}

impl History {
    #[inline(always)]
    pub fn record(&mut self, address: u16, opcode: u8) {
        self.entries[usize::from(self.next)] = (u32::from(address) << 8) | u32::from(opcode);
        self.next = self.next.wrapping_add(1);
    }

    /// The address of the latest instruction.
    pub fn last(&self) -> u16 {
        (self.entries[usize::from(self.next.wrapping_sub(1))] >> 8) as u16
    }

    #[inline(always)]
    pub fn record_interrupt(&mut self, s: u8, pc: u16) {
        self.interrupted[usize::from(s)] = Some(pc);
    }
}

impl Machine {
    /// The last 32 instructions that ran, oldest first.
    ///
    /// Addresses and opcodes are the ones that ran. Operands are read from memory now, and show as
    /// `?` where the opcode is no longer there; a [trace](Self::set_tracing) has them as they ran.
    pub fn recent_instructions(&self) -> Vec<Instruction> {
        let History { entries, next, .. } = &self.debugger.history;
        let recent = (1..=REPORTED).rev().map(|age| entries[usize::from(next.wrapping_sub(age))]);
        let decode = |entry: u32| {
            let (address, opcode) = ((entry >> 8) as u16, entry as u8);
            let now = self.instruction_at(address);
            if now.opcode == opcode { now } else { Instruction { address, opcode, operand: None } }
        };
        recent.filter(|&entry| entry != UNUSED).map(decode).collect()
    }

    pub(super) fn instruction_at(&self, address: u16) -> Instruction {
        Instruction::new(address, [0, 1, 2].map(|offset| self.peek(address.wrapping_add(offset))))
    }
}
