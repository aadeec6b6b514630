//! Each check finds its error, on its line, and lets the nearest sound field pass.

use crate::check;
use vblank_core::Diagnostic;

use super::rooms::{FLOOR, LINE, assemble, chime, entity};

fn findings(entities: &str) -> (String, Vec<Diagnostic>) {
    let source = format!("{entities}{FLOOR}model a\nmodel b\n");
    let assembly = assemble(&source);
    (source, check::check(&assembly.field, &|offset| assembly.locate(offset)))
}

#[track_caller]
fn finds(entities: &str, code: &str, statement: &str, words: &str) {
    let (source, findings) = findings(entities);
    let finding = findings
        .iter()
        .find(|finding| finding.code == code)
        .unwrap_or_else(|| panic!("no {code} in {findings:#?}"));
    assert_eq!(
        source.lines().nth(finding.location.as_ref().unwrap().line().unwrap() as usize - 1),
        Some(statement)
    );
    assert!(finding.to_string().contains(words), "{finding}");
    assert!(check::RULES.iter().any(|rule| rule.code == code));
}

#[track_caller]
fn passes(entities: &str) {
    assert_eq!(findings(entities).1, []);
}

fn line(label: &str, ends: &str) -> String {
    entity(label, &format!("LINE {ends}"), "script go / SOUND 1, 0 / RET")
}

#[test]
fn a_crossing_script_hidden_by_move() {
    finds(&chime(&[2, 3]), "cross-hidden", "SOUND 3, 0", "raises Move (slot 2) too");
    passes(&chime(&[1, 3, 4, 5, 6]));
}

#[test]
fn slots_that_share_a_script() {
    finds(
        &entity("a", LINE, "script ok, move, cross / SOUND 1, 0 / RET"),
        "shared-slot",
        "SOUND 1, 0",
        "Move (slot 2) and Cross (slot 3) share the script of OK (slot 1)",
    );
    finds(
        &entity("a", "CHAR 0", "script 1-31 / SOUND 1, 0 / RET"),
        "shared-slot",
        "SOUND 1, 0",
        "Contact (slot 2) shares the script of Talk",
    );
    finds(
        "entity a\nscript 0-31\nCHAR 0\nRET\nRET\n",
        "shared-slot",
        "CHAR 0",
        "the script of init",
    );
    passes(&entity("a", LINE, "script 1-5 / RET / script 6-31 / SOUND 1, 0 / RET"));
}

#[test]
fn a_go_that_outlasts_its_frame() {
    let go = |body: &str| {
        entity("a", LINE, &format!("script go / {body} / RET / script go_away / SOUND 6, 0 / RET"))
    };
    finds(&go("SOUND 1, 0 / WAIT 120"), "go-swallows-go-away", "WAIT 120", "WAIT makes it outlast");
    finds(
        &go(&["INC var[5][0]"; 8].join(" / ")),
        "go-swallows-go-away",
        "INC var[5][0]",
        "up to 9 opcodes",
    );
    passes(&go(&["INC var[5][0]"; 7].join(" / ")));
    passes(&entity("a", LINE, "script go / WAIT 120 / RET"));
}

#[test]
fn a_line_of_zero_length() {
    finds(&line("a", "5,5,0, 5,5,0"), "line-zero-length", "LINE 5,5,0, 5,5,0", "divides by zero");
    finds(
        &entity("a", LINE, "script 9 / SLINE 0,0,0, 0,0,0 / RET"),
        "line-zero-length",
        "SLINE 0,0,0, 0,0,0",
        "both ends",
    );
    passes(&entity("a", "LINE 0,0,0, 0,0,0 / SLINE var[6][0],0,0, 9,9,0", ""));
}

#[test]
fn a_line_out_of_reach() {
    finds(
        &line("a", "0,0,34, 90,0,34"),
        "line-out-of-reach",
        "LINE 0,0,34, 90,0,34",
        "34 units from the walkmesh",
    );
    finds(
        &line("a", "600,0,0, 600,90,0"),
        "line-out-of-reach",
        "LINE 600,0,0, 600,90,0",
        "100 units",
    );
    for ends in ["0,0,33, 90,0,33", "-900,100,0, 900,100,0", "100,0,-500, 190,0,500"] {
        passes(&line("a", ends));
    }
}

