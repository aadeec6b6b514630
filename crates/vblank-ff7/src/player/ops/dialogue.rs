//! What the player reads and hears.

use super::{Flow, OpContext};
use crate::opcode::Op;
use crate::player::window::{Phase, WindowLayout};
use crate::player::{Buttons, Event, Window};
use vblank_core::Point;

impl OpContext<'_> {
    fn window_index(&mut self) -> usize {
        self.get(0) as usize % self.player.windows.len()
    }

    /// Changes the layout of the window that the first operand names, given the other operands.
    fn lay_out(&mut self, change: impl FnOnce(&mut WindowLayout, [i32; 4])) -> Flow {
        let (index, [_, operands @ ..]) = (self.window_index(), self.operands::<5>());
        change(&mut self.player.layouts[index], operands.map(|n| i32::from(n as i16)));
        self.next()
    }

    pub(super) fn place_window(&mut self) -> Flow {
        self.lay_out(WindowLayout::place)
    }

    pub(super) fn move_window(&mut self) -> Flow {
        self.lay_out(|layout, [x, y, ..]| layout.corner = layout.corner + Point::new(x, y))
    }

    pub(super) fn set_window_rows(&mut self) -> Flow {
        self.lay_out(|layout, [rows, ..]| layout.set_rows(rows))
    }

    pub(super) fn set_window_mode(&mut self) -> Flow {
        self.lay_out(|layout, [style, flags, ..]| {
            layout.style = style as u8;
            (layout.is_permanent, layout.is_instant) = (flags & 1 != 0, flags & 2 != 0);
        })
    }

    pub(super) fn reset_window(&mut self) -> Flow {
        let index = self.window_index();
        (self.player.layouts[index], self.player.windows[index]) = (WindowLayout::new(index), None);
        self.next()
    }

    /// Advances a window, if it is this entity's. False once it is closed.
    fn advance_window(&mut self, index: usize) -> bool {
        let (player, entity) = (&mut *self.player, self.entity);
        let (held, pressed) = (player.held, player.pressed());
        if let Some(window) = player.windows[index].as_mut().filter(|it| it.entity == entity) {
            let was_closing = window.is_closing();
            if !window.advance(&player.layouts[index], &self.field.script, held, pressed) {
                player.windows[index] = None;
            } else if window.is_closing() && !was_closing {
                self.events.push(Event::Dismissed { entity, answer: window.row });
            }
        }
        player.windows[index].is_some()
    }

    /// Opens the window, or advances it. False once it has closed.
    fn show_text(&mut self) -> bool {
        let (index, entity, text) = (self.window_index(), self.entity, self.get(1) as u8);
        if self.player.windows[index].is_some() {
            return self.advance_window(index);
        }
        self.player.windows[index] = Some(Window::open(entity, text, &self.player.layouts[index]));
        self.events.push(Event::Said { entity, text });
        true
    }

    pub(super) fn message(&mut self) -> Flow {
        if !self.in_init && self.show_text() { Flow::Yield } else { self.next() }
    }

    /// `OpcodeFuncAsk`. The cursor is the answer's variable itself, so it starts where that points.
    pub(super) fn ask(&mut self) -> Flow {
        if self.in_init {
            return self.next();
        }
        let (index, entity, pressed) = (self.window_index(), self.entity, self.player.pressed());
        let [_, _, first, last, mut row] = self.operands();
        let layout = self.player.layouts[index];
        let is_choosing =
            |it: &Window| it.entity == entity && it.is_at_end() && it.awaits_ok(&layout);
        if self.player.windows[index].as_ref().is_some_and(is_choosing) {
            let moved = i32::from(pressed.any(Buttons::DOWN)) - i32::from(pressed.any(Buttons::UP));
            row =
                (self.player.chosen_row.take().map_or(row, i32::from) + moved).max(first).min(last);
            self.write(4, [row]);
        }
        let own_window = self.player.windows[index].as_mut().filter(|it| it.entity == entity);
        if let Some(window) = own_window {
            window.row = Some(row.max(first).min(last) as u8);
        }
        let is_open = self.show_text();
        self.player.locked = is_open || self.player.locked_by_script;
        if is_open { Flow::Yield } else { self.next() }
    }

    /// WCLSE, which waits only while the window grows.
    pub(super) fn close_window(&mut self) -> Flow {
        let index = self.window_index();
        match &mut self.player.windows[index] {
            Some(window) if window.phase == Phase::Growing => return Flow::Yield,
            window => window.iter_mut().for_each(Window::close),
        }
        self.next()
    }

    /// WCLS and WSIZW, which wait until the window is gone. WSIZW closes only the entity's own.
    pub(super) fn await_closed_window(&mut self) -> Flow {
        let (index, is_wcls) = (self.window_index(), self.instruction.op() == Op::Wcls);
        match &mut self.player.windows[index] {
            Some(window) if is_wcls || window.entity == self.entity => window.close(),
            Some(_) => {}
            None => return if is_wcls { self.next() } else { self.place_window() },
        }
        self.advance_window(index);
        Flow::Yield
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
