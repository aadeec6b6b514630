//! Running one instruction.

mod arithmetic;
mod dialogue;
mod flow;
mod followers;
mod lines;
mod models;
mod movement;
mod party;
mod requests;
mod scenery;

use alloc::vec::Vec;

use super::tween::Mode;
use super::{Actor, Body, Event, Fault, FaultKind, Hazard, Player};
use crate::Field;
use crate::opcode::{Argument, Instruction, Op, Value};
use requests::RequestWait;

/// Whether the entity's turn goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    Yield,
}

/// An entity about to run an instruction.
pub(super) struct OpContext<'a> {
    player: &'a mut Player,
    field: &'a Field,
    events: &'a mut Vec<Event>,
    entity: u8,
    /// No frame passes in init, so nothing there can wait.
    in_init: bool,
    pub(super) instruction: Instruction<'a>,
}

impl<'a> OpContext<'a> {
    pub(super) fn fetch(
        player: &'a mut Player,
        field: &'a Field,
        entity: u8,
        in_init: bool,
        events: &'a mut Vec<Event>,
    ) -> Result<Self, Fault> {
        let (script, offset) = (&field.script, player.actors[usize::from(entity)].task.offset);
        let Some(instruction) = script.instruction(offset) else {
            let byte =
                script.bytes().get(usize::from(offset)).filter(|_| script.code().contains(&offset));
            return Err(Fault {
                entity,
                offset,
                kind: byte
                    .map_or(FaultKind::OutsideCode, |&byte| FaultKind::NotAnInstruction(byte)),
            });
        };
        events.push(Event::Ran { entity, offset });
        Ok(Self { player, field, events, entity, in_init, instruction })
    }

