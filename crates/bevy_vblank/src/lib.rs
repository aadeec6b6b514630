//! Plays vblank's stage scripts in Bevy.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_vblank::{StageInput, StagePlayer, VblankPlugin, vblank_stage::Buttons};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, VblankPlugin::default()))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.spawn(Camera2d);
//!         commands.spawn(StagePlayer(assets.load("fight.stage")));
//!     })
//!     .add_systems(Update, |mut input: Single<&mut StageInput>| input.0 = Buttons::RIGHT.into())
//!     .run();
//! ```

mod asset;
mod messages;
mod player;
mod sprites;

use bevy::{camera::visibility::VisibilitySystems, prelude::*};
pub use vblank_stage;

pub use self::{
    asset::{StageScript, StageScriptLoader},
    messages::{StageCollision, StageEvent, StageEventKind, StageFault},
    player::{RunningStage, StageInput, StagePlayer, StageStarted},
    sprites::StageSprite,
};

/// Loads `.stage` files, ticks each [`StagePlayer`] in [`FixedUpdate`], and draws it as sprites.
#[derive(Clone, Debug)]
pub struct VblankPlugin {
    /// Whether to set the fixed timestep to the sixty ticks a second that scripts count in. Bevy's own is 64.
    pub sets_timestep: bool,
}

impl Default for VblankPlugin {
    fn default() -> Self {
        Self { sets_timestep: true }
    }
}

/// The plug-in's systems, for a game to order its own by or to pause.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VblankSystems {
    /// In [`PreUpdate`]: starts the stages whose scripts have loaded, and reloads those that have changed.
    Load,
    /// In [`FixedUpdate`]: ticks each stage, and writes its messages.
    Tick,
    /// In [`PostUpdate`]: makes each stage's sprites match its state.
    Draw,
}

impl Plugin for VblankPlugin {
    fn build(&self, app: &mut App) {
        if self.sets_timestep {
            app.insert_resource(Time::<Fixed>::from_hz(60.0));
        }
        let before_rendering = VblankSystems::Draw
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CalculateBounds);
        app.init_asset::<StageScript>()
            .init_asset_loader::<StageScriptLoader>()
            .add_message::<StageEvent>()
            .add_message::<StageCollision>()
            .add_message::<StageFault>()
            .add_observer(player::stop)
            .add_observer(sprites::despawn)
            .configure_sets(PostUpdate, before_rendering)
            .add_systems(
                PreUpdate,
                (player::reload, player::start).chain().in_set(VblankSystems::Load),
            )
            .add_systems(FixedUpdate, player::tick.in_set(VblankSystems::Tick))
            .add_systems(PostUpdate, sprites::draw.in_set(VblankSystems::Draw));
    }
}