#[test]
fn lines_whose_zones_overlap() {
    let pair = |ends| line("a", "0,0,0, 100,0,0") + &line("b", ends);
    finds(
        &pair("0,10,0, 100,10,0"),
        "lines-overlap",
        "LINE 0,10,0, 100,10,0",
        "10 units apart, and the player's radius is 34: one step can fire both",
    );
    finds(&pair("50,-200,0, 50,200,0"), "lines-overlap", "LINE 50,-200,0, 50,200,0", "meet");
    passes(&pair("0,68,0, 100,68,0"));
    // Zones have square ends, so lines may lie end to end.
    passes(&pair("100,0,0, 200,0,0"));
    passes(&(line("a", "0,0,0, 100,0,0") + &entity("b", "LINE 0,10,0, 100,10,0", "")));
}

#[test]
fn more_than_32_lines() {
    let lines = |count| {
        (0..count)
            .map(|index| {
                entity(&format!("l{index}"), &format!("LINE {index},0,0, {index},9,0"), "")
            })
            .collect::<String>()
    };
    finds(&lines(33), "too-many-lines", "LINE 32,0,0, 32,9,0", "`l32`");
    passes(&lines(32));
}

#[test]
fn changing_a_line_that_is_not_there() {
    finds(
        &entity("a", "", "script 3 / SLINE 0,0,0, 9,9,0 / RET"),
        "no-line",
        "SLINE 0,0,0, 9,9,0",
        "has no LINE",
    );
    finds(
        &entity("a", &format!("LINON 0 / {LINE}"), ""),
        "no-line",
        "LINON 0",
        "has not run its LINE yet",
    );
    passes(&entity("a", &format!("{LINE} / LINON 0"), ""));
}

#[test]
fn more_chars_than_models() {
    let cast = |count| {
        (0..count)
            .map(|index| entity(&format!("c{index}"), &format!("CHAR {index}"), ""))
            .collect::<String>()
    };
    finds(&cast(3), "too-many-chars", "CHAR 2", "the model loader has 2");
    passes(&cast(2));
}

#[test]
fn a_char_that_is_conditional_doubled_or_late() {
    finds(
        &entity("a", "IFUB var[1][0] == 0 else past / CHAR 0 / past:", ""),
        "char-conditional",
        "CHAR 0",
        "can skip",
    );
    finds(&entity("a", "CHAR 0 / CHAR 1", ""), "char-doubled", "CHAR 1", "more than once");
    finds(
        &entity("a", "", "script 3 / again: / CHAR 0 / JMPB again"),
        "char-doubled",
        "CHAR 0",
        "more than once",
    );
    finds(&entity("a", "", "script 3 / CHAR 0 / RET"), "char-late", "CHAR 0", "after init");
    passes(&entity(
        "a",
        "IFUB var[1][0] == 0 else other / CHAR 0 / JMPF past / other: / CHAR 0 / past:",
        "",
    ));
}

#[test]
fn a_char_operand_that_is_not_its_model() {
    finds(&entity("a", "CHAR 1", ""), "char-operand", "CHAR 1", "says CHAR 1 but gets model 0 (a)");
}

#[test]
fn the_two_broken_subtractions() {
    finds(
        &entity("a", "MINUS2! var[6][0], 1", ""),
        "broken-subtraction",
        "MINUS2! var[6][0], 1",
        "use MINUS2",
    );
    finds(&entity("a", "DEC2! var[6][0]", ""), "broken-subtraction", "DEC2! var[6][0]", "use DEC2");
    passes(&entity("a", "MINUS! var[5][0], 1 / DEC2 var[6][0]", ""));
}

