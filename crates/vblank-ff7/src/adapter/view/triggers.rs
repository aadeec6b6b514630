//! Lines with their zones, and gateways.

use crate::adapter::run::Run;
use crate::line::Line;
use crate::player::LineRecord;
use crate::{Rules, Segment, Vec3};
use vblank_core::{Figure, Mark, MarkKind, Point, Rgba, Shape};

use super::floor::stroke;
use super::history::History;
use super::labels::{Label, Labels};
use super::palette::{FAINT, FIRED, GATEWAY, LINE, PANEL, TOUCHED};
use super::view::View;
use crate::adapter::context::Context;

pub(super) fn zones(view: View, run: &Run, history: &History) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (record, color) in colored(run, history).filter(|(record, _)| record.line.is_enabled()) {
        let outline = strip(view, record.line.ends, run.player().hero().radius.into());
        let wash = color.with_alpha(if color == LINE { 30 } else { 64 });
        shapes.extend([
            Figure::Polygon(outline[..4].to_vec()).colored(wash),
            Figure::Path { points: outline, width: 1 }.colored(color.with_alpha(72)),
        ]);
    }
    shapes
}

pub(super) fn lines(view: View, run: &Run, history: &History, labels: &mut Labels) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (index, (record, color)) in (0..).zip(colored(run, history)) {
        let ends = record.line.ends;
        shapes.push(stroke(view, ends, if color == FIRED { 4 } else { 2 }, color));
        for end in [ends.a, ends.b].map(|end| view.point(end)) {
            shapes.extend(
                [(3, color), (1, PANEL)].map(|(radius, color)| {
                    Figure::Capsule { ends: [end; 2], radius }.colored(color)
                }),
            );
        }
        let flash = history.glow(index, run.frame()).map(|slot| (slot.title(), FIRED));
        name(
            view,
            ends,
            labels,
            Label {
                name: run.field().script.entities()[usize::from(record.entity)].label.clone(),
                color,
                beside: Vec::new(),
                flash,
            },
        );
    }
    shapes
}

pub(super) fn gateways(
    view: View,
    context: &Context,
    run: &Run,
    labels: &mut Labels,
) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for gateway in &run.field().gateways {
        let color = match run.player().destination() {
            Some(destination) if destination == gateway.destination => FIRED,
            _ if run.player().gateways_work() => GATEWAY,
            _ => FAINT,
        };
        shapes.push(stroke(view, gateway.ends, 3, color));
        name(
            view,
            gateway.ends,
            labels,
            Label {
                name: format!("» {}", context.destination(gateway.destination)),
                color,
                beside: Vec::new(),
                flash: None,
            },
        );
    }
    shapes
}

/// The zones' edges, with the inner and outer ones of the documented rules.
pub(super) fn marks(view: View, run: &Run) -> Vec<Mark> {
    let radius = run.player().hero().radius.into();
    let mut figures = Vec::new();
    for Segment { a, b } in run.player().lines().iter().map(|record| record.line.ends) {
        let edge =
            |radius| Figure::Path { points: strip(view, Segment { a, b }, radius), width: 1 };
        figures.push(edge(radius));
        if run.player().rules() == Rules::Documented {
            let outer = Figure::CapsuleOutline {
                ends: [a, b].map(|end| view.point(end)),
                radius: view.pixels(Line::outer_radius(radius)) as u32,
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

/// The closed outline of a zone, which has square ends.
fn strip(view: View, Segment { a, b }: Segment, radius: i32) -> Vec<Point> {
    let across = view.along(Vec3::new(a.y - b.y, b.x - a.x, 0), view.pixels(radius));
    let (a, b) = (view.point(a), view.point(b));
    vec![a + across, b + across, b - across, a - across, a + across]
}

/// Puts a label by an end of a segment, where the player seldom crosses, or else by its middle.
fn name(view: View, ends: Segment, labels: &mut Labels, label: Label) {
    let [a, b, middle] = [ends.a, ends.b, ends.middle()].map(|spot| view.point(spot));
    labels.avoid([a, b]);
    labels.add(Label { beside: vec![(a, 6), (b, 6), (middle, 6), (middle, 20)], ..label });
}
