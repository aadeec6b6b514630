//! Giving addresses to names, variables and literals.
//!
//! This never fails. What cannot be used gets an address all the same, and its fault waits there.

use std::ops::Range;
use std::sync::Arc;

use vblank_c::tree::{Bytes, DefinitionId};
use vblank_c::{AssetCall, DefinitionKind, Problem, Span, Word};
use vblank_core::Location;

use super::lookup::Intrinsic;
use super::module::UnitId;
use super::program::{Object, Pending, Program};
use crate::bytecode::{Image, Patch, Reference, Target};
use crate::fault::{Fault, FaultKind};

/// The unused bytes between two objects. Games read and write a little way outside their arrays,
/// and what they meet there must not depend on the order of linking.
const GAP_BYTES: u32 = 32;
/// In ROM the gap after an object is as large as the object, up to this.
const MAX_ROM_GAP_BYTES: u32 = 8 << 10;
/// The size of something that cannot be used, so that an index into it still meets its fault.
const SPOILED_BYTES: u32 = 1 << 10;

impl Program {
    /// The address of what `reference`, which is in `unit`, refers to.
    pub(super) fn resolve(&mut self, unit: UnitId, reference: &Reference) -> u32 {
        let address = self.place_target(unit, reference);
        self.finish_variables();
        address
    }

    /// The address of a name that is not `static`, if something defines it.
    pub(super) fn resolve_name(&mut self, name: &str) -> Option<u32> {
        let address = self.place_name(name, None);
        self.finish_variables();
        address.filter(|&address| self.is_defined(address))
    }

    /// Whether `address` is more than what an undefined name was given.
    pub(super) fn is_defined(&self, address: u32) -> bool {
        self.objects
            .get(&address)
            .is_none_or(|object| object.fault.is_none() || object.definition.is_some())
    }

    fn place_target(&mut self, unit: UnitId, reference: &Reference) -> u32 {
        match &reference.target {
            Target::Own(id) => self.place_definition(unit, *id, 0),
            Target::Literal(bytes) => self.place_literal(bytes, unit, reference.span),
            Target::External(name) => self.place_name(name, Some(unit)).unwrap_or_else(|| {
                self.place_undefined(name, Some(self.modules.get(unit).map.locate(reference.span)))
            }),
        }
    }

    fn place_name(&mut self, name: &str, user: Option<UnitId>) -> Option<u32> {
        let word = Word::of(name);
        if let Some(&address) = self.by_name.get(&word) {
            return Some(address);
        }
        let is_native = self.natives.contains_key(&word);
        let address = match (!is_native).then(|| self.modules.export(name, user)).flatten() {
            Some((unit, id)) => self.place_definition(unit, id, 0),
            None if is_native || Intrinsic::named(name).is_some() => {
                self.place_function(name.into(), None)
            }
            None => return None,
        };
        self.by_name.insert(word, address);
        Some(address)
    }

    fn place_undefined(&mut self, name: &str, location: Option<Location>) -> u32 {
        let undefined = || {
            let message = match self
                .modules
                .definer(name)
                .and_then(|unit| self.sources().paths()[unit].file_name())
            {
                Some(file) => {
                    format!("`{name}` is `static`, so only {} can use it", file.display())
                }
                None => format!("`{name}` is not defined"),
            };
            Fault::new(FaultKind::Undefined, message).at(location)
        };
        let fault = self.modules.mistake_in(name).unwrap_or_else(undefined);
        let address = self.place_spoiled(name.into(), None, fault);
        self.by_name.insert(Word::of(name), address);
        address
    }

