//! Where an actor's sprites, boxes and hotspots are in the world.

use vblank_core::{Angle, Flip, Point, Rect};
use vblank_gba::Pose;

use super::{
    actors::{ActorIndex, ActorTable},
    thread::{Shown, Thread},
};
use crate::{
    arithmetic::sine,
    program::{
        Compiled,
        art::{FrameBox, SpriteFrame},
        op::BoxKind,
        table::Id,
    },
};

/// A sprite frame in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub frame: &'a SpriteFrame,
    /// Its top left corner, before any pose.
    pub corner: Point,
    /// The point that its pose leaves in place.
    pub pivot: Point,
    pub flip: Flip,
    /// How its picture is scaled and turned, as seen on the screen.
    pub pose: Option<Pose>,
    /// The same for its boxes and hotspots.
    pub box_pose: Option<Pose>,
}

impl<'a> Placed<'a> {
    /// With its origin at `anchor`.
    #[inline]
    pub(crate) fn new(frame: &'a SpriteFrame, anchor: Point, flip: Flip) -> Self {
        let back = frame.back.unwrap_or(frame.far_corner() - frame.origin);
        let corner = anchor - pick(flip, frame.origin, back);
        Self { frame, corner, pivot: anchor, flip, pose: None, box_pose: None }
    }

    /// Mirrors a point within the frame. Points lie between pixels, so this is its own inverse.
    #[inline]
    pub(crate) fn flipped(&self, point: Point) -> Point {
        pick(self.flip, point, self.frame.far_corner() - point)
    }

    /// A box of the frame in the world, before any pose.
    #[inline]
    pub(crate) fn upright(&self, rect: Rect) -> Rect {
        let reversed = self.frame.far_corner() - Point::new(rect.right(), rect.bottom());
        Rect::at(self.corner + pick(self.flip, rect.corner(), reversed), rect.size())
    }

    /// A hotspot in the world.
    pub(crate) fn point(&self, point: Point) -> Point {
        let point = self.corner + self.flipped(point);
        self.box_pose.map_or(point, |pose| {
            let [x, y] = turn(pose, point - self.pivot)
                .map(|exact| ((exact + ONE / 2) >> ONE.ilog2()) as i32);
            self.pivot + Point::new(x, y)
        })
    }

    /// A box in the world.
    #[inline]
    pub(crate) fn rect(&self, rect: Rect) -> Rect {
        let rect = self.upright(rect);
        self.box_pose.map_or(rect, |pose| {
            turn_box(pose, rect.moved(Point::ZERO - self.pivot)).moved(self.pivot)
        })
    }

    pub(crate) fn hotspots(self) -> impl Iterator<Item = (Id, Point)> + use<'a> {
        self.frame.hotspots.iter().map(move |hotspot| (hotspot.name, self.point(hotspot.at)))
    }
}

#[inline]
fn pick(flip: Flip, plain: Point, reversed: Point) -> Point {
    Point::new(
        if flip.horizontal { reversed.x } else { plain.x },
        if flip.vertical { reversed.y } else { plain.y },
    )
}

/// One pixel, in the results of [`turn`].
const ONE: i64 = 256 * SINE_RADIUS;
const SINE_RADIUS: i64 = 1 << 14;

/// An offset from the pivot, scaled and then turned.
fn turn(pose: Pose, offset: Point) -> [i64; 2] {
    let angle = i64::from(pose.angle.0);
    let (sin, cos) = (sine(angle, SINE_RADIUS), sine(angle + 64, SINE_RADIUS));
    let x = i64::from(offset.x) * i64::from(pose.x_scale.0);
    let y = i64::from(offset.y) * i64::from(pose.y_scale.0);
    [x * cos + y * sin, y * cos - x * sin]
}

/// The upright box around a turned one.
#[inline(never)]
fn turn_box(pose: Pose, rect: Rect) -> Rect {
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)]
        .map(|(x, y)| turn(pose, Point::new(x, y)));
    let edges = |axis: usize| {
        let all = corners.iter().map(|corner| corner[axis]);
        let (low, high) = (all.clone().fold(i64::MAX, i64::min), all.fold(i64::MIN, i64::max));
        [low, high + ONE - 1].map(|exact| exact.div_euclid(ONE) as i32)
    };
    let ([left, right], [top, bottom]) = (edges(0), edges(1));
    Rect::from_edges(left, top, right, bottom)
}