    pub(super) fn run(mut self) -> Result<Flow, Fault> {
        use Op::*;
        Ok(match self.instruction.op() {
            Ret => self.ret()?,
            Retto => self.retto(),
            Req => self.request_entity(RequestWait::None),
            Reqsw => self.request_entity(RequestWait::UntilAccepted),
            Reqew => self.request_entity(RequestWait::UntilEnded),
            Preq => self.request_member(RequestWait::None),
            Prqsw => self.request_member(RequestWait::UntilAccepted),
            Prqew => self.request_member(RequestWait::UntilEnded),

            Jmpf | Jmpfl => self.jump(Flow::Continue),
            Jmpb | Jmpbl => self.jump(Flow::Yield),
            Ifub | Ifubl | Ifsw | Ifswl | Ifuw | Ifuwl => self.compare(),
            Ifkey => self.if_keys(self.player.held),
            Ifkeyon => self.if_keys(self.player.pressed()),
            Ifkeyoff => self.if_keys(self.player.held_before.without(self.player.held)),
            Ifprtyq => self.if_in_party(),
            Ifmembq => self.if_available(),
            Wait => self.wait_as_told(),
            Nop | Dfanm => self.next_frame(),
            Mapjump | Minigame => self.leave(),
            Lstmp => self.store(0, [self.player.last_field.into()]),
            Gameover => Flow::Yield,

            Setbyte | Setword | Lbyte => self.assign(|value| value),
            Hbyte => self.assign(|value| value >> 8),
            TwoByte => self.join_bytes(),
            Plus | Plus2 => self.combine(|a, b| a + b),
            Minus | Minus2 => self.combine(|a, b| a - b),
            Mul | Mul2 => self.combine(|a, b| a * b),
            Div | Div2 => self.divide(i32::checked_div)?,
            Mod | Mod2 => self.divide(i32::checked_rem)?,
            And | And2 => self.combine(|a, b| a & b),
            Or | Or2 => self.combine(|a, b| a | b),
            Xor | Xor2 => self.combine(|a, b| a ^ b),
            Biton => self.combine(|a, b| a | bit(b)),
            Bitoff => self.combine(|a, b| a & !bit(b)),
            Bitxor => self.combine(|a, b| a ^ bit(b)),
            Inc | Inc2 => self.update(|a| a + 1),
            Dec | Dec2 => self.update(|a| a - 1),
            PlusCapped => self.combine(|a, b| (a + b).min(255)),
            Plus2Capped => self.combine(|a, b| (a + b).min(32767)),
            MinusCapped => self.combine(|a, b| (a - b).max(0)),
            IncCapped => self.update(|a| (a + 1).min(255)),
            Inc2Capped => self.update(|a| (a + 1).min(32767)),
            DecCapped => self.update(|a| (a - 1).max(0)),
            // `OpcodeFuncMns2Ex` and `OpcodeFuncDec2Ex` clamp at +32768 where they mean -32768.
            Minus2Capped => self.combine(|a, b| (a - b).max(32768)),
            Dec2Capped => self.update(|a| (a - 1).max(32768)),
            Setx => self.set_indexed(),
            Getx => self.get_indexed(),
            Searchx => self.search(),
            Sin => self.sine(0),
            Cos => self.sine(1024),
            Random => self.random(),
            Rdmsd => self.set(|player, seed| player.random = seed as u32),

            Line => self.line(),
            Linon => self.linon(),
            Sline => self.sline(),
            Slip => self.slip(),
            Mpjpo => self.set(|player, off| player.gateways_off = off != 0),
            Idlck => self.lock_triangle(),
            Uc => self.lock_control(),

            Char => self.take_model(),
            Pc => self.bind_character(),
            Cc => self.hand_control(),
            Visi => self.set_body(|body, on| body.visible = on == 1),
            Solid => self.set_body(|body, off| body.solid = off == 0),
            Tlkon => self.set_body(|body, off| body.talkable = off == 0),
            Fcfix => self.set_body(|body, fixed| body.facing_fixed = fixed != 0),
            Slidr | Sldr2 => self.set_scaled(|body| &mut body.radius),
            Talkr | Tlkr2 => self.set_scaled(|body| &mut body.talk_range),
            Msped => self.set_scaled(|body| &mut body.speed),
            Xyzi | Xyi | Xyz => self.place(),
            Dir => self.face_direction(),
            Dira | Pdira => self.face_model(),
            Axyzi | Pxyzi => self.report(|body| {
                [body.position().x, body.position().y, body.position().z, body.triangle.into()]
            }),
            Getaxy => self.report(|body| [body.position().x, body.position().y]),
            Getai => self.report(|body| [body.triangle.into()]),
            Getdir | Pgtdr => self.report(|body| [body.facing.0.into()]),

            Move | Fmove | Cmove => self.walk_to_point(),
            Mova | Pmova => self.walk_to_model(),
            Jump => self.jump_to_point(),
            Lader => self.climb(),
            Tura | Ptura => self.turn_to_model(),
            Turn => self.turn_to_angle(),
            Turngen => self.turn_to_direction(),
            Turnw => self.wait_for(|body| &mut body.turn),
            Ofst => self.offset(),
            Ofstw => self.wait_for(|body| &mut body.offset_change),
            Anime1 | AnimHeld2 | Canim2 | CanmHeld2 => self.animate(),

            Prtyp => self.add_member(),
            Prtym => self.remove_member(),
            Prtye | Sptye => self.replace_party(),
            Mmbud => self.set_available(),
            Gtpye => self.store(0, self.player.memory.party().map(i32::from)),
            Getpc => self.get_member(),
            Split => self.split(),
            Join => self.join(),

            Bgon => self.switch_state(true),
            Bgoff => self.switch_state(false),
            Bgclr => self.change_states(|_| 0),
            Bgrol => self.change_states(|states| states << 1),
            Bgrol2 => self.change_states(|states| states >> 1),
            Bgscr => self.change_layer(|layer, speed| layer.speed = speed),
            Bgpdh => self.change_layer(|layer, [depth, _]| layer.depth = depth as u16),
            Stpal | Stpls | Ldpal | Ldpls | Cppal | Cppal2 | Rtpal | Rtpal2 | Adpal | Adpal2
            | Mppal | Mppal2 => self.change_palette(),
            Scr2d => self.scroll_to_point(Mode::Idle),
            Scr2dl => self.scroll_to_point(Mode::Linear),
            Scr2dc => self.scroll_to_point(Mode::Eased),
            Scrla | Scrlc | Scrlp | Scrcc => self.scroll_to_model(),
            Scrlw => self.wait_for_scroll(),
            Shake => self.shake(),
            Vwoft => self.raise_focus(),
            Fade => self.fade(),
            Nfade => self.fade_towards(),
            Fadew => self.wait_for_fade(),

            Message => self.message(),
            Ask => self.ask(),
            Window => self.place_window(),
            Wmove => self.move_window(),
            Wrow => self.set_window_rows(),
            Wmode => self.set_window_mode(),
            Wrest => self.reset_window(),
            Wclse => self.close_window(),
            Wcls | Wsizw => self.await_closed_window(),
            Sound => self.sound(),
            Movie => self.start_movie(),
            Mvief => self.store(0, [self.movie_frame()]),
            _ => self.next(),
        })
    }

