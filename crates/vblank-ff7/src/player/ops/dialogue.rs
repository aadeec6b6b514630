//! What the player reads and hears. A text appears at once, and each OK turns one page.

use super::{Flow, OpContext};
use crate::dialogue::pages;
use crate::opcode::Op;
use crate::player::{Buttons, Event, Window};

impl OpContext<'_> {
    fn window_index(&mut self) -> usize {
        self.get(0) as usize % self.player.windows.len()
    }

    fn window(&mut self) -> &mut Option<Window> {
        let index = self.window_index();
        &mut self.player.windows[index]
    }

    fn kept_open(&mut self) -> &mut bool {
        let index = self.window_index();
        &mut self.player.kept_open[index]
    }

    /// WMODE, or WREST, which has no such operand and so clears it.
    pub(super) fn set_window_mode(&mut self) -> Flow {
        *self.kept_open() = self.get(2) & 1 == 1;
        self.next()
    }

    pub(super) fn converse(&mut self) -> Flow {
        if self.in_init {
            return self.next();
        }
        let [_, text, first_row, last_row] = self.operands().map(|n| n as u8);
        let (entity, pressed) = (self.entity, self.player.pressed());
        let mut window = match *self.window() {
            Some(window) if window.entity != entity => return Flow::Yield,
            Some(window) if window.text == text => window,
            _ => {
                let row = (self.instruction.op() == Op::Ask).then_some(first_row);
                *self.window() = Some(Window { entity, text, page: 0, row, closing: false });
                self.events.push(Event::Said { entity, text });
                return Flow::Yield;
            }
        };
        // Closing takes a frame, or the press that closed it would start the same talk again.
        if window.closing {
            *self.window() = None;
            return self.store(4, [window.row.unwrap_or_default().into()]);
        }
        let moved = i8::from(pressed.any(Buttons::DOWN)) - i8::from(pressed.any(Buttons::UP));
        window.row =
            window.row.map(|row| row.saturating_add_signed(moved).min(last_row).max(first_row));
        if pressed.any(Buttons::OK) && (window.row.is_some() || !*self.kept_open()) {
            window.page = window.page.saturating_add(1);
            if usize::from(window.page)
                >= pages(self.field.script.text(text).unwrap_or_default()).count()
            {
                window.closing = true;
                self.events.push(Event::Dismissed { entity, answer: window.row });
            }
        }
        *self.window() = Some(window);
        Flow::Yield
    }

    /// The entity that waits on the window goes on as if OK had closed it.
    pub(super) fn close_window(&mut self) -> Flow {
        if let Some(window) = self.window().take() {
            let task = &mut self.player.actors[usize::from(window.entity)].task;
            let waiting = self
                .field
                .script
                .instruction(task.offset)
                .filter(|at| matches!(at.op(), Op::Message | Op::Ask));
            task.offset = waiting.map_or(task.offset, |message| message.end());
        }
        self.next()
    }

    pub(super) fn sound(&mut self) -> Flow {
        let id = self.get(0) as u16;
        self.events.push(Event::Sound { entity: self.entity, id });
        self.next()
    }

    /// No movie plays, but its frame number runs on, so that scripts which watch it go on too.
    pub(super) fn start_movie(&mut self) -> Flow {
        self.player.movie_began = self.player.frame;
        self.next_frame()
    }

    /// Movies have 15 frames a second.
    pub(super) fn movie_frame(&self) -> i32 {
        (self.player.frame.wrapping_sub(self.player.movie_began) / 2) as i32
    }
}
