//! The console's colour arithmetic, which the shadow, the flashes and the summon's glow share.

use serde::{Deserialize, Serialize};

use super::switch::Switch;

/// The top three bits of a write choose which of red, green and blue take its level.
const CHANNELS: [u8; 3] = [0x20, 0x40, 0x80];
const EVERY_CHANNEL: u8 = 0xE0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TintMode {
    #[default]
    Off,
    Add,
    Subtract,
    HalfAdd,
    /// Adds to the summon instead of the backdrop.
    SummonAdd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ColorMath {
    pub mode: TintMode,
    /// Red, green and blue as the console holds them, each 0 to 31.
    pub color: [u8; 3],
    /// What the next vblank writes to the console. Channels that none of them chooses stay.
    writes: [u8; 3],
    shadow: Switch,
    pub shadow_level: u8,
    shadow_rising: bool,
    white_flash_level: u8,
    pub summon_glow: u8,
}

impl Default for ColorMath {
    fn default() -> Self {
        Self {
            mode: TintMode::Off,
            color: [0; 3],
            writes: [EVERY_CHANNEL; 3],
            shadow: Switch::default(),
            shadow_level: 0,
            shadow_rising: false,
            white_flash_level: 0,
            summon_glow: 0,
        }
    }
}

impl ColorMath {
    pub(crate) fn send_to_console(&mut self) {
        for write in self.writes {
            for (level, channel) in self.color.iter_mut().zip(CHANNELS) {
                if write & channel != 0 {
                    *level = write & 31;
                }
            }
        }
    }

    pub(crate) fn set_grey(&mut self, level: u8) {
        self.writes = [level | EVERY_CHANNEL; 3];
    }

    fn switch_off(&mut self) {
        self.mode = TintMode::Off;
        self.set_grey(0);
    }

    pub(crate) fn flash(&mut self, operand: u8) {
        let level = operand & 31;
        self.mode = TintMode::Add;
        match operand >> 5 {
            0 | 1 => self.set_grey(level),
            // C1/D281 does not clamp these, so a level outside 0 to 31 spills into the choice of channels.
            2 => self.writes = [self.writes[0].wrapping_add(level); 3],
            3 => self.writes = [self.writes[0].wrapping_sub(level); 3],
            _ => self.switch_off(),
        }
    }

    /// Whether [`ColorMath::flash`] with this operand would take the level outside 0 to 31.
    pub(crate) fn flash_would_spill(&self, operand: u8) -> bool {
        let (now, by) = (self.writes[0] & 31, operand & 31);
        (operand >> 5 == 2 && now + by > 31) || (operand >> 5 == 3 && by > now)
    }

    pub(crate) fn start_white_flash(&mut self) {
        if self.white_flash_level == 0 {
            self.white_flash_level = 30;
        }
    }

    pub(super) fn step_white_flash(&mut self) {
        if self.white_flash_level > 0 {
            self.mode = TintMode::Add;
            self.set_grey(self.white_flash_level);
            self.white_flash_level = self.white_flash_level.saturating_sub(2);
            if self.white_flash_level == 0 {
                self.switch_off();
            }
        }
    }

    pub(crate) fn start_summon_glow(&mut self) {
        (self.mode, self.summon_glow) = (TintMode::SummonAdd, 31);
        self.set_grey(31);
    }

    pub(crate) fn fade_summon_glow(&mut self) {
        self.set_grey(self.summon_glow);
        self.summon_glow = self.summon_glow.saturating_sub(1);
    }

    pub(crate) fn shadow(&mut self, mote: u8, operand: u8) {
        let change = self.shadow.set(mote, operand, operand & 7 != 0);
        if change.reset {
            (self.shadow.clock, self.shadow_level) = (0, 0);
        }
        if change.stopped {
            self.stop_shadow();
        }
    }

    pub(super) fn step_shadow(&mut self, every_frame: bool) {
        let Some(clock) = self.shadow.tick() else { return };
        let kind = self.shadow.operand & 7;
        let rising = match kind {
            0 => return self.stop_shadow(),
            1 => return self.blink_shadow(clock),
            2 | 5 => true,
            3 | 6 => false,
            _ if self.shadow_level == if self.shadow_rising { 31 } else { 0 } => {
                self.shadow_rising = !self.shadow_rising;
                return;
            }
            _ => self.shadow_rising,
        };
        self.mode = if kind <= 4 { TintMode::Add } else { TintMode::Subtract };
        let level = self.shadow_level.wrapping_add_signed(if rising { 1 } else { -1 });
        if (every_frame || clock & 1 == 0) && level <= 31 {
            self.show_shadow(level);
        }
    }

    fn blink_shadow(&mut self, clock: u8) {
        self.mode = TintMode::HalfAdd;
        if self.shadow.blink(clock) { self.show_shadow(31) } else { self.set_grey(0) }
    }

    fn show_shadow(&mut self, level: u8) {
        self.shadow_level = level;
        self.writes =
            CHANNELS.map(|channel| if self.shadow.has(channel >> 1) { channel | level } else { 0 });
    }

    fn stop_shadow(&mut self) {
        (self.shadow.operand, self.shadow.clock, self.shadow_rising) = (0, 0, false);
        self.switch_off();
    }
}
