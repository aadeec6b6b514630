//! The field from above, with a title over it and the latest triggers under it.

mod captions;
mod floor;
mod history;
mod labels;
mod palette;
mod people;
mod triggers;
mod view;

use crate::adapter::run::Run;
use vblank_core::{Layer, Scene};

use super::context::Context;
use history::History;
use labels::Labels;
use view::View;

#[derive(Clone)]
pub(super) struct Map {
    /// Of the whole floor.
    overview: View,
    /// Above 1, the view is that much closer and follows the player.
    magnification: u8,
    history: History,
}

impl Map {
    pub(super) fn new(run: &Run, magnification: u8) -> Self {
        Self { overview: View::new(run.field()), magnification, history: History::new(run) }
    }

    pub(super) fn view(&self, run: &Run) -> View {
        match self.magnification {
            0 | 1 => self.overview,
            times => self.overview.magnified(times, run.player().hero().position()),
        }
    }

    /// Takes note of the frame that was just played.
    pub(super) fn follow(&mut self, run: &Run) {
        self.history.add(run);
    }

    pub(super) fn scene(&self, context: &Context, run: &Run) -> Scene<'static> {
        let (view, history) = (self.view(run), &self.history);
        let mut labels = Labels::default();
        let mut shapes = floor::ground(view, run.field());
        shapes.extend(floor::locked(view, run));
        shapes.extend(triggers::zones(view, run, history));
        shapes.extend(floor::walls(view, run.field()));
        shapes.extend(people::trail(view, history));
        shapes.extend(triggers::lines(view, run, history, &mut labels));
        shapes.extend(triggers::gateways(view, context, run, &mut labels));
        shapes.extend(people::models(view, run, &mut labels));
        shapes.extend(labels.place(view.area));
        shapes.extend(people::player(view, run));
        shapes.extend(captions::all(view, run, history));

        let mut scene = Scene::new(view.screen());
        scene.backdrop = palette::NIGHT;
        scene.layers.push(Layer::shapes(shapes));
        scene.marks = triggers::marks(view, run);
        scene
    }
}
