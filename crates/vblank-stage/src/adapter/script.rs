//! A loaded script, and the entries in it.

use alloc::{string::String, sync::Arc, vec::Vec};
use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use vblank_core::{Diagnostic, Location, Point};
use vblank_ff5::Spellbook;
use vblank_files::{Files, Text};

use vblank_system::choose;

use crate::{
    compile::{Failure, path_in},
    error::Error,
    load::Program,
    problem::{Problem, Span},
    program::{
        Compiled, MAIN, RoutineKind, SourceFile,
        op::{Animation, Mount, Start},
        table::Id,
        types::{Role, STAND_IN_TYPE},
    },
    rules,
    runtime::{actors::ActorId, events::Fault},
    stage::Stage,
};

/// The actor that plays a type or an animation by itself.
pub(super) const STAND_IN: ActorId = ActorId(1);

/// A loaded script or Aseprite file, which can say where everything in it is.
#[derive(Clone, Debug)]
pub(super) struct StageScript {
    program: Program,
    /// One for each of its files.
    texts: Vec<Text>,
    /// `main`, then the types, the animations, and the tags.
    pub subjects: Vec<Subject>,
    by_name: HashMap<String, usize>,
}

/// Something in a script that can be played by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subject {
    /// Its name.
    pub name: String,
    /// `scene`, `player`, `object`, `status`, `animation`, or `tag` for an animation from an art file.
    pub kind: &'static str,
    /// Where it is declared.
    pub location: Location,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Main(Id),
    Type(Id),
    Animation(Id),
}

impl Subject {
    /// Whether it is one animation, which plays on a stand-in that has every variable.
    pub(super) fn is_animation(&self) -> bool {
        matches!(self.target, Target::Animation(_))
    }
}

impl StageScript {
    /// Loads a file, or gives the errors that keep it from running.
    pub(super) fn open(files: &Files, path: &Path) -> Result<Self, Vec<Diagnostic>> {
        let texts_of = |sources: &[SourceFile]| -> Vec<Text> {
            let folder = path.parent().unwrap_or(Path::new(""));
            let path_of = |file: &SourceFile| {
                file.name.as_ref().map_or(path.into(), |name| path_in(folder, name))
            };
            sources.iter().map(|file| Text::new(path_of(file), file.text.as_str())).collect()
        };
        match Program::read(files, path) {
            Ok(program) => {
                let texts = texts_of(&program.0.sources);
                let mut script =
                    Self { program, texts, subjects: Vec::new(), by_name: HashMap::new() };
                script.subjects = script.find_subjects();
                script.by_name =
                    script.subjects.iter().map(|subject| subject.name.clone()).zip(0..).collect();
                Ok(script)
            }
            Err(Failure { sources, problems }) => {
                let texts = texts_of(&sources);
                Err(problems.iter().map(|problem| problem.diagnostic(&texts)).collect())
            }
        }
    }

    pub(super) fn code(&self) -> &Compiled {
        &self.program.0
    }

    pub(super) fn main(&self) -> Option<&Subject> {
        self.subjects.first().filter(|first| matches!(first.target, Target::Main(_)))
    }

    /// The entry that a user's name stands for. Without a name, that is `main`.
    pub(super) fn subject(&self, name: Option<&str>) -> Result<&Subject, Diagnostic> {
        let exact = name.map_or(self.main(), |name| Some(&self.subjects[*self.by_name.get(name)?]));
        exact.map_or_else(
            || {
                let names: Vec<&str> =
                    self.subjects.iter().map(|subject| subject.name.as_str()).collect();
                choose(name, &names).map(|index| &self.subjects[index])
            },
            Ok,
        )
    }

    /// What the checker of effects finds in the effect texts that it uses.
    pub(super) fn check_effects(&self) -> Vec<Diagnostic> {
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
    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.program.problems().iter().map(|problem| problem.diagnostic(&self.texts)).collect()
    }

    pub(super) fn diagnose_problem(&self, problem: &Problem) -> Diagnostic {
        problem.diagnostic(&self.texts)
    }

    /// A fault of one of its stages, with its place.
    pub(super) fn diagnose(&self, fault: &Fault) -> Diagnostic {
        Problem::new(
            rules::FAULT,
            fault.span,
            alloc::format!("{}: {}", fault.owner(), fault.error()),
        )
        .diagnostic(&self.texts)
    }

    fn find_subjects(&self) -> Vec<Subject> {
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
        // An Aseprite file by itself has nothing but tags.
        let has_script = !code.sources[0].text.is_empty();
        let animations = animations.map(|(id, routine)| {
            let kind = if has_script && routine.length.is_some() { "tag" } else { "animation" };
            subject(code.routines.name(id), kind, routine.span, Target::Animation(id))
        });
        let mut subjects: Vec<Subject> = main.into_iter().chain(types).chain(animations).collect();
        subjects.sort_by_key(|subject| subject.kind == "tag");
        subjects
    }

    /// A stage that plays one of its entries. A type or an animation is actor 1, in the middle.
    pub(super) fn stage(&self, subject: &Subject) -> Result<Stage, Error> {
        let kind = match subject.target {
            Target::Main(_) => return Ok(Stage::new(&self.program)),
            Target::Type(kind) => kind,
            Target::Animation(_) => STAND_IN_TYPE,
        };
        let mut stage = Stage::empty(&self.program);
        let middle = self.program.size().center();
        let row = stage.spawn_kind(kind, middle)?;
        if let Target::Animation(routine) = subject.target {
            stage.engine().start(
                row,
                Start {
                    animation: Animation::Named(routine),
                    alone: true,
                    restart: false,
                    mount: Mount::default(),
                },
            )?;
        }
        // Scripts of objects often look at the player, so an unseen one stands by.
        if stage.state.actors.players.is_empty() && self.program.0.scene.actors > 1 {
            stage.spawn_kind(STAND_IN_TYPE, Point::new(middle.x / 2, middle.y))?;
        }
        Ok(stage)
    }

    pub(super) fn locate(&self, span: Span) -> Location {
        locate(&self.texts, span)
    }
}

fn locate(texts: &[Text], span: Span) -> Location {
    let text = &texts[usize::from(span.file)];
    match span.line {
        0 => Location::whole(text.path().clone()),
        _ => text.locate(span.bytes()),
    }
}

impl Problem {
    fn diagnostic(&self, texts: &[Text]) -> Diagnostic {
        self.rule.report(&self.message).at(locate(texts, self.span)).maybe_help(self.help.clone())
    }
}
