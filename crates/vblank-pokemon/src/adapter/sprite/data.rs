//! An item with its setup: all that a clip and its runs share.

use std::sync::{Arc, OnceLock};

use vblank_core::Diagnostic;
use vblank_core::words::count;
use vblank_gba::{
    Animation, Art, Call, Channel, Checkout, Fault, Item, Kind, LoadedItem, Overrides, Sprite,
    SpriteFault, TaskPlayer, View,
};

use super::engine::Engine;
use super::length::measure;
use super::selection::{self, WALK};
use super::setup::{Player, SpriteKeys, TimedCall};
use super::walk;
use crate::battle::FAULT;
use vblank_system::{Length, Result, Setup};

pub(super) struct ClipData {
    pub checkout: Arc<Checkout>,
    pub item: Item,
    pub loaded: LoadedItem,
    /// Before its first tick.
    pub engine: Engine,
    /// In the order in which they are made.
    calls: Vec<TimedCall>,
    /// The frames after which the calls begin again, for an object that walks.
    round: Option<u32>,
    /// Whether the setup says what is to play.
    pub has_selection: bool,
    /// A trace needs no picture, so none is read until it is asked for.
    art: OnceLock<Art>,
}

impl ClipData {
    pub(super) fn new(checkout: &Arc<Checkout>, item: Item, setup: &Setup) -> Result<Self> {
        let keys: SpriteKeys = setup.parse()?;
        let item = selection::in_look(checkout, item, keys.look(), setup)?;
        let loaded = checkout.load(&item)?;
        let is_for_tasks = || keys.events.is_empty() && checkout.is_for_tasks(&item);
        let engine = match keys.player.or_else(|| is_for_tasks().then_some(Player::Task)) {
            Some(Player::Task)
                if item.kind != Kind::Array(Channel::Affine) || !keys.events.is_empty() =>
            {
                return Err(setup
                    .error("the task player takes one affine array, and no events")
                    .into());
            }
            Some(Player::Task) => Engine::Task(TaskPlayer::default()),
            _ => Engine::Sprite(Sprite::new(&loaded.template)),
        };
        let mut calls = keys.events.clone();
        calls.sort_by_key(|call| call.frame);
        let has_selection = keys.anim.is_some() || !calls.is_empty();
        let mut data = Self {
            checkout: checkout.clone(),
            item,
            loaded,
            engine,
            calls,
            round: None,
            has_selection,
            art: OnceLock::new(),
        };

        let affine_anim =
            keys.affine_anim.as_ref().map(|it| it.number(&data.loaded, Channel::Affine, setup));
        let opening = [
            Call::StartAnim(data.first_anim(&keys, setup)?),
            Call::StartAffineAnim(affine_anim.transpose()?.unwrap_or(0)),
        ];
        for call in opening.into_iter().chain(data.calls.iter().map(|timed| timed.call)) {
            data.refuse_bad_selection(call, setup)?;
        }
        if let Engine::Sprite(sprite) = &mut data.engine {
            opening.into_iter().for_each(|call| _ = sprite.call(&data.loaded.template, call));
        }
        let overrides = keys.overrides();
        if overrides != Overrides::default() {
            data.art = checkout.art_with(&data.item, &data.loaded, &overrides)?.into();
        }
        Ok(data)
    }

    /// The frame animation to start on. For a walk, this also plans the turns.
    fn first_anim(&mut self, keys: &SpriteKeys, setup: &Setup) -> Result<u8, Diagnostic> {
        let view = self.item.look().map(|look| look.view);
        match &keys.anim {
            Some(walk) if walk.is_walk() && !self.is_object() => Err(setup.error(format!(
                "`{WALK}` is for an object or a follower, and `{}` is neither",
                self.item.name
            ))),
            Some(walk) if walk.is_walk() && !self.calls.is_empty() => {
                Err(setup.error(format!("`{WALK}` takes no events")))
            }
            Some(entry) if !entry.is_walk() => entry.number(&self.loaded, Channel::Anim, setup),
            None if view != Some(View::Follower) || self.has_selection => {
                Ok(self.loaded.first_anim)
            }
            _ => {
                if let Some((calls, frames)) = walk::round(&self.loaded) {
                    (self.calls, self.round) = (calls, Some(frames));
                }
                Ok(self.entries_played().next().map_or(0, |entry| entry as u8))
            }
        }
    }

