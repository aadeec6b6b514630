//! One animation, played in the scene frame by frame.

use std::ops::Range;
use std::sync::PoisonError;

use vblank_agb::{Console, Screen};
use vblank_core::{Diagnostic, words};
use vblank_cvm::{Fault, FaultKind, Machine, Memory, Program, Trace};

use super::actors::{Actor, ActorKind, Actors};
use super::catalog::{Animation, AnimationKind};
use super::fault::{self, Cause};
use super::game::Game;
use super::host::{Host, Watch};
use super::interface::{EntranceFunctions, Interface};
use super::natives::{Output, WorkMemory};
use super::observer::Observer;

/// Frames after which a turn is taken never to end: half a minute.
pub(crate) const MAX_FRAMES: u32 = 1800;
/// Frames in which the scene draws itself and fades in.
const FADE_IN_FRAMES: u32 = 64;
/// Frames of a turn after its script has ended, in which the last writes reach the screen.
const CLOSING_FRAMES: u32 = 3;

/// What the battle hands to an animation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    /// By battler; 2 and 3 are 0 in a single battle.
    pub species: [u32; 4],
    pub terrain: u32,
    pub attacker: u8,
    /// `None` for the one that the game would choose.
    pub target: Option<u8>,
    /// `None` for every turn of the move, in a row.
    pub turn: Option<u8>,
    /// The other members of `struct Scene`, by name.
    pub numbers: Vec<(&'static str, i64)>,
}

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It has come to a command that could not be assembled.
    Script,
    Fault(FaultKind),
    /// Its script has not ended after [`MAX_FRAMES`].
    Hang,
}

/// A run of one animation. It is plain data, apart from the [`Game`] that each call is given.
#[derive(Clone, Default)]
pub(crate) struct Battle {
    pub machine: Machine,
    /// The last frame, not yet drawn.
    pub screen: Screen,
    /// Frames played.
    pub frames: u32,
    /// The turn that is playing, and those that follow it.
    pub turns: Range<u32>,
    /// `gAnimScriptActive`, or whether the species is still entering.
    pub is_active: bool,
    /// What went wrong in this frame without stopping the run.
    pub faults: Vec<Diagnostic>,
    /// Set with the error of [`Battle::tick`], unless the scene could not be set up.
    pub stop: Option<Stop>,
    /// Whether [`Battle::trace`] is kept.
    pub is_traced: bool,
    console: Console,
    watch: Watch,
    frames_of_turn: u32,
    idle_frames: u32,
    /// `None` unless an entrance is playing.
    entrance: Option<EntranceFunctions>,
}

/// The compiled game, locked for one frame.
struct Linked<'a> {
    game: &'a Game,
    interface: &'a Interface,
    program: &'a mut Program,
    observer: Option<&'a mut dyn Observer>,
}

impl Battle {
    /// Plays one frame. The first sets up the scene and launches `animation`.
    pub(crate) fn tick(
        &mut self,
        game: &Game,
        animation: &Animation,
        inputs: &Inputs,
    ) -> Result<(), Diagnostic> {
        self.tick_observed(game, animation, inputs, None)
    }

    /// Draws the scene and fades it in, unless that has been done.
    pub(crate) fn set_up(&mut self, game: &Game, inputs: &Inputs) -> Result<(), Diagnostic> {
        if self.watch.actors.is_some() {
            return Ok(());
        }
        let program = &mut *game.program();
        let linked =
            &mut Linked { game, interface: game.interface(program)?, program, observer: None };
        self.begin(linked, inputs)
            .map_err(|fault| fault::explain(game, &fault, "while the battle is set up", None))
    }

