//! The field from above, with a title over it and the latest triggers under it.

mod captions;
mod floor;
mod history;
mod labels;
mod palette;
mod people;
mod triggers;
mod view;

use std::sync::Arc;

use vblank_core::{Layer, Scene, Shape};
use vblank_ff7::run::Run;

use super::context::Context;
use history::History;
use labels::Labels;
pub(super) use view::View;

#[derive(Clone)]
pub(super) struct Map {
    pub(super) view: View,
    /// The grid and the floor, which never change.
    ground: Arc<[Shape]>,
    history: History,
}

impl Map {
    pub(super) fn new(run: &Run) -> Self {
        let view = View::new(run.field());
        Self { view, ground: floor::ground(view, run.field()).into(), history: History::new(run) }
    }

    /// Takes note of the frame that was just played.
    pub(super) fn follow(&mut self, run: &Run) {
        self.history.add(run);
    }

    pub(super) fn scene(&self, context: &Context, run: &Run) -> Scene<'static> {
        let (view, history) = (self.view, &self.history);
        let mut labels = Labels::default();
        let mut shapes = self.ground.to_vec();
        shapes.extend(floor::barred(view, run));
        shapes.extend(triggers::zones(view, run, history));
        shapes.extend(floor::walls(view, run.field()));
        shapes.extend(people::trail(view, history));
        shapes.extend(triggers::lines(view, run, history, &mut labels));
        shapes.extend(triggers::gateways(view, context, run, &mut labels));
        shapes.extend(people::models(view, run, &mut labels));
        shapes.extend(labels.place());
        shapes.extend(people::player(view, run));
        shapes.extend(captions::all(context, run, history));

        let mut scene = Scene::new(view::SCREEN);
        scene.backdrop = palette::NIGHT;
        scene.layers.push(Layer::shapes(shapes));
        scene.marks = triggers::marks(view, run);
        scene
    }
}
