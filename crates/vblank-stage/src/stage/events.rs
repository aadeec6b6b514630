//! What happened in a tick, for the host to act on.

use core::fmt;

use vblank_ff7::line::Slot;

use super::Stage;
use crate::{
    program::types::Trigger,
    runtime::{actors::ActorId, events::RawEvent},
};

/// Something that happened in the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// Whom it concerns, unless that is the scene.
    pub actor: Option<ActorId>,
    /// What happened.
    pub kind: EventKind<'a>,
}

/// What an [`Event`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind<'a> {
    /// A script asked for this sound.
    Sound(&'a str),
    /// A script emitted this event, with its value or 0.
    Emitted(&'a str, i32),
    /// An actor of this type was spawned.
    Spawned(&'a str),
    /// An actor of this type was destroyed.
    Destroyed(&'a str),
    /// This animation ran to its end.
    Ended(&'a str),
    /// The actor's line started this handler.
    Line(Slot),
    /// `char` bound the actor to this character.
    Bound(&'a str),
    /// The actor cast this effect.
    Cast(&'a str),
    /// This effect, which the actor cast, asks for the sound with this number.
    EffectSound(&'a str, u8),
}

impl Stage {
    /// What happened in the latest tick, in order.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let code = self.code();
        self.report.events.iter().map(|&(actor, event)| Event {
            actor: (actor != ActorId::SCENE).then_some(actor),
            kind: match event {
                RawEvent::Sound(name) => EventKind::Sound(code.texts.name(name)),
                RawEvent::Emit(name, value) => EventKind::Emitted(code.texts.name(name), value),
                RawEvent::Spawned(kind) => EventKind::Spawned(code.types.name(kind)),
                RawEvent::Destroyed(kind) => EventKind::Destroyed(code.types.name(kind)),
                RawEvent::Ended(routine) => EventKind::Ended(code.routines.name(routine)),
                RawEvent::Cast(effect) => EventKind::Cast(code.effects.name(effect)),
                RawEvent::EffectSound(effect, sound) => {
                    EventKind::EffectSound(code.effects.name(effect), sound)
                }
                RawEvent::Line(slot) => EventKind::Line(slot),
                RawEvent::Bound(character) => EventKind::Bound(code.characters.name(character)),
            },
        })
    }
}

impl EventKind<'_> {
    /// Its kind in one word, such as `sound`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Sound(_) => "sound",
            Self::Emitted(..) => "emit",
            Self::Spawned(_) => "spawn",
            Self::Destroyed(_) => "destroy",
            Self::Ended(_) => "end",
            Self::Line(_) => "line",
            Self::Bound(_) => "char",
            Self::Cast(_) => "cast",
            Self::EffectSound(..) => "effect-sound",
        }
    }

    /// The number that comes with it, if one does.
    pub fn value(&self) -> Option<i32> {
        match *self {
            Self::Emitted(_, value) => Some(value),
            Self::EffectSound(_, sound) => Some(sound.into()),
            _ => None,
        }
    }

    /// The name of the sound, event, type, animation, handler, character or effect.
    pub fn name(&self) -> &str {
        match *self {
            Self::Sound(name)
            | Self::Emitted(name, _)
            | Self::Spawned(name)
            | Self::Destroyed(name)
            | Self::Ended(name)
            | Self::Bound(name)
            | Self::Cast(name)
            | Self::EffectSound(name, _) => name,
            Self::Line(slot) => {
                Trigger::NAMES[Trigger::Line(slot).index()].trim_start_matches("line ")
            }
        }
    }
}

impl fmt::Display for EventKind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.word(), self.name())?;
        self.value().map_or(Ok(()), |value| write!(f, " {value}"))
    }
}