    /// [`Battle::tick`], of which `observer` is told.
    pub(crate) fn tick_observed(
        &mut self,
        game: &Game,
        animation: &Animation,
        inputs: &Inputs,
        observer: Option<&mut dyn Observer>,
    ) -> Result<(), Diagnostic> {
        if self.frames == 0 && animation.kind == AnimationKind::Entrance {
            self.entrance = game.interface(&mut game.program())?.entrance;
        }
        self.set_up(game, inputs)?;
        let (program, observer) =
            (&mut *game.program(), observer.map(|it| it as &mut dyn Observer));
        let linked = &mut Linked { game, interface: game.interface(program)?, program, observer };
        if self.is_traced {
            self.watch.trace.get_or_insert_default();
        }
        self.watch.begin_frame();
        let played = self.play(linked, animation, inputs);
        self.faults = self.watch.assertions.iter().map(|it| self.explain(linked, it)).collect();
        played.map_err(|fault| {
            self.stop = Some(if self.watch.script_error.is_some() {
                Stop::Script
            } else {
                Stop::Fault(fault.kind)
            });
            self.watch.script_error.take().unwrap_or_else(|| self.explain(linked, &fault))
        })?;
        if self.frames_of_turn > MAX_FRAMES && self.is_active {
            self.stop = Some(Stop::Hang);
            return Err(self.explain_hang(game));
        }
        if self.idle_frames == 1 && self.turns.len() <= 1 {
            // By now the animation has read every file that it needs.
            self.faults.extend(linked.program.problems().into_iter().map(fault::outside_functions));
        }
        self.frames += 1;
        Ok(())
    }

    /// Whether the last turn is over.
    pub(crate) fn has_ended(&self) -> bool {
        self.idle_frames >= CLOSING_FRAMES && self.turns.len() <= 1
    }

    /// The offset of the command that the script is at.
    pub(crate) fn command(&self) -> Option<u32> {
        self.watch.command.filter(|_| self.is_active)
    }

    /// The offset of the command that began last, also after the script has ended.
    pub(crate) fn last_command(&self) -> Option<u32> {
        self.watch.command
    }

