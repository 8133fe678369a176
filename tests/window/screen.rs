//! Reads the C-64's text back from the pixels on the X server's screen.

use life64_assets::CHARGEN;

/// A PAL picture's size, and where its text starts.
const PICTURE: (f64, f64) = (384.0, 272.0);
const TEXT_ORIGIN: (usize, usize) = (32, 35);

/// The first screen codes of the upper-case set.
const CHARACTERS: &str = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[£]↑← !\"#$%&'()*+,-./0123456789:;<=>?─♠";
const DISC: usize = 0x51;

/// The text in a window of that size in the top left corner of `dump`, an XWD image with 32 bits
/// a pixel. Reversed characters read as plain ones, and anything unknown as `▒`.
pub fn read(dump: &[u8], (width, height): (usize, usize)) -> String {
    let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
    let (header_bytes, bytes_per_line, colour_entries) = (field(0), field(12), field(19));
    let pixels = &dump[header_bytes + 12 * colour_entries..];

    let scale = f64::min(width as f64 / PICTURE.0, height as f64 / PICTURE.1);
    let centre = |position: usize, window: usize, picture: f64| {
        ((window as f64 / 2.0) + (position as f64 + 0.5 - picture / 2.0) * scale) as usize
    };
    let colour = |x: usize, y: usize| {
        let x = centre(TEXT_ORIGIN.0 + x, width, PICTURE.0);
        let y = centre(TEXT_ORIGIN.1 + y, height, PICTURE.1);
        &pixels[y * bytes_per_line + 4 * x..][..3]
    };
    let cell = |left: usize, top: usize| {
        let ink = |x, y| u8::from(colour(left + x, top + y) != colour(left, top));
        character(std::array::from_fn(|y| (0..8).fold(0, |row, x| row << 1 | ink(x, y))))
    };
    let line = |row: usize| (0..40).map(move |column| cell(8 * column, 8 * row)).chain(['\n']);
    (0..25).flat_map(line).collect()
}

fn character(glyph: [u8; 8]) -> char {
    let known = CHARACTERS.chars().enumerate().chain([(DISC, '●')]);
    let shapes = [glyph, glyph.map(|row| !row)];
    let mut matching = known.filter(|&(code, _)| shapes.contains(&CHARGEN.as_chunks().0[code]));
    matching.next().map_or('▒', |(_, character)| character)
}
