//! What the bytecode as a whole tells about a script's mistakes.

mod engines;
mod loops;
mod others;
mod shapes;
mod stuck;
mod vanishing;
mod variables;

use alloc::{format, vec, vec::Vec};

#[cfg(feature = "adapter")]
pub(crate) use self::stuck::{is_spoilt_by_restarts, stuck_layer};
pub(crate) use self::{
    others::{ParameterUse, UseKind},
    vanishing::replaced_frame,
};
use crate::{
    problem::Problem,
    program::{
        Compiled,
        op::{Action, Op, Pc, Place, Query},
        table::Id,
        types::Trigger,
    },
    rules,
};

/// Of each kind; more are noise.
const MAX_FINDINGS: usize = 100;

/// What would break the runtime's rule that a script pauses only between two commands.
pub(crate) fn errors(code: &Compiled) -> Vec<Problem> {
    let pausing = Reaching::new(code, |op| {
        op.waits() || matches!(op, Op::Do(Action::Switch(_) | Action::Char))
    });
    let calls = code.steps(0..code.ops.len() as Pc).filter_map(|(pc, op)| match op {
        Op::Call { function, keep: true } if pausing.holds(op) => Some((pc, function)),
        _ => None,
    });
    let problem = |(pc, function)| {
        let message = format!(
            "`{}` waits or switches animations, so it cannot be used for its value",
            code.routines.name(function)
        );
        Problem::new(rules::MISUSE, code.span_at(pc), message)
            .with_help("call it on a line of its own, and keep the result in a variable")
    };
    let waiting = Reaching::new(code, Op::waits);
    let waits = code.declared_types().filter_map(|(_, declared)| {
        let handler = &code.routines[declared.handler(Trigger::Destroy)?];
        let (pc, _) = code.steps(handler.code.clone()).find(|&(_, op)| waiting.holds(op))?;
        let problem = Problem::new(
            rules::MISUSE,
            code.span_at(pc),
            "`on destroy` cannot wait, since its actor is gone".into(),
        );
        Some(problem.with_help("`spawn` another actor to play what follows"))
    });
    let externs = code.routines.iter().filter(|(_, routine)| routine.is_extern);
    let pauses = externs.filter_map(|(_, routine)| {
        let (pc, _) = code.steps(routine.code.clone()).find(|&(_, op)| pausing.holds(op))?;
        let message =
            "an `extern function` cannot wait or switch animations, since the host's cannot";
        Some(Problem::new(rules::MISUSE, code.span_at(pc), message.into()))
    });
    calls.map(problem).chain(waits).chain(pauses).take(MAX_FINDINGS).collect()
}

/// What is probably or certainly wrong, though the script can run.
pub(crate) fn warnings(code: &Compiled, uses: &[ParameterUse]) -> Vec<Problem> {
    let mut problems = Vec::new();
    problems.extend(loops::endless(code).take(MAX_FINDINGS));
    problems.extend(vanishing::last_frames(code).take(MAX_FINDINGS));
    problems.extend(shapes::unlike_switches(code).take(MAX_FINDINGS));
    problems.extend(variables::missing(code).take(MAX_FINDINGS));
    problems.extend(others::missing(code, uses).take(MAX_FINDINGS));
    problems.extend(stuck::layers(code).take(MAX_FINDINGS));
    problems.extend(engines::frozen_affines(code).take(MAX_FINDINGS));
    problems.extend(engines::handlers_without_line(code).take(MAX_FINDINGS));
    problems
}

/// The steps of some kind, and the calls that can lead to one.
struct Reaching {
    is_wanted: fn(Op) -> bool,
    routines: Vec<bool>,
}

impl Reaching {
    fn new(code: &Compiled, is_wanted: fn(Op) -> bool) -> Self {
        let mut callers = vec![Vec::new(); code.routines.len()];
        let mut found: Vec<Id> = Vec::new();
        for (id, routine) in code.routines.iter() {
            for (_, op) in code.steps(routine.code.clone()) {
                match op {
                    _ if is_wanted(op) => found.push(id),
                    Op::Call { function, .. } => callers[usize::from(function)].push(id),
                    _ => {}
                }
            }
        }
        let mut routines = vec![false; callers.len()];
        while let Some(id) = found.pop().map(usize::from) {
            routines[id] = true;
            found.append(&mut callers[id]);
        }
        Self { is_wanted, routines }
    }

    fn holds(&self, op: Op) -> bool {
        (self.is_wanted)(op)
            || matches!(op, Op::Call { function, .. } if self.routines[usize::from(function)])
    }
}

/// Whether the script that runs this step may go no further.
fn may_stop(op: Op) -> bool {
    matches!(
        op,
        Op::Do(
            Action::Destroy
                | Action::Stop(_)
                | Action::StopAll
                | Action::Start(_)
                | Action::Switch(_)
        )
    )
}

/// Where the script can be after the step at `pc`.
fn successors(code: &Compiled, pc: Pc) -> impl Iterator<Item = Pc> {
    let op = code.ops[pc as usize];
    let goes_on = !matches!(op, Op::Jump(_) | Op::End | Op::Return | Op::Hold);
    // A `repeat` of a constant number enters its block at least once.
    let enters = match code.ops[..=pc as usize] {
        [.., Op::Push(1..), Op::Store(Place::Local(count)), Op::Jump(test)] => {
            code.ops[test as usize] == Op::CountDown(count, pc + 1)
        }
        _ => false,
    };
    (goes_on || enters).then_some(pc + 1).into_iter().chain(op.target().filter(|_| !enters))
}

/// For each step, whether the script can get from it to one of `goals` without passing a `barrier`.
fn leads_to(
    code: &Compiled,
    goals: impl Fn(Op) -> bool,
    barrier: impl Fn(Op) -> bool,
) -> Vec<bool> {
    let steps = code.steps(0..code.ops.len() as Pc);
    let mut edges: Vec<(Pc, Pc)> = steps
        .clone()
        .flat_map(|(pc, _)| successors(code, pc).map(move |next| (next, pc)))
        .collect();
    edges.sort_unstable();
    let mut leads = vec![false; code.ops.len()];
    let mut found: Vec<Pc> = steps.filter(|&(_, op)| goals(op)).map(|(pc, _)| pc).collect();
    while let Some(pc) = found.pop() {
        if !core::mem::replace(&mut leads[pc as usize], true) {
            let before = edges[edges.partition_point(|&(to, _)| to < pc)..]
                .iter()
                .take_while(|&&(to, _)| to == pc);
            found.extend(
                before.map(|&(_, from)| from).filter(|&from| !barrier(code.ops[from as usize])),
            );
        }
    }
    leads
}

/// For each type, whether others extend it and no script spawns it.
fn only_bases(code: &Compiled) -> Vec<bool> {
    let mut is_only_base = vec![false; code.types.len()];
    for &base in code.types.iter().flat_map(|(_, declared)| &declared.bases) {
        is_only_base[usize::from(base)] = true;
    }
    for op in &code.ops {
        if let Op::Do(Action::Spawn(kind)) = *op {
            is_only_base[usize::from(kind)] = false;
        }
    }
    is_only_base
}

/// Whether the action or query at `pc` is about the script's own actor.
fn is_on_owner(code: &Compiled, pc: Pc) -> bool {
    code.ops[pc as usize - 1] == Op::Ask(Query::Owner)
}
