//! The commands, in one match; their bodies lie in files by family.

mod combatants;
mod flow;
mod missiles;
mod paths;
mod placement;
mod rings;
mod sweeps;
mod swings;

use paths::Origin::{End, Start};

use super::blocking::{BlockingCommand, Kind};
use super::fault::Cause;
use super::mote::{MOTES, Mote, Position};
use super::oscillator::Oscillator;
use super::screen::Mosaic;
use super::state::State;
use crate::battle::Side;
use crate::format::{Op, Row, Small, Tables};
use crate::program::Program;

/// One mote at work on the state of its effect.
pub(super) struct MoteContext<'a> {
    pub state: &'a mut State,
    pub program: &'a Program,
    pub index: u8,
}

/// Where a mote reads on after an instruction.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flow {
    Next,
    /// At the bytes that the command replays.
    Again,
    Jump(u8),
    /// At the next instruction, in its next turn.
    Shown,
    /// At the next instruction, once this command has finished waiting.
    Wait(BlockingCommand),
    /// Nowhere: the mote is done.
    Finish,
    Fault(Cause),
}

impl Flow {
    fn again_if(more_to_do: bool) -> Self {
        if more_to_do { Self::Again } else { Self::Next }
    }

    fn wait_a_frame() -> Self {
        Self::Wait(BlockingCommand::new(Kind::OneFrame))
    }
}

