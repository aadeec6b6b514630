//! One field with its setup.

use std::sync::{Arc, OnceLock};

use crate::Role;
use crate::adapter::run::Run;
use crate::text;
use serde_json::json;
use vblank_core::{FrameRate, Rule};

use super::context::Context;
use super::listing::{self, tables};
use super::member::Loaded;
use super::playback::FieldPlayback;
use super::setup::PlayKeys;
use vblank_system::{
    Choice, Clip, Control, Export, Length, Playback, Result, Script, Setup, Table, Widget,
};

/// A walk is cut off after ten minutes.
const MAX_FRAMES: u32 = 18_000;
const FIELD_TEXT: Export = Export { label: "Field text", extension: text::EXTENSION };

pub(super) struct FieldClip {
    context: Arc<Context>,
    /// Entered, and not yet ticked.
    run: Run,
    length: OnceLock<Length>,
}

impl FieldClip {
    pub(super) fn new(
        Loaded { name, field, origin }: Loaded,
        field_names: Vec<String>,
        setup: &Setup,
    ) -> Result<Self> {
        if field.walkmesh.triangles.is_empty() {
            let refusal = Rule::FAILED
                .report(format!("`{name}` has no walkmesh to play on"))
                .at(vblank_core::Location::whole(origin.locate(0).file));
            return Err(refusal
                .with_help("add a `floor`, or put the text into a field with `vblank asm`")
                .into());
        }
        let parsed: PlayKeys = setup.parse()?;
        let run = Run::new(field, &parsed)
            .map_err(|refusal| setup.error(refusal.message).maybe_help(refusal.help))?;
        let context = Context { name, origin, field_names, keys: parsed };
        Ok(Self { context: Arc::new(context), run, length: OnceLock::new() })
    }
}

impl Clip for FieldClip {
    fn name(&self) -> &str {
        &self.context.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::per_second(30)
    }

    fn length(&self) -> Length {
        *self.length.get_or_init(|| {
            let mut run = self.run.clone();
            run.tick(None);
            while !run.is_over() && run.frame() + 1 < MAX_FRAMES {
                run.tick(None);
            }
            if run.has_stopped() {
                Length::Ends(run.frame() + 1)
            } else {
                Length::Endless(run.frame() + 1)
            }
        })
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(FieldPlayback::new(self.context.clone(), self.run.clone()))
    }

    fn scripts(&self) -> Vec<Script> {
        listing::scripts(&self.run.field().script, &self.context.origin)
    }

    fn tables(&self) -> Vec<Table> {
        tables::all(&self.context, &self.run, self.length().frames())
    }

    fn controls(&self) -> Vec<Control> {
        let choice =
            |label: &str, value: &str| Choice { label: label.to_owned(), value: value.into() };
        let rules = [
            ("The game's", "game"),
            ("Documented", "documented"),
            ("PC", "pc"),
            ("PlayStation", "psx"),
        ];
        let script = &self.run.field().script;
        let lines = script.entities().iter().filter(|entity| script.role(entity) == Role::Line);
        let lines = lines.map(|entity| choice(&entity.label, &entity.label)).collect();
        let rules = rules.map(|(label, value)| choice(label, value)).into();
        let keys = &self.context.keys;
        vec![
            PlayKeys::rules.control(json!(keys.rules), Widget::OneOf(rules)),
            PlayKeys::cross.control(keys.cross.0.clone(), Widget::AnyOf(lines)),
            PlayKeys::magnify.control(keys.magnification(), Widget::Number(1..=8)),
            PlayKeys::run.control(keys.run, Widget::Switch),
            PlayKeys::ok.control(keys.presses_ok(), Widget::Switch),
        ]
    }

    fn buttons(&self) -> Vec<String> {
        ["up", "down", "left", "right", "ok", "cancel", "menu", "switch"].map(str::to_owned).into()
    }

    fn hands_off(&self, mut setup: Setup) -> Setup {
        ["from", "to", "cross", "input"].iter().for_each(|key| setup.remove(key));
        let hero = self.run.player().hero();
        setup.set(
            "player",
            json!({"position": hero.position(), "facing": hero.facing, "triangle": hero.triangle}),
        );
        setup
    }

    fn exports(&self) -> Vec<Export> {
        vec![FIELD_TEXT]
    }

    /// With the lines where they have been dragged to.
    fn export(&self, _: Export, _destination: &std::path::Path) -> Result<Vec<u8>> {
        Ok(text::disassemble(self.run.field()).into())
    }
}
