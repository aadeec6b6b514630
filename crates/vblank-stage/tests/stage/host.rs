//! What the host starts between two ticks.

use vblank_stage::{Buttons, EventKind, Point, Snapshot, Stage};

use crate::support::*;

const GAME: &str = "var born = 0; animation idle { show s[0]; hold }; animation ouch { sound \"ouch\"; show s[1 to 2] for 2 }
    object O { var size = 0; play idle; on spawn { born += size }; on destroy { born = -1 } }; main { spawn O }";

#[test]
fn an_animation_shows_at_once_and_the_next_tick_reports_its_events() {
    let mut stage = after(1, GAME);
    stage.play(FIRST, "ouch").unwrap();
    assert_eq!(picture(&stage), "1");
    let stored: Snapshot =
        postcard::from_bytes(&postcard::to_allocvec(&stage.snapshot()).unwrap()).unwrap();
    let mut twin = Stage::new(stage.program());
    twin.restore(&stored).unwrap();
    for mut stage in [stage, twin] {
        let sounds = |stage: &Stage| {
            stage.events().filter(|event| event.kind == EventKind::Sound("ouch")).count()
        };
        assert_eq!(sounds(&stage), 0);
        assert_eq!(
            record(&mut stage, 2, |stage| (picture(stage), sounds(stage))),
            [("1".into(), 1), ("2".into(), 0)]
        );
    }
}

#[test]
fn a_new_actor_shows_at_once_and_its_handlers_see_what_the_host_sets() {
    let mut stage = after(1, GAME);
    let new = stage.spawn("O", Point::ZERO).unwrap();
    stage.set(new, "size", 7).unwrap();
    assert_eq!(picture(&stage), "0+0");
    stage.tick(Buttons::NONE);
    assert_eq!(stage.global("born"), Ok(7));
    stage.destroy(new).unwrap();
    assert_eq!(stage.global("born"), Ok(-1));
}
