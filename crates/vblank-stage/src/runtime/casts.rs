//! Spell effects between actors, played by `vblank-ff5`.

use alloc::format;
use core::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use vblank_core::{Point, Rect};
use vblank_ff5::limits::EFFECT_FRAMES;
use vblank_ff5::{Battle, Player, SCREEN};

use super::{
    Engine, Run,
    actors::{ActorId, ActorIndex, SCENE},
    events::RawEvent,
};
use crate::{
    error::{Error, ErrorKind, Outcome},
    limits,
    program::{CAMERA_X, CAMERA_Y, Compiled, op::BoxKind, table::Id},
};

/// Who casts at whom, and where they stood. With an effect and an age, this decides all of a [`Cast`].
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub caster: (ActorId, Rect),
    pub targets: [Option<(ActorId, Rect)>; limits::TARGETS],
    /// Where the top left corner of the game's screen lies in the world.
    pub window: Point,
    /// Effects are made for a caster on the right, so one on the left sees a mirror image.
    pub mirrored: bool,
    pub luck: u8,
}

impl Aim {
    /// From the world to the game's screen.
    pub(crate) fn inward(&self, rect: Rect) -> Rect {
        self.reflect(rect.moved(Point::ZERO - self.window))
    }

    pub(crate) fn outward(&self, rect: Rect) -> Rect {
        self.reflect(rect).moved(self.window)
    }

    fn reflect(&self, rect: Rect) -> Rect {
        let x = (SCREEN.width as i32).wrapping_sub(rect.right());
        if self.mirrored { Rect { x, ..rect } } else { rect }
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = (ActorId, Rect)> + use<> {
        self.targets.into_iter().flatten()
    }

    fn battle(&self) -> Battle {
        let near = |rect| {
            let Rect { x, y, width, height } = self.inward(rect);
            Rect::new(x.clamp(-4096, 4096), y.clamp(-4096, 4096), width.min(4096), height.min(4096))
        };
        let targets: alloc::vec::Vec<Rect> = self.targets().map(|(_, rect)| near(rect)).collect();
        let mut battle = Battle::between(near(self.caster.1), &targets);
        battle.random_index = self.luck;
        battle
    }
}

/// An effect that is playing. It stays for the tick in which it ends, to show its last frame.
pub(crate) struct Cast {
    pub effect: Id,
    pub aim: Aim,
    /// The frames that it has played.
    pub age: u32,
    pub player: Player,
}

impl Cast {
    pub(crate) fn new(code: &Compiled, effect: Id, aim: Aim) -> Self {
        Self { effect, aim, age: 0, player: Player::new(code.effects[effect].row, aim.battle()) }
    }

    pub(crate) fn advance(&mut self, code: &Compiled) -> Outcome {
        let failure = |cause| {
            ErrorKind::Engine.because(format!("in `{}`, {cause}", code.effects.name(self.effect)))
        };
        if self.age >= EFFECT_FRAMES {
            return Err(failure(format!("{EFFECT_FRAMES} frames have passed without an end")));
        }
        self.age += 1;
        self.player
            .tick(code.effects[self.effect].program())
            .map_err(|fault| failure(format!("{fault}")))
    }
}

impl Clone for Cast {
    fn clone(&self) -> Self {
        Self { player: self.player.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        (self.effect, self.aim, self.age) = (other.effect, other.aim, other.age);
        self.player.clone_from(&other.player);
    }
}

impl Hash for Cast {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.effect, self.aim, self.age).hash(hasher);
    }
}

/// Along one axis: where the game's screen starts, so that it covers the stage's as far as it can
/// and holds the `action` in any case. `slack` is how much larger the stage's screen is.
fn window_start(action: (i32, i32), length: u32, rest: i32, slack: i32) -> i32 {
    let centered = i32::midpoint(action.0, action.1).wrapping_sub(length as i32 / 2);
    let on_screen = centered.clamp(rest, rest.saturating_add(slack.max(0)));
    if on_screen <= action.0 && action.1 <= on_screen.saturating_add_unsigned(length) {
        on_screen
    } else {
        centered
    }
}

impl Engine<'_> {
    /// Takes the targets from the stack.
    pub(super) fn cast(&mut self, run: &Run, caster: ActorIndex, effect: Id, count: u8) -> Outcome {
        let mut targets = [None; limits::TARGETS];
        for target in targets[..count.into()].iter_mut().rev() {
            *target = Some(self.pop_actor(run).map(|row| self.aim_box(row))?);
        }
        if self.state.casts.len() >= limits::CASTS {
            return Err(Error::too_many(limits::CASTS, "effects at one time"));
        }
        self.record(caster, RawEvent::Cast(effect));
        let caster = self.aim_box(caster);
        let action = targets.iter().flatten().fold(caster.1, |all, (_, rect)| all.union(*rect));
        let mirrored = targets[0].is_some_and(|(_, first)| caster.1.center().x < first.center().x);
        let aim = Aim {
            caster,
            targets,
            window: self.window_on(action),
            mirrored,
            luck: self.state.roll(256) as u8,
        };
        self.state.casts.push(Cast::new(self.code, effect, aim));
        Ok(())
    }

    /// The box that an effect aims at: the main bounds, or else the hurt boxes, or else the sprites.
    fn aim_box(&self, row: ActorIndex) -> (ActorId, Rect) {
        let (code, actors) = (self.code, &self.state.actors);
        let boxes = |kind| actors.boxes_of_kind(code, row, kind).reduce(Rect::union);
        let sprites = || {
            actors
                .sprites(code, row)
                .map(|placed| Rect::at(placed.corner, placed.frame.size))
                .reduce(Rect::union)
        };
        let found = boxes(BoxKind::Bounds).or_else(|| boxes(BoxKind::Hurt)).or_else(sprites);
        (actors[row].id, found.unwrap_or(Rect::new(-8, -8, 16, 16).moved(actors.position(row))))
    }

    /// A narrower stage lies in the middle of the game's screen, and a lower one at its top.
    fn window_on(&self, action: Rect) -> Point {
        let (size, globals) = (self.code.scene.size, &self.state.globals);
        let (wider, taller) =
            (size.width as i32 - SCREEN.width as i32, size.height as i32 - SCREEN.height as i32);
        Point::new(
            window_start(
                (action.x, action.right()),
                SCREEN.width,
                globals[CAMERA_X].wrapping_add(wider.min(0) / 2),
                wider,
            ),
            window_start((action.y, action.bottom()), SCREEN.height, globals[CAMERA_Y], taller),
        )
    }

    pub(super) fn is_casting(&self, row: ActorIndex) -> bool {
        let actor = self.state.actors[row].id;
        self.state.casts.iter().any(|cast| cast.aim.caster.0 == actor && !cast.player.has_ended())
    }

    pub(super) fn advance_casts(&mut self) {
        let mut casts = core::mem::take(&mut self.state.casts);
        casts.retain_mut(|cast| !cast.player.has_ended() && self.advance_cast(cast));
        self.state.casts = casts;
    }

    fn advance_cast(&mut self, cast: &mut Cast) -> bool {
        let (played, caster) = (cast.advance(self.code), cast.aim.caster.0);
        self.report.steps += limits::STEPS_PER_ACTOR as u64;
        self.report.events.extend(
            cast.player.sound().map(|sound| (caster, RawEvent::EffectSound(cast.effect, sound))),
        );
        let Err(error) = played else { return true };
        self.fault(
            self.state.actors.index_of(caster).unwrap_or(SCENE),
            self.code.effects[cast.effect].span,
            error,
        );
        false
    }
}
