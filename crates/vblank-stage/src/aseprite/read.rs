//! Bytes to a [`Document`]. Chunks that do not bear on the picture or its boxes are skipped.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use vblank_core::{Point, Rgba, bytes::Cursor};

use super::{
    blend::{BlendMode, Editor},
    bytes::{Fields, Parsed, ReadError, cursor},
    document::{Cel, ColorMode, Content, Document, Layer, LayerKind, Tileset},
};
use crate::{
    limits,
    sheet::{Direction, Slice, SliceKey, Tag},
};

const MAX_LAYERS: usize = 1024;
const MAX_SLICES: usize = 4096;

struct Reader {
    document: Document,
    layer_opacity: bool,
    /// The milliseconds of a frame that gives none.
    speed: u16,
    /// The content of the cel that user data would belong to.
    latest_cel: Option<usize>,
    /// Old palette chunks repeat the new ones without alpha.
    has_new_palette: bool,
    /// The latest layer at each depth.
    open_groups: Vec<usize>,
    pixels: usize,
}

impl Document {
    /// Reads the bytes of an `.aseprite` or `.ase` file.
    pub fn read(file: &[u8]) -> Result<Self, ReadError> {
        if file.get(4..6) != Some(&[0xE0, 0xA5]) {
            return Err(ReadError("it is not an Aseprite file".into()));
        }
        let mut bytes = cursor(file);
        let (mut reader, frames) = Reader::header(&mut bytes)?;
        for frame in 0..frames {
            reader.frame(frame, bytes.block()?)?;
        }
        let mut document = reader.document;
        document.tags.iter_mut().for_each(|tag| tag.clamp(frames));
        let every_layer = alloc::vec![true; document.layers.len()];
        if (0..frames)
            .any(|frame| document.drawing(frame, &every_layer).cost() > 4 * limits::PIXELS)
        {
            return Err(past_limit(4 * limits::PIXELS, "pixels to blend in one frame"));
        }
        Ok(document)
    }
}

fn past_limit(limit: usize, what: &str) -> ReadError {
    ReadError(format!("it is past the limit of {limit} {what}"))
}

impl Reader {
    fn header(bytes: &mut Cursor) -> Parsed<(Self, usize)> {
        bytes.take(6)?;
        let (frames, size) = (usize::from(bytes.u16()?), bytes.size()?);
        let color_mode = match bytes.u16()? {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grayscale,
            8 => ColorMode::Indexed,
            _ => return Err(bytes.damaged("the colour depth is unknown")),
        };
        let flags = bytes.u32()?;
        let (speed, _) = (bytes.u16()?, bytes.take(8)?);
        let transparent_index = bytes.u8()?;
        bytes.take(99)?;
        match size.area() * frames.min(1) {
            0 => return Err(ReadError("it has no frames, or an empty canvas".into())),
            1..=limits::PIXELS => {}
            _ => return Err(past_limit(limits::PIXELS, "pixels")),
        }
        let document = Document {
            size,
            color_mode,
            composes_groups: flags & 2 != 0,
            editor: Editor::Current,
            transparent_index,
            durations: Vec::new(),
            layers: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            palettes: BTreeMap::from([(0, [Rgba::BLACK; 256])]),
            tilesets: BTreeMap::new(),
            cels: BTreeMap::new(),
            contents: Vec::new(),
        };

        Ok((
            Self {
                document,
                layer_opacity: flags & 1 != 0,
                speed,
                latest_cel: None,
                has_new_palette: false,
                open_groups: Vec::new(),
                pixels: 0,
            },
            frames,
        ))
    }

