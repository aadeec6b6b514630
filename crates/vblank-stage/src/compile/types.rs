//! `player`, `object`, `status` and `character` declarations.

use alloc::{format, string::String, vec::Vec};

use vblank_core::Point;

use super::{
    Checked, Compiler, constants::not_reserved, declare, duplicate, find, intern, misuse, unknown,
    within,
};
use crate::{
    limits,
    problem::Problem,
    program::{
        RoutineKind,
        op::{Animation, Place, Start},
        table::Id,
        types::{BUILT_IN, Number, Role, STAND_IN_TYPE, Trigger, Type},
    },
    syntax::ast::{self, Name, Path, TypeEntry},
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

fn with_built_in_variables(mut new: Type) -> Type {
    (0..).zip(BUILT_IN).for_each(|(field, &(_, value))| new.add_word(field, value));
    new
}

impl Compiler<'_> {
    pub(super) fn built_in_types(&mut self) {
        for (name, _) in BUILT_IN {
            self.out.fields.push(name, ());
        }
        // No script can write these names.
        self.out.types.push("the scene", Type::default());
        self.out.types.push(
            "stand-in",
            with_built_in_variables(Type { role: Role::Player, ..Type::default() }),
        );
    }

    pub(super) fn declare_type(&mut self, declared: &ast::Type) -> Checked {
        within(self.out.types.len() + 1, limits::TYPES, "types", declared.name.span)?;
        let role = match declared.keyword.text {
            "player" => Role::Player,
            "status" => Role::Status,
            _ => Role::Object,
        };
        let new =
            with_built_in_variables(Type { role, span: declared.name.span, ..Type::default() });
        declare(&mut self.out.types, declared.name, new).map(drop)
    }

    pub(super) fn find_type(&self, name: Name) -> Checked<Id> {
        self.out.types.id(name.text).ok_or_else(|| unknown("type", name, self.out.type_names()))
    }

    pub(super) fn type_members(&mut self, declared: &ast::Type) -> Checked {
        let kind = self.find_type(declared.name)?;
        for entry in &declared.entries {
            match entry {
                TypeEntry::Var(name, value) => {
                    not_reserved(*name)?;
                    if self.is_global(name.text) {
                        return Err(duplicate(*name)
                            .with_help("a global variable or constant has this name"));
                    }
                    self.add_word(kind, *name, self.constant(value)?)?;
                }
                TypeEntry::Slot(name, animation) => {
                    let animation = self.find_animation(animation)?;
                    self.add_word(
                        kind,
                        Name { text: &format!("@{}", name.text), ..*name },
                        animation.into(),
                    )?;
                }
                TypeEntry::Handler(line, handler) => {
                    self.declare_handler(kind, declared, &trigger_name(*line, handler), handler)?
                }
                _ => {}
            }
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

    fn add_word(&mut self, kind: Id, name: Name, value: i32) -> Checked {
        let field = self.add_field(name, value)?;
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
        within(owner.words.len(), limits::VARIABLES, "variables and slots in one type", name.span)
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
        let has_other = !matches!(trigger, Trigger::Spawn | Trigger::Tick);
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

    pub(super) fn define_type(&mut self, declared: &ast::Type) -> Checked {
        let kind = self.find_type(declared.name)?;
        for entry in &declared.entries {
            match entry {
                TypeEntry::Preset(name, value) => {
                    let (field, value) =
                        (self.find_field(Some(kind), *name)?, self.constant(value)?);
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
                    let start = (self.start(Some(kind), start)?, start.animation.span());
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
                    self.out.types[kind].sprite = Some(self.one_sprite(frames)?)
                }
                TypeEntry::Number(number) => {
                    let number = self.number(kind, number)?;
                    self.out.types[kind].numbers.push(number);
                }
                TypeEntry::Handler(line, handler) => self.define_routine(
                    &handler_name(declared, &trigger_name(*line, handler)),
                    handler,
                )?,
                TypeEntry::Var(..) | TypeEntry::Slot(..) => {}
            }
        }
        Ok(())
    }

    fn number(&self, kind: Id, number: &ast::Number) -> Checked<Number> {
        let digits = find(&self.out.art, "art", number.digits.name())?;
        let [zero, _, _, _, _, _, _, _, _, _, ..] = self.out.art[digits][..] else {
            return Err(misuse(number.digits.span, "digits need ten frames, from 0 to 9"));
        };
        let width = self.out.sprites[zero.sprite as usize].region.width as i32;
        Ok(Number {
            variable: match self.out.globals.get(number.variable.text) {
                Some(global) => Place::Global(global.start),
                None => Place::Own(self.find_field(Some(kind), number.variable)?),
            },
            digits,
            at: number.at.as_ref().map_or(Ok(Point::ZERO), |at| self.point(at))?,
            pad: number
                .pad
                .as_ref()
                .map_or(Ok(1), |pad| self.ranged(pad, "the number of digits", 1..=10))?
                as u32,
            step: number.step.as_ref().map_or(Ok(width), |step| self.coordinate(step))?,
        })
    }

    /// A variable or slot of type `kind`, or of any type.
    pub(super) fn find_field(&self, kind: Option<Id>, name: Name) -> Checked<Id> {
        let owner = &self.out.types[kind.unwrap_or(STAND_IN_TYPE)];
        self.out.fields.id(name.text).filter(|&field| owner.offset(field).is_some()).ok_or_else(
            || {
                let is_slot = name.text.starts_with('@');
                let known = owner.words.iter().map(|&(field, _)| self.out.fields.name(field));
                let mut problem = unknown(
                    if is_slot { "slot" } else { "variable" },
                    name,
                    known.filter(|known| known.starts_with('@') == is_slot),
                );
                problem
                    .message
                    .extend(kind.map(|kind| format!(" in `{}`", self.out.types.name(kind))));
                problem
            },
        )
    }

    pub(super) fn find_slot(&self, kind: Option<Id>, name: Name) -> Checked<Id> {
        self.find_field(kind, Name { text: &format!("@{}", name.text), ..name })
    }

    pub(super) fn find_animation(&self, path: &Path) -> Checked<Id> {
        self.out.animation(&path.text).ok_or_else(|| {
            let mut problem = unknown("animation", path.name(), self.out.animation_names());
            if self.out.fields.id(&format!("@{}", path.text)).is_some() {
                problem.help = Some(format!("for the slot of that name, write `@{}`", path.text));
            } else if self.out.art.id(&path.text).is_some() {
                problem = problem.with_help("that is art: `show` it in an animation");
            }
            problem
        })
    }

    /// An animation of an actor of type `kind`, or of any type.
    pub(super) fn animation(
        &self,
        kind: Option<Id>,
        animation: &ast::Animation,
    ) -> Checked<Animation> {
        match animation {
            ast::Animation::Named(path) => self.find_animation(path).map(Animation::Named),
            ast::Animation::Slot(name) => self.find_slot(kind, *name).map(Animation::Slot),
        }
    }

    pub(super) fn start(&self, kind: Option<Id>, start: &ast::Start) -> Checked<Start> {
        Ok(Start {
            animation: self.animation(kind, &start.animation)?,
            alone: start.alone,
            restart: start.restart,
            offset: start
                .offset
                .map(|[x, y]| Ok([self.find_field(kind, x)?, self.find_field(kind, y)?]))
                .transpose()?,
        })
    }
}
