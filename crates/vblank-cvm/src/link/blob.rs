//! What the host adds to a program: assembled data, and the variables of a linker script.

use std::sync::Arc;

use vblank_c::Word;
use vblank_core::Location;

use super::program::{Object, Pending, Program};
use crate::fault::{Fault, FaultKind};

/// Read-only data that does not come from C, such as an assembled script.
#[derive(Clone, Debug, Default)]
pub struct Blob {
    /// What messages call it.
    pub name: String,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// The names that it defines, each with its offset.
    pub labels: Vec<(String, u32)>,
    /// The pointers in it.
    pub relocations: Vec<Relocation>,
}

/// Four bytes of a [`Blob`], at any alignment, that hold the address of a label or of a C name.
#[derive(Clone, Debug)]
pub struct Relocation {
    /// Where in the blob they are.
    pub offset: u32,
    /// The name.
    pub symbol: String,
    /// What is added to its address.
    pub addend: i32,
    /// Where it is written, in case nothing defines it.
    pub location: Option<Location>,
}

impl Program {
    /// Puts `blob` in ROM, and gives its address. Its pointers are linked when they are first read.
    pub fn add_blob(&mut self, blob: Blob) -> Result<u32, Fault> {
        let size = blob.bytes.len() as u32;
        let mut ends = blob.relocations.iter().map(|own| own.offset.saturating_add(4));
        if ends.any(|end| end > size) || blob.labels.iter().any(|&(_, offset)| offset > size) {
            return Err(Fault::new(
                FaultKind::Host,
                format!("`{}` has a label or a pointer outside it", blob.name),
            ));
        }
        let object = Object { name: blob.name.into(), size, definition: None, fault: None };
        let address = self.place_bytes(object, &blob.bytes, 4)?;
        self.rom.watch(address..address + size);
        for Relocation { offset, symbol, addend, location } in blob.relocations {
            let relocation = Pending::Relocation(Arc::new((symbol, addend, location)));
            self.rom.defer(address + offset..address + offset + 4, relocation);
        }
        self.by_name
            .extend(blob.labels.iter().map(|(name, offset)| (Word::of(name), address + offset)));
        let labels = Arc::make_mut(&mut self.labels);
        labels.extend(blob.labels.into_iter().map(|(name, offset)| (address + offset, name)));
        labels.sort_by_key(|&(address, _)| address);
        Ok(address)
    }

    /// Defines `name` as a variable of zeros, in place of any that C defines. Gives its address.
    pub fn add_variable(&mut self, name: &str, bytes: u32) -> Result<u32, Fault> {
        let object = Object { name: name.into(), size: bytes, definition: None, fault: None };
        let address = self.allocate_ram(object, 4, 0)?;
        self.by_name.insert(Word::of(name), address);
        Ok(address)
    }

    /// Places the variable `name` now, so that [`Host::watched`](crate::Host::watched) hears of each
    /// use of it, and gives its address. It must be small, and not have been placed yet.
    pub fn watch(&mut self, name: &str) -> Option<u32> {
        let (unit, id) = self.modules.export(name, None)?;
        let module = self.modules.get(unit);
        let (size, alignment) = (
            module.image(id, &self.modules.assets).ok()?.size?,
            module.unit().definition(id).alignment,
        );
        let room = (self.options.ram.start + self.options.stack_bytes / 2)
            .saturating_sub(self.stack_floor);
        if size.saturating_add(alignment) > room / 2 || self.by_definition.contains_key(&(unit, id))
        {
            return None;
        }
        let ram_end = std::mem::replace(&mut self.ram_end, self.stack_floor);
        self.place_definition(unit, id, 0);
        self.stack_floor = std::mem::replace(&mut self.ram_end, ram_end);
        self.resolve_name(name)
    }

    /// Places the variable `name` now, with `spare` unused bytes after it, and gives its address.
    ///
    /// Variables are placed in the order of their first use, from the end of the stack on.
    pub fn reserve(&mut self, name: &str, spare: u32) -> Option<u32> {
        if !self.by_name.contains_key(&Word::of(name)) {
            let (unit, id) = self.modules.export(name, None)?;
            self.place_definition(unit, id, spare);
        }
        self.resolve_name(name)
    }
}
