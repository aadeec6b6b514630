//! One effect for each hazard, and what is said about it.

use vblank_core::Rgba;
use vblank_files::Files;

use crate::art::rgba_png;
use crate::support::{alone, open};

/// The first line of the routine's body is line 5.
fn findings(effect: &str, routine: &str) -> Vec<String> {
    let text = format!(
        "sheet \"sparks.png\"\nframe f 1x1 0..30\neffect a {effect}\nroutine a anchor=center {}",
        routine.replace(" | ", "\n")
    );
    let found = alone(text).unwrap().check();
    found
        .iter()
        .map(|it| {
            format!(
                "{} {} {}: {}",
                it.severity.name(),
                it.code,
                it.location.as_ref().unwrap().line().unwrap_or(0),
                it.message
            )
        })
        .collect()
}

#[track_caller]
fn assert_finds(effect: &str, routine: &str, wanted: &str) {
    let found = findings(effect, routine);
    assert!(found.iter().any(|finding| finding.starts_with(wanted)), "no `{wanted}` in {found:#?}");
}

#[test]
fn sound_idioms_are_left_alone() {
    for routine in [
        " | burst_start | again: show f | burst again",
        " | path_start | again: show f | fly again",
        " | nudge up by=8 | again: nudge down by=2 | show f | until_level again",
        " | loop 2 | frame_loop 3 | show f | next_frame | next | loop 2 | show f | next",
        " | split | show f | end | show f+1 | end",
        " | backdrop blink | hold 30 | show f | backdrop off",
    ] {
        assert_eq!(findings("special=eight", routine), [""; 0], "{routine}");
    }
    let flash = " | flash set level=30 | show f | flash lower level=30 | show f";
    assert_eq!(findings("once", flash), [""; 0]);
}

#[test]
fn codes_that_the_game_has_no_handler_for() {
    assert_finds(
        "",
        " | F5/22",
        "error unknown-command 5: there is no command F5/22, so the game would hang",
    );
    assert_finds("", " | F6/20", "error unknown-command 5");
    assert_finds("", " | place_random 5", "error unknown-command 5");
    assert_finds("special=$23", " | show f", "error broken-special 3");
    assert_finds("special=$3B", " | show f", "error broken-special 3");
    assert_finds("", "shape=$36 | show 0", "error unknown-shape 4");
    assert_finds("", " | reshape $3F", "error unknown-shape 5");
}

#[test]
fn replays() {
    assert_finds(
        "",
        " | nudge up by=3 | x: nudge down by=2 | show f | until_level x",
        "error never-ends 8: the effect never ends: the bytes that this replays never bring",
    );
    assert_finds("", " | nudge up by=3 | 8F 8F 8F 8F until_level", "error endless-loop 6");
    assert_finds("", " | path_start | pad | float", "warning instant-move 7");
    assert_finds(
        "",
        " | period 1 | float",
        "warning misaligned-replay 6: `float` replays the byte before it, and so runs part of a command's operands",
    );
    assert_finds(
        "",
        " | show f | fly",
        "warning misaligned-replay 6: `fly` replays the 2 bytes before it, and so runs part of the header",
    );
}

#[test]
fn loops() {
    assert_finds("", " | loop 2 | loop 2 | show f | next | next", "error nested-loop 6");
    assert_finds(
        "",
        " | frame_loop 2 | frame_loop 2 | show f | next_frame | next_frame",
        "error nested-loop 6",
    );
    assert_finds("", " | show f | next", "warning unopened-loop 6");
    assert_finds("", " | show f | next_frame", "warning unopened-loop 6");
    assert_finds(
        "",
        &format!("shape=1x1 | {}", "00 ".repeat(253)),
        "error routine-too-long 4: routine `a` has 257 bytes",
    );
    assert_eq!(findings("", &format!("shape=1x1 | {}", "00 ".repeat(252))), [""; 0]);
}

