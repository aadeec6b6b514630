//! Compiled scripts out as texts, and texts back in.

use std::path::{Path, PathBuf};

use vblank_core::{Location, Rule, words};
use vblank_files::{Outputs, Overwrite, format_named_by, has_extension};
use vblank_system::{Error, OutputFile, Result, Setup, Source, WithNotes};

use super::{Member, Project};
use crate::SYSTEMS;

impl Project {
    /// One entry, or all of them, as files to edit that are meant for `folder`. Nothing is written.
    pub fn disassemble(
        &self,
        name: Option<&str>,
        folder: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        let setup = self.for_a_job(setup);
        let job = |member: &Member, name: Option<&str>| {
            member.source()?.disassemble(name, folder, &setup)
        };
        if name.is_some() { self.with_entry(name, job) } else { job(self.only_member()?, None) }
    }

    /// The bytes of this source with texts put into it, in the form that the name `output` asks for.
    /// Each of `paths` is a text or a folder of them. Nothing is written.
    pub fn assemble(
        &self,
        paths: &[PathBuf],
        output: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        let member = self.only_member()?;
        self.refuse_misleading_name(member.source()?, output)?;
        let mut texts = Vec::new();
        for path in paths {
            texts.extend(self.texts_at(path, member.system.text_extensions)?);
        }
        member.source()?.assemble(&texts, output, &self.for_a_job(setup))
    }

    /// Writes what [`Project::assemble`] made of `paths` as `output`, if the rule for [`Outputs`] allows.
    pub fn save_assembled(
        &self,
        content: &[u8],
        paths: &[PathBuf],
        output: &Path,
        overwrite: Overwrite,
    ) -> Result<()> {
        let source = self.only_member()?.source()?;
        let is_earlier =
            |old: &[u8]| old == content || source.could_have_assembled(paths, output, old);
        let outputs = Outputs::new(&self.files, overwrite).editing(&self.path);
        Ok(outputs.claim(output, is_earlier)?.write(content)?)
    }

    fn only_member(&self) -> Result<&Member> {
        match self.members().as_slice() {
            [only] => Ok(only),
            several => Err(Rule::FAILED
                .report(format!(
                    "this job takes one source, and this folder holds {}",
                    several.len()
                ))
                .at(Location::whole(self.path.as_path()))
                .with_help("name one file in it")
                .into()),
        }
    }

    /// A whole game under a patch's name would be published, and under a text's name it replaces a text.
    fn refuse_misleading_name(&self, source: &dyn Source, output: &Path) -> Result<()> {
        let is_text = SYSTEMS.iter().any(|system| has_extension(output, system.text_extensions));
        let format = if is_text { Some("a text") } else { format_named_by(output) };
        let ending = |path: &Path| path.extension().map(|ending| ending.to_ascii_lowercase());
        let is_like_base = format.is_none() && ending(output) == ending(&self.path);
        let help = match source.output_extensions() {
            Some(endings) if is_like_base || has_extension(output, endings) => return Ok(()),
            Some(endings) => {
                format!(
                    "end it in {}",
                    words::list(endings.iter().map(|it| format!(".{it}")), "or")
                )
            }
            None if format.is_none() => return Ok(()),
            None => "give it the same ending as the base".to_owned(),
        };
        let message = match format {
            Some(format) => format!(
                "this name stands for {format} of a kind that `asm` cannot make from this base"
            ),
            None => "this name does not say what `asm` should write".to_owned(),
        };
        Err(Rule::FAILED.report(message).at(Location::whole(output)).with_help(help).into())
    }

    fn texts_at(&self, path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
        if !self.files.is_folder(path) {
            return Ok(vec![path.to_owned()]);
        }
        let mut texts = self.files.walk(path)?;
        texts.retain(|text| has_extension(text, extensions));
        if texts.is_empty() {
            let endings = extensions.join(" or .");
            return Err(Error::new(format!("{} holds no .{endings} file", path.display())));
        }
        Ok(texts)
    }
}
