//! A motion as people describe it, and as the game stores it.

use std::fmt::{self, Write};
use std::str::FromStr;

use vblank_core::{Diagnostic, Rule, Scale};

use super::fit::{Run, fit};
use crate::format::AffineCmd;
use crate::player::Pose;
use crate::rules::SCALE_THROUGH_ZERO;

const ROUNDED: Rule = Rule::note("rounded", "the hardware cannot hold a value exactly");
/// A thousand turns.
const MAX_DEGREES: f64 = 360_000.0;

/// How a [`Motion`] spreads its change over its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// At one speed.
    #[default]
    Linear,
    /// Gathering speed.
    EaseIn,
    /// Losing speed.
    EaseOut,
    /// Gathering speed, then losing it.
    EaseInOut,
}

impl Curve {
    /// Every curve.
    pub const ALL: &[Self] = &[Self::Linear, Self::EaseIn, Self::EaseOut, Self::EaseInOut];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::EaseIn => "ease-in",
            Self::EaseOut => "ease-out",
            Self::EaseInOut => "ease-in-out",
        }
    }

    /// The share of the way that is gone after a share of the time.
    pub fn progress(self, time: f64) -> f64 {
        match self {
            Self::Linear => time,
            Self::EaseIn => time * time,
            Self::EaseOut => time * (2.0 - time),
            Self::EaseInOut => time * time * (3.0 - 2.0 * time),
        }
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Curve {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|curve| curve.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names: Vec<&str> = Self::ALL.iter().map(|curve| curve.name()).collect();
                Rule::FAILED.report(format!("the curves are {}", names.join(", ")))
            },
        )
    }
}

/// A change of scale and a turn, made together.
///
/// ```
/// use vblank_gba::{AffineCmd, Motion};
///
/// let mut motion = Motion::new(16);
/// motion.scale = (1.0, 2.0);
/// motion.degrees = -90.0;
/// let commands = motion.ease()?.commands;
/// assert_eq!(commands[1..], [AffineCmd::frame(16, 16, -4, 16), AffineCmd::END]);
/// # Ok::<(), vblank_core::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The scale on frame 0 and on the last frame; 1 is life size.
    pub scale: (f64, f64),
    /// How far it turns counter-clockwise.
    pub degrees: f64,
    /// The number of the frame on which it lands.
    pub frames: u32,
    /// How it gets there.
    pub curve: Curve,
}

/// The commands of a [`Motion`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eased {
    /// The motion that they play, which is the one asked for with its values rounded.
    pub motion: Motion,
    /// One that sets the starting pose, the steps, and END.
    pub commands: Vec<AffineCmd>,
    /// What was rounded, and what the hardware will draw badly.
    pub notes: Vec<Diagnostic>,
}

impl Motion {
    /// Ten minutes, which still fits the 256 commands that the engine can reach.
    pub const MAX_FRAMES: u32 = 36_000;

    /// Standing still at life size.
    pub fn new(frames: u32) -> Self {
        Self { scale: (1.0, 1.0), degrees: 0.0, frames, curve: Curve::Linear }
    }

    /// A few commands that show the starting scale on frame 0 and land exactly on the last frame.
    pub fn ease(self) -> Result<Eased, Diagnostic> {
        self.refuse_nonsense()?;
        let mut notes = Vec::new();
        let [from, to] = [self.scale.0, self.scale.1].map(|scale| hold_scale(scale, &mut notes));
        let turn = hold_turn(self.degrees, &mut notes);
        notes.dedup();

        let time = |frame| f64::from(frame) / f64::from(self.frames);
        let progress: Vec<f64> =
            (0..=self.frames).map(|frame| self.curve.progress(time(frame))).collect();
        let mut commands = vec![AffineCmd::frame(from.0, from.0, 0, 0)];
        let (mut scale, mut angle) = (i64::from(from.0), 0);
        let mut undrawable = (!Pose::can_draw(from)).then_some((0, from));
        let mut frame = 0;
        for Run { steps: [grow, spin], frames } in fit([i64::from(to.0) - scale, turn], &progress) {
            // A larger step would be taken for a LOOP, JUMP or END, so such frames set the pose.
            let leaps = grow.abs() > AffineCmd::MAX_X_SCALE.into();
            for _ in 0..frames {
                (scale, angle, frame) = (scale + grow, angle + spin, frame + 1);
                let now = Scale(scale as i16);
                undrawable = undrawable.or((!Pose::can_draw(now)).then_some((frame, now)));
                commands.extend(leaps.then(|| AffineCmd::frame(now.0, now.0, angle as i8, 0)));
            }
            commands.extend(
                (!leaps)
                    .then(|| AffineCmd::frame(grow as i16, grow as i16, spin as i8, frames as u8)),
            );
        }
        commands.push(AffineCmd::END);

        notes.extend(undrawable.map(|(frame, Scale(scale))| {
            let message = format!("the scale is {scale}/256 on frame {frame}, which the hardware draws as a block or streak");
            SCALE_THROUGH_ZERO.report(message).with_help("a scale of 1/64 is as good as invisible")
        }));
        let motion =
            Self { scale: (from.factor(), to.factor()), degrees: degrees_of(turn), ..self };
        Ok(Eased { motion, commands, notes })
    }

    fn refuse_nonsense(self) -> Result<(), Diagnostic> {
        let why = if !(1..=Self::MAX_FRAMES).contains(&self.frames) {
            format!("a motion lasts from 1 to {} frames, not {}", Self::MAX_FRAMES, self.frames)
        } else if !(self.scale.0.is_finite() && self.scale.1.is_finite()) {
            "a scale must be a finite number".to_owned()
        } else if !(-MAX_DEGREES..=MAX_DEGREES).contains(&self.degrees) {
            format!("a turn is at most {MAX_DEGREES} degrees either way")
        } else {
            return Ok(());
        };
        Err(Rule::FAILED.report(why))
    }
}

fn hold_scale(wanted: f64, notes: &mut Vec<Diagnostic>) -> Scale {
    let held = Scale(((wanted * 256.0).round() as i16).min(AffineCmd::MAX_X_SCALE));
    if held.factor() != wanted {
        let (factor, steps) = (held.factor(), held.0);
        notes.push(ROUNDED.report(format!("scale {wanted} is rounded to {factor} ({steps}/256), the nearest that the hardware can hold")));
    }
    held
}

fn hold_turn(wanted: f64, notes: &mut Vec<Diagnostic>) -> i64 {
    let steps = (wanted * 256.0 / 360.0).round() as i64;
    let held = degrees_of(steps);
    if held != wanted {
        notes.push(ROUNDED.report(format!("{wanted} degrees is rounded to {held} ({steps}/256 of a turn), the nearest that the hardware can hold")));
    }
    steps
}

fn degrees_of(steps: i64) -> f64 {
    steps as f64 * 360.0 / 256.0
}

impl Eased {
    /// The definition of a C array called `name` that holds the commands.
    pub fn to_c(&self, name: &str) -> Result<String, Diagnostic> {
        if !vblank_cdata::is_identifier(name) {
            let error = Rule::FAILED.report(format!("`{name}` cannot be the name of a C array"));
            return Err(error.with_help("use letters, digits and `_`, and start with a letter"));
        }
        let Motion { scale: (from, to), degrees, frames, curve } = self.motion;
        let mut text = format!(
            "// Scale {from} to {to} and a turn of {degrees} degrees, {curve}, landing on frame {frames}.\n\
             static const union AffineAnimCmd {name}[] =\n{{\n"
        );
        for command in &self.commands {
            _ = writeln!(text, "    {command},");
        }
        Ok(text + "};\n")
    }
}
