//! Running the processor at full speed, up to the next address that is watched.

use crate::Machine;
use crate::bus::Sprint;

impl Machine {
    /// Runs at least one instruction, and goes on until the board's `stop_at` or a watched address.
    ///
    /// Nearly all instructions run in sprints. A plain step takes care of what ends a sprint: a
    /// deadline, an interrupt, or code that is not in plain memory.
    pub(crate) fn run_to_next_watch(&mut self) {
        let from = loop {
            let from = self.cpu.pc;
            self.step();
            if self.must_stop_after(from) {
                break from;
            }
            let start = self.cycle();
            self.sprint();
            let from = self.debugger.history.last();
            if self.cycle() > start && self.must_stop_after(from) {
                break from;
            }
        };
        self.arrive_from(from);
    }

    fn must_stop_after(&self, from: u16) -> bool {
        self.cycle() >= self.board.stop_at
            || self.watches.at(self.cpu.pc).stops_after(self.watches.at(from))
    }

    #[inline(never)]
    fn sprint(&mut self) {
        let cpu = &mut self.cpu;
        let mut bus = Sprint::new(&mut self.board);
        let mut watch = self.watches.at(cpu.pc);
        while cpu.is_at_instruction() && bus.begin(cpu.pc) {
            cpu.run_instruction(&mut bus, |pc, opcode| self.debugger.history.record(pc, opcode));
            let previous = std::mem::replace(&mut watch, self.watches.at(cpu.pc));
            if watch.stops_after(previous) {
                break;
            }
        }
        bus.finish();
    }
}
