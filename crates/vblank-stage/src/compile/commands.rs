//! Commands that wait, show, or act on the stage.

use alloc::{format, vec::Vec};

use super::{Checked, body::Body, expressions::button, find, intern, misuse};
use crate::{
    limits::TARGETS,
    problem::Span,
    program::{
        RoutineKind,
        op::{Action, Animation, ButtonAction, Change, Op, Switch, Transform},
        verb::Verb,
    },
    syntax::ast::{self, Command, Expr, Name, On},
};

impl Body<'_, '_, '_> {
    pub(super) fn simple_command(&mut self, command: &Command, span: Span) -> Checked {
        match command {
            Command::Show(show) => self.show(show, span),
            Command::Hide => {
                self.needs_sprite(span).and_then(|()| self.single(Verb::Hide, span, Op::Hide))
            }
            Command::Strike
                if matches!(self.kind(), RoutineKind::Animation | RoutineKind::Function) =>
            {
                self.single(Verb::Strike, span, Op::Do(Action::Strike))
            }
            Command::Strike => Err(misuse(span, "only an animation can strike")
                .with_help("move this into the animation that shows the attack boxes")),
            Command::Freeze(turns, on) => self.freeze(turns, on, span),
            Command::Hold => self.single(Verb::Hold, span, Op::Hold),
            Command::Wait(ticks) => self.command(Verb::Wait, span).and_then(|()| self.wait(ticks)),
            Command::WaitUntil(condition) => {
                let again = self.here();
                self.command(Verb::Wait, span)?;
                self.value(condition).map(|()| self.emit(Op::WaitUntil(again)))
            }
            Command::Start(start) => self.start(start, span),
            Command::Stop(None, on) => self.act(Verb::Stop, span, &[], on, Action::StopAll),
            Command::Stop(Some(animation), on) => {
                self.command(Verb::Stop, span)?;
                let animation = self.animation(self.type_of(on), animation)?;
                self.act_on(on, span, Action::Stop(animation))
            }
            Command::Switch(switch) => self.switch(switch, span),
            Command::Fork(name, arguments, on) => self.fork(*name, arguments, on, span),
            Command::Spawn(spawn) => {
                self.command(Verb::Spawn, span)?;
                self.spawn(spawn).map(|()| self.emit(Op::Pop))
            }
            Command::Destroy(actor) => self.act(Verb::Destroy, span, &[], actor, Action::Destroy),
            Command::Press(button) => {
                self.button_action(Verb::Press, span, *button, ButtonAction::Press)
            }
            Command::Release(button) => {
                self.button_action(Verb::Release, span, *button, ButtonAction::Release)
            }
            Command::Tap(button) => self.button_action(Verb::Tap, span, *button, ButtonAction::Tap),
            Command::Sound(name) => {
                let name = intern(&mut self.compiler.out.texts, *name)?;
                self.single(Verb::Sound, span, Op::Do(Action::Sound(name)))
            }
            Command::Emit(name, value) => self.event(*name, value.as_ref(), span),
            Command::Transform(transform) => self.transform(transform, span),
            Command::Cast(cast) => self.cast(cast, span),
            Command::Line(ends) => self.act(Verb::Line, span, ends, &None, Action::Line),
            Command::LineSwitch(on) => {
                self.act(Verb::Line, span, &[], &None, Action::LineSwitch(*on))
            }
            Command::Char => self.act(Verb::Char, span, &[], &None, Action::Char),
        }
    }

    /// A command that pushes `values` and an actor, and then acts.
    fn act(&mut self, verb: Verb, span: Span, values: &[Expr], on: &On, action: Action) -> Checked {
        self.command(verb, span)?;
        values.iter().try_for_each(|value| self.value(value))?;
        self.act_on(on, span, action)
    }

    fn act_on(&mut self, on: &On, span: Span, action: Action) -> Checked {
        self.actor(on.as_deref(), span).map(|()| self.emit(Op::Do(action)))
    }

    pub(super) fn freeze(&mut self, turns: &Expr, on: &On, span: Span) -> Checked {
        self.act(Verb::Freeze, span, core::slice::from_ref(turns), on, Action::Freeze)
    }

    fn button_action(
        &mut self,
        verb: Verb,
        span: Span,
        name: Name,
        button_action: ButtonAction,
    ) -> Checked {
        self.single(verb, span, Op::Do(Action::Press(button(name)?, button_action)))
    }

    pub(super) fn wait(&mut self, ticks: &Expr) -> Checked {
        match self.fold(ticks) {
            Some(ticks) => self.emit(Op::WaitFor(ticks.max(0) as u32)),
            None => self.value(ticks).map(|()| self.emit(Op::Wait))?,
        }
        Ok(())
    }

    fn start(&mut self, start: &ast::Start, span: Span) -> Checked {
        self.command(if start.alone { Verb::Play } else { Verb::Add }, span)?;
        let kind = self.type_of(&start.on);
        let animation = self.animation(kind, &start.animation)?;
        let operands = self.compiler.start(kind, animation, start)?;
        let action = Action::Start(push(&mut self.compiler.out.starts, operands));
        self.act_on(&start.on, span, action)
    }

    fn switch(&mut self, switch: &ast::Switch, span: Span) -> Checked {
        self.command(Verb::Switch, span)?;
        let kind = self.type_of(&switch.on);
        let changes = switch.changes.iter().map(|change| {
            Ok(Change {
                slot: self.compiler.find_slot(kind, change.slot)?,
                from: change
                    .from
                    .as_ref()
                    .map(|from| self.compiler.find_animation(from))
                    .transpose()?,
                to: match self.animation(kind, &change.to)? {
                    Animation::Named(animation) => Some(animation),
                    Animation::Value => None,
                    Animation::Slot(_) => {
                        return Err(misuse(
                            change.to.span(),
                            "a slot holds an animation, and not another slot",
                        ));
                    }
                },
            })
        });
        let operands =
            Switch { changes: changes.collect::<Checked<_>>()?, smooth: switch.smooth, kind };
        let action = Action::Switch(push(&mut self.compiler.out.switches, operands));
        self.act_on(&switch.on, span, action)
    }

    /// Unlike the other commands, it may act on the scene.
    fn fork(&mut self, name: Name, arguments: &[Expr], on: &On, span: Span) -> Checked {
        let function = self.compiler.find_function(name, arguments.len())?;
        if self.compiler.out.routines[function].is_extern {
            let message = format!("`{}` is `extern`, so it never waits", name.text);
            return Err(misuse(name.span, message).with_help("call it, without `start`"));
        }
        self.command(Verb::Fork, span)?;
        self.note_arguments(function, arguments);
        arguments.iter().chain(on.as_deref()).try_for_each(|value| self.value(value))?;
        self.emit(Op::Do(Action::Fork { function, elsewhere: on.is_some() }));
        Ok(())
    }

    fn event(&mut self, name: Name, value: Option<&Expr>, span: Span) -> Checked {
        let name = intern(&mut self.compiler.out.texts, name)?;
        self.command(Verb::Emit, span)?;
        match value {
            Some(value) => self.value(value)?,
            None => self.emit(Op::Push(0)),
        }
        self.emit(Op::Do(Action::Emit(name)));
        Ok(())
    }

    fn transform(&mut self, transform: &ast::Transform, span: Span) -> Checked {
        let (compiler, kind) = (&*self.compiler, self.type_of(&transform.on));
        let operands = Transform {
            affine: transform
                .affine
                .map(|name| find(&compiler.out.affines, "affine animation", name))
                .transpose()?,
            layer: self.layer(kind, transform.layer.as_ref(), &transform.on)?,
            keep: transform.keep,
            with_boxes: transform.with_boxes,
        };
        let action = Action::Transform(push(&mut self.compiler.out.transforms, operands));
        self.act(Verb::Transform, span, &[], &transform.on, action)
    }

    fn cast(&mut self, cast: &ast::Cast, span: Span) -> Checked {
        if let Some(extra) = cast.targets.get(TARGETS) {
            return Err(misuse(extra.span, format!("an effect has at most {TARGETS} targets")));
        }
        if cast.from.is_none() {
            self.needs_owner(span, "name the caster with `from`")?;
        }
        let effect = find(&self.compiler.out.effects, "effect", cast.effect)?;
        self.act(
            Verb::Cast,
            span,
            &cast.targets,
            &cast.from,
            Action::Cast { effect, targets: cast.targets.len() as u8 },
        )
    }
}

fn push<T>(list: &mut Vec<T>, entry: T) -> u32 {
    list.push(entry);
    list.len() as u32 - 1
}
