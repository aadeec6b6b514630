//! A move of the example battle, whose sprites run C.

use std::path::{Path, PathBuf};

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::user::User;
use crate::origin::Origin;

fn user_on_frame(frame: u32) -> User {
    let battle = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/battle");
    let mut user = User::starts(Origin::Disk(battle), tempfile::tempdir().unwrap(), PathBuf::new());
    user.window.state_mut().session.go_to(frame);
    user.settles();
    user
}

#[test]
fn a_click_on_a_sprite_opens_its_callback_where_an_edit_shows_on_the_same_frame() {
    let mut user = user_on_frame(30);
    let boxes = user.loaded().run.now().lane_boxes();
    let (lane, area) = boxes.into_iter().min_by_key(|(_, area)| area.size().area()).unwrap();
    let callback = user.loaded().run.now().code_links(&lane).remove(0);
    user.clicks_at(user.on_screen(area.center()));
    assert!(user.sees("sprite id"));
    let file = callback.location.file.file_name().unwrap().to_str().unwrap();
    assert!(user.sees(file) && user.window.query_by_label("Code").is_some());

    let mut edit = |from: &str, to: &str| {
        let session = &mut user.window.state_mut().session;
        let text = &mut session.documents.document(&callback.location.file).unwrap().text;
        *text = text.replace(from, to);
        session.reload();
        user.settles();
        (user.frame().0, user.sees("NOT_DEFINED"))
    };
    let head = format!("{}(struct Sprite *sprite)\n{{", callback.name);
    let (frame, has_fault) = edit(&head, &format!("{head} sprite->x = NOT_DEFINED;"));
    assert!(frame < 30 && has_fault);
    assert_eq!(edit("NOT_DEFINED", "77"), (30, false));
    let fields = user.loaded().run.now().fields(&lane);
    assert!(fields.contains(&("x".to_owned(), "77".to_owned())), "{fields:?}");
}

#[test]
fn the_terrain_stays_for_the_next_move_until_it_is_reset() {
    let mut user = user_on_frame(0);
    user.window.get_by_role_and_label(Role::ComboBox, "Terrain").click();
    user.settles();
    user.clicks("NIGHT");
    let first = user.loaded().clip.name().to_owned();
    user.presses(Key::ArrowDown);
    assert_ne!(user.loaded().clip.name(), first);
    assert_eq!(user.session().setup().get("terrain"), Some(&"NIGHT".into()));
    user.clicks("Reset");
    assert_eq!(user.session().setup().get("terrain"), None);
}
