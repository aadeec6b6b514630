//! An entry that is ready to play, and one run of it.

use std::path::Path;

use serde_json::Value;
use vblank_core::{Diagnostic, FrameRate, Location, Point, Rect, Scene};

use crate::control::{Control, Edit, Export, Handle, Input};
use crate::entry::Length;
use crate::error::{Error, Result};
use crate::lane::{CodeLink, Event, Lane};
use crate::listing::{Script, Table};
use crate::setup::Setup;

/// An entry with its setup, ready to play.
///
/// The studio opens a clip after every save and shows a picture at once. So where playing is slow,
/// only [`Clip::length`] and [`Clip::tables`] may play it through.
pub trait Clip: Send + Sync {
    /// The entry's full name.
    fn name(&self) -> &str;

    /// How fast its engine ticks.
    fn rate(&self) -> FrameRate;

    /// How long it plays with this setup. It may have to be played to find out, so the answer is
    /// never [`Length::Unknown`].
    fn length(&self) -> Length;

    /// [`Clip::length`], if that is quick. Otherwise [`Length::Unknown`], and
    /// [`Playback::has_ended`] tells the last frame.
    fn known_length(&self) -> Length {
        self.length()
    }

    /// A new run, before its first tick.
    fn start(&self) -> Box<dyn Playback>;

    /// Every command that it can run.
    fn scripts(&self) -> Vec<Script>;

    /// What else there is to say about it.
    fn tables(&self) -> Vec<Table> {
        Vec::new()
    }

    /// What someone who looks at its picture should be told, such as that the art is a stand-in.
    fn notes(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The setup keys that are worth changing by hand.
    fn controls(&self) -> Vec<Control> {
        Vec::new()
    }

    /// Keys that make a better card in a gallery than its setup does, as when an NPC would stand still.
    fn preview_keys(&self) -> Setup {
        Setup::default()
    }

    /// Keys under each of which it shows another part of itself, such as a species' back.
    /// `diff` tries them on an entry whose change its own setup does not show.
    fn variants(&self) -> Vec<Setup> {
        Vec::new()
    }

    /// The buttons that it answers, most used first. Directions are `up`, `down`, `left` and `right`.
    fn buttons(&self) -> Vec<String> {
        Vec::new()
    }

    /// `setup` without what would move the player by itself, for a run steered from its first frame.
    fn hands_off(&self, mut setup: Setup) -> Setup {
        setup.remove("input");
        setup
    }

    /// The files that it can make of itself.
    fn exports(&self) -> Vec<Export> {
        Vec::new()
    }

    /// The content of one of [`Clip::exports`], for the file `destination`.
    fn export(&self, export: Export, _destination: &Path) -> Result<Vec<u8>> {
        Err(Error::new(format!("`{}` cannot be exported as .{}", self.name(), export.extension)))
    }
}

/// One run of a [`Clip`]. After the first tick it stands at frame 0.
pub trait Playback: Send {
    /// Plays one frame, also after the end. `input` stands in for the setup's own.
    ///
    /// An error is a fault, where the original would freeze or crash; the run is then over.
    fn tick(&mut self, input: Option<&Input>) -> Result<(), Diagnostic>;

    /// Whether this is the last frame of a clip whose length is [`Length::Unknown`].
    fn has_ended(&self) -> bool {
        false
    }

    /// The faults of this frame that stopped one script, while the rest of the run goes on.
    fn faults(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// This frame's picture.
    fn scene(&self) -> Scene<'_>;

    /// This frame's line of a trace: a JSON object.
    fn trace(&self) -> Value;

    /// The trace without what an edit can change while behaviour stays, such as addresses.
    fn behavior(&self) -> Value {
        self.trace()
    }

    /// Everything that runs commands. The studio asks on every frame, so it must be quick.
    fn lanes(&self) -> Vec<Lane>;

    /// More of a lane's [`Lane::state`], which is asked for only while the user looks at that lane.
    fn fields(&self, _lane: &str) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The code behind a lane, beyond its commands. The line that is running comes first.
    fn code_links(&self, _lane: &str) -> Vec<CodeLink> {
        Vec::new()
    }

    /// From the next tick on, keeps what [`Playback::lines_run`] needs. That may slow it down.
    fn record_lines(&mut self) {}

    /// The lines of code that ran in this frame, for one lane or for all.
    fn lines_run(&self, _lane: Option<&str>) -> Vec<Location> {
        Vec::new()
    }

    /// The name of each lane that shows in the picture, with the box round what it draws, front
    /// to back. A click in a box chooses that lane.
    fn lane_boxes(&self) -> Vec<(String, Rect)> {
        Vec::new()
    }

    /// What happened in this frame.
    fn events(&self) -> Vec<Event> {
        Vec::new()
    }

    /// The variables that [`Input::set`] can change, with their values.
    fn variables(&self) -> Vec<(String, i32)> {
        Vec::new()
    }

    /// The points of the picture that can be dragged.
    fn handles(&self) -> Vec<Handle> {
        Vec::new()
    }

    /// The change that moves one of [`Playback::handles`], by its index, to a point of the scene.
    fn drag(&self, _handle: usize, _to: Point) -> Option<Edit> {
        None
    }

    /// A copy that goes on by itself from this frame.
    fn fork(&self) -> Box<dyn Playback>;
}
