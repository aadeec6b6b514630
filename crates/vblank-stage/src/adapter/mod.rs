//! Stage scripts and Aseprite files.

mod clip;
mod playback;
mod setup;
mod trace;

use std::prelude::rust_2024::*;
use std::sync::Arc;

use crate::inspect::{self, Script, Subject};
use vblank_core::Diagnostic;
use vblank_files::has_extension;

use self::clip::StageClip;
use vblank_system::{Clip, Entry, OpenRequest, Result, Setup, Source, System, WithNotes, choose};

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "stage",
    name: "Stage",
    sources: "a .stage script or an Aseprite file",
    text_extensions: &["stage"],
    line_comment: "#",
    setup_keys: &[setup::SETTINGS],
    rules: || inspect::RULES.to_vec(),
    help: |word| inspect::help(word).map(str::to_owned),
    recognizes: |files, path| {
        !files.is_folder(path) && has_extension(path, &["stage", "aseprite", "ase"])
    },
    sources_in: |_, _, _| Vec::new(),
    open,
};

fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    Ok(Box::new(StageSource(Script::open(request.files, request.path).map(Arc::new))))
}

/// The script, or the errors that keep it from running.
struct StageSource(Result<Arc<Script>, Vec<Diagnostic>>);

fn entry(script: &Arc<Script>, subject: Subject) -> Entry {
    let Subject { name, kind, location, .. } = subject.clone();
    let length = StageClip::new(script, subject, &Setup::default()).ok().map(|clip| clip.length());
    Entry { name, kind, location, length, detail: String::new() }
}

impl Source for StageSource {
    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        use rayon::prelude::*;
        let script = self.0.clone()?;
        let value =
            script.subjects().into_par_iter().map(|subject| entry(&script, subject)).collect();
        Ok(WithNotes::new(value, script.blend_warnings()))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        let script = self.0.clone()?;
        let mut subjects = script.subjects();
        let names: Vec<&str> = subjects.iter().map(|subject| subject.name.as_str()).collect();
        let scene = subjects.iter().position(Subject::is_scene).filter(|_| name.is_none());
        let index = scene.map_or_else(|| choose(name, &names), Ok)?;
        Ok(Box::new(StageClip::new(&script, subjects.swap_remove(index), setup)?))
    }

    fn check(&self) -> Vec<Diagnostic> {
        let script = match &self.0 {
            Ok(script) => script,
            Err(errors) => return errors.clone(),
        };
        let mut found = [script.diagnostics(), script.check_effects()].concat();
        let scene = script.subjects().into_iter().find(Subject::is_scene);
        // Playing a script with errors would only find them again.
        if let Some(scene) = scene
            .filter(|_| found.iter().all(|found| found.severity < vblank_core::Severity::Error))
        {
            found.extend(
                StageClip::new(script, scene, &Setup::default()).iter().flat_map(StageClip::faults),
            );
        }
        found
    }
}
