//! The jobs on a whole source.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::format::lgp;
use crate::{Field, Platform, Role, check, text};
use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_files::{Files, file_name_for};

use super::assembly;
use super::clip::FieldClip;
use super::member::{self, Loaded, Member};
use vblank_system::{
    Clip, Entry, Length, OpenRequest, OutputFile, Result, Setup, Source, WithNotes, choose,
};

/// A field has no end, and a list has no time to walk each one.
const SAMPLE_FRAMES: u32 = 300;

struct Fields {
    path: PathBuf,
    files: Files,
    members: Vec<Member>,
    field_names: Vec<String>,
    /// The indices of the members that are fields.
    fields: OnceLock<Vec<usize>>,
}

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    let members = member::members(request.files, request.path)?;
    Ok(Box::new(Fields {
        path: request.path.to_owned(),
        files: request.files.clone(),
        field_names: field_names(&members, request.files),
        members,
        fields: OnceLock::new(),
    }))
}

impl Source for Fields {
    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let (mut value, mut notes) = (Vec::new(), Vec::new());
        for (member, detail) in self.each(|loaded| detail(&loaded.field)) {
            let length = detail.is_ok().then_some(Length::Endless(SAMPLE_FRAMES));
            let detail = detail.unwrap_or_else(|error| {
                notes.extend_from_slice(error.diagnostics());
                "cannot be read".to_owned()
            });
            value.push(Entry {
                name: member.name.clone(),
                kind: "field",
                location: member.location(),
                length,
                detail,
            });
        }
        Ok(WithNotes::new(value, notes))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        Ok(Box::new(FieldClip::new(
            self.find(name)?.load(&self.files)?,
            self.field_names.clone(),
            setup,
        )?))
    }

    fn check(&self) -> Vec<Diagnostic> {
        let findings = |loaded: Loaded| {
            let findings = check::check(&loaded.field, &|offset| loaded.origin.locate(offset));
            findings.into_iter().map(|finding| finding.about(&loaded.name)).collect()
        };
        self.each(findings)
            .into_iter()
            .flat_map(|(_, findings)| findings.unwrap_or_else(|error| error.diagnostics().to_vec()))
            .collect()
    }

    fn disassemble(
        &self,
        name: Option<&str>,
        _folder: &Path,
        _setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        let write = |loaded: Loaded| text::disassemble(&loaded.field);
        let texts = if name.is_some() || self.fields().len() < 2 {
            let member = self.find(name)?;
            vec![(member, Ok(write(member.load(&self.files)?)))]
        } else {
            self.each(write)
        };
        let (mut value, mut notes, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
        for (member, text) in texts {
            let mut stem = file_name_for(&member.name);
            while !taken.insert(stem.to_lowercase()) {
                stem = format!("{stem}_{}", taken.len());
            }
            match text {
                Ok(text) => value.push(OutputFile {
                    path: format!("{stem}.{}", text::EXTENSION).into(),
                    content: text.into(),
                }),
                Err(error) => notes.extend_from_slice(error.diagnostics()),
            }
        }
        Ok(WithNotes::new(value, notes))
    }

    fn assemble(
        &self,
        texts: &[PathBuf],
        _output: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        assembly::assemble(&self.files, &self.path, &self.fields(), texts, setup)
    }
}

impl Fields {
    fn fields(&self) -> Vec<&Member> {
        // In turn, not in parallel: a job that waits here may itself be on one of rayon's threads.
        let find = || {
            (0..self.members.len())
                .filter(|&index| self.members[index].is_field(&self.files, &self.field_names))
                .collect()
        };
        self.fields.get_or_init(find).iter().map(|&index| &self.members[index]).collect()
    }

    fn find(&self, name: Option<&str>) -> Result<&Member> {
        // An exact name spares a look at every other entry.
        let exact = self.members.iter().find(|member| {
            Some(member.name.as_str()) == name && member.is_field(&self.files, &self.field_names)
        });
        if let Some(member) = exact {
            return Ok(member);
        }
        let fields = self.fields();
        Ok(fields[choose(name, &fields.iter().map(|member| &member.name).collect::<Vec<_>>())?])
    }

    /// Does a job on every field, in parallel.
    fn each<T: Send>(&self, job: impl Fn(Loaded) -> T + Sync) -> Vec<(&Member, Result<T>)> {
        let fields = self
            .members
            .par_iter()
            .filter(|member| member.is_field(&self.files, &self.field_names));
        fields.map(|member| (member, member.load(&self.files).map(&job))).collect()
    }
}

/// The name of each field id, if an archive lists them.
fn field_names(members: &[Member], files: &Files) -> Vec<String> {
    let list = members.iter().find(|member| member.name == "maplist");
    lgp::field_names(&list.and_then(|list| list.bytes(files).ok()).unwrap_or_default())
}

fn detail(field: &Field) -> String {
    let script = &field.script;
    let lines = script.entities().iter().filter(|entity| script.role(entity) == Role::Line).count();
    let counts = [
        (script.entities().len(), "entity", "entities"),
        (lines, "line", "lines"),
        (field.models.len(), "model", "models"),
        (field.gateways.len(), "gateway", "gateways"),
    ];
    let counts =
        counts.map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
    format!(
        "{}, {}",
        if field.platform == Platform::Pc { "PC" } else { "PlayStation" },
        counts.join(", ")
    )
}
