//! A `.d64` as FILE.

use life64_machine::DiskImage;

use crate::support::Scratch;
use crate::support::programs::{HALT, prg, store};

/// `10 LOAD"NEXT",8`, which then runs that program.
const LOADER: &[u8] = b"\x01\x08\x0F\x08\x0A\x00\x93\"NEXT\",8\0\0\0";
const DEBUG_CART: u16 = 0xD7FF;

fn disk(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut image = DiskImage::new(b"TEST", *b"01");
    for (name, data) in files {
        image.add_prg(name.as_bytes(), data).unwrap();
    }
    image.to_d64()
}

#[test]
fn the_first_program_runs_and_finds_its_disk_in_drive_8() {
    let next = prg(&[&store(DEBUG_CART, &[42])[..], HALT].concat());
    let image = disk(&[("START", LOADER), ("NEXT", &next)]);
    for also in [&[][..], &["--drive8", "./GAME.D64"]] {
        let dir = Scratch::new();
        let life64 = dir.life64().file("GAME.D64", &image).args(also);
        life64.args(["--debug-cart", "--limit-cycles", "5000000"]).run().assert_exit(42, &[]);
    }
}

#[test]
fn a_disk_that_cannot_start_is_refused() {
    for (image, also, cause) in [
        (disk(&[]), &[][..], "62, FILE NOT FOUND"),
        (disk(&[("A", b"\xFF\xFFab")]), &[], "do not fit"),
        (vec![0; 1000], &[], "1000 bytes"),
        (disk(&[("A", LOADER)]), &["--drive8", "."], "cannot both be drive 8"),
    ] {
        let dir = Scratch::new();
        let outcome = dir.life64().file("a.d64", image).args(also).steps("").run();
        outcome.assert_exit(2, &["a.d64", cause]);
    }
}
