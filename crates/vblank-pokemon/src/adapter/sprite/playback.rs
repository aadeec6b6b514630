//! One run of a sprite.

use std::sync::Arc;

use serde_json::Value;
use vblank_agb::{Object, draw_alone};
use vblank_core::{Diagnostic, Figure, Flip, Layer, Mark, MarkKind, Rect, Scene, Size, Sprite};
use vblank_gba::{AffineMode, Channel};

use super::data::ClipData;
use super::engine::Engine;
use super::trace;
use vblank_system::{CommandId, Event, Input, Lane, Playback};

const SCREEN: Size = Size::new(240, 160);

#[derive(Clone)]
pub(super) struct SpritePlayback {
    data: Arc<ClipData>,
    engine: Engine,
    /// As it stood a tick ago.
    before: Engine,
    /// Ticks made.
    ticks: u32,
    lanes: [Progress; 2],
}

/// Which commands a channel is at.
#[derive(Clone, Default)]
struct Progress {
    /// The indices of those that acted in the last tick.
    acted: Vec<u16>,
    running: Option<u16>,
    /// Whether the last tick only went on with the command of the tick before.
    continued: bool,
}

impl SpritePlayback {
    pub(super) fn new(data: Arc<ClipData>) -> Self {
        Self { engine: data.engine, before: data.engine, data, ticks: 0, lanes: Default::default() }
    }

    pub(super) fn engine(&self) -> &Engine {
        &self.engine
    }

    fn lane(&self, channel: Channel) -> Lane {
        let (entry, progress) = (self.engine.selected(channel), &self.lanes[channel as usize]);
        let animation =
            self.data.animation(channel, entry).filter(|animation| !animation.is_dummy());
        let id = |index: u16| animation.map(|animation| CommandId(animation.key(index)));
        let has_ended = self.engine.has_ended(channel);
        let mut lane = Lane { name: channel.name().to_owned(), ..Lane::default() };
        lane.running = progress.running.filter(|_| !has_ended).and_then(id);
        if !progress.continued {
            lane.ran = progress.acted.iter().copied().filter_map(id).collect();
        }
        let mut tell = |name: &str, value: String| lane.state.push((name.to_owned(), value));
        tell(
            "animation",
            animation.map_or("none".to_owned(), |animation| format!("{entry}: {}", animation.name)),
        );
        if let (Engine::Sprite(sprite), Channel::Anim) = (self.engine, channel) {
            let Flip { horizontal, vertical } = sprite.flip();
            tell("image", sprite.image().map_or("none".to_owned(), |image| image.to_string()));
            tell(
                "flip",
                ["none", "horizontal", "vertical", "both"]
                    [usize::from(horizontal) + 2 * usize::from(vertical)]
                .to_owned(),
            );
            lane.curves.extend(sprite.image().map(|image| ("image", image.into())));
        } else {
            let [x, y, degrees] = self.engine.pose();
            tell("scale", format!("{x:.3} by {y:.3}"));
            tell("angle", format!("{degrees:.1} degrees"));
            tell("matrix", format!("{:?}", self.engine.matrix().to_array()));
            lane.curves = vec![("x scale", x), ("y scale", y), ("angle", degrees)];
        }
        tell("ended", if has_ended { "yes" } else { "no" }.to_owned());
        lane
    }
}

impl Playback for SpritePlayback {
    fn tick(&mut self, _input: Option<&Input>) -> Result<(), Diagnostic> {
        let Self { data, engine, before, ticks, lanes } = self;
        let calls = data.calls_at(*ticks);
        *before = *engine;
        lanes.iter_mut().for_each(|lane| lane.acted.clear());
        let ticked = engine.tick(&data.loaded.template, calls, |channel, index| {
            lanes[channel as usize].acted.push(index)
        });
        for (channel, lane) in Channel::BOTH.into_iter().zip(lanes) {
            let restarted = calls
                .iter()
                .any(|timed| timed.call.selection().is_some_and(|(own, _)| own == channel))
                && lane.acted == [0];
            let is_over = before.has_ended(channel) && engine.has_ended(channel);
            lane.continued = is_over || !restarted && lane.acted == lane.running.as_slice();
            lane.running = lane.acted.last().copied().or(lane.running);
        }
        ticked.map_err(|fault| data.explain(engine, *ticks, fault))?;
        *ticks = ticks.saturating_add(1);
        Ok(())
    }

    fn scene(&self) -> Scene<'_> {
        let (art, mut scene) = (self.data.art(), Scene::new(SCREEN));
        let (image, flip) = match self.engine {
            Engine::Sprite(sprite) => (sprite.image(), sprite.flip()),
            Engine::Task(_) => (None, Flip::NONE),
        };
        let (size, mode) = (art.oam.size, art.oam.affine_mode);
        let object = Object {
            size,
            matrix: mode.is_affine().then(|| self.engine.matrix()),
            is_double_size: mode == AffineMode::Double,
            flip,
            ..Object::default()
        };
        let centered = |size: Size| Rect::at(SCREEN.center() - size.center(), size);
        let mut mark = |kind, rect| scene.marks.push(Mark { kind, figure: Figure::Outline(rect) });
        mark(MarkKind::SpriteBox, centered(size));
        if mode.is_affine() {
            mark(MarkKind::ClipBox, centered(object.box_size()));
        }
        // Game code sets the weights of a blend, so a semi-transparent sprite is drawn solid.
        let picture = draw_alone(&art.image(image.unwrap_or(art.resting_image)), object);
        let sprite = picture
            .filter(|_| mode != AffineMode::Erase)
            .map(|picture| Sprite::owning(picture, centered(object.box_size()).corner()));
        scene.layers.push(Layer::sprites(Vec::from_iter(sprite)));
        scene
    }

    fn trace(&self) -> Value {
        trace::line(self.engine, self.data.channels(), self.ticks.saturating_sub(1))
    }

    fn lanes(&self) -> Vec<Lane> {
        self.data.channels().iter().map(|&channel| self.lane(channel)).collect()
    }

    fn events(&self) -> Vec<Event> {
        let calls = self.ticks.checked_sub(1).map_or(&[][..], |frame| self.data.calls_at(frame));
        let calls = calls.iter().map(|timed| Event {
            lane: None,
            kind: "call",
            text: timed.call.to_string(),
        });
        let ends =
            self.data.channels().iter().filter(|&&channel| {
                self.engine.has_ended(channel) && !self.before.has_ended(channel)
            });
        let ends = ends.map(|channel| Event {
            lane: Some(channel.name().to_owned()),
            kind: "end",
            text: format!("the {} animation has ended", channel.name()),
        });
        calls.chain(ends).collect()
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
