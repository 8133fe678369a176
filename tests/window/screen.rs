//! Reads the C-64's text back from the pixels on the X server's screen.

use life64_assets::CHARGEN;

/// A PAL picture's size, and where its text starts.
const PICTURE: (f64, f64) = (384.0, 272.0);
const PIXEL_SHAPE: f64 = 0.9365;
const TEXT_ORIGIN: (usize, usize) = (32, 35);

/// The first screen codes of the upper-case set.
const CHARACTERS: &str = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[£]↑← !\"#$%&'()*+,-./0123456789:;<=>?─♠";
const LEAST_CONTRAST: u32 = 100;
/// The overlay's inks have more green than this, and its papers less.
const BRIGHT_GREEN: u8 = 130;
const DISC: usize = 0x51;

/// The fields of an XWD image's header, by their numbers.
const HEADER_BYTES: usize = 0;
const BITS_PER_PIXEL: usize = 11;
pub const BYTES_PER_LINE: usize = 12;
const COLOUR_ENTRIES: usize = 19;

pub fn field(dump: &[u8], number: usize) -> usize {
    u32::from_be_bytes(dump.as_chunks().0[number]) as usize
}

pub fn pixels_start(dump: &[u8]) -> usize {
    field(dump, HEADER_BYTES) + 12 * field(dump, COLOUR_ENTRIES)
}

/// Gives the colour of each pixel of the C-64's picture, in a window of that size in the top left
/// corner of `dump`, an XWD image with 32 bits a pixel.
fn picture<'a>(dump: &'a [u8], window: (usize, usize)) -> impl Fn(usize, usize) -> &'a [u8] {
    let (pixels, bytes_per_line) = (&dump[pixels_start(dump)..], field(dump, BYTES_PER_LINE));
    // The screen is read many times a second, so each column and row is located only once.
    let columns = Vec::from_iter((0..PICTURE.0 as usize).map(|x| in_window((x, 0), window).0));
    let rows = Vec::from_iter((0..PICTURE.1 as usize).map(|y| in_window((0, y), window).1));
    move |x, y| &pixels[rows[y] * bytes_per_line + 4 * columns[x]..][..3]
}

/// `dump` with 32 bits a pixel, if it has 16: five of red, six of green and five of blue.
pub fn true_colour(mut dump: Vec<u8>) -> Vec<u8> {
    if field(&dump, BITS_PER_PIXEL) == 16 {
        let bytes_per_line = 2 * field(&dump, BYTES_PER_LINE) as u32;
        let pixels = dump.split_off(pixels_start(&dump));
        dump.as_chunks_mut().0[BYTES_PER_LINE] = bytes_per_line.to_be_bytes();
        let pixels = pixels.as_chunks().0.iter().map(|&pixel| u16::from_le_bytes(pixel));
        dump.extend(
            pixels.flat_map(|pixel| [pixel << 3, pixel >> 3, pixel >> 8, 0].map(|it| it as u8)),
        );
    }
    dump
}

/// The middle of a pixel of the picture, in a window of that size.
fn in_window((x, y): (usize, usize), (width, height): (usize, usize)) -> (usize, usize) {
    let scale = f64::min(width as f64 / PICTURE.0 / PIXEL_SHAPE, height as f64 / PICTURE.1);
    let centre = |position: usize, window: usize, picture: f64, scale: f64| {
        let shown = (picture * scale).round();
        (window - shown as usize) / 2 + ((position as f64 + 0.5) * shown / picture) as usize
    };
    (centre(x, width, PICTURE.0, scale * PIXEL_SHAPE), centre(y, height, PICTURE.1, scale))
}

/// Likewise for a pixel that is counted from the corner inside the border.
pub fn locate((x, y): (usize, usize), window: (usize, usize)) -> (usize, usize) {
    in_window((TEXT_ORIGIN.0 + x, TEXT_ORIGIN.1 + y), window)
}

/// Whether the left border is brown: dark, with more red than green and next to no blue.
pub fn has_brown_border(dump: &[u8], window: (usize, usize)) -> bool {
    let &[blue, green, red] = picture(dump, window)(4, 100) else { return false };
    blue < 20 && 40 < green && green < red
}

/// Whether `text` stands anywhere in the picture, in bright letters of the set with both cases.
pub fn has_overlay(dump: &[u8], window: (usize, usize), text: &str) -> bool {
    let (colour, width, height) = (picture(dump, window), PICTURE.0 as usize, PICTURE.1 as usize);
    let is_bright = |at| colour(at % width, at / width)[1] > BRIGHT_GREEN;
    let bright: Vec<_> = (0..width * height).map(is_bright).collect();
    let code = |byte: u8| if byte.is_ascii_lowercase() { byte & 0x1F } else { byte };
    let glyph = |byte| CHARGEN.as_chunks::<8>().0[0x100 + usize::from(code(byte))];
    // Each of the text's pixels, counted from its corner. Ink comes first, as it rules out most places.
    let mut pixels = Vec::new();
    for (column, byte) in text.bytes().enumerate() {
        for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
            pixels.push((((glyph(byte)[y] << x) & 0x80) != 0, y * width + 8 * column + x));
        }
    }
    pixels.sort_by_key(|&(is_ink, _)| !is_ink);
    let stands_at = |corner: usize| {
        bright[corner + pixels[0].1]
            && corner % width + 8 * text.len() <= width
            && pixels.iter().all(|&(is_ink, offset)| bright[corner + offset] == is_ink)
    };
    (0..width * (height - 8)).any(stands_at)
}

/// The text inside the border. Reversed characters read as plain ones, and anything unknown as `▒`.
pub fn read(dump: &[u8], window: (usize, usize)) -> String {
    let picture = picture(dump, window);
    let colour = |x: usize, y: usize| picture(TEXT_ORIGIN.0 + x, TEXT_ORIGIN.1 + y);
    let cell = |left: usize, top: usize| {
        // A sample can catch a trace of its neighbour, so it counts as the nearer of two colours.
        let corner = colour(left, top);
        let contrasts: [u32; 64] = std::array::from_fn(|at| {
            let here = colour(left + at % 8, top + at / 8);
            let channel = |index: usize| u32::from(here[index].abs_diff(corner[index]));
            channel(0) + channel(1) + channel(2)
        });
        if contrasts == [0; 64] {
            return ' ';
        }
        let most = contrasts.into_iter().fold(LEAST_CONTRAST, u32::max);
        let ink = |x: usize, y: usize| u8::from(2 * contrasts[8 * y + x] > most);
        character(std::array::from_fn(|y| (0..8).fold(0, |row, x| (row << 1) | ink(x, y))))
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