    /// [`Battle::actors`], and the memory that they are in.
    pub(crate) fn actors_and_memory<'a>(
        &'a mut self,
        program: &'a mut Program,
    ) -> (&'a [Actor], Memory<'a>) {
        (self.watch.actors.as_ref().map_or(&[], |actors| &actors.all), self.machine.memory(program))
    }

    /// The offsets of the commands that began in this frame.
    pub(crate) fn commands_begun(&self) -> &[u32] {
        &self.watch.ran
    }

    /// The C that ran in this frame.
    pub(crate) fn trace(&self) -> Option<&Trace> {
        self.watch.trace.as_ref()
    }

    /// What the game put out in this frame.
    pub(crate) fn outputs(&self) -> &[Output] {
        &self.watch.outputs
    }

    /// The animation's sprites and tasks, oldest first.
    pub(crate) fn actors(&self) -> &[Actor] {
        self.watch.actors.as_ref().map_or(&[], |actors| &actors.all)
    }

    /// Draws the terrain and the Pokémon, or takes them from an earlier battle with the same ones.
    fn begin(&mut self, linked: &mut Linked, inputs: &Inputs) -> Result<(), Fault> {
        let key = (inputs.species, inputs.terrain);
        let mut backdrops = linked.game.backdrops.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(backdrop) = backdrops.get(&key).filter(|_| self.entrance.is_none()) {
            (self.machine, self.console, self.screen) = backdrop.clone();
        } else {
            let (layout, address) = &linked.interface.scene;
            for (battler, species) in (0..).zip(inputs.species) {
                if let Some(field) = layout.field("species").and_then(|all| all.element(battler)) {
                    self.machine.memory(linked.program).set(*address, &field, species.into())?;
                }
            }
            self.set(linked, "terrain", inputs.terrain)?;
            if self.entrance.is_some() {
                self.set_numbers(linked, inputs)?;
            }
            self.call(linked, self.entrance.map_or(linked.interface.begin, |it| it.begin))?;
            (0..FADE_IN_FRAMES).try_for_each(|_| self.step(linked))?;
            // No other animation shares an entrance's Pokémon.
            if self.entrance.is_none() {
                backdrops
                    .insert(key, (self.machine.clone(), self.console.clone(), self.screen.clone()));
            }
        }
        let actors =
            Actors::new(&mut self.machine.memory(linked.program), &linked.interface.slots)?;
        self.watch = Watch { actors: Some(actors), ..Watch::default() };
        Ok(())
    }

    fn play(
        &mut self,
        linked: &mut Linked,
        animation: &Animation,
        inputs: &Inputs,
    ) -> Result<(), Fault> {
        if self.frames == 0 {
            self.choose(linked, animation, inputs)?;
            self.launch(linked)?;
        } else if self.idle_frames >= CLOSING_FRAMES && !self.has_ended() {
            self.turns.start += 1;
            self.launch(linked)?;
        }
        self.step(linked)?;
        // Once an entrance has ended, what the sprite does next is no part of it.
        let is_entering = match self.entrance {
            Some(entrance) if self.idle_frames == 0 => {
                Some(self.call(linked, entrance.is_entering)? != 0)
            }
            entrance => entrance.map(|_| false),
        };

        let (interface, mut memory) = (linked.interface, self.machine.memory(linked.program));
        self.watch
            .actors
            .iter_mut()
            .try_for_each(|actors| actors.refresh(&mut memory, &interface.slots))?;
        let runs_script = memory.get(0, &interface.is_active)? != 0;
        self.is_active = is_entering.unwrap_or(runs_script);
        self.frames_of_turn += 1;
        self.idle_frames = if self.is_active { 0 } else { self.idle_frames.saturating_add(1) };
        let next =
            interface.script_pointer.as_ref().map(|pointer| memory.get(0, pointer)).transpose()?;
        match next.map(|address| address as u32) {
            Some(address) if runs_script && !memory.contains(address) => Err(Fault::new(
                FaultKind::WildJump,
                format!("the script jumps to address {address:#x}, where there is none"),
            )),
            _ => Ok(()),
        }
    }

    /// Fills in `struct Scene`, and asks the scene for what the setup leaves to the game.
    fn choose(
        &mut self,
        linked: &mut Linked,
        animation: &Animation,
        inputs: &Inputs,
    ) -> Result<(), Fault> {
        let (script, interface) = (&linked.game.script, linked.interface);
        self.set_numbers(linked, inputs)?;
        self.set(linked, "kind", animation.kind as u8)?;
        self.set(linked, "index", animation.index)?;
        self.set(linked, "script", animation.start.map_or(0, |start| script.address + start))?;
        let target = match (inputs.target, interface.target) {
            (None, Some(ask)) => self.call(linked, ask)?,
            (target, _) => target.unwrap_or(inputs.attacker ^ 1).into(),
        };
        self.set(linked, "target", target)?;
        let turns = animation.start.map_or(1, |start| script.turns(start));
        self.turns = match (inputs.turn.map(u32::from), interface.plays_turns_in_a_row) {
            (Some(turn), _) => turn..turn + 1,
            (None, Some(ask)) if turns > 1 && self.call(linked, ask)? == 0 => 0..1,
            (None, _) => 0..turns.into(),
        };
        Ok(())
    }

    fn launch(&mut self, linked: &mut Linked) -> Result<(), Fault> {
        (self.frames_of_turn, self.idle_frames, self.watch.command) = (0, 0, None);
        self.set(linked, "turn", self.turns.start)?;
        let Some(entrance) = self.entrance else {
            return self.call(linked, linked.interface.launch).map(drop);
        };
        // The Pokémon's own sprite is what moves, so it is followed like one that a script made.
        let slot = self.call(linked, entrance.launch)?;
        let (Some(actors), [Some(sprites), _]) = (&mut self.watch.actors, &linked.interface.slots)
        else {
            return Ok(());
        };
        actors.add(&mut self.machine.memory(linked.program), sprites, ActorKind::Sprite, slot, None)
    }

    /// One frame of the console: the main loop, V-blank, and the lines of the picture.
    fn step(&mut self, linked: &mut Linked) -> Result<(), Fault> {
        self.call(linked, linked.interface.pass)?;
        self.console.enter_vblank(&mut WorkMemory(&mut self.machine.memory(linked.program)))?;
        self.call(linked, linked.interface.vblank)?;
        let Some(hblank) =
            linked.interface.hblank.filter(|_| self.console.wants_hblank_interrupt())
        else {
            self.screen =
                self.console.scan_out(&mut WorkMemory(&mut self.machine.memory(linked.program)))?;
            return Ok(());
        };
        self.console.begin_frame();
        for _ in 0..Screen::SIZE.height {
            self.console.end_line(&mut WorkMemory(&mut self.machine.memory(linked.program)))?;
            self.call(linked, hblank)?;
        }
        self.screen = self.console.end_frame();
        Ok(())
    }

    /// Calls a function of the scene, with the `struct Scene`.
    fn call(&mut self, linked: &mut Linked, function: u32) -> Result<u32, Fault> {
        let observer = linked.observer.as_deref_mut().map(|it| it as &mut dyn Observer);
        let mut host = Host {
            game: linked.game,
            console: &mut self.console,
            watch: &mut self.watch,
            observer,
        };
        self.machine.call(linked.program, &mut host, function, &[linked.interface.scene.1])
    }

    fn set_numbers(&mut self, linked: &mut Linked, inputs: &Inputs) -> Result<(), Fault> {
        inputs.numbers.iter().try_for_each(|&(member, value)| self.set(linked, member, value))?;
        self.set(linked, "attacker", inputs.attacker)
    }

    /// Sets a member of the `struct Scene`, if it has it.
    fn set(
        &mut self,
        linked: &mut Linked,
        member: &str,
        value: impl Into<i64>,
    ) -> Result<(), Fault> {
        let (layout, address) = &linked.interface.scene;
        let Some(field) = layout.field(member) else { return Ok(()) };
        self.machine.memory(linked.program).set(*address, field, value.into())
    }

    fn explain(&self, linked: &Linked, fault: &Fault) -> Diagnostic {
        let script = &linked.game.script;
        let running = self
            .watch
            .actors
            .as_ref()
            .and_then(|all| all.running(linked.program, &fault.backtrace));
        let cause: Option<Cause> = match running {
            Some(actor) => actor
                .command
                .and_then(|it| script.locate(it))
                .map(|line| (format!("this made the {}", actor.kind.name()), line)),
            None => self
                .watch
                .command
                .and_then(|it| script.locate(it))
                .map(|line| ("the script is here".to_owned(), line)),
        };
        fault::explain(linked.game, fault, &format!("on frame {}", self.frames), cause)
    }

    fn explain_hang(&self, game: &Game) -> Diagnostic {
        if self.entrance.is_some() {
            let message = format!("the entrance has not ended after {MAX_FRAMES} frames");
            return fault::FAULT
                .report(message)
                .with_help("a movement ends by setting its sprite's callback to `WaitAnimEnd`");
        }
        let message =
            format!("the script has not ended after {}", words::count(MAX_FRAMES, "frame"));
        let mut error = fault::FAULT
            .report(message)
            .at(self.watch.command.and_then(|it| game.script.locate(it)));
        for actor in self.actors().iter().take(4) {
            if let Some(line) = actor.command.and_then(|it| game.script.locate(it)) {
                error = error.with_note(
                    format!(
                        "the {} `{}`, made here, is still there",
                        actor.kind.name(),
                        actor.name
                    ),
                    line,
                );
            }
        }
        let help = "a wait ends when each sprite has called `DestroyAnimSprite`, and each task `DestroyAnimVisualTask`";
        error.with_help(help)
    }
}
