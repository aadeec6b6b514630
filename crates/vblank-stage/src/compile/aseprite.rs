//! An Aseprite file as art: its whole picture, and the layers that are kept apart.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use std::path::Path;

use vblank_core::{Point, Rect, Rgba};

use super::{
    Checked, Compiler,
    imports::{Origin, bad_file},
    intern,
    pack::{Packer, drawn_part},
    slices::{check_chosen_slices, wants_slices_as_frames},
    tags::{Ending, all_frames, identifier, is_spelling, unused_name},
    unknown,
};
use crate::{
    aseprite::Document,
    limits,
    problem::{Problem, Span},
    program::{art::FrameBox, op::BoxKind, table::Id},
    rules,
    syntax::ast::{self, Art, ArtEntry, ArtSource, BoxSource, Name},
};

/// A file, and what its declaration says of its layers.
struct Import<'a> {
    declared: &'a Art<'a>,
    document: Document,
    /// The layers that no picture shows: guides, and those that hold boxes.
    left_out: Vec<usize>,
    /// Each layer whose drawing is a box, with the value of the box's name.
    boxes: Vec<(usize, BoxKind, i32)>,
}

impl Import<'_> {
    /// Whether each layer is within `root` and not left out, be it visible or not.
    fn members(&self, root: Option<usize>) -> Vec<bool> {
        let is_member = |layer| {
            let mut below_root =
                self.document.ancestry(layer).take_while(|&layer| Some(layer) != root);
            root.is_none_or(|root| self.document.ancestry(layer).any(|layer| layer == root))
                && !below_root.any(|layer| self.left_out.contains(&layer))
        };
        (0..self.document.layers.len()).map(is_member).collect()
    }

    fn drawn(&self, root: Option<usize>) -> Vec<bool> {
        let members = self.members(root).into_iter().enumerate();
        members.map(|(layer, is_member)| is_member && self.document.is_drawn(layer, root)).collect()
    }
}

/// The layers whose own name, with those of the groups right around it, is `path`.
fn layers_named<'a>(
    document: &'a Document,
    path: &'a str,
    is_same: fn(&str, &str) -> bool,
) -> impl Iterator<Item = usize> + 'a {
    (0..document.layers.len()).filter(move |&layer| {
        let mut names = document.ancestry(layer).map(|layer| document.layers[layer].name.as_str());
        is_same(path, &document.layers[layer].name)
            || path.rsplit('.').all(|word| names.next().is_some_and(|name| is_same(word, name)))
    })
}

fn full_name(document: &Document, layer: usize) -> String {
    let mut names: Vec<String> =
        document.ancestry(layer).map(|layer| identifier(&document.layers[layer].name)).collect();
    names.reverse();
    names.join(".")
}

