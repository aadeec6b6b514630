//! Findings that the user has chosen not to see.

use std::collections::HashMap;

use vblank_core::{Diagnostic, Rule, suggest};
use vblank_files::{Files, Text};

use super::merge;
use crate::{Depth, Project, SYSTEMS};
use vblank_system::Result;

const MARKER: &str = "vblank: allow(";

/// Drops findings by code: everywhere, or where a comment says `vblank: allow(code)` on the
/// finding's line or alone on the line above.
#[derive(Default)]
pub struct Silencer {
    allowed: Vec<String>,
}

impl Silencer {
    /// Also silences the codes in `allowed` everywhere. An unknown code is an error.
    pub fn allowing(allowed: &[String]) -> Result<Self> {
        let rules = SYSTEMS.iter().flat_map(|system| (system.rules)());
        let known: Vec<&str> = rules.map(|rule| rule.code).collect();
        if let Some(unknown) = allowed.iter().find(|code| !known.contains(&code.as_str())) {
            let help = suggest::did_you_mean(unknown, &known)
                .unwrap_or("`vblank check --codes` lists them".into());
            return Err(Rule::FAILED
                .report(format!("no check has the code `{unknown}`"))
                .with_help(help)
                .into());
        }
        Ok(Self { allowed: allowed.to_vec() })
    }

    /// [`Silencer::check_to`] with [`Depth::Static`].
    pub fn check(&self, project: &Project) -> Vec<Diagnostic> {
        self.check_to(project, Depth::Static)
    }

    /// The findings of `project` that the user has not chosen to hide, one for each cause.
    pub fn check_to(&self, project: &Project, depth: Depth) -> Vec<Diagnostic> {
        merge::by_cause(self.filter(project.files(), project.check_to(depth)))
    }

    /// Those of `findings` that the user has not chosen to hide. Comments are read through `files`.
    pub fn filter(&self, files: &Files, mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut texts = HashMap::new();
        let mut has_comment = |finding: &Diagnostic| {
            let location = finding.location.as_ref()?;
            let number = location.line()?;
            let text = texts
                .entry(location.file.clone())
                .or_insert_with(|| files.text(&location.file).ok());
            Some(is_allowed_on(text.as_ref()?, number, finding.code))
        };
        findings.retain(|finding| {
            !self.allowed.iter().any(|code| code == finding.code)
                && has_comment(finding) != Some(true)
        });
        findings
    }
}

fn is_allowed_on(text: &Text, number: u32, code: &str) -> bool {
    let stands_alone = |line: &&str| {
        line.split(MARKER).next().is_some_and(|lead| !lead.contains(char::is_alphanumeric))
    };
    let above = text.line(number.saturating_sub(1)).filter(stands_alone);
    text.line(number).into_iter().chain(above).any(|line| allows(line, code))
}

fn allows(line: &str, code: &str) -> bool {
    let codes = line.split_once(MARKER).and_then(|(_, rest)| rest.split_once(')'));
    codes.is_some_and(|(codes, _)| codes.split(',').any(|allowed| allowed.trim() == code))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use vblank_core::Location;

    use super::*;

    #[test]
    fn a_comment_silences_its_own_line_or_if_alone_the_next() {
        let source = "a // vblank: allow(other, clipped)\nb\n  /* vblank: allow(clipped) */\nc\nd // vblank: allow(other)\n";
        let files = Files::default().with("a.c", source);
        let finding = |line| {
            Rule::warning("clipped", "").report("").at(Location::text(Path::new("a.c"), line, 0..1))
        };
        assert_eq!(
            [1, 2, 4, 5]
                .map(|line| Silencer::default().filter(&files, vec![finding(line)]).is_empty()),
            [true, false, true, false]
        );
    }
}
