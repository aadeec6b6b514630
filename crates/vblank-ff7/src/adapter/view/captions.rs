//! The title, the dialogue and the log.

use vblank_core::{Anchor, Figure, Point, Rect, Rgba, Shape};

use super::history::{History, LOG_ROWS};
use super::labels::text;
use super::palette::{DROPPED, FAINT, FIRED, GATEWAY, GRID, INK, LINE, PANEL, WALL};
use super::projection::View;
use crate::adapter::run::{LogEntry, Run};

pub(super) const TITLE_HEIGHT: u32 = 18;
pub(super) const LOG_HEIGHT: u32 = 58;
const PADDING: i32 = 6;
const CELL: Point = Point::new(Figure::GLYPH.width as i32, Figure::GLYPH.height as i32);

pub(super) fn all(view: View, run: &Run, history: &History) -> Vec<Shape> {
    [dialogue(view, run), title(view, run), log(view, history)].concat()
}

fn panel(area: Rect) -> Vec<Shape> {
    vec![Figure::Block(area.grown(1)).colored(GRID), Figure::Block(area).colored(PANEL)]
}

fn title(view: View, run: &Run) -> Vec<Shape> {
    let name: String = run.room().title().chars().take(24).collect();
    let player = run.player();
    let place = format!(
        "{}{}  frame {:<4}",
        if player.is_locked() { "locked at " } else { "" },
        player.hero().position(),
        run.frame()
    );
    let mut shapes = panel(Rect::from_edges(0, 0, view.area.right(), view.area.y - 1));
    shapes.extend([
        text(Point::new(PADDING, 4), Anchor::Left, &name, INK),
        text(
            Point::new(PADDING + CELL.x * (name.chars().count() as i32 + 2), 4),
            Anchor::Left,
            player.rules().title(),
            FAINT,
        ),
        text(Point::new(view.area.right() - PADDING, 4), Anchor::Right, &place, WALL),
    ]);
    shapes
}

fn log(view: View, history: &History) -> Vec<Shape> {
    let mut shapes = panel(Rect::from_edges(
        0,
        view.area.bottom() + 1,
        view.area.right(),
        view.area.bottom() + LOG_HEIGHT as i32,
    ));
    let rows = Vec::from_iter(history.log.iter().flat_map(|entry| log_rows(view, entry)));
    for (row, cells) in (0..).zip(&rows[rows.len().saturating_sub(LOG_ROWS)..]) {
        for (column, words, color) in cells {
            let at = Point::new(PADDING + CELL.x * *column as i32, 4 + CELL.y * row);
            shapes.push(text(at + Point::new(0, view.area.bottom()), Anchor::Left, words, *color));
        }
    }
    shapes
}

/// The words of one row of the log, each with its column and colour.
type Row = Vec<(usize, String, Rgba)>;

/// An entry of the log, on as many rows as it needs.
fn log_rows(view: View, (first, last, entry): &(u32, u32, LogEntry)) -> Vec<Row> {
    const ENTITY_COLUMN: usize = 10;
    let frames = if first == last { first.to_string() } else { format!("{first}-{last}") };
    let entity = entry.entity.as_ref().map(|label| format!("{label:<10} ")).unwrap_or_default();
    let color = match entry.kind {
        "trigger" => FIRED,
        "dropped" | "hazard" | "stall" => DROPPED,
        "exit" => GATEWAY,
        _ => WALL,
    };
    let column = ENTITY_COLUMN + entity.chars().count();
    let columns = ((view.area.right() - PADDING) / CELL.x) as usize;
    let lines = wrapped(&entry.brief(), columns.saturating_sub(column));
    let mut rows = Vec::from_iter(lines.into_iter().map(|line| vec![(column, line, color)]));
    rows[0].extend([(0, format!("{frames:>9}"), FAINT), (ENTITY_COLUMN, entity, LINE)]);
    rows
}

/// At least one line, each of at most `columns` letters unless it is one word.
fn wrapped(sentence: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < columns => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The open windows, down the right of the map, with the cursor of a question.
fn dialogue(view: View, run: &Run) -> Vec<Shape> {
    const MAX_COLUMNS: usize = 60;
    const MAX_ROWS: usize = 13;
    let mut shapes = Vec::new();
    let mut top = view.area.y + PADDING;
    for window in run.player().windows() {
        let words = window.words(run.field());
        let cursor = |row: usize| {
            window.row.map_or("", |chosen| if usize::from(chosen) == row { "» " } else { "  " })
        };
        let rows = words.lines().take(MAX_ROWS).enumerate().map(|(row, line)| {
            cursor(row).chars().chain(line.replace('…', "...").chars().take(MAX_COLUMNS)).collect()
        });
        let speaker = run.field().script.entities()[usize::from(window.entity)].label.clone();
        let rows: Vec<String> = [speaker].into_iter().chain(rows).collect();
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or_default() as i32;
        let right = view.area.right() - PADDING;
        let area = Rect::from_edges(
            right - CELL.x * columns - 2 * PADDING,
            top,
            right,
            top + CELL.y * rows.len() as i32 + 8,
        );
        shapes.extend([Figure::Block(area).colored(PANEL), Figure::Outline(area).colored(WALL)]);
        let line = |(row, words): (i32, &String)| {
            text(
                area.corner() + Point::new(PADDING, 4 + CELL.y * row),
                Anchor::Left,
                words,
                if row == 0 { LINE } else { INK },
            )
        };
        shapes.extend((0..).zip(&rows).map(line));
        top = area.bottom() + PADDING;
    }
    shapes
}
