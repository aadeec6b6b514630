use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use vblank_gba::{AffineChannel, AffineCmd};
use vblank_stage::{Buttons, Files, Point, Pose, Stage};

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
}

#[test]
fn an_imported_array_plays_as_the_same_commands_written_out() {
    let poses = |affine: &str| {
        let files =
            Files::default().with(example("pulse.c"), include_bytes!("../../formats/v1/pulse.c"));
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
