//! What is drawn, one file for each part of the window.

mod controls;
mod dialogs;
mod ease;
mod entries;
mod focus;
mod icons;
mod inspector;
mod keys;
mod menu;
mod source;
mod theme;
mod timeline;
mod transport;
mod viewport;
mod workbench;

pub(crate) use dialogs::{Answer, Dialog};
pub(crate) use menu::Request;
pub(crate) use theme::dress;
pub(crate) use workbench::Workbench;
