//! The stage as a [`Scene`], for `vblank-render` or any renderer that follows it.

use alloc::{string::ToString, vec, vec::Vec};

use vblank_core::{
    self as core, Anchor, Bounds, Brightness, Content, Effects, Figure, Image, Layer, Mark,
    MarkKind, Point, Rect, Rgba, Scene, Tint, Transform,
};

use vblank_ff5::Depth;

use super::{Actor, Effect, Sprite, Stage};
use crate::program::{
    BRIGHTNESS,
    op::BoxKind,
    types::{BuiltIn, Role},
};
use crate::runtime::actors::ActorIndex;

/// Adds sprites to the top layer, or to a new one if its effects differ.
fn draw<'a>(
    layers: &mut Vec<Layer<'a>>,
    effects: Effects,
    sprites: impl Iterator<Item = core::Sprite<'a>>,
) {
    match layers.last_mut() {
        Some(Layer { content: Content::Sprites(top), effects: same, .. }) if *same == effects => {
            top.extend(sprites)
        }
        _ => layers.push(Layer::sprites(sprites.collect()).with_effects(effects)),
    }
}

impl Stage {
    /// The whole picture, effects included, with boxes, hotspots and lines as marks. Unlike
    /// [`Stage::sprites`], it allocates.
    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(self.code().scene.size);
        scene.backdrop = self.code().scene.color;
        let own = Brightness(self.state.globals[BRIGHTNESS].clamp(0, 15) as u8);
        scene.brightness = self.effects().map(Effect::brightness).fold(own, Ord::min);
        self.draw_backdrop(&mut scene.layers);
        let (status, world): (Vec<ActorIndex>, Vec<ActorIndex>) =
            self.drawing_order().partition(|&row| self.state.actors[row].role == Role::Status);
        self.draw_world(&world, &mut scene.layers);
        status.into_iter().for_each(|row| self.draw_actor(row, &mut scene.layers));
        self.actors().for_each(|actor| self.mark(actor, &mut scene.marks));
        for (number, center) in self.effects().flat_map(Effect::motes) {
            let figure = Figure::Text {
                at: center + self.scroll(100),
                anchor: Anchor::Center,
                text: number.to_string(),
            };
            scene.marks.push(Mark { kind: MarkKind::MoteNumber, figure });
        }
        scene
    }

    /// Of several effects that distort it, the latest has its way.
    fn draw_backdrop<'a>(&'a self, layers: &mut Vec<Layer<'a>>) {
        // Effects darken and flash the scene's colour too, so it becomes a picture while they play.
        let color = Some(self.code().scene.color)
            .filter(|color| color.a > 0 && self.effects().next().is_some());
        let fill =
            color.map(|color| Image::indexed_with(self.code().scene.size, vec![color], |_| 0));
        let fill = fill.map(|fill| core::Sprite::owning(fill, Point::ZERO));
        let sprites = fill
            .into_iter()
            .chain(self.backdrop_sprites().filter_map(|sprite| self.picture(sprite)));
        let affected = sprites.map(|sprite| {
            self.effects().fold(sprite, |sprite, effect| effect.apply_to_backdrop(sprite))
        });
        let (layer, effects) = (
            Layer::sprites(affected.collect()),
            self.effects().rev().find_map(Effect::on_backdrop).unwrap_or_default(),
        );
        // A copy that stands still fills the gap which a shake leaves at the edge of the screen.
        let mut still = Effects::default();
        still.tint = effects.tint;
        layers.extend((still != effects).then(|| layer.clone().with_effects(still)));
        layers.push(layer.with_effects(effects));
    }

    /// A mote goes behind the first of its effect's targets, in front of the last, or in front of all.
    fn draw_world<'a>(&'a self, world: &[ActorIndex], layers: &mut Vec<Layer<'a>>) {
        let mut motes = Vec::new();
        for effect in self.effects() {
            let is_target = |&row: &ActorIndex| {
                effect.targets().any(|target| target == self.state.actors[row].id)
            };
            let (first, last) =
                (world.iter().position(is_target), world.iter().rposition(is_target));
            let places = [first.unwrap_or(0), last.map_or(0, |last| last + 1), world.len()];
            motes.extend(
                places
                    .into_iter()
                    .zip([Depth::UnderEnemies, Depth::UnderParty, Depth::Front])
                    .map(|(place, depth)| (place, depth, effect)),
            );
        }
        for place in 0..=world.len() {
            for &(_, depth, effect) in motes.iter().filter(|mote| mote.0 == place) {
                draw(layers, Effects::default(), effect.mote_sprites(depth));
            }
            world.get(place).into_iter().for_each(|&row| self.draw_actor(row, layers));
        }
    }

    fn draw_actor<'a>(&'a self, row: ActorIndex, layers: &mut Vec<Layer<'a>>) {
        let actor = self.state.actors[row].id;
        let affected = |sprite| {
            self.effects()
                .try_fold(self.picture(sprite)?, |sprite, effect| effect.apply_to(actor, sprite))
        };
        let effects = self.effects().rev().find_map(|effect| effect.on_target(actor));
        draw(layers, effects.unwrap_or_default(), self.sprites_of(row).filter_map(affected));
    }

    /// A sprite that has shrunk to nothing is left out, where the hardware would draw a solid block.
    fn picture(&self, sprite: Sprite) -> Option<core::Sprite<'_>> {
        let mut picture = core::Sprite::new(&self.code().images[sprite.image], sprite.position)
            .with_region(sprite.region)
            .with_flip(sprite.flip);
        picture.opacity = sprite.opacity;
        let flash = sprite
            .flash_color
            .map(|channel| (u16::from(channel) * u16::from(sprite.flash) / 255) as u8);
        picture.tint = match sprite.tint {
            Rgba::WHITE => (sprite.flash > 0).then_some(Tint::Add(flash)),
            tint => Some(Tint::MultiplyAdd(tint, flash)),
        };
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
        let (actors, scroll) = (&self.state.actors, self.scroll_of(actor.row()));
        let mut mark = |kind, figure| marks.push(Mark { kind, figure });
        for (placed, _) in self.pieces(actor.row()) {
            mark(
                MarkKind::SpriteBox,
                Figure::Outline(Rect::at(placed.corner + scroll, placed.frame.size)),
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
            let walker = actors.players.front().and_then(|&id| actors.index_of(id));
            let radius =
                walker.map_or(0, |row| actors.built_in(row, BuiltIn::Radius).unsigned_abs());
            mark(MarkKind::LineZone, Figure::Path { points: ends.into(), width: 1 });
            mark(MarkKind::LineZone, Figure::CapsuleOutline { ends, radius });
        }
    }
}
