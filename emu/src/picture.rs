//! Palettes, and the picture as a PNG.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use life64_machine::Picture;
use serde::Deserialize;

use crate::files;

/// The VIC-II's sixteen colours as 0RGB.
pub type Palette = [u32; 16];

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum PaletteName {
    Colodore,
    Pepto,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PaletteFile {
    version: u32,
    colours: Palette,
}

impl PaletteName {
    pub fn load(self) -> Result<Palette> {
        let text = match self {
            Self::Colodore => life64_assets::PALETTE_COLODORE,
            Self::Pepto => life64_assets::PALETTE_PEPTO,
        };
        let file: PaletteFile = ron::from_str(text).with_context(|| format!("palette {self:?}"))?;
        ensure!(file.version == 1, "palette {self:?} has the unknown version {}", file.version);
        Ok(file.colours)
    }
}

/// Writes `picture` as an RGB PNG.
pub fn save_png(picture: &Picture, palette: &Palette, path: &Path) -> Result<()> {
    let rgb = |&colour: &u8| {
        let [_, red, green, blue] = palette[usize::from(colour)].to_be_bytes();
        [red, green, blue]
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels.iter().flat_map(rgb).collect::<Vec<u8>>())?;
    writer.finish()?;
    files::write(path, &bytes)
}
