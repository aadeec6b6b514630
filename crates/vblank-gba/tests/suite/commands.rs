use proptest::prelude::*;
use vblank_core::Flip;
use vblank_gba::{AffineCmd, AnimCmd, Command, Op};

use crate::support::{item, seeded, snippet};

fn anim_command() -> impl Strategy<Value = AnimCmd> {
    let frame = (0..0xFFFD_u16, any::<(u8, bool, bool)>()).prop_map(|(image, (duration, h, v))| {
        AnimCmd::frame(image, duration).with_flip(Flip::new(h, v))
    });
    prop_oneof![
        frame,
        any::<u8>().prop_map(AnimCmd::repeat),
        any::<u8>().prop_map(AnimCmd::jump),
        Just(AnimCmd::END)
    ]
}

fn affine_command() -> impl Strategy<Value = AffineCmd> {
    let frame = (..=AffineCmd::MAX_X_SCALE, any::<(i16, i8, u8)>())
        .prop_map(|(x, (y, turn, frames))| AffineCmd::frame(x, y, turn, frames));
    let control = |make: fn(u16) -> AffineCmd| any::<u16>().prop_map(make);
    prop_oneof![
        frame,
        control(AffineCmd::repeat),
        control(AffineCmd::jump),
        control(AffineCmd::end_alt)
    ]
}

fn array(union: &str, commands: &[impl Command]) -> String {
    let commands: Vec<String> = commands.iter().map(ToString::to_string).collect();
    format!("const union {union} sArray[] = {{ {} }};", commands.join(", "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn any_bytes_survive_decoding(small: [u8; 4], large: [u8; 8]) {
        prop_assert_eq!(AnimCmd::from_bytes(small).to_bytes(), small);
        prop_assert_eq!(AffineCmd::from_bytes(large).to_bytes(), large);
    }

    #[test]
    fn frame_commands_survive_being_written_as_c(commands in prop::collection::vec(anim_command(), 1..20)) {
        let checkout = snippet(array("AnimCmd", &commands));
        prop_assert_eq!(&checkout.load(&item(&checkout, "sArray")).unwrap().template.anims[0], &commands);
    }

    #[test]
    fn affine_commands_survive_being_written_as_c(commands in prop::collection::vec(affine_command(), 1..20)) {
        prop_assert_eq!(snippet(array("AffineAnimCmd", &commands)).affine_commands("sArray").unwrap(), commands);
    }
}

#[test]
fn the_first_sixteen_bits_select_the_command() {
    assert_eq!(AnimCmd::from_bytes([0xFE, 0xFF, 3, 0]).op(), Op::Jump(3));
    assert_eq!(
        AnimCmd::frame(0x102, 5).with_flip(Flip::new(false, true)).to_bytes(),
        [2, 1, 0x85, 0]
    );
    assert_eq!(AffineCmd::repeat(2).to_bytes(), [0xFD, 0x7F, 2, 0, 0, 0, 0, 0]);
}
