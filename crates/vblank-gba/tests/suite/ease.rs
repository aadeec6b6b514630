use proptest::prelude::*;
use vblank_gba::{AffineChannel, AffineCmd, Curve, Motion, Pose};

use crate::support::{seeded, snippet};

fn motion(scale: (f64, f64), degrees: f64, frames: u32, curve: Curve) -> Motion {
    let mut motion = Motion::new(frames);
    (motion.scale, motion.degrees, motion.curve) = (scale, degrees, curve);
    motion
}

/// The pose on each frame before the one on which the animation ends.
fn poses(commands: &[AffineCmd]) -> Vec<Pose> {
    let mut channel = AffineChannel::default();
    let tick = || {
        channel.tick(commands).unwrap();
        (!channel.ended()).then(|| channel.pose())
    };
    std::iter::from_fn(tick).collect()
}

fn any_motion() -> impl Strategy<Value = Motion> {
    let scale = || prop_oneof![4 => 0.0..4.0, 1 => -130.0..130.0];
    let frames = prop_oneof![4 => 1..4_u32, 8 => 1..300_u32, 1 => 256..3000_u32];
    let curve = prop::sample::select(Curve::ALL);
    ((scale(), scale()), -1500.0..1500.0, frames, curve)
        .prop_map(|(scale, degrees, frames, curve)| motion(scale, degrees, frames, curve))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

    #[test]
    fn the_printed_array_always_lands(motion in any_motion()) {
        let text = motion.ease().unwrap().to_c("sEase").unwrap();
        let commands = snippet(text).affine_commands("sEase").unwrap();
        let poses = poses(&commands);
        let held = |scale: f64| (scale * 256.0).round().clamp(-32768.0, 32764.0) as i16;
        let (from, to) = (held(motion.scale.0), held(motion.scale.1));
        let angle = (motion.degrees * 256.0 / 360.0).round() as i64 as u8;
        let plain = |pose: &Pose| (pose.x_scale.0, pose.y_scale.0, pose.angle.0);

        prop_assert_eq!(poses.len(), motion.frames as usize + 1);
        prop_assert_eq!(plain(&poses[0]), (from, from, 0));
        prop_assert_eq!(plain(&poses[motion.frames as usize]), (to, to, angle));
        let direction = if to < from { -1 } else { 1 };
        prop_assert!(poses.is_sorted_by_key(|pose| i32::from(pose.x_scale.0) * direction));
        prop_assert!(commands.len() <= 12 + (motion.frames as usize + 1) / 255);
    }

    #[test]
    fn a_scale_keeps_near_its_curve(to in 1.25..4.0_f64, frames in 2..120_u32, curve in prop::sample::select(Curve::ALL)) {
        let eased = motion((1.0, to), 0.0, frames, curve).ease().unwrap();
        let way = eased.motion.scale.1 - 1.0;
        for (frame, pose) in (0..).zip(poses(&eased.commands)) {
            let ideal = 1.0 + way * curve.progress(f64::from(frame) / f64::from(frames));
            prop_assert!((pose.x_scale.factor() - ideal).abs() <= way * 0.08, "frame {}", frame);
        }
    }
}

#[test]
fn the_longest_motion_fits_the_engine() {
    let eased = motion((1.0, 2.0), 90.0, Motion::MAX_FRAMES, Curve::EaseInOut).ease().unwrap();
    assert_eq!(poses(&eased.commands)[Motion::MAX_FRAMES as usize].x_scale.0, 512);
    assert!(Motion::new(Motion::MAX_FRAMES + 1).ease().is_err());
}

#[test]
fn what_the_hardware_cannot_hold_is_rounded_with_a_note() {
    let eased = motion((1.0, 0.3), 10.0, 8, Curve::Linear).ease().unwrap();
    assert_eq!((eased.motion.scale.1, eased.motion.degrees), (77.0 / 256.0, 9.84375));
    assert_eq!(eased.notes.iter().map(|note| note.code).collect::<Vec<_>>(), ["rounded"; 2]);
    assert_eq!(
        motion((0.0, 1.0), 0.0, 8, Curve::Linear).ease().unwrap().notes[0].code,
        "scale-through-zero"
    );
}

#[test]
fn nonsense_is_refused() {
    assert!(Motion::new(0).ease().is_err());
    assert!(motion((f64::NAN, 1.0), 0.0, 1, Curve::Linear).ease().is_err());
    assert!(motion((1.0, 1.0), f64::INFINITY, 1, Curve::Linear).ease().is_err());
    assert!(Motion::new(1).ease().unwrap().to_c("a[]; int b").is_err());
}
