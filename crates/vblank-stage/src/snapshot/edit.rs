//! Where each running script is, once its text has been edited.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::format::{Frame, Saved};
use crate::program::{Compiled, RoutineKind, table::Id};

/// How the commands of one routine before an edit correspond to those after it.
struct Edit {
    shape: u32,
    lengths: [usize; 2],
    /// How many commands are alike at the start, and at the end.
    head: usize,
    tail: usize,
    /// It is an animation, and not word for word the same.
    redraws: bool,
}

impl Edit {
    fn between(old: &Compiled, new: &Compiled, name: &str) -> Option<Self> {
        let (before, after) = (old.routines.id(name)?, new.routines.id(name)?);
        let texts = |code: &Compiled, routine: Id| -> Vec<_> {
            code.commands_of(routine)
                .iter()
                .map(|command| (command.verb, code.text(command.span)))
                .collect()
        };
        let (was, is) = (texts(old, before), texts(new, after));
        let head = match old.routines[before].lines_up_with(&new.routines[after]) {
            true => was.len(),
            false => was.iter().zip(&is).take_while(|(a, b)| a == b).count(),
        };
        Some(Self {
            shape: new.routines[after].shape,
            lengths: [was.len(), is.len()],
            head,
            tail: was.iter().rev().zip(is.iter().rev()).take_while(|(a, b)| a == b).count(),
            redraws: new.routines[after].kind == RoutineKind::Animation && was != is,
        })
    }

    fn follow(&self, command: usize) -> Option<usize> {
        let [was, is] = self.lengths;
        match command {
            _ if command < self.head => Some(command),
            _ if was - command <= self.tail => Some(is - (was - command)),
            _ => (command == self.head).then_some(command),
        }
    }
}

impl Saved {
    /// Moves each script that was saved from `old` to the same place in `new`, where there is one.
    pub(crate) fn follow_edit(&mut self, old: &Compiled, new: &Compiled) {
        let mut edits: BTreeMap<String, Option<Edit>> = BTreeMap::new();
        for script in
            self.actors.iter_mut().flat_map(|actor| &mut actor.scripts).chain(&mut self.scripts)
        {
            for Frame { routine, shape, command, .. } in &mut script.calls {
                let edit = edits
                    .entry(routine.clone())
                    .or_insert_with(|| Edit::between(old, new, routine));
                let Some(edit) = edit else { continue };
                // An animation that holds would never show its new frame.
                let kept = command.filter(|_| !(edit.redraws && script.wait.is_none()));
                (*shape, *command) = (
                    edit.shape,
                    kept.and_then(|command| edit.follow(command as usize))
                        .map(|command| command as u32),
                );
            }
        }
    }
}
