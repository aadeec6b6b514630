//! Following an animation through the script, the C and the tables, in both versions at once.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use vblank_cvm::{Compared, Comparison, Pair};

use super::distance::{Caller, Distance};
use super::script::Scripts;
use super::tables::{Table, rows_of_tags};
use crate::battle::{Animation, AnimationKind, Battle, Game, Inputs};

/// The scene's functions that always run, those that start an animation, and those of an entrance.
const SCENE: [&str; 4] = ["Scene_Begin", "Scene_Pass", "Scene_VBlank", "Scene_HBlank"];
const LAUNCH: [&str; 3] = ["Scene_Launch", "Scene_Target", "Scene_PlaysTurnsInARow"];
const ENTRANCE: [&str; 3] = ["Scene_BeginEntrance", "Scene_LaunchEntrance", "Scene_IsEntering"];

/// What differs, of all that an animation can reach.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    /// The routines, macros, functions and variables.
    pub causes: BTreeSet<Arc<str>>,
    /// Those of `causes` that lie outside the animations' own code.
    pub general_causes: BTreeSet<Arc<str>>,
    /// Whether the row of its move or of a Pokémon does. Most of such a row is for the battle's
    /// rules, and the rest shows in any run.
    pub has_other_row: bool,
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.causes.is_empty() && !self.has_other_row
    }

    fn add(&mut self, other: &Self) {
        self.causes.extend(other.causes.iter().cloned());
        self.general_causes.extend(other.general_causes.iter().cloned());
        self.has_other_row |= other.has_other_row;
    }
}

/// An older and a newer game, to be asked about their animations.
pub(crate) struct Reach<'g> {
    scripts: Scripts<'g>,
    code: Comparison,
    /// The shared tables that code has led to so far, by name.
    tables: BTreeMap<Arc<str>, (Table, Pair)>,
    /// What every animation with a script reaches, and what every entrance does.
    of_scripts: Changes,
    of_entrances: Changes,
    /// The animations that the scene's C names, as Secret Power is named beside those that it becomes.
    named_starts: Vec<[u32; 2]>,
}

/// One search from some roots.
#[derive(Default)]
struct Walk {
    /// Whether it began in the scene, whose code indexes the shared tables for every animation.
    is_of_scene: bool,
    seen: HashSet<(Pair, Distance)>,
    starts: Vec<[u32; 2]>,
    tag_rows: BTreeSet<u32>,
    backgrounds: BTreeSet<u8>,
    changes: Changes,
}

impl<'g> Reach<'g> {
    /// `inputs` are those of the battle that will be played, in each version.
    /// `animations` are all of the newer one's.
    pub(crate) fn new(
        games: [&'g Game; 2],
        inputs: [&Inputs; 2],
        animations: &[Animation],
    ) -> Self {
        // This tells which files the scene runs. Whoever plays it meets any error again.
        _ = Battle::default().set_up(games[1], inputs[1]);
        // Both may be one game, so only one is locked at a time.
        let old = games[0].program().clone();
        let mut reach = Self {
            scripts: Scripts::new(games.map(|game| &game.script)),
            code: Comparison::new(&old, &games[1].program()),
            tables: BTreeMap::new(),
            of_scripts: Changes::default(),
            of_entrances: Changes::default(),
            named_starts: Vec::new(),
        };
        let looked_up = games[1].names_looked_up_by_scene();
        let scene = || SCENE.into_iter().chain(looked_up.iter().map(String::as_str));
        let mut launch = reach.walk_scene(scene().chain(LAUNCH));
        let mut entrance = reach.walk_scene(scene().chain(ENTRANCE));
        reach.follow_rows(&mut entrance);

        let entries: HashSet<u32> = animations.iter().filter_map(|it| it.start).collect();
        let mut unnamed = Walk::default();
        for starts in launch.starts.drain(..) {
            match entries.contains(&starts[1]) {
                true => reach.named_starts.push(starts),
                false => unnamed.starts.push(starts),
            }
        }
        reach.follow_scripts(&mut unnamed);
        launch.changes.add(&unnamed.changes);

        let mut battlers = Walk::default();
        for species in inputs[0].species.into_iter().zip(inputs[1].species) {
            for (name, row) in reach.species_rows(species.into()) {
                reach.follow_code(&mut battlers, row, &name);
            }
        }
        let has_other_row = !battlers.changes.is_empty();
        reach.of_scripts = Changes { has_other_row, ..launch.changes };
        reach.of_entrances = Changes { has_other_row, ..entrance.changes };
        reach
    }

    /// What differs for an animation, given as each version has it.
    pub(crate) fn of_animation(&mut self, [old, new]: [&Animation; 2]) -> Changes {
        let mut walk = Walk::default();
        match (old.start, new.start) {
            (Some(before), Some(after)) if old.kind == new.kind => {
                walk.starts.push([before, after])
            }
            (None, None) => {}
            _ => _ = walk.changes.causes.insert(new.name.as_str().into()),
        }
        if walk.starts.iter().any(|own| self.named_starts.contains(own)) {
            walk.starts.clone_from(&self.named_starts);
        }
        self.follow_scripts(&mut walk);
        if matches!(new.kind, AnimationKind::General | AnimationKind::Special) {
            let trainers = self.tables.iter().filter(|(_, (kind, _))| *kind == Table::Trainers);
            for name in Vec::from_iter(trainers.map(|(name, _)| name.clone())) {
                let table = self.code.find([&name; 2]);
                self.follow_code(&mut walk, table, &name);
            }
        }
        let rows = match new.kind {
            AnimationKind::Move => self.rows(Table::Moves, [old.index, new.index]),
            _ => Vec::new(),
        };
        walk.changes.has_other_row = old.index != new.index || self.any_differs(rows);
        walk.changes.add(&self.of_scripts);
        walk.changes
    }

    /// What differs for the entrances of a species, given by its number in each version.
    /// Its pictures are left to the fingerprint of its sprite.
    pub(crate) fn of_entrance(&mut self, species: [u32; 2]) -> Changes {
        let (mut changes, rows) = (self.of_entrances.clone(), self.species_rows(species));
        changes.has_other_row |= self.any_differs(rows);
        changes
    }

    fn walk_scene<'n>(&mut self, roots: impl Iterator<Item = &'n str>) -> Walk {
        let mut walk = Walk { is_of_scene: true, ..Walk::default() };
        for name in roots {
            let root = self.code.find([name; 2]);
            self.follow_code(&mut walk, root, &name.into());
        }
        walk
    }

