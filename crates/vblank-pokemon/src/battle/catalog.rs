//! The animations of a game: its moves, the rows of its other tables, and its labels.

use std::collections::HashSet;
use std::path::Path;

use vblank_core::Location;
use vblank_cvm::{Layout, LayoutKind, Machine, Program};

use super::constants::Family;
use super::game::{CONSTANT_HEADERS, Game, SCRIPT_FILE, constant_header};
use super::interface::{address_of, variable};

/// The tables other than that of moves, by their names after `gBattleAnims_` or `sBattleAnims_`.
const TABLES: [(AnimationKind, &str); 3] = [
    (AnimationKind::Status, "StatusConditions"),
    (AnimationKind::General, "General"),
    (AnimationKind::Special, "Special"),
];
/// How the label of a move's script begins.
const MOVE_LABELS: [&str; 2] = ["Move_", "gBattleAnimMove_"];

/// Whether a label is named as those of moves are.
pub(crate) fn is_move_label(name: &str) -> bool {
    MOVE_LABELS.iter().any(|prefix| name.starts_with(prefix))
}

/// Whether a file is one of the `battle_anim….c` in which the games keep their animations' code.
pub(crate) fn is_animation_code(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("battle_anim"))
}

/// How an animation is started. The order is that of the scene's `SCENE_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AnimationKind {
    Move,
    Status,
    General,
    Special,
    Label,
    /// A species as it enters the battle. It has no script.
    Entrance,
}

impl AnimationKind {
    /// What lists call it.
    pub(crate) fn name(self) -> &'static str {
        ["move", "status", "general", "special", "script", "entrance"][self as usize]
    }
}

/// Something that the battle scene can play.
#[derive(Clone, Debug)]
pub(crate) struct Animation {
    /// The move's constant, or else the label.
    pub name: String,
    pub kind: AnimationKind,
    /// The move or species, or the row of its table. For a label, a move that has it as its script, or 0.
    pub index: u32,
    /// The offset of its first command; `None` if its pointer does not lead into the script.
    pub start: Option<u32>,
}

/// Where each move's script is.
enum MoveTable {
    /// `gBattleAnims_Moves`.
    InScript(Vec<Option<u32>>),
    /// The `battleAnimScript` of `gMovesInfo[0]`, and the stride and length of that array.
    InC { first: Layout, stride: u32, len: u32 },
}

impl Game {
    /// Every move, every row of the other tables, and each move's label that nothing uses yet.
    pub(crate) fn animations(&self) -> Vec<Animation> {
        let mut all = self.moves();
        all.extend(self.table_rows());
        let used: HashSet<u32> = all.iter().filter_map(|animation| animation.start).collect();
        let unused = self
            .script
            .object
            .labels
            .iter()
            .filter(|label| is_move_label(&label.name) && !used.contains(&label.offset));
        all.extend(unused.map(|label| Animation {
            name: label.name.clone(),
            kind: AnimationKind::Label,
            index: 0,
            start: Some(label.offset),
        }));
        all.retain(|animation| (animation.kind, animation.index) != (AnimationKind::Move, 0));
        all
    }

    /// The animation of a label, or of a move's constant with or without `MOVE_`, in either case.
    pub(crate) fn find(&self, name: &str) -> Option<Animation> {
        let exact_move = name.strip_prefix("MOVE_").and_then(|bare| self.find_move(bare));
        exact_move
            .or_else(|| self.find_label(name))
            .or_else(|| self.find_move(&Family::Move.bare_name(name)))
    }

    /// Where an animation's label is written.
    pub(crate) fn locate(&self, animation: &Animation) -> Location {
        let label = animation.start.and_then(|start| self.script.labels_at(start).last());
        let label = self.script.object.label(&animation.name).or(label);
        label.map_or_else(
            || Location::whole(self.root.join(SCRIPT_FILE)),
            |label| self.script.object.locate(label.line),
        )
    }

    /// Where a label, a command's macro, or a constant, function or variable of the C is defined.
    pub(crate) fn definition(&self, name: &str) -> Option<Location> {
        let object = &self.script.object;
        if let Some(label) = object.label(name) {
            return Some(object.locate(label.line));
        }
        if let Some(command) = object.statements.iter().find(|it| self.script.keyword(it) == name) {
            return object.origin(command.bytes.start).into_iter().nth(1).map(|call| call.location);
        }
        let program = &mut *self.program();
        let headers = CONSTANT_HEADERS.map(|header| constant_header(&self.root, header));
        let constant = headers
            .iter()
            .chain([&self.scene_file])
            .find_map(|file| program.locate_constant(file, name));
        if let Some(location) = constant.filter(|location| self.files.is_file(&location.file)) {
            return Some(location).filter(|location| !self.is_built_in_scene(&location.file));
        }
        _ = self.interface(program);
        let address = address_of(program, name)?;
        program.symbol_at(address)?.location
    }

