//! Reading and changing actors between two ticks.

use std::ffi::c_char;

use vblank_stage::{Actor, ActorId, BoxKind, Error, Point, Stage, Start};

use crate::{
    handles::{VbAnimation, VbType, VbVariable},
    pointers::{self, Out, OutList},
    program::VbRole,
    stage::{Playing, VbStage},
    status::{Failure, Outcome, VbStatus, guard},
    units::{VbActor, VbPoint, VbRect},
};

/// A living actor.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbActorInfo {
    pub actor: VbActor,
    pub type_name: *const c_char,
    pub role: VbRole,
    /// In the world, before the camera.
    pub position: VbPoint,
    /// The turns that it has yet to skip.
    pub frozen: u32,
}

/// One running animation of an actor.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbLayer {
    pub animation: *const c_char,
    /// The art that it shows, or null.
    pub art: *const c_char,
    pub frame: u32,
}

/// What a box is for.
#[repr(C)]
#[allow(missing_docs)]
pub enum VbBoxKind {
    Bounds,
    Attack,
    Hurt,
}

/// One of an actor's boxes, in the world.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbBox {
    pub kind: VbBoxKind,
    pub rect: VbRect,
    /// Null if it has none.
    pub name: *const c_char,
}

/// A hotspot of an actor's primary sprite, in the world.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbHotspot {
    pub name: *const c_char,
    pub position: VbPoint,
}

/// How an animation starts. All zeros is the default, and so is a null pointer to it.
#[repr(C)]
pub struct VbStart {
    /// It begins anew if it is already running.
    pub again: bool,
    /// It is drawn behind the other layers.
    pub behind: bool,
    /// The hotspot of the primary sprite on which its origin stays.
    pub hotspot: *const c_char,
    /// The actor's variable that turns it.
    pub angle: *const c_char,
    /// The actor's variables that displace it. Give both or neither.
    pub offset: [*const c_char; 2],
}

unsafe fn start<'a>(animation: VbAnimation, how: *const VbStart) -> Outcome<Start<'a>> {
    let mut start = Start::from(animation.get());
    let Some(how) = (unsafe { how.as_ref() }) else { return Ok(start) };
    if how.again {
        start = start.again();
    }
    if how.behind {
        start = start.behind();
    }
    if let Some(hotspot) = unsafe { pointers::optional_text(how.hotspot, "hotspot") }? {
        start = start.at(hotspot);
    }
    if let Some(angle) = unsafe { pointers::optional_text(how.angle, "angle") }? {
        start = start.angle(angle);
    }
    if how.offset.iter().any(|name| !name.is_null()) {
        let [x, y] = how.offset.map(|name| unsafe { pointers::text(name, "offset") });
        start = start.offset(x?, y?);
    }
    Ok(start)
}

fn read(stage: VbStage, actor: VbActor, work: impl FnOnce(&Playing, Actor) -> Outcome) -> VbStatus {
    guard(|| {
        stage.read(|own| {
            let stale = || Failure(VbStatus::VB_STALE_ACTOR, format!("actor {actor} is not alive"));
            work(own, own.stage.actor(ActorId::from_number(actor)).ok_or_else(stale)?)
        })
    })
}

fn change(
    stage: VbStage,
    actor: VbActor,
    work: impl FnOnce(&mut Stage, ActorId) -> Result<(), Error>,
) -> Outcome {
    stage.change(|own| Ok(work(&mut own.stage, ActorId::from_number(actor))?))
}

/// Lists the living actors, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_actors(
    stage: VbStage,
    items: *mut VbActorInfo,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        stage.read(|own| {
            out.set(own.stage.actors().map(|actor| VbActorInfo {
                actor: actor.id().number(),
                type_name: own.name(actor.type_name()),
                role: actor.role().into(),
                position: actor.position().into(),
                frozen: actor.frozen(),
            }))
        })
    })
}

/// Makes an actor. Its handlers first run in the next tick, so that its variables can be set before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_spawn(
    stage: VbStage,
    kind: VbType,
    at: VbPoint,
    actor: *mut VbActor,
) -> VbStatus {
    guard(|| {
        let out = unsafe { Out::new(actor, "actor") }?;
        stage.change(|own| out.set(own.stage.spawn(kind.get(), Point::new(at.x, at.y))?.number()))
    })
}