#[test]
fn effects_that_never_end() {
    assert_finds(
        "",
        " | show f | then b | effect b routine=b | routine b | show f | then a",
        "error chain-cycle 10: the chain of effects never ends: a then b then a",
    );
    assert_finds(
        "special=random_eight_fade",
        " | shadow add_rising red | hold 40 | show f",
        "error never-ends 3: the effect never ends: its special waits for the shadow",
    );
    assert_finds(
        "special=eight",
        " | summon_move left by=1 | backdrop dim | show f",
        "error never-ends 3: the effect never ends: a mote other than 0",
    );
    assert_finds(
        "once",
        " | x: show f | roulette_settle x",
        "warning never-ends 6: when enemy slot 0 is empty, the effect never ends: the cursor",
    );
}

#[test]
fn motes_that_are_not_there() {
    assert_finds(
        "",
        " | wake 5 | show f",
        "error bad-wake 5: mote 5 is woken without ever being set up",
    );
    assert_finds(
        "special=eight",
        " | wake 9 | show f",
        "error bad-wake 5: this effect's special runs only motes 0 to 7",
    );
    assert_finds("special=three_waves", " | show f", "warning bad-wake 3: when it misses");
    assert_finds("", " | spawn | show f", "warning idle-spawn 5");
    assert_finds("special=two_routines", " | show f", "error undefined 3: there is no routine $01");
    assert_finds(
        "special=eight",
        " | at_right_edge | show f",
        "warning past-table 5: `at_right_edge` has entries for motes 0 to 3, and mote 4 runs it",
    );
    assert_finds("special=eight", " | hop_start | show f", "warning past-table 5");
    assert_finds("special=sixteen", " | crown | show f", "warning past-table 5");
}

#[test]
fn state_that_is_damaged_or_never_set() {
    assert_finds(
        "",
        " | x: show f | implode x",
        "warning unset-oscillator 6: `implode` uses an oscillator that nothing has set",
    );
    assert_finds("", " | whirlwind | show f", "warning unset-oscillator 5");
    assert_finds(
        "",
        " | flash set level=30 | flash raise level=2 | show f",
        "warning flash-out-of-range 6",
    );
    assert_finds(
        "special=three_whirling",
        " | whirl_start | x: show f | whirl x",
        "warning may-stop-early 7",
    );
    assert_finds(
        "",
        " | split | show f | end",
        "warning runs-on 5: routine `a` has no second body",
    );
    assert_finds("", " | skip_if_missed | show f", "warning runs-on 5");
}

#[test]
fn frames_and_sprites() {
    let big = |cells: usize| {
        format!(" | show big | frame big 10x10 {}{}", "0 ".repeat(cells), ". ".repeat(100 - cells))
    };
    assert_finds(
        "",
        &big(55),
        "error too-many-sprites 3: the motes need 55 sprites on frame 13, and the game has 54",
    );
    assert_finds(
        "special=each_at_once",
        &big(54),
        "warning too-many-sprites 3: when it hits four enemies",
    );
    assert_eq!(findings("special=each_at_once", &big(13)), [""; 0]);
    assert_finds(
        "",
        "shape=1x1 | show wide | frame wide 2x1 3 3",
        "error bad-frame 6: mote 0 shows frame $1F as 1x1, and a run of cells overshoots the shape",
    );
    assert_finds(
        "",
        " | frame_loop 3 | show f+29 | next_frame",
        "error undefined 3: mote 0 shows frame $1F, which does not exist",
    );
}

#[test]
fn flashing() {
    let blink = |ticks| {
        format!(
            "period={ticks} | loop 15 | flash set level=31 | show f | flash off | show f | next"
        )
    };
    assert_finds("", &blink(1), "warning flashing 3: the screen flashes 15 times a second");
    assert_finds("", " | backdrop blink repeat | hold 60 | show f", "warning flashing 3");
    assert_eq!(findings("once", &blink(5)), [""; 0]);
}

#[test]
fn a_cell_past_the_end_of_the_picture() {
    let codes = |cell| {
        let text = format!("sheet \"a.png\"\neffect a\nframe f 1x1 {cell}\nroutine a\nshow f");
        let picture = rgba_png(48, 16, |x, _| Rgba::WHITE.with_alpha(x as u8 * 5));
        let files = Files::default().with("a.ff5", text).with("a.png", picture);
        Vec::from_iter(open(&files, "a.ff5").check().iter().map(|finding| finding.code))
    };
    assert_eq!([codes(2), codes(3)], [vec![], vec!["missing-cell"]]);
}
