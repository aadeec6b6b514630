//! PNG files as images.

use std::io::{self, Cursor};

use png::{BitDepth, Transformations};
use vblank_core::{Image, Rgba, Size};

use crate::limits;

/// A decoded PNG.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Its pixels. The alpha is the file's own: no colour number is transparent by rule.
    pub image: Image,
    /// How the file stored them.
    pub color_type: ColorType,
}

/// How a PNG stores its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorType {
    /// With a palette. The image is indexed and keeps the file's colour numbers.
    Indexed,
    /// As grey levels of up to eight bits. The image is indexed by level, black first.
    Grey,
    /// Any other way. The image is RGBA.
    TrueColor,
}

impl Picture {
    /// Decodes the bytes of a PNG file.
    pub fn decode(bytes: &[u8]) -> io::Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        let header = decoder.read_header_info()?;
        let size = Size::new(header.width, header.height);
        if size.area() > limits::PICTURE_PIXELS {
            let (Size { width, height }, limit) = (size, limits::PICTURE_PIXELS);
            return Err(io::Error::other(format!(
                "it is {width}x{height}, and the limit is {limit} pixels"
            )));
        }
        let color_type = match (header.color_type, header.bit_depth) {
            (png::ColorType::Indexed, _) => ColorType::Indexed,
            (png::ColorType::Grayscale, depth) if depth != BitDepth::Sixteen => ColorType::Grey,
            _ => ColorType::TrueColor,
        };
        if color_type == ColorType::TrueColor {
            decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        }
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples)?;
        let image = match color_type {
            ColorType::TrueColor => {
                Image::rgba(size, colors(&samples[..frame.buffer_size()], frame.color_type))
            }
            _ => Image::indexed(size, indices(&samples, &frame), palette(reader.info())),
        };
        let image =
            image.ok_or_else(|| io::Error::other("its first frame does not fill the picture"))?;
        Ok(Self { image, color_type })
    }
}

fn colors(samples: &[u8], layout: png::ColorType) -> Vec<Rgba> {
    match layout {
        png::ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, a]| Rgba::new(grey, grey, grey, a)).collect()
        }
        _ => samples.as_chunks().0.iter().map(|&[r, g, b, a]| Rgba::new(r, g, b, a)).collect(),
    }
}

fn indices(samples: &[u8], frame: &png::OutputInfo) -> Vec<u8> {
    let bits = frame.bit_depth as usize;
    let mask = u8::MAX >> (8 - bits);
    let mut indices = Vec::with_capacity(frame.width as usize * frame.height as usize);
    for row in samples.chunks(frame.line_size).take(frame.height as usize) {
        indices.extend(
            (0..frame.width as usize)
                .map(|x| row[x * bits / 8] >> (8 - bits - x * bits % 8) & mask),
        );
    }
    indices
}

fn palette(info: &png::Info) -> Vec<Rgba> {
    let transparency = info.trns.as_deref().unwrap_or_default();
    if info.color_type == png::ColorType::Grayscale {
        let white = u8::MAX >> (8 - info.bit_depth as u8);
        let grey = |level: u8| {
            let alpha = if transparency.last() == Some(&level) { 0 } else { 255 };
            Rgba::new(level, level, level, alpha).map(|level| level * (255 / white))
        };
        return (0..=white).map(grey).collect();
    }
    let alphas = transparency.iter().copied().chain(std::iter::repeat(255));
    let entries = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    entries.iter().zip(alphas).map(|(&[r, g, b], a)| Rgba::new(r, g, b, a)).collect()
}
