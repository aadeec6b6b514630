//! One field with its setup.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde_json::json;
use vblank_core::{Diagnostic, FrameRate};
use vblank_system::{
    Choice, Clip, Control, Export, Length, Playback, Result, Script, Setup, Table, Widget,
};

use super::art::NO_BACKGROUND;
use super::listing::{self, tables};
use super::playback::FieldPlayback;
use super::room::Room;
use super::run::Run;
use super::setup::{PlayKeys, ViewChoice};
use super::still::Still;
use crate::{Role, text};

/// A walk is cut off after ten minutes.
const MAX_FRAMES: u32 = 18_000;
const FIELD_TEXT: Export = Export { label: "Field text", extension: text::EXTENSION };

struct FieldClip {
    room: Arc<Room>,
    keys: Arc<PlayKeys>,
    /// Entered, and not yet ticked. The view `background` runs nothing, and a chunk cannot.
    run: Option<Run>,
    length: OnceLock<Length>,
}

pub(super) fn open(room: Room, setup: &Setup) -> Result<Box<dyn Clip>> {
    let keys: PlayKeys = setup.parse()?;
    let is_still = keys.view == Some(ViewChoice::Background);
    if keys.states.is_some() && !is_still {
        let refusal = setup.error("`states` applies only to the view `background`");
        return Err(refusal.with_help("in the other views, the scripts set the states").into());
    } else if is_still && keys.magnification() > 1 {
        return Err(setup.error("`magnify` does not apply to the view `background`").into());
    }
    let (room, run) = if is_still && room.background().is_some() || room.origin.is_chunk() {
        (Arc::new(room), None)
    } else if room.field.walkmesh.triangles.is_empty() {
        return Err(room.no_walkmesh().into());
    } else {
        let run =
            Run::new(room, &keys).map_err(|it| setup.error(it.message).maybe_help(it.help))?;
        (run.room().clone(), Some(run))
    };
    Ok(Box::new(FieldClip { room, keys: Arc::new(keys), run, length: OnceLock::new() }))
}

impl Clip for FieldClip {
    fn name(&self) -> &str {
        &self.room.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::per_second(30)
    }

    fn length(&self) -> Length {
        *self.length.get_or_init(|| {
            let Some(mut run) = self.run.clone() else { return Length::Ends(1) };
            run.tick(None);
            while !run.is_over() && run.frame() + 1 < MAX_FRAMES {
                run.tick(None);
            }
            let frames = run.frame() + 1;
            if run.has_stopped() { Length::Ends(frames) } else { Length::Endless(frames) }
        })
    }

    fn start(&self) -> Box<dyn Playback> {
        match &self.run {
            Some(run) => Box::new(FieldPlayback::new(self.keys.clone(), run.clone())),
            None => Box::new(Still::new(&self.room, self.keys.states.map_or(0, |states| states.0))),
        }
    }

    fn scripts(&self) -> Vec<Script> {
        listing::scripts(&self.room.field.script, &self.room.origin)
    }

    fn tables(&self) -> Vec<Table> {
        self.run.iter().flat_map(|run| tables::all(run, self.length().frames())).collect()
    }

    fn notes(&self) -> Vec<Diagnostic> {
        match (&self.room.background, self.keys.view) {
            _ if self.run.is_none() => Vec::new(),
            (Some(Ok(_)), _) | (_, Some(ViewChoice::Map)) | (None, None) => Vec::new(),
            (Some(Err(note)), _) => vec![note.clone()],
            (None, Some(_)) => {
                let message = format!(
                    "`{}` is shown as a map, since its text has no background",
                    self.room.name
                );
                vec![
                    NO_BACKGROUND
                        .report(message)
                        .with_help("add a `background`, or a `picture` and a `camera`"),
                ]
            }
        }
    }

    fn controls(&self) -> Vec<Control> {
        let choice =
            |(label, value): (&str, &str)| Choice { label: label.to_owned(), value: value.into() };
        let views =
            [("Room", "room"), ("Camera", "camera"), ("Map", "map"), ("Background", "background")];
        let rules = [
            ("The game's", "game"),
            ("Documented", "documented"),
            ("PC", "pc"),
            ("PlayStation", "psx"),
        ];
        let (script, keys) = (&self.room.field.script, &self.keys);
        let lines = script.entities().iter().filter(|entity| script.role(entity) == Role::Line);
        let lines = lines.map(|entity| choice((&entity.label, &entity.label))).collect();
        let view = json!(keys.view.unwrap_or(ViewChoice::Room));
        let view = PlayKeys::view.control(view, Widget::OneOf(views.map(choice).into()));
        let others = [
            PlayKeys::rules.control(json!(keys.rules), Widget::OneOf(rules.map(choice).into())),
            PlayKeys::cross.control(keys.cross.0.clone(), Widget::AnyOf(lines)),
            PlayKeys::magnify.control(keys.magnification(), Widget::Number(1..=8)),
            PlayKeys::run.control(keys.run, Widget::Switch),
            PlayKeys::ok.control(keys.presses_ok(), Widget::Switch),
            PlayKeys::follow.control(keys.follow, Widget::Switch),
        ];
        let others = others.into_iter().filter(|_| self.run.is_some());
        self.room.background().map(|_| view).into_iter().chain(others).collect()
    }

    fn buttons(&self) -> Vec<String> {
        ["up", "down", "left", "right", "ok", "cancel", "menu", "switch"].map(str::to_owned).into()
    }

    fn hands_off(&self, mut setup: Setup) -> Setup {
        ["from", "to", "cross", "input"].iter().for_each(|key| setup.remove(key));
        if let Some(hero) = self.run.as_ref().map(|run| run.player().hero()) {
            let (position, facing, triangle) = (hero.position(), hero.facing, hero.triangle);
            setup.set(
                "player",
                json!({"position": position, "facing": facing, "triangle": triangle}),
            );
        }
        setup
    }

    fn exports(&self) -> Vec<Export> {
        vec![FIELD_TEXT]
    }

    /// With the lines where they have been dragged to.
    fn export(&self, _: Export, destination: &Path) -> Result<Vec<u8>> {
        let folder = destination.parent().unwrap_or(Path::new(""));
        Ok(self.room.origin.text_of(&self.room.field, folder).into())
    }
}
