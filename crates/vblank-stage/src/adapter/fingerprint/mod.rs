//! What each entry compiles to. Everything is hashed by name, so the order of declarations does not show.

mod assets;
mod bytecode;
mod declarations;
mod graph;

use alloc::{collections::BTreeMap, vec::Vec};
use core::hash::Hash;
use std::sync::OnceLock;

use vblank_files::Files;
use vblank_system::Fingerprint;

use self::{
    assets::{Pictures, effects, pictures},
    graph::{Node, hash, reachable_hashes},
};
use super::script::Target;
use crate::program::{Compiled, SceneLength, table::Id};

const PARTS: [&str; 6] =
    ["commands", "variables", "pictures", "boxes", "effects", "scene settings"];

#[derive(Clone, Copy)]
enum Part {
    Commands,
    Variables,
    Pictures,
    Boxes,
    Effects,
    Scene,
}

/// What one part of a script can refer to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Scene,
    Cast,
    Routine(Id),
    Type(Id),
    Global(Id),
    Art(Id),
    Affine(Id),
    Effect(Id),
    Palette(Id),
}

/// Whose variables can be those of the stand-in, whose first values come from other types.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StandIn {
    Nobody,
    Others,
    Anybody,
}

type Hashes = BTreeMap<Key, [u64; PARTS.len()]>;

/// The hashes of a whole script, each made once and only when asked for.
pub(super) struct Fingerprints {
    files: Files,
    pictures: OnceLock<Pictures>,
    effects: OnceLock<Vec<u64>>,
    /// One for each [`StandIn`].
    hashes: [OnceLock<Hashes>; 3],
}

impl Fingerprints {
    pub(super) fn new(files: &Files) -> Self {
        Self {
            files: files.clone(),
            pictures: OnceLock::new(),
            effects: OnceLock::new(),
            hashes: Default::default(),
        }
    }

    pub(super) fn of(&self, code: &Compiled, target: Target) -> Fingerprint {
        let (key, stand_in) = match target {
            Target::Main(main) => (Key::Routine(main), StandIn::Nobody),
            Target::Type(kind) => (Key::Type(kind), StandIn::Others),
            Target::Animation(routine) => (Key::Routine(routine), StandIn::Anybody),
        };
        let hashes = self.hashes[stand_in as usize].get_or_init(|| self.hash_all(code, stand_in));
        let length =
            code.scene.length.filter(|_| stand_in == StandIn::Nobody).map(|length| match length {
                SceneLength::Ticks(ticks) => ticks,
                SceneLength::UntilMainEnds => 0,
            });
        let parts = PARTS.into_iter().zip(hashes[&key].into_iter().zip(hashes[&Key::Scene]));
        let whole =
            parts.fold(Fingerprint::default(), |whole, (part, hashes)| whole.with(part, hashes));
        whole.with(PARTS[Part::Scene as usize], length)
    }

    fn hash_all(&self, code: &Compiled, stand_in: StandIn) -> Hashes {
        let pictures = self.pictures.get_or_init(|| pictures(code));
        let effects = self.effects.get_or_init(|| effects(code, &self.files));
        let ids = |count: usize, key: fn(Id) -> Key| (0..count).map(move |id| key(id as Id));
        // In the order of `Key`, so that a search finds a node's number.
        let keys: Vec<Key> = [Key::Scene, Key::Cast]
            .into_iter()
            .chain(ids(code.routines.len(), Key::Routine))
            .chain(ids(code.types.len(), Key::Type))
            .chain(ids(code.globals.len(), Key::Global))
            .chain(ids(code.art.len(), Key::Art))
            .chain(ids(code.affines.len(), Key::Affine))
            .chain(ids(code.effects.len(), Key::Effect))
            .chain(ids(code.palettes.len(), Key::Palette))
            .collect();
        let global_starts: Vec<u32> = code.globals.iter().map(|(_, global)| global.start).collect();
        let node = |&key: &Key| {
            let node = Node { hashes: [0; PARTS.len()], edges: Vec::new() };
            let mut builder = Builder {
                code,
                stand_in,
                keys: &keys,
                global_starts: &global_starts,
                pictures,
                effects,
                node,
            };
            builder.describe(key);
            builder.node
        };
        let hashes = reachable_hashes(&keys.iter().map(node).collect::<Vec<_>>());
        keys.into_iter().zip(hashes).collect()
    }
}

/// Makes one node of the graph.
struct Builder<'a> {
    code: &'a Compiled,
    stand_in: StandIn,
    keys: &'a [Key],
    global_starts: &'a [u32],
    pictures: &'a Pictures,
    effects: &'a [u64],
    node: Node<{ PARTS.len() }>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, part: Part, content: impl Hash) {
        let own = &mut self.node.hashes[part as usize];
        *own = hash((*own, content));
    }

    /// Adds an edge, and gives the name by which the script refers to its end.
    fn refer(&mut self, key: Key) -> &'a str {
        self.node.edges.extend(self.keys.binary_search(&key));
        self.name(key)
    }

    fn name(&self, key: Key) -> &'a str {
        match key {
            Key::Routine(id) => self.code.routines.name(id),
            Key::Type(id) => self.code.types.name(id),
            Key::Global(id) => self.code.globals.name(id),
            Key::Art(id) => self.code.art.name(id),
            Key::Affine(id) => self.code.affines.name(id),
            Key::Effect(id) => self.code.effects.name(id),
            Key::Palette(id) => self.code.palettes.name(id),
            Key::Scene | Key::Cast => "",
        }
    }
}
