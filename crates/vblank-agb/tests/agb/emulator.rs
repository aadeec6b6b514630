//! The video against pictures that an emulator drew.

use vblank_agb::Layers;
use vblank_core::Pixels;

use crate::recorded::{Recorded, data, picture};

fn first_difference(json: &str, expected: &str) -> Option<String> {
    let drawn = serde_json::from_str::<Recorded>(json).unwrap().screen().pixels(Layers::all());
    let image = picture(expected);
    let Pixels::Rgba(wanted) = image.pixels() else { panic!("{expected} has a palette") };
    assert_eq!(drawn.len(), wanted.len());
    let at = drawn.iter().zip(wanted).position(|(got, want)| got != want)?;
    Some(format!(
        "{expected} at {}, {}: want {:?}, got {:?}",
        at % 240,
        at / 240,
        wanted[at],
        drawn[at]
    ))
}

#[test]
fn all_120_scenes_match_to_the_pixel() {
    let scenes = std::fs::read_to_string(data("scenes.jsonl")).unwrap();
    let failure = |line: &str| {
        first_difference(
            line,
            line.parse::<serde_json::Value>().unwrap()["expected"].as_str().unwrap(),
        )
    };
    assert_eq!(scenes.lines().count(), 120);
    assert_eq!(scenes.lines().filter_map(failure).collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn the_benchmark_draws_what_the_emulator_draws() {
    let scene = std::fs::read_to_string(data("bench/scene.json")).unwrap();
    assert_eq!(first_difference(&scene, "bench/with-budget.png"), None);
}
