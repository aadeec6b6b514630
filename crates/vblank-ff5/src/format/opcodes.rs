//! Every command: its code, mnemonic, operands and help.

use core::fmt;

use super::Operand::{self, Code, Count};

/// One command of the effect language.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opcode {
    /// `0x80` to `0xFF`, or `0xF5nn` and `0xF6nn` for the commands of two bytes.
    pub code: u16,
    /// Its name in a text.
    pub mnemonic: &'static str,
    /// While it has more to do, the command goes back this many bytes; 0 if it never does.
    pub replays: u8,
    /// What it does, in one line.
    pub help: &'static str,
    pub(crate) op: Op,
    pub(crate) operands: &'static [Operand],
    operand_bytes: u8,
}

impl Opcode {
    /// The command with this code.
    #[inline]
    pub fn find(code: u16) -> Option<&'static Self> {
        let (first, last, index) = match code {
            0x80..0xF5 => (0x80, 0xF4, 0),
            0xF7..=0xFF => (0xF7, 0xFF, 0x75),
            0xF500..0xF600 => (0xF500, 0xF521, 0x7E),
            0xF600.. => (0xF600, 0xF61F, 0xA0),
            _ => return None,
        };
        (code <= last).then(|| &OPCODES[usize::from(index + (code - first))])
    }

    /// The command with this mnemonic, in either case.
    pub fn named(mnemonic: &str) -> Option<&'static Self> {
        OPCODES.iter().find(|opcode| opcode.mnemonic.eq_ignore_ascii_case(mnemonic))
    }

    /// Its bytes, operands included.
    pub const fn size(&self) -> usize {
        self.operand_bytes() + if self.code > 0xFF { 2 } else { 1 }
    }

    pub(crate) const fn operand_bytes(&self) -> usize {
        self.operand_bytes as usize
    }
}

/// Its code as hackers write it: `93`, or `F6/0A`.
impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code.to_be_bytes() {
            [0, code] => write!(f, "{code:02X}"),
            [page, code] => write!(f, "{page:02X}/{code:02X}"),
        }
    }
}

/// Declares [`Op`] and [`OPCODES`] together. `Name` makes a new behaviour, and `= Name` shares one.
macro_rules! opcodes {
    ($($code:literal $mnemonic:ident $($new:ident)? $(= $old:ident)? [$($operand:expr),*]
        $(replays $replays:literal)? => $help:literal;)*) => {
        /// What a command does. Several codes may do the same.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Op { $($($new,)?)* }

        /// Every command, in the order of their codes.
        pub static OPCODES: [Opcode; 192] = [$(Opcode {
            code: $code,
            mnemonic: stringify!($mnemonic),
            replays: 0 $(+ $replays)?,
            help: $help,
            op: Op::$($new)?$($old)?,
            operands: &[$($operand),*],
            operand_bytes: (0 $(+ $operand.bytes())*) as u8,
        }),*];
    };
}

const PIXELS: Operand = Count("pixels");
const TICKS: Operand = Count("ticks");

