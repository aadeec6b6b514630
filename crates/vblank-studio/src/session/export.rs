//! Files that are made of what is on show.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_core::{Point, Rect};
use vblank_files::{Output, Outputs, Overwrite};
use vblank_project::{ClipRenderer, PictureFile, Project, RenderOptions, SYSTEMS};
use vblank_render::Canvas;
use vblank_system::{Error, Export, Result, Setup, ValueKind};

use crate::player::LoadedClip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportKind {
    Gif,
    Apng,
    ContactSheet,
    Frame,
    Setup,
    /// One that only this system can make.
    Own(Export),
}

impl ExportKind {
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

pub(crate) struct ExportRequest {
    pub kind: ExportKind,
    pub path: PathBuf,
    pub overwrite: Overwrite,
    pub options: RenderOptions,
    /// The scene at the playhead, with the overlays that are shown.
    pub picture: Canvas,
}

/// An export, with all that another thread needs to play the clip again.
pub(super) struct ExportJob {
    request: ExportRequest,
    project: Arc<Project>,
    name: String,
    /// With the recorded input.
    setup: Setup,
    area: Rect,
}

impl ExportJob {
    pub(super) fn new(
        mut request: ExportRequest,
        project: Arc<Project>,
        loaded: &LoadedClip,
        mut setup: Setup,
    ) -> Self {
        loaded.run.inputs().inspect(|inputs| setup.set_input(inputs));
        request.options.frames = loaded.run.is_complete().then(|| loaded.run.frames());
        Self { request, project, name: loaded.clip.name().to_owned(), setup, area: loaded.area }
    }

    pub(super) fn run(&self) -> Result<()> {
        let ExportRequest { kind, path, overwrite, options, .. } = &self.request;
        let outputs = Outputs::new(self.project.files(), *overwrite);
        let clip = || self.project.clip(Some(&self.name), &self.setup);
        // The dialog asks before it replaces any file, so no file counts as an earlier output.
        let output = || outputs.claim(path, |_| false);
        match *kind {
            ExportKind::Gif | ExportKind::Apng | ExportKind::ContactSheet => {
                let clip = clip()?;
                ClipRenderer::new(&*clip, *options)?.save(&PictureFile::claim(&outputs, path)?)
            }
            ExportKind::Frame => self.write_frame(&output()?),
            ExportKind::Setup => Ok(output()?.write(self.setup_text(path).as_bytes())?),
            ExportKind::Own(export) => Ok(output()?.write(&clip()?.export(export, path)?)?),
        }
    }

    fn write_frame(&self, output: &Output) -> Result<()> {
        let ExportRequest { path, options, picture, .. } = &self.request;
        let mut frame = Canvas::new(self.area.size(), options.backdrop);
        frame.paste(&picture.cropped(self.area), Point::ZERO);
        let mut file = output.begin();
        vblank_render::write_png(&frame, options.zoom.unwrap_or(1), &mut file)
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))?;
        Ok(file.commit()?)
    }

    /// A path in a setup file starts from that file's folder, and so tells nothing of the user's disk.
    fn setup_text(&self, file: &Path) -> String {
        let (mut setup, folder) = (self.setup.clone(), file.with_file_name(""));
        let keys = SYSTEMS.iter().flat_map(|system| system.keys());
        for key in keys.filter(|key| key.flag == Some(ValueKind::Path)) {
            if let Some(path) = self.setup.get(key.name).and_then(|value| value.as_str()) {
                setup.set(key.name, vblank_files::relative(Path::new(path), &folder));
            }
        }
        setup.to_json()
    }
}
