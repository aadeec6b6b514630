//! An Aseprite file as art: tags become animations, and slices boxes and hotspots.

use alloc::{format, string::String, vec, vec::Vec};
use std::{collections::HashSet, path::Path};

use vblank_core::{Image, Point, Rect, Rgba, Size};

use super::{Checked, Compiler, declare, imports::bad_file, unknown};
use crate::{
    aseprite::{Direction, Document, Slice, Tag},
    limits,
    problem::{Problem, Span},
    program::{
        art::{Cell, SpriteFrame},
        op::BoxKind,
        table::Id,
    },
    rules,
    syntax::ast::{Art, ArtEntry, Name},
};

/// The whole picture, or a layer or group that is kept apart.
#[derive(Clone, Copy)]
struct Part<'a> {
    name: Name<'a>,
    root: Option<usize>,
}

/// What a tag does when its last pass is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Loop,
    End,
    Hold,
}

/// A name from a file, as a script writes it.
fn identifier(name: &str) -> String {
    let word: String = name
        .trim()
        .chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .collect();
    if word.starts_with(|first: char| !first.is_ascii_digit()) { word } else { format!("_{word}") }
}

/// At 60 a second, to the nearest, and at least one.
fn ticks(milliseconds: u16) -> u16 {
    ((u32::from(milliseconds) * 60 + 500) / 1000).max(1) as u16
}

