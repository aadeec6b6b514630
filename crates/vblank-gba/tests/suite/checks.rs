use vblank_files::Files;

use crate::support::{findings, frozen, open_frozen, snippet};

fn of_array(union: &str, commands: &str) -> Vec<String> {
    let prefix = if union == "AnimCmd" { "ANIMCMD_" } else { "AFFINEANIMCMD_" };
    let commands: Vec<String> =
        commands.split("; ").map(|command| format!("{prefix}{command},\n")).collect();
    // Command 0 is on line 10, so that a line's last digit is an index.
    findings(&snippet(format!(
        "const union {union} sA[] = {{{}{}}};",
        "\n".repeat(9),
        commands.concat()
    )))
}

fn frames(commands: &str) -> Vec<String> {
    of_array("AnimCmd", commands)
}

fn affine(commands: &str) -> Vec<String> {
    of_array("AffineAnimCmd", commands)
}

fn of_sprite(mode: &str, anim: &str, affine_table: &str) -> Vec<String> {
    findings(&snippet(format!(
        "const union AnimCmd sAnim[] = {{ {anim}, ANIMCMD_END }}, *const sAnims[] = {{ sAnim }};
         const union AffineAnimCmd sGrow[] = {{ AFFINEANIMCMD_FRAME(16, 16, 0, 16), AFFINEANIMCMD_END }}, sNone[] = {{ AFFINEANIMCMD_END }};
         const union AffineAnimCmd *const sAffine[] = {{ {affine_table} }};
         const struct SpriteTemplate gSprite = {{ ANIM_TAG_X, ANIM_TAG_X, &gOamData_Affine{mode}_ObjNormal_32x32, sAnims, NULL, sAffine }};"
    )))
}

/// The findings in the frozen checkout, after one change to its sprites.
fn after_edit(from: &str, to: &str) -> Vec<String> {
    let path = frozen().join("src/sprites.c");
    let source = std::fs::read_to_string(&path).unwrap();
    assert!(source.contains(from));
    let mut all = findings(&open_frozen(Files::default().with(path, source.replacen(from, to, 1))));
    all.retain(|finding| !findings(&open_frozen(Files::default())).contains(finding));
    all
}

#[test]
fn sound_animations_have_no_findings() {
    assert_eq!(frames("FRAME(0, 63); LOOP(0); FRAME(1, 0); LOOP(63); JUMP(0)"), [""; 0]);
    assert_eq!(affine("FRAME(0x100, 256, -4, 0); FRAME(0xFFF8, -8, 252, 8); END"), [""; 0]);
    assert_eq!(of_sprite("Double", "ANIMCMD_FRAME(0, 1)", "sGrow"), [""; 0]);
}

#[test]
fn a_battle_effect_must_be_in_the_row_of_its_tag() {
    assert_eq!(
        findings(&open_frozen(Files::default())),
        [
            "8 tag-out-of-place warning: row 0 of `gBattleAnimPicTable` has the tag 10003, and is loaded for the tag 10000",
            "9 tag-out-of-place warning: row 0 of `gBattleAnimPaletteTable` has the tag 10003, and is loaded for the tag 10000",
        ]
    );
}

#[test]
fn a_scale_that_meets_zero() {
    assert_eq!(
        affine("FRAME(256, 256, 0, 0); FRAME(-32, -32, 0, 8); END"),
        [
            "11 scale-through-zero warning: the scale reaches 0 on frame 8, where the sprite turns into a solid block"
        ]
    );
    assert_eq!(
        affine("FRAME(-100, 0, 0, 3); END"),
        [
            "10 scale-mirrors note: the scale steps from 56 to -44 on frame 2, which mirrors the sprite"
        ]
    );
}

#[test]
fn an_array_without_a_terminator_names_what_follows() {
    let source = "const union AnimCmd sA[] = { ANIMCMD_FRAME(0, 1) };\nint gVariable = 1;\nconst union AnimCmd sB[] = { ANIMCMD_FRAME(0, 1) };\nconst int gConstant[] = {1};";
    assert_eq!(
        findings(&snippet(source)),
        [
            "1 no-terminator error: `sA` does not end in END or JUMP, so it runs on into `sB`",
            "3 no-terminator error: `sB` does not end in END or JUMP, so it runs on into data that is not commands"
        ]
    );
}

#[test]
fn control_commands_that_are_read_as_frames() {
    assert_eq!(
        affine("LOOP(0); FRAME(0, 0, 1, 4); END"),
        [
            "10 control-as-frame error: this LOOP is in first place, so the engine reads it as a FRAME: a scale of (32765, 0)"
        ]
    );
    assert_eq!(
        frames("FRAME(0, 1); JUMP(2); END"),
        [
            "11 control-as-frame error: command 2, where this jumps to, is the END, so the engine reads it as a FRAME: image 65535 with duration 0"
        ]
    );
}

