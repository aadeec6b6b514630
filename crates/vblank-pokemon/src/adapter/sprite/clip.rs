//! A sprite or an array as a clip.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde_json::json;
use vblank_core::{Diagnostic, FrameRate, Size};
use vblank_gba::{Channel, Kind};

use super::data::ClipData;
use super::engine::Engine;
use super::listing;
use super::playback::SpritePlayback;
use super::setup::SpriteKeys;
use vblank_system::{Choice, Clip, Control, Length, Playback, Script, Table, Widget};

pub(super) struct SpriteClip {
    data: Arc<ClipData>,
    length: OnceLock<Length>,
}

impl SpriteClip {
    pub(super) fn new(data: ClipData) -> Self {
        Self { data: Arc::new(data), length: OnceLock::new() }
    }

    fn art_table(&self) -> Table {
        let (art, checkout) = (self.data.art(), &self.data.checkout);
        let files = |paths: &[PathBuf]| {
            paths.iter().map(|path| checkout.relative(path)).collect::<Vec<_>>().join(", ")
        };
        let Size { width, height } = art.oam.size;
        let facts = [
            ("sprite", format!("{width}x{height}, {}", art.oam.affine_mode.name())),
            ("borrowed from", art.borrowed_from.clone().unwrap_or_default()),
            ("tiles", if art.is_card() { "a test card".to_owned() } else { files(&art.pictures) }),
            ("palette", files(&art.palettes)),
        ];
        let rows = facts.into_iter().filter(|(_, fact)| !fact.is_empty());
        sentences("Art", rows.map(|(name, fact)| format!("{name}: {fact}")))
    }

    /// The entries of a table that has more than the one that plays.
    fn entries_table(&self, channel: Channel) -> Option<Table> {
        let Control { key, label, widget: Widget::OneOf(choices), .. } = self.selector(channel)?
        else {
            return None;
        };
        let title = format!("{label}s (choose with --{} N)", key.replace('_', "-"));
        Some(sentences(&title, choices.into_iter().map(|choice| choice.label)))
    }

    fn result_table(&self) -> Table {
        let mut run = SpritePlayback::new(self.data.clone());
        let (length, mut last) = (self.length(), 0);
        let finished =
            (0..length.frames()).try_for_each(|frame| run.tick(None).map(|()| last = frame));
        let has_fault = finished.is_err() || run.clone().tick(None).is_err();
        let mut rows = vec![match length {
            _ if has_fault => format!("It stops with a fault after frame {last}."),
            Length::Ends(0) => "Nothing moves.".to_owned(),
            Length::Ends(frames) => format!("It ends on frame {frames}."),
            Length::Loops { intro, .. } => format!("Frames {intro} to {last} repeat for ever."),
            _ => "It goes on for ever, and does not soon repeat.".to_owned(),
        }];
        if self.data.channels().contains(&Channel::Affine) {
            let [x, y, degrees] = run.engine().pose();
            let scale = |factor: f64| format!("{} ({factor:.3})", (factor * 256.0).round());
            let scale = if x == y { scale(x) } else { format!("{} by {}", scale(x), scale(y)) };
            let angle = (degrees * 256.0 / 360.0).round();
            let when = if matches!(length, Length::Ends(_)) {
                "The final".to_owned()
            } else {
                format!("On frame {last} the")
            };
            rows.push(format!(
                "{when} scale is {scale} and the angle {angle} ({degrees} degrees)."
            ));
        }
        sentences("Result", rows)
    }

    fn selector(&self, channel: Channel) -> Option<Control> {
        let table = self.data.loaded.table(channel);
        let choices = table.iter().enumerate().filter_map(|(entry, animation)| {
            Some(Choice {
                label: format!("{entry}: {}", animation.as_ref().ok()?.name),
                value: json!(entry),
            })
        });
        let key = match channel {
            Channel::Anim => SpriteKeys::anim,
            Channel::Affine => SpriteKeys::affine_anim,
        };
        let selected = self.data.engine.selected(channel);
        (table.len() > 1).then(|| key.control(selected, Widget::OneOf(choices.collect())))
    }
}

fn sentences(title: &str, rows: impl IntoIterator<Item = String>) -> Table {
    Table {
        title: title.to_owned(),
        columns: Vec::new(),
        rows: rows.into_iter().map(|row| vec![row]).collect(),
    }
}

impl Clip for SpriteClip {
    fn name(&self) -> &str {
        &self.data.item.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::GBA
    }

    fn length(&self) -> Length {
        *self.length.get_or_init(|| self.data.length())
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(SpritePlayback::new(self.data.clone()))
    }

    fn scripts(&self) -> Vec<Script> {
        listing::scripts(&self.data, self.length())
    }

    fn tables(&self) -> Vec<Table> {
        let entries =
            self.data.channels().iter().filter_map(|&channel| self.entries_table(channel));
        entries.chain([self.art_table(), self.result_table()]).collect()
    }

    fn notes(&self) -> Vec<Diagnostic> {
        self.data.art().notes.clone()
    }

    fn controls(&self) -> Vec<Control> {
        let player = (self.data.item.kind == Kind::Array(Channel::Affine)).then(|| {
            let choices = [("Sprite", "sprite"), ("Battle task", "task")];
            let value = choices[usize::from(matches!(self.data.engine, Engine::Task(_)))].1;
            let choices = choices
                .map(|(label, value)| Choice { label: label.to_owned(), value: json!(value) });
            SpriteKeys::player.control(value, Widget::OneOf(choices.into()))
        });
        self.data
            .channels()
            .iter()
            .filter_map(|&channel| self.selector(channel))
            .chain(player)
            .collect()
    }
}
