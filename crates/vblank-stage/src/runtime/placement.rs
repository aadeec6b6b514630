//! Where an actor's sprites, boxes and hotspots are in the world.

use vblank_core::{Flip, Point, Rect};

use super::{
    actors::{ActorIndex, ActorTable},
    thread::{Shown, Thread, Transforming},
};
use crate::program::{Compiled, art::SpriteFrame, op::BoxKind, table::Id};

/// A sprite frame in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub frame: &'a SpriteFrame,
    /// The top left corner of its picture.
    pub corner: Point,
    /// Where its origin lies.
    pub anchor: Point,
    pub flip: Flip,
    pub transform: Option<Transforming>,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(crate) fn new(frame: &'a SpriteFrame, anchor: Point, flip: Flip) -> Self {
        let back = frame.back.unwrap_or(frame.far_corner() - frame.origin);
        Self {
            frame,
            corner: anchor - pick(flip, frame.origin, back),
            anchor,
            flip,
            transform: None,
        }
    }

    /// Points lie between pixels, so one that is `d` from the origin mirrors to `-d`.
    #[inline]
    pub(crate) fn point(&self, point: Point) -> Point {
        self.corner + pick(self.flip, point, self.frame.far_corner() - point)
    }

    #[inline]
    fn rect(&self, rect: Rect) -> Rect {
        let reversed = self.frame.far_corner() - Point::new(rect.right(), rect.bottom());
        Rect::at(self.corner + pick(self.flip, rect.corner(), reversed), rect.size())
    }

    pub(crate) fn hotspots(self) -> impl Iterator<Item = (Id, Point)> + use<'a> {
        self.frame.hotspots.iter().map(move |&(name, point)| (name, self.point(point)))
    }
}

#[inline]
fn pick(flip: Flip, plain: Point, reversed: Point) -> Point {
    Point::new(
        if flip.horizontal { reversed.x } else { plain.x },
        if flip.vertical { reversed.y } else { plain.y },
    )
}

impl ActorTable {
    #[inline]
    fn place<'a>(
        &self,
        code: &'a Compiled,
        row: ActorIndex,
        shown: Shown,
        offset: Option<[Id; 2]>,
    ) -> Option<Placed<'a>> {
        let [x, y] = offset
            .map_or([0, 0], |fields| fields.map(|field| self.get(code, row, field).unwrap_or(0)));
        let (shift, flip) = (shown.shift + Point::new(x, y), self.flip(row));
        let anchor = self.position(row) + pick(flip, shift, Point::ZERO - shift);
        Some(Placed::new(&code.sprites[shown.sprite? as usize], anchor, flip))
    }

    #[inline]
    pub(crate) fn place_layer<'a>(
        &self,
        code: &'a Compiled,
        row: ActorIndex,
        layer: &Thread,
    ) -> Option<Placed<'a>> {
        self.place(code, row, layer.shown, layer.offset)
            .map(|placed| Placed { transform: layer.transform, ..placed })
    }

    /// Back to front: a status object's own sprite, and then the layers.
    pub(crate) fn sprites<'a>(
        &'a self,
        code: &'a Compiled,
        row: ActorIndex,
    ) -> impl Iterator<Item = Placed<'a>> {
        let own = self[row].shown.sprite.and_then(|_| self.place(code, row, self[row].shown, None));
        own.into_iter()
            .chain(self.layers(row).filter_map(move |layer| self.place_layer(code, row, layer)))
    }

    pub(crate) fn primary<'a>(&self, code: &'a Compiled, row: ActorIndex) -> Option<Placed<'a>> {
        match self.layers(row).next() {
            Some(layer) => self.place_layer(code, row, layer),
            None => self.place(code, row, self[row].shown, None),
        }
    }

    pub(crate) fn hotspot(&self, code: &Compiled, row: ActorIndex, name: Id) -> Option<Point> {
        self.primary(code, row)?
            .hotspots()
            .find(|&(other, _)| other == name)
            .map(|(_, point)| point)
    }

    /// The primary's main bounds, and the attack and hurt boxes of every layer.
    #[inline]
    pub(crate) fn boxes<'a>(
        &'a self,
        code: &'a Compiled,
        row: ActorIndex,
    ) -> impl Iterator<Item = (BoxKind, Rect)> {
        let layers = self.layers(row).enumerate();
        layers
            .filter_map(move |(depth, layer)| Some((depth, self.place_layer(code, row, layer)?)))
            .flat_map(|(depth, placed)| {
                let boxes = placed
                    .frame
                    .boxes
                    .iter()
                    .filter(move |&&(kind, _)| depth == 0 || kind != BoxKind::Bounds);
                boxes.map(move |&(kind, rect)| (kind, placed.rect(rect)))
            })
    }
}
