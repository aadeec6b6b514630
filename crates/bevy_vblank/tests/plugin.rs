//! The plug-in in an app with no window, on assets in memory.

use std::path::Path;

use bevy::{
    asset::{
        LoadState,
        io::{
            AssetSourceBuilder, AssetSourceId,
            memory::{Dir, MemoryAssetReader},
        },
    },
    prelude::*,
    sprite::Anchor,
    time::TimeUpdateStrategy,
};
use bevy_vblank::{
    RunningStage, StageCollision, StageEvent, StageEventKind, StageFault, StageInput, StagePlayer,
    StageSprite, StageStarted, VblankPlugin,
    vblank_stage::{Buttons, Files, Program, Stage},
};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

/// Each update is one tick.
struct Game {
    app: App,
    assets: Dir,
    player: Entity,
}

impl Game {
    /// Its assets are the fight's, and `script` as `game.stage`.
    fn new(script: &str) -> Self {
        let (assets, fight) = (Dir::default(), Path::new(EXAMPLES).join("fight"));
        for path in Files::default().walk(&fight).unwrap() {
            assets.insert_asset(path.strip_prefix(&fight).unwrap(), std::fs::read(&path).unwrap());
        }
        assets.insert_asset_text("game.stage".as_ref(), script);
        let reader = MemoryAssetReader { root: assets.clone() };
        let mut app = App::new();
        app.register_asset_source(
            AssetSourceId::Default,
            AssetSourceBuilder::new(move || Box::new(reader.clone())),
        )
        .add_plugins((MinimalPlugins, AssetPlugin::default(), VblankPlugin::default()))
        .init_asset::<Image>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // The first update has no time in it.
        app.update();
        let script = app.world().resource::<AssetServer>().load("game.stage");
        let player = app.world_mut().spawn(StagePlayer(script)).id();
        Self { app, assets, player }
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..60_000 {
            if is_done(self) {
                return;
            }
            self.app.update();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("it never happened");
    }

    fn started(mut self) -> Self {
        self.until(|game| game.app.world().get::<RunningStage>(game.player).is_some());
        self
    }

    fn stage(&self) -> &Stage {
        self.app.world().get::<RunningStage>(self.player).unwrap()
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    fn sprites(&mut self) -> Vec<(Sprite, Anchor, Transform)> {
        let world = self.app.world_mut();
        let mut query = world.query_filtered::<(&Sprite, &Anchor, &Transform), With<StageSprite>>();
        let mut all: Vec<_> =
            query.iter(world).map(|(sprite, &anchor, &at)| (sprite.clone(), anchor, at)).collect();
        all.sort_by(|a, b| a.2.translation.z.total_cmp(&b.2.translation.z));
        all
    }
}

#[test]
fn a_recorded_fight_has_the_hashes_sounds_and_hits_of_a_plain_stage() {
    let mut game = Game::new("include \"fight.stage\"");
    game.app.add_observer(|_: On<StageStarted>, mut stage: Single<&mut RunningStage>| {
        stage.set_global("autoplay", 0).unwrap();
    });
    let mut game = game.started();
    let mut plain = Stage::new(&Program::load(format!("{EXAMPLES}/fight/fight.stage")).unwrap());
    plain.set_global("autoplay", 0).unwrap();
    plain.tick(Buttons::NONE);
    let (mut sounds, mut hits) = (0, 0);
    for bits in
        std::fs::read_to_string(format!("{EXAMPLES}/recording.txt")).unwrap().split_whitespace()
    {
        assert_eq!(game.stage().hash(), plain.hash());
        let (events, collisions) =
            (game.messages::<StageEvent>(), game.messages::<StageCollision>());
        assert_eq!(events.len(), plain.events().count());
        sounds +=
            events.iter().filter(|event| event.kind == StageEventKind::Sound("hit".into())).count();
        hits += collisions.len();

        let buttons = Buttons::from_bits(bits.parse().unwrap());
        game.app.world_mut().entity_mut(game.player).insert(StageInput(buttons.into()));
        game.app.update();
        plain.tick(buttons);
    }
    assert!(sounds >= 5 && hits >= sounds, "{sounds} sounds, {hits} hits");
}

const STAR: &str = "scene { size 100, 60 }
    art spark = \"spark.png\" { grid 24, 24; origin center }
    animation still { show spark[1]; hold }
    object Star { var heading = 64; tint = 0xff8000; opacity = 51; play still angle heading }";

#[test]
fn a_sprite_has_its_place_tint_pose_and_flash_and_goes_with_its_actor() {
    let script = format!(
        "{STAR}\nmain {{ let star = spawn Star at 60, 20; wait 1; star.flash = 30; brightness = 5; wait 1; destroy star }}"
    );
    let mut game = Game::new(&script).started();
    let [(sprite, _, transform)] = &game.sprites()[..] else { panic!("one sprite") };
    assert_eq!(transform.translation.truncate(), vec2(10.0, 10.0));
    assert!(
        (transform.rotation * Vec3::X).abs_diff_eq(Vec3::NEG_Y, 1e-5),
        "a quarter turn clockwise"
    );
    assert_eq!(sprite.color, Color::srgba_u8(255, 128, 0, 51));

    game.app.update();
    let [(picture, ..), (flash, ..)] = &game.sprites()[..] else { panic!("two sprites") };
    assert_eq!((flash.color, flash.rect), (Color::srgba_u8(85, 85, 85, 30), picture.rect));
    game.app.update();
    assert!(game.sprites().is_empty());
}

#[test]
fn an_edit_keeps_the_game_going_and_a_new_player_starts_it_anew() {
    let script = |step| {
        format!(
            "{STAR}\nvar n = 0; object O {{ on tick {{ n += 1; x = {step} }} }}; main {{ spawn O; spawn Star }}"
        )
    };
    let mut game = Game::new(&script(1)).started();
    game.assets.insert_asset_text("game.stage".as_ref(), &script(2));
    game.app.world().resource::<AssetServer>().reload("game.stage");
    game.until(|game| game.stage().actors().next().unwrap().position().x == 2);
    assert!(game.stage().ticks() > 1);
    assert_eq!(game.stage().global("n"), Ok(game.stage().ticks() as i32));

    let player = game.app.world_mut().entity_mut(game.player).take::<StagePlayer>().unwrap();
    game.app.update();
    assert!(game.sprites().is_empty());
    game.app.world_mut().entity_mut(game.player).insert(player);
    game.app.update();
    assert_eq!((game.stage().ticks(), game.sprites().len()), (1, 1));
    game.app.world_mut().despawn(game.player);
    game.app.update();
    assert!(game.sprites().is_empty());
}

#[test]
fn a_fault_is_a_message() {
    let mut game = Game::new("var zero = 0\nmain { wait 1 / zero }").started();
    let faults = game.messages::<StageFault>();
    assert_eq!(
        faults.iter().map(|it| (it.stage, it.fault.line())).collect::<Vec<_>>(),
        [(game.player, 2)]
    );
}

#[test]
fn a_file_that_is_missing_or_outside_the_assets_is_named() {
    for (file, expected) in [
        ("gone.png", "line 2: there is no file `gone.png`"),
        ("../a.png", "outside the asset folder"),
    ] {
        let mut game = Game::new(&format!("\nart a = \"{file}\""));
        let state = |game: &Game| {
            let world = game.app.world();
            world
                .resource::<AssetServer>()
                .load_state(&world.get::<StagePlayer>(game.player).unwrap().0)
        };
        game.until(|game| state(game).is_failed());
        let LoadState::Failed(error) = state(&game) else { unreachable!() };
        assert!(error.to_string().contains(expected), "{error}");
    }
}
