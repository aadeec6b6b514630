//! What each entry compiles to. Everything is hashed by name, so the order of declarations does not show.

use alloc::{collections::BTreeMap, vec::Vec};
use core::hash::Hash;
use std::{collections::HashMap, path::PathBuf, sync::OnceLock};

use vblank_core::{Point, Rect, Rgba};
use vblank_ff7::Rules;
use vblank_files::Files;
use vblank_system::{Fingerprint, OpenRequest, Setup, Source};

use super::{
    graph::{Node, hash, reachable_hashes},
    script::Target,
};
use crate::{
    program::{
        Compiled, SceneLength,
        op::{Action, Animation, LayerChoice, Op, Pc, Place, Query, Start},
        table::Id,
        types::{BUILT_IN, Reading, STAND_IN_TYPE},
    },
    runtime::lines::Lines,
};

const PARTS: [&str; 6] =
    ["commands", "variables", "pictures", "boxes", "effects", "scene settings"];

#[derive(Clone, Copy)]
enum Part {
    Commands,
    Variables,
    Pictures,
    Boxes,
    Effects,
    Scene,
}

/// What one part of a script can refer to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Scene,
    Cast,
    Routine(Id),
    Type(Id),
    Global(Id),
    Art(Id),
    Affine(Id),
    Effect(Id),
    Palette(Id),
}

/// Whose variables can be those of the stand-in, whose first values come from other types.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StandIn {
    Nobody,
    Others,
    Anybody,
}

type Hashes = BTreeMap<Key, [u64; PARTS.len()]>;

/// The hashes of a whole script, each made once and only when asked for.
pub(super) struct Fingerprints {
    files: Files,
    pictures: OnceLock<Pictures>,
    effects: OnceLock<Vec<u64>>,
    /// One for each [`StandIn`].
    hashes: [OnceLock<Hashes>; 3],
}

impl Fingerprints {
    pub(super) fn new(files: &Files) -> Self {
        Self {
            files: files.clone(),
            pictures: OnceLock::new(),
            effects: OnceLock::new(),
            hashes: Default::default(),
        }
    }

    pub(super) fn of(&self, code: &Compiled, target: Target) -> Fingerprint {
        let (key, stand_in) = match target {
            Target::Main(main) => (Key::Routine(main), StandIn::Nobody),
            Target::Type(kind) => (Key::Type(kind), StandIn::Others),
            Target::Animation(routine) => (Key::Routine(routine), StandIn::Anybody),
        };
        let hashes = self.hashes[stand_in as usize].get_or_init(|| self.hash_all(code, stand_in));
        let length =
            code.scene.length.filter(|_| stand_in == StandIn::Nobody).map(|length| match length {
                SceneLength::Ticks(ticks) => ticks,
                SceneLength::UntilMainEnds => 0,
            });
        let parts = PARTS.into_iter().zip(hashes[&key].into_iter().zip(hashes[&Key::Scene]));
        let whole =
            parts.fold(Fingerprint::default(), |whole, (part, hashes)| whole.with(part, hashes));
        whole.with(PARTS[Part::Scene as usize], length)
    }

    fn hash_all(&self, code: &Compiled, stand_in: StandIn) -> Hashes {
        let pictures = self.pictures.get_or_init(|| pictures(code));
        let effects = self.effects.get_or_init(|| effects(code, &self.files));
        let ids = |count: usize, key: fn(Id) -> Key| (0..count).map(move |id| key(id as Id));
        // In the order of `Key`, so that a search finds a node's number.
        let keys: Vec<Key> = [Key::Scene, Key::Cast]
            .into_iter()
            .chain(ids(code.routines.len(), Key::Routine))
            .chain(ids(code.types.len(), Key::Type))
            .chain(ids(code.globals.len(), Key::Global))
            .chain(ids(code.art.len(), Key::Art))
            .chain(ids(code.affines.len(), Key::Affine))
            .chain(ids(code.effects.len(), Key::Effect))
            .chain(ids(code.palettes.len(), Key::Palette))
            .collect();
        let global_starts: Vec<u32> = code.globals.iter().map(|(_, global)| global.start).collect();
        let node = |&key: &Key| {
            let node = Node { hashes: [0; PARTS.len()], edges: Vec::new() };
            let mut builder = Builder {
                code,
                stand_in,
                keys: &keys,
                global_starts: &global_starts,
                pictures,
                effects,
                node,
            };
            builder.describe(key);
            builder.node
        };
        let hashes = reachable_hashes(&keys.iter().map(node).collect::<Vec<_>>());
        keys.into_iter().zip(hashes).collect()
    }
}

/// A hash of the pixels of each region of a sheet that a frame shows, in any palette.
type Pictures = HashMap<(u32, Rect), u64>;

