//! How a host changes the stage between two ticks.

use alloc::{format, string::String};

use vblank_core::Point;

use super::Stage;
use crate::{
    error::{Error, ErrorKind, Outcome},
    problem::no_such,
    program::{
        Compiled,
        op::{self, Animation, Mount},
        table::Id,
        types::BuiltIn,
    },
    runtime::{
        Engine,
        actors::{ActorId, ActorIndex, SCENE},
        thread::Thread,
    },
};

/// An animation to start, and how. A plain name converts to it: `"walk"`, or `"@walk"` for a slot of
/// the actor's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start<'a> {
    animation: &'a str,
    again: bool,
    offset: Option<[&'a str; 2]>,
    hotspot: Option<&'a str>,
    angle: Option<&'a str>,
    behind: bool,
}

impl<'a> Start<'a> {
    /// Leaves the animation alone if it is already running.
    pub const fn new(animation: &'a str) -> Self {
        Self { animation, again: false, offset: None, hotspot: None, angle: None, behind: false }
    }

    /// Begins anew if it is already running.
    #[must_use]
    pub const fn again(self) -> Self {
        Self { again: true, ..self }
    }

    /// Displaces it by two of the actor's variables, whatever they hold at the time.
    #[must_use]
    pub const fn offset(self, x: &'a str, y: &'a str) -> Self {
        Self { offset: Some([x, y]), ..self }
    }

    /// Keeps its origin on a hotspot of the primary sprite.
    #[must_use]
    pub const fn at(self, hotspot: &'a str) -> Self {
        Self { hotspot: Some(hotspot), ..self }
    }

    /// Turns it, with its boxes, by one of the actor's variables.
    #[must_use]
    pub const fn angle(self, variable: &'a str) -> Self {
        Self { angle: Some(variable), ..self }
    }

    /// Draws it behind the other layers.
    #[must_use]
    pub const fn behind(self) -> Self {
        Self { behind: true, ..self }
    }
}

impl<'a> From<&'a str> for Start<'a> {
    fn from(animation: &'a str) -> Self {
        Self::new(animation)
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    ErrorKind::UnknownName.because(no_such(what, name, known))
}

impl Compiled {
    fn field_named(&self, name: &str, is_slot: bool) -> Outcome<Id> {
        let known = || self.fields.names().filter(move |known| known.starts_with('@') == is_slot);
        let found = self.fields.id(name).filter(|&field| self.is_slot(field) == is_slot);
        found.ok_or_else(|| unknown(if is_slot { "slot" } else { "variable" }, name, known()))
    }

    fn animation_named(&self, name: &str) -> Outcome<Id> {
        self.animation(name).ok_or_else(|| unknown("animation", name, self.animation_names()))
    }

    fn animation_or_slot(&self, name: &str) -> Outcome<Animation> {
        if name.starts_with('@') {
            self.field_named(name, true).map(Animation::Slot)
        } else {
            self.animation_named(name).map(Animation::Named)
        }
    }

    /// The word that `score` or `table[3]` stands for, and whether it is a constant.
    pub(crate) fn global_named(&self, name: &str) -> Outcome<(usize, bool)> {
        let (stem, index) = name
            .strip_suffix(']')
            .and_then(|name| name.split_once('['))
            .map_or((name, None), |(stem, index)| (stem, Some(index)));
        let global = self
            .globals
            .get(stem)
            .ok_or_else(|| unknown("global variable", stem, self.globals.names()))?;
        let word = match (global.length, index) {
            (None, None) => Some(global.start as usize),
            (Some(_), Some(index)) => {
                index.parse().ok().and_then(|index| global.words().nth(index))
            }
            _ => None,
        };
        let shape = || {
            global.length.map_or(String::from("is not an array"), |length| {
                format!("goes from `{stem}[0]` to `{stem}[{}]`", length - 1)
            })
        };
        Ok((
            word.ok_or_else(|| {
                ErrorKind::OutOfRange.because(format!("there is no `{name}`: `{stem}` {}", shape()))
            })?,
            global.constant,
        ))
    }
}

/// What the host starts runs at once, as it does for a script, so that the next picture shows it.
/// Its events and faults come with those of the next tick. Before the first tick, it waits for that.
impl Stage {
    /// Makes an actor of the type with this name. Its handlers first run in the next tick, so that
    /// its variables can be set before.
    pub fn spawn(&mut self, type_name: &str, at: Point) -> Result<ActorId, Error> {
        let code = self.code();
        let kind = code
            .declared_type(type_name)
            .ok_or_else(|| unknown("type", type_name, code.type_names()))?;
        self.spawn_kind(kind, at).map(|row| self.state.actors[row].id)
    }

    pub(crate) fn spawn_kind(&mut self, kind: Id, at: Point) -> Outcome<ActorIndex> {
        self.act(Thread::is_layer, |engine| {
            let row = engine.spawn(kind)?;
            engine.state.actors.set(engine.code, row, BuiltIn::X as Id, at.x)?;
            engine.state.actors.set(engine.code, row, BuiltIn::Y as Id, at.y)?;
            Ok(row)
        })
    }

    /// Does something, and then runs those of the scripts that it started for which `runs_now` holds.
    fn act<T>(
        &mut self,
        runs_now: fn(&Thread) -> bool,
        action: impl FnOnce(&mut Engine) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut engine = self.engine();
        engine.refuel();
        let result = action(&mut engine);
        if engine.state.tick > 0 {
            engine.run_for_host(runs_now);
        }
        result
    }

