//! Images whose tiles are not stored as one rectangle of their picture.

use std::collections::HashMap;

use vblank_core::{Diagnostic, Size};

use super::checked::Checked;
use crate::art::TILE_BYTES;
use crate::checkout::{GfxSlice, TileSource};
use crate::rules::TILE_ORDER;

impl Checked<'_> {
    /// Templates are exempt, since an effect's sheet is often packed by hand.
    pub(super) fn tile_order(&self) -> Option<Diagnostic> {
        let (def, oam) = (self.def, self.art.oam);
        if def.record().is_some() && !def.is_object() || oam.has_256_colors {
            return None;
        }
        let bytes = oam.image_bytes();
        let source = self.checkout.tile_source(def, &self.loaded.template);
        // Each image with its first byte. An entry of another size is some other object's.
        let images: Vec<(&GfxSlice, usize)> = match &source {
            TileSource::Unknown => return None,
            TileSource::Strip(all, stride) => {
                let stride = if *stride == TILE_BYTES { bytes } else { *stride };
                let count =
                    self.art.tiles(0)?.len().checked_div(stride).filter(|_| stride == bytes)?;
                (0..count).map(|image| (all, all.offset + image * stride)).collect()
            }
            TileSource::List(images) => {
                // A list may be padded with one image of another object's picture, which is never shown.
                let is_padding = |number: usize, image: &GfxSlice| {
                    let mut sharing =
                        images.iter().flatten().filter(|other| other.call == image.call);
                    sharing.nth(1).is_none()
                        && !self.images_in_use().any(|shown| usize::from(shown) == number)
                };
                let listed = images
                    .iter()
                    .enumerate()
                    .filter_map(|(number, image)| Some((number, image.as_ref()?)));
                let own = listed.filter(|&(number, image)| {
                    image.size == Some(bytes) && !is_padding(number, image)
                });
                own.map(|(_, image)| (image, image.offset)).collect()
            }
        };
        let Size { width, height } = oam.size;
        let (across, down) = (width as usize / 8, height as usize / 8);
        let mut places = HashMap::new();
        let (stored, input) = images.into_iter().find_map(|(stored, start)| {
            let all = places
                .entry(&stored.plan)
                .or_insert_with(|| self.checkout.converter.tile_places(&stored.plan));
            let Some(all) = all else {
                return stored
                    .plan
                    .iter()
                    .find(|input| input.options.is_plain)
                    .map(|input| (stored, input));
            };
            let own = all.get(start / TILE_BYTES..)?.get(..across * down)?;
            let (input, left, top) = own[0];
            let rectangle =
                (0..across * down).map(|tile| (input, left + tile % across, top + tile / across));
            // No options would help a picture that is not made of such rectangles.
            let picture =
                self.checkout.converter.picture(&stored.plan[input].path).ok()?.image.size();
            let is_grid = picture.width >= width && picture.height >= height;
            (is_grid && !rectangle.eq(own.iter().copied())).then(|| (stored, &stored.plan[input]))
        })?;
        if !self.checkout.is_drawn_in_reading_order(def, oam.size) {
            return None;
        }
        let picture = self.checkout.relative(&input.path);
        let options = format!("`-mwidth {across} -mheight {down}`");
        let message = format!(
            "{} is drawn in pieces: its {width}x{height} images need {options} to be cut from {picture}",
            def.subject()
        );
        let help = match input.options.is_plain {
            true => format!("replace `-plain` with {options}"),
            false => {
                format!("give {options} to `INCGFX`, or to the Makefile's rule for this picture")
            }
        };
        let finding =
            TILE_ORDER.report(message).at(stored.call.clone()).caused_at(stored.call.clone());
        Some(finding.with_note("shown by this sprite", self.location()).with_help(help))
    }
}
