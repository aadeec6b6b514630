//! Who is in the party.

use super::{Flow, OpContext, bit};
use crate::player::memory::NOBODY;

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
}

fn without(party: [u8; 3], character: i32) -> [u8; 3] {
    party.map(|member| if i32::from(member) == character { NOBODY } else { member })
}
