//! An affine animation, an effect and a line behave inside a stage as they do alone.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use vblank_ff7::{
    Direction, Rules, Segment, Vec3,
    line::{Line, Owner, Slot, Walker},
};
use vblank_gba::{AffineChannel, AffineCmd};
use vblank_stage::{Buttons, EventKind, Files, Point, Pose, Stage};

use crate::support::*;

fn pose(stage: &Stage) -> Option<Pose> {
    stage.sprites().next()?.pose
}

fn affine_command() -> impl Strategy<Value = (String, AffineCmd)> {
    prop_oneof![
        4 => (-40..300_i16, -40..300_i16, any::<i8>(), 0..6_u8)
            .prop_map(|(x, y, turn, ticks)| (format!("frame {x}, {y}, {turn}, {ticks}"), AffineCmd::frame(x, y, turn, ticks))),
        1 => (0..3_u16).prop_map(|count| (format!("loop {count}"), AffineCmd::repeat(count))),
        1 => Just(("jump 0".into(), AffineCmd::jump(0))),
    ]
}

const HANDLERS: [&str; 6] = ["ok", "push", "cross", "inside", "enter", "leave"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_affine_animation_plays_on_a_layer_as_it_does_alone(written in vec(affine_command(), 1..6)) {
        let (lines, mut commands): (Vec<String>, Vec<AffineCmd>) = written.into_iter().unzip();
        commands.push(AffineCmd::END);
        let mut stage = stage(&format!(
            r#"affine it {{ {}; end }}; animation a {{ show s[0]; transform it; wait while transforming; emit "ended", 1; hold }}
               object O {{ play a }}; main {{ spawn O }}"#,
            lines.join("; ")
        ));
        let (mut alone, mut has_told) = (AffineChannel::default(), false);
        for _ in 0..40 {
            stage.tick(Buttons::NONE);
            has_told |= emitted(&stage) == [1];
            prop_assert_eq!(has_told, alone.ended());
            if alone.tick(&commands).is_err() {
                prop_assert_eq!(stage.faults().len(), 1);
                break;
            }
            prop_assert_eq!(pose(&stage), Some(alone.pose()));
        }
    }

    #[test]
    fn a_line_fires_on_a_stage_as_it_does_alone(
        (word, rules) in select(&[("game", Rules::Psx), ("pc", Rules::Pc), ("documented", Rules::Documented)]),
        scripted in any::<[bool; 6]>(),
        lasts in 0..4_u32,
        [x1, y1, x2, y2] in [-20..0, -30..-10, 0..20, 10..30],
        steps in vec((-7..=7, -3..=3, any::<bool>()), 60),
    ) {
        let handlers = HANDLERS.iter().zip(scripted).filter(|(_, scripted)| *scripted).map(|(name, _)| format!("on line {name} {{ wait {lasts} }}\n"));
        let mut stage = after(1, &format!(
            "scene {{ rules {word} }}; player P {{}}; object Gate {{ {} on spawn {{ line {x1}, {y1}, {x2}, {y2} }} }}; main {{ spawn P at -40, 0; spawn Gate }}",
            handlers.collect::<String>()
        ));
        let mut line = Line::new(Segment { a: Vec3::new(x1, y1, 0), b: Vec3::new(x2, y2, 0) });
        let mut walker = Walker { position: Vec3::new(-40, 0, 0), heading: Direction(0), radius: 8 };
        let (mut busy_for, mut was_down) = (0_u32, false);
        for (dx, dy, is_down) in [(6, 0, false); 6].into_iter().chain(steps) {
            let owner = Owner { busy: busy_for > 0, locked: false };
            let winner = line.offer(rules, owner, |slot: Slot| scripted[usize::from(slot.number()) - 1]).winner();
            busy_for = if winner.is_some() { lasts } else { busy_for.saturating_sub(1) };
            let step = Vec3::new(dx, dy, 0);
            if step != Vec3::default() {
                walker.heading = Direction::of(step);
                line.step_test(rules, walker, walker.position + step, true);
                walker.position = walker.position + step;
            }
            line.touch_test(rules, walker, is_down && !was_down);
            was_down = is_down;

            stage.set(FIRST, "x", walker.position.x).unwrap();
            stage.set(FIRST, "y", walker.position.y).unwrap();
            stage.tick(if is_down { Buttons::A } else { Buttons::NONE });
            prop_assert_eq!(stage.events().map(|event| event.kind).collect::<Vec<_>>(), Vec::from_iter(winner.map(EventKind::Line)));
        }
    }
}

#[test]
fn an_imported_array_plays_as_the_same_commands_written_out() {
    let poses = |affine: &str| {
        let files =
            Files::default().with(example("pulse.c"), include_bytes!("../formats/v1/pulse.c"));
        let script = format!(
            "art s = \"slime.png\"; affine it {affine}; animation a {{ show s; transform it; hold }}; object O {{ play a }}; main {{ spawn O }}"
        );
        record(&mut Stage::new(&beside_examples(files, &script).unwrap()), 30, pose)
    };
    assert_eq!(
        poses("= sPulse in \"pulse.c\""),
        poses("{ frame 256, 256, 0, 0; frame 8, -8, 2, 5; frame -8, 8, -2, 5; jump 1 }")
    );
}

#[test]
fn each_layer_has_its_own_transform_which_mirrors_with_the_actor() {
    let stage = after(
        2,
        "affine turn { frame 0, 0, 5, 9 }; sprite f = s[0] { origin 1, 1; hotspot pivot 3, 4 }; animation a { show f; hold }; animation b { show f; hold }
         object O { mirrored = 1; play a; add b; on spawn { transform turn layer b } }; main { spawn O }",
    );
    let sprites: Vec<_> = stage
        .sprites()
        .map(|sprite| sprite.pose.map(|pose| (pose.angle.0, sprite.pivot)))
        .collect();
    assert_eq!(sprites, [None, Some((246, Point::new(5, 4)))]);
}

#[test]
fn onward_keeps_the_pose_and_off_drops_it() {
    let mut stage = stage(
        "affine wider { frame 10, 0, 0, 1 }; animation a { show s[0]; transform wider; wait 1; transform wider onward; wait 1; transform wider; wait 1; transform off; hold }
         object O { play a }; main { spawn O }",
    );
    assert_eq!(
        record(&mut stage, 4, |stage| pose(stage).map(|pose| pose.x_scale.0)),
        [Some(266), Some(276), Some(266), None]
    );
}

const TROUPE: &str = "animation none { hold }; animation one { show s[1]; hold }; animation two { show s[2]; hold }
    character One { @pose = one }; character Two { @pose = two }
    object Lead { @pose = none; play @pose; on spawn { char } }; object Extra { @pose = none; play @pose; on spawn { char } }
    main { spawn Extra; spawn Lead }\n";

#[test]
fn characters_bind_in_the_order_in_which_they_ask() {
    assert_film(&format!("{TROUPE}scene {{ cast One, Two }}"), "1+2");
}

#[test]
fn under_the_documented_rules_they_bind_in_the_order_of_their_types() {
    assert_film(&format!("{TROUPE}scene {{ cast One, Two; rules documented }}"), "2+1");
}

#[test]
fn one_character_too_many_is_a_fault() {
    let mut stage = stage(&format!("{TROUPE}scene {{ cast One }}"));
    stage.tick(Buttons::NONE);
    assert_eq!(
        stage.faults()[0].to_string(),
        "Lead 2, line 3: this is character 2, and the scene's cast has 1"
    );
}
