//! Hashes of declarations.

use alloc::{collections::BTreeMap, vec::Vec};

use vblank_ff7::Rules;

use super::{Builder, Key, Part, graph::hash};
use crate::{
    program::{
        table::Id,
        types::{BUILT_IN, Reading, STAND_IN_TYPE},
    },
    runtime::lines::Lines,
};

impl Builder<'_> {
    pub(super) fn describe(&mut self, key: Key) {
        let code = self.code;
        match key {
            Key::Scene => self.scene(),
            Key::Cast => self.cast(),
            Key::Routine(id) => {
                let routine = &code.routines[id];
                self.add(Part::Commands, (routine.parameters, routine.is_extern));
                for (_, op) in code.steps(routine.code.clone()) {
                    let step = self.step(op, routine.code.start);
                    self.add(Part::Commands, step);
                }
            }
            Key::Type(id) => self.declared_type(id),
            Key::Global(id) => {
                let values = &code.initial_globals[code.globals[id].words()];
                self.add(Part::Variables, values);
                code.symbols
                    .in_globals
                    .get(&code.globals[id].start)
                    .into_iter()
                    .flatten()
                    .for_each(|&value| self.symbol(value));
            }
            Key::Art(id) => {
                for cell in &code.art[id] {
                    let number = self.sprite(cell.sprite);
                    self.add(Part::Pictures, (number, cell.ticks));
                }
            }
            Key::Palette(id) => {
                let recolored = code.palettes[id].images.iter().map(|(&sprite, &image)| {
                    (
                        code.sprite_name(sprite),
                        self.pictures[&(image, code.sprites[sprite as usize].region)],
                    )
                });
                self.add(Part::Pictures, BTreeMap::from_iter(recolored));
            }
            Key::Affine(id) => self.add(Part::Commands, &code.affines[id].commands),
            Key::Effect(id) => self.add(Part::Effects, self.effects[usize::from(id)]),
        }
        // An Aseprite file by itself has no script, and may give its own name to its one animation.
        if !code.sources[0].text.is_empty() {
            let name = self.name(key);
            let used = self.node.hashes.iter_mut().filter(|own| **own != 0);
            used.for_each(|own| *own = hash((*own, name)));
        }
    }

    fn scene(&mut self) {
        let scene = &self.code.scene;
        self.add(Part::Scene, (scene.size, scene.color, scene.actors, scene.rules));
        for backdrop in &scene.backdrops {
            self.sprite(backdrop.sprite);
            self.add(Part::Scene, (backdrop.at, backdrop.parallax, backdrop.tiled));
        }
    }

    fn cast(&mut self) {
        let code = self.code;
        for &character in &code.scene.cast {
            let slots = code.characters[character].iter();
            let slots = slots.map(|&(slot, animation)| {
                (code.fields.name(slot), self.refer(Key::Routine(animation)))
            });
            let slots: BTreeMap<_, _> = slots.collect();
            self.add(Part::Scene, (code.characters.name(character), slots));
        }
        // Only under these rules does the order of declarations mean something.
        if code.scene.rules == Rules::Documented {
            let bound =
                code.types.iter().filter(|(_, declared)| Lines::takes_character(code, declared));
            self.add(Part::Scene, Vec::from_iter(bound.map(|(id, _)| code.types.name(id))));
        }
    }

    fn declared_type(&mut self, id: Id) {
        let (code, declared) = (self.code, &self.code.types[id]);
        // Built-in variables count only where they are set: which ones a type has depends on the rest of the script.
        let built_in = &code.types[STAND_IN_TYPE].words
            [..BUILT_IN.len() + code.optional.iter().flatten().count()];
        let words =
            declared.words.iter().filter(|&word| built_in.get(usize::from(word.0)) != Some(word));
        let words =
            words.map(|&(field, value)| (code.fields.name(field), self.first_value(field, value)));
        let words: BTreeMap<_, _> = words.collect();
        let bases = Vec::from_iter(declared.bases.iter().map(|&base| code.types.name(base)));
        self.add(Part::Variables, (declared.role, words, bases));
        for &handler in declared.handlers.iter().flatten() {
            self.refer(Key::Routine(handler));
        }
        let starts: Vec<u64> =
            declared.starts.iter().map(|&(start, _)| self.start(start)).collect();
        let sprite = declared.sprite.map(|sprite| self.sprite(sprite));
        let numbers = declared.numbers.iter().map(|number| {
            (
                self.reading(number.value),
                self.refer(Key::Art(number.digits)),
                number.at,
                number.pad,
                number.step,
            )
        });
        let numbers: Vec<_> = numbers.collect();
        let bars = declared.bars.iter().map(|bar| {
            (
                self.reading(bar.value),
                self.reading(bar.full),
                self.sprite(bar.sprite),
                bar.at,
                bar.from,
            )
        });
        let bars: Vec<_> = bars.collect();
        self.add(Part::Commands, (starts, sprite, numbers, bars));
    }

    fn reading(&mut self, reading: Reading) -> u64 {
        match reading {
            Reading::Constant(value) => hash(value),
            Reading::Variable(place) => self.place(place),
            Reading::Of(place, field) => hash((self.place(place), self.field(field, false))),
        }
    }
}
