//! One finding for one cause.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use vblank_core::{Diagnostic, Location};

/// The other entries that one finding points at. Any more are only counted.
const MAX_NOTES: usize = 8;

/// Folds the findings of one code and [cause](Diagnostic::cause) into the gravest of them, with the
/// others as its notes.
pub(crate) fn by_cause(findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut groups: Vec<Vec<Diagnostic>> = Vec::new();
    let mut known: HashMap<(&str, Location), usize> = HashMap::new();
    for finding in findings {
        match finding.cause.clone().map(|cause| known.entry((finding.code, cause))) {
            Some(Entry::Occupied(group)) => groups[*group.get()].push(finding),
            new => {
                new.map(|entry| entry.or_insert(groups.len()));
                groups.push(vec![finding]);
            }
        }
    }
    groups.into_iter().map(fold).collect()
}

fn fold(mut group: Vec<Diagnostic>) -> Diagnostic {
    group.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let mut first = group.remove(0);
    for (index, other) in group.iter().enumerate().take(MAX_NOTES) {
        // Where both point at the cause, the entry's own place is in its first note.
        let own = other
            .notes
            .first()
            .map(|note| &note.location)
            .filter(|_| other.location == first.location);
        let Some(location) = own.or(other.location.as_ref()) else { continue };
        let name = other
            .entry
            .as_deref()
            .map_or("this".to_owned(), |entry| format!("`{}`", vblank_system::unqualified(entry)));
        let message = match group.len() - index - 1 {
            rest if index + 1 == MAX_NOTES && rest > 0 => {
                format!("the same goes for {name}, and for {rest} more")
            }
            _ => format!("the same goes for {name}"),
        };
        first = first.with_note(message, location.clone());
    }
    first
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use vblank_core::{Rule, Severity};

    use super::*;

    fn line(number: u32) -> Location {
        Location::text(Path::new("a.c"), number, 0..1)
    }

    fn finding(number: u32) -> Diagnostic {
        Rule::warning("clipped", "").report("").at(line(number)).about(format!("e{number}"))
    }

    #[test]
    fn findings_of_one_cause_become_notes_of_the_gravest() {
        let mut findings: Vec<_> =
            (1..=12).map(|number| finding(number).caused_at(line(99))).collect();
        findings[0].severity = Severity::Note;
        findings.extend([finding(20), finding(20), finding(21).caused_at(line(98))]);
        let merged = by_cause(findings);
        assert_eq!(merged.iter().map(|it| it.notes.len()).collect::<Vec<_>>(), [8, 0, 0, 0]);
        assert_eq!(merged[0].entry.as_deref(), Some("e2"));
        assert_eq!(
            (&*merged[0].notes[7].message, &merged[0].notes[7].location),
            ("the same goes for `e10`, and for 3 more", &line(10))
        );
    }
}
