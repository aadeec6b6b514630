//! What an entry compiles to, reduced to a few hashes.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A hash of each part of what an entry compiles to, whether or not a run reaches that part.
///
/// Two entries with equal fingerprints must play alike under every setup. Comments, spacing, the
/// spelling of numbers, lines, addresses and the names of files stay out of it.
///
/// ```
/// use vblank_system::Fingerprint;
///
/// let old = Fingerprint::default().with("commands", [1, 2]).with("models", ["cat"]);
/// let new = Fingerprint::default().with("commands", [1, 2]).with("models", ["dog"]);
/// assert_eq!(old.differing_parts(&new), ["models"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(BTreeMap<&'static str, u64>);

impl Fingerprint {
    /// Adds `content` to a part, whose name is a plural noun such as `commands` or `pictures`.
    #[must_use]
    pub fn with(mut self, part: &'static str, content: impl Hash) -> Self {
        let (hash, mut hasher) = (self.0.entry(part).or_default(), DefaultHasher::new());
        (*hash, content).hash(&mut hasher);
        *hash = hasher.finish();
        self
    }

    /// The names of the parts that are not the same in `other`, in alphabetical order.
    pub fn differing_parts(&self, other: &Self) -> Vec<&'static str> {
        let mut parts: Vec<_> = self.0.keys().chain(other.0.keys()).copied().collect();
        parts.sort_unstable();
        parts.dedup();
        parts.retain(|part| self.0.get(part) != other.0.get(part));
        parts
    }
}
