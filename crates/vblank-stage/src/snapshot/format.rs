//! The stored form of a snapshot. It holds names and command numbers, never bytecode addresses.
//!
//! No field is ever left out, so formats that do not describe themselves can hold it too. Those
//! cannot skip a field either, so all that version 2 adds stands at the end.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};
use vblank_core::Point;
use vblank_ff7::{Cast, Direction, line::Line};
use vblank_gba::AffineChannel;

use crate::{
    input::Axes,
    runtime::{actors::ActorId, casts::Aim, contacts::CollisionKind, state::Pads},
};

/// Comes first, and refuses a snapshot from a later release before anything else is read.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version(u32);

impl Version {
    pub(crate) const LATEST: Self = Self(2);
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        let latest = Self::LATEST.0;
        if (1..=latest).contains(&version) {
            return Ok(Self(version));
        }
        Err(format!(
            "this snapshot has version {version}, and only versions 1 to {latest} can be read"
        ))
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> Self {
        version.0
    }
}

/// Variables and slots that still have their first values are left out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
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
    /// `None` if it was read from version 1.
    #[serde(default)]
    pub additions: Option<Additions>,
}

impl Serialize for Saved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Saved {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &[
            "version",
            "ticks",
            "random",
            "pads",
            "globals",
            "scripts",
            "newest",
            "actors",
            "collisions",
            "walker",
            "cast",
            "effects",
            "additions",
        ];
        let saved = deserializer.deserialize_struct("Saved", FIELDS, SavedVisitor)?;
        Ok(Self { version: Version::LATEST, ..saved })
    }
}

/// Reads no field past the end of a snapshot of version 1, where other data may follow.
struct SavedVisitor;

impl<'de> Visitor<'de> for SavedVisitor {
    type Value = Saved;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a stage")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Saved, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
        fn next<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
            fields: &mut A,
        ) -> Result<T, A::Error> {
            fields.next_element()?.ok_or_else(|| de::Error::custom("the snapshot ends too soon"))
        }
        let fields = &mut fields;
        let version: Version = next(fields)?;
        Ok(Saved {
            version,
            ticks: next(fields)?,
            random: next(fields)?,
            pads: next(fields)?,
            globals: next(fields)?,
            scripts: next(fields)?,
            newest: next(fields)?,
            actors: next(fields)?,
            collisions: next(fields)?,
            walker: next(fields)?,
            cast: next(fields)?,
            effects: next(fields)?,
            additions: if version.0 >= 2 { next(fields)? } else { None },
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Collision {
    pub actor: ActorId,
    pub other: ActorId,
    pub kind: CollisionKind,
    pub began: bool,
}

/// What version 2 adds.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Additions {
    /// The turns that each frozen actor has yet to skip.
    pub frozen: Vec<(ActorId, u32)>,
    /// Each layer that has more than the default, by its actor and its place among that one's scripts.
    pub layers: Vec<(ActorId, u32, Layer)>,
    /// For each collision, its point and the values of its attack box and its hurt box.
    pub contacts: Vec<(Point, i32, i32)>,
    /// The events that the next tick will report.
    pub events: Vec<(ActorId, Event)>,
    /// The sticks and triggers in the latest tick, unless all were at rest.
    pub axes: Option<Axes>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub hotspot: Option<String>,
    pub angle: Option<String>,
    pub behind: bool,
    pub transforms_boxes: bool,
    pub strikes: bool,
    /// Those whom it does not hit again.
    pub victims: Vec<ActorId>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Event {
    Sound(String),
    Emit(String, i32),
    Spawn(String),
    Destroy(String),
    End(String),
    Char(String),
    Cast(String),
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
