//! The pictures of a run: the room, the game's own screen, and the map from above.

mod backdrop;
mod captions;
mod compose;
mod floor;
mod history;
mod labels;
mod overhead;
mod palette;
mod pawn;
mod people;
mod perspective;
mod projection;
mod request;
mod triggers;
mod windows;

use vblank_core::{Layer, Point, Rect, Scene, Shape, Size, Sprite};

use self::backdrop::Backdrop;
use self::captions::{LOG_HEIGHT, TITLE_HEIGHT};
pub(super) use self::compose::compose_stored;
use self::history::History;
use self::labels::Labels;
use self::overhead::{MAP_HEIGHTS, MAP_WIDTH, Overhead};
use self::pawn::Pawn;
use self::people::Shown;
use self::projection::{Projection, View};
use super::run::Run;
use super::setup::{PlayKeys, ViewChoice};

/// Of the game's 240 rows, a television shows all but eight at the top and the bottom.
const GAME_SCREEN: Rect = Rect::new(0, 8, 320, 224);

/// Draws a run. The picture keeps its size through every field that the run enters.
#[derive(Clone)]
pub(super) struct Viewer {
    choice: ViewChoice,
    /// The part of the screen in which the room shows.
    area: Rect,
    /// Above 1, the picture is that much closer and follows the player.
    magnification: u8,
    /// Of the whole floor.
    map: Overhead,
    backdrop: Option<Backdrop>,
    history: History,
}

impl Viewer {
    pub(super) fn new(run: &Run, keys: &PlayKeys) -> Self {
        let bounds = run.room().background().map(|background| background.bounds());
        let below_title = |width, height| Rect::new(0, TITLE_HEIGHT as i32, width, height);
        let least_height = if keys.follow { *MAP_HEIGHTS.start() } else { 0 };
        let (choice, area) = match (keys.view, bounds) {
            (Some(ViewChoice::Map), _) | (_, None) => (ViewChoice::Map, below_title(MAP_WIDTH, 0)),
            (Some(ViewChoice::Camera), _) => (ViewChoice::Camera, GAME_SCREEN.size().into()),
            (_, Some(it)) => (
                ViewChoice::Room,
                below_title(
                    it.width.max(MAP_WIDTH),
                    it.height.max(least_height).max(GAME_SCREEN.height),
                ),
            ),
        };
        let map = Overhead::new(run.field(), area);
        let (area, magnification) = (map.area, keys.magnification());
        let mut viewer =
            Self { choice, area, magnification, map, backdrop: None, history: History::new(run) };
        viewer.enter(run);
        viewer
    }

    fn enter(&mut self, run: &Run) {
        self.map = Overhead::new(run.field(), self.area);
        let background = run.room().background().filter(|_| self.choice != ViewChoice::Map);
        self.backdrop = background.zip(run.field().camera).map(|(background, camera)| {
            let (zoom, is_screen) =
                (i32::from(self.magnification), self.choice == ViewChoice::Camera);
            // A small room lies in the middle, and layers that repeat stay within it.
            let whole = background.bounds().size();
            let shown = |whole: u32, room: u32| {
                if is_screen { room } else { room.min(whole * zoom as u32) }
            };
            let size = Size::new(
                shown(whole.width, self.area.width),
                shown(whole.height, self.area.height),
            );
            Backdrop::new(
                background,
                camera,
                Rect::at(self.area.center() - size.center(), size),
                zoom,
                is_screen,
            )
        });
    }

    /// Takes note of the frame that was just played.
    pub(super) fn follow(&mut self, run: &Run) {
        if run.has_just_entered() && !run.is_in_first_field() {
            self.enter(run);
        }
        self.history.add(run);
        self.backdrop.iter_mut().for_each(|backdrop| backdrop.follow(run));
    }

    pub(super) fn view(&self, run: &Run) -> View {
        let projection = match (&self.backdrop, self.magnification) {
            (Some(backdrop), _) => Projection::Perspective(backdrop.perspective),
            (None, 1) => Projection::Overhead(self.map),
            (None, times) => {
                Projection::Overhead(self.map.magnified(times, run.player().hero().position()))
            }
        };
        View { area: self.area, projection }
    }