    /// A variable gets `spare` more bytes after it.
    pub(super) fn place_definition(&mut self, unit: UnitId, id: DefinitionId, spare: u32) -> u32 {
        if let Some(&address) = self.by_definition.get(&(unit, id)) {
            return address;
        }
        let module = self.modules.get(unit).clone();
        let (definition, name, aliased) = {
            let own = module.unit();
            let definition = own.definition(id).clone();
            let name: Arc<str> =
                definition.name.map_or("a compound literal".into(), |name| own.spell(name).into());
            let target = if let DefinitionKind::Alias(target) = definition.kind {
                own.definition_named(target)
            } else {
                None
            };
            (
                definition,
                name,
                target.filter(|&target| {
                    !matches!(own.definition(target).kind, DefinitionKind::Alias(_))
                }),
            )
        };
        let at = Some((unit, definition.span));
        let address = match (&definition.kind, aliased) {
            (DefinitionKind::Function { .. }, _) => self.place_function(name, Some((unit, id))),
            (_, Some(target)) => self.place_definition(unit, target, spare),
            (DefinitionKind::Alias(_), None) => {
                let problem = Problem::new(
                    definition.span,
                    "this file does not define what this is an alias of",
                );
                self.place_spoiled(name, at, module.fault(FaultKind::Source, &problem))
            }
            _ => {
                let object = Object { name: name.clone(), size: 0, definition: at, fault: None };
                let image = module
                    .image(id, &self.modules.assets)
                    .map_err(|problem| module.fault(FaultKind::Source, &problem));
                let placed = image.and_then(|image| match definition.is_const {
                    true => self.place_constant(object, &image, unit, definition.alignment),
                    false => self.place_variable(object, &image, unit, definition.alignment, spare),
                });
                placed.unwrap_or_else(|fault| self.place_spoiled(name, at, fault))
            }
        };
        self.by_definition.insert((unit, id), address);
        address
    }

    fn place_literal(&mut self, literal: &Bytes, unit: UnitId, span: Span) -> u32 {
        if let Some(&address) = self.by_literal.get(literal) {
            return address;
        }
        let (name, bytes) = match literal {
            Bytes::String(bytes) => ("a string".into(), Ok(bytes.clone())),
            Bytes::Asset(call) => (call.name.as_str().into(), self.load_asset(call, unit, span)),
        };
        let object = Object { name, size: 0, definition: Some((unit, span)), fault: None };
        let placed = bytes.and_then(|bytes| self.place_bytes(object.clone(), &bytes, 4));
        let address = placed
            .unwrap_or_else(|fault| self.place_spoiled(object.name, object.definition, fault));
        self.by_literal.insert(literal.clone(), address);
        address
    }

    fn load_asset(&self, call: &AssetCall, unit: UnitId, span: Span) -> Result<Arc<[u8]>, Fault> {
        let fault = |why| self.modules.get(unit).fault(FaultKind::Asset, &Problem::new(span, why));
        self.modules.assets.load(call).map_err(fault)
    }