fn pictures(code: &Compiled) -> Pictures {
    let pixels = |&(image, region): &(u32, Rect)| {
        let image = &code.images[image as usize];
        let mut colors = Vec::with_capacity(region.size().area());
        for y in region.y..region.bottom() {
            let row = (region.x..region.right()).map(|x| image.color(Point::new(x, y)));
            colors.extend(
                row.map(|color| if color.a == 0 { Rgba::TRANSPARENT } else { color }.to_array()),
            );
        }
        hash((region.size(), colors.as_flattened()))
    };
    let recolored = code.palettes.iter().flat_map(|(_, palette)| &palette.images);
    let recolored =
        recolored.map(|(&sprite, &image)| (image, code.sprites[sprite as usize].region));
    let mut pictures = Pictures::new();
    for place in code.sprites.iter().map(|frame| (frame.image, frame.region)).chain(recolored) {
        pictures.entry(place).or_insert_with_key(pixels);
    }
    pictures
}

/// The fingerprint that each effect has in its own file.
fn effects(code: &Compiled, files: &Files) -> Vec<u64> {
    let mut sources = BTreeMap::<&PathBuf, Option<alloc::boxed::Box<dyn Source>>>::new();
    let setup = &Setup::default();
    let effects = code.effects.iter().map(|(_, effect)| {
        let request = OpenRequest { path: &effect.path, files, setup, previous: None };
        let source =
            sources.entry(&effect.path).or_insert_with(|| (vblank_ff5::SYSTEM.open)(&request).ok());
        let own =
            source.as_ref().zip(effect.book.effect(effect.row)).and_then(|(source, effect)| {
                source.fingerprint(source.clip(Some(&effect.name), setup).ok()?.name()).ok()
            });
        // An effect with no fingerprint counts as changed whenever its file has.
        own.map_or_else(|| hash((effect.row, files.read(&effect.path).ok())), hash)
    });
    effects.collect()
}

