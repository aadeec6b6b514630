//! A record of the instructions that have run, for a debugger.

use std::collections::HashSet;

use vblank_core::Location;

use crate::bytecode::Op;
use crate::link::Program;

/// Steps that are kept. Only a loop that all but hangs has more.
const MAX_STEPS: usize = 1 << 20;

/// What has run while a [`Host`](crate::Host) kept a trace.
#[derive(Clone, Default)]
pub struct Trace {
    steps: Vec<Step>,
}

/// An instruction that is about to run.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub pc: u32,
    /// How many calls are under way.
    pub depth: u32,
    /// On a function's first instruction, its first argument.
    pub argument: u32,
}

/// The calls of one function that had one first argument, such as a callback's for one sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invocation {
    /// The address of the function.
    pub function: u32,
    /// Its first argument.
    pub argument: u32,
}

impl Trace {
    #[inline]
    pub(super) fn record(&mut self, step: Step) {
        if self.steps.len() < MAX_STEPS {
            self.steps.push(step);
        }
    }

    /// Forgets all.
    pub fn clear(&mut self) {
        self.steps.clear();
    }

    /// Each line that has run, once.
    pub fn lines(&self, program: &Program) -> Vec<Location> {
        lines_of(program, &self.steps)
    }

    /// Each line that has run in these calls or in what they called, once.
    pub fn lines_in(&self, program: &Program, invocations: &[Invocation]) -> Vec<Location> {
        lines_of(program, invocations.iter().flat_map(|&it| self.calls(program, it)).flatten())
    }

    /// The last of the function's own lines that did more than jump or return.
    pub fn last_line(&self, program: &Program, invocation: Invocation) -> Option<Location> {
        let call = self.calls(program, invocation).last()?;
        let last = call.iter().rfind(|step| {
            let op = program.instructions[step.pc as usize].op;
            step.depth == call[0].depth && !matches!(op, Op::Jump | Op::Return)
        });
        Some(program.locate(last?.pc))
    }

    /// The steps of each call, from its first instruction to its return.
    fn calls(&self, program: &Program, invocation: Invocation) -> impl Iterator<Item = &[Step]> {
        let (start, mut rest) = (program.first_instruction(invocation.function), &self.steps[..]);
        std::iter::from_fn(move || {
            let is_call = |[caller, step]: &[Step; 2]| {
                (Some(step.pc), step.argument) == (start, invocation.argument)
                    && step.depth > caller.depth
            };
            rest = &rest[rest.array_windows().position(is_call)? + 1..];
            let len = rest.iter().take_while(|step| step.depth >= rest[0].depth).count();
            rest.split_off(..len)
        })
    }
}

fn lines_of<'s>(program: &Program, steps: impl IntoIterator<Item = &'s Step>) -> Vec<Location> {
    let mut pcs: Vec<u32> = steps.into_iter().map(|step| step.pc).collect();
    pcs.sort_unstable();
    pcs.dedup();
    let mut lines: Vec<Location> = pcs.into_iter().map(|pc| program.locate(pc)).collect();
    let mut seen = HashSet::new();
    lines.retain(|location| seen.insert((location.file.clone(), location.line())));
    lines
}
