//! Turns the text art in `font/` into the character generator's image.

mod font;

use std::{env, error::Error, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=font");
    if let Err(error) = write_chargen() {
        println!("cargo::error={error}");
    }
}

fn write_chargen() -> Result<(), Box<dyn Error>> {
    let upper = read_set(&["font/text.txt", "font/graphics.txt"])?;
    let lower = read_set(&["font/lowercase.txt"])?;
    let image = font::chargen(&upper, &lower)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("chargen.bin"), image)?)
}

fn read_set(sheets: &[&str]) -> Result<font::Glyphs, String> {
    let mut glyphs = font::Glyphs::new();
    for sheet in sheets {
        let text = fs::read_to_string(sheet).map_err(|error| format!("{sheet}: {error}"))?;
        font::read_sheet(&text, &mut glyphs).map_err(|error| format!("{sheet}, {error}"))?;
    }
    Ok(glyphs)
}
