//! The layers of a frame as one picture.

use alloc::{vec, vec::Vec};

use vblank_core::{Image, Point, Rect, Rgba, Size};

use super::{
    blend::{BlendMode, multiply},
    document::{Cel, ColorMode, Document},
};

/// What a frame, or a group within it, draws.
pub(crate) struct Drawing {
    /// The part of the canvas that its cels cover.
    pub area: Rect,
    /// Back to front, each with its layer.
    parts: Vec<(usize, Part)>,
}

enum Part {
    Cel(Cel, Rect),
    Group(Drawing),
}

impl Part {
    fn area(&self) -> Rect {
        match self {
            Self::Cel(_, area) | Self::Group(Drawing { area, .. }) => *area,
        }
    }
}

impl Drawing {
    /// The pixels that flattening it touches.
    pub(crate) fn cost(&self) -> usize {
        let parts = self.parts.iter().map(|(_, part)| match part {
            Part::Cel(_, area) => area.size().area(),
            Part::Group(group) => group.cost(),
        });
        parts.fold(self.area.size().area(), usize::saturating_add)
    }
}

/// The number of a pixel among those of `area`, row by row.
fn index(area: Rect, at: Point) -> usize {
    (at.y - area.y) as usize * area.width as usize + (at.x - area.x) as usize
}

impl Document {
    /// The visible layers of `frame`, flattened. It is blank past the last frame.
    pub fn picture(&self, frame: usize) -> Image {
        let drawn: Vec<bool> =
            (0..self.layers.len()).map(|layer| self.is_drawn(layer, None)).collect();
        let drawing = Drawing { area: self.size.into(), ..self.drawing(frame, &drawn) };
        Image::rgba(self.size, self.flatten(frame, &drawing))
            .expect("the canvas was made at this size")
    }

    /// What `frame` draws of the layers for which `drawn` is true.
    pub(crate) fn drawing(&self, frame: usize, drawn: &[bool]) -> Drawing {
        let cels: Vec<_> = self.cels_of(frame).filter(|&(layer, _)| drawn[layer]).collect();
        self.group(None, &cels)
    }

    /// `cels` are those within `parent`, in the order of their layers.
    fn group(&self, parent: Option<usize>, cels: &[(usize, Cel)]) -> Drawing {
        let member = |layer: usize| {
            let child = self
                .ancestry(layer)
                .find(|&layer| !self.composes_groups || self.layers[layer].parent == parent);
            child.unwrap_or(layer)
        };
        let part = |cels: &[(usize, Cel)]| match (member(cels[0].0), cels[0]) {
            (member, (layer, cel)) if member == layer => {
                let area = Rect::at(cel.at, self.extent(layer, cel));
                (layer, Part::Cel(cel, area.intersection(self.size.into())))
            }
            (group, _) => (group, Part::Group(self.group(Some(group), cels))),
        };
        let mut parts: Vec<_> =
            cels.chunk_by(|a, b| member(a.0) == member(b.0)).map(part).collect();
        parts.retain(|(_, part)| !part.area().is_empty());
        parts.sort_by_key(|(layer, part)| {
            let z_index = if let Part::Cel(cel, _) = part { cel.z_index } else { 0 };
            (self.layers[*layer].order as isize + isize::from(z_index), z_index)
        });
        Drawing {
            area: parts.iter().map(|(_, part)| part.area()).fold(Rect::default(), Rect::union),
            parts,
        }
    }

    /// The pixels of [`Drawing::area`], row by row.
    pub(crate) fn flatten(&self, frame: usize, drawing: &Drawing) -> Vec<Rgba> {
        let mut canvas = vec![Rgba::TRANSPARENT; drawing.area.size().area()];
        let palette = self.palette(frame);
        for &(layer, ref part) in &drawing.parts {
            let (opacity, group) = match part {
                Part::Cel(cel, _) => {
                    (multiply(self.layers[layer].opacity, cel.opacity), Vec::new())
                }
                Part::Group(group) => (self.layers[layer].opacity, self.flatten(frame, group)),
            };
            let mode = self.layers[layer].blend;
            let mode = if self.color_mode == ColorMode::Grayscale && mode.needs_color() {
                BlendMode::Normal
            } else {
                mode
            };
            let area = part.area();
            for y in area.y..area.bottom() {
                for at in (area.x..area.right()).map(|x| Point::new(x, y)) {
                    let color = match *part {
                        Part::Cel(cel, _) => self
                            .stored_pixel(layer, cel, at - cel.at)
                            .map_or(Rgba::TRANSPARENT, |bytes| self.color(layer, palette, bytes)),
                        Part::Group(_) => group[index(area, at)],
                    };
                    let under = &mut canvas[index(drawing.area, at)];
                    *under = mode.blend(
                        *under,
                        color.with_alpha(multiply(color.a, opacity)),
                        self.editor,
                    );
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
