//! Entering a field, and the order of things within a frame.

use alloc::vec::Vec;

use super::ops::{Flow, OpContext};
use super::{Event, Fault, FaultKind, Input, Memory, Player};
use crate::{Destination, Direction, Field, Rules, Triangle, Vec3};

pub(crate) const OPCODES_PER_TURN: usize = 8;
/// The game sets no limit on init. No real one comes near this.
const MAX_INIT_OPCODES: u32 = 1 << 20;
/// Past this, an init that loops goes on without being reported instruction by instruction.
const MAX_INIT_EVENTS: usize = 1 << 16;

/// How the player comes into a field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// The rules to play by.
    pub rules: Rules,
    /// The variables, party included.
    pub memory: Memory,
    /// Where the player appears, unless init locks control. `None` leaves it to the scripts.
    pub position: Option<Vec3>,
    /// The triangle there. `None` looks for it.
    pub triangle: Option<u16>,
    /// The way the player faces. `None` leaves it to the scripts.
    pub facing: Option<Direction>,
    /// The id of the field that the player comes from, for LSTMP.
    pub last_field: u16,
    /// One bit for each character that MMBud has made available.
    pub(crate) available: u32,
}

impl Arrival {
    /// By the rules of the field's platform, with a new game's variables.
    pub fn new(field: &Field) -> Self {
        Self {
            rules: field.platform.into(),
            memory: Memory::default(),
            position: None,
            triangle: None,
            facing: None,
            last_field: 0,
            available: 0,
        }
    }

    /// How `player`, which has left the field `last_field` for `to`, comes into `field`
    /// (`FieldEntityInitPos`).
    pub(crate) fn after(player: &Player, last_field: u16, to: Destination, field: &Field) -> Self {
        const MIDDLE: i16 = 0x7FFF;
        let spot = Vec3::new(to.x.into(), to.y.into(), 0);
        let on_floor =
            |floor: &Triangle| if to.x == MIDDLE { floor.centre() } else { floor.project(spot) };
        Self {
            rules: player.rules,
            memory: player.memory.saved(),
            position: Some(field.walkmesh.get(to.triangle).map_or(spot, on_floor)),
            triangle: Some(to.triangle),
            facing: Some(to.facing),
            last_field,
            available: player.available,
        }
    }
}

impl Player {
    /// Runs every entity's init and places the player, adding what happens to `events`.
    /// If an init hangs, the result has a [`Player::fault`].
    pub fn enter(field: &Field, arrival: Arrival, events: &mut Vec<Event>) -> Self {
        let mut player = Self::blank(field, arrival.rules, arrival.memory);
        (player.last_field, player.available) = (arrival.last_field, arrival.available);
        player.memory.mark_entry();
        let mut budget = MAX_INIT_OPCODES;
        player.fault = player
            .entities()
            .try_for_each(|entity| player.run_init(field, entity, &mut budget, events))
            .err();
        if player.rules == Rules::Psx {
            player.unbind_absent_characters(field, events);
        }
        field.doors.iter().for_each(|door| player.scenery.set_door(door, false));
        let locked = player.locked;
        let hero = player.hero_mut();
        hero.facing = arrival.facing.unwrap_or(hero.facing);
        if !locked {
            hero.radius = field.script.player_radius() as u16;
            hero.speed = field.script.scale().wrapping_mul(2);
            if let Some(position) = arrival.position {
                hero.place(position);
                let found = || Some(field.walkmesh.locate(position)?.0);
                hero.triangle = arrival.triangle.or_else(found).unwrap_or_default();
            }
        }
        player
    }

    /// Plays one frame, adding what happens to `events`. Once the field is left or has a
    /// [`Player::fault`], this does nothing.
    pub fn tick(&mut self, field: &Field, input: Input, events: &mut Vec<Event>) {
        if self.destination.is_none() && self.fault.is_none() {
            self.fault = self.play(field, input, events).err();
        }
    }

    fn play(&mut self, field: &Field, input: Input, events: &mut Vec<Event>) -> Result<(), Fault> {
        self.held_before = core::mem::replace(&mut self.held, input.buttons);
        self.memory.set_clock(self.frame);
        self.frame = self.frame.wrapping_add(1);
        self.offer_raised(field, events);
        self.entities().try_for_each(|entity| self.take_turn(field, entity, events))?;
        if self.destination.is_some() {
            return Ok(());
        }
        self.refuse_points()?;
        let hero = &self.bodies[usize::from(self.controlled)];
        self.scenery.advance(field, &self.bodies, hero, self.frame);
        self.move_models(field, input.motion, events);
        self.touch_test(field, events);
        self.talk_test();
        Ok(())
    }

    fn entities(&self) -> core::ops::Range<u8> {
        0..self.actors.len() as u8
    }

    fn run_init(
        &mut self,
        field: &Field,
        entity: u8,
        budget: &mut u32,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        let index = usize::from(entity);
        self.actors[index].task.offset = field.script.entities()[index].slots[0];
        // A state that comes round again proves a hang, long before the budget would run out.
        let mut earlier: Option<Self> = None;
        loop {
            let is_at = |player: &Self| player.actors[index].task;
            let repeats = earlier
                .as_ref()
                .is_some_and(|earlier| is_at(earlier) == is_at(self) && earlier == self);
            let spent = MAX_INIT_OPCODES - *budget;
            if spent >= 256 && spent.is_power_of_two() {
                earlier = Some(self.clone());
            }
            let reported = events.len().max(MAX_INIT_EVENTS);
            let turn = OpContext::fetch(self, field, entity, true, events)?;
            if turn.instruction.is_return() {
                self.actors[index].task.offset += 1;
                return Ok(());
            }
            *budget = budget
                .checked_sub(1)
                .filter(|_| !repeats)
                .ok_or(turn.fault(FaultKind::EndlessInit))?;
            turn.run()?;
            events.truncate(reported);
        }
    }

    fn take_turn(
        &mut self,
        field: &Field,
        entity: u8,
        events: &mut Vec<Event>,
    ) -> Result<(), Fault> {
        if self.actors[usize::from(entity)].following.is_some() && self.leading != Some(entity) {
            return Ok(());
        }
        for _ in 0..OPCODES_PER_TURN {
            if OpContext::fetch(self, field, entity, false, events)?.run()? == Flow::Yield {
                break;
            }
        }
        Ok(())
    }

    /// `FieldEnablePartyModels`, which the PC program never calls.
    fn unbind_absent_characters(&mut self, field: &Field, events: &mut Vec<Event>) {
        let party = [0, 1, 2]
            .map(|place| self.party_entity(place).and_then(|entity| self.model_of(entity)));
        for (entity, actor) in (0..=u8::MAX).zip(&mut self.actors) {
            let optional = |model: u8| {
                field.models.get(usize::from(model)).is_some_and(|model| !model.always_loaded)
            };
            if let Some(model) =
                actor.model.take_if(|model| optional(*model) && !party.contains(&Some(*model)))
            {
                self.bodies[usize::from(model)].set_present(false);
                events.push(Event::Unbound { entity, model });
            }
        }
    }

    /// The PC program crashes on the division by zero; the PlayStation's processor lets it pass.
    fn refuse_points(&self) -> Result<(), Fault> {
        let point = self
            .lines
            .iter()
            .find(|record| record.line.is_enabled() && record.line.ends.a == record.line.ends.b);
        match point {
            Some(record) if self.rules == Rules::Pc => Err(Fault {
                entity: record.entity,
                offset: record.origin,
                kind: FaultKind::ZeroLengthLine,
            }),
            _ => Ok(()),
        }
    }
}