#[test]
fn a_jump_into_an_instruction() {
    finds(
        &entity("a", "JMPF there+1 / there: / WAIT 0", ""),
        "jump-into-instruction",
        "JMPF there+1",
        "byte 1 of a WAIT",
    );
    passes(&entity("a", "JMPF there+3 / there: / WAIT 0", ""));
}

#[test]
fn code_that_leads_nowhere() {
    finds(
        &entity("a", "", "script 3 / NOP / bytes \"0C\""),
        "runs-out-of-code",
        "NOP",
        "byte 0x0C",
    );
    finds(&entity("a", "", "script 3 / JMPB 0"), "runs-out-of-code", "JMPB 0", "outside the code");
}

#[test]
fn operands_that_name_nothing() {
    for (statement, words) in [
        ("REQ 7, 3, 6", "entity 7"),
        ("MESSAGE 0, 2", "text 2"),
        ("INC var[9][0]", "no bank 9"),
        ("MOD var[5][0], 0", "by zero"),
    ] {
        finds(
            &entity("a", "", &format!("script 3 / {statement} / RET")),
            "bad-operand",
            statement,
            words,
        );
    }
}

#[test]
fn an_init_that_never_ends() {
    finds(&entity("a", "again: / JMPB again", ""), "init-hangs", "JMPB again", "hangs on entering");
}

#[test]
fn lines_that_request_one_exit_overlap_only_as_a_note() {
    let exit = |label, y| {
        let init = format!("LINE 0,{y},0, 100,{y},0");
        entity(label, &init, "script go_1x / REQEW bye, 3, 6 / RET")
    };
    let severities = |script: &str| {
        let bye = entity("bye", "", &format!("script 3 / {script} / RET"));
        let (_, findings) = findings(&[exit("a", 0), exit("b", 10), bye].concat());
        Vec::from_iter(findings.iter().map(|finding| finding.severity.name()))
    };
    assert_eq!(["MAPJUMP 1,0,0,0,0", "SOUND 1, 0"].map(severities), [["note"], ["warning"]]);
}

#[test]
fn lines_that_are_joined_or_never_on_together_do_not_overlap() {
    let guarded = |label, y, test| {
        let init =
            format!("LINE 0,{y},0, 100,{y},0 / IFSW var[2][0] {test} else on / LINON 0 / on:");
        entity(label, &init, "script go / SOUND 1, 0 / RET")
    };
    passes(&(line("a", "0,0,0, 100,0,0") + &line("b", "105,5,0, 105,200,0")));
    passes(&(guarded("a", 0, "< 500") + &guarded("b", 10, ">= 500")));
    finds(
        &(guarded("a", 0, "< 500") + &guarded("b", 10, "> 600")),
        "lines-overlap",
        "LINE 0,10,0, 100,10,0",
        "10 units apart",
    );
}

#[test]
fn a_go_that_takes_over_and_a_move_that_does_as_cross_lose_nothing() {
    passes(&entity(
        "a",
        LINE,
        "script go / UC 1 / WAIT 9 / RET / script go_away / SOUND 6, 0 / RET",
    ));
    passes(&entity("a", LINE, "script move / SOUND 1, 0 / RET / script cross / SOUND 1, 0 / RET"));
    passes(&entity("a", LINE, "script move / UC 1 / script cross / SOUND 1, 0 / RET"));
}

#[test]
fn a_script_that_starts_at_no_instruction_counts_only_if_it_can_run() {
    let wild = entity("a", "", "script 9 / bytes \"1B\" / RET");
    passes(&wild);
    finds(
        &(wild + &entity("b", "REQ a, 9, 6", "")),
        "runs-out-of-code",
        "bytes \"1B\"",
        "slot 9 of `a` starts at byte 0x1B",
    );
}

#[test]
fn running_on_is_a_mistake_only_into_another_entity() {
    let next = entity("b", "CHAR 0", "");
    finds(
        &(entity("a", "", "script 3 / NOP") + &next),
        "missing-ret",
        "NOP",
        "into the init of `b`",
    );
    passes(&(entity("a", "", "script 3 / NOP / script 7 / RET") + &next));
}
