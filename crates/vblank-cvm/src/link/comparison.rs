//! Two versions of a program, followed side by side from a name to all that it uses.
//!
//! What two equal definitions use is paired by its place in them, so neither moving nor renaming
//! a definition is a difference.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use vblank_c::tree::DefinitionId;
use vblank_c::{DefinitionKind, Word};

use super::digest::{Definition, Part, Use};
use super::module::UnitId;
use super::program::Program;
use crate::bytecode::Target;

/// An older and a newer program. Each [`Pair`] is compiled and compared when it is first asked for.
pub struct Comparison {
    versions: [Version; 2],
    pairs: Vec<(Sides, Option<Compared>)>,
    ids: HashMap<Sides, Pair>,
    /// Of the newer program: each source, and the functions that have run in it.
    files: Vec<(Arc<Path>, HashSet<DefinitionId>)>,
}

/// A function, a variable or a part of one in the older program, with what stands for it in the newer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair(usize);

/// How the two of a [`Pair`] compare.
#[derive(Default)]
pub struct Compared {
    /// Whether they differ themselves, whatever they use.
    pub differs: bool,
    /// What they call.
    pub calls: Vec<Pair>,
    /// What they read, write or point to. Both lists are empty if they differ.
    pub uses: Vec<Pair>,
    /// Each number of up to 16 bits in their code or data.
    pub numbers: Vec<u16>,
}

/// A function of the newer program, as that was when the comparison began.
pub struct FunctionFacts {
    /// The source that defines it. Each source has one allocation.
    pub file: Arc<Path>,
    /// Whether it is written in a file that the source includes.
    pub is_included: bool,
    /// Whether it has been called.
    pub has_run: bool,
    /// Whether any function of its file has.
    pub has_file_run: bool,
}

/// What a [`Pair`] is in the older program, and in the newer.
type Sides = [(Named, Part); 2];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Named {
    /// Empty for a compound literal.
    name: Arc<str>,
    /// `None` for a native function, a blob's label, and a name that nothing defines.
    definition: Option<Definition>,
    is_function: bool,
}

struct Version {
    program: Program,
    labels: HashSet<String>,
    exports: HashMap<Arc<str>, Option<Definition>>,
}

impl Comparison {
    /// Nothing is compiled yet. What is compiled later serves those programs too.
    pub fn new(old: &Program, new: &Program) -> Self {
        let versions = [old, new].map(|program| Version {
            program: program.clone(),
            labels: program.labels.iter().map(|(_, name)| name.clone()).collect(),
            exports: HashMap::new(),
        });
        let paths = new.sources().paths().iter();
        let mut files: Vec<(_, HashSet<_>)> =
            paths.map(|it| (it.as_path().into(), [].into())).collect();
        let called = new.functions.iter().filter(|function| function.entry.is_some());
        for (unit, id) in called.filter_map(|function| function.definition) {
            files[unit].1.insert(id);
        }
        Self { versions, pairs: Vec::new(), ids: HashMap::new(), files }
    }

    /// What has the first name in the older program and the second in the newer, `static` or not.
    pub fn find(&mut self, names: [&str; 2]) -> Pair {
        let [old, new] = [0, 1].map(|side| (self.versions[side].find(names[side]), Part::Whole));
        self.pair([old, new])
    }

    /// One row of the constant array that `table` is a part of, by its index in each program.
    pub fn row(&mut self, table: Pair, indices: [u32; 2]) -> Pair {
        let sides = &self.pairs[table.0].0;
        self.pair([0, 1].map(|side| (sides[side].0.clone(), Part::Row(indices[side]))))
    }

    /// The row of a constant array that the newer program names with a constant index, if it does.
    pub fn constant_index(&self, pair: Pair) -> Option<u32> {
        let (table, Part::Field { offset, .. } | Part::Pointer(offset)) = &self.pairs[pair.0].0[1]
        else {
            return None;
        };
        offset.checked_div(self.versions[1].program.row_size(table.definition?)?)
    }

    /// Its name in the newer program. A compound literal has an empty one.
    pub fn name(&self, pair: Pair) -> &Arc<str> {
        &self.pairs[pair.0].0[1].0.name
    }

    /// What is known of it, if it is a function of the newer program.
    pub fn function(&self, pair: Pair) -> Option<FunctionFacts> {
        let Named { definition, is_function, .. } = self.pairs[pair.0].0[1].0;
        let (unit, id) = definition.filter(|_| is_function)?;
        let (file, run) = &self.files[unit];
        let module = self.versions[1].program.modules.get(unit);
        let span = module.unit().definition(id).span;
        Some(FunctionFacts {
            is_included: module.map.text_of(span).path() != file,
            file: file.clone(),
            has_run: run.contains(&id),
            has_file_run: !run.is_empty(),
        })
    }

