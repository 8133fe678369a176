//! Running one instruction at a time, with an account of each.

use super::{Instruction, Registers, Target};
use crate::Machine;
use crate::cpu::opcode::{JMP_INDIRECT, JSR};
use crate::drive::Primitive;
use crate::step::Stepped;

/// One entry of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Executed {
    /// What the processor did.
    pub activity: Activity,
    /// [`Machine::cycle`] when it began.
    pub cycle: u64,
    /// The registers when it began.
    pub registers: Registers,
    /// Whether `pc` was in the BASIC or KERNAL ROM, rather than in RAM or a cartridge.
    pub in_firmware: bool,
    /// The cycles that it takes undisturbed.
    pub cycles: u64,
    /// The further cycles for which the VIC held it up, for a bad line or sprites. All the cycles
    /// of [`Activity::Dma`] are counted here.
    pub stolen: u64,
    /// Where an instruction's operand was in memory, after indexing and following any pointer; or
    /// where an indirect jump led.
    pub effective_address: Option<u16>,
}

/// What a processor spends its time on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// An instruction.
    Instruction(Instruction),
    /// Entering the handler of an IRQ, an NMI or the reset.
    Interrupt,
    /// One of the KERNAL's serial-bus routines, its return included, which the emulator stands in
    /// for.
    SerialBus,
    /// Waiting for an REU's transfer. One that outlasts a [run](Machine::run) has several entries.
    Dma,
}

impl Machine {
    /// While tracing is on, an entry for each instruction gathers until it is
    /// [taken](Self::take_trace), and the machine is slower. Nothing that a program can observe
    /// changes. It is off at first.
    ///
    /// ```
    /// use life64_machine::{Config, Machine};
    ///
    /// let mut machine = Machine::new(Config::default());
    /// machine.set_tracing(true);
    /// machine.run(100_000);
    /// let spent = machine.take_trace().iter().map(|entry| entry.cycles + entry.stolen).sum();
    /// assert_eq!(machine.cycle(), spent);
    /// ```
    pub fn set_tracing(&mut self, on: bool) {
        let trace = &mut self.debugger.trace;
        *trace = on.then(|| trace.take().unwrap_or_default());
    }

    /// The entries since the last call. A jammed processor makes none.
    pub fn take_trace(&mut self) -> Vec<Executed> {
        self.debugger.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Runs one instruction, interrupt sequence or serial `primitive`, and accounts for it.
    pub(crate) fn single_step(&mut self, primitive: Option<Primitive>) {
        let (cycle, registers) = (self.cycle(), self.registers());
        let in_firmware = self.board.is_firmware(registers.pc);
        let mut effective_address = None;
        let (activity, cycles) = if let Some(primitive) = primitive {
            self.stand_in_for(primitive);
            (Activity::SerialBus, self.cycle() - cycle)
        } else {
            let instruction = self.instruction_at(registers.pc);
            let Stepped { opcode, accesses: cycles, data_address } = self.step();
            let activity = opcode.map_or(Activity::Interrupt, |opcode| {
                Activity::Instruction(Instruction { opcode, ..instruction })
            });
            if let Activity::Instruction(instruction) = activity {
                effective_address = match instruction.opcode {
                    JMP_INDIRECT => Some(self.cpu.pc),
                    // The accesses of JSR and of one-byte instructions are to the stack.
                    JSR => None,
                    _ => data_address.filter(|_| instruction.size() > 1),
                };
            }
            self.arrive_from(registers.pc);
            (activity, cycles)
        };
        let stolen = self.cycle() - cycle - cycles;
        self.account(Executed {
            activity,
            cycle,
            registers,
            in_firmware,
            cycles,
            stolen,
            effective_address,
        });
    }

    /// Lets the REU have the bus, and accounts for that time.
    pub(crate) fn run_dma(&mut self) {
        let (cycle, registers) = (self.cycle(), self.registers());
        let in_firmware = self.board.is_firmware(registers.pc);
        self.board.run_dma();
        let (activity, stolen) = (Activity::Dma, self.cycle() - cycle);
        self.account(Executed {
            activity,
            cycle,
            registers,
            in_firmware,
            cycles: 0,
            stolen,
            effective_address: None,
        });
    }

    fn account(&mut self, executed: Executed) {
        if let Some(stride) = self.debugger.stops.stride_of(Target::C64) {
            stride.account(executed.activity, executed.registers.s, self.cpu.s);
        }
        for call in &mut self.debugger.calls {
            call.account(&executed, self.cpu.s);
        }
        if let Some(trace) = &mut self.debugger.trace {
            trace.push(executed);
        }
    }

    /// A reset that is still to come would undo what is done to the registers.
    pub(super) fn finish_reset(&mut self) {
        if self.cpu.is_resetting() {
            self.single_step(None);
            self.board.catch_up();
        }
    }
}
