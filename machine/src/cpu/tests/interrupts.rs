//! When interrupts are taken.

use super::{CODE, Read, Rig, Write};

const IRQ_HANDLER: u16 = 0x2000;
const NMI_HANDLER: u16 = 0x3000;
const NOP: u8 = 0xEA;
const CLI: u8 = 0x58;

fn rig(code: &[u8]) -> Rig {
    let mut rig = Rig::with_code(&[code, &[NOP; 8]].concat());
    rig.set(0xFFFA, &NMI_HANDLER.to_le_bytes());
    rig.set(0xFFFE, &IRQ_HANDLER.to_le_bytes());
    rig.set(IRQ_HANDLER, &[NOP; 8]);
    rig
}

/// How many instructions run before the interrupt sequence.
fn instructions_before_interrupt(rig: &mut Rig) -> usize {
    (1..8)
        .find(|_| {
            rig.step();
            !rig.cpu.is_at_instruction()
        })
        .expect("no interrupt")
}

fn with_irq(code: &[u8], masked: bool, cycle: usize) -> Rig {
    let mut rig = rig(code);
    rig.cpu.p.interrupt_disable = masked;
    rig.ram.irq_falls = Some(cycle);
    rig
}

#[test]
fn an_irq_must_arrive_before_the_last_cycle() {
    let lda = [0xAD, 0x00, 0x40];
    assert_eq!(instructions_before_interrupt(&mut with_irq(&lda, false, 3)), 1);
    assert_eq!(instructions_before_interrupt(&mut with_irq(&lda, false, 4)), 2);
}

#[test]
fn the_interrupt_sequence_takes_seven_cycles_and_stacks_b_clear() {
    let mut rig = with_irq(&[], false, 1);
    rig.step();

    let cycles = rig.step();

    let (next, stack) = (Read(CODE + 1), |low: u16| Write(0x100 + low));
    assert_eq!(
        cycles,
        [next, next, stack(0xF0), stack(0xEF), stack(0xEE), Read(0xFFFE), Read(0xFFFF)]
    );
    assert_eq!(rig.ram.written, [0x10, 0x01, 0x20]);
    assert!(rig.cpu.p.interrupt_disable);
}

#[test]
fn a_taken_branch_delays_an_irq_from_its_second_cycle() {
    let bne = [0xD0, 0x00];
    assert_eq!(instructions_before_interrupt(&mut with_irq(&bne, false, 1)), 1);
    assert_eq!(instructions_before_interrupt(&mut with_irq(&bne, false, 2)), 2);
}

#[test]
fn cli_and_plp_act_an_instruction_late_but_rti_at_once() {
    assert_eq!(instructions_before_interrupt(&mut with_irq(&[CLI], true, 1)), 2);
    assert_eq!(instructions_before_interrupt(&mut with_irq(&[0x28], true, 1)), 2);
    assert_eq!(instructions_before_interrupt(&mut with_irq(&[0x40], true, 1)), 1);
}

#[test]
fn a_stalled_cli_acts_at_once() {
    let mut rig = with_irq(&[CLI], true, 1);
    rig.ram.stalled = Some(2);
    assert_eq!(instructions_before_interrupt(&mut rig), 1);
}

#[test]
fn an_irq_slips_past_sei() {
    assert_eq!(instructions_before_interrupt(&mut with_irq(&[0x78], false, 1)), 1);
}

#[test]
fn an_nmi_in_the_first_four_cycles_takes_over_brk() {
    for (cycle, handler) in [(4, NMI_HANDLER), (5, IRQ_HANDLER)] {
        let mut rig = rig(&[0x00]);
        rig.ram.nmi_falls = Some(cycle);

        rig.step();

        assert_eq!(rig.cpu.pc, handler);
        assert_eq!(rig.ram.written[2], 0x30, "B stays set");
        assert!(rig.cpu.is_at_instruction(), "a handler's first instruction always runs");
    }
}

#[test]
fn a_jam_ignores_interrupts_and_lets_cycles_pass() {
    let mut rig = rig(&[0x02]);
    rig.ram.nmi_falls = Some(1);
    rig.step();

    assert_eq!([rig.step(), rig.step()], [[Read(0xFFFF)]; 2]);
}
