//! The slices of an Aseprite file or a JSON sheet: as boxes and hotspots, or as frames of their own.

use alloc::{string::String, vec, vec::Vec};

use vblank_core::{Point, Rect, Rgba};

use super::{
    Checked, Compiler, intern, misuse,
    pack::Packer,
    tags::{ascii_identifier, identifier, is_spelling},
    unknown,
};
use crate::{
    program::{
        art::{FrameBox, Hotspot},
        op::BoxKind,
        table::Id,
    },
    sheet::Slice,
    syntax::ast::{Art, ArtEntry, BoxSource, Name, Path},
};

enum Role {
    Origin,
    Box(BoxKind, i32),
    Hotspot(Id),
}

fn is_named(slice: &Slice, path: &Path) -> bool {
    let (mut words, mut parts) = (path.text.split('.'), slice.name.split('.'));
    is_spelling(&path.text, &slice.name)
        || words.clone().count() == parts.clone().count()
            && words.all(|word| parts.next().is_some_and(|part| is_spelling(word, part)))
}

/// The slices that a declaration says are boxes.
fn chosen<'a, 's>(
    declared: &'a Art<'s>,
) -> impl Iterator<Item = (BoxKind, &'a Path, Option<Name<'s>>)> {
    declared.entries.iter().filter_map(|(entry, _)| match entry {
        ArtEntry::Box(kind, BoxSource::Slice(path), name) => Some((*kind, path, *name)),
        _ => None,
    })
}

pub(super) fn check_chosen_slices(declared: &Art, slices: &[Slice]) -> Checked {
    let missing =
        chosen(declared).find(|(_, path, _)| !slices.iter().any(|slice| is_named(slice, path)));
    missing.map_or(Ok(()), |(_, path, _)| {
        let known: Vec<String> = slices.iter().map(|slice| identifier(&slice.name)).collect();
        Err(unknown("slice", path.name(), known.iter().map(String::as_str)))
    })
}

/// Whether a slice of this name is more than a hotspot.
pub(super) fn is_role(name: &str) -> bool {
    let name = name.trim().to_ascii_lowercase();
    matches!(name.as_str(), "origin" | "bounds")
        || name.starts_with("attack")
        || name.starts_with("hurt")
}

pub(super) fn wants_slices_as_frames(declared: &Art) -> bool {
    declared.entries.iter().any(|(entry, _)| matches!(entry, ArtEntry::Slices))
}

impl Compiler<'_> {
    /// Gives a slice to each frame of `art` that has it. `name` is without any layer's in front.
    pub(super) fn slice(&mut self, declared: &Art, art: Id, slice: &Slice, name: &str) -> Checked {
        let (role, span) = (self.role(declared, slice, name)?, declared.name.span);
        for frame in 0..self.out.art[art].len() {
            let Some(key) = slice.at(frame) else { continue };
            let sprite = self.out.art[art][frame].sprite as usize;
            let at = key.pivot.map_or(key.bounds.center(), |pivot| key.bounds.corner() + pivot);
            match role {
                Role::Origin => self.out.sprites[sprite].origin = at,
                Role::Box(kind, name) => self.add_box(
                    sprite,
                    FrameBox { kind, rect: key.bounds, name, written: None },
                    span,
                )?,
                Role::Hotspot(name) => {
                    self.add_hotspot(sprite, Hotspot { name, at, written: None }, span)?
                }
            }
        }
        Ok(())
    }

    /// What the declaration says, or else the slice's name: `origin`, `bounds`, `attack…`, `hurt…`, or a hotspot.
    fn role(&mut self, declared: &Art, slice: &Slice, name: &str) -> Checked<Role> {
        if let Some((kind, _, name)) = chosen(declared).find(|(_, path, _)| is_named(slice, path)) {
            return Ok(Role::Box(kind, name.map_or(0, |name| self.names.use_as_value(name))));
        }
        let (word, span) = (identifier(name), declared.name.span);
        let lower = word.to_ascii_lowercase();
        for (start, kind) in [("attack", BoxKind::Attack), ("hurt", BoxKind::Hurt)] {
            if lower.starts_with(start) {
                let own = word[start.len()..].strip_prefix('_').filter(|own| !own.is_empty());
                return Ok(Role::Box(
                    kind,
                    own.map_or(0, |own| {
                        self.names.use_as_value(Name { text: &identifier(own), span })
                    }),
                ));
            }
        }
        Ok(match lower.as_str() {
            "origin" => Role::Origin,
            "bounds" => Role::Box(BoxKind::Bounds, 0),
            _ => {
                let hotspot = intern(&mut self.out.hotspots, Name { text: &word, span })?;
                self.out.hotspots.alias(&ascii_identifier(name), hotspot);
                Role::Hotspot(hotspot)
            }
        })
    }

    /// Makes a frame of each slice of the first frame, which draws `color` within `drawn`.
    pub(super) fn slices_as_frames(
        &mut self,
        name: Name,
        slices: &[Slice],
        drawn: Rect,
        color: impl Fn(Point) -> Rgba,
    ) -> Checked {
        let keys: Vec<_> = slices.iter().filter_map(|slice| Some((slice, slice.at(0)?))).collect();
        if keys.is_empty() {
            return Err(misuse(name.span, "the first frame of this file has no slices"));
        }
        let mut packer = Packer::default();
        for (_, key) in &keys {
            let (corner, size) = (key.bounds.corner(), key.bounds.size());
            super::within(size.area(), crate::limits::PIXELS, "pixels of art", name.span)?;
            let area = key.bounds.intersection(drawn).moved(Point::ZERO - corner);
            self.add_frame(&mut packer, size, area, |at| color(at + corner), name.span)?;
        }
        let mut frames = self.pack(packer, name.span)?;
        for (frame, (_, key)) in frames.iter_mut().zip(&keys) {
            frame.origin = key.pivot.unwrap_or_default();
        }
        let art = self.add_art(name, frames.into_iter().map(|frame| (frame, None)))?;
        keys.iter().enumerate().try_for_each(|(number, (slice, _))| {
            self.name_cells(name, &slice.name, vec![self.out.art[art][number]])
        })
    }
}
