use vblank_stage::{Buttons, Program, Stage};

use crate::support::*;

/// It spawns, destroys, switches, transforms and collides all the time.
#[test]
fn a_steady_tick_and_a_rollback_allocate_nothing() {
    let mut stage = Stage::new(&Program::load(example("meadow.stage")).unwrap());
    let mut snapshot = stage.snapshot();
    let mut play = |stage: &mut Stage| {
        let (mut sprites, mut events) = (0, 0);
        for _ in 0..1500 {
            stage.snapshot_into(&mut snapshot);
            stage.tick(Buttons::LEFT);
            stage.restore(&snapshot).unwrap();
            stage.tick(Buttons::NONE);
            sprites +=
                stage.sprites().count() + stage.actors().flat_map(|actor| actor.boxes()).count();
            events += stage.events().count() + usize::from(stage.hash() == 0);
        }
        assert!(sprites > 1500 && events > 10);
    };
    play(&mut stage);
    assert_eq!(allocation_counter::measure(|| play(&mut stage)).count_total, 0);
}

#[test]
fn the_fight_allocates_nothing_once_it_has_been_played() {
    let mut stage = Stage::new(&fight());
    let (start, mut snapshot) = (stage.snapshot(), stage.snapshot());
    let mut play = |stage: &mut Stage| {
        stage.restore(&start).unwrap();
        for _ in 0..1200 {
            stage.tick(Buttons::NONE);
            stage.snapshot_into(&mut snapshot);
            assert!(stage.sprites().count() > 5 && stage.hash() != 0);
        }
    };
    play(&mut stage);
    assert_eq!(allocation_counter::measure(|| play(&mut stage)).count_total, 0);
}
