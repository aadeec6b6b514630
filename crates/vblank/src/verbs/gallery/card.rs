//! One entry of a gallery, and its picture file.

use vblank_core::{Diagnostic, Size};
use vblank_project::{ClipRenderer, PictureFile, Project, RenderOptions};
use vblank_system::{Entry, Result, Setup};

/// Unless more are asked for, a picture stops after this many frames: twenty seconds.
const DEFAULT_MAX_FRAMES: u32 = 1200;

pub(super) struct Card {
    pub entry: Entry,
    pub picture: Option<Picture>,
    pub findings: Vec<Diagnostic>,
    /// Whether it refused the setup, and so plays with the default one.
    pub has_default_setup: bool,
}

pub(super) struct Picture {
    /// From the page's folder.
    pub link: String,
    pub size: Size,
    pub frames: u32,
}

/// What every card of one gallery is drawn with.
pub(super) struct CardRenderer<'a> {
    pub project: &'a Project,
    pub setup: &'a Setup,
    pub options: RenderOptions,
}

impl CardRenderer<'_> {
    /// An entry that cannot be played gets a card that says why. Only a failure to write is an error.
    pub(super) fn draw(&self, mut card: Card, link: String, file: &PictureFile) -> Result<Card> {
        let opened = self.project.clip_or_default(&card.entry.name, self.setup);
        let clip = match opened.clip {
            Ok(clip) => clip,
            Err(error) => return Ok(card.with_findings(error.diagnostics())),
        };
        card.has_default_setup = opened.refusal.is_some();
        let (keys, given) = (
            clip.preview_keys(),
            if card.has_default_setup { &Setup::default() } else { self.setup },
        );
        let preview = keys
            .keys()
            .next()
            .map(|_| self.project.clip_or_default(&card.entry.name, &given.with_keys(&keys)));
        let clip = preview
            .and_then(|preview| preview.clip.ok().filter(|_| preview.refusal.is_none()))
            .unwrap_or(clip);
        let options = RenderOptions {
            frames: self.options.frames.or(Some(clip.length().frames().min(DEFAULT_MAX_FRAMES))),
            // The page enlarges pictures itself, which keeps the files small.
            zoom: self.options.zoom.or(Some(1)),
            ..self.options
        };
        let renderer = match ClipRenderer::new(&*clip, options) {
            Ok(renderer) => renderer,
            Err(error) => return Ok(card.with_findings(error.diagnostics())),
        };
        renderer.save(file)?;
        card.entry.length = Some(clip.length());
        card.picture =
            Some(Picture { link, size: renderer.area().size(), frames: renderer.frames() });
        Ok(card.with_findings(&clip.notes()).with_findings(renderer.faults()))
    }
}

impl Card {
    fn with_findings(mut self, more: &[Diagnostic]) -> Self {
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
