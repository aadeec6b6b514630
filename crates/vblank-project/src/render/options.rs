//! How a picture should look.

use vblank_core::Rgba;

/// How to draw a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderOptions {
    /// How many frames; `None` shows all of the clip once.
    pub frames: Option<u32>,
    /// How many times to enlarge it; `None` makes it a good size to look at.
    pub zoom: Option<u32>,
    /// What shows where the scene has no backdrop of its own. It may be transparent.
    pub backdrop: Rgba,
    /// Whether to draw the scene's marks: boxes, hotspots, paths and zones.
    pub marks: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        // Mid-grey, so that both the black outlines and the white sparks of sprites show.
        Self { frames: None, zoom: None, backdrop: Rgba::hex(0x4A_54_68), marks: false }
    }
}
