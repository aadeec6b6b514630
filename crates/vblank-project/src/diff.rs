//! What differs between two versions of a source.

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::{Frame, Scene};

use crate::film::Film;
use crate::project::Project;
use vblank_system::{Clip, Entry, Error, Result, Setup, WithNotes, choose};

/// An entry that is not the same in two versions of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Its name in the older version, if it is there.
    pub old: Option<String>,
    /// Its name in the newer version, if it is there.
    pub new: Option<String>,
    /// How it differs.
    pub change: Change,
}

impl Difference {
    /// What to call the entry.
    pub fn name(&self) -> &str {
        self.new.as_deref().or(self.old.as_deref()).unwrap_or_default()
    }
}

/// How an entry differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Only the newer version has it.
    Added,
    /// Only the older version has it.
    Removed,
    /// It could be played, and now cannot.
    Broken(Error),
    /// It could not be played, and now can.
    Mended,
    /// It plays differently.
    Plays {
        /// The first frame in which the engine's state differs.
        behavior: Option<Frame>,
        /// The first frame in which a pixel differs.
        picture: Option<Frame>,
    },
    /// Its commands differ, though with this setup it plays the same.
    Commands,
}

/// Plays every entry of both versions, or the one that `name` stands for, and compares each frame.
pub fn diff(
    old: &Project,
    new: &Project,
    name: Option<&str>,
    setup: &Setup,
) -> Result<WithNotes<Vec<Difference>>> {
    if old.system() != new.system() {
        let [old, new] =
            [old, new].map(|it| format!("{} is for {}", it.path().display(), it.system()));
        return Err(Error::new(format!("{old} and {new}, so they cannot be compared")));
    }
    let versions = Versions { old, new, setup };
    if let Some(name) = name {
        return Ok(Vec::from_iter(versions.compare_named(name)?).into());
    }
    let (before, after) = rayon::join(|| old.entries(), || new.entries());
    let (before, after) = (before?, after?);
    let pairs = match_up(&before.value, &after.value);
    let compared: Vec<_> = pairs.into_par_iter().map(|names| versions.compare(names)).collect();
    // A setup that no entry takes is a mistake, and must not pass for "nothing changed".
    if let Some(Err(error)) = compared.first()
        && compared.iter().all(Result::is_err)
    {
        return Err(error.clone());
    }
    let value = compared.into_iter().flatten().flatten().collect();
    Ok(WithNotes::new(value, [before.notes, after.notes].concat()))
}

/// An entry's name in each version.
type Names<'a> = [Option<&'a str>; 2];

fn match_up<'a>(before: &'a [Entry], after: &'a [Entry]) -> Vec<Names<'a>> {
    // A lone entry is often named after its file, and a copy of the file has another name.
    if let ([old], [new]) = (before, after) {
        return vec![[Some(&old.name), Some(&new.name)]];
    }
    let names = |entries: &'a [Entry]| entries.iter().map(|entry| entry.name.as_str());
    let (old, new): (HashSet<_>, HashSet<_>) = (names(before).collect(), names(after).collect());
    let present = names(after).map(|name| [old.get(name).copied(), Some(name)]);
    let removed = names(before).filter(|name| !new.contains(name)).map(|name| [Some(name), None]);
    present.chain(removed).collect()
}

struct Versions<'a> {
    old: &'a Project,
    new: &'a Project,
    setup: &'a Setup,
}

impl Versions<'_> {
    fn compare_named(&self, name: &str) -> Result<Option<Difference>> {
        let [old, new] = [self.old, self.new].map(|version| version.clip(Some(name), self.setup));
        let full_name = |version: &Project, clip: &Result<Box<dyn Clip>>| match clip {
            Ok(clip) => Some(clip.name().to_owned()),
            Err(_) => {
                let mut names: Vec<_> =
                    version.entries().ok()?.value.into_iter().map(|it| it.name).collect();
                Some(names.swap_remove(choose(Some(name), &names).ok()?))
            }
        };
        match (full_name(self.old, &old), full_name(self.new, &new), new) {
            (None, None, Err(unknown)) => Err(unknown),
            (old, new, _) => self.compare([old.as_deref(), new.as_deref()]),
        }
    }

    /// An error if neither version can be played.
    fn compare(&self, [old, new]: Names) -> Result<Option<Difference>> {
        let change = match (old, new) {
            (None, _) => Some(Change::Added),
            (_, None) => Some(Change::Removed),
            _ => match (self.old.clip(old, self.setup), self.new.clip(new, self.setup)) {
                (Ok(old), Ok(new)) => compare_clips(&*old, &*new),
                (Ok(_), Err(error)) => Some(Change::Broken(error)),
                (Err(_), Ok(_)) => Some(Change::Mended),
                (Err(_), Err(error)) => return Err(error),
            },
        };
        let [old, new] = [old, new].map(|name| name.map(str::to_owned));
        Ok(change.map(|change| Difference { old, new, change }))
    }
}

fn compare_clips(old: &dyn Clip, new: &dyn Clip) -> Option<Change> {
    let (mut behavior, mut picture) = (None, None);
    let (mut before, mut after) = (old.start(), new.start());
    for frame in (0..frames_to_compare(old, new)).map(Frame) {
        match (before.tick(None), after.tick(None)) {
            (Ok(()), Ok(())) => {}
            (Err(before), Err(after)) if before.code == after.code => break,
            _ => {
                behavior = behavior.or(Some(frame));
                break;
            }
        }
        behavior = behavior.or_else(|| (before.behavior() != after.behavior()).then_some(frame));
        picture =
            picture.or_else(|| looks_differ(&before.scene(), &after.scene()).then_some(frame));
        if behavior.is_some() && picture.is_some() {
            break;
        }
    }
    if behavior.is_some() || picture.is_some() {
        Some(Change::Plays { behavior, picture })
    } else {
        meanings(old).ne(meanings(new)).then_some(Change::Commands)
    }
}

/// Two loops that agree for the sum of their lengths agree for ever.
fn frames_to_compare(old: &dyn Clip, new: &dyn Clip) -> u32 {
    let (old, new) = (old.length(), new.length());
    let more = if old == new { 1 } else { new.frames() };
    old.frames().saturating_add(more).min(Film::MAX_FRAMES)
}

fn looks_differ(before: &Scene, after: &Scene) -> bool {
    before != after && vblank_render::draw(before) != vblank_render::draw(after)
}

/// What the commands do, however they are spelt.
fn meanings(clip: &dyn Clip) -> impl Iterator<Item = String> {
    clip.scripts().into_iter().flat_map(|script| script.commands).map(|command| command.meaning)
}
