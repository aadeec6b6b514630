//! Animated GIF: only what changes is stored, and the total time is right.

mod lzw;
mod palette;

use std::io::{self, Write};

use rayon::prelude::*;

use super::Header;
use super::error::EncodeError;
use super::patch::Patch;
use crate::Canvas;

/// Browsers slow a delay of under two hundredths down to ten.
const MIN_DELAY: u64 = 2;
/// Patches are compressed in parallel once they hold this many pixels.
const BATCH_PIXELS: usize = 1 << 20;
/// The colour number that leaves a pixel as it was.
const CLEAR: u8 = 0;

impl Header {
    /// When this many frames have passed, in hundredths of a second.
    fn hundredths(&self, frames: u32) -> u64 {
        (self.rate.duration(frames).as_millis() as u64 + 5) / 10
    }

    /// How many times the file holds the frames. A GIF lasts a whole number of hundredths, so a
    /// very short loop is repeated until that is within 1% of the true time.
    fn repeats(&self) -> u32 {
        let is_close = |repeats: &u32| {
            let frames = self.frames * repeats;
            let exact = self.rate.duration(frames).as_micros() as u64;
            let written = self.hundredths(frames).max(MIN_DELAY) * 10_000;
            written.abs_diff(exact) * 100 <= exact
        };
        if self.frames > 1 { (1..).find(is_close).unwrap_or(1) } else { 1 }
    }
}

pub(super) fn write(
    header: Header,
    frames: impl Iterator<Item = Canvas>,
    out: impl Write,
) -> Result<(), EncodeError> {
    let written = match header.repeats() {
        1 => write_frames(&header, header.frames, frames, out),
        repeats => {
            let frames: Vec<Canvas> = frames.collect();
            let looped = (0..repeats).flat_map(|_| frames.iter().cloned());
            write_frames(&header, header.frames * repeats, looped, out)
        }
    };
    Ok(written.map_err(io::Error::other)?)
}

/// Writes `total` frames, leaving out those that there is no time to show.
fn write_frames(
    header: &Header,
    total: u32,
    frames: impl Iterator<Item = Canvas>,
    out: impl Write,
) -> Result<(), gif::EncodingError> {
    let end = header.hundredths(total);
    let mut writer = Writer::new(header, out)?;
    let (mut waiting, mut count): (Option<Canvas>, u32) = (None, 0);
    for frame in frames {
        let now = header.hundredths(count);
        count += 1;
        // A picture may start a hundredth late, which keeps five frames in six at 60 a second.
        // But it must not make the whole run late.
        let start = now.max(writer.clock + MIN_DELAY);
        let is_due = start <= now + 1 && start + MIN_DELAY <= end;
        if let Some(previous) = waiting.take_if(|waiting| is_due && waiting.differs_from(&frame)) {
            writer.show(previous, now)?;
        }
        waiting = Some(frame);
    }
    waiting.into_iter().try_for_each(|frame| writer.show(frame, header.hundredths(count)))?;
    writer.finish()
}

struct Writer<'a, W: Write> {
    header: &'a Header,
    encoder: gif::Encoder<W>,
    /// The hundredths of a second written so far.
    clock: u64,
    shown: Option<Canvas>,
    /// Each with its delay.
    batch: Vec<(Patch, u16)>,
    batch_pixels: usize,
}

impl<'a, W: Write> Writer<'a, W> {
    fn new(header: &'a Header, out: W) -> Result<Self, gif::EncodingError> {
        let mut encoder =
            gif::Encoder::new(out, header.size.width as u16, header.size.height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { header, encoder, clock: 0, shown: None, batch: Vec::new(), batch_pixels: 0 })
    }

    fn show(&mut self, frame: Canvas, until: u64) -> Result<(), gif::EncodingError> {
        loop {
            let delay = until.saturating_sub(self.clock).clamp(MIN_DELAY, u16::MAX.into());
            let patch = match &self.shown {
                Some(shown) => Patch::between(shown, &frame),
                None => Patch::copy(&frame, frame.area()),
            };
            self.clock += delay;
            self.batch_pixels += patch.pixels.len() + patch.area.height as usize;
            self.batch.push((patch, delay as u16));
            if self.clock >= until {
                break;
            }
        }
        // A pixel cannot be made transparent again, so a GIF with transparency is cleared after every frame.
        self.shown = (!self.header.transparent).then_some(frame);
        if self.batch_pixels >= BATCH_PIXELS { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), gif::EncodingError> {
        let header = self.header;
        let frames: Vec<gif::Frame> = self
            .batch
            .par_drain(..)
            .map(|(patch, delay)| compress(&patch, delay, header))
            .collect();
        self.batch_pixels = 0;
        frames.iter().try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame))
    }

    fn finish(mut self) -> Result<(), gif::EncodingError> {
        self.flush()?;
        self.encoder.into_inner().map(drop)
    }
}

fn compress(patch: &Patch, delay: u16, header: &Header) -> gif::Frame<'static> {
    let palette::Indexed { pixels, palette } = palette::index(&patch.pixels);
    let zoomed = |length: u32| (length * header.zoom) as u16;
    gif::Frame {
        left: zoomed(patch.area.x as u32),
        top: zoomed(patch.area.y as u32),
        width: zoomed(patch.area.width),
        height: zoomed(patch.area.height),
        delay,
        dispose: if header.transparent {
            gif::DisposalMethod::Background
        } else {
            gif::DisposalMethod::Keep
        },
        transparent: Some(CLEAR),
        buffer: lzw::compress(&patch.lay_out(&pixels, header.zoom), palette.len()).into(),
        palette: Some(palette.into_flattened()),
        ..gif::Frame::default()
    }
}
