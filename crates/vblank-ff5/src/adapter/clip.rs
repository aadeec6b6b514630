//! An effect in its battle.

use std::sync::Arc;

use crate::{Effect, Player, Program, Row, Special, Spellbook};
use vblank_core::{Diagnostic, FrameRate};

use super::playback::{EffectPlayback, Show, command_id};
use super::source::Volume;
use super::{controls, setup};
use vblank_system::{
    Clip, Command, Control, Error, Export, Length, Playback, Result, Script, Setup, Table,
};

/// The frames to show of an effect that never ends.
const SAMPLE: u32 = 600;
const EXPORTS: [Export; 3] = [
    Export { label: "IPS patch", extension: "ips" },
    Export { label: "BPS patch", extension: "bps" },
    Export { label: "Effect text", extension: "ff5" },
];

pub(super) struct EffectClip {
    show: Arc<Show>,
    start: Player,
    effect: Effect,
    row: Row,
    lead_in: bool,
}

impl EffectClip {
    pub(super) fn new(
        name: String,
        volume: &Arc<Volume>,
        effect: &Effect,
        setup: &Setup,
    ) -> Result<Self> {
        let setup::Staging { battle, lead_in, row } = setup::read(setup, &volume.book, effect)?;
        let own = volume.book.program();
        let mixed: Option<Program> = (own.rows()[usize::from(effect.row)] != row).then(|| {
            let mut mixed = own.clone();
            mixed.rows_mut()[usize::from(effect.row)] = row;
            mixed
        });
        let start = if lead_in { Player::lead_in } else { Player::new }(effect.row, battle);
        let show = Arc::new(Show { name, volume: volume.clone(), mixed });
        Ok(Self { show, start, effect: effect.clone(), row, lead_in })
    }

    /// Its own row, and those that it chains to.
    fn rows(&self) -> Vec<(&str, Row)> {
        let book = &self.show.volume.book;
        let chained =
            book.rows_after(self.row).into_iter().filter(|&row| row != self.effect.row).filter_map(
                |row| {
                    Some((book.effect(row)?.name.as_str(), book.program().rows()[usize::from(row)]))
                },
            );
        [(self.effect.name.as_str(), self.row)].into_iter().chain(chained).collect()
    }

    fn routines(&self) -> Vec<u16> {
        let mut routines = Vec::new();
        for routine in
            self.rows().into_iter().flat_map(|(_, row)| self.show.volume.book.routines_of(row))
        {
            routines.extend(Some(routine).filter(|routine| !routines.contains(routine)));
        }
        routines
    }
}

impl Clip for EffectClip {
    fn name(&self) -> &str {
        &self.show.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::SNES
    }

    fn length(&self) -> Length {
        self.start.frames_left(self.show.program()).map_or(Length::Endless(SAMPLE), Length::Ends)
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(EffectPlayback::new(self.show.clone(), self.start.clone()))
    }

    fn scripts(&self) -> Vec<Script> {
        let book = &self.show.volume.book;
        let script = |routine| Script {
            title: book.routine_title(routine).replace('`', ""),
            commands: (book.explain(routine).into_iter())
                .map(|line| Command {
                    id: command_id(routine, line.offset),
                    location: line.location,
                    text: line.text,
                    meaning: line.meaning,
                })
                .collect(),
        };
        self.routines().into_iter().map(script).collect()
    }

    fn tables(&self) -> Vec<Table> {
        let book = &self.show.volume.book;
        let describe = |(name, row): (&str, Row)| {
            let special = Special::find(row.special).map_or_else(
                || format!("${:02X}, which is broken", row.special),
                |special| format!("{}: {}", special.name, special.help),
            );
            let sound = if row.sound == Row::NO_SOUND {
                "none".to_owned()
            } else {
                format!("${:02X}", row.sound)
            };
            let flags =
                [(row.fast, " A tick is one frame."), (row.once, " It plays once, at slot 0.")];
            let flags: String =
                flags.iter().filter(|(set, _)| *set).map(|(_, words)| *words).collect();
            let graphics = controls::label(row.graphics, book.sheets());
            vec![
                name.to_owned(),
                graphics,
                controls::label(row.palette, book.palettes()),
                sound,
                special + &flags,
            ]
        };
        let rows = self.rows().into_iter().map(describe).collect();
        vec![Table {
            title: "Rows".to_owned(),
            columns: vec!["effect", "graphics", "palette", "sound", "special"],
            rows,
        }]
    }

    fn notes(&self) -> Vec<Diagnostic> {
        let book = &self.show.volume.book;
        let wild = self.routines().into_iter().filter_map(|routine| book.wild_pointer_of(routine));
        book.notes().iter().cloned().chain(wild).collect()
    }

    fn controls(&self) -> Vec<Control> {
        controls::all(&self.show.volume.book, self.start.battle(), self.row, self.lead_in)
    }

    fn exports(&self) -> Vec<Export> {
        self.show.volume.base.iter().flat_map(|_| EXPORTS).collect()
    }

    fn export(&self, export: Export, _destination: &std::path::Path) -> Result<Vec<u8>> {
        let Volume { book, base } = &*self.show.volume;
        let (base, rom) =
            base.as_ref().zip(book.rom()).ok_or_else(|| Error::new("there is no ROM to patch"))?;
        let rom = rom.with_row(self.effect.row, self.row);
        Ok(match export.extension {
            "ips" => rom.ips_from(base, false),
            "bps" => rom.bps_from(base),
            _ => Spellbook::from_rom(rom).disassemble_effect(&self.effect)?.into_bytes(),
        })
    }
}
