//! How a call ends.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use vblank_stage::{Error, ErrorKind, LoadError};

use crate::text::c_string;

/// How a call ended. A later release may add failures.
/// cbindgen:rename-all=None
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(non_camel_case_types)]
pub enum VbStatus {
    /// It did its job.
    VB_OK,
    /// A handle is zero, has been freed, or is of another kind.
    VB_BAD_HANDLE,
    /// A pointer is null, a text is not UTF-8, or a number is out of range.
    VB_BAD_ARGUMENT,
    /// A list has more items than there is room for.
    VB_TOO_SMALL,
    /// Another thread is using the object, or the call comes from one of the stage's own `extern` functions.
    VB_BUSY,
    /// A script does not load.
    VB_BAD_SCRIPT,
    /// A snapshot is damaged, or does not fit the script.
    VB_BAD_SNAPSHOT,
    /// The script, or the actor's type, has nothing of this name.
    VB_UNKNOWN_NAME,
    /// The actor has been destroyed, or never was.
    VB_STALE_ACTOR,
    /// The stage cannot do that, or is at one of its limits.
    VB_REFUSED,
    /// A bug in vblank. The object can only be freed.
    VB_PANIC,
}

pub(crate) struct Failure(pub VbStatus, pub String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::UnknownName => VbStatus::VB_UNKNOWN_NAME,
            ErrorKind::StaleActor => VbStatus::VB_STALE_ACTOR,
            ErrorKind::OutOfRange => VbStatus::VB_BAD_ARGUMENT,
            ErrorKind::Snapshot => VbStatus::VB_BAD_SNAPSHOT,
            _ => VbStatus::VB_REFUSED,
        };
        Self(status, error.to_string())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self(VbStatus::VB_BAD_SCRIPT, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Runs the body of a C function, so that no panic leaves it.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> VbStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref().copied()).unwrap_or("no cause was given");
        Err(Failure(VbStatus::VB_PANIC, format!("vblank has a bug: {cause}")))
    });
    let Err(Failure(status, message)) = outcome else { return VbStatus::VB_OK };
    // A thread that is ending may have no variables left.
    _ = LAST_ERROR.try_with(|last| last.replace(Some(c_string(&message))));
    status
}

/// The cause of this thread's latest failure, or "". It lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn vb_last_error() -> *const c_char {
    let last = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|message| message.as_ptr()));
    last.ok().flatten().unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::registry::Registry;

    #[test]
    fn a_panic_is_a_status_and_its_object_can_only_be_freed() {
        let numbers = Registry::new("number");
        let id = numbers.insert(1);
        assert_eq!(guard(|| numbers.change(id, |_| panic!("ouch {id}"))), VbStatus::VB_PANIC);
        let message = unsafe { CStr::from_ptr(vb_last_error()) };
        assert_eq!(message.to_str(), Ok(&*format!("vblank has a bug: ouch {id}")));
        assert_eq!(guard(|| numbers.read(id, |_| Ok(()))), VbStatus::VB_PANIC);
        assert_eq!(guard(|| numbers.remove(id)), VbStatus::VB_OK);
    }
}
