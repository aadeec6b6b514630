//! Putting field texts into a copy of a field or an archive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::format::{self, FieldFile, lgp};
use crate::{Field, Model, Platform, Triangle, text};
use rayon::prelude::*;
use vblank_core::{Diagnostic, Location, Rule, Severity, suggest};
use vblank_files::{Files, file_name_for, has_extension};

use super::member::{self, Form, Member};
use super::setup::AssemblyKeys;
use vblank_system::{Error, Result, Setup, WithNotes, choose};

const LEFT_OUT: Rule = Rule::note(
    "room-left-out",
    "a text's walkmesh, gateways or models differ from the base's, which stay",
);

/// What the name of an output stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Archive,
    Field,
    /// One section of a field, counted from 1, unpacked and without its length word.
    Chunk(usize),
}

impl Output {
    fn named(output: &Path, base_is_archive: bool) -> Self {
        match member::chunk_number(output) {
            Some(number) => Self::Chunk(number),
            None if has_extension(output, &["lgp"]) => Self::Archive,
            // In the game's archive, a field's name has no ending.
            None if base_is_archive && output.extension().is_some() => Self::Archive,
            None => Self::Field,
        }
    }
}

pub(super) fn assemble(
    files: &Files,
    base: &Path,
    fields: &[&Member],
    texts: &[PathBuf],
    output: &Path,
    setup: &Setup,
) -> Result<WithNotes<Vec<u8>>> {
    if files.is_folder(base) || fields.iter().any(|member| matches!(member.form, Form::Text)) {
        return Err(Error::new(
            "the base must be an archive or a compiled field, since a text has no background or camera",
        ));
    }
    let options: AssemblyKeys = setup.parse()?;
    let is_archive = member::is_archive(files, base);
    let kind = Output::named(output, is_archive);
    let refuse = |message: &str, help: &str| {
        Err(Rule::FAILED.report(message).at(Location::whole(output)).with_help(help).into())
    };
    if kind == Output::Archive && !is_archive {
        return refuse(
            "this name stands for an archive, and the base is none",
            "choose another name",
        );
    } else if is_archive && has_extension(output, &["dat"]) {
        return refuse("this name stands for a PlayStation field", "end it with .lgp");
    } else if kind != Output::Archive && texts.len() > 1 && is_archive {
        let message =
            format!("this name stands for one field, and there are {} texts", texts.len());
        return refuse(&message, "end it with .lgp to write an archive");
    }
    let build = |path: &PathBuf| {
        let field = read_edit(files, path)?;
        let index = match &options.into {
            Some(name) => {
                choose(Some(name), &fields.iter().map(|member| &member.name).collect::<Vec<_>>())?
            }
            None if is_archive => namesake(path, &field, fields)?,
            None => 0,
        };
        Ok((index, rebuild(files, fields[index], &field, path, options.room, kind)?))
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
            Form::Packed(entry, _) if kind == Output::Archive => {
                entries.push((entry, file.as_slice()))
            }
            _ => return Ok(WithNotes::new(file.clone(), notes)),
        }
    }
    let value = lgp::replace(&files.read(base)?, &entries)
        .map_err(|cause| member::damaged(cause, Location::whole(base)))?;
    Ok(WithNotes::new(value, notes))
}

/// The field of a text, or of a script section that another editor has exported.
fn read_edit(files: &Files, path: &Path) -> Result<Field> {
    match member::loose(files, path) {
        Some(chunk @ Member { form: Form::Chunk, .. }) => return Ok(chunk.load(files)?.field),
        Some(Member { form: Form::Loose, .. }) => {}
        _ if member::chunk_number(path).is_some() && files.is_file(path) => {}
        _ if member::is_archive(files, path) => {}
        _ => return Ok(text::assemble(files.text(path)?)?.field),
    }
    let refusal = Rule::FAILED.report("this is neither a field text nor a `.chunk.1`");
    let help = "`vblank disasm` makes a text of a compiled field";
    Err(refusal.with_help(help).at(Location::whole(path)).into())
}

