//! `player`, `object`, `status` and `character` declarations.

use alloc::{format, string::String, vec::Vec};

use super::{
    Checked, Compiler, constants::not_reserved, declare, duplicate, intern, lineage::Lineage,
    misuse, unknown, within,
};
use crate::{
    limits,
    problem::Problem,
    program::{
        RoutineKind,
        table::Id,
        types::{BUILT_IN, OPTIONAL, Role, STAND_IN_TYPE, Trigger, Type},
    },
    syntax::ast::{self, Item, Name, Path, TypeEntry, Value},
};

fn trigger_name(line: bool, handler: &ast::Routine) -> String {
    format!("{}{}", if line { "line " } else { "" }, handler.name.text)
}

/// Final Fantasy VII's names for the scripts of a line, and the stage's.
const FF7_SLOTS: [(&str, &str); 6] = [
    ("move", "push"),
    ("move_2", "cross"),
    ("go", "inside"),
    ("go_1x", "enter"),
    ("go1x", "enter"),
    ("go_away", "leave"),
];

fn unknown_handler(name: Name) -> Problem {
    let slot = name.text.trim_start_matches("line ");
    let mut problem = unknown("handler", name, Trigger::NAMES);
    if let Some((_, own)) = FF7_SLOTS.iter().find(|(ff7, _)| ff7.eq_ignore_ascii_case(slot)) {
        problem.help = Some(format!("the stage calls that `on line {own}`"));
    }
    problem.with_help(&format!("write one of: {}", Trigger::NAMES.join(", ")))
}

fn handler_name(declared: &ast::Type, trigger: &str) -> String {
    format!("{} on {trigger}", declared.name.text)
}

