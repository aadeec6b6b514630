//! A compiled script: everything that stays the same while a stage runs.

pub(crate) mod art;
pub(crate) mod handles;
pub(crate) mod op;
pub(crate) mod symbol;
pub(crate) mod table;
pub(crate) mod types;
pub(crate) mod verb;

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::ops::Range;

use vblank_core::{Image, Point, Rgba, Size};
use vblank_ff7::Rules;
use vblank_gba::{AffineCmd, Fault};

use self::{
    art::{Art, Palette, SpriteFrame},
    handles::Handles,
    op::{Op, Pc, Place, Start, Switch, Transform},
    symbol::{Symbol, Symbols},
    table::{Id, Table},
    types::{OPTIONAL, Optional, STAND_IN_TYPE, Trigger, Type},
    verb::Verb,
};
use crate::problem::{Problem, Span};

/// The global variables that every script has, and what they start as.
pub(crate) const BUILT_IN_GLOBALS: [(&str, i32); 4] =
    [("camera.x", 0), ("camera.y", 0), ("brightness", 15), ("autoplay", 1)];
pub(crate) const CAMERA_X: usize = 0;
pub(crate) const CAMERA_Y: usize = 1;
pub(crate) const BRIGHTNESS: usize = 2;
pub(crate) const AUTOPLAY: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Compiled {
    pub sources: Arc<[SourceFile]>,
    pub problems: Vec<Problem>,
    pub scene: SceneSettings,

    pub ops: Vec<Op>,
    /// In the order of their bytecode.
    pub commands: Vec<Command>,
    /// Animations go by their own names; the others by `name()`, `main` and `Type on trigger`.
    pub routines: Table<Routine>,
    pub starts: Vec<Start>,
    pub switches: Vec<Switch>,
    pub transforms: Vec<Transform>,
    /// The names of sounds and events.
    pub texts: Table<()>,

    pub globals: Table<Global>,
    pub initial_globals: Vec<i32>,
    pub types: Table<Type>,
    /// The names of actors' variables and, with an `@` in front, of list slots.
    pub fields: Table<()>,
    /// The field of each [`Optional`] variable that the script has, which is also its offset.
    pub optional: [Option<Id>; OPTIONAL.len()],
    /// The field of each element of the arrays that types have.
    pub field_arrays: Table<Vec<Id>>,
    pub symbols: Symbols,
    /// Each character's slots and animations.
    pub characters: Table<Vec<(Id, Id)>>,

    pub images: Vec<Image>,
    pub sprites: Vec<SpriteFrame>,
    pub art: Table<Art>,
    pub hotspots: Table<()>,
    /// The hotspot about which sprites turn.
    pub pivot: Option<Id>,
    pub palettes: Table<Palette>,
    pub has_boxes: bool,
    pub has_frame_events: bool,
    pub has_strikes: bool,

    pub affines: Table<Affine>,
    pub effects: Table<Effect>,

    pub handles: Handles,
}

/// One file of a script.
#[derive(Debug)]
pub(crate) struct SourceFile {
    /// Its name from the first file's folder, or `None` for that file.
    pub name: Option<Arc<str>>,
    pub text: String,
}

#[derive(Debug)]
pub(crate) struct Affine {
    pub commands: Vec<AffineCmd>,
    pub spans: Vec<Span>,
}

#[derive(Debug)]
pub(crate) struct Effect {
    #[cfg(feature = "ff5-import")]
    pub book: Arc<vblank_ff5::Spellbook>,
    #[cfg(not(feature = "ff5-import"))]
    pub book: Arc<vblank_ff5::Program>,
    #[cfg(feature = "adapter")]
    pub path: std::path::PathBuf,
    pub row: u16,
    pub span: Span,
}

impl Effect {
    pub(crate) fn program(&self) -> &vblank_ff5::Program {
        #[cfg(feature = "ff5-import")]
        return self.book.program();
        #[cfg(not(feature = "ff5-import"))]
        return &self.book;
    }
}

