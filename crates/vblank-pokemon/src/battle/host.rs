//! What the running C sees beyond its own memory, and what is noted of it as it runs.

use vblank_agb::Console;
use vblank_core::Diagnostic;
use vblank_cvm::{Fault, FaultKind, Memory, OutOfBounds, Trace, Width};

use super::actors::{ActorKind, Actors};
use super::game::Game;
use super::natives::{Call, Output, WorkMemory};
use super::observer::{Incident, Moment, Observer};

/// The read-only memory at address 0.
const BIOS_BYTES: u32 = 0x4000;
/// Commands and outputs of one frame that are kept. Only an endless loop has more.
const MAX_LOGGED: usize = 4096;
/// What it costs to look at one actor, as bytes copied. So a loop that makes them for ever ends soon.
const ACTOR_COST: usize = 256;

/// What is known of the animation from watching it.
#[derive(Clone, Default)]
pub(super) struct Watch {
    /// The offset of the command that began last.
    pub command: Option<u32>,
    /// The commands that began in this frame.
    pub ran: Vec<u32>,
    pub outputs: Vec<Output>,
    /// The failed assertions of this frame, and any first write through a null pointer.
    pub assertions: Vec<Fault>,
    pub has_written_to_null: bool,
    /// `None` until the animation is launched.
    pub actors: Option<Actors>,
    /// The assembler's error for a command that the game has tried to read.
    pub script_error: Option<Diagnostic>,
    /// The C that ran in this frame, if that is asked for.
    pub trace: Option<Trace>,
}

impl Watch {
    pub(super) fn begin_frame(&mut self) {
        self.ran.clear();
        self.outputs.clear();
        self.assertions.clear();
        self.trace.iter_mut().for_each(Trace::clear);
        self.actors.iter_mut().for_each(Actors::begin_frame);
    }
}

pub(super) struct Host<'a> {
    pub game: &'a Game,
    pub console: &'a mut Console,
    pub watch: &'a mut Watch,
    pub observer: Option<&'a mut dyn Observer>,
}

impl Host<'_> {
    fn tell(&mut self, memory: &mut Memory, incident: Incident) -> Result<(), Fault> {
        if let (Some(observer), Some(actors)) = (&mut self.observer, &self.watch.actors) {
            observer.notice(incident, &mut Moment { memory, command: self.watch.command, actors });
        }
        Ok(())
    }
}

fn bus_width(width: Width) -> vblank_agb::Width {
    match width {
        Width::Byte => vblank_agb::Width::Byte,
        Width::Half => vblank_agb::Width::Half,
        Width::Word => vblank_agb::Width::Word,
    }
}

impl vblank_cvm::Host for Host<'_> {
    fn read(&mut self, address: u32, width: Width) -> u32 {
        self.console.read(address, bus_width(width))
    }

    fn write(
        &mut self,
        memory: &mut Memory,
        address: u32,
        width: Width,
        value: u32,
    ) -> Result<(), Fault> {
        if address >= BIOS_BYTES {
            return self.console.write(&mut WorkMemory(memory), address, bus_width(width), value);
        }
        // The console ignores a write through a null pointer, so the game goes on.
        if self.observer.is_some() {
            return self.tell(memory, Incident::NullWrite);
        } else if !std::mem::replace(&mut self.watch.has_written_to_null, true) {
            let message = format!("this writes to {address:#x}, through a null pointer");
            let mut fault = Fault::new(FaultKind::StrayWrite, message);
            fault.backtrace = memory.backtrace();
            self.watch.assertions.push(fault);
        }
        Ok(())
    }

    fn read_blob(&mut self, memory: &mut Memory, address: u32) -> Result<(), Fault> {
        let script = &self.game.script;
        let Some(offset) = script.offset_of(address) else { return Ok(()) };
        let Some(statement) = script.object.statement_at(offset) else { return Ok(()) };
        if let Some(error) = script.object.error_at(offset) {
            self.watch.script_error = Some(error.clone());
            return Err(Fault::new(FaultKind::Host, &error.message));
        }
        // A command that waits is read again on every frame, and wider data is a table's row.
        let begins = offset == statement.bytes.start && self.watch.command != Some(offset);
        let is_command = |keyword: &str| keyword == ".byte" || !keyword.starts_with('.');
        if begins && is_command(script.keyword(statement)) {
            self.tell(memory, Incident::Command(offset))?;
            self.watch.command = Some(offset);
            self.watch.ran.extend((self.watch.ran.len() < MAX_LOGGED).then_some(offset));
        }
        self.tell(memory, Incident::ScriptRead)
    }

    fn native(&mut self, memory: &mut Memory, id: usize, arguments: &[u32]) -> Result<u32, Fault> {
        let call =
            Call { memory, console: self.console, scene_file: &self.game.scene_file, arguments };
        let (result, output) = call.run(self.game.natives[id])?;
        if let Some(output) = output.filter(|_| self.watch.outputs.len() < MAX_LOGGED) {
            if let Output::Assertion(text) = &output {
                let mut fault =
                    Fault::new(FaultKind::Host, format!("the game's assertion failed: {text}"));
                fault.backtrace = memory.backtrace();
                self.watch.assertions.push(fault);
            }
            self.watch.outputs.push(output);
        }
        Ok(result)
    }

    fn watched(&mut self, memory: &mut Memory, address: u32, is_write: bool) -> Result<(), Fault> {
        self.tell(memory, Incident::Access { address, is_write })
    }

    fn division_by_zero(&mut self, memory: &mut Memory) -> Result<(), Fault> {
        self.tell(memory, Incident::DivisionByZero)
    }

    fn out_of_bounds(&mut self, memory: &mut Memory, access: &OutOfBounds) -> Result<(), Fault> {
        self.tell(memory, Incident::OutOfBounds(access))
    }

    fn trace(&mut self) -> Option<&mut Trace> {
        self.watch.trace.as_mut()
    }

    fn enter(&mut self, memory: &mut Memory, id: usize, arguments: &[u32]) -> Result<(), Fault> {
        self.tell(memory, Incident::Call { function: self.game.observed[id], arguments })
    }

    /// The first two observed functions make a sprite and a task, and return its slot.
    fn leave(&mut self, memory: &mut Memory, id: usize, slot: u32) -> Result<(), Fault> {
        self.tell(memory, Incident::Return { function: self.game.observed[id], result: slot })?;
        let (Some(actors), Some(Some(slots))) = (&mut self.watch.actors, self.game.slots().get(id))
        else {
            return Ok(());
        };
        memory.charge(ACTOR_COST * actors.all.len());
        let backtrace = memory.backtrace();
        let parent = actors.running(memory.program(), &backtrace);
        let command = parent.and_then(|parent| parent.command).or(self.watch.command);
        actors.add(memory, slots, ActorKind::BOTH[id], slot, command)
    }
}
