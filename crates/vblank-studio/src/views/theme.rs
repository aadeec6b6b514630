//! Colours and spacing.

use egui::{
    Color32, ColorImage, Context, CornerRadius, FontId, Frame, RichText, Stroke, TextStyle, Theme,
    Ui, vec2,
};
use vblank_core::{Rgba, Severity};
use vblank_render::Canvas;

pub(super) const BACKGROUND: Color32 = color(Rgba::hex(0x12_15_1C));
pub(super) const PANEL: Color32 = color(Rgba::hex(0x1B_1F_2A));
pub(super) const WIDGET: Color32 = color(Rgba::hex(0x2A_31_41));
pub(super) const BORDER: Color32 = color(Rgba::hex(0x32_3A_4D));
pub(super) const TEXT: Color32 = color(Rgba::hex(0xE8_EC_F4));
pub(super) const WEAK_TEXT: Color32 = color(Rgba::hex(0x98_A3_B8));
pub(super) const COMMENT: Color32 = color(Rgba::hex(0x78_86_9E));
pub(super) const ACCENT: Color32 = color(Rgba::hex(0x7C_C4_FF));
pub(super) const RED: Color32 = color(Rgba::hex(0xFF_7B_85));
pub(super) const YELLOW: Color32 = color(Rgba::hex(0xFF_D4_66));
pub(super) const GREEN: Color32 = color(Rgba::hex(0x8C_E9_9A));
pub(super) const ORANGE: Color32 = color(Rgba::hex(0xFF_B0_78));
pub(super) const VIOLET: Color32 = color(Rgba::hex(0xCF_A6_FF));
pub(super) const TEAL: Color32 = color(Rgba::hex(0x66_DD_CC));

pub(super) const CODE: FontId = FontId::monospace(12.5);
pub(super) const SMALL_CODE: FontId = FontId::monospace(10.5);

pub(super) const fn color(Rgba { r, g, b, a }: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied_const(r, g, b, a)
}

pub(super) fn image(canvas: &Canvas) -> ColorImage {
    let size = [canvas.size().width, canvas.size().height].map(|side| side as usize);
    ColorImage::new(size, canvas.pixels().iter().copied().map(color).collect())
}

/// A lane has one colour in the timeline, the source and the inspector.
pub(super) fn lane(index: usize) -> Color32 {
    const COLORS: [Color32; 6] = [ACCENT, GREEN, VIOLET, ORANGE, TEAL, YELLOW];
    COLORS[index % COLORS.len()]
}

pub(super) fn severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Note => ACCENT,
    }
}

pub(super) fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(8)
}

/// The darker ground under a text or a list.
pub(super) fn inset() -> Frame {
    Frame::new().fill(BACKGROUND).corner_radius(4)
}

/// A strip that calls for attention.
pub(super) fn banner(tint: Color32) -> Frame {
    Frame::new()
        .fill(BACKGROUND.lerp_to_gamma(tint, 0.16))
        .stroke(Stroke::new(1.0, tint))
        .corner_radius(4)
        .inner_margin(8)
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(
        RichText::new(text.to_uppercase()).size(11.0).color(WEAK_TEXT).extra_letter_spacing(0.8),
    );
}

pub(crate) fn apply_theme(context: &Context) {
    context.set_theme(Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.insert(TextStyle::Monospace, CODE);
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 21.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, BACKGROUND);
        visuals.faint_bg_color = PANEL.lerp_to_gamma(WIDGET, 0.4);
        visuals.weak_text_color = Some(WEAK_TEXT);
        visuals.window_stroke.color = BORDER;
        visuals.selection.bg_fill = PANEL.lerp_to_gamma(ACCENT, 0.32);
        visuals.selection.stroke.color = Color32::WHITE;
        // A blinking cursor would keep a paused window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = BORDER;
        let lit = WIDGET.lerp_to_gamma(ACCENT, 0.18);
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, WIDGET),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
            (&mut widgets.open, lit),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}
