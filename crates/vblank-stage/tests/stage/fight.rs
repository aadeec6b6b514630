//! The example fight.

use std::collections::BTreeSet;

use vblank_stage::{Buttons, CollisionKind, Files, Stage};

use crate::support::*;

#[test]
fn the_autopilot_sees_both_phases_and_wins_and_no_monster_hits_another() {
    let mut stage = Stage::new(&fight());
    assert_eq!(stage.program().problems(), []);
    let (mut animations, mut attackers) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..1500 {
        run(&mut stage, 1);
        assert_eq!(stage.actor(FIRST).unwrap().layers().count(), 3, "body, cape and sword");
        animations.extend(
            stage.actors().flat_map(|actor| actor.layers()).map(|layer| layer.animation.to_owned()),
        );
        for hit in stage.collisions().iter().filter(|hit| hit.kind == CollisionKind::Hit) {
            assert!(hit.actor == FIRST || hit.other == FIRST);
            attackers.extend(stage.actor(hit.actor).map(|actor| actor.type_name().to_owned()));
        }
    }
    assert!(
        ["slash", "rise", "thrust", "punch", "second_phase", "glint", "collapse"]
            .iter()
            .all(|&name| animations.contains(name)),
        "{animations:?}"
    );
    assert!(attackers.len() >= 2 && stage.get(FIRST, "health").unwrap() > 0, "{attackers:?}");
}

#[test]
fn each_blow_of_the_combo_lands_once() {
    let mut stage = Stage::empty(&fight());
    let [_, boss] = [("Hero", 150), ("Golem", 190)]
        .map(|(kind, x)| stage.spawn(kind, vblank_stage::Point::new(x, 124)).unwrap());
    stage.tick(Buttons::NONE);
    stage.play(boss, "golem.idle").unwrap();
    let mut blows = Vec::new();
    for tick in 0..70 {
        stage.tick(if tick % 2 == 0 && tick < 40 { Buttons::A } else { Buttons::NONE });
        let hit = stage.collisions().iter().filter(|hit| hit.began && hit.other == boss);
        blows.extend(hit.map(|_| stage.get(FIRST, "damage").unwrap()));
    }
    assert_eq!(blows, [2, 3, 6]);
}

#[test]
fn each_attack_has_its_frame_data() {
    let fight = source(&Files::default(), example("../fight/fight.stage"));
    let data = |name| clip(&*fight, name).tables().remove(0).rows.remove(0).join(" ");
    assert_eq!(["slash", "rise", "thrust"].map(data), ["5 4 13 22", "4 4 13 21", "9 6 17 32"]);
}
