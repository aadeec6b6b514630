//! Attacks, hit-stop, teams, held layers and parts.

use vblank_stage::{ActorId, BoxKind, Buttons, Files, Point, Program, Rect, Stage};

use crate::support::*;

const THIRD: ActorId = ActorId::from_number(3);
const BOXES: &str = "var hits = 0
    sprite blade = s[1] { attack 0, 0, 8, 8 }; sprite body = s[0] { hurt 0, 0, 8, 8 }
    animation cut { show blade; hold }; animation idle { show body; hold }
    object Victim { play idle; on hurt { hits += 1 } }\n";

fn script(name: &str, edits: &[(&str, &str)]) -> Program {
    load_edited(&format!("scripts/{name}.stage"), edits)
}

fn checked(name: &str) -> Vec<(&'static str, u32)> {
    findings(&*source(&Files::default(), data(&format!("scripts/{name}.stage"))))
}

fn hits(ticks: usize, script: &str) -> i32 {
    after(ticks, &format!("{BOXES}{script}")).global("hits").unwrap()
}

fn attack_box(stage: &Stage) -> Rect {
    stage.actor(FIRST).unwrap().boxes().find(|&(kind, _)| kind == BoxKind::Attack).unwrap().1
}

#[test]
fn each_run_of_an_animation_attacks_by_itself() {
    assert_eq!(played(&script("second-hit-lost", &[]), 10).global("hits"), Ok(2));
    let with = |command| {
        hits(
            9,
            &format!(
                "animation other {{ show blade; hold }}; object A {{ play cut; on spawn {{ wait 3; {command} }} }}; main {{ spawn A; spawn Victim }}"
            ),
        )
    };
    assert_eq!(["play cut", "play cut again", "add other", "play other"].map(with), [1, 2, 2, 2]);
    assert_eq!(
        hits(
            9,
            "animation long { loop { show blade for 1 } }; object A { play long }; main { spawn A; spawn Victim }"
        ),
        1
    );
}

#[test]
fn a_strike_hits_each_actor_once_and_the_next_hits_anew() {
    let count = |edits| played(&script("one-swing-hits-again", edits), 12).global("hits").unwrap();
    assert!(count(&[]) > 1);
    assert_eq!(count(&[("swing {", "swing { strike;")]), 1);
    let flurry = "animation flurry { repeat 3 { strike; show blade for 2; hide; wait 1; show blade for 2 } }; object A { play flurry }";
    assert_eq!(hits(20, &format!("{flurry}; main {{ spawn A; spawn Victim; spawn Victim }}")), 6);
}

