//! What happened in the latest tick.

use std::ffi::c_char;

use vblank_stage::{CollisionKind, EventKind};

use crate::{
    pointers::OutList,
    stage::VbStage,
    status::{VbStatus, guard},
    units::{VbActor, VbPoint, actor_or_nobody},
};

/// What an event tells, and so what its name is. A later release may add kinds.
#[repr(C)]
pub enum VbEventKind {
    /// A script asked for this sound.
    Sound,
    /// A script emitted this event, with its value or 0.
    Emitted,
    /// An actor of this type was spawned.
    Spawned,
    /// An actor of this type was destroyed.
    Destroyed,
    /// This animation ran to its end.
    Ended,
    /// The actor's line started this handler.
    Line,
    /// `char` bound the actor to this character.
    Bound,
    /// The actor cast this effect.
    Cast,
    /// This effect asks for the sound whose number is the value.
    EffectSound,
}

/// Something that happened in the latest tick.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbEvent {
    pub kind: VbEventKind,
    /// Whom it concerns, or 0 for the scene.
    pub actor: VbActor,
    pub name: *const c_char,
    pub value: i32,
}

/// Two actors whose boxes overlap.
#[repr(C)]
pub struct VbCollision {
    /// The attacker of a hit, or the older actor of a touch.
    pub actor: VbActor,
    /// The other actor.
    pub other: VbActor,
    /// An attack box meets a hurt box. Otherwise the main bounds of both touch.
    pub is_hit: bool,
    /// The touch is new, or this attack had not yet hit the other.
    pub began: bool,
    /// The middle of the overlap, in the world.
    pub point: VbPoint,
    /// The value of the attack box's name, as vb_find_value gives it, or 0.
    pub attack_box: i32,
    /// The same for the hurt box.
    pub hurt_box: i32,
}

/// A script that was stopped because it could not go on. All others carry on.
#[repr(C)]
pub struct VbFault {
    /// The script's owner, or 0 for the scene.
    pub actor: VbActor,
    /// The owner, the place and the cause. It lasts until the next tick.
    pub message: *const c_char,
}

fn kind_of(event: EventKind) -> Option<VbEventKind> {
    Some(match event {
        EventKind::Sound(_) => VbEventKind::Sound,
        EventKind::Emitted(..) => VbEventKind::Emitted,
        EventKind::Spawned(_) => VbEventKind::Spawned,
        EventKind::Destroyed(_) => VbEventKind::Destroyed,
        EventKind::Ended(_) => VbEventKind::Ended,
        EventKind::Line(_) => VbEventKind::Line,
        EventKind::Bound(_) => VbEventKind::Bound,
        EventKind::Cast(_) => VbEventKind::Cast,
        EventKind::EffectSound(..) => VbEventKind::EffectSound,
        _ => return None,
    })
}

/// Lists the events of the latest tick, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_events(
    stage: VbStage,
    items: *mut VbEvent,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        stage.read(|own| {
            out.set(own.stage.events().filter_map(|event| {
                Some(VbEvent {
                    kind: kind_of(event.kind)?,
                    actor: actor_or_nobody(event.actor),
                    name: own.name(event.kind.name()),
                    value: event.kind.value().unwrap_or(0),
                })
            }))
        })
    })
}

/// Lists the overlaps at the end of the latest tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_collisions(
    stage: VbStage,
    items: *mut VbCollision,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        stage.read(|own| {
            out.set(own.stage.collisions().iter().map(|collision| VbCollision {
                actor: collision.actor.number(),
                other: collision.other.number(),
                is_hit: collision.kind == CollisionKind::Hit,
                began: collision.began,
                point: collision.point.into(),
                attack_box: collision.attack_box,
                hurt_box: collision.hurt_box,
            }))
        })
    })
}

/// Lists the scripts that had to be stopped in the latest tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_faults(
    stage: VbStage,
    items: *mut VbFault,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        stage.read(|own| {
            out.set(own.stage.faults().iter().zip(&own.faults).map(|(fault, message)| VbFault {
                actor: actor_or_nobody(fault.actor()),
                message: message.as_ptr(),
            }))
        })
    })
}
