//! Files that are made of what is on show.

use std::path::Path;
use std::sync::Arc;

use vblank_core::Rect;
use vblank_files::PendingFile;
use vblank_project::{Film, Look, Project};
use vblank_render::Canvas;
use vblank_system::{Error, Export, Result, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Gif,
    Apng,
    ContactSheet,
    Frame,
    Setup,
    /// One that only this system can make.
    Own(Export),
}

impl Product {
    pub(crate) const COMMON: [Self; 5] =
        [Self::Gif, Self::Apng, Self::ContactSheet, Self::Frame, Self::Setup];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Gif => "GIF",
            Self::Apng => "APNG",
            Self::ContactSheet => "Contact sheet",
            Self::Frame => "This frame",
            Self::Setup => "Setup file",
            Self::Own(export) => export.label,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Apng => "apng",
            Self::ContactSheet | Self::Frame => "png",
            Self::Setup => "json",
            Self::Own(export) => export.extension,
        }
    }
}

/// What is on show, in a form that another thread can play again.
pub(super) struct Subject {
    pub project: Arc<Project>,
    pub name: String,
    /// With the recorded input.
    pub setup: Setup,
    pub frames: u32,
    /// The scene at the playhead, and the part of it that matters.
    pub picture: (Canvas, Rect),
}

impl Subject {
    pub(super) fn export(&self, product: Product, mut look: Look, path: &Path) -> Result<()> {
        let project = &self.project;
        project.files().spare_inputs(path)?;
        let clip = || project.clip(Some(&self.name), &self.setup);
        look.frames = Some(self.frames);
        match product {
            Product::Gif | Product::Apng | Product::ContactSheet => {
                Film::new(&*clip()?, look)?.save(path)
            }
            Product::Frame => self.save_frame(look, path),
            Product::Setup => Ok(vblank_files::write(path, self.setup.to_json().as_bytes())?),
            Product::Own(export) => Ok(vblank_files::write(path, &clip()?.export(export, path)?)?),
        }
    }

    fn save_frame(&self, look: Look, path: &Path) -> Result<()> {
        let (scene, area) = &self.picture;
        let mut frame = Canvas::new(area.size(), look.backdrop);
        frame.paste(&scene.cropped(*area), vblank_core::Point::ZERO);
        let mut file = PendingFile::new(path);
        vblank_render::write_png(&frame, look.zoom.unwrap_or(1), &mut file)
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))?;
        Ok(file.commit()?)
    }
}
