//! The types of one unit.

use std::sync::Arc;

use super::ty::{BitField, InnerId, Record, RecordId, Signature, SignatureId, Type};
use crate::layered::LayeredVec;
use crate::limits::MAX_NESTING;
use crate::word::{Name, Word};

/// A type that others are derived from, with what would otherwise take a walk down to its base.
#[derive(Clone, Copy)]
struct Inner {
    ty: Type,
    size: Option<u32>,
    alignment: u32,
    /// What is left once arrays and pointers are taken away, and how many pointers those are.
    base: Type,
    pointers: u8,
}

/// The table that a unit's [`Type`]s refer to.
#[derive(Clone, Default)]
pub struct Types {
    inner: LayeredVec<Inner>,
    signatures: LayeredVec<Signature>,
    records: Vec<Arc<Record>>,
}

impl Types {
    pub(crate) fn pointer_to(&mut self, ty: Type) -> Type {
        Type::Pointer(self.store(ty))
    }

    pub(crate) fn array_of(&mut self, ty: Type, len: Option<u32>) -> Type {
        Type::Array(self.store(ty), len)
    }

    pub(crate) fn function(&mut self, signature: Signature) -> Type {
        Type::Function(SignatureId(self.signatures.push(signature)))
    }

    /// A new struct or union, as yet without a body.
    pub(crate) fn declare_record(&mut self, tag: Option<Name>, is_union: bool) -> RecordId {
        self.records.push(Arc::new(Record { tag, is_union, ..Record::default() }));
        RecordId(self.records.len() as u32 - 1)
    }

    pub(super) fn replace_record(&mut self, id: RecordId, record: Record) {
        self.records[id.0 as usize] = Arc::new(record);
    }

    fn store(&mut self, ty: Type) -> InnerId {
        let ((base, pointers), size, alignment) =
            (self.base(ty), self.size(ty), self.alignment(ty));
        InnerId(self.inner.push(Inner { ty, size, alignment, base, pointers }))
    }

    /// What an array holds or a pointer points to.
    pub fn inner(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Pointer(id) | Type::Array(id, _) => Some(self.inner[id.0].ty),
            _ => None,
        }
    }

    /// The struct or union that `id` stands for.
    pub fn record(&self, id: RecordId) -> &Record {
        &self.records[id.0 as usize]
    }

    /// The signature of a function.
    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        if let Type::Function(id) = ty { Some(&self.signatures[id.0]) } else { None }
    }

    /// What `sizeof` gives.
    pub fn size(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Unknown => None,
            Type::Void | Type::Bool | Type::Function(_) => Some(1),
            Type::Integer(ty) => Some(u32::from(ty.bits).div_ceil(8).next_power_of_two()),
            Type::Float | Type::Pointer(_) => Some(4),
            Type::Double => Some(8),
            Type::Array(id, len) => self.inner[id.0].size?.checked_mul(len?),
            Type::Record(id) => self.record(id).size,
        }
    }

    /// What `_Alignof` gives. In this ABI no scalar needs more than 4.
    pub fn alignment(&self, ty: Type) -> u32 {
        match ty {
            Type::Array(id, _) => self.inner[id.0].alignment,
            Type::Record(id) => self.record(id).alignment.max(1),
            _ => self.size(ty).unwrap_or(4).min(4),
        }
    }

    /// What is left once arrays and pointers are taken away, and how many pointers those are.
    pub fn base(&self, ty: Type) -> (Type, u8) {
        let (Type::Pointer(id) | Type::Array(id, _)) = ty else { return (ty, 0) };
        let Inner { base, pointers, .. } = self.inner[id.0];
        (base, pointers.saturating_add(ty.is_pointer().into()))
    }

    /// The type of element or member number `index`, if `ty` has one.
    pub fn part(&self, ty: Type, index: u32) -> Option<Type> {
        match ty {
            Type::Array(_, len) => self.inner(ty).filter(|_| len.is_none_or(|len| index < len)),
            Type::Record(id) => Some(self.record(id).members.get(index as usize)?.ty),
            _ => None,
        }
    }

    /// The offset of element or member number `index`, and its bits there if it is a bit-field.
    pub fn position(&self, ty: Type, index: u32) -> Option<(u32, Option<BitField>)> {
        match ty {
            Type::Array(id, _) => Some((self.inner[id.0].size?.checked_mul(index)?, None)),
            Type::Record(id) => {
                let member = self.record(id).members.get(index as usize)?;
                Some((member.offset?, member.bit_field))
            }
            _ => None,
        }
    }

    /// The indices that lead to a member, through any nameless members on the way.
    pub(crate) fn path_to(&self, ty: Type, name: Word) -> Option<Vec<u32>> {
        let mut unsearched = vec![(ty, Vec::new())];
        // A record that is defined again can come to hold itself.
        for _ in 0..MAX_NESTING {
            let (Type::Record(id), mut path) = unsearched.pop()? else { return None };
            for (index, member) in (0..).zip(&self.record(id).members) {
                match member.name {
                    Some(own) if own.word == name => {
                        path.push(index);
                        return Some(path);
                    }
                    Some(_) => {}
                    None => unsearched.push((member.ty, [&path[..], &[index]].concat())),
                }
            }
        }
        None
    }

    /// Whether two types are the same but for qualifiers, parameters and lengths that are not given.
    pub(crate) fn are_compatible(&self, mut a: Type, mut b: Type) -> bool {
        loop {
            (a, b) = match (a, b) {
                (Type::Array(_, Some(m)), Type::Array(_, Some(n))) if m != n => return false,
                (Type::Pointer(a), Type::Pointer(b)) | (Type::Array(a, _), Type::Array(b, _)) => {
                    (self.inner[a.0].ty, self.inner[b.0].ty)
                }
                (Type::Function(a), Type::Function(b)) => {
                    (self.signatures[a.0].result, self.signatures[b.0].result)
                }
                _ => return a == b,
            };
        }
    }

    /// Makes a clone cheap.
    pub(crate) fn share(&mut self) {
        self.inner.share();
        self.signatures.share();
    }
}
