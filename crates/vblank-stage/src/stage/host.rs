//! How a host changes the stage between two ticks.

use alloc::format;

use vblank_core::Point;

use super::Stage;
use crate::{
    error::{Error, ErrorKind, Outcome},
    handle::{
        AnimationHandle, FunctionHandle, GlobalHandle, Key, NameOrHandle, TypeHandle,
        VariableHandle, unknown,
    },
    program::{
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
/// the actor's list. So does a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start<'a> {
    animation: NameOrHandle<'a, AnimationHandle>,
    again: bool,
    offset: Option<[&'a str; 2]>,
    hotspot: Option<&'a str>,
    angle: Option<&'a str>,
    behind: bool,
}

impl<'a> Start<'a> {
    /// Leaves the animation alone if it is already running.
    pub const fn new(animation: &'a str) -> Self {
        let animation = NameOrHandle::Name(animation);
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

impl From<AnimationHandle> for Start<'_> {
    fn from(animation: AnimationHandle) -> Self {
        Self { animation: NameOrHandle::Handle(animation), ..Self::new("") }
    }
}

/// What the host starts runs at once, as it does for a script, so that the next picture shows it.
/// Its events and faults come with those of the next tick. Before the first tick, it waits for that.
impl Stage {
    /// Makes an actor of a type. Its handlers first run in the next tick, so that
    /// its variables can be set before.
    pub fn spawn(&mut self, kind: impl Key<TypeHandle>, at: Point) -> Result<ActorId, Error> {
        let kind = self.code().find_type(kind.name_or_handle())?;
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
    pub fn get(&self, actor: ActorId, variable: impl Key<VariableHandle>) -> Result<i32, Error> {
        self.state.actors.get(
            self.code(),
            self.index_of(actor)?,
            self.code().find_variable(variable.name_or_handle())?,
        )
    }

    /// Sets one of an actor's variables.
    pub fn set(
        &mut self,
        actor: ActorId,
        variable: impl Key<VariableHandle>,
        value: i32,
    ) -> Result<(), Error> {
        let (row, field) =
            (self.index_of(actor)?, self.code().find_variable(variable.name_or_handle())?);
        self.state.actors.set(&self.program.0, row, field, value)
    }

    /// A global variable, such as `score`, `camera.x` or `table[3]`.
    pub fn global(&self, name: impl Key<GlobalHandle>) -> Result<i32, Error> {
        self.code().find_global(name.name_or_handle()).map(|found| self.state.globals[found.word])
    }

    /// Sets a global variable.
    pub fn set_global(&mut self, name: impl Key<GlobalHandle>, value: i32) -> Result<(), Error> {
        let (globals, found) =
            (&self.code().globals, self.code().find_global(name.name_or_handle())?);
        if globals[found.global].constant {
            let name = globals.name(found.global);
            return Err(ErrorKind::NotAllowed.because(format!("`{name}` is a constant")));
        }
        self.state.globals[found.word] = value;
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
    pub fn stop(
        &mut self,
        actor: ActorId,
        animation: impl Key<AnimationHandle>,
    ) -> Result<(), Error> {
        let (row, animation) =
            (self.controllable(actor)?, self.code().find_animation(animation.name_or_handle())?);
        self.engine().stop(row, animation)
    }

    /// Puts another animation in a slot such as `"@walk"`. If the slot's is running, the new one
    /// takes its place and starts from the beginning.
    pub fn switch(
        &mut self,
        actor: ActorId,
        slot: impl Key<AnimationHandle>,
        animation: impl Key<AnimationHandle>,
    ) -> Result<(), Error> {
        self.switch_slot(actor, slot.name_or_handle(), animation.name_or_handle(), false)
    }

    /// Like [`Stage::switch`], but the new animation goes on at the same command, with the same timer.
    pub fn switch_smoothly(
        &mut self,
        actor: ActorId,
        slot: impl Key<AnimationHandle>,
        animation: impl Key<AnimationHandle>,
    ) -> Result<(), Error> {
        self.switch_slot(actor, slot.name_or_handle(), animation.name_or_handle(), true)
    }

    /// Starts one of the script's functions, as a script of `owner` or else of the scene.
    pub fn start(
        &mut self,
        owner: Option<ActorId>,
        function: impl Key<FunctionHandle>,
        arguments: &[i32],
    ) -> Result<(), Error> {
        let (code, row) = (self.code(), owner.map_or(Ok(SCENE), |owner| self.index_of(owner))?);
        let routine = code.find_function(function.name_or_handle())?;
        let function = code.routines.name(routine).trim_end_matches("()");
        if code.routines[routine].is_extern {
            return Err(ErrorKind::NotAllowed
                .because(format!("`{function}` is `extern`, so only a script can call it")));
        }
        let wanted = usize::from(code.routines[routine].parameters);
        if wanted != arguments.len() {
            return Err(ErrorKind::NotAllowed
                .because(format!("`{function}` takes {wanted} values, not {}", arguments.len())));
        }
        self.act(|_| true, |engine| engine.fork(row, routine, arguments))
    }

    fn start_animation(&mut self, actor: ActorId, start: Start, alone: bool) -> Outcome {
        let (code, row) = (self.code(), self.controllable(actor)?);
        let variable = |name| code.find_variable(NameOrHandle::Name(name));
        let offset = start.offset.map(|[x, y]| Ok::<_, Error>([variable(x)?, variable(y)?]));
        let start = op::Start {
            animation: code.find_animation(start.animation)?,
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
                angle: start.angle.map(variable).transpose()?,
                behind: start.behind,
            },
        };
        self.act(|_| true, |engine| engine.start(row, start))
    }

    fn switch_slot(
        &mut self,
        actor: ActorId,
        slot: NameOrHandle<AnimationHandle>,
        animation: NameOrHandle<AnimationHandle>,
        smooth: bool,
    ) -> Outcome {
        let (row, slot) = (self.controllable(actor)?, self.code().find_slot(slot)?);
        let Animation::Named(animation) = self.code().find_animation(animation)? else {
            return Err(
                ErrorKind::UnknownName.because("a slot holds an animation, not another slot")
            );
        };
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
