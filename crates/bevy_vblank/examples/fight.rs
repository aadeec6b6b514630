//! The example fight in Bevy: `cargo run --release --features example --example fight`.
//!
//! The arrow keys run, Z strikes and X jumps. Save any file of the fight to see the
//! edit while it plays. Given the path of a recording, it plays that and prints each tick's hash.

use std::collections::VecDeque;

use bevy::{camera::ScalingMode, prelude::*};
use bevy_vblank::{
    RunningStage, StageEvent, StageEventKind, StageInput, StagePlayer, StageStarted, VblankPlugin,
    VblankSystems, vblank_stage::Buttons,
};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/fight");
const CONTROLS: [(KeyCode, Buttons); 4] = [
    (KeyCode::ArrowLeft, Buttons::LEFT),
    (KeyCode::ArrowRight, Buttons::RIGHT),
    (KeyCode::KeyZ, Buttons::A),
    (KeyCode::KeyX, Buttons::B),
];

/// The buttons of each tick that is yet to be played.
#[derive(Resource)]
struct Recording(VecDeque<Buttons>);

fn main() -> Result<AppExit> {
    let window = Window { title: "vblank".into(), resolution: (768, 432).into(), ..default() };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { file_path: ASSETS.into(), ..default() });
    let mut app = App::new();
    app.add_plugins((bevy, VblankPlugin::default()))
        .add_systems(Startup, set_up)
        .add_systems(Update, play_sounds);
    if let Some(path) = std::env::args().nth(1) {
        let text = std::fs::read_to_string(path)?;
        let ticks = text.split_whitespace().map(|bits| bits.parse().map(Buttons::from_bits));
        app.insert_resource(Recording(ticks.collect::<Result<_, _>>()?))
            .configure_sets(
                FixedUpdate,
                VblankSystems::Tick.run_if(|recording: Res<Recording>| !recording.0.is_empty()),
            )
            .add_systems(
                FixedUpdate,
                (read_recording.before(VblankSystems::Tick), print_hash.after(VblankSystems::Tick)),
            );
    } else {
        app.add_systems(FixedUpdate, read_controls.before(VblankSystems::Tick));
    }
    Ok(app.run())
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn(StagePlayer(assets.load("fight.stage"))).observe(take_over);
}

/// Turns the script's autopilot off, and fits the camera to its screen.
fn take_over(
    _: On<StageStarted>,
    mut stage: Single<&mut RunningStage>,
    mut projection: Single<&mut Projection>,
) -> Result {
    let size = stage.program().size();
    let scaling_mode =
        ScalingMode::AutoMin { min_width: size.width as f32, min_height: size.height as f32 };
    **projection = Projection::Orthographic(OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    });
    Ok(stage.set_global("autoplay", 0)?)
}

fn read_controls(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut StageInput>) {
    let down = CONTROLS.into_iter().filter(|&(key, _)| keys.pressed(key));
    input.0 = down.map(|(_, button)| button).collect::<Buttons>().into();
}

fn play_sounds(mut events: MessageReader<StageEvent>) {
    for event in events.read() {
        if let StageEventKind::Sound(name) = &event.kind {
            info!("sound: {name}");
        }
    }
}

fn read_recording(recording: Res<Recording>, mut input: Single<&mut StageInput>) {
    input.0 = recording.0.front().copied().unwrap_or_default().into();
}

fn print_hash(
    mut recording: ResMut<Recording>,
    stage: Single<&RunningStage>,
    mut exit: MessageWriter<AppExit>,
) {
    match recording.0.pop_front() {
        Some(_) => println!("{:016x}", stage.hash()),
        None => drop(exit.write(AppExit::Success)),
    }
}
