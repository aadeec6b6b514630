//! `affine` declarations: arrays for the Game Boy Advance's player.

use alloc::vec::Vec;

use vblank_gba::AffineCmd;

use super::{Checked, Compiler, declare, within};
use crate::{
    problem::Span,
    program::Affine,
    syntax::ast::{self, AffineCommand, Name},
};

/// The player's position has eight bits.
const MAX_COMMANDS: usize = 256;

impl Compiler<'_> {
    pub(super) fn affine(&mut self, name: Name, affine: &ast::Affine) -> Checked {
        let (mut commands, mut spans): (Vec<AffineCmd>, Vec<Span>) = match affine {
            ast::Affine::Written(lines) => lines
                .iter()
                .map(|(command, span)| Ok((self.affine_command(command, lines.len())?, *span)))
                .collect::<Checked<_>>()?,
            ast::Affine::Imported { file, symbol } => self
                .import_affine(*file, *symbol)?
                .into_iter()
                .map(|command| (command, symbol.span))
                .collect(),
        };
        if matches!(affine, ast::Affine::Written(lines) if !matches!(lines.last(), Some((AffineCommand::End | AffineCommand::Jump(_), _))))
        {
            commands.push(AffineCmd::END);
            spans.push(name.span);
        }
        within(commands.len(), MAX_COMMANDS, "commands in one affine animation", name.span)?;
        declare(&mut self.out.affines, name, Affine { commands, spans }).map(drop)
    }

    fn affine_command(&self, command: &AffineCommand, count: usize) -> Checked<AffineCmd> {
        let scale =
            |expr| self.ranged(expr, "a scale", i16::MIN.into()..=AffineCmd::MAX_X_SCALE.into());
        Ok(match command {
            AffineCommand::Frame(values) => {
                let [x, y, turn, ticks] = &**values;
                AffineCmd::frame(
                    scale(x)? as i16,
                    scale(y)? as i16,
                    self.ranged(turn, "a turn", -128..=255)? as i8,
                    self.ranged(ticks, "the ticks of an affine frame", 0..=255)? as u8,
                )
            }
            AffineCommand::Loop(repeats) => {
                AffineCmd::repeat(self.ranged(repeats, "a loop's count", 0..=255)? as u16)
            }
            AffineCommand::Jump(target) => {
                AffineCmd::jump(self.ranged(target, "a jump's target", 0..=count as i32 - 1)? as u16)
            }
            AffineCommand::End => AffineCmd::END,
        })
    }
}
