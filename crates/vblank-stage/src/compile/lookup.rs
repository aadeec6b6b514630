//! From a name to a type, an actor's variable, a slot or an animation.

use alloc::format;

use super::{Checked, Compiler, misuse, unknown};
use crate::{
    program::{
        op::{Animation, Mount, Start},
        table::Id,
        types::STAND_IN_TYPE,
    },
    syntax::ast::{self, Name, Path},
};

impl Compiler<'_> {
    pub(super) fn find_type(&self, name: Name) -> Checked<Id> {
        self.out.types.id(name.text).ok_or_else(|| unknown("type", name, self.out.type_names()))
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
            ast::Animation::Element(..) | ast::Animation::Value(_) => {
                Err(misuse(animation.span(), "the name of an animation or a slot is needed here"))
            }
        }
    }

    pub(super) fn start(
        &self,
        kind: Option<Id>,
        animation: Animation,
        start: &ast::Start,
    ) -> Checked<Start> {
        let mount = Mount {
            offset: start
                .offset
                .map(|[x, y]| Ok([self.find_field(kind, x)?, self.find_field(kind, y)?]))
                .transpose()?,
            hotspot: start.hotspot.map(|name| self.find_hotspot(name)).transpose()?,
            angle: start.angle.map(|name| self.find_field(kind, name)).transpose()?,
            behind: start.behind,
        };
        Ok(Start { animation, alone: start.alone, restart: start.restart, mount })
    }
}