impl Compiler<'_> {
    pub(super) fn aseprite(&mut self, art: &Art, file: Name) -> Checked {
        let document = self.document(file)?;
        self.part_with_tags(&document, Part { name: art.name, root: None })?;
        let layers: Vec<String> =
            document.layers.iter().map(|layer| identifier(&layer.name)).collect();
        for (entry, _) in &art.entries {
            let ArtEntry::Layers(names) = entry else { continue };
            for layer in names {
                let root = layers.iter().position(|name| name == layer.text);
                let root = root
                    .ok_or_else(|| unknown("layer", *layer, layers.iter().map(String::as_str)))?;
                let name = Name {
                    text: &format!("{}.{}", art.name.text, layer.text),
                    span: art.name.span,
                };
                self.part_with_tags(&document, Part { name, root: Some(root) })?;
            }
        }
        Ok(())
    }

    /// Tags keep their names as they are and hold their last frame. Without any, all frames are one.
    pub(super) fn aseprite_alone(&mut self, file: &str) -> Checked {
        let span = Span::default();
        let document = self.document(Name { text: file, span })?;
        let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file);
        let art = self.part(&document, Part { name: Name { text: stem, span }, root: None })?;
        self.out.scene.size = document.size;
        self.out.sprites.iter_mut().for_each(|sprite| sprite.origin = document.size.center());
        let all = [all_frames(&document, stem)];
        for tag in if document.tags.is_empty() { &all } else { &document.tags[..] } {
            let text = &self.unused_name(&tag.name);
            self.tag(Name { text, span }, art, tag, Ending::Hold)?;
        }
        Ok(())
    }

    fn document(&self, file: Name) -> Checked<Document> {
        let (files, path) = self.imports.locate(file)?;
        let bytes = files.read(&path).map_err(|error| bad_file(file, error))?;
        Document::read(&bytes)
            .map_err(|error| bad_file(file, format!("cannot read {}: {error}", path.display())))
    }

    /// Aseprite lets tags share a name; the later ones get a number.
    fn unused_name(&self, name: &str) -> String {
        let taken = |name: &str| self.out.routines.id(name).is_some();
        let numbered = || {
            (2..100)
                .chain([self.out.routines.len()])
                .map(|count| format!("{name}_{count}"))
                .find(|name| !taken(name))
        };
        taken(name).then(numbered).flatten().unwrap_or_else(|| name.into())
    }

    fn part_with_tags(&mut self, document: &Document, part: Part) -> Checked {
        let art = self.part(document, part)?;
        for tag in &document.tags {
            let text = &self.unused_name(&format!("{}.{}", part.name.text, identifier(&tag.name)));
            let name = Name { text, ..part.name };
            let cells = self.tag(name, art, tag, Ending::End)?;
            declare(&mut self.out.art, name, cells)?;
        }
        if document.tags.is_empty() {
            self.tag(part.name, art, &all_frames(document, ""), Ending::End)?;
        }
        Ok(())
    }

    /// Makes a tag's animation, and gives its frames: one turn of the loop, if it is endless.
    fn tag(&mut self, name: Name, art: Id, tag: &Tag, ending: Ending) -> Checked<Vec<Cell>> {
        let mut cells: Vec<Cell> =
            tag.order().take(limits::COMMANDS + 1).map(|frame| self.out.art[art][frame]).collect();
        self.spend_cells(cells.len(), name.span)?;
        let length =
            cells.iter().filter_map(|cell| cell.ticks).map(u32::from).fold(0, u32::saturating_add);
        if tag.repeat == 0 && tag.bounces() && cells.len() > 1 {
            cells.pop();
        }
        let routine = self.imported_animation(
            name,
            &cells,
            if tag.repeat == 0 { Ending::Loop } else { ending },
        )?;
        self.out.routines[routine].length = Some(length);
        Ok(cells)
    }

    /// Flattens each frame of a part onto one sheet.
    fn part(&mut self, document: &Document, part: Part) -> Checked<Id> {
        let (size, count) = (document.size, document.durations.len());
        let columns =
            (count.isqrt()..=count).find(|columns| columns * columns >= count).unwrap_or(1);
        let sheet =
            Size::new(size.width * columns as u32, size.height * count.div_ceil(columns) as u32);
        self.spend_pixels(sheet.area(), part.name.span)?;
        let opacities = document.drawn_layers(part.root);
        self.warn_of_blending(document, &opacities, part.name.span);

        let mut pixels = vec![Rgba::TRANSPARENT; sheet.area()];
        let mut frames = Vec::new();
        for (frame, &duration) in document.durations.iter().enumerate() {
            let (x, y) =
                (frame % columns * size.width as usize, frame / columns * size.height as usize);
            for (line, row) in
                document.flatten(frame, &opacities).chunks(size.width as usize).enumerate()
            {
                pixels[(y + line) * sheet.width as usize + x..][..row.len()].copy_from_slice(row);
            }
            let region = Rect::at(Point::new(x as i32, y as i32), size);
            frames.push((
                SpriteFrame {
                    image: self.out.images.len() as u32,
                    region,
                    ..SpriteFrame::default()
                },
                Some(ticks(duration)),
            ));
        }
        self.out.images.extend(Image::rgba(sheet, pixels));
        let art = self.add_art(part.name, frames.into_iter())?;
        document.slices.iter().try_for_each(|slice| self.slice(document, part, art, slice))?;
        Ok(art)
    }

    fn warn_of_blending(&mut self, document: &Document, opacities: &[u8], span: Span) {
        let known: HashSet<String> = self
            .out
            .problems
            .iter()
            .filter(|old| old.span == span)
            .map(|old| old.message.clone())
            .collect();
        for (layer, _) in document.layers.iter().zip(opacities).filter(|(_, opacity)| **opacity > 0)
        {
            let Some(mode) = layer.blend_mode else { continue };
            let message = format!(
                "layer `{}` has the blend mode {mode}, and is drawn with normal blending",
                layer.name
            );
            if !known.contains(&message) {
                self.out.problems.push(
                    Problem::new(rules::BLEND_MODE, span, message)
                        .with_help("merge it down in Aseprite"),
                );
            }
        }
    }

    /// The naming rule: `bounds`, `attack…`, `hurt…`, `origin`, or else a hotspot. With a layer's
    /// name and a dot in front, the slice goes only where that layer is drawn.
    fn slice(&mut self, document: &Document, part: Part, art: Id, slice: &Slice) -> Checked {
        let layer_named = |name: &str| document.layers.iter().position(|layer| layer.name == name);
        let name = match slice
            .name
            .rsplit_once('.')
            .and_then(|(layer, name)| Some((layer_named(layer)?, name)))
        {
            Some((layer, _)) if !document.is_drawn(layer, part.root) => return Ok(()),
            Some((_, name)) => name,
            None => &slice.name,
        };
        let (word, span) = (identifier(name), part.name.span);
        let role = word.to_ascii_lowercase();
        for frame in 0..document.durations.len() {
            let Some(key) = slice.at(frame) else { continue };
            let sprite = self.out.art[art][frame].sprite as usize;
            let point = key.pivot.map_or(key.bounds.center(), |pivot| key.bounds.corner() + pivot);
            match role.as_str() {
                "origin" => self.out.sprites[sprite].origin = point,
                "bounds" => self.add_box(sprite, BoxKind::Bounds, key.bounds, span)?,
                _ if role.starts_with("attack") => {
                    self.add_box(sprite, BoxKind::Attack, key.bounds, span)?
                }
                _ if role.starts_with("hurt") => {
                    self.add_box(sprite, BoxKind::Hurt, key.bounds, span)?
                }
                _ => self.add_hotspot(sprite, Name { text: &word, span }, point)?,
            }
        }
        Ok(())
    }
}

fn all_frames(document: &Document, name: &str) -> Tag {
    Tag {
        name: name.into(),
        from: 0,
        to: document.durations.len() - 1,
        direction: Direction::Forward,
        repeat: 0,
    }
}
