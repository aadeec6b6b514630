//! Where GCC puts the members of a struct under `-mabi=apcs-gnu`.

use super::table::Types;
use super::ty::{BitField, Member, Record, RecordId, Type};
use crate::number::IntType;
use crate::span::{Problem, Span};
use crate::word::Name;

/// This ABI aligns every struct and union that is not packed to a word, and so pads it to words.
const RECORD_ALIGNMENT: u32 = 4;

/// The attributes `packed` and `aligned`, of a record or of one member.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Packing {
    pub is_packed: bool,
    pub aligned: Option<u32>,
}

/// A member as it is declared.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: Option<Name>,
    pub span: Span,
    pub ty: Type,
    pub bits: Option<u8>,
    pub packing: Packing,
}

impl Types {
    /// Gives a record its body. `limit` is the alignment that `#pragma pack` allows.
    pub(crate) fn define_record(
        &mut self,
        id: RecordId,
        fields: &[Field],
        packing: Packing,
        limit: Option<u32>,
    ) {
        let Record { tag, is_union, .. } = *self.record(id);
        let mut record = Record { tag, is_union, is_defined: true, ..Record::default() };
        let limited = |alignment: u32| alignment.min(limit.unwrap_or(u32::MAX));
        record.alignment = if packing.is_packed { 1 } else { limited(RECORD_ALIGNMENT) };
        // In bits, and only while every size so far is known.
        let mut end = Some(0_u64);
        for (index, field) in fields.iter().enumerate() {
            let is_packed = packing.is_packed || field.packing.is_packed;
            let natural = if is_packed { 1 } else { self.alignment(field.ty) };
            let alignment = limited(natural.max(field.packing.aligned.unwrap_or(1)));
            let size = match field.ty {
                Type::Array(_, None) if index + 1 == fields.len() => Some(0),
                ty => self.size(ty),
            };
            if size.is_none() && record.problem.is_none() {
                record.problem =
                    Some(Problem::new(field.span, "the size of this member is not known"));
            }
            let start = if is_union { Some(0) } else { end };
            let start = start.map(|start| match field.bits {
                Some(_) => self.place_bit_field(field, start, is_packed || limit.is_some(), limit),
                None => start.next_multiple_of(u64::from(alignment) * 8),
            });
            let width = field.bits.map(u64::from).or(size.map(|bytes| u64::from(bytes) * 8));
            end = end.zip(start.zip(width)).map(|(end, (start, width))| end.max(start + width));
            if field.name.is_some() || matches!(field.ty, Type::Record(_)) {
                // Under `#pragma pack`, even a packed bit-field aligns its record as its type would.
                let forced = field.bits.and(limit).map_or(1, |_| limited(self.alignment(field.ty)));
                record.alignment = record.alignment.max(alignment).max(forced);
                record.members.push(self.member(field, start, alignment));
            }
        }
        record.alignment = record.alignment.max(packing.aligned.unwrap_or(1));
        let bytes = end.map(|bits| bits.div_ceil(8).next_multiple_of(record.alignment.into()));
        record.size = bytes.and_then(|bytes| bytes.try_into().ok());
        self.replace_record(id, record);
    }

    /// Marks a record as one whose body could not be read.
    pub(crate) fn spoil_record(&mut self, id: RecordId, problem: Problem) {
        let record = Record { is_defined: true, problem: Some(problem), ..self.record(id).clone() };
        self.replace_record(id, record);
    }

    /// The first bit of a bit-field that may start at `start`.
    fn place_bit_field(
        &self,
        field: &Field,
        start: u64,
        is_packed: bool,
        limit: Option<u32>,
    ) -> u64 {
        let asked = field.packing.aligned.map(|bytes| bytes.min(limit.unwrap_or(bytes)));
        let start = start.next_multiple_of(asked.map_or(1, |bytes| u64::from(bytes) * 8));
        let (unit, bits) = (u64::from(self.alignment(field.ty)) * 8, field.bits.unwrap_or(0));
        let room = u64::from(self.size(field.ty).unwrap_or(4)) * 8 - start % unit;
        let straddles = !is_packed && u64::from(bits) > room;
        if bits == 0 || straddles { start.next_multiple_of(unit) } else { start }
    }

    fn member(&self, field: &Field, start: Option<u64>, alignment: u32) -> Member {
        let (name, mut ty, mut offset) = (field.name, field.ty, start.map(|bit| bit / 8));
        if let (Type::Integer(declared), Some(bits)) = (ty, field.bits) {
            ty = Type::Integer(IntType { bits, ..declared });
        }
        let bit_field = field.bits.zip(start).map(|(bits, start)| {
            let mut bytes = u64::from(self.size(field.ty).unwrap_or(4));
            let mut shift = start % (u64::from(self.alignment(field.ty)) * 8);
            // A packed field is reached through its own bytes, and any other through its type.
            if alignment < self.alignment(field.ty) || shift + u64::from(bits) > bytes * 8 {
                shift = start % 8;
                bytes = (shift + u64::from(bits)).div_ceil(8).next_power_of_two().min(8);
            }
            offset = Some((start - shift) / 8);
            BitField { bytes: bytes as u8, shift: shift as u8, bits }
        });
        let offset = offset.and_then(|offset| offset.try_into().ok());
        Member { name, ty, offset, bit_field, alignment }
    }
}
