//! What differs between two versions of a project.
//!
//! Entries are compared by what they compile to. Only those that differ are played, to find the frame.
//! A system whose entries share much of their code plays them itself, and `replays` has the results.

mod change;
mod pairs;
mod play;
mod replays;

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_system::{Clip, Error, Progress, Result, Setup, WithNotes};

pub use self::change::{Change, Difference};
pub(crate) use self::pairs::renamed_with_its_file;
use self::replays::Replays;
pub use self::replays::describe_unshown;
use crate::Project;
use crate::project::{Member, Name};

/// Two versions of a project, and the setup under which to play what differs.
#[derive(Clone, Copy)]
pub struct Versions<'a> {
    /// As it was.
    pub old: &'a Project,
    /// As it is.
    pub new: &'a Project,
    /// An entry that refuses it in either version is played with the default setup in both.
    pub setup: &'a Setup,
}

impl Versions<'_> {
    /// Compares every entry, or the one that `name` stands for.
    pub fn diff(
        self,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<WithNotes<Vec<Difference>>> {
        let Self { old, new, setup } = self;
        refuse_unrelated(old, new)?;
        let (before, after) = rayon::join(|| old.index(), || new.index());
        let mut found = WithNotes::from(Vec::new());
        let pairs = if let Some(name) = name {
            let pair = pairs::named(old, new, name)?;
            self.refuse_setup_of(pair)?;
            vec![pair]
        } else {
            new.refuse_unused(setup)
                .or_else(|refusal| old.refuse_unused(setup).map_err(|_| refusal))?;
            found.notes = [on_disk(old, &before.notes), after.notes.clone()].concat();
            found.omitted = [on_disk(old, &before.omitted), after.omitted.clone()].concat();
            pairs::all(old, new)
        };
        let members = [old.members(), new.members()];
        // Much of a replay is one search, so the other cores compare meanwhile.
        let (replays, compared) = rayon::join(
            || Replays::of(self, &pairs, progress),
            || pairs.par_iter().map(|&pair| self.difference(&members, pair)).collect::<Vec<_>>(),
        );
        let WithNotes { value: replays, omitted, .. } = replays;
        found.omitted.extend(omitted);
        let settle = |(pair, compared): (&pairs::Pair, _)| match pair {
            [_, Some(new)] if let Some(shown) = replays.shown(self, &new.full)? => Ok(Some(shown)),
            _ => compared,
        };
        for settled in pairs.par_iter().zip(compared).map(settle).collect::<Vec<Result<_>>>() {
            match settled {
                Ok(difference) => found.value.extend(difference),
                Err(error) => found.omitted.extend_from_slice(error.diagnostics()),
            }
        }
        replays.add_unshown(&mut found);
        let mut told: HashSet<Diagnostic> = HashSet::new();
        found.omitted.retain(|it| told.insert(it.clone()));
        found.notes.retain(|it| told.insert(it.clone()));
        Ok(found)
    }

    /// The clips of a difference, before and after; `None` where it is missing or cannot be played.
    pub fn clips(self, difference: &Difference) -> [Option<Box<dyn Clip>>; 2] {
        let with_keys = Versions { setup: &self.setup.with_keys(&difference.keys), ..self };
        with_keys
            .open([difference.old.as_deref(), difference.new.as_deref()])
            .map(|clip| clip?.ok())
    }

    /// How the two of `pair` differ in what they compile to, if they do.
    fn difference(
        self,
        members: &[Vec<&Member>; 2],
        pair: pairs::Pair,
    ) -> Result<Option<Difference>> {
        // The other version's member that has this entry without listing it.
        let unlisted = |side: usize, name: &Name| {
            let own = members[side][name.member];
            let is_same = |it: &&Member| it.system.id == own.system.id && it.prefix == own.prefix;
            let has_it =
                |it: &&Member| it.source().is_ok_and(|source| source.has_unlisted(&name.own));
            members[1 - side].iter().copied().filter(is_same).find(has_it)
        };
        let change = match pair {
            [Some(old), Some(new)] => {
                self.compare([members[0][old.member], members[1][new.member]], [old, new])?
            }
            [None, Some(new)] if let Some(old) = unlisted(1, new) => {
                self.compare([old, members[1][new.member]], [new; 2])?
            }
            [Some(old), None] if let Some(new) = unlisted(0, old) => {
                self.compare([members[0][old.member], new], [old; 2])?
            }
            [None, _] => Some(Change::Added),
            [_, None] => Some(Change::Removed),
        };
        let is_in_both = !matches!(change, Some(Change::Added | Change::Removed));
        let either = pair[0].or(pair[1]).filter(|_| is_in_both);
        let [old, new] = pair.map(|name| name.or(either).map(|name| name.full.clone()));
        Ok(change.map(|change| self.shown(Difference { old, new, change, keys: Setup::default() })))
    }

    /// Looks among the entry's variants for one that shows a change which the setup does not.
    fn shown(self, mut difference: Difference) -> Difference {
        let Change::Unplayed(_) = difference.change else { return difference };
        let [_, Some(clip)] = self.clips(&difference) else { return difference };
        for keys in clip.variants() {
            let variant = Difference { keys, ..difference.clone() };
            if let [Some(old), Some(new)] = self.clips(&variant)
                && let Some(change) = play::first_differences(&*old, &*new)
            {
                difference = Difference { change, ..variant };
                break;
            }
        }
        difference
    }

    /// An error if it is known in neither version.
    fn compare(self, members: [&Member; 2], [old, new]: [&Name; 2]) -> Result<Option<Change>> {
        let (before, after) = (members[0].source()?, members[1].source()?);
        if old.own == new.own && after.has_same_inputs(&new.own, before) {
            return Ok(None);
        }
        let parts = match (before.fingerprint(&old.own), after.fingerprint(&new.own)) {
            (Ok(before), Ok(after)) if before == after => return Ok(None),
            (Ok(before), Ok(after)) => before.differing_parts(&after),
            (Ok(_), Err(error)) => return Ok(Some(Change::Broken(error))),
            (Err(_), Ok(_)) => return Ok(Some(Change::Mended)),
            (Err(_), Err(error)) => return Err(error),
        };
        Ok(Some(match self.open([Some(&old.full), Some(&new.full)]) {
            [Some(Ok(old)), Some(Ok(new))] => {
                play::first_differences(&*old, &*new).unwrap_or(Change::Unplayed(parts))
            }
            [Some(Ok(_)), Some(Err(error))] => Change::Broken(error),
            [Some(Err(_)), Some(Ok(_))] => Change::Mended,
            _ => Change::Unplayed(parts),
        }))
    }

    /// Opens both sides with one setup, so that a difference is the source's own.
    fn open(self, [old, new]: [Option<&str>; 2]) -> [Option<Result<Box<dyn Clip>>>; 2] {
        let open = |setup: &Setup| {
            [(self.old, old), (self.new, new)]
                .map(|(version, name)| Some(version.clip_or_default(name?, setup)))
        };
        let sides = open(self.setup);
        let is_refused = sides.iter().flatten().any(|side| side.refusal.is_some());
        (if is_refused { open(&Setup::default()) } else { sides }).map(|side| Some(side?.clip))
    }

    fn refuse_setup_of(self, [old, new]: pairs::Pair) -> Result<()> {
        let refusals =
            [(self.new, new), (self.old, old)].into_iter().filter_map(|(version, name)| {
                Some(version.clip_or_default(&name?.full, self.setup).refusal)
            });
        refusals.reduce(|first, second| second.and(first)).flatten().map_or(Ok(()), Err)
    }
}

/// `diagnostics` with the paths of `version`'s own files, if it was opened in the place of another.
fn on_disk(version: &Project, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut all = diagnostics.to_vec();
    for location in all.iter_mut().filter_map(|it| it.location.as_mut()) {
        location.file = version.files().on_disk(&location.file).as_ref().into();
    }
    all
}

/// An error if the two have no system in common, since one path is then surely a slip.
pub(crate) fn refuse_unrelated(old: &Project, new: &Project) -> Result<()> {
    let (before, after) = (old.systems(), new.systems());
    let is_shared = before.iter().any(|old| after.iter().any(|new| old.id == new.id));
    if is_shared || before.is_empty() || old.path() == new.path() {
        return Ok(());
    }
    let [old, new] =
        [old, new].map(|it| format!("{} is for {}", it.path().display(), it.system_names()));
    Err(Error::new(format!("{old} and {new}, so they cannot be compared")))
}
