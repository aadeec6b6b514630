//! Animations that do not suit the sprite that plays them.

use vblank_cdata::Span;
use vblank_core::{Diagnostic, Flip, Location, Rule, Severity, Size};

use super::clipping::worst_loss;
use crate::art::{Art, Frames, TILE_BYTES};
use crate::checkout::{Animation, Checkout, LoadedItem, SpriteDef, ascends};
use crate::format::{AffineMode, AnimCmd, Command, Op};
use crate::player::{Channel, Tiles};
use crate::rules::*;

/// A loss below this share is a few pixels at the corners, and no more than a note.
const NOTICEABLE_LOSS: f64 = 0.1;

struct Checked<'a> {
    checkout: &'a Checkout,
    unit: usize,
    def: &'a SpriteDef,
    loaded: LoadedItem,
    art: Art,
}

pub(super) fn check(checkout: &Checkout, unit: usize, def_index: usize) -> Vec<Diagnostic> {
    let def = &checkout.catalog(unit).sprite_defs[def_index];
    let findings = match checkout.load_sprite_def(unit, def) {
        Err(error) => vec![error],
        Ok(loaded) => {
            let art = checkout.sprite_art(unit, def_index, &loaded.template, None);
            Checked { checkout, unit, def, loaded, art }.findings()
        }
    };
    findings.into_iter().map(|finding| finding.about(checkout.qualified(unit, &def.name))).collect()
}

