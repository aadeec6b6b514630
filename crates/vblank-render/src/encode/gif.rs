//! Animated GIF: only what changes is stored, and the total time is right.

use std::io::{self, Write};

use color_quant::NeuQuant;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vblank_core::{FrameRate, Point, Rect, Rgba, Size};

use super::error::EncodeError;
use crate::Canvas;
use crate::canvas::{bits, magnify};

/// Browsers slow a delay of under two hundredths down to ten.
const MIN_DELAY: u64 = 2;
/// Patches are compressed in parallel once they hold this many pixels.
const BATCH_PIXELS: usize = 1 << 21;
/// The colour number that leaves a pixel as it was.
const CLEAR: u8 = 0;

pub(super) struct Header {
    /// After zooming.
    pub size: Size,
    pub zoom: u32,
    pub rate: FrameRate,
    pub frames: u32,
    pub transparent: bool,
}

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
        if let Some(previous) =
            waiting.take_if(|waiting| is_due && !waiting.changed_area(&frame).is_empty())
        {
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
    batch: Vec<Patch>,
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
            let patch = Patch::between(self.shown.as_ref(), &frame, delay as u16);
            self.clock += delay;
            self.batch_pixels += patch.pixels.pixels().len();
            self.batch.push(patch);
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
        let frames: Vec<gif::Frame> =
            self.batch.par_drain(..).map(|patch| patch.compress(header)).collect();
        self.batch_pixels = 0;
        frames.iter().try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame))
    }

    fn finish(mut self) -> Result<(), gif::EncodingError> {
        self.flush()?;
        self.encoder.into_inner().map(drop)
    }
}

/// The part of a frame that is new, transparent where the old frame shows through.
struct Patch {
    corner: Point,
    pixels: Canvas,
    delay: u16,
}

impl Patch {
    fn between(shown: Option<&Canvas>, frame: &Canvas, delay: u16) -> Self {
        let Some(shown) = shown else {
            return Self { corner: Point::ZERO, pixels: frame.clone(), delay };
        };
        let changed = frame.changed_area(shown);
        let area = if changed.is_empty() { Rect::new(0, 0, 1, 1) } else { changed };
        let mut pixels = Canvas::new(area.size(), Rgba::TRANSPARENT);
        for y in area.y..area.bottom() {
            let pairs = frame.row(y).iter().zip(shown.row(y)).skip(area.x as usize);
            for (pixel, (&new, &old)) in pixels.row_mut(y - area.y).iter_mut().zip(pairs) {
                *pixel = if bits(new) == bits(old) { Rgba::TRANSPARENT } else { new };
            }
        }
        Self { corner: area.corner(), pixels, delay }
    }

    fn compress(self, header: &Header) -> gif::Frame<'static> {
        let (indices, palette) =
            exact_palette(&self.pixels).unwrap_or_else(|| nearest_palette(&self.pixels));
        let Size { width, height } = self.pixels.size();
        let zoomed = |length: u32| (length * header.zoom) as u16;
        let mut frame = gif::Frame {
            left: zoomed(self.corner.x as u32),
            top: zoomed(self.corner.y as u32),
            width: zoomed(width),
            height: zoomed(height),
            delay: self.delay,
            dispose: if header.transparent {
                gif::DisposalMethod::Background
            } else {
                gif::DisposalMethod::Keep
            },
            transparent: Some(CLEAR),
            palette: Some(palette),
            buffer: magnify(&indices, width, header.zoom).into(),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}

fn is_clear(color: Rgba) -> bool {
    color.a < 128
}

/// Colour numbers and their RGB palette, unless there are too many colours.
fn exact_palette(canvas: &Canvas) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut numbers = FxHashMap::default();
    let mut palette = vec![0; 3];
    let mut indices = Vec::with_capacity(canvas.pixels().len());
    for run in canvas.pixels().chunk_by(|a, b| bits(*a) == bits(*b)) {
        let color = run[0];
        let number = match numbers.get(&bits(color)) {
            _ if is_clear(color) => CLEAR,
            Some(&number) => number,
            None => {
                let number = u8::try_from(palette.len() / 3).ok()?;
                palette.extend([color.r, color.g, color.b]);
                numbers.insert(bits(color), number);
                number
            }
        };
        indices.extend(std::iter::repeat_n(number, run.len()));
    }
    Some((indices, palette))
}

fn nearest_palette(canvas: &Canvas) -> (Vec<u8>, Vec<u8>) {
    const SAMPLE_BYTES: usize = 4 * 20_000;
    let solid = |color: &Rgba| color.with_alpha(255).to_array();
    let samples: Vec<u8> =
        canvas.pixels().iter().filter(|color| !is_clear(**color)).flat_map(solid).collect();
    // NeuQuant needs some ten thousand samples to settle, so a small picture's are repeated.
    let samples = samples.repeat(SAMPLE_BYTES.div_ceil(samples.len()));
    let every_nth = (samples.len() / SAMPLE_BYTES).clamp(1, 30);
    let network = NeuQuant::new(every_nth as i32, 255, &samples);
    let number = |color: &Rgba| {
        if is_clear(*color) { CLEAR } else { network.index_of(&solid(color)) as u8 + 1 }
    };
    (canvas.pixels().iter().map(number).collect(), [vec![0; 3], network.color_map_rgb()].concat())
}
