mod card;
mod page;

use std::collections::HashMap;
use std::path::PathBuf;

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressStyle};
use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_files::Files;
use vblank_project::{Project, Silencer};

use self::card::{Card, Photographer};
use crate::console;
use crate::destination::FileStems;
use crate::flags::{LookFlags, SetupFlags};
use crate::outcome::{Outcome, Result};

/// Make a searchable web page of everything in a source, moving
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank gallery pokeemerald -o gallery")]
pub(crate) struct Gallery {
    /// The file or checkout
    source: PathBuf,

    /// The folder for index.html and the pictures
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    look: LookFlags,

    #[command(flatten)]
    setup: SetupFlags,
}

impl Gallery {
    pub(crate) fn run(self) -> Result {
        let files = Files::default();
        let setup = self.setup.read(&files)?;
        let project = Project::open(&self.source, files, &setup)?;
        let entries = project.entries()?;
        console::report(&entries.notes);

        let mut findings = findings_by_entry(&project);
        let mut stems = FileStems::default();
        let work: Vec<_> = entries
            .value
            .into_iter()
            .map(|entry| (stems.next(&entry.name), findings.remove(&entry.name), entry))
            .collect();
        let look = self.look.look();
        let photographer =
            Photographer { project: &project, setup: &setup, look, folder: &self.output };
        let progress = progress_bar(work.len());
        let cards = work
            .into_par_iter()
            .progress_with(progress.clone())
            .map(|(stem, findings, entry)| {
                photographer.card(entry, &stem, findings.unwrap_or_default())
            })
            .collect::<vblank_system::Result<Vec<Card>>>();
        progress.finish_and_clear();
        let cards = cards?;

        let mut others: Vec<Diagnostic> = findings.into_values().flatten().collect();
        others.sort_by_cached_key(|it| it.location.as_ref().map(|at| (at.file.clone(), at.line())));
        let index = self.output.join("index.html");
        let page = page::page(&project, &cards, &others, look.backdrop);
        vblank_files::write(&index, page.into_string().as_bytes())?;
        console::say(format!(
            "Wrote {}: {}.",
            index.display(),
            console::count(cards.len(), "entry")
        ));
        Ok(Outcome::Done)
    }
}

/// Findings about no entry come under the empty name.
fn findings_by_entry(project: &Project) -> HashMap<String, Vec<Diagnostic>> {
    let mut by_entry: HashMap<_, Vec<_>> = HashMap::new();
    for finding in Silencer::by_comments(project.files().clone()).sift(project.check()) {
        by_entry.entry(finding.entry.clone().unwrap_or_default()).or_default().push(finding);
    }
    by_entry
}

fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("Drawing {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
