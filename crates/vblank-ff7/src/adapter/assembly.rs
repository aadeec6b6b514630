//! Putting field texts into a copy of a field or an archive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::format::{self, FieldFile, lgp};
use crate::{Field, Model, Triangle, text};
use rayon::prelude::*;
use serde::Deserialize;
use vblank_core::{Diagnostic, Location, Rule, Severity, suggest};
use vblank_files::{Files, file_name_for};

use super::member::{self, Form, Member};
use vblank_system::{Error, Result, Setup, WithNotes, choose};

pub(super) const INTO: &str = "into";
pub(super) const ROOM: &str = "room";

const LEFT_OUT: Rule = Rule::note(
    "room-left-out",
    "a text's walkmesh, gateways or models differ from the base's, which stay",
);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    into: Option<String>,
    room: bool,
}

pub(super) fn assemble(
    files: &Files,
    base: &Path,
    fields: &[&Member],
    texts: &[PathBuf],
    setup: &Setup,
) -> Result<WithNotes<Vec<u8>>> {
    if files.is_folder(base) || fields.iter().any(|member| matches!(member.form, Form::Text)) {
        return Err(Error::new(
            "the base must be an archive or a compiled field, since a text has no background or camera",
        ));
    }
    let options: Options = setup.parse()?;
    let is_archive = member::is_archive(files, base);
    let build = |path: &PathBuf| {
        let field = text::assemble(files.text(path)?)?.field;
        let index = match &options.into {
            Some(name) => {
                choose(Some(name), &fields.iter().map(|member| &member.name).collect::<Vec<_>>())?
            }
            None if is_archive => namesake(path, &field, fields)?,
            None => 0,
        };
        Ok((index, rebuild(files, fields[index], &field, path, options.room)?))
    };
    let built: Vec<Result<(usize, WithNotes<Vec<u8>>)>> = texts.par_iter().map(build).collect();

    let (mut changes, mut notes) = (BTreeMap::new(), Vec::new());
    for (path, built) in texts.iter().zip(built) {
        match built {
            Err(error) => notes.extend_from_slice(error.diagnostics()),
            Ok((index, file)) => {
                notes.extend(file.notes);
                if let Some((other, _)) = changes.insert(index, (path, file.value)) {
                    let message = format!(
                        "this and {} would both replace `{}`",
                        other.display(),
                        fields[index].name
                    );
                    notes.push(Rule::FAILED.report(message).at(Location::whole(path.as_path())));
                }
            }
        }
    }
    if notes.iter().any(|note| note.severity == Severity::Error) {
        notes.retain(|note| note.severity == Severity::Error);
        return Err(notes.into());
    }
    let mut entries = Vec::new();
    for (&index, (_, file)) in &changes {
        match fields[index].form {
            Form::Packed(entry, _) => entries.push((entry, file.as_slice())),
            _ => return Ok(WithNotes::new(file.clone(), notes)),
        }
    }
    let value = lgp::replace(&files.read(base)?, &entries)
        .map_err(|cause| member::damaged(cause, Location::whole(base)))?;
    Ok(WithNotes::new(value, notes))
}

/// The field that a text's file is named after, or failing that its `field` statement.
fn namesake(path: &Path, field: &Field, fields: &[&Member]) -> Result<usize, Diagnostic> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let names = || fields.iter().map(|member| &member.name);
    let found = (names().position(|name| *name == stem))
        .or_else(|| names().position(|name| file_name_for(name).eq_ignore_ascii_case(&stem)))
        .or_else(|| names().position(|name| name.eq_ignore_ascii_case(&field.script.name())));
    found.ok_or_else(|| {
        let help =
            suggest::did_you_mean(&stem, names()).map(|guess| guess + " ").unwrap_or_default();
        let finding = Rule::FAILED
            .report(format!("the archive has no field `{stem}` for this text to replace"))
            .at(Location::whole(path));
        finding.with_help(format!("{help}--{INTO} NAME chooses the field"))
    })
}

/// The file of `target`, with the script of `new` and, if asked for, its room.
fn rebuild(
    files: &Files,
    target: &Member,
    new: &Field,
    text: &Path,
    with_room: bool,
) -> Result<WithNotes<Vec<u8>>> {
    let damaged = |cause| target.damaged(cause);
    let bytes = target.bytes(files)?;
    let mut file = FieldFile::read(&bytes).map_err(damaged)?;
    file.set_script(&new.script);
    // With the new script in place, so that a damaged one can be mended.
    let old = format::read_field(&file.unpacked()).map_err(damaged)?;

    let shape = |triangle: &Triangle| (triangle.corners, triangle.neighbours);
    let has_room = !new.walkmesh.triangles.is_empty();
    let walkmesh = has_room
        && !new.walkmesh.triangles.iter().map(shape).eq(old.walkmesh.triangles.iter().map(shape));
    let gateways = has_room && (&new.gateways, new.control) != (&old.gateways, old.control);
    let models = !new.models.is_empty()
        && !new
            .models
            .iter()
            .map(|model| &model.name)
            .eq(old.models.iter().map(|model| &model.name));
    if with_room {
        if walkmesh {
            file.set_walkmesh(&new.walkmesh);
        }
        if gateways {
            file.set_gateways(&new.gateways, new.control).map_err(damaged)?;
        }
        if models {
            file.set_models(
                &same_models(new, &old).map_err(|error| error.at(Location::whole(text)))?,
            )
            .map_err(damaged)?;
        }
    }
    let parts = [(walkmesh, "walkmesh"), (gateways, "gateways"), (models, "models")];
    let parts: Vec<&str> = parts
        .into_iter()
        .filter_map(|(differs, part)| (differs && !with_room).then_some(part))
        .collect();
    let note = (!parts.is_empty()).then(|| {
        let finding = LEFT_OUT.report(format!(
            "`{}` keeps its own {}, unlike this text's",
            target.name,
            parts.join(", ")
        ));
        finding.at(Location::whole(text)).with_help(format!("--{ROOM} writes those too"))
    });
    Ok(WithNotes::new(file.write(), note.into_iter().collect()))
}

/// The base's models in the text's order. A text has only their names, so it can add none.
fn same_models(new: &Field, old: &Field) -> Result<Vec<Model>, Diagnostic> {
    let find = |wanted: &Model| {
        old.models.iter().find(|model| model.name == wanted.name).cloned().ok_or_else(|| {
            let finding = Rule::FAILED.report(format!("the base's model loader has no `{}`", wanted.name));
            finding.with_help("`model` statements can reorder, repeat or drop the base's models; with none, they stay as they are")
        })
    };
    new.models.iter().map(find).collect()
}
