//! The jobs on a whole source.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_core::Diagnostic;
use vblank_core::words::{count, list};
use vblank_files::FileStems;
use vblank_system::{
    Clip, Entry, Fingerprint, Length, OpenRequest, OutputFile, Result, Setup, Source, WithNotes,
};

use super::art::{self, Base};
use super::fields::Fields;
use super::member::{Loaded, Member};
use super::room::Room;
use super::setup::SourceKeys;
use super::{assembly, clip, fingerprint};
use crate::{Field, Platform, Role, Variable, check, text};

/// A field has no end, and a list has no time to walk each one.
const SAMPLE_FRAMES: u32 = 300;

struct FieldSource {
    fields: Arc<Fields>,
    /// Only the fields that use this variable count.
    uses: Option<Variable>,
}

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    let keys: SourceKeys = request.setup.parse()?;
    let fields = Arc::new(Fields::open(request.files, request.path, keys.font)?);
    Ok(Box::new(FieldSource { fields, uses: keys.uses.map(|name| name.0) }))
}

impl Source for FieldSource {
    fn names(&self) -> Result<WithNotes<Vec<String>>> {
        let members = match self.uses {
            Some(_) => self.each(drop).into_iter().map(|(member, _)| member).collect(),
            None => self.fields.all(),
        };
        Ok(Vec::from_iter(members.iter().map(|member| member.name.clone())).into())
    }

    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let (mut value, mut notes) = (Vec::new(), Vec::new());
        let describe = |loaded: Loaded| match self.uses {
            Some(variable) => users_in_words(&loaded.field, variable),
            None => counts_in_words(&loaded.field),
        };
        for (member, detail) in self.each(describe) {
            let length = detail.is_ok().then_some(Length::Endless(SAMPLE_FRAMES));
            let detail = detail.unwrap_or_else(|error| {
                notes.extend_from_slice(error.diagnostics());
                "cannot be read".to_owned()
            });
            let (name, location) = (member.name.clone(), member.location());
            value.push(Entry { name, kind: "field", location, length, detail });
        }
        Ok(WithNotes::new(value, notes))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        clip::open(Room::open(&self.fields, self.fields.find(name)?)?, setup)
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
        let member = self.fields.find(Some(name))?;
        let mut loaded = self.fields.load(member)?;
        let base = Base::of(&self.fields, member, &loaded.origin);
        let base = base.as_ref().map(Option::as_ref);
        let background = art::load(&self.fields.files, base, &mut loaded).and_then(Result::ok);
        Ok(fingerprint::of(&loaded.field, base.ok().flatten(), background.as_ref()))
    }

    /// Spares unpacking a background, which costs far more than a check.
    fn has_same_inputs(&self, name: &str, old: &dyn Source) -> bool {
        let Some(old) = (old as &dyn Any).downcast_ref::<Self>() else { return false };
        let inputs = |fields: &Fields| {
            let member = fields.get(name)?;
            // A damaged field is not passed over, though it has not changed.
            let art = art::inputs(&fields.files, member, &fields.load(member).ok()?);
            Some((member.bytes(&fields.files).ok()?, art))
        };
        inputs(&self.fields).is_some_and(|new| inputs(&old.fields) == Some(new))
    }

    fn disassemble(
        &self,
        name: Option<&str>,
        folder: &Path,
        _setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        let write = |loaded: Loaded| loaded.origin.text_of(&loaded.field, folder);
        let texts = if name.is_some() || self.fields.all().len() < 2 {
            let member = self.fields.find(name)?;
            vec![(member, Ok(write(self.fields.load(member)?)))]
        } else {
            self.each(write)
        };
        let (mut value, mut omitted, mut stems) = (Vec::new(), Vec::new(), FileStems::default());
        for (member, text) in texts {
            let stem = stems.take(member.name.trim_end_matches(".chunk.1"));
            let path = format!("{stem}.{}", text::EXTENSION).into();
            match text {
                Ok(text) => value.push(OutputFile { path, content: text.into() }),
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
        let Fields { files, path, .. } = &*self.fields;
        assembly::assemble(files, path, &self.fields.all(), texts, output, setup)
    }

    fn could_have_assembled(&self, _: &[PathBuf], output: &Path, existing: &[u8]) -> bool {
        let Fields { files, path, .. } = &*self.fields;
        assembly::could_have_written(files, path, &self.fields.all(), output, existing)
    }
}

impl FieldSource {
    /// Does a job on every field that counts. One that cannot be read always does.
    fn each<T: Send>(&self, job: impl Fn(Loaded) -> T + Sync) -> Vec<(&Member, Result<T>)> {
        let counts = |field: &Field| self.uses.is_none_or(|it| users(field, it) != [[""; 0]; 2]);
        let done = self.fields.each(|loaded| counts(&loaded.field).then(|| job(loaded)));
        done.into_iter().filter_map(|(member, done)| Some((member, done.transpose()?))).collect()
    }
}

/// The entities that read a variable, and those that write it.
fn users(field: &Field, variable: Variable) -> [Vec<&str>; 2] {
    let mut users = [Vec::new(), Vec::new()];
    for entity in field.script.entities() {
        for (users, is_user) in users.iter_mut().zip(field.script.uses(entity, variable)) {
            users.extend(is_user.then_some(entity.label.as_str()));
        }
    }
    users
}

fn users_in_words(field: &Field, variable: Variable) -> String {
    let users = ["read", "written"].into_iter().zip(users(field, variable));
    let users = users.filter(|(_, users)| !users.is_empty());
    Vec::from_iter(users.map(|(verb, users)| format!("{verb} by {}", list(users, "and"))))
        .join("; ")
}

fn counts_in_words(field: &Field) -> String {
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
