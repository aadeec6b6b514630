//! The arguments that commands give, and those that callbacks read.

use vblank_core::words;

use super::report::{Blame, Report, is_command};
use super::rules::{MISSING_ARGUMENT, TOO_MANY_ARGUMENTS};
use crate::battle::Moment;

/// The length of `gBattleAnimArgs`.
pub(super) const ARGUMENTS: u32 = 8;
/// The argument in which tasks answer.
const ANSWER: u32 = 7;

#[derive(Default)]
pub(super) struct Arguments {
    /// How many the present command has given.
    given: u32,
    /// A bit for each that has been set on purpose in some other way: by `setarg`, or by the callback itself.
    set: u32,
    set_by_callback: u32,
    /// Whether the game has just read the script, so that a write comes from there.
    is_reading: bool,
    /// Whether the command's sprite or task is in its first call.
    is_in_first_call: bool,
}

impl Arguments {
    pub(super) fn command_begins(&mut self) {
        (self.given, self.set_by_callback) = (0, 0);
    }

    pub(super) fn script_is_read(&mut self) {
        // One line's macro can hold several commands.
        if std::mem::take(&mut self.is_in_first_call) {
            self.command_begins();
        }
        self.is_reading = true;
    }

    pub(super) fn actor_is_created(&mut self) {
        (self.is_reading, self.is_in_first_call) = (false, true);
    }

    pub(super) fn frame_ends(&mut self) {
        (self.is_reading, self.is_in_first_call) = (false, false);
    }

    /// Whether the command is writing arguments past the last.
    pub(super) fn is_overflowing(&self) -> bool {
        self.is_reading && self.given >= ARGUMENTS
    }

    pub(super) fn write(&mut self, index: u32, moment: &mut Moment, report: &mut Report) {
        let bit = 1_u32.checked_shl(index).unwrap_or(0);
        let is_setarg =
            || report.written(moment.command).is_some_and(|line| line.starts_with("setarg"));
        if !std::mem::take(&mut self.is_reading) {
            self.set_by_callback |= bit;
        } else if index != self.given || is_setarg() {
            self.set |= bit;
        } else {
            self.given += 1;
            self.set &= !bit;
            if index == ARGUMENTS {
                let message = format!(
                    "this gives more than {ARGUMENTS} arguments, and the rest overwrite what follows `gBattleAnimArgs`"
                );
                report.add(
                    TOO_MANY_ARGUMENTS,
                    message,
                    &Blame::on(moment.command),
                    "remove those that the callback does not read",
                );
            }
        }
    }

    pub(super) fn read(&mut self, index: u32, moment: &mut Moment, report: &mut Report) {
        let is_missing = (self.given..ANSWER).contains(&index)
            && (self.set | self.set_by_callback) >> index & 1 == 0;
        if !self.is_in_first_call || !is_missing {
            return;
        }
        // A task that runs after the script has yielded is not in its first call.
        let backtrace = moment.memory.backtrace();
        let Some(depth) = backtrace.iter().position(|frame| is_command(&frame.function)) else {
            return;
        };
        let Some(callback) =
            backtrace[..depth].iter().rfind(|frame| !frame.function.starts_with("CreateSprite"))
        else {
            return;
        };
        let message = format!(
            "`{}` reads argument {index}, and this gives {}, so it gets whatever was there before",
            callback.function,
            words::count(self.given, "argument"),
        );
        report.add(
            MISSING_ARGUMENT,
            message,
            &Blame { command: moment.command, backtrace },
            "arguments are counted from 0; add those that are missing",
        );
    }
}