/// Makes one node of the graph.
struct Builder<'a> {
    code: &'a Compiled,
    stand_in: StandIn,
    keys: &'a [Key],
    global_starts: &'a [u32],
    pictures: &'a Pictures,
    effects: &'a [u64],
    node: Node<{ PARTS.len() }>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, part: Part, content: impl Hash) {
        let own = &mut self.node.hashes[part as usize];
        *own = hash((*own, content));
    }

    /// Adds an edge, and gives the name by which the script refers to its end.
    fn refer(&mut self, key: Key) -> &'a str {
        self.node.edges.extend(self.keys.binary_search(&key));
        self.name(key)
    }

    fn name(&self, key: Key) -> &'a str {
        match key {
            Key::Routine(id) => self.code.routines.name(id),
            Key::Type(id) => self.code.types.name(id),
            Key::Global(id) => self.code.globals.name(id),
            Key::Art(id) => self.code.art.name(id),
            Key::Affine(id) => self.code.affines.name(id),
            Key::Effect(id) => self.code.effects.name(id),
            Key::Palette(id) => self.code.palettes.name(id),
            Key::Scene | Key::Cast => "",
        }
    }

    fn describe(&mut self, key: Key) {
        let code = self.code;
        match key {
            Key::Scene => self.scene(),
            Key::Cast => self.cast(),
            Key::Routine(id) => {
                let routine = &code.routines[id];
                self.add(Part::Commands, routine.parameters);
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

    /// Refers to all that a value names.
    fn symbol(&mut self, value: i32) {
        let Some(symbol) = self.code.symbols.get(value) else { return };
        let keys = [
            symbol.animation.map(Key::Routine),
            symbol.art.map(Key::Art),
            symbol.palette.map(Key::Palette),
        ];
        keys.into_iter().flatten().for_each(|key| _ = self.refer(key));
    }

    fn first_value(&mut self, field: Id, value: i32) -> u64 {
        if self.code.is_slot(field) {
            hash(self.refer(Key::Routine(value as Id)))
        } else {
            self.symbol(value);
            hash(value)
        }
    }

    /// Adds a frame's picture and boxes, and gives its number in its art.
    fn sprite(&mut self, sprite: u32) -> u32 {
        let (code, frame) = (self.code, &self.code.sprites[sprite as usize]);
        self.add(
            Part::Pictures,
            (
                self.pictures[&(frame.image, frame.region)],
                frame.trim,
                frame.size,
                frame.origin,
                frame.back,
            ),
        );
        frame.events.iter().for_each(|&event| self.add(Part::Commands, code.texts.name(event)));
        let boxes = Vec::from_iter(frame.boxes.iter().map(|own| (own.kind, own.rect, own.name)));
        let hotspots = frame.hotspots.iter().map(|own| (code.hotspots.name(own.name), own.at));
        self.add(Part::Boxes, (boxes, BTreeMap::from_iter(hotspots)));
        frame.number
    }

    fn field(&mut self, field: Id, is_own: bool) -> &'a str {
        let stand_in = &self.code.types[STAND_IN_TYPE];
        if let (StandIn::Anybody, _) | (StandIn::Others, false) = (self.stand_in, is_own)
            && let Some(offset) = stand_in.offset(field)
        {
            let value = self.first_value(field, stand_in.words[offset].1);
            self.add(Part::Variables, (self.code.fields.name(field), value));
        }
        self.code.fields.name(field)
    }

    fn place(&mut self, place: Place) -> u64 {
        let operand = match place {
            Place::Local(slot) => hash(slot),
            Place::Global(word) => {
                let global = self.global_starts.partition_point(|&start| start <= word) - 1;
                hash(self.refer(Key::Global(global as Id)))
            }
            Place::Element(array) => hash(self.refer(Key::Global(array))),
            Place::Own(field) => hash(self.field(field, true)),
            Place::Field(field) => hash(self.field(field, false)),
            Place::FieldElement(array) => {
                let code = self.code;
                code.field_arrays[array].iter().for_each(|&field| _ = self.field(field, true));
                hash(code.field_arrays.name(array))
            }
        };
        hash((core::mem::discriminant(&place), operand))
    }

    /// The name of an animation that is only stopped or asked about.
    fn mention(&mut self, animation: Animation) -> &'a str {
        match animation {
            Animation::Named(routine) => self.code.routines.name(routine),
            Animation::Slot(field) => self.field(field, true),
            Animation::Value => "",
        }
    }

    fn layer(&mut self, layer: LayerChoice) -> u64 {
        match layer {
            LayerChoice::Running(animation) => hash(self.mention(animation)),
            LayerChoice::Own | LayerChoice::Primary => hash(layer),
        }
    }

    fn start(&mut self, Start { animation, alone, restart, mount }: Start) -> u64 {
        if let Animation::Named(routine) = animation {
            self.refer(Key::Routine(routine));
        }
        let hotspot = mount.hotspot.map(|name| self.code.hotspots.name(name));
        let angle = mount.angle.map(|field| self.field(field, true));
        let offset = mount.offset.map(|fields| fields.map(|field| self.field(field, true)));
        hash((self.mention(animation), alone, restart, offset, hotspot, angle, mount.behind))
    }

    /// The hash of one step, with names for numbers and jumps counted from `first`.
    fn step(&mut self, op: Op, first: Pc) -> u64 {
        let operands = match op {
            Op::Push(value) => {
                self.symbol(value);
                hash(value)
            }
            Op::Load(place) | Op::Store(place) => self.place(place),
            Op::Jump(to) | Op::JumpIf(to) | Op::JumpUnless(to) | Op::WaitUntil(to) => {
                hash(to - first)
            }
            Op::CountDown(slot, to) => hash((slot, to - first)),
            Op::Call { function, keep } => hash((self.refer(Key::Routine(function)), keep)),
            Op::Show(sprite) => hash(self.sprite(sprite)),
            Op::ShowFor(sprite, ticks) => hash((self.sprite(sprite), ticks)),
            Op::ShowFrame(art) => hash(self.refer(Key::Art(art))),
            Op::Ask(query) => hash((core::mem::discriminant(&query), self.query(query))),
            Op::Do(action) => hash((core::mem::discriminant(&action), self.action(action))),
            _ => hash(op),
        };
        hash((core::mem::discriminant(&op), operands))
    }

    fn query(&mut self, query: Query) -> u64 {
        match query {
            Query::Count(kind) | Query::Next(kind) | Query::Is(kind) => {
                hash(self.code.types.name(kind))
            }
            Query::Playing(animation) => hash(self.mention(animation)),
            Query::Hotspot(name, axis) => hash((self.code.hotspots.name(name), axis)),
            Query::Transforming(layer) => self.layer(layer),
            _ => hash(query),
        }
    }

    fn action(&mut self, action: Action) -> u64 {
        let code = self.code;
        match action {
            Action::Start(index) => self.start(code.starts[index as usize]),
            Action::Stop(animation) => hash(self.mention(animation)),
            Action::Switch(index) => {
                let switch = &code.switches[index as usize];
                let changes = switch.changes.iter().map(|change| {
                    let from = change.from.map(|from| code.routines.name(from));
                    (
                        self.field(change.slot, true),
                        from,
                        change.to.map(|to| self.refer(Key::Routine(to))),
                    )
                });
                hash((Vec::from_iter(changes), switch.smooth))
            }
            Action::Fork { function, elsewhere } => {
                hash((self.refer(Key::Routine(function)), elsewhere))
            }
            Action::Spawn(kind) => hash(self.refer(Key::Type(kind))),
            Action::Sound(name) | Action::Emit(name) => hash(code.texts.name(name)),
            Action::Transform(index) => {
                let transform = code.transforms[index as usize];
                let affine = transform.affine.map(|affine| self.refer(Key::Affine(affine)));
                hash((affine, self.layer(transform.layer), transform.keep, transform.with_boxes))
            }
            Action::Cast { effect, targets } => hash((self.refer(Key::Effect(effect)), targets)),
            Action::Char => hash(self.refer(Key::Cast)),
            _ => hash(action),
        }
    }
}
