use vblank_core::{Content, Scene, Sprite};
use vblank_ff5::{Battle, Depth, Player, Slot, Spellbook};
use vblank_stage::{Buttons, ErrorKind, EventKind, Files, Flip, Point, Program, Rect, Stage};

use crate::support::*;

const CASTER: Rect = Rect::new(200, 80, 16, 12);
const TARGET: Rect = Rect::new(40, 60, 16, 12);

/// The caster's and the target's sprites are their boxes. `main` emits 1 when the effect is over.
fn script(camera: i32, caster: i32, target: i32) -> String {
    format!(
        r#"scene {{ size 256, 224; backdrop sky parallax 0 }}; effect fire = "ember.ff5"
           art sky = "ember.png" {{ cut 0, 0, 8, 8 }}; art figure = "ember.png" {{ cut 0, 0, 16, 12 }}
           animation stand {{ show figure; hold }}; object O {{ play stand }}
           main {{
               camera.x = {camera}; let caster = spawn O at {camera} + {caster}, 80; let target = spawn O at {camera} + {target}, 60; wait 1
               cast fire at target from caster; wait while casting on caster; emit "over", 1
           }}"#
    )
}

fn load(files: Files, script: &str) -> Stage {
    let path = in_crate("tests/formats/v1/test.stage");
    let mut stage = Stage::new(&Program::load_from(&files.with(&path, script), path).unwrap());
    run(&mut stage, 1);
    stage
}

fn sprites<'a>(scene: &Scene<'a>, size: (u32, u32)) -> Vec<(usize, Sprite<'a>)> {
    let layers = scene.layers.iter().enumerate().flat_map(|(index, layer)| match &layer.content {
        Content::Sprites(sprites) => sprites.iter().map(|sprite| (index, sprite.clone())).collect(),
        _ => vec![],
    });
    layers.filter(|(_, sprite)| (sprite.region.width, sprite.region.height) == size).collect()
}

fn motes<'a>(scene: &Scene<'a>) -> Vec<Sprite<'a>> {
    sprites(scene, (16, 16)).into_iter().map(|(_, sprite)| sprite).collect()
}

#[test]
fn an_effect_plays_on_a_stage_as_it_does_alone() {
    let book = Spellbook::open(&Files::default(), &in_crate("tests/formats/v1/ember.ff5")).unwrap();
    let mut stage = load(Files::default(), &script(5000, CASTER.x, TARGET.x));
    let plain_stage = stage.clone();
    let (_, plain_target) = sprites(&plain_stage.scene(), (16, 12)).remove(1);
    let mut battle = Battle::between(CASTER, &[TARGET]);
    // The effect's luck is the stage's next random number.
    battle.random_index = emitted(&after(1, r#"main { emit "e", random(256) }"#))[0] as u8;
    let mut alone = Player::new(book.find("ember").unwrap().row, battle);

    let mut seen = [false; 5];
    while !alone.has_ended() {
        alone.tick(book.program()).unwrap();
        run(&mut stage, 1);
        let scene = stage.scene();
        let expected = [Depth::UnderEnemies, Depth::UnderParty, Depth::Front]
            .map(|depth| alone.mote_sprites(book.program(), depth))
            .concat();
        assert!(motes(&scene) == expected);
        assert_eq!(scene.brightness, alone.brightness());
        let (layer, _) = sprites(&scene, (8, 8)).pop().unwrap();
        assert_eq!(scene.layers[layer].effects, alone.backdrop_effects());
        let (layer, target) = sprites(&scene, (16, 12)).pop().unwrap();
        assert!(
            Some(&target)
                == alone
                    .combatant_sprite(book.program(), Slot::enemy(0), plain_target.clone())
                    .as_ref()
        );
        let shake = scene.layers[layer].effects.scroll;
        assert_eq!(
            (shake.x, shake.y),
            (alone.enemy_effects().scroll.x, i32::from(alone.enemy_effects().scroll.y as i8))
        );
        let sounds = stage
            .events()
            .filter(|event| matches!(event.kind, EventKind::EffectSound(..)))
            .map(|event| event.kind.value().unwrap());
        assert_eq!((sounds.last(), emitted(&stage)), (alone.sound().map(i32::from), vec![]));

        let now = [
            !expected.is_empty(),
            target != plain_target,
            shake.y < 0,
            alone.backdrop_effects().tint.is_some(),
            alone.sound().is_some(),
        ];
        seen = std::array::from_fn(|index| seen[index] || now[index]);
    }
    assert_eq!(seen, [true; 5]);
    run(&mut stage, 1);
    assert!(emitted(&stage) == [1] && stage.scene() == plain_stage.scene());
}

#[test]
fn from_the_left_an_effect_is_its_mirror_image() {
    let mut right = load(Files::default(), &script(0, CASTER.x, TARGET.x));
    let mut left = load(Files::default(), &script(-70, 256 - CASTER.right(), 256 - TARGET.right()));
    for _ in 0..150 {
        run(&mut right, 1);
        run(&mut left, 1);
        let expected = motes(&right.scene()).into_iter().map(|mote| {
            (Point::new(240 - mote.position.x, mote.position.y), mote.flip ^ Flip::new(true, false))
        });
        assert!(
            motes(&left.scene()).into_iter().map(|mote| (mote.position, mote.flip)).eq(expected)
        );
    }
}

#[test]
fn an_effect_outlives_its_caster_and_its_target() {
    let mut stage = load(
        Files::default(),
        &script(0, CASTER.x, TARGET.x)
            .replace("wait while casting on caster", "destroy caster; destroy target"),
    );
    assert!(
        record(&mut stage, 300, |stage| motes(&stage.scene()).len()).iter().any(|&count| count > 0)
    );
    assert_eq!(stage.effects().count(), 0);
}

#[test]
fn an_effect_that_would_freeze_the_game_is_found_by_check_and_is_a_fault() {
    let frozen = include_str!("../../formats/v1/ember.ff5")
        .replace("brightness 12", "loop 2\nloop 3\nnext\nnext");
    let files = Files::default().with(in_crate("tests/formats/v1/ember.ff5"), frozen);
    let (path, script) = (in_crate("tests/formats/v1/test.stage"), script(0, CASTER.x, TARGET.x));
    let found = source(&files.clone().with(&path, &script), &path).check();
    assert!(found.iter().any(|found| found.code == "endless-loop"), "{found:?}");

    let mut stage = load(files, &script);
    let fault = (0..200).find_map(|_| {
        stage.tick(Buttons::NONE);
        stage.faults().first().cloned()
    });
    assert_eq!(
        fault.map(|fault| (fault.error().kind(), fault.actor())),
        Some((ErrorKind::Engine, Some(FIRST)))
    );
    assert_eq!(record(&mut stage, 1, emitted), [[1]]);
}
