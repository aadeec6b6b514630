//! C's types, laid out as the 32-bit ARM APCS does.

use std::sync::Arc;

use crate::number::Width;
use crate::word::{Word, WordMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    /// Named by something that is not declared.
    Unknown,
    Void,
    Bool,
    Integer(Width),
    Float,
    Double,
    Function,
    Pointer(Inner),
    Array(Inner, Option<u32>),
    Record(RecordId),
}

/// The type that an array holds or a pointer points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Inner(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RecordId(u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub tag: Word,
    pub is_union: bool,
    /// Empty until it is defined.
    pub members: Vec<Member>,
    size: Option<u32>,
    /// It is of interest itself.
    wanted: bool,
    /// One of its members is of interest.
    holds_wanted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// `None` for a nameless struct or union, whose members count as its holder's.
    pub name: Option<Word>,
    /// A bit-field is an integer of its own width.
    pub ty: Type,
    /// Bits from the start of the record, if the sizes before it are known.
    pub offset: Option<u64>,
}

/// A member as it is declared.
pub(super) struct Field {
    pub name: Option<Word>,
    pub ty: Type,
    pub bits: Option<u8>,
}

/// What is known of a type that other types are derived from.
#[derive(Clone, Copy)]
struct Summary {
    ty: Type,
    size: Option<u32>,
    /// What is left once arrays and pointers are taken away.
    record: Option<RecordId>,
    pointers: u8,
}

#[derive(Clone, Default)]
pub(super) struct Types {
    inner: Vec<Summary>,
    records: Vec<Arc<Record>>,
    tags: WordMap<RecordId>,
}

impl Types {
    pub(super) fn pointer_to(&mut self, ty: Type) -> Type {
        Type::Pointer(self.store(ty))
    }

    pub(super) fn array_of(&mut self, ty: Type, len: Option<u32>) -> Type {
        Type::Array(self.store(ty), len)
    }

    fn store(&mut self, ty: Type) -> Inner {
        let (record, pointers) = self.core(ty);
        self.inner.push(Summary { ty, size: self.size(ty), record, pointers });
        Inner(self.inner.len() as u32 - 1)
    }

    pub(super) fn inner(&self, inner: Inner) -> Type {
        self.inner[inner.0 as usize].ty
    }

    pub(super) fn record(&self, id: RecordId) -> &Record {
        &self.records[id.0 as usize]
    }

    /// The struct or union with this tag, which is declared if it is new or has no tag.
    pub(super) fn tagged(
        &mut self,
        tag: Option<Word>,
        is_union: bool,
        wanted: &[Word],
    ) -> RecordId {
        let fresh = RecordId(self.records.len() as u32);
        let id = tag.map_or(fresh, |tag| *self.tags.entry(tag).or_insert(fresh));
        if id == fresh {
            let (tag, wanted) =
                (tag.unwrap_or_default(), tag.is_some_and(|tag| wanted.contains(&tag)));
            self.records.push(Arc::new(Record { tag, is_union, wanted, ..Record::default() }));
        }
        id
    }

    pub(super) fn define(&mut self, id: RecordId, is_union: bool, fields: &[Field]) {
        let mut record = Record { is_union, members: Vec::new(), ..self.record(id).clone() };
        let mut end = Some(0_u64);
        for &Field { name, ty, bits } in fields {
            let whole = self.size(ty).map(|bytes| u64::from(bytes) * 8);
            let width = bits.map(u64::from).or(whole);
            let start = if is_union { Some(0) } else { end };
            let alignment = self.alignment(ty) * 8;
            let offset = start.zip(width).map(|(start, width)| {
                let fits = bits.is_some() && width > 0 && start % alignment + width <= alignment;
                if fits { start } else { start.next_multiple_of(alignment) }
            });
            end = end.zip(offset.zip(width)).map(|(end, (offset, width))| end.max(offset + width));
            let ty = match (ty, bits) {
                (Type::Integer(width), Some(bits)) => Type::Integer(Width { bits, ..width }),
                _ => ty,
            };
            if name.is_some() || matches!(ty, Type::Record(_)) {
                record.holds_wanted |= self.is_wanted(ty);
                record.members.push(Member { name, ty, offset });
            }
        }
        // This ABI rounds every struct and union up to whole words.
        record.size = end.and_then(|bits| u32::try_from(bits.div_ceil(32) * 4).ok());
        self.records[id.0 as usize] = Arc::new(record);
    }

    pub(super) fn size(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Unknown => None,
            Type::Void | Type::Bool | Type::Function => Some(1),
            Type::Integer(width) => Some(u32::from(width.bits).div_ceil(8)),
            Type::Float | Type::Pointer(_) => Some(4),
            Type::Double => Some(8),
            Type::Array(inner, len) => self.inner[inner.0 as usize].size?.checked_mul(len?),
            Type::Record(id) => self.record(id).size,
        }
    }

    fn alignment(&self, ty: Type) -> u64 {
        let scalar = if let Type::Array(inner, _) = ty { self.inner(inner) } else { ty };
        self.size(scalar).map_or(4, |size| 1 << size.trailing_zeros().min(2))
    }

    /// The record that is left once arrays and pointers are taken away, and how many pointers were.
    pub(super) fn core(&self, ty: Type) -> (Option<RecordId>, u8) {
        match ty {
            Type::Record(id) => (Some(id), 0),
            Type::Pointer(inner) | Type::Array(inner, _) => {
                let Summary { record, pointers, .. } = self.inner[inner.0 as usize];
                (record, pointers.saturating_add(matches!(ty, Type::Pointer(_)).into()))
            }
            _ => (None, 0),
        }
    }

    pub(super) fn is_wanted(&self, ty: Type) -> bool {
        let (Some(id), pointers) = self.core(ty) else { return false };
        let record = self.record(id);
        record.wanted || record.holds_wanted && pointers == 0
    }

    /// The indices that lead to a member, through any nameless members on the way.
    pub(super) fn path_to(&self, id: RecordId, name: Word) -> Option<Vec<u32>> {
        let mut unsearched = vec![(id, Vec::new())];
        // A record that holds itself is not C, but nothing here refuses it.
        for _ in 0..crate::limits::NESTING {
            let (id, path) = unsearched.pop()?;
            for (index, member) in (0..).zip(&self.record(id).members) {
                match (member.name, member.ty) {
                    (Some(own), _) if own == name => return Some([&path[..], &[index]].concat()),
                    (None, Type::Record(id)) => {
                        unsearched.push((id, [&path[..], &[index]].concat()))
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// The type of element or member number `index`, if `ty` has one.
    pub(super) fn part(&self, ty: Type, index: u32) -> Option<Type> {
        match ty {
            Type::Array(inner, len) => len.is_none_or(|len| index < len).then(|| self.inner(inner)),
            Type::Record(id) => Some(self.record(id).members.get(index as usize)?.ty),
            _ => None,
        }
    }
}
