//! What the host can ask of a program.
//!
//! Where a question names a `file`, that is one of the sources. The answer is the one that holds at
//! its end, where its `static` names can be seen too.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_c::tree::{Constant, ExprKind};
use vblank_c::{Declaration, DefinitionKind, Linkage, Number, Span, Word};
use vblank_core::Location;

use super::module::{Module, UnitId};
use super::program::Program;
use crate::bytecode::{Image, Patch, Reference};
use crate::compile::target_of;
use crate::fault::{Fault, FaultKind};
use crate::layout::{Layout, LayoutKind};

/// A function, a variable or a label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// Where it starts.
    pub address: u32,
    /// Its bytes. A label reaches to the next, and a function has 4.
    pub size: u32,
    /// Whether it is a function.
    pub is_function: bool,
    /// Where C defines it.
    pub location: Option<Location>,
}

impl Program {
    fn module_of(&self, file: &Path) -> Option<(UnitId, Arc<Module>)> {
        let unit = self.sources().unit_of(file)?;
        Some((unit, self.modules.get(unit).clone()))
    }

    /// The address of a function or a variable that is not `static`, or of a blob's label.
    pub fn address_of(&mut self, name: &str) -> Option<u32> {
        self.resolve_name(name)
    }

    /// The source that defines `name`, whether as `static` or not.
    pub fn defining_file(&mut self, name: &str) -> Option<PathBuf> {
        Some(self.sources().paths()[self.modules.definer(name)?].clone())
    }

    /// What `name` is declared as.
    pub fn declaration(&mut self, file: &Path, name: &str) -> Option<Declaration> {
        self.module_of(file)?.1.unit().declaration(Word::of(name))
    }

    /// Where a macro or an enumerator is defined.
    pub fn locate_constant(&self, file: &Path, name: &str) -> Option<Location> {
        self.module_of(file)?.1.unit().locate_constant(Word::of(name))
    }

    /// The value of a constant expression, such as `MOVE_EMBER`, `sizeof(struct Sprite)` or `&gTasks[2]`.
    pub fn constant(&mut self, file: &Path, expression: &str) -> Option<i64> {
        let (unit, module) = self.module_of(file)?;
        let constant = module.unit().constant(expression, &self.modules.assets)?;
        self.value_of(unit, constant)
    }

    fn value_of(&mut self, unit: UnitId, constant: Constant) -> Option<i64> {
        match constant {
            Constant::Number(number @ Number::Integer(..)) => Some(number.whole() as i64),
            Constant::Number(_) => None,
            Constant::Address(address) => {
                let target = target_of(&self.modules.get(unit).unit(), &address.base);
                let start = self.resolve(unit, &Reference { target, span: Span::default() });
                self.is_defined(start).then_some(start.wrapping_add(address.offset as u32).into())
            }
        }
    }

    /// The macros and then the enumerators that start with `prefix` and are whole numbers, each in source order.
    pub fn constants(&mut self, file: &Path, prefix: &str) -> Vec<(String, i64)> {
        let Some((_, module)) = self.module_of(file) else { return Vec::new() };
        let mut unit = module.unit();
        let macros: Vec<String> =
            unit.macro_names().filter(|name| name.starts_with(prefix)).map(Into::into).collect();
        let evaluate =
            |name: String| unit.integer(&name, &self.modules.assets).map(|value| (name, value));
        let mut constants: Vec<_> = macros.into_iter().filter_map(evaluate).collect();
        let is_wanted = |name: &str| name.starts_with(prefix) && !unit.is_macro(Word::of(name));
        let enumerators = unit.enumerators().into_iter().filter(|(name, _)| is_wanted(name));
        constants.extend(enumerators.map(|(name, value)| (name.into(), value)));
        constants
    }

    /// The layout of a type such as `struct Sprite`, with offsets from 0.
    pub fn layout(&mut self, file: &Path, ty: &str) -> Option<Layout> {
        let (_, module) = self.module_of(file)?;
        let mut unit = module.unit();
        let ty = unit.type_named(ty, &self.modules.assets)?;
        Some(Layout::of(&unit, ty, None)).filter(|layout| layout.kind != LayoutKind::Opaque)
    }

    /// The layout of something like `gSprites` or `gMoves[52].script`, with addresses for offsets.
    pub fn variable(&mut self, file: &Path, lvalue: &str) -> Option<Layout> {
        let (unit, module) = self.module_of(file)?;
        let (expr, address) = module.unit().lvalue(lvalue, &self.modules.assets)?;
        let bit_field =
            if let ExprKind::Member { bit_field, .. } = expr.kind { bit_field } else { None };
        let layout = Layout::of(&module.unit(), expr.ty, bit_field);
        let mut layout = Some(layout)
            .filter(|own| own.kind != LayoutKind::Opaque)?
            .at(self.value_of(unit, address)? as u32);
        // Only its definition gives the length of `extern T name[];`.
        if let LayoutKind::Array { element, len: len @ 0 } = &mut layout.kind
            && let Some(object) =
                self.objects.get(&layout.offset).filter(|object| object.fault.is_none())
        {
            (*len, layout.size) = (object.size.checked_div(element.size).unwrap_or(0), object.size);
        }
        Some(layout)
    }

