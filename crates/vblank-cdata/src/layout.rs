//! Where the numbers in a struct or a union lie.

use vblank_c::{Type, Word};

/// The size of a struct or a union, and its integers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// What `sizeof` gives.
    pub bytes: u32,
    /// Its own integers, and those of the structs and unions that are its members.
    pub fields: Vec<Field>,
}

/// An integer or a bit-field in a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The member that it is in, unless it is a member itself.
    pub holder: Option<Word>,
    /// Its name.
    pub name: Word,
    /// The number of its lowest bit, with the whole read as one little-endian number.
    pub shift: u32,
    /// Its width.
    pub bits: u32,
    /// Whether it holds negative values.
    pub signed: bool,
}

impl Layout {
    pub(crate) fn of(unit: &vblank_c::Unit, ty: Type) -> Option<Self> {
        let types = unit.types();
        let members = |ty| match ty {
            Type::Record(id) => &types.record(id).members[..],
            _ => &[],
        };
        let name_of =
            |member: &vblank_c::Member| member.name.map(|name| name.word).unwrap_or_default();
        let field = |holder, start: u32, member: &vblank_c::Member| {
            let (shift, bits) = match member.bit_field {
                Some(field) => (field.shift.into(), field.bits.into()),
                None if matches!(member.ty, Type::Bool | Type::Integer(_)) => {
                    (0, types.size(member.ty)? * 8)
                }
                None => return None,
            };
            let shift = start.checked_add(member.offset?)?.checked_mul(8)?.checked_add(shift)?;
            Some(Field {
                holder,
                name: name_of(member),
                shift,
                bits,
                signed: member.ty.as_integer()?.signed,
            })
        };
        let mut fields = Vec::new();
        for member in members(ty) {
            let (holder, start) = (Some(name_of(member)), member.offset?);
            fields.extend(field(None, 0, member));
            fields
                .extend(members(member.ty).iter().filter_map(|inner| field(holder, start, inner)));
        }
        Some(Self { bytes: types.size(ty)?, fields })
    }

    /// The field with this name in the member `holder`, or with `None` among the members themselves.
    pub fn field(&self, holder: Option<Word>, name: Word) -> Option<Field> {
        self.fields.iter().copied().find(|field| (field.holder, field.name) == (holder, name))
    }
}
