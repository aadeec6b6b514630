//! Finding an entry, and moving through its frames.

use std::path::PathBuf;

use egui::{Key, Modifiers, OutputCommand, vec2};
use egui_kittest::kittest::Queryable;
use vblank_system::Setup;

use super::user::{ANIMATIONS, User, trace_of};
use crate::origin::Origin;
use crate::player::PlayState;

#[test]
fn opening_a_file_lists_it_and_shows_its_first_entry() {
    let user = User::opens("a.c", ANIMATIONS);
    assert!(user.sees("2 OF 2 ENTRIES"));
    assert_eq!(user.loaded().clip.name(), "sAnim_Blink");
    assert_eq!(user.text(), ANIMATIONS);
}

#[test]
fn searching_narrows_the_list_and_enter_opens_the_match() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.replaces("Search", "GROW");
    assert!(user.sees("1 OF 2 ENTRIES"));
    user.presses(Key::Enter);
    assert_eq!(user.loaded().clip.name(), "sAffine_Grow");
}

#[test]
fn stepping_back_gives_the_states_that_playing_forwards_gave() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.presses(Key::ArrowDown);
    user.presses(Key::End);
    let expected = trace_of(&user.file, Some("Grow"), &Setup::default(), user.frame().1);
    assert!(expected.len() > 100);
    for state in expected.iter().rev().take(20) {
        assert_eq!(user.state(), *state);
        user.window.get_by_label("Step back").click();
        user.window.step();
    }
    let before = user.frame().0;
    user.window.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    user.window.step();
    assert_eq!(user.frame().0, before - 10);
}

#[test]
fn a_paused_window_asks_for_no_repaints() {
    let mut user = User::opens("a.c", ANIMATIONS);
    assert!(user.window.try_run().is_ok());
    assert!(!user.window.ctx.has_requested_repaint());
}

#[test]
fn a_click_on_a_command_goes_to_it_and_a_breakpoint_stops_there() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.clicks("Commands");
    let command = user.loaded().scripts[0].commands[1].text.clone();
    user.clicks(&command);
    assert_eq!(user.frame().0, 4);

    let gutter = user
        .window
        .get_all_by_label(&command)
        .map(|it| it.rect())
        .max_by_key(|it| it.width() as u32)
        .unwrap()
        .left_center()
        + vec2(8.0, 0.0);
    user.clicks_at(gutter);
    user.presses(Key::Home);
    user.presses(Key::Space);
    user.waits_until(|user| user.window.state().session.transport.state() == PlayState::Paused);
    assert_eq!(user.frame().0, 4);
}

#[test]
fn the_ease_window_copies_its_array() {
    let mut user = User::opens("a.c", ANIMATIONS);
    user.clicks("Ease");
    user.replaces("Name", "sPop");
    user.window.get_by_label("Copy the C").click();
    user.window.step();
    let copied =
        |it: &OutputCommand| matches!(it, OutputCommand::CopyText(c) if c.contains("sPop[]"));
    assert!(user.window.output().platform_output.commands.iter().any(copied));
}

#[test]
fn a_kind_of_entry_folds_away_and_a_search_still_finds_it() {
    let mut user = User::opens("a.c", ANIMATIONS);
    let kind = user.session().entries.as_ref().unwrap()[1].kind;
    user.clicks(&format!("{kind} (1)"));
    assert!(!user.sees("sAffine_Grow"));
    user.replaces("Search", "grow");
    assert!(user.sees("sAffine_Grow"));
}

#[test]
fn many_lanes_of_one_kind_share_a_row_until_it_is_unfolded() {
    let script = "object Spark { on spawn { wait 3; destroy } }\nmain { repeat 20 { spawn Spark at 9, 9; wait 1 } }";
    let mut user = User::opens("sparks.stage", script);
    assert!(!user.sees("Spark 2"));
    let group = user.window.get_by_label_contains("20× Spark").rect();
    user.clicks_at(group.left_center() + vec2(20.0, 0.0));
    assert!(user.sees("Spark 2"));
}

#[test]
fn a_click_on_a_sprite_chooses_its_lane() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::starts(Origin::demo(), folder, PathBuf::new());
    let (lane, area) = user.loaded().run.now().lane_boxes().remove(0);
    assert!(user.window.query_all_by_label(&lane).count() <= 1);
    user.clicks_at(user.on_screen(area.center()));
    assert_eq!(
        user.window.query_all_by_label(&lane).count(),
        2,
        "in the timeline and the inspector"
    );
}
