use std::io::Write;
use std::path::PathBuf;

use vblank_files::Files;
use vblank_project::Project;
use vblank_system::Entry;

use crate::console::{self, json};
use crate::flags::{KeyFlags, Reading};
use crate::outcome::{Outcome, Result};

/// List what can be played
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank list pokeemerald anger")]
pub(crate) struct List {
    /// The file or folder
    source: PathBuf,

    /// Only entries that contain each of these words, in either case
    pattern: Option<String>,

    /// Print JSON Lines
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    keys: KeyFlags<Reading>,
}

impl List {
    pub(crate) fn run(self) -> Result {
        let project = Project::open(&self.source, Files::default(), &self.keys.setup())?;
        let all = project.entries()?;
        console::report(&all.notes);
        let pattern = self.pattern.unwrap_or_default();
        let entries: Vec<&Entry> = all.value.iter().filter(|it| it.matches(&pattern)).collect();
        let mut out = console::results();
        if self.json {
            json::write_lines(&mut out, entries.into_iter().map(json::entry))?;
        } else if all.value.is_empty() {
            console::say("There is nothing to play in this source.");
        } else if entries.is_empty() {
            console::say(format!("No entry matches `{pattern}`, out of {}.", all.value.len()));
        } else {
            console::write_table(&mut out, "", entries.iter().map(|entry| row(entry, &project)))?;
        }
        let printed = out.flush();
        Outcome::Done.unless(&all.omitted).after(printed)
    }
}

fn row(entry: &Entry, project: &Project) -> [String; 5] {
    [
        entry.name.clone(),
        entry.kind.to_owned(),
        entry.length.map_or("cannot be played".to_owned(), |length| length.to_string()),
        project.place(&entry.location).to_string(),
        entry.detail.clone(),
    ]
}
