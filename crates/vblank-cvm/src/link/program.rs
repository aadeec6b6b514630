//! The state of a program: what has been given an address so far.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use vblank_c::tree::{Bytes, DefinitionId};
use vblank_c::{Sources, Span, Word, WordMap};
use vblank_core::Location;
use vblank_files::Files;

use super::module::{Modules, UnitId};
use super::rom::Rom;
use crate::assets::{Assets, NamedAssets};
use crate::bytecode::{Code, Instruction, Op, Patch, Reference};
use crate::fault::Fault;
use crate::options::Options;

const LIBRARY_PATH: &str = "<built-in>.c";

/// The start of ROM is kept for the addresses of functions, which are 4 bytes apart.
pub(super) const FUNCTION_BYTES: u32 = 0x4_0000;

/// Something that has an address in RAM or ROM.
#[derive(Clone)]
pub(super) struct Object {
    pub name: Arc<str>,
    pub size: u32,
    pub definition: Option<(UnitId, Span)>,
    /// Why it cannot be used, if it cannot.
    pub fault: Option<Arc<Fault>>,
}

/// A part of ROM that is worked out when it is first read.
#[derive(Clone)]
pub(crate) enum Pending {
    Patch(UnitId, Patch),
    /// A blob's pointer to a name, with what is added to it and where it is written.
    Relocation(Arc<(String, i32, Option<Location>)>),
    /// Reading it is a fault.
    Fault(Arc<Fault>),
}

/// A function that has an address.
#[derive(Clone)]
pub(super) struct Function {
    pub name: Arc<str>,
    pub definition: Option<(UnitId, DefinitionId)>,
    /// Its index in [`Options::natives`].
    pub native: Option<usize>,
    /// Its index in [`Options::observed`].
    pub observed: Option<usize>,
    /// Set once it has been called.
    pub entry: Option<Entry>,
}

/// A function whose instructions are in [`Program::instructions`].
#[derive(Clone)]
pub(super) struct Installed {
    pub start: u32,
    pub name: Arc<str>,
    pub unit: UnitId,
    pub code: Arc<Code>,
}

/// What the machine needs to call a function.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    /// Its first instruction, or 0 if the call needs the linker or the host.
    pub start: u32,
    pub frame_bytes: u32,
    /// The steps that it takes at most, apart from its loops and calls.
    pub cost: u32,
}

/// C sources, with all that has been compiled and laid out from them so far.
///
/// It only grows, so each [`Machine`](crate::Machine) that has run with it stays valid. A clone shares
/// what has been parsed and compiled, and can run the machines that have not run since it was made.
#[derive(Clone)]
pub struct Program {
    pub(crate) options: Arc<Options>,
    pub(super) modules: Arc<Modules>,
    /// The address of each name that is not `static`, of each definition, and of each literal.
    pub(super) by_name: WordMap<u32>,
    pub(super) by_definition: HashMap<(UnitId, DefinitionId), u32>,
    pub(super) by_literal: HashMap<Bytes, u32>,
    pub(super) objects: BTreeMap<u32, Object>,
    /// The labels of blobs, in the order of their addresses.
    pub(super) labels: Arc<Vec<(u32, String)>>,
    pub(super) functions: Vec<Function>,
    /// One for each of `functions`.
    pub(crate) entries: Vec<Entry>,
    /// In the order of their instructions.
    pub(super) installed: Vec<Installed>,
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) rom: Rom<Pending>,
    /// The lowest address of the stack. Watched variables lie below it, where the fast path cannot reach.
    pub(crate) stack_floor: u32,
    /// The first address of RAM that is not in use.
    pub(crate) ram_end: u32,
    /// What variables hold at first, by address. Each machine keeps count of those that it has seen.
    pub(crate) ram_contents: Vec<(u32, Arc<[u8]>)>,
    /// The pointers that `ram_contents` still lacks: where each goes, what it points to, and an offset.
    pub(super) ram_pointers: Vec<(u32, UnitId, Reference, u32)>,
    pub(super) natives: Arc<WordMap<usize>>,
    pub(super) observed: Arc<WordMap<usize>>,
}

impl Program {
    /// The program that `options` describes. Nothing is read yet.
    pub fn new(files: Files, options: Options, assets: Arc<dyn Assets>) -> Self {
        let modules = Self::modules(files, &options, assets, Sources::new);
        Self::unlinked(options, modules)
    }

    /// Like [`Program::new`], and keeps what has been parsed and compiled from files that have not
    /// changed. Addresses start afresh, so its machines and blobs must too.
    #[must_use]
    pub fn reopen(&self, files: Files, options: Options, assets: Arc<dyn Assets>) -> Self {
        let mut modules =
            Self::modules(files, &options, assets, |files, c| self.sources().reopen(files, c));
        if (options.check_bounds, &options.asset_calls)
            == (self.options.check_bounds, &self.options.asset_calls)
        {
            modules.inherit(&self.modules);
        }
        Self::unlinked(options, modules)
    }

    /// Its files.
    pub fn sources(&self) -> &Sources {
        &self.modules.sources
    }

    fn modules(
        files: Files,
        options: &Options,
        assets: Arc<dyn Assets>,
        open: impl FnOnce(Files, vblank_c::Options) -> Sources,
    ) -> Modules {
        let mut c = options.c.clone();
        c.sources.push(LIBRARY_PATH.into());
        let sources = open(files.with(LIBRARY_PATH, include_str!("library.c")), c);
        Modules::new(sources, NamedAssets { names: options.asset_calls.as_slice().into(), assets })
    }

    fn unlinked(options: Options, modules: Modules) -> Self {
        let indices =
            |names: &[String]| Arc::new(names.iter().map(|name| Word::of(name)).zip(0..).collect());
        Self {
            modules: Arc::new(modules),
            by_name: WordMap::default(),
            by_definition: HashMap::new(),
            by_literal: HashMap::new(),
            objects: BTreeMap::new(),
            labels: Arc::default(),
            functions: Vec::new(),
            entries: Vec::new(),
            installed: Vec::new(),
            // No function starts at 0.
            instructions: vec![Op::Return.bare()],
            rom: Rom::new(options.rom.start + FUNCTION_BYTES),
            stack_floor: options.ram.start,
            ram_end: options.ram.start + options.stack_bytes,
            ram_contents: Vec::new(),
            ram_pointers: Vec::new(),
            natives: indices(&options.natives),
            observed: indices(&options.observed),
            options: Arc::new(options),
        }
    }
}