impl<'a> MoteContext<'a> {
    pub(super) fn run(&mut self, op: Op, [a, b]: [u8; 2], routine: &[u8]) -> Flow {
        let (index, number) = (self.index, self.index_in_half());
        let screen = &mut self.state.screen;
        let mote = &mut self.state.motes[usize::from(index) % MOTES];
        match op {
            Op::Nothing | Op::Mark => {}
            Op::CycleColorsLead | Op::SummonGlowLead | Op::MaskEnemiesLead | Op::ShadowLead
                if number != 0 => {}

            // Time and the flow of a routine
            Op::Period => (mote.period, mote.ticks_left) = (a, a),
            Op::Hold => mote.ticks_left = a,
            Op::HoldRandom => self.mote().ticks_left = self.random_below(a) + 1,
            Op::Loop => self.mote().scratch.counter = self.open_loop(a),
            Op::Next => return mote.scratch.counter.close(),
            Op::FrameLoop => self.open_frame_loop(a),
            Op::NextFrame => return self.close_frame_loop(),
            Op::UntilLevel => return Flow::again_if(mote.offset[1] != 0),
            Op::FlickerUntilLevel => return self.flicker_until_level(),
            Op::Split => return self.split(routine),
            Op::SkipIfMissed => return self.skip_if_missed(routine),
            Op::End => return self.end(),
            Op::Then => self.state.next_row = u16::from_le_bytes([a, b]),
            Op::Wake => self.wake(a),
            Op::WakeIfTarget => self.wake_if_target(a),
            Op::Spawn => self.spawn(),
            Op::Sound if a == Row::NO_SOUND => {}
            Op::Sound => self.state.sound = Some(a),

            // How a mote is drawn
            Op::Reshape => return self.reshape(a),
            Op::AltPalette => self.alt_palette(a),
            Op::SparklePalette if mote.scratch.heading == 0 => mote.alt_palette = false,
            Op::SparklePalette => self.alt_palette(a),
            Op::CycleColors | Op::CycleColorsLead => self.state.palettes.rotate(1),
            Op::CycleColorsBack => self.state.palettes.rotate(6),
            Op::Layer => mote.under_enemies = a < 0x80,
            Op::Under => mote.under_enemies = true,
            Op::Over => mote.under_enemies = false,
            Op::BehindParty => self.state.top_sprite = 64,
            Op::BeforeParty => self.state.top_sprite = 0,
            Op::TopSprite => self.state.top_sprite = a & 127,
            Op::CrownPriority => self.state.top_sprite = self.own(Small::CrownPriority),
            Op::FitTarget => self.fit_target(),
            Op::EnemyFrames if mote.target.side == Side::Party => {}
            Op::EnemyFrames => mote.scratch.frame_shift = a,
            Op::Jitter => self.jitter(a),

            // Placing a mote
            Op::Place => (mote.position, mote.offset) = (Position::from_bytes([a, b]), [0; 2]),
            Op::PlaceRandom => return self.place_random(a),
            Op::Right => self.shift([a.into(), 0]),
            Op::Down => self.shift([0, a.into()]),
            Op::Left => self.shift([-i16::from(a), 0]),
            Op::Up => self.shift([0, -i16::from(a)]),
            Op::WrapRight => self.shift([256, 0]),
            Op::DiveStart => self.shift([144, -144]),
            Op::StepAside => self.step_aside(),
            Op::AtTarget => mote.position = mote.path.to,
            Op::AtCaster => mote.position = mote.path.from,
            Op::AtLeftEdge => self.stand_at(Small::LeftEdge),
            Op::AtRightEdge => self.stand_at(Small::RightEdge),
            Op::AtPartySide => self.stand_at(Small::PartySide),
            Op::AtEnemySide => self.stand_at(Small::EnemySide),
            Op::Nudge => self.nudge(a),
            Op::ScatterX => self.mote().offset[0] = self.random_below(a).wrapping_sub(a >> 1) as i8,
            Op::OffsetClear => mote.offset = [0; 2],
            Op::OffsetSave => mote.scratch.saved_offset = mote.offset,
            Op::OffsetRestore => mote.offset = mote.scratch.saved_offset,

            // Paths
            Op::PathStart => self.path_start(),
            Op::PathReverse => self.path_reverse(),
            Op::PathToTarget => self.path_to_target(),
            Op::PathFromHere => self.path_from_here(),
            Op::PathToEdge => self.path_to_edge(),
            Op::PathToFarEdge => self.path_to_far_edge(),
            Op::PathToGround => self.path_to_ground(),
            Op::Fly => return self.follow_animating(Start, 8, |step| step >> 2 & 3),
            Op::FlyFlapping => return self.follow_animating(Start, 8, |step| step >> 2 & 1),
            Op::Creep => return self.follow_animating(Start, 2, |step| step >> 1 & 3),
            Op::LeaveFlapping => return self.follow_animating(End, 8, |step| step >> 1 & 1),
            Op::LeaveSlowly => return self.follow_animating(End, 4, |step| step >> 2 & 1),
            Op::FlyPlain => return Flow::again_if(self.follow(Start, 8)),
            Op::Dart => return Flow::again_if(self.follow(Start, 16)),
            Op::Leave => return Flow::again_if(self.follow(End, 8)),
            Op::LeaveGrowing => return self.leave_growing(),
            Op::Float => return Flow::again_if(self.follow_bobbing(4, 8)),
            Op::FloatNumbered => return self.float_numbered(),
            Op::Tumble => return self.tumble(),
            Op::SparkleStart => self.sparkle_start(),
            Op::Sparkle => return self.sparkle(),
            Op::WhirlStart => self.whirl_start(),
            Op::Whirl => return self.whirl(),

            // Missiles, jets and beams
            Op::MissileStart => self.missile_start(),
            Op::MissileStartHere => self.missile_start_here(),
            Op::TrailStart => self.trail_start(),
            Op::Home => return self.home(),
            Op::HomeSpinning => return self.home_spinning(),
            Op::JetStart => self.jet_start(),
            Op::Jet => self.jet(),
            Op::BeamStart => self.beam_start(),
            Op::Beam => self.beam(),

            // Sweeps across the screen
            Op::Dive => return self.dive(),
            Op::Cross => return self.cross(64),
            Op::CrossWakeSecond => return self.cross_waking(2),
            Op::CrossWakeThird => return self.cross_waking(3),
            Op::GlideLeft => return self.glide_left(),
            Op::GlideRight => return Flow::again_if(self.sweep([4, 2], 36)),
            Op::SwoopDown => return self.swoop_down(),
            Op::SwoopUp => return self.swoop_up(),

            // Rings
            Op::BurstStart => self.burst_start(),
            Op::Burst => return self.burst(),
            Op::SpiralStart => self.spiral_start(),
            Op::Spiral => return self.spiral(),
            Op::RingStart => self.ring_start(),
            Op::Ring => return self.ring(),
            Op::Crown => self.crown(),
            Op::ImplodeStart => self.implode_start(),
            Op::ConvergeStart => self.stand_on_spoke([112; 2], -4),
            Op::VortexStart => self.stand_on_spoke([64; 2], -4),
            Op::ExplodeStart => self.explode_start(),
            Op::Implode => return self.move_radially(0, 0),
            Op::Vortex => return self.move_radially(0, -4),
            Op::Explode => return self.move_radially(112, 0),
            Op::CircleStart => self.circle_start(8 * index),
            Op::CirclePairStart => self.circle_start(if index < 16 { 0 } else { 128 }),
            Op::Circle => return self.circle(),
            Op::CircleStep => self.go_round(2 * index, 32),
            Op::Ellipse => self.ellipse(a),
            Op::HaloStart => self.halo_start(),
            Op::Halo => self.halo(),
            Op::OrbitStart => self.orbit_start(),
            Op::Orbit => return self.orbit(),

            // Swings along one axis
            Op::WhirlwindStart => self.whirlwind_start(240),
            Op::WhirlwindStartLeft => self.whirlwind_start(16),
            Op::Whirlwind => self.swing_sideways(number, 32),
            Op::SurgeStart => self.start_swinging(number, 64, 128, [240, 96]),
            Op::Surge => self.swing_sideways(number, 8),
            Op::DriftStart => self.drift_start(),
            Op::Drift => self.swing_sideways(number / 2, 8),
            Op::HopStart => self.hop_start(),
            Op::Hop => self.hop(),
            Op::SwingStart => self.swing_start(),
            Op::Swing => self.swing(),
            Op::Flank => self.flank(a == 0),
            Op::Flutter => self.flutter(a == 0),

            // The screen
            Op::Backdrop => screen.backdrop.command(index, a),
            Op::Shadow | Op::ShadowLead => screen.tint.shadow(index, a),
            Op::Flash => screen.tint.flash(a),
            Op::WhiteFlash => screen.tint.start_white_flash(),
            Op::Shake => screen.scroll.shake(index, a),
            Op::Ripple => screen.scroll.ripple(index, a),
            Op::Wave => {
                screen.scroll.wave(index, a);
                return Flow::wait_a_frame();
            }
            Op::WaveStrength => screen.scroll.wave.set_strength(a),
            Op::RippleStrength => screen.scroll.ripple.set_strength(a),
            Op::Wobble => screen.scroll.wobbling = true,
            Op::Mosaic => screen.mosaic = Mosaic::from_operand(a),
            Op::Brightness => screen.dimness = if a < 0x80 { 15 - (a & 15) } else { 15 },
            Op::EnemyMap => screen.scroll.set_enemy_map(a),
            Op::EnemyScroll => self.enemy_scroll(a, b),
            Op::EnemiesToTarget => self.enemies_to_target(),
            Op::EnemiesBack => self.enemies_back(),

            // Those in the battle
            Op::Mask => self.mask(a),
            Op::MaskEnemies | Op::MaskEnemiesLead => self.mask_enemies(a),
            Op::MaskInPassing => self.mask_in_passing(a),
            Op::Dissolve => return self.dissolve_target(a),
            Op::DissolveCaster => return self.dissolve(self.state.attack.caster, a),
            Op::Cleave => return self.cleave(),
            Op::Sink => return self.sink_and_stop_next(),
            Op::SinkAlone => return Flow::again_if(self.sink()),
            Op::MirrorCaster => return self.mirror_caster(),
            Op::WhitenStart => self.state.figures.next_whiteness = 0,
            Op::Whiten => self.whiten(),
            Op::Unwhiten => self.unwhiten(),
            Op::Member => self.move_member(a, b),
            Op::PullAway => return self.pull_away(),
            Op::StrikeClaim => self.strike_claim(a),
            Op::StrikeMask if mote.scratch.sway_phase == 0 => {}
            Op::StrikeMask => self.mask(a),
            Op::StrikeShow => self.strike_show(),
            Op::RouletteStart => self.state.motes[0].reach = self.random() & 15,
            Op::RouletteStep => return self.roulette_step(a, false),
            Op::RouletteSettle => return self.roulette_step(15, true),
            Op::RouletteBlink => self.state.cursor.visible = self.roulette_clock() & 2 == 0,
            Op::RouletteHide => self.state.cursor.visible = false,
            Op::SummonMove => self.summon_move(a),
            Op::SummonBounce => self.summon_bounce(a),
            Op::SummonCenter => self.state.figures.summon.position.y = 80,
            Op::SummonGlow if a == 0 => screen.tint.start_summon_glow(),
            Op::SummonGlow | Op::SummonGlowLead => screen.tint.fade_summon_glow(),
            Op::SummonGhosts => self.state.figures.summon.ghosts = a == 0,
        }
        Flow::Next
    }

    pub(super) fn mote(&mut self) -> &mut Mote {
        &mut self.state.motes[usize::from(self.index) % MOTES]
    }

    /// The number by which most commands tell motes apart: 16 to 31 count as 0 to 15.
    fn index_in_half(&self) -> u8 {
        self.index & 15
    }

    fn tables(&self) -> &'a Tables {
        &self.program.tables
    }

    /// This mote's entry in a small table.
    fn own(&self, table: Small) -> u8 {
        self.tables().small(table, self.index_in_half())
    }

    fn oscillator(&mut self, number: u8) -> &mut Oscillator {
        self.state.oscillators.get(number)
    }

    fn point_of(&mut self, oscillator: u8) -> [i8; 2] {
        self.state.oscillators.get(oscillator).point(&self.program.tables)
    }

    fn random(&mut self) -> u8 {
        self.state.random.draw(&self.program.tables)
    }

    fn random_below(&mut self, bound: u8) -> u8 {
        self.state.random.below(bound, &self.program.tables)
    }
}
