//! Background states, moving layers, palettes, the camera and fades.

use vblank_core::Point;

use super::{Flow, OpContext};
use crate::field::{PaletteAction, PaletteCommand};
use crate::opcode::Op;
use crate::player::Event;
use crate::player::scenery::{LayerState, Shake, Target};
use crate::player::tween::Mode;

impl OpContext<'_> {
    pub(super) fn switch_state(&mut self, on: bool) -> Flow {
        let [group, state] = self.operands();
        self.player.scenery.switch(group as u8, state as u8, on);
        self.next()
    }

    pub(super) fn change_states(&mut self, change: fn(u8) -> u8) -> Flow {
        self.set(|player, group| {
            let states = &mut player.scenery.states[usize::from(group as u8)];
            *states = change(*states);
        })
    }

    pub(super) fn change_layer(&mut self, change: fn(&mut LayerState, [i32; 2])) -> Flow {
        if let [layer @ (2 | 3), values @ ..] = self.operands::<3>() {
            change(&mut self.player.scenery.layers[layer as usize - 2], values);
        }
        self.next()
    }

    /// The player holds no palettes, since only the picture needs them, so this only reports.
    pub(super) fn change_palette(&mut self) -> Flow {
        use PaletteAction::*;
        let [source, target, a, b, c, d, e] = self.operands().map(|n| n as u8);
        let add = |blue: u8, green: u8, red: u8| Add([red, green, blue].map(u8::cast_signed));
        let (action, [from_first, to_first], count) = match self.instruction.op() {
            Op::Stpal => (Store, [0, 0], a),
            Op::Stpls => (Store, [a, a], b),
            Op::Ldpal => (Load, [0, 0], a),
            Op::Ldpls => (Load, [a, a], b),
            Op::Cppal => (Copy, [0, 0], a),
            Op::Cppal2 => (Copy, [a, b], c),
            Op::Rtpal => (Rotate, [0, a], b),
            Op::Rtpal2 => (Rotate, [a, b], c),
            Op::Adpal => (add(a, b, c), [0, 0], d),
            Op::Adpal2 => (add(b, c, d), [a, a], e),
            Op::Mppal2 => (Multiply([c, b, a]), [0, 0], d),
            _ => (Multiply([d, c, b]), [a, a], e),
        };
        let (from, to) = ((source, from_first), (target, to_first));
        self.events.push(Event::Palette(PaletteCommand { action, from, to, count }));
        self.next()
    }

    /// The operands tell how far the picture is moved, which is the opposite of the view's centre.
    pub(super) fn scroll_to_point(&mut self, mode: Mode) -> Flow {
        let [x, y, frames] = self.operands();
        self.player.scenery.scroll.start(Target::Point(Point::new(-x, -y)), mode, frames as u16);
        self.next()
    }

    pub(super) fn scroll_to_model(&mut self) -> Flow {
        let [frames, second, third] = self.operands();
        let player = &mut *self.player;
        let (model, mode) = match self.instruction.op() {
            Op::Scrla => (player.model_of(second as u8), third),
            Op::Scrlp => (player.party_entity(second).and_then(|it| player.model_of(it)), third),
            _ => (Some(player.controlled), second),
        };
        let scroll = &mut player.scenery.scroll;
        match (model, mode) {
            (None, _) => {}
            (Some(model), 1..=3) => {
                scroll.start(Target::Model(model), Mode::from_operand(mode - 1), frames as u16);
            }
            _ => scroll.start(Target::Player, Mode::Idle, 0),
        }
        self.next()
    }

    pub(super) fn shake(&mut self) -> Flow {
        let [axes, x_size, x_frames, y_size, y_frames] = self.operands().map(|n| n as u8);
        let axis = |(bit, amplitude, frames): (u8, u8, u8)| {
            if axes & bit == 0 { Shake::default() } else { Shake { amplitude, frames } }
        };
        self.player.scenery.scroll.shake = [(1, x_size, x_frames), (2, y_size, y_frames)].map(axis);
        self.next()
    }

    pub(super) fn raise_focus(&mut self) -> Flow {
        let [height, frames, mode] = self.operands();
        self.player.scenery.scroll.raise_focus(height, Mode::from_operand(mode), frames as u16);
        self.next()
    }

    pub(super) fn fade(&mut self) -> Flow {
        let [r, g, b, speed, kind, adjust] = self.operands();
        self.player.scenery.fade.start(kind, [r, g, b], speed, adjust);
        self.next()
    }

    pub(super) fn fade_towards(&mut self) -> Flow {
        let [kind, r, g, b, frames] = self.operands();
        self.player.scenery.fade.start_towards(kind, [r, g, b], frames as u16);
        self.next()
    }

    pub(super) fn wait_for_scroll(&mut self) -> Flow {
        if self.in_init || self.player.scenery.scroll.finish() { self.next() } else { Flow::Yield }
    }

    pub(super) fn wait_for_fade(&mut self) -> Flow {
        if self.in_init || !self.player.scenery.fade.is_running() {
            self.next()
        } else {
            Flow::Yield
        }
    }
}
