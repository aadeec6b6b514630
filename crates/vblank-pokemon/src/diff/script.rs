//! The commands that play can reach from one place, in two versions of the script.

use std::collections::HashMap;

use vblank_gas::{Object, Relocation, Statement};

use crate::battle::{Routine, Script, is_move_label};

/// The commands each of whose operands is a row of the table of backgrounds.
const BACKGROUND_COMMANDS: [&str; 3] = ["fadetobg", "fadetobgfromset", "changebg"];

pub(super) struct Scripts<'g> {
    versions: [&'g Script; 2],
    /// The opcode of each of [`BACKGROUND_COMMANDS`], with the number of its operands.
    background_commands: HashMap<u8, usize>,
}

/// What commands that are the same in both versions refer to.
#[derive(Default)]
pub(super) struct Operands<'g> {
    /// The C names, as each version has them.
    pub symbols: Vec<[&'g str; 2]>,
    /// Every two bytes in a row, since a macro may put a tag anywhere.
    pub numbers: Vec<u16>,
    pub backgrounds: Vec<u8>,
}

/// The commands that one version reaches, each with the label of its routine.
struct Commands<'g> {
    script: &'g Script,
    all: Vec<(&'g str, &'g Statement)>,
    places: HashMap<u32, usize>,
}

impl<'g> Scripts<'g> {
    pub(super) fn new(versions: [&'g Script; 2]) -> Self {
        let [_, new] = versions;
        let statements = new.object.statements.iter();
        let of_backgrounds = statements.filter(|it| BACKGROUND_COMMANDS.contains(&new.keyword(it)));
        let background_commands = of_backgrounds
            .filter_map(|it| new.bytes(it).split_first())
            .map(|(&opcode, operands)| (opcode, operands.len()))
            .collect();
        Self { versions, background_commands }
    }

    /// The offset of a label in each version.
    pub(super) fn label(&self, name: &str) -> Option<[u32; 2]> {
        let [old, new] = self.versions.map(|script| Some(script.object.label(name)?.offset));
        Some([old?, new?])
    }

    /// An error names what differs first: a routine, or the macro of a line that is written as it was.
    pub(super) fn compare(&self, starts: [u32; 2]) -> Result<Operands<'g>, &'g str> {
        let [old, new] = [0, 1].map(|side| Commands::from(self.versions[side], starts[side]));
        let mut operands = Operands::default();
        for (&(_, before), &(routine, after)) in old.all.iter().zip(&new.all) {
            if old.assembled(before) != new.assembled(after) {
                let is_written_alike =
                    old.script.object.written(before) == new.script.object.written(after);
                return Err(if is_written_alike { new.script.keyword(after) } else { routine });
            }
            let pointers = old.script.pointers(before).iter().zip(new.script.pointers(after));
            let into_c = pointers.filter(|(_, pointer)| new.place_of(pointer).is_none());
            operands.symbols.extend(into_c.map(|(old, new)| [&*old.symbol, &*new.symbol]));

            let bytes = new.script.bytes(after);
            operands.numbers.extend(bytes.array_windows().map(|&it| u16::from_le_bytes(it)));
            for (at, opcode) in bytes.iter().enumerate() {
                let count = self.background_commands.get(opcode).copied().unwrap_or(0);
                operands.backgrounds.extend(bytes[at + 1..].iter().take(count));
            }
        }
        let longer = if old.all.len() > new.all.len() { &old } else { &new };
        let unpaired = longer.all.get(old.all.len().min(new.all.len()));
        unpaired.map_or(Ok(operands), |&(routine, _)| Err(routine))
    }
}

impl<'g> Commands<'g> {
    fn from(script: &'g Script, start: u32) -> Self {
        let routines = data_at(script, start).map_or_else(|| script.routines(start), |it| vec![it]);
        let routines = routines.into_iter();
        let all: Vec<_> = routines
            .flat_map(|routine| routine.commands.iter().map(move |it| (routine.name, it)))
            .collect();
        let places = all.iter().map(|(_, it)| it.bytes.start).zip(0..).collect();
        Self { script, all, places }
    }

    /// A label counts by its place among the commands, and not by its name or address.
    fn place_of(&self, pointer: &Relocation) -> Option<usize> {
        self.places.get(&self.script.destination(pointer)?).copied()
    }

    fn assembled(&self, command: &Statement) -> impl PartialEq + use<'g> {
        let pointers = self.script.pointers(command).iter().map(|pointer| {
            (pointer.offset - command.bytes.start, self.place_of(pointer).ok_or(pointer.addend))
        });
        (self.script.bytes(command), pointers.collect::<Vec<_>>(), command.error.is_some())
    }
}

/// The plain numbers from `start` to the next label, such as `gMovesWithQuietBGM`, if that is all
/// that there is. C reads them, and does not go on into what follows.
fn data_at(script: &Script, start: u32) -> Option<Routine<'_>> {
    let Object { labels, statements, .. } = &*script.object;
    let end = labels.get(labels.partition_point(|label| label.offset <= start))?.offset;
    let [first, last] = [start, end].map(|at| statements.partition_point(|it| it.bytes.end <= at));
    let commands = &statements[first..last];
    let is_number = |it| script.keyword(it).starts_with('.') && script.pointers(it).is_empty();
    let name = &script.labels_at(start).last()?.name;
    (commands.iter().all(is_number) && !is_move_label(name)).then_some(Routine { name, commands })
}
