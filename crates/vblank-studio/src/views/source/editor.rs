//! One file's text, to edit, with what is running and what is wrong marked in place.

use std::ops::Range;
use std::path::Path;

use eframe::egui::Galley;
use eframe::egui::{
    Align2, Frame, Id, Margin, Pos2, Rangef, Rect, Response, ScrollArea, Sense, Stroke, TextBuffer,
    TextEdit, Ui, vec2,
};
use vblank_core::{Diagnostic, Place};
use vblank_system::Command;

use super::gutter::{self, Marks};
use super::highlight::{Highlighter, LINE_HEIGHT, word_at};
use crate::session::{Session, Spot};
use crate::views::focus::Moment;
use crate::views::theme;

pub(super) fn id(path: &Path) -> Id {
    Id::unique(("editor", path))
}

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    highlighter: &mut Highlighter,
    moment: &Moment,
    path: &Path,
    reveal: Option<u32>,
) {
    let Some(project) = session.project().cloned() else { return };
    ScrollArea::both().id_salt(path).auto_shrink(false).animated(false).show(ui, |ui| {
        let document = match session.desk.document(path) {
            Ok(document) => document,
            Err(error) => {
                return drop(ui.colored_label(theme::RED, Diagnostic::from(error).to_string()));
            }
        };
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            ui.fonts_mut(|fonts| fonts.layout_job(highlighter.job(text.as_str(), &project)))
        };
        let mut frozen;
        let text: &mut dyn TextBuffer = if document.is_editable() {
            &mut document.text
        } else {
            frozen = document.text.as_str();
            &mut frozen
        };
        let margin = Margin { left: gutter::WIDTH as i8, right: 40, top: 4, bottom: 4 };
        let editor = TextEdit::multiline(text)
            .id(id(path))
            .code_editor()
            .frame(Frame::NONE.inner_margin(margin));
        let output = editor
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .layouter(&mut layouter)
            .show(ui);
        let response = output.response.response.accessible_name("Source");
        if response.changed() {
            session.reread();
        }
        let page =
            Page { path, galley: &output.galley, corner: output.galley_pos, view: ui.clip_rect() };
        if let Some(row) = reveal
            .and_then(|line| page.row(line))
            .filter(|&row| !page.view.shrink2(vec2(0.0, 2.0 * LINE_HEIGHT)).contains_rect(row))
        {
            ui.scroll_with_delta(vec2(0.0, page.view.top() + page.view.height() * 0.3 - row.top()));
        }
        page.paint(ui, session, moment);
        page.answer_pointer(ui, session, response);
    });
}

/// The laid-out text, and the part of it that is in view.
struct Page<'a> {
    path: &'a Path,
    galley: &'a Galley,
    corner: Pos2,
    view: Rect,
}

