//! The findings that an older version does not have.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use vblank_core::Diagnostic;
use vblank_files::Text;
use vblank_system::Result;

use super::merge;
use super::silence::Silencer;
use crate::diff::{refuse_unrelated, renamed_with_its_file};
use crate::{Depth, Project};

/// Checks both versions, and gives the findings of `new` that `old` does not have too.
///
/// Findings match by code, entry and message. Each old one excuses one new one, so a mistake that is
/// made a second time is reported.
pub fn findings_since(
    old: &Project,
    new: &Project,
    silencer: &Silencer,
    depth: Depth,
) -> Result<Vec<Diagnostic>> {
    refuse_unrelated(old, new)?;
    // Findings are merged last, or an old one would hide a new entry that meets the same mistake.
    let [before, after] = new.check_with_older(old, depth);
    let [mut before, mut after] = [(old, before), (new, after)]
        .map(|(version, findings)| describe(version, silencer.filter(version.files(), findings)));
    if !before.is_empty()
        && let Some([from, to]) = renamed_with_its_file(old, new)
    {
        let renamed = before.iter_mut().filter_map(|it| it.finding.entry.as_mut());
        renamed.filter(|entry| **entry == from.full).for_each(|entry| entry.clone_from(&to.full));
    }
    // Of several that match, the one on an unchanged line is the old one.
    let passes: [fn(&Described) -> [&str; 2]; 3] = [
        |it| [&it.message, &it.source_line],
        |it| [&it.message, ""],
        |it| [&it.finding.message, ""],
    ];
    for pass in passes {
        let key = |it: &Described| {
            (it.finding.code, it.finding.entry.clone(), pass(it).map(str::to_owned))
        };
        let mut unmatched: HashMap<_, Vec<_>> = HashMap::new();
        before.into_iter().for_each(|it| unmatched.entry(key(&it)).or_default().push(it));
        after.retain(|it| unmatched.get_mut(&key(it)).and_then(Vec::pop).is_none());
        before = unmatched.into_values().flatten().collect();
    }
    Ok(merge::by_cause(after.into_iter().map(|it| it.finding).collect()))
}

/// A finding, with what stays the same when its project is moved or lines are added above it.
struct Described {
    finding: Diagnostic,
    /// Without the project's path.
    message: String,
    source_line: String,
}

fn describe(project: &Project, findings: Vec<Diagnostic>) -> Vec<Described> {
    let mut texts: HashMap<Arc<Path>, Option<Text>> = HashMap::new();
    let own_file = project.path().file_name().filter(|_| project.files().is_file(project.path()));
    let describe = |finding: Diagnostic| {
        let mut message = project.with_relative_paths(&finding.message);
        if let Some(file) = own_file {
            message = message.replace(&*file.to_string_lossy(), "");
        }
        let source_line = finding.location.as_ref().and_then(|location| {
            let number = location.line()?;
            let text = texts.entry(location.file.clone());
            let text = text.or_insert_with(|| project.files().text(&location.file).ok());
            Some(text.as_ref()?.line(number)?.trim().to_owned())
        });
        Described { finding, message, source_line: source_line.unwrap_or_default() }
    };
    findings.into_iter().map(describe).collect()
}
