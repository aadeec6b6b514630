//! The entry on show, with all that the views ask about it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location, Place, Rect};
use vblank_project::{Film, Look};
use vblank_system::{Clip, Command, CommandId, Control, Input, Result, Script, Table};

use super::run::Run;

/// The framing is settled from this many frames at most.
const FRAMING_SAMPLE: u32 = 600;

pub(crate) struct Take {
    pub clip: Box<dyn Clip>,
    pub run: Run,
    /// The part of the scene in which things happen.
    pub area: Rect,
    pub scripts: Vec<Script>,
    pub tables: Vec<Table>,
    pub controls: Vec<Control>,
    pub notes: Vec<Diagnostic>,
    /// The text files in which its commands are written.
    pub files: Vec<PathBuf>,
    /// The script and the place in it of each command.
    by_id: HashMap<CommandId, (usize, usize)>,
    by_spot: HashMap<Spot, Vec<CommandId>>,
}

/// A line or an address. Unlike a command's number, it means the same after most edits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot(Location);

impl Spot {
    pub(crate) fn line(file: &Path, line: u32) -> Self {
        Self(Location::text(vblank_files::normalize(file), line, 0..0))
    }

    pub(crate) fn of(location: &Location) -> Self {
        match location.place {
            Place::Text { line, .. } => Self::line(&location.file, line),
            _ => Self(location.clone()),
        }
    }
}

impl Take {
    pub(crate) fn new(clip: Box<dyn Clip>, inputs: Option<Vec<Input>>) -> Result<Self> {
        let mut run = Run::new(&*clip, inputs)?;
        run.seek(0);
        let mut look = Look::default();
        look.frames = Some(run.frames().min(FRAMING_SAMPLE));
        let area = Film::new(&*clip, look)?.area();
        let scripts = clip.scripts();
        let (mut by_id, mut by_spot) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (script, commands) in scripts.iter().map(|script| &script.commands).enumerate() {
            for (place, command) in commands.iter().enumerate() {
                by_id.entry(command.id).or_insert((script, place));
                if let Some(location) = &command.location {
                    by_spot.entry(Spot::of(location)).or_default().push(command.id);
                }
            }
        }
        let (tables, controls, notes) = (clip.tables(), clip.controls(), clip.notes());
        let files = Vec::new();
        let mut take =
            Self { clip, run, area, scripts, tables, controls, notes, files, by_id, by_spot };
        let mut seen = HashSet::new();
        let files = take.text_locations().map(|it| vblank_files::normalize(&it.file));
        take.files = files.filter(|file| seen.insert(file.clone())).collect();
        Ok(take)
    }

    pub(crate) fn command(&self, id: CommandId) -> Option<&Command> {
        self.by_id.get(&id).map(|&(script, place)| &self.scripts[script].commands[place])
    }

    pub(crate) fn commands_at(&self, spot: &Spot) -> impl Iterator<Item = &Command> {
        self.by_spot.get(spot).into_iter().flatten().filter_map(|&id| self.command(id))
    }

    pub(crate) fn location_of(&self, id: CommandId) -> Option<&Location> {
        self.command(id)?.location.as_ref()
    }

    /// Where its commands are written as text.
    pub(crate) fn text_locations(&self) -> impl Iterator<Item = &Location> {
        let commands = self.scripts.iter().flat_map(|script| &script.commands);
        commands.filter_map(|it| it.location.as_ref()).filter(|it| it.line().is_some())
    }
}
