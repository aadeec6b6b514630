//! The crate as its users call it.

mod art;
mod checks;
mod commands;
mod ease;
mod gcc;
mod reading;
mod support;
