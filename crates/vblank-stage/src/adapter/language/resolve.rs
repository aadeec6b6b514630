//! Which declaration each name of a script stands for.
//!
//! The compiler gives up on a command at its first mistake and folds constants away, so an editor
//! needs this walk of the tree instead.

use alloc::{sync::Arc, vec::Vec};

use vblank_system::{Symbol, SymbolKind as Kind};

use super::table::{Namespace as In, SymbolTable};
use crate::{
    problem::Span,
    program::op::AXIS,
    syntax::ast::{
        Affine, AffineCommand, Animation, Art, ArtEntry, ArtSource, BoxSource, Command, Expr,
        ExprKind, Frames, Item, Name, Path, Pick, Repetition, Routine, SceneEntry, Spawn, Start,
        Statement, StatementKind, TypeEntry, Value,
    },
};

/// `imported` are the names that come from art files, such as `knight.walk`.
pub(super) fn symbols<'s>(
    items: &[Item<'s>],
    texts: Vec<(Arc<std::path::Path>, &'s str)>,
    imported: impl Iterator<Item = &'s str>,
) -> Vec<Symbol> {
    let mut resolver = Resolver { table: SymbolTable::new(texts), ..Resolver::default() };
    items.iter().for_each(|item| resolver.declare(item));
    items.iter().for_each(|item| resolver.item(item));
    let imported = imported.map(|name| Symbol {
        name: name.into(),
        kind: Kind::Asset,
        definition: None,
        references: Vec::new(),
        scope: None,
    });
    resolver.table.into_symbols().into_iter().chain(imported).collect()
}

#[derive(Default)]
struct Resolver<'s> {
    table: SymbolTable<'s>,
    /// The local variables in reach, innermost last.
    locals: Vec<(&'s str, usize)>,
    /// Those of the routine at hand.
    labels: Vec<(&'s str, usize)>,
    gotos: Vec<Name<'s>>,
    /// The whole of that routine.
    routine: Span,
}

impl<'s> Resolver<'s> {
    fn declare(&mut self, item: &Item) {
        let (namespace, kind) = match item {
            Item::Include(_) | Item::Scene(_) => return,
            Item::Const(..) => (In::Value, Kind::Constant),
            Item::Var(..) => (In::Value, Kind::Variable),
            Item::Animation(_) | Item::Main(_) => (In::Animation, Kind::Routine),
            Item::Function(_) => (In::Function, Kind::Routine),
            Item::Type(_) => (In::Type, Kind::Type),
            Item::Character(..) => (In::Character, Kind::Type),
            Item::Affine(..) => (In::Affine, Kind::Routine),
            Item::Art(_) => (In::Art, Kind::Asset),
            Item::Palette(_) => (In::Palette, Kind::Asset),
            Item::Effect { .. } => (In::Effect, Kind::Asset),
        };
        let table = &mut self.table;
        item.name().into_iter().for_each(|name| table.declare(namespace, kind, name));
        match item {
            Item::Type(declared) => declared.entries.iter().for_each(|entry| match *entry {
                TypeEntry::Var(name, _) => table.declare(In::Value, Kind::Variable, name),
                TypeEntry::Slot(name, _) => table.declare(In::Slot, Kind::Variable, name),
                _ => {}
            }),
            Item::Character(_, slots) => {
                slots.iter().for_each(|&(name, _)| table.declare(In::Slot, Kind::Variable, name))
            }
            Item::Art(art) => art.entries.iter().for_each(|(entry, _)| match *entry {
                ArtEntry::Box(.., Some(name)) => table.declare(In::Box, Kind::Constant, name),
                // The runtime looks for `pivot` by that name, so it cannot be renamed.
                ArtEntry::Hotspot(name, _) if name.text != "pivot" => {
                    table.declare(In::Hotspot, Kind::Constant, name)
                }
                _ => {}
            }),
            _ => {}
        }
    }

    fn item(&mut self, item: &Item<'s>) {
        match item {
            Item::Scene(entries) => entries.iter().for_each(|entry| self.scene_entry(entry)),
            Item::Palette(palette) => palette.art.iter().for_each(|art| self.path(In::Art, art)),
            Item::Art(art) => self.art(art),
            Item::Const(_, value) | Item::Var(_, value) => self.first_value(value),
            Item::Animation(routine) | Item::Function(routine) | Item::Main(routine) => {
                self.routine(routine)
            }
            Item::Type(declared) => {
                self.refer(In::Type, declared.base);
                declared.entries.iter().for_each(|entry| self.type_entry(entry));
            }
            Item::Character(_, slots) => {
                slots.iter().for_each(|(_, path)| self.path(In::Animation, path))
            }
            Item::Affine(_, Affine::Written(commands)) => {
                commands.iter().for_each(|(command, _)| match command {
                    AffineCommand::Frame(values) => self.values(&**values),
                    AffineCommand::Loop(value) | AffineCommand::Jump(value) => self.value(value),
                    AffineCommand::End => {}
                })
            }
            Item::Include(_) | Item::Affine(_, Affine::Imported { .. }) | Item::Effect { .. } => {}
        }
    }

    fn scene_entry(&mut self, entry: &SceneEntry) {
        match entry {
            SceneEntry::Size(size) => self.values(size),
            SceneEntry::Length(value) | SceneEntry::Actors(value) => self.value(value),
            SceneEntry::Cast(names) => self.refer(In::Character, names.iter().copied()),
            SceneEntry::Backdrop(backdrop) => {
                self.frames(&backdrop.frames);
                self.values(backdrop.at.iter().flatten().chain(&backdrop.parallax));
            }
            SceneEntry::Color(_) | SceneEntry::LengthOfMain | SceneEntry::Rules(_) => {}
        }
    }

    fn art(&mut self, art: &Art) {
        match &art.source {
            ArtSource::File(_) => {}
            ArtSource::Frames(frames) => self.frames(frames),
            ArtSource::Text { font, .. } => self.path(In::Art, font),
        }
        for (entry, _) in &art.entries {
            match entry {
                ArtEntry::Cut(values) => self.values(values),
                ArtEntry::Box(_, BoxSource::Written(values), _) => self.values(&**values),
                ArtEntry::Grid(pair)
                | ArtEntry::Origin(pair)
                | ArtEntry::Back(pair)
                | ArtEntry::Hotspot(_, pair) => self.values(pair),
                ArtEntry::Margin(value) | ArtEntry::Spacing(value) => self.value(value),
                ArtEntry::OriginHotspot(name) => self.refer(In::Hotspot, [*name]),
                _ => {}
            }
        }
    }

    fn first_value(&mut self, value: &Value) {
        match value {
            Value::One(value) | Value::Zeros(value) => self.value(value),
            Value::List(values) => self.values(values),
        }
    }

    fn type_entry(&mut self, entry: &TypeEntry<'s>) {
        match entry {
            TypeEntry::Var(_, value) => self.first_value(value),
            TypeEntry::Preset(name, value) => {
                self.refer(In::Value, [*name]);
                self.value(value);
            }
            TypeEntry::Slot(_, animation) => self.path(In::Animation, animation),
            TypeEntry::Layer(start) => self.start(start),
            TypeEntry::Sprite(frames) => self.frames(frames),
            TypeEntry::Number(number) => {
                self.path(In::Art, &number.digits);
                self.values(
                    number
                        .at
                        .iter()
                        .flatten()
                        .chain(&number.pad)
                        .chain(&number.step)
                        .chain([&number.variable]),
                );
            }
            TypeEntry::Bar(bar) => {
                self.frames(&bar.frames);
                self.values(bar.at.iter().flatten().chain([&bar.variable, &bar.full]));
            }
            TypeEntry::Handler(_, routine) => self.routine(routine),
        }
    }

    fn routine(&mut self, routine: &Routine<'s>) {
        self.routine = routine.name.span.to(routine.end);
        self.block(&routine.parameters, &routine.body);
        let labels = core::mem::take(&mut self.labels);
        for goto in core::mem::take(&mut self.gotos) {
            let label = labels.iter().find(|(name, _)| *name == goto.text);
            label.into_iter().for_each(|&(_, label)| self.table.refer_to(label, goto));
        }
    }

    fn block(&mut self, variables: &[Name<'s>], statements: &[Statement<'s>]) {
        let outer = self.locals.len();
        variables.iter().for_each(|&name| self.local(name));
        statements.iter().for_each(|statement| self.statement(&statement.kind));
        self.locals.truncate(outer);
    }

    fn local(&mut self, name: Name<'s>) {
        let symbol = self.table.add(Kind::Variable, name, Some(name.span.to(self.routine)));
        self.locals.push((name.text, symbol));
    }

    fn statement(&mut self, statement: &StatementKind<'s>) {
        match statement {
            StatementKind::Let(name, value) => {
                self.value(value);
                self.local(*name);
            }
            StatementKind::Assign(place, _, value) => self.values([place, value]),
            StatementKind::If(branches, otherwise) => {
                for (condition, block) in branches {
                    self.value(condition);
                    self.block(&[], block);
                }
                otherwise.iter().for_each(|block| self.block(&[], block));
            }
            StatementKind::Loop(repetition, block) => {
                let variable = self.repetition(repetition);
                self.block(variable.as_slice(), block);
            }
            StatementKind::Label(name) => {
                self.labels
                    .push((name.text, self.table.add(Kind::Label, *name, Some(self.routine))));
            }
            StatementKind::Goto(name) => self.gotos.push(*name),
            StatementKind::Call(name, arguments) => self.call(*name, arguments),
            StatementKind::Return(value) => self.values(value),
            StatementKind::Command(command) => self.command(command),
            StatementKind::Break | StatementKind::Continue | StatementKind::End => {}
        }
    }

    /// Gives the loop's own variable, if it has one.
    fn repetition(&mut self, repetition: &Repetition<'s>) -> Option<Name<'s>> {
        match repetition {
            Repetition::Forever => {}
            Repetition::While(value) | Repetition::Times(value) => self.value(value),
            Repetition::Range(_, range) => self.values(range),
            Repetition::Each(_, kind) => self.refer(In::Type, [*kind]),
        }
        if let Repetition::Range(name, _) | Repetition::Each(name, _) = *repetition {
            Some(name)
        } else {
            None
        }
    }

    fn command(&mut self, command: &Command) {
        match command {
            Command::Fork(name, arguments, on) => {
                self.call(*name, arguments);
                self.values(on.as_deref());
            }
            Command::Wait(value) | Command::WaitUntil(value) => self.value(value),
            Command::Freeze(turns, on) => self.values(on.as_deref().into_iter().chain([turns])),
            Command::Show(show) => {
                self.frames(&show.frames);
                self.picks(&show.element_picks);
                self.values(show.at.iter().flatten().chain(&show.ticks));
            }
            Command::Start(start) => self.start(start),
            Command::Stop(animation, on) => self.animation_on(animation, on.as_deref()),
            Command::Switch(switch) => {
                for change in &switch.changes {
                    self.refer(In::Slot, [change.slot]);
                    change.from.iter().for_each(|from| self.path(In::Animation, from));
                    self.animation_on([&change.to], None);
                }
                self.values(switch.on.as_deref());
            }
            Command::Spawn(spawn) => self.spawn(spawn),
            Command::Destroy(on) => self.values(on.as_deref()),
            Command::Emit(_, value) => self.values(value),
            Command::Transform(transform) => {
                self.refer(In::Affine, transform.affine);
                self.animation_on(&transform.layer, transform.on.as_deref());
            }
            Command::Cast(cast) => {
                self.refer(In::Effect, [cast.effect]);
                self.values(cast.targets.iter().chain(cast.from.as_deref()));
            }
            Command::Line(ends) => self.values(ends),
            Command::Hold
            | Command::Strike
            | Command::Hide
            | Command::Press(_)
            | Command::Release(_)
            | Command::Tap(_)
            | Command::Sound(_)
            | Command::LineSwitch(_)
            | Command::Char => {}
        }
    }

    fn start(&mut self, start: &Start) {
        self.animation_on([&start.animation], start.on.as_deref());
        self.refer(In::Value, start.offset.into_iter().flatten().chain(start.angle));
        self.refer(In::Hotspot, start.hotspot);
    }

    fn spawn(&mut self, spawn: &Spawn) {
        self.refer(In::Type, [spawn.kind]);
        self.refer(In::Value, spawn.with.iter().map(|&(name, _)| name));
        self.values(spawn.at.iter().flatten().chain(spawn.with.iter().map(|(_, value)| value)));
    }

    fn animation_on<'e>(
        &mut self,
        animation: impl IntoIterator<Item = &'e Animation<'e>>,
        on: Option<&Expr>,
    ) {
        for animation in animation {
            match animation {
                Animation::Named(path) => self.path(In::Animation, path),
                Animation::Slot(name) => self.refer(In::Slot, [*name]),
                Animation::Element(path, index) => self.values([&path.as_variable(), index]),
                Animation::Value(value) => self.value(value),
            }
        }
        self.values(on);
    }

    fn frames(&mut self, frames: &Frames) {
        self.path(In::Art, &frames.art);
        self.picks(&frames.picks);
    }

    fn picks(&mut self, picks: &[Pick]) {
        self.values(picks.iter().flat_map(|pick| pick.last.iter().chain([&pick.first])));
    }

    /// A name in `namespace`, a part of some art such as `knight.walk`, or else a variable.
    fn path(&mut self, namespace: In, path: &Path) {
        let first = Name { text: path.text.split('.').next().unwrap_or_default(), span: path.span };
        let is_part_of_art = path.text.contains('.') && !self.is_variable(first.text);
        if !(self.table.refer(namespace, path.name())
            || is_part_of_art && self.table.refer(In::Art, first))
        {
            self.value(&path.as_variable());
        }
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) {
        let is_own = self.table.refer(In::Function, name);
        match (name.text, arguments) {
            (
                "count" | "first" | "hotspot",
                [Expr { kind: ExprKind::Name(first), .. }, rest @ ..],
            ) if !is_own => {
                self.refer(if name.text == "hotspot" { In::Hotspot } else { In::Type }, [*first]);
                self.values(rest);
            }
            (AXIS, _) if !is_own => {}
            _ => self.values(arguments),
        }
    }

    fn values<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr<'e>>) {
        values.into_iter().for_each(|value| self.value(value));
    }

    fn value(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Number(_) | ExprKind::Button(..) => {}
            ExprKind::Name(name) => self.name(*name),
            ExprKind::Field(owner, part) => {
                let text = owner.dotted_name();
                let first = text.as_ref().and_then(|text| text.split('.').next());
                let is_art =
                    first.is_some_and(|it| !self.is_variable(it) && self.table.has(In::Art, it));
                self.refer(In::Value, Some(*part).filter(|_| !is_art));
                self.value(owner);
            }
            ExprKind::Index(owner, name, index) => {
                self.refer(In::Value, [*name]);
                self.values(owner.as_deref().into_iter().chain([&**index]));
            }
            ExprKind::Call(name, arguments) => self.call(*name, arguments),
            ExprKind::Negate(value) | ExprKind::Not(value) => self.value(value),
            ExprKind::Binary(_, pair) | ExprKind::And(pair) | ExprKind::Or(pair) => {
                self.values(&**pair)
            }
            ExprKind::Is(actor, kind) => {
                self.value(actor);
                self.refer(In::Type, [*kind]);
            }
            ExprKind::Playing(animation, on) => self.animation_on([animation], on.as_deref()),
            ExprKind::Transforming(animation, on) => self.animation_on(animation, on.as_deref()),
            ExprKind::Casting(on) => self.values(on.as_deref()),
            ExprKind::Spawn(spawn) => self.spawn(spawn),
        }
    }

    fn name(&mut self, name: Name) {
        if let Some(&(_, local)) = self.locals.iter().rfind(|(local, _)| *local == name.text) {
            self.table.refer_to(local, name);
        } else if !self.table.refer(In::Value, name) {
            // As a value, a name stands for all that it names.
            self.table.refer_to_all(&[In::Animation, In::Art, In::Palette, In::Box], name);
        }
    }

    fn is_variable(&self, name: &str) -> bool {
        self.locals.iter().any(|(local, _)| *local == name) || self.table.has(In::Value, name)
    }

    fn refer<'n>(&mut self, namespace: In, names: impl IntoIterator<Item = Name<'n>>) {
        names.into_iter().for_each(|name| _ = self.table.refer(namespace, name));
    }
}
