//! Tiles to pixels.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use vblank_core::{Image, Pixels, Point, Rect, Rgb555, Rgba, Size};

use crate::field::Palettes;
use crate::field::background::{Background, Colors, FARTHEST, Tile};

/// All that a picture of a background depends on.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Request {
    /// The top left corner, in the tiles' coordinates.
    pub(super) origin: Point,
    pub(super) size: Size,
    /// The pixels to a texel, each way.
    pub(super) zoom: i32,
    pub(super) states: [u8; 256],
    /// Of layers 2 and 3.
    pub(super) layers: [LayerPlace; 2],
    pub(super) palettes: Arc<Palettes>,
}

impl Request {
    /// The texels that the picture covers.
    fn area(&self) -> Rect {
        let Size { width, height } = self.size;
        let [width, height] = [width, height].map(|side| side.div_ceil(self.zoom as u32));
        Rect::at(self.origin, Size::new(width, height))
    }

    fn shows(&self, tile: &Tile) -> bool {
        tile.group == 0 || self.states[usize::from(tile.group)] & tile.mask != 0
    }

    fn place(&self, tile: &Tile) -> LayerPlace {
        match tile.layer {
            2 | 3 => self.layers[usize::from(tile.layer) - 2],
            _ => LayerPlace::stored(tile.depth),
        }
    }

    /// The corners at which a tile shows within the picture.
    fn corners(&self, tile: &Tile) -> impl Iterator<Item = Point> + use<> {
        let (area, LayerPlace { shift, wrap, .. }) = (self.area(), self.place(tile));
        let (corner, side) = (tile.corner + shift, Tile::side(tile.layer) as i32);
        repeats(corner.y, wrap[1], area.y - side + 1..area.bottom()).flat_map(move |y| {
            repeats(corner.x, wrap[0], area.x - side + 1..area.right())
                .map(move |x| Point::new(x, y))
        })
    }

    /// The entries of the palettes that a tile can use.
    fn palette(&self, tile: &Tile) -> &[u16] {
        let (Colors::Psx { first } | Colors::Pc { first, .. }) = tile.colors else { return &[] };
        let rest = self.palettes.shown.get(first..).unwrap_or_default();
        &rest[..rest.len().min(256)]
    }

    fn draws_alike(&self, other: &Self, tile: &Tile) -> bool {
        match (self.shows(tile), other.shows(tile)) {
            (true, true) => {
                self.place(tile) == other.place(tile) && self.palette(tile) == other.palette(tile)
            }
            (one, other) => one == other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LayerPlace {
    pub(super) depth: u16,
    /// How far its tiles lie from their stored places.
    pub(super) shift: Point,
    /// The distances after which it repeats, or 0.
    pub(super) wrap: [i32; 2],
}

impl LayerPlace {
    const fn stored(depth: u16) -> Self {
        Self { depth, shift: Point::ZERO, wrap: [0; 2] }
    }
}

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
        let depth = || self.depths[at.y as usize * size.width as usize + at.x as usize];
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

/// What has not changed since an `earlier` picture is copied: most frames only make a lamp flicker.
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

/// `place`, or with a `wrap` all its repeats, within `range`. A layer too small to fill a tile
/// does not repeat.
fn repeats(place: i32, wrap: i32, range: Range<i32>) -> impl Iterator<Item = i32> {
    const MIN_WRAP: i32 = 32;
    let (first, end) = match wrap {
        MIN_WRAP.. => (range.start + (place - range.start).rem_euclid(wrap), range.end),
        _ => (place, if range.contains(&place) { place + 1 } else { place }),
    };
    (first..end).step_by(wrap.max(1) as usize)
}

fn enlarged<T: Copy>(cells: Vec<T>, width: u32, &Request { size, zoom, .. }: &Request) -> Vec<T> {
    if zoom == 1 {
        return cells;
    }
    let (zoom, cells) = (zoom as u32, &cells);
    let row = |y| (0..size.width).map(move |x| cells[(y / zoom * width + x / zoom) as usize]);
    (0..size.height).flat_map(row).collect()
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

    /// An earlier picture of the same texels, blank where a tile has changed.
    fn kept(background: &Background, request: &Request, earlier: &Composed) -> Option<Self> {
        let (area, before) = (request.area(), &earlier.request);
        let Pixels::Rgba(colors) = earlier.image.pixels() else { return None };
        if [request.zoom, before.zoom] != [1; 2] || area != before.area() {
            return None;
        }
        let mut stale = vec![area.right()..area.x; area.height as usize];
        for tile in background.tiles.iter().filter(|tile| !request.draws_alike(before, tile)) {
            for corner in request.corners(tile).chain(before.corners(tile)) {
                let changed = Rect::at(corner, tile.area().size()).intersection(area);
                for y in changed.y..changed.bottom() {
                    let row = &mut stale[(y - area.y) as usize];
                    *row = row.start.min(changed.x)..row.end.max(changed.right());
                }
            }
        }
        let (mut colors, mut depths) = (colors.to_vec(), earlier.depths.clone());
        for (y, row) in stale.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            let first = y * area.width as usize + (row.start - area.x) as usize;
            colors[first..][..row.len()].fill(Rgba::BLACK);
            depths[first..][..row.len()].fill(FARTHEST);
        }
        Some(Self { area, colors, depths, stale })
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
            let to = (y - self.area.y) as usize * self.area.width as usize
                + (columns.start - self.area.x) as usize;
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
    use super::*;
    use crate::field::background::Blend;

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
                _ => request.origin.y = below(2) as i32,
            }
            earlier = compose(&background, &request, Some(&earlier));
            let new = compose(&background, &request, None);
            assert!(earlier.image == new.image && earlier.depths == new.depths);
        }
    }
}
