//! Lazy mode against eager mode while the processor runs code. Eager mode never sprints.

use rand::{RngExt, SeedableRng};

use super::Chance;
use crate::{Config, Machine, Registers, Stepping};

/// A machine whose memory is random code that often addresses the chips.
fn with_random_code(seed: u64, stepping: Stepping) -> Machine {
    const PAGES: [u8; 4] = [0xD0, 0xD4, 0xDC, 0xDD];
    let mut machine = Machine::new(Config { stepping, ..Config::default() });
    let mut chance = Chance::seed_from_u64(seed);
    for address in 2..0xD000 {
        let byte: u8 = chance.random();
        let could_jam = (byte & 0x07) == 0x02;
        machine.poke(address, if could_jam { PAGES[usize::from(byte / 64)] } else { byte });
    }
    for address in (0xD000..0xD02F).chain(0xD400..0xD419).chain(0xDC00..0xDC10) {
        machine.poke(address, chance.random());
    }
    machine.set_sound(seed.is_multiple_of(2));
    machine.set_drawing(seed % 4 < 2);
    machine
}

#[test]
fn random_code_looks_and_sounds_the_same_in_both_modes_wherever_it_is_stopped() {
    const WATCHED: [u16; 6] = [0xD012, 0xD41B, 0xD41C, 0xDC01, 0xDC04, 0xDC0D];
    for seed in 0..24 {
        let mut machines = [Stepping::Lazy, Stepping::Eager].map(|it| with_random_code(seed, it));
        let mut chance = Chance::seed_from_u64(!seed);
        for _ in 0..500 {
            let cycles = 1 << chance.random_range(0..8);
            let jump = chance.random_ratio(1, 8).then(|| chance.random_range(0x1000..0xA000));
            let listens = chance.random_ratio(1, 20);
            let [lazy, eager] = machines.each_mut().map(|machine| {
                if let Some(pc) = jump {
                    machine.set_registers(Registers { pc, ..machine.registers() });
                }
                machine.run(cycles);
                let seen = WATCHED.map(|address| machine.peek(address));
                (machine.cycle(), machine.registers(), seen, listens.then(|| machine.take_sound()))
            });
            assert_eq!(lazy, eager, "seed {seed}");
        }
        assert!(machines[0].snapshot() == machines[1].snapshot(), "seed {seed}");
    }
}

/// A sprint takes an instruction's bytes from one place, which is wrong where the memory map changes.
#[test]
fn an_instruction_may_reach_into_a_rom_the_registers_or_the_processor_port() {
    const NOP: u8 = 0xEA;
    const LDA_ABSOLUTE: u8 = 0xAD;
    const RAM_ONLY: u8 = 0x34;
    const NO_KERNAL: u8 = 0x35;
    const WITH_ROMS: u8 = 0x37;
    for (edge, banks) in [(0xA000, WITH_ROMS), (0xD000, NO_KERNAL), (0, NO_KERNAL)] {
        for start in [1, 2].map(|bytes| u16::wrapping_sub(edge, bytes)) {
            let [lazy, eager] = [Stepping::Lazy, Stepping::Eager].map(|stepping| {
                let mut machine = Machine::new(Config { stepping, ..Config::default() });
                machine.run(100);
                machine.poke(0, 0x2F);
                machine.poke(1, RAM_ONLY);
                // RAM holds a mixture of each address's bytes, so A shows which operand was used.
                (2..=u16::MAX).for_each(|at| machine.poke(at, (at >> 8) as u8 ^ at as u8));
                (start - 4..start).for_each(|at| machine.poke(at, NOP));
                machine.poke(start, LDA_ABSOLUTE);
                machine.poke(1, banks);
                machine.set_registers(Registers { pc: start - 4, ..machine.registers() });
                machine.run(4 * 2 + 1);
                machine.registers()
            });
            assert_eq!(lazy.pc, start.wrapping_add(3));
            assert_eq!(lazy, eager, "at {start:04X}");
        }
    }
}
