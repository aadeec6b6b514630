//! Restoring any snapshot, by any road, and replaying the same input gives the same hashes.

use std::fs;

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};
use vblank_stage::{Buttons, ErrorKind, Program, Snapshot, Stage};

use crate::support::*;

/// Scripts are drawn from these. Many of them fault, which must replay too.
const COMMANDS: &[&str] = &[
    "wait 1",
    "wait 3",
    "wait random(4)",
    "wait until pressed a",
    "wait while held left",
    "wait while transforming",
    "show f[0 to 2] for 2",
    "show f[random(3)] at n, 1 for 1",
    "hide",
    "hold",
    "end",
    "play one",
    "add two",
    "add @it offset n, vy",
    "play @it again",
    "stop two",
    "add one on first(O)",
    "stop all on player",
    "switch @it to two smoothly",
    "switch @it to one",
    "switch @it from two to one smoothly on player",
    "n += 1",
    "vx = 200 - random(400)",
    "x += 3 * (held right - held left)",
    "priority = random(3)",
    "mirrored = not mirrored",
    "total += self",
    "table[n % 4] = tick",
    "player.n = 10 / n",
    "first(O).vy = 90",
    "let kept = random(9); wait 2; total += kept",
    "repeat 2 { inner(n) }",
    "start outer()",
    "outer()",
    "for o in O { o.n += 1; wait 1 }",
    "spawn O at x + 4, y",
    "if count(O) > 3 { destroy first(O) }",
    "if n > 5 { destroy }",
    "transform spin",
    "transform spin onward layer two",
    "transform off",
    "press left",
    "release left",
    "tap a",
    "line x + 3, y - 20, x + 3, y + 20",
    "char",
    "strike",
    "freeze random(4)",
    "freeze 2 on player",
    "team = random(3)",
    "parent = first(O); offset_x = n",
    "parent = nobody",
    "add two at hand behind",
    "add one angle n",
    "transform spin with boxes",
    "vx = 256 * 20 * (1 - random(3))",
    "play both[n % 2]",
    "switch @it to both[n % 2] smoothly",
    "let look = f; show look for 1",
    "marks[n % 2] += 1",
];

fn scripts() -> impl Strategy<Value = String> {
    vec(vec(select(COMMANDS), 0..5).prop_map(|commands| commands.join("; ")), 9).prop_map(|bodies| {
        let [one, two, outer, inner, tick, spawn, hurt, touch, cross] = &bodies[..] else { unreachable!() };
        let members = "var n = 0; var marks[2]; @it = one; play @it; on spawn { busy() }; on destroy { total += n }; on hurt { hurt(); total += contact.x }; on touch { touch() }; on line cross { cross() }".to_string();
        format!(
            "scene {{ actors 12; cast A, B, A }}; character A {{ @it = two }}; character B {{ @it = one }}
             var total = 0; var table[4]
             sprite f = s[0 to 2] {{ bounds 0, 0, 8, 8; attack 4, 0, 8, 8; hurt 0, 0, 4, 8 as flank; hotspot hand 7, 1 }}; const both = [one, two]
             affine spin {{ frame 0, 8, 3, 4; loop 2; frame -2, 0, 0, 3 }}
             animation one {{ loop {{ show f[0] for 2; {one}; inner(1) }} }}; animation two {{ loop {{ show f[1] for 1; {one}; outer() }} }}
             function outer() {{ {outer}; inner(2) }}; function inner(a) {{ wait a % 3; {inner} }}
             function busy() {{ {spawn} }}; function every() {{ {tick} }}; function hurt() {{ {hurt} }}
             function touch() {{ {touch} }}; function cross() {{ {cross}; {two} }}
             player P {{ {members}; on tick {{ every() }} }}; object O {{ {members} }}
             main {{ spawn P; loop {{ spawn O at random(20), 0; wait 9 }} }}"
        )
    })
}

/// Each tick's hash, with all that a host would see of it.
fn replay(stage: &mut Stage, input: &[u16]) -> Vec<(u64, String)> {
    let tick = |&bits: &u16| {
        stage.tick(Buttons::from_bits(bits));
        let (sprites, events): (Vec<_>, Vec<_>) =
            (stage.sprites().collect(), stage.events().collect());
        (
            stage.hash(),
            format!("{sprites:?} {events:?} {:?} {:?}", stage.collisions(), stage.faults()),
        )
    };
    input.iter().map(tick).collect()
}

fn through_json(snapshot: &Snapshot) -> Snapshot {
    serde_json::from_str(&serde_json::to_string(snapshot).unwrap()).unwrap()
}

/// `twin` is the same script, compiled again.
fn assert_replays(program: &Program, twin: &Program, before: &[u16], after: &[u16]) {
    let mut stage = Stage::new(program);
    replay(&mut stage, before);
    let (snapshot, hash) = (stage.snapshot(), stage.hash());
    let expected = replay(&mut stage, after);
    let binary = postcard::from_bytes(&postcard::to_allocvec(&snapshot).unwrap()).unwrap();
    let roads = [
        (stage.clone(), through_json(&snapshot)),
        (Stage::new(twin), binary),
        (Stage::new(twin), snapshot.clone()),
        (stage, snapshot),
    ];
    for (mut stage, snapshot) in roads {
        stage.restore(&snapshot).unwrap();
        assert_eq!(stage.hash(), hash);
        assert_eq!(replay(&mut stage, after), expected);
    }
}

fn inputs(most: usize) -> impl Strategy<Value = Vec<u16>> {
    vec((0..64_u16, 1..8_usize), 0..most)
        .prop_map(|runs| runs.into_iter().flat_map(|(bits, count)| vec![bits; count]).collect())
}

