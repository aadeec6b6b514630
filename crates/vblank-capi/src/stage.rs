//! Stages: making, ticking and reloading them, and their global variables.

use std::{
    ffi::{CString, c_char},
    sync::Arc,
};

use vblank_stage::{ActorId, Program, Stage};

use crate::{
    handles::{VbFunction, VbGlobal},
    input::{self, VbPad},
    pointers::{self, Out},
    program::{NamedProgram, VbProgram},
    registry::Registry,
    status::{Outcome, VbStatus, guard},
    text::c_string,
    units::VbActor,
};

/// A program that is playing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbStage {
    id: u64,
}

/// A stage, with the texts that C has been given of it.
pub(crate) struct Playing {
    pub stage: Stage,
    pub program: Arc<NamedProgram>,
    /// Of the latest tick.
    pub faults: Vec<CString>,
    losses: CString,
}

static STAGES: Registry<Playing> = Registry::new("stage");

impl VbStage {
    pub(crate) fn read<R>(self, work: impl FnOnce(&Playing) -> Outcome<R>) -> Outcome<R> {
        STAGES.read(self.id, work)
    }

    pub(crate) fn change<R>(self, work: impl FnOnce(&mut Playing) -> Outcome<R>) -> Outcome<R> {
        STAGES.change(self.id, work)
    }
}

impl Playing {
    pub(crate) fn name(&self, name: &str) -> *const c_char {
        self.program.names.get(name)
    }

    /// Keeps the text, so that C can read it.
    pub(crate) fn tell_losses(
        &mut self,
        losses: &[String],
        out: Option<Out<*const c_char>>,
    ) -> Outcome {
        self.losses = c_string(&losses.join("\n"));
        out.map_or(Ok(()), |out| out.set(self.losses.as_ptr()))
    }
}

unsafe fn create(program: VbProgram, stage: *mut VbStage, make: fn(&Program) -> Stage) -> VbStatus {
    guard(|| {
        let (out, program) = (unsafe { Out::new(stage, "stage") }?, program.get()?);
        let stage = make(&program.program);
        let id = STAGES.insert(Playing {
            stage,
            program,
            faults: Vec::new(),
            losses: CString::default(),
        });
        out.set(VbStage { id })
    })
}

/// Makes a stage before its first tick, in which the script's `main` will start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_new(program: VbProgram, stage: *mut VbStage) -> VbStatus {
    unsafe { create(program, stage, Stage::new) }
}

/// Makes a stage on which `main` does not run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_empty(program: VbProgram, stage: *mut VbStage) -> VbStatus {
    unsafe { create(program, stage, Stage::empty) }
}

/// Frees a stage.
#[unsafe(no_mangle)]
pub extern "C" fn vb_stage_free(stage: VbStage) -> VbStatus {
    guard(|| STAGES.remove(stage.id))
}

/// Decides the numbers that `random` gives from now on.
#[unsafe(no_mangle)]
pub extern "C" fn vb_stage_seed(stage: VbStage, seed: u64) -> VbStatus {
    guard(|| {
        stage.change(|own| {
            own.stage.seed(seed);
            Ok(())
        })
    })
}

/// Plays one sixtieth of a second, with up to four pads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_tick(
    stage: VbStage,
    pads: *const VbPad,
    count: usize,
) -> VbStatus {
    guard(|| {
        let input = input::input(unsafe { pointers::slice(pads, count, "pads") }?)?;
        stage.change(|own| {
            own.stage.tick(input);
            own.faults = own.stage.faults().iter().map(|it| c_string(&it.to_string())).collect();
            Ok(())
        })
    })
}

/// Gives how many ticks it has played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_ticks(stage: VbStage, ticks: *mut u64) -> VbStatus {
    guard(|| stage.read(|own| unsafe { Out::new(ticks, "ticks") }?.set(own.stage.ticks())))
}

/// Gives a hash of the whole state, which is the same in every host and on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_hash(stage: VbStage, hash: *mut u64) -> VbStatus {
    guard(|| stage.read(|own| unsafe { Out::new(hash, "hash") }?.set(own.stage.hash())))
}

/// Goes on with an edited script, whose images replace the old ones.
///
/// `losses` may be null. It gets a line for each thing that could not be kept, and lasts until the stage next has such a text to give.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_reload(
    stage: VbStage,
    program: VbProgram,
    losses: *mut *const c_char,
) -> VbStatus {
    guard(|| {
        let (out, program) = (unsafe { Out::optional(losses) }, program.get()?);
        stage.change(|own| {
            let losses = own.stage.reload(&program.program)?;
            own.program = program;
            own.tell_losses(&losses, out)
        })
    })
}

/// Gives a global variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_global_get(
    stage: VbStage,
    global: VbGlobal,
    value: *mut i32,
) -> VbStatus {
    guard(|| {
        stage.read(|own| unsafe { Out::new(value, "value") }?.set(own.stage.global(global.get())?))
    })
}

/// Sets a global variable.
#[unsafe(no_mangle)]
pub extern "C" fn vb_global_set(stage: VbStage, global: VbGlobal, value: i32) -> VbStatus {
    guard(|| stage.change(|own| Ok(own.stage.set_global(global.get(), value)?)))
}

/// Starts one of the script's functions, as a script of `owner`, or with 0 of the scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_start(
    stage: VbStage,
    owner: VbActor,
    function: VbFunction,
    values: *const i32,
    count: usize,
) -> VbStatus {
    guard(|| {
        let values = unsafe { pointers::slice(values, count, "values") }?;
        let owner = (owner != 0).then_some(ActorId::from_number(owner));
        stage.change(|own| Ok(own.stage.start(owner, function.get(), values)?))
    })
}
