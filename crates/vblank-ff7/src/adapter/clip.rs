//! One field with its setup.

use std::sync::{Arc, OnceLock};

use crate::Role;
use crate::run::{self, Run};
use crate::text::{self, Listing};
use serde_json::{Value, json};
use vblank_core::{FrameRate, Rule};

use super::context::Context;
use super::member::Loaded;
use super::playback::FieldPlayback;
use super::tables;
use vblank_system::{
    Choice, Clip, Command, CommandId, Control, Export, Length, Playback, Result, Script, Setup,
    Table, Widget,
};

/// A walk is cut off after ten minutes.
const MAX_FRAMES: u32 = 18_000;
const FIELD_TEXT: Export = Export { label: "Field text", extension: text::EXTENSION };

pub(super) struct FieldClip {
    context: Arc<Context>,
    /// Entered, and not yet ticked.
    run: Run,
    setup: Setup,
    is_tour: bool,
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
        let parsed: run::Setup = setup.parse()?;
        let run = Run::new(field, &parsed)
            .map_err(|refusal| setup.error(refusal.message).maybe_help(refusal.help))?;
        let context = Context {
            name,
            origin,
            field_names,
            magnification: parsed.magnification(),
            moved_lines: parsed.moved_lines().to_vec(),
        };
        Ok(Self {
            context: Arc::new(context),
            run,
            setup: setup.clone(),
            is_tour: parsed.is_tour(),
            length: OnceLock::new(),
        })
    }

    fn control(
        &self,
        key: &'static str,
        label: &'static str,
        default: Value,
        widget: Widget,
    ) -> Control {
        Control { key, label, value: self.setup.get(key).cloned().unwrap_or(default), widget }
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
        let script = &self.run.field().script;
        let listing = Listing::new(script);
        let mut scripts = Vec::new();
        for (index, entity) in script.entities().iter().enumerate() {
            // A lone RET is an empty slot, which the tables show in less room.
            for passage in listing.passages(index).iter().filter(|passage| {
                passage.instructions().any(|instruction| !instruction.is_return())
            }) {
                let commands = passage.instructions().map(|instruction| Command {
                    id: CommandId(instruction.offset().into()),
                    location: Some(self.context.origin.locate(instruction.offset())),
                    text: listing.spell(&instruction),
                    meaning: listing.explain(&instruction),
                });
                scripts.push(Script {
                    title: format!("{}: {}", entity.label, passage.slots),
                    commands: commands.collect(),
                });
            }
        }
        scripts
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
        let mut cross = self.control(
            "cross",
            "Lines to cross",
            json!([]),
            Widget::AnyOf(lines.map(|entity| choice(&entity.label, &entity.label)).collect()),
        );
        if cross.value.is_string() {
            cross.value = json!([cross.value]);
        }
        vec![
            self.control(
                "rules",
                "Rules",
                "game".into(),
                Widget::OneOf(rules.map(|(label, value)| choice(label, value)).into()),
            ),
            cross,
            self.control("magnify", "Magnify", 1.into(), Widget::Number(1..=8)),
            self.control("run", "Run", false.into(), Widget::Switch),
            self.control("ok", "Press OK at lines", self.is_tour.into(), Widget::Switch),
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
