//! From a setup to the arrival and the legs of a walk.

use vblank_core::{Diagnostic, Rule, suggest};

use super::autopilot::Leg;
use super::route::{Ground, Place};
use crate::adapter::setup::{PlayKeys, Spot};
use crate::opcode::Op;
use crate::player::{Arrival, Player};
use crate::{Direction, Field, Script, Vec3};

/// Each leg may search the whole floor.
const MAX_LEGS: usize = 64;

type Result<T> = std::result::Result<T, Diagnostic>;

pub(super) fn move_lines(script: &mut Script, setup: &PlayKeys) -> Result<()> {
    for moved in &setup.lines {
        let entity = &script.entities()[usize::from(find_line_entity(script, &moved.entity)?)];
        let Some(&(offset, _)) = script.lines_of(entity).get(moved.index) else {
            return Err(Rule::FAILED
                .report(format!("`{}` has no LINE with index {}", moved.entity, moved.index)));
        };
        script.move_line(offset, moved.ends());
    }
    Ok(())
}

pub(super) fn prepare(field: &Field, setup: &PlayKeys) -> Result<(Arrival, Vec<Leg>)> {
    let mut arrival = Arrival::new(field);
    arrival.rules = setup.rules.or(arrival.rules);
    setup.party.iter().for_each(|party| arrival.memory.set_party(party.0));
    setup
        .vars
        .iter()
        .for_each(|assignment| arrival.memory.set(assignment.variable, assignment.value));

    let crossed =
        setup.cross.0.iter().map(|name| find_line_entity(&field.script, name).map(Leg::Across));
    let visited = setup.to.0.iter().map(|spot| {
        Ok(Leg::To(field.walkmesh.locate(spot.point).map_or(spot.point, |(_, point)| point)))
    });
    let legs = crossed.chain(visited).collect::<Result<Vec<_>>>()?;
    if legs.len() > MAX_LEGS {
        return Err(Rule::FAILED
            .report(format!("the walk has {} legs, and the limit is {MAX_LEGS}", legs.len())));
    } else if !legs.is_empty() && setup.input.as_ref().is_some_and(|input| input.frames() > 0) {
        return Err(Rule::FAILED
            .report("`input` and `to` or `cross` cannot both steer the player")
            .with_help("leave one of them out"));
    }

    let placement = setup.player.unwrap_or_default();
    (arrival.facing, arrival.triangle) = (placement.facing, placement.triangle);
    arrival.position = match (setup.from, placement.position) {
        // As the game would take it, on the floor or not.
        (None, Some(spot)) if spot.has_height => Some(spot.point),
        (Some(spot), _) | (_, Some(spot)) => Some(on_the_floor(field, spot)?),
        (None, None) => None,
    };
    if arrival.position.is_none() {
        // Init decides where the lines are, and so where a walk should begin.
        let player = Player::enter(field, arrival.clone(), &mut Vec::new());
        let ground = Ground { field, player: &player };
        if let Some(((triangle, position), facing)) = choose_start(ground, legs.first()) {
            (arrival.position, arrival.triangle) = (Some(position), Some(triangle));
            arrival.facing = arrival.facing.or(facing);
        }
    }
    Ok((arrival, legs))
}

fn on_the_floor(field: &Field, Spot { point, .. }: Spot) -> Result<Vec3> {
    field.walkmesh.locate(point).map(|(_, point)| point).ok_or_else(|| {
        let centres = field.walkmesh.triangles.iter().map(|triangle| triangle.centre());
        let nearest = centres.min_by_key(|&centre| (centre - point).floor_length());
        (Rule::FAILED.report(format!(
            "the walk cannot begin at {},{}, which is not on the walkmesh",
            point.x, point.y
        )))
        .maybe_help(nearest.map(|centre| {
            format!("the nearest triangle has its middle at {},{}", centre.x, centre.y)
        }))
    })
}

/// Before the first line to cross; else where init puts the player; else anywhere with room.
fn choose_start(ground: Ground, first: Option<&Leg>) -> Option<(Place, Option<Direction>)> {
    if let Some(&Leg::Across(entity)) = first
        && let Some(line) = ground.player.line_of(entity)
        && let Some(crossing) = ground.crossings(line.ends).first()
    {
        return Some((crossing.entry, Some(Direction::of(crossing.exit - crossing.entry.1))));
    }
    let placed =
        Some(ground.player.hero().position()).filter(|&position| position != Vec3::default());
    let place = placed
        .and_then(|position| ground.field.walkmesh.locate(position))
        .or_else(|| ground.open_place())?;
    Some((place, None))
}

fn find_line_entity(script: &Script, name: &str) -> Result<u8> {
    let owners =
        (0..=u8::MAX).zip(script.entities()).filter(|(_, entity)| script.can_run(entity, Op::Line));
    let (indices, labels): (Vec<u8>, Vec<&str>) =
        owners.map(|(index, entity)| (index, entity.label.as_str())).unzip();
    let by_name = || {
        indices.iter().position(|&index| {
            script.entities()[usize::from(index)].name.eq_ignore_ascii_case(name)
        })
    };
    let found = labels.iter().position(|&label| label == name).or_else(by_name);
    found.map(|position| indices[position]).ok_or_else(|| {
        let help =
            suggest::did_you_mean(name, &labels).unwrap_or_else(|| match labels.as_slice() {
                [] => "this field has no lines".to_owned(),
                labels => format!("the lines are `{}`", labels.join("`, `")),
            });
        Rule::FAILED.report(format!("no entity called `{name}` has a line")).with_help(help)
    })
}
