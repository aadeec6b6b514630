//! The models, and the player with the way it has come.

use vblank_core::{Figure, Point, Rect, Rgba, Shape};

use super::history::History;
use super::labels::{Label, Labels};
use super::overhead::Overhead;
use super::palette::{DROPPED, FIRED, INK, MODEL, PANEL, TRAIL};
use super::pawn::Pawn;
use super::projection::{Projection, View};
use crate::Vec3;
use crate::adapter::run::Run;
use crate::player::Body;

/// A script has placed the player when one step is longer than this, so no path lies between.
const LONGEST_STEP: i32 = 100;

pub(super) fn trail(view: View, history: &History) -> Vec<Shape> {
    let trail = Vec::from(history.trail.clone());
    let walks = trail.chunk_by(|a, b| (a.0 - b.0).floor_length() < LONGEST_STEP);
    let paths = walks.map(|walk| {
        let points = walk.iter().filter_map(|&(spot, _)| view.point(spot)).collect();
        Figure::Path { points, width: 1 }.colored(TRAIL)
    });
    let firings =
        trail.iter().filter(|&&(_, fired)| fired).filter_map(|&(spot, _)| view.point(spot));
    paths.chain(firings.map(|at| disc(at, 2, FIRED))).collect()
}

/// A model that is drawn.
pub(super) struct Shown<'a> {
    pub(super) model: u8,
    pub(super) body: &'a Body,
    pub(super) color: Rgba,
    /// The box round it on the screen.
    pub(super) area: Rect,
}

/// Those that are visible and that something has placed, and last the player's. Only the game's
/// own screen goes without a player who is hidden.
pub(super) fn shown(view: View, run: &Run, always_the_player: bool) -> Vec<Shown<'_>> {
    let (player, origin) = (run.player(), Vec3::default());
    let bodies = (0..=u8::MAX).zip(player.bodies()).filter_map(|(model, body)| {
        let is_player = model == player.controlled();
        let is_placed =
            || body.position() != origin || run.field().walkmesh.locate(origin).is_some();
        if !(is_player && always_the_player || body.visible && is_placed()) {
            return None;
        }
        let color = match is_player {
            false => MODEL,
            true if player.is_locked() && always_the_player => DROPPED,
            true => INK,
        };
        let area = match view.projection {
            Projection::Overhead(map) => Rect::at(map.point(body.position()), Default::default())
                .grown(radius(map, body) as i32),
            Projection::Perspective(it) => Pawn::new(it, body, run.field().script.scale())?.area,
        };
        Some(Shown { model, body, color, area })
    });
    let mut shown: Vec<Shown> = bodies.collect();
    shown.sort_by_key(|it| it.model == player.controlled());
    shown
}

pub(super) fn add_labels(run: &Run, shown: &[Shown], labels: &mut Labels) {
    for Shown { model, body, area, .. } in
        shown.iter().filter(|it| it.model != run.player().controlled())
    {
        let (name, room) =
            (format!("{} [{model}]", run.room().label(body.entity)), area.height as i32 / 2 + 3);
        let beside = vec![(area.center(), room), (area.center(), room + 14)];
        labels.avoid_box(*area);
        labels.add(Label { name, color: MODEL, beside, flash: None });
    }
}

/// Two models bump at the mean of their radii, so each is drawn at half its own.
fn radius(map: Overhead, body: &Body) -> u32 {
    map.pixels(i32::from(body.radius) / 2).clamp(4.0, 40.0) as u32
}

/// A model on the map: a disc, with a wedge for the way that it faces.
pub(super) fn marker(map: Overhead, &Shown { body, color, .. }: &Shown) -> [Shape; 3] {
    let (at, radius, ahead) = (map.point(body.position()), radius(map, body), body.facing.unit());
    let [tip, side] = [(ahead, 1.0), (Vec3::new(-ahead.y, ahead.x, 0), 0.5)]
        .map(|(way, share)| map.along(way, f64::from(radius) * share));
    let wedge = Figure::Triangle([at + tip, at + side, at - side]);
    [disc(at, radius + 1, PANEL), disc(at, radius, color), wedge.colored(PANEL)]
}

/// An arrowhead over the player's pawn, which is often small or behind a tile.
pub(super) fn pointer(&Shown { color, area, .. }: &Shown) -> [Shape; 2] {
    let tip = Point::new(area.center().x, area.y - 3);
    [(1, PANEL), (0, color)].map(|(rim, color)| {
        let corners = [(0, rim), (-4 - 2 * rim, -4 - rim), (4 + 2 * rim, -4 - rim)];
        Figure::Triangle(corners.map(|(x, y)| tip + Point::new(x, y))).colored(color)
    })
}

fn disc(at: Point, radius: u32, color: Rgba) -> Shape {
    Figure::Capsule { ends: [at; 2], radius }.colored(color)
}
