//! Hearing what the game does in one run.

use std::collections::HashSet;

use vblank_cvm::{Memory, OutOfBounds};

use super::arguments::{ARGUMENTS, Arguments};
use super::flow::{self, Flow};
use super::graphics::Graphics;
use super::leaks::Leaks;
use super::report::{Blame, Report};
use super::rules::*;
use super::scenery::{Picture, Scenery};
use super::tables::Tables;
use super::variables::{Variables, slots};
use crate::battle::{Actor, ActorKind, Game, Incident, Instruments, Moment, Observer, Slots};
use crate::scenarios::CONDITIONS;

/// What a game must report for [`check`](super::check) to play it.
pub(crate) const INSTRUMENTS: Instruments = Instruments {
    functions: &[
        "CreateSprite",
        "CreateSpriteAndAnimate",
        "CreateSpriteAtEnd",
        "CreateSpriteUnchecked",
        "AllocSpriteTiles",
        "AllocSpriteTileRange",
        "AllocSpritePalette",
        "LoadSpritePalette",
        "AllocInternal",
        "FreeInternal",
        "Div",
    ],
    variables: &VARIABLES,
};

/// The arguments of commands, and all that a scenario may vary.
const VARIABLES: [&str; 1 + CONDITIONS.len()] = {
    let (mut names, mut index) = (["gBattleAnimArgs"; _], 0);
    while index < CONDITIONS.len() {
        names[1 + index] = CONDITIONS[index].0;
        index += 1;
    }
    names
};

pub(super) struct Inspector<'g> {
    pub report: Report<'g>,
    pub leaks: Leaks,
    pub scenery: Option<Scenery<'g>>,
    probe: &'g mut dyn Observer,
    variables: &'g Variables,
    arguments: Arguments,
    flow: Flow<'g>,
    graphics: Graphics,
    tables: Tables,
    /// The arrays that have been left, by name. One may be on every frame.
    overruns: HashSet<String>,
}

impl<'g> Inspector<'g> {
    /// `memory` and `picture` are those of the scene before the animation.
    pub(super) fn new(
        game: &'g Game,
        variables: &'g Variables,
        battlers: usize,
        picture: &'g Picture,
        flow: Flow<'g>,
        probe: &'g mut dyn Observer,
        memory: &mut Memory,
    ) -> Self {
        let (arguments, graphics, tables, overruns) = Default::default();
        Self {
            report: Report { game, findings: Vec::new(), frame: 0 },
            leaks: Leaks::new(variables, memory),
            scenery: slots(game, ActorKind::Sprite)
                .and_then(|sprites| Scenery::new(variables, sprites, battlers, picture, memory)),
            probe,
            variables,
            arguments,
            flow,
            graphics,
            tables,
            overruns,
        }
    }

    /// `command` is the last that began.
    pub(super) fn frame_ends(
        &mut self,
        actors: &[Actor],
        command: Option<u32>,
        memory: &mut Memory,
    ) {
        self.arguments.frame_ends();
        flow::check_pointer(command, self.variables, memory, &mut self.report);
        self.graphics.frame_ends(actors, self.variables, memory, &mut self.report);
        self.tables.frame_ends(actors, self.variables, memory, &mut self.report);
        // What changes between two commands is the work of a sprite or a task, and mostly of the newest.
        let newest = actors.iter().rev().find_map(|actor| actor.command);
        self.scenery.iter_mut().for_each(|scenery| scenery.update(memory, newest.or(command)));
    }

    fn call(&mut self, function: &str, arguments: &[u32], moment: &mut Moment) {
        self.leaks.call(function, arguments, moment);
        if let ("Div", [_, 0]) = (function, arguments) {
            self.divides_by_zero("which can freeze the BIOS's `Div`", moment);
        }
        let tasks = slots(self.report.game, ActorKind::Task).filter(|_| function == "CreateTask");
        if let Some(tasks) = tasks.filter(|tasks| {
            tasks.first_free(moment.memory) == tasks.len && !self.report.has(OUT_OF_TASKS)
        }) {
            let message = format!(
                "all {} tasks are in use, so this one is not created, and task 0 runs in its place",
                tasks.len
            );
            self.report.add(
                OUT_OF_TASKS,
                message,
                &Blame::of_call(moment),
                "wait for some to end first",
            );
        }
    }

