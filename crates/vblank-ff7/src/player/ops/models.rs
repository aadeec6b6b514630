//! Binding models to entities, and setting them up.

use super::{Flow, OpContext};
use crate::opcode::{Kind, Op};
use crate::player::body::FRACTION_BITS;
use crate::player::{Body, Event, Hazard};

impl OpContext<'_> {
    pub(super) fn take_model(&mut self) -> Flow {
        let (entity, model) = (self.entity, self.player.cast.bind(self.entity.into()));
        if usize::from(model) >= self.field.models.len() {
            self.hazard(Hazard::NoSuchModel(model));
        }
        let Ok(model) = u8::try_from(model) else { return self.next() };
        let bodies = &mut self.player.bodies;
        bodies
            .resize(bodies.len().max(usize::from(model) + 1), Body::new(self.field.script.scale()));
        let body = &mut bodies[usize::from(model)];
        (body.entity, body.visible) = (entity, true);
        self.actor().model = Some(model);
        self.events.push(Event::Bound { entity, model });
        self.next()
    }

    pub(super) fn bind_character(&mut self) -> Flow {
        let character = self.get(0) as u8;
        self.player.characters.insert(character, self.entity);
        if character == self.player.memory.party()[0] {
            self.player.controlled = self.actor().model.unwrap_or(self.player.controlled);
        } else if let Some(body) = self.body() {
            body.set_present(false);
        }
        self.next()
    }

    pub(super) fn hand_control(&mut self) -> Flow {
        self.set(|player, entity| {
            player.controlled = player.model_of(entity as u8).unwrap_or(player.controlled)
        })
    }

    pub(super) fn set_body(&mut self, change: impl FnOnce(&mut Body, i32)) -> Flow {
        let value = self.get(0);
        if let Some(body) = self.body() {
            change(body, value);
        }
        self.next()
    }

    pub(super) fn set_scaled(&mut self, size: impl FnOnce(&mut Body) -> &mut u16) -> Flow {
        let scale = i32::from(self.field.script.scale());
        self.set_body(|body, value| *size(body) = (value.wrapping_mul(scale) / 512) as u16)
    }

    pub(super) fn place(&mut self) -> Flow {
        let [x, y, third, fourth] = self.operands();
        let (z, triangle) = match self.instruction.op() {
            Op::Xyi => (None, Some(third)),
            Op::Xyz => (Some(third), None),
            _ => (Some(third), Some(fourth)),
        };
        if let Some(body) = self.body() {
            let fine = &mut body.fine_position;
            (fine.x, fine.y) = (x << FRACTION_BITS, y << FRACTION_BITS);
            fine.z = z.map_or(fine.z, |z| z << FRACTION_BITS);
            body.triangle = triangle.map_or(body.triangle, |triangle| triangle as u16);
        }
        self.next_frame()
    }

    /// The model that the first operand names, as an entity or as a place in the party.
    pub(super) fn other_body(&mut self) -> Option<Body> {
        let named = self.get(0);
        let entity = match self.instruction.arguments().next()?.operand.kind {
            Kind::Entity => named as u8,
            _ => self.player.party_entity(named)?,
        };
        self.player.body_of(entity).copied()
    }

    /// Stores facts about another model in the remaining operands.
    pub(super) fn report<const N: usize>(&mut self, facts: impl FnOnce(&Body) -> [i32; N]) -> Flow {
        match self.other_body() {
            Some(body) => self.store(1, facts(&body)),
            None => self.next(),
        }
    }
}