    /// Follows each of `walk.starts`, and those that their C adds to them.
    fn follow_scripts(&mut self, walk: &mut Walk) {
        for index in 0.. {
            let Some(&starts) = walk.starts.get(index) else { break };
            match self.scripts.compare(starts) {
                Err(cause) => _ = walk.changes.causes.insert(cause.into()),
                Ok(operands) => {
                    walk.tag_rows.extend(rows_of_tags(&operands.numbers));
                    walk.backgrounds.extend(operands.backgrounds);
                    for names in BTreeSet::from_iter(operands.symbols) {
                        let root = self.code.find(names);
                        self.follow_code(walk, root, &names[1].into());
                    }
                }
            }
        }
        self.follow_rows(walk);
    }

    /// Follows the sheets, palettes and backgrounds whose numbers have been met.
    fn follow_rows(&mut self, walk: &mut Walk) {
        let tags = walk.tag_rows.iter().map(|&row| (Table::Tags, row));
        let backgrounds = walk.backgrounds.iter().map(|&id| (Table::Backgrounds, id.into()));
        for (table, index) in Vec::from_iter(tags.chain(backgrounds)) {
            for (name, row) in self.rows(table, [index; 2]) {
                self.follow_code(walk, row, &name);
            }
        }
    }

    /// Follows `root`, which is called `name`, to all that it uses.
    fn follow_code(&mut self, walk: &mut Walk, root: Pair, name: &Arc<str>) {
        let distance = if walk.is_of_scene { Distance::Scene } else { Distance::Own };
        let mut waiting = vec![(root, name.clone(), Caller { distance, file: None }, true)];
        while let Some((pair, name, caller, is_call)) = waiting.pop() {
            let function = self.code.function(pair);
            let is_in_header = function.as_ref().is_some_and(|it| it.is_included);
            let caller = match function {
                Some(function) => caller.enter(&name, function, is_call),
                None => Some(caller),
            };
            let Some(caller) = caller.filter(|it| walk.seen.insert((pair, it.distance))) else {
                continue;
            };
            walk.starts.extend(self.scripts.label(&name).filter(|it| !walk.starts.contains(it)));
            let Compared { differs, calls, uses, numbers } = self.code.compare(pair);
            walk.tag_rows.extend(rows_of_tags(numbers));
            walk.changes.causes.extend(differs.then(|| name.clone()));
            let is_general = is_in_header || caller.distance != Distance::Own;
            walk.changes.general_causes.extend((*differs && is_general).then(|| name.clone()));
            let next = calls.iter().map(|&it| (it, true)).chain(uses.iter().map(|&it| (it, false)));
            for (used, is_call) in Vec::from_iter(next) {
                let own = self.code.name(used);
                match Table::named(own) {
                    // The animation's own code may choose any row of these.
                    Some(Table::Backgrounds | Table::Scripts) if !walk.is_of_scene => {}
                    Some(table) => {
                        walk.tag_rows.extend(
                            self.code.constant_index(used).filter(|_| table == Table::Tags),
                        );
                        self.tables.entry(own.clone()).or_insert((table, used));
                        continue;
                    }
                    None => {}
                }
                let name = if own.is_empty() { &name } else { own };
                waiting.push((used, name.clone(), caller.clone(), is_call));
            }
        }
    }

    /// One row of each table of this kind, with the table's name.
    fn rows(&mut self, kind: Table, indices: [u32; 2]) -> Vec<(Arc<str>, Pair)> {
        let tables = self.tables.iter().filter(|(_, (own, _))| *own == kind);
        tables.map(|(name, &(_, table))| (name.clone(), self.code.row(table, indices))).collect()
    }

    fn species_rows(&mut self, species: [u32; 2]) -> Vec<(Arc<str>, Pair)> {
        let rows =
            |first| self.rows(Table::Species { first }, species.map(|it| it.wrapping_sub(first)));
        [0, 1].into_iter().flat_map(rows).collect()
    }

    fn any_differs(&self, rows: Vec<(Arc<str>, Pair)>) -> bool {
        rows.into_iter().any(|(_, row)| self.code.differ_in_place(row))
    }
}