    /// Whether the game only ever plays it in a double battle, so that its code counts on a partner.
    pub(crate) fn needs_partner(&self, animation: &Animation) -> bool {
        let program = &mut *self.program();
        let is_move = matches!(animation.kind, AnimationKind::Move | AnimationKind::Label);
        let swaps = program.constant(&self.scene_file, "EFFECT_ALLY_SWITCH").filter(|_| is_move);
        swaps.is_some_and(|swaps| {
            let row = variable(program, "gMovesInfo").and_then(|all| all.element(animation.index));
            let effect = row.as_ref().and_then(|row| row.field("effect"));
            effect
                .is_some_and(|it| Machine::default().memory(program).get(0, it).ok() == Some(swaps))
        })
    }

    fn find_move(&self, bare_name: &str) -> Option<Animation> {
        let index = self.constant(Family::Move, bare_name)?;
        let start = self.move_start(&self.move_table()?, index)?;
        Some(Animation {
            name: format!("MOVE_{bare_name}"),
            kind: AnimationKind::Move,
            index,
            start,
        })
    }

    fn find_label(&self, name: &str) -> Option<Animation> {
        let start = Some(self.script.object.label(name)?.offset);
        let is_it = |animation: &Animation| animation.start == start;
        let (kind, index) = match self.table_rows().into_iter().find(is_it) {
            Some(row) => (row.kind, row.index),
            None => (
                AnimationKind::Label,
                self.moves().into_iter().find(is_it).map_or(0, |it| it.index),
            ),
        };
        Some(Animation { name: name.to_owned(), kind, index, start })
    }

    fn moves(&self) -> Vec<Animation> {
        let Some(table) = self.move_table() else { return Vec::new() };
        let animation = |(name, index): (String, u32)| {
            let start = self.move_start(&table, index)?;
            Some(Animation {
                name: format!("MOVE_{name}"),
                kind: AnimationKind::Move,
                index,
                start,
            })
        };
        self.constants(Family::Move).into_iter().filter_map(animation).collect()
    }

    fn move_table(&self) -> Option<MoveTable> {
        self.script.table("gBattleAnims_Moves").map(MoveTable::InScript).or_else(|| {
            let moves = variable(&mut self.program(), "gMovesInfo")?;
            let (LayoutKind::Array { len, .. }, first) = (&moves.kind, moves.element(0)?) else {
                return None;
            };
            Some(MoveTable::InC {
                first: first.field("battleAnimScript")?.clone(),
                stride: first.size,
                len: *len,
            })
        })
    }

    /// The [`Animation::start`] of a move, if the table has a row for it.
    fn move_start(&self, table: &MoveTable, index: u32) -> Option<Option<u32>> {
        match table {
            MoveTable::InScript(rows) => rows.get(index as usize).copied(),
            MoveTable::InC { first, stride, len } => {
                (index < *len).then(|| self.follow(&mut self.program(), index * stride, first))
            }
        }
    }

    /// The offset in the script that a constant pointer of the C holds.
    fn follow(&self, program: &mut Program, base: u32, pointer: &Layout) -> Option<u32> {
        self.script.offset_of(Machine::default().memory(program).get(base, pointer).ok()? as u32)
    }

    /// The first row of each label in the status, general and special tables.
    fn table_rows(&self) -> Vec<Animation> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for (kind, name) in TABLES {
            let rows = self.script.table(&format!("gBattleAnims_{name}")).or_else(|| {
                let mut program = self.program();
                let table = variable(&mut program, &format!("sBattleAnims_{name}"))?;
                let LayoutKind::Array { len, .. } = table.kind else { return None };
                Some(
                    (0..len)
                        .map(|row| self.follow(&mut program, 0, &table.element(row)?))
                        .collect(),
                )
            });
            for (index, start) in (0..).zip(rows.unwrap_or_default()) {
                let mut labels = start.into_iter().flat_map(|start| self.script.labels_at(start));
                if let Some(label) = labels.find(|label| seen.insert(&label.name)) {
                    all.push(Animation { name: label.name.clone(), kind, index, start });
                }
            }
        }
        all
    }
}
