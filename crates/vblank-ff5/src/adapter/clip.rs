//! An effect in its battle.

use std::path::Path;
use std::sync::Arc;

use vblank_core::{Diagnostic, FrameRate};
use vblank_system::{Clip, Control, Error, Export, Length, Playback, Result, Script, Setup, Table};

use super::playback::{ClipData, EffectPlayback};
use super::setup::{self, PlaySetup};
use super::{controls, listing};
use crate::player::Player;
use crate::spellbook::{Effect, Spellbook};

/// The frames to show of an effect that never ends.
const SAMPLE_FRAMES: u32 = 600;
const EXPORTS: [Export; 3] = [
    Export { label: "IPS patch", extension: "ips" },
    Export { label: "BPS patch", extension: "bps" },
    Export { label: "Effect text", extension: Spellbook::EXTENSION },
];

pub(super) struct EffectClip {
    data: Arc<ClipData>,
    start: Player,
    /// As the setup has changed it.
    effect: Effect,
}

impl EffectClip {
    pub(super) fn new(
        name: String,
        book: &Arc<Spellbook>,
        effect: &Effect,
        setup: &Setup,
    ) -> Result<Self> {
        let PlaySetup { battle, lead_in, parts } = setup::read(setup, book, effect)?;
        let mixed = (parts != effect.parts).then(|| book.program().with_row(effect.row, parts));
        let start = if lead_in { Player::lead_in } else { Player::new }(effect.row, battle);
        let data = Arc::new(ClipData { name, book: book.clone(), mixed });
        Ok(Self { data, start, effect: Effect { parts, lead_in, ..effect.clone() } })
    }

    fn routines(&self) -> Vec<u16> {
        self.data.book.routines_in_chain(&self.effect)
    }
}

impl Clip for EffectClip {
    fn name(&self) -> &str {
        &self.data.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::SNES
    }

    fn length(&self) -> Length {
        let frames = self.start.frames_left(self.data.program());
        frames.map_or(Length::Endless(SAMPLE_FRAMES), Length::Ends)
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(EffectPlayback::new(self.data.clone(), self.start.clone()))
    }

    fn scripts(&self) -> Vec<Script> {
        self.routines()
            .into_iter()
            .map(|routine| listing::script(&self.data.book, routine))
            .collect()
    }

    fn tables(&self) -> Vec<Table> {
        vec![listing::rows(&self.data.book, &self.data.book.chain(&self.effect))]
    }

    fn notes(&self) -> Vec<Diagnostic> {
        let book = &self.data.book;
        let wild = self.routines().into_iter().filter_map(|routine| book.wild_pointer_of(routine));
        book.notes().iter().cloned().chain(wild).collect()
    }

    fn controls(&self) -> Vec<Control> {
        controls::all(&self.data.book, self.start.battle(), &self.effect)
    }

    fn exports(&self) -> Vec<Export> {
        self.data.book.rom().iter().flat_map(|_| EXPORTS).collect()
    }

    fn export(&self, export: Export, destination: &Path) -> Result<Vec<u8>> {
        let book = &*self.data.book;
        let roms = book.base().unwrap_or(book).rom().zip(book.rom());
        let (base, rom) = roms.ok_or_else(|| Error::new("there is no ROM to patch"))?;
        let rom = rom.with_row(self.effect.row, self.effect.parts);
        Ok(match export.extension {
            "ips" => rom.ips_from(base, false),
            "bps" => rom.bps_from(base),
            _ => {
                let folder = destination.with_file_name("");
                let sheets = book.new_sheet_files(&folder);
                Spellbook::from_rom(rom)
                    .effect_text(&self.effect, &folder, &sheets, |_| true)?
                    .into_bytes()
            }
        })
    }
}