impl Checked<'_> {
    fn findings(&self) -> Vec<Diagnostic> {
        let unreadable = Channel::BOTH
            .iter()
            .flat_map(|&channel| self.loaded.table(channel))
            .filter_map(|entry| entry.as_ref().err());
        let met = unreadable
            .chain(&self.art.notes)
            .filter(|met| RULES.iter().any(|rule| rule.code == met.code));
        let mut findings: Vec<Diagnostic> = met.cloned().collect();
        match self.short_image() {
            Some(finding) => findings.push(finding),
            None => findings.extend(self.image_out_of_range()),
        }
        if self.loaded.template.oam.affine_mode.is_affine() {
            findings.extend(
                [self.table_disabled(), self.flip_ignored(), self.clipped()].into_iter().flatten(),
            );
        } else {
            findings.extend(self.affine_ignored());
        }
        findings
    }

    fn locate(&self, span: Span) -> Location {
        self.checkout.unit(self.unit).locate(span)
    }

    /// A finding at a member of the sprite definition.
    fn report(&self, rule: Rule, member: &str, message: String) -> Diagnostic {
        let member = self.def.record().and_then(|record| record.member(member));
        rule.report(message).at(self.locate(member.map_or(self.def.span, |member| member.span)))
    }

    /// A finding at a command, which other sprite definitions may share.
    fn report_at(
        &self,
        rule: Rule,
        (animation, index): (&Animation, u16),
        message: String,
    ) -> Diagnostic {
        let location = self.checkout.spelling(animation, index).map(|spelling| spelling.location);
        rule.report(message)
            .at(location)
            .with_note("played by this sprite", self.locate(self.def.span))
    }

    /// The first FRAME of its first `most` frame animations that passes `test`.
    fn find_frame(
        &self,
        most: usize,
        test: impl Fn(AnimCmd) -> bool,
    ) -> Option<((&Animation, u16), AnimCmd)> {
        let entries = self.loaded.table(Channel::Anim).iter().zip(&self.loaded.template.anims);
        entries.take(most).find_map(|(animation, commands)| {
            let animation = animation.as_ref().ok()?;
            let own = (0..)
                .zip(commands)
                .take(animation.len)
                .take_while(|(_, command)| command.op() != Op::End);
            let mut frames =
                own.filter(|(_, command)| command.op() == Op::Frame && command.image() < 0x8000);
            frames
                .find(|(_, command)| test(**command))
                .map(|(index, &command)| ((animation, index), command))
        })
    }

    fn short_image(&self) -> Option<Diagnostic> {
        let record = self.def.record().filter(|_| self.loaded.template.tiles == Tiles::Images)?;
        let (unit, images) = self.checkout.images(self.unit, record)?;
        let (needed, Size { width, height }) = (self.art.oam.image_bytes(), self.art.oam.size);
        images.into_iter().flatten().find_map(|image| {
            let supplied = image.member("size")?.integer().ok().filter(|&size| (1..needed as i64).contains(&size))?;
            let message = format!("this image has {supplied} bytes supplied, and {needed} needed for the {width}x{height} sprite `{}`", self.def.name);
            let help = format!("make the image {} by {} tiles, or give the sprite a smaller `oam`", width / 8, height / 8);
            let finding = IMAGE_SIZE_MISMATCH.report(message).at(self.checkout.unit(unit).locate(image.span));
            Some(finding.with_note("shown by this sprite", self.locate(self.def.span)).with_help(help))
        })
    }

    fn image_out_of_range(&self) -> Option<Diagnostic> {
        let is_sheet = self.loaded.template.tiles == Tiles::Sheet;
        let images = self
            .def
            .record()
            .filter(|_| !is_sheet)
            .and_then(|record| self.checkout.images(self.unit, record));
        let listed =
            images.filter(|(_, images)| !images.iter().flatten().any(|image| ascends(image)));
        let listed = listed.map(|(_, images)| images.len());
        let is_unlisted = |image: u16| listed.is_some_and(|listed| usize::from(image) >= listed);
        let most = self.def.entries_in_use();
        let (at, command) = self.find_frame(most, |command| {
            is_unlisted(command.image()) || !self.art.holds(command.image())
        })?;

        let (image, name, bytes) = (command.image(), &self.def.name, self.art.oam.image_bytes());
        let picture =
            self.art.pictures.first().map(|path| self.checkout.relative(path)).unwrap_or_default();
        let (message, help) = match (&self.art.frames, listed) {
            (_, Some(listed)) if is_unlisted(image) => (
                format!(
                    "image {image} lies outside the pictures of `{name}`, whose `images` has {listed}"
                ),
                "images are counted from 0; add an entry, or use another".to_owned(),
            ),
            (Frames::Strip { tiles, .. }, _) if is_sheet => (
                format!(
                    "image {image} lies outside the picture of `{name}`: it needs {} tiles of a sheet of {}",
                    usize::from(image) + bytes / TILE_BYTES,
                    tiles.len() / TILE_BYTES
                ),
                format!("the value counts tiles; check it, the sheet's `size` and {picture}"),
            ),
            _ => (
                format!("image {image} lies outside the picture of `{name}`"),
                format!("add that frame to {picture}, or use another"),
            ),
        };
        Some(self.report_at(IMAGE_OUT_OF_RANGE, at, message).with_help(help))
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
        self.moving_entries().next()?;
        let mode = self.loaded.template.oam.affine_mode.name();
        let message = format!("`{}` has `{mode}`, so these animations do not play", self.def.name);
        Some(
            self.report(AFFINE_IGNORED, "affineAnims", message)
                .with_help("unless code switches the mode on, give it an affine `oam`"),
        )
    }

    fn flip_ignored(&self) -> Option<Diagnostic> {
        let (at, _) = self.find_frame(usize::MAX, |command| command.flip() != Flip::NONE)?;
        let message = format!("this flip has no effect on `{}`, which is affine", self.def.name);
        Some(
            self.report_at(FLIP_IGNORED, at, message)
                .with_help("a negative scale mirrors an affine sprite"),
        )
    }

    fn clipped(&self) -> Option<Diagnostic> {
        let loss = worst_loss(&self.loaded.template, &self.art)?;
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
        let finding = self.report(CLIPPED, "oam", message).with_help(help);
        Some(if loss.share > NOTICEABLE_LOSS {
            finding
        } else {
            finding.with_severity(Severity::Note)
        })
    }
}