    /// Removes an actor.
    pub fn destroy(&mut self, actor: ActorId) -> Result<(), Error> {
        let (row, mut engine) = (self.index_of(actor)?, self.engine());
        engine.refuel();
        engine.destroy(row);
        engine.run_for_host(|_| true);
        Ok(())
    }

    /// Makes an actor skip its next `turns`, as `freeze` does.
    pub fn freeze(&mut self, actor: ActorId, turns: u32) -> Result<(), Error> {
        self.index_of(actor).map(|row| self.state.actors.freeze(row, turns))
    }

    /// One of an actor's variables.
    pub fn get(&self, actor: ActorId, variable: &str) -> Result<i32, Error> {
        self.state.actors.get(
            self.code(),
            self.index_of(actor)?,
            self.code().field_named(variable, false)?,
        )
    }

    /// Sets one of an actor's variables.
    pub fn set(&mut self, actor: ActorId, variable: &str, value: i32) -> Result<(), Error> {
        let (row, field) = (self.index_of(actor)?, self.code().field_named(variable, false)?);
        self.state.actors.set(&self.program.0, row, field, value)
    }

    /// A global variable, such as `score`, `camera.x` or `table[3]`.
    pub fn global(&self, name: &str) -> Result<i32, Error> {
        self.code().global_named(name).map(|(word, _)| self.state.globals[word])
    }

    /// Sets a global variable.
    pub fn set_global(&mut self, name: &str, value: i32) -> Result<(), Error> {
        let (word, false) = self.code().global_named(name)? else {
            return Err(ErrorKind::NotAllowed.because(format!("`{name}` is a constant")));
        };
        self.state.globals[word] = value;
        Ok(())
    }

    /// Stops the actor's other animations, and runs this one as the primary.
    pub fn play<'a>(
        &mut self,
        actor: ActorId,
        animation: impl Into<Start<'a>>,
    ) -> Result<(), Error> {
        self.start_animation(actor, animation.into(), true)
    }

    /// Runs one more animation, in front of the others.
    pub fn add<'a>(
        &mut self,
        actor: ActorId,
        animation: impl Into<Start<'a>>,
    ) -> Result<(), Error> {
        self.start_animation(actor, animation.into(), false)
    }

    /// Stops one animation, if it is running.
    pub fn stop(&mut self, actor: ActorId, animation: &str) -> Result<(), Error> {
        let (row, animation) =
            (self.controllable(actor)?, self.code().animation_or_slot(animation)?);
        self.engine().stop(row, animation)
    }

    /// Puts another animation in a slot such as `"@walk"`. If the slot's is running, the new one
    /// takes its place and starts from the beginning.
    pub fn switch(&mut self, actor: ActorId, slot: &str, animation: &str) -> Result<(), Error> {
        self.switch_slot(actor, slot, animation, false)
    }

    /// Like [`Stage::switch`], but the new animation goes on at the same command, with the same timer.
    pub fn switch_smoothly(
        &mut self,
        actor: ActorId,
        slot: &str,
        animation: &str,
    ) -> Result<(), Error> {
        self.switch_slot(actor, slot, animation, true)
    }

    /// Starts one of the script's functions, as a script of `owner` or else of the scene.
    pub fn start(
        &mut self,
        owner: Option<ActorId>,
        function: &str,
        arguments: &[i32],
    ) -> Result<(), Error> {
        let (code, row) = (self.code(), owner.map_or(Ok(SCENE), |owner| self.index_of(owner))?);
        let routine = code
            .function(function)
            .ok_or_else(|| unknown("function", function, code.function_names()))?;
        let wanted = usize::from(code.routines[routine].parameters);
        if wanted != arguments.len() {
            return Err(ErrorKind::NotAllowed
                .because(format!("`{function}` takes {wanted} values, not {}", arguments.len())));
        }
        self.act(|_| true, |engine| engine.fork(row, routine, arguments))
    }

    fn start_animation(&mut self, actor: ActorId, start: Start, alone: bool) -> Outcome {
        let (code, row) = (self.code(), self.controllable(actor)?);
        let offset = start.offset.map(|[x, y]| {
            Ok::<_, Error>([code.field_named(x, false)?, code.field_named(y, false)?])
        });
        let start = op::Start {
            animation: code.animation_or_slot(start.animation)?,
            alone,
            restart: start.again,
            mount: Mount {
                offset: offset.transpose()?,
                hotspot: start
                    .hotspot
                    .map(|name| {
                        code.hotspots
                            .id(name)
                            .ok_or_else(|| unknown("hotspot", name, code.hotspots.names()))
                    })
                    .transpose()?,
                angle: start.angle.map(|name| code.field_named(name, false)).transpose()?,
                behind: start.behind,
            },
        };
        self.act(|_| true, |engine| engine.start(row, start))
    }

    fn switch_slot(
        &mut self,
        actor: ActorId,
        slot: &str,
        animation: &str,
        smooth: bool,
    ) -> Outcome {
        let (row, slot, animation) = (
            self.controllable(actor)?,
            self.code().field_named(slot, true)?,
            self.code().animation_named(animation)?,
        );
        self.act(|_| true, |engine| engine.switch(row, slot, animation, smooth))
    }

    fn index_of(&self, actor: ActorId) -> Outcome<ActorIndex> {
        self.state.actors.living(actor).map_or_else(|| self.state.actors.stale(actor), Ok)
    }

    fn controllable(&self, actor: ActorId) -> Outcome<ActorIndex> {
        let row = self.index_of(actor)?;
        self.state.actors[row].check_controllable().map(|()| row)
    }
}
