//! A unit with what has been compiled from it, which programs share for as long as its files stay the same.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use vblank_c::tree::DefinitionId;
use vblank_c::{AssetSizes, DefinitionKind, Problem, SourceMap, Sources, Unit};

use crate::assets::NamedAssets;
use crate::bytecode::{Code, Image, Patch, Row};
use crate::compile;
use crate::fault::{Fault, FaultKind};

/// The index of a unit among the sources.
pub(crate) type UnitId = usize;

pub(crate) struct Module {
    pub map: SourceMap,
    unit: Mutex<Unit>,
    code: Mutex<HashMap<DefinitionId, Arc<Code>>>,
    images: Mutex<HashMap<DefinitionId, Result<Arc<Image>, Problem>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Module {
    pub(crate) fn unit(&self) -> MutexGuard<'_, Unit> {
        lock(&self.unit)
    }

    pub(crate) fn fault(&self, kind: FaultKind, problem: &Problem) -> Fault {
        Fault::new(kind, &problem.message).at(self.map.locate(problem.span))
    }

    /// The code of a function, or `None` if `id` is none.
    pub(crate) fn code(
        &self,
        id: DefinitionId,
        assets: &NamedAssets,
        checks_bounds: bool,
    ) -> Option<Arc<Code>> {
        let mut cache = lock(&self.code);
        if let Some(code) = cache.get(&id) {
            return Some(code.clone());
        }
        let mut unit = self.unit();
        let function = unit.function(id, assets)?;
        let code = compile::function(&unit, &function, unit.definition(id).span, checks_bounds);
        Some(cache.entry(id).or_insert(Arc::new(code)).clone())
    }

    /// The first contents of a variable.
    pub(crate) fn image(
        &self,
        id: DefinitionId,
        assets: &NamedAssets,
    ) -> Result<Arc<Image>, Problem> {
        let build = || {
            let mut unit = self.unit();
            let initializer = unit.initializer(id, assets);
            let definition = unit.definition(id);
            let size = unit
                .types()
                .size(definition.ty)
                .filter(|_| definition.kind == DefinitionKind::Zeroed);
            match (&definition.problem, initializer) {
                (Some(problem), _) => Err(problem.clone()),
                (None, Some(initializer)) => compile::image(&unit, &initializer),
                (None, None) if size.is_some() => Ok(Image { size, ..Image::default() }),
                (None, None) => Err(unit.types().why_sizeless(definition.ty, definition.span)),
            }
        };
        lock(&self.images).entry(id).or_insert_with(|| build().map(Arc::new)).clone()
    }

    /// The contents of an element of `size` bytes.
    pub(crate) fn row_image<'r>(&self, row: &'r Row, size: u32, assets: &NamedAssets) -> &'r Image {
        row.image.get_or_init(|| {
            let mut unit = self.unit();
            let (initializer, problem) = unit.row(&row.deferred, assets);
            let image = problem.map_or_else(|| compile::image(&unit, &initializer), Err);
            image.unwrap_or_else(|problem| Image {
                patches: vec![(0, size, Patch::Error(problem))],
                ..Image::default()
            })
        })
    }
}

/// The modules of one state of the files, each read when it is first needed.
pub(crate) struct Modules {
    pub sources: Sources,
    pub assets: NamedAssets,
    slots: Vec<OnceLock<Arc<Module>>>,
    /// The units that mention each name that has been searched for.
    mentions: Mutex<HashMap<String, Vec<UnitId>>>,
}

impl Modules {
    pub(crate) fn new(sources: Sources, assets: NamedAssets) -> Self {
        let slots = sources.paths().iter().map(|_| OnceLock::new()).collect();
        Self { slots, sources, assets, mentions: Mutex::default() }
    }

    /// [`Sources::units_mentioning`], which searches every file, done once for each name.
    pub(super) fn units_mentioning(&self, name: &str) -> Vec<UnitId> {
        let mentions = || self.mentions.lock().unwrap_or_else(PoisonError::into_inner);
        let known = mentions().get(name).cloned();
        known.unwrap_or_else(|| {
            let units = self.sources.units_mentioning(name);
            mentions().insert(name.to_owned(), units.clone());
            units
        })
    }

    /// Takes over the modules of `previous` whose files, and whose assets' sizes, are as they were.
    pub(crate) fn inherit(&mut self, previous: &Self) {
        for (path, slot) in self.sources.paths().iter().zip(&mut self.slots) {
            let module = previous.sources.unit_of(path).and_then(|unit| previous.slots[unit].get());
            if let Some(module) = module
                && self.sources.is_unchanged(&module.map)
                && module
                    .unit()
                    .measured_assets()
                    .iter()
                    .all(|(call, size)| self.assets.size(call).ok() == *size)
            {
                *slot = module.clone().into();
            }
        }
    }

    pub(crate) fn get(&self, id: UnitId) -> &Arc<Module> {
        self.slots[id].get_or_init(|| {
            let unit = self.sources.read(id, &self.assets);
            let (code, images) = Default::default();
            Arc::new(Module { map: unit.source_map(), unit: Mutex::new(unit), code, images })
        })
    }

    /// Those that have been read.
    pub(crate) fn loaded(&self) -> impl Iterator<Item = &Arc<Module>> {
        self.slots.iter().filter_map(OnceLock::get)
    }
}