    pub(super) fn fault(&self, kind: FaultKind) -> Fault {
        Fault { entity: self.entity, offset: self.instruction.offset(), kind }
    }

    fn hazard(&mut self, hazard: Hazard) {
        self.events.push(Event::Hazard {
            entity: self.entity,
            offset: self.instruction.offset(),
            hazard,
        });
    }

    fn actor(&mut self) -> &mut Actor {
        &mut self.player.actors[usize::from(self.entity)]
    }

    fn body(&mut self) -> Option<&mut Body> {
        self.player.body_of(self.entity)
    }

    /// Steps past the instruction. `OpcodeFuncReq` adds its length to wherever the entity now is, so a
    /// REQ that pre-empts its own entity skips the start of the new script.
    fn next(&mut self) -> Flow {
        let length = self.instruction.bytes().len() as u16;
        self.actor().task.offset = self.actor().task.offset.wrapping_add(length);
        Flow::Continue
    }

    fn next_frame(&mut self) -> Flow {
        self.next();
        Flow::Yield
    }

    /// The value of operand `index`, whether literal or variable.
    fn get(&mut self, index: usize) -> i32 {
        match self.instruction.arguments().nth(index) {
            Some(Argument { value: Value::Number(number), .. }) => number as i32,
            Some(Argument { value: Value::Variable(variable), operand }) => {
                self.player.memory.read(variable, operand.kind.is_word()).unwrap_or_else(|| {
                    self.hazard(Hazard::NoSuchBank(variable.bank));
                    0
                })
            }
            _ => 0,
        }
    }

    /// The first `N` operands.
    fn operands<const N: usize>(&mut self) -> [i32; N] {
        core::array::from_fn(|index| self.get(index))
    }

    /// Writes `values` to the operands from `first` on, and goes on.
    fn store<const N: usize>(&mut self, first: usize, values: [i32; N]) -> Flow {
        self.write(first, values);
        self.next()
    }

    fn write<const N: usize>(&mut self, first: usize, values: [i32; N]) {
        for (Argument { value: target, operand }, value) in
            self.instruction.arguments().skip(first).zip(values)
        {
            if let Value::Variable(variable) = target
                && self.player.memory.write(variable, operand.kind.is_word(), value).is_none()
            {
                self.hazard(Hazard::NoSuchBank(variable.bank));
            }
        }
    }

    fn set(&mut self, change: impl FnOnce(&mut Player, i32)) -> Flow {
        let value = self.get(0);
        change(self.player, value);
        self.next()
    }
}

/// Both processors shift by the low five bits of the count.
fn bit(number: i32) -> i32 {
    1i32.wrapping_shl(number as u32)
}
