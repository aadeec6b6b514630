//! A script's tree to bytecode. Declarations come first, so that order in the file does not matter.

mod affine;
mod art;
#[cfg(feature = "aseprite")]
mod aseprite;
mod body;
mod commands;
mod constants;
#[cfg(feature = "ff5-import")]
mod effect;
mod expressions;
mod flow;
mod imports;
mod routines;
mod scene;
mod types;

use alloc::{format, string::String, vec::Vec};

#[cfg(feature = "files")]
pub(crate) use self::art::is_aseprite;
pub(crate) use self::imports::Imports;
use crate::{
    check, limits,
    problem::{Problem, Span},
    program::{
        Compiled, MAIN, RoutineKind, function_name,
        op::Op,
        table::{Id, Table},
    },
    rules,
    syntax::{
        self,
        ast::{Item, Name},
    },
};

/// More than this are noise, and each costs a search for the nearest name.
const MAX_PROBLEMS: usize = 50;

type Checked<T = ()> = Result<T, Problem>;

struct Compiler<'a> {
    out: Compiled,
    imports: Imports<'a>,
    constants: Table<i32>,
    errors: Vec<Problem>,
    pixels: usize,
    cells: usize,
    #[cfg(feature = "ff5-import")]
    spellbooks:
        alloc::collections::BTreeMap<std::path::PathBuf, alloc::sync::Arc<vblank_ff5::Spellbook>>,
}

pub(crate) fn script(source: &str, imports: Imports) -> Result<Compiled, Vec<Problem>> {
    within(source.len(), limits::SCRIPT_BYTES, "bytes", Span::default())
        .map_err(|problem| [problem])?;
    let items = syntax::parse(source).map_err(|problem| [problem])?;
    let mut compiler = Compiler::new(source, imports);
    // Each pass needs the last one whole, or one mistake would be reported at every use.
    compiler.pass(&items, Compiler::declare)?;
    compiler.pass(&items, Compiler::declare_members)?;
    compiler.pass(&items, Compiler::define)?;
    compiler.finish()
}

/// An Aseprite file by itself, as a program whose animations are its tags.
#[cfg(feature = "aseprite")]
pub(crate) fn aseprite(file: &str, imports: Imports) -> Result<Compiled, Vec<Problem>> {
    let mut compiler = Compiler::new("", imports);
    compiler.aseprite_alone(file).map_err(|problem| [problem])?;
    compiler.finish()
}

impl<'a> Compiler<'a> {
    fn new(source: &str, imports: Imports<'a>) -> Self {
        let out = Compiled {
            source: source.into(),
            scene: scene::default_settings(),
            ..Compiled::default()
        };
        let mut compiler = Self {
            out,
            imports,
            constants: Table::default(),
            errors: Vec::new(),
            pixels: 0,
            cells: 0,
            #[cfg(feature = "ff5-import")]
            spellbooks: Default::default(),
        };
        compiler.built_in_globals();
        compiler.built_in_types();
        compiler
    }

    fn pass(
        &mut self,
        items: &[Item],
        step: fn(&mut Self, &Item) -> Checked,
    ) -> Result<(), Vec<Problem>> {
        for item in items {
            if !self.has_given_up() {
                let result = step(self, item);
                self.errors.extend(result.err());
            }
        }
        self.errors.sort_by_key(|problem| problem.span);
        if self.errors.is_empty() { Ok(()) } else { Err(core::mem::take(&mut self.errors)) }
    }

    fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_PROBLEMS
            || self.errors.last().is_some_and(|last| last.rule == rules::LIMIT)
    }

    fn declare(&mut self, item: &Item) -> Checked {
        match item {
            Item::Const(name, value) => self.global(*name, value, true),
            Item::Var(name, value) => self.global(*name, value, false),
            Item::Art(art) => self.art(art),
            Item::Affine(name, affine) => self.affine(*name, affine),
            #[cfg(feature = "ff5-import")]
            Item::Effect { name, inner, file } => self.effect(*name, *inner, *file),
            #[cfg(not(feature = "ff5-import"))]
            Item::Effect { file, .. } => Err(imports::needs_feature(*file, "ff5-import")),
            Item::Animation(routine) => {
                self.declare_routine(routine.name.text, RoutineKind::Animation, routine).map(drop)
            }
            Item::Function(routine) => self.declare_function(routine),
            Item::Main(routine) => self.declare_routine(MAIN, RoutineKind::Main, routine).map(drop),
            Item::Type(declared) => self.declare_type(declared),
            Item::Scene(_) | Item::Character(..) => Ok(()),
        }
    }

    fn declare_members(&mut self, item: &Item) -> Checked {
        match item {
            Item::Type(declared) => self.type_members(declared),
            Item::Character(name, slots) => self.character(*name, slots),
            _ => Ok(()),
        }
    }

    fn define(&mut self, item: &Item) -> Checked {
        match item {
            Item::Scene(entries) => entries.iter().try_for_each(|entry| self.scene_entry(entry)),
            Item::Type(declared) => self.define_type(declared),
            Item::Animation(routine) | Item::Main(routine) => {
                self.define_routine(routine.name.text, routine)
            }
            Item::Function(routine) => {
                self.define_routine(&function_name(routine.name.text), routine)
            }
            _ => Ok(()),
        }
    }

    fn finish(self) -> Result<Compiled, Vec<Problem>> {
        self.count_tiles().map_err(|problem| [problem])?;
        let mut out = self.out;
        note_boxes(&mut out);
        let errors = check::errors(&out);
        if !errors.is_empty() {
            return Err(errors);
        }
        let warnings = check::warnings(&out);
        out.problems.extend(warnings);
        out.problems.sort_by_key(|problem| problem.span);
        Ok(out)
    }
}

fn note_boxes(out: &mut Compiled) {
    let has_boxes = |sprite: u32| out.sprites[sprite as usize].has_boxes();
    let boxed_art: Vec<bool> =
        out.art.iter().map(|(_, cells)| cells.iter().any(|cell| has_boxes(cell.sprite))).collect();
    out.has_boxes = boxed_art.contains(&true);
    for id in (0..out.routines.len()).map(|id| id as Id) {
        let may_show_boxes = out.steps(out.routines[id].code.clone()).any(|(_, op)| match op {
            Op::Show(sprite) | Op::ShowFor(sprite, _) => has_boxes(sprite),
            Op::ShowFrame(art) => boxed_art[usize::from(art)],
            other => matches!(other, Op::Call { .. }),
        });
        out.routines[id].may_show_boxes = may_show_boxes;
    }
}

fn within(count: usize, limit: usize, what: &str, span: Span) -> Checked {
    if count <= limit {
        Ok(())
    } else {
        Err(Problem::new(
            rules::LIMIT,
            span,
            format!("the script is past the limit of {limit} {what}"),
        ))
    }
}

fn misuse(span: Span, message: impl Into<String>) -> Problem {
    Problem::new(rules::MISUSE, span, message.into())
}

fn duplicate(name: Name) -> Problem {
    Problem::new(rules::DUPLICATE_NAME, name.span, format!("`{}` is already declared", name.text))
}

fn unknown<'a>(what: &str, name: Name, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::new(rules::UNKNOWN_NAME, name.span, format!("there is no {what} `{}`", name.text))
        .suggesting(name.text, known)
}

fn find<T>(table: &Table<T>, what: &str, name: Name) -> Checked<Id> {
    table.id(name.text).ok_or_else(|| unknown(what, name, table.names()))
}

fn declare<T>(table: &mut Table<T>, name: Name, value: T) -> Checked<Id> {
    within(table.len() + 1, limits::NAMES, "names of one kind", name.span)?;
    if table.id(name.text).is_some() {
        Err(duplicate(name))
    } else {
        Ok(table.push(name.text, value))
    }
}

/// The number of a name that needs no declaration.
fn intern(table: &mut Table<()>, name: Name) -> Checked<Id> {
    table.id(name.text).map_or_else(|| declare(table, name, ()), Ok)
}

/// Checks the number of arguments in a call.
fn takes(function: Name, wanted: usize, given: usize) -> Checked {
    if wanted == given {
        return Ok(());
    }
    let wanted = vblank_core::words::count(wanted, "value");
    Err(misuse(function.span, format!("`{}` takes {wanted}, not {given}", function.text)))
}
