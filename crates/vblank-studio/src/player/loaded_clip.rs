//! The entry on show, with all that the views ask about it.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location, Place, Rect};
use vblank_project::{ClipRenderer, RenderOptions};
use vblank_system::{Clip, Command, CommandId, Control, Input, Result, Script, Table};

use super::run::Run;

/// The most frames that are drawn to find [`LoadedClip::area`].
const FRAMING_SAMPLE: u32 = 600;

pub(crate) struct LoadedClip {
    pub clip: Box<dyn Clip>,
    pub run: Run,
    /// The part of the scene in which things happen.
    pub area: Rect,
    pub scripts: Vec<Script>,
    pub controls: Vec<Control>,
    pub notes: Vec<Diagnostic>,
    /// The text files in which its commands are written.
    pub files: Vec<PathBuf>,
    /// Worked out when they are first shown, since that may play the whole clip.
    tables: OnceCell<Vec<Table>>,
    /// For each command, the index of its script and its index in that script.
    by_id: HashMap<CommandId, (usize, usize)>,
    by_line: HashMap<SourceLine, Vec<CommandId>>,
}

/// A line of a text, or an address in a compiled file. Unlike a `CommandId`, it outlives most edits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SourceLine(Location);

impl SourceLine {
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

impl LoadedClip {
    /// Stands at `frame` or as near as the clip allows, unless it is cancelled on the way there.
    pub(crate) fn new(
        clip: Box<dyn Clip>,
        inputs: Option<Vec<Input>>,
        frame: u32,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Self> {
        let run = Run::new(&*clip, inputs, frame, is_cancelled)?;
        let area = area_of(&*clip, &run)?;
        let scripts = clip.scripts();
        let (mut by_id, mut by_line) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (script, commands) in scripts.iter().map(|script| &script.commands).enumerate() {
            for (place, command) in commands.iter().enumerate() {
                by_id.entry(command.id).or_insert((script, place));
                if let Some(location) = &command.location {
                    by_line.entry(SourceLine::of(location)).or_default().push(command.id);
                }
            }
        }
        let mut loaded = Self {
            controls: clip.controls(),
            notes: clip.notes(),
            files: Vec::new(),
            tables: OnceCell::new(),
            clip,
            run,
            area,
            scripts,
            by_id,
            by_line,
        };
        let mut seen = HashSet::new();
        let files = loaded.text_locations().map(|it| vblank_files::normalize(&it.file));
        loaded.files = files.filter(|file| seen.insert(file.clone())).collect();
        Ok(loaded)
    }

    pub(crate) fn tables(&self) -> &[Table] {
        self.tables.get_or_init(|| self.clip.tables())
    }

    pub(crate) fn command(&self, id: CommandId) -> Option<&Command> {
        self.by_id.get(&id).map(|&(script, place)| &self.scripts[script].commands[place])
    }

    pub(crate) fn commands_at(&self, source_line: &SourceLine) -> impl Iterator<Item = &Command> {
        self.by_line.get(source_line).into_iter().flatten().filter_map(|&id| self.command(id))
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

/// A scene with a backdrop is shown whole. Any other is cropped as `render` crops it.
fn area_of(clip: &dyn Clip, run: &Run) -> Result<Rect> {
    let scene = run.now().scene();
    if scene.backdrop.a > 0 {
        return Ok(scene.size.into());
    }
    let frames = Some(run.expected_frames().min(FRAMING_SAMPLE));
    Ok(ClipRenderer::new(clip, RenderOptions { frames, ..RenderOptions::default() })?.area())
}
