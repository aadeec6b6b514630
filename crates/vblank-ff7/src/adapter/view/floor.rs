//! The walkmesh, and the map's grid of coordinates.

use vblank_core::{Anchor, Figure, Point, Rgba, Shape};

use super::labels::text;
use super::overhead::Overhead;
use super::palette::{DROPPED, FAINT, FLOORS, GRID, SEAM, SEAM_OVER_ART, WALL, WALL_OVER_ART};
use super::projection::{Projection, View};
use crate::adapter::run::Run;
use crate::{Field, Segment, Triangle, Vec3};

/// On the map, higher floors are lighter, and lie over lower ones. Over a background only the
/// seams show.
pub(super) fn ground(view: View, field: &Field) -> Vec<Shape> {
    let seams = |color| {
        let seams = edges(field).filter(|&(index, _, beyond)| beyond.is_some_and(|it| it > index));
        seams.map(move |(_, edge, _)| view.stroke(edge, 1, color))
    };
    let Projection::Overhead(overhead) = view.projection else {
        return seams(SEAM_OVER_ART).collect();
    };
    let mut triangles: Vec<&Triangle> = field.walkmesh.triangles.iter().collect();
    triangles.sort_by_key(|triangle| triangle.centre().z);
    let [low, high] =
        [triangles.first(), triangles.last()].map(|it| it.map_or(0, |it| it.centre().z));
    let shade = |triangle: &Triangle| {
        FLOORS[(triangle.centre().z - low) as usize * FLOORS.len()
            / ((high - low).max(100) as usize + 1)]
    };
    let fills = triangles.iter().map(|triangle| fill(view, triangle, shade(triangle)));
    let [lines, numbers] = grid(overhead);
    lines.into_iter().chain(fills).chain(seams(SEAM)).chain(numbers).collect()
}

pub(super) fn walls(view: View, field: &Field) -> impl Iterator<Item = Shape> {
    let color =
        if matches!(view.projection, Projection::Overhead(_)) { WALL } else { WALL_OVER_ART };
    let walls = edges(field).filter(|(.., neighbour)| neighbour.is_none());
    walls.map(move |(_, edge, _)| view.stroke(edge, 1, color))
}

/// The triangles that IDLCK has shut.
pub(super) fn locked(view: View, run: &Run) -> impl Iterator<Item = Shape> {
    let triangles = (0..).zip(&run.field().walkmesh.triangles);
    let locked = triangles.filter(|&(index, _)| run.player().is_triangle_locked(index));
    locked.map(move |(_, triangle)| fill(view, triangle, DROPPED.with_alpha(56)))
}

fn fill(view: View, triangle: &Triangle, color: Rgba) -> Shape {
    Figure::Polygon(view.polygon(&triangle.corners)).colored(color)
}

/// Each triangle's index and edges, with what lies beyond them.
fn edges(field: &Field) -> impl Iterator<Item = (u16, Segment, Option<u16>)> {
    (0..).zip(&field.walkmesh.triangles).flat_map(|(index, triangle)| {
        let edges = triangle.edges().into_iter().zip(triangle.neighbours);
        edges.map(move |(edge, neighbour)| (index, edge, neighbour))
    })
}

/// Lines at round coordinates, numbered so that points for a walk can be read off.
fn grid(view: Overhead) -> [Vec<Shape>; 2] {
    const LEAST_SPACING: f64 = 56.0;
    let area = view.area;
    let round =
        [1, 10, 100, 1000, 10_000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
    let spacing =
        round.into_iter().find(|&units| view.pixels(units) >= LEAST_SPACING).unwrap_or(50_000);
    let [one, other] =
        [area.corner(), Point::new(area.right(), area.bottom())].map(|corner| view.spot(corner));
    let (mut lines, mut numbers) = (Vec::new(), Vec::new());
    for (name, axis, ends) in
        [('x', Vec3::new(1, 0, 0), [one.x, other.x]), ('y', Vec3::new(0, 1, 0), [one.y, other.y])]
    {
        let runs_across = view.along(axis, 1.0).x != 0;
        for value in (ends[0].min(ends[1]) / spacing..=ends[0].max(ends[1]) / spacing)
            .map(|count| count * spacing)
        {
            let at = view.point(Vec3::new(axis.x * value, axis.y * value, 0));
            let (points, label) = if runs_across {
                (
                    [area.y, area.bottom()].map(|y| Point::new(at.x, y)),
                    Point::new(at.x + 3, area.bottom() - 11),
                )
            } else {
                (
                    [area.x, area.right()].map(|x| Point::new(x, at.y)),
                    Point::new(area.x + 3, at.y - 10),
                )
            };
            lines.push(Figure::Path { points: points.into(), width: 1 }.colored(GRID));
            let has_room = if runs_across {
                (area.x..area.right() - 44).contains(&label.x)
            } else {
                (area.y..area.bottom() - 22).contains(&label.y)
            };
            numbers.extend(
                has_room.then(|| text(label, Anchor::Left, &format!("{name}={value}"), FAINT)),
            );
        }
    }
    [lines, numbers]
}
