//! Which entry of the older version is which of the newer.

use std::collections::{HashMap, HashSet};

use vblank_files::file_name_for;
use vblank_system::{Error, Result, Setup, choose};

use crate::Project;
use crate::project::{Member, Name};

/// An entry in the older version and in the newer.
pub(super) type Pair<'a> = [Option<&'a Name>; 2];

/// Every entry of either version, but for those whose file could not be read in the other.
pub(super) fn all<'a>(old: &'a Project, new: &'a Project) -> Vec<Pair<'a>> {
    if let Some([before, after]) = renamed_with_its_file(old, new) {
        return vec![[Some(before), Some(after)]];
    }
    let (before, after) = (keyed(old, new), keyed(new, old));
    let by_key: HashMap<_, _> = before.iter().copied().collect();
    let kept: HashSet<_> = after.iter().map(|(key, _)| key).collect();
    let present = after.iter().map(|(key, name)| [by_key.get(key).copied(), Some(*name)]);
    let removed = before.iter().filter(|(key, _)| !kept.contains(key));
    present.chain(removed.map(|(_, name)| [Some(*name), None])).collect()
}

/// The one of [`all`] that a user's `name` stands for.
pub(super) fn named<'a>(old: &'a Project, new: &'a Project, name: &str) -> Result<Pair<'a>> {
    let find = |version: &'a Project| {
        version.with_entry(Some(name), |member, own| {
            let members = version.members();
            let names = version.index().names.iter();
            let names: Vec<&Name> =
                names.filter(|it| std::ptr::eq(members[it.member], member)).collect();
            // Only the system knows the other names of its entries, and it knows them by opening one.
            let clip = member.clip(own, &Setup::default());
            let own = clip.as_ref().map_or(own, |clip| Some(clip.name()));
            let chosen = choose(own, &names.iter().map(|it| &it.own).collect::<Vec<_>>());
            Ok(names[chosen
                .map_err(|unknown| clip.as_ref().err().cloned().unwrap_or(unknown.into()))?])
        })
    };
    // A name that is whole in one version must not be taken for a part of another's in the other.
    let (side, found) = match (old.index().get(name), find(new)) {
        (Some(whole), _) if new.index().get(name).is_none() => (0, whole),
        (_, Ok(found)) => (1, found),
        (_, Err(unknown)) => (0, find(old).map_err(|_| unknown)?),
    };
    let unread = || Error::from([&old.index().omitted[..], &new.index().omitted].concat());
    all(old, new).into_iter().find(|pair| pair[side] == Some(found)).ok_or_else(unread)
}

/// The only entry of each version, if it has its name from its file: a copy of the file has another.
pub(crate) fn renamed_with_its_file<'a>(
    old: &'a Project,
    new: &'a Project,
) -> Option<[&'a Name; 2]> {
    let lone = |version: &'a Project| {
        let [name] = version.index().names.as_slice() else { return None };
        let file = file_name_for(&version.path().file_name()?.to_string_lossy()).to_lowercase();
        let location = version.entries().ok()?.value.pop()?.location;
        let is_written = location.line().is_some_and(|line| {
            let text = version.files().text(&location.file);
            text.is_ok_and(|text| text.line(line).is_some_and(|line| line.contains(&name.own)))
        });
        (file.starts_with(&file_name_for(&name.own).to_lowercase()) && !is_written).then_some(name)
    };
    if old.path().file_name() == new.path().file_name() {
        return None;
    }
    Some([lone(old)?, lone(new)?])
}

/// A system's id, a member's prefix, and the member's own name for an entry.
type Key<'a> = ((&'static str, &'a str), &'a str);

fn keyed<'a>(version: &'a Project, other: &Project) -> Vec<(Key<'a>, &'a Name)> {
    fn identity(member: &Member) -> (&'static str, &str) {
        (member.system.id, &member.prefix)
    }
    let (members, others) = (version.members(), other.members());
    let unread: HashSet<_> = other.index().unread.iter().map(|&it| identity(others[it])).collect();
    let names = version.index().names.iter();
    let keyed = names.map(|name| ((identity(members[name.member]), name.own.as_str()), name));
    keyed.filter(|((member, _), _)| !unread.contains(member)).collect()
}
