//! The recent past, as snapshots.

use std::collections::VecDeque;

use anyhow::Result;
use life64_machine::Machine;

const SECONDS: u64 = 30;
const SNAPSHOTS_A_SECOND: u64 = 2;

/// Oldest first, each with its cycle.
#[derive(Default)]
pub struct Rewind(VecDeque<(u64, Vec<u8>)>);

fn interval(machine: &Machine) -> u64 {
    machine.video().cycles_per_second() / SNAPSHOTS_A_SECOND
}

impl Rewind {
    /// Takes a snapshot if one is due.
    pub fn record(&mut self, machine: &Machine) {
        if self.0.back().is_none_or(|(cycle, _)| machine.cycle() >= cycle + interval(machine)) {
            self.0.push_back((machine.cycle(), machine.snapshot()));
        }
        if self.0.len() as u64 > SECONDS * SNAPSHOTS_A_SECOND + 1 {
            self.0.pop_front();
        }
    }

    /// Goes back by at least one interval, or to the oldest snapshot. Returns the seconds left.
    pub fn step_back(&mut self, machine: &mut Machine) -> Result<u64> {
        let too_recent = |&(cycle, _): &(u64, _)| cycle + interval(machine) > machine.cycle();
        while self.0.len() > 1 && self.0.back().is_some_and(too_recent) {
            self.0.pop_back();
        }
        if let Some((_, snapshot)) = self.0.back() {
            machine.restore(snapshot)?;
        }
        Ok(self.0.len() as u64 / SNAPSHOTS_A_SECOND)
    }
}

#[cfg(test)]
mod tests {
    use life64_machine::Config;

    use super::*;

    #[test]
    fn it_reaches_thirty_seconds_back_and_no_further() {
        let (mut machine, mut rewind) = (Machine::new(Config::default()), Rewind::default());
        machine.set_drawing(false);
        let second = machine.video().cycles_per_second();
        while machine.cycle() < 33 * second {
            machine.run(second / 2);
            rewind.record(&machine);
        }
        let end = machine.cycle();

        rewind.step_back(&mut machine).unwrap();
        assert_eq!((end - machine.cycle()) / (second / 2), 1);
        while rewind.step_back(&mut machine).unwrap() > 0 {}
        assert_eq!((end - machine.cycle()) / second, 30);
    }
}
