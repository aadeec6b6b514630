//! Plays a recorded input, and prints the state's hash after each tick. Every host must print the same.
//!
//! `cargo run -p vblank-stage --example replay examples/fight/fight.stage examples/recording.txt`
//!
//! A recording has one number for each tick: the bits of the first pad's buttons.

use vblank_stage::{Buttons, Program, Stage};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [script, recording] = <[String; 2]>::try_from(std::env::args().skip(1).collect::<Vec<_>>())
        .map_err(|_| "give a script and a recording")?;
    let mut stage = Stage::new(&Program::load(script)?);
    stage.set_global("autoplay", 0)?;
    for buttons in std::fs::read_to_string(recording)?.split_whitespace() {
        stage.tick(Buttons::from_bits(buttons.parse()?));
        println!("{:016x}", stage.hash());
    }
    Ok(())
}
