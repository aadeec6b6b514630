//! What the player sets off: lines, gateways and other models.

use alloc::vec::Vec;

use super::{Body, Buttons, Event, LineRecord, Player, Trigger};
use crate::line::{Line, Outcome, Owner, Slot, Walker};
use crate::{Field, Gateway, Rules, Vec3};

impl Gateway {
    pub(crate) fn fires(&self, from: Vec3, to: Vec3, radius: i32) -> bool {
        self.ends.foot_within(from, radius).is_some() && self.ends.side(from) != self.ends.side(to)
    }
}

impl Player {
    /// Offers the slots that the last frame raised, models first.
    pub(super) fn offer_raised(&mut self, field: &Field, events: &mut Vec<Event>) {
        for model in 0..self.bodies.len() {
            let body = &mut self.bodies[model];
            // Talk and contact are a model's slots 1 and 2.
            let raised = [(Slot::Ok, &mut body.talked_to), (Slot::Move, &mut body.bumped)];
            let raised = raised.map(|(slot, flag)| core::mem::take(flag).then_some(slot));
            let entity = body.entity;
            let Some(owner) = self.owner(entity) else { continue };
            let mut winner = None;
            let offers = raised.into_iter().flatten().map(|slot| {
                let outcome =
                    owner.judge(slot, field.script.has_script(entity, slot.number()), winner);
                winner = winner.or((outcome == Outcome::Started).then_some(slot));
                (slot, outcome)
            });
            self.settle(field, Trigger::Model(model as u8), entity, offers, events);
        }
        for index in 0..self.lines.len() {
            let entity = self.lines[index].entity;
            let Some(owner) = self.owner(entity) else { continue };
            let has_script = |slot: Slot| field.script.has_script(entity, slot.number());
            let offers = self.lines[index].line.offer(self.rules, owner, has_script);
            self.settle(field, Trigger::Line(index as u8), entity, offers.iter(), events);
        }
    }

    fn owner(&self, entity: u8) -> Option<Owner> {
        let actor = self.actors.get(usize::from(entity))?;
        Some(Owner { busy: !actor.yields_to(Line::PRIORITY), locked: self.locked })
    }

    fn settle(
        &mut self,
        field: &Field,
        trigger: Trigger,
        entity: u8,
        offers: impl Iterator<Item = (Slot, Outcome)>,
        events: &mut Vec<Event>,
    ) {
        for (slot, outcome) in offers {
            let (slot, running) = (slot.number(), self.actors[usize::from(entity)].task.slot);
            events.push(Event::Offered { trigger, entity, slot, outcome, running });
            if let (Outcome::Started, Some(offset)) =
                (outcome, field.script.slot_offset(entity, slot))
            {
                self.preempt(entity, slot, offset, Line::PRIORITY);
                events.push(Event::Started { entity, slot, priority: Line::PRIORITY });
            }
        }
    }

    /// Shows lines and gateways a step that the player is about to take, or to be refused.
    pub(super) fn step_test(
        &mut self,
        field: &Field,
        to: Vec3,
        moves: bool,
        events: &mut Vec<Event>,
    ) {
        let walker = self.hero().walker();
        self.near_no_slide = false;
        for record in &mut self.lines {
            self.near_no_slide |=
                record.line.step_test(self.rules, walker, to, moves) && record.no_slide;
        }
        field.doors.iter().for_each(|door| self.scenery.test_door(door, self.rules, walker));
        let fired = field
            .gateways
            .iter()
            .rposition(|gateway| gateway.fires(walker.position, to, walker.radius));
        if let Some(index) = fired.filter(|_| !self.gateways_off) {
            let destination = field.gateways[index].destination;
            self.destination = Some(destination);
            events.push(Event::Left { gateway: Some(index as u8), destination });
        }
    }

    pub(super) fn touch_test(&mut self, field: &Field, events: &mut Vec<Event>) {
        // The PlayStation's `FieldEntityLineInteract` skips a player whom a script moves.
        if self.rules == Rules::Psx && self.hero().scripted.is_some() {
            return;
        }
        let ok_pressed = self.pressed().any(Buttons::OK);
        for index in 0..self.lines.len() {
            let walker = self.toucher(&self.lines[index].line);
            let LineRecord { entity, ref mut line, .. } = self.lines[index];
            line.touch_test(self.rules, walker, ok_pressed);
            let is_meant = ok_pressed
                && !self.locked
                && self.actors[usize::from(entity)].yields_to(Line::PRIORITY);
            if is_meant && field.script.has_script(entity, Slot::Ok.number()) {
                events.extend(
                    line.ok_refusal(walker).map(|cause| Event::OkRefused { entity, cause }),
                );
            }
        }
    }

    /// In the game, only the controlled model. By the wiki, any playable character will do.
    fn toucher(&self, line: &Line) -> Walker {
        let hero = self.hero().walker();
        if self.rules != Rules::Documented {
            return hero;
        }
        let models = self.characters.values().filter_map(|&entity| self.model_of(entity));
        let others = models
            .map(|model| &self.bodies[usize::from(model)])
            .filter(|body| body.visible)
            .map(Body::walker);
        let rank = |walker: &Walker| {
            (
                line.ends.foot_within(walker.position, walker.radius).is_none(),
                line.ends.distance(walker.position),
            )
        };
        [hero].into_iter().chain(others).min_by_key(rank).unwrap_or(hero)
    }

    pub(super) fn talk_test(&mut self) {
        if !self.pressed().any(Buttons::OK) {
            return;
        }
        let (hero, rules) = (*self.hero(), self.rules);
        let angle_to = |body: &Body| {
            let offset = body.position() - hero.position();
            let in_range =
                rules.floor_length(offset) < i32::from(body.talk_range) + i32::from(hero.radius);
            // Which also rules out the player's own model.
            let apart = (offset.x, offset.y) != (0, 0);
            let angle = rules.bearing(offset).turn_from(hero.facing).unsigned_abs();
            (body.talkable && apart && offset.z.abs() < 256 && in_range && angle < 64)
                .then_some(angle)
        };
        let candidates = self.bodies.iter_mut().filter_map(|body| Some((angle_to(body)?, body)));
        if let Some((_, body)) = candidates.min_by_key(|&(angle, _)| angle) {
            body.talked_to = true;
        }
    }
}
