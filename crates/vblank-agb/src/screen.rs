//! One frame, ready to be drawn.

use vblank_core::{Image, Layer, Point, Rect, Rgba, Scene, Size, Sprite};

use crate::draw::{self, Layers};
use crate::video::{Band, HEIGHT, Registers, SCREEN, Video};

/// One frame, not yet drawn: the state of the video at each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// From the top down. The first starts at line 0.
    bands: Vec<Band>,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(vec![Band::first(Video::default())])
    }
}

impl Screen {
    /// 240 by 160 pixels.
    pub const SIZE: Size = SCREEN;

    pub(crate) fn new(bands: Vec<Band>) -> Self {
        Self { bands }
    }

    /// The state of the video as the frame began.
    pub fn video(&self) -> &Video {
        &self.bands[0].video
    }

    /// The registers as each of the 160 lines is drawn.
    pub fn lines(&self) -> impl Iterator<Item = Registers> + '_ {
        (0..HEIGHT).map(|y| *self.band_at(y).video.registers())
    }

    /// The picture, row by row. Without [`Layers::BACKDROP`] it is transparent where no layer shows.
    pub fn pixels(&self, shown: Layers) -> Vec<Rgba> {
        draw::picture((0..HEIGHT).map(|y| self.band_at(y)), shown)
    }

    /// The picture as a scene.
    pub fn scene(&self, shown: Layers) -> Scene<'static> {
        let picture = Image::rgba(SCREEN, self.pixels(shown));
        let sprites = picture.map(|image| Sprite::owning(image, Point::ZERO));
        let mut scene = Scene::new(SCREEN);
        scene.layers.push(Layer::sprites(sprites.into_iter().collect()));
        scene
    }

    /// The number of the OAM entry that is in front at a pixel, unless a background is.
    pub fn object_at(&self, point: Point, shown: Layers) -> Option<u8> {
        let (x, y) = Rect::from(SCREEN).contains(point).then_some((point.x, point.y))?;
        draw::object_at(self.band_at(y as usize), x as usize, y as usize, shown)
    }

    fn band_at(&self, y: usize) -> &Band {
        &self.bands[self.bands.partition_point(|band| band.first_line <= y) - 1]
    }
}
