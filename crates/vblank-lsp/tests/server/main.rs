//! The server, as an editor drives it.

mod editor;
mod every_language;
mod stage;
