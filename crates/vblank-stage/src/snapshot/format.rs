//! The stored form of a snapshot. It holds names and command numbers, never bytecode addresses.
//!
//! No field is ever left out, so formats that do not describe themselves can hold it too.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};
use vblank_core::Point;
use vblank_ff7::{Cast, Direction, line::Line};
use vblank_gba::AffineChannel;

use crate::runtime::{
    actors::ActorId,
    casts::Aim,
    state::{Collision, Pads},
};

const VERSION: u32 = 1;

/// Comes first, and refuses a snapshot from a later release before anything else is read.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            _ => Err(format!(
                "this snapshot has version {version}, and only version {VERSION} can be read"
            )),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

/// Variables and slots that still have their first values are left out.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub version: Version,
    pub ticks: u64,
    pub random: u64,
    pub pads: Pads,
    pub globals: BTreeMap<String, Vec<i32>>,
    /// The scene's.
    pub scripts: Vec<Script>,
    pub newest: ActorId,
    pub actors: Vec<Actor>,
    pub collisions: Vec<Collision>,
    pub walker: Option<(ActorId, Point, Direction)>,
    pub cast: Cast,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub id: ActorId,
    #[serde(rename = "type")]
    pub kind: String,
    pub variables: BTreeMap<String, i32>,
    pub slots: BTreeMap<String, String>,
    pub sprite: Option<Sprite>,
    pub scripts: Vec<Script>,
    pub line: Option<Line>,
}

/// It is played again up to its age, so nothing here depends on how its player works.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Effect {
    pub name: String,
    pub aim: Aim,
    pub age: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sprite {
    pub art: String,
    pub frame: u32,
    pub at: Point,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Script {
    /// Its own routine, and then each function that it is inside.
    pub calls: Vec<Frame>,
    /// The ticks until it goes on, or `None` if it holds.
    pub wait: Option<u32>,
    pub sprite: Option<Sprite>,
    pub slot: Option<String>,
    pub offset: Option<[String; 2]>,
    pub transform: Option<(String, AffineChannel)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub routine: String,
    /// Tells whether `command` still means the same place.
    pub shape: u32,
    /// The number of the next command, or `None` to start again.
    pub command: Option<u32>,
    pub locals: BTreeMap<String, i32>,
}
