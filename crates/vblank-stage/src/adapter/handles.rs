//! The corners of boxes, and the hotspots, that a drag can move by rewriting the script.

use alloc::{format, string::String, vec::Vec};

use vblank_core::Point;

use crate::{problem::Span, program::op::BoxKind, runtime::placement::Placed, stage::Stage};

/// The handles of more actors than this would bury the picture.
const MAX_ACTORS: usize = 64;

/// A point of a frame whose numbers the script writes out.
pub(super) struct Draggable<'a> {
    pub label: String,
    pub written: Span,
    placed: Placed<'a>,
    scroll: Point,
    /// Within the frame.
    at: Point,
    /// The opposite corner, if it is a corner of a box.
    opposite: Option<Point>,
}

impl Draggable<'_> {
    pub(super) fn on_screen(&self) -> Point {
        self.placed.point(self.at) + self.scroll
    }

    /// The numbers that put it at a point of the screen.
    pub(super) fn numbers(&self, to: Point) -> String {
        let to = self.placed.flipped(to - self.scroll - self.placed.corner);
        let Some(fixed) = self.opposite else { return format!("{}, {}", to.x, to.y) };
        // A corner stops a pixel short of the other, so that it stays the same handle.
        let clamped = |to: i32, from: i32, fixed: i32| {
            if from < fixed { to.min(fixed - 1) } else { to.max(fixed + 1) }
        };
        let (x, y) = (clamped(to.x, self.at.x, fixed.x), clamped(to.y, self.at.y, fixed.y));
        format!(
            "{}, {}, {}, {}",
            x.min(fixed.x),
            y.min(fixed.y),
            x.abs_diff(fixed.x),
            y.abs_diff(fixed.y)
        )
    }
}

/// Boxes that turn with their picture have no handles, since their corners are not the written ones.
pub(super) fn draggables(stage: &Stage) -> Vec<Draggable<'_>> {
    let (code, actors, mut draggables) = (stage.code(), &stage.state.actors, Vec::new());
    for actor in stage.actors().take(MAX_ACTORS) {
        let (row, scroll) = (actor.row(), stage.scroll_of(actor.row()));
        for layer in actors.layers(row) {
            let Some(placed) =
                actors.place_layer(code, row, layer).filter(|placed| placed.box_pose.is_none())
            else {
                continue;
            };
            let mut add = |what: &str, written: Option<Span>, at, opposite| {
                let label = format!("{what} of {}", code.art.name(placed.frame.art));
                draggables.extend(written.map(|written| Draggable {
                    label,
                    written,
                    placed,
                    scroll,
                    at,
                    opposite,
                }));
            };
            for own in placed.frame.boxes.iter().filter(|own| actors.counts(row, layer, own.kind)) {
                let what = match own.kind {
                    BoxKind::Bounds => "main box",
                    BoxKind::Attack => "attack box",
                    BoxKind::Hurt => "hurt box",
                };
                let rect = own.rect;
                let (near, far) = (rect.corner(), Point::new(rect.right(), rect.bottom()));
                add(what, own.written, near, Some(far));
                add(what, own.written, far, Some(near));
            }
            for hotspot in placed.frame.hotspots.iter().filter(|_| actors.is_primary(row, layer)) {
                add(
                    &format!("hotspot {}", code.hotspots.name(hotspot.name)),
                    hotspot.written,
                    hotspot.at,
                    None,
                );
            }
        }
    }
    draggables
}
