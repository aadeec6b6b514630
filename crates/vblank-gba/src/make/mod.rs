//! As much of GNU make as it takes to learn a project's defines and how its art is converted.
//! No command is ever run.

mod makefile;
mod reader;
mod variables;

pub(crate) use makefile::Makefile;
