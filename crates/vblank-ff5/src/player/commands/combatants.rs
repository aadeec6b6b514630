//! What commands do to enemies, party members and the summon.

use vblank_core::Point;

use super::{Flow, MoteContext};
use crate::battle::{Side, Slot};
use crate::player::blocking::{BlockingCommand, Kind};
use crate::player::fault::Cause;
use crate::player::mote::Position;

const AT_ONCE: u8 = 10;
const CURSOR_SOUND: u8 = 0x10;
const NUMERAL_FRAMES: u8 = 32;
const PULLED_TO: [u8; 2] = [32, 80];

/// Masks
impl MoteContext<'_> {
    pub(super) fn mask(&mut self, operand: u8) {
        let (target, mode) = (self.mote().target, operand & 7);
        if mode != 0 {
            self.state.palettes.request_mask(operand);
        }
        let look = self.state.figures.get(target);
        if target.side == Side::Party || look.visible {
            look.masked = mode != 0;
            self.state.palettes.mask_cycles |= mode == 2;
        }
    }

    pub(super) fn mask_enemies(&mut self, operand: u8) {
        let on = operand & 7 != 0;
        self.state
            .figures
            .enemies()
            .iter_mut()
            .for_each(|enemy| enemy.masked = on && enemy.visible);
        if on {
            self.state.palettes.request_mask(operand);
            self.state.palettes.mask_cycles = true;
            // C1/D41D marks mote 0's target as an enemy, whichever mote runs it.
            self.state.motes[0].target.side = Side::Enemy;
        }
    }

    pub(super) fn mask_in_passing(&mut self, operand: u8) {
        let (enemy, x) = (Slot::enemy(self.index_in_half()), self.mote().position.x);
        if (0..256).contains(&x)
            && i32::from(x) >> 4 == self.state.battle.place(enemy).center.x >> 4
        {
            self.mote().target = enemy;
            self.mask(operand);
        }
    }
}

/// Enemies
impl MoteContext<'_> {
    pub(super) fn dissolve_target(&mut self, pattern: u8) -> Flow {
        let target = self.mote().target;
        self.dissolve(target, pattern)
    }

    pub(super) fn dissolve(&mut self, victim: Slot, pattern: u8) -> Flow {
        if victim.side == Side::Party {
            Flow::Next
        } else if pattern == AT_ONCE {
            self.state.figures.get(victim).visible = false;
            self.refresh()
        } else if self.state.figures.get(victim).visible {
            let victims = core::array::from_fn(|slot| slot == victim.index());
            Flow::Wait(BlockingCommand::dissolve(self.state, victims, pattern, false))
        } else {
            Flow::Next
        }
    }

    pub(super) fn cleave(&mut self) -> Flow {
        self.state.screen.scroll.by_lines = true;
        Flow::Wait(BlockingCommand::new(Kind::Cleave))
    }

    pub(super) fn mirror_caster(&mut self) -> Flow {
        self.state.figures.get(Slot::enemy(self.state.attack.caster.number)).flipped ^= true;
        self.refresh()
    }

    fn refresh(&mut self) -> Flow {
        self.state.figures.redraw_enemies();
        Flow::wait_a_frame()
    }

    /// Returns whether the sinking goes on.
    pub(super) fn sink(&mut self) -> bool {
        let target = self.mote().target;
        let resting = self.mote().take_step() % 2 == 1;
        if resting || target.side == Side::Party {
            return resting;
        }
        let height = self.state.battle.place(target).bounds.height.min(248);
        let enemy = self.state.figures.get(target);
        let goes_on = u32::from(enemy.sunk) < height;
        if goes_on {
            enemy.sunk += 8;
        } else {
            (enemy.sunk, enemy.visible) = (0, false);
            // C1/DAC2 works out the enemy's bit in the byte where the loop counts finished motes.
            self.state.finished = !(0x80 >> target.index());
        }
        self.state.figures.redraw_enemies();
        goes_on
    }

    pub(super) fn sink_and_stop_next(&mut self) -> Flow {
        let goes_on = self.sink();
        if let Some(next) = self.state.motes.get_mut(usize::from(self.index) + 1) {
            next.active &= goes_on;
        }
        Flow::again_if(goes_on)
    }

    pub(super) fn whiten(&mut self) {
        let figures = &mut self.state.figures;
        if figures.next_whiteness < 32 {
            figures.whiteness = figures.next_whiteness;
            figures.next_whiteness += 1;
        }
    }

    pub(super) fn unwhiten(&mut self) {
        let figures = &mut self.state.figures;
        if figures.next_whiteness > 0 {
            figures.whiteness = figures.next_whiteness.min(31);
            figures.next_whiteness -= 1;
        }
    }

    pub(super) fn enemy_scroll(&mut self, direction: u8, pixels: u8) {
        let scroll = &mut self.state.screen.scroll.enemies[usize::from(direction < 2)];
        let sign = if direction == 0 || direction == 2 { 1 } else { -1 };
        *scroll = scroll.wrapping_add_signed(sign * i16::from(pixels));
    }

    /// C1/C6A1 saves the old scroll over three of the mote's scratch bytes.
    pub(super) fn enemies_to_target(&mut self) {
        let [x, y] = self.state.screen.scroll.enemies.map(u16::to_le_bytes);
        let mote = self.mote();
        let saved = &mut mote.scratch;
        ([saved.link, saved.saved_scroll_page], [saved.sway_center, saved.heading]) = (x, y);
        let (from, to) = (mote.path.from, mote.path.to);
        let scroll = [from.x.wrapping_sub(to.x), from.y.wrapping_sub(to.y).wrapping_add(192)];
        self.state.screen.scroll.enemies = scroll.map(i16::cast_unsigned);
    }

    pub(super) fn enemies_back(&mut self) {
        let saved = self.mote().scratch;
        let bytes = [[saved.link, saved.saved_scroll_page], [saved.sway_center, saved.heading]];
        self.state.screen.scroll.enemies = bytes.map(u16::from_le_bytes);
    }
}

