//! A stage as one line of JSON.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Map, Value, json};

use crate::{Actor, BoxKind, Collision, Effect, Event, Fault, Layer, Program, Stage};

/// With `alone`, the line starts with the frame that the one animation shows.
pub(super) fn line(stage: &Stage, alone: bool) -> Value {
    let mut line = json!({ "frame": stage.ticks().saturating_sub(1) });
    if alone {
        let (code, actors) = (stage.code(), &stage.state.actors);
        let primary = stage.actors().next().and_then(|actor| actors.primary_layer(actor.row()));
        line["image"] = primary
            .and_then(|layer| layer.shown.sprite)
            .map(|sprite| code.sprite_name(sprite).1)
            .into();
    }
    line["actors"] = stage.actors().map(actor).collect();
    line["effects"] = stage.effects().map(effect).collect();
    line["globals"] = object(stage.changed_globals());
    line["collisions"] =
        stage.collisions().iter().map(|own| collision(stage.program(), own)).collect();
    line["events"] = stage.events().map(event).collect();
    line
}

pub(super) fn fault(fault: &Fault) -> Value {
    let entry = json!({ "actor": fault.actor(), "owner": fault.owner(), "line": fault.line(), "message": fault.error().to_string() });
    with(entry, "file", fault.file())
}

/// Adds a key that most entries go without.
fn with(mut entry: Value, key: &str, value: Option<impl Into<Value>>) -> Value {
    value.into_iter().for_each(|value| entry[key] = value.into());
    entry
}

fn collision(program: &Program, own: &Collision) -> Value {
    let entry = json!({ "actor": own.actor, "other": own.other, "kind": own.kind, "began": own.began, "x": own.point.x, "y": own.point.y });
    with(
        with(entry, "attack", program.name_of(own.attack_box)),
        "hurt",
        program.name_of(own.hurt_box),
    )
}

fn object<K: Into<String>, V: Into<Value>>(entries: impl Iterator<Item = (K, V)>) -> Value {
    entries.map(|(key, value)| (key.into(), value.into())).collect::<Map<_, _>>().into()
}

fn actor(actor: Actor) -> Value {
    let boxes = actor.named_boxes().map(|(kind, rect, name)| {
        let kind = match kind {
            BoxKind::Attack => "attack",
            BoxKind::Hurt => "hurt",
            _ => "bounds",
        };
        let entry = json!({ "kind": kind, "x": rect.x, "y": rect.y, "width": rect.width, "height": rect.height });
with(entry, "name", name) });
    let entry = json!({
        "id": actor.id(),
        "type": actor.type_name(),
        "x": actor.position().x,
        "y": actor.position().y,
        "variables": object(actor.changed_variables().filter(|(name, _)| !["x", "y"].contains(name))),
        "layers": actor.layers().map(layer).collect::<Value>(),
        "boxes": boxes.collect::<Value>(),
        "hotspots": object(actor.hotspots().map(|(name, point)| (name, [point.x, point.y]))),
        "line": actor.line().map(|[a, b]| [a.x, a.y, b.x, b.y]),
    });
    with(entry, "frozen", Some(actor.frozen()).filter(|&turns| turns > 0))
}

fn layer(layer: Layer) -> Value {
    let (art, image) = layer.frame.unzip();
    let mut entry = json!({ "animation": layer.animation, "art": art, "image": image });
    if let Some(pose) = layer.pose {
        entry["scale"] = json!([pose.x_scale, pose.y_scale]);
        entry["angle"] = json!(pose.angle);
        entry["matrix"] = json!(pose.matrix().to_array());
    }
    entry
}

fn effect(effect: Effect) -> Value {
    let motes = effect.motes().map(|(number, at)| json!({ "mote": number, "x": at.x, "y": at.y }));
    json!({
        "name": effect.name(),
        "caster": effect.caster(),
        "targets": effect.targets().collect::<Vec<_>>(),
        "frame": effect.frame(),
        "motes": motes.collect::<Value>(),
    })
}

fn event(event: Event) -> Value {
    let entry =
        json!({ "actor": event.actor, "kind": event.kind.word(), "name": event.kind.name() });
    with(entry, "value", event.kind.value())
}