fn fixture() -> Program {
    Program::load(in_crate("tests/formats/v1/everything.stage")).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_snapshot_of_any_script_replays_the_same(script in scripts(), before in inputs(10), after in inputs(5)) {
        assert_replays(&compile(&script), &compile(&script), &before, &after);
    }

    #[test]
    fn any_stage_goes_on_with_any_other_script(old in scripts(), new in scripts(), before in inputs(6), after in inputs(3)) {
        let mut stage = stage(&old);
        replay(&mut stage, &before);
        let actors = stage.actors().count();
        stage.reload(&compile(&new)).unwrap();
        prop_assert_eq!(stage.actors().count(), actors);
        replay(&mut stage, &after);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    /// With the autopilot on, the input disturbs a fight that goes through both phases.
    #[test]
    fn the_fight_rolls_back_under_any_input(calm in 0..700_usize, before in inputs(60), after in inputs(30)) {
        static PROGRAMS: std::sync::LazyLock<[Program; 2]> = std::sync::LazyLock::new(|| [fight(), fight()]);
        assert_replays(&PROGRAMS[0], &PROGRAMS[1], &[vec![0; calm], before].concat(), &after);
    }
}

#[test]
fn every_snapshot_of_a_script_that_uses_everything_replays_the_same() {
    let (program, twin) = (fixture(), fixture());
    (0..60).for_each(|ticks| assert_replays(&program, &twin, &vec![0; ticks], &[0; 10]));
}

#[test]
fn the_hash_tells_states_apart() {
    let hash = |script: &str| {
        after(1, &format!("animation a {{ show s[0] for x }}; object O {{ var n = 0; x = 5; play a }}; main {{ {script} }}")).hash()
    };
    let mut hashes = [
        "spawn O",
        "spawn O with n = 1",
        "spawn O with x = 6; wait 0",
        "spawn O; spawn O",
        "spawn O; press a",
        "spawn O; camera.x = random(1)",
    ]
    .map(hash);
    hashes.sort_unstable();
    assert!(hashes.is_sorted_by(|a, b| a < b));
}

fn stored() -> Value {
    fs::read_to_string(in_crate("tests/formats/v1/everything.snapshot.json"))
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn a_snapshot_of_version_1_leaves_what_follows_it_alone() {
    let mut bytes = fs::read(in_crate("tests/formats/v1/everything.snapshot.postcard")).unwrap();
    bytes.push(77);
    let (snapshot, next): (Snapshot, u8) = postcard::from_bytes(&bytes).unwrap();
    let again: Snapshot = postcard::from_bytes(&postcard::to_allocvec(&snapshot).unwrap()).unwrap();
    assert_eq!((again.ticks(), next), (30, 77));
}

/// The stored files were made after 30 ticks.
#[test]
fn snapshots_of_version_1_still_open() {
    let mut played = Stage::new(&fixture());
    run(&mut played, 30);
    let binary = fs::read(in_crate("tests/formats/v1/everything.snapshot.postcard")).unwrap();
    for snapshot in [
        serde_json::from_value(stored()).unwrap(),
        postcard::from_bytes::<Snapshot>(&binary).unwrap(),
    ] {
        let mut stage = Stage::new(played.program());
        stage.restore(&snapshot).unwrap();
        assert_eq!(replay(&mut stage, &[0; 60]), replay(&mut played.clone(), &[0; 60]));
    }
}

#[test]
fn a_snapshot_from_a_later_release_is_refused_by_its_version() {
    let mut later = stored();
    later["version"] = json!(3);
    assert!(
        serde_json::from_value::<Snapshot>(later).unwrap_err().to_string().contains("version 3")
    );
}

#[test]
fn a_snapshot_of_another_script_is_refused_unless_what_fits_is_asked_for() {
    let snapshot =
        after(1, "object Kept {}; object Lost {}; main { spawn Lost; spawn Kept }").snapshot();
    let mut stage = stage("object Kept {}");
    let hash = stage.hash();
    assert_eq!(
        (stage.restore(&snapshot).unwrap_err().kind(), stage.hash()),
        (ErrorKind::Snapshot, hash)
    );
    assert_eq!(stage.restore_what_fits(&snapshot).unwrap(), ["the type `Lost` is gone"]);
    assert_eq!(stage.actor(SECOND).unwrap().type_name(), "Kept");
}

fn number_paths(value: &Value, path: &str, paths: &mut Vec<String>) {
    match value {
        Value::Number(_) => paths.push(path.into()),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .take(4)
            .for_each(|(index, item)| number_paths(item, &format!("{path}/{index}"), paths)),
        Value::Object(items) => {
            items.iter().for_each(|(key, item)| number_paths(item, &format!("{path}/{key}"), paths))
        }
        _ => {}
    }
}

#[test]
fn a_snapshot_with_any_number_damaged_is_refused_or_plays_on() {
    let (program, mut snapshot, mut paths) = (fixture(), stored(), Vec::new());
    number_paths(&snapshot, "", &mut paths);
    let mut played = 0;
    for (path, number) in
        paths.iter().flat_map(|path| [0, 255, i32::MAX, i32::MIN].map(|number| (path, number)))
    {
        let original = std::mem::replace(snapshot.pointer_mut(path).unwrap(), json!(number));
        let mut stage = Stage::new(&program);
        if serde::Deserialize::deserialize(&snapshot)
            .is_ok_and(|damaged| stage.restore_what_fits(&damaged).is_ok())
        {
            (0..3).for_each(|_| stage.tick(Buttons::A));
            played += stage.scene().layers.len().min(1);
        }
        *snapshot.pointer_mut(path).unwrap() = original;
    }
    assert!(played > paths.len());
}
