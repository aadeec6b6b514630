//! The names that a user probably meant.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

const MAX_SUGGESTIONS: usize = 3;
const MIN_SIMILARITY: f64 = 0.5;
/// Comparing costs the product of two lengths, and nobody mistypes a name this long.
const MAX_LENGTH: usize = 256;

/// Up to three of `known` that are most like `unknown`, best first, whatever their case.
pub fn nearest<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> Vec<S> {
    let unknown = unknown.to_lowercase();
    let mut alike: Vec<(f64, S)> = known
        .into_iter()
        .map(|name| (similarity(&unknown, &name.as_ref().to_lowercase()), name))
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
        .collect();
    alike.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.as_ref().cmp(b.1.as_ref())));
    alike.dedup_by(|a, b| a.1.as_ref() == b.1.as_ref());
    let best = alike.first().map_or(0.0, |(similarity, _)| *similarity);
    alike
        .into_iter()
        .take(MAX_SUGGESTIONS)
        .filter(|(similarity, _)| *similarity > best - 0.15)
        .map(|(_, name)| name)
        .collect()
}

/// The question to put to a user who wrote `unknown`, if any of `known` is like it.
///
/// ```
/// let help = vblank_core::suggest::did_you_mean("wlak", ["idle", "walk", "run"]);
/// assert_eq!(help.as_deref(), Some("did you mean `walk`?"));
/// ```
pub fn did_you_mean<S: AsRef<str>>(
    unknown: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let quoted: Vec<String> =
        nearest(unknown, known).iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match quoted.as_slice() {
        [] => None,
        [only] => Some(format!("did you mean {only}?")),
        [others @ .., last] => Some(format!("did you mean {} or {last}?", others.join(", "))),
    }
}

fn similarity(unknown: &str, name: &str) -> f64 {
    let longer = unknown.len().max(name.len());
    if longer > MAX_LENGTH {
        return 0.0;
    }
    let by_edits = 1.0 - strsim::osa_distance(unknown, name) as f64 / longer.max(1) as f64;
    if unknown.len() >= 3 && name.contains(unknown) {
        by_edits.max(0.6 + 0.4 * by_edits)
    } else {
        by_edits
    }
}
