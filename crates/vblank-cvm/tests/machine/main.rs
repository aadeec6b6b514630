//! The compiler and the machine, through the API that a host has.

mod faults;
mod host;
mod language;
mod linking;
mod support;
