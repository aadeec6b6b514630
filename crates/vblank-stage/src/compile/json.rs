//! A JSON sheet as art.

use alloc::{collections::BTreeSet, format, vec};

use vblank_core::{Image, Point, Rect, Rgba};

use super::{
    Checked, Compiler,
    imports::{Origin, bad_file},
    pack::Packer,
    slices::{check_chosen_slices, is_role, wants_slices_as_frames},
};
use crate::{
    program::art::Cell,
    sheet::json::{JsonSheet, PackedFrame},
    syntax::ast::{Art, Name},
};

/// The part of the untrimmed frame that has pixels. Padding can make `trimmed` reach past it.
fn area(frame: &PackedFrame) -> Rect {
    frame.trimmed.intersection(frame.size.into())
}

/// A pixel of the upright, untrimmed frame.
fn color(image: &Image, frame: &PackedFrame, at: Point) -> Rgba {
    let Point { x, y } = at - frame.trimmed.corner();
    let stored = if frame.rotated {
        Point::new(frame.stored.width as i32 - 1 - y, x)
    } else {
        Point::new(x, y)
    };
    image.color(frame.stored.corner() + stored)
}

impl Compiler<'_> {
    pub(super) fn json_sheet(&mut self, declared: &Art, file: Name) -> Checked {
        let (name, text) = (declared.name, self.import(file, Origin::text)?);
        let sheet = JsonSheet::read(&text).map_err(|cause| {
            bad_file(
                file,
                format!("`{}` is not a sheet from Aseprite or TexturePacker: {cause}", file.text),
            )
        })?;
        let folder = file.text.rfind(['/', '\\']).map_or("", |slash| &file.text[..=slash]);
        let is_absolute = sheet.image.starts_with('/') || sheet.image.contains(':');
        let picture = format!("{}{}", if is_absolute { "" } else { folder }, sheet.image);
        let image = self.import(Name { text: &picture, ..file }, Origin::image)?;
        let whole = Rect::from(image.size());
        if let Some(number) = sheet.frames.iter().position(|frame| {
            !frame.stored.is_empty() && frame.stored.intersection(whole) != frame.stored
        }) {
            return Err(bad_file(
                file,
                format!(
                    "frame {number} reaches outside `{}`, which is {} by {}",
                    sheet.image, whole.width, whole.height
                ),
            ));
        }
        if let (true, [first, ..]) = (wants_slices_as_frames(declared), &sheet.frames[..]) {
            return self
                .slices_as_frames(name, &sheet.slices, area(first), |at| color(&image, first, at));
        }
        let mut packer = Packer::default();
        for frame in &sheet.frames {
            self.add_frame(
                &mut packer,
                frame.size,
                area(frame),
                |at| color(&image, frame, at),
                file.span,
            )?;
        }
        let frames = self.pack(packer, file.span)?.into_iter();
        let is_timed = sheet.frames.iter().all(|frame| frame.milliseconds.is_some());
        let art = self.add_art(
            name,
            frames
                .zip(&sheet.frames)
                .map(|(frame, own)| (frame, own.milliseconds.filter(|_| is_timed))),
        )?;
        check_chosen_slices(declared, &sheet.slices)?;
        self.spend_drawing(sheet.slices.len() * sheet.frames.len(), file.span)?;
        for slice in &sheet.slices {
            // The layers are flattened, so a layer's name in front of a slice's says nothing.
            let own = slice.name.rsplit_once('.').filter(|(layer, own)| {
                sheet.layers.iter().any(|known| known == layer) || is_role(own)
            });
            self.slice(declared, art, slice, own.map_or(&slice.name, |(_, own)| own))?;
        }
        self.tags(declared, name, art, &sheet.tags, &BTreeSet::new())?;
        // An atlas is of pictures that had files of their own, and each can go by its name.
        for (number, frame) in
            sheet.frames.iter().enumerate().filter(|(_, frame)| !is_timed && !frame.name.is_empty())
        {
            let stem = frame.name.rsplit_once('.').map_or(frame.name.as_str(), |(stem, _)| stem);
            let cell: Cell = self.out.art[art][number];
            self.name_cells(name, stem, vec![cell])?;
        }
        Ok(())
    }
}
