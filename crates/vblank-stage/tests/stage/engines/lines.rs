use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use vblank_ff7::{
    Direction, Rules, Segment, Vec3,
    line::{Line, Owner, Slot, Walker},
};
use vblank_stage::{Buttons, EventKind};

use crate::support::*;

const HANDLERS: [&str; 6] = ["ok", "push", "cross", "inside", "enter", "leave"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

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
