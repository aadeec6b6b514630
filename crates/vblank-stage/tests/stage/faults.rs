//! A fault stops one script, names its owner and line, and leaves the rest running.

use vblank_stage::{ActorId, Buttons, ErrorKind, Point, Start};

use crate::support::*;

/// Runs `commands` on line 3 in one actor, between two bystanders.
#[track_caller]
fn assert_fault(declarations: &str, commands: &str, kind: ErrorKind) -> String {
    let mut stage = stage(&format!(
        "animation count {{ loop {{ show s[0 to 9] for 1 }} }}; object Bystander {{ play count }}; object Empty {{}}
         main {{ spawn Bystander; spawn Culprit; spawn Bystander }}
         object Culprit {{ on spawn {{ {commands} }} }}; {declarations}"
    ));
    let mut faults = Vec::new();
    for _ in 0..4 {
        stage.tick(Buttons::NONE);
        faults.extend(stage.faults().iter().cloned());
    }
    assert_eq!(picture(&stage), "3+3");
    let fault = faults.first().expect("a fault");
    assert_eq!(
        (fault.error().kind(), fault.actor(), fault.owner(), fault.line()),
        (kind, Some(SECOND), "Culprit 2", 3),
        "{fault}"
    );
    fault.to_string()
}

#[test]
fn a_runaway_loop_is_stopped() {
    assert_fault("", "while x >= 0 { y += 1 }", ErrorKind::Runaway);
}

#[test]
fn scripts_that_keep_starting_one_another_are_stopped() {
    assert_fault(
        "animation ping { play pong }; animation pong { play ping }",
        "play ping",
        ErrorKind::Runaway,
    );
    assert_fault("function again() { start again() }", "again()", ErrorKind::Runaway);
    assert_fault(
        "function twice() { start twice(); start twice() }",
        "twice()",
        ErrorKind::TooMany,
    );
}

#[test]
fn deep_recursion_is_stopped() {
    assert_fault(
        "function deep(n) { return deep(n + 1) + 1 }",
        "x = deep(0)",
        ErrorKind::Recursion,
    );
}

#[test]
fn a_division_by_zero_is_stopped() {
    assert_eq!(
        assert_fault("", "x = 1 / y", ErrorKind::DivisionByZero),
        "Culprit 2, line 3: this divides by zero"
    );
    assert_fault("", "x = 1 % y", ErrorKind::DivisionByZero);
    assert_fault("", "wait pace(1, 1, y)", ErrorKind::DivisionByZero);
}

#[test]
fn a_stale_actor_is_never_taken_for_a_new_one() {
    let message = assert_fault(
        "",
        "let old = spawn Empty; destroy old; wait 1; spawn Empty; old.x = 1",
        ErrorKind::StaleActor,
    );
    assert_eq!(message, "Culprit 2, line 3: actor 4 has been destroyed");
    for actor in ["nobody", "player", "(-5)", "(0x80000000)", "99"] {
        assert_fault("", &format!("play count on {actor}"), ErrorKind::StaleActor);
    }
}

#[test]
fn one_actor_too_many_is_refused() {
    assert_fault("scene { actors 10 }", "loop { spawn Empty }", ErrorKind::TooMany);
    assert_fault("scene { actors 10 }", "loop { destroy spawn Empty }", ErrorKind::TooMany);
}

#[test]
fn an_index_out_of_range_is_stopped() {
    assert_fault("var table[3]", "table[x + 3] = 1", ErrorKind::OutOfRange);
    assert_fault("animation pick { show s[x - 1] }", "play pick", ErrorKind::OutOfRange);
}

#[test]
fn a_variable_that_the_actor_lacks_is_stopped() {
    assert_fault(
        "object Rich { var gold = 1 }",
        "x = first(Bystander).gold",
        ErrorKind::UnknownName,
    );
}

#[test]
fn actors_that_multiply_without_end_are_stopped_within_the_tick() {
    let mut stage = stage("object O { on spawn { spawn O; spawn O; destroy } }; main { spawn O }");
    stage.tick(Buttons::NONE);
    assert_eq!(stage.faults()[0].error().kind(), ErrorKind::TooMany);
}

#[test]
fn a_faulty_tick_handler_is_reported_once_a_tick() {
    let mut stage = stage("object O { on tick { x = 1 / x } }; main { spawn O }");
    for _ in 0..3 {
        stage.tick(Buttons::NONE);
        assert_eq!(stage.faults().len(), 1);
    }
}

#[test]
fn the_hosts_mistakes_are_errors_that_suggest_names() {
    let mut stage = stage(
        "const fixed = [1]; function f(a) {}; animation walk { hold }; object Hero { var speed = 0; @legs = walk }",
    );
    let hero = stage.spawn("Hero", Point::ZERO).unwrap();
    assert_eq!(
        stage.spawn("Her0", Point::ZERO).unwrap_err().to_string(),
        "there is no type `Her0` (did you mean `Hero`?)"
    );
    assert_eq!(
        stage.play(hero, "wlak").unwrap_err().to_string(),
        "there is no animation `wlak` (did you mean `walk`?)"
    );
    assert!(stage.set(hero, "@legs", 9999).is_err());
    assert!(stage.play(hero, Start::new("walk").offset("speed", "height")).is_err());
    assert!(
        stage.set_global("fixed[0]", 2).is_err()
            && stage.global("fixed[1]").is_err()
            && stage.global("fixed").is_err()
    );
    assert!(stage.start(None, "f", &[]).is_err());
    stage.destroy(hero).unwrap();
    for actor in [hero, ActorId::from_number(0), ActorId::from_number(i32::MIN)] {
        assert_eq!(stage.set(actor, "speed", 1).unwrap_err().kind(), ErrorKind::StaleActor);
    }
}
