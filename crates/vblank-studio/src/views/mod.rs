//! What is drawn, one file for each part of the window.

mod chooser;
mod controls;
mod dialogs;
mod ease;
mod entries;
mod icons;
mod inspector;
mod keys;
mod menu;
mod panels;
mod selection;
mod source;
mod theme;
mod timeline;
mod transport;
mod viewport;

pub(crate) use dialogs::{Answer, Dialog};
pub(crate) use menu::Request;
pub(crate) use panels::Panels;
pub(crate) use theme::apply_theme;
