//! From the front end's unit to the objects of interest in it, and their values.

mod definitions;
mod values;

pub(crate) use definitions::{UnknownAssets, read};
