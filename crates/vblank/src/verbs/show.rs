use std::io::{self, Write};

use vblank_project::{MAX_FRAMES, Project, StartFrames};
use vblank_system::{Script, Table};

use crate::console;
use crate::flags::Target;
use crate::outcome::{Outcome, Result};

const INDENT: &str = "  ";

/// Explain each command, with the frame on which it first runs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank show pokeemerald gAngerMarkSpriteTemplate")]
pub(crate) struct Show {
    #[command(flatten)]
    target: Target,
}

impl Show {
    pub(crate) fn run(self) -> Result {
        let (project, clip, system) = self.target.open()?;
        let starts = StartFrames::of(&*clip, MAX_FRAMES);
        let mut out = console::results();
        write_line(&mut out, &format!("{} ({}): {}", clip.name(), system.name, clip.length()))?;
        for script in clip.scripts() {
            write_script(&mut out, &script, &starts, &project)?;
        }
        clip.tables().iter().try_for_each(|table| write_facts(&mut out, table))?;
        out.flush()?;
        // The listing is whole even so, and is what explains the fault.
        console::report(starts.fault.as_slice());
        Ok(Outcome::Done)
    }
}

fn write_script(
    out: &mut impl Write,
    script: &Script,
    starts: &StartFrames,
    project: &Project,
) -> io::Result<()> {
    writeln!(out)?;
    let first = script.commands.iter().find_map(|command| command.location.as_ref());
    let place = first.map(|location| format!("  {}", project.place(location)));
    write_line(out, &format!("{}{}", script.title, place.unwrap_or_default()))?;
    let rows = script.commands.iter().map(|command| {
        let frame = starts.get(command.id).map_or("-".to_owned(), |frame| frame.to_string());
        [format!("{frame:>5}"), command.text.clone(), command.meaning.clone()]
    });
    let heading = ["frame", "command", "meaning"].map(str::to_owned);
    let heading = (!script.commands.is_empty()).then_some(heading);
    console::write_table(out, INDENT, heading.into_iter().chain(rows))
}

fn write_facts(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out)?;
    write_line(out, &table.title)?;
    let heading: Vec<String> = table.columns.iter().map(|&column| column.to_owned()).collect();
    let rows = std::iter::once(&heading).filter(|row| !row.is_empty()).chain(&table.rows);
    console::write_table(out, INDENT, rows)
}

fn write_line(out: &mut impl Write, line: &str) -> io::Result<()> {
    console::write_table(out, "", [[line]])
}