    /// The bytes of an image whose size only its asset can tell.
    fn whole_asset(&self, image: &Image, unit: UnitId) -> Result<Option<Arc<[u8]>>, Fault> {
        match (image.size, &image.patches[..]) {
            (None, [(_, _, Patch::Asset(call, span))]) => {
                self.load_asset(call, unit, *span).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn place_constant(
        &mut self,
        object: Object,
        image: &Image,
        unit: UnitId,
        alignment: u32,
    ) -> Result<u32, Fault> {
        if let Some(bytes) = self.whole_asset(image, unit)? {
            return self.place_bytes(object, &bytes, alignment);
        }
        let address =
            self.allocate_rom(Object { size: image.size.unwrap_or(0), ..object }, alignment)?;
        self.write_image(address, image, unit);
        Ok(address)
    }

    pub(super) fn place_bytes(
        &mut self,
        object: Object,
        bytes: &[u8],
        alignment: u32,
    ) -> Result<u32, Fault> {
        let address = self.allocate_rom(
            Object { size: bytes.len().try_into().unwrap_or(u32::MAX), ..object },
            alignment,
        )?;
        self.rom.write(address, bytes);
        Ok(address)
    }

    fn write_image(&mut self, address: u32, image: &Image, unit: UnitId) {
        self.rom.write(address, &image.bytes);
        for (offset, size, patch) in &image.patches {
            self.rom.defer(
                address + offset..address + offset + size,
                Pending::Patch(unit, patch.clone()),
            );
        }
    }

    /// With no room left even for this, the address is one at which nothing can be called or written.
    pub(super) fn place_spoiled(
        &mut self,
        name: Arc<str>,
        definition: Option<(UnitId, Span)>,
        fault: Fault,
    ) -> u32 {
        let fault = Arc::new(fault);
        let object = Object { name, size: SPOILED_BYTES, definition, fault: Some(fault.clone()) };
        let Ok(address) = self.allocate_rom(object, 4) else { return self.options.rom.end - 1 };
        self.rom.defer(address..address + SPOILED_BYTES, Pending::Fault(fault));
        address
    }

    fn allocate_rom(&mut self, object: Object, alignment: u32) -> Result<u32, Fault> {
        let gap = object.size.min(MAX_ROM_GAP_BYTES);
        let room = self.allocate(self.rom.end()..self.options.rom.end, object, alignment, gap)?;
        self.rom.grow_to(room.end);
        Ok(room.start)
    }

    pub(super) fn allocate_ram(
        &mut self,
        object: Object,
        alignment: u32,
        spare: u32,
    ) -> Result<u32, Fault> {
        let room = self.allocate(self.ram_end..self.options.ram.end, object, alignment, spare)?;
        self.ram_end = room.end;
        Ok(room.start)
    }

    /// Puts `object` at the start of `free`, and gives its address with the end of its gap.
    fn allocate(
        &mut self,
        free: Range<u32>,
        object: Object,
        alignment: u32,
        spare: u32,
    ) -> Result<Range<u32>, Fault> {
        let start = (u64::from(free.start) + u64::from(GAP_BYTES))
            .next_multiple_of(alignment.max(4).into());
        let end = start + u64::from(object.size) + u64::from(spare.max(GAP_BYTES));
        if end > free.end.into() {
            let location =
                object.definition.map(|(unit, span)| self.modules.get(unit).map.locate(span));
            let message =
                format!("there is no room for the {} bytes of `{}`", object.size, object.name);
            return Err(Fault::new(FaultKind::OutOfMemory, message).at(location));
        }
        self.objects.insert(start as u32, object);
        Ok(start as u32..end as u32)
    }

    /// RAM is read without checks, so a variable with a mistake anywhere in it is spoiled whole.
    fn place_variable(
        &mut self,
        object: Object,
        image: &Image,
        unit: UnitId,
        alignment: u32,
        spare: u32,
    ) -> Result<u32, Fault> {
        let whole = self.whole_asset(image, unit)?;
        let size = whole.as_ref().map_or(image.size.unwrap_or(0), |bytes| bytes.len() as u32);
        let (mut contents, mut pointers) = (Vec::new(), Vec::new());
        match whole {
            Some(bytes) => contents.push((0, bytes)),
            None => self.flatten(image, 0, unit, &mut contents, &mut pointers)?,
        }
        let address = self.allocate_ram(Object { size, ..object }, alignment, spare)?;
        self.ram_contents
            .extend(contents.into_iter().map(|(offset, bytes)| (address + offset, bytes)));
        let pointers = pointers
            .into_iter()
            .map(|(offset, reference, added)| (address + offset, unit, reference, added));
        self.ram_pointers.extend(pointers);
        Ok(address)
    }

    /// Works out all of `image` but its pointers, which may lead back to it.
    fn flatten(
        &self,
        image: &Image,
        start: u32,
        unit: UnitId,
        contents: &mut Vec<(u32, Arc<[u8]>)>,
        pointers: &mut Vec<(u32, Reference, u32)>,
    ) -> Result<(), Fault> {
        let module = self.modules.get(unit);
        contents.extend(
            image
                .bytes
                .iter()
                .any(|&byte| byte != 0)
                .then(|| (start, image.bytes.as_slice().into())),
        );
        for (offset, size, patch) in &image.patches {
            match patch {
                Patch::Pointer(reference, added) => {
                    pointers.push((start + offset, reference.clone(), *added))
                }
                Patch::Asset(call, span) => {
                    let bytes = self.load_asset(call, unit, *span)?;
                    contents
                        .push((start + offset, bytes[..bytes.len().min(*size as usize)].into()));
                }
                Patch::Row(row) => {
                    let image = module.row_image(row, *size, &self.modules.assets);
                    self.flatten(image, start + offset, unit, contents, pointers)?;
                }
                Patch::Error(problem) => return Err(module.fault(FaultKind::Source, problem)),
            }
        }
        Ok(())
    }

    /// Fills in the pointers of the variables that have been placed, which may place more.
    pub(super) fn finish_variables(&mut self) {
        while let Some((address, unit, reference, added)) = self.ram_pointers.pop() {
            let pointer = self.place_target(unit, &reference).wrapping_add(added);
            self.ram_contents.push((address, pointer.to_le_bytes().into()));
        }
    }

    /// Works out the parts of ROM in `range`, so that it can be read.
    pub(crate) fn prepare_rom(&mut self, range: Range<u32>) -> Result<(), Fault> {
        while let Some((part, pending)) = self.rom.first_pending(range.clone()) {
            if let Pending::Fault(fault) = pending {
                return Err((**fault).clone());
            } else if let Some(pending) = self.rom.take(part.start)
                && let Err(fault) = self.work_out(pending, part.clone())
            {
                self.rom.defer(part, Pending::Fault(Arc::new(fault)));
            }
        }
        Ok(())
    }

    fn work_out(&mut self, pending: Pending, part: Range<u32>) -> Result<(), Fault> {
        let modules = self.modules.clone();
        match pending {
            Pending::Fault(fault) => return Err((*fault).clone()),
            Pending::Relocation(relocation) => {
                let (name, added, location) = &*relocation;
                let address = self
                    .place_name(name, None)
                    .unwrap_or_else(|| self.place_undefined(name, location.clone()));
                self.finish_variables();
                self.rom.write(part.start, &address.wrapping_add_signed(*added).to_le_bytes());
            }
            Pending::Patch(unit, Patch::Pointer(reference, added)) => {
                let address = self.resolve(unit, &reference);
                self.rom.write(part.start, &address.wrapping_add(added).to_le_bytes());
            }
            Pending::Patch(unit, Patch::Asset(call, span)) => {
                let bytes = self.load_asset(&call, unit, span)?;
                self.rom.write(part.start, &bytes[..bytes.len().min(part.len())]);
            }
            Pending::Patch(unit, Patch::Row(row)) => {
                self.write_image(
                    part.start,
                    modules.get(unit).row_image(&row, part.len() as u32, &modules.assets),
                    unit,
                );
            }
            Pending::Patch(unit, Patch::Error(problem)) => {
                return Err(modules.get(unit).fault(FaultKind::Source, &problem));
            }
        }
        Ok(())
    }

    /// The object that holds `address`, with its start.
    pub(super) fn object_at(&self, address: u32) -> Option<(u32, &Object)> {
        let (&start, object) = self.objects.range(..=address).next_back()?;
        (address - start < object.size.max(1)).then_some((start, object))
    }

    /// What is wrong with a write to `address`, which is in ROM or in a part of RAM that is not in use.
    pub(crate) fn bad_write(&self, address: u32) -> Fault {
        match self.object_at(address) {
            Some((_, Object { fault: Some(fault), .. })) => (**fault).clone(),
            Some((_, Object { name, .. })) if self.options.rom.contains(&address) => Fault::new(
                FaultKind::StrayWrite,
                format!("this writes to `{name}`, which is read-only"),
            ),
            _ => Fault::stray_write(address),
        }
    }
}
