//! Animations that do not suit the sprite that plays them.

use vblank_core::{Diagnostic, Flip, Severity, Size};

use super::checked::Checked;
use super::clipping::worst_loss;
use super::makers::Replaced;
use crate::art::{Frames, TILE_BYTES};
use crate::checkout::{Animation, ascends};
use crate::format::{AffineMode, AnimCmd, Command, Op};
use crate::player::{Channel, Tiles};
use crate::rules::*;

/// A loss below this share is a few pixels at the corners, and no more than a note.
const NOTICEABLE_LOSS: f64 = 0.1;

impl Checked<'_> {
    /// What was met in reading its tables and its art.
    pub(super) fn unreadable_parts(&self) -> Vec<Diagnostic> {
        let unreadable = Channel::BOTH
            .iter()
            .flat_map(|&channel| self.loaded.table(channel))
            .filter_map(|entry| entry.as_ref().err());
        let met = unreadable
            .chain(&self.art.notes)
            .filter(|met| RULES.iter().any(|rule| rule.code == met.code));
        met.cloned().collect()
    }

    pub(super) fn animation_findings(&self) -> Vec<Diagnostic> {
        let out_of_range = || self.image_out_of_range(|entry| entry < self.def.entries_in_use());
        let mut findings = Vec::from_iter(self.short_image().or_else(out_of_range));
        if self.loaded.template.oam.affine_mode.is_affine() {
            findings.extend(
                [self.table_disabled(), self.flip_ignored(), self.clipped()].into_iter().flatten(),
            );
        } else {
            findings.extend(self.affine_ignored());
        }
        findings
    }

    /// The first FRAME that passes `test` in the frame animations of the chosen entries. One that
    /// the game has been seen never to show is left out.
    fn find_frame(
        &self,
        is_chosen: impl Fn(usize) -> bool,
        test: impl Fn(AnimCmd) -> bool,
    ) -> Option<((&Animation, u16), AnimCmd)> {
        let entries = self.loaded.table(Channel::Anim).iter().zip(&self.loaded.template.anims);
        entries.enumerate().filter(|(entry, _)| is_chosen(*entry)).find_map(
            |(entry, (animation, commands))| {
                let animation = animation.as_ref().ok()?;
                // An icon's commands are the engine's own, and stand in no table.
                let len = if animation.is_dummy() { commands.len() } else { animation.len };
                let own = (0..)
                    .zip(commands)
                    .take(len)
                    .take_while(|(_, command)| command.op() != Op::End);
                let is_shown = |index: u16| {
                    self.seen.is_none_or(|seen| seen.commands.contains(&(entry as u8, index as u8)))
                };
                let mut frames = own
                    .filter(|(_, command)| command.op() == Op::Frame && command.image() < 0x8000);
                frames
                    .find(|&(index, &command)| is_shown(index) && test(command))
                    .map(|(index, &command)| ((animation, index), command))
            },
        )
    }

    fn short_image(&self) -> Option<Diagnostic> {
        let record = self.def.record().filter(|_| self.loaded.template.tiles == Tiles::Images)?;
        let (unit, images) = self.checkout.images(self.def.unit, record)?;
        let (needed, Size { width, height }) = (self.art.oam.image_bytes(), self.art.oam.size);
        images.into_iter().flatten().find_map(|image| {
            let supplied = image.member("size")?.integer().ok().filter(|&size| (1..needed as i64).contains(&size))?;
            let message = format!("this image has {supplied} bytes supplied, and {needed} needed for the {width}x{height} sprite {}", self.def.subject());
            let help = format!("make the image {} by {} tiles, or give the sprite a smaller `oam`", width / 8, height / 8);
            let location = self.checkout.unit(unit).locate(image.span);
            let finding = IMAGE_SIZE_MISMATCH.report(message).at(location.clone()).caused_at(location);
            let finding = finding.with_note("shown by this sprite", self.location()).with_help(help);
            Some(self.unless_replaced(&[Replaced::Size], finding))
        })
    }

    pub(super) fn image_out_of_range(
        &self,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Option<Diagnostic> {
        let is_sheet = self.loaded.template.tiles == Tiles::Sheet;
        let images = self
            .def
            .record()
            .filter(|_| !is_sheet)
            .and_then(|record| self.checkout.images(self.def.unit, record));
        let listed =
            images.filter(|(_, images)| !images.iter().flatten().any(|image| ascends(image)));
        let listed = listed.map(|(_, images)| images.len());
        let is_unlisted = |image: u16| listed.is_some_and(|listed| usize::from(image) >= listed);
        let (at, command) = self.find_frame(is_chosen, |command| {
            is_unlisted(command.image()) || !self.art.holds(command.image())
        })?;

        let (image, name, bytes) =
            (command.image(), self.def.subject(), self.art.oam.image_bytes());
        let picture =
            self.art.pictures.first().map(|path| self.checkout.relative(path)).unwrap_or_default();
        let (message, help) = match (&self.art.frames, listed) {
            (_, Some(listed)) if is_unlisted(image) => (
                format!(
                    "image {image} lies outside the pictures of {name}, whose `images` has {listed}"
                ),
                "images are counted from 0; add an entry, or use another".to_owned(),
            ),
            (Frames::Strip { tiles, .. }, _) if is_sheet => (
                format!(
                    "image {image} lies outside the picture of {name}: it needs {} tiles of a sheet of {}",
                    usize::from(image) + bytes / TILE_BYTES,
                    tiles.len() / TILE_BYTES
                ),
                format!("the value counts tiles; check it, the sheet's `size` and {picture}"),
            ),
            _ => (
                format!("image {image} lies outside the picture of {name}"),
                format!("add that frame to {picture}, or use another"),
            ),
        };
        // A smaller sprite would fit an image that begins inside the sheet.
        let begins_inside = is_sheet && self.art.tiles(image).is_some_and(|rest| !rest.is_empty());
        let excuses: &[_] =
            if begins_inside { &[Replaced::Sheet, Replaced::Size] } else { &[Replaced::Sheet] };
        let finding = self.report_at(IMAGE_OUT_OF_RANGE, at, message).with_help(help);
        Some(self.unless_replaced(excuses, finding))
    }

    /// The entries of its affine table that do something.
    fn moving_entries(&self) -> impl Iterator<Item = usize> {
        let entries = self.loaded.template.affine_anims.iter().enumerate();
        entries
            .filter(|(_, commands)| commands.first().is_some_and(|first| first.op() != Op::End))
            .map(|(entry, _)| entry)
    }

    fn table_disabled(&self) -> Option<Diagnostic> {
        let is_held = self.loaded.template.affine_anims[0].first()?.op() == Op::End;
        let entry = self.moving_entries().next().filter(|_| is_held)?;
        let message = format!(
            "entry 0 of this table begins with END, so entry {entry} never plays, nor any other"
        );
        Some(
            self.report(TABLE_DISABLED, "affineAnims", message)
                .with_help("begin entry 0 with `AFFINEANIMCMD_FRAME(256, 256, 0, 0)`"),
        )
    }

    fn affine_ignored(&self) -> Option<Diagnostic> {
        let is_switched_on = self.seen.is_some_and(|seen| !seen.poses.is_empty());
        self.moving_entries().next().filter(|_| !is_switched_on)?;
        let mode = self.loaded.template.oam.affine_mode.name();
        let message = format!("`{}` has `{mode}`, so these animations do not play", self.def.name);
        Some(
            self.report(AFFINE_IGNORED, "affineAnims", message)
                .with_help("unless code switches the mode on, give it an affine `oam`"),
        )
    }

    fn flip_ignored(&self) -> Option<Diagnostic> {
        let (at, _) = self.find_frame(|_| true, |command| command.flip() != Flip::NONE)?;
        let message = format!("this flip has no effect on `{}`, which is affine", self.def.name);
        Some(
            self.report_at(FLIP_IGNORED, at, message)
                .with_help("a negative scale mirrors an affine sprite"),
        )
    }

    fn clipped(&self) -> Option<Diagnostic> {
        let loss = worst_loss(&self.loaded.template, self.art, self.seen)?;
        let percent = if loss.share < 0.01 {
            "under 1".to_owned()
        } else {
            format!("{:.0}", loss.share * 100.0)
        };
        let pixels = if self.art.is_card() { "area" } else { "pixels" };
        let message = format!(
            "{percent}% of the {pixels} of `{}` is cut off on frame {} of affine animation {}",
            self.def.name, loss.frame, loss.affine_anim
        );
        let help = match self.loaded.template.oam.affine_mode {
            AffineMode::Double => {
                "its box is doubled already, so lower the scale or use a larger sprite"
            }
            _ => "`ST_OAM_AFFINE_DOUBLE` gives it a box twice as wide and high",
        };
        // Templates that share the animation are cut off by it alike.
        let animation = self.loaded.table(Channel::Affine)[usize::from(loss.affine_anim)].as_ref();
        let cause = animation.ok().and_then(|animation| self.checkout.spelling(animation, 0));
        let finding = self.report(CLIPPED, "oam", message).with_help(help);
        let finding = finding.caused_at(cause.map(|spelling| spelling.location));
        Some(if loss.share > NOTICEABLE_LOSS && !self.is_drawn_by_code() {
            self.unless_replaced(&[Replaced::Sheet, Replaced::Size], finding)
        } else {
            finding.with_severity(Severity::Note)
        })
    }

    /// Whether its `images` point to memory that the game fills, which may leave the edges blank.
    fn is_drawn_by_code(&self) -> bool {
        let images = || self.checkout.images(self.def.unit, self.def.record()?);
        self.checkout.layout().is_checkout && self.art.is_card() && images().is_some()
    }
}
