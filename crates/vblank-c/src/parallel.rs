//! Work on many files at once.

use rayon::prelude::*;

/// `work` on each item, in order.
///
/// Inside a job of rayon's this uses one thread. Waiting for others there would let the thread take
/// up another job, which might want a lock that the caller holds.
pub(crate) fn map<'i, T: Sync, U: Send>(
    items: &'i [T],
    work: impl Fn(&'i T) -> U + Sync + Send,
) -> Vec<U> {
    match rayon::current_thread_index() {
        Some(_) => items.iter().map(work).collect(),
        None => items.par_iter().map(work).collect(),
    }
}

/// The items that pass `test`, in order.
pub(crate) fn filter<T: Sync>(items: &[T], test: impl Fn(&T) -> bool + Sync + Send) -> Vec<&T> {
    map(items, |item| test(item).then_some(item)).into_iter().flatten().collect()
}
