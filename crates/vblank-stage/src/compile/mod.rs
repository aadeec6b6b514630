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
mod gauges;
mod imports;
mod includes;
#[cfg(feature = "files")]
mod json;
mod lineage;
mod lookup;
mod pack;
mod palettes;
mod routines;
mod scene;
mod show;
#[cfg(feature = "files")]
mod slices;
mod symbols;
#[cfg(feature = "files")]
mod tags;
mod text;
mod types;
mod variables;

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    sync::Arc,
    vec::Vec,
};

#[cfg(feature = "aseprite")]
pub(crate) use self::art::is_aseprite;
pub(crate) use self::imports::Origin;
#[cfg(feature = "adapter")]
pub(crate) use self::imports::path_in;
use self::{includes::Includes, lineage::Lineages, symbols::Names};
use crate::{
    check::{self, ParameterUse},
    limits,
    problem::{Problem, Span},
    program::{
        Compiled, MAIN, RoutineKind, SourceFile, function_name,
        handles::Handles,
        op::{Action, Op},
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

/// Why a script does not load, with the texts that the problems lie in.
pub(crate) struct Failure {
    #[cfg_attr(not(feature = "adapter"), allow(dead_code))]
    pub sources: Arc<[SourceFile]>,
    pub problems: Vec<Problem>,
}

struct Compiler<'a> {
    out: Compiled,
    origin: Origin<'a>,
    constants: Table<i32>,
    names: Names,
    /// The letters of each font that lists them.
    letters: BTreeMap<Id, String>,
    parameter_uses: Vec<ParameterUse>,
    errors: Vec<Problem>,
    /// Names that a reported mistake may have kept from being declared. Their uses are not reported.
    broken_names: BTreeSet<String>,
    /// Whether art could not be read, whose file may hold hotspots.
    has_broken_art: bool,
    spent: Spent,
    #[cfg(feature = "ff5-import")]
    spellbooks: BTreeMap<std::path::PathBuf, Arc<vblank_ff5::Spellbook>>,
}

/// What counts towards the limits.
#[derive(Default)]
struct Spent {
    pixels: usize,
    sheet_pixels: usize,
    drawn_pixels: usize,
    cells: usize,
}

/// `name` is that of the file which holds `source`.
pub(crate) fn script(name: &str, source: &str, origin: Origin) -> Result<Compiled, Failure> {
    let Includes { files, targets, errors } = Includes::read(name, source, origin);
    let sources: Arc<[SourceFile]> = files.into();
    let mut compiler = Compiler::new(sources.clone(), origin);
    let is_whole = errors.is_empty();
    compiler.errors = errors;
    let (mut files, mut words) = (Vec::new(), Vec::new());
    for (number, file) in (0..).zip(&*sources) {
        if !compiler.has_given_up() {
            let tree = syntax::parse(&file.text, number);
            compiler.errors.extend(tree.errors);
            compiler.broken_names.extend(tree.skipped_words.into_iter().map(String::from));
            words.extend(tree.words);
            files.push(tree.items);
        }
    }
    // Without one of its files, any name might be missing for no fault of its own.
    if is_whole && !compiler.has_given_up() {
        compiler.items(&includes::splice(files, &targets), &words);
    }
    compiler.finish()
}

/// Gives `read` the items of a script and what they declare, passing over every mistake.
#[cfg(feature = "adapter")]
pub(crate) fn with_declarations<T>(
    name: &str,
    source: &str,
    origin: Origin,
    read: impl for<'s> FnOnce(&[Item<'s>], &'s Compiled) -> T,
) -> T {
    let Includes { files, targets, .. } = Includes::read(name, source, origin);
    let sources: Arc<[SourceFile]> = files.into();
    let trees = (0..).zip(&*sources).map(|(number, file)| syntax::parse(&file.text, number).items);
    let items = includes::splice(trees.collect(), &targets);
    let mut compiler = Compiler::new(sources.clone(), origin);
    compiler.built_in_types(&items, &[]);
    compiler.pass(&items, Compiler::declare);
    read(&items, &compiler.out)
}

/// An Aseprite file by itself, as a program whose animations are its tags.
#[cfg(feature = "aseprite")]
pub(crate) fn aseprite(file: &str, origin: Origin) -> Result<Compiled, Failure> {
    let mut compiler =
        Compiler::new([SourceFile { name: None, text: String::new() }].into(), origin);
    compiler.built_in_types(&[], &[]);
    let result = compiler.aseprite_alone(file);
    compiler.note(result);
    compiler.finish()
}

impl<'a> Compiler<'a> {
    fn new(sources: Arc<[SourceFile]>, origin: Origin<'a>) -> Self {
        let mut compiler = Self {
            out: Compiled { sources, scene: scene::default_settings(), ..Compiled::default() },
            origin,
            constants: Table::default(),
            names: Names::default(),
            letters: BTreeMap::new(),
            parameter_uses: Vec::new(),
            errors: Vec::new(),
            broken_names: BTreeSet::new(),
            has_broken_art: false,
            spent: Spent::default(),
            #[cfg(feature = "ff5-import")]
            spellbooks: BTreeMap::new(),
        };
        compiler.built_in_globals();
        compiler
    }

