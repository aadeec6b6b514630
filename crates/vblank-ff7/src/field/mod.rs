//! What a field is made of, once read: its script, models, floor and exits.

pub(crate) mod background;
mod camera;
mod flow;
mod palettes;
mod script;
mod walkmesh;

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub(crate) use camera::{Camera, Door, MovingLayer, ViewSettings};
pub use palettes::PaletteCommand;
pub(crate) use palettes::{PALETTE_COLORS, PaletteAction, Palettes};
pub use script::{Entity, Script};
pub(crate) use script::{MAX_LINES, name_of};
pub(crate) use walkmesh::Wall;
pub use walkmesh::{Triangle, Walkmesh};
pub(crate) use {
    flow::Piece,
    script::{HEADER_BYTES, SLOTS, VERSION},
};

use crate::{Direction, Platform, Segment};

pub(crate) const MAX_GATEWAYS: usize = 12;
/// Neighbours are signed words.
pub(crate) const MAX_TRIANGLES: usize = i16::MAX as usize;

/// The parts of a field that decide what its scripts do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The machine whose rules it plays by.
    pub platform: Platform,
    /// Entities, code and dialogue.
    pub script: Script,
    /// The model loader's entries, which CHAR hands out in order.
    pub models: Vec<Model>,
    /// The floor.
    pub walkmesh: Walkmesh,
    /// The exits that are in use: at most 12.
    pub gateways: Vec<Gateway>,
    /// The way that the Up key leads.
    pub control: Direction,
    pub(crate) camera: Option<Camera>,
    pub(crate) view: ViewSettings,
    pub(crate) doors: Vec<Door>,
}

impl Field {
    /// A field that has a script and no room.
    pub(crate) fn bare(script: Script) -> Self {
        Self {
            platform: Platform::Pc,
            script,
            models: Vec::new(),
            walkmesh: Walkmesh::default(),
            gateways: Vec::new(),
            control: Direction(128),
            camera: None,
            view: ViewSettings::default(),
            doors: Vec::new(),
        }
    }
}

/// An entry of the model loader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Model {
    /// Its name. PlayStation files have none, so there it is `model` and its index.
    pub name: String,
    /// Whether it is loaded even for a character outside the party. Only the PlayStation cares.
    pub always_loaded: bool,
    /// The entry as the file has it, with its skeleton, lights and animations.
    pub(crate) record: Vec<u8>,
}

/// An exit: a line that leads to another field, and runs no script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Gateway {
    /// Where it lies.
    pub ends: Segment,
    /// Where it leads.
    pub destination: Destination,
}

/// Where the player arrives after leaving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Destination {
    /// The field's index in `maplist`.
    pub field: u16,
    /// The position across the floor.
    pub x: i16,
    /// The position along the floor.
    pub y: i16,
    /// The triangle under that position.
    pub triangle: u16,
    /// The way the player faces.
    pub facing: Direction,
}
