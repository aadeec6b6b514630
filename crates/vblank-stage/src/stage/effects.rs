//! What the effects that are playing do to the picture.

use vblank_core::{Effects, Flip, Point, Rect, Sprite};
use vblank_ff5::{Depth, Slot};

use super::Stage;
use crate::runtime::{actors::ActorId, casts::Cast};

/// An effect that is playing.
#[derive(Clone, Copy)]
pub struct Effect<'a> {
    stage: &'a Stage,
    cast: &'a Cast,
}

impl Stage {
    /// The effects that are playing, oldest first. [`Stage::scene`] draws them.
    pub fn effects(&self) -> impl DoubleEndedIterator<Item = Effect<'_>> + Clone {
        self.state.casts.iter().map(|cast| Effect { stage: self, cast })
    }
}

impl<'a> Effect<'a> {
    /// Its name in the script.
    pub fn name(self) -> &'a str {
        self.stage.code().effects.name(self.cast.effect)
    }

    /// Who cast it.
    pub fn caster(self) -> ActorId {
        self.cast.aim.caster.0
    }

    /// At whom.
    pub fn targets(self) -> impl Iterator<Item = ActorId> {
        self.cast.aim.targets().map(|(actor, _)| actor)
    }

    /// The frame that it is at, from 0.
    pub fn frame(self) -> u32 {
        self.cast.age.saturating_sub(1)
    }

    /// The number and the middle of each visible mote, in the world.
    pub fn motes(self) -> impl Iterator<Item = (u8, Point)> {
        self.cast
            .player
            .visible_motes()
            .iter()
            .map(move |mote| (mote.index, self.cast.aim.outward(mote.bounds()).center()))
    }

    pub(super) fn brightness(self) -> vblank_core::Brightness {
        self.cast.player.brightness()
    }

    pub(super) fn mote_sprites(self, depth: Depth) -> impl Iterator<Item = Sprite<'a>> {
        let mirror = Flip::new(self.cast.aim.mirrored, false);
        let sprites = self.cast.player.mote_sprites(self.program(), depth).into_iter();
        sprites.map(move |sprite| {
            let flip = sprite.flip ^ mirror;
            self.onto_screen(sprite).with_flip(flip)
        })
    }

    /// A sprite of `actor`: moved, masked or dissolving if the effect has a hold on it.
    pub(super) fn apply_to(self, actor: ActorId, mut sprite: Sprite<'a>) -> Option<Sprite<'a>> {
        let Some(slot) = self.slot(actor) else { return Some(sprite) };
        let in_world = Rect::at(sprite.position - self.stage.scroll(100), sprite.region.size());
        sprite.position = self.cast.aim.inward(in_world).corner();
        self.cast
            .player
            .combatant_sprite(self.program(), slot, sprite)
            .map(|sprite| self.onto_screen(sprite))
    }

    pub(super) fn apply_to_backdrop(self, sprite: Sprite<'a>) -> Sprite<'a> {
        self.cast.player.backdrop_sprite(sprite)
    }

    pub(super) fn on_backdrop(self) -> Option<Effects> {
        self.facing(self.cast.player.backdrop_effects())
    }

    pub(super) fn on_target(self, actor: ActorId) -> Option<Effects> {
        self.targets()
            .any(|target| target == actor)
            .then(|| self.facing(self.cast.player.enemy_effects()))?
    }

    /// Screen effects for this stage's screen and this caster's side, if there are any.
    fn facing(self, mut effects: Effects) -> Option<Effects> {
        // The game scrolls a map that wraps round, so 253 of 256 lines down is 3 up.
        let map = effects.map.take();
        let nearest =
            |by: i32, side: u32| (by + side as i32 / 2).rem_euclid(side as i32) - side as i32 / 2;
        for scroll in effects.line_scroll.iter_mut().chain([&mut effects.scroll]) {
            let Point { x, y } = map.map_or(*scroll, |map| {
                Point::new(nearest(scroll.x, map.width), nearest(scroll.y, map.height))
            });
            *scroll = Point::new(if self.cast.aim.mirrored { -x } else { x }, y);
        }
        (effects != Effects::default()).then_some(effects)
    }

    fn slot(self, actor: ActorId) -> Option<Slot> {
        let target = self
            .targets()
            .position(|target| target == actor)
            .map(|number| Slot::enemy(number as u8));
        target.or((actor == self.caster()).then_some(Slot::party(0)))
    }

    fn onto_screen(self, mut sprite: Sprite<'a>) -> Sprite<'a> {
        sprite.position =
            self.cast.aim.outward(Rect::at(sprite.position, sprite.region.size())).corner()
                + self.stage.scroll(100);
        sprite
    }

    fn program(self) -> &'a vblank_ff5::Program {
        self.stage.code().effects[self.cast.effect].program()
    }
}
