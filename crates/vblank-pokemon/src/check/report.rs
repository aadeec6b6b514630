//! The findings of one run.

use vblank_core::{Diagnostic, Location, Rule, Severity};
use vblank_cvm::Frame;

use crate::battle::{Game, Moment, is_animation_code, with_backtrace};

/// Findings of one run that are kept. Any more follow from those.
const MAX_FINDINGS: usize = 32;

/// What led to a finding.
#[derive(Clone, Default)]
pub(super) struct Blame {
    /// The offset of a command.
    pub command: Option<u32>,
    /// The C that was running, innermost first.
    pub backtrace: Vec<Frame>,
}

impl Blame {
    /// The running C, and the command that made its sprite or task, or else the present one.
    pub(super) fn at(moment: &mut Moment) -> Self {
        Self { command: moment.creator().or(moment.command), backtrace: moment.memory.backtrace() }
    }

    /// [`Blame::at`] for a call into the engine, whose own lines say nothing about the mistake.
    pub(super) fn of_call(moment: &mut Moment) -> Self {
        let mut blame = Self::at(moment);
        let is_animation_code = |frame: &Frame| is_animation_code(&frame.location.file);
        let engine = blame.backtrace.iter().position(is_animation_code).unwrap_or(0);
        blame.backtrace.drain(..engine);
        // Every command of a kind runs the same lines.
        if blame.backtrace.first().is_some_and(|frame| is_command(&frame.function)) {
            blame.backtrace.clear();
        }
        blame
    }

    pub(super) fn on(command: Option<u32>) -> Self {
        Self { command, backtrace: Vec::new() }
    }
}

/// Whether a function carries out a command of the script.
pub(super) fn is_command(function: &str) -> bool {
    function.starts_with("Cmd_") || function.starts_with("ScriptCmd_")
}

pub(super) struct Finding {
    pub diagnostic: Diagnostic,
    /// The innermost line of C.
    pub code_line: Option<Location>,
    /// The frame of `render` on which it happens.
    pub frame: u32,
}

pub(super) struct Report<'g> {
    pub game: &'g Game,
    pub findings: Vec<Finding>,
    /// The frame that is being played.
    pub frame: u32,
}

impl Report<'_> {
    pub(super) fn add(
        &mut self,
        rule: Rule,
        message: impl Into<String>,
        blame: &Blame,
        help: &str,
    ) {
        let line = blame.command.and_then(|command| self.game.script.locate(command));
        let finding = rule.report(message).at(line.clone()).caused_at(line).with_help(help);
        self.push(
            with_backtrace(self.game, finding, &blame.backtrace),
            blame.backtrace.first().map(|it| it.location.clone()),
        );
    }

    pub(super) fn push(&mut self, diagnostic: Diagnostic, code_line: Option<Location>) {
        let finding = Finding { diagnostic, code_line, frame: self.frame };
        if self.findings.len() < MAX_FINDINGS
            && !self.findings.iter().any(|known| known.has_same_cause(&finding))
        {
            self.findings.push(finding);
        }
    }

    pub(super) fn has(&self, rule: Rule) -> bool {
        self.findings.iter().any(|it| it.diagnostic.code == rule.code)
    }

    pub(super) fn has_error(&self) -> bool {
        self.findings.iter().any(|it| it.diagnostic.severity == Severity::Error)
    }

    /// The line of the script that holds a command, as it is written.
    pub(super) fn written(&self, command: Option<u32>) -> Option<&str> {
        let object = &self.game.script.object;
        Some(object.written(object.statement_at(command?)?))
    }
}

impl Finding {
    /// Within one animation: a line of C that goes wrong for several commands is one mistake, and
    /// so is a command for which several lines go wrong. What is left behind is told by its message.
    pub(super) fn has_same_cause(&self, other: &Self) -> bool {
        let (own, others) = (&self.diagnostic, &other.diagnostic);
        let is_same_code_line = self.code_line.is_some() && self.code_line == other.code_line;
        own.code == others.code
            && (own.location == others.location
                || is_same_code_line
                || own.message == others.message && self.code_line.is_none())
    }
}