impl ActorTable {
    /// With its origin at `base`, displaced by `offset` and by what `show … at` said.
    #[inline]
    fn place<'a>(
        &self,
        code: &'a Compiled,
        row: ActorIndex,
        shown: Shown,
        base: Point,
        offset: Point,
    ) -> Option<Placed<'a>> {
        let (shift, flip) = (shown.shift + offset, self.flip(row));
        let anchor = base + pick(flip, shift, Point::ZERO - shift);
        Some(Placed::new(&code.sprites[shown.sprite? as usize], anchor, flip))
    }

    #[inline]
    pub(crate) fn place_layer<'a>(
        &self,
        code: &'a Compiled,
        row: ActorIndex,
        layer: &Thread,
    ) -> Option<Placed<'a>> {
        if layer.is_plain() {
            self.place(code, row, layer.shown, self.position(row), Point::ZERO)
        } else {
            self.place_mounted(code, row, layer)
        }
    }

    fn place_mounted<'a>(
        &self,
        code: &'a Compiled,
        row: ActorIndex,
        layer: &Thread,
    ) -> Option<Placed<'a>> {
        let hotspot = layer.mount.hotspot.filter(|_| !self.is_primary(row, layer));
        let base =
            hotspot.and_then(|name| self.hotspot(code, row, name)).unwrap_or(self.position(row));
        let offset = layer
            .mount
            .offset
            .map(|fields| fields.map(|field| self.get(code, row, field).unwrap_or(0)));
        let [x, y] = offset.unwrap_or_default();
        let mut placed = self.place(code, row, layer.shown, base, Point::new(x, y))?;
        // A mirror image turns the other way.
        let is_reversed = placed.flip.horizontal != placed.flip.vertical;
        let seen = |pose: Pose| {
            if is_reversed {
                Pose { angle: Angle(pose.angle.0.wrapping_neg()), ..pose }
            } else {
                pose
            }
        };
        placed.pose = self.pose(code, row, layer, true).map(seen);
        placed.box_pose = self
            .pose(code, row, layer, layer.transform.is_some_and(|own| own.with_boxes))
            .map(seen);
        if let Some(pivot) = code.pivot.and_then(|pivot| placed.frame.hotspot(pivot)) {
            placed.pivot = placed.corner + placed.flipped(pivot);
        }
        Some(placed)
    }

    /// What a layer's `angle`, and perhaps its affine animation, do to it.
    pub(crate) fn pose(
        &self,
        code: &Compiled,
        row: ActorIndex,
        layer: &Thread,
        with_affine: bool,
    ) -> Option<Pose> {
        let affine =
            layer.transform.filter(|_| with_affine).map(|transform| transform.channel.pose());
        let Some(angle) = layer.mount.angle else { return affine };
        // A pose turns counter-clockwise, and `sin`, `cos` and `atan2` clockwise.
        let (pose, angle) = (affine.unwrap_or_default(), self.get(code, row, angle).unwrap_or(0));
        Some(Pose { angle: Angle(pose.angle.0.wrapping_sub(angle as u8)), ..pose })
    }

    /// A status object's own sprite.
    fn place_own<'a>(&self, code: &'a Compiled, row: ActorIndex) -> Option<Placed<'a>> {
        let shown = self[row].shown;
        shown.sprite.and_then(|_| self.place(code, row, shown, self.position(row), Point::ZERO))
    }

    /// Back to front: a status object's own sprite, and then the layers.
    pub(crate) fn sprites<'a>(
        &'a self,
        code: &'a Compiled,
        row: ActorIndex,
    ) -> impl Iterator<Item = Placed<'a>> {
        let layers =
            self.drawn_layers(row).filter_map(move |layer| self.place_layer(code, row, layer));
        self.place_own(code, row).into_iter().chain(layers)
    }

    #[inline]
    pub(crate) fn is_primary(&self, row: ActorIndex, layer: &Thread) -> bool {
        self.primary_layer(row).is_some_and(|primary| primary.serial == layer.serial)
    }

    pub(crate) fn primary<'a>(&self, code: &'a Compiled, row: ActorIndex) -> Option<Placed<'a>> {
        match self.primary_layer(row) {
            Some(layer) => self.place_layer(code, row, layer),
            None => self.place_own(code, row),
        }
    }

    pub(crate) fn hotspot(&self, code: &Compiled, row: ActorIndex, name: Id) -> Option<Point> {
        let primary = self.primary(code, row)?;
        primary.frame.hotspot(name).map(|at| primary.point(at))
    }

    /// Whether a layer's boxes of this kind count. Only the primary has main bounds.
    #[inline]
    pub(crate) fn counts(&self, row: ActorIndex, layer: &Thread, kind: BoxKind) -> bool {
        kind != BoxKind::Bounds || self.is_primary(row, layer)
    }

    /// The boxes that count, in the world.
    pub(crate) fn boxes<'a>(
        &'a self,
        code: &'a Compiled,
        row: ActorIndex,
    ) -> impl Iterator<Item = FrameBox> {
        let layers = self
            .layers(row)
            .filter_map(move |layer| Some((layer, self.place_layer(code, row, layer)?)));
        layers.flat_map(move |(layer, placed)| {
            let boxes =
                placed.frame.boxes.iter().filter(move |own| self.counts(row, layer, own.kind));
            boxes.map(move |own| FrameBox { rect: placed.rect(own.rect), ..*own })
        })
    }

    pub(crate) fn boxes_of_kind<'a>(
        &'a self,
        code: &'a Compiled,
        row: ActorIndex,
        kind: BoxKind,
    ) -> impl Iterator<Item = Rect> {
        self.boxes(code, row).filter(move |own| own.kind == kind).map(|own| own.rect)
    }
}
