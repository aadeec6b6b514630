//! What scripts and door triggers do to the picture. Only SCRLW and FADEW let it bear on them.

mod fade;
mod scroll;

use vblank_core::Point;

pub(crate) use self::fade::Fade;
pub(crate) use self::scroll::Scroll;
pub(super) use self::scroll::{Shake, Target};
use super::Body;
use crate::field::background::FARTHEST;
use crate::field::{Door, MovingLayer};
use crate::line::Walker;
use crate::{Field, Rules};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scenery {
    /// For each background group, a bit for each of its states that is on.
    pub(crate) states: [u8; 256],
    /// Layers 2 and 3.
    pub(crate) layers: [LayerState; 2],
    pub(crate) scroll: Scroll,
    pub(crate) fade: Fade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LayerState {
    pub(crate) depth: u16,
    /// Along x and y, in sixteenths of a pixel a frame.
    pub(crate) speed: [i32; 2],
    /// In sixteenths of a pixel.
    scrolled: [i32; 2],
}

impl LayerState {
    /// The point of the layer that lies in the middle of a view centred on `centre`.
    pub(crate) fn centre(&self, settings: &MovingLayer, centre: Point) -> Point {
        let [x, y] = [(0, centre.x), (1, centre.y)].map(|(axis, centre)| {
            let shifted =
                ((centre * i32::from(settings.parallax[axis])) >> 8) + (self.scrolled[axis] >> 4);
            shifted.checked_rem(settings.wrap[axis].into()).unwrap_or(shifted)
        });
        Point::new(x, y)
    }
}

impl Scenery {
    pub(super) fn new(field: &Field) -> Self {
        let layers = [(0, FARTHEST), (1, 1)].map(|(index, depth)| LayerState {
            depth,
            speed: [0; 2],
            scrolled: field.view.layers[index].scroll.map(i32::from),
        });
        Self { states: [0; 256], layers, scroll: Scroll::new(&field.view), fade: Fade::default() }
    }

    pub(super) fn advance(&mut self, field: &Field, bodies: &[Body], hero: &Body, frame: u32) {
        self.scroll.advance(field, bodies, hero, frame);
        self.fade.advance();
        for (layer, settings) in self.layers.iter_mut().zip(&field.view.layers) {
            layer.scrolled = [0, 1].map(|axis| {
                let scrolled = i32::from((layer.scrolled[axis] + layer.speed[axis]) as i16);
                scrolled.checked_rem(16 * i32::from(settings.wrap[axis])).unwrap_or(scrolled)
            });
        }
    }

    pub(super) fn switch(&mut self, group: u8, state: u8, on: bool) {
        let (states, bit) = (&mut self.states[usize::from(group)], 1u8.unbounded_shl(state.into()));
        *states = if on { *states | bit } else { *states & !bit };
    }

    /// Does what a door trigger does, or the opposite.
    pub(super) fn set_door(&mut self, door: &Door, is_triggered: bool) {
        self.switch(door.group, door.state, door.behaviour.is_multiple_of(2) == is_triggered);
    }

    /// `FieldEntityTriggerCheck`, for a step that `walker` tries.
    pub(super) fn test_door(&mut self, door: &Door, rules: Rules, walker: Walker) {
        let way =
            door.ends.foot_within(walker.position, walker.radius).map(|it| it - walker.position);
        let is_towards = |way| (-64..64).contains(&rules.bearing(way).turn_from(walker.heading));
        match (way, door.behaviour) {
            (Some(way), _) if (way.x, way.y) == (0, 0) || is_towards(way) => {
                self.set_door(door, true)
            }
            (None, 2 | 3) => self.set_door(door, false),
            (None, 4 | 5) if door.ends.side(walker.position) <= 0 => self.set_door(door, false),
            _ => {}
        }
    }
}
