//! Scrolls, fades, moving layers and door triggers.

use serde_json::json;
use vblank_core::{Point, Rgba, Tint};

use super::rooms::{FLOOR, assemble, entity, hero, play, timed_sounds};
use crate::adapter::run::Run;
use crate::field::{Door, MovingLayer, ViewSettings};
use crate::{Segment, Vec3};

fn directed(script: &str) -> Vec<Run> {
    let director = entity("director", "", &format!("script 3 / {script} / RET"));
    play(
        &[hero(), director, entity("cue", "REQ director, 3, 1", ""), FLOOR.into()].concat(),
        json!({"from": [0, 0]}),
    )
}

#[test]
fn a_scroll_takes_its_frames_and_scrlw_waits_for_it() {
    let frames = directed("SCR2D 0, 0 / WAIT 1 / SCR2DL 40, -20, 10 / SCRLW / SOUND 1, 0");
    assert_eq!(
        [6, 11].map(|frame| frames[frame].player().scenery.scroll.centre),
        [Point::new(-20, 10), Point::new(-40, 20)]
    );
    assert_eq!(timed_sounds(&frames), [(12, 1)]);
}

#[test]
fn a_fade_darkens_by_its_speed_and_fadew_waits_for_it() {
    let frames = directed("FADE 0, 0, 0, 17, 2, 0 / FADEW / SOUND 1, 0");
    let tint = |frame: usize| frames[frame].player().scenery.fade.tint();
    assert_eq!(
        [tint(4), tint(15)],
        [85, 255].map(|by| Some(Tint::Subtract(Rgba::rgb(by, by, by))))
    );
    assert_eq!(timed_sounds(&frames), [(15, 1)]);
}

#[test]
fn a_layer_scrolls_in_sixteenths_and_lags_by_its_parallax() {
    let frames = directed("BGSCR 3, 24, -16 / WAIT 20");
    let settings = MovingLayer { wrap: [320, 240], scroll: [0; 2], parallax: [128, 0] };
    assert_eq!(
        frames[9].player().scenery.layers[1].centre(&settings, Point::new(100, 100)),
        Point::new(65, -10)
    );
}

#[test]
fn the_view_keeps_to_its_range_and_its_diagonal() {
    let view =
        ViewSettings { range: [-260, -220, 260, 220], diagonal: 1, ..ViewSettings::default() };
    assert_eq!(view.clamp(Point::new(500, -500)), Point::new(100, -100));
    assert_eq!(view.onto_diagonal(Point::new(100, -100)), Point::ZERO);
}

#[test]
fn a_door_trigger_switches_a_state_and_undoes_that_by_its_behaviour() {
    // Before the door, in its zone, and past it on the side where `side` is 1.
    let expected = [[0, 4, 4], [4, 0, 0], [0, 4, 0], [4, 0, 4], [0, 4, 4], [4, 0, 0]];
    for (behaviour, expected) in (0..).zip(expected) {
        let mut field = assemble(&(hero() + FLOOR)).field;
        let ends = Segment { a: Vec3::new(-100, 0, 0), b: Vec3::new(100, 0, 0) };
        field.doors.push(Door { ends, group: 7, state: 2, behaviour });
        let keys = json!({"from": [0, -80], "input": [{"buttons": ["up"], "repeat": 40}]});
        let mut run = Run::new(field, &serde_json::from_value(keys).unwrap()).unwrap();
        let states = [2, 15, 23].map(|frames| {
            (0..frames).for_each(|_| run.tick(None));
            run.player().scenery.states[7]
        });
        assert_eq!(states, expected, "behaviour {behaviour}");
    }
}
