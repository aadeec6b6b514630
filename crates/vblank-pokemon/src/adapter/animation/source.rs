//! The battle animations of a checkout, listed and found by name.

use std::collections::HashMap;
use std::ops::RangeTo;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use vblank_core::{Diagnostic, Location};
use vblank_files::Files;
use vblank_gba::Layout;
use vblank_system::{Clip, Entry, Length, Result, Setup};

use super::clip::AnimationClip;
use super::data::ClipData;
use super::entrance::Entrance;
use crate::battle::{Animation, AnimationKind, Game, GameOptions, MAX_FRAMES, SCRIPT_FILE};

pub(in crate::adapter) struct Animations {
    files: Files,
    pub(super) layout: Layout,
    pub(super) options: GameOptions,
    /// A sprite's jobs need none of it, so it is opened when an animation is first asked for.
    game: OnceLock<Result<Arc<Game>, Diagnostic>>,
    /// The game as last opened, until this one has taken from it what has not changed.
    previous: Mutex<Option<Arc<Game>>>,
    /// Every animation by its full name, once they have been listed.
    listed: OnceLock<HashMap<String, Animation>>,
}

impl Animations {
    /// `None` if the checkout has no battle animations, or they lie outside what was opened.
    pub(in crate::adapter) fn new(
        files: &Files,
        layout: &Layout,
        options: GameOptions,
        previous: Option<&Self>,
    ) -> Option<Self> {
        let script = layout.root.join(SCRIPT_FILE);
        let previous = previous.and_then(|previous| match previous.game.get() {
            Some(Ok(game)) => Some(game.clone()),
            _ => previous.previous.lock().unwrap_or_else(PoisonError::into_inner).clone(),
        });
        (layout.focus.covers(&script) && files.is_file(&script)).then(|| Self {
            files: files.clone(),
            layout: layout.clone(),
            options,
            game: OnceLock::new(),
            previous: Mutex::new(previous),
            listed: OnceLock::new(),
        })
    }

    /// The same checkout, read in another way. What `previous` has read alike is kept.
    pub(super) fn with_options(&self, options: GameOptions, previous: &Self) -> Self {
        Self {
            files: self.files.clone(),
            layout: self.layout.clone(),
            options,
            game: OnceLock::new(),
            previous: Mutex::new(previous.game.get().and_then(|game| game.clone().ok())),
            listed: OnceLock::new(),
        }
    }

    pub(super) fn game(&self) -> Result<&Arc<Game>, Diagnostic> {
        let game = self.game.get_or_init(|| {
            let previous = self.previous.lock().unwrap_or_else(PoisonError::into_inner).clone();
            Game::open(&self.files, &self.layout, &self.options, previous.as_deref()).map(Arc::new)
        });
        let game = game.as_ref().map_err(Diagnostic::clone)?;
        self.previous.lock().unwrap_or_else(PoisonError::into_inner).take();
        Ok(game)
    }

    pub(in crate::adapter) fn list(&self) -> Result<Vec<Animation>, Diagnostic> {
        let all = self.game()?.animations();
        self.listed.get_or_init(|| all.iter().map(|it| (it.name.clone(), it.clone())).collect());
        Ok(all)
    }

    pub(in crate::adapter) fn entries(&self) -> Result<Vec<Entry>, Diagnostic> {
        let game = self.game()?;
        let entry = |animation: Animation| {
            let label = animation.start.and_then(|start| game.script.labels_at(start).last());
            Entry {
                kind: animation.kind.name(),
                location: game.locate(&animation),
                length: animation.start.map(|_| Length::Unknown(MAX_FRAMES)),
                detail: label
                    .filter(|_| animation.kind == AnimationKind::Move)
                    .map(|label| label.name.clone())
                    .unwrap_or_default(),
                name: animation.name,
            }
        };
        Ok(self.list()?.into_iter().map(entry).collect())
    }

    /// The animation with this full name, if they have been listed.
    pub(in crate::adapter) fn listed(&self, name: &str) -> Option<&Animation> {
        self.listed.get()?.get(name)
    }

    /// The animation of a label, or of a move's constant with or without `MOVE_`.
    pub(in crate::adapter) fn find(&self, name: &str) -> Result<Option<Animation>, Diagnostic> {
        Ok(self.game()?.find(name))
    }

    pub(in crate::adapter) fn clip(
        &self,
        animation: Animation,
        setup: &Setup,
    ) -> Result<Box<dyn Clip>> {
        Ok(Box::new(AnimationClip::new(ClipData::new(self.game()?, animation, setup)?)))
    }

    pub(in crate::adapter) fn definition(&self, name: &str) -> Option<Location> {
        self.game().ok()?.definition(name)
    }

    /// The assembler's findings.
    pub(in crate::adapter) fn check(&self) -> Vec<Diagnostic> {
        self.game().map_or_else(|error| vec![error], |game| game.script.object.diagnostics.clone())
    }

    /// Whether a species is shown in the battle unless the setup says otherwise.
    pub(in crate::adapter) fn has_entrances(&self) -> Result<bool, Diagnostic> {
        let game = self.game()?;
        Ok(game.has_entrance_movements() && game.can_play_entrances()?)
    }

    /// The species that can enter a battle.
    pub(in crate::adapter) fn species_with_stats(&self) -> RangeTo<u32> {
        self.game().map_or(..u32::MAX, |game| game.species_with_stats())
    }

    pub(in crate::adapter) fn entrance_clip(
        &self,
        entrance: &Entrance,
        setup: &Setup,
    ) -> Result<Box<dyn Clip>> {
        let game = self.game()?;
        if !game.can_play_entrances()? {
            let error = setup
                .error("`scene` cannot be `battle`: the battle scene has no `Scene_BeginEntrance`");
            return Err(error.into());
        }
        Ok(Box::new(AnimationClip::new(entrance.data(game, setup)?)))
    }
}
