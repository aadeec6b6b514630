//! A hash of what a name compiles to, with what it refers to, for comparing two versions of a program.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use vblank_c::tree::{Bytes, DefinitionId};
use vblank_c::{AssetCall, DefinitionKind, Word};

use super::module::{Modules, UnitId};
use super::program::Program;
use crate::bytecode::{Image, Patch, Target};

type Definition = (UnitId, DefinitionId);

/// Hashes the definitions of one [`Program`], each once. Lines, addresses and spelling stay out.
pub struct Digests {
    /// Whether the definition in this file and of this name is entered. Any other counts by its
    /// name, unless it is constant data without pointers.
    follows: fn(&Path, &str) -> bool,
    nodes: HashMap<Definition, Arc<Node>>,
    exports: HashMap<Arc<str>, Option<Definition>>,
}

struct Node {
    hash: u64,
    references: Vec<Definition>,
}

impl Digests {
    /// Digests that enter the definitions for whose file and name `follows` holds.
    pub fn new(follows: fn(&Path, &str) -> bool) -> Self {
        Self { follows, nodes: HashMap::new(), exports: HashMap::new() }
    }

    /// The hash of the function or variable `name`, `static` or not, and of all that it leads to.
    /// It is entered wherever it is, and so is the rest of its file.
    pub fn of(&mut self, program: &Program, name: &str) -> Option<u64> {
        let modules = &*program.modules;
        let unit = modules.definer(name)?;
        let root = (unit, modules.get(unit).unit().definition_named(Word::of(name))?);
        let (mut order, mut places, mut state) =
            (vec![root], HashMap::from([(root, 0)]), DefaultHasher::new());
        for place in 0.. {
            let Some(&definition) = order.get(place) else { break };
            let Some(node) = self.node(modules, definition, unit, &mut state) else { continue };
            node.hash.hash(&mut state);
            for &reference in &node.references {
                let place = places.entry(reference).or_insert_with(|| {
                    order.push(reference);
                    order.len() - 1
                });
                place.hash(&mut state);
            }
        }
        Some(state.finish())
    }

    /// The node of a definition that is entered. Of any other, the name goes into `state`.
    fn node(
        &mut self,
        modules: &Modules,
        (unit, id): Definition,
        home: UnitId,
        state: &mut DefaultHasher,
    ) -> Option<Arc<Node>> {
        let module = modules.get(unit);
        let (definition, name) = {
            let own = module.unit();
            let definition = own.definition(id).clone();
            let name =
                definition.name.map_or_else(String::new, |name| own.spell(name).into_owned());
            (definition, name)
        };
        let is_function = matches!(definition.kind, DefinitionKind::Function { .. });
        let is_plain_data = || {
            let has_no_pointers = |image: Arc<Image>| {
                image.patches.iter().all(|(.., patch)| matches!(patch, Patch::Asset(..)))
            };
            !is_function
                && definition.is_const
                && module.image(id, &modules.assets).is_ok_and(has_no_pointers)
        };
        let path = &modules.sources.paths()[unit];
        if unit != home && !(self.follows)(path, &name) && !is_plain_data() {
            name.hash(state);
            return None;
        }
        if !self.nodes.contains_key(&(unit, id)) {
            let mut builder = Builder {
                modules,
                unit,
                exports: &mut self.exports,
                state: DefaultHasher::new(),
                references: Vec::new(),
            };
            builder.definition(id);
            let node = Node { hash: builder.state.finish(), references: builder.references };
            self.nodes.insert((unit, id), Arc::new(node));
        }
        self.nodes.get(&(unit, id)).cloned()
    }
}

struct Builder<'a> {
    modules: &'a Modules,
    unit: UnitId,
    exports: &'a mut HashMap<Arc<str>, Option<Definition>>,
    state: DefaultHasher,
    references: Vec<Definition>,
}

impl Builder<'_> {
    fn definition(&mut self, id: DefinitionId) {
        let (module, assets) = (self.modules.get(self.unit), &self.modules.assets);
        if let Some(code) = module.code(id, assets, false) {
            code.instructions.hash(&mut self.state);
            code.errors.iter().for_each(|(_, problem)| problem.message.hash(&mut self.state));
            code.links.iter().for_each(|(_, reference)| self.target(&reference.target));
            return;
        }
        match module.image(id, assets) {
            Ok(image) => self.image(&image),
            Err(problem) => problem.message.hash(&mut self.state),
        }
    }

    fn image(&mut self, image: &Image) {
        (image.size, &image.bytes).hash(&mut self.state);
        for (offset, size, patch) in &image.patches {
            offset.hash(&mut self.state);
            match patch {
                Patch::Pointer(reference, added) => {
                    added.hash(&mut self.state);
                    self.target(&reference.target);
                }
                Patch::Asset(call, _) => self.asset(call),
                Patch::Row(row) => self.image(self.modules.get(self.unit).row_image(
                    row,
                    *size,
                    &self.modules.assets,
                )),
                Patch::Error(problem) => problem.message.hash(&mut self.state),
            }
        }
    }

    fn target(&mut self, target: &Target) {
        match target {
            Target::Own(id) => self.references.push((self.unit, *id)),
            Target::External(name) => {
                let export = || self.modules.export(name, Some(self.unit));
                match *self.exports.entry(name.clone()).or_insert_with(export) {
                    Some(definition) => self.references.push(definition),
                    None => name.hash(&mut self.state),
                }
            }
            Target::Literal(Bytes::String(bytes)) => bytes.hash(&mut self.state),
            Target::Literal(Bytes::Asset(call)) => self.asset(call),
        }
    }

    fn asset(&mut self, call: &AssetCall) {
        self.modules.assets.load(call).ok().hash(&mut self.state);
    }
}
