//! C's types, laid out as the 32-bit ARM APCS does.

mod layout;
mod table;
mod ty;

pub(crate) use layout::{Field, Packing};
pub use table::Types;
pub(crate) use ty::UnparsedParameters;
pub use ty::{
    BitField, InnerId, Member, Parameter, Record, RecordId, Signature, SignatureId, Type,
};