opcodes! {
    0x80 mask Mask [Operand::MASK] => "Draws the target in a mask palette. The first palette asked for in a row stays.";
    0x81 backdrop Backdrop [Operand::BACKDROP] => "Blinks, cycles, fades or dims the backdrop's palette.";
    0x82 shadow Shadow [Operand::SHADOW] => "Adds a changing colour to the backdrop, or subtracts one.";
    0x83 alt_palette AltPalette [Operand::Palette] => "Draws this mote in a second palette. The first palette asked for in a row stays.";
    0x84 shake Shake [Operand::SHAKE] => "Shakes the enemies or the backdrop.";
    0x85 wave Wave [Operand::WAVE] => "Waves columns of the enemies or the backdrop up and down. All motes wait a frame.";
    0x86 ripple Ripple [Operand::WAVE] => "Ripples lines of the enemies or the backdrop sideways.";
    0x87 place_random PlaceRandom [Operand::AREA] => "Puts the mote at a random place in an area.";
    0x88 period Period [TICKS] => "Shows every later frame for this long; 0 is 256.";
    0x89 hold Hold [TICKS] => "Shows the next frame for this long; 0 is 256.";
    0x8A hold_random HoldRandom [TICKS] => "Shows the next frame for a random time up to this long.";
    0x8B nudge Nudge [Operand::NUDGE] => "Adds to the mote's offset, by 1 to 32 pixels.";
    0x8C mosaic Mosaic [Operand::MOSAIC] => "Draws the enemies or the backdrop in blocks.";
    0x8D nop Nothing [] => "Does nothing.";
    0x8E scatter_x ScatterX [PIXELS] => "Sets the x offset at random, in a band this wide.";
    0x8F pad = Nothing [] => "Does nothing. It fills out a replayed stretch.";
    0x90 cycle_colors CycleColors [] => "Moves colours 1-7 of the main palette up one place, for all motes.";
    0x91 cycle_colors_back CycleColorsBack [] => "Moves colours 1-7 of the main palette down one place, for all motes.";
    0x92 burst_start BurstStart [] => "Aims the mote outwards, 45 degrees on from the one before, for `burst`.";
    0x93 burst Burst [] replays 1 => "Moves outwards to 32 pixels, through four pictures.";
    0x94 spiral_start SpiralStart [] => "Stands the mote on a small circle, for `spiral`.";
    0x95 spiral Spiral [] replays 1 => "Turns outwards to 32 pixels, through four pictures.";
    0x96 ring_start RingStart [] => "Stands the mote on a flat ring, for `ring`.";
    0x97 ring Ring [] replays 1 => "Goes half round the ring; pictures 0-1 are in front and 2-3 behind.";
    0x98 until_level UntilLevel [] replays 4 => "Repeats until the y offset is 0. The replayed bytes must bring it there.";
    0x99 flicker_until_level FlickerUntilLevel [] replays 3 => "As `until_level`, changing between two pictures.";
    0x9A dive_start DiveStart [] => "Moves 144 pixels up and to the right, for `dive`.";
    0x9B dive Dive [] replays 1 => "Bobs down and to the left, 8 pixels a step, for 37 steps.";
    0x9C path_start PathStart [] => "Puts the mote on the path from the caster to the target.";
    0x9D fly Fly [] replays 2 => "Follows the path at 8 pixels a step, through four pictures.";
    0x9E path_start_9e = PathStart [] => "As `path_start`.";
    0x9F float Float [] replays 1 => "Bobs along the path at 4 pixels a step.";
    0xA0 implode_start ImplodeStart [] => "Stands the mote 112 pixels out at a random angle, for `implode`.";
    0xA1 implode Implode [] replays 1 => "Moves straight in to the centre, through eight pictures.";
    0xA2 behind_party BehindParty [] => "Puts the party in front of the effect.";
    0xA3 before_party BeforeParty [] => "Puts the effect in front of the party, as it is at first.";
    0xA4 top_sprite TopSprite [Count("slot")] => "Chooses the sprite slot that is drawn in front. Motes have 8-61, the party 64-103.";
    0xA5 crown Crown [] => "Stands the mote on a flat ring, once.";
    0xA6 crown_priority CrownPriority [] => "Chooses the front sprite slot by the mote's place on the crown.";
    0xA7 vortex_start VortexStart [] => "Stands the mote 64 pixels out, 45 degrees on from the one before, for `vortex`.";
    0xA8 vortex Vortex [] replays 1 => "Turns in to the centre, through eight pictures.";
    0xA9 path_reverse PathReverse [] => "Lays a path from the target back to the caster, for the `leave` commands.";
    0xAA leave_flapping LeaveFlapping [] replays 1 => "Follows a path away from its end at 8 pixels a step, with two pictures.";
    0xAB dissolve Dissolve [Operand::DISSOLVE] => "Dissolves an enemy target. All motes wait 85 frames, or 1 with `at_once`.";
    0xAC fly_flapping FlyFlapping [] replays 2 => "Follows the path at 8 pixels a step, with two pictures.";
    0xAD float_numbered FloatNumbered [] replays 1 => "As `float`; mote n shows picture n.";
    0xAE place Place [Count("x"), Count("y")] => "Puts the mote at a point of the screen, and clears its offset.";
    0xAF wrap_right WrapRight [] => "Moves a whole screen to the right.";
    0xB0 cross_wake_third CrossWakeThird [] replays 1 => "Runs left across two screens, and half way wakes the third mote after it.";
    0xB1 right Right [PIXELS] => "Moves right.";
    0xB2 down Down [PIXELS] => "Moves down.";
    0xB3 left Left [PIXELS] => "Moves left.";
    0xB4 up Up [PIXELS] => "Moves up.";
    0xB5 cross Cross [] replays 1 => "Runs left across one screen, with two pictures.";
    0xB6 glide_left GlideLeft [] replays 1 => "Glides left and down for 41 steps.";
    0xB7 glide_right GlideRight [] replays 1 => "Glides right and down for 37 steps.";
    0xB8 swoop_down SwoopDown [] replays 1 => "Moves down and left for 41 steps, changing picture on the way.";
    0xB9 swoop_up SwoopUp [] replays 1 => "Moves up and left for 41 steps, changing picture on the way.";
    0xBA wake Wake [Count("mote")] => "Switches a mote on.";
    0xBB cross_wake_second CrossWakeSecond [] replays 1 => "Runs left across two screens, and half way wakes the second mote after it.";
    0xBC ellipse_bc = Ellipse [Operand::ELLIPSE] => "As `ellipse`.";
    0xBD dart Dart [] replays 2 => "Follows the path at 16 pixels a step.";
    0xBE at_target AtTarget [] => "Puts the mote at the end of the path.";
    0xBF converge_start ConvergeStart [] => "Stands the mote 112 pixels out, 45 degrees on from the one before, for `implode` or `vortex`.";
    0xC0 offset_clear OffsetClear [] => "Clears the offset.";
    0xC1 offset_save OffsetSave [] => "Remembers the offset.";
    0xC2 offset_restore OffsetRestore [] => "Brings back the remembered offset.";
    0xC3 reshape Reshape [Operand::Shape] => "Changes the mote's shape. No mote is drawn until one shows a new frame.";
    0xC4 ellipse_c4 = Ellipse [Operand::ELLIPSE] => "As `ellipse`.";
    0xC5 then Then [Operand::Row] => "Plays another effect when this one ends. The last call wins, and row 0 cancels.";
    0xC6 explode_start ExplodeStart [] => "Stands the mote 16 pixels out, 45 degrees on from the one before, for `explode`.";
    0xC7 explode Explode [] replays 1 => "Moves outwards to 112 pixels, back through the pictures of `implode`.";
    0xC8 loop Loop [Count("passes")] => "Repeats up to `next`; 0 is 256 passes. These loops do not nest.";
    0xC9 next Next [] => "Ends a `loop`.";
    0xCA frame_loop FrameLoop [Count("passes")] => "Repeats up to `next_frame`, showing frames one higher on each pass.";
    0xCB next_frame NextFrame [] => "Ends a `frame_loop`.";
    0xCC circle_start CircleStart [] => "Stands the mote on a circle of 24 pixels, for `circle` or `circle_step`.";
    0xCD circle Circle [] replays 1 => "Goes round the circle more and more slowly, until it stops.";
    0xCE fit_target FitTarget [] => "Shows frames 0-3 higher by the enemy target's width, behind the party.";
    0xCF sink Sink [] replays 1 => "Sinks an enemy target into the ground, then stops the next mote.";
    0xD0 jitter Jitter [Code("mask")] => "Gives each of the mote's first eight cells a random offset under this mask.";
    0xD1 brightness Brightness [Count("fifteenths")] => "Sets the brightness of the whole screen.";
    0xD2 layer Layer [Operand::LAYER] => "Draws the mote under or over the enemies.";
    0xD3 strike_show StrikeShow [] => "Shows the damage of the strike that this mote has claimed.";
    0xD4 strike_claim StrikeClaim [Operand::MASK] => "If it is this mote's turn, claims the next strike and masks its target.";
    0xD5 strike_mask StrikeMask [Operand::MASK] => "As `mask`, if this mote has claimed a strike.";
    0xD6 path_to_edge PathToEdge [] => "Lays a path from the caster to one of eight points on the far side.";
    0xD7 wave_strength WaveStrength [Count("strength")] => "Changes the strength of the wave, from 0 to 7.";
    0xD8 ripple_strength RippleStrength [Count("strength")] => "Changes the strength of the ripple, from 0 to 7.";
    0xD9 at_right_edge AtRightEdge [] => "Spreads motes 0-3 down the right edge.";
    0xDA mask_in_passing MaskInPassing [Operand::MASK] => "Mote n masks enemy n while it is level with it.";
    0xDB whirlwind_start WhirlwindStart [] => "Stacks the motes at the right edge, for `whirlwind`.";
    0xDC whirlwind Whirlwind [] => "Takes one quick step of a sideways swing.";
    0xDD surge_start SurgeStart [] => "Puts the mote at the right edge, for `surge`.";
    0xDE surge Surge [] => "Takes one slow step of a sideways swing.";
    0xDF under Under [] => "Draws the mote under the enemies.";
    0xE0 over Over [] => "Draws the mote over the enemies.";
    0xE1 drift_start DriftStart [] => "Puts each pair of motes at one of four points of the field, for `drift`.";
    0xE2 drift Drift [] => "Takes one step of a small sideways swing that a pair of motes shares.";
    0xE3 hop_start HopStart [] => "Gives motes 0-5 a height and a direction, for `hop`. Mote n's target becomes slot n.";
    0xE4 hop Hop [] => "Takes one step of a bounce.";
    0xE5 spawn Spawn [] => "Starts the first idle mote of 8-31 near this one.";
    0xE6 swing Swing [] => "Takes one step of a slow swing; pictures 0 and 2 face the two ways.";
    0xE7 swing_start SwingStart [] => "Starts a swing of 32 pixels about the present position.";
    0xE8 path_to_target PathToTarget [] => "Lays a path from here to the target, for the `leave` commands.";
    0xE9 leave_slowly LeaveSlowly [] replays 2 => "Follows a path away from its end at 4 pixels a step, with two pictures.";
    0xEA summon_move SummonMove [Operand::SUMMON_MOVE] => "Moves the summon.";
    0xEB summon_bounce SummonBounce [Operand::BOUNCE] => "Starts the summon bouncing, or takes one step of the bounce.";
    0xEC summon_glow SummonGlow [Operand::START_OR_STEP] => "Turns the summon white, or fades that by one step.";
    0xED flank Flank [Operand::START_OR_STEP] => "Swings motes 1 and 3 before the target, and 5 and 7 behind it.";
    0xEE mask_enemies MaskEnemies [Operand::MASK] => "Masks every living enemy, always cycling.";
    0xEF flutter Flutter [Operand::START_OR_STEP] => "Swings up and down ever more widely, with a random one of four pictures.";
    0xF0 cleave Cleave [] => "Shears the enemies in bands, then dissolves them all. All motes wait.";
    0xF1 ellipse Ellipse [Operand::ELLIPSE] => "Starts on a wide ellipse, or takes one step round it, with two pictures.";
    0xF2 flash Flash [Operand::FLASH] => "Adds a level of grey to the backdrop.";
    0xF3 summon_ghosts SummonGhosts [Operand::ON_OR_OFF] => "Switches the summon's after-images. No mote is drawn while they are on.";
    0xF4 leave Leave [] replays 1 => "Follows a path away from its end at 8 pixels a step.";
    0xF7 dissolve_caster DissolveCaster [Operand::DISSOLVE] => "As `dissolve`, on an enemy caster.";
    0xF8 skip_if_missed SkipIfMissed [] => "With no targets, skips to the next `mark`.";
    0xF9 enemy_map EnemyMap [Operand::MAP] => "Sets the size at which the enemy layer wraps round. It starts as 512x256.";
    0xFA enemy_scroll EnemyScroll [Operand::SCROLL, PIXELS] => "Moves all the enemies.";
    0xFB member Member [PIXELS, Operand::MEMBER_MOVE] => "Moves, hides or shows the party member in the target's slot.";
    0xFC acting = Nothing [Code("flag")] => "Sets the flag that hides the target member's status icon. It has no effect here.";
    0xFD sound Sound [Code("sound")] => "Starts a sound.";
    0xFE mark Mark [] => "Does nothing. `skip_if_missed` looks for it.";
    0xFF end End [] => "Ends one play of the body.";

    0xF500 sparkle_start SparkleStart [] => "As `path_start`, for `sparkle`.";
    0xF501 at_left_edge AtLeftEdge [] => "Spreads motes 0-3 down the left edge.";
    0xF502 at_target_f5 = AtTarget [] => "As `at_target`.";
    0xF503 at_caster AtCaster [] => "Puts the mote at the start of the path.";
    0xF504 halo_start HaloStart [] => "Stands the mote on one of two tilting rings, for `halo`.";
    0xF505 ellipse_f5 = Ellipse [Operand::ELLIPSE] => "As `ellipse`.";
    0xF506 roulette_start RouletteStart [] => "Chooses a random slot for the roulette cursor to start from.";
    0xF507 missile_start MissileStart [] => "Launches the lead missile away from its target, for `home`.";
    0xF508 trail_start TrailStart [] => "Launches a mote that trails the lead missile.";
    0xF509 missile_start_here MissileStartHere [] => "Launches a slow-turning lead missile that homes on the present position.";
    0xF50A trail_start_0a = TrailStart [] => "As `trail_start`.";
    0xF50B jet_start JetStart [] => "Puts the mote in a jet from the caster, for `jet`.";
    0xF50C beam_start BeamStart [] => "As `path_start`, for `beam`.";
    0xF50D whirl_start WhirlStart [] => "As `path_start`, on a circle of 48 pixels, for `whirl`.";
    0xF50E path_start_f5 = PathStart [] => "As `path_start`.";
    0xF50F whirlwind_start_left WhirlwindStartLeft [] => "As `whirlwind_start`, at the left edge.";
    0xF510 summon_center SummonCenter [] => "Puts the summon half way down the field.";
    0xF511 summon_glow_lead SummonGlowLead [] => "As `summon_glow step`, on mote 0 only.";
    0xF512 circle_pair_start CirclePairStart [] => "As `circle_start`, with motes 16-31 opposite motes 0-15.";
    0xF513 at_party_side AtPartySide [] => "Spreads motes 0-3 over the party's side.";
    0xF514 path_to_far_edge PathToFarEdge [] => "Lays a path from the caster to a random point of the target's edge, and goes there.";
    0xF515 path_to_ground PathToGround [] => "Lays a path from beside the caster to the target's height, for the `leave` commands.";
    0xF516 path_from_here PathFromHere [] => "Lays a path from here to the target, keeping the distance already gone.";
    0xF517 at_enemy_side AtEnemySide [] => "Spreads motes 0-3 over the enemies' side.";
    0xF518 step_aside StepAside [] => "Moves every mote but mote 0 80 pixels to the right.";
    0xF519 mirror_caster MirrorCaster [] => "Turns round the enemy in the caster's slot. All motes wait a frame.";
    0xF51A enemy_frames EnemyFrames [Count("frames")] => "Shows frames this much higher if the target is an enemy.";
    0xF51B orbit_start OrbitStart [] => "Starts the enemies sliding away, and the mote on an orbit, for `orbit`.";
    0xF51C whiten_start WhitenStart [] => "Resets the counter of `whiten`.";
    0xF51D enemies_to_target EnemiesToTarget [] => "Scrolls the enemy layer so that the caster stands above the target.";
    0xF51E enemies_back EnemiesBack [] => "Undoes `enemies_to_target`.";
    0xF51F credits_down = Nothing [] => "Moves down 32 pixels in the end credits. It has no effect in a battle.";
    0xF520 wobble Wobble [] => "Starts the backdrop wobbling. Nothing stops it.";
    0xF521 wake_if_target WakeIfTarget [Count("mote")] => "Switches mote n on if slot n is a target.";

    0xF600 sparkle Sparkle [] replays 4 => "Bobs quickly along the path at 8 pixels a step, counting for `sparkle_palette`.";
    0xF601 halo Halo [] => "Takes one step round a tilting, shrinking ring.";
    0xF602 ellipse_f6 = Ellipse [Operand::ELLIPSE] => "As `ellipse`.";
    0xF603 roulette_step RouletteStep [Code("mask")] => "Counts, and moves the cursor on when the count has none of these bits.";
    0xF604 roulette_settle RouletteSettle [] replays 1 => "Moves the cursor slowly on until it is on the first target.";
    0xF605 roulette_blink RouletteBlink [] => "Takes one step of blinking the cursor.";
    0xF606 roulette_hide RouletteHide [] => "Hides the cursor.";
    0xF607 home Home [] replays 1 => "Steers towards the target. The lead missile has a picture for each of eight headings.";
    0xF608 jet Jet [] => "Takes one step of a swaying jet; later motes lie further out and show later pictures.";
    0xF609 beam Beam [] => "Moves 12 pixels along the path, through six pictures.";
    0xF60A whirl Whirl [] replays 1 => "Circles along the path at 2 pixels a step. A bug can end the effect in mid-flight.";
    0xF60B fly_plain FlyPlain [] replays 2 => "Follows the path at 8 pixels a step.";
    0xF60C home_spinning HomeSpinning [] replays 1 => "As `home`, through four pictures.";
    0xF60D circle_step CircleStep [] => "Takes an eighth of a turn round the circle.";
    0xF60E sparkle_palette SparklePalette [Operand::Palette] => "As `alt_palette` on two of every three steps of `sparkle`.";
    0xF60F split Split [] => "For enemy targets, goes on after the next FF byte, where a second body must be.";
    0xF610 ellipse_10 = Ellipse [Operand::ELLIPSE] => "As `ellipse`.";
    0xF611 drag_party = Nothing [] => "Drags the targeted members left in one battle. It has no effect here.";
    0xF612 pull_away PullAway [] => "Pulls a party target to the far left, and blinks it out. All motes wait.";
    0xF613 tumble Tumble [] replays 1 => "Bobs along the path at 12 pixels a step, with a random one of four pictures.";
    0xF614 leave_growing LeaveGrowing [] replays 1 => "Follows a path away from its end at 2 pixels a step, up through five pictures.";
    0xF615 sink_alone SinkAlone [] replays 2 => "As `sink`, without stopping the next mote.";
    0xF616 creep Creep [] replays 1 => "Follows the path at 2 pixels a step, through four pictures.";
    0xF617 cycle_colors_lead CycleColorsLead [] => "As `cycle_colors`, on mote 0 only.";
    0xF618 orbit Orbit [] replays 6 => "Orbits through eight pictures, with white flashes, while the enemies slide away.";
    0xF619 whiten Whiten [] => "Makes the enemies one step whiter.";
    0xF61A unwhiten Unwhiten [] => "Makes the enemies one step less white.";
    0xF61B mask_enemies_lead MaskEnemiesLead [Operand::MASK] => "As `mask_enemies`, on mote 0 only.";
    0xF61C shadow_lead ShadowLead [Operand::SHADOW] => "As `shadow`, on mote 0 only.";
    0xF61D finale_shake_stop = Nothing [] => "Stops the last battle's shaking. It has no effect here.";
    0xF61E finale_shake = Nothing [Code("mask")] => "Sets the strength of the last battle's shaking. It has no effect here.";
    0xF61F white_flash WhiteFlash [] => "Flashes the backdrop white, fading over 15 frames.";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_found_by_its_code_and_by_its_mnemonic() {
        for opcode in &OPCODES {
            assert_eq!(Opcode::find(opcode.code), Some(opcode));
            assert_eq!(Opcode::named(opcode.mnemonic), Some(opcode));
        }
        assert_eq!((0..=u16::MAX).filter_map(Opcode::find).count(), OPCODES.len());
    }
}