    fn returned(&mut self, function: &str, result: u32, moment: &mut Moment) {
        let sprites = slots(self.report.game, ActorKind::Sprite);
        // The games keep a spare sprite after the last, and give its slot when there is no other.
        let is_refusal = |all: &Slots| {
            result >= all.len.saturating_sub(1) && result == all.first_free(moment.memory)
        };
        if function.starts_with("CreateSprite")
            && sprites.is_some_and(is_refusal)
            && !self.report.has(OUT_OF_SPRITES)
        {
            let message = format!("all {result} sprites are in use, so this one is not created");
            let help = "make fewer at once; the Pokémon and their health boxes take some, and twice as many in a double battle";
            self.report.add(OUT_OF_SPRITES, message, &Blame::of_call(moment), help);
        }
        match function {
            "CreateTask" => self.arguments.actor_is_created(),
            "CreateSpriteAt" => {
                self.arguments.actor_is_created();
                self.graphics.sprite_is_created(result, self.variables, moment, &self.report);
            }
            "LoadSpritePalette" => self.graphics.is_out_of_palettes |= result & 0xFF == 0xFF,
            "AllocInternal" => self.leaks.block_is_allocated(result, moment),
            "AllocSpriteTiles" if (result as i16) < 0 && !self.report.has(OUT_OF_TILES) => {
                let message = "this sheet does not fit in what is left of sprite memory, so its sprites show other tiles";
                self.report.add(
                    OUT_OF_TILES,
                    message,
                    &Blame::of_call(moment),
                    "unload the sheets that are no longer needed first",
                );
            }
            _ => {}
        }
    }

    fn access(&mut self, address: u32, is_write: bool, moment: &mut Moment) {
        let arguments = self.variables.arguments.as_ref();
        let offset = arguments.and_then(|all| address.checked_sub(all.offset));
        if let Some(offset) = offset.filter(|offset| offset / 2 <= ARGUMENTS) {
            match is_write {
                true => self.arguments.write(offset / 2, moment, &mut self.report),
                false => self.arguments.read(offset / 2, moment, &mut self.report),
            }
        }
    }

    fn divides_by_zero(&mut self, effect: &str, moment: &mut Moment) {
        self.report.add(
            DIVISION_BY_ZERO,
            format!("this makes its code divide by zero, {effect}"),
            &Blame::at(moment),
            "a duration or a count of 0 is the usual cause",
        );
    }

    fn out_of_bounds(&mut self, access: &OutOfBounds, moment: &mut Moment) {
        let OutOfBounds { array, index, len, is_write } = access;
        flow::check_pointer(moment.command, self.variables, moment.memory, &mut self.report);
        let is_told = self.report.has_error()
            || array == "gBattleAnimArgs" && self.arguments.is_overflowing();
        if is_told || !self.overruns.insert(array.clone()) {
            return;
        }
        let (verb, effect) = if *is_write { ("writes", "changes") } else { ("reads", "gets") };
        let message = format!(
            "this {verb} `{array}[{index}]`, outside an array of {len}, and so {effect} whatever lies there"
        );
        self.report.add(
            OUT_OF_BOUNDS,
            message,
            &Blame::at(moment),
            "what lies there can differ with each build",
        );
    }
}

impl Observer for Inspector<'_> {
    fn notice(&mut self, incident: Incident, moment: &mut Moment) {
        self.probe.notice(incident, moment);
        match incident {
            Incident::Command(offset) => {
                self.scenery
                    .iter_mut()
                    .for_each(|scenery| scenery.update(moment.memory, moment.command));
                self.arguments.command_begins();
                self.flow.command_begins(offset, &mut self.report);
            }
            Incident::ScriptRead => self.arguments.script_is_read(),
            Incident::Call { function, arguments } => self.call(function, arguments, moment),
            Incident::Return { function, result } => self.returned(function, result, moment),
            Incident::Access { address, is_write } => self.access(address, is_write, moment),
            Incident::OutOfBounds(access) => self.out_of_bounds(access, moment),
            Incident::NullWrite if self.overruns.insert(String::new()) => {
                let (message, help) = (
                    "this makes its code write through a null pointer",
                    "the console ignores the write",
                );
                self.report.add(OUT_OF_BOUNDS, message, &Blame::at(moment), help);
            }
            Incident::NullWrite => {}
            Incident::DivisionByZero => {
                self.divides_by_zero("which gives 0 with agbcc and something else with GCC", moment)
            }
        }
    }
}
