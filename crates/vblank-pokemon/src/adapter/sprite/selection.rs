//! Which look of a species plays, and which entries of a sprite's tables.

use serde::Deserialize;
use serde_json::Value;
use vblank_core::{Diagnostic, number, words};
use vblank_gba::{Channel, Checkout, Item, LoadedItem, Look, View};
use vblank_system::{Setup, key_help};

/// What `anim` is set to for walking in each direction in turn.
pub(super) const WALK: &str = "walk";

/// An entry of a table, as the user gives it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub(in crate::adapter) enum EntryChoice {
    Number(u8),
    /// That of its array, or its designator.
    Name(String),
}

impl TryFrom<Value> for EntryChoice {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let number = match &value {
            Value::String(text) => match number::parse(text) {
                None => return Ok(Self::Name(text.clone())),
                number => number,
            },
            _ => value.as_i64(),
        };
        let number = number.and_then(|number| number.try_into().ok());
        number.map(Self::Number).ok_or("an entry is a number from 0 to 255, or a name")
    }
}

impl EntryChoice {
    pub(super) fn is_walk(&self) -> bool {
        matches!(self, Self::Name(name) if name == WALK)
    }

    pub(super) fn number(
        &self,
        loaded: &LoadedItem,
        channel: Channel,
        setup: &Setup,
    ) -> Result<u8, Diagnostic> {
        let wanted = match self {
            Self::Number(number) => return Ok(*number),
            Self::Name(name) => name,
        };
        let entries = (0..=u8::MAX)
            .zip(loaded.table(channel))
            .filter_map(|(number, entry)| Some((number, entry.as_ref().ok()?)));
        let mut names = Vec::new();
        for (number, animation) in entries.filter(|(_, animation)| !animation.is_dummy()) {
            names.extend(
                animation
                    .designator
                    .iter()
                    .chain([&animation.name])
                    .map(|name| (name.as_str(), number)),
            );
        }
        let exact = names.iter().find(|(name, _)| name == wanted);
        let found =
            exact.or_else(|| names.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)));
        found.map(|&(_, number)| number).ok_or_else(|| {
            let error = setup.error(format!(
                "no {} animation of this sprite is called `{wanted}`",
                channel.name()
            ));
            error.with_help(key_help(wanted, names.iter().map(|(name, _)| *name)))
        })
    }
}

/// `item` in `look`. Only a species takes any but the default one.
pub(super) fn in_look(
    checkout: &Checkout,
    item: Item,
    look: Look,
    setup: &Setup,
) -> Result<Item, Diagnostic> {
    if look == Look::default() {
        return Ok(item);
    } else if item.look().is_none() {
        let message =
            format!("`view`, `shiny` and `female` are for a species, and `{}` is none", item.name);
        return Err(setup.error(message));
    }
    checkout.in_look(&item, look).ok_or_else(|| {
        let views = views(checkout, &item).into_iter().map(|view| format!("`{}`", view.name()));
        let error = setup.error(format!("`{}` has no {} picture", item.name, look.view.name()));
        error.at(item.location.clone()).with_help(format!("it has {}", words::list(views, "and")))
    })
}

/// The views that a species has.
pub(super) fn views(checkout: &Checkout, item: &Item) -> Vec<View> {
    let has = |&view: &View| checkout.in_look(item, Look { view, ..Look::default() }).is_some();
    View::ALL.into_iter().filter(has).collect()
}
