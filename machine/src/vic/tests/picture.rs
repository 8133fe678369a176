//! Graphics modes, the border, and registers that change in mid-line.

use super::{BACKGROUND, BORDER, CHARACTERS, MATRIX, PROCESSOR_DATA, Rig, TEXT, TOP};

const LEFT: usize = 24;
const RIGHT: usize = 344;
const B: u8 = BACKGROUND;

/// A screen on which every character is solid.
fn solid() -> Rig {
    let mut rig = Rig::pal();
    rig.ram[CHARACTERS..][..0x800].fill(0xFF);
    rig
}

#[test]
fn each_mode_colours_its_pixels_from_its_own_sources() {
    let cases = [
        ("text", 0x1B, 0x08, [B, B, B, 13, 13, B, 13, 13]),
        ("multicolour text", 0x1B, 0x18, [B, B, 2, 2, 3, 3, 5, 5]),
        ("bitmap", 0x3B, 0x08, [7, 7, 7, 4, 4, 7, 4, 4]),
        ("multicolour bitmap", 0x3B, 0x18, [B, B, 4, 4, 7, 7, 13, 13]),
        ("extended colour", 0x5B, 0x08, [2, 2, 2, 13, 13, 2, 13, 13]),
        ("invalid", 0x7B, 0x08, [0; 8]),
    ];
    for (mode, control_1, control_2, expected) in cases {
        let mut rig = Rig::pal();
        rig.ram.fill(0b00_01_10_11);
        (rig.ram[MATRIX], rig.colours[0]) = (0x47, 13);
        rig.write(&[(0x11, control_1), (0x16, control_2), (0x22, 2), (0x23, 3)]);
        assert_eq!(rig.pixels(TOP, LEFT), expected, "{mode}");
    }
}

#[test]
fn x_scroll_delays_the_graphics() {
    assert_eq!(solid().write(&[(0x16, 0x0B)]).pixels(TOP, LEFT - 1), [BORDER, B, B, B, TEXT]);
}

#[test]
fn the_narrow_border_takes_seven_pixels_on_the_left_and_nine_on_the_right() {
    let mut rig = Rig::pal();
    rig.write(&[(0x16, 0x00)]);
    assert_eq!(rig.pixels(TOP, LEFT + 6), [BORDER, B]);
    assert_eq!(rig.pixels(TOP, RIGHT - 10), [B, BORDER]);
}

#[test]
fn clearing_csel_in_cycle_56_opens_the_side_border() {
    for (cycle, colour) in [(55, BORDER), (56, B), (57, BORDER)] {
        let mut rig = Rig::pal();
        rig.run_to(100, cycle).write(&[(0x16, 0x00)]);
        assert_eq!(rig.pixels(100, RIGHT + 8), [colour], "cycle {cycle}");
    }
}

#[test]
fn an_opened_bottom_border_shows_the_idle_byte_in_black() {
    let mut rig = Rig::pal();
    rig.ram[0x3FFF] = 0b1000_0000;
    rig.run_to(249, 1).write(&[(0x11, 0x13)]);
    assert_eq!(rig.pixels(260, LEFT), [0, B]);
}

#[test]
fn a_colour_changes_one_pixel_into_the_next_cycle() {
    let mut rig = Rig::pal();
    rig.run_to(30, 20).write(&[(0x20, 2)]);
    assert_eq!(rig.pixels(30, 48), [BORDER, 2]);
}

#[test]
fn ecm_and_bmm_rise_at_pixel_4_and_fall_together_at_pixel_5() {
    let mut rig = solid();
    rig.ram[..MATRIX].fill(0xFF);
    rig.run_to(TOP + 1, 20).write(&[(0x11, 0x7B)]).run_to(TOP + 1, 30).write(&[(0x11, 0x1B)]);
    assert_eq!(rig.pixels(TOP + 1, 48 + 3), [TEXT, 0]);
    assert_eq!(rig.pixels(TOP + 1, 128 + 4), [0, TEXT]);
}

#[test]
fn a_late_bad_line_takes_three_colours_from_the_processor() {
    let mut rig = solid();
    rig.run_to(TOP + 1, 14).write(&[(0x11, 0x1C)]);
    let columns = [0, 2, 3].map(|column| rig.pixels::<1>(TOP + 1, LEFT + 8 * column)[0]);
    assert_eq!(columns, [PROCESSOR_DATA & 0x0F, PROCESSOR_DATA & 0x0F, TEXT]);
}

#[test]
fn the_idle_access_of_a_late_bad_line_goes_astray() {
    let mut rig = Rig::pal();
    rig.ram[0x38FF] = 0xFF;
    rig.write(&[(0x11, 0x1F)]).run_to(TOP, 30).write(&[(0x11, 0x1B)]);
    assert_eq!(rig.pixels(TOP, LEFT + 8 * 15 - 1), [B, 0]);
}
