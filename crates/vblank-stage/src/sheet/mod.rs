//! What Aseprite files and JSON sheets have in common, and the reader of JSON sheets.
// The module `aseprite` makes tags and slices public.
#![cfg_attr(not(feature = "aseprite"), allow(dead_code, unreachable_pub))]

pub(crate) mod json;
mod slice;
mod tag;

pub(crate) use self::tag::NestedTags;
pub use self::{
    slice::{Slice, SliceKey},
    tag::{Direction, Tag},
};
