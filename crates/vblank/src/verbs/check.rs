use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use vblank_core::{Diagnostic, Severity};
use vblank_files::Files;
use vblank_project::{Project, SYSTEMS, Silencer};

use crate::console::{self, Snippets, json};
use crate::flags::{Reading, SettingFlags};
use crate::outcome::{Outcome, Result};

/// Find the mistakes that hang, corrupt or disfigure the game
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  vblank check pokeemerald --deny-warnings --allow clipped

A comment `vblank: allow(CODE)` silences a finding on its own line or, alone, on the next.")]
pub(crate) struct Check {
    /// The file or checkout
    #[arg(required_unless_present = "codes")]
    source: Option<PathBuf>,

    /// Print JSON Lines
    #[arg(long)]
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
    settings: SettingFlags<Reading>,
}

impl Check {
    pub(crate) fn run(self) -> Result {
        match &self.source {
            Some(source) => self.check(source),
            None => Outcome::Done.after(self.print_codes()),
        }
    }

    fn check(&self, source: &Path) -> Result {
        let silencer = Silencer::new(Files::default(), &self.allow)?;
        let project = Project::open(source, Files::default(), &self.settings.setup())?;
        let findings = silencer.sift(project.check());
        // A wrong folder in a CI job should not look like a clean one.
        if findings.is_empty() && project.entries().is_ok_and(|all| all.value.is_empty()) {
            console::say("There is nothing to play in this source.");
        }
        let failing = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        let failed = findings.iter().any(|finding| finding.severity >= failing);
        let outcome = if failed { Outcome::Found } else { Outcome::Done };
        if self.json {
            let lines = findings.iter().map(json::diagnostic);
            return outcome.after(json::write_lines(&mut console::results(), lines));
        }
        outcome.after(print(&findings).map(|()| console::say(summary(&findings))))
    }

    fn print_codes(&self) -> io::Result<()> {
        let mut out = console::results();
        let rows = SYSTEMS
            .iter()
            .flat_map(|system| (system.rules)().into_iter().map(|rule| (system.name, rule)))
            .map(|(system, it)| [it.code, it.severity.name(), system, it.summary]);
        if self.json {
            let lines = rows.map(|[code, severity, system, summary]| {
                json!({ "code": code, "severity": severity, "system": system, "summary": summary })
            });
            return json::write_lines(&mut out, lines);
        }
        console::write_table(&mut out, "", rows)?;
        out.flush()
    }
}

/// The gravest come last, where a terminal leaves them in view.
fn print(findings: &[Diagnostic]) -> io::Result<()> {
    let mut findings: Vec<&Diagnostic> = findings.iter().collect();
    findings.sort_by_key(|finding| finding.severity);
    let mut snippets = Snippets::default();
    let mut out = anstream::stdout().lock();
    findings.into_iter().try_for_each(|finding| writeln!(out, "{}\n", snippets.render(finding)))
}

fn summary(findings: &[Diagnostic]) -> String {
    if findings.is_empty() {
        return "Nothing to report.".to_owned();
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        console::count(
            findings.iter().filter(|it| it.severity == severity).count(),
            severity.name(),
        )
    });
    format!("{}.", counts.join(", "))
}
