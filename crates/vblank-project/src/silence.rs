//! Findings that the user has chosen not to see.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use vblank_core::{Diagnostic, Location, Rule, suggest};
use vblank_files::{Files, Text};

use crate::systems::SYSTEMS;
use vblank_system::Result;

const MARKER: &str = "vblank: allow(";

/// Drops findings by code: everywhere, or where a comment says `vblank: allow(code)` on the
/// finding's line or alone on the line above.
pub struct Silencer {
    files: Files,
    allowed: Vec<String>,
    texts: HashMap<Arc<Path>, Option<Text>>,
}

impl Silencer {
    /// Silences the codes in `allowed` everywhere. An unknown code is an error.
    pub fn new(files: Files, allowed: &[String]) -> Result<Self> {
        let known: Vec<&str> =
            SYSTEMS.iter().flat_map(|system| (system.rules)()).map(|rule| rule.code).collect();
        if let Some(unknown) = allowed.iter().find(|code| !known.contains(&code.as_str())) {
            let help = suggest::did_you_mean(unknown, &known)
                .unwrap_or("`vblank check --codes` lists them".into());
            return Err(Rule::FAILED
                .report(format!("no check has the code `{unknown}`"))
                .with_help(help)
                .into());
        }
        Ok(Self { allowed: allowed.to_vec(), ..Self::by_comments(files) })
    }

    /// Heeds only the comments.
    pub fn by_comments(files: Files) -> Self {
        Self { files, allowed: Vec::new(), texts: HashMap::new() }
    }

    /// The findings that the user has not chosen to hide.
    pub fn sift(mut self, mut findings: Vec<Diagnostic>) -> Vec<Diagnostic> {
        findings.retain(|finding| !self.silences(finding));
        findings
    }

    fn silences(&mut self, finding: &Diagnostic) -> bool {
        self.allowed.iter().any(|code| code == finding.code)
            || finding
                .location
                .as_ref()
                .and_then(|location| self.allowed_at(location, finding.code))
                == Some(true)
    }

    fn allowed_at(&mut self, location: &Location, code: &str) -> Option<bool> {
        let number = location.line()?;
        let text = self
            .texts
            .entry(location.file.clone())
            .or_insert_with(|| self.files.text(&location.file).ok());
        let text = text.as_ref()?;
        let alone = |line: &&str| {
            line.split(MARKER).next().is_some_and(|lead| !lead.contains(char::is_alphanumeric))
        };
        let above = text.line(number.saturating_sub(1)).filter(alone);
        Some(text.line(number).into_iter().chain(above).any(|line| allows(line, code)))
    }
}

fn allows(line: &str, code: &str) -> bool {
    let codes = line.split_once(MARKER).and_then(|(_, rest)| rest.split_once(')'));
    codes.is_some_and(|(codes, _)| codes.split(',').any(|allowed| allowed.trim() == code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_silences_its_own_line_or_if_alone_the_next() {
        let source = "a // vblank: allow(other, clipped)\nb\n  /* vblank: allow(clipped) */\nc\nd // vblank: allow(other)\n";
        let mut silencer = Silencer::new(Files::default().with("a.c", source), &[]).unwrap();
        let finding = |line| {
            Rule::warning("clipped", "").report("").at(Location::text(Path::new("a.c"), line, 0..1))
        };
        assert_eq!(
            [1, 2, 4, 5].map(|line| silencer.silences(&finding(line))),
            [true, false, true, false]
        );
    }
}