    /// The entity of each model that shows, with its box, front to back.
    pub(super) fn model_boxes(&self, run: &Run) -> Vec<(String, Rect)> {
        let shown = people::shown(self.view(run), run, false).into_iter().rev();
        shown.map(|it| (run.room().label(it.body.entity).to_owned(), it.area)).collect()
    }

    pub(super) fn scene<'a>(&'a self, run: &'a Run) -> Scene<'a> {
        let (view, is_screen) = (self.view(run), self.choice == ViewChoice::Camera);
        let shown = people::shown(view, run, !is_screen);
        let (background, mut pawns) = self.sprites(run, &shown).unzip();
        let height = self.area.bottom() as u32 + if is_screen { 0 } else { LOG_HEIGHT };
        let mut scene = Scene::new(Size::new(self.area.width, height));
        scene.backdrop = palette::NIGHT;
        scene.marks = triggers::marks(view, run);
        if is_screen && let Some(pawns) = pawns.take() {
            let mut sprites: Vec<Sprite> = background.into_iter().chain(pawns).collect();
            sprites.iter_mut().for_each(|sprite| sprite.tint = run.player().scenery.fade.tint());
            let windows = windows::all(run, Point::ZERO - GAME_SCREEN.corner());
            scene.layers.extend([Layer::sprites(sprites), Layer::shapes(windows)]);
            return scene;
        }
        let mut labels = Labels::default();
        let below = self.floor_shapes(view, run, &mut labels);
        let fixed_labels = labels.place(view.area);
        people::add_labels(run, &shown, &mut labels);
        let (player, others): (Vec<&Shown>, _) =
            shown.iter().partition(|it| it.model == run.player().controlled());
        let mut above = Vec::new();
        if let Projection::Overhead(map) = view.projection {
            above.extend(others.into_iter().flat_map(|shown| people::marker(map, shown)));
        }
        above.extend(labels.place(view.area).into_iter().chain(fixed_labels));
        above.extend(player.into_iter().flat_map(|player| match view.projection {
            Projection::Overhead(map) => people::marker(map, player).to_vec(),
            Projection::Perspective(_) => people::pointer(player).to_vec(),
        }));
        above.extend(if is_screen { Vec::new() } else { captions::all(view, run, &self.history) });
        let [background, pawns] =
            [Vec::from_iter(background), pawns.unwrap_or_default()].map(Layer::sprites);
        scene.layers.extend([background, Layer::shapes(below), pawns, Layer::shapes(above)]);
        scene
    }

    /// The background, and the models before it from back to front.
    fn sprites<'a>(
        &'a self,
        run: &'a Run,
        shown: &[Shown],
    ) -> Option<(Sprite<'a>, Vec<Sprite<'a>>)> {
        let backdrop = self.backdrop.as_ref()?;
        let (composed, scale) =
            (backdrop.composed(run.room().background()?), run.field().script.scale());
        let pawn = |shown: &Shown| {
            Some((Pawn::new(backdrop.perspective, shown.body, scale)?, shown.color))
        };
        let mut pawns: Vec<_> = shown.iter().filter_map(pawn).collect();
        pawns.sort_by(|a, b| b.0.distance().total_cmp(&a.0.distance()));
        let pawns = pawns.iter().map(|(pawn, color)| pawn.sprite(*color, composed)).collect();
        Some((Sprite::new(&composed.image, backdrop.perspective.area.corner()), pawns))
    }

    fn floor_shapes(&self, view: View, run: &Run, labels: &mut Labels) -> Vec<Shape> {
        let mut shapes = floor::ground(view, run.field());
        shapes.extend(floor::locked(view, run));
        shapes.extend(triggers::zones(view, run, &self.history));
        shapes.extend(floor::walls(view, run.field()));
        shapes.extend(people::trail(view, &self.history));
        shapes.extend(triggers::lines(view, run, &self.history, labels));
        shapes.extend(triggers::gateways(view, run, labels));
        shapes
    }
}
