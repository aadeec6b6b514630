//! Everything that commands can change.

use serde::{Deserialize, Serialize};
use vblank_core::Point;

use super::display::Display;
use super::figures::Figures;
use super::mote::{MOTES, Mote};
use super::oscillator::Oscillators;
use super::palettes::Palettes;
use super::random::Random;
use super::screen::Screen;
use crate::battle::{Battle, Side, Slot};
use crate::format::{Row, Tables};

pub(crate) const SCREEN_HEIGHT: u8 = 224;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct State {
    pub battle: Battle,
    pub row_number: u16,
    pub row: Row,
    /// The last row that loaded graphics.
    pub graphics_row: Row,
    /// The row that `then` asked for; 0 is none.
    pub next_row: u16,
    pub attack: Attack,
    pub motes: [Mote; MOTES],
    /// How many motes the present run has found finished. `sink` (C1/DAC2) and `whirl` (C1/CF56)
    /// overwrite it by mistake.
    pub finished: u8,
    pub oscillators: Oscillators,
    pub random: Random,
    pub frame_counter: u8,
    /// The most that a missile turns in a step.
    pub turn_rate: u8,
    pub display: Display,
    pub top_sprite: u8,
    pub clip_line: u8,
    pub palettes: Palettes,
    pub screen: Screen,
    pub figures: Figures,
    pub cursor: Cursor,
    pub strikes: Strikes,
    /// Only the last one asked for before a vblank plays.
    pub sound: Option<u8>,
    pub system_sound: Option<u8>,
}

/// The caster and targets as the present row sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub caster: Slot,
    pub side: Side,
    pub reached: [bool; 8],
}

impl Attack {
    pub(crate) fn first_target(&self) -> Option<Slot> {
        let number = self.reached.iter().position(|&reached| reached)?;
        Some(Slot { side: self.side, number: number as u8 })
    }

    pub(crate) fn missed(&self) -> bool {
        self.first_target().is_none()
    }
}

/// The roulette's pointing hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub visible: bool,
    pub position: Point,
}

/// Meteo's hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Strikes {
    pub taken: u8,
    pub numeral_frames_left: u8,
}

impl State {
    pub(crate) fn new(battle: Battle, row_number: u16) -> Self {
        Self {
            row_number,
            row: Row::default(),
            graphics_row: Row::default(),
            next_row: 0,
            attack: Attack::default(),
            motes: Default::default(),
            finished: 0,
            oscillators: Oscillators::default(),
            random: Random(battle.random_index),
            frame_counter: battle.frame_counter,
            turn_rate: 0,
            display: Display::default(),
            top_sprite: 0,
            clip_line: SCREEN_HEIGHT,
            palettes: Palettes::default(),
            screen: Screen::default(),
            figures: Figures::new(&battle),
            cursor: Cursor::default(),
            strikes: Strikes::default(),
            sound: None,
            system_sound: None,
            battle,
        }
    }

    /// What the game does in a vblank once the picture has gone to the screen.
    pub(crate) fn vblank(&mut self, tables: &Tables) {
        self.palettes.vblank(self.frame_counter);
        self.screen.vblank(&mut self.random, tables);
        let (summoned, summon) = (self.figures.party_away, self.figures.summon);
        if !summoned {
            self.figures.walk();
            self.screen.scroll.step_slide(tables);
        }
        if !summon.ghosts {
            self.display.vblank(&self.motes);
        } else if summon.visible {
            // The after-images take the motes' sprite slots.
            self.display.empty();
        }
        if !summoned && !summon.ghosts {
            self.strikes.numeral_frames_left = self.strikes.numeral_frames_left.saturating_sub(1);
        }
        self.frame_counter = self.frame_counter.wrapping_add(1);
        (self.sound, self.system_sound) = (None, None);
    }
}
