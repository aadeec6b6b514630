//! A sprite or an array as a clip.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::{Channel, Kind};
use serde_json::json;
use vblank_core::{Diagnostic, FrameRate, Size};

use super::engine::Engine;
use super::listing;
use super::playback::Run;
use super::show::Show;
use vblank_system::{Choice, Clip, Control, Length, Playback, Script, Table, Widget};

pub(super) struct GbaClip {
    show: Arc<Show>,
    length: OnceLock<Length>,
}

impl GbaClip {
    pub(super) fn new(show: Show) -> Self {
        Self { show: Arc::new(show), length: OnceLock::new() }
    }

    fn art_table(&self) -> Table {
        let (art, checkout) = (self.show.art(), &self.show.checkout);
        let files = |paths: &[PathBuf]| {
            paths.iter().map(|path| checkout.relative(path)).collect::<Vec<_>>().join(", ")
        };
        let Size { width, height } = art.oam.size;
        let facts = [
            ("sprite", format!("{width}x{height}, {}", art.oam.affine_mode.name())),
            ("borrowed from", art.lender.clone().unwrap_or_default()),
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
        let mut run = Run::new(self.show.clone());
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
        if self.show.channels().contains(&Channel::Affine) {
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
        let table = self.show.subject.table(channel);
        let choices = table.iter().enumerate().filter_map(|(entry, animation)| {
            Some(Choice {
                label: format!("{entry}: {}", animation.as_ref().ok()?.name),
                value: json!(entry),
            })
        });
        let (key, label) = match channel {
            Channel::Anim => ("anim", "Frame animation"),
            Channel::Affine => ("affine_anim", "Affine animation"),
        };
        let value = json!(self.show.engine.selected(channel));
        (table.len() > 1).then(|| Control {
            key,
            label,
            value,
            widget: Widget::OneOf(choices.collect()),
        })
    }
}

fn sentences(title: &str, rows: impl IntoIterator<Item = String>) -> Table {
    Table {
        title: title.to_owned(),
        columns: Vec::new(),
        rows: rows.into_iter().map(|row| vec![row]).collect(),
    }
}

impl Clip for GbaClip {
    fn name(&self) -> &str {
        &self.show.item.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::GBA
    }

    fn length(&self) -> Length {
        *self.length.get_or_init(|| self.show.length())
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(Run::new(self.show.clone()))
    }

    fn scripts(&self) -> Vec<Script> {
        listing::scripts(&self.show, self.length())
    }

    fn tables(&self) -> Vec<Table> {
        let entries =
            self.show.channels().iter().filter_map(|&channel| self.entries_table(channel));
        entries.chain([self.art_table(), self.result_table()]).collect()
    }

    fn notes(&self) -> Vec<Diagnostic> {
        self.show.art().notes.clone()
    }

    fn controls(&self) -> Vec<Control> {
        let player = (self.show.item.kind == Kind::Array(Channel::Affine)).then(|| {
            let choices = [("Sprite", "sprite"), ("Battle task", "task")];
            Control {
                key: "player",
                label: "Player",
                value: json!(choices[usize::from(matches!(self.show.engine, Engine::Task(_)))].1),
                widget: Widget::OneOf(
                    choices
                        .map(|(label, value)| Choice {
                            label: label.to_owned(),
                            value: json!(value),
                        })
                        .into(),
                ),
            }
        });
        self.show
            .channels()
            .iter()
            .filter_map(|&channel| self.selector(channel))
            .chain(player)
            .collect()
    }
}
