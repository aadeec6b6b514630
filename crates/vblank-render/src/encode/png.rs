//! Still and animated PNG.

use std::io::{self, Write};

use vblank_core::Size;

use super::Header;
use super::error::{EncodeError, zoomed_size};
use super::patch::Patch;
use crate::Canvas;

/// Frames of more pixels than this, before zooming, are packed for speed. No console's screen of
/// sprites is that large, and a painted room gains little from the slow way.
const LARGE_FRAME: usize = 1 << 16;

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
    let is_large = header.size.area() / header.zoom.pow(2) as usize > LARGE_FRAME;
    // What has not changed is then left clear, and the frame before shows through.
    let is_layered = is_large && !header.transparent;
    if is_large {
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Paeth);
    }
    let (numerator, denominator) = header.rate.period();
    encode(|| {
        encoder.validate_sequence(true);
        encoder.set_animated(header.frames, FOR_EVER)?;
        encoder.set_frame_delay(numerator, denominator)?;
        let mut writer = encoder.write_header()?;
        let mut shown: Option<Canvas> = None;
        for frame in frames {
            let changes = shown.map(|shown| Patch::between(&shown, &frame));
            let (patch, blend) = match changes {
                Some(changes) if is_layered => (changes, png::BlendOp::Over),
                Some(changes) => (Patch::copy(&frame, changes.area), png::BlendOp::Source),
                None => (Patch::copy(&frame, frame.area()), png::BlendOp::Source),
            };
            let area = patch.area;
            writer.set_blend_op(blend)?;
            writer.reset_frame_position()?;
            writer.set_frame_dimension(area.width * header.zoom, area.height * header.zoom)?;
            writer.set_frame_position(area.x as u32 * header.zoom, area.y as u32 * header.zoom)?;
            let samples = Vec::from_iter(patch.pixels.iter().map(|pixel| pixel.to_array()));
            writer.write_image_data(patch.lay_out(&samples, header.zoom).as_flattened())?;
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