#[test]
fn the_task_player_has_rules_of_its_own() {
    let for_tasks = |commands: &str| {
        findings(&snippet(format!(
            "const union AffineAnimCmd sA[] = {{ {commands}, AFFINEANIMCMD_END }};
             void Start(void) {{ PrepareAffineAnimInTaskData(task, 0, sA); }}"
        )))
    };
    assert_eq!(
        for_tasks(
            "AFFINEANIMCMD_LOOP(0), AFFINEANIMCMD_FRAME(0, 0, 0, 4), AFFINEANIMCMD_LOOP(300)"
        ),
        [""; 0]
    );
    assert!(
        for_tasks("AFFINEANIMCMD_FRAME(256, 256, 0, 0)")[0]
            .starts_with("1 control-as-frame error: after a FRAME of duration 0")
    );
}

#[test]
fn commands_that_lead_nowhere() {
    assert_eq!(
        frames("FRAME(0, 1); FRAME(1, 1); JUMP(9)"),
        ["12 jump-out-of-range error: this jumps to command 9 of an array of 3"]
    );
    assert_eq!(
        frames("FRAME(0, 1); END; FRAME(1, 1); END"),
        ["12 unreachable-command warning: nothing leads past the END to this command"]
    );
    assert_eq!(
        frames("FRAME(0, 1); FRAME(-9, 1); END").len(),
        2,
        "a negative image is cut, and crashes"
    );
}

#[test]
fn values_that_do_not_fit() {
    assert_eq!(
        frames("FRAME(0, 70); END"),
        ["10 value-truncated warning: `duration` cannot hold 70, so the game will use 6"]
    );
    assert_eq!(
        affine("FRAME(0, 0, 1, -56); END"),
        ["10 value-truncated warning: `duration` cannot hold -56, so the game will use 200"]
    );
    assert_eq!(
        affine("FRAME(0, 0, 1, 1); LOOP(300); END"),
        ["11 value-truncated warning: `count` cannot hold 300, so the game will use 44"]
    );
}

#[test]
fn loops_that_never_end() {
    assert_eq!(
        frames("FRAME(0, 1); LOOP(0); LOOP(0); LOOP(1); END"),
        [
            "13 endless-loop error: the game freezes here: this LOOP repeats for ever, and no frame passes"
        ]
    );
    assert!(affine("FRAME(0, 0, 1, 1); LOOP(2); LOOP(2); END")[0].contains("endless-loop warning"));
}

#[test]
fn animations_that_do_not_suit_their_sprite() {
    let still = "ANIMCMD_FRAME(0, 1)";
    assert_eq!(
        of_sprite("Normal", still, "sGrow"),
        [
            "4 clipped warning: 75% of the area of `gSprite` is cut off on frame 14 of affine animation 0"
        ]
    );
    assert_eq!(
        of_sprite("Off", still, "sGrow"),
        [
            "4 affine-ignored note: `gSprite` has `ST_OAM_AFFINE_OFF`, so these animations do not play"
        ]
    );
    assert_eq!(
        of_sprite("Double", "ANIMCMD_FRAME(0, 1, TRUE)", "sGrow"),
        ["1 flip-ignored note: this flip has no effect on `gSprite`, which is affine"]
    );
    assert_eq!(
        of_sprite("Double", still, "sNone, sGrow"),
        [
            "4 table-disabled warning: entry 0 of this table begins with END, so entry 1 never plays, nor any other"
        ]
    );
    assert_eq!(
        of_sprite("Double", still, "sGrow + 2"),
        ["3 bad-pointer warning: this points at none of the 2 commands of `sGrow`"]
    );
    assert_eq!(of_sprite("Double", still, "sGorw"), ["3 unreadable error: `sGorw` is not defined"]);
}

#[test]
fn images_that_lie_outside_their_picture() {
    assert_eq!(
        after_edit("ANIMCMD_FRAME(0, 3)", "ANIMCMD_FRAME(1, 8)"),
        [
            "25 image-out-of-range warning: image 1 lies outside the picture of the front of `SPECIES_MOTH`"
        ]
    );
    assert_eq!(
        after_edit("gPair_Gfx, 256", "gPair_Gfx, 128"),
        [
            "8 image-out-of-range warning: image 4 lies outside the picture of `gTemplates[SPECIES_MOTH]`: it needs 8 tiles of a sheet of 4"
        ]
    );
    assert_eq!(
        after_edit("overworld_ascending_frames(sWalker_Gfx, 2, 2)", "obj_frame_tiles(sWalker_Gfx)"),
        [
            "16 image-out-of-range warning: image 1 lies outside the pictures of `gWalker`, whose `images` has 1"
        ]
    );
}

#[test]
fn an_image_that_is_too_small_is_found_without_its_picture() {
    let source = "const struct SpriteFrameImage sImages[] = { overworld_frame(gPic, 4, 4, 0) };
        const struct SpriteTemplate gBig = { TAG_NONE, 1, &gObjectEventBaseOam_64x64, .images = sImages };";
    assert_eq!(
        findings(&snippet(source)),
        [
            "1 image-size-mismatch warning: this image has 512 bytes supplied, and 2048 needed for the 64x64 sprite `gBig`"
        ]
    );
}

#[test]
fn a_missing_picture_is_named() {
    assert!(
        after_edit("moth.png", "mouth.png")[0].starts_with("0 bad-picture warning: cannot read it")
    );
}
