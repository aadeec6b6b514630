//! One entry of a gallery, and its picture file.

use std::path::Path;

use vblank_core::{Diagnostic, Size};
use vblank_project::{Film, Look, Project};
use vblank_system::{Entry, Result, Setup};

/// Unless more are asked for, a picture stops after this many frames: twenty seconds.
const LONGEST: u32 = 1200;

pub(super) struct Card {
    pub entry: Entry,
    pub picture: Option<Picture>,
    pub findings: Vec<Diagnostic>,
}

pub(super) struct Picture {
    /// From the page's folder.
    pub link: String,
    pub size: Size,
    pub frames: u32,
}

pub(super) struct Photographer<'a> {
    pub project: &'a Project,
    pub setup: &'a Setup,
    pub look: Look,
    pub folder: &'a Path,
}

impl Photographer<'_> {
    /// An entry that cannot be played gets a card that says why. Only a failure to write is an error.
    pub(super) fn card(&self, entry: Entry, stem: &str, findings: Vec<Diagnostic>) -> Result<Card> {
        let mut card = Card { entry, picture: None, findings };
        let clip = match self.project.clip(Some(&card.entry.name), self.setup) {
            Ok(clip) => clip,
            Err(error) => return Ok(card.noting(error.diagnostics())),
        };
        let mut look = self.look;
        look.frames = look.frames.or(Some(clip.length().frames().min(LONGEST)));
        // The page enlarges pictures itself, which keeps the files small.
        look.zoom = look.zoom.or(Some(1));
        let film = match Film::new(&*clip, look) {
            Ok(film) => film,
            Err(error) => return Ok(card.noting(error.diagnostics())),
        };
        let link = format!("pictures/{stem}.gif");
        film.save(&self.folder.join(&link))?;
        card.picture = Some(Picture { link, size: film.area().size(), frames: film.frames() });
        Ok(card.noting(&clip.notes()).noting(film.fault()))
    }
}

impl Card {
    fn noting<'a>(mut self, more: impl IntoIterator<Item = &'a Diagnostic>) -> Self {
        for finding in more {
            let same = |known: &Diagnostic| {
                (known.code, &known.location) == (finding.code, &finding.location)
            };
            if !self.findings.iter().any(same) {
                self.findings.push(finding.clone());
            }
        }
        self
    }
}