impl Page<'_> {
    /// Lines are counted from 1, and never wrap.
    fn row(&self, line: u32) -> Option<Rect> {
        let row = self.galley.rows.get((line as usize).checked_sub(1)?)?;
        let band = Rangef::new(row.min_y() + self.corner.y, row.max_y() + self.corner.y);
        Some(Rect::from_x_y_ranges(self.view.x_range(), band))
    }

    fn line_at(&self, y: f32) -> u32 {
        self.galley.rows.partition_point(|row| row.max_y() + self.corner.y <= y) as u32 + 1
    }

    fn x(&self, line: u32, column: u32) -> f32 {
        let row = &self.galley.rows[line as usize - 1];
        self.corner.x + row.glyphs.get(column as usize).map_or(row.size.x, |glyph| glyph.pos.x)
    }

    fn problems<'s>(&self, session: &'s Session) -> Vec<(u32, &'s Range<u32>, &'s Diagnostic)> {
        let own = session.problems().filter_map(|problem| {
            let location = problem.location.as_ref()?;
            let Place::Text { line, columns } = &location.place else { return None };
            let is_here = location.file.file_name() == self.path.file_name()
                && Spot::of(location) == Spot::line(self.path, *line);
            is_here.then_some((*line, columns, problem))
        });
        own.collect()
    }

    fn paint(&self, ui: &Ui, session: &Session, moment: &Moment) {
        // While the text is broken, the last good clip's lines may have moved.
        let take = session.take.as_ref().filter(|_| session.errors.is_empty());
        let problems = self.problems(session);
        for line in self.line_at(self.view.top())..=self.line_at(self.view.bottom()) {
            let Some(row) = self.row(line) else { break };
            let spot = Spot::line(self.path, line);
            let commands: Vec<_> =
                take.iter().flat_map(|take| take.commands_at(&spot)).map(|it| it.id).collect();
            let mut here = problems.iter().filter(|(own, ..)| *own == line).peekable();
            if let Some((.., first)) = here.peek() {
                let after = Pos2::new(self.x(line, u32::MAX) + 18.0, row.center().y);
                ui.painter().text(
                    after,
                    Align2::LEFT_CENTER,
                    &first.message,
                    theme::SMALL_CODE,
                    theme::severity(first.severity),
                );
            }
            for (_, columns, problem) in here {
                let (left, right) = (self.x(line, columns.start), self.x(line, columns.end));
                ui.painter().hline(
                    left..=right.max(left + 7.0),
                    row.bottom() - 1.5,
                    Stroke::new(1.5, theme::severity(problem.severity)),
                );
            }
            let marks = Marks {
                number: line.to_string(),
                has_command: !commands.is_empty(),
                has_breakpoint: session.transport.breakpoints.contains(&spot),
                lanes: moment
                    .running()
                    .filter(|(_, id)| commands.contains(id))
                    .map(|(lane, _)| lane)
                    .collect(),
            };
            marks.paint(ui.painter(), row);
        }
    }

    fn answer_pointer(&self, ui: &Ui, session: &mut Session, text: Response) {
        let gutter = ui.interact(
            self.view.with_max_x(self.view.left() + gutter::WIDTH - 4.0),
            text.id.with("gutter"),
            Sense::click_and_drag(),
        );
        if let Some(pointer) = gutter.interact_pointer_pos().filter(|_| gutter.clicked()) {
            session.transport.toggle_breakpoint(Spot::line(self.path, self.line_at(pointer.y)));
        }
        gutter.on_hover_text_at_pointer("Click for a breakpoint");

        let Some(pointer) = text.hover_pos() else { return };
        let line = self.line_at(pointer.y);
        let Some(row) = self.galley.rows.get(line as usize - 1) else { return };
        let column = row.glyphs.partition_point(|glyph| self.corner.x + glyph.max_x() <= pointer.x);
        let take = session.take.as_ref().filter(|_| session.is_current());
        let spot = Spot::line(self.path, line);
        let command =
            take.and_then(|take| Some((take, nearest(take.commands_at(&spot), column as u32)?)));
        let help = word_at(&row.text(), column).and_then(|word| session.project()?.help(word));
        let problems: Vec<_> =
            self.problems(session).into_iter().filter(|(own, ..)| *own == line).collect();
        let is_clicked = text.clicked();
        if command.is_some() || help.is_some() || !problems.is_empty() {
            text.on_hover_ui_at_pointer(|ui| {
                help.map(|help| ui.strong(help));
                command.inspect(|(take, command)| gutter::explain(ui, take, command));
                for (.., problem) in problems {
                    ui.colored_label(
                        theme::severity(problem.severity),
                        format!("{}: {}", problem.code, problem.message),
                    );
                    problem.help.as_ref().map(|help| ui.weak(help));
                }
            });
        }
        if let Some(frame) = command
            .filter(|_| is_clicked)
            .and_then(|(take, it)| take.run.timeline().first_run(it.id))
        {
            session.go_to(frame);
        }
    }
}

/// Of the commands of a line, the last that starts at or before `column`, or else the first.
fn nearest<'a>(commands: impl Iterator<Item = &'a Command>, column: u32) -> Option<&'a Command> {
    commands.min_by_key(|command| match command.location.as_ref().map(|it| &it.place) {
        Some(Place::Text { columns, .. }) => {
            (columns.start > column, columns.start.abs_diff(column))
        }
        _ => (true, u32::MAX),
    })
}
