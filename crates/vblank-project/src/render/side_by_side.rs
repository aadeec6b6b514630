//! Before and after, side by side.

use vblank_core::{Anchor, Figure, Layer, Pixels, Point, Rect, Rgba, Scene, Shape, Size};
use vblank_render::{Canvas, Encoder};

use super::clip::ClipRenderer;
use super::file::PictureFile;
use super::options::RenderOptions;
use vblank_system::{Clip, Error, Result, unqualified};

const BACKGROUND: Rgba = Rgba::hex(0x14_17_1F);
const CAPTION_COLOR: Rgba = Rgba::hex(0xE8_EC_F4);
const HEADINGS: [(&str, Rgba); 2] =
    [("before", Rgba::hex(0xFF_9E_9E)), ("after", Rgba::hex(0x8C_E9_9A))];
const GAP: u32 = 4;
const LINE: u32 = Figure::GLYPH.height + 1;
/// Small sprites are enlarged before they are captioned, so that the words do not dwarf them.
const PANEL_SIDE: u32 = 192;

/// One entry as it was and as it is; `None` where it is missing or cannot be played.
pub type Pair = [Option<Box<dyn Clip>>; 2];

/// Writes a picture with a row for each pair.
pub fn save_side_by_side(pairs: &[Pair], options: RenderOptions, file: &PictureFile) -> Result<()> {
    let longest = pairs.iter().flatten().flatten().map(|clip| clip.length().frames()).max();
    let options = RenderOptions { frames: options.frames.or(longest), ..options };
    let mut rows = Vec::new();
    for pair in pairs {
        rows.extend(Row::new(pair, options, rows.last().map_or(GAP, Row::bottom)));
    }
    let renderers = || rows.iter().flat_map(|row| row.renderers.iter().flatten());
    let (Some(first), Some(last)) = (renderers().next(), rows.last()) else {
        return Err(Error::new("neither side can be played, so there is no picture to write"));
    };
    let size = Size::new(rows.iter().map(Row::width).max().unwrap_or(0), last.bottom());
    let mut encoder =
        Encoder::new(size, renderers().map(ClipRenderer::frames).max().unwrap_or(0), first.rate());
    encoder.zoom =
        Some(options.zoom.unwrap_or(if size.width < 700 && size.height < 700 { 2 } else { 1 }));

    let mut captions = Scene::new(size);
    captions.backdrop = BACKGROUND;
    captions.layers.push(Layer::shapes(rows.iter().flat_map(Row::captions).collect()));
    let mut page = vblank_render::draw(&captions);
    let mut panels: Vec<_> = rows.iter().flat_map(Row::panels).collect();
    let frames = std::iter::repeat_with(|| {
        // A side that has stopped with a fault keeps its last picture.
        for (corner, pictures) in &mut panels {
            pictures.next().inspect(|picture| page.paste(picture, *corner));
        }
        page.clone()
    });
    file.write(encoder, frames)
}

/// Whether `file` is a GIF that [`save_side_by_side`] wrote.
pub fn is_side_by_side_gif(file: &[u8]) -> bool {
    vblank_render::first_frame_of_our_gif(file).is_some_and(|frame| {
        // A picture of very many colours has near ones in their place.
        let is_near = |found: Rgba, color: Rgba| {
            found.to_array().into_iter().zip(color.to_array()).all(|(a, b)| a.abs_diff(b) < 32)
        };
        let mut left_edge = (0..frame.size().height as i32).map(|y| frame.color(Point::new(0, y)));
        let Pixels::Indexed { palette, .. } = frame.pixels() else { return false };
        left_edge.all(|color| is_near(color, BACKGROUND))
            && HEADINGS.iter().all(|&(_, heading)| palette.iter().any(|&it| is_near(it, heading)))
    })
}

struct Row<'clip> {
    name: &'clip str,
    renderers: [Option<ClipRenderer<'clip>>; 2],
    /// Both sides show this part of their scenes, so that a move shows as one.
    area: Rect,
    zoom: u32,
    top: u32,
}

impl<'clip> Row<'clip> {
    fn new(pair: &'clip Pair, options: RenderOptions, top: u32) -> Option<Self> {
        let name = unqualified(pair.iter().flatten().next()?.name());
        let options = RenderOptions { backdrop: options.backdrop.over(BACKGROUND), ..options };
        let renderers =
            pair.each_ref().map(|clip| ClipRenderer::new(clip.as_deref()?, options).ok());
        let area = renderers.iter().flatten().map(ClipRenderer::area).reduce(Rect::union)?;
        let zoom = (PANEL_SIDE / area.width.max(area.height)).clamp(1, 4);
        Some(Self { name, renderers, area, zoom, top })
    }

    fn corner(&self, side: usize) -> Point {
        let x = GAP + side as u32 * (self.area.width * self.zoom + GAP);
        Point::new(x as i32, (self.top + 2 * LINE) as i32)
    }

    fn width(&self) -> u32 {
        let title = self.name.chars().count() as u32 * Figure::GLYPH.width + 2 * GAP;
        title.max(self.corner(2).x as u32)
    }

    fn bottom(&self) -> u32 {
        self.corner(0).y as u32 + self.area.height * self.zoom + GAP
    }

    fn captions(&self) -> Vec<Shape> {
        let text = |at, text: &str| Figure::Text { at, anchor: Anchor::Left, text: text.into() };
        let mut captions =
            vec![text(Point::new(GAP as i32, self.top as i32), self.name).colored(CAPTION_COLOR)];
        for (side, (heading, color)) in HEADINGS.into_iter().enumerate() {
            let corner = self.corner(side);
            captions.push(text(corner - Point::new(0, LINE as i32), heading).colored(color));
            if self.renderers[side].is_none() {
                captions.push(text(corner, "(nothing)").colored(CAPTION_COLOR));
            }
        }
        captions
    }

    fn panels(&self) -> impl Iterator<Item = (Point, impl Iterator<Item = Canvas>)> {
        self.renderers.iter().enumerate().filter_map(|(side, renderer)| {
            let pictures = renderer.as_ref()?.pictures(self.area);
            Some((self.corner(side), pictures.map(|picture| picture.zoomed(self.zoom))))
        })
    }
}
