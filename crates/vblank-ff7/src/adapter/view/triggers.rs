//! Lines with their zones, gateways and door triggers.

use vblank_core::{Figure, Mark, MarkKind, Point, Rgba, Shape};

use super::history::History;
use super::labels::{Label, Labels};
use super::palette::{DOOR, FAINT, FIRED, GATEWAY, LINE, PANEL, TOUCHED};
use super::projection::{Projection, View};
use crate::adapter::run::Run;
use crate::line::Line;
use crate::player::LineRecord;
use crate::{Rules, Segment, Vec3};

pub(super) fn zones(view: View, run: &Run, history: &History) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (record, color) in colored(run, history).filter(|(record, _)| record.line.is_enabled()) {
        let corners = strip(view, record.line.ends, run.player().hero().radius.into());
        let wash = color.with_alpha(if color == LINE { 30 } else { 64 });
        shapes.extend([
            Figure::Polygon(corners.clone()).colored(wash),
            outline(corners).colored(color.with_alpha(72)),
        ]);
    }
    shapes
}

pub(super) fn lines(view: View, run: &Run, history: &History, labels: &mut Labels) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (index, (record, color)) in (0..).zip(colored(run, history)) {
        let ends = record.line.ends;
        shapes.push(view.stroke(ends, if color == FIRED { 4 } else { 2 }, color));
        for end in [ends.a, ends.b].into_iter().filter_map(|end| view.point(end)) {
            let disc = |(radius, color)| Figure::Capsule { ends: [end; 2], radius }.colored(color);
            shapes.extend([(3, color), (1, PANEL)].map(disc));
        }
        let flash = history.glow(index, run.frame()).map(|slot| (slot.title(), FIRED));
        let name = run.room().label(record.entity).to_owned();
        add_label(view, ends, labels, Label { name, color, beside: Vec::new(), flash });
    }
    shapes
}

pub(super) fn gateways(view: View, run: &Run, labels: &mut Labels) -> Vec<Shape> {
    let doors = run.field().doors.iter().map(|door| view.stroke(door.ends, 1, DOOR));
    let mut shapes: Vec<Shape> = doors.collect();
    for gateway in &run.field().gateways {
        let color = match run.player().destination() {
            Some(destination) if destination == gateway.destination => FIRED,
            _ if run.player().gateways_work() => GATEWAY,
            _ => FAINT,
        };
        shapes.push(view.stroke(gateway.ends, 3, color));
        let name = format!("» {}", run.room().atlas.title(gateway.destination));
        add_label(
            view,
            gateway.ends,
            labels,
            Label { name, color, beside: Vec::new(), flash: None },
        );
    }
    shapes
}

/// The zones' edges, with the inner and outer ones of the documented rules.
pub(super) fn marks(view: View, run: &Run) -> Vec<Mark> {
    let radius = run.player().hero().radius.into();
    let mut figures = Vec::new();
    for ends in run.player().lines().iter().map(|record| record.line.ends) {
        let edge = |radius| outline(strip(view, ends, radius));
        figures.push(edge(radius));
        if run.player().rules() == Rules::Documented {
            let outer = match view.projection {
                Projection::Overhead(map) => Figure::CapsuleOutline {
                    ends: [ends.a, ends.b].map(|end| map.point(end)),
                    radius: map.pixels(Line::outer_radius(radius)) as u32,
                },
                Projection::Perspective(_) => edge(Line::outer_radius(radius)),
            };
            figures.extend([edge(Line::inner_radius(radius)), outer]);
        }
    }
    figures.into_iter().map(|figure| Mark { kind: MarkKind::LineZone, figure }).collect()
}

fn colored<'a>(run: &'a Run, history: &'a History) -> impl Iterator<Item = (&'a LineRecord, Rgba)> {
    (0..).zip(run.player().lines()).map(|(index, record)| match record.line {
        _ if history.glow(index, run.frame()).is_some() => (record, FIRED),
        line if !line.is_enabled() => (record, FAINT),
        line => (record, if line.is_touching() { TOUCHED } else { LINE }),
    })
}

/// The corners of a zone, which has square ends.
fn strip(view: View, Segment { a, b }: Segment, radius: i32) -> Vec<Point> {
    let across =
        Vec3::default().towards(Vec3::new(a.y - b.y, b.x - a.x, 0), radius, (b - a).floor_length());
    view.polygon(&[a + across, b + across, b - across, a - across])
}

fn outline(mut points: Vec<Point>) -> Figure {
    points.extend(points.first().copied());
    Figure::Path { points, width: 1 }
}

/// Puts a label by an end of a segment, where the player seldom crosses, or else by its middle.
fn add_label(view: View, ends: Segment, labels: &mut Labels, label: Label) {
    let [Some(a), Some(b), Some(middle)] = [ends.a, ends.b, ends.middle()].map(|it| view.point(it))
    else {
        return;
    };
    labels.avoid([a, b]);
    labels.add(Label { beside: vec![(a, 6), (b, 6), (middle, 6), (middle, 20)], ..label });
}
