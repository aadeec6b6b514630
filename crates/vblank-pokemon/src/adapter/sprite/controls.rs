//! The keys of a sprite that are worth changing, by hand or in search of a difference.

use serde_json::{Value, json};
use vblank_gba::{Channel, Kind, Look};
use vblank_system::{Choice, Control, Setup, SetupKey, Widget};

use super::data::ClipData;
use super::engine::Engine;
use super::selection::{WALK, views};
use super::setup::SpriteKeys;
use super::walk;

fn choice(label: impl Into<String>, value: impl Into<Value>) -> Choice {
    Choice { label: label.into(), value: value.into() }
}

pub(super) fn all(data: &ClipData) -> Vec<Control> {
    let selectors = data.channels().iter().filter_map(|&channel| selector(data, channel));
    let player = (data.item.kind == Kind::Array(Channel::Affine)).then(|| {
        let value = if matches!(data.engine, Engine::Task(_)) { "task" } else { "sprite" };
        SpriteKeys::player.control(
            value,
            Widget::OneOf(vec![choice("Sprite", "sprite"), choice("Battle task", "task")]),
        )
    });
    of_look(data).into_iter().chain(selectors).chain(player).collect()
}

fn of_look(data: &ClipData) -> Vec<Control> {
    let Some(look) = data.item.look() else { return Vec::new() };
    let views =
        views(&data.checkout, &data.item).into_iter().map(|view| choice(view.name(), view.name()));
    let has_female = data.checkout.looks(&data.item).iter().any(|look| look.is_female);
    let controls = [
        Some(SpriteKeys::view.control(look.view.name(), Widget::OneOf(views.collect()))),
        Some(SpriteKeys::shiny.control(look.is_shiny, Widget::Switch)),
        has_female.then(|| SpriteKeys::female.control(look.is_female, Widget::Switch)),
    ];
    controls.into_iter().flatten().collect()
}

fn key_of(channel: Channel) -> SetupKey {
    match channel {
        Channel::Anim => SpriteKeys::anim,
        Channel::Affine => SpriteKeys::affine_anim,
    }
}

/// The entries of a table that has more than one.
pub(super) fn selector(data: &ClipData, channel: Channel) -> Option<Control> {
    let table = Some(data.loaded.table(channel)).filter(|table| table.len() > 1)?;
    let entries = table.iter().enumerate().filter_map(|(entry, animation)| {
        let animation = animation.as_ref().ok()?;
        let designator = animation.designator.as_ref().map(|designator| format!(" ({designator})"));
        Some(choice(
            format!("{entry}: {}{}", animation.name, designator.unwrap_or_default()),
            entry,
        ))
    });
    let can_walk =
        channel == Channel::Anim && data.is_object() && walk::round(&data.loaded).is_some();
    let walk = can_walk.then(|| choice(format!("{WALK}: each direction in turn"), WALK));
    let value = if can_walk && data.is_walking() {
        json!(WALK)
    } else {
        json!(data.engine.selected(channel))
    };
    Some(key_of(channel).control(value, Widget::OneOf(walk.into_iter().chain(entries).collect())))
}

/// The keys for each look of a species, or for each entry of any other sprite's tables.
pub(super) fn variants(data: &ClipData) -> Vec<Setup> {
    let with = |keys: &[(SetupKey, Value)]| {
        let mut setup = Setup::default();
        keys.iter()
            .filter(|(_, value)| *value != json!(false))
            .for_each(|(key, value)| setup.set(key.name, value.clone()));
        setup
    };
    let of_look = |Look { view, is_shiny, is_female }| {
        with(&[
            (SpriteKeys::view, view.name().into()),
            (SpriteKeys::shiny, is_shiny.into()),
            (SpriteKeys::female, is_female.into()),
        ])
    };
    if data.item.look().is_some() {
        return data.checkout.looks(&data.item).into_iter().map(of_look).collect();
    }
    let mut all = Vec::new();
    for &channel in data.channels() {
        if let Some(Control { widget: Widget::OneOf(choices), .. }) = selector(data, channel) {
            all.extend(choices.into_iter().map(|choice| with(&[(key_of(channel), choice.value)])));
        }
    }
    all
}
