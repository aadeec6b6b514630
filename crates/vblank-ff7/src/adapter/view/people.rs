//! The models, and the player with the way it has come.

use crate::Vec3;
use crate::adapter::run::Run;
use crate::player::Body;
use vblank_core::{Figure, Point, Rgba, Shape};

use super::history::History;
use super::labels::{Label, Labels};
use super::palette::{DROPPED, FIRED, INK, MODEL, PANEL, TRAIL};
use super::view::View;

/// A script has placed the player when one step is longer than this, so no path lies between.
const LONGEST_STEP: i32 = 100;

pub(super) fn trail(view: View, history: &History) -> Vec<Shape> {
    let trail = Vec::from(history.trail.clone());
    let walks = trail.chunk_by(|a, b| (a.0 - b.0).floor_length() < LONGEST_STEP);
    let paths = walks.map(|walk| {
        Figure::Path { points: walk.iter().map(|&(spot, _)| view.point(spot)).collect(), width: 1 }
            .colored(TRAIL)
    });
    paths
        .chain(
            trail
                .iter()
                .filter(|&&(_, fired)| fired)
                .map(|&(spot, _)| disc(view.point(spot), 2, FIRED)),
        )
        .collect()
}

/// Those that are visible, but for the player's. One that no script has placed is left out.
pub(super) fn models(view: View, run: &Run, labels: &mut Labels) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (model, body) in (0..=u8::MAX).zip(run.player().bodies()) {
        let is_placed = body.position() != Vec3::default()
            || run.field().walkmesh.locate(Vec3::default()).is_some();
        if body.visible && is_placed && model != run.player().controlled() {
            let entity = &run.field().script.entities()[usize::from(body.entity)];
            let room = radius(view, body) as i32 + 3;
            let at = view.point(body.position());
            shapes.extend(figure(view, body, MODEL));
            labels.add(Label {
                name: format!("{} [{model}]", entity.label),
                color: MODEL,
                beside: vec![(at, room), (at, room + 14)],
                flash: None,
            });
        }
    }
    shapes
}

pub(super) fn player(view: View, run: &Run) -> Vec<Shape> {
    figure(view, run.player().hero(), if run.player().is_locked() { DROPPED } else { INK })
}

/// Two models bump at the mean of their radii, so each is drawn at half its own.
fn radius(view: View, body: &Body) -> u32 {
    view.pixels(i32::from(body.radius) / 2).clamp(4.0, 40.0) as u32
}

/// A disc, with a wedge for the way that it faces.
fn figure(view: View, body: &Body, color: Rgba) -> Vec<Shape> {
    let (at, radius) = (view.point(body.position()), radius(view, body));
    let ahead = body.facing.unit();
    let [tip, side] = [(ahead, 1.0), (Vec3::new(-ahead.y, ahead.x, 0), 0.5)]
        .map(|(way, share)| view.along(way, f64::from(radius) * share));
    vec![
        disc(at, radius + 1, PANEL),
        disc(at, radius, color),
        Figure::Triangle([at + tip, at + side, at - side]).colored(PANEL),
    ]
}

fn disc(at: Point, radius: u32, color: Rgba) -> Shape {
    Figure::Capsule { ends: [at; 2], radius }.colored(color)
}