impl Compiler<'_> {
    pub(super) fn aseprite(&mut self, declared: &Art, file: Name) -> Checked {
        let mut import = Import {
            declared,
            document: self.document(file)?,
            left_out: Vec::new(),
            boxes: Vec::new(),
        };
        let mut kept = Vec::new();
        for (entry, _) in &declared.entries {
            match entry {
                ArtEntry::Layers(paths) => {
                    for path in paths {
                        kept.push((
                            format!("{}.{}", declared.name.text, path.text),
                            Some(self.layer(&import.document, path)?),
                        ));
                    }
                }
                ArtEntry::Without(paths) => {
                    for path in paths {
                        import.left_out.push(self.layer(&import.document, path)?);
                    }
                }
                ArtEntry::Box(kind, BoxSource::Layer(path), name) => {
                    let layer = self.layer(&import.document, path)?;
                    import.left_out.push(layer);
                    import.boxes.push((
                        layer,
                        *kind,
                        name.map_or(0, |name| self.names.use_as_value(name)),
                    ));
                }
                _ => {}
            }
        }
        check_chosen_slices(declared, &import.document.slices)?;
        let reserved: BTreeSet<String> = kept.iter().map(|(name, _)| name.clone()).collect();
        for (text, root) in [(declared.name.text.into(), None)].into_iter().chain(kept) {
            let name = Name { text: &text, ..declared.name };
            if wants_slices_as_frames(declared) {
                let (area, color) =
                    self.flatten(&import.document, 0, &import.drawn(root), name.span)?;
                self.slices_as_frames(name, &import.document.slices, area, color)?;
            } else {
                let art = self.part(&import, name, root)?;
                self.tags(declared, name, art, &import.document.tags, &reserved)?;
            }
        }
        Ok(())
    }

    /// Tags keep their names as they are and hold their last frame. Without any, all frames are one.
    pub(super) fn aseprite_alone(&mut self, file: &str) -> Checked {
        let file = Name { text: file, span: Span::default() };
        let stem = Path::new(file.text).file_stem().and_then(|stem| stem.to_str());
        let name = Name { text: stem.unwrap_or(file.text), ..file };
        let declared = &Art { name, source: ArtSource::File(file), entries: Vec::new() };
        let import = Import {
            declared,
            document: self.document(file)?,
            left_out: Vec::new(),
            boxes: Vec::new(),
        };
        let (art, document) = (self.part(&import, name, None)?, &import.document);
        self.out.scene.size = document.size;
        self.out.sprites.iter_mut().for_each(|sprite| sprite.origin = document.size.center());
        let all = [all_frames(name.text, document.durations.len())];
        for tag in if document.tags.is_empty() { &all } else { &document.tags[..] } {
            let routines = &self.out.routines;
            let text = &unused_name(&tag.name, routines.len(), |name| routines.id(name).is_some());
            let order = Vec::from_iter(tag.order().take(limits::COMMANDS + 1));
            self.tag(Name { text, ..file }, art, tag, &order, Ending::Hold)?;
        }
        Ok(())
    }

    fn document(&self, file: Name) -> Checked<Document> {
        let (files, path) = self.import(file, Origin::locate)?;
        let bytes = files.read(&path).map_err(|error| bad_file(file, error))?;
        Document::read(&bytes)
            .map_err(|error| bad_file(file, format!("cannot read {}: {error}", path.display())))
    }

    fn layer(&mut self, document: &Document, path: &ast::Path) -> Checked<usize> {
        let found: Vec<usize> = layers_named(document, &path.text, is_spelling).collect();
        let Some(&first) = found.first() else {
            let names = (0..document.layers.len()).flat_map(|layer| {
                [identifier(&document.layers[layer].name), full_name(document, layer)]
            });
            return Err(unknown(
                "layer",
                path.name(),
                Vec::from_iter(names).iter().map(String::as_str),
            ));
        };
        if let Some(&second) = found.get(1) {
            let (taken, other) = (full_name(document, first), full_name(document, second));
            let message = format!(
                "{} layers are called `{}`, and the lowest is taken",
                found.len(),
                path.text
            );
            let help = if taken == other {
                "rename one of them in Aseprite".into()
            } else {
                format!("name one with its groups: `{taken}` or `{other}`")
            };
            self.out
                .problems
                .push(Problem::new(rules::AMBIGUOUS_NAME, path.span, message).with_help(&help));
        }
        Ok(first)
    }

    /// The part of the canvas that a frame covers, and its colour at each point of that.
    fn flatten(
        &mut self,
        document: &Document,
        frame: usize,
        drawn: &[bool],
        span: Span,
    ) -> Checked<(Rect, impl Fn(Point) -> Rgba + use<>)> {
        let drawing = document.drawing(frame, drawn);
        self.spend_drawing(drawing.cost(), span)?;
        let (area, pixels) = (drawing.area, document.flatten(frame, &drawing));
        Ok((area, move |at: Point| {
            pixels[(at.y - area.y) as usize * area.width as usize + (at.x - area.x) as usize]
        }))
    }

    /// Declares the frames of the whole picture, or of the layer or group `root`.
    fn part(&mut self, import: &Import, name: Name, root: Option<usize>) -> Checked<Id> {
        let (document, drawn, mut packer) =
            (&import.document, import.drawn(root), Packer::default());
        for frame in 0..document.durations.len() {
            let (area, color) = self.flatten(document, frame, &drawn, name.span)?;
            self.add_frame(&mut packer, document.size, area, color, name.span)?;
        }
        let frames = self.pack(packer, name.span)?.into_iter().zip(&document.durations);
        let art =
            self.add_art(name, frames.map(|(frame, &duration)| (frame, Some(duration.into()))))?;
        for slice in &document.slices {
            // With a layer's name and a dot in front, a slice goes only where that layer is drawn.
            let parts = slice.name.rsplit_once('.');
            match parts
                .and_then(|(path, own)| Some((layers_named(document, path, str::eq).next()?, own)))
            {
                Some((layer, _)) if !drawn[layer] => {}
                Some((_, own)) => self.slice(import.declared, art, slice, own)?,
                None => self.slice(import.declared, art, slice, &slice.name)?,
            }
        }
        self.boxes_from_layers(import, art, root, name.span)?;
        self.frame_events(document, art, &import.members(root), name.span).map(|()| art)
    }

    /// A layer of boxes that lies in a group goes only where that group is drawn.
    fn boxes_from_layers(
        &mut self,
        import: &Import,
        art: Id,
        root: Option<usize>,
        span: Span,
    ) -> Checked {
        let document = &import.document;
        for &(layer, kind, name) in &import.boxes {
            if document.layers[layer].parent.is_some_and(|group| {
                root.is_some_and(|root| document.ancestry(group).all(|own| own != root))
            }) {
                continue;
            }
            let drawn = import.drawn(Some(layer));
            for frame in 0..document.durations.len() {
                let (area, color) = self.flatten(document, frame, &drawn, span)?;
                let (rect, sprite) =
                    (drawn_part(area, color), self.out.art[art][frame].sprite as usize);
                if !rect.is_empty() {
                    self.add_box(sprite, FrameBox { kind, rect, name, written: None }, span)?;
                }
            }
        }
        Ok(())
    }

    fn frame_events(
        &mut self,
        document: &Document,
        art: Id,
        members: &[bool],
        span: Span,
    ) -> Checked {
        for frame in 0..document.durations.len() {
            for (_, text) in document.user_texts(frame).filter(|&(layer, _)| members[layer]) {
                let event = intern(&mut self.out.texts, Name { text, span })?;
                let events = &mut self.out.sprites[self.out.art[art][frame].sprite as usize].events;
                events.extend((!events.contains(&event)).then_some(event));
            }
        }
        Ok(())
    }
}
