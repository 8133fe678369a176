//! Screenshots, decoded.

use std::io::Cursor;

pub struct Png {
    pub width: usize,
    pub height: usize,
    rgb: Vec<u8>,
}

impl Png {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut rgb).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgb);
        Self { width: info.width as usize, height: info.height as usize, rgb }
    }

    /// The colour as 0RGB.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        let rgb = &self.rgb[3 * (y * self.width + x)..];
        u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])
    }
}
