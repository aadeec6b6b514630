//! Holding back an interrupt while a temporary file has a name, so that none is left behind.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// Whether no file is being written, so that a signal may end the process at once.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that came during a write, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Writes take turns, or those of a gallery could put an interrupt off for long.
static TURN: Mutex<()> = Mutex::new(());

/// Makes Ctrl+C and SIGTERM wait for the file that is being put in place. They then end the process
/// as they always do.
#[cfg(feature = "signals")]
pub fn finish_writes_on_interrupt() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, PENDING.clone(), signal as usize)?;
        signal_hook::flag::register_conditional_default(signal, IDLE.clone())?;
    }
    Ok(())
}

/// Until this is dropped, an interrupt waits.
pub(super) struct Deferred {
    _turn: MutexGuard<'static, ()>,
}

pub(super) fn defer() -> Deferred {
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    IDLE.store(false, SeqCst);
    Deferred { _turn: turn }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        IDLE.store(true, SeqCst);
        match PENDING.load(SeqCst) {
            #[cfg(feature = "signals")]
            signal @ 1.. => _ = signal_hook::low_level::emulate_default_handler(signal as i32),
            _ => {}
        }
    }
}
