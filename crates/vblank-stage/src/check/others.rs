//! Collision handlers that use a variable which the other actor may lack.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format, vec,
    vec::Vec,
};

use super::{is_on_owner, only_bases};
use crate::{
    problem::{Problem, Span},
    program::{
        Compiled, RoutineKind,
        op::{Action, Animation, BoxKind, Op},
        table::Id,
        types::{Optional, Role, Trigger},
    },
    rules,
};

/// Something that a routine does with the actor in one of its parameters.
pub(crate) struct ParameterUse {
    pub routine: Id,
    pub parameter: u8,
    pub kind: UseKind,
}

#[derive(Clone, Copy)]
pub(crate) enum UseKind {
    /// Reads or sets this variable of it.
    Variable(Id, Span),
    /// Asks for its type, or compares it with another actor.
    Tested,
    /// Passes it to this parameter of a function.
    Passed(Id, u8),
}

/// Each use is tried on each type, so the search ends after this many tries.
const MAX_STEPS: usize = 1 << 24;

pub(super) fn missing(code: &Compiled, uses: &[ParameterUse]) -> impl Iterator<Item = Problem> {
    let mut by_parameter: BTreeMap<(Id, u8), Vec<UseKind>> = BTreeMap::new();
    uses.iter().for_each(|own| {
        by_parameter.entry((own.routine, own.parameter)).or_default().push(own.kind)
    });
    let mut found = BTreeMap::new();
    if !by_parameter.is_empty() {
        let (colliders, mut steps) = (Colliders::new(code), 0);
        for (handler, routine) in code.routines.iter() {
            let RoutineKind::Handler(kind, trigger) = routine.kind else { continue };
            for (field, span) in unguarded(&by_parameter, handler, &mut steps) {
                steps += code.types.len();
                let lacks = |&other: &Id| code.types[other].offset(field).is_none();
                let others =
                    code.declared_types().map(|(other, _)| other).take_while(|_| steps < MAX_STEPS);
                if let Some(other) =
                    others.filter(lacks).find(|&other| colliders.can_set_off(other, kind, trigger))
                {
                    found
                        .entry((span.file, span.line, field))
                        .or_insert_with(|| lacking(code, span, handler, other, field));
                }
            }
        }
    }
    found.into_values()
}

fn lacking(code: &Compiled, span: Span, handler: Id, other: Id, field: Id) -> Problem {
    let (handler, other, field) =
        (code.routines.name(handler), code.types.name(other), code.fields.name(field));
    Problem::new(
        rules::OTHER_LACKS_VARIABLE,
        span,
        format!("`{other}` can set off `{handler}`, but has no `{field}`"),
    )
    .with_help(&format!("declare `{field}` in `{other}`, or test the other's type with `is`"))
}

/// The other actor's variables that a handler, and the functions to which it passes that actor, use with no test.
fn unguarded(
    uses: &BTreeMap<(Id, u8), Vec<UseKind>>,
    handler: Id,
    steps: &mut usize,
) -> Vec<(Id, Span)> {
    let (mut variables, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![(handler, 0)]);
    while let Some(parameter) = waiting.pop().filter(|_| *steps < MAX_STEPS) {
        let Some(own) = uses.get(&parameter).filter(|_| seen.insert(parameter)) else { continue };
        *steps += own.len();
        // What follows a test may well depend on it.
        for &kind in own.iter().take_while(|kind| !matches!(kind, UseKind::Tested)) {
            match kind {
                UseKind::Variable(field, span) => variables.push((field, span)),
                UseKind::Passed(function, place) => waiting.push((function, place)),
                UseKind::Tested => {}
            }
        }
    }
    variables
}

/// What decides which types can meet.
struct Colliders<'a> {
    code: &'a Compiled,
    /// For each type, a bit for each kind of box that it can show.
    boxes: Vec<u8>,
    /// For each type, whether there can be two actors of it.
    is_plural: Vec<bool>,
}

