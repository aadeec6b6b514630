//! Each entity as a lane.

use crate::adapter::run::Run;
use crate::player::{Actor, Event};
use crate::{Field, Vec3};

use vblank_system::{CommandId, Lane};

pub(in crate::adapter) fn all(run: &Run) -> Vec<Lane> {
    let entities = (0..=u8::MAX).zip(run.field().script.entities()).zip(run.player().actors());
    let mut lanes: Vec<Lane> = entities
        .map(|((index, entity), actor)| Lane {
            name: entity.label.clone(),
            ..lane(run, index, actor)
        })
        .collect();
    for &event in run.events() {
        if let Event::Ran { entity, offset } = event
            && run.is_in_first_field()
            && !run.was_waiting(entity, offset)
        {
            lanes[usize::from(entity)].ran.push(CommandId(offset.into()));
        }
    }
    lanes
}

/// A model's index and name.
pub(super) fn model_title(field: &Field, model: u8) -> String {
    format!(
        "{model} {}",
        field.models.get(usize::from(model)).map_or("(not in the loader)", |model| &model.name)
    )
}

fn lane(run: &Run, index: u8, actor: &Actor) -> Lane {
    let (player, role) = (run.player(), actor.role());
    // A clip lists only the commands of its own field.
    let running = (run.is_in_first_field() && !run.is_idle(index))
        .then_some(CommandId(actor.task.offset.into()));
    let mut lane = Lane { running, ..Lane::default() };
    let mut note = |name: &str, value: String| lane.state.push((name.to_owned(), value));
    note("script", format!("{}, at priority {}", role.slot_title(actor.task.slot), actor.priority));
    let parked = (0..).zip(actor.parked).filter_map(|(priority, task)| {
        Some(format!("{} at {priority}", role.slot_title(task?.slot)))
    });
    let parked: Vec<String> = parked.collect();
    if !parked.is_empty() {
        note("parked", parked.join(", "));
    }
    if actor.wait > 0 {
        note("frames to wait", actor.wait.to_string());
    }
    if let Some(line) = player.line_of(index) {
        let state = match (line.is_enabled(), line.is_touching()) {
            (false, _) => "off",
            (true, true) => "touched",
            (true, false) => "on",
        };
        note("line", format!("{} to {}, {state}", line.ends.a, line.ends.b));
        let raised: Vec<&str> = line.raised(player.rules()).map(|slot| slot.title()).collect();
        note("raised", if raised.is_empty() { "nothing".to_owned() } else { raised.join(", ") });
        lane.curves
            .push(("distance to the player", line.ends.distance(player.hero().position()).into()));
    }
    if let Some(model) = actor.model {
        let body = &player.bodies()[usize::from(model)];
        let traits = [
            (model == player.controlled(), "the player"),
            (!body.visible, "hidden"),
            (body.solid, "solid"),
            (body.talkable, "talkable"),
        ];
        note("model", model_title(run.field(), model));
        note(
            "position",
            format!("{} on triangle {}, facing {}", body.position(), body.triangle, body.facing.0),
        );
        note(
            "is",
            traits
                .into_iter()
                .filter_map(|(holds, word)| holds.then_some(word))
                .collect::<Vec<_>>()
                .join(", "),
        );
        let Vec3 { x, y, .. } = body.position();
        lane.curves.extend([("x", x.into()), ("y", y.into())]);
    }
    lane
}
