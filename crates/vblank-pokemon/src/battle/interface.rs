//! The functions and variables through which the scene is driven and watched.

use std::path::Path;

use vblank_core::{Diagnostic, Location, Rule};
use vblank_cvm::{Fault, Layout, LayoutKind, Memory, Program};

/// Variables that are placed first, each with the spare bytes after it.
///
/// The games keep the first four addresses in two `s16`s and join them with sign extension, so
/// bit 15 must be clear. The others are indexed past their ends by moves that work on the console.
const PLACED_FIRST: [(&str, u32); 8] = [
    ("gBattle_BG3_X", 0),
    ("gBattle_BG3_Y", 0),
    ("gSpriteCoordOffsetX", 0),
    ("gSpriteCoordOffsetY", 0),
    ("gSprites", 0x4400),
    ("gTasks", 0x2800),
    ("gPlttBufferFaded", 0x2400),
    ("gPlttBufferUnfaded", 0x2400),
];
/// What the linker script gives `gHeap` in the games that do not define it in C.
const HEAP_BYTES: i64 = 0x1C000;

#[derive(Clone)]
pub(super) struct Interface {
    pub begin: u32,
    pub launch: u32,
    pub pass: u32,
    pub vblank: u32,
    pub hblank: Option<u32>,
    pub target: Option<u32>,
    pub plays_turns_in_a_row: Option<u32>,
    pub entrance: Option<EntranceFunctions>,
    /// `struct Scene`, and the address of the one that those functions are given.
    pub scene: (Layout, u32),
    pub is_active: Layout,
    pub script_pointer: Option<Layout>,
    /// `gSprites` and `gTasks`.
    pub slots: [Option<Slots>; 2],
}

/// What a scene defines to play the entrances of species.
#[derive(Clone, Copy)]
pub(super) struct EntranceFunctions {
    pub begin: u32,
    pub launch: u32,
    pub is_entering: u32,
}

/// An array of sprites or of tasks.
#[derive(Clone)]
pub(crate) struct Slots {
    address: u32,
    pub len: u32,
    /// One element, with offsets from its start.
    pub element: Layout,
    pub(super) in_use: Layout,
    pub(super) callback: Layout,
}

impl Slots {
    fn of(program: &mut Program, array: &str, in_use: &str, callback: &str) -> Option<Self> {
        let all = variable(program, array)?;
        let LayoutKind::Array { len, .. } = all.kind else { return None };
        let mut element = all.element(0)?;
        rebase(&mut element, all.offset);
        let (in_use, callback) = (element.field(in_use)?.clone(), element.field(callback)?.clone());
        Some(Self { address: all.offset, len: len.min(u128::BITS), element, in_use, callback })
    }

    /// The first slot that is not in use, or else [`Slots::len`].
    pub(crate) fn first_free(&self, memory: &mut Memory) -> u32 {
        let is_free =
            |&slot: &u32| memory.get(self.address_of(slot), &self.in_use).is_ok_and(|it| it == 0);
        (0..self.len).find(is_free).unwrap_or(self.len)
    }

    pub(crate) fn address_of(&self, slot: u32) -> u32 {
        self.address + slot * self.element.size
    }
}

/// Makes the offsets of `layout` count from `origin`.
fn rebase(layout: &mut Layout, origin: u32) {
    layout.offset = layout.offset.wrapping_sub(origin);
    match &mut layout.kind {
        LayoutKind::Record(members) => {
            members.iter_mut().for_each(|(_, member)| rebase(member, origin))
        }
        LayoutKind::Array { element, .. } => rebase(element, origin),
        _ => {}
    }
}

/// A variable as the file that defines it sees it, so that an array has its length.
pub(crate) fn variable(program: &mut Program, name: &str) -> Option<Layout> {
    let file = program.defining_file(name)?;
    program.variable(&file, name)
}

/// The address of a function or a variable, `static` or not.
pub(super) fn address_of(program: &mut Program, name: &str) -> Option<u32> {
    let file = program.defining_file(name)?;
    program.constant(&file, &format!("&{name}")).map(|address| address as u32)
}

impl Interface {
    /// Does what the linker script would, and finds the scene's functions.
    pub(super) fn link(program: &mut Program, scene_file: &Path) -> Result<Self, Diagnostic> {
        for (name, spare) in PLACED_FIRST {
            program.reserve(name, spare);
        }
        let refused = |fault: Fault| Rule::FAILED.report(fault.message).at(fault.location);
        if program.defining_file("gHeap").is_none() {
            let bytes = program.constant(scene_file, "HEAP_SIZE").unwrap_or(HEAP_BYTES);
            program.add_variable("gHeap", bytes as u32).map_err(refused)?;
        }
        let missing = |name: &str| {
            let error = Rule::FAILED
                .report(format!("the battle scene needs `{name}`, which is not defined"));
            error
                .at(Location::whole(scene_file))
                .with_help("docs/reference/gba-scene.md lists what a scene needs")
        };
        let layout =
            program.layout(scene_file, "struct Scene").ok_or_else(|| missing("struct Scene"))?;
        let address = program.add_variable("(the scene)", layout.size).map_err(refused)?;
        let mut function = |name: &str| {
            program
                .defining_file(name)
                .and_then(|_| program.address_of(name))
                .ok_or_else(|| missing(name))
        };
        Ok(Self {
            begin: function("Scene_Begin")?,
            launch: function("Scene_Launch")?,
            pass: function("Scene_Pass")?,
            vblank: function("Scene_VBlank")?,
            hblank: function("Scene_HBlank").ok(),
            target: function("Scene_Target").ok(),
            plays_turns_in_a_row: function("Scene_PlaysTurnsInARow").ok(),
            entrance: match function("Scene_BeginEntrance") {
                Ok(begin) => Some(EntranceFunctions {
                    begin,
                    launch: function("Scene_LaunchEntrance")?,
                    is_entering: function("Scene_IsEntering")?,
                }),
                Err(_) => None,
            },
            scene: (layout, address),
            is_active: variable(program, "gAnimScriptActive")
                .ok_or_else(|| missing("gAnimScriptActive"))?,
            script_pointer: variable(program, "sBattleAnimScriptPtr"),
            slots: [
                Slots::of(program, "gSprites", "inUse", "callback"),
                Slots::of(program, "gTasks", "isActive", "func"),
            ],
        })
    }
}
