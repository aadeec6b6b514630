//! Still and animated PNG.

use std::io::{self, Write};

use vblank_core::{FrameRate, Rect, Size};

use super::error::{EncodeError, zoomed_size};
use crate::Canvas;

pub(super) struct Header {
    /// After zooming.
    pub size: Size,
    pub zoom: u32,
    pub rate: FrameRate,
    pub frames: u32,
}

/// Writes one picture, with each pixel a square of `zoom` a side.
pub fn write_png(canvas: &Canvas, zoom: u32, out: impl Write) -> Result<(), EncodeError> {
    let encoder = encoder(zoomed_size(canvas.size(), zoom)?, out);
    encode(|| {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&canvas.zoomed(zoom).bytes())?;
        writer.finish()
    })
}

pub(super) fn write_animated(
    header: Header,
    frames: impl Iterator<Item = Canvas>,
    out: impl Write,
) -> Result<(), EncodeError> {
    const FOR_EVER: u32 = 0;
    let mut encoder = encoder(header.size, out);
    let (numerator, denominator) = header.rate.period();
    encode(|| {
        encoder.validate_sequence(true);
        encoder.set_animated(header.frames, FOR_EVER)?;
        encoder.set_frame_delay(numerator, denominator)?;
        let mut writer = encoder.write_header()?;
        let mut shown: Option<Canvas> = None;
        for frame in frames {
            let changed = shown.map_or(frame.area(), |shown| frame.changed_area(&shown));
            // A frame of the file cannot be empty.
            let area = if changed.is_empty() { Rect::new(0, 0, 1, 1) } else { changed };
            writer.reset_frame_position()?;
            writer.set_frame_dimension(area.width * header.zoom, area.height * header.zoom)?;
            writer.set_frame_position(area.x as u32 * header.zoom, area.y as u32 * header.zoom)?;
            writer.write_image_data(&frame.cropped(area).zoomed(header.zoom).bytes())?;
            shown = Some(frame);
        }
        writer.finish()
    })
}

fn encoder<W: Write>(size: Size, out: W) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
}

fn encode(steps: impl FnOnce() -> Result<(), png::EncodingError>) -> Result<(), EncodeError> {
    Ok(steps().map_err(io::Error::from)?)
}
