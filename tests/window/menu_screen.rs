//! Finds the menu's text among the pixels on the X server's screen, and clicks on it.

use life64_assets::CHARGEN;

use super::desktop::{Desktop, Window};
use super::screen::{BYTES_PER_LINE, field, pixels_start};
use crate::support::eventually;

/// The width and height of one of the font's pixels, in the windows that the tests use.
fn font_pixel((_, height): (usize, usize)) -> (usize, usize) {
    let down = (height / 220).max(1);
    (down.div_ceil(2), down)
}

/// The middle of the first place where `text` stands, in one colour on another. `dump` is an XWD
/// image with 32 bits a pixel, and has the window in its top left corner.
pub fn find(dump: &[u8], window: (usize, usize), text: &str) -> Option<(usize, usize)> {
    let pixels = dump[pixels_start(dump)..].as_chunks::<4>().0;
    let stride = field(dump, BYTES_PER_LINE) / 4;
    let (across, down) = font_pixel(window);
    // Where the text has paper, and where it has ink, counted from its corner.
    let mut offsets = [Vec::new(), Vec::new()];
    for (column, byte) in text.bytes().enumerate() {
        let code = if byte.is_ascii_lowercase() { byte & 0x1F } else { byte };
        let glyph = CHARGEN.as_chunks::<8>().0[0x100 + usize::from(code)];
        for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
            let offset = y * down * stride + (8 * column + x) * across;
            offsets[usize::from(((glyph[y] << x) & 0x80) != 0)].push(offset);
        }
    }
    let stands_at = |corner: usize| {
        let colour = |offset: usize| pixels[corner + offset];
        let is_plain = |some: &Vec<usize>| some.iter().all(|&at| colour(at) == colour(some[0]));
        colour(offsets[0][0]) != colour(offsets[1][0]) && offsets.iter().all(is_plain)
    };
    let (width, height) = (8 * across * text.len(), 8 * down);
    let corners = (0..window.1 - height).flat_map(|y| (0..window.0 - width).map(move |x| (x, y)));
    let (x, y) = corners.into_iter().find(|&(x, y)| stands_at(y * stride + x))?;
    Some((x + width / 2, y + height / 2))
}

pub fn wait_for(window: &Window, text: &str) -> (usize, usize) {
    eventually(|| window.find_in_menu(text).ok_or(format!("waited for {text} in the menu")))
}

/// Clicks on `text`, and holds the button until the menu shows `answer`, since minifb only polls it.
pub fn click(desktop: &Desktop, window: &Window, text: &str, answer: &str) {
    press_until(desktop, window, text, || _ = wait_for(window, answer));
}

/// Likewise until `wait` returns.
pub fn press_until(desktop: &Desktop, window: &Window, text: &str, wait: impl FnOnce()) {
    let (x, y) = wait_for(window, text);
    desktop.xdotool(&format!("mousemove {x} {y}"));
    window.wait_until_input_is_seen();
    desktop.xdotool("mousedown 1");
    wait();
    desktop.xdotool("mouseup 1");
    window.wait_until_input_is_seen();
}
