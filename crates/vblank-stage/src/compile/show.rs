//! The `show` command.

use alloc::format;

use super::{Checked, body::Body, find, misuse};
use crate::{
    arithmetic::{Binary, Formula},
    problem::Span,
    program::{
        RoutineKind,
        op::{Op, Place, Query},
        types::Role,
        verb::Verb,
    },
    syntax::ast::{Pick, Show},
};

impl Body<'_, '_, '_> {
    pub(super) fn needs_sprite(&self, span: Span) -> Checked {
        let is_status = self
            .owner_type()
            .is_some_and(|kind| self.compiler.out.types[kind].role == Role::Status);
        if is_status || matches!(self.kind(), RoutineKind::Animation | RoutineKind::Function) {
            return Ok(());
        }
        Err(misuse(span, "only an animation or a status object has a sprite")
            .with_help("move this into an animation, and `play` that"))
    }

    /// Each frame is a command of its own, which is what a smooth switch counts.
    pub(super) fn show(&mut self, show: &Show, span: Span) -> Checked {
        self.needs_sprite(span)?;
        if self.compiler.out.art.id(&show.frames.art.text).is_none()
            && self.starts_with_variable(&show.frames.art)
        {
            return self.show_value(show, span);
        }
        if let Some(extra) = show.element_picks.first() {
            return Err(misuse(
                extra.first.span,
                "only an array of art takes two pairs of brackets",
            ));
        }
        if let [Pick { first, last: None }] = &show.frames.picks[..]
            && self.fold(first).is_none()
        {
            let art = find(&self.compiler.out.art, "sprite or art", show.frames.art.name())?;
            self.command(Verb::Show, span)?;
            self.value(first)?;
            self.emit(Op::ShowFrame(art));
            return self.after_frame(show, &[]);
        }
        let cells = self.compiler.cells(&show.frames)?;
        if cells.len() > 1 && show.ticks.is_none() && cells[0].ticks.is_none() {
            return Err(misuse(span, format!("these {} frames need a time", cells.len()))
                .with_help("add `for` and the ticks of each"));
        }
        for cell in cells {
            let ticks = show.ticks.as_ref().map_or(cell.ticks, |ticks| {
                self.fold(ticks).and_then(|ticks| ticks.try_into().ok())
            });
            if let (Some(ticks @ 1..), None) = (ticks, &show.at) {
                self.show_for(cell.sprite, ticks, span)?;
            } else {
                self.single(Verb::Show, span, Op::Show(cell.sprite))?;
                self.after_frame(
                    show,
                    cell.ticks.map(|ticks| Op::WaitFor(ticks.into())).as_slice(),
                )?;
            }
        }
        Ok(())
    }

    /// `ShowFor` runs without the interpreter, which a frame with events needs.
    pub(super) fn show_for(&mut self, sprite: u32, ticks: u16, span: Span) -> Checked {
        if self.compiler.out.sprites[sprite as usize].events.is_empty() {
            return self.single(Verb::Show, span, Op::ShowFor(sprite, ticks));
        }
        self.single(Verb::Show, span, Op::Show(sprite))
            .map(|()| self.emit(Op::WaitFor(ticks.into())))
    }

    /// `own_wait` stands in for a missing `for`.
    fn after_frame(&mut self, show: &Show, own_wait: &[Op]) -> Checked {
        if let Some(at) = &show.at {
            at.iter().try_for_each(|value| self.value(value))?;
            self.emit(Op::Shift);
        }
        match &show.ticks {
            Some(ticks) => self.wait(ticks)?,
            None => self.compiler.out.ops.extend(own_wait),
        }
        Ok(())
    }

    /// Art that a variable holds. Its frames are not known yet, so each run of them is a loop.
    fn show_value(&mut self, show: &Show, span: Span) -> Checked {
        let path = &show.frames.art;
        self.command(Verb::Show, span)?;
        let picks = match (self.is_array(path), &show.frames.picks[..], &show.element_picks[..]) {
            (true, [Pick { first, last: None }], picks) => {
                self.element_of(path, first).map(|()| picks)?
            }
            (true, ..) => {
                return Err(misuse(
                    path.span,
                    format!("`{}` is an array, so it needs one index", path.text),
                ));
            }
            (false, picks, []) => self.value(&path.as_variable()).map(|()| picks)?,
            (false, ..) => {
                return Err(misuse(path.span, "only an array of art takes two pairs of brackets"));
            }
        };
        if let [Pick { first, last: None }] = picks {
            self.value(first)?;
            self.emit(Op::ShowValue);
            return self.after_frame(show, &[]);
        }
        let [art, frame, last] =
            [self.local("(art)", span)?, self.local("(frame)", span)?, self.local("(last)", span)?]
                .map(Place::Local);
        self.emit(Op::Store(art));
        if picks.is_empty() {
            self.emit_all([
                Op::Push(0),
                Op::Load(art),
                Op::Ask(Query::FrameCount),
                Op::Push(1),
                Op::Binary(Binary::Subtract),
            ]);
            return self.show_run(show, [art, frame, last], span);
        }
        for pick in picks {
            self.command(Verb::Show, span)?;
            self.value(&pick.first)?;
            match &pick.last {
                Some(last) => self.value(last)?,
                None => self.emit(Op::Duplicate),
            }
            self.show_run(show, [art, frame, last], span)?;
        }
        Ok(())
    }

    /// Shows the frames between two numbers, which have been pushed.
    fn show_run(&mut self, show: &Show, [art, frame, last]: [Place; 3], span: Span) -> Checked {
        self.emit_all([Op::Store(last), Op::Store(frame)]);
        let top = self.here();
        self.command(Verb::Show, span)?;
        self.emit_all([Op::Load(art), Op::Load(frame), Op::ShowValue]);
        self.after_frame(
            show,
            &[Op::Load(art), Op::Load(frame), Op::Ask(Query::FrameTicks), Op::Wait],
        )?;
        self.command(Verb::Show, span)?;
        self.emit_all([
            Op::Load(last),
            Op::Load(frame),
            Op::Binary(Binary::Subtract),
            Op::Formula(Formula::Sign),
            Op::Duplicate,
        ]);
        self.emit_all([
            Op::Load(frame),
            Op::Binary(Binary::Add),
            Op::Store(frame),
            Op::JumpIf(top),
        ]);
        Ok(())
    }
}
