//! From the initialiser of an object to its bytes.

use std::sync::{Arc, OnceLock};

use vblank_c::tree::{Address, Base, Bytes, Constant, Global, Init, Initializer};
use vblank_c::{BitField, IntType, Linkage, Number, Problem, Type, Unit};

use crate::bytecode::{Image, Patch, Reference, Row, Target, bits_of};

/// Bytes in an object that has an initialiser.
const MAX_IMAGE_BYTES: u32 = 32 << 20;

/// What a use of `global` in `unit` is linked to.
pub(super) fn target(unit: &Unit, global: Global) -> Target {
    let name = match global {
        Global::Private(id) => return Target::Own(id),
        Global::Named(name) => name,
    };
    match unit.definition_named(name.word).map(|id| (id, unit.definition(id))) {
        Some((id, own)) if own.linkage != Linkage::External || own.is_inline => Target::Own(id),
        _ => Target::External(unit.spell(name).into()),
    }
}

pub(crate) fn target_of(unit: &Unit, base: &Base) -> Target {
    match base {
        Base::Global(global) => target(unit, *global),
        Base::Undeclared(name) => Target::External(name.clone()),
        Base::Bytes(bytes) => Target::Literal(bytes.clone()),
    }
}

pub(crate) fn image(unit: &Unit, initializer: &Initializer) -> Result<Image, Problem> {
    let mut builder = Builder { unit, image: Image::default(), end: 0 };
    let size = unit.types().size(initializer.ty);
    if let (None, Init::Bytes(Bytes::Asset(call))) = (size, &initializer.init) {
        builder.image.patches.push((0, 0, Patch::Asset(call.clone(), initializer.span)));
        return Ok(builder.image);
    }
    builder.write(initializer, 0, None)?;
    // A flexible array at the end of a struct makes the object larger than its type.
    Ok(Image { size: Some(builder.end), ..builder.image })
}

struct Builder<'u> {
    unit: &'u Unit,
    image: Image,
    /// Where the part that reaches furthest ends.
    end: u32,
}

impl Builder<'_> {
    fn write(
        &mut self,
        initializer: &Initializer,
        offset: u32,
        bit_field: Option<BitField>,
    ) -> Result<(), Problem> {
        let (&Initializer { ty, span, .. }, types) = (initializer, self.unit.types());
        let sizeless = || Problem::new(span, "the size of this is not known");
        let size = match (types.size(ty), &initializer.init) {
            _ if let Some(field) = bit_field => field.bytes.into(),
            (Some(size), _) => size,
            (None, Init::Bytes(Bytes::String(bytes))) => bytes.len() as u32,
            (None, Init::Elements(_)) if matches!(ty, Type::Array(_, None)) => 0,
            (None, _) => return Err(sizeless()),
        };
        if offset.saturating_add(size) > MAX_IMAGE_BYTES {
            let limit = MAX_IMAGE_BYTES >> 20;
            return Err(Problem::new(
                span,
                format!("this has more than {limit} MiB, which is the limit"),
            ));
        } else if bit_field.is_none() {
            self.end = self.end.max(offset + size);
        }
        let patch = match &initializer.init {
            Init::Zero | Init::Elements(_) | Init::Members(_) => {
                return initializer.parts().try_for_each(|(index, part)| {
                    let (own, bit_field) = types.position(ty, index).ok_or_else(sizeless)?;
                    self.write(part, offset.saturating_add(own), bit_field)
                });
            }
            Init::Bytes(Bytes::String(bytes)) => {
                let len = bytes.len().min(size as usize);
                self.bytes_at(offset, len).copy_from_slice(&bytes[..len]);
                return Ok(());
            }
            Init::Value(Ok(Constant::Number(number))) => {
                self.number(ty.convert(*number).ok_or_else(sizeless)?, offset, size, bit_field);
                return Ok(());
            }
            Init::Value(Ok(Constant::Address(_))) if ty == Type::Bool => {
                self.number(Number::integer(1, IntType::INT), offset, size, bit_field);
                return Ok(());
            }
            Init::Value(Ok(Constant::Address(Address { base, offset: added })))
                if size == 4 && bit_field.is_none() =>
            {
                Patch::Pointer(
                    Reference { target: target_of(self.unit, base), span },
                    *added as u32,
                )
            }
            Init::Value(Ok(Constant::Address(_))) => {
                Patch::Error(Problem::new(span, "an address does not fit here"))
            }
            Init::Value(Err(problem)) => Patch::Error((**problem).clone()),
            Init::Bytes(Bytes::Asset(call)) => Patch::Asset(call.clone(), span),
            Init::Deferred(_) => {
                Patch::Row(Arc::new(Row { deferred: initializer.clone(), image: OnceLock::new() }))
            }
        };
        // A mistake in a bit-field spoils only the bytes that hold some of it.
        let (first, last) = bit_field.map_or((0, size), |BitField { shift, bits, .. }| {
            (u32::from(shift / 8), u32::from(shift + bits).div_ceil(8))
        });
        self.image.patches.push((offset + first, last - first, patch));
        Ok(())
    }

    fn number(&mut self, number: Number, offset: u32, size: u32, bit_field: Option<BitField>) {
        let bits = match bit_field {
            Some(BitField { shift, bits, .. }) => {
                (bits_of(number) & u64::MAX >> (64 - bits.max(1))) << shift
            }
            None => bits_of(number),
        };
        for (byte, part) in self.bytes_at(offset, size as usize).iter_mut().zip(bits.to_le_bytes())
        {
            *byte |= part;
        }
    }

    fn bytes_at(&mut self, offset: u32, len: usize) -> &mut [u8] {
        let (bytes, start) = (&mut self.image.bytes, offset as usize);
        bytes.resize(bytes.len().max(start + len), 0);
        &mut bytes[start..start + len]
    }
}
