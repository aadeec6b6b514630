mod pictures;

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use vblank_core::{Frame, words};
use vblank_files::Files;
use vblank_project::{Change, Difference, Project, Versions, describe_unshown, open_old};

use self::pictures::Pictures;
use crate::console::{self, Bar, json};
use crate::flags::{OverwriteFlag, PictureFlags, SetupFlags};
use crate::outcome::{Outcome, Result};

/// Say which animations changed and on which frame, and show before and after side by side
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank diff main pokeemerald -o changes.gif")]
pub(crate) struct Diff {
    /// The source as it was: a path, or a git revision of the repository that holds NEW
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
    overwrite: OverwriteFlag,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    setup: SetupFlags,
}

impl Diff {
    pub(crate) fn run(self) -> Result {
        let files = Files::default();
        let setup = self.setup.read(&files)?;
        let new = Project::open_with_others(&self.new, files, &setup)?;
        let old = open_old(&self.old, &new, &setup)?;
        let versions = Versions { old: &old.value, new: &new, setup: &setup };
        let found = versions.diff(self.name.as_deref(), &Bar::new("Playing"))?;
        console::report(&[old.notes, found.notes].concat());
        let omitted = [old.omitted, found.omitted].concat();

        let printed = self.print(&found.value);
        let outcome = if found.value.is_empty() { Outcome::Done } else { Outcome::Found };
        let outcome = outcome.unless(&omitted).after(printed)?;
        match outcome {
            Outcome::Done => console::say("Nothing differs."),
            Outcome::Found => {}
            Outcome::Incomplete => console::say("What those errors concern could not be compared."),
        }
        if let Some(output) = &self.output {
            let outputs = self.overwrite.outputs(new.files());
            Pictures { versions, options: self.picture.options(), outputs }
                .write(found.value, output)?;
        }
        // The process ends here, and two checkouts take a while to free.
        std::mem::forget((old.value, new));
        Ok(outcome)
    }

    fn print(&self, differences: &[Difference]) -> io::Result<()> {
        let mut out = console::results();
        if self.json {
            return json::write_lines(&mut out, differences.iter().map(to_json));
        }
        let rows =
            differences.iter().map(|it| [word(&it.change).into(), it.name().into(), detail(it)]);
        console::write_table(&mut out, "", rows)?;
        out.flush()
    }
}

fn word(change: &Change) -> &'static str {
    match change {
        Change::Added => "added",
        Change::Removed => "removed",
        Change::Broken(_) => "broken",
        Change::Mended => "mended",
        Change::Plays { .. } | Change::Unplayed(_) | Change::Unshown { .. } => "changed",
    }
}

fn detail(difference: &Difference) -> String {
    let flags = difference.keys.as_flags();
    let with = if flags.is_empty() { flags } else { format!(", with {flags}") };
    match difference.change {
        Change::Broken(ref error) => format!("{error}{with}"),
        Change::Mended => format!("it could not be played before{with}"),
        Change::Unplayed(ref parts) => format!(
            "its {} differ, though with this setup it plays the same",
            words::list(parts, "and")
        ),
        Change::Unshown { ref causes, entries } => describe_unshown(causes, entries),
        Change::Plays { behavior, picture } => {
            let from = |what, frame: Option<Frame>| match frame {
                Some(Frame(frame)) => format!("{what} from frame {frame}"),
                None => format!("same {what}"),
            };
            format!("{}, {}{with}", from("behaviour", behavior), from("picture", picture))
        }
        Change::Added | Change::Removed => String::new(),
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
        "detail": detail(difference),
    })
}
