//! What a project's makefiles say.

use std::collections::HashMap;
use std::sync::Arc;

use vblank_core::Diagnostic;

use super::variables::Variables;

/// Bytes that the expansion of one command may go through.
const COMMAND_FUEL: usize = 1 << 20;

#[derive(Debug, Default)]
pub(crate) struct Makefile {
    pub(super) variables: Variables,
    /// By target. Pattern rules are left out, since every project has the same ones.
    pub(super) rules: HashMap<String, Rule>,
    /// The first line of each recipe, which says how its target is made.
    pub(super) commands: Vec<String>,
    pub problems: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub(super) struct Rule {
    pub prerequisites: Vec<String>,
    /// An index into [`Makefile::commands`].
    pub command: Option<usize>,
    /// Variables that hold for this target alone.
    pub variables: Vec<(Arc<str>, Arc<str>)>,
}

impl Makefile {
    /// The macros that the preprocessor is given, each as `NAME` or `NAME=VALUE`.
    pub(crate) fn defines(&self) -> Vec<String> {
        let mut flags = self.words("$(CPPFLAGS)", "").into_iter();
        let mut defines = Vec::new();
        while let Some(flag) = flags.next() {
            match flag.strip_prefix("-D") {
                Some("") => defines.extend(flags.next()),
                define => defines.extend(define.map(str::to_owned)),
            }
        }
        defines.retain(|define| !define.starts_with('='));
        defines
    }

    /// The words of the command that makes `target`, if it has a rule of its own.
    pub(crate) fn command_for(&self, target: &str) -> Option<Vec<String>> {
        Some(self.words(&self.commands[self.rules.get(target)?.command?], target))
    }

    /// The words of `text`, as it expands in the recipe of `target`.
    pub(crate) fn words(&self, text: &str, target: &str) -> Vec<String> {
        let mut locals = vec![("@".to_owned(), target.to_owned())];
        if let Some(Rule { prerequisites, variables, .. }) = self.rules.get(target) {
            locals.push(("<".to_owned(), prerequisites.first().cloned().unwrap_or_default()));
            locals.push(("^".to_owned(), prerequisites.join(" ")));
            locals
                .extend(variables.iter().map(|(name, text)| (name.to_string(), text.to_string())));
        }
        let text = self.variables.expand(text, locals, &mut { COMMAND_FUEL }).unwrap_or_default();
        text.split_whitespace().map(str::to_owned).collect()
    }
}
