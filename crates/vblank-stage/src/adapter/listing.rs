//! Scripts, command by command, in words.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use vblank_core::words::count;
use vblank_gba::{Command as _, Op as AffineOp};

use vblank_system::{Command, CommandId, Script};

use super::script::{StageScript, Subject, Target};
use crate::{
    input::Buttons,
    program::{
        Compiled, RoutineKind,
        op::{Action, Animation, Op, Query},
        table::Id,
        types::STAND_IN_TYPE,
        verb::{VERBS, Verb},
    },
};

/// The commands of affine animations are numbered above all others.
pub(super) fn affine_command(affine: Id, index: usize) -> CommandId {
    CommandId((u64::from(affine) + 1) << 32 | index as u64)
}

impl StageScript {
    /// Every routine that `subject` can come to run.
    pub(super) fn listing(&self, subject: &Subject) -> Vec<Script> {
        let code = self.code();
        let affine = |op| {
            if let Op::Do(Action::Transform(index)) = op {
                code.transforms[index as usize].affine
            } else {
                None
            }
        };
        let affines: BTreeSet<Id> = self.reachable_ops(subject).filter_map(affine).collect();
        let routines = self.reach(subject).into_iter().map(|routine| self.routine(routine));
        routines.chain(affines.into_iter().map(|affine| self.affine(affine))).collect()
    }

    /// The buttons that `subject` can ask about, in the order of [`Buttons::NAMES`].
    pub(super) fn buttons(&self, subject: &Subject) -> Vec<&'static str> {
        let asked = self.reachable_ops(subject).map(|op| match op {
            Op::Ask(Query::Button(_, button)) => button,
            Op::Ask(Query::Axis(axis)) => axis.buttons().into_iter().collect(),
            Op::Do(Action::Line) => Buttons::A,
            _ => Buttons::NONE,
        });
        let asked: Buttons = asked.collect();
        Buttons::NAMES
            .iter()
            .copied()
            .filter(|name| Buttons::named(name).is_some_and(|button| asked.contains(button)))
            .collect()
    }

    pub(super) fn reachable_ops(&self, subject: &Subject) -> impl Iterator<Item = Op> {
        let code = self.code();
        self.reach(subject)
            .into_iter()
            .flat_map(|id| code.steps(code.routines[id].code.clone()))
            .map(|(_, op)| op)
    }

    /// In the order in which they are first named.
    fn reach(&self, subject: &Subject) -> Vec<Id> {
        let code = self.code();
        let mut found =
            Reach { code, routines: Vec::new(), seen: BTreeSet::new(), types: BTreeSet::new() };
        match subject.target {
            Target::Main(routine) | Target::Animation(routine) => found.add(routine),
            Target::Type(kind) => found.add_type(kind),
        }
        let mut next = 0;
        while let Some(&routine) = found.routines.get(next) {
            code.steps(code.routines[routine].code.clone())
                .for_each(|(_, op)| found.follow(op, subject));
            next += 1;
        }
        found.routines
    }

    fn routine(&self, id: Id) -> Script {
        let code = self.code();
        let (routine, name) = (&code.routines[id], code.routines.name(id));
        let command = |number: usize| {
            let (command, meaning) = (code.commands[number], meaning(code, number));
            // What a file gave has no text, and a closing brace says nothing.
            let text = if routine.length.is_some()
                || command.verb == Verb::Else
                || code.text(command.span) == "}"
            {
                command.verb.word().into()
            } else {
                code.text(command.span)
            };
            Command {
                id: CommandId(number as u64),
                location: Some(self.locate(command.span)),
                text,
                meaning,
            }
        };
        let title = match routine.kind {
            RoutineKind::Animation => format!("animation {name}"),
            RoutineKind::Function if routine.is_extern => format!("extern function {name}"),
            RoutineKind::Function => format!("function {name}"),
            _ => name.into(),
        };
        // The end after an endless loop or a `hold` is never reached.
        let last = routine.code.end - 1;
        let is_dead = last > routine.code.start
            && matches!(
                code.ops[last as usize - 1..=last as usize],
                [Op::Jump(_) | Op::Hold, Op::End]
            )
            && code.steps(routine.code.clone()).all(|(_, op)| op.target() != Some(last));
        Script {
            title,
            commands: (routine.commands.start..routine.commands.end - usize::from(is_dead))
                .map(command)
                .collect(),
        }
    }

    fn affine(&self, id: Id) -> Script {
        let code = self.code();
        let command = |(index, (command, &span)): (usize, (&vblank_gba::AffineCmd, _))| {
            let (x, y, turn) = (command.x_scale(), command.y_scale(), command.rotation());
            let meaning = match (command.op(), command.duration()) {
                (AffineOp::Frame, 0) => {
                    format!("sets the scale to {x}, {y} and the angle to {turn}")
                }
                (AffineOp::Frame, count) => format!(
                    "adds {x}, {y} to the scale and {turn} to the angle, for {}",
                    ticks(count.into())
                ),
                (AffineOp::Loop(0), _) => "marks the start of a loop".into(),
                (AffineOp::Loop(count), _) => format!("goes round {count} more times"),
                (AffineOp::Jump(target), _) => format!("goes on at command {target}"),
                _ => "ends, and keeps the pose".into(),
            };
            Command {
                id: affine_command(id, index),
                location: Some(self.locate(span)),
                text: command.to_string(),
                meaning,
            }
        };
        let affine = &code.affines[id];
        Script {
            title: format!("affine {}", code.affines.name(id)),
            commands: affine.commands.iter().zip(&affine.spans).enumerate().map(command).collect(),
        }
    }
}

