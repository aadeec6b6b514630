//! Why a line is off, and what would switch it on.
//!
//! Each test that the scripts make on entering is turned the other way, and the field entered
//! again to see. So what is suggested has been seen to work.

use std::collections::{BTreeMap, VecDeque};

use crate::opcode::{Instruction, Op, Value, test_passes};
use crate::player::{Arrival, Event, Input, NOBODY, Player};
use crate::text::Listing;
use crate::{Field, Variable};

const MAX_TRIALS: usize = 200;
const MAX_CHANGES: usize = 6;
/// Time for the mains to make their first tests, and for what they request to run.
const TRIAL_FRAMES: u32 = 45;

/// A change to the setup.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Variable(Variable, i32),
    LastField(u16),
    Party([u8; 3]),
}

/// A test, by its entity and offset, and the change that turns it the other way.
type Flip = (u8, u16, Change);

struct Trial {
    /// The line is on, and the player still in the field.
    is_on: bool,
    has_control: bool,
    /// The entity that first made each test.
    tests: BTreeMap<u16, u8>,
}

fn play_first_frames(field: &Field, arrival: &Arrival) -> (Player, Vec<Event>) {
    let mut events = Vec::new();
    let mut player = Player::enter(field, arrival.clone(), &mut events);
    (0..TRIAL_FRAMES).for_each(|_| player.tick(field, Input::default(), &mut events));
    (player, events)
}

fn try_entering(field: &Field, arrival: &Arrival, line: u8) -> Trial {
    let (player, events) = play_first_frames(field, arrival);
    let tests = events.into_iter().rev().filter_map(|event| match event {
        Event::Ran { entity, offset } => {
            field.script.instruction(offset)?.jump().map(|_| (offset, entity))
        }
        _ => None,
    });
    let is_there = player.destination().is_none() && player.fault().is_none();
    let is_on = is_there && player.line_of(line).is_some_and(|line| line.is_enabled());
    Trial { is_on, has_control: !player.is_locked(), tests: tests.collect() }
}

/// The tests that keep the line of an entity off, or control from the player, and the flags that
/// would turn them. With `needs_control`, a line that is on during a scene will not do.
pub(super) fn suggest(
    field: &Field,
    arrival: &Arrival,
    line: u8,
    needs_control: bool,
) -> Option<String> {
    let first = try_entering(field, arrival, line);
    let passes = |trial: &Trial| trial.is_on && (trial.has_control || !needs_control);
    if passes(&first) {
        return None;
    }
    let mut pending: VecDeque<(Vec<Flip>, Arrival, BTreeMap<u16, u8>)> = VecDeque::new();
    let mut tried: Vec<Vec<Change>> = Vec::new();
    let mut parent = (Vec::new(), arrival.clone(), first.tests, BTreeMap::new());
    loop {
        // After a change, only the tests that it has brought to light are worth turning.
        let (flips, arrival, tests, known) = parent;
        for (&offset, &entity) in tests.iter().filter(|(offset, _)| !known.contains_key(*offset)) {
            for change in changes(field, &arrival, &field.script.instruction(offset)?) {
                let item = (
                    [&flips[..], &[(entity, offset, change)]].concat(),
                    change.applied(&arrival),
                    tests.clone(),
                );
                if entity == line { pending.push_front(item) } else { pending.push_back(item) }
            }
        }
        parent = loop {
            let (flips, arrival, known) =
                pending.pop_front().filter(|_| tried.len() < MAX_TRIALS)?;
            let changes: Vec<Change> = flips.iter().map(|flip| flip.2).collect();
            if tried.contains(&changes) {
                continue;
            }
            tried.push(changes);
            let trial = try_entering(field, &arrival, line);
            if passes(&trial) {
                return Some(in_words(field, &flips));
            } else if flips.len() < MAX_CHANGES {
                break (flips, arrival, trial.tests, known);
            }
        };
    }
}

/// The changes that might turn a test the other way.
fn changes(field: &Field, arrival: &Arrival, test: &Instruction) -> Vec<Change> {
    if test.op() == Op::Ifprtyq {
        let (character, mut party) =
            (test.number(0).unwrap_or_default() as u8, arrival.memory.party());
        let place = party.iter().position(|&it| it == character || it == NOBODY).unwrap_or(2);
        party[place] = if party[place] == character { u8::from(character == 0) } else { character };
        return vec![Change::Party(party)];
    }
    let mut operands = test.arguments();
    let (Some(left), Some(b), Some(kind)) = (operands.next(), test.number(1), test.number(2))
    else {
        return Vec::new();
    };
    let Value::Variable(variable) = left.value else { return Vec::new() };
    let is_word = left.operand.kind.is_word() && Variable::is_word_bank(variable.bank);
    let flipped = |old: i32, most: i32| {
        let values =
            [b, b + 1, b - 1, 0, old | b, old & !b, old ^ b, old ^ 1i32.wrapping_shl(b as u32)];
        let turns = |&new: &i32| {
            (0..=most).contains(&new) && test_passes(new, kind, b) != test_passes(old, kind, b)
        };
        values.into_iter().find(turns)
    };
    let reads_last_field = field.script.sweep().iter().filter_map(|piece| piece.1).any(|it| {
        it.op() == Op::Lstmp && it.arguments().any(|argument| argument.value == left.value)
    });
    if reads_last_field {
        return Vec::from_iter(
            flipped(arrival.last_field.into(), 0xFFFF).map(|id| Change::LastField(id as u16)),
        );
    }
    let old = arrival.memory.get(variable).unwrap_or_default();
    let new = if is_word {
        flipped(old, 0x7FFF)
    } else {
        flipped(old & 0xFF, 0xFF).map(|low| old & !0xFF | low)
    };
    Vec::from_iter(new.map(|new| Change::Variable(variable, new)))
}

