use std::io::Write;

use vblank_gba::{Curve, Motion};

use crate::console;
use crate::outcome::{Outcome, Result};

/// Print the C array for a Game Boy Advance sprite that scales or turns
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  vblank ease --scale 0.5..2 --rotate -90 --frames 20 --curve ease-out"
)]
pub(crate) struct Ease {
    /// The scale on frame 0 and on frame N; 1 is life size, and fractions like 2/3 will do
    #[arg(long, value_name = "A..B", default_value = "1..1", value_parser = range, allow_hyphen_values = true)]
    scale: (f64, f64),

    /// How far to turn counter-clockwise
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true)]
    rotate: f64,

    /// The frame on which it lands
    #[arg(long, value_name = "N")]
    frames: u32,

    /// linear, ease-in, ease-out or ease-in-out
    #[arg(long, default_value_t)]
    curve: Curve,

    /// The name of the array
    #[arg(long, value_name = "SYMBOL", default_value = "sAffineAnim_Ease")]
    name: String,
}

impl Ease {
    pub(crate) fn run(self) -> Result {
        let mut motion = Motion::new(self.frames);
        (motion.scale, motion.degrees, motion.curve) = (self.scale, self.rotate, self.curve);
        let eased = motion.ease()?;
        let array = eased.to_c(&self.name)?;
        console::report(&eased.notes);
        let mut out = console::results();
        out.write_all(array.as_bytes())?;
        Outcome::Done.after(out.flush())
    }
}

fn range(text: &str) -> std::result::Result<(f64, f64), &'static str> {
    let number = |text: &str| {
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        Some(top.trim().parse::<f64>().ok()? / bottom.trim().parse::<f64>().ok()?)
    };
    let ends = text.split_once("..").and_then(|(from, to)| number(from).zip(number(to)));
    ends.ok_or("write two scales with `..` between them, such as 0.5..2")
}