    fn frame(&mut self, frame: usize, mut bytes: Cursor) -> Parsed<()> {
        if bytes.u16()? != 0xF1FA {
            return Err(bytes.damaged("a frame does not start here"));
        }
        let (old_count, duration, _, count) =
            (bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u32()?);
        self.document.durations.push(if duration == 0 { self.speed } else { duration });
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = bytes.block()?;
            let (kind, latest_cel) = (chunk.u16()?, self.latest_cel.take());
            match kind {
                0x0004 if !self.has_new_palette => self.old_palette(frame, chunk, |level| level)?,
                0x0011 if !self.has_new_palette => {
                    self.old_palette(frame, chunk, |level| level << 2 | level >> 4)?
                }
                // Since version 1.3.5, of 2024, Aseprite writes only one of the two kinds of palette.
                0x0004 => self.document.editor = Editor::Old,
                0x2004 => self.layer(chunk)?,
                0x2005 => self.cel(frame, chunk)?,
                // A cel's exact bounds can stand between it and its user data.
                0x2006 => self.latest_cel = latest_cel,
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(frame, chunk)?,
                0x2020
                    if let Some(content) = latest_cel
                        && chunk.u32()? & 1 != 0 =>
                {
                    self.document.contents[content].user_text = chunk.text()?
                }
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut bytes: Cursor) -> Parsed<()> {
        let layers = &mut self.document.layers;
        if layers.len() == MAX_LAYERS {
            return Err(past_limit(MAX_LAYERS, "layers"));
        }
        let (flags, kind, depth, _) = (bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.size()?);
        let (blend, [opacity, ..]) = (bytes.u16()?, bytes.bytes::<4>()?);
        let kind = match kind {
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap,
            _ => LayerKind::Image,
        };
        let composed = kind != LayerKind::Group || self.document.composes_groups;
        let blend = BlendMode::from_number(if composed { blend } else { 0 });
        let elder = self.open_groups.get(usize::from(depth)).map(|&elder| layers[elder].order + 1);
        let order = if self.document.composes_groups { elder.unwrap_or(0) } else { layers.len() };
        self.open_groups.truncate(depth.into());
        layers.push(Layer {
            name: bytes.text()?,
            kind,
            parent: self.open_groups.last().copied(),
            visible: flags & 1 != 0,
            background: flags & 8 != 0,
            reference: flags & 64 != 0,
            blend_mode: (blend != BlendMode::Normal).then(|| blend.name()),
            blend,
            order,
            opacity: if composed && self.layer_opacity { opacity } else { 255 },
            tileset: if kind == LayerKind::Tilemap { bytes.u32()? } else { 0 },
        });
        self.open_groups.push(layers.len() - 1);
        Ok(())
    }

    /// Counts pixels that will be stored or drawn.
    fn spend(&mut self, pixels: usize) -> Parsed<()> {
        self.pixels = self.pixels.saturating_add(pixels);
        if self.pixels > 2 * limits::PIXELS {
            Err(past_limit(2 * limits::PIXELS, "pixels in all its cels"))
        } else {
            Ok(())
        }
    }

    fn cel(&mut self, frame: usize, mut bytes: Cursor) -> Parsed<()> {
        let layer = usize::from(bytes.u16()?);
        let at = Point::new(bytes.i16()?.into(), bytes.i16()?.into());
        let (opacity, kind, z_index, _) = (bytes.u8()?, bytes.u16()?, bytes.i16()?, bytes.take(5)?);
        if layer >= self.document.layers.len() {
            return Err(bytes.damaged("a cel belongs to no layer"));
        }
        let cel = if kind == 1 {
            let original = self.document.cels.get(&(bytes.u16()?.into(), layer));
            Cel { z_index, ..*original.ok_or_else(|| bytes.damaged("a cel is linked to nothing"))? }
        } else {
            let content = self.content(kind, bytes)?;
            self.document.contents.push(content);
            Cel { at, opacity, z_index, content: self.document.contents.len() - 1 }
        };
        // What was unpacked is counted already. A tilemap draws more than that.
        if kind == 3 {
            self.spend(self.document.extent(layer, cel).area())?;
        }
        if self.document.composes_groups {
            // Sorting a cel into its groups walks up from it once for each.
            self.spend(self.document.ancestry(layer).count().pow(2))?;
        }
        self.document.cels.insert((frame, layer), cel);
        self.latest_cel = Some(cel.content);
        Ok(())
    }

    fn content(&mut self, kind: u16, mut bytes: Cursor) -> Parsed<Content> {
        let size = bytes.size()?;
        self.spend(size.area())?;
        let length = size.area() * self.document.color_mode.bytes();
        let (bytes, tile_masks) = match kind {
            0 => (bytes.take(length)?.into(), None),
            2 => (bytes.inflate(length)?, None),
            3 if bytes.u16()? == 32 => {
                let (masks, _) = (bytes.array(Cursor::u32)?, bytes.take(10)?);
                (bytes.inflate(size.area() * 4)?, Some(masks))
            }
            _ => return Err(bytes.damaged("a cel is of an unknown kind")),
        };
        Ok(Content { size, bytes, tile_masks, user_text: String::new() })
    }

    fn tags(&mut self, mut bytes: Cursor) -> Parsed<()> {
        let (count, _) = (bytes.u16()?, bytes.take(8)?);
        for _ in 0..count {
            let (from, to) = (bytes.u16()?.into(), bytes.u16()?.into());
            let direction = match bytes.u8()? {
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Forward,
            };
            let (repeat, _) = (bytes.u16()?, bytes.take(10)?);
            self.document.tags.push(Tag { name: bytes.text()?, from, to, direction, repeat });
        }
        Ok(())
    }

    fn palette_from(&mut self, frame: usize) -> &mut [Rgba; 256] {
        let latest = *self.document.palette(frame);
        self.document.palettes.entry(frame).or_insert(latest)
    }

    fn palette(&mut self, frame: usize, mut bytes: Cursor) -> Parsed<()> {
        self.has_new_palette = true;
        let (_, first, last, _) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.take(8)?);
        let palette = self.palette_from(frame);
        for index in first..=last.min(255) {
            let (flags, [r, g, b, a]) = (bytes.u16()?, bytes.bytes()?);
            palette[index as usize] = Rgba::new(r, g, b, a);
            if flags & 1 != 0 {
                bytes.text()?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, frame: usize, mut bytes: Cursor, widen: fn(u8) -> u8) -> Parsed<()> {
        let palette = self.palette_from(frame);
        let mut index = 0_u8;
        for _ in 0..bytes.u16()? {
            index = index.wrapping_add(bytes.u8()?);
            // A count of 0 means 256.
            for _ in 0..=bytes.u8()?.wrapping_sub(1) {
                let [r, g, b] = bytes.bytes()?.map(widen);
                palette[usize::from(index)] = Rgba::rgb(r, g, b);
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }

    fn slice(&mut self, mut bytes: Cursor) -> Parsed<()> {
        if self.document.slices.len() == MAX_SLICES {
            return Err(past_limit(MAX_SLICES, "slices"));
        }
        let (count, flags, _, name) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.text()?);
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(SliceKey {
                frame: bytes.u32()? as usize,
                bounds: bytes.rect()?,
                center: (flags & 1 != 0).then(|| bytes.rect()).transpose()?,
                pivot: (flags & 2 != 0).then(|| bytes.point()).transpose()?,
            });
        }
        keys.sort_by_key(|key| key.frame);
        self.document.slices.push(Slice { name, keys });
        Ok(())
    }

    fn tileset(&mut self, mut bytes: Cursor) -> Parsed<()> {
        let (id, flags, count, tile) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.size()?);
        let (_, name) = (bytes.take(16)?, bytes.text()?);
        if flags & 2 == 0 {
            return Err(ReadError(format!(
                "its tileset `{name}` is kept in another file, which is not supported"
            )));
        }
        bytes.take(if flags & 1 == 0 { 4 } else { 12 })?;
        let pixels = tile.area().saturating_mul(count as usize);
        self.spend(pixels)?;
        let tileset =
            Tileset { tile, bytes: bytes.inflate(pixels * self.document.color_mode.bytes())? };
        if !self.document.cels.is_empty() {
            return Err(bytes.damaged("a tileset comes after the cels"));
        }
        self.document.tilesets.insert(id, tileset);
        Ok(())
    }
}
