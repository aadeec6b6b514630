//! The jobs on a whole source.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::format::lgp;
use crate::{Field, Platform, Role, check, text};
use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_core::words::count;
use vblank_files::{Files, file_name_for};

use super::clip::FieldClip;
use super::member::{self, Loaded, Member};
use super::{assembly, fingerprint};
use vblank_system::{
    Clip, Entry, Fingerprint, Length, OpenRequest, OutputFile, Result, Setup, Source, WithNotes,
    choose,
};

/// A field has no end, and a list has no time to walk each one.
const SAMPLE_FRAMES: u32 = 300;

struct Fields {
    path: PathBuf,
    files: Files,
    members: Vec<Member>,
    /// The index of each member.
    by_name: HashMap<String, usize>,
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
        by_name: members.iter().map(|member| member.name.clone()).zip(0..).collect(),
        members,
        fields: OnceLock::new(),
    }))
}

impl Source for Fields {
    fn names(&self) -> Result<WithNotes<Vec<String>>> {
        Ok(Vec::from_iter(self.fields().iter().map(|member| member.name.clone())).into())
    }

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

    fn fingerprint(&self, name: &str) -> Result<Fingerprint> {
        let member = self.find(Some(name))?;
        let (field, file) = (member.load(&self.files)?.field, member.file(&self.files)?);
        Ok(fingerprint::of(&field, file.as_ref().map(|file| (file, &field))))
    }

    /// Spares unpacking a background, which costs far more than a check.
    fn has_same_inputs(&self, name: &str, old: &dyn Source) -> bool {
        let Some(old) = (old as &dyn Any).downcast_ref::<Self>() else { return false };
        // A damaged field must be reported, though it has not changed.
        let bytes = |source: &Self| source.find(Some(name)).ok()?.bytes(&source.files).ok();
        bytes(self).is_some_and(|new| bytes(old) == Some(new))
            && self.find(Some(name)).is_ok_and(|member| member.load(&self.files).is_ok())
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
        let (mut value, mut omitted, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
        for (member, text) in texts {
            let mut stem = file_name_for(member.name.trim_end_matches(".chunk.1"));
            while !taken.insert(stem.to_lowercase()) {
                stem = format!("{stem}_{}", taken.len());
            }
            match text {
                Ok(text) => value.push(OutputFile {
                    path: format!("{stem}.{}", text::EXTENSION).into(),
                    content: text.into(),
                }),
                Err(error) => omitted.extend_from_slice(error.diagnostics()),
            }
        }
        Ok(WithNotes { value, notes: Vec::new(), omitted })
    }

    fn assemble(
        &self,
        texts: &[PathBuf],
        output: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        assembly::assemble(&self.files, &self.path, &self.fields(), texts, output, setup)
    }

    fn could_have_assembled(&self, _: &[PathBuf], output: &Path, existing: &[u8]) -> bool {
        assembly::could_have_written(&self.files, &self.path, &self.fields(), output, existing)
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
        let exact = name.and_then(|name| self.by_name.get(name)).map(|&index| &self.members[index]);
        let exact = exact.filter(|member| member.is_field(&self.files, &self.field_names));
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
    let platform = if field.platform == Platform::Pc { "PC" } else { "PlayStation" };
    let counts = [
        count(script.entities().len(), "entity"),
        count(lines, "line"),
        count(field.models.len(), "model"),
        count(field.gateways.len(), "gateway"),
    ];
    format!("{platform}, {}", counts.join(", "))
}