    /// Compares the two of `pair`.
    pub fn compare(&mut self, pair: Pair) -> &Compared {
        let compared = self.pairs[pair.0].1.take().unwrap_or_else(|| self.compare_anew(pair));
        self.pairs[pair.0].1.insert(compared)
    }

    /// Whether the two of `pair` differ in their source, whatever their pointers and assets lead to.
    pub fn differ_in_place(&self, pair: Pair) -> bool {
        let place = |side: usize| {
            let (named, part) = &self.pairs[pair.0].0[side];
            let (unit, id) = named.definition?;
            Some((Arc::as_ptr(self.versions[side].program.modules.get(unit)), id, *part))
        };
        let hash = |side: usize| {
            let (named, part) = &self.pairs[pair.0].0[side];
            Some(self.versions[side].program.digest(named.definition?, *part).hash)
        };
        place(0) != place(1) && hash(0) != hash(1)
    }

    fn pair(&mut self, sides: Sides) -> Pair {
        *self.ids.entry(sides).or_insert_with_key(|sides| {
            self.pairs.push((sides.clone(), None));
            Pair(self.pairs.len() - 1)
        })
    }

    fn compare_anew(&mut self, pair: Pair) -> Compared {
        let [(old, old_part), (new, new_part)] = self.pairs[pair.0].0.clone();
        let (Some(before), Some(after)) = (old.definition, new.definition) else {
            return Compared { differs: old != new, ..Compared::default() };
        };
        let [older, newer] = &mut self.versions;
        // Code can tell two like definitions apart by their addresses.
        let is_another = old.name != new.name
            && (newer.find(&old.name).definition.is_some()
                || older.find(&new.name).definition.is_some());
        let (old, new) =
            (older.program.digest(before, old_part), newer.program.digest(after, new_part));
        if is_another || old.hash != new.hash || old.uses.len() != new.uses.len() {
            return Compared { differs: true, ..Compared::default() };
        }
        let (mut compared, mut seen) =
            (Compared { numbers: new.numbers, ..Compared::default() }, HashSet::new());
        compared.numbers.sort_unstable();
        compared.numbers.dedup();
        for (old, new) in old.uses.iter().zip(&new.uses) {
            let [older, newer] = &mut self.versions;
            let sides = [older.used(before.0, old), newer.used(after.0, new)];
            let (used, all) = (
                self.pair(sides),
                if new.is_call { &mut compared.calls } else { &mut compared.uses },
            );
            all.extend(seen.insert((used, new.is_call)).then_some(used));
        }
        compared
    }
}

impl Version {
    fn find(&mut self, name: &str) -> Named {
        let modules = &self.program.modules;
        let unit = self.is_in_c(name).then(|| modules.definer(name)).flatten();
        let in_unit =
            |unit| Some((unit, modules.get(unit).unit().definition_named(Word::of(name))?));
        self.named(name.into(), unit.and_then(in_unit))
    }

    /// What a definition in `unit` uses.
    fn used(&mut self, unit: UnitId, Use { target, part, .. }: &Use) -> (Named, Part) {
        let modules = &self.program.modules;
        let (name, definition) = match target {
            Target::Own(id) => {
                let own = modules.get(unit).unit();
                let name = own.definition(*id).name.map(|name| own.spell(name).into());
                (name.unwrap_or_default(), Some((unit, *id)))
            }
            Target::External(name) if self.is_in_c(name) => {
                let export = || modules.export(name, Some(unit));
                (name.clone(), *self.exports.entry(name.clone()).or_insert_with(export))
            }
            Target::External(name) => (name.clone(), None),
            Target::Literal(_) => (Arc::default(), None),
        };
        let is_table = definition.is_some_and(|it| self.program.row_size(it).is_some());
        (self.named(name, definition), if is_table { *part } else { Part::Whole })
    }

    fn named(&self, name: Arc<str>, definition: Option<Definition>) -> Named {
        let is_function = definition.is_some_and(|(unit, id)| {
            let unit = self.program.modules.get(unit).unit();
            matches!(unit.definition(id).kind, DefinitionKind::Function { .. })
        });
        Named { name, definition, is_function }
    }

    /// Whether the linker would look for `name` in the sources.
    fn is_in_c(&self, name: &str) -> bool {
        !name.is_empty()
            && !self.labels.contains(name)
            && !self.program.natives.contains_key(&Word::of(name))
    }
}
