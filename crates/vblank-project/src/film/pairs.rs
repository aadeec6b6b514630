//! Before and after, side by side.

use std::path::Path;

use vblank_core::{Anchor, Figure, Layer, Point, Rect, Rgba, Scene, Shape, Size};
use vblank_render::{Canvas, Reel};

use super::{Film, Look};
use vblank_system::{Clip, Error, Result, unqualified};

const PAPER: Rgba = Rgba::hex(0x14_17_1F);
const INK: Rgba = Rgba::hex(0xE8_EC_F4);
const HEADINGS: [(&str, Rgba); 2] =
    [("before", Rgba::hex(0xFF_9E_9E)), ("after", Rgba::hex(0x8C_E9_9A))];
const GAP: u32 = 4;
const LINE: u32 = Figure::GLYPH.height + 1;
/// Small sprites are enlarged before they are captioned, so that the words do not dwarf them.
const PLEASANT_PANEL: u32 = 192;

/// One entry as it was and as it is; `None` where it is missing or cannot be played.
pub type Pair = [Option<Box<dyn Clip>>; 2];

/// Writes a picture with a row for each pair, in the format that the ending of `path` asks for.
pub fn save_side_by_side(pairs: &[Pair], look: Look, path: &Path) -> Result<()> {
    let longest = pairs.iter().flatten().flatten().map(|clip| clip.length().frames()).max();
    let look = Look { frames: look.frames.or(longest), ..look };
    let mut rows = Vec::new();
    for pair in pairs {
        rows.extend(Row::new(pair, look, rows.last().map_or(GAP, Row::bottom)));
    }
    let films = || rows.iter().flat_map(|row| row.films.iter().flatten());
    let (Some(first), Some(last)) = (films().next(), rows.last()) else {
        return Err(Error::new("neither side can be played, so there is no picture to write"));
    };
    let size = Size::new(rows.iter().map(Row::width).max().unwrap_or(0), last.bottom());
    let mut reel = Reel::new(size, films().map(Film::frames).max().unwrap_or(0), first.rate());
    reel.zoom =
        Some(look.zoom.unwrap_or(if size.width < 700 && size.height < 700 { 2 } else { 1 }));

    let mut captions = Scene::new(size);
    captions.backdrop = PAPER;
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
    super::save(path, reel, frames)
}

struct Row<'clip> {
    name: &'clip str,
    films: [Option<Film<'clip>>; 2],
    /// Both sides show this part of their scenes, so that a move shows as one.
    area: Rect,
    zoom: u32,
    top: u32,
}

impl<'clip> Row<'clip> {
    fn new(pair: &'clip Pair, look: Look, top: u32) -> Option<Self> {
        let name = unqualified(pair.iter().flatten().next()?.name());
        let look = Look { backdrop: look.backdrop.over(PAPER), ..look };
        let films = pair.each_ref().map(|clip| Film::new(clip.as_deref()?, look).ok());
        let area = films.iter().flatten().map(Film::area).reduce(Rect::union)?;
        let zoom = (PLEASANT_PANEL / area.width.max(area.height)).clamp(1, 4);
        Some(Self { name, films, area, zoom, top })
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
            vec![text(Point::new(GAP as i32, self.top as i32), self.name).colored(INK)];
        for (side, (heading, color)) in HEADINGS.into_iter().enumerate() {
            let corner = self.corner(side);
            captions.push(text(corner - Point::new(0, LINE as i32), heading).colored(color));
            if self.films[side].is_none() {
                captions.push(text(corner, "(nothing)").colored(INK));
            }
        }
        captions
    }

    fn panels(&self) -> impl Iterator<Item = (Point, impl Iterator<Item = Canvas>)> {
        self.films.iter().enumerate().filter_map(|(side, film)| {
            let pictures = film.as_ref()?.pictures(self.area);
            Some((self.corner(side), pictures.map(|picture| picture.zoomed(self.zoom))))
        })
    }
}
