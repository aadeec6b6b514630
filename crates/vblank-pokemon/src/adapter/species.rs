//! A species, as it enters a battle or as a sprite alone.

use serde::Deserialize;
use vblank_core::{Diagnostic, FrameRate, Severity};
use vblank_gba::{Checkout, Item, View};
use vblank_system::{
    Choice, Clip, Control, Length, Playback, Result, Script, Setup, SetupKey, Table, ValueKind,
    Widget, setup_keys,
};

use super::animation::{Animations, Entrance, MoveKeys};
use super::sprite::{SpriteKeys, Sprites};

/// The keys that choose a species' picture, in either scene.
const LOOK_KEYS: [SetupKey; 3] = [SpriteKeys::view, SpriteKeys::shiny, SpriteKeys::female];
/// The keys of a move that an entrance has too.
const BATTLE_KEYS: [SetupKey; 3] = [MoveKeys::terrain, MoveKeys::seed, MoveKeys::hide];

setup_keys! {
    /// The key that only a species has.
    pub(super) struct SpeciesKeys: Playback {
        /// Whether a species' front or back plays its entrance in the battle, or is shown alone.
        scene: Option<Scene> {
            default("battle, if the game has entrances and no key of a sprite alone is given"),
            flag(ValueKind::Text("battle|alone")),
            label("Scene")
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scene {
    Battle,
    Alone,
}

fn is_among(keys: &[SetupKey], name: &str) -> bool {
    keys.iter().any(|key| key.name == name)
}

/// The entrance of `item` in its present look, if it is a species.
pub(super) fn entrance_of(checkout: &Checkout, item: &Item) -> Option<Entrance> {
    Some(Entrance {
        name: item.name.clone(),
        species: checkout.species_number(item)?,
        look: item.look()?,
        has_female_look: checkout.looks(item).iter().any(|look| look.is_female),
    })
}

/// Opens a species in the scene that the setup asks for, or else in the one that suits it.
pub(super) fn clip(
    sprites: &Sprites,
    animations: Option<&Animations>,
    mut entrance: Entrance,
    item: Item,
    setup: &Setup,
) -> Result<Box<dyn Clip>> {
    let is_own = |key: &str| is_among(SpeciesKeys::KEYS, key);
    let asked = setup.filtered(is_own).parse::<SpeciesKeys>()?.scene;
    let of_battle = setup.filtered(|key| is_among(&BATTLE_KEYS, key));
    let of_sprite = setup.filtered(|key| !is_own(key) && !is_among(&BATTLE_KEYS, key));
    let of_sprite_alone = of_sprite.filtered(|key| !is_among(&LOOK_KEYS, key));
    entrance.look = of_sprite.parse::<SpriteKeys>()?.look();
    let movement = sprites.checkout().in_look(&item, entrance.look);
    let movement = movement.and_then(|item| sprites.checkout().entrance_movement(&item));
    let sprite = sprites.clip(item, &of_sprite)?;

    let battle = animations.filter(|_| matches!(entrance.look.view, View::Front | View::Back));
    let has_stats = |battle: &Animations| battle.species_with_stats().contains(&entrance.species);
    let entered = match (asked, battle) {
        (Some(Scene::Battle), _) if animations.is_none() => {
            return Err(setup
                .error("`scene` cannot be `battle`: this source has no battle code")
                .into());
        }
        (Some(Scene::Battle), Some(battle)) if !has_stats(battle) => {
            let why = format!("`scene` cannot be `battle`: `{}` has no base stats", entrance.name);
            return Err(setup.error(why).into());
        }
        (Some(Scene::Battle), Some(battle)) => Some(battle),
        (None, Some(battle)) if of_sprite_alone.keys().next().is_none() => {
            (battle.has_entrances()? && has_stats(battle)).then_some(battle)
        }
        _ => None,
    };
    let entered = entered.map(|battle| battle.entrance_clip(&entrance, &of_battle)).transpose()?;

    // The studio keeps a key when a change of scene or view takes its control away, so such a key
    // is reported and not refused.
    let (unused, why) = match (&entered, asked) {
        (Some(_), _) => (of_sprite_alone, "the entrance in the battle"),
        (None, Some(Scene::Battle)) => (
            setup.filtered(|key| is_own(key) || is_among(&BATTLE_KEYS, key)),
            "a follower or an icon",
        ),
        (None, _) => (of_battle, "a sprite alone"),
    };
    let note = |key| {
        setup.error(format!("`{key}` does not bear on {why}")).with_severity(Severity::Warning)
    };
    let unused_keys = unused.keys().map(note).collect();
    Ok(Box::new(SpeciesClip {
        sprite,
        entered,
        can_enter: battle.is_some(),
        movement,
        unused_keys,
    }))
}

struct SpeciesClip {
    sprite: Box<dyn Clip>,
    /// The entrance, if that is what plays.
    entered: Option<Box<dyn Clip>>,
    can_enter: bool,
    /// The constant of its movement in this view.
    movement: Option<String>,
    unused_keys: Vec<Diagnostic>,
}

impl SpeciesClip {
    fn playing(&self) -> &dyn Clip {
        &**self.entered.as_ref().unwrap_or(&self.sprite)
    }
}

impl Clip for SpeciesClip {
    fn name(&self) -> &str {
        self.sprite.name()
    }

    fn rate(&self) -> FrameRate {
        FrameRate::GBA
    }

    fn length(&self) -> Length {
        self.playing().length()
    }

    fn known_length(&self) -> Length {
        self.playing().known_length()
    }

    fn start(&self) -> Box<dyn Playback> {
        self.playing().start()
    }

    fn scripts(&self) -> Vec<Script> {
        self.playing().scripts()
    }

    fn tables(&self) -> Vec<Table> {
        let Some(entered) = &self.entered else { return self.sprite.tables() };
        let movement = self.movement.iter().map(|name| format!("Its movement is {name}."));
        let rows =
            movement.chain(["`--scene alone` shows its frame animation and its art.".to_owned()]);
        let about = Table {
            title: "Entrance".to_owned(),
            columns: Vec::new(),
            rows: rows.map(|row| vec![row]).collect(),
        };
        [about].into_iter().chain(entered.tables()).collect()
    }

    fn notes(&self) -> Vec<Diagnostic> {
        [self.unused_keys.clone(), self.playing().notes()].concat()
    }

    fn controls(&self) -> Vec<Control> {
        let mut controls = self.sprite.controls();
        if let Some(entered) = &self.entered {
            controls.retain(|control| is_among(&LOOK_KEYS, control.key));
            controls
                .extend(entered.controls().into_iter().filter(|it| is_among(&BATTLE_KEYS, it.key)));
        }
        if self.can_enter {
            let choices = [("Battle", "battle"), ("Alone", "alone")];
            let value = choices[usize::from(self.entered.is_none())].1;
            let choices = choices
                .map(|(label, value)| Choice { label: label.to_owned(), value: value.into() });
            controls.insert(0, SpeciesKeys::scene.control(value, Widget::OneOf(choices.into())));
        }
        controls
    }

    fn preview_keys(&self) -> Setup {
        self.sprite.preview_keys()
    }

    fn variants(&self) -> Vec<Setup> {
        let mut variants = self.sprite.variants();
        variants.extend(self.entered.iter().flat_map(|_| Entrance::variants()));
        variants
    }
}
