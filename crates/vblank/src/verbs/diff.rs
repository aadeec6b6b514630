use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};
use vblank_core::Frame;
use vblank_files::Files;
use vblank_project::{Change, Difference, Pair, Project, diff, save_side_by_side};
use vblank_system::Setup;

use crate::console::{self, json};
use crate::destination::FileStems;
use crate::flags::{LookFlags, SetupFlags};
use crate::outcome::{Outcome, Result};

/// More rows than this would make a picture too tall to take in.
const MOST_ROWS: usize = 6;

/// Say which animations changed and on which frame, and show before and after side by side
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank diff pokeemerald-main pokeemerald -o changes.gif")]
pub(crate) struct Diff {
    /// The source as it was
    old: PathBuf,

    /// The source as it is
    new: PathBuf,

    /// The one entry to compare [default: all of them]
    name: Option<String>,

    /// A .gif, .apng or .png with a row for each change, or a folder for a GIF of each
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Print JSON Lines
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    look: LookFlags,

    #[command(flatten)]
    setup: SetupFlags,
}

impl Diff {
    pub(crate) fn run(self) -> Result {
        let files = Files::default();
        let setup = self.setup.read(&files)?;
        let old = Project::open(&self.old, files.clone(), &setup)?;
        let new = Project::open(&self.new, files, &setup)?;
        let found = diff(&old, &new, self.name.as_deref(), &setup)?;
        console::report(&found.notes);
        if found.value.is_empty() {
            console::say("Nothing differs.");
            return Ok(Outcome::Done);
        }
        let outcome = Outcome::Found.after(self.print(&found.value))?;
        if let Some(output) = &self.output {
            self.draw(found.value, [&old, &new], &setup, output)?;
        }
        Ok(outcome)
    }

    fn print(&self, differences: &[Difference]) -> io::Result<()> {
        let mut out = console::results();
        if self.json {
            return json::write_lines(&mut out, differences.iter().map(to_json));
        }
        let rows = differences
            .iter()
            .map(|it| [word(&it.change).into(), it.name().into(), detail(&it.change)]);
        console::write_table(&mut out, "", rows)?;
        out.flush()
    }

    fn draw(
        &self,
        mut differences: Vec<Difference>,
        [old, new]: [&Project; 2],
        setup: &Setup,
        output: &Path,
    ) -> Result<()> {
        let pair = |difference: &Difference| -> Pair {
            [(old, &difference.old), (new, &difference.new)]
                .map(|(version, name)| version.clip(Some(name.as_ref()?), setup).ok())
        };
        let look = self.look.look();
        if output.extension().is_none() || output.is_dir() {
            let mut stems = FileStems::default();
            let paths: Vec<_> =
                differences.iter().map(|it| output.join(stems.next(it.name()) + ".gif")).collect();
            let save = |(difference, path): (_, PathBuf)| {
                save_side_by_side(&[pair(difference)], look, &path)
            };
            let playable = (differences.par_iter().zip(paths))
                .filter(|(it, _)| pair(it).iter().any(Option::is_some));
            playable.try_for_each(save)?;
            console::say(format!("Wrote a GIF of each into {}.", output.display()));
            return Ok(());
        }
        differences.sort_by_key(|it| !matches!(it.change, Change::Plays { picture: Some(_), .. }));
        let pairs: Vec<Pair> = differences.iter().take(MOST_ROWS).map(pair).collect();
        new.files().spare_inputs(output)?;
        save_side_by_side(&pairs, look, output)?;
        console::say(format!("Wrote {}.", output.display()));
        if differences.len() > MOST_ROWS {
            let all = differences.len();
            console::say(format!(
                "It shows {MOST_ROWS} of {all}; name a folder for a GIF of each."
            ));
        }
        Ok(())
    }
}

fn word(change: &Change) -> &'static str {
    match change {
        Change::Added => "added",
        Change::Removed => "removed",
        Change::Broken(_) => "broken",
        Change::Mended => "mended",
        _ => "changed",
    }
}

fn detail(change: &Change) -> String {
    match *change {
        Change::Broken(ref error) => error.to_string(),
        Change::Mended => "it could not be played before".into(),
        Change::Commands => "its commands differ, though with this setup it plays the same".into(),
        Change::Plays { behavior, picture } => {
            let from = |what, frame: Option<Frame>| match frame {
                Some(Frame(frame)) => format!("{what} from frame {frame}"),
                None => format!("same {what}"),
            };
            format!("{}, {}", from("behaviour", behavior), from("picture", picture))
        }
        _ => String::new(),
    }
}

fn to_json(difference: &Difference) -> Value {
    let [behavior, picture] = match difference.change {
        Change::Plays { behavior, picture } => {
            [behavior, picture].map(|it| it.map(|Frame(frame)| frame))
        }
        _ => [None; 2],
    };
    json!({
        "name": difference.name(),
        "change": word(&difference.change),
        "frame": behavior.into_iter().chain(picture).min(),
        "behavior_frame": behavior,
        "picture_frame": picture,
        "detail": detail(&difference.change),
    })
}
