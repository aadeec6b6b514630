//! A sprite or an array as a clip.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use vblank_core::{Diagnostic, FrameRate, Size};
use vblank_gba::Channel;
use vblank_system::{Clip, Control, Length, Playback, Script, Setup, Table, Widget};

use super::data::ClipData;
use super::playback::SpritePlayback;
use super::selection::WALK;
use super::setup::SpriteKeys;
use super::{controls, listing};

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
        let Control { key, label, widget: Widget::OneOf(choices), .. } =
            controls::selector(&self.data, channel)?
        else {
            return None;
        };
        let title =
            format!("{label}s (choose with --{}, by number or name)", key.replace('_', "-"));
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

    /// What the sprite alone leaves out of a battler's entrance.
    fn entrance_table(&self) -> Option<Table> {
        let movement = self.data.checkout.entrance_movement(&self.data.item)?;
        let row = format!(
            "Its movement, {movement}, is C code, and is left out when the sprite is shown alone."
        );
        Some(sentences("Entrance", [row]))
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
        entries
            .chain([self.art_table()])
            .chain(self.entrance_table())
            .chain([self.result_table()])
            .collect()
    }

    fn notes(&self) -> Vec<Diagnostic> {
        let ClipData { checkout, item, loaded, .. } = &*self.data;
        let (art, entries) = (self.data.art(), Vec::from_iter(self.data.entries_played()));
        art.notes
            .iter()
            .cloned()
            .chain(checkout.check_images(item, loaded, art, &entries))
            .collect()
    }

    fn controls(&self) -> Vec<Control> {
        controls::all(&self.data)
    }

    fn preview_keys(&self) -> Setup {
        let mut keys = Setup::default();
        if self.data.is_object() && !self.data.has_selection {
            keys.set(SpriteKeys::anim.name, WALK);
        }
        keys
    }

    fn variants(&self) -> Vec<Setup> {
        controls::variants(&self.data)
    }
}
