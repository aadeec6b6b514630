//! Tiles to pixels.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use vblank_core::{Image, Pixels, Point, Rect, Rgb555, Rgba};

use super::request::{LayerPlace, Request};
use crate::field::Palettes;
use crate::field::background::{Background, FARTHEST, Tile};

pub(super) struct Composed {
    pub(super) image: Image,
    /// For each pixel, the depth of the nearest solid tile.
    depths: Vec<u16>,
    request: Request,
}

impl Composed {
    /// Whether a tile hides a point at this pixel and distance from the eye.
    pub(super) fn hides(&self, at: Point, distance: f64) -> bool {
        let size = self.image.size();
        let depth = || self.depths[index_in(size.into(), at)];
        !Rect::from(size).contains(at) || depth() < FARTHEST && distance / 4.0 > depth().into()
    }
}

/// The box round all tiles, with layers 2 and 3 at their stored places and these states on.
pub(in crate::adapter) fn compose_stored(background: &Background, states: u8) -> Image {
    let bounds = background.bounds();
    let request = Request {
        origin: bounds.corner(),
        size: bounds.size(),
        zoom: 1,
        states: [states; 256],
        layers: [FARTHEST, 0].map(LayerPlace::stored),
        palettes: Arc::new(Palettes::new(background.palettes.clone())),
    };
    compose(background, &request, None).image
}

/// What has not changed since an `earlier` picture is copied: most frames only scroll a little,
/// or make a lamp flicker.
pub(super) fn compose(
    background: &Background,
    request: &Request,
    earlier: Option<&Composed>,
) -> Composed {
    let mut canvas = earlier
        .and_then(|earlier| Canvas::kept(background, request, earlier))
        .unwrap_or_else(|| Canvas::blank(request.area()));
    let mut tiles: Vec<&Tile> = background.tiles.iter().filter(|it| request.shows(it)).collect();
    // At one depth, layer 2 lies behind layer 0, and the rest keep the order of the file.
    tiles.sort_by_key(|tile| (Reverse(request.place(tile).depth), tile.layer != 2));
    for tile in tiles {
        for corner in request.corners(tile) {
            canvas.draw(tile, corner, request.place(tile).depth, &request.palettes.shown);
        }
    }
    let Canvas { area, colors, depths, .. } = canvas;
    let image = Image::rgba(request.size, enlarged(colors, area.width, request));
    Composed {
        image: image.expect("there is a colour for each pixel"),
        depths: enlarged(depths, area.width, request),
        request: request.clone(),
    }
}

fn enlarged<T: Copy>(cells: Vec<T>, width: u32, &Request { size, zoom, .. }: &Request) -> Vec<T> {
    if zoom == 1 {
        return cells;
    }
    let (zoom, cells) = (zoom as u32, &cells);
    let row = |y| (0..size.width).map(move |x| cells[(y / zoom * width + x / zoom) as usize]);
    (0..size.height).flat_map(row).collect()
}

/// The place of a point among the pixels of `picture`, row by row.
fn index_in(picture: Rect, at: Point) -> usize {
    (at.y - picture.y) as usize * picture.width as usize + (at.x - picture.x) as usize
}

struct Canvas {
    area: Rect,
    colors: Vec<Rgba>,
    depths: Vec<u16>,
    /// For each row, the columns that are to be drawn.
    stale: Vec<Range<i32>>,
}

impl Canvas {
    fn blank(area: Rect) -> Self {
        Self {
            area,
            colors: vec![Rgba::BLACK; area.size().area()],
            depths: vec![FARTHEST; area.size().area()],
            stale: vec![area.x..area.right(); area.height as usize],
        }
    }

