//! A field that is ready to play, and the fields that it can lead to.

use std::sync::Arc;

use vblank_core::{Diagnostic, Location, Rule};
use vblank_system::{Error, Result};

use super::art::{self, Base};
use super::fields::{Exit, Fields};
use super::member::{Form, Member, Origin};
use crate::field::background::Background;
use crate::{Destination, Field, text};

#[derive(Debug)]
pub(crate) struct Room {
    pub(super) name: String,
    pub(crate) field: Field,
    pub(super) origin: Origin,
    /// `None` for a text that asks for none, and otherwise the note on why it is not there.
    pub(super) background: Option<Result<Background, Diagnostic>>,
    /// Its index in `maplist`.
    pub(super) id: Option<u16>,
    pub(super) atlas: Atlas,
}

/// Where field ids lead: the source, and then the archive that its text takes a background from.
#[derive(Clone, Debug, Default)]
pub(super) struct Atlas(Vec<Arc<Fields>>);

impl Room {
    pub(super) fn open(fields: &Arc<Fields>, member: &Member) -> Result<Self> {
        Self::load(fields, member, None)
    }

    fn load(fields: &Arc<Fields>, member: &Member, atlas: Option<Atlas>) -> Result<Self> {
        let mut loaded = fields.load(member)?;
        let base = Base::of(fields, member, &loaded.origin);
        let background = art::load(&fields.files, base.as_ref().map(Option::as_ref), &mut loaded);
        let named = match &loaded.origin {
            Origin::Text(assembly) => art::named_base(&fields.files, assembly).ok().flatten(),
            Origin::Bytes { .. } => None,
        };
        let (archive, name_there) = named.unzip();
        let atlas = atlas.unwrap_or_else(|| {
            Atlas([fields.clone()].into_iter().chain(archive.map(Arc::new)).collect())
        });
        let own_name = match member.form {
            Form::Packed(..) => member.name.as_str().into(),
            _ => member.path.file_stem().unwrap_or_default().to_string_lossy(),
        };
        let id = atlas.id(&own_name).or_else(|| atlas.id(name_there??));
        Ok(Self {
            name: loaded.name,
            field: loaded.field,
            origin: loaded.origin,
            background,
            id,
            atlas,
        })
    }

    /// The name in pictures and traces. A file's name stays out, so that a renamed copy plays alike.
    pub(super) fn title(&self) -> String {
        match &self.origin {
            Origin::Bytes { member: Some(member), .. } => member.to_string(),
            _ => self.field.script.name(),
        }
    }

    pub(super) fn no_walkmesh(&self) -> Diagnostic {
        let help = if self.origin.is_chunk() {
            "put it into its field with `vblank asm CHUNK --base flevel.lgp -o FIELD`, and play that"
        } else {
            "add a `floor`, or put the script into a field with `vblank asm`"
        };
        let refusal = Rule::FAILED.report(format!("`{}` has no walkmesh to play on", self.name));
        refusal.at(Location::whole(self.origin.locate(0).file)).with_help(help)
    }

    pub(super) fn background(&self) -> Option<&Background> {
        self.background.as_ref()?.as_ref().ok()
    }

    pub(super) fn label(&self, entity: u8) -> &str {
        &self.field.script.entities()[usize::from(entity)].label
    }
}

#[cfg(test)]
impl From<Field> for Room {
    fn from(field: Field) -> Self {
        let origin = Origin::Bytes { file: std::path::Path::new("room").into(), member: None };
        Self {
            name: "room".into(),
            field,
            origin,
            background: None,
            id: None,
            atlas: Atlas::default(),
        }
    }
}

impl Atlas {
    fn names(&self) -> &[String] {
        self.0.iter().map(|it| &it.names_by_id[..]).find(|it| !it.is_empty()).unwrap_or_default()
    }

    fn name(&self, id: u16) -> Option<&str> {
        self.names().get(usize::from(id)).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub(super) fn id(&self, name: &str) -> Option<u16> {
        Some(self.names().iter().position(|own| own.eq_ignore_ascii_case(name))? as u16)
    }

    /// The name of the field that an exit leads to, or failing that its id.
    pub(super) fn title(&self, to: Destination) -> String {
        self.name(to.field).map_or_else(|| format!("field {}", to.field), str::to_owned)
    }

    /// The gateways and MAPJUMPs that lead to a field. A text hides the compiled field of its name.
    pub(super) fn exits_to(&self, id: u16) -> Vec<Exit> {
        let exits = self.0.iter().enumerate().flat_map(|(rank, fields)| {
            let is_hidden =
                move |exit: &Exit| self.0[..rank].iter().any(|it| it.get(&exit.from).is_some());
            fields.exits().iter().filter(move |exit| exit.to.field == id && !is_hidden(exit))
        });
        exits.cloned().collect()
    }

    /// The field with this id: in the source, or beside it if it is one field, or in the archive.
    pub(super) fn room(&self, id: u16) -> Result<Room> {
        let name = self.name(id).ok_or_else(|| Error::new("no `maplist` names it"))?;
        let spellings = [
            format!("{name}.{}", text::EXTENSION),
            // What `disasm` calls the text of a `.DAT`.
            format!("{name}_dat.{}", text::EXTENSION),
            format!("{}_DAT.{}", name.to_uppercase(), text::EXTENSION),
            name.to_owned(),
            format!("{name}.dat"),
            format!("{}.DAT", name.to_uppercase()),
        ];
        // A name out of a file must not lead into another folder.
        let is_plain = !name.contains(['/', '\\', ':']);
        for fields in &self.0 {
            if let Some(member) = spellings.iter().find_map(|name| fields.get(name)) {
                return Room::load(fields, member, Some(self.clone()));
            }
            let is_one_field = !fields.files.is_folder(&fields.path)
                && fields.all().iter().all(|it| !matches!(it.form, Form::Packed(..)));
            let mut siblings = spellings.iter().map(|name| fields.path.with_file_name(name));
            if let Some(path) =
                siblings.find(|path| is_plain && is_one_field && fields.files.is_file(path))
            {
                let sibling = Arc::new(Fields::open(&fields.files, &path, Some(fields.font))?);
                return Room::load(&sibling, sibling.find(None)?, Some(self.clone()));
            }
        }
        Err(Error::new("there is no such field here"))
    }
}
