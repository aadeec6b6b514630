//! `art` and `sprite` declarations, and the frames that a script picks from them.

use alloc::{format, vec, vec::Vec};
use core::ops::Range;

use vblank_core::{Image, Point, Rect, Size};

use super::{Checked, Compiler, declare, find, imports::Origin, intern, misuse, unknown, within};
use crate::{
    limits,
    problem::Span,
    program::{
        art::{Cell, FrameBox, Hotspot, SpriteFrame, count_ticks},
        table::Id,
    },
    syntax::ast::{Art, ArtEntry, ArtSource, BoxSource, Expr, ExprKind, Frames, Name},
};

fn has_ending(file: &str, endings: &[&str]) -> bool {
    file.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub(crate) fn is_aseprite(file: &str) -> bool {
    has_ending(file, &["aseprite", "ase"])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Aseprite,
    Json,
    Text,
    Copy,
}

/// Why art of this format cannot have this property, if so.
fn objection(entry: &ArtEntry, format: Format) -> Option<&'static str> {
    let (formats, objection): (&[Format], _) = match entry {
        ArtEntry::Cut(_) | ArtEntry::Grid(_) | ArtEntry::Margin(_) => {
            (&[Format::Png], "only a PNG file can be cut up")
        }
        ArtEntry::Spacing(_) => (&[Format::Png, Format::Text], "only a grid or a text has spacing"),
        ArtEntry::Layers(_) | ArtEntry::Without(_) | ArtEntry::Box(_, BoxSource::Layer(_), _) => {
            (&[Format::Aseprite], "only an Aseprite file has layers")
        }
        ArtEntry::Subtags | ArtEntry::Slices | ArtEntry::Box(_, BoxSource::Slice(_), _) => (
            &[Format::Aseprite, Format::Json],
            "only an Aseprite file or a JSON sheet has tags and slices",
        ),
        _ => return None,
    };
    (!formats.contains(&format)).then_some(objection)
}

/// The place of some values, if they are plain numbers on one line, which a drag can rewrite.
fn written(values: &[Expr]) -> Option<Span> {
    let is_number = |value: &Expr| match &value.kind {
        ExprKind::Negate(value) => matches!(value.kind, ExprKind::Number(_)),
        kind => matches!(kind, ExprKind::Number(_)),
    };
    let (first, last) = (values.first()?.span, values.last()?.span);
    (first.line == last.line && values.iter().all(is_number)).then(|| first.to(last))
}