impl Compiler<'_> {
    /// `words` are all the words of the script, which decide the optional variables that it gets.
    pub(super) fn built_in_types(&mut self, items: &[Item], words: &[&str]) {
        let declares = |name: &str, item: &Item| match item {
            Item::Const(own, _) | Item::Var(own, _) => own.text == name,
            Item::Type(own) => own
                .entries
                .iter()
                .any(|entry| matches!(entry, TypeEntry::Var(own, _) if own.text == name)),
            _ => false,
        };
        // No script can write the names of these two types.
        self.out.types.push("the scene", Type::default());
        let mut stand_in = Type { role: Role::Player, ..Type::default() };
        for &(name, value) in BUILT_IN {
            stand_in.add_word(self.out.fields.push(name, ()), value);
        }
        for ((name, value), optional) in OPTIONAL.into_iter().zip(&mut self.out.optional) {
            if words.contains(&name) && !items.iter().any(|item| declares(name, item)) {
                stand_in.add_word(*optional.insert(self.out.fields.push(name, ())), value);
            }
        }
        self.out.types.push("stand-in", stand_in);
    }

    /// The variables that every type of this script starts with.
    fn built_in_words(&self) -> &[(Id, i32)] {
        &self.out.types[STAND_IN_TYPE].words
            [..BUILT_IN.len() + self.out.optional.iter().flatten().count()]
    }

    pub(super) fn declare_type(&mut self, declared: &ast::Type) -> Checked {
        within(self.out.types.len() + 1, limits::TYPES, "types", declared.name.span)?;
        let role = match declared.keyword.text {
            "player" => Role::Player,
            "status" => Role::Status,
            _ => Role::Object,
        };
        let mut new = Type { role, span: declared.name.span, ..Type::default() };
        self.built_in_words().iter().for_each(|&(field, value)| new.add_word(field, value));
        declare(&mut self.out.types, declared.name, new).map(drop)
    }

    /// The type that a declaration made. The second of two namesakes made none.
    fn own_type(&self, declared: &ast::Type) -> Option<Id> {
        self.out
            .types
            .id(declared.name.text)
            .filter(|&kind| self.out.types[kind].span == declared.name.span)
    }

    pub(super) fn type_members(&mut self, lineage: &Lineage) -> Checked {
        let Some(kind) = self.own_type(lineage.own) else { return Ok(()) };
        self.out.types[kind].bases =
            lineage.bases.iter().filter_map(|base| self.own_type(base)).collect();
        let entries = lineage.entries();
        self.spend_cells(entries.len(), lineage.own.name.span)?;
        for entry in entries {
            let (name, result) = match entry {
                TypeEntry::Var(name, value) => (name, self.variable(kind, *name, value)),
                TypeEntry::Slot(name, animation) => {
                    let slot = Name { text: &format!("@{}", name.text), ..*name };
                    (
                        name,
                        self.find_animation(animation)
                            .and_then(|animation| self.add_word(kind, slot, animation.into()))
                            .map(drop),
                    )
                }
                TypeEntry::Handler(line, handler) => (
                    &handler.name,
                    self.declare_handler(kind, lineage.own, &trigger_name(*line, handler), handler),
                ),
                _ => continue,
            };
            let lost = result.is_err().then(|| name.text.into());
            self.note(result);
            self.broken_names.extend(lost);
        }
        Ok(())
    }

    /// Each element of an array is a variable of its own, named as in `trail[3]`.
    fn variable(&mut self, kind: Id, name: Name, value: &Value) -> Checked {
        not_reserved(name)?;
        if self.is_global(name.text) {
            return Err(duplicate(name).with_help("a global variable or constant has this name"));
        }
        let values = self.first_values(value, limits::VARIABLES)?;
        let is_array = !matches!(value, Value::One(_));
        if if is_array {
            self.out.fields.id(name.text)
        } else {
            self.out.field_arrays.id(name.text)
        }
        .is_some()
        {
            return Err(duplicate(name).with_help("a name is an array in every type or in none"));
        }
        if !is_array {
            return self.add_word(kind, name, values[0]).map(drop);
        }
        let elements = values.into_iter().enumerate().map(|(index, value)| {
            self.add_word(kind, Name { text: &format!("{}[{index}]", name.text), ..name }, value)
        });
        let fields = elements.collect::<Checked<Vec<Id>>>()?;
        let arrays = &mut self.out.field_arrays;
        let array = arrays.id(name.text).unwrap_or_else(|| arrays.push(name.text, Vec::new()));
        if fields.len() > arrays[array].len() {
            arrays[array] = fields;
        }
        Ok(())
    }

    fn add_field(&mut self, name: Name, value: i32) -> Checked<Id> {
        let field = intern(&mut self.out.fields, name)?;
        within(self.out.fields.len(), limits::FIELDS, "names of variables and slots", name.span)?;
        if self.out.types[STAND_IN_TYPE].offset(field).is_none() {
            self.out.types[STAND_IN_TYPE].add_word(field, value);
        }
        Ok(field)
    }

    fn add_word(&mut self, kind: Id, name: Name, value: i32) -> Checked<Id> {
        let (field, optional) =
            (self.add_field(name, value)?, self.built_in_words().len() - BUILT_IN.len());
        if usize::from(field) < BUILT_IN.len() {
            return Err(duplicate(name).with_help(
                "every actor has this variable: leave out `var` to give it a first value",
            ));
        }
        let owner = &mut self.out.types[kind];
        if owner.offset(field).is_some() {
            return Err(duplicate(name));
        }
        owner.add_word(field, value);
        within(
            owner.words.len() - optional,
            limits::VARIABLES,
            "variables and slots in one type",
            name.span,
        )
        .map(|()| field)
    }

    fn declare_handler(
        &mut self,
        kind: Id,
        declared: &ast::Type,
        name: &str,
        handler: &ast::Routine,
    ) -> Checked {
        let trigger = Trigger::named(name)
            .ok_or_else(|| unknown_handler(Name { text: name, ..handler.name }))?;
        let has_other = !matches!(trigger, Trigger::Spawn | Trigger::Tick | Trigger::Destroy);
        if let Some(extra) = handler.parameters.get(usize::from(has_other)) {
            let given = if has_other { "only the other actor" } else { "nothing" };
            return Err(misuse(extra.span, format!("`on {name}` is given {given}")));
        }
        let routine = self.declare_routine(
            &handler_name(declared, name),
            RoutineKind::Handler(kind, trigger),
            handler,
        )?;
        self.out.types[kind].handlers[trigger.index()] = Some(routine);
        Ok(())
    }

    pub(super) fn character(&mut self, name: Name, slots: &[(Name, Path)]) -> Checked {
        let mut list = Vec::new();
        for (slot, animation) in slots {
            let animation = self.find_animation(animation)?;
            list.push((
                self.add_field(
                    Name { text: &format!("@{}", slot.text), ..*slot },
                    animation.into(),
                )?,
                animation,
            ));
        }
        declare(&mut self.out.characters, name, list).map(drop)
    }

    pub(super) fn define_type(&mut self, lineage: &Lineage) -> Checked {
        let Some(kind) = self.own_type(lineage.own) else { return Ok(()) };
        for entry in lineage.entries() {
            if !self.has_given_up() {
                let result = self.define_entry(kind, lineage.own, entry);
                self.note(result);
            }
        }
        Ok(())
    }

    fn define_entry(&mut self, kind: Id, declared: &ast::Type, entry: &TypeEntry) -> Checked {
        match entry {
            TypeEntry::Preset(name, value) => {
                let (field, value) = (self.find_field(Some(kind), *name)?, self.constant(value)?);
                self.out.types[kind]
                    .words
                    .iter_mut()
                    .filter(|word| word.0 == field)
                    .for_each(|word| word.1 = value);
            }
            TypeEntry::Layer(ast::Start { on: Some(on), .. }) => {
                return Err(misuse(on.span, "a type starts only its own animations"));
            }
            TypeEntry::Layer(start) => {
                let animation = self.animation(Some(kind), &start.animation)?;
                let start = (self.start(Some(kind), animation, start)?, start.animation.span());
                self.out.types[kind].starts.push(start);
                within(
                    self.out.types[kind].starts.len(),
                    limits::LAYERS,
                    "animations on one actor",
                    start.1,
                )?;
            }
            TypeEntry::Sprite(frames) if self.out.types[kind].role != Role::Status => {
                let problem = misuse(
                    frames.art.span,
                    "only a status object shows a sprite without an animation",
                );
                return Err(
                    problem.with_help("`play` an animation that shows it and then says `hold`")
                );
            }
            TypeEntry::Sprite(frames) => {
                let sprite = self.one_sprite(frames)?;
                if self.out.types[kind].sprite.replace(sprite).is_some() {
                    self.out.problems.push(crate::check::replaced_frame(
                        frames.art.span,
                        "this sprite replaces the one above it, which is never seen",
                    ));
                }
            }
            TypeEntry::Number(number) => {
                let number = self.number(kind, number)?;
                self.out.types[kind].numbers.push(number);
            }
            TypeEntry::Bar(bar) => {
                let bar = self.bar(kind, bar)?;
                self.out.types[kind].bars.push(bar);
            }
            TypeEntry::Handler(line, handler) => self
                .define_routine(&handler_name(declared, &trigger_name(*line, handler)), handler)?,
            TypeEntry::Var(..) | TypeEntry::Slot(..) => {}
        }
        Ok(())
    }
}
