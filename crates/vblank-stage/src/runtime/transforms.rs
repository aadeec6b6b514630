//! Affine animations on layers, played by `vblank-gba`.

use alloc::string::ToString;

use vblank_gba::AffineChannel;

use super::{
    Engine, Run,
    actors::{Actor, ActorIndex},
    report::Executed,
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
        row: ActorIndex,
        choice: LayerChoice,
    ) -> Outcome<Option<&mut Thread>> {
        let own = self
            .state
            .actors
            .layers(row)
            .map(|layer| layer.serial)
            .find(|&serial| serial == run.serial);
        let primary = self.state.actors.primary_layer(row).map(|layer| layer.serial);
        let (serial, routine) = match choice {
            LayerChoice::Own => (own.or(primary), None),
            LayerChoice::Primary => (primary, None),
            LayerChoice::Running(animation) => (None, Some(self.resolve(row, animation)?)),
        };
        Ok(self.state.actors.threads_mut(row).iter_mut().find(|thread| {
            thread.is_layer()
                && serial.is_none_or(|serial| serial == thread.serial)
                && routine.is_none_or(|routine| routine == thread.routine)
        }))
    }

    pub(super) fn transform(
        &mut self,
        run: &Run,
        row: ActorIndex,
        transform: Transform,
    ) -> Outcome {
        let Some(layer) = self.layer(run, row, transform.layer)? else { return Ok(()) };
        let mut channel = layer
            .transform
            .filter(|_| transform.keep)
            .map_or(AffineChannel::default(), |old| old.channel);
        channel.change();
        let with_boxes = transform.with_boxes;
        layer.transform =
            transform.affine.map(|affine| Transforming { affine, channel, with_boxes });
        self.state.actors.rows[row].may_transform = true;
        Ok(())
    }

    pub(super) fn is_transforming(
        &mut self,
        run: &Run,
        row: ActorIndex,
        choice: LayerChoice,
    ) -> Outcome<bool> {
        let transform = self.layer(run, row, choice)?.and_then(|layer| layer.transform);
        Ok(transform.is_some_and(|transform| !transform.channel.ended()))
    }

    /// Comes after all scripts, as in the games, so that a new transform shows in the same tick.
    pub(super) fn advance_transforms(&mut self) {
        if self.code.affines.len() == 0 {
            return;
        }
        for row in 0..self.state.actors.rows.len() {
            if self.state.actors[row].may_transform && !self.state.actors[row].skipped_turn {
                (0..self.state.actors[row].threads.len())
                    .for_each(|index| self.advance_transform(row, index));
            }
        }
    }

    fn advance_transform(&mut self, row: ActorIndex, index: usize) {
        let Actor { id: actor, kind, .. } = self.state.actors[row];
        let layer = &mut self.state.actors.threads_mut(row)[index];
        let Some(transform) = &mut layer.transform else { return };
        let affine = &self.code.affines[transform.affine];
        let ran = Executed {
            actor,
            kind,
            serial: layer.serial,
            routine: layer.routine,
            affine: Some(transform.affine),
            command: 0,
        };
        let note = |command: u16| self.report.note(Executed { command: command.into(), ..ran });
        if let Err(fault) = transform.channel.tick_observed(&affine.commands, note) {
            layer.transform = None;
            self.fault(row, affine.span_of(fault), ErrorKind::Engine.because(fault.to_string()));
        }
    }
}