    /// Whether it stands in the overworld.
    pub(super) fn is_object(&self) -> bool {
        self.item.kind == Kind::Object
            || self.item.look().is_some_and(|look| look.view == View::Follower)
    }

    pub(super) fn is_walking(&self) -> bool {
        self.round.is_some()
    }

    /// The frame animations that its calls start, and the one that it starts on.
    pub(super) fn entries_played(&self) -> impl Iterator<Item = usize> {
        let started = self.calls.iter().filter_map(|timed| timed.call.selection());
        let started = started.filter(|(channel, _)| *channel == Channel::Anim);
        started.map(|(_, entry)| entry.into()).chain([self.engine.selected(Channel::Anim)])
    }

    fn refuse_bad_selection(&self, call: Call, setup: &Setup) -> Result<(), Diagnostic> {
        let Some((channel, number)) = call.selection() else { return Ok(()) };
        let table = self.loaded.table(channel);
        match table.get(usize::from(number)) {
            Some(Err(unreadable)) if self.channels().contains(&channel) => {
                Err(unreadable.clone().about(&self.item.name))
            }
            Some(_) => Ok(()),
            None => {
                let (kind, entries) = (channel.name(), count(table.len(), "entry"));
                let error = setup.error(format!(
                    "there is no {kind} animation {number}: the table has {entries}"
                ));
                Err(error.at(self.item.location.clone()).with_help("entries are counted from 0"))
            }
        }
    }

    /// The channels that play.
    pub(super) fn channels(&self) -> &'static [Channel] {
        match self.item.kind {
            Kind::Array(Channel::Affine) => &[Channel::Affine],
            _ if self.loaded.template.oam.affine_mode.is_affine() => &Channel::BOTH,
            _ => &[Channel::Anim],
        }
    }

    pub(super) fn animation(&self, channel: Channel, entry: usize) -> Option<&Animation> {
        self.loaded.table(channel).get(entry)?.as_ref().ok()
    }

    /// The calls that come just before the tick of `frame`.
    pub(super) fn calls_at(&self, frame: u32) -> &[TimedCall] {
        let frame = self.round.map_or(frame, |round| frame % round);
        let later = &self.calls[self.calls.partition_point(|call| call.frame < frame)..];
        &later[..later.partition_point(|call| call.frame == frame)]
    }

    pub(super) fn length(&self) -> Length {
        match self.round {
            Some(period) => Length::Loops { intro: 0, period },
            None => measure(self.engine, &self.loaded.template, &self.calls),
        }
    }

    pub(super) fn art(&self) -> &Art {
        // Not `get_or_init` alone: a thread that waits for others to parse may take up this job again.
        self.art.get().unwrap_or_else(|| {
            let art = self.checkout.art(&self.item, &self.loaded);
            self.art.get_or_init(|| art)
        })
    }

    /// Says where and why `engine` has stopped.
    pub(super) fn explain(
        &self,
        engine: &Engine,
        frame: u32,
        SpriteFault { channel, fault }: SpriteFault,
    ) -> Diagnostic {
        let animation = self.animation(channel, engine.selected(channel));
        let (index, help) = match fault {
            Fault::PastTheEnd(_) => {
                let last = animation.map_or(0, |animation| animation.len.saturating_sub(1));
                (
                    last as u16,
                    Some(
                        "the game would read whatever follows; end it with END or JUMP".to_owned(),
                    ),
                )
            }
            Fault::EndlessLoop(index) | Fault::NegativeImage(index) => (index, None),
            _ => (0, None),
        };
        let spelling = animation.and_then(|animation| self.checkout.spelling(animation, index));
        let location =
            spelling.map_or_else(|| self.item.location.clone(), |spelling| spelling.location);
        FAULT
            .report(format!("on frame {frame}, {fault}"))
            .at(location)
            .maybe_help(help)
            .about(&self.item.name)
    }
}
