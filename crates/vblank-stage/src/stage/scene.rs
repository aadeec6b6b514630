//! The stage as a [`Scene`], for `vblank-render` or any renderer that follows it.

use alloc::{vec, vec::Vec};

use vblank_core::{
    self as core, Bounds, Brightness, Figure, Mark, MarkKind, Rect, Rgba, Scene, Tint, Transform,
};

use super::{Actor, Sprite, Stage};
use crate::program::{
    BRIGHTNESS,
    op::BoxKind,
    types::{BuiltIn, Role},
};

impl Stage {
    /// The whole picture, with boxes, hotspots and lines as marks. Unlike [`Stage::sprites`], it allocates.
    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(self.code().scene.size);
        scene.backdrop = self.code().scene.color;
        scene.brightness = Brightness(self.state.globals[BRIGHTNESS].clamp(0, 15) as u8);
        let cast = |is_status: bool| {
            let seats = self
                .drawing_order()
                .filter(move |&seat| (self.state.roster[seat].role == Role::Status) == is_status);
            self.layer_of(seats.flat_map(|seat| self.sprites_of(seat)))
        };
        scene.layers = vec![self.layer_of(self.backdrop_sprites()), cast(false), cast(true)];
        self.actors().for_each(|actor| self.mark(actor, &mut scene.marks));
        scene
    }

    fn layer_of(&self, sprites: impl Iterator<Item = Sprite>) -> core::Layer<'_> {
        core::Layer::sprites(sprites.filter_map(|sprite| self.picture(sprite)).collect())
    }

    /// A sprite that has shrunk to nothing is left out, where the hardware would draw a solid block.
    fn picture(&self, sprite: Sprite) -> Option<core::Sprite<'_>> {
        let mut picture = core::Sprite::new(&self.code().images[sprite.image], sprite.position)
            .with_region(sprite.region)
            .with_flip(sprite.flip);
        picture.opacity = sprite.opacity;
        picture.tint = (sprite.flash > 0).then(|| Tint::Add(Rgba::WHITE.map(|_| sprite.flash)));
        picture.transform = sprite.pose.map(|pose| Transform {
            matrix: pose.matrix(),
            pivot: sprite.pivot,
            bounds: Bounds::Unlimited,
        });
        sprite
            .pose
            .is_none_or(|pose| pose.x_scale.0.unsigned_abs().min(pose.y_scale.0.unsigned_abs()) > 2)
            .then_some(picture)
    }

    fn mark(&self, actor: Actor, marks: &mut Vec<Mark>) {
        let (roster, scroll) = (&self.state.roster, self.scroll_of(actor.seat()));
        let mut mark = |kind, figure| marks.push(Mark { kind, figure });
        for sprite in self.sprites_of(actor.seat()) {
            mark(
                MarkKind::SpriteBox,
                Figure::Outline(Rect::at(sprite.position, sprite.region.size())),
            );
        }
        for (kind, rect) in actor.boxes() {
            let kind = match kind {
                BoxKind::Bounds => MarkKind::MainBox,
                BoxKind::Attack => MarkKind::AttackBox,
                BoxKind::Hurt => MarkKind::HurtBox,
            };
            mark(kind, Figure::Outline(rect.moved(scroll)));
        }
        actor
            .hotspots()
            .for_each(|(_, point)| mark(MarkKind::Hotspot, Figure::Cross(point + scroll)));
        if let Some(ends) = actor.line() {
            let ends = ends.map(|end| end + self.scroll(100));
            let walker = roster.players.front().and_then(|&id| roster.seat(id));
            let radius =
                walker.map_or(0, |seat| roster.built_in(seat, BuiltIn::Radius).unsigned_abs());
            mark(MarkKind::LineZone, Figure::Path { points: ends.into(), width: 1 });
            mark(MarkKind::LineZone, Figure::CapsuleOutline { ends, radius });
        }
    }
}
