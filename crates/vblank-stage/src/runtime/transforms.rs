//! Affine animations on layers, played by `vblank-gba`.

use alloc::string::ToString;

use vblank_gba::AffineChannel;

use super::{
    Engine,
    machine::Run,
    report::Ran,
    roster::{Actor, Seat},
    thread::{Thread, Transforming},
};
use crate::{
    error::{ErrorKind, Outcome},
    program::op::{LayerChoice, Transform},
};

impl Engine<'_> {
    fn layer(
        &mut self,
        run: &Run,
        seat: Seat,
        choice: LayerChoice,
    ) -> Outcome<Option<&mut Thread>> {
        let own = self.state.roster.layers(seat).find(|layer| layer.serial == run.serial);
        let (serial, routine) = match choice {
            LayerChoice::Own => (own.map(|layer| layer.serial), None),
            LayerChoice::Primary => (None, None),
            LayerChoice::Running(animation) => (None, Some(self.resolve(seat, animation)?)),
        };
        Ok(self.state.roster.threads_mut(seat).iter_mut().find(|thread| {
            thread.is_layer()
                && serial.is_none_or(|serial| serial == thread.serial)
                && routine.is_none_or(|routine| routine == thread.routine)
        }))
    }

    pub(super) fn transform(&mut self, run: &Run, seat: Seat, transform: Transform) -> Outcome {
        let Some(layer) = self.layer(run, seat, transform.layer)? else { return Ok(()) };
        let mut channel = layer
            .transform
            .filter(|_| transform.keep)
            .map_or(AffineChannel::default(), |old| old.channel);
        channel.change();
        layer.transform = transform.affine.map(|affine| Transforming { affine, channel });
        self.state.roster.actors[seat].may_transform = true;
        Ok(())
    }

    pub(super) fn is_transforming(
        &mut self,
        run: &Run,
        seat: Seat,
        choice: LayerChoice,
    ) -> Outcome<bool> {
        let transform = self.layer(run, seat, choice)?.and_then(|layer| layer.transform);
        Ok(transform.is_some_and(|transform| !transform.channel.ended()))
    }

    /// Comes after all scripts, as in the games, so that a new transform shows in the same tick.
    pub(super) fn advance_transforms(&mut self) {
        if self.code.affines.len() == 0 {
            return;
        }
        for seat in 0..self.state.roster.actors.len() {
            if self.state.roster[seat].may_transform {
                (0..self.state.roster[seat].threads.len())
                    .for_each(|index| self.advance_transform(seat, index));
            }
        }
    }

    fn advance_transform(&mut self, seat: Seat, index: usize) {
        let Actor { id: actor, kind, .. } = self.state.roster[seat];
        let layer = &mut self.state.roster.threads_mut(seat)[index];
        let Some(transform) = &mut layer.transform else { return };
        let affine = &self.code.affines[transform.affine];
        let ran = Ran {
            actor,
            kind,
            serial: layer.serial,
            routine: layer.routine,
            affine: Some(transform.affine),
            command: 0,
        };
        let note = |command: u16| self.report.note(Ran { command: command.into(), ..ran });
        if let Err(fault) = transform.channel.tick_observed(&affine.commands, note) {
            layer.transform = None;
            self.fault(seat, affine.span_of(fault), ErrorKind::Engine.because(fault.to_string()));
        }
    }
}
