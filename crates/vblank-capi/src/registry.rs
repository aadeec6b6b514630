//! The objects that C holds by number.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, RwLock, TryLockError,
        atomic::{AtomicU64, Ordering},
    },
};

use crate::status::{Failure, Outcome, VbStatus};

/// A number that no object of any kind has had, so that a stale handle never finds a newer object.
pub(crate) fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The living objects of one kind. One that is freed during a call lasts until that call ends.
pub(crate) struct Registry<T> {
    kind: &'static str,
    objects: Mutex<BTreeMap<u64, Arc<RwLock<T>>>>,
}

impl<T> Registry<T> {
    pub(crate) const fn new(kind: &'static str) -> Self {
        Self { kind, objects: Mutex::new(BTreeMap::new()) }
    }

    pub(crate) fn insert(&self, object: T) -> u64 {
        let id = new_id();
        self.objects().insert(id, Arc::new(RwLock::new(object)));
        id
    }

    pub(crate) fn remove(&self, id: u64) -> Outcome {
        let mut objects = self.objects();
        objects.remove(&id).ok_or_else(|| self.missing(id))?;
        // An emptied map keeps a node, which a leak checker would show.
        if objects.is_empty() {
            objects.clear();
        }
        Ok(())
    }

    pub(crate) fn read<R>(&self, id: u64, work: impl FnOnce(&T) -> Outcome<R>) -> Outcome<R> {
        work(&*self.get(id)?.try_read().map_err(|error| self.locked(error))?)
    }

    pub(crate) fn change<R>(&self, id: u64, work: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R> {
        work(&mut *self.get(id)?.try_write().map_err(|error| self.locked(error))?)
    }

    fn get(&self, id: u64) -> Outcome<Arc<RwLock<T>>> {
        self.objects().get(&id).cloned().ok_or_else(|| self.missing(id))
    }

    fn objects(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<RwLock<T>>>> {
        self.objects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn missing(&self, id: u64) -> Failure {
        let cause = if id == 0 { "is zero" } else { "has been freed, or never was one" };
        Failure(VbStatus::VB_BAD_HANDLE, format!("the handle of the {} {cause}", self.kind))
    }

    fn locked<G>(&self, error: TryLockError<G>) -> Failure {
        let (status, cause) = match error {
            TryLockError::WouldBlock => (VbStatus::VB_BUSY, "is in use by another call"),
            TryLockError::Poisoned(_) => (VbStatus::VB_PANIC, "was left broken by a bug in vblank"),
        };
        Failure(status, format!("the {} {cause}", self.kind))
    }
}
