//! Who is in the party, and how its members appear and go.

use super::{Flow, OpContext, bit};
use crate::player::Body;
use crate::player::body::{Gait, ScriptedMove};
use crate::player::memory::NOBODY;
use crate::{Direction, Vec3};

impl OpContext<'_> {
    pub(super) fn if_in_party(&mut self) -> Flow {
        let character = self.get(0) as u8;
        self.branch(self.player.memory.party().contains(&character))
    }

    pub(super) fn if_available(&mut self) -> Flow {
        let character = self.get(0);
        let in_party = self.player.memory.party().contains(&(character as u8));
        self.branch(in_party || self.player.available & bit(character) as u32 != 0)
    }

    pub(super) fn set_available(&mut self) -> Flow {
        let [available, character] = self.operands();
        if available == 0 {
            self.player.available &= !bit(character) as u32;
            return self.change_party(|party| without(party, character));
        }
        self.player.available |= bit(character) as u32;
        self.next()
    }

    pub(super) fn get_member(&mut self) -> Flow {
        match self.player.memory.party().get(self.get(0) as usize) {
            Some(&character) => self.store(1, [character.into()]),
            None => self.next(),
        }
    }

    fn change_party(&mut self, change: impl FnOnce([u8; 3]) -> [u8; 3]) -> Flow {
        let player = &mut *self.player;
        player.memory.set_party(change(player.memory.party()));
        let leader = player.party_entity(0).and_then(|entity| player.model_of(entity));
        player.controlled = leader.unwrap_or(player.controlled);
        self.next()
    }

    pub(super) fn add_member(&mut self) -> Flow {
        let character = self.get(0) as u8;
        self.change_party(|mut party| {
            let place_of = |wanted| party.iter().position(|&member| member == wanted);
            party[place_of(character).or(place_of(NOBODY)).unwrap_or(2)] = character;
            party
        })
    }

    pub(super) fn remove_member(&mut self) -> Flow {
        let character = self.get(0);
        self.change_party(|party| without(party, character))
    }

    pub(super) fn replace_party(&mut self) -> Flow {
        // 254 also leaves a place empty.
        let party = self
            .operands()
            .map(|character| if character == 0xFE { NOBODY } else { character as u8 });
        self.change_party(|_| party)
    }

    /// Changes the models of the second and third members, each with its place less one.
    fn each_follower(&mut self, change: impl Fn(usize, &mut Body)) {
        for place in 0..2 {
            if let Some(body) = self
                .player
                .party_entity(place as i32 + 1)
                .and_then(|entity| self.player.body_of(entity))
            {
                change(place, body);
            }
        }
    }

    /// Waits while the followers go to `goals`, and tells whether they are there.
    fn send_followers(&mut self, goals: [Vec3; 2], frames: i32) -> bool {
        let frames = frames.max(1) as u16;
        if self.actor().wait == 0 {
            let gait = Gait::Leap { frames_left: frames, triangle: None };
            self.each_follower(|place, body| {
                body.scripted = Some(ScriptedMove { goal: goals[place], gait, arrived: false })
            });
        }
        let arrived = self.wait(frames) == Flow::Continue;
        if arrived {
            self.each_follower(|_, body| body.scripted = None);
        }
        arrived
    }

    pub(super) fn split(&mut self) -> Flow {
        let [x1, y1, facing1, x2, y2, facing2, frames] = self.operands();
        let leader = *self.player.hero();
        if self.actor().wait == 0 {
            self.each_follower(|place, body| {
                body.set_present(true);
                (body.fine_position, body.triangle) = (leader.fine_position, leader.triangle);
                body.facing = Direction([facing1, facing2][place] as u8);
            });
        }
        let goals = [(x1, y1), (x2, y2)].map(|(x, y)| Vec3::new(x, y, leader.position().z));
        if self.send_followers(goals, frames) { Flow::Continue } else { Flow::Yield }
    }

    pub(super) fn join(&mut self) -> Flow {
        let frames = self.get(0);
        if !self.send_followers([self.player.hero().position(); 2], frames) {
            return Flow::Yield;
        }
        self.each_follower(|_, body| body.set_present(false));
        Flow::Continue
    }
}

fn without(party: [u8; 3], character: i32) -> [u8; 3] {
    party.map(|member| if i32::from(member) == character { NOBODY } else { member })
}