#[test]
fn a_frozen_actor_skips_its_turns_and_can_still_be_hit() {
    let mut stage = stage("affine grow { frame 16, 0, 0, 9 }; var ticks = 0
        animation count { transform grow; show s[0 to 5] for 2 }; object O { vx = 256; play count; on tick { ticks += 1 } }
        main { let o = spawn O; wait 3; freeze 4 on o; freeze 1 on o }");
    let seen = record(&mut stage, 9, |stage| {
        let sprite = stage.sprites().next().unwrap();
        (
            sprite.position.x,
            sprite.frame,
            stage.global("ticks").unwrap(),
            sprite.pose.unwrap().x_scale.0,
        )
    });
    assert_eq!(seen[2..7], [(2, 1, 3, 304); 5]);
    assert_eq!(seen[7..], [(3, 1, 4, 320), (4, 2, 5, 336)]);
    assert_eq!(
        hits(4, "object A { play cut }; main { freeze (9) on (spawn Victim); wait 2; spawn A }"),
        1
    );
}

#[test]
fn allies_do_not_hit_each_other_and_a_shot_is_on_its_spawners_team() {
    let teams = |team| {
        hits(
            3,
            &format!(
                "object Shot {{ play cut }}; object Boss {{ team = 2; on spawn {{ spawn Shot }} }}; main {{ spawn Victim with team = {team}; spawn Boss }}"
            ),
        )
    };
    assert_eq!([0, 1, 2].map(teams), [1, 1, 0]);
}

#[test]
fn a_script_keeps_its_own_meaning_of_a_new_word() {
    let own = "object A { var team = 1; var parent = 77; var tint = 0; play cut }; object B { var team = 1; play idle; on hurt(contact) { hits += contact.team } }
        const palette = 2; var strike = 0; var include = 0
        function freeze(n) { hits += n }; function sqrt(n) { return 100 }; function distance() { return 1000 }
        main { spawn A; spawn B; strike = 5; freeze(10); hits += sqrt(4) + distance() }";
    assert_eq!(hits(2, own), 1111);
    let names = "const hotspot = 1; const slice = 2; sprite at = s[2] { origin hotspot, slice; hurt slice, 0, 1, 1 }; affine with { end }
        animation behind { show at; transform with; hold }; object extends { add behind }; main { spawn extends }";
    assert_film(names, "0");
}

#[test]
fn a_handler_knows_which_boxes_met_and_where() {
    let stage = after(3, "var seen[4]; sprite sword = s[1] { attack 0, 0, 6, 4 as tip }
        sprite boss = s[0] { hurt 0, 0, 8, 2 as eye; hurt 0, 0, 8, 8 as shell }
        animation a { show sword; hold }; animation b { show boss; hold }; object A { play a }
        object B { play b; on hurt { wait 1; seen[0] = contact.x; seen[1] = contact.y; seen[2] = contact.attack == tip; seen[3] = contact.hurt } }
        main { spawn A at 14, 20; spawn B at 10, 20 }");
    let [x, y, is_tip, hurt] =
        [0, 1, 2, 3].map(|index| stage.global(&format!("seen[{index}]")).unwrap());
    assert_eq!((x, y, is_tip, stage.program().name_of(hurt)), (16, 21, 1, Some("eye")));
}

#[test]
fn a_fast_shot_hits_the_first_thin_box_in_its_way() {
    let shot = |speed: &str, walls: &str| {
        hits(9, &format!(
        "sprite thin = s[0] {{ hurt 0, 0, 1, 8 }}; animation wall {{ show thin; hold }}; object Wall {{ play wall; on hurt {{ hits = 100 * contact.x + x }} }}
         object Shot {{ play cut; on hit {{ destroy }} }}; main {{ {walls}; spawn Shot with {speed} }}"))
    };
    assert_eq!(shot("vx = 256 * 50", "spawn Wall at 40, 0; spawn Wall at 20, 0"), 2020);
    assert_eq!(shot("vx = -256 * 50", "spawn Wall at -70, 4") % 100, -70);
    assert_eq!(shot("vx = 256 * 50, vy = 256 * 50", "spawn Wall at 40, 0"), 0);
    assert_eq!(shot("vx = 256 * 50, vy = 256 * 50", "spawn Wall at 25, 22") % 100, 25);
    assert_eq!(
        shot("vx = 0", "spawn Wall at 30, 0 with vx = -256 * 50").rem_euclid(100) - 100,
        -20
    );
    // Setting a position is a leap, and no movement.
    assert_eq!(
        hits(
            3,
            "object A { play cut; on tick { x += 50 } }; main { spawn A; spawn Victim at 70, 0 }"
        ),
        0
    );
}

#[test]
fn a_fault_stops_only_that_run_of_on_tick() {
    let mut stage = Stage::new(&script("tick-stays-dead", &[]));
    let faults = (0..9)
        .map(|_| {
            stage.tick(Buttons::NONE);
            stage.faults().len()
        })
        .sum::<usize>();
    assert!(faults > 0);
    assert_eq!(stage.global("turns"), Ok(9));
}

#[test]
fn an_animation_runs_once_at_each_offset() {
    let layers = |more| {
        played(&script("two-orbs", &[("right, level }", more)]), 2)
            .sprites()
            .map(|sprite| sprite.position.x)
            .collect::<Vec<_>>()
    };
    assert_eq!(layers("right, level; add orb offset left, level }"), [42, 22, 62]);
    assert_eq!(layers("right, level; stop orb }"), [42]);
    assert_eq!(layers("right, level; play orb offset right, level }"), [62]);
}

#[test]
fn a_smooth_switch_between_plain_loops_wraps_the_frame_number() {
    let program = script("smooth-unequal", &[]);
    assert_eq!(
        (film(&mut Stage::new(&program), 9).as_str(), program.problems()),
        ("0 0 1 1 2 2 7 7 4", &[][..])
    );
}

#[test]
fn a_held_layer_stays_on_its_hotspot() {
    let mut stage = Stage::new(&script("held-sword", &[("offset hand_x, hand_y", "at hand")]));
    let seen = record(&mut stage, 6, |stage| {
        (attack_box(stage).corner(), stage.actor(FIRST).unwrap().hotspot("hand").unwrap())
    });
    let (low, high, mirrored) = (Point::new(54, 46), Point::new(57, 54), Point::new(43, 54));
    let left = (mirrored - Point::new(1, 0), mirrored);
    assert_eq!(seen, [(low, low), (low, low), (high, high), (high, high), left, left]);
}

#[test]
fn a_layer_behind_is_drawn_first_and_is_not_the_primary() {
    let stage = played(
        &script("primary-behind", &[("play tails; add body", "play body; add tails behind")]),
        3,
    );
    let layers: Vec<_> =
        stage.actor(FIRST).unwrap().layers().map(|layer| layer.animation).collect();
    assert_eq!(
        (layers, stage.global("touched"), stage.global("hand_x")),
        (vec!["tails", "body"], Ok(1), Ok(27))
    );
    assert_eq!(picture(&stage), "7+0+0");
}

#[test]
fn boxes_and_hotspots_turn_with_the_picture_when_asked() {
    let turned = |command| {
        let stage = played(&script("turn-leaves-boxes", &[("transform quarter", command)]), 2);
        (attack_box(&stage), stage.actor(FIRST).unwrap().hotspot("muzzle").unwrap())
    };
    assert_eq!(turned("transform quarter"), (Rect::new(28, 28, 8, 16), Point::new(35, 31)));
    assert_eq!(
        turned("transform quarter with boxes"),
        (Rect::new(12, 20, 16, 8), Point::new(15, 21))
    );
    assert_eq!(
        turned("mirrored = 1; transform quarter with boxes"),
        (Rect::new(12, 20, 16, 8), Point::new(25, 21))
    );
    // A quarter turn clockwise points down.
    assert_eq!(
        turned("radius = atan2(5, 0); play gun angle radius"),
        (Rect::new(12, 44, 16, 8), Point::new(25, 51))
    );
}

#[test]
fn a_part_follows_freezes_and_dies_with_its_parent() {
    let mut stage = stage("var destroyed = 0; object Boss { vx = 256 }
        object Arm { offset_x = 10; offset_y = -2; on destroy { destroyed += offset_x } }
        main { let boss = spawn Boss at 50, 50; let arm = spawn Arm with parent = boss; spawn Arm with parent = arm
            wait 2; boss.mirrored = 1; wait 1; freeze 5 on boss; wait 1; destroy boss }");
    let seen = record(&mut stage, 5, |stage| {
        stage.actor(THIRD).map(|hand| (hand.position().x, hand.position().y, hand.frozen()))
    });
    assert_eq!(
        seen,
        [Some((70, 46, 0)), Some((71, 46, 0)), Some((32, 46, 0)), Some((32, 46, 4)), None]
    );
    assert_eq!((stage.actors().count(), stage.global("destroyed")), (0, Ok(20)));
}

#[test]
fn parents_in_a_circle_are_a_fault_and_on_destroy_cannot_wait() {
    let mut stage = stage("object O { }; main { let o = spawn O; o.parent = o }");
    stage.tick(Buttons::NONE);
    assert_eq!(stage.faults().len(), 1);
    run(&mut stage, 2);
    assert_eq!(
        problems("function f() { wait 1 }; object O { on destroy { f() } }"),
        [("misuse", 1)]
    );
}

#[test]
fn check_finds_a_variable_that_the_other_actor_may_lack() {
    assert_eq!(checked("spike-has-no-damage"), [("other-lacks-variable", 9)]);
    let found = |old, new| script("spike-has-no-damage", &[(old, new)]).problems().len();
    assert_eq!(found("{ hp -= other.damage }", "{ if other is Shot { hp -= other.damage } }"), 0);
    assert_eq!(found("Spike { play harm }", "Spike { play stand }"), 0);
    assert_eq!(
        found(
            "{ hp -= other.damage } }",
            "{ take(other) } }; function take(from) { hp -= from.damage }"
        ),
        1
    );
}

#[test]
fn check_finds_a_layer_that_is_restarted_in_every_tick() {
    assert_eq!(checked("stuck-layer"), [("stuck-layer", 5)]);
    let found = |commands| {
        findings(&*written(&format!("art s = \"slime.png\" {{ grid 24, 20 }}; animation body {{ show s[0]; hold }}
        animation fire {{ loop {{ show s for 2 }} }}; object O {{ on tick {{ {commands} }} }}; main {{ spawn O }}"))).len()
    };
    assert_eq!(found("if x == 0 { play body; add fire }"), 1);
    assert_eq!(found("if pressed a { play body }; add fire"), 0);
    assert_eq!(found("play fire; add body"), 0);
}

#[test]
fn check_finds_a_status_objects_frame_that_is_replaced_at_once() {
    assert_eq!(checked("status-two-shows"), [("vanishing-frame", 3), ("vanishing-frame", 4)]);
    let found = |commands| problems(&format!("status S {{ on tick {{ {commands} }} }}")).len();
    assert_eq!(
        [
            "show s[0]; if x { show s[1] }",
            "show s[0] for 1; show s[1]",
            "for i in 0 to 2 { show s[0] at 9 * i, 0 }"
        ]
        .map(found),
        [0, 0, 1]
    );
}
