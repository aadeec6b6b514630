//! What a host needs beyond ticks and sprites: lists, handles, its own functions, sticks and its own files.

use std::path::Path;

use vblank_stage::{
    AnalogInput, Axis, Buttons, ErrorKind, GlobalHandle, LoadError, Loader, Point, Program, Role,
    Snapshot, Stage, Start, VariableHandle,
};

use crate::support::*;

const GAME: &str = "var score = 1; var table = [5, 6, 7]; const limits = [9]
    animation idle { show s[0]; hold }
    animation run { sound \"step\"; emit \"dust\"; sound \"step\"; show s[1]; hold }
    function reward(points) { score += points }
    extern function ground(x, y) { return 0 }
    player Hero { var health = 3; @legs = idle; play @legs }
    status Hud { }";

fn stored(stage: &Stage) -> Snapshot {
    postcard::from_bytes(&postcard::to_allocvec(&stage.snapshot()).unwrap()).unwrap()
}

#[test]
fn a_program_lists_what_it_declares() {
    let program = compile(GAME);
    let types: Vec<_> = program.types().map(|kind| (kind.name(), kind.role())).collect();
    assert_eq!(types, [("Hero", Role::Player), ("Hud", Role::Status)]);
    let hero = program.types().next().unwrap();
    assert_eq!(hero.variables().next(), Some(("x", 0)));
    assert_eq!(hero.variables().last(), Some(("health", 3)));
    assert!(hero.slots().eq([("@legs", "idle")]));
    assert!(program.animations().eq(["idle", "run"]));
    assert!(program.sounds().eq(["step"]) && program.events().eq(["dust"]));
    let globals = program.globals().map(|global| (global.name, global.length, global.is_constant));
    assert!(globals.skip(4).eq([
        ("score", None, false),
        ("table", Some(3), false),
        ("limits", Some(1), true)
    ]));
    let functions = program.functions().map(|it| (it.name, it.parameters, it.is_extern));
    assert!(functions.eq([("reward", 1, false), ("ground", 2, true)]));
}

#[test]
fn handles_do_what_names_do_and_outlast_an_edit() {
    let program = compile(GAME);
    let [legs, run] = ["@legs", "run"].map(|name| program.animation_handle(name).unwrap());
    let [score, second] = ["score", "table[1]"].map(|name| program.global_handle(name).unwrap());
    let health = program.variable_handle("health").unwrap();

    // Each new declaration moves those of its kind to other places.
    let edited = compile(&format!(
        "var new[2]; animation other {{ hold }}; function f() {{ }}; object O {{ var z = 0; @arms = idle }}\n{GAME}"
    ));
    let mut stage = Stage::new(&edited);
    let hero = stage.spawn(program.type_handle("Hero").unwrap(), Point::ZERO).unwrap();
    stage.tick(Buttons::NONE);
    stage.set(hero, health, 8).unwrap();
    stage.set_global(second, 60).unwrap();
    stage.start(None, program.function_handle("reward").unwrap(), &[4]).unwrap();
    stage.switch(hero, legs, run).unwrap();
    assert_eq!((stage.get(hero, "health"), stage.get(hero, health)), (Ok(8), Ok(8)));
    assert_eq!((stage.global(&String::from("table[1]")), stage.global(score)), (Ok(60), Ok(5)));
    assert_eq!(picture(&stage), "1");
    stage.stop(hero, run).unwrap();
    assert_eq!(picture(&stage), "-");
    stage.play(hero, Start::from(legs).again()).unwrap();
    assert_eq!(picture(&stage), "1");
}

#[test]
fn a_handle_of_something_that_is_gone_is_an_error() {
    let old = compile(GAME);
    let mut stage =
        after(1, "var table = [1, 2]; const limits = [9]; object O { }; main { spawn O }");
    let unknown = |error: vblank_stage::Error| assert_eq!(error.kind(), ErrorKind::UnknownName);
    unknown(stage.global(old.global_handle("score").unwrap()).unwrap_err());
    unknown(stage.global(old.global_handle("table[2]").unwrap()).unwrap_err());
    unknown(stage.global(GlobalHandle::from_bits(0)).unwrap_err());
    unknown(stage.get(FIRST, old.variable_handle("health").unwrap()).unwrap_err());
    unknown(stage.get(FIRST, VariableHandle::from_bits(u64::MAX)).unwrap_err());
    unknown(stage.play(FIRST, old.animation_handle("run").unwrap()).unwrap_err());
    let refusal = stage.set_global(old.global_handle("limits[0]").unwrap(), 1).unwrap_err();
    assert_eq!(refusal.to_string(), "`limits` is a constant");
    assert_eq!(
        old.type_handle("Heor").unwrap_err().to_string(),
        "there is no type `Heor` (did you mean `Hero`?)"
    );
}

const FALLING: &str = "var lift = 0
    extern function ground(x) { return 10 }
    object Ball { var size = 2; on tick { x += 1; lift += 1; y = ground(x) } }
    main { spawn Ball }";

fn heights(stage: &mut Stage, ticks: usize) -> Vec<i32> {
    record(stage, ticks, |stage| stage.get(FIRST, "y").unwrap())
}

#[test]
fn the_host_answers_an_extern_function_through_rollbacks_clones_and_edits() {
    assert_eq!(heights(&mut stage(FALLING), 2), [10, 10]);

    let mut stage = stage(FALLING);
    stage
        .provide("ground", |[x], caller| {
            let size = caller.get(caller.actor().unwrap(), "size").unwrap();
            1000 * size + 100 * caller.global("lift").unwrap() + 10 * caller.ticks() as i32 + x
        })
        .unwrap();
    assert_eq!(heights(&mut stage, 1), [2111]);
    for snapshot in [stage.snapshot(), stored(&stage)] {
        assert_eq!(heights(&mut stage, 2), [2222, 2333]);
        stage.restore(&snapshot).unwrap();
    }
    assert_eq!(heights(&mut stage.clone(), 1), [2222]);
    let losses = stage.reload(&compile(&format!("function first_of_all() {{ }}; {FALLING}")));
    assert_eq!((losses, heights(&mut stage, 1)), (Ok(vec![]), vec![2222]));

    let losses = stage.reload(&compile(&FALLING.replace("ground(x)", "ground(x, y)"))).unwrap();
    assert_eq!(
        losses,
        ["`ground()` takes 2 values, and the host's takes 1, so the script's own body runs"]
    );
    assert_eq!(heights(&mut stage, 1), [10]);
}

#[test]
fn what_the_host_starts_between_ticks_calls_the_host_too() {
    let script =
        "var got = 0; extern function two { return 0 }; function ask { two(); got = 1 + two() }";
    let mut stage = after(1, script);
    stage.provide("two", |[], _| 2).unwrap();
    stage.start(None, "ask", &[]).unwrap();
    assert_eq!(stage.global("got"), Ok(3));
    assert_eq!(stage.start(None, "two", &[]).unwrap_err().kind(), ErrorKind::NotAllowed);
    let refusal = stage.provide("ask", |[], _| 0).unwrap_err();
    assert_eq!(refusal.to_string(), "`ask()` is not declared `extern`");
    assert_eq!(stage.provide("two", |[_], _| 0).unwrap_err().kind(), ErrorKind::NotAllowed);
}

#[test]
fn an_extern_function_has_a_body_that_does_not_wait() {
    for (script, expected) in [
        ("extern function f(x)\nmain { }", "give it a body"),
        ("function g { wait 1 }; extern function f { g() }", "cannot wait"),
        ("extern function f { }; main { start f() }", "never waits"),
        ("extern var v = 1", "expected `function`"),
    ] {
        let error = try_compile(script).unwrap_err().to_string();
        assert!(error.contains(expected), "{script}: {error}");
    }
}

#[test]
fn a_released_script_keeps_its_own_extern_and_axis() {
    let script = "var extern = 2; var left_x = 5; function axis(a) { return a * extern }
        main { extern = axis(left_x) }";
    assert_eq!(after(1, script).global("extern"), Ok(10));
}

#[test]
fn an_axis_is_the_stick_of_the_actors_pad_or_else_its_buttons() {
    let script = "player P { on tick { x = axis(left_x); y = axis(r) } }; main { spawn P; spawn P with pad = 1 }";
    let mut stage = after(1, script);
    let mut read = |input: AnalogInput| {
        stage.tick(input);
        stage.actors().map(|actor| (actor.position().x, actor.position().y)).collect::<Vec<_>>()
    };
    let sticks = AnalogInput::default().with_axis(0, Axis::LeftX, -100).with_axis(1, Axis::R, 999);
    assert_eq!(read(sticks), [(-100, 0), (0, 256)]);
    assert_eq!(read(sticks.with_buttons(0, Buttons::RIGHT | Buttons::R)), [(-100, 256), (0, 256)]);
    assert_eq!(read([Buttons::LEFT, Buttons::RIGHT].into()), [(-256, 0), (256, 0)]);
    assert!(try_compile("main { wait axis(left) }").unwrap_err().to_string().contains("left_x"));
}

#[test]
fn sticks_are_in_snapshots_and_hashes() {
    let script = "var got = 0; function look { got = axis(right_y) }";
    let (mut tilted, level) = (stage(script), after(1, script));
    tilted.tick(AnalogInput::default().with_axis(0, Axis::RightY, 77));
    assert_ne!(tilted.hash(), level.hash());
    for snapshot in [tilted.snapshot(), stored(&tilted)] {
        let mut twin = Stage::new(tilted.program());
        twin.restore(&snapshot).unwrap();
        assert_eq!(twin.hash(), tilted.hash());
        twin.start(None, "look", &[]).unwrap();
        assert_eq!(twin.global("got"), Ok(77));
    }
}

/// Gives what was asked for in each round too.
fn fetch(
    script: &str,
    read: impl Fn(&str) -> Option<Vec<u8>>,
) -> (Result<Program, LoadError>, Vec<Vec<String>>) {
    let (mut loader, mut rounds) = (Loader::new(script), Vec::new());
    while let Some(names) = loader.wanted() {
        for name in &names {
            read(name).into_iter().for_each(|bytes| loader.supply(name, bytes));
        }
        rounds.push(names);
    }
    (loader.finish(), rounds)
}

#[test]
fn a_loader_asks_for_every_kind_of_file_and_gives_the_same_program() {
    let folders = [example(".."), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")];
    for (folder, script) in folders.iter().zip(["fight/fight.stage", "v1/everything.stage"]) {
        let (fetched, rounds) = fetch(script, |name| std::fs::read(folder.join(name)).ok());
        let [fetched, loaded] = [fetched, Program::load(folder.join(script))].map(Result::unwrap);
        assert_eq!(fetched.images(), loaded.images());
        let hashes = |program| record(&mut Stage::new(program), 90, Stage::hash);
        assert_eq!(hashes(&fetched), hashes(&loaded));
        let missing = rounds.iter().flatten().filter(|name| !folder.join(name).is_file());
        assert!(missing.clone().all(|name| name.ends_with("/Makefile")), "{missing:?}");
    }
}

#[test]
fn a_loader_asks_for_many_files_at_once_and_never_reads_the_disk() {
    let script: String = (0..200).map(|n| format!("art a{n} = \"../art/{n}.png\"\n")).collect();
    let png = std::fs::read(example("slime.png")).unwrap();
    let read =
        |name: &str| Some(if name.ends_with("png") { png.clone() } else { script.clone().into() });
    let (program, rounds) = fetch("game/main.stage", read);
    assert!(program.is_ok());
    assert_eq!(rounds.iter().map(Vec::len).collect::<Vec<_>>(), [1, 200]);
    assert_eq!(rounds[1][0], "art/0.png");

    let on_disk = example("tutorial.stage").display().to_string();
    let only_script = |name: &str| std::fs::read(name).ok().filter(|_| name.ends_with("stage"));
    let error = fetch(&on_disk, only_script).0.unwrap_err().to_string();
    assert!(error.contains("there is no file") && error.contains("slime.png"), "{error}");
}