impl Compiler<'_> {
    pub(super) fn art(&mut self, art: &Art) -> Checked {
        let format = match art.source {
            ArtSource::File(file) if is_aseprite(file.text) => Format::Aseprite,
            ArtSource::File(file) if has_ending(file.text, &["json"]) => Format::Json,
            ArtSource::File(_) => Format::Png,
            ArtSource::Text { .. } => Format::Text,
            ArtSource::Frames(_) => Format::Copy,
        };
        for (entry, span) in &art.entries {
            objection(entry, format).map_or(Ok(()), |objection| Err(misuse(*span, objection)))?;
        }
        let first = self.out.sprites.len();
        match (&art.source, format) {
            #[cfg(feature = "aseprite")]
            (ArtSource::File(file), Format::Aseprite) => self.aseprite(art, *file)?,
            #[cfg(not(feature = "aseprite"))]
            (ArtSource::File(file), Format::Aseprite) => {
                return Err(super::imports::needs_feature(*file, "aseprite"));
            }
            #[cfg(feature = "files")]
            (ArtSource::File(file), Format::Json) => self.json_sheet(art, *file)?,
            (ArtSource::File(file), _) => self.grid(art, *file)?,
            (ArtSource::Text { texts, font }, _) => self.text(art, texts, font)?,
            (ArtSource::Frames(frames), _) => self.copy(art.name, frames)?,
        }
        let sprites = first..self.out.sprites.len();
        for (entry, span) in &art.entries {
            self.apply_property(sprites.clone(), entry, *span)?;
        }
        // Last, since the hotspot may be written below it.
        for (entry, _) in &art.entries {
            if let ArtEntry::OriginHotspot(name) = entry {
                self.origins_from(sprites.clone(), *name)?;
            }
        }
        Ok(())
    }

    fn grid(&mut self, art: &Art, file: Name) -> Checked {
        let image = self.import(file, Origin::image)?;
        let whole = Rect::from(image.size());
        let (mut area, mut grid, mut margin, mut spacing) = (whole, None, 0, 0);
        for (entry, span) in &art.entries {
            match entry {
                ArtEntry::Cut(rect) => area = self.rect(rect)?,
                ArtEntry::Grid([width, height]) => {
                    grid = Some((Size::new(self.side(width)?, self.side(height)?), *span))
                }
                ArtEntry::Margin(pixels) => {
                    margin = self.ranged(pixels, "a margin", 0..=limits::SCENE_SIDE)?
                }
                ArtEntry::Spacing(pixels) => {
                    spacing =
                        self.ranged(pixels, "a grid's spacing", 0..=limits::SCENE_SIDE)? as u32
                }
                _ => {}
            }
            if area.intersection(whole) != area {
                return Err(misuse(
                    *span,
                    format!(
                        "this reaches outside the picture, which is {} by {}",
                        whole.width, whole.height
                    ),
                ));
            }
        }
        let area = area.grown(-margin);
        let (size, span) =
            grid.unwrap_or((Size::new(area.width.max(1), area.height.max(1)), file.span));
        // Some tools leave a gap after the last cell too.
        let count = |length: u32, cell: u32| {
            let fits = [0, spacing].contains(&((length + spacing) % (cell + spacing)));
            Some((length + spacing) / (cell + spacing)).filter(|&count| fits && count > 0)
        };
        let (Some(columns), Some(rows)) =
            (count(area.width, size.width), count(area.height, size.height))
        else {
            let message = format!(
                "a picture of {} by {} does not divide into frames of {} by {}",
                area.width, area.height, size.width, size.height
            );
            return Err(misuse(span, message).with_help("`cut x, y, width, height` takes a part of it first; `margin` and `spacing` skip gaps"));
        };
        let image = self.add_image(image, file.span)?;
        let frames = (0..columns * rows).map(|number| {
            let (x, y) = (
                number % columns * (size.width + spacing),
                number / columns * (size.height + spacing),
            );
            let region = Rect::at(area.corner() + Point::new(x as i32, y as i32), size);
            (SpriteFrame { image, region, size, ..SpriteFrame::default() }, None)
        });
        self.add_art(art.name, frames).map(drop)
    }

    fn copy(&mut self, name: Name, frames: &Frames) -> Checked {
        let cells = self.cells(frames)?;
        within(self.out.sprites.len() + cells.len(), limits::SPRITES, "sprite frames", name.span)?;
        let copies: Vec<_> = cells
            .iter()
            .map(|cell| (self.out.sprites[cell.sprite as usize].clone(), cell.milliseconds))
            .collect();
        let art = self.add_art(name, copies.into_iter())?;
        for (copy, cell) in self.out.art[art].iter().zip(cells) {
            self.out.sprites[copy.sprite as usize].original =
                self.out.sprites[cell.sprite as usize].original;
        }
        Ok(())
    }

    /// Several declarations that cut up one file share its picture.
    pub(super) fn add_image(&mut self, image: Image, span: Span) -> Checked<u32> {
        self.spend_pixels(image.size().area(), span)?;
        let images = &mut self.out.images;
        let index = images.iter().position(|known| *known == image).unwrap_or_else(|| {
            images.push(image);
            images.len() - 1
        });
        Ok(index as u32)
    }

    /// Declares art that is made of new sprite frames, each with its milliseconds if it has any.
    pub(super) fn add_art(
        &mut self,
        name: Name,
        frames: impl ExactSizeIterator<Item = (SpriteFrame, Option<u32>)>,
    ) -> Checked<Id> {
        within(self.out.sprites.len() + frames.len(), limits::SPRITES, "sprite frames", name.span)?;
        let art = declare(&mut self.out.art, name, Vec::new())?;
        for (number, (frame, milliseconds)) in (0..).zip(frames) {
            let sprite = self.out.sprites.len() as u32;
            self.out.art[art].push(Cell { sprite, milliseconds, ticks: None });
            self.out.sprites.push(SpriteFrame { art, number, original: sprite, ..frame });
        }
        count_ticks(&mut self.out.art[art]);
        Ok(art)
    }

    /// Gives one property to each of `sprites`.
    fn apply_property(&mut self, sprites: Range<usize>, entry: &ArtEntry, span: Span) -> Checked {
        for index in sprites {
            let size = self.out.sprites[index].size;
            match entry {
                ArtEntry::Origin(point) => self.out.sprites[index].origin = self.point(point)?,
                ArtEntry::OriginCenter => self.out.sprites[index].origin = size.center(),
                ArtEntry::OriginBottom => {
                    self.out.sprites[index].origin = Point::new(size.center().x, size.height as i32)
                }
                ArtEntry::Back(point) => self.out.sprites[index].back = Some(self.point(point)?),
                ArtEntry::Box(kind, BoxSource::Written(rect), name) => {
                    let name = name.map_or(0, |name| self.names.use_as_value(name));
                    self.add_box(
                        index,
                        FrameBox {
                            kind: *kind,
                            rect: self.rect(rect)?,
                            name,
                            written: written(&**rect),
                        },
                        span,
                    )?
                }
                ArtEntry::Hotspot(name, point) => {
                    let name = intern(&mut self.out.hotspots, *name)?;
                    self.add_hotspot(
                        index,
                        Hotspot { name, at: self.point(point)?, written: written(point) },
                        span,
                    )?
                }
                ArtEntry::Letters(letters) => {
                    self.letters.insert(self.out.sprites[index].art, letters.text.into());
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// A frame without the hotspot keeps its origin.
    fn origins_from(&mut self, sprites: Range<usize>, name: Name) -> Checked {
        let (hotspot, frames) = (self.out.hotspots.id(name.text), &mut self.out.sprites[sprites]);
        let point = |frame: &SpriteFrame| frame.hotspot(hotspot?);
        if frames.iter().all(|frame| point(frame).is_none()) {
            let known = frames
                .iter()
                .flat_map(|frame| &frame.hotspots)
                .map(|own| self.out.hotspots.name(own.name));
            return Err(unknown(
                "hotspot",
                name,
                known.collect::<alloc::collections::BTreeSet<_>>(),
            ));
        }
        frames.iter_mut().for_each(|frame| frame.origin = point(frame).unwrap_or(frame.origin));
        Ok(())
    }

    pub(super) fn add_box(&mut self, sprite: usize, new: FrameBox, span: Span) -> Checked {
        self.out.sprites[sprite].add_box(new);
        within(self.out.sprites[sprite].boxes.len(), limits::BOXES, "boxes in one frame", span)
    }

    pub(super) fn add_hotspot(&mut self, sprite: usize, new: Hotspot, span: Span) -> Checked {
        self.out.sprites[sprite].add_hotspot(new);
        within(
            self.out.sprites[sprite].hotspots.len(),
            limits::BOXES,
            "hotspots in one frame",
            span,
        )
    }

    pub(super) fn find_hotspot(&self, name: Name) -> Checked<Id> {
        // The script will not load in any case, so no number is wrong.
        find(&self.out.hotspots, "hotspot", name)
            .or_else(|problem| if self.has_broken_art { Ok(0) } else { Err(problem) })
    }

    pub(super) fn spend_cells(&mut self, count: usize, span: Span) -> Checked {
        self.spent.cells += count;
        within(self.spent.cells, limits::COMMANDS, "frames in all its runs of frames", span)
    }

    /// The frames that constant picks select. One picked frame is a still, without the file's time.
    pub(super) fn cells(&mut self, frames: &Frames) -> Checked<Vec<Cell>> {
        let art = find(&self.out.art, "sprite or art", frames.art.name())?;
        let count = self.out.art[art].len();
        if frames.picks.is_empty() {
            self.spend_cells(count, frames.art.span)?;
            return Ok(self.out.art[art].clone());
        }
        let mut cells = Vec::new();
        for pick in &frames.picks {
            let number = |expr| {
                self.ranged(
                    expr,
                    &format!("a frame of `{}`", frames.art.text),
                    0..=count as i32 - 1,
                )
            };
            let first = number(&pick.first)? as usize;
            let last =
                pick.last.as_ref().map(number).transpose()?.map_or(first, |last| last as usize);
            self.spend_cells(first.abs_diff(last) + 1, frames.art.span)?;
            let run = &self.out.art[art][first.min(last)..=first.max(last)];
            if first <= last { cells.extend(run) } else { cells.extend(run.iter().rev()) }
        }
        count_ticks(&mut cells);
        Ok(if let [still] = cells[..] {
            vec![Cell { milliseconds: None, ticks: None, ..still }]
        } else {
            cells
        })
    }

    pub(super) fn one_sprite(&mut self, frames: &Frames) -> Checked<u32> {
        match self.cells(frames)?[..] {
            [only] => Ok(only.sprite),
            ref cells => Err(misuse(
                frames.art.span,
                format!("one frame is needed here, and these are {}", cells.len()),
            )
            .with_help(&format!("pick one, as in `{}[0]`", frames.art.text))),
        }
    }
}
