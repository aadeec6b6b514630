//! How a picture should look.

use std::num::NonZeroU32;

use vblank_core::Rgba;
use vblank_project::RenderOptions;

#[derive(clap::Args)]
pub(crate) struct PictureFlags {
    /// How many frames to draw [default: all of it once]
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU32>,

    /// Enlarge each pixel K times [default: a good size to look at]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=64))]
    scale: Option<u32>,

    /// Draw boxes, hotspots, mote numbers and paths, and line zones
    #[arg(long)]
    boxes: bool,

    /// What shows behind sprites that have no backdrop: RRGGBB, or `none` for transparency
    #[arg(long, value_name = "COLOR", value_parser = color)]
    backdrop: Option<Rgba>,
}

impl PictureFlags {
    pub(crate) fn options(&self) -> RenderOptions {
        RenderOptions {
            frames: self.frames.map(NonZeroU32::get),
            zoom: self.scale,
            marks: self.boxes,
            backdrop: self.backdrop.unwrap_or(RenderOptions::default().backdrop),
        }
    }
}

fn color(text: &str) -> Result<Rgba, &'static str> {
    let digits = text.trim_start_matches('#');
    match u32::from_str_radix(digits, 16) {
        Ok(rgb) if digits.len() == 6 => Ok(Rgba::hex(rgb)),
        _ if text.eq_ignore_ascii_case("none") => Ok(Rgba::TRANSPARENT),
        _ => Err("expected six hex digits, such as 203040, or `none`"),
    }
}
