//! Types as the host sees them.

use vblank_c::{BitField, Type, Unit};

/// Records and arrays inside one another. Anything deeper is [`LayoutKind::Opaque`].
const MAX_DEPTH: usize = 16;
/// Fields in one layout. Any more are [`LayoutKind::Opaque`].
const MAX_FIELDS: usize = 100_000;

/// Where an object or a part of one lies, and what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Its address, or for a type the bytes from the start of the outermost object.
    pub offset: u32,
    /// Its bytes. For a bit-field, those of the integer that holds it.
    pub size: u32,
    /// What it holds.
    pub kind: LayoutKind,
}

/// What a [`Layout`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayoutKind {
    /// An integer, an enum or a bit-field.
    Integer {
        /// Whether it holds negative values.
        signed: bool,
        /// The number of its lowest bit.
        shift: u8,
        /// Its width.
        bits: u8,
    },
    /// A pointer to an object or a function.
    Pointer,
    /// A `float` or a `double`.
    Float,
    /// An array.
    Array {
        /// Its first element.
        element: Box<Layout>,
        /// Its length, or 0 if that is not known.
        len: u32,
    },
    /// A struct or a union. The members of its nameless members count as its own.
    Record(Vec<(String, Layout)>),
    /// Anything else.
    Opaque,
}

impl Layout {
    /// The member at a path such as `oam.x`.
    pub fn field(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |holder, name| match &holder.kind {
            LayoutKind::Record(fields) => {
                fields.iter().find(|(own, _)| own == name).map(|(_, field)| field)
            }
            _ => None,
        })
    }

    /// The element of an array at `index`.
    pub fn element(&self, index: u32) -> Option<Self> {
        let LayoutKind::Array { element, len } = &self.kind else { return None };
        let mut element = (index < *len || *len == 0).then(|| (**element).clone())?;
        element.advance(index.checked_mul(element.size)?);
        Some(element)
    }

    fn advance(&mut self, bytes: u32) {
        self.offset = self.offset.wrapping_add(bytes);
        match &mut self.kind {
            LayoutKind::Array { element, .. } => element.advance(bytes),
            LayoutKind::Record(fields) => {
                fields.iter_mut().for_each(|(_, field)| field.advance(bytes))
            }
            _ => {}
        }
    }

    pub(crate) fn of(unit: &Unit, ty: Type, bit_field: Option<BitField>) -> Self {
        Builder { unit, fields: 0 }.layout(ty, 0, bit_field, 0)
    }

    pub(crate) fn at(mut self, address: u32) -> Self {
        self.advance(address);
        self
    }
}

struct Builder<'u> {
    unit: &'u Unit,
    fields: usize,
}

impl Builder<'_> {
    fn layout(
        &mut self,
        ty: Type,
        offset: u32,
        bit_field: Option<BitField>,
        depth: usize,
    ) -> Layout {
        let types = self.unit.types();
        let size = bit_field.map_or(types.size(ty).unwrap_or(0), |field| field.bytes.into());
        self.fields += 1;
        let kind = match ty {
            _ if depth > MAX_DEPTH || self.fields > MAX_FIELDS => LayoutKind::Opaque,
            Type::Pointer(_) => LayoutKind::Pointer,
            Type::Float | Type::Double => LayoutKind::Float,
            Type::Bool | Type::Integer(_) => {
                let (shift, bits) =
                    bit_field.map_or((0, size as u8 * 8), |field| (field.shift, field.bits));
                LayoutKind::Integer {
                    signed: ty.as_integer().is_some_and(|ty| ty.signed),
                    shift,
                    bits,
                }
            }
            Type::Array(_, len) => {
                let element =
                    self.layout(types.inner(ty).unwrap_or(Type::Unknown), offset, None, depth + 1);
                LayoutKind::Array { element: Box::new(element), len: len.unwrap_or(0) }
            }
            Type::Record(id) if types.record(id).is_defined => {
                let mut fields = Vec::new();
                for member in &types.record(id).members {
                    let Some(own) = member.offset else { break };
                    match (
                        member.name,
                        self.layout(
                            member.ty,
                            offset.wrapping_add(own),
                            member.bit_field,
                            depth + 1,
                        ),
                    ) {
                        (Some(name), field) => fields.push((self.unit.spell(name).into(), field)),
                        (None, Layout { kind: LayoutKind::Record(inner), .. }) => {
                            fields.extend(inner)
                        }
                        (None, _) => {}
                    }
                }
                LayoutKind::Record(fields)
            }
            _ => LayoutKind::Opaque,
        };
        Layout { offset, size, kind }
    }
}
