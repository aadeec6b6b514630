//! `art` and `sprite` declarations, and the frames that a script picks from them.

use alloc::{format, vec, vec::Vec};
use core::ops::Range;

use vblank_core::{Image, Point, Rect};

use super::{Checked, Compiler, declare, find, intern, misuse, within};
use crate::{
    limits,
    problem::Span,
    program::{
        art::{Cell, SpriteFrame},
        op::BoxKind,
        table::Id,
    },
    syntax::ast::{Art, ArtEntry, ArtSource, Frames, Name},
};

pub(crate) fn is_aseprite(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, ending)| {
        ["aseprite", "ase"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    })
}

impl Compiler<'_> {
    pub(super) fn art(&mut self, art: &Art) -> Checked {
        let first = self.out.sprites.len();
        let is_sheet = matches!(art.source, ArtSource::File(file) if !is_aseprite(file.text));
        match &art.source {
            ArtSource::File(file) if is_sheet => self.sheet(art, *file)?,
            #[cfg(feature = "aseprite")]
            ArtSource::File(file) => self.aseprite(art, *file)?,
            #[cfg(not(feature = "aseprite"))]
            ArtSource::File(file) => return Err(super::imports::needs_feature(*file, "aseprite")),
            ArtSource::Frames(frames) => self.copy(art.name, frames)?,
        }
        for (entry, span) in &art.entries {
            match entry {
                ArtEntry::Cut(_) | ArtEntry::Grid(_) if !is_sheet => {
                    return Err(misuse(*span, "only a PNG file can be cut up"));
                }
                ArtEntry::Layers(_) if is_sheet || matches!(art.source, ArtSource::Frames(_)) => {
                    return Err(misuse(*span, "only an Aseprite file has layers"));
                }
                _ => self.apply_property(first..self.out.sprites.len(), entry, *span)?,
            }
        }
        Ok(())
    }

    fn sheet(&mut self, art: &Art, file: Name) -> Checked {
        let image = self.imports.image(file)?;
        let whole = Rect::from(image.size());
        let (mut area, mut grid) = (whole, None);
        for (entry, span) in &art.entries {
            match entry {
                ArtEntry::Cut(rect) => area = self.rect(rect)?,
                ArtEntry::Grid([width, height]) => {
                    grid = Some((self.side(width)?, self.side(height)?, *span))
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
        let (width, height, span) =
            grid.unwrap_or((area.width.max(1), area.height.max(1), file.span));
        if area.is_empty() || area.width % width != 0 || area.height % height != 0 {
            let message = format!(
                "a picture of {} by {} does not divide into frames of {width} by {height}",
                area.width, area.height
            );
            return Err(misuse(span, message)
                .with_help("`cut x, y, width, height` takes a part of it first"));
        }
        let image = self.add_image(image, file.span)?;
        let (columns, rows) = (area.width / width, area.height / height);
        let frames = (0..columns * rows).map(|number| {
            let corner =
                Point::new((number % columns * width) as i32, (number / columns * height) as i32);
            (
                SpriteFrame {
                    image,
                    region: Rect::new(area.x, area.y, width, height).moved(corner),
                    ..SpriteFrame::default()
                },
                None,
            )
        });
        self.add_art(art.name, frames).map(drop)
    }

    fn copy(&mut self, name: Name, frames: &Frames) -> Checked {
        let cells = self.cells(frames)?;
        within(self.out.sprites.len() + cells.len(), limits::SPRITES, "sprite frames", name.span)?;
        let copies: Vec<_> = cells
            .iter()
            .map(|cell| (self.out.sprites[cell.sprite as usize].clone(), cell.ticks))
            .collect();
        self.add_art(name, copies.into_iter()).map(drop)
    }

    pub(super) fn spend_pixels(&mut self, pixels: usize, span: Span) -> Checked {
        self.pixels = self.pixels.saturating_add(pixels);
        within(self.pixels, limits::PIXELS, "pixels of art", span)
    }

    /// Several declarations that cut up one file share its picture.
    fn add_image(&mut self, image: Image, span: Span) -> Checked<u32> {
        self.spend_pixels(image.size().area(), span)?;
        let images = &mut self.out.images;
        let index = images.iter().position(|known| *known == image).unwrap_or_else(|| {
            images.push(image);
            images.len() - 1
        });
        Ok(index as u32)
    }

    /// Declares art that is made of new sprite frames.
    pub(super) fn add_art(
        &mut self,
        name: Name,
        frames: impl ExactSizeIterator<Item = (SpriteFrame, Option<u16>)>,
    ) -> Checked<Id> {
        within(self.out.sprites.len() + frames.len(), limits::SPRITES, "sprite frames", name.span)?;
        let art = declare(&mut self.out.art, name, Vec::new())?;
        for (number, (frame, ticks)) in (0..).zip(frames) {
            self.out.art[art].push(Cell { sprite: self.out.sprites.len() as u32, ticks });
            self.out.sprites.push(SpriteFrame { art, number, ..frame });
        }
        Ok(art)
    }

    /// Gives one property to each of `sprites`.
    fn apply_property(&mut self, sprites: Range<usize>, entry: &ArtEntry, span: Span) -> Checked {
        for index in sprites {
            let size = self.out.sprites[index].region.size();
            match entry {
                ArtEntry::Origin(point) => self.out.sprites[index].origin = self.point(point)?,
                ArtEntry::OriginCenter => self.out.sprites[index].origin = size.center(),
                ArtEntry::OriginBottom => {
                    self.out.sprites[index].origin = Point::new(size.center().x, size.height as i32)
                }
                ArtEntry::Back(point) => self.out.sprites[index].back = Some(self.point(point)?),
                ArtEntry::Bounds(rect) => {
                    self.add_box(index, BoxKind::Bounds, self.rect(rect)?, span)?
                }
                ArtEntry::Attack(rect) => {
                    self.add_box(index, BoxKind::Attack, self.rect(rect)?, span)?
                }
                ArtEntry::Hurt(rect) => {
                    self.add_box(index, BoxKind::Hurt, self.rect(rect)?, span)?
                }
                ArtEntry::Hotspot(name, point) => {
                    self.add_hotspot(index, *name, self.point(point)?)?
                }
                ArtEntry::Cut(_) | ArtEntry::Grid(_) | ArtEntry::Layers(_) => break,
            }
        }
        Ok(())
    }

    pub(super) fn add_box(
        &mut self,
        sprite: usize,
        kind: BoxKind,
        rect: Rect,
        span: Span,
    ) -> Checked {
        self.out.sprites[sprite].add_box(kind, rect);
        within(self.out.sprites[sprite].boxes.len(), limits::BOXES, "boxes in one frame", span)
    }

    pub(super) fn add_hotspot(&mut self, sprite: usize, name: Name, point: Point) -> Checked {
        let id = intern(&mut self.out.hotspots, name)?;
        self.out.sprites[sprite].add_hotspot(id, point);
        within(
            self.out.sprites[sprite].hotspots.len(),
            limits::BOXES,
            "hotspots in one frame",
            name.span,
        )
    }

    pub(super) fn spend_cells(&mut self, count: usize, span: Span) -> Checked {
        self.cells += count;
        within(self.cells, limits::COMMANDS, "frames in all its runs of frames", span)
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
        Ok(if let [still] = cells[..] { vec![Cell { ticks: None, ..still }] } else { cells })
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
