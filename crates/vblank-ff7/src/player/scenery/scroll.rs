//! The centre of the view (`FieldBGScrollInit`, `FieldBGScrollUpdate`).

use vblank_core::Point;

use crate::field::ViewSettings;
use crate::player::Body;
use crate::player::tween::{Mode, Tween, ease};
use crate::{Field, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::player) enum Target {
    /// Whichever model the player controls, kept to the range's diagonal if the field has one.
    Player,
    Model(u8),
    Point(Point),
}

/// Along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::player) struct Shake {
    pub(in crate::player) amplitude: u8,
    pub(in crate::player) frames: u8,
}

impl Shake {
    /// Swings from side to side. The game takes each swing's size from a table that is not ours.
    fn offset(self, frame: u32) -> i32 {
        let period = u32::from(self.frames) + 2;
        let end = |swing: u32| {
            let size =
                i32::from(self.amplitude) * (swing.wrapping_mul(0x9E37_79B1) >> 24) as i32 / 256;
            if swing.is_multiple_of(2) { size } else { -size }
        };
        ease(end(frame / period), end(frame / period + 1), period as u16, (frame % period) as u16)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scroll {
    /// In the tiles' coordinates.
    pub(crate) centre: Point,
    /// What SHAKE adds to the place of everything on the screen.
    pub(crate) shaken: Point,
    pub(in crate::player) shake: [Shake; 2],
    target: Target,
    glide: Tween<2>,
    /// Whether SCRLW may go on.
    is_done: bool,
    focus_height: i32,
    focus_change: Tween<1>,
}

impl Scroll {
    pub(super) fn new(view: &ViewSettings) -> Self {
        Self {
            centre: Point::ZERO,
            shaken: Point::ZERO,
            shake: [Shake::default(); 2],
            target: Target::Player,
            glide: Tween::IDLE,
            is_done: false,
            focus_height: view.focus_height.into(),
            focus_change: Tween::IDLE,
        }
    }

    /// With [`Mode::Idle`], the view goes there at once.
    pub(in crate::player) fn start(&mut self, target: Target, mode: Mode, frames: u16) {
        (self.target, self.is_done) = (target, false);
        self.glide = Tween::new(mode, [self.centre.x, self.centre.y], [0; 2], frames);
    }

    pub(in crate::player) fn is_gliding(&self) -> bool {
        self.glide.is_running()
    }

    /// SCRLW: whether the scroll has ended. If it led to a model, the view follows that from now on.
    pub(in crate::player) fn finish(&mut self) -> bool {
        if self.is_done {
            self.glide = Tween::IDLE;
        }
        core::mem::take(&mut self.is_done)
    }

    pub(in crate::player) fn raise_focus(&mut self, height: i32, mode: Mode, frames: u16) {
        self.focus_change = Tween::new(mode, [self.focus_height], [height], frames);
        if mode == Mode::Idle {
            self.focus_height = height;
        }
    }

    pub(super) fn advance(&mut self, field: &Field, bodies: &[Body], hero: &Body, frame: u32) {
        self.focus_height =
            self.focus_change.advance().map_or(self.focus_height, |[height]| height);
        let over = |body: &Body| {
            let focus = body.position() + Vec3::new(0, 0, self.focus_height);
            field
                .view
                .clamp(field.camera.and_then(|camera| camera.project(focus)).unwrap_or_default())
        };
        let goal = match self.target {
            Target::Player => field.view.onto_diagonal(over(hero)),
            Target::Model(model) => over(&bodies[usize::from(model)]),
            Target::Point(point) => point,
        };
        self.glide.to = [goal.x, goal.y];
        if self.glide.mode == Mode::Idle {
            // Following a model never ends, so a SCRLW after it waits for ever.
            (self.centre, self.is_done) = (goal, !matches!(self.target, Target::Model(_)));
        } else if let Some([x, y]) = self.glide.advance() {
            (self.centre, self.is_done) = (Point::new(x, y), self.glide.mode == Mode::Done);
        }
        self.shaken = Point::new(self.shake[0].offset(frame), self.shake[1].offset(frame));
    }
}
