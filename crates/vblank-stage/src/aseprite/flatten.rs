//! The layers of a frame as one picture.

use alloc::{vec, vec::Vec};

use vblank_core::{Image, Point, Rect, Rgba, Size};

use super::document::{Cel, ColorMode, Document};

impl Document {
    /// The visible layers of `frame`, flattened. It is blank past the last frame.
    pub fn picture(&self, frame: usize) -> Image {
        let pixels = self.flatten(frame, &self.drawn_layers(None));
        Image::rgba(self.size, pixels).expect("the canvas was made at this size")
    }

    /// The opacity with which each layer is part of the picture of `root`, or of the whole file's.
    pub(crate) fn drawn_layers(&self, root: Option<usize>) -> Vec<u8> {
        let opacity =
            |layer| self.ancestry(layer).map(|layer| self.layers[layer].opacity).fold(255, scale);
        (0..self.layers.len())
            .map(|layer| if self.is_drawn(layer, root) { opacity(layer) } else { 0 })
            .collect()
    }

    pub(crate) fn flatten(&self, frame: usize, opacities: &[u8]) -> Vec<Rgba> {
        let cels = self
            .cels
            .range((frame, 0)..=(frame, usize::MAX))
            .map(|(&(_, layer), &cel)| (layer, cel));
        let mut cels: Vec<_> = cels.filter(|&(layer, _)| opacities[layer] > 0).collect();
        cels.sort_by_key(|&(layer, cel)| (layer as isize + isize::from(cel.z_index), cel.z_index));

        let mut canvas = vec![Rgba::TRANSPARENT; self.size.area()];
        let palette = self.palette(frame);
        for (layer, cel) in cels {
            let opacity = scale(opacities[layer], cel.opacity);
            let area = Rect::at(cel.at, self.extent(layer, cel)).intersection(self.size.into());
            for y in area.y..area.bottom() {
                for x in area.x..area.right() {
                    let stored = self.stored_pixel(layer, cel, Point::new(x, y) - cel.at);
                    let color =
                        stored.map_or(Rgba::TRANSPARENT, |bytes| self.color(layer, palette, bytes));
                    let under = &mut canvas[y as usize * self.size.width as usize + x as usize];
                    *under = blend(*under, color.with_alpha(scale(color.a, opacity)));
                }
            }
        }
        canvas
    }

    pub(super) fn palette(&self, frame: usize) -> &[Rgba; 256] {
        self.palettes
            .range(..=frame)
            .next_back()
            .map_or(&[Rgba::BLACK; 256], |(_, palette)| palette)
    }

    /// The size of a cel in pixels.
    pub(super) fn extent(&self, layer: usize, cel: Cel) -> Size {
        let content = &self.contents[cel.content];
        let unit = match content.tile_masks {
            Some(_) => self
                .tilesets
                .get(&self.layers[layer].tileset)
                .map_or(Size::default(), |set| set.tile),
            None => Size::new(1, 1),
        };
        Size::new(content.size.width * unit.width, content.size.height * unit.height)
    }

    fn stored_pixel(&self, layer: usize, cel: Cel, at: Point) -> Option<&[u8]> {
        let content = &self.contents[cel.content];
        let (x, y, columns) = (at.x as usize, at.y as usize, content.size.width as usize);
        let depth = self.color_mode.bytes();
        let Some([number, x_flip, y_flip, diagonal]) = content.tile_masks else {
            return content.bytes.chunks_exact(depth).nth(y * columns + x);
        };
        let tileset = self.tilesets.get(&self.layers[layer].tileset)?;
        let (width, height) = (tileset.tile.width as usize, tileset.tile.height as usize);
        let tile =
            u32::from_le_bytes(*content.bytes.as_chunks().0.get(y / height * columns + x / width)?);
        let x = if tile & x_flip == 0 { x % width } else { width - 1 - x % width };
        let y = if tile & y_flip == 0 { y % height } else { height - 1 - y % height };
        let (x, y) = if tile & diagonal == 0 { (x, y) } else { (y, x) };
        let first = ((tile & number) as usize).checked_mul(width * height)?;
        tileset.bytes.chunks_exact(depth).nth(first.checked_add(y * width + x)?)
    }

    fn color(&self, layer: usize, palette: &[Rgba; 256], bytes: &[u8]) -> Rgba {
        match self.color_mode {
            ColorMode::Rgba => Rgba::new(bytes[0], bytes[1], bytes[2], bytes[3]),
            ColorMode::Grayscale => Rgba::new(bytes[0], bytes[0], bytes[0], bytes[1]),
            ColorMode::Indexed
                if bytes[0] == self.transparent_index && !self.layers[layer].background =>
            {
                Rgba::TRANSPARENT
            }
            ColorMode::Indexed => palette[usize::from(bytes[0])],
        }
    }
}

/// The product of two fractions of 255, to the nearest.
fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Normal blending. Aseprite rounds each channel towards the lower layer's, unlike [`Rgba::over`].
fn blend(under: Rgba, over: Rgba) -> Rgba {
    if over.a == 0 {
        return under;
    }
    let alpha = i32::from(over.a) + i32::from(under.a) - i32::from(scale(under.a, over.a));
    let mix = |from: u8, to: u8| {
        (i32::from(from) + (i32::from(to) - i32::from(from)) * i32::from(over.a) / alpha) as u8
    };
    under.zip(over, mix).with_alpha(alpha as u8)
}
