//! One clip, framed.

use vblank_core::{Diagnostic, FrameRate, Point, Rect, Rule, Scene, Size};
use vblank_render::{Canvas, Encoder};

use super::file::PictureFile;
use super::options::RenderOptions;
use crate::FaultLog;
use vblank_system::{Clip, Result};

/// The most frames that are drawn or compared: an hour at 60 a second.
pub const MAX_FRAMES: u32 = 216_000;
/// The room left round a cropped picture.
const MARGIN: i32 = 4;
/// The least width and height of a cropped picture.
const MIN_SIDE: u32 = 24;

/// A clip with its length and framing settled. Its frames are drawn as they are asked for.
pub struct ClipRenderer<'clip> {
    clip: &'clip dyn Clip,
    options: RenderOptions,
    frames: u32,
    area: Rect,
    faults: FaultLog,
}

impl<'clip> ClipRenderer<'clip> {
    /// Plays the clip through to find where it draws. A scene without a backdrop is cropped to that.
    ///
    /// A fault can end it early; it is an error only if no frame comes before it.
    pub fn new(clip: &'clip dyn Clip, options: RenderOptions) -> Result<Self> {
        let wanted = options.frames.unwrap_or_else(|| clip.length().frames()).max(1);
        if wanted > MAX_FRAMES {
            let message =
                format!("{wanted} frames are too many: the limit for a picture is {MAX_FRAMES}");
            return Err(Rule::FAILED.report(message).with_help("ask for fewer frames").into());
        }
        let mut renderer =
            Self { clip, options, frames: 0, area: Rect::default(), faults: FaultLog::default() };
        let mut playback = clip.start();
        let mut screen = Rect::default();
        let mut has_backdrop = false;
        while renderer.frames < wanted {
            match playback.tick(None) {
                Ok(()) => renderer.faults.extend(playback.faults()),
                Err(fault) if renderer.frames == 0 => return Err(fault.into()),
                Err(fault) => {
                    renderer.faults.extend([fault]);
                    break;
                }
            }
            renderer.frames += 1;
            if !has_backdrop {
                let scene = playback.scene();
                screen = scene.size.into();
                has_backdrop = scene.backdrop.a > 0;
                renderer.area = renderer.area.union(renderer.draw(&scene).drawn_area());
            }
        }
        renderer.area =
            if has_backdrop { screen } else { with_margin(renderer.area, screen.center()) };
        Ok(renderer)
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The part of the scene that it shows.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The faults that its scripts met.
    pub fn faults(&self) -> &[Diagnostic] {
        self.faults.as_slice()
    }

    /// Writes it as a GIF, an APNG or a contact sheet.
    pub fn save(&self, file: &PictureFile) -> Result<()> {
        let mut encoder = Encoder::new(self.area.size(), self.frames, self.rate());
        encoder.zoom = self.options.zoom;
        encoder.transparent = self.options.backdrop.a < u8::MAX;
        file.write(encoder, self.pictures(self.area))
    }

    pub(super) fn rate(&self) -> FrameRate {
        self.clip.rate()
    }

    /// Each frame's view of `area`, on the backdrop.
    pub(super) fn pictures(&self, area: Rect) -> impl Iterator<Item = Canvas> + '_ {
        let mut playback = self.clip.start();
        (0..self.frames).map_while(move |_| {
            playback.tick(None).ok()?;
            let scene = playback.scene();
            let picture = self.draw(&scene);
            if scene.backdrop.a == u8::MAX && area == scene.size.into() {
                return Some(picture);
            }
            let mut framed = Canvas::new(area.size(), self.options.backdrop);
            framed.paste(&picture, Point::ZERO - area.corner());
            Some(framed)
        })
    }

    fn draw(&self, scene: &Scene) -> Canvas {
        let mut picture = vblank_render::draw(scene);
        if self.options.marks {
            vblank_render::draw_marks(&mut picture, &scene.marks);
        }
        picture
    }
}

/// `drawn` with a margin. Where nothing is drawn, an empty patch at `center`.
fn with_margin(drawn: Rect, center: Point) -> Rect {
    let center = if drawn.is_empty() { center } else { drawn.center() };
    let least = Size::new(MIN_SIDE, MIN_SIDE);
    let least = Rect::at(center - least.center(), least);
    if drawn.is_empty() { least } else { drawn.grown(MARGIN).union(least) }
}
