//! Telling a picture that vblank wrote from anybody else's, by how the file is laid out.
//!
//! An editor that saves one of ours lays it out in its own way, so that counts as the user's too.

use std::io::Cursor;

use vblank_core::{Image, Rgba, Size};

use super::{Format, sheet};

/// What follows a GIF's size: a global palette of two blacks, and then "loop for ever".
const GIF_PREAMBLE: &[u8] = b"\x80\0\0\0\0\0\0\0\0\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0";

impl Format {
    /// Whether an [`Encoder`](super::Encoder) wrote `file` in this format.
    pub fn is_written_by_us(self, file: &[u8]) -> bool {
        match self {
            Self::Gif => is_our_gif(file),
            Self::Apng => has_our_chunks(file, &[b"acTL", b"fcTL", b"fdAT"]) && has_our_rate(file),
            Self::ContactSheet => has_our_chunks(file, &[]) && has_sheet_margin(file) == Some(true),
        }
    }
}

/// The first frame of a GIF, if vblank wrote it.
pub fn first_frame_of_our_gif(file: &[u8]) -> Option<Image> {
    let mut decoder = gif::Decoder::new(file).ok().filter(|_| is_our_gif(file))?;
    let frame = decoder.read_next_frame().ok()??;
    let colors = frame.palette.as_ref()?.as_chunks().0.iter();
    let size = Size::new(frame.width.into(), frame.height.into());
    Image::indexed(
        size,
        frame.buffer.to_vec(),
        colors.map(|&[r, g, b]| Rgba::new(r, g, b, 255)).collect(),
    )
}

fn is_our_gif(file: &[u8]) -> bool {
    let reserves_colour_0 = |frame: &gif::Frame| {
        frame.transparent == Some(0)
            && frame.palette.as_ref().is_some_and(|it| it.starts_with(&[0; 3]))
    };
    file.get(10..).is_some_and(|rest| rest.starts_with(GIF_PREAMBLE))
        && gif::Decoder::new(file).is_ok_and(|mut gif| {
            gif.next_frame_info().ok().flatten().is_some_and(reserves_colour_0)
        })
}

/// Whether it is an 8-bit RGBA PNG with no chunks but the three that all have, and `others`.
fn has_our_chunks(file: &[u8], others: &[&[u8; 4]]) -> bool {
    let mut rest = file.get(8..).unwrap_or_default();
    while let [a, b, c, d, e, f, g, h, data @ ..] = rest {
        let kind = &[*e, *f, *g, *h];
        if ![b"IHDR", b"IDAT", b"IEND"].contains(&kind) && !others.contains(&kind) {
            return false;
        }
        // The chunk's length leaves out its checksum.
        let length = u32::from_be_bytes([*a, *b, *c, *d]) as usize;
        rest = data.get(length.saturating_add(4)..).unwrap_or_default();
    }
    file.starts_with(b"\x89PNG") && file.get(24..26) == Some(&[8, 6])
}

/// Whether it loops for ever, and its first frame lasts one tick of an engine. Other tools count
/// in hundredths or thousandths of a second.
fn has_our_rate(file: &[u8]) -> bool {
    png::Decoder::new(Cursor::new(file)).read_info().is_ok_and(|reader| {
        let info = reader.info();
        let is_one_tick = |frame: png::FrameControl| {
            let (seconds, ticks) = (u32::from(frame.delay_num), u32::from(frame.delay_den));
            ![100, 1000].contains(&ticks) && (30 * seconds..=61 * seconds).contains(&ticks)
        };
        info.animation_control.is_some_and(|it| it.num_plays == 0)
            && info.frame_control.is_some_and(is_one_tick)
    })
}

/// Whether its top rows are the blank margin of a contact sheet.
fn has_sheet_margin(file: &[u8]) -> Option<bool> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    for _ in 0..sheet::GAP {
        let row = reader.next_row().ok()??;
        if row.data().as_chunks().0.iter().any(|&pixel| pixel != sheet::BACKGROUND.to_array()) {
            return Some(false);
        }
    }
    Some(true)
}