struct Reach<'a> {
    code: &'a Compiled,
    routines: Vec<Id>,
    seen: BTreeSet<Id>,
    types: BTreeSet<Id>,
}

impl Reach<'_> {
    fn add(&mut self, routine: Id) {
        self.routines.extend(self.seen.insert(routine).then_some(routine));
    }

    fn add_type(&mut self, kind: Id) {
        let (code, declared) = (self.code, &self.code.types[kind]);
        if self.types.insert(kind) {
            let named = declared.starts.iter().filter_map(|(start, _)| {
                if let Animation::Named(routine) = start.animation { Some(routine) } else { None }
            });
            let listed = code.animations_of(kind);
            declared
                .handlers
                .iter()
                .flatten()
                .copied()
                .chain(named)
                .chain(listed)
                .for_each(|routine| self.add(routine));
        }
    }

    fn follow(&mut self, op: Op, subject: &Subject) {
        let code = self.code;
        code.symbols_in(op)
            .filter_map(|symbol| symbol.animation)
            .for_each(|routine| self.add(routine));
        let assigned = match op {
            Op::Call { function, .. } | Op::Do(Action::Fork { function, .. }) => vec![function],
            Op::Do(Action::Spawn(kind)) => return self.add_type(kind),
            Op::Do(Action::Start(index)) => match code.starts[index as usize].animation {
                Animation::Named(routine) => vec![routine],
                slot => Vec::from_iter(
                    code.types[STAND_IN_TYPE]
                        .first_animation(slot)
                        .filter(|_| subject.is_animation()),
                ),
            },
            Op::Do(Action::Switch(index)) => code.switches[index as usize]
                .changes
                .iter()
                .filter_map(|change| change.to)
                .collect(),
            Op::Do(Action::Char) => code
                .scene
                .cast
                .iter()
                .flat_map(|&character| &code.characters[character])
                .map(|&(_, routine)| routine)
                .collect(),
            _ => return,
        };
        assigned.into_iter().for_each(|routine| self.add(routine));
    }
}

fn ticks(number: u32) -> String {
    count(number, "tick")
}

fn meaning(code: &Compiled, number: usize) -> String {
    let (verb, ops) = (code.commands[number].verb, code.ops_of(number));
    let frame = |sprite| {
        let (art, frame) = code.sprite_name(sprite);
        format!("shows frame {frame} of {art}")
    };
    match (verb, ops) {
        (Verb::Show, &[Op::ShowFor(sprite, count)]) => {
            format!("{} for {}", frame(sprite), ticks(count.into()))
        }
        (Verb::Show, &[Op::Show(sprite), .., Op::WaitFor(count)]) => {
            format!("{} for {}", frame(sprite), ticks(count))
        }
        (Verb::Show, &[Op::Show(sprite), .., Op::Wait]) => {
            format!("{} for a time that is worked out now", frame(sprite))
        }
        (Verb::Show, &[Op::Show(sprite), ..]) => format!("{}, and goes on at once", frame(sprite)),
        (Verb::Wait, &[Op::WaitFor(count)]) => format!("waits {}", ticks(count)),
        (Verb::Wait, [.., Op::WaitUntil(_)]) => "waits, and tests the condition once a tick".into(),
        (Verb::End, _)
            if code.routines[code.commands[number].routine].kind != RoutineKind::Animation =>
        {
            "ends this script".into()
        }
        (Verb::Loop, _) => "goes back to the top of the loop".into(),
        (Verb::While | Verb::Repeat | Verb::For, [.., Op::JumpIf(_) | Op::CountDown(..)]) => {
            "goes round again, or leaves the loop".into()
        }
        _ => VERBS[verb as usize].1.into(),
    }
}