/// The party and the summon
impl MoteContext<'_> {
    fn member(&mut self) -> Slot {
        Slot::party(self.mote().target.number & 3)
    }

    pub(super) fn move_member(&mut self, pixels: u8, action: u8) {
        let (member, pixels) = (self.member(), i32::from(pixels));
        let look = self.state.figures.get(member);
        match [(0, pixels), (0, -pixels), (pixels, 0), (-pixels, 0)].get(usize::from(action)) {
            Some(&(x, y)) => look.displacement = look.displacement + Point::new(x, y),
            None => look.visible = action != 4,
        }
    }

    pub(super) fn pull_away(&mut self) -> Flow {
        let member = self.member();
        let corner = Position::from(self.state.battle.place(member).bounds.corner());
        let (angle, distance) = self.tables().aim(corner.low_bytes(), PULLED_TO);
        Flow::Wait(BlockingCommand::new(Kind::PullAway {
            member,
            angle,
            distance: distance as u16,
        }))
    }

    pub(super) fn summon_move(&mut self, operand: u8) {
        let pixels = i32::from(operand & 63);
        let (x, y) =
            [(pixels, 0), (-pixels, 0), (0, pixels), (0, -pixels)][usize::from(operand >> 6)];
        let summon = &mut self.state.figures.summon;
        summon.position = summon.position + Point::new(x, y);
    }

    pub(super) fn summon_bounce(&mut self, height: u8) {
        let state = &mut *self.state;
        let (bounce, ground) = (state.oscillators.get(0), &mut state.motes[0].path.from);
        let summon = &mut state.figures.summon.position;
        if height != 0 {
            (bounce.radius[0], bounce.phase[0], *ground) = (height, 0, (*summon).into());
        } else {
            let lift = self.program.tables.whole_sine(bounce.phase[0] | 128, bounce.radius[0]);
            summon.y = ground.y.wrapping_add(lift).into();
            bounce.phase[0] = bounce.phase[0].wrapping_add(8);
        }
    }
}

/// Meteo's strikes and the roulette
impl MoteContext<'_> {
    pub(super) fn strike_claim(&mut self, operand: u8) {
        let (strikes, number) = (self.state.strikes, self.index_in_half());
        if strikes.numeral_frames_left == 0 && number < 4 && number == strikes.taken {
            self.mote().scratch.sway_phase = self.mote().scratch.sway_phase.wrapping_add(1);
            self.mask(operand);
        }
    }

    pub(super) fn strike_show(&mut self) {
        if core::mem::take(&mut self.mote().scratch.sway_phase) != 0 {
            let strikes = &mut self.state.strikes;
            if usize::from(strikes.taken) < self.state.battle.strikes.len() {
                strikes.numeral_frames_left = NUMERAL_FRAMES;
            }
            strikes.taken = strikes.taken.wrapping_add(1);
        }
    }

    pub(super) fn roulette_clock(&mut self) -> u8 {
        let clock = &mut self.state.motes[0].rest_height;
        *clock = clock.wrapping_add(1);
        *clock
    }

    pub(super) fn roulette_step(&mut self, mask: u8, until_on_target: bool) -> Flow {
        if self.roulette_clock() & mask != 0 {
            return Flow::again_if(until_on_target);
        }
        match self.move_cursor() {
            None => Flow::Fault(Cause::NobodyLeft),
            chosen => Flow::again_if(until_on_target && chosen != self.state.attack.first_target()),
        }
    }

    fn move_cursor(&mut self) -> Option<Slot> {
        let state = &mut *self.state;
        let last = state.motes[0].reach;
        let slot = (1..=16)
            .filter_map(|ahead| Slot::all().nth(usize::from(last.wrapping_add(ahead) & 15)))
            .find(|&slot| match slot.side {
                Side::Enemy => state.figures.look(slot).visible,
                Side::Party => state.battle.combatant(slot).is_some(),
            })?;
        let place = state.battle.place(slot);
        state.cursor.position = match slot.side {
            Side::Enemy => Point::new(place.bounds.x, place.center.y) - Point::new(8, 8),
            Side::Party => place.bounds.corner() - Point::new(16, 0),
        };
        (state.cursor.visible, state.system_sound) = (true, Some(CURSOR_SOUND));
        state.motes[0].reach = slot.index() as u8;
        Some(slot)
    }
}
