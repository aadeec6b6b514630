mod card;
mod page;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_core::words::count;
use vblank_files::{FileStems, Files};
use vblank_project::{Depth, PictureFile, Project, Silencer};
use vblank_render::Format;
use vblank_system::Progress;

use self::card::{Card, CardRenderer};
use crate::console::{self, Bar};
use crate::flags::{OverwriteFlag, PictureFlags, SetupFlags};
use crate::outcome::{Outcome, Result};

/// Make a searchable web page of everything in a source, moving
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank gallery pokeemerald -o gallery")]
pub(crate) struct Gallery {
    /// The file or folder
    source: PathBuf,

    /// The folder for index.html and the pictures
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: OverwriteFlag,

    #[command(flatten)]
    picture: PictureFlags,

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
        project.refuse_unused(&setup)?;

        let (outputs, index) =
            (self.overwrite.outputs(project.files()), self.output.join("index.html"));
        let page_file = outputs.claim(&index, page::is_gallery)?;
        let (mut findings, mut stems) = (findings_by_entry(&project), FileStems::default());
        let mut work = Vec::new();
        for entry in entries.value {
            let link = format!("{}/{}.gif", page::PICTURES, stems.take(&entry.name));
            let file = PictureFile::claim(&outputs, &self.output.join(&link))?;
            let findings = findings.remove(&entry.name).unwrap_or_default();
            work.push((
                Card { entry, picture: None, findings, has_default_setup: false },
                link,
                file,
            ));
        }
        let renderer =
            CardRenderer { project: &project, setup: &setup, options: self.picture.options() };
        let progress = Bar::new("Drawing");
        progress.add_steps(work.len());
        let cards = (work.into_par_iter())
            .map(|(card, link, file)| renderer.draw(card, link, &file))
            .inspect(|_| progress.step())
            .collect::<vblank_system::Result<Vec<Card>>>();
        drop(progress);
        let cards = cards?;

        let mut others: Vec<Diagnostic> = findings.into_values().flatten().collect();
        others.sort_by_cached_key(|it| it.location.as_ref().map(|at| (at.file.clone(), at.line())));
        let earlier_page = Files::default().text(&index);
        let page = page::page(&project, &cards, &others, renderer.options.backdrop);
        page_file.write(page.into_string().as_bytes())?;
        earlier_page.iter().try_for_each(|it| self.remove_stale_pictures(it.as_str(), &cards))?;
        console::say(format!("Wrote {}: {}.", index.display(), count(cards.len(), "entry")));

        let outcome = Outcome::Done.unless(&entries.omitted);
        match cards.iter().filter(|card| card.picture.is_none()).count() {
            0 => Ok(outcome),
            undrawn => {
                console::say(format!(
                    "{} could not be drawn; the page says why.",
                    count(undrawn, "entry")
                ));
                Ok(Outcome::Incomplete)
            }
        }
    }

    /// Removes the pictures that only the earlier page showed.
    fn remove_stale_pictures(&self, earlier_page: &str, cards: &[Card]) -> Result<()> {
        let current: HashSet<_> =
            cards.iter().filter_map(|it| Some(it.picture.as_ref()?.link.as_str())).collect();
        for link in page::picture_links(earlier_page).filter(|link| !current.contains(link)) {
            vblank_files::remove_earlier_output(&self.output.join(link), |old| {
                Format::Gif.is_written_by_us(old)
            })?;
        }
        Ok(())
    }
}

/// Findings about no entry come under the empty name.
fn findings_by_entry(project: &Project) -> HashMap<String, Vec<Diagnostic>> {
    let mut by_entry: HashMap<_, Vec<_>> = HashMap::new();
    let findings = project.check_to(Depth::Full(&Bar::new("Checking")));
    for finding in Silencer::default().filter(project.files(), findings) {
        by_entry.entry(finding.entry.clone().unwrap_or_default()).or_default().push(finding);
    }
    by_entry
}