    fn items(&mut self, items: &[Item], words: &[&str]) {
        self.built_in_types(items, words);
        self.names = Names::declared_in(items);
        let lineages = Lineages::new(items);
        self.pass(items, Self::declare);
        self.pass(items, |compiler, item| compiler.declare_members(item, &lineages));
        self.pass(items, |compiler, item| compiler.define(item, &lineages));
    }

    fn pass(&mut self, items: &[Item], step: impl Fn(&mut Self, &Item) -> Checked) {
        for item in items {
            if !self.has_given_up() {
                let result = step(self, item);
                let is_lost =
                    result.as_ref().is_err_and(|problem| problem.rule != rules::DUPLICATE_NAME);
                self.has_broken_art |= is_lost && matches!(item, Item::Art(_));
                self.note(result);
                self.broken_names
                    .extend(item.name().filter(|_| is_lost).map(|name| name.text.into()));
            }
        }
    }

    /// Keeps a mistake, unless it only follows from one that is kept already.
    fn note(&mut self, result: Checked) {
        let Err(problem) = result else { return };
        let follows = problem.rule == rules::UNKNOWN_NAME && {
            let text = self.out.text(problem.span);
            text.split(|character| !syntax::continues_name(character))
                .any(|word| self.broken_names.contains(word))
        };
        // A base type's entries are compiled once for each type that extends it.
        if !follows
            && !self.has_given_up()
            && self.errors.iter().all(|old| old.span != problem.span)
        {
            self.errors.push(problem);
        }
    }

    fn has_given_up(&self) -> bool {
        has_enough(&self.errors, self.origin)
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
            Item::Include(_) | Item::Scene(_) | Item::Palette(_) | Item::Character(..) => Ok(()),
        }
    }

    fn declare_members(&mut self, item: &Item, lineages: &Lineages) -> Checked {
        match item {
            Item::Type(declared) => self.type_members(&lineages.of(declared)?),
            Item::Character(name, slots) => self.character(*name, slots),
            Item::Palette(palette) => self.palette(palette),
            _ => Ok(()),
        }
    }

    fn define(&mut self, item: &Item, lineages: &Lineages) -> Checked {
        match item {
            Item::Scene(entries) => {
                for entry in entries {
                    let result = self.scene_entry(entry);
                    self.note(result);
                }
                Ok(())
            }
            Item::Type(declared) => self.define_type(&lineages.of(declared)?),
            Item::Animation(routine) | Item::Main(routine) => {
                self.define_routine(routine.name.text, routine)
            }
            Item::Function(routine) => {
                self.define_routine(&function_name(routine.name.text), routine)
            }
            _ => Ok(()),
        }
    }

    fn finish(mut self) -> Result<Compiled, Failure> {
        if self.errors.is_empty() {
            let result = self.count_tiles().and_then(|()| self.resolve_symbols());
            self.note(result);
            self.errors.extend(check::errors(&self.out));
        }
        let (mut out, mut errors) = (self.out, self.errors);
        if !errors.is_empty() {
            errors.truncate(MAX_PROBLEMS);
            return Err(Failure { problems: in_order(errors, &out.sources), sources: out.sources });
        }
        summarize_art(&mut out);
        out.handles = Handles::of(&out);
        let mut warnings = check::warnings(&out, &self.parameter_uses);
        warnings.append(&mut out.problems);
        out.problems = in_order(warnings, &out.sources);
        Ok(out)
    }
}

/// A host that fetches files learns of them from the ones that are missing, so it hears of them all at once.
fn has_enough(errors: &[Problem], origin: Origin) -> bool {
    let most = if origin.is_fetched() { limits::SCRIPT_FILES } else { MAX_PROBLEMS };
    errors.len() >= most || errors.last().is_some_and(|last| last.rule == rules::LIMIT)
}

/// Sorts problems, and gives each the name of its file.
fn in_order(mut problems: Vec<Problem>, sources: &[SourceFile]) -> Vec<Problem> {
    problems.sort_by_key(|problem| problem.span);
    problems.dedup();
    for problem in &mut problems {
        problem.file.clone_from(&sources[usize::from(problem.span.file)].name);
    }
    problems
}

/// Notes what lets a tick skip work that the script has no use for.
fn summarize_art(out: &mut Compiled) {
    let has_boxes = |sprite: u32| out.sprites[sprite as usize].has_boxes();
    let boxed_art: Vec<bool> =
        out.art.iter().map(|(_, cells)| cells.iter().any(|cell| has_boxes(cell.sprite))).collect();
    out.has_boxes = boxed_art.contains(&true);
    out.has_frame_events = out.sprites.iter().any(|frame| !frame.events.is_empty());
    out.has_strikes = out.ops.contains(&Op::Do(Action::Strike));
    out.pivot = out.hotspots.id("pivot");
    for id in (0..out.routines.len()).map(|id| id as Id) {
        let may_show_boxes = out.steps(out.routines[id].code.clone()).any(|(_, op)| match op {
            Op::Show(sprite) | Op::ShowFor(sprite, _) => has_boxes(sprite),
            Op::ShowFrame(art) => boxed_art[usize::from(art)],
            other => matches!(other, Op::Call { .. } | Op::ShowValue),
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

fn choose<T: Copy>(name: Name, what: &str, choices: &[(&str, T)]) -> Checked<T> {
    let found = choices.iter().find(|(word, _)| *word == name.text);
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        unknown(what, name, words.iter().copied())
            .with_help(&format!("write one of: {}", words.join(", ")))
    })
}
