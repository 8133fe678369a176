//! Addresses, instructions, registers and stops, in words.

use life64_machine::{Accesses, Bank, Hit, Instruction, Raster, Target, Trigger};

use super::commands::Context;
use super::place::{Place, device_name};

/// The columns of a disassembled instruction, after which a stop shows the registers.
const INSTRUCTION_WIDTH: usize = 36;

/// The flags that are set, with a dot for each of the others.
pub fn flags(p: u8) -> String {
    let shown = |(bit, flag)| if flag == '-' || ((p << bit) & 0x80u8) != 0 { flag } else { '.' };
    "NV-BDIZC".chars().enumerate().map(shown).collect()
}

pub fn raster(Raster { line, cycle }: Raster) -> String {
    format!("line {line}/${line:03X}, cycle {cycle}/${cycle:02X}")
}

pub fn accesses(Accesses { execute, load, store }: Accesses) -> String {
    let kinds = [(load, "load"), (store, "store"), (execute, "exec")];
    Vec::from_iter(kinds.into_iter().filter_map(|(is_on, name)| is_on.then_some(name))).join(" ")
}

impl Context<'_> {
    /// `C:0812 (main+5)`.
    pub fn named(&self, place: Place) -> String {
        match self.state.labels.describe(place.target, place.address) {
            Some(name) => format!("{place} ({name})"),
            None => place.to_string(),
        }
    }

    pub fn instruction_at(&self, place: Place, bank: Bank) -> Instruction {
        let byte = |offset| self.machine().peek_in(place.target, bank, place.plus(offset).address);
        Instruction::new(place.address, [0, 1, 2].map(byte))
    }

    pub fn disassembly(&self, target: Target, instruction: Instruction) -> String {
        let symbols = self.state.labels.of(target);
        format!(
            ".{}:{}",
            device_name(target),
            instruction.labelled(|address| symbols.name_at(address))
        )
    }

    pub fn trigger(&self, target: Target, trigger: &Trigger) -> String {
        match trigger {
            Trigger::Access(kinds, range) => {
                let (kinds, start) = (accesses(*kinds), Place { target, address: *range.start() });
                match range.len() {
                    1 => format!("{kinds} {}", self.named(start)),
                    _ => format!("{kinds} {} to {:04X}", self.named(start), range.end()),
                }
            }
            Trigger::Raster(position) => format!("raster {}", raster(*position)),
            other => format!("{}:{}", device_name(target), format!("{other:?}").to_uppercase()),
        }
    }

    /// `store of 05 to C:0400 (screen) by C:0812 (main+5)`, if the hit was a load or a store.
    pub fn access(&self, hit: &Hit) -> Option<String> {
        let (access, target) = (hit.access?, hit.breakpoint.target);
        let (kind, way) = if access.is_store { ("store", "to") } else { ("load", "from") };
        let [address, pc] =
            [access.address, hit.pc].map(|it| self.named(Place { target, address: it }));
        Some(format!("{kind} of {:02X} {way} {address} by {pc}", access.value))
    }

    /// Says which breakpoints were hit and where their processor is. That becomes the default one.
    pub fn report_stop(&mut self, hits: &[Hit]) {
        for hit in hits {
            let target = hit.breakpoint.target;
            let cause = self.access(hit).unwrap_or_else(|| match &hit.breakpoint.trigger {
                Trigger::Access(..) => format!("exec {}", Place { target, address: hit.pc }),
                other => self.trigger(target, other),
            });
            let verb =
                if self.state.tracepoints.contains(&hit.number) { "Trace" } else { "Stop on" };
            let beam = raster(self.machine().raster());
            self.say(format!("#{} ({verb} {cause})  {beam}", hit.number));
            self.state.target = target;
        }
        if !self.machine().has_target(self.state.target) {
            self.state.target = Target::C64;
        }
        (self.state.next_code, self.state.next_data) = (None, None);
        self.report_position();
    }

    /// The routine and the source line, then the next instruction with the registers.
    pub fn report_position(&mut self) {
        let here = self.program_counter();
        let target = here.target;
        let routine = self.state.labels.describe(target, here.address);
        let place: Vec<_> = routine.into_iter().chain(self.source_line(here)).collect();
        if !place.is_empty() {
            self.say(place.join("  "));
        }
        let it = self.machine().registers_of(target);
        let registers = format!("A:{:02X} X:{:02X} Y:{:02X} SP:{:02X}", it.a, it.x, it.y, it.s);
        let instruction = self.disassembly(target, self.instruction_at(here, Bank::Cpu));
        let (flags, cycle) = (flags(it.p), self.machine().cycle_of(target));
        self.say(format!("{instruction:INSTRUCTION_WIDTH$} - {registers} {flags} {cycle:>10}"));
        if target == Target::C64 && self.machine().is_jammed() {
            self.say("The processor has jammed; `back` and `reset` lead away from here.");
        } else if !self.machine().is_awake(target) {
            self.say("The drive's processor sleeps until a program needs it.");
        }
    }
}
