//! Starting, ticking and reloading stages.

use bevy::prelude::*;
use vblank_stage::{AnalogInput, Stage};

use crate::{asset::StageScript, messages::Reports};

/// Plays a script, with the middle of its screen at this entity. Inserting it again starts anew.
#[derive(Component, Clone, Debug, Default, Deref, Reflect)]
#[component(immutable)]
#[reflect(Component, Default)]
#[require(StageInput, Transform, Visibility)]
pub struct StagePlayer(pub Handle<StageScript>);

/// The pads that a [`StagePlayer`] reads in each tick, until they are changed.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct StageInput(pub AnalogInput);

/// The stage of a [`StagePlayer`], once its script has loaded. Read it, change it and roll it back.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct RunningStage(Stage);

/// Triggered when a [`StagePlayer`] gets its [`RunningStage`], before the first tick: the time to seed
/// it, and to provide its `extern` functions.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct StageStarted {
    /// The player.
    pub entity: Entity,
}

pub(crate) fn start(
    mut commands: Commands,
    scripts: Res<Assets<StageScript>>,
    waiting: Query<(Entity, &StagePlayer), Without<RunningStage>>,
) {
    for (entity, player) in &waiting {
        if let Some(script) = scripts.get(&player.0) {
            commands
                .entity(entity)
                .insert(RunningStage(Stage::new(script.program())))
                .trigger(|entity| StageStarted { entity });
        }
    }
}

pub(crate) fn stop(discarded: On<Discard, StagePlayer>, mut commands: Commands) {
    commands.entity(discarded.entity).try_remove::<RunningStage>();
}

/// Compares programs rather than waiting for an asset event, which comes a frame after the new sheets.
pub(crate) fn reload(
    mut commands: Commands,
    scripts: Res<Assets<StageScript>>,
    mut stages: Query<(Entity, &StagePlayer, &mut RunningStage)>,
) {
    for (entity, player, mut stage) in &mut stages {
        let Some(edited) = scripts.get(&player.0).map(StageScript::program) else { continue };
        if !stage.program().is(edited) {
            match stage.reload(edited) {
                Ok(losses) => losses.iter().for_each(|loss| warn!("{loss}")),
                Err(error) => {
                    warn!(
                        "the stage starts again, since it cannot go on with the edited script: {error}"
                    );
                    commands.entity(entity).remove::<RunningStage>();
                }
            }
        }
    }
}

pub(crate) fn tick(
    mut stages: Query<(Entity, &mut RunningStage, &StageInput)>,
    mut reports: Reports,
) {
    for (entity, mut stage, input) in &mut stages {
        stage.tick(input.0);
        reports.write(entity, &stage);
    }
}