    /// What an earlier picture shares with this one, blank where a tile has changed.
    fn kept(background: &Background, request: &Request, earlier: &Composed) -> Option<Self> {
        let (area, before) = (request.area(), &earlier.request);
        let (Pixels::Rgba(colors), shared) =
            (earlier.image.pixels(), area.intersection(before.area()))
        else {
            return None;
        };
        if [request.zoom, before.zoom] != [1; 2] || area.size() != before.size || shared.is_empty()
        {
            return None;
        }
        let mut canvas = Self::blank(area);
        let scrolled_in = match shared.x - area.x {
            _ if shared.width == area.width => area.right()..area.x,
            0 => shared.right()..area.right(),
            _ => area.x..shared.x,
        };
        canvas.stale[(shared.y - area.y) as usize..][..shared.height as usize].fill(scrolled_in);
        for tile in background.tiles.iter().filter(|tile| !request.draws_alike(before, tile)) {
            for corner in request.corners(tile).chain(before.corners(tile)) {
                let changed = Rect::at(corner, tile.area().size()).intersection(shared);
                for y in (changed.y..changed.bottom()).filter(|_| !changed.is_empty()) {
                    let row = &mut canvas.stale[(y - area.y) as usize];
                    *row = row.start.min(changed.x)..row.end.max(changed.right());
                }
            }
        }
        for y in shared.y..shared.bottom() {
            let stale = &canvas.stale[(y - area.y) as usize];
            let sides = [shared.x..stale.start, stale.end.max(stale.start)..shared.right()];
            for columns in sides.into_iter().filter(|columns| !columns.is_empty()) {
                let (at, count) = (Point::new(columns.start, y), columns.len());
                let [to, from] = [area, before.area()].map(|picture| index_in(picture, at));
                canvas.colors[to..][..count].copy_from_slice(&colors[from..][..count]);
                canvas.depths[to..][..count].copy_from_slice(&earlier.depths[from..][..count]);
            }
        }
        Some(canvas)
    }

    fn draw(&mut self, tile: &Tile, corner: Point, depth: u16, palettes: &[u16]) {
        let (side, shown) =
            (Tile::side(tile.layer), Rect::at(corner, tile.area().size()).intersection(self.area));
        for y in shown.y..shown.bottom() {
            let stale = &self.stale[(y - self.area.y) as usize];
            let columns = shown.x.max(stale.start)..shown.right().min(stale.end);
            if columns.is_empty() {
                continue;
            }
            let from = (y - corner.y) as usize * side + (columns.start - corner.x) as usize;
            let to = index_in(self.area, Point::new(columns.start, y));
            let pixels = self.colors[to..].iter_mut().zip(&mut self.depths[to..]);
            for (&texel, (pixel, nearest)) in
                tile.texels[from..][..columns.len()].iter().zip(pixels)
            {
                let Some(color) = tile.color(texel, palettes).map(|it| Rgba::from(Rgb555(it)))
                else {
                    continue;
                };
                match tile.blend {
                    Some(blend) => {
                        *pixel = pixel.zip(color, |behind, front| blend.mix(behind, front))
                    }
                    None => (*pixel, *nearest) = (color, depth),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use vblank_core::Size;

    use super::*;
    use crate::field::background::{Blend, Colors};

    #[test]
    fn a_picture_made_from_an_earlier_one_equals_a_new_one() {
        let mut seed = 1u32;
        let mut below = |bound: u32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 16) % bound
        };
        let tile = |_| {
            let layer = [0, 0, 1, 1, 1, 2, 3][below(7) as usize];
            Tile {
                layer,
                corner: Point::new(below(120) as i32 - 20, below(120) as i32 - 20),
                depth: below(5) as u16,
                group: below(4) as u8,
                mask: 1 << below(2),
                blend: (below(3) == 0).then_some(Blend::Add),
                colors: Colors::Psx { first: 256 * below(4) as usize },
                texels: (0..Tile::side(layer).pow(2)).map(|_| below(4) as u16).collect(),
            }
        };
        let background = Background { tiles: (0..40).map(tile).collect(), ..Default::default() };
        let mut request = Request {
            origin: Point::ZERO,
            size: Size::new(90, 70),
            zoom: 1,
            states: [1; 256],
            layers: [FARTHEST, 0].map(LayerPlace::stored),
            palettes: Arc::new(Palettes::new((0..1024).map(|n| n % 256 * 97).collect())),
        };
        let mut earlier = compose(&background, &request, None);
        for _ in 0..100 {
            match below(5) {
                0 => request.states[below(4) as usize] = below(4) as u8,
                1 => {
                    let entry = 256 * below(4) + below(4);
                    Arc::make_mut(&mut request.palettes).shown[entry as usize] = below(99) as u16;
                }
                2 => request.layers[below(2) as usize].shift.x += 5,
                3 => request.layers[below(2) as usize].wrap = [64 * below(2) as i32; 2],
                _ => request.origin = Point::new(below(3) as i32 * 7, below(3) as i32 * 5),
            }
            earlier = compose(&background, &request, Some(&earlier));
            let new = compose(&background, &request, None);
            assert!(earlier.image == new.image && earlier.depths == new.depths);
        }
    }
}
