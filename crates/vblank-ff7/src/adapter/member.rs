//! Finding the fields of a source, and reading no more of each than is needed.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::{self, FieldFile, FormatError, lgp};
use crate::text::{self, Assembly};
use crate::{Field, Script};
use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::{Files, has_extension};

use vblank_system::{Error, Result};

pub(super) const DAMAGED: Rule =
    Rule::error("damaged-field", "a field or an archive is not what its format requires");

/// Enough to tell what a file is.
const SIGNATURE_BYTES: u64 = 64;
/// Enough for all but the background of nearly every field.
const START_BYTES: u64 = 48 << 10;

/// Something in a source that may be a field.
#[derive(Debug)]
pub(crate) struct Member {
    pub(super) name: String,
    pub(super) path: Arc<Path>,
    pub(super) form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Text,
    Loose,
    /// A script section by itself, as FFNx loads it from `NAME.chunk.1`.
    Chunk,
    /// An entry of an archive, with its index there.
    Packed(usize, lgp::Entry),
}

/// A field, and the way back to where it came from.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(super) name: String,
    pub(super) field: Field,
    pub(super) origin: Origin,
}

#[derive(Debug)]
pub(crate) enum Origin {
    Text(Box<Assembly>),
    /// `member` is the entry's name in its archive.
    Bytes {
        file: Arc<Path>,
        member: Option<Arc<str>>,
    },
}

impl Origin {
    /// `field` as a text that will lie in `folder`, and that shows the same background from there.
    pub(super) fn text_of(&self, field: &Field, folder: &Path) -> String {
        let statements = match self {
            Self::Text(assembly) => text::art_statements(assembly, folder),
            _ if self.is_chunk() => String::new(),
            Self::Bytes { file, member } => {
                text::background_statement(&vblank_files::relative(file, folder), member.as_deref())
            }
        };
        text::disassemble(field) + if statements.is_empty() { "" } else { "\n" } + &statements
    }

    pub(super) fn is_chunk(&self) -> bool {
        matches!(self, Self::Bytes { file, .. } if chunk_number(file).is_some())
    }

    /// Where an offset of the script section is.
    pub(crate) fn locate(&self, offset: u16) -> Location {
        match self {
            Self::Text(assembly) => assembly.locate(offset),
            Self::Bytes { file, member } => {
                Location::address(file.clone(), member.clone(), offset.into())
            }
        }
    }
}

pub(super) fn is_source(files: &Files, path: &Path) -> bool {
    !files.is_folder(path) && (is_archive(files, path) || loose(files, path).is_some())
}

/// The folder itself if it holds loose fields or texts, and each archive that holds fields.
pub(super) fn sources_in(files: &Files, folder: &Path, inside: &[PathBuf]) -> Vec<PathBuf> {
    let has_loose = inside.iter().any(|path| loose_in(files, folder, path).is_some());
    // A damaged archive counts, so that `check` reports it.
    let holds_fields = |path: &&PathBuf| {
        members(files, path).map_or(true, |all| all.iter().any(|it| it.is_field(files, &[])))
    };
    let archives = inside.iter().filter(|path| has_extension(path, &["lgp"])).filter(holds_fields);
    has_loose.then(|| folder.to_owned()).into_iter().chain(archives.cloned()).collect()
}

/// The number of the section that a name such as `md1stin.chunk.1` stands for.
pub(super) fn chunk_number(path: &Path) -> Option<usize> {
    let is_chunk = has_extension(path.file_stem()?.as_ref(), &["chunk"]);
    path.extension().filter(|_| is_chunk)?.to_str()?.parse().ok()
}

pub(super) fn is_archive(files: &Files, path: &Path) -> bool {
    !files.is_folder(path)
        && (has_extension(path, &["lgp"]) || lgp::is_archive(&signature(files, path)))
}

/// The members of an archive or a folder, or the one that a file is. Names are made unique.
pub(super) fn members(files: &Files, path: &Path) -> Result<Vec<Member>> {
    let mut members: Vec<Member> = if is_archive(files, path) {
        let damaged = |cause| damaged(cause, Location::whole(path));
        let length = lgp::table_bytes(&signature(files, path)).map_err(damaged)?;
        let entries = lgp::entries(&files.read_range(path, 0..length as u64)?).map_err(damaged)?;
        let path: Arc<Path> = path.into();
        let member = |(index, entry): (usize, lgp::Entry)| Member {
            name: entry.name.clone(),
            path: path.clone(),
            form: Form::Packed(index, entry),
        };
        entries.into_iter().enumerate().map(member).collect()
    } else if files.is_folder(path) {
        files.walk(path)?.iter().filter_map(|file| loose_in(files, path, file)).collect()
    } else {
        loose(files, path).into_iter().collect()
    };
    let mut counts = HashMap::new();
    for member in &mut members {
        let count = counts.entry(member.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            member.name = format!("{}#{count}", member.name);
        }
    }
    Ok(members)
}

pub(super) fn damaged(cause: FormatError, location: Location) -> Diagnostic {
    DAMAGED.report(cause.to_string()).at(location)
}

fn signature(files: &Files, path: &Path) -> Vec<u8> {
    files.read_range(path, 0..SIGNATURE_BYTES).unwrap_or_default()
}

