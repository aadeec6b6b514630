//! SPLIT and JOIN, which walk the second and third members out of the leader and back
//! (`FieldEventSplitSet`, `FieldEventJoinSet`).

use super::movement::{SHORTER_WAY, fine, turn_end};
use super::{Flow, OpContext};
use crate::player::Body;
use crate::player::actor::Following;
use crate::player::body::{MoveKind, ScriptedMove};
use crate::player::tween::{Mode, Tween};
use crate::{Direction, Rules, Vec3};

const TURN_FRAMES: u16 = 16;

impl Body {
    /// Starts a walk that takes `frames` frames if nothing is in its way.
    fn start_following(&mut self, goal: Vec3, frames: i32, rules: Rules) -> Following {
        let speed = (rules.floor_length(goal - self.position()) << 8) / frames.max(1);
        let kind = MoveKind::Walk { target_radius: 0 };
        self.scripted = Some(ScriptedMove { fine_goal: fine(goal), kind, is_done: false });
        (self.visible, self.solid, self.talkable, self.facing_fixed) = (true, false, false, false);
        Following::Walking { own_speed: core::mem::replace(&mut self.speed, speed as u16) }
    }

    fn start_turning(&mut self, to: Direction) -> Following {
        let end = turn_end(self.facing, to, SHORTER_WAY);
        self.turn = Tween::new(Mode::Eased, [self.facing.0.into()], [end], TURN_FRAMES);
        Following::Turning
    }

    /// Whether this stage has just ended.
    fn ends(&mut self, stage: Following) -> bool {
        match stage {
            Following::Walking { own_speed } if self.scripted.is_none_or(|it| it.is_done) => {
                (self.scripted, self.speed) = (None, own_speed);
            }
            Following::Turning if !self.turn.is_running() => self.turn = Tween::IDLE,
            _ => return false,
        }
        true
    }
}

impl OpContext<'_> {
    pub(super) fn split(&mut self) -> Flow {
        let [x1, y1, facing1, x2, y2, facing2, frames] = self.operands();
        let rules = self.player.rules;
        self.lead(|follower, body, leader, stage| {
            let (x, y, facing) = [(x1, y1, facing1), (x2, y2, facing2)][follower];
            match stage {
                None => {
                    (body.fine_position, body.triangle) = (leader.fine_position, leader.triangle);
                    body.start_following(Vec3::new(x, y, 0), frames, rules)
                }
                Some(Following::Walking { .. }) => {
                    body.set_present(true);
                    body.start_turning(Direction(facing as u8))
                }
                Some(_) => Following::Done,
            }
        })
    }

    pub(super) fn join(&mut self) -> Flow {
        let (frames, rules) = (self.get(0), self.player.rules);
        self.lead(|_, body, leader, stage| match stage {
            None => body.start_turning(body.bearing_to(leader, rules)),
            Some(Following::Turning) => body.start_following(leader.position(), frames, rules),
            Some(_) => {
                body.set_present(false);
                Following::Done
            }
        })
    }

    /// Takes each follower through its stages, and waits for both. `next_stage` gets the follower's
    /// index, its model, the leader's, and the stage that has ended. Control is locked meanwhile.
    fn lead(
        &mut self,
        next_stage: impl Fn(usize, &mut Body, &Body, Option<Following>) -> Following,
    ) -> Flow {
        let player = &mut *self.player;
        let members = [0, 1, 2].map(|place| {
            let entity = player.party_entity(place)?;
            Some((usize::from(entity), usize::from(player.model_of(entity)?)))
        });
        let ([Some((leader, leader_model)), followers @ ..], false) = (members, self.in_init)
        else {
            return self.next();
        };
        let (leader_body, mut is_done) = (player.bodies[leader_model], true);
        for (index, follower) in followers.into_iter().enumerate() {
            let Some((entity, model)) = follower else { continue };
            let (stage, body) = (&mut player.actors[entity].following, &mut player.bodies[model]);
            if stage.is_none_or(|stage| body.ends(stage)) {
                *stage = Some(next_stage(index, body, &leader_body, *stage));
            }
            is_done &= *stage == Some(Following::Done);
        }
        player.bodies[leader_model].solid = is_done;
        player.locked = !is_done || player.locked_by_script;
        player.leading = (!is_done).then_some(self.entity);
        if is_done {
            player.actors.iter_mut().for_each(|actor| actor.following = None);
            return self.next();
        }
        player.actors[leader].following = Some(Following::Done);
        player.bodies[leader_model].scripted = None;
        Flow::Yield
    }
}