impl<'a> Colliders<'a> {
    fn new(code: &'a Compiled) -> Self {
        let (shown, is_only_base) = (boxes_of_routines(code), only_bases(code));
        let boxes = code.types.iter().map(|(kind, declared)| {
            let routines =
                code.animations_of(kind).chain(declared.handlers.iter().flatten().copied());
            let collides = declared.role != Role::Status && !is_only_base[usize::from(kind)];
            routines
                .filter(|_| collides)
                .fold(0, |boxes, routine| boxes | shown[usize::from(routine)])
        });
        // A `spawn` in `main` and outside all loops runs once. Of a type that no script spawns, a host may spawn many.
        let (mut spawns, mut loop_top) = (vec![0_usize; code.types.len()], u32::MAX);
        for (pc, op) in (0..code.ops.len() as u32).rev().map(|pc| (pc, code.ops[pc as usize])) {
            loop_top = op.target().filter(|&to| to <= pc).map_or(loop_top, |to| to.min(loop_top));
            if let Op::Do(Action::Spawn(kind)) = op {
                spawns[usize::from(kind)] +=
                    if pc < loop_top && Some(code.position(pc).0) == code.main() { 1 } else { 2 };
            }
        }
        let is_plural = code
            .types
            .iter()
            .zip(spawns)
            .map(|((_, own), spawns)| spawns > 1 || spawns == 0 && own.role != Role::Player);
        Self { code, boxes: boxes.collect(), is_plural: is_plural.collect() }
    }

    fn can_set_off(&self, other: Id, kind: Id, trigger: Trigger) -> bool {
        let wanted = match trigger {
            Trigger::Hit => BoxKind::Hurt,
            Trigger::Hurt => BoxKind::Attack,
            Trigger::Touch => BoxKind::Bounds,
            _ => return false,
        };
        let team = |kind: Id| {
            self.code
                .optional(Optional::Team)
                .map_or(0, |team| self.code.types[kind].words[usize::from(team)].1)
        };
        let are_allies = trigger != Trigger::Touch && team(kind) != 0 && team(kind) == team(other);
        self.boxes[usize::from(other)] & 1 << wanted as u8 != 0
            && !are_allies
            && (other != kind || self.is_plural[usize::from(kind)])
    }
}

/// For each routine, a bit for each kind of box that it, or what it starts on its own actor, can show.
fn boxes_of_routines(code: &Compiled) -> Vec<u8> {
    let of_sprite = |sprite: u32| {
        code.sprites[sprite as usize].boxes.iter().fold(0, |bits, own| bits | 1 << own.kind as u8)
    };
    let of_art: Vec<u8> = code
        .art
        .iter()
        .map(|(_, cells)| cells.iter().fold(0, |bits, cell| bits | of_sprite(cell.sprite)))
        .collect();
    let (mut boxes, mut starters) =
        (vec![0; code.routines.len()], vec![Vec::new(); code.routines.len()]);
    for (id, routine) in code.routines.iter() {
        let own = &mut boxes[usize::from(id)];
        let mut starts = |started: Id| starters[usize::from(started)].push(usize::from(id));
        for (pc, op) in code.steps(routine.code.clone()) {
            for symbol in code.symbols_in(op) {
                symbol.animation.into_iter().for_each(&mut starts);
                *own |= symbol.art.map_or(0, |art| of_art[usize::from(art)]);
            }
            match op {
                Op::Show(sprite) | Op::ShowFor(sprite, _) => *own |= of_sprite(sprite),
                Op::ShowFrame(art) => *own |= of_art[usize::from(art)],
                Op::Call { function, .. } | Op::Do(Action::Fork { function, elsewhere: false }) => {
                    starts(function)
                }
                Op::Do(Action::Start(index))
                    if is_on_owner(code, pc)
                        && let Animation::Named(animation) =
                            code.starts[index as usize].animation =>
                {
                    starts(animation)
                }
                Op::Do(Action::Switch(index)) if is_on_owner(code, pc) => code.switches
                    [index as usize]
                    .changes
                    .iter()
                    .filter_map(|change| change.to)
                    .for_each(&mut starts),
                _ => {}
            }
        }
    }
    let mut changed: Vec<usize> = (0..boxes.len()).collect();
    while let Some(routine) = changed.pop() {
        for &starter in &starters[routine] {
            if boxes[routine] & !boxes[starter] != 0 {
                boxes[starter] |= boxes[routine];
                changed.push(starter);
            }
        }
    }
    boxes
}