/// Whether `existing` is `base` with some texts put into it, in the form that `output` stands for.
pub(super) fn could_have_written(
    files: &Files,
    base: &Path,
    fields: &[&Member],
    output: &Path,
    existing: &[u8],
) -> bool {
    let is_edit = |new: &[u8], old: &[u8]| {
        let files = || Some((FieldFile::read(new).ok()?, FieldFile::read(old).ok()?));
        new == old || files().is_some_and(|(new, old)| new.is_edit_of(&old))
    };
    let is_archive_edit = || {
        let old = files.read(base).ok()?;
        let (entries, old_entries) = (lgp::entries(existing).ok()?, lgp::entries(&old).ok()?);
        let is_kept = |(entry, old_entry): (&lgp::Entry, &lgp::Entry)| {
            let [new, old] =
                [entry.data(existing), old_entry.data(&old)].map(|it| it.unwrap_or(&[]));
            entry.name == old_entry.name && is_edit(new, old)
        };
        Some(entries.len() == old_entries.len() && entries.iter().zip(&old_entries).all(is_kept))
    };
    let mut bases = fields.iter().filter_map(|member| member.file(files).ok()?);
    match Output::named(output, member::is_archive(files, base)) {
        _ if lgp::table_bytes(existing).is_ok() && is_archive_edit() == Some(true) => true,
        Output::Archive => false,
        Output::Field => {
            FieldFile::read(existing).is_ok_and(|new| bases.any(|old| new.is_edit_of(&old)))
        }
        Output::Chunk(number) => {
            format::is_editable_section(number, existing).unwrap_or_else(|| {
                bases.any(|old| old.sections().nth(number.wrapping_sub(1)) == Some(existing))
            })
        }
    }
}

/// The field that a text's file is named after, or failing that its `field` statement.
fn namesake(path: &Path, field: &Field, fields: &[&Member]) -> Result<usize, Diagnostic> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_end_matches(".chunk");
    let names = || fields.iter().map(|member| &member.name);
    let found = (names().position(|name| *name == stem))
        .or_else(|| names().position(|name| file_name_for(name).eq_ignore_ascii_case(stem)))
        .or_else(|| names().position(|name| name.eq_ignore_ascii_case(&field.script.name())));
    found.ok_or_else(|| {
        let help =
            suggest::did_you_mean(stem, names()).map(|guess| guess + " ").unwrap_or_default();
        let finding = Rule::FAILED
            .report(format!("the archive has no field `{stem}` for this text to replace"))
            .at(Location::whole(path));
        finding.with_help(format!("{help}--into NAME chooses the field"))
    })
}

/// The file of `target`, with the script of `new` and, if asked for, its room.
fn rebuild(
    files: &Files,
    target: &Member,
    new: &Field,
    text: &Path,
    with_room: bool,
    output: Output,
) -> Result<WithNotes<Vec<u8>>> {
    let damaged = |cause| target.damaged(cause);
    let Some(mut file) = target.file(files)? else {
        return match (output, with_room) {
            (Output::Chunk(1), false) => Ok(new.script.bytes().to_vec().into()),
            _ => Err(Error::new(
                "the base is a script section alone, so only a `.chunk.1` can be written, with no room",
            )),
        };
    };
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
        finding.at(Location::whole(text)).with_help("--room writes those too")
    });
    let bytes = match output {
        Output::Chunk(number) => chunk(&file, number)?,
        Output::Archive | Output::Field => file.write(),
    };
    Ok(WithNotes::new(bytes, note.into_iter().collect()))
}

fn chunk(file: &FieldFile, number: usize) -> Result<Vec<u8>> {
    if file.platform() == Platform::Psx && number != 1 {
        return Err(Error::new(
            "chunks are a PC field's sections, and a PlayStation field shares only chunk 1",
        ));
    }
    let section = file.sections().nth(number.wrapping_sub(1)).map(<[u8]>::to_vec);
    section.ok_or_else(|| Error::new(format!("a field has chunks 1 to 9, and no chunk {number}")))
}

/// The base's models in the text's order. A text has only their names, so it can add none.
fn same_models(new: &Field, old: &Field) -> Result<Vec<Model>, Diagnostic> {
    let find = |wanted: &Model| {
        old.models.iter().find(|model| model.name == wanted.name).cloned().ok_or_else(|| {
            let message = format!("the base's model loader has no `{}`", wanted.name);
            Rule::FAILED.report(message).with_help(
                "`model` statements can reorder, repeat or drop the base's models; with none, they \
                 stay as they are",
            )
        })
    };
    new.models.iter().map(find).collect()
}
