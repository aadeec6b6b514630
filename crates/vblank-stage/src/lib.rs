//! Layered, scripted sprite animation for any engine: integer ticks, hit boxes, hotspots and snapshots.
//!
//! A [`Program`] is a compiled `.stage` script with its art. A [`Stage`] plays it: call
//! [`Stage::tick`] sixty times a second, and then draw [`Stage::sprites`].
//!
//! ```
//! use vblank_stage::{Buttons, Image, Point, Program, Rgba, Size, Stage};
//!
//! let script = r#"
//!     art hero = "hero.png" { grid 8, 8 }
//!     animation walk { loop { show hero[0 to 3] for 2 } }
//!     player Hero {
//!         play walk
//!         on tick { if held right { x += 1 } }
//!     }
//! "#;
//! // `Program::load("game.stage")` reads a script and its art from files instead.
//! let sheet = Image::rgba(Size::new(32, 8), vec![Rgba::WHITE; 256]).unwrap();
//! let mut stage = Stage::new(&Program::compile(script, &[("hero.png", sheet)])?);
//! let hero = stage.spawn("Hero", Point::new(100, 50))?;
//!
//! let start = stage.snapshot();
//! for _ in 0..3 {
//!     stage.tick(Buttons::RIGHT);
//! }
//! let sprite = stage.sprites().next().unwrap();
//! assert_eq!((sprite.frame, sprite.position), (1, Point::new(103, 50)));
//!
//! stage.restore(&start)?;
//! assert_eq!(stage.get(hero, "x")?, 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | `Program::load` and `Loader`, with PNG and JSON sheets; it needs the standard library |
//! | `aseprite` | `.aseprite` files |
//! | `c-import` | affine animations from C source |
//! | `ff5-import` | effects from effect texts and ROMs |
//! | `std`, the default | all of these |
//!
//! With none of them the crate needs only `alloc`, and the host decodes the pictures.
#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;

#[cfg(feature = "adapter")]
mod adapter;
mod arithmetic;
#[cfg(feature = "aseprite")]
pub mod aseprite;
mod check;
mod compile;
mod declarations;
mod error;
mod handle;
mod hash;
mod input;
pub mod limits;
mod load;
#[cfg(feature = "files")]
mod loader;
mod problem;
mod program;
mod rules;
mod runtime;
#[cfg(feature = "files")]
mod sheet;
mod snapshot;
mod stage;
mod syntax;

pub use vblank_core::{Flip, Image, Point, Rect, Rgba, Size};
pub use vblank_ff7::line::Slot as LineSlot;
#[cfg(feature = "files")]
pub use vblank_files::Files;
pub use vblank_gba::Pose;

pub use self::{
    declarations::{FunctionInfo, GlobalInfo, TypeInfo},
    error::{Error, ErrorKind},
    handle::{AnimationHandle, FunctionHandle, GlobalHandle, Key, TypeHandle, VariableHandle},
    input::{AnalogInput, Axis, Buttons, Input},
    load::Program,
    problem::{LoadError, Problem},
    program::{op::BoxKind, types::Role},
    runtime::{
        actors::ActorId,
        contacts::{Collision, CollisionKind},
        events::Fault,
        externs::Caller,
    },
    snapshot::Snapshot,
    stage::{Actor, Effect, Event, EventKind, Layer, Sprite, Stage, Start},
};

#[cfg(feature = "adapter")]
pub use adapter::SYSTEM;
#[cfg(feature = "files")]
pub use loader::Loader;
