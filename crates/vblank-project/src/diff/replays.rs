//! The entries that a system has played in both versions, because they can reach a change.

use std::collections::{BTreeSet, HashMap};

use vblank_core::{Diagnostic, Rule, words};
use vblank_system::{Progress, Replay, Result, WithNotes};

use super::change::{Change, Difference};
use super::pairs::Pair;
use super::{Versions, play};

/// Causes that a note names. Any more are only counted.
const MAX_NAMED: usize = 3;

/// By the entry's full name in the newer version.
pub(super) struct Replays<'a>(HashMap<&'a str, ([String; 2], Result<Replay>)>);

impl<'a> Replays<'a> {
    /// A member that cannot be compared at all is omitted.
    pub(super) fn of(
        versions: Versions,
        pairs: &[Pair<'a>],
        progress: &dyn Progress,
    ) -> WithNotes<Self> {
        let mut by_members: HashMap<_, Vec<_>> = HashMap::new();
        for pair in pairs {
            if let [Some(old), Some(new)] = *pair {
                by_members.entry([old.member, new.member]).or_default().push([old, new]);
            }
        }
        let mut all = WithNotes::from(Self(HashMap::new()));
        let members = [versions.old.members(), versions.new.members()];
        for ([old, new], pairs) in by_members {
            let (old, new) = (members[0][old], members[1][new]);
            let names: Vec<&str> = pairs.iter().map(|[_, name]| name.own.as_str()).collect();
            let setup = versions.new.for_a_member(new, versions.setup);
            let replays = || new.source()?.replay_changes(old.source()?, &names, &setup, progress);
            match replays() {
                Ok(mut replays) => all.value.0.extend(pairs.into_iter().filter_map(|both| {
                    let replay = replays.remove(&both[1].own)?;
                    Some((both[1].full.as_str(), (both.map(|it| it.full.clone()), replay)))
                })),
                Err(error) => all.omitted.extend_from_slice(error.diagnostics()),
            }
        }
        all
    }

    /// The difference that the replay of an entry has shown, if it has.
    pub(super) fn shown(&self, versions: Versions, name: &str) -> Result<Option<Difference>> {
        let Some((names, replay)) = self.0.get(name) else { return Ok(None) };
        let Some(keys) = replay.clone()?.shown_with else { return Ok(None) };
        let [old, new] = names.clone().map(Some);
        let difference = Difference { old, new, change: Change::Mended, keys };
        let [Some(old), Some(new)] = versions.clips(&difference) else { return Ok(None) };
        let change = match rayon::join(|| play::fault(&*old), || play::fault(&*new)) {
            (None, Some(error)) => Some(Change::Broken(error)),
            (Some(_), None) => Some(Change::Mended),
            _ => play::first_differences(&*old, &*new),
        };
        Ok(change.map(|change| Difference { change, ..difference }))
    }

    /// Tells of the changes that entries can reach, and yet are not among those `found`.
    ///
    /// What one entry alone reaches is that entry's difference. What several share would list
    /// entries that play as they did, so it is a note, or one difference if there is no other.
    pub(super) fn add_unshown(&self, found: &mut WithNotes<Vec<Difference>>) {
        let replays = || self.0.values().filter_map(|(names, it)| Some((names, it.as_ref().ok()?)));
        let mut reached_by: HashMap<&String, usize> = HashMap::new();
        for cause in replays().flat_map(|(_, replay)| &replay.causes) {
            *reached_by.entry(cause).or_default() += 1;
        }
        let listed: BTreeSet<String> = found.value.iter().filter_map(|it| it.new.clone()).collect();
        let mut unlisted: Vec<_> = replays()
            .filter(|([_, name], replay)| !listed.contains(name) && !replay.causes.is_empty())
            .collect();
        unlisted.sort_by_key(|&(names, _)| names);
        let unshown = |[old, new]: [Option<String>; 2], causes, entries| Difference {
            old,
            new,
            change: Change::Unshown { causes, entries },
            keys: Default::default(),
        };
        let (mut shared, mut entries) = (BTreeSet::new(), 0);
        for (names, Replay { causes, general_causes, .. }) in unlisted {
            let is_own = |it: &&String| reached_by[it] == 1 && !general_causes.contains(it);
            let own: Vec<_> = causes.iter().filter(is_own).cloned().collect();
            if own.is_empty() {
                shared.extend(causes.iter().cloned());
                entries += 1;
            } else {
                found.value.push(unshown(names.clone().map(Some), own, 1));
            }
        }
        let causes = Vec::from_iter(shared);
        match (causes.is_empty(), found.value.is_empty()) {
            (true, _) => {}
            (false, true) => found.value.push(unshown([None, None], causes, entries)),
            (false, false) => found.notes.push(note(&causes, entries)),
        }
    }
}

fn note(causes: &[String], entries: usize) -> Diagnostic {
    Rule::note("unshown-change", "").report(describe_unshown(causes, entries))
}

/// What there is to say of [`Change::Unshown`].
pub fn describe_unshown(causes: &[String], entries: usize) -> String {
    let mut names: Vec<_> = causes.iter().take(MAX_NAMED).map(|it| format!("`{it}`")).collect();
    names.extend((causes.len() > MAX_NAMED).then(|| format!("{} more", causes.len() - MAX_NAMED)));
    format!(
        "{} can reach the change to {}, and played the same with each setup that was tried",
        words::count(entries, "entry"),
        words::list(names, "and"),
    )
}
