//! Tiles to pixels.

use std::cmp::Reverse;
use std::sync::Arc;

use vblank_core::{Image, Point, Rect, Rgb555, Rgba, Size};

use crate::field::Palettes;
use crate::field::background::{Background, FARTHEST, Tile};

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
    compose(background, &request).image
}

pub(super) fn compose(background: &Background, request: &Request) -> Composed {
    let place = |tile: &Tile| match tile.layer {
        2 | 3 => request.layers[usize::from(tile.layer) - 2],
        _ => LayerPlace::stored(tile.depth),
    };
    let shows =
        |tile: &&Tile| tile.group == 0 || request.states[usize::from(tile.group)] & tile.mask != 0;
    let mut tiles: Vec<&Tile> = background.tiles.iter().filter(shows).collect();
    // At one depth, layer 2 lies behind layer 0, and the rest keep the order of the file.
    tiles.sort_by_key(|tile| (Reverse(place(tile).depth), tile.layer != 2));

    let [width, height] =
        [request.size.width, request.size.height].map(|it| it.div_ceil(request.zoom as u32));
    let area = Rect::at(request.origin, Size::new(width, height));
    let mut canvas = Canvas {
        area,
        colors: vec![Rgba::BLACK; area.size().area()],
        depths: vec![FARTHEST; area.size().area()],
    };
    for tile in tiles {
        let LayerPlace { depth, shift, wrap } = place(tile);
        let (corner, side) = (tile.corner + shift, Tile::side(tile.layer) as i32);
        for y in repeats(corner.y, wrap[1], area.y - side + 1..area.bottom()) {
            for x in repeats(corner.x, wrap[0], area.x - side + 1..area.right()) {
                canvas.draw(tile, Point::new(x, y), depth, &request.palettes.shown);
            }
        }
    }
    let Canvas { colors, depths, .. } = canvas;
    let image = Image::rgba(request.size, enlarged(colors, width, request));
    Composed {
        image: image.expect("there is a colour for each pixel"),
        depths: enlarged(depths, width, request),
    }
}

/// `place`, or with a `wrap` all its repeats, within `range`. A layer too small to fill a tile
/// does not repeat.
fn repeats(place: i32, wrap: i32, range: std::ops::Range<i32>) -> impl Iterator<Item = i32> {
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
}

impl Canvas {
    fn draw(&mut self, tile: &Tile, corner: Point, depth: u16, palettes: &[u16]) {
        let (side, shown) =
            (Tile::side(tile.layer), Rect::at(corner, tile.area().size()).intersection(self.area));
        for y in shown.y..shown.bottom() {
            let from = (y - corner.y) as usize * side + (shown.x - corner.x) as usize;
            let to = (y - self.area.y) as usize * self.area.width as usize
                + (shown.x - self.area.x) as usize;
            let pixels = self.colors[to..].iter_mut().zip(&mut self.depths[to..]);
            for (&texel, (pixel, nearest)) in
                tile.texels[from..][..shown.width as usize].iter().zip(pixels)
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
