//! The background as the scripts have left it, composed only when it has changed and is looked at.

use std::sync::{Arc, OnceLock};

use vblank_core::{Point, Rect, Size};

use super::compose::{Composed, compose};
use super::perspective::Perspective;
use super::request::{LayerPlace, Request};
use crate::adapter::run::Run;
use crate::field::background::Background;
use crate::field::{Camera, MovingLayer, Palettes};
use crate::player::{Event, LayerState};

/// A layer with this parallax moves with the rest of the picture.
const FULL_PARALLAX: [i16; 2] = [256; 2];

/// The most that the tiles of a room which does not scroll cover.
const ONE_SCREEN: Size = Size::new(384, 256);

#[derive(Clone)]
pub(super) struct Backdrop {
    pub(super) perspective: Perspective,
    /// The box round all tiles.
    bounds: Rect,
    /// Whether this is the game's own screen, and not the whole room.
    is_screen: bool,
    request: Request,
    composed: Arc<OnceLock<Composed>>,
    /// The last picture before it that was looked at.
    earlier: Arc<OnceLock<Composed>>,
}

impl Backdrop {
    pub(super) fn new(
        background: &Background,
        camera: Camera,
        area: Rect,
        zoom: i32,
        is_screen: bool,
    ) -> Self {
        let layer = LayerPlace::stored(0);
        let palettes = Arc::new(Palettes::new(background.palettes.clone()));
        let (origin, size) = (Point::ZERO, area.size());
        Self {
            perspective: Perspective { camera, area, origin, zoom },
            bounds: background.bounds(),
            is_screen,
            request: Request { origin, size, zoom, states: [0; 256], layers: [layer; 2], palettes },
            composed: Arc::default(),
            earlier: Arc::default(),
        }
    }

    /// Takes note of the frame that was just played.
    pub(super) fn follow(&mut self, run: &Run) {
        let mut request = self.request.clone();
        for event in run.events() {
            if let Event::Palette(command) = event {
                Arc::make_mut(&mut request.palettes).apply(*command);
            }
        }
        let (scenery, settings) = (&run.player().scenery, &run.field().view.layers);
        request.states = scenery.states;
        request.origin = self.origin(run);
        request.layers =
            [0, 1].map(|n| self.place(&scenery.layers[n], &settings[n], scenery.scroll.centre));
        if request != self.request {
            self.perspective.origin = request.origin;
            self.request = request;
            let last = std::mem::take(&mut self.composed);
            if last.get().is_some() {
                self.earlier = last;
            }
        }
    }

    pub(super) fn composed(&self, background: &Background) -> &Composed {
        self.composed.get_or_init(|| compose(background, &self.request, self.earlier.get()))
    }

    /// The game's screen goes where the scripts say. Any other picture keeps the player in sight.
    fn origin(&self, run: &Run) -> Point {
        let Perspective { camera, area, zoom, .. } = self.perspective;
        let [width, height] = [area.width, area.height].map(|side| side as i32 / zoom);
        let scroll = &run.player().scenery.scroll;
        if self.is_screen && zoom == 1 {
            return scroll.centre - scroll.shaken - area.size().center();
        }
        let player = camera.project(run.player().hero().position()).unwrap_or_default();
        let along = |player: i32, shown: i32, low: i32, high: i32| match high - low - shown {
            spare @ ..=0 => low + spare / 2,
            spare => (player - shown / 2).clamp(low, low + spare),
        };
        let bounds = self.bounds;
        Point::new(
            along(player.x, width, bounds.x, bounds.right()),
            along(player.y, height, bounds.y, bounds.bottom()),
        )
    }

    /// In the whole room there is no view for a layer to lag behind, so it only scrolls and repeats.
    fn place(&self, layer: &LayerState, settings: &MovingLayer, centre: Point) -> LayerPlace {
        let centre = if self.is_screen { centre } else { Point::ZERO };
        let shift = centre - layer.centre(settings, centre);
        let repeats = self.is_screen || shift != Point::ZERO || settings.parallax != FULL_PARALLAX;
        // Snow and fog that stay with the game's screen would show as a box in a larger room.
        let Size { width, height } = self.bounds.size();
        let is_box =
            settings.parallax == [0; 2] && (width > ONE_SCREEN.width || height > ONE_SCREEN.height);
        LayerPlace {
            shows_blended: self.is_screen || !is_box,
            depth: layer.depth,
            shift,
            wrap: settings.wrap.map(|wrap| if repeats { wrap.into() } else { 0 }),
        }
    }
}
