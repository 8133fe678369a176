//! Programs whose final screens were recorded with a true 1541 and a blank disk.

use std::fs;

use life64_machine::Drive;

use crate::cases::{Case, Medium};
use crate::support::Scratch;

const RECORDINGS: [&str; 2] = ["drive.json", "drive_corners.json"];

/// A freshly formatted 35-track disk called `BLANK`, made without the code under test.
fn blank_image() -> Vec<u8> {
    const BLOCK_LEN: usize = 256;
    const DIRECTORY_TRACK: usize = 18;
    const TITLE_AT: usize = 0x90;
    let sectors = [[21].repeat(17), [19].repeat(7), [18].repeat(6), [17].repeat(5)].concat();

    let mut header = vec![DIRECTORY_TRACK as u8, 1, b'A', 0];
    for (track, &count) in (1..).zip(&sectors) {
        let used = if track == DIRECTORY_TRACK { 0b11 } else { 0 };
        let free: u32 = ((1 << count) - 1) & !used;
        header.push(free.count_ones() as u8);
        header.extend(&free.to_le_bytes()[..3]);
    }
    assert_eq!(header.len(), TITLE_AT);
    header.extend([&b"BLANK"[..], &[0xA0; 13], b"00\xA02A", &[0xA0; 4]].concat());
    header.resize(BLOCK_LEN, 0);
    header.extend([0, 0xFF]); // the first directory block is also the last

    let mut image = vec![0; BLOCK_LEN * sectors.iter().sum::<usize>()];
    let header_at = BLOCK_LEN * sectors[..DIRECTORY_TRACK - 1].iter().sum::<usize>();
    image[header_at..][..header.len()].copy_from_slice(&header);
    image
}

fn assert_all_pass(applies: impl Fn(&Case) -> bool, name: &str, make: impl Fn(&Scratch)) {
    let run = |case: Case| {
        let dir = Scratch::new();
        make(&dir);
        case.failure(Some(Drive::open(&dir.path(name), false).unwrap()))
    };
    let cases: Vec<_> = RECORDINGS.into_iter().flat_map(Case::all_in).filter(applies).collect();
    assert!(!cases.is_empty());
    let failures: Vec<_> = cases.into_iter().filter_map(run).collect();
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn a_folder_behaves_like_a_1541() {
    let make = |dir: &Scratch| fs::create_dir(dir.path("disk")).unwrap();
    assert_all_pass(|case| case.drive == Some(Medium::Any), "disk", make);
}

#[test]
fn an_image_behaves_like_a_1541() {
    assert_all_pass(|_| true, "disk.d64", |dir| dir.write("disk.d64", blank_image()));
}