pub(super) fn loose(files: &Files, path: &Path) -> Option<Member> {
    let (name, form) = if has_extension(path, &[text::EXTENSION]) && files.is_file(path) {
        (path.file_stem()?, Form::Text)
    } else if chunk_number(path) == Some(1) && files.is_file(path) {
        (path.file_name()?, Form::Chunk)
    } else {
        (path.file_name().filter(|_| format::is_field(&signature(files, path)))?, Form::Loose)
    };
    Some(Member { name: name.to_string_lossy().into(), path: path.into(), form })
}

/// A file in or below `folder`. One in a sub-folder has that before its name, as in `town/inn`.
fn loose_in(files: &Files, folder: &Path, path: &Path) -> Option<Member> {
    /// Looking into every file of a large tree would be slow.
    const FIELD_EXTENSIONS: &[&str] = &[text::EXTENSION, "dat", "lzs", "dec", "flevel", "1"];
    let below = path.parent()?.strip_prefix(folder).ok()?;
    let is_likely = path.extension().is_none() || has_extension(path, FIELD_EXTENSIONS);
    let member = (is_likely || below.as_os_str().is_empty()).then(|| loose(files, path))??;
    let folders: String = below.iter().map(|name| format!("{}/", name.display())).collect();
    Some(Member { name: folders + &member.name, ..member })
}

impl Member {
    /// It as a whole.
    pub(super) fn location(&self) -> Location {
        match self.form {
            Form::Packed(..) => {
                Location::address(self.path.clone(), Some(self.name.as_str().into()), 0)
            }
            _ => Location::whole(self.path.clone()),
        }
    }

    /// Whether it is a field, even a damaged one. In an archive, a file is taken for one if it is
    /// among the `listed` names, or has no extension and starts as packed data does.
    pub(super) fn is_field(&self, files: &Files, listed: &[String]) -> bool {
        let looks_right = |(start, size): (Vec<u8>, u64)| {
            let claims_its_size = start
                .first_chunk()
                .is_some_and(|&word| u64::from(u32::from_le_bytes(word)) + 4 == size);
            format::is_field(&start) || claims_its_size && !self.name.contains('.')
        };
        match self.form {
            Form::Packed(..) => {
                self.start(files, SIGNATURE_BYTES).map_or(!self.name.contains('.'), looks_right)
                    || listed.contains(&self.name)
            }
            _ => true,
        }
    }

    pub(super) fn load(&self, files: &Files) -> Result<Loaded> {
        let (field, origin) = self.read(files).map_err(|error| {
            let causes = error.diagnostics().iter().map(|cause| cause.clone().about(&self.name));
            Error::from(causes.collect::<Vec<_>>())
        })?;
        Ok(Loaded { name: self.name.clone(), field, origin })
    }

    /// All its bytes.
    pub(super) fn bytes(&self, files: &Files) -> Result<Vec<u8>> {
        Ok(files.read_range(&self.path, self.range(files)?)?)
    }

    /// Its whole file, if it is a compiled field.
    pub(super) fn file(&self, files: &Files) -> Result<Option<FieldFile>> {
        if matches!(self.form, Form::Text | Form::Chunk) {
            return Ok(None);
        }
        Ok(Some(FieldFile::read(&self.bytes(files)?).map_err(|cause| self.damaged(cause))?))
    }

    pub(super) fn damaged(&self, cause: FormatError) -> Diagnostic {
        DAMAGED.report(format!("`{}` is damaged: {cause}", self.name)).at(self.location())
    }

    fn read(&self, files: &Files) -> Result<(Field, Origin)> {
        let member = match self.form {
            Form::Text => {
                let assembly = text::assemble(files.text(&self.path)?)?;
                return Ok((assembly.field.clone(), Origin::Text(Box::new(assembly))));
            }
            Form::Chunk => {
                let script = Script::read(self.bytes(files)?).map_err(|it| self.damaged(it))?;
                let origin = Origin::Bytes { file: self.path.clone(), member: None };
                return Ok((Field::bare(script), origin));
            }
            Form::Loose => None,
            Form::Packed(..) => Some(self.name.as_str().into()),
        };
        let (start, size) = self.start(files, START_BYTES)?;
        let field = match format::read_field_start(&start, size as usize) {
            Some(field) => field,
            None => format::read_field(&self.bytes(files)?).map_err(|cause| self.damaged(cause))?,
        };
        Ok((field, Origin::Bytes { file: self.path.clone(), member }))
    }

    /// Up to `count` of its first bytes, and its size.
    fn start(&self, files: &Files, count: u64) -> Result<(Vec<u8>, u64)> {
        let Range { start, end } = self.range(files)?;
        Ok((files.read_range(&self.path, start..end.min(start + count))?, end - start))
    }

    fn range(&self, files: &Files) -> Result<Range<u64>> {
        let size = files.size(&self.path)?;
        let Form::Packed(_, entry) = &self.form else { return Ok(0..size) };
        let header = files.read_range(
            &self.path,
            entry.offset.into()..u64::from(entry.offset) + SIGNATURE_BYTES,
        )?;
        Ok(entry.locate(&header, size).map_err(|cause| self.damaged(cause))?)
    }
}
