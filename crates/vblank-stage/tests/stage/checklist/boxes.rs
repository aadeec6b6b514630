use vblank_stage::{BoxKind, CollisionKind, Point, Rect, Stage};

use crate::support::*;

/// A body with everything at 0, 0, and an arm with everything at 20, 0.
const LIMBS: &str = "sprite body = s[0] { bounds 0, 0, 8, 8; hotspot tip 1, 2 }
    sprite arm = s[1] { bounds 20, 0, 8, 8; attack 20, 0, 8, 8; hurt 20, 0, 8, 8; hotspot tip 21, 2; hotspot elbow 20, 0 }
    sprite all = s[2] { bounds 0, 0, 8, 8; attack 0, 0, 8, 8; hurt 0, 0, 8, 8 }
    animation body { show body; hold }; animation arm { show arm; hold }; animation whole { show all; hold }
    object Limbed { play body; add arm }; object Block { play whole }\n";

fn collisions(stage: &Stage) -> Vec<(i32, CollisionKind, i32)> {
    stage
        .collisions()
        .iter()
        .map(|collision| (collision.actor.number(), collision.kind, collision.other.number()))
        .collect()
}

fn block_at(x: i32) -> Stage {
    after(1, &format!("{LIMBS}main {{ spawn Limbed; spawn Block at {x}, 0 }}"))
}

#[test]
fn b09_attack_and_hurt_tests_use_every_layer() {
    assert_eq!(collisions(&block_at(22)), [(1, CollisionKind::Hit, 2), (2, CollisionKind::Hit, 1)]);
}

#[test]
fn b10_main_bounds_come_from_the_primary_only() {
    assert_eq!(collisions(&block_at(4)), [(1, CollisionKind::Touch, 2)]);
    assert!(
        block_at(22).collisions().iter().all(|collision| collision.kind != CollisionKind::Touch)
    );
}

#[test]
fn b11_hotspots_come_from_the_primary_only() {
    assert_eq!(
        block_at(99).actor(FIRST).unwrap().hotspots().collect::<Vec<_>>(),
        [("tip", Point::new(1, 2))]
    );
}

#[test]
fn b36_mirrored_and_flipped_sprites_use_the_back_origin_on_each_axis() {
    for (variables, expected) in [
        ("x = 0", (-1, -2)),
        ("mirrored = 1", (-30, -2)),
        ("flipped = 1", (-1, -40)),
        ("mirrored = 1, flipped = 1", (-30, -40)),
    ] {
        let stage = after(
            1,
            &format!(
                "sprite f = s[0] {{ origin 1, 2; back 30, 40 }}; animation a {{ show f; hold }}; object O {{ play a }}; main {{ spawn O with {variables} }}"
            ),
        );
        assert_eq!(
            stage.sprites().next().unwrap().position,
            Point::new(expected.0, expected.1),
            "{variables}"
        );
    }
}

#[test]
fn b37_a_frame_has_one_main_box_and_any_number_of_the_others() {
    let stage = after(
        1,
        "sprite f = s[0] { bounds 0, 0, 1, 1; bounds 0, 0, 2, 2; attack 0, 0, 3, 3; attack 0, 0, 4, 4; hurt 0, 0, 5, 5; hurt 0, 0, 6, 6; hotspot p 0, 0; hotspot q 1, 1 }
         animation a { show f; hold }; object O { play a }; main { spawn O }",
    );
    let actor = stage.actor(FIRST).unwrap();
    let boxes: Vec<_> = actor.boxes().map(|(kind, rect)| (kind, rect.width)).collect();
    assert_eq!(
        boxes,
        [
            (BoxKind::Bounds, 2),
            (BoxKind::Attack, 3),
            (BoxKind::Attack, 4),
            (BoxKind::Hurt, 5),
            (BoxKind::Hurt, 6)
        ]
    );
    assert_eq!(actor.hotspots().count(), 2);
}

#[test]
fn b38_scripts_read_hotspots_and_edges_into_variables() {
    let script = "var edges[6]
        main {
            let it = spawn Limbed at 100, 50
            wait 1
            edges[0] = hotspot(tip, it).x; edges[1] = hotspot(tip, it).y
            edges[2] = bounds(it).left; edges[3] = bounds(it).top; edges[4] = bounds(it).right; edges[5] = bounds(it).bottom
        }";
    let stage = after(2, &format!("{LIMBS}{script}"));
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|index| stage.global(&format!("edges[{index}]")).unwrap()),
        [101, 52, 100, 50, 108, 58]
    );
}

#[test]
fn b49_an_offset_moves_boxes_and_hotspots_and_is_mirrored() {
    let placed = |mirrored| {
        let script = format!(
            "sprite f = s[0] {{ origin center; hurt 0, 0, 8, 8; hotspot p 4, 4 }}; animation a {{ show f; hold }}
             object O {{ var dx = 10; var dy = 1; play a offset dx, dy }}; main {{ spawn O with mirrored = {mirrored} }}"
        );
        let stage = after(1, &script);
        let actor = stage.actor(FIRST).unwrap();
        (actor.boxes().next().unwrap().1, actor.hotspot("p").unwrap())
    };
    assert_eq!(placed(0), (Rect::new(6, -3, 8, 8), Point::new(10, 1)));
    assert_eq!(placed(1), (Rect::new(-14, -3, 8, 8), Point::new(-10, 1)));
}

#[test]
fn b50_boxes_mirror_about_the_origin_and_touching_edges_do_not_collide() {
    let stage = after(
        1,
        "sprite f = s[0] { origin 2, 3; attack 5, 4, 6, 1; hotspot p 7, 4 }; animation a { show f; hold }
         object O { mirrored = 1; flipped = 1; play a }; main { spawn O }",
    );
    let actor = stage.actor(FIRST).unwrap();
    assert_eq!(
        (actor.boxes().next().unwrap().1, actor.hotspot("p")),
        (Rect::new(-9, -2, 6, 1), Some(Point::new(-5, -1)))
    );
    assert_eq!((collisions(&block_at(7)).len(), collisions(&block_at(8)).len()), (1, 0));
}
