//! Pictures that do not suit their palette, or the numbers that describe them.

use vblank_core::{Diagnostic, Pixels, words};

use super::checked::Checked;
use crate::art::Frames;
use crate::checkout::{Item, Look, View};
use crate::rules::{BLANK_IMAGE, OFFSET_MISMATCH, SHORT_PALETTE};

/// What the game copies of a palette, whatever its length.
const PALETTE_COLORS: usize = 16;

impl Checked<'_> {
    pub(super) fn short_palette(&self) -> Option<Diagnostic> {
        let (art, colors) = (&self.art, self.art.colors.len());
        let call = art
            .palette_call
            .clone()
            .filter(|_| colors < PALETTE_COLORS && !art.oam.has_256_colors)?;
        let tiles: Vec<&Vec<u8>> = match &art.frames {
            Frames::Card => return None,
            Frames::Strip { tiles, .. } => vec![tiles],
            Frames::List(images) => images.iter().flatten().collect(),
        };
        let highest = tiles.into_iter().flatten().map(|pair| (pair & 15).max(pair >> 4)).max();
        let highest = highest.filter(|&highest| usize::from(highest) >= colors.max(1))?;
        let [picture, palette] = [&art.pictures, &art.palettes]
            .map(|files| files.first().map(|it| self.checkout.relative(it)));
        let message = format!(
            "{} uses colour {highest}, and {} has only {}, so the game shows whatever follows it",
            self.def.subject(),
            palette?,
            words::count(colors, "colour"),
        );
        let finding = SHORT_PALETTE.report(message).at(call.clone()).caused_at(call);
        let help =
            format!("colours are counted from 0; add some to the palette, or repaint {}", picture?);
        Some(finding.with_note("shown by this sprite", self.location()).with_help(help))
    }

    /// Templates and objects are exempt, since they blink and vanish on purpose.
    pub(super) fn blank_image(&self) -> Option<Diagnostic> {
        let call = self.art.tiles_call.clone().filter(|_| self.def.record().is_none())?;
        let is_blank = |&image: &u16| {
            let tiles =
                self.art.tiles(image).and_then(|tiles| tiles.get(..self.art.oam.image_bytes()));
            tiles.is_some_and(|tiles| tiles.iter().all(|&pair| pair == 0))
        };
        let image = self.images_in_use().find(is_blank)?;
        let message = format!(
            "image {image} of {} is wholly transparent, so it vanishes while that is shown",
            self.def.subject()
        );
        let picture = self.checkout.relative(self.art.pictures.first()?);
        let finding = BLANK_IMAGE.report(message).at(call.clone()).caused_at(call);
        Some(
            finding
                .with_note("shown by this sprite", self.location())
                .with_help(format!("draw that frame in {picture}, or show another")),
        )
    }

    pub(super) fn offset_mismatch(&self, species: &Item) -> Option<Diagnostic> {
        let Look { view: view @ (View::Front | View::Back), is_shiny: false, is_female: false } =
            self.def.look?
        else {
            return None;
        };
        let written = self.checkout.y_offset(species, view).filter(|_| !self.art.is_card())?;
        let image = self.art.image(0);
        let Pixels::Indexed { indices, .. } = image.pixels() else { return None };
        let rows = indices.chunks(image.size().width as usize);
        let empty = rows.rev().position(|row| row.iter().any(|&index| index != 0))?;
        let off_by = written.value - empty as i64;
        (off_by != 0).then(|| {
            let message = format!(
                "`{}` is {}, and {} has {} under it, so it stands {} too {}",
                written.name,
                written.value,
                self.def.subject(),
                words::count(empty, "empty row"),
                words::count(off_by.abs(), "pixel"),
                if off_by < 0 { "high" } else { "low" },
            );
            OFFSET_MISMATCH
                .report(message)
                .at(written.location)
                .with_help(format!("unless that is meant, write {empty}"))
        })
    }
}
