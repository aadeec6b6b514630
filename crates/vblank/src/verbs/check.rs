use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use vblank_core::words::count;
use vblank_core::{Diagnostic, Rule, Severity};
use vblank_files::Files;
use vblank_project::{
    Depth, Project, SYSTEMS, Silencer, findings_since, open_old, repository_root,
};

use crate::console::{self, Bar, Snippets, github, json};
use crate::flags::{KeyFlags, Reading};
use crate::outcome::{Outcome, Result};

/// With more findings than this, the first have left the screen, and a count for each code follows.
const MANY_FINDINGS: usize = 10;

/// Find the mistakes that hang, corrupt or disfigure the game
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  vblank check pokeemerald --since main --deny-warnings

A comment `vblank: allow(CODE)` silences a finding on its own line or, alone, on the next.")]
pub(crate) struct Check {
    /// The file or folder
    #[arg(required_unless_present = "codes")]
    source: Option<PathBuf>,

    /// Report only what OLD does not have too: a path, or a git revision of the repository that holds SOURCE
    #[arg(long, value_name = "OLD", conflicts_with = "codes")]
    since: Option<PathBuf>,

    /// Play no Pokémon move, which is quicker and finds less
    #[arg(long = "static", conflicts_with = "codes")]
    is_static: bool,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Exit with 1 for a warning too
    #[arg(long)]
    deny_warnings: bool,

    /// Silence a code everywhere
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,

    /// List every code, and check nothing
    #[arg(long, conflicts_with = "source")]
    codes: bool,

    #[command(flatten)]
    keys: KeyFlags<Reading>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// For people, with the lines that they point at
    #[default]
    Text,
    /// JSON Lines
    Json,
    /// Workflow commands, which show on the lines of a pull request
    Github,
}

impl Check {
    pub(crate) fn run(self) -> Result {
        match &self.source {
            Some(source) => self.check(source),
            None => Outcome::Done.after(self.print_codes()),
        }
    }

    fn check(&self, source: &Path) -> Result {
        let (silencer, setup) = (Silencer::allowing(&self.allow)?, self.keys.setup());
        let open = if self.since.is_some() { Project::open_with_others } else { Project::open };
        let project = open(source, Files::default(), &setup)?;
        let progress = Bar::new("Playing");
        let depth = if self.is_static { Depth::Static } else { Depth::Full(&progress) };
        let (findings, omitted) = match &self.since {
            None => (silencer.check_to(&project, depth), Vec::new()),
            Some(old) => {
                let old = open_old(old, &project, &setup)?;
                console::report(&old.notes);
                (findings_since(&old.value, &project, &silencer, depth)?, old.omitted)
            }
        };
        drop(progress);
        // A wrong folder in a CI job should not look like a clean one.
        if findings.is_empty() && project.is_empty() {
            console::say("There is nothing to play in this source.");
        }
        let printed = match self.format() {
            Format::Text => print(&findings).map(|()| console::say(self.summary(&findings))),
            Format::Json => {
                json::write_lines(&mut console::results(), findings.iter().map(json::diagnostic))
            }
            Format::Github => {
                print_for_github(&findings, source).map(|()| console::say(self.summary(&findings)))
            }
        };
        self.outcome(&findings).unless(&omitted).after(printed)
    }

    fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    fn outcome(&self, findings: &[Diagnostic]) -> Outcome {
        let failing = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        if findings.iter().any(|it| it.code == Rule::FAILED.code && it.severity == Severity::Error)
        {
            Outcome::Incomplete
        } else if findings.iter().any(|finding| finding.severity >= failing) {
            Outcome::Found
        } else {
            Outcome::Done
        }
    }

    fn summary(&self, findings: &[Diagnostic]) -> String {
        let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
            count(findings.iter().filter(|it| it.severity == severity).count(), severity.name())
        });
        let summary =
            if findings.is_empty() { "Nothing to report".to_owned() } else { counts.join(", ") };
        let since = self.since.as_ref().map(|old| format!(" since {}", old.display()));
        let by_code =
            if findings.len() > MANY_FINDINGS { count_by_code(findings) } else { String::new() };
        format!("{by_code}{summary}{}.", since.unwrap_or_default())
    }

    fn print_codes(&self) -> io::Result<()> {
        let mut out = console::results();
        let rows = SYSTEMS.iter().flat_map(|system| {
            (system.rules)()
                .into_iter()
                .map(|it| [it.code, it.severity.name(), system.name, it.summary])
        });
        if self.format() == Format::Json {
            let lines = rows.map(|[code, severity, system, summary]| {
                json!({ "code": code, "severity": severity, "system": system, "summary": summary })
            });
            return json::write_lines(&mut out, lines);
        }
        console::write_table(&mut out, "", rows)?;
        out.flush()
    }
}

/// A line for each code and severity, the gravest last.
fn count_by_code(findings: &[Diagnostic]) -> String {
    let mut counts = BTreeMap::new();
    findings.iter().for_each(|it| *counts.entry((it.severity, it.code)).or_insert(0) += 1);
    let line = |((severity, code), count): ((Severity, &str), usize)| {
        format!("{count:>5}  {:<7}  {code}\n", severity.name())
    };
    counts.into_iter().map(line).collect()
}

/// The gravest come last, where a terminal leaves them in view.
fn print(findings: &[Diagnostic]) -> io::Result<()> {
    let mut findings: Vec<&Diagnostic> = findings.iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    let mut snippets = Snippets::default();
    let mut out = anstream::stdout().lock();
    findings.into_iter().try_for_each(|finding| writeln!(out, "{}\n", snippets.render(finding)))
}

fn print_for_github(findings: &[Diagnostic], source: &Path) -> io::Result<()> {
    let (root, mut out) = (repository_root(source), console::results());
    findings.iter().try_for_each(|it| writeln!(out, "{}", github::command(it, root.as_deref())))?;
    out.flush()
}
