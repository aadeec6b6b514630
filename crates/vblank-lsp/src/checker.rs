//! Checking sources off the main thread, so that a slow one holds up no keystroke.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use crossbeam_channel::{Receiver, Sender, unbounded};
use serde_json::{Value, json};
use vblank_core::Rule;
use vblank_project::{Project, Silencer};
use vblank_system::Setup;

use crate::findings::{self, ByDocument};
use crate::workspace::Workspace;

/// The findings of each source that an open document is a part of.
pub(crate) struct Checker {
    sources: HashMap<PathBuf, Checked>,
    sender: Sender<Report>,
    /// Each report must be given to [`Checker::receive`].
    pub reports: Receiver<Report>,
    /// The documents whose findings have changed since they were last published.
    changed: BTreeSet<String>,
}

#[derive(Default)]
struct Checked {
    findings: ByDocument,
    /// Kept so that the next check reads only what has changed.
    project: Option<Project>,
    is_running: bool,
    /// Whether it has been edited since its last check began.
    is_stale: bool,
}

/// The result of one check.
pub(crate) struct Report {
    source: PathBuf,
    project: Option<Project>,
    findings: ByDocument,
}

impl Checker {
    pub(crate) fn new() -> Self {
        let (sender, reports) = unbounded();
        Self { sources: HashMap::new(), sender, reports, changed: BTreeSet::new() }
    }

    pub(crate) fn mark_stale(&mut self, source: PathBuf) {
        self.sources.entry(source).or_default().is_stale = true;
    }

    /// Forgets the sources that do not pass `keep`, with their findings.
    pub(crate) fn retain(&mut self, keep: impl Fn(&Path) -> bool) {
        for (_, forgotten) in self.sources.extract_if(|source, _| !keep(source)) {
            self.changed.extend(forgotten.findings.into_keys());
        }
    }

    /// Starts a check of each stale source that has none running.
    pub(crate) fn start(&mut self, workspace: &Workspace) {
        for (source, checked) in &mut self.sources {
            if checked.is_stale && !checked.is_running {
                (checked.is_stale, checked.is_running) = (false, true);
                let (source, previous) = (source.clone(), checked.project.take());
                let (workspace, sender) = (workspace.clone(), self.sender.clone());
                std::thread::spawn(move || _ = sender.send(check(source, previous, &workspace)));
            }
        }
    }

    /// Takes in a report. Findings of a text that has been edited since would be in the wrong places.
    pub(crate) fn receive(&mut self, report: Report) {
        let Some(checked) = self.sources.get_mut(&report.source) else { return };
        (checked.project, checked.is_running) = (report.project, false);
        if !checked.is_stale {
            self.changed.extend(checked.findings.keys().chain(report.findings.keys()).cloned());
            checked.findings = report.findings;
        }
    }

    /// The parameters of `publishDiagnostics` for each document that needs it.
    pub(crate) fn take_publications(&mut self) -> Vec<Value> {
        let publication = |uri: String| {
            let mut told = std::collections::HashSet::new();
            let all = self.sources.values().flat_map(|it| it.findings.get(&uri)).flatten();
            json!({ "uri": uri, "diagnostics": all.filter(|&it| told.insert(it)).collect::<Vec<_>>() })
        };
        std::mem::take(&mut self.changed).into_iter().map(publication).collect()
    }
}

fn check(source: PathBuf, previous: Option<Project>, workspace: &Workspace) -> Report {
    let (files, setup) = (workspace.files(), Setup::default());
    let run = || {
        let opened = match previous {
            Some(previous) => previous.reopen(files, &setup),
            None => Project::open(&source, files, &setup),
        };
        match opened {
            Ok(project) => (Silencer::default().check(&project), Some(project)),
            Err(error) => (error.diagnostics().to_vec(), None),
        }
    };
    let (found, project) = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
        (vec![Rule::FAILED.report("vblank has a bug, and cannot check this text")], None)
    });
    let mut findings = findings::convert(&found, &source, workspace);
    // An empty list tells the editor that the check is over.
    if let Some(document) = workspace.document(&source) {
        findings.entry(document.uri.clone()).or_default();
    }
    Report { source, project, findings }
}
