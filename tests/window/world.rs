//! The world edition, worked with the host's mouse.

use life64_prg::{Format, Pattern};

use super::desktop::{Desktop, Window};
use crate::support::{Scratch, eventually};

/// A lone cell, which opens at the closest zoom and dies in the first generation.
const DOT: &str = "x = 1, y = 1\no!";

/// minifb polls the buttons, so each change has to last until life64 has seen it.
fn click(desktop: &Desktop, window: &Window, pixel: (usize, usize)) {
    window.point_at(pixel);
    for change in ["mousedown 1", "mouseup 1"] {
        desktop.xdotool(change);
        window.wait_until_input_is_seen();
    }
}

fn pattern(rle: &[u8]) -> Result<Pattern, String> {
    Pattern::read(rle, Format::Rle).map_err(|error| error.to_string())
}

#[test]
fn a_glider_is_drawn_with_clicks_zoomed_run_and_saved() {
    let (desktop, dir) = (Desktop::start(), Scratch::new());
    dir.write("dot.rle", DOT);
    let mut window = desktop.open(&dir, &["dot.rle", "--boot", "world", "--drive8", "."]);
    window.resize(1101, 677);
    window.wait_for_brown_border();

    for (x, y) in [(1, 0), (2, 1), (1, 2), (2, 2), (0, 2)] {
        click(&desktop, &window, (32 + 8 * x, 32 + 8 * y));
    }
    // After one notch of the wheel a cell is four pixels wide, so these clicks make a block. It
    // lies ten cells to the right of the last click, as zooming keeps that cell in place.
    desktop.xdotool("click 5");
    window.wait_for_overlay("Zoom x4");
    desktop.xdotool("key --repeat 3 ctrl+shift+f");
    window.wait_for_overlay("8x");
    for (x, y) in [(10, 0), (11, 0), (10, 1), (11, 1)] {
        click(&desktop, &window, (32 + 4 * x, 48 + 4 * y));
    }
    // The panel counts the cells, and then the generations.
    window.wait_for_overlay("10  ");
    // In eight generations the glider goes two cells down and two to the right.
    desktop.xdotool("key g 8 Return");
    // The lone cell dies, so this 8 is not the one that was typed.
    window.wait_for_overlay("9   ");
    window.wait_for_overlay("8   ");
    window.wait_for_brown_border();
    desktop.xdotool("key s g l i d e r Return");

    let expected = pattern(b"bo6b2o$2bo5b2o$3o!").unwrap().to_cells();
    eventually(|| {
        let file = std::fs::read(dir.path("glider.rle")).map_err(|error| error.to_string())?;
        let saved = pattern(&file)?.to_cells();
        (saved == expected).then_some(()).ok_or(saved)
    });
}
