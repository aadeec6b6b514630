//! From a setup to the arrival and the legs of a walk.

use vblank_core::{Diagnostic, Rule, suggest};

use super::autopilot::Leg;
use super::gamepad::Gamepad;
use super::route::{Ground, Place};
use crate::adapter::setup::{PlayKeys, Spot};
use crate::opcode::Op;
use crate::player::{Arrival, Player};
use crate::{Direction, Field, Script, Vec3};

/// Each leg may search the whole floor.
const MAX_LEGS: usize = 64;

type Result<T> = std::result::Result<T, Diagnostic>;

pub(super) fn move_lines(script: &mut Script, keys: &PlayKeys) -> Result<()> {
    for moved in &keys.lines {
        let entity = &script.entities()[usize::from(find_line_entity(script, &moved.entity)?)];
        let Some(&(offset, _)) = script.lines_of(entity).get(moved.index) else {
            return Err(Rule::FAILED
                .report(format!("`{}` has no LINE with index {}", moved.entity, moved.index)));
        };
        script.move_line(offset, moved.ends());
    }
    Ok(())
}

pub(super) fn legs(field: &Field, keys: &PlayKeys) -> Result<Vec<Leg>> {
    let crossed =
        keys.cross.0.iter().map(|name| find_line_entity(&field.script, name).map(Leg::Across));
    let visited = keys.to.0.iter().map(|spot| Ok(Leg::To(spot.point)));
    let legs = crossed.chain(visited).collect::<Result<Vec<_>>>()?;
    if legs.len() > MAX_LEGS {
        let message = format!("the walk has {} legs, and the limit is {MAX_LEGS}", legs.len());
        return Err(Rule::FAILED.report(message));
    } else if !legs.is_empty() && keys.input.as_ref().is_some_and(|input| input.frames() > 0) {
        let refusal =
            Rule::FAILED.report("`input` and `to` or `cross` cannot both steer the player");
        return Err(refusal.with_help("leave one of them out"));
    }
    Ok(legs)
}

/// How the player arrives, and then other ways to try if that one spoils the walk.
pub(super) fn arrivals(
    field: &Field,
    keys: &PlayKeys,
    first: Option<&Leg>,
) -> Result<(Arrival, Vec<Arrival>)> {
    let mut arrival = Arrival::new(field);
    (arrival.rules, arrival.last_field) = (keys.rules.or(arrival.rules), keys.last_field);
    if let Some(party) = &keys.party {
        arrival.memory.set_party(party.0);
    }
    keys.vars.iter().for_each(|it| arrival.memory.set(it.variable, it.value));

    let placement = keys.player.unwrap_or_default();
    (arrival.facing, arrival.triangle) = (placement.facing, placement.triangle);
    arrival.position = match (keys.from, placement.position) {
        // As the game would take it, on the floor or not.
        (None, Some(spot)) if spot.has_height => Some(spot.point),
        (Some(spot), _) | (_, Some(spot)) => Some(on_the_floor(field, spot)?),
        (None, None) => None,
    };
    if arrival.position.is_some() {
        return Ok((arrival, Vec::new()));
    }
    // Init decides where the lines are, and so where a walk should begin.
    let player = Player::enter(field, arrival.clone(), &mut Vec::new());
    let ground = Ground { field, player: &player };
    let at = |(triangle, position): Place, facing: Option<Direction>| Arrival {
        position: Some(position),
        triangle: Some(triangle),
        facing: arrival.facing.or(facing),
        ..arrival.clone()
    };
    let placed = Some(player.hero().position()).filter(|&position| position != Vec3::default());
    let likely = likely_arrivals(ground);
    let usual = placed.and_then(|position| field.walkmesh.locate(position));
    let usual = usual
        .or_else(|| likely.iter().copied().find(|&it| ground.is_clear(it)))
        .or_else(|| ground.open_place());
    let usual = usual.map_or(arrival.clone(), |place| at(place, None));
    let others = likely.into_iter().map(|place| at(place, None));
    let Some(&Leg::Across(entity)) = first else { return Ok((usual, others.collect())) };
    let approaches = ground.approaches(entity);
    let approach =
        ground.working(&approaches, Gamepad::new(keys), entity).next().or(approaches.first());
    Ok(match approach {
        Some(it) => (at(it.start, Some(it.facing())), [usual].into_iter().chain(others).collect()),
        None => (usual, others.collect()),
    })
}

/// Where other fields are likely to send the player: just within the gateways, and where scripts
/// have the player's model walk to.
fn likely_arrivals(Ground { field, player }: Ground) -> Vec<Place> {
    const MAX_TRIED: usize = 8;
    let inset = 2 * i32::from(player.hero().radius);
    let centres = field.walkmesh.triangles.iter().map(|triangle| triangle.centre());
    let by_gateways = field.gateways.iter().flat_map(|gateway| {
        let (along, middle) = (gateway.ends.b - gateway.ends.a, gateway.ends.middle());
        let across = Vec3::new(-along.y, along.x, 0);
        let mut sides =
            [inset, -inset].map(|by| middle.towards(middle + across, by, along.floor_length()));
        // The side with most of the floor comes first. A walk from the other would leave at once.
        let side = |point| gateway.ends.side(point);
        sides.sort_by_key(|&spot| centres.clone().filter(|&it| side(it) != side(spot)).count());
        sides
    });
    let entity = field.script.entities().get(usize::from(player.hero().entity));
    let code = entity.map(|entity| field.script.reachable_by(entity)).unwrap_or_default();
    let moves = code.values().filter(|it| matches!(it.op(), Op::Move | Op::Fmove));
    let goals = moves.filter_map(|it| Some(Vec3::new(it.number(0)?, it.number(1)?, 0)));
    let located = |point| field.walkmesh.locate(point);
    by_gateways
        .filter_map(located)
        .take(MAX_TRIED)
        .chain(goals.filter_map(located).take(MAX_TRIED))
        .collect()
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
