//! One run of an effect, with what a debugger wants to know about it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::{Value, json};
use vblank_core::{Anchor, Diagnostic, Figure, Mark, MarkKind, Point, Rect, Scene, Size};
use vblank_system::{Edit, Event, Handle, Input, Lane, Playback};

use super::listing::command_id;
use super::setup::PlayKeys;
use crate::battle::Slot;
use crate::player::{Executed, MoteState, Player};
use crate::program::Program;
use crate::spellbook::Spellbook;

/// The places that a mote's path remembers.
const MAX_TRAIL: usize = 96;
/// A mote can run a great many commands in one frame; a timeline has no use for more than these.
const MAX_COMMANDS_IN_A_FRAME: usize = 1024;

/// What a clip and its runs share.
pub(super) struct ClipData {
    pub name: String,
    pub book: Arc<Spellbook>,
    /// The book's program with one row changed, if the setup mixes one.
    pub mixed: Option<Program>,
}

impl ClipData {
    pub(super) fn program(&self) -> &Program {
        self.mixed.as_ref().unwrap_or(self.book.program())
    }
}

#[derive(Clone)]
pub(super) struct EffectPlayback {
    data: Arc<ClipData>,
    player: Player,
    ran: Vec<Executed>,
    /// For each mote, the last instruction that it ran and where it has been seen.
    latest: [Option<Executed>; 32],
    trails: [VecDeque<Point>; 32],
    row_before: u16,
}

impl EffectPlayback {
    pub(super) fn new(data: Arc<ClipData>, player: Player) -> Self {
        let row_before = player.row();
        Self {
            data,
            player,
            ran: Vec::new(),
            latest: [None; 32],
            trails: Default::default(),
            row_before,
        }
    }

    fn on_screen(&self, point: Point) -> Point {
        self.player.on_screen(Rect::at(point, Size::default())).corner()
    }

    fn lane(&self, mote: MoteState) -> Lane {
        let id = |at: &Executed| command_id(at.routine, at.offset.into());
        let state = [
            ("routine", self.data.book.routine_name(mote.routine)),
            ("target", mote.target.to_string()),
            ("position", format!("{}, {}", mote.center.x, mote.center.y)),
            ("frame", mote.frame.map_or("none".to_owned(), |frame| format!("${frame:02X}"))),
            ("ticks left", mote.ticks_left.to_string()),
            ("plays left", mote.plays_left.to_string()),
        ];
        let curves = [("x", mote.center.x.into()), ("y", mote.center.y.into())];
        Lane {
            name: lane_name(mote.index),
            running: self.latest[usize::from(mote.index)].as_ref().filter(|_| mote.active).map(id),
            ran: self.ran.iter().filter(|at| at.mote == mote.index).map(id).collect(),
            state: state.map(|(name, value)| (name.to_owned(), value)).into(),
            curves: curves.into_iter().filter(|_| mote.frame.is_some()).collect(),
        }
    }

    fn enemies(&self) -> impl Iterator<Item = (Slot, Rect)> {
        (0..8)
            .map(Slot::enemy)
            .filter_map(|slot| Some((slot, self.player.battle().combatant(slot)?.bounds)))
    }
}

fn lane_name(mote: u8) -> String {
    format!("mote {mote}")
}

impl Playback for EffectPlayback {
    fn tick(&mut self, _: Option<&Input>) -> Result<(), Diagnostic> {
        self.ran.clear();
        self.row_before = self.player.row();
        let ticked = self.player.tick_observed(self.data.program(), |at| {
            self.latest[usize::from(at.mote)] = Some(at);
            if self.ran.len() < MAX_COMMANDS_IN_A_FRAME {
                self.ran.push(at);
            }
        });
        if self.row_before != self.player.row() {
            self.trails.iter_mut().for_each(VecDeque::clear);
        }
        for mote in self.player.visible_motes() {
            let trail = &mut self.trails[usize::from(mote.index)];
            if trail.back() != Some(&mote.center) {
                trail.drain(..trail.len().saturating_sub(MAX_TRAIL));
                trail.push_back(mote.center);
            }
        }
        ticked.map_err(|fault| self.data.book.diagnose(fault).about(&self.data.name))
    }

    fn scene(&self) -> Scene<'_> {
        let mut scene = self.player.scene(self.data.program(), &self.data.name);
        for mote in self.player.visible_motes() {
            let bounds = self.player.on_screen(mote.bounds());
            let points = self.trails[usize::from(mote.index)]
                .iter()
                .map(|&point| self.on_screen(point))
                .collect();
            let number = Figure::Text {
                at: bounds.corner(),
                anchor: Anchor::Right,
                text: mote.index.to_string(),
            };
            scene.marks.extend([
                Mark { kind: MarkKind::MotePath, figure: Figure::Path { points, width: 1 } },
                Mark { kind: MarkKind::SpriteBox, figure: Figure::Outline(bounds) },
                Mark { kind: MarkKind::MoteNumber, figure: number },
            ]);
        }
        scene
    }

    fn trace(&self) -> Value {
        self.player.trace()
    }

    fn lanes(&self) -> Vec<Lane> {
        let has_worked =
            |mote: &MoteState| mote.active || self.latest[usize::from(mote.index)].is_some();
        self.player.motes().filter(has_worked).map(|mote| self.lane(mote)).collect()
    }

    fn lane_boxes(&self) -> Vec<(String, Rect)> {
        let motes = self.player.visible_motes().iter();
        motes.map(|mote| (lane_name(mote.index), self.player.on_screen(mote.bounds()))).collect()
    }

    fn events(&self) -> Vec<Event> {
        let event = |kind, text| Event { lane: None, kind, text };
        let row = Some(self.player.row()).filter(|&row| row != self.row_before);
        let chained = row.and_then(|row| self.data.book.effect(row));
        let sound = self.player.sound().map(|sound| event("sound", format!("sound ${sound:02X}")));
        let system = self
            .player
            .system_sound()
            .map(|sound| event("sound", format!("menu sound ${sound:02X}")));
        [
            chained.map(|effect| event("chain", format!("goes on with {}", effect.name))),
            sound,
            system,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn handles(&self) -> Vec<Handle> {
        self.enemies()
            .map(|(slot, bounds)| Handle {
                label: slot.to_string(),
                at: self.on_screen(bounds.center()),
            })
            .collect()
    }

    /// The game puts enemies on whole tiles.
    fn drag(&self, handle: usize, to: Point) -> Option<Edit> {
        let (dragged, bounds) = self.enemies().nth(handle)?;
        let corner = self.on_screen(to) - bounds.size().center();
        let snap = |at: i32, most: i32| at.saturating_add(4).clamp(0, most) & !7;
        let corner = Point::new(
            snap(corner.x, 248 - bounds.width.min(248) as i32),
            snap(corner.y, 160 - bounds.height.min(160) as i32),
        );
        let enemy = |(slot, bounds): (Slot, Rect)| {
            let Point { x, y } = if slot == dragged { corner } else { bounds.corner() };
            json!({ "slot": slot.number, "x": x, "y": y, "width": bounds.width, "height": bounds.height })
        };
        Some(Edit::Setup {
            key: PlayKeys::enemies.name,
            value: self.enemies().map(enemy).collect(),
        })
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
