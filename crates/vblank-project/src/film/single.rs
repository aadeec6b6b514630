//! One clip, framed.

use std::path::Path;

use vblank_core::{Diagnostic, FrameRate, Point, Rect, Rule, Scene, Size};
use vblank_render::{Canvas, Reel};

use super::Look;
use vblank_system::{Clip, Result};

/// The room left round a cropped picture.
const MARGIN: i32 = 4;
/// The least width and height of a cropped picture.
const SMALLEST: u32 = 24;

/// A clip with its length and framing settled. Its frames are drawn as they are asked for.
pub struct Film<'clip> {
    clip: &'clip dyn Clip,
    look: Look,
    frames: u32,
    area: Rect,
    fault: Option<Diagnostic>,
}

impl<'clip> Film<'clip> {
    /// The most frames of one film: an hour at 60 a second.
    pub const MAX_FRAMES: u32 = 216_000;

    /// Plays the clip through to find where it draws. A scene without a backdrop is cropped to that.
    ///
    /// A fault ends the film early; it is an error only if no frame comes before it.
    pub fn new(clip: &'clip dyn Clip, look: Look) -> Result<Self> {
        let wanted = look.frames.unwrap_or_else(|| clip.length().frames()).max(1);
        if wanted > Self::MAX_FRAMES {
            let limit = Self::MAX_FRAMES;
            let message = format!("{wanted} frames are too many: the limit for a film is {limit}");
            return Err(Rule::FAILED.report(message).with_help("ask for fewer frames").into());
        }
        let mut film = Self { clip, look, frames: 0, area: Rect::default(), fault: None };
        let mut playback = clip.start();
        let mut screen = Rect::default();
        let mut has_backdrop = false;
        while film.frames < wanted {
            match playback.tick(None) {
                Ok(()) => film.frames += 1,
                Err(fault) if film.frames == 0 => return Err(fault.into()),
                Err(fault) => {
                    film.fault = Some(fault);
                    break;
                }
            }
            if !has_backdrop {
                let scene = playback.scene();
                screen = scene.size.into();
                has_backdrop = scene.backdrop.a > 0;
                film.area = film.area.union(film.draw(&scene).drawn_area());
            }
        }
        film.area = if has_backdrop { screen } else { with_room(film.area, screen.center()) };
        Ok(film)
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The part of the scene that it shows.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The fault that ended it early.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }

    /// Writes it as a GIF, an APNG or a contact sheet, by the ending of `path`.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut reel = Reel::new(self.area.size(), self.frames, self.rate());
        reel.zoom = self.look.zoom;
        reel.transparent = self.look.backdrop.a < u8::MAX;
        super::save(path, reel, self.pictures(self.area))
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
            let mut framed = Canvas::new(area.size(), self.look.backdrop);
            framed.paste(&picture, Point::ZERO - area.corner());
            Some(framed)
        })
    }

    fn draw(&self, scene: &Scene) -> Canvas {
        let mut picture = vblank_render::draw(scene);
        if self.look.marks {
            vblank_render::draw_marks(&mut picture, &scene.marks);
        }
        picture
    }
}

/// `drawn` with a margin. Where nothing is drawn, an empty patch at `center`.
fn with_room(drawn: Rect, center: Point) -> Rect {
    let center = if drawn.is_empty() { center } else { drawn.center() };
    let least = Size::new(SMALLEST, SMALLEST);
    let least = Rect::at(center - least.center(), least);
    if drawn.is_empty() { least } else { drawn.grown(MARGIN).union(least) }
}
