//! Who meets whom, and what their handlers hear.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use vblank_stage::{BoxKind, Buttons, CollisionKind, ErrorKind, Point, Stage};

use crate::support::*;

const DUEL: &str = r#"sprite blade = s[0] { attack 0, 0, 8, 8; attack 1, 1, 8, 8 }; sprite flesh = s[1] { hurt 0, 0, 8, 8 }
    animation blade { show blade; hold }; animation flesh { show flesh; hold }
    object Target { play flesh; on hurt(by) { emit "hurt", by.damage } }
"#;

#[test]
fn handlers_run_once_when_an_overlap_begins() {
    let script = format!(
        "{DUEL}object Sword {{ var damage = 7; play blade }}; main {{ spawn Target; let it = spawn Sword; wait 2; it.x = 50; wait 1; it.x = 0 }}"
    );
    let seen = record(&mut stage(&script), 4, |stage| {
        (emitted(stage), stage.collisions().iter().map(|collision| collision.began).collect())
    });
    assert_eq!(
        seen,
        [(vec![7], vec![true]), (vec![], vec![false]), (vec![], vec![]), (vec![7], vec![true])]
    );
}

#[test]
fn a_bullet_that_destroys_itself_hurts_one_target() {
    let script = format!(
        "{DUEL}object Bullet {{ var damage = 3; play blade; on hit {{ destroy }} }}; main {{ spawn Target; spawn Target; spawn Bullet }}"
    );
    assert_eq!(emitted(&after(1, &script)), [3]);
}

#[test]
fn status_objects_collide_with_nothing() {
    assert_eq!(after(1, &format!("{DUEL}status Icon {{ var damage = 0; play blade }}; main {{ spawn Target; spawn Icon }}")).collisions(), []);
}

#[test]
fn a_script_can_test_boxes_itself() {
    let script = format!(
        r#"{DUEL}object Sword {{ var damage = 0; play blade }}
        main {{ let a = spawn Target; let b = spawn Sword; wait 1; emit "e", overlaps(b.attack, a.hurt); emit "e", overlaps(a.attack, b.hurt) }}"#
    );
    assert_eq!(emitted(&after(2, &script)), [1, 0]);
}

#[test]
fn a_heap_of_actors_is_a_fault_and_not_a_hang() {
    let mut stage = stage(
        "sprite f = s[0] { bounds 0, 0, 8, 8 }; animation a { show f; hold }; object O { play a }; main { repeat 4000 { spawn O } }",
    );
    stage.tick(Buttons::NONE);
    assert_eq!(stage.faults()[0].error().kind(), ErrorKind::TooMany);
}

fn by_brute_force(stage: &Stage) -> Vec<(i32, i32, CollisionKind)> {
    let boxes: Vec<_> = stage
        .actors()
        .flat_map(|actor| actor.boxes().map(move |(kind, rect)| (actor.id().number(), kind, rect)))
        .collect();
    let pairs = boxes.iter().flat_map(|one| boxes.iter().map(move |other| (one, other)));
    let overlapping = pairs.filter(|(one, other)| !one.2.intersection(other.2).is_empty());
    let mut found: Vec<_> = overlapping
        .filter_map(|(&(a, one, _), &(b, other, _))| match (one, other) {
            (BoxKind::Attack, BoxKind::Hurt) if a != b => Some((a, b, CollisionKind::Hit)),
            (BoxKind::Bounds, BoxKind::Bounds) if a < b => Some((a, b, CollisionKind::Touch)),
            _ => None,
        })
        .collect();
    found.sort();
    found.dedup();
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_grid_finds_what_testing_every_pair_finds(
        sides in vec(prop_oneof![1..40, 15..18, 31..34, 1..700], 6 * 4),
        places in vec((0..4, -90..90, -90..90), 1..40),
        far in prop_oneof![Just(0), Just(i32::MAX - 60), Just(i32::MIN + 60)],
    ) {
        let types = sides.chunks(6).zip(0..).map(|(s, n)| format!(
            "sprite f{n} = s[0] {{ bounds 0, 0, {}, {}; attack -3, 1, {}, {}; hurt 2, -5, {}, {} }}; animation a{n} {{ show f{n}; hold }}; object T{n} {{ play a{n} }}\n",
            s[0], s[1], s[2], s[3], s[4], s[5],
        ));
        let mut stage = stage(&types.collect::<String>());
        for (kind, x, y) in places {
            stage.spawn(&format!("T{kind}"), Point::new(x, y) + Point::new(far, 0)).unwrap();
        }
        run(&mut stage, 1);
        let found: Vec<_> = stage.collisions().iter().map(|found| (found.actor.number(), found.other.number(), found.kind)).collect();
        prop_assert_eq!(found, by_brute_force(&stage));
    }
}
