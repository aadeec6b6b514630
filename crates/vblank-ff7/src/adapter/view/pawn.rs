//! The figure that stands for a model in a room: a pawn, with a nose for the way that it faces.

use vblank_core::{Image, Point, Rect, Rgba, Sprite};

use super::compose::Composed;
use super::palette::{FIRED, PANEL};
use super::perspective::Perspective;
use crate::Vec3;
use crate::player::Body;

/// The balls that it is made of, at scale 512: height, distance ahead, radius and brightness.
const BALLS: [(i32, i32, i32, u16); 9] = [
    (14, 0, 18, 150),
    (22, 0, 17, 165),
    (30, 0, 16, 180),
    (38, 0, 15, 190),
    (46, 0, 14, 200),
    (54, 0, 13, 210),
    (62, 0, 12, 215),
    (86, 0, 17, 255),
    (84, 18, 6, 0),
];

struct Ball {
    middle: [f64; 2],
    radius: f64,
    distance: f64,
    /// 0 for the nose.
    brightness: u16,
}

pub(super) struct Pawn {
    /// The furthest first.
    balls: Vec<Ball>,
    /// Its box on the screen, within the background's.
    pub(super) area: Rect,
    /// The corner of the background's box.
    origin: Point,
}

impl Pawn {
    /// `None` if it is out of sight.
    pub(super) fn new(view: Perspective, body: &Body, scale: u16) -> Option<Self> {
        let scaled = |size: i32| size * i32::from(scale) / 512;
        let ball = |(height, ahead, radius, brightness)| {
            let forward = body.facing.unit().map(|n| n * scaled(ahead) / 4096);
            let eye = view
                .to_eye(body.position() + body.offset + forward + Vec3::new(0, 0, scaled(height)));
            let radius = (f64::from(scaled(radius)) * view.scale(eye[2])).clamp(1.0, 100.0);
            Some(Ball { middle: view.to_screen(eye)?, radius, distance: eye[2], brightness })
        };
        let mut balls: Vec<Ball> = BALLS.into_iter().filter_map(ball).collect();
        balls.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        let boxes = balls.iter().map(|ball| {
            let [x, y] = ball.middle.map(|n| n.clamp(-1e6, 1e6) as i32);
            Rect::new(x, y, 1, 1).grown(ball.radius as i32 + 2)
        });
        let area = boxes.fold(Rect::default(), Rect::union).intersection(view.area);
        (!area.is_empty()).then_some(Self { balls, area, origin: view.area.corner() })
    }

    pub(super) fn distance(&self) -> f64 {
        self.balls.first().map_or(0.0, |ball| ball.distance)
    }

    /// Its picture, without what the tiles in front of it hide.
    pub(super) fn sprite(&self, color: Rgba, background: &Composed) -> Sprite<'static> {
        const RIM: u8 = 1;
        let shade = |ball: &Ball| match ball.brightness {
            0 => FIRED,
            brightness => color.map(|channel| (u16::from(channel) * brightness / 255) as u8),
        };
        let palette =
            [Rgba::TRANSPARENT, PANEL].into_iter().chain(self.balls.iter().map(shade)).collect();
        let image = Image::indexed_with(self.area.size(), palette, |at| {
            let at = at + self.area.corner();
            let within = |margin: f64| {
                self.balls.iter().rposition(|ball| {
                    let [x, y] =
                        [f64::from(at.x) - ball.middle[0], f64::from(at.y) - ball.middle[1]];
                    x * x + y * y <= (ball.radius + margin).powi(2)
                })
            };
            let found = within(0.0)
                .map(|ball| (ball, RIM + 1 + ball as u8))
                .or_else(|| Some((within(1.0)?, RIM)));
            let is_seen = |&(ball, _): &(usize, u8)| {
                !background.hides(at - self.origin, self.balls[ball].distance)
            };
            found.filter(is_seen).map_or(0, |(_, index)| index)
        });
        Sprite::owning(image, self.area.corner())
    }
}
