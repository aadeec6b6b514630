//! A checkout as a source: its battle animations, and its sprites.

use std::any::Any;
use std::collections::HashMap;
use std::path::Path;

use vblank_core::{Diagnostic, Location};
use vblank_gba::{Checkout, Item};
use vblank_system::{
    Clip, Entry, Error, Fingerprint, OpenRequest, Progress, Replay, Result, Setup, Source,
    WithNotes, choose,
};

use super::animation::{Animations, Versions};
use super::setup::SourceKeys;
use super::species;
use super::sprite::Sprites;
use crate::battle::{Animation, GameOptions, SCRIPT_FILE};

struct PokemonSource {
    animations: Option<Animations>,
    sprites: Sprites,
}

/// What a name stands for.
enum Named<'a> {
    Animation(&'a Animations, Animation),
    Sprite(Item),
}

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    let keys: SourceKeys = request.setup.parse()?;
    let previous = request.previous_as::<PokemonSource>();
    let checkout = match previous {
        Some(previous) => previous.sprites.checkout().reopen(request.files.clone())?,
        None => Checkout::open(request.files.clone(), request.path, &keys.define)?,
    };
    let has_scene = keys.scene_file.is_some();
    let options =
        GameOptions { defines: keys.define, scene_file: keys.scene_file, instruments: None };
    let previous = previous.and_then(|previous| previous.animations.as_ref());
    let animations = Animations::new(request.files, checkout.layout(), options, previous);
    if has_scene && animations.is_none() {
        return Err(Error::new(format!(
            "`scene_file` is for a checkout's {SCRIPT_FILE}, and this source has none"
        )));
    }
    Ok(Box::new(PokemonSource { animations, sprites: Sprites::new(checkout) }))
}

impl PokemonSource {
    fn resolve(&self, name: Option<&str>) -> Result<Named<'_>> {
        let Some(animations) = &self.animations else {
            return self.sprites.choose(name).map(Named::Sprite);
        };
        let animation = |found| Named::Animation(animations, found);
        if let Some(name) = name {
            if let Some(found) = animations.listed(name) {
                return Ok(animation(found.clone()));
            }
            if let Some(item) = self.sprites.listed(name) {
                return Ok(Named::Sprite(item.clone()));
            }
            // Either search reads much of the checkout, so the likelier one goes first.
            if let Some(item) = looks_like_c(name).then(|| self.sprites.exact(name)).flatten() {
                return Ok(Named::Sprite(item));
            }
            if let Some(found) = animations.find(name)? {
                return Ok(animation(found));
            }
            if !self.sprites.checkout().find(name).is_empty() {
                return self.sprites.choose(Some(name)).map(Named::Sprite);
            }
        }
        let (mut moves, mut items) = (animations.list()?, self.sprites.checkout().items());
        let names = moves
            .iter()
            .map(|it| it.name.as_str())
            .chain(items.iter().map(|it| Sprites::match_name(it, name)));
        let chosen = choose(name, &names.collect::<Vec<_>>())?;
        Ok(match chosen.checked_sub(moves.len()) {
            None => animation(moves.swap_remove(chosen)),
            Some(index) => Named::Sprite(items.swap_remove(index)),
        })
    }

    /// `sprites`, after what `animations` gives.
    fn joined<T>(
        &self,
        animations: impl FnOnce(&Animations) -> Result<Vec<T>, Diagnostic>,
        mut sprites: WithNotes<Vec<T>>,
    ) -> WithNotes<Vec<T>> {
        match self.animations.as_ref().map(animations) {
            Some(Ok(first)) => drop(sprites.value.splice(..0, first)),
            Some(Err(error)) => sprites.omitted.push(error),
            None => {}
        }
        sprites
    }
}

/// Whether a name is spelt as the games spell their C objects, and not their moves or labels.
fn looks_like_c(name: &str) -> bool {
    let has_prefix =
        matches!(name.as_bytes(), [b'g' | b's', second, ..] if second.is_ascii_uppercase());
    name.contains([':', '[']) || has_prefix && !name.starts_with("gBattleAnim")
}

impl Source for PokemonSource {
    fn names(&self) -> Result<WithNotes<Vec<String>>> {
        let names = |animations: &Animations| {
            Ok(animations.list()?.into_iter().map(|it| it.name).collect())
        };
        Ok(self.joined(names, self.sprites.names()))
    }

    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        Ok(self.joined(Animations::entries, self.sprites.entries()))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        match self.resolve(name)? {
            Named::Animation(animations, animation) => animations.clip(animation, setup),
            Named::Sprite(item) => match species::entrance_of(self.sprites.checkout(), &item) {
                Some(entrance) => {
                    species::clip(&self.sprites, self.animations.as_ref(), entrance, item, setup)
                }
                None => self.sprites.clip(item, setup),
            },
        }
    }

    fn check(&self) -> Vec<Diagnostic> {
        let of_script = || self.animations.as_ref().map(Animations::check).unwrap_or_default();
        let (of_script, of_sprites) = rayon::join(of_script, || self.sprites.checkout().check());
        [of_script, of_sprites].concat()
    }

    fn definition(&self, name: &str) -> Option<Location> {
        let in_battle = self.animations.as_ref().and_then(|animations| animations.definition(name));
        in_battle.or_else(|| Some(self.sprites.exact(name)?.location))
    }

    fn check_fully(&self, progress: &dyn Progress) -> Vec<Diagnostic> {
        match &self.animations {
            Some(animations) => animations.check_fully(self.sprites.checkout(), progress),
            None => self.check(),
        }
    }

    fn check_changes(
        &self,
        old: &dyn Source,
        progress: &dyn Progress,
    ) -> Option<[Vec<Diagnostic>; 2]> {
        let old = (old as &dyn Any).downcast_ref::<Self>()?;
        let checkouts = [old, self].map(|version| &**version.sprites.checkout());
        Some(self.animations.as_ref()?.check_changes(old.animations.as_ref()?, checkouts, progress))
    }

    fn fingerprint(&self, name: &str) -> Result<Fingerprint> {
        Ok(match self.resolve(Some(name))? {
            // It shares too much with the others, and is compared by `replay_changes`.
            Named::Animation(..) => Fingerprint::default(),
            Named::Sprite(item) => self.sprites.fingerprint(&item),
        })
    }

    fn replay_changes(
        &self,
        old: &dyn Source,
        names: &[&str],
        setup: &Setup,
        progress: &dyn Progress,
    ) -> Result<HashMap<String, Result<Replay>>> {
        let Some(old) = (old as &dyn Any).downcast_ref::<Self>() else { return Ok(HashMap::new()) };
        let (Some(before), Some(after)) = (&old.animations, &self.animations) else {
            return Ok(HashMap::new());
        };
        let entrance = |source: &Self, name: &str| {
            species::entrance_of(source.sprites.checkout(), source.sprites.listed(name)?)
        };
        let both = |name: &&str| Some([entrance(old, name)?, entrance(self, name)?]);
        let mut entrances: Vec<_> = names.iter().filter_map(both).collect();
        if !entrances.is_empty() {
            let can_enter = match after.has_entrances() {
                Ok(false) => ..0,
                _ => after.species_with_stats(),
            };
            entrances.retain(|[_, new]| can_enter.contains(&new.species));
        }
        if entrances.is_empty() && names.iter().all(|name| after.listed(name).is_none()) {
            return Ok(HashMap::new());
        }
        Versions::new(before, after).replay(names, &entrances, setup, progress)
    }

    fn root(&self) -> Option<&Path> {
        let layout = self.sprites.checkout().layout();
        layout.is_checkout.then_some(&layout.root)
    }
}