    /// The function, variable or label that holds `address`.
    pub fn symbol_at(&self, address: u32) -> Option<Symbol> {
        let locate = |unit: UnitId, span| self.modules.get(unit).map.locate(span);
        if let Some(function) =
            self.functions.get(Self::function_index(self.options.rom.start, address))
        {
            let span = |unit: UnitId, id| self.modules.get(unit).unit().definition(id).span;
            let location = function.definition.map(|(unit, id)| locate(unit, span(unit, id)));
            return Some(Symbol {
                name: function.name.to_string(),
                address,
                size: 4,
                is_function: true,
                location,
            });
        }
        let (start, object) = self.object_at(address)?;
        let (before, after) =
            self.labels.split_at(self.labels.partition_point(|&(own, _)| own <= address));
        let end = after.first().map_or(u32::MAX, |next| next.0).min(start + object.size);
        let (address, name) = match before.last().filter(|label| label.0 >= start) {
            Some((own, name)) => (*own, name.clone()),
            None => (start, object.name.to_string()),
        };
        let location = object.definition.map(|(unit, span)| locate(unit, span));
        Some(Symbol { name, address, size: end - address, is_function: false, location })
    }

    /// Each macro that the function at `address` names, with its tokens joined by nothing.
    pub fn macros_in(&self, address: u32) -> Vec<(String, String)> {
        let function = self.functions.get(Self::function_index(self.options.rom.start, address));
        let Some((unit, id)) = function.and_then(|function| function.definition) else {
            return Vec::new();
        };
        let unit = self.modules.get(unit).unit();
        unit.macros_in(id).into_iter().map(|(name, text)| (name.to_owned(), text)).collect()
    }

    /// Compiles every function and initialiser that is written in `file` itself, and gives the mistakes.
    pub fn compile(&mut self, file: &Path) -> Vec<Fault> {
        let Some((_, module)) = self.module_of(file) else { return Vec::new() };
        let (assets, mut faults) = (&self.modules.assets, Self::problems_of(&module));
        let is_own = |span: Span| **module.map.text_of(span).path() == *file;
        // Compiling a function adds the definitions of its `static` variables.
        for index in 0.. {
            let Some(id) = module.unit().definitions().nth(index) else { break };
            let definition = module.unit().definition(id).clone();
            let name = definition.name.filter(|_| definition.linkage != Linkage::Local);
            let is_replaced =
                name.is_some_and(|name| module.unit().definition_named(name.word) != Some(id));
            match definition.kind {
                _ if !is_own(definition.span) || is_replaced => {}
                DefinitionKind::Function { .. } => {
                    let code = module.code(id, assets, self.options.check_bounds);
                    let errors = code.iter().flat_map(|code| &code.errors);
                    faults.extend(errors.map(|(kind, problem)| module.fault(*kind, problem)));
                }
                DefinitionKind::Alias(_) => {}
                _ => match module.image(id, assets) {
                    Ok(image) => self.collect_errors(&module, &image, &mut faults),
                    Err(problem) => faults.push(module.fault(FaultKind::Source, &problem)),
                },
            }
        }
        without_repeats(faults)
    }

    fn collect_errors(&self, module: &Module, image: &Image, faults: &mut Vec<Fault>) {
        for (_, size, patch) in &image.patches {
            match patch {
                Patch::Error(problem) => faults.push(module.fault(FaultKind::Source, problem)),
                Patch::Row(row) => self.collect_errors(
                    module,
                    module.row_image(row, *size, &self.modules.assets),
                    faults,
                ),
                Patch::Pointer(..) | Patch::Asset(..) => {}
            }
        }
    }

    /// What would stop the build outside any function, such as an `#error` or a merge conflict, in
    /// the files that have been read. A run goes on in spite of these.
    pub fn problems(&self) -> Vec<Fault> {
        let faults = self.modules.loaded().flat_map(|module| Self::problems_of(module)).collect();
        // A header's mistake is met by every unit that includes it.
        without_repeats(faults)
    }

    fn problems_of(module: &Module) -> Vec<Fault> {
        let unit = module.unit();
        let problems =
            unit.problems().iter().chain(unit.bad_declarations().iter().map(|bad| &bad.problem));
        problems.map(|problem| module.fault(FaultKind::Source, problem)).collect()
    }
}

fn without_repeats(mut faults: Vec<Fault>) -> Vec<Fault> {
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert((fault.message.clone(), fault.location.clone())));
    faults
}
