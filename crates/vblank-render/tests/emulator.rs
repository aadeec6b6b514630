//! The renderer against pictures that an emulator drew.

mod common;

use common::{Recorded, data, picture};
use vblank_core::Point;

fn first_difference(json: &str, expected: &str) -> Option<String> {
    let drawn = vblank_render::draw(&serde_json::from_str::<Recorded>(json).unwrap().scene());
    let image = picture(expected);
    assert_eq!(drawn.size(), image.size());
    let mut points = (0..160).flat_map(|y| (0..240).map(move |x| Point::new(x, y)));
    let point = points.find(|&point| drawn.color(point) != image.color(point))?;
    Some(format!(
        "{expected} at {point:?}: want {:?}, got {:?}",
        image.color(point),
        drawn.color(point)
    ))
}

#[test]
fn all_120_scenes_match_to_the_pixel() {
    let scenes = std::fs::read_to_string(data("scenes.jsonl")).unwrap();
    let expected = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["expected"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let failures: Vec<String> =
        scenes.lines().filter_map(|line| first_difference(line, &expected(line))).collect();
    assert_eq!(scenes.lines().count(), 120);
    assert_eq!(failures, Vec::<String>::new());
}

#[test]
fn the_benchmark_draws_what_the_emulator_draws() {
    let scene = std::fs::read_to_string(data("bench/scene.json")).unwrap();
    assert_eq!(first_difference(&scene, "bench/with-budget.png"), None);
}
