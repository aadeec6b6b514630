//! One file's text, to edit, with what is running and what is wrong marked in place.

use std::ops::Range;
use std::path::Path;

use egui::{
    Align2, Frame, Galley, Id, Margin, Pos2, Rangef, Rect, Response, ScrollArea, Sense, Stroke,
    TextBuffer, TextEdit, Ui, vec2,
};
use vblank_core::{Diagnostic, Place};
use vblank_system::{Command, Error, System};

use super::gutter::{self, Marks};
use super::highlight::{LINE_HEIGHT, word_at};
use super::layout::TextLayout;
use crate::player::SourceLine;
use crate::session::Session;
use crate::views::selection::{CurrentLane, CurrentLanes};
use crate::views::theme;

pub(super) struct Editor {
    /// What a screen reader calls it. It also keeps two editors of one file apart.
    name: &'static str,
    layout: TextLayout,
    /// A line to scroll to, with the repaints left to try: a new scroll area does not know its size.
    pending: Option<(u32, u8)>,
    has_focus: bool,
}

impl Editor {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, layout: TextLayout::default(), pending: None, has_focus: false }
    }

    pub(super) fn scroll_to(&mut self, line: u32) {
        self.pending = Some((line, 1));
    }

    pub(super) fn is_scrolling(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn has_focus(&self) -> bool {
        self.has_focus
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        lanes: &CurrentLanes,
        path: &Path,
    ) {
        conflict_banner(ui, session, path);
        let reveal = self.pending.map(|(line, _)| line);
        self.pending = self.pending.and_then(|(line, tries)| Some((line, tries.checked_sub(1)?)));
        let area = ScrollArea::both().id_salt((self.name, path)).auto_shrink(false).animated(false);
        area.show_viewport(ui, |ui, viewport| {
            let system = session.project().and_then(|project| project.system_of(path));
            let document = match session.documents.document(path) {
                Ok(document) => document,
                Err(error) => return drop(ui.colored_label(theme::RED, error.to_string())),
            };
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
                self.layout.galley(ui, path, text.as_str(), system, viewport.y_range())
            };
            let mut read_only;
            let text: &mut dyn TextBuffer = if document.is_editable() {
                &mut document.text
            } else {
                read_only = document.text.as_str();
                &mut read_only
            };
            let margin = Margin { left: gutter::WIDTH as i8, right: 40, top: 4, bottom: 4 };
            let output = TextEdit::multiline(text)
                .id(Id::unique((self.name, path)))
                .code_editor()
                .frame(Frame::NONE.inner_margin(margin))
                .desired_width(f32::INFINITY)
                .min_size(ui.available_size())
                .layouter(&mut layouter)
                .show(ui);
            let response = output.response.response.accessible_name(self.name);
            self.has_focus = response.has_focus();
            if response.changed() {
                session.reload();
            }
            let (galley, corner) = (&*output.galley, output.galley_pos);
            let visible = VisibleText { path, system, galley, corner, view: ui.clip_rect() };
            reveal.inspect(|&line| visible.scroll_to(ui, line));
            visible.paint(ui, session, lanes);
            visible.handle_pointer(ui, session, response);
        });
    }
}

/// Offers the ways out when another program has saved a file that has unsaved edits here.
fn conflict_banner(ui: &mut Ui, session: &mut Session, path: &Path) {
    let Some(document) = session.documents.document(path).ok().filter(|it| it.has_conflict())
    else {
        return;
    };
    let banner = theme::banner(theme::YELLOW).show(ui, |ui| {
        ui.take_available_width();
        ui.label("Another program changed this file while you were editing it.");
        let buttons =
            |ui: &mut Ui| (ui.button("Merge both").clicked(), ui.button("Drop my edits").clicked());
        ui.horizontal(buttons).inner
    });
    session.status = match banner.inner {
        (true, _) if document.merge_theirs() => Some(Ok("Merged; not saved yet".to_owned())),
        (true, _) => Some(Err(Error::new(
            "you both changed the same lines: choose between the conflict markers",
        ))),
        (_, true) => {
            document.revert();
            None
        }
        _ => return,
    };
    session.reload();
}

