//! An opened script or Aseprite file.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use vblank_core::{Diagnostic, Severity};
use vblank_files::{Files, has_extension, normalize};
use vblank_system::{Clip, Entry, Fingerprint, Result, Setup, Source, WithNotes};

use super::{
    clip::StageClip,
    fingerprint::Fingerprints,
    script::{StageScript, Subject},
};
use crate::{compile::path_in, syntax};

pub(super) const EXTENSIONS: &[&str] = &["stage", "aseprite", "ase"];

/// The scripts and Aseprite files among `inside` that are not part of another script.
pub(super) fn roots(files: &Files, inside: &[PathBuf]) -> Vec<PathBuf> {
    let mut sources: Vec<&PathBuf> =
        inside.iter().filter(|path| has_extension(path, EXTENSIONS)).collect();
    let named: HashSet<PathBuf> = sources.iter().flat_map(|path| named_by(files, path)).collect();
    // Scripts that only include one another come last, and the first of them stands for all.
    sources.sort_by_cached_key(|path| {
        (named.contains(&normalize(path)), !has_extension(path, &["stage"]))
    });
    let (mut roots, mut covered) = (Vec::new(), HashSet::new());
    for source in sources {
        if !covered.contains(&normalize(source)) {
            roots.push(source.clone());
            covered.extend(parts_of(files, source));
        }
    }
    roots.sort();
    roots
}

/// `script`, and every script and Aseprite file that it leads to.
pub(super) fn parts_of(files: &Files, script: &Path) -> HashSet<PathBuf> {
    let (mut parts, mut waiting) = (HashSet::new(), Vec::from([normalize(script)]));
    while let Some(path) = waiting.pop() {
        if parts.insert(path.clone()) {
            waiting.extend(named_by(files, &path));
        }
    }
    parts
}

fn named_by(files: &Files, script: &Path) -> Vec<PathBuf> {
    let text = Some(script).filter(|path| has_extension(path, &["stage"]));
    let Some(text) = text.and_then(|path| files.text(path).ok()) else { return Vec::new() };
    let folder = script.parent().unwrap_or(Path::new(""));
    let paths = syntax::quoted_texts(text.as_str()).map(|name| path_in(folder, name));
    paths.filter(|path| has_extension(path, EXTENSIONS)).collect()
}

pub(super) struct StageSource {
    /// The script, or the errors that keep it from running.
    script: Result<Arc<StageScript>, Vec<Diagnostic>>,
    fingerprints: Fingerprints,
}

impl StageSource {
    pub(super) fn open(files: &Files, path: &Path) -> Self {
        let script = StageScript::open(files, path).map(Arc::new);
        Self { script, fingerprints: Fingerprints::new(files) }
    }
}

fn entry(script: &Arc<StageScript>, subject: &Subject) -> Entry {
    let Subject { name, kind, location, .. } = subject.clone();
    let length = StageClip::new(script, subject, &Setup::default()).ok().map(|clip| clip.length());
    Entry { name, kind, location, length, detail: String::new() }
}

impl Source for StageSource {
    fn names(&self) -> Result<WithNotes<Vec<String>>> {
        let script = self.script.clone()?;
        Ok(Vec::from_iter(script.subjects.iter().map(|subject| subject.name.clone())).into())
    }

    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let script = self.script.clone()?;
        let entries = script.subjects.par_iter().map(|subject| entry(&script, subject));
        Ok(entries.collect::<Vec<_>>().into())
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        let script = self.script.clone()?;
        Ok(Box::new(StageClip::new(&script, script.subject(name)?, setup)?))
    }

    fn check(&self) -> Vec<Diagnostic> {
        let script = match &self.script {
            Ok(script) => script,
            Err(errors) => return errors.clone(),
        };
        let mut found = [script.diagnostics(), script.check_effects()].concat();
        // Playing a script with errors would only find them again.
        if found.iter().all(|found| found.severity < Severity::Error)
            && let Some(main) = script.main()
            && let Ok(clip) = StageClip::new(script, main, &Setup::default())
        {
            found.extend(clip.faults());
            let known: HashSet<String> = found.iter().map(|known| known.message.clone()).collect();
            found.extend(
                clip.stuck_layers().into_iter().filter(|stuck| !known.contains(&stuck.message)),
            );
        }
        found
    }

    fn fingerprint(&self, name: &str) -> Result<Fingerprint> {
        let script = self.script.clone()?;
        Ok(self.fingerprints.of(script.code(), script.subject(Some(name))?.target))
    }
}
