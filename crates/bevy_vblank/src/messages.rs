//! What happens in a tick, as Bevy's messages.

use bevy::{ecs::system::SystemParam, prelude::*};
use vblank_stage::{ActorId, Collision, EventKind, Fault, LineSlot, Stage};

/// Something that happened on a stage.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct StageEvent {
    /// The [`StagePlayer`](crate::StagePlayer).
    pub stage: Entity,
    /// Whom it concerns, unless that is the scene.
    pub actor: Option<ActorId>,
    /// What happened.
    pub kind: StageEventKind,
}

/// An [`EventKind`] that owns its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageEventKind {
    /// A script asked for this sound.
    Sound(String),
    /// A script emitted this event, with its value or 0.
    Emitted(String, i32),
    /// An actor of this type was spawned.
    Spawned(String),
    /// An actor of this type was destroyed.
    Destroyed(String),
    /// This animation ran to its end.
    Ended(String),
    /// The actor's line started this handler.
    Line(LineSlot),
    /// `char` bound the actor to this character.
    Bound(String),
    /// The actor cast this effect.
    Cast(String),
    /// This effect, which the actor cast, asks for the sound with this number.
    EffectSound(String, u8),
}

/// A hit or a touch that has just begun. [`Stage::collisions`] also has those that go on.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageCollision {
    /// The [`StagePlayer`](crate::StagePlayer).
    pub stage: Entity,
    /// Who met whom, and where.
    pub collision: Collision,
}

/// A script that had to be stopped. It is logged too.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct StageFault {
    /// The [`StagePlayer`](crate::StagePlayer).
    pub stage: Entity,
    /// Whose script it was, its line and the cause.
    pub fault: Fault,
}

#[derive(SystemParam)]
pub(crate) struct Reports<'w> {
    events: MessageWriter<'w, StageEvent>,
    collisions: MessageWriter<'w, StageCollision>,
    faults: MessageWriter<'w, StageFault>,
}

impl Reports<'_> {
    pub(crate) fn write(&mut self, stage: Entity, ticked: &Stage) {
        self.events.write_batch(ticked.events().filter_map(|event| {
            Some(StageEvent { stage, actor: event.actor, kind: owned(event.kind)? })
        }));
        let begun = ticked.collisions().iter().filter(|collision| collision.began);
        self.collisions.write_batch(begun.map(|&collision| StageCollision { stage, collision }));
        for fault in ticked.faults() {
            warn!("{fault}");
            self.faults.write(StageFault { stage, fault: fault.clone() });
        }
    }
}

fn owned(kind: EventKind) -> Option<StageEventKind> {
    Some(match kind {
        EventKind::Sound(name) => StageEventKind::Sound(name.into()),
        EventKind::Emitted(name, value) => StageEventKind::Emitted(name.into(), value),
        EventKind::Spawned(name) => StageEventKind::Spawned(name.into()),
        EventKind::Destroyed(name) => StageEventKind::Destroyed(name.into()),
        EventKind::Ended(name) => StageEventKind::Ended(name.into()),
        EventKind::Line(slot) => StageEventKind::Line(slot),
        EventKind::Bound(name) => StageEventKind::Bound(name.into()),
        EventKind::Cast(name) => StageEventKind::Cast(name.into()),
        EventKind::EffectSound(name, sound) => StageEventKind::EffectSound(name.into(), sound),
        _ => return None,
    })
}