impl Affine {
    pub(crate) fn span_of(&self, fault: Fault) -> Span {
        let command = if let Fault::EndlessLoop(command) = fault {
            self.spans.get(usize::from(command))
        } else {
            None
        };
        command.or(self.spans.last()).copied().unwrap_or_default()
    }
}

/// What the `scene` block says.
#[derive(Debug, Default)]
pub(crate) struct SceneSettings {
    pub size: Size,
    pub color: Rgba,
    pub length: Option<SceneLength>,
    pub actors: usize,
    pub backdrops: Vec<Backdrop>,
    pub cast: Vec<Id>,
    pub rules: Rules,
}

/// How much of the scene a tool plays.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "adapter"), allow(dead_code))]
pub(crate) enum SceneLength {
    Ticks(u32),
    UntilMainEnds,
}

#[derive(Debug)]
pub(crate) struct Backdrop {
    pub sprite: u32,
    pub at: Point,
    pub parallax: i32,
    /// Whether it repeats across, and down.
    pub tiled: [bool; 2],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Global {
    pub start: u32,
    /// The length, if it is an array.
    pub length: Option<u32>,
    pub constant: bool,
}

impl Global {
    pub(crate) fn words(self) -> Range<usize> {
        self.start as usize..(self.start + self.length.unwrap_or(1)) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Command {
    pub pc: Pc,
    pub routine: Id,
    pub verb: Verb,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RoutineKind {
    #[default]
    Animation,
    Function,
    Main,
    /// A handler of this type.
    Handler(Id, Trigger),
}

#[derive(Debug, Default)]
pub(crate) struct Routine {
    pub kind: RoutineKind,
    /// From its name to its closing brace.
    pub span: Span,
    pub code: Range<Pc>,
    pub commands: Range<usize>,
    pub parameters: u8,
    /// It is a function that the host may answer instead.
    pub is_extern: bool,
    /// The parameters come first.
    pub locals: Vec<String>,
    /// A hash of the kinds of its commands, in order.
    pub shape: u32,
    pub may_show_boxes: bool,
    /// It is an animation that does nothing but show frames in a loop.
    pub is_plain_loop: bool,
    /// The first of the local variables that hold `contact`, in a handler that uses it.
    pub contact: Option<u8>,
    /// The ticks of one complete play, for an animation that a file gave.
    #[cfg(feature = "files")]
    #[cfg_attr(not(feature = "adapter"), allow(dead_code))]
    pub length: Option<u32>,
}

impl Routine {
    /// Whether a thread can go on in `other` at the same command.
    pub(crate) fn lines_up_with(&self, other: &Self) -> bool {
        (self.shape, self.commands.len(), self.locals.len())
            == (other.shape, other.commands.len(), other.locals.len())
    }
}

impl Compiled {
    pub(crate) fn span_at(&self, pc: Pc) -> Span {
        self.commands[self.command_at(pc)].span
    }

    /// Script text, on one line.
    pub(crate) fn text(&self, span: Span) -> String {
        self.sources[usize::from(span.file)]
            .text
            .get(span.bytes())
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The number of the command that `pc` is part of.
    pub(crate) fn command_at(&self, pc: Pc) -> usize {
        self.commands.partition_point(|command| command.pc <= pc).saturating_sub(1)
    }

    /// The routine that `pc` is part of, and the number of the command within it.
    pub(crate) fn position(&self, pc: Pc) -> (Id, usize) {
        let index = self.command_at(pc);
        let routine = self.commands[index].routine;
        (routine, index - self.routines[routine].commands.start)
    }

    pub(crate) fn commands_of(&self, routine: Id) -> &[Command] {
        &self.commands[self.routines[routine].commands.clone()]
    }

    /// The bytecode of the command with this number.
    pub(crate) fn ops_of(&self, command: usize) -> &[Op] {
        let end = self.commands.get(command + 1).map_or(self.ops.len(), |next| next.pc as usize);
        &self.ops[self.commands[command].pc as usize..end]
    }

    pub(crate) fn steps(&self, code: Range<Pc>) -> impl Iterator<Item = (Pc, Op)> + Clone {
        code.map(|pc| (pc, self.ops[pc as usize]))
    }

    #[inline]
    pub(crate) fn optional(&self, variable: Optional) -> Option<Id> {
        self.optional[variable as usize]
    }

    /// Whether an actor of type `kind` counts as one of type `wanted`.
    pub(crate) fn is_a(&self, kind: Id, wanted: Id) -> bool {
        kind == wanted || self.types[kind].bases.contains(&wanted)
    }

    /// The names that a step pushes, or that the global which it reads holds at first.
    pub(crate) fn symbols_in(&self, op: Op) -> impl Iterator<Item = &Symbol> {
        let (pushed, global) = match op {
            Op::Push(value) => (Some(value), None),
            Op::Load(Place::Global(word)) => (None, Some(word)),
            Op::Load(Place::Element(array)) => (None, Some(self.globals[array].start)),
            _ => (None, None),
        };
        let held = global.and_then(|word| self.symbols.in_globals.get(&word)).into_iter().flatten();
        pushed.into_iter().chain(held.copied()).filter_map(|value| self.symbols.get(value))
    }

    /// The animations that a new actor of a type runs, lists or holds in variables.
    pub(crate) fn animations_of(&self, kind: Id) -> impl Iterator<Item = Id> {
        let declared = &self.types[kind];
        let started = declared
            .starts
            .iter()
            .filter_map(|(start, _)| declared.first_animation(start.animation));
        started.chain(declared.words.iter().filter_map(|&(field, value)| {
            if self.is_slot(field) { Some(value as Id) } else { self.symbols.get(value)?.animation }
        }))
    }

    pub(crate) fn is_slot(&self, field: Id) -> bool {
        self.fields.name(field).starts_with('@')
    }

    pub(crate) fn animation(&self, name: &str) -> Option<Id> {
        self.routines.id(name).filter(|&id| self.routines[id].kind == RoutineKind::Animation)
    }

    pub(crate) fn function(&self, name: &str) -> Option<Id> {
        self.routines
            .id(&function_name(name))
            .filter(|&id| self.routines[id].kind == RoutineKind::Function)
    }

    /// An Aseprite tag can have any name, so the name alone does not tell.
    pub(crate) fn main(&self) -> Option<Id> {
        self.routines.id(MAIN).filter(|&id| self.routines[id].kind == RoutineKind::Main)
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = (&str, &Routine)> {
        let all = self.routines.iter().filter(|(_, routine)| routine.kind == RoutineKind::Function);
        all.map(|(id, routine)| (self.routines.name(id).trim_end_matches("()"), routine))
    }

    pub(crate) fn function_names(&self) -> impl Iterator<Item = &str> {
        self.functions().map(|(name, _)| name)
    }

    /// The art that made a sprite frame, and its number there.
    pub(crate) fn sprite_name(&self, sprite: u32) -> (&str, u32) {
        let frame = &self.sprites[sprite as usize];
        (self.art.name(frame.art), frame.number)
    }

    pub(crate) fn declared_type(&self, name: &str) -> Option<Id> {
        self.types.id(name).filter(|&kind| kind > STAND_IN_TYPE)
    }

    /// The types that the script declares.
    pub(crate) fn declared_types(&self) -> impl Iterator<Item = (Id, &Type)> {
        self.types.iter().filter(|&(kind, _)| kind > STAND_IN_TYPE)
    }

    pub(crate) fn type_names(&self) -> impl Iterator<Item = &str> {
        self.declared_types().map(|(kind, _)| self.types.name(kind))
    }

    pub(crate) fn animation_names(&self) -> impl Iterator<Item = &str> {
        let animations =
            self.routines.iter().filter(|(_, routine)| routine.kind == RoutineKind::Animation);
        animations.map(|(id, _)| self.routines.name(id))
    }
}

/// The routine's name of `main`, which no animation can have.
pub(crate) const MAIN: &str = "main";

pub(crate) fn function_name(name: &str) -> String {
    format!("{name}()")
}
