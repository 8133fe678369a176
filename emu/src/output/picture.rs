//! Palettes, and the picture as a PNG.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use life64_machine::Picture;
use serde::Deserialize;

use crate::host::files;

/// The most pixels that a PNG to be read may have across or down.
const MAX_SIDE: u32 = 1024;

/// The VIC-II's sixteen colours as 0RGB.
pub type Palette = [u32; 16];

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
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

/// One of a palette's colours as red, green and blue.
pub fn rgb(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// Writes `picture` as an RGB PNG.
pub fn save_png(picture: &Picture, palette: &Palette, path: &Path) -> Result<()> {
    files::check_output(path)?;
    files::write(path, &Image::of(picture, palette).to_png()?)
}

/// RGB pixels, row by row from the top left.
#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn of(picture: &Picture, palette: &Palette) -> Self {
        let colours = palette.map(rgb);
        let pixels = picture.pixels.iter().map(|&colour| colours[usize::from(colour)]).collect();
        Self { width: picture.width, pixels }
    }

    /// Reads any colour type, as optimisers and editors change it. Transparency is ignored.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().context("is not a PNG")?;
        let (width, height) = reader.info().size();
        ensure!(
            width.max(height) <= MAX_SIDE,
            "is {width}×{height} pixels, but neither side may exceed {MAX_SIDE}"
        );
        let mut samples = vec![0; reader.output_buffer_size().context("is too large")?];
        let frame = reader.next_frame(&mut samples).context("is a damaged PNG")?;
        let pixels = samples.chunks(frame.color_type.samples()).map(|pixel| match *pixel {
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        });
        Ok(Self { width: width as usize, pixels: pixels.collect() })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn at(&self, (x, y): (usize, usize)) -> Option<[u8; 3]> {
        self.pixels.get(y * self.width + x).copied().filter(|_| x < self.width)
    }
}
