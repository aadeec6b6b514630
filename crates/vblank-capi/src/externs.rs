//! Functions of the host's own, which scripts call.

use std::{cell::Cell, ffi::c_void, ptr};

use vblank_stage::{ActorId, Caller, Error};

use crate::{
    handles::{VbFunction, VbGlobal, VbVariable},
    pointers::Out,
    registry::new_id,
    stage::VbStage,
    status::{Failure, Outcome, VbStatus, guard},
    units::{VbActor, actor_or_nobody},
};

/// Reads the stage during one call of a function of the host's, on the thread of that call.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbCaller {
    id: u64,
}

/// One call of an `extern function`.
#[repr(C)]
pub struct VbCall {
    /// As many as the function takes.
    pub values: *const i32,
    /// The owner of the calling script, or 0 for the scene.
    pub actor: VbActor,
    /// How many ticks the stage has begun.
    pub ticks: u64,
    /// For vb_caller_get and vb_caller_global. The stage itself is busy.
    pub caller: VbCaller,
}

/// Answers an `extern function`. It must return: no exception or longjmp may leave it.
pub type VbAnswer = Option<unsafe extern "C" fn(user: *mut c_void, call: *const VbCall) -> i32>;

/// The host's own pointer, which is only ever handed back to it.
#[derive(Clone, Copy)]
struct User(*mut c_void);

// SAFETY: Rust never reads through the pointer. The answer runs on whichever thread the host calls from.
unsafe impl Send for User {}
unsafe impl Sync for User {}

thread_local! {
    /// The innermost call that this thread is in, and the address of its `Caller`.
    static CURRENT: Cell<(u64, *const c_void)> = const { Cell::new((0, ptr::null())) };
}

/// Answers the script's `extern function`, in place of its body. The answer outlasts a restore and a reload.
///
/// A rollback plays ticks again, so the same values must give the same answer in the same tick.
/// `user` is passed to each call, and must last as long as the stage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_provide(
    stage: VbStage,
    function: VbFunction,
    parameters: usize,
    answer: VbAnswer,
    user: *mut c_void,
) -> VbStatus {
    guard(|| {
        let answer =
            answer.ok_or_else(|| Failure(VbStatus::VB_BAD_ARGUMENT, "`answer` is null".into()))?;
        let user = User(user);
        let call_host = move |values: &[i32], caller: Caller<'_>| {
            // Named whole, or the closure would capture the bare pointer.
            let (user, id): (User, _) = (user, new_id());
            let call = VbCall {
                values: values.as_ptr(),
                actor: actor_or_nobody(caller.actor()),
                ticks: caller.ticks(),
                caller: VbCaller { id },
            };
            let outer = CURRENT.replace((id, ptr::from_ref(&caller).cast()));
            let result = unsafe { answer(user.0, &call) };
            CURRENT.set(outer);
            result
        };
        stage.change(|own| {
            Ok(own.stage.provide_with_arity(function.get(), parameters, call_host)?)
        })
    })
}

impl VbCaller {
    fn read(self, work: impl FnOnce(Caller<'_>) -> Result<i32, Error>) -> Outcome<i32> {
        match CURRENT.get() {
            // SAFETY: the address is current only while the `Caller` behind it lives, further up this thread's stack.
            (id, caller) if id == self.id && id != 0 => Ok(work(unsafe { *caller.cast() })?),
            _ => Err(Failure(
                VbStatus::VB_BAD_HANDLE,
                "the caller is not that of the running call".into(),
            )),
        }
    }
}

/// Gives one of an actor's variables, during a call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_caller_get(
    caller: VbCaller,
    actor: VbActor,
    variable: VbVariable,
    value: *mut i32,
) -> VbStatus {
    guard(|| {
        let out = unsafe { Out::new(value, "value") }?;
        out.set(caller.read(|caller| caller.get(ActorId::from_number(actor), variable.get()))?)
    })
}

/// Gives a global variable, during a call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_caller_global(
    caller: VbCaller,
    global: VbGlobal,
    value: *mut i32,
) -> VbStatus {
    guard(|| {
        unsafe { Out::new(value, "value") }?.set(caller.read(|caller| caller.global(global.get()))?)
    })
}
