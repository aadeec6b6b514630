//! The commands with their meanings. For a compiled source this is all the text there is.

use egui::{Align, Align2, Rect, ScrollArea, Sense, Ui, vec2};
use vblank_system::{Command, CommandId, Script};

use super::gutter::{self, Marks};
use super::highlight::LINE_HEIGHT;
use crate::player::SourceLine;
use crate::session::Session;
use crate::views::selection::CurrentLanes;
use crate::views::theme;

/// A longer command pushes its own meaning to the right, and not everyone's.
const MAX_COMMAND_WIDTH: usize = 34;

enum Line<'a> {
    Gap,
    Title(&'a Script),
    Command(&'a Command),
}

pub(super) fn show(
    ui: &mut Ui,
    session: &mut Session,
    lanes: &CurrentLanes,
    reveal: Option<CommandId>,
) {
    let Some(loaded) = &session.loaded else { return };
    let scripts = loaded.scripts.iter().flat_map(|script| {
        [Line::Gap, Line::Title(script)]
            .into_iter()
            .chain(script.commands.iter().map(Line::Command))
    });
    let lines: Vec<Line> = scripts.skip(1).collect();
    let commands = loaded.scripts.iter().flat_map(|script| &script.commands);
    let column = commands.map(|it| it.text.len()).max().unwrap_or(0).min(MAX_COMMAND_WIDTH);
    let (mut wanted, mut toggled) = (None, None);

    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("listing").auto_shrink(false).animated(false);
    area.show_rows(ui, LINE_HEIGHT, lines.len(), |ui, rows| {
        let place = lines
            .iter()
            .position(|line| matches!(line, Line::Command(it) if Some(it.id) == reveal));
        if let Some(place) =
            place.filter(|place| !(rows.start..rows.end.saturating_sub(2)).contains(place))
        {
            let corner =
                ui.cursor().min + vec2(0.0, (place as f32 - rows.start as f32) * LINE_HEIGHT);
            ui.scroll_to_rect(
                Rect::from_min_size(corner, vec2(1.0, LINE_HEIGHT)),
                Some(Align::Center),
            );
        }
        for line in &lines[rows] {
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::click());
            let write = |at, text: &str, color| {
                ui.painter().text(at, Align2::LEFT_CENTER, text, theme::CODE, color)
            };
            let command = match line {
                Line::Gap => continue,
                Line::Title(script) => {
                    write(row.left_center() + vec2(6.0, 0.0), &script.title, theme::VIOLET);
                    continue;
                }
                Line::Command(command) => command,
            };
            let (source_line, first_run) = (
                command.location.as_ref().map(SourceLine::of),
                loaded.run.timeline().first_run(command.id),
            );
            let marks = Marks {
                passed_by: None,
                number: first_run.map_or("-".to_owned(), |frame| frame.to_string()),
                has_command: first_run.is_some(),
                has_breakpoint: source_line
                    .as_ref()
                    .is_some_and(|it| session.transport.breakpoints.contains(it)),
                lanes: lanes
                    .iter()
                    .filter(|it| it.command() == Some(command.id))
                    .map(|it| it.track)
                    .collect(),
            };
            marks.paint(ui.painter(), row);
            let text = write(
                row.left_center() + vec2(gutter::WIDTH, 0.0),
                &format!("{:column$}  ", command.text),
                theme::TEXT,
            );
            write(text.right_center(), &command.meaning, theme::COMMENT);
            match response.interact_pointer_pos().filter(|_| response.clicked()) {
                Some(pointer) if pointer.x < row.left() + gutter::WIDTH => toggled = source_line,
                Some(_) => wanted = first_run,
                None => {}
            }
            response.accessible_name(&command.text).on_hover_ui_at_pointer(|ui| {
                let word = command.text.split([' ', '(']).next().unwrap_or_default();
                let file = command.location.as_ref().map_or(session.path(), |it| &it.file);
                let system = session.project().and_then(|project| project.system_of(file));
                system.and_then(|system| (system.help)(word)).map(|help| ui.strong(help));
                gutter::explain(ui, loaded, command);
            });
        }
    });
    toggled.into_iter().for_each(|source_line| session.transport.toggle_breakpoint(source_line));
    wanted.inspect(|&frame| session.go_to(frame));
}
