//! One tick of one mote: reading its routine up to the next frame byte.

use super::blocking::BlockingCommand;
use super::commands::{Flow, MoteContext};
use super::fault::{Cause, Executed, Fault};
use super::mote::{MOTES, Mote};
use super::state::State;
use crate::format::{HEADER_BYTES, Header, Instruction, Row, Step};
use crate::limits;
use crate::program::Program;

/// The one routine whose sound starts even when it is FF (C1/C453).
pub(crate) const ALWAYS_SOUNDS: u16 = 0x94;

/// Told of each instruction before it runs.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(Executed, &State);

/// Ticks mote `index`. If a command must wait, [`read_on`] finishes the tick afterwards.
#[inline]
pub(super) fn tick(
    state: &mut State,
    program: &Program,
    index: u8,
    observe: Observer,
) -> Result<Option<BlockingCommand>, Fault> {
    let mote = &mut state.motes[usize::from(index) % MOTES];
    if !mote.active {
        finish(state, index);
        return Ok(None);
    }
    mote.ticks_left = mote.ticks_left.wrapping_sub(1);
    if mote.ticks_left != 0 {
        return Ok(None);
    }
    mote.ticks_left = mote.period;
    if mote.cursor == Mote::NOT_BEGUN {
        mote.cursor = HEADER_BYTES;
        if state.row.sound != Row::NO_SOUND || state.row.routine == ALWAYS_SOUNDS {
            state.sound = Some(state.row.sound);
        }
    }
    read_on(state, program, index, observe)
}

pub(super) fn read_on(
    state: &mut State,
    program: &Program,
    index: u8,
    observe: Observer,
) -> Result<Option<BlockingCommand>, Fault> {
    let row = state.row_number;
    let fault = |cause, at| Fault { cause, row, at };
    let mut context = MoteContext { state, program, index: index % MOTES as u8 };
    let routine = context.mote().routine.ok_or(fault(Cause::NeverSetUp(index), None))?;
    let missing = fault(Cause::NoSuchRoutine(routine), None);
    let bytes = program.routines.get(routine).ok_or(missing)?;
    let header = Header(*bytes.first_chunk().ok_or(missing)?);
    let mut last = None;
    for _ in 0..limits::READS_IN_A_TICK {
        let offset = context.mote().cursor;
        let instruction =
            Instruction::decode(bytes, offset.into()).ok_or(fault(Cause::OffTheEnd, last))?;
        let executed = Executed { mote: index, routine, offset };
        last = Some(executed);
        observe(executed, context.state);
        let flow = match instruction.step {
            Step::Show(byte) => context.show(header, byte),
            Step::Command(opcode, operands) => context.run(opcode.op, operands, bytes),
            Step::Unknown([page, code]) => Flow::Fault(Cause::NoSuchCommand(page, code)),
        };
        let next = match (flow, instruction.step) {
            (Flow::Fault(cause), _) => return Err(fault(cause, last)),
            (Flow::Finish, _) => {
                finish(context.state, index);
                return Ok(None);
            }
            (Flow::Jump(to), _) => Some(to),
            (Flow::Again, Step::Command(opcode, _)) => offset.checked_sub(opcode.replays),
            _ => u8::try_from(instruction.end()).ok(),
        };
        context.mote().cursor = next.ok_or(fault(Cause::OffTheEnd, last))?;
        match flow {
            Flow::Shown => return Ok(None),
            Flow::Wait(command) => return Ok(Some(command)),
            _ => {}
        }
    }
    Err(fault(Cause::Frozen, last))
}

/// A mote that is woken later starts on its next tick.
fn finish(state: &mut State, index: u8) {
    let mote = &mut state.motes[usize::from(index) % MOTES];
    (mote.active, mote.shown, mote.ticks_left) = (false, false, 1);
    state.finished = state.finished.wrapping_add(1);
}
