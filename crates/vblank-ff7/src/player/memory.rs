//! The variables: six memories of 256 bytes, each seen through a byte bank and a word bank.

use alloc::vec;
use alloc::vec::Vec;

use crate::Variable;
use crate::variable::{SAVED, TEMPORARY};

const PARTY: usize = 256 + 9;
pub(crate) const NOBODY: u8 = 0xFF;

/// The script variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Memory(Vec<u8>);

impl Default for Memory {
    /// All zero, with character 0 alone in the party.
    fn default() -> Self {
        let mut memory = Self(vec![0; TEMPORARY.end + 1]);
        memory.set_party([0, NOBODY, NOBODY]);
        memory
    }
}

impl Memory {
    /// Between them these show every variable once.
    const BYTE_BANKS: [u8; 6] = [1, 3, 5, 11, 13, 15];

    /// The 256 bytes that a bank shows. Banks 0, 8, 9 and 10 do not exist.
    pub fn bank(&self, bank: u8) -> Option<&[u8]> {
        self.0.get(Variable::bank_start(bank)?..)?.get(..256)
    }

    /// A variable's value: a signed word in a word bank, and otherwise a byte.
    pub fn get(&self, variable: Variable) -> Option<i32> {
        self.read(variable, true)
    }

    /// Sets a variable to as much of `value` as it holds. One that does not exist is left alone.
    pub fn set(&mut self, variable: Variable, value: i32) {
        self.write(variable, true, value);
    }

    /// The party's character ids, leader first. 255 is an empty place.
    pub fn party(&self) -> [u8; 3] {
        [0, 1, 2].map(|place| self.0[PARTY + place])
    }

    /// Changes the party.
    pub fn set_party(&mut self, party: [u8; 3]) {
        self.0[PARTY..PARTY + 3].copy_from_slice(&party);
    }

    /// The bytes that differ from `before`, without the engine's own clocks and entry flags.
    pub fn changes(&self, before: &Self) -> impl Iterator<Item = (Variable, u8)> {
        let banks =
            Self::BYTE_BANKS.into_iter().filter(|&bank| self.bank(bank) != before.bank(bank));
        let bytes =
            banks.flat_map(|bank| (0..=u8::MAX).map(move |address| Variable { bank, address }));
        (bytes.filter(|&byte| self.get(byte) != before.get(byte)))
            .filter(|byte| !matches!((byte.bank, byte.address), (1, 16..=23 | 31)))
            .filter_map(|byte| Some((byte, self.get(byte)? as u8)))
    }

    /// A copy without the variables that entering a field clears.
    pub(super) fn saved(&self) -> Self {
        let mut saved = self.clone();
        saved.0[TEMPORARY].fill(0);
        saved
    }

    pub(super) fn mark_entry(&mut self) {
        self.0[31] |= 3;
    }

    /// Play time, counted from entering the field.
    pub(super) fn set_clock(&mut self, frame: u32) {
        let seconds = frame / 30;
        let clock = [(seconds / 3600).min(255), seconds / 60 % 60, seconds % 60, frame % 30];
        self.0[16..20].copy_from_slice(&clock.map(|part| part as u8));
    }

    /// A word operand gets a word only through a word bank.
    pub(super) fn read(&self, Variable { bank, address }: Variable, word: bool) -> Option<i32> {
        let at = Variable::bank_start(bank)? + usize::from(address);
        Some(if word && Variable::is_word_bank(bank) {
            i16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
        } else {
            self.0[at].into()
        })
    }

    pub(super) fn write(
        &mut self,
        Variable { bank, address }: Variable,
        word: bool,
        value: i32,
    ) -> Option<()> {
        let at = Variable::bank_start(bank)? + usize::from(address);
        let width = if word && Variable::is_word_bank(bank) { 2 } else { 1 };
        self.0[at..at + width].copy_from_slice(&value.to_le_bytes()[..width]);
        Some(())
    }

    /// What SETX, GETX and SEARCHX index through a byte bank, and where the bank starts within it.
    pub(super) fn array(&mut self, bank: u8) -> Option<(&mut [u8], i32)> {
        let start = Variable::bank_start(bank).filter(|_| !Variable::is_word_bank(bank))?;
        let run = if SAVED.contains(&start) { SAVED } else { TEMPORARY };
        Some((&mut self.0[run.clone()], (start - run.start) as i32))
    }
}
