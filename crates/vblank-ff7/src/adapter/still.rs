//! A field in which no script runs: the view `background`, or a script section with no room.

use std::sync::Arc;

use serde_json::{Value, json};
use vblank_core::{Diagnostic, Image, Layer, Point, Rgba, Scene, Sprite};
use vblank_system::{Input, Lane, Playback};

use super::room::Room;
use super::view::compose_stored;

#[derive(Clone)]
pub(super) struct Still {
    field: String,
    image: Arc<Image>,
    ticks: u32,
    /// Why there is nothing to show.
    refusal: Option<Diagnostic>,
}

impl Still {
    /// Every group has the state byte `states`.
    pub(super) fn new(room: &Room, states: u8) -> Self {
        let image = compose_stored(room.background().unwrap_or(&Default::default()), states);
        let refusal = room.background().is_none().then(|| room.no_walkmesh());
        Self { field: room.title(), image: Arc::new(image), ticks: 0, refusal }
    }
}

impl Playback for Still {
    fn tick(&mut self, _input: Option<&Input>) -> Result<(), Diagnostic> {
        self.ticks = self.ticks.saturating_add(1);
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(self.image.size());
        scene.backdrop = Rgba::BLACK;
        scene.layers.push(Layer::sprites(vec![Sprite::new(&self.image, Point::ZERO)]));
        scene
    }

    fn trace(&self) -> Value {
        json!({"frame": self.ticks.saturating_sub(1), "field": self.field})
    }

    fn behavior(&self) -> Value {
        Value::Null
    }

    fn lanes(&self) -> Vec<Lane> {
        Vec::new()
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
