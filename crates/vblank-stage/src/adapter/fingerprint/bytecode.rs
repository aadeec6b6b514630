//! Hashes of steps of bytecode, and of their operands.

use alloc::{collections::BTreeMap, vec::Vec};

use super::{Builder, Key, Part, StandIn, graph::hash};
use crate::program::{
    op::{Action, Animation, LayerChoice, Op, Pc, Place, Query, Start},
    table::Id,
    types::STAND_IN_TYPE,
};

impl<'a> Builder<'a> {
    /// Refers to all that a value names.
    pub(super) fn symbol(&mut self, value: i32) {
        let Some(symbol) = self.code.symbols.get(value) else { return };
        let keys = [
            symbol.animation.map(Key::Routine),
            symbol.art.map(Key::Art),
            symbol.palette.map(Key::Palette),
        ];
        keys.into_iter().flatten().for_each(|key| _ = self.refer(key));
    }

    pub(super) fn first_value(&mut self, field: Id, value: i32) -> u64 {
        if self.code.is_slot(field) {
            hash(self.refer(Key::Routine(value as Id)))
        } else {
            self.symbol(value);
            hash(value)
        }
    }

    /// Adds a frame's picture and boxes, and gives its number in its art.
    pub(super) fn sprite(&mut self, sprite: u32) -> u32 {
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

    pub(super) fn field(&mut self, field: Id, is_own: bool) -> &'a str {
        let stand_in = &self.code.types[STAND_IN_TYPE];
        if let (StandIn::Anybody, _) | (StandIn::Others, false) = (self.stand_in, is_own)
            && let Some(offset) = stand_in.offset(field)
        {
            let value = self.first_value(field, stand_in.words[offset].1);
            self.add(Part::Variables, (self.code.fields.name(field), value));
        }
        self.code.fields.name(field)
    }

    pub(super) fn place(&mut self, place: Place) -> u64 {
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

    pub(super) fn start(&mut self, Start { animation, alone, restart, mount }: Start) -> u64 {
        if let Animation::Named(routine) = animation {
            self.refer(Key::Routine(routine));
        }
        let hotspot = mount.hotspot.map(|name| self.code.hotspots.name(name));
        let angle = mount.angle.map(|field| self.field(field, true));
        let offset = mount.offset.map(|fields| fields.map(|field| self.field(field, true)));
        hash((self.mention(animation), alone, restart, offset, hotspot, angle, mount.behind))
    }

    /// The hash of one step, with names for numbers and jumps counted from `first`.
    pub(super) fn step(&mut self, op: Op, first: Pc) -> u64 {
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
