//! A stage as one line of JSON.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Map, Value, json};

use crate::{Actor, BoxKind, Effect, Event, Fault, Layer, Stage};

/// With `alone`, the line starts with the frame that the one animation shows.
pub(super) fn line(stage: &Stage, alone: bool) -> Value {
    let mut line = json!({ "frame": stage.ticks().saturating_sub(1) });
    if alone {
        let primary = stage.actors().next().and_then(|actor| actor.layers().next());
        line["image"] = primary.and_then(|layer| layer.frame).map(|(_, image)| image).into();
    }
    line["actors"] = stage.actors().map(actor).collect();
    line["effects"] = stage.effects().map(effect).collect();
    line["globals"] = object(stage.changed_globals());
    line["collisions"] = json!(stage.collisions());
    line["events"] = stage.events().map(event).collect();
    line
}

pub(super) fn fault(fault: &Fault) -> Value {
    json!({ "actor": fault.actor(), "owner": fault.owner(), "line": fault.line(), "message": fault.error().to_string() })
}

fn object<K: Into<String>, V: Into<Value>>(entries: impl Iterator<Item = (K, V)>) -> Value {
    entries.map(|(key, value)| (key.into(), value.into())).collect::<Map<_, _>>().into()
}

fn actor(actor: Actor) -> Value {
    let boxes = actor.boxes().map(|(kind, rect)| {
        let kind = match kind {
            BoxKind::Attack => "attack",
            BoxKind::Hurt => "hurt",
            _ => "bounds",
        };
        json!({ "kind": kind, "x": rect.x, "y": rect.y, "width": rect.width, "height": rect.height })
    });
    json!({
        "id": actor.id(),
        "type": actor.type_name(),
        "x": actor.position().x,
        "y": actor.position().y,
        "variables": object(actor.changed_variables().filter(|(name, _)| !["x", "y"].contains(name))),
        "layers": actor.layers().map(layer).collect::<Value>(),
        "boxes": boxes.collect::<Value>(),
        "hotspots": object(actor.hotspots().map(|(name, point)| (name, [point.x, point.y]))),
        "line": actor.line().map(|[a, b]| [a.x, a.y, b.x, b.y]),
    })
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
    let mut entry =
        json!({ "actor": event.actor, "kind": event.kind.word(), "name": event.kind.name() });
    if let Some(value) = event.kind.value() {
        entry["value"] = value.into();
    }
    entry
}
