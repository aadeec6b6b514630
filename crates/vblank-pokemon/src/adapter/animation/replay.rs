//! Two versions of a checkout: the animations that can differ, and whether they do when played.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_system::{Progress, Replay, Result, Setup};

use super::data::ClipData;
use super::entrance::Entrance;
use super::setup::MoveKeys;
use super::source::Animations;
use super::{scenarios, trace};
use crate::battle::{Animation, Battle, Game, GameOptions};
use crate::check::{GROUP, INSTRUMENTS};
use crate::diff::{Changes, Reach};
use crate::scenarios::{Probe, Scenarios};

/// An assertion holds its file and line, so a new comment above it would change the code.
const WITHOUT_PLACES: [&str; 2] = ["__LINE__=0", "__FILE__=\"\""];

/// An older and a newer version, each compiled so that the two can be compared.
pub(in crate::adapter) struct Versions(pub(super) [Animations; 2]);

/// Something that both versions have, as each has it.
enum Subject<'a> {
    Animation([&'a Animation; 2]),
    Entrance(&'a [Entrance; 2]),
}

impl Versions {
    pub(in crate::adapter) fn new(old: &Animations, new: &Animations) -> Self {
        let options = GameOptions {
            defines: [&new.options.defines[..], &WITHOUT_PLACES.map(str::to_owned)].concat(),
            instruments: Some(INSTRUMENTS),
            ..new.options.clone()
        };
        let new = new.with_options(options.clone(), new);
        // The older takes over what the newer has read so far, and a battle reads most of it.
        _ = new.list();
        if let (Ok(game), setup) = (new.game(), &Setup::default()) {
            let inputs = setup.parse::<MoveKeys>().and_then(|keys| keys.inputs(game, setup));
            _ = inputs.and_then(|inputs| Battle::default().set_up(game, &inputs));
        }
        let old = old.with_options(options, &new);
        _ = old.list();
        Self([old, new])
    }

    /// Their reach in the battle that `setup` describes.
    pub(super) fn reach(&self, setup: &Setup) -> Result<Reach<'_>, Diagnostic> {
        let [old, new] = &self.0;
        let (games, keys) = ([&**old.game()?, &**new.game()?], setup.parse::<MoveKeys>()?);
        let inputs = [keys.inputs(games[0], setup)?, keys.inputs(games[1], setup)?];
        Ok(Reach::new(games, inputs.each_ref(), &new.list()?))
    }

    /// The animation with this full name, if both have it.
    pub(super) fn animation(&self, name: &str) -> Option<[&Animation; 2]> {
        Some([self.0[0].listed(name)?, self.0[1].listed(name)?])
    }

    /// Plays those of the animations in `names`, and of `entrances`, that can reach a change.
    pub(in crate::adapter) fn replay(
        &self,
        names: &[&str],
        entrances: &[[Entrance; 2]],
        setup: &Setup,
        progress: &dyn Progress,
    ) -> Result<HashMap<String, Result<Replay>>> {
        // A setup that is for another kind of entry leaves these with their defaults.
        let (mut reach, setup) = match self.reach(setup) {
            Ok(reach) => (reach, setup),
            Err(_) => (self.reach(&Setup::default())?, &Setup::default()),
        };
        let mut changed: Vec<(Subject, Changes)> = Vec::new();
        for both in names.iter().filter_map(|name| self.animation(name)) {
            changed.push((Subject::Animation(both), reach.of_animation(both)));
        }
        for both in entrances {
            let changes = reach.of_entrance(both.each_ref().map(|it| it.species));
            changed.push((Subject::Entrance(both), changes));
        }
        changed.retain(|(_, changes)| !changes.is_empty());
        if changed.is_empty() {
            return Ok(HashMap::new());
        }
        progress.add_steps(changed.len());

        let games = [self.0[0].game()?, self.0[1].game()?];
        // Each group's copy of a game then begins with the scene linked. A run meets any error again.
        games.iter().for_each(|game| _ = game.can_play_entrances());
        let scenarios = &scenarios::of(games[1], setup)?;
        let replay_group = |group: &[(Subject, Changes)]| {
            let games = games.map(|game| Arc::new(game.fork()));
            let replay = |(subject, changes): &(Subject, Changes)| {
                let (name, shown_with) = match subject {
                    Subject::Animation(both) => {
                        (&both[1].name, replay_animation(&games, *both, scenarios, setup))
                    }
                    Subject::Entrance(both) => {
                        (&both[1].name, replay_entrance(&games, both, setup))
                    }
                };
                progress.step();
                let [causes, general_causes] = [&changes.causes, &changes.general_causes]
                    .map(|names| names.iter().map(|name| name.to_string()).collect());
                let replay =
                    shown_with.map(|shown_with| Replay { shown_with, causes, general_causes });
                (name.clone(), replay.map_err(Into::into))
            };
            group.iter().map(replay).collect::<Vec<_>>()
        };
        Ok(changed.par_chunks(GROUP).with_max_len(1).flat_map_iter(replay_group).collect())
    }
}

/// The keys, beyond `setup`, of the first run in which the two differ.
fn replay_animation(
    games: &[Arc<Game>; 2],
    both: [&Animation; 2],
    scenarios: &Scenarios,
    setup: &Setup,
) -> Result<Option<Setup>, Diagnostic> {
    let found = scenarios.each_run(&games[1], both[1], |scenario, turn, probe| {
        let mut keys = scenario.keys.clone();
        turn.inspect(|&turn| keys.set(MoveKeys::turn.name, turn));
        let whole = setup.with_keys(&keys);
        let clips = [0, 1].map(|side| ClipData::new(&games[side], both[side].clone(), &whole));
        match plays_alike(clips, Some(probe)) {
            Ok(true) => ControlFlow::Continue(()),
            differs => ControlFlow::Break(differs.map(|_| keys)),
        }
    });
    found.break_value().transpose()
}

fn replay_entrance(
    games: &[Arc<Game>; 2],
    both: &[Entrance; 2],
    setup: &Setup,
) -> Result<Option<Setup>, Diagnostic> {
    for keys in Entrance::variants() {
        let whole = setup.with_keys(&keys);
        let clips = [0, 1].map(|side| both[side].variant(&games[side], &whole));
        if !plays_alike(clips, None)? {
            return Ok(Some(keys));
        }
    }
    Ok(None)
}

/// An error if the battle of neither can be set up. Keys that one version refuses, such as a new
/// terrain, show no difference. `probe` hears the newer.
fn plays_alike(
    clips: [Result<ClipData, Diagnostic>; 2],
    mut probe: Option<&mut Probe>,
) -> Result<bool, Diagnostic> {
    let [Ok(old), Ok(new)] = &clips else { return Ok(true) };
    let [mut before, mut after] = <[Battle; 2]>::default();
    while !(before.has_ended() && after.has_ended()) {
        let observer = probe.as_deref_mut().map(|probe| probe as _);
        match (
            old.tick(&mut before),
            after.tick_observed(&new.game, &new.animation, &new.inputs, observer),
        ) {
            (Ok(()), Ok(())) if trace::digest(&before) == trace::digest(&after) => {}
            (Err(_), Err(error)) if after.stop.is_none() => return Err(error),
            (Err(_), Err(_)) => return Ok(before.stop == after.stop),
            _ => return Ok(false),
        }
        probe.iter_mut().for_each(|probe| probe.turns = after.turns.end);
    }
    Ok(true)
}
