//! What shows behind a scene that has no backdrop of its own.

use egui::{Painter, Rect, vec2};
use vblank_core::Rgba;
use vblank_project::RenderOptions;

use crate::views::theme;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Backdrop {
    #[default]
    Slate,
    Black,
    White,
    Transparent,
}

impl Backdrop {
    pub(super) const ALL: [Self; 4] = [Self::Slate, Self::Black, Self::White, Self::Transparent];

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Slate => "Slate",
            Self::Black => "Black",
            Self::White => "White",
            Self::Transparent => "Transparent",
        }
    }

    pub(super) fn color(self) -> Rgba {
        match self {
            Self::Slate => RenderOptions::default().backdrop,
            Self::Black => Rgba::BLACK,
            Self::White => Rgba::WHITE,
            Self::Transparent => Rgba::TRANSPARENT,
        }
    }

    pub(super) fn paint(self, painter: &Painter, area: Rect) {
        const SQUARE: f32 = 14.0;
        if self != Self::Transparent {
            painter.rect_filled(area, 0, theme::color(self.color()));
            return;
        }
        painter.rect_filled(area, 0, theme::color(Rgba::hex(0x66_6C_78)));
        let squares = (area.size() / SQUARE).ceil();
        for y in 0..squares.y as u32 {
            for x in (y % 2..squares.x as u32).step_by(2) {
                let square = Rect::from_min_size(
                    area.min + vec2(x as f32, y as f32) * SQUARE,
                    vec2(SQUARE, SQUARE),
                );
                painter.rect_filled(square.intersect(area), 0, theme::color(Rgba::hex(0x80_87_94)));
            }
        }
    }
}
