//! A path, recognised and opened.

use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::{Files, has_extension};

use crate::systems::SYSTEMS;
use vblank_system::{
    Clip, Entry, Error, OpenRequest, OutputFile, Result, Scope, Setup, Source, System, ValueKind,
    WithNotes, key_help,
};

/// A source of any system, opened.
pub struct Project {
    path: PathBuf,
    files: Files,
    setup: Setup,
    system: &'static System,
    source: Box<dyn Source>,
}

impl Project {
    /// Recognises `path` and opens it. Of `setup`, only the keys of [`Scope::Source`] are used.
    pub fn open(path: &Path, files: Files, setup: &Setup) -> Result<Self> {
        Self::open_after(None, path, files, setup)
    }

    /// Opens the same path again, reusing what has not changed since.
    pub fn reopen(&self, files: Files, setup: &Setup) -> Result<Self> {
        Self::open_after(Some(self), &self.path, files, setup)
    }

    /// The path that was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files from which it reads.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The name of its system, such as "Final Fantasy V".
    pub fn system(&self) -> &'static str {
        self.system.name
    }

    /// Everything in it that can be played.
    pub fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        self.source.entries()
    }

    /// Opens the entry that `name` stands for: its name, or any short form that fits no other.
    /// The name may be left out where there is only one.
    pub fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        self.source.clip(name, &self.for_a_job(setup))
    }

    /// The mistakes in it.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.source.check()
    }

    /// One entry, or all of them, as texts to edit.
    pub fn disassemble(
        &self,
        name: Option<&str>,
        folder: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        self.source.disassemble(name, folder, &self.for_a_job(setup))
    }

    /// The bytes of this source with texts put into it, in the form that the name `output` asks for.
    /// Each of `paths` is a text or a folder of them. Nothing is written.
    pub fn assemble(
        &self,
        paths: &[PathBuf],
        output: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        let mut texts = Vec::new();
        for path in paths {
            texts.extend(self.texts_at(path)?);
        }
        self.source.assemble(&texts, output, &self.for_a_job(setup))
    }

    /// One line of help for a command or keyword of its text files.
    pub fn help(&self, word: &str) -> Option<String> {
        (self.system.help)(word)
    }

    /// What starts a comment that runs to the end of the line in its text files.
    pub fn line_comment(&self) -> &'static str {
        self.system.line_comment
    }

    fn open_after(
        previous: Option<&Self>,
        path: &Path,
        files: Files,
        setup: &Setup,
    ) -> Result<Self> {
        let system = recognize(&files, path)?;
        refuse_foreign_keys(system, setup)?;
        let setup = setup.filtered(|key| opens_source(system, key));
        let previous =
            previous.filter(|previous| previous.setup == setup).map(|previous| &*previous.source);
        let source = (system.open)(&OpenRequest { path, files: &files, setup: &setup, previous })?;
        Ok(Self { path: path.to_owned(), files, setup, system, source })
    }

    fn for_a_job(&self, setup: &Setup) -> Setup {
        setup.filtered(|key| !opens_source(self.system, key))
    }

    fn texts_at(&self, path: &Path) -> Result<Vec<PathBuf>> {
        if !self.files.is_folder(path) {
            return Ok(vec![path.to_owned()]);
        }
        let extensions = self.system.text_extensions;
        let mut texts = self.files.walk(path)?;
        texts.retain(|text| has_extension(text, extensions));
        if texts.is_empty() {
            return Err(Error::new(format!(
                "{} holds no .{} file",
                path.display(),
                extensions.join(" or .")
            )));
        }
        Ok(texts)
    }
}

/// Reads a setup file.
pub fn read_setup(files: &Files, path: &Path) -> Result<Setup> {
    let mut setup = Setup::from_json(&files.text(path)?)?;
    let written = setup.clone();
    for setting in
        SYSTEMS.iter().flat_map(|it| it.keys()).filter(|it| it.flag == Some(ValueKind::Path))
    {
        if let Some(relative) = written.get(setting.name).and_then(|value| value.as_str()) {
            setup.set(setting.name, path.with_file_name(relative).to_string_lossy());
        }
    }
    Ok(setup)
}

fn recognize(files: &Files, path: &Path) -> Result<&'static System> {
    if !files.is_folder(path) {
        files.size(path)?;
    }
    SYSTEMS.iter().copied().find(|system| (system.recognizes)(files, path)).ok_or_else(|| {
        let sources: Vec<&str> = SYSTEMS.iter().map(|system| system.sources).collect();
        Rule::FAILED
            .report("this is no kind of source that vblank knows")
            .at(Location::whole(path))
            .with_help(format!("vblank opens {}", sources.join("; ")))
            .into()
    })
}

fn opens_source(system: &System, key: &str) -> bool {
    system.keys().any(|setting| setting.name == key && setting.scope == Scope::Source)
}

/// `-D` or the like for another system would otherwise be ignored by jobs that play nothing.
fn refuse_foreign_keys(system: &System, setup: &Setup) -> Result<()> {
    let own = || system.keys().map(|setting| setting.name);
    let foreign =
        SYSTEMS.iter().flat_map(|it| it.keys().map(|key| (it.name, key))).find(|(_, setting)| {
            setting.scope == Scope::Source
                && setup.keys().any(|key| key == setting.name)
                && own().all(|key| key != setting.name)
        });
    match foreign {
        None => Ok(()),
        Some((owner, setting)) => Err(setup
            .error(format!(
                "`{}` is a setting for {owner}, and this source is for {}",
                setting.name, system.name
            ))
            .with_help(key_help(setting.name, own()))
            .into()),
    }
}
