//! What the text and the listing share: the marks beside and behind a line.

use egui::{Align2, Painter, Rect, Shape, Stroke, Ui, vec2};
use vblank_system::Command;

use crate::player::LoadedClip;
use crate::views::theme;

pub(super) const WIDTH: f32 = 62.0;

/// How one line is to be marked.
pub(super) struct Marks {
    /// A line number or a frame.
    pub number: String,
    pub has_command: bool,
    pub has_breakpoint: bool,
    /// The lanes that are running it, by their indexes in the timeline.
    pub lanes: Vec<usize>,
    /// A lane that has passed through it in this frame.
    pub passed_by: Option<usize>,
}

impl Marks {
    /// `row` is all of the line, with the gutter at its left.
    pub(super) fn paint(&self, painter: &Painter, row: Rect) {
        let gutter = row.with_max_x(row.left() + WIDTH);
        painter.rect_filled(gutter, 0, theme::BACKGROUND);
        if let Some(&lane) = self.lanes.first() {
            painter.rect_filled(row, 0, theme::lane(lane).gamma_multiply(0.17));
        } else if let Some(lane) = self.passed_by {
            painter.rect_filled(row, 0, theme::lane(lane).gamma_multiply(0.08));
        }
        for (place, &lane) in self.lanes.iter().take(3).enumerate().rev() {
            let tip = gutter.right_center() - vec2(9.0 - 3.0 * place as f32, 0.0);
            let corners = vec![tip, tip + vec2(-6.0, 4.5), tip + vec2(-6.0, -4.5)];
            painter.add(Shape::convex_polygon(corners, theme::lane(lane), Stroke::NONE));
        }
        if self.has_breakpoint {
            painter.circle_filled(gutter.left_center() + vec2(7.0, 0.0), 4.5, theme::RED);
        }
        let color = if self.has_command { theme::TEXT } else { theme::COMMENT };
        painter.text(
            gutter.right_center() - vec2(18.0, 0.0),
            Align2::RIGHT_CENTER,
            &self.number,
            theme::SMALL_CODE,
            color,
        );
    }
}

pub(super) fn explain(ui: &mut Ui, loaded: &LoadedClip, command: &Command) {
    ui.label(&command.meaning);
    ui.weak(match loaded.run.timeline().first_run(command.id) {
        Some(frame) => format!("First runs on frame {frame}. Click to go there."),
        None if !loaded.run.is_complete() => "Has not run yet.".to_owned(),
        None => "Does not run with this setup.".to_owned(),
    });
}
