//! For tools that list, explain and check a script. A game needs none of this.

mod help;
mod length;
mod listing;
mod variables;
mod watch;

use alloc::{string::String, sync::Arc, vec::Vec};
use std::{collections::HashSet, path::Path};

use vblank_core::{Diagnostic, Location, Point};
use vblank_ff5::Spellbook;
use vblank_files::{Files, Text};

pub use self::{
    help::{commands, help},
    length::Length,
    listing::{Command, Routine},
    watch::Lane,
};
pub use crate::problem::RULES;
use crate::{
    error::Error,
    load::Program,
    problem::{Code, Problem, Span, locate},
    program::{
        MAIN, RoutineKind,
        op::{Animation, Start},
        table::Id,
        types::{PUPPET_TYPE, Role},
    },
    runtime::report::Fault,
    stage::Stage,
};

/// A loaded script or Aseprite file, which can say where everything in it is.
#[derive(Clone, Debug)]
pub struct Script {
    program: Program,
    text: Text,
}

/// Something in a script that can be played by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subject {
    /// Its name.
    pub name: String,
    /// `scene`, `player`, `object`, `status` or `animation`.
    pub kind: &'static str,
    /// Where it is declared.
    pub location: Location,
    target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Main(Id),
    Type(Id),
    Animation(Id),
}

impl Subject {
    /// Whether it is `main`.
    pub fn is_scene(&self) -> bool {
        matches!(self.target, Target::Main(_))
    }

    /// Whether it is one animation, which plays on a stand-in that has every variable.
    pub fn is_animation(&self) -> bool {
        matches!(self.target, Target::Animation(_))
    }
}

impl Script {
    /// Loads a file, or gives the errors that keep it from running.
    pub fn open(files: &Files, path: &Path) -> Result<Self, Vec<Diagnostic>> {
        match Program::read(files, path) {
            (text, Ok(program)) => Ok(Self { program, text }),
            (text, Err(problems)) => {
                Err(problems.iter().map(|problem| problem.diagnostic(&text)).collect())
            }
        }
    }

    /// Its program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What the checker of effects finds in the effect texts that it uses.
    pub fn check_effects(&self) -> Vec<Diagnostic> {
        let (effects, mut seen) = (&self.program.0.effects, HashSet::new());
        let books = effects
            .iter()
            .map(|(_, effect)| &effect.book)
            .filter(|book| seen.insert(Arc::as_ptr(book)));
        let check = |book: &Arc<Spellbook>| {
            let used = effects.iter().filter(|(_, effect)| Arc::ptr_eq(&effect.book, book));
            let used: HashSet<&str> = used
                .filter_map(|(_, effect)| Some(book.effect(effect.row)?.name.as_str()))
                .collect();
            let mut found = book.check();
            found.retain_mut(|found| {
                found
                    .entry
                    .take()
                    .map_or(book.rom().is_none(), |entry| used.contains(entry.as_str()))
            });
            found
        };
        books.flat_map(check).collect()
    }

    /// [`Program::problems`], each with its place.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.program.problems().iter().map(|problem| problem.diagnostic(&self.text)).collect()
    }

    /// Those of [`Script::diagnostics`] that say the picture is not as the artist sees it.
    pub fn blend_warnings(&self) -> Vec<Diagnostic> {
        let warnings =
            self.program.problems().iter().filter(|problem| problem.code == Code::BlendMode);
        warnings.map(|problem| problem.diagnostic(&self.text)).collect()
    }

    /// A fault of one of its stages, with its place.
    pub fn diagnose(&self, fault: &Fault) -> Diagnostic {
        Problem::new(
            Code::Fault,
            fault.span,
            alloc::format!("{}: {}", fault.owner(), fault.error()),
        )
        .diagnostic(&self.text)
    }

    /// `main`, then the types, then the animations.
    pub fn subjects(&self) -> Vec<Subject> {
        let code = &*self.program.0;
        let subject = |name: &str, kind, span, target| Subject {
            name: name.into(),
            kind,
            location: self.locate(span),
            target,
        };

        let main = code
            .main()
            .map(|main| subject(MAIN, "scene", code.routines[main].span, Target::Main(main)));
        let types = code.declared_types().map(|(id, declared)| {
            let kind = match declared.role {
                Role::Player => "player",
                Role::Object => "object",
                Role::Status => "status",
            };
            // Types and animations have names of their own, and entries need different ones.
            let name = code.types.name(id);
            let name = if code.routines.id(name).is_some() {
                &alloc::format!("{kind} {name}")
            } else {
                name
            };
            subject(name, kind, declared.span, Target::Type(id))
        });
        let animations =
            code.routines.iter().filter(|(_, routine)| routine.kind == RoutineKind::Animation);
        let animations = animations.map(|(id, routine)| {
            subject(code.routines.name(id), "animation", routine.span, Target::Animation(id))
        });
        main.into_iter().chain(types).chain(animations).collect()
    }

    /// A stage that plays one of [`Script::subjects`]. A type or an animation is actor 1, in the middle.
    pub fn stage(&self, subject: &Subject) -> Result<Stage, Error> {
        let kind = match subject.target {
            Target::Main(_) => return Ok(Stage::new(&self.program)),
            Target::Type(kind) => kind,
            Target::Animation(_) => PUPPET_TYPE,
        };
        let mut stage = Stage::empty(&self.program);
        let middle = self.program.size().center();
        let seat = stage.spawn_kind(kind, middle)?;
        if let Target::Animation(routine) = subject.target {
            stage.engine().start(
                seat,
                Start {
                    animation: Animation::Named(routine),
                    alone: true,
                    restart: false,
                    offset: None,
                },
            )?;
        }
        // Scripts of objects often look at the player, so an unseen one stands by.
        if stage.state.roster.players.is_empty() && self.program.0.scene.actors > 1 {
            stage.spawn_kind(PUPPET_TYPE, Point::new(middle.x / 2, middle.y))?;
        }
        Ok(stage)
    }

    fn locate(&self, span: Span) -> Location {
        locate(&self.text, span)
    }
}
