//! The raster counter, BA, the light pen and the open bus.

use super::{Rig, TOP, Video, memory};

#[test]
fn a_bad_line_holds_ba_low_for_43_cycles_and_other_lines_not_at_all() {
    let mut rig = Rig::pal();
    assert_eq!(rig.ba_cycles(TOP), (12..=54).collect::<Vec<_>>());
    assert_eq!(rig.ba_cycles(TOP + 1), []);
}

#[test]
fn without_den_in_line_48_a_frame_has_no_bad_lines() {
    let mut rig = Rig::pal();
    rig.write(&[(0x11, 0x0B)]).run_to(49, 1).write(&[(0x11, 0x1B)]);
    assert_eq!(rig.ba_cycles(TOP), []);
}

#[test]
fn sprite_0_takes_the_bus_a_cycle_later_on_ntsc() {
    for (video, cycles) in [(Video::Pal, [55, 56, 57, 58, 59]), (Video::Ntsc, [56, 57, 58, 59, 60])]
    {
        assert_eq!(Rig::new(video).write(&[(0x01, 20), (0x15, 1)]).ba_cycles(20), cycles);
    }
}

#[test]
fn the_raster_interrupt_comes_in_cycle_1_but_for_line_0_in_cycle_2() {
    for (line, before) in [(100, (99, 63)), (0, (0, 1))] {
        let mut rig = Rig::pal();
        rig.run_to(50, 1).write(&[(0x12, line), (0x19, 0x0F), (0x1A, 0x01)]);
        assert!(!rig.run_to(before.0, before.1).vic.irq());
        rig.step();
        assert_eq!(rig.vic.peek(0x19), 0xF1);
    }
}

#[test]
fn writing_the_current_line_to_the_compare_register_interrupts() {
    let mut rig = Rig::pal();
    rig.run_to(100, 30).write(&[(0x19, 0x0F), (0x1A, 0x01), (0x12, 100)]).step();
    assert!(rig.vic.irq());
}

#[test]
fn the_light_pen_latches_once_a_frame() {
    let mut rig = Rig::pal();
    for line in [100, 120] {
        rig.run_to(line, 20).vic.set_light_pen(true);
        rig.run_to(line, 30).vic.set_light_pen(false);
    }
    assert_eq!([0x13, 0x14].map(|register| rig.vic.peek(register)), [30, 100]);
}

#[test]
fn the_open_bus_shows_pointer_refresh_and_idle_accesses() {
    let mut rig = Rig::pal();
    (rig.ram[0x07FB], rig.ram[0x3FFA], rig.ram[0x3FFF]) = (0x11, 0x22, 0x33);
    let found = [1, 11, 56].map(|cycle| {
        rig.run_to(1, cycle);
        rig.vic.phase_1_data(&memory(&rig.ram, &rig.colours))
    });
    assert_eq!(found, [0x11, 0x22, 0x33]);
}
