//! The processor alone, on 64 KB of RAM that records every cycle.

mod cycles;
mod interrupts;
mod operations;

use super::{Attempt, Bus, Cpu, Next};
use Access::{Read, Write};

const CODE: u16 = 0x1000;
const STACK_POINTER: u8 = 0xF0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    Read(u16),
    Write(u16),
}

struct Ram {
    bytes: Vec<u8>,
    trace: Vec<Access>,
    written: Vec<u8>,
    /// The cycle, from 1, in which each line falls.
    irq_falls: Option<usize>,
    nmi_falls: Option<usize>,
    /// The cycle that RDY holds up.
    stalled: Option<usize>,
}

impl Bus for Ram {
    fn read(&mut self, address: u16) -> u8 {
        self.trace.push(Read(address));
        self.bytes[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.trace.push(Write(address));
        self.written.push(value);
        self.bytes[usize::from(address)] = value;
    }

    fn was_stalled(&self) -> bool {
        self.stalled == Some(self.trace.len())
    }

    fn interrupt_possible(&self) -> bool {
        true
    }

    fn irq_sampled(&self, _: Attempt) -> bool {
        self.irq_falls.is_some_and(|cycle| cycle < self.trace.len())
    }

    fn nmi_sampled(&self) -> bool {
        self.nmi_falls.is_some_and(|cycle| cycle < self.trace.len())
    }

    fn acknowledge_nmi(&mut self) {
        self.nmi_falls = None;
    }
}

struct Rig {
    cpu: Cpu,
    ram: Ram,
}

impl Rig {
    fn with_code(code: &[u8]) -> Self {
        let cpu = Cpu { pc: CODE, s: STACK_POINTER, next: Next::Instruction, ..Cpu::default() };
        let ram = Ram {
            bytes: vec![0; 0x1_0000],
            trace: Vec::new(),
            written: Vec::new(),
            irq_falls: None,
            nmi_falls: None,
            stalled: None,
        };
        let mut rig = Self { cpu, ram };
        rig.set(CODE, code);
        rig
    }

    fn set(&mut self, address: u16, bytes: &[u8]) {
        self.ram.bytes[usize::from(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Runs one step of the processor and returns its cycles.
    fn step(&mut self) -> Vec<Access> {
        let start = self.ram.trace.len();
        self.cpu.step(&mut self.ram);
        self.ram.trace[start..].to_vec()
    }
}
