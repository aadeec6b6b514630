//! Hashes of what an animation can reach, whether or not a run does: commands, C and graphics.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::PoisonError;

use vblank_cvm::{Digests, Layout, LayoutKind, Machine, Memory, Width};
use vblank_files::has_extension;
use vblank_gas::Statement;

use super::catalog::Animation;
use super::game::Game;
use super::interface::variable;

/// The tables that a tag indexes, from [`FIRST_TAG`].
const TAG_TABLES: [&str; 3] =
    ["gBattleAnimPicTable", "gBattleAnimPaletteTable", "gBattleAnimTable"];
const FIRST_TAG: u32 = 10_000;
const BACKGROUND_TABLE: &str = "gBattleAnimBackgroundTable";
/// The commands each of whose operands is a row of [`BACKGROUND_TABLE`].
const BACKGROUND_COMMANDS: [&str; 3] = ["fadetobg", "fadetobgfromset", "changebg"];
/// What runs every animation.
const ENGINE: [&str; 3] = ["sScriptCmdTable", "Scene_Launch", "Scene_Pass"];

/// A hash of each kind of thing that an animation can reach.
pub(crate) struct Reach {
    pub commands: u64,
    /// Its templates and tasks, followed through the animations' own C files.
    pub code: u64,
    /// The sheets, palettes and backgrounds that its commands and templates name by number.
    pub graphics: u64,
}

/// What has been hashed of a game so far.
pub(super) struct ReachCache {
    digests: Digests,
    symbols: HashMap<String, Option<u64>>,
    tables: HashMap<&'static str, Option<Layout>>,
}

impl Default for ReachCache {
    fn default() -> Self {
        // Every move reaches the shared tables, and a new row in one changes none of them.
        let follows = |file: &Path, name: &str| {
            is_animation_code(file) && !TAG_TABLES.contains(&name) && name != BACKGROUND_TABLE
        };
        Self { digests: Digests::new(follows), symbols: HashMap::new(), tables: HashMap::new() }
    }
}

/// Whether a file is one of the `battle_anim….c` in which the games keep their animations' code.
pub(crate) fn is_animation_code(path: &Path) -> bool {
    has_extension(path, &["c"])
        && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("battle_anim"))
}

fn hash(content: impl Hash) -> u64 {
    let mut state = DefaultHasher::new();
    content.hash(&mut state);
    state.finish()
}

impl Game {
    fn statements_reached(&self, animation: &Animation) -> Vec<&Statement> {
        let routines = animation.start.map(|start| self.script.routines(start)).unwrap_or_default();
        routines.into_iter().flat_map(|routine| routine.commands).collect()
    }

    /// The bytes of its commands. A label counts by its place among them, and a C symbol by its name.
    pub(crate) fn commands_reached(&self, animation: &Animation) -> u64 {
        let (script, statements) = (&self.script, self.statements_reached(animation));
        let places: HashMap<u32, usize> =
            statements.iter().map(|it| it.bytes.start).zip(0..).collect();
        let command = |statement: &&Statement| {
            let pointers = script.pointers(statement).iter().map(|pointer| {
                let place = script.destination(pointer).and_then(|offset| places.get(&offset));
                place.ok_or((&pointer.symbol, pointer.addend))
            });
            (script.bytes(statement), pointers.collect::<Vec<_>>())
        };
        hash((animation.kind, statements.iter().map(command).collect::<Vec<_>>()))
    }

    /// The hash of the code that runs every animation, as far as it lies in the animations' C files.
    pub(super) fn engine_digest(&self) -> u64 {
        let (program, mut digests) =
            (self.program(), Digests::new(|file, _| is_animation_code(file)));
        hash(ENGINE.map(|name| digests.of(&program, name)))
    }

    pub(crate) fn reach(&self, animation: &Animation) -> Reach {
        let (script, program) = (&self.script, &mut *self.program());
        _ = self.interface(program);
        let cache = &mut *self.reach_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut machine, mut code, mut rows) = (Machine::default(), Vec::new(), BTreeSet::new());
        let mut tags = BTreeSet::new();
        for statement in self.statements_reached(animation) {
            for pointer in
                script.pointers(statement).iter().filter(|it| script.destination(it).is_none())
            {
                let digest = || cache.digests.of(program, &pointer.symbol);
                code.push(*cache.symbols.entry(pointer.symbol.clone()).or_insert_with(digest));
                // A template begins with its tile tag and its palette tag.
                let both = program
                    .address_of(&pointer.symbol)
                    .map(|it| machine.memory(program).read(it, Width::Word));
                tags.extend(
                    both.and_then(Result::ok)
                        .into_iter()
                        .flat_map(|both| [both & 0xFFFF, both >> 16]),
                );
            }
            match (script.keyword(statement), script.bytes(statement)) {
                ("loadspritegfx", &[_, low, high]) => {
                    tags.insert(u16::from_le_bytes([low, high]).into());
                }
                (keyword, [_, ids @ ..]) if BACKGROUND_COMMANDS.contains(&keyword) => {
                    rows.extend(ids.iter().map(|&id| (BACKGROUND_TABLE, u32::from(id))));
                }
                _ => {}
            }
        }
        let indices = tags.into_iter().filter_map(|tag: u32| tag.checked_sub(FIRST_TAG));
        rows.extend(indices.flat_map(|index| TAG_TABLES.map(|table| (table, index))));
        let mut graphics = DefaultHasher::new();
        for (table, index) in rows {
            let table = cache.tables.entry(table).or_insert_with(|| variable(program, table));
            if let Some(row) = table.as_ref().and_then(|table| table.element(index)) {
                hash_row(&mut machine.memory(program), &row, &mut graphics);
            }
        }
        Reach {
            commands: self.commands_reached(animation),
            code: hash(code),
            graphics: graphics.finish(),
        }
    }
}

/// Hashes the numbers in a table's row, and the bytes that each of its pointers leads to.
fn hash_row(memory: &mut Memory, layout: &Layout, state: &mut DefaultHasher) {
    match &layout.kind {
        LayoutKind::Record(members) => {
            members.iter().for_each(|(_, member)| hash_row(memory, member, state))
        }
        LayoutKind::Pointer => {
            let address = memory.get(0, layout).unwrap_or(0) as u32;
            let mut bytes =
                vec![
                    0;
                    memory.program().symbol_at(address).map_or(0, |symbol| symbol.size as usize)
                ];
            (memory.read_bytes(address, &mut bytes).is_ok(), bytes).hash(state);
        }
        _ => memory.get(0, layout).ok().hash(state),
    }
}