impl Change {
    fn applied(self, arrival: &Arrival) -> Arrival {
        let mut arrival = arrival.clone();
        match self {
            Self::Variable(variable, value) => arrival.memory.set(variable, value),
            Self::LastField(id) => arrival.last_field = id,
            Self::Party(party) => arrival.memory.set_party(party),
        }
        arrival
    }

    fn flag(self) -> String {
        match self {
            Self::Variable(variable, value) => format!("--vars '{variable}={value}'"),
            Self::LastField(id) => format!("--last-field {id}"),
            Self::Party(party) => {
                let members = party.into_iter().filter(|&it| it != NOBODY).map(|it| it.to_string());
                format!("--party {}", Vec::from_iter(members).join(","))
            }
        }
    }

    /// Whether `later` takes its place.
    fn is_undone_by(self, later: Self) -> bool {
        match (self, later) {
            (Self::Variable(one, _), Self::Variable(other, _)) => one == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&later),
        }
    }
}

/// A test as it is written, and its entity.
fn test_in_words(field: &Field, entity: u8, offset: u16) -> Option<String> {
    let spelt = Listing::new(&field.script).spell(&field.script.instruction(offset)?);
    let label = &field.script.entities()[usize::from(entity)].label;
    Some(format!("`{}` in {label}", spelt.split(" else ").next()?))
}

fn in_words(field: &Field, flips: &[Flip]) -> String {
    let tests =
        flips.iter().filter_map(|&(entity, offset, _)| test_in_words(field, entity, offset));
    let stays = |&(index, flip): &(usize, &Flip)| {
        !flips[index + 1..].iter().any(|it| flip.2.is_undone_by(it.2))
    };
    let flags = flips.iter().enumerate().filter(stays).map(|(_, flip)| flip.2.flag());
    let tests = vblank_core::words::list(tests, "and");
    format!("the guard is {tests}, which {} gets past", Vec::from_iter(flags).join(" "))
}

/// The test just after which an entity switches its line off on entering, if there is one.
fn own_guard(field: &Field, arrival: &Arrival, line: u8) -> Option<String> {
    let own = play_first_frames(field, arrival).1.into_iter().filter_map(|event| match event {
        Event::Ran { entity, offset } if entity == line => field.script.instruction(offset),
        _ => None,
    });
    let is_off = |it: &Instruction| it.op() == Op::Linon && it.number(0) == Some(0);
    let own: Vec<Instruction> = own.collect();
    let [test, _] = own.array_windows().rfind(|[test, next]| test.is_test() && is_off(next))?;
    test_in_words(field, line, test.offset())
}

/// Where no setup helps: the script of an entity that switches its line on, and who requests that.
pub(super) fn switch_in_words(field: &Field, arrival: &Arrival, line: u8) -> String {
    let (script, owner) = (&field.script, &field.script.entities()[usize::from(line)]);
    let is_linon_1 = |it: &Instruction| it.op() == Op::Linon && it.number(0) == Some(1);
    let switches_on = |start: u16| {
        script.reachable([start]).values().any(|it| it.op() == Op::Line || is_linon_1(it))
    };
    let mut requests = Vec::new();
    for entity in script.entities() {
        let code = script.reachable_by(entity);
        let asked = code.values().filter(|it| matches!(it.op(), Op::Req | Op::Reqsw | Op::Reqew));
        let mut slots =
            asked.filter(|it| it.number(0) == Some(line.into())).filter_map(|it| it.number(1));
        requests.extend(
            slots
                .find(|&slot| switches_on(owner.slots[slot as usize]))
                .map(|slot| (slot, &entity.label)),
        );
    }
    match requests.first() {
        Some((slot, _)) => {
            let senders = vblank_core::words::list(requests.iter().map(|(_, label)| label), "or");
            format!("its slot {slot} switches it on, when {senders} requests that")
        }
        None if script.main_starts(owner).into_iter().any(switches_on) => {
            "its main has not come to switching it on".into()
        }
        None if script.reachable([owner.slots[0]]).values().any(is_linon_1) => {
            "its init switches it on only past tests that no setting tried gets through".into()
        }
        None => match own_guard(field, arrival, line) {
            Some(test) => format!("the guard is {test}, which no setting tried gets past"),
            None => "no script that is ever requested switches it on again".into(),
        },
    }
}
