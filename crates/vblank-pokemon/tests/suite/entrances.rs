//! The entrances of species, on the example battle with a table of species and movements added.

use std::path::PathBuf;

use serde_json::{Value, json};
use vblank_files::Files;
use vblank_system::{Clip, Source};
use vblank_testkit::in_repository;

use crate::support::{changes, open, setup_of};

const SPECIES: &str = r#"
#include "sprite.h"
#include "constants/species.h"
struct SpeciesInfo {
    const u32 *frontPic, *backPic, *frontPicFemale;
    const u16 *palette, *shinyPalette;
    const u8 *iconSprite;
    const struct OamData *oam;
};
const u32 gPic[] = INCGFX_U32("graphics/creatures/puddlet.png", ".4bpp");
const u32 gOtherPic[] = INCGFX_U32("graphics/creatures/mossback.png", ".4bpp");
const u16 gColors[] = INCGFX_U16("graphics/creatures/puddlet.png", ".gbapal");
const struct SpeciesInfo gSpeciesInfo[] = {
    [SPECIES_PUDDLET] = { gPic, gPic, 0, gColors, gColors, (const u8 *)gPic },
    [SPECIES_MOSSBACK] = { gOtherPic, gOtherPic, gPic, gColors, gColors },
};"#;

const MOVEMENTS: &str = r#"
#include "sprite.h"
#include "constants/species.h"
static void Hop(struct Sprite *sprite)
{
    sprite->dy = -sprite->args[0] * (sprite->args[1] == SPECIES_MOSSBACK ? 1 : 2);
    if (sprite->args[0]-- == 0)
        sprite->callback = NULL;
}
void BattleAnimateFrontSprite(struct Sprite *sprite, s32 species, s32 frames)
{
    sprite->args[0] = frames;
    sprite->args[1] = species;
    sprite->callback = Hop;
}"#;

/// The movement's length tells what the scene was given.
const SCENE: &str = "
void BattleAnimateFrontSprite(struct Sprite *sprite, s32 species, s32 frames);
static s32 sFrames;
void Scene_BeginEntrance(const struct Scene *scene)
{
    Scene_Begin(scene);
    sFrames = scene->attacker + 2 * scene->shiny + 4 * scene->gender + scene->seed % 2 * 16;
}
s32 Scene_LaunchEntrance(const struct Scene *scene)
{
    BattleAnimateFrontSprite(&gSprites[scene->attacker], scene->species[scene->attacker], sFrames);
    return scene->attacker;
}
s32 Scene_IsEntering(const struct Scene *scene) { return gSprites[scene->attacker].callback != NULL; }";

fn root() -> PathBuf {
    vblank_files::normalize(&in_repository("examples/battle"))
}

fn with_species() -> Files {
    Files::default().with(root().join("src/species.c"), SPECIES)
}

fn with_entrances(movements: &str) -> Box<dyn Source> {
    let path = root().join("vblank-scene.c");
    let scene = std::fs::read_to_string(&path).unwrap().replace("seed;", "seed, shiny, gender;");
    let files = with_species().with(root().join("src/pokemon_animation.c"), movements);
    open(root(), files.with(path, scene + SCENE))
}

fn clip(source: &dyn Source, name: &str, setup: Value) -> Box<dyn Clip> {
    source.clip(Some(name), &setup_of(setup)).unwrap()
}

fn is_in_battle(clip: &dyn Clip) -> bool {
    let mut playback = clip.start();
    playback.tick(None).unwrap();
    playback.trace().get("oam").is_some()
}

#[test]
fn the_scene_is_told_the_view_the_look_and_the_seed() {
    let source = with_entrances(MOVEMENTS);
    for (name, setup, frames) in [
        ("puddlet", json!({"view": "back"}), 0),
        ("puddlet", json!({}), 1),
        ("puddlet", json!({"shiny": true, "seed": 1}), 19),
        ("mossback", json!({}), 5),
        ("mossback", json!({"female": true}), 9),
    ] {
        assert_eq!(clip(&*source, name, setup.clone()).length().frames(), frames + 3, "{setup}");
    }
}

#[test]
fn a_species_enters_the_battle_unless_its_keys_are_for_the_sprite_alone() {
    let source = with_entrances(MOVEMENTS);
    for (setup, in_battle, unused) in [
        (json!({"terrain": "shore"}), true, None),
        (json!({"scene": "alone"}), false, None),
        (json!({"view": "icon"}), false, None),
        (json!({"sprite_size": "64x64"}), false, None),
        (json!({"scene": "alone", "seed": 1}), false, Some("`seed`")),
        (json!({"scene": "battle", "sprite_size": "64x64"}), true, Some("`sprite_size`")),
        (json!({"scene": "battle", "view": "icon"}), false, Some("`scene`")),
    ] {
        let clip = clip(&*source, "SPECIES_PUDDLET", setup.clone());
        assert_eq!(is_in_battle(&*clip), in_battle, "{setup}");
        let notes = clip.notes();
        let reported =
            notes.iter().find_map(|note| Some(note.message.split_once(" does not bear")?.0));
        assert_eq!(reported, unused, "{setup}");
    }
    let keys: Vec<_> =
        clip(&*source, "puddlet", json!({})).controls().iter().map(|it| it.key).collect();
    assert_eq!(keys, ["scene", "view", "shiny", "terrain", "seed", "hide"]);
    assert!(source.clip(Some("puddlet"), &setup_of(json!({"turn": 1}))).is_err());
}

#[test]
fn without_entrances_a_species_is_alone_and_the_battle_is_refused() {
    let source = open(root(), with_species());
    assert!(!is_in_battle(&*clip(&*source, "puddlet", json!({}))));
    let error = source.clip(Some("puddlet"), &setup_of(json!({"scene": "battle"}))).err().unwrap();
    assert!(error.to_string().contains("`Scene_BeginEntrance`"), "{error}");
}

#[test]
fn a_species_without_base_stats_is_shown_alone_and_cannot_fight() {
    let source = with_entrances(&format!("{MOVEMENTS} const u8 gBaseStats[SPECIES_MOSSBACK];"));
    assert!(is_in_battle(&*clip(&*source, "puddlet", json!({}))));
    assert!(!is_in_battle(&*clip(&*source, "mossback", json!({}))));
    for (name, keys) in
        [("mossback", json!({"scene": "battle"})), ("headlong", json!({"party": ["mossback"]}))]
    {
        let error = source.clip(Some(name), &setup_of(keys)).err().unwrap();
        assert!(error.to_string().contains("no base stats"), "{error}");
    }
}

#[test]
fn the_entering_sprite_leads_to_its_movement() {
    let mut playback = clip(&*with_entrances(MOVEMENTS), "mossback", json!({})).start();
    playback.tick(None).unwrap();
    assert_eq!(playback.code_links(&playback.lanes()[1].name)[0].name, "Hop");
}

#[test]
fn a_diff_lists_just_the_species_whose_movement_an_edit_changes() {
    let edited = with_entrances(&MOVEMENTS.replace("? 1 : 2", "? 3 : 2"));
    let mut changed = changes(&*with_entrances(MOVEMENTS), &*edited);
    changed.retain(|name| name.starts_with("SPECIES_"));
    assert_eq!(changed, ["SPECIES_PUDDLET: reaches Hop", "SPECIES_MOSSBACK: plays"]);
}