/// Removes an actor.
#[unsafe(no_mangle)]
pub extern "C" fn vb_actor_destroy(stage: VbStage, actor: VbActor) -> VbStatus {
    guard(|| change(stage, actor, Stage::destroy))
}

/// Makes an actor skip its next turns.
#[unsafe(no_mangle)]
pub extern "C" fn vb_actor_freeze(stage: VbStage, actor: VbActor, turns: u32) -> VbStatus {
    guard(|| change(stage, actor, |stage, actor| stage.freeze(actor, turns)))
}

/// Gives one of an actor's variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_get(
    stage: VbStage,
    actor: VbActor,
    variable: VbVariable,
    value: *mut i32,
) -> VbStatus {
    read(stage, actor, |own, actor| {
        unsafe { Out::new(value, "value") }?.set(own.stage.get(actor.id(), variable.get())?)
    })
}

/// Sets one of an actor's variables.
#[unsafe(no_mangle)]
pub extern "C" fn vb_actor_set(
    stage: VbStage,
    actor: VbActor,
    variable: VbVariable,
    value: i32,
) -> VbStatus {
    guard(|| change(stage, actor, |stage, actor| stage.set(actor, variable.get(), value)))
}

/// Stops the actor's other animations, and runs this one as the primary.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_play(
    stage: VbStage,
    actor: VbActor,
    animation: VbAnimation,
    how: *const VbStart,
) -> VbStatus {
    guard(|| {
        let start = unsafe { start(animation, how) }?;
        change(stage, actor, |stage, actor| stage.play(actor, start))
    })
}

/// Runs one more animation, in front of the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_add(
    stage: VbStage,
    actor: VbActor,
    animation: VbAnimation,
    how: *const VbStart,
) -> VbStatus {
    guard(|| {
        let start = unsafe { start(animation, how) }?;
        change(stage, actor, |stage, actor| stage.add(actor, start))
    })
}

/// Stops one animation, if it is running.
#[unsafe(no_mangle)]
pub extern "C" fn vb_actor_stop(
    stage: VbStage,
    actor: VbActor,
    animation: VbAnimation,
) -> VbStatus {
    guard(|| change(stage, actor, |stage, actor| stage.stop(actor, animation.get())))
}

/// Puts another animation in a slot. If the slot's is running, the new one takes its place: from the
/// beginning, or `smoothly` at the same command.
#[unsafe(no_mangle)]
pub extern "C" fn vb_actor_switch(
    stage: VbStage,
    actor: VbActor,
    slot: VbAnimation,
    animation: VbAnimation,
    smoothly: bool,
) -> VbStatus {
    let switch = if smoothly { Stage::switch_smoothly } else { Stage::switch };
    guard(|| change(stage, actor, |stage, actor| switch(stage, actor, slot.get(), animation.get())))
}

/// Lists an actor's animations, from back to front.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_layers(
    stage: VbStage,
    actor: VbActor,
    items: *mut VbLayer,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    read(stage, actor, |own, actor| {
        unsafe { OutList::new(items, capacity, count) }?.set(actor.layers().map(|layer| VbLayer {
            animation: own.name(layer.animation),
            art: layer.frame.map_or(std::ptr::null(), |(art, _)| own.name(art)),
            frame: layer.frame.map_or(0, |(_, frame)| frame),
        }))
    })
}

/// Lists the main bounds of an actor's primary sprite, and the attack and hurt boxes of all its layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_boxes(
    stage: VbStage,
    actor: VbActor,
    items: *mut VbBox,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    read(stage, actor, |own, actor| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        out.set(actor.named_boxes().map(|(kind, rect, name)| VbBox {
            kind: match kind {
                BoxKind::Attack => VbBoxKind::Attack,
                BoxKind::Hurt => VbBoxKind::Hurt,
                _ => VbBoxKind::Bounds,
            },
            rect: rect.into(),
            name: name.map_or(std::ptr::null(), |name| own.name(name)),
        }))
    })
}

/// Lists the hotspots of an actor's primary sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_actor_hotspots(
    stage: VbStage,
    actor: VbActor,
    items: *mut VbHotspot,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    read(stage, actor, |own, actor| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        out.set(
            actor
                .hotspots()
                .map(|(name, at)| VbHotspot { name: own.name(name), position: at.into() }),
        )
    })
}
