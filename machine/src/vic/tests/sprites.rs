//! Sprites: shapes, priorities, collisions and DMA tricks.

use super::{BACKGROUND, CHARACTERS, MATRIX, Rig, TEXT};

const X: u8 = 96;
const Y: u8 = 100;
/// A sprite's first row is shown in the line after its Y.
const LINE: u16 = Y as u16 + 1;
const SHAPE: usize = 0x2000;
const B: u8 = BACKGROUND;

/// Sprites 0 (colour 2) and 1 (colour 3) in one place, every row beginning with `first_byte`.
fn rig(enabled: u8, first_byte: u8) -> Rig {
    let mut rig = Rig::pal();
    rig.ram[MATRIX + 0x3F8..][..8].fill((SHAPE / 64) as u8);
    rig.ram[SHAPE..][..63].iter_mut().step_by(3).for_each(|byte| *byte = first_byte);
    rig.write(&[(0, X), (1, Y), (2, X), (3, Y), (0x15, enabled), (0x27, 2), (0x28, 3)]);
    rig
}

fn rows_shown(rig: &mut Rig) -> usize {
    (LINE..250).filter(|&line| rig.pixels(line, X.into()) != [B]).count()
}

#[test]
fn a_sprite_can_be_multicoloured_and_expanded() {
    let shown = |writes: &[_]| rig(1, 0b01_10_11_00).write(writes).pixels::<8>(LINE, X.into());
    assert_eq!(shown(&[]), [B, 2, 2, B, 2, 2, B, B]);
    assert_eq!(shown(&[(0x1D, 1)]), [B, B, 2, 2, 2, 2, B, B]);
    assert_eq!(shown(&[(0x1C, 1), (0x25, 4), (0x26, 5)]), [4, 4, 2, 2, 5, 5, B, B]);
}

#[test]
fn a_sprite_has_21_rows_or_42_when_expanded() {
    assert_eq!(rows_shown(&mut rig(1, 0x80)), 21);
    assert_eq!(rows_shown(rig(1, 0x80).write(&[(0x17, 1)])), 42);
}

#[test]
fn clearing_y_expansion_in_cycle_15_crunches_the_sprite_past_its_end() {
    let still_fetching = |cycle| {
        let mut rig = rig(1, 0x80);
        rig.write(&[(0x17, 1)]).run_to(LINE, cycle).write(&[(0x17, 0)]);
        rig.ba_cycles(LINE + 31).contains(&58)
    };
    assert_eq!([14, 15, 16].map(still_fetching), [false, true, false]);
}

#[test]
fn a_sprite_behind_the_graphics_still_hides_the_sprites_behind_it() {
    let mut rig = rig(0b11, 0xC0);
    rig.ram[CHARACTERS..][..8].fill(0x80);
    assert_eq!(rig.write(&[(0x1B, 1)]).pixels(LINE, X.into()), [TEXT, 2]);
}

#[test]
fn collisions_are_found_without_drawing_and_cleared_by_a_read() {
    let mut rig = rig(0b11, 0x80);
    rig.ram[CHARACTERS..][..8].fill(0x80);
    rig.canvas.drawing = false;
    rig.write(&[(0x19, 0x0F), (0x1A, 0x06)]).run_to(200, 1);

    assert_eq!(rig.vic.peek(0x19) & 0x86, 0x86);
    assert_eq!([0x1E, 0x1F, 0x1E, 0x1F].map(|register| rig.vic.read(register)), [3, 3, 0, 0]);
}

#[test]
fn a_read_hides_the_collisions_of_the_next_twelve_pixels() {
    // X is the first pixel of cycle 27.
    let noticed = |first_byte| {
        let mut rig = rig(0b11, first_byte);
        rig.run_to(LINE, 25).vic.read(0x1E);
        rig.run_to(LINE, 40).vic.read(0x1E)
    };
    assert_eq!([0x10, 0x08].map(noticed), [0, 3]);
}