/// The laid-out text, and the part of it that is in view.
struct VisibleText<'a> {
    path: &'a Path,
    system: Option<&'static System>,
    galley: &'a Galley,
    corner: Pos2,
    view: Rect,
}

impl VisibleText<'_> {
    /// Scrolls unless the line is well in view.
    fn scroll_to(&self, ui: &Ui, line: u32) {
        let inner = self.view.shrink2(vec2(0.0, 2.0 * LINE_HEIGHT));
        if let Some(row) = self.row(line).filter(|&row| !inner.contains_rect(row)) {
            ui.scroll_with_delta(vec2(
                0.0,
                self.view.top() + self.view.height() * 0.45 - row.top(),
            ));
        }
        ui.ctx().request_repaint();
    }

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
                && SourceLine::of(location) == SourceLine::line(self.path, *line);
            is_here.then_some((*line, columns, problem))
        });
        own.collect()
    }

    fn paint(&self, ui: &Ui, session: &Session, lanes: &CurrentLanes) {
        // While the text is broken, the last good clip's lines may have moved.
        let loaded = session.loaded.as_ref().filter(|_| session.errors.is_empty());
        let problems = self.problems(session);
        for line in self.line_at(self.view.top())..=self.line_at(self.view.bottom()) {
            let Some(row) = self.row(line) else { break };
            let source_line = SourceLine::line(self.path, line);
            let commands: Vec<_> = loaded
                .iter()
                .flat_map(|loaded| loaded.commands_at(&source_line))
                .map(|it| it.id)
                .collect();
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
            let is_here = |lane: &&CurrentLane| {
                lane.command().is_some_and(|id| commands.contains(&id))
                    || lane.code.first().is_some_and(|link| {
                        link.location.line() == Some(line)
                            && SourceLine::of(&link.location) == source_line
                    })
            };
            let marks = Marks {
                number: line.to_string(),
                has_command: !commands.is_empty(),
                has_breakpoint: session.transport.breakpoints.contains(&source_line),
                lanes: lanes
                    .iter()
                    .filter(|_| loaded.is_some())
                    .filter(is_here)
                    .map(|lane| lane.track)
                    .collect(),
                passed_by: loaded.and(lanes.runner_of(&source_line)).map(|lane| lane.track),
            };
            marks.paint(ui.painter(), row);
        }
    }

    fn handle_pointer(&self, ui: &Ui, session: &mut Session, text: Response) {
        let gutter = ui.interact(
            self.view.with_max_x(self.view.left() + gutter::WIDTH - 4.0),
            text.id.with("gutter"),
            Sense::click_and_drag(),
        );
        if let Some(pointer) = gutter.interact_pointer_pos().filter(|_| gutter.clicked()) {
            session
                .transport
                .toggle_breakpoint(SourceLine::line(self.path, self.line_at(pointer.y)));
        }
        gutter.on_hover_text_at_pointer("Click for a breakpoint");

        let Some(pointer) = text.hover_pos() else { return };
        let line = self.line_at(pointer.y);
        let Some(row) = self.galley.rows.get(line as usize - 1) else { return };
        let column = row.glyphs.partition_point(|glyph| self.corner.x + glyph.max_x() <= pointer.x);
        let loaded = session.loaded.as_ref().filter(|_| session.is_current());
        let source_line = SourceLine::line(self.path, line);
        let command = loaded.and_then(|loaded| {
            Some((loaded, nearest(loaded.commands_at(&source_line), column as u32)?))
        });
        let help = word_at(&row.text(), column).and_then(|word| (self.system?.help)(word));
        let problems: Vec<_> =
            self.problems(session).into_iter().filter(|(own, ..)| *own == line).collect();
        let is_clicked = text.clicked();
        if command.is_some() || help.is_some() || !problems.is_empty() {
            text.on_hover_ui_at_pointer(|ui| {
                help.map(|help| ui.strong(help));
                command.inspect(|(loaded, command)| gutter::explain(ui, loaded, command));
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
            .and_then(|(loaded, it)| loaded.run.timeline().first_run(it.id))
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
