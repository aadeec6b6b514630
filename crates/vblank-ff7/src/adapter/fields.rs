//! The fields of one archive, folder or file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use vblank_files::Files;
use vblank_system::{Result, choose};

use super::member::{self, Form, Loaded, Member};
use crate::dialogue::Font;
use crate::format::lgp;
use crate::opcode::Op;
use crate::{Destination, Direction, Field};

const MAPLIST: &str = "maplist";

#[derive(Debug)]
pub(super) struct Fields {
    pub(super) path: PathBuf,
    pub(super) files: Files,
    /// The name of each field id, out of the archive's `maplist` or one that lies with the files.
    pub(super) names_by_id: Vec<String>,
    pub(super) font: Font,
    members: Vec<Member>,
    /// The index of each member.
    by_name: HashMap<String, usize>,
    /// The indices of the members that are fields.
    fields: OnceLock<Vec<usize>>,
    exits: OnceLock<Vec<Exit>>,
}

/// A way from one field to another.
#[derive(Clone, Debug)]
pub(super) struct Exit {
    pub(super) from: String,
    /// Such as "gateway 2".
    pub(super) way: String,
    pub(super) to: Destination,
}

impl Fields {
    pub(super) fn open(files: &Files, path: &Path, font: Option<Font>) -> Result<Self> {
        let members = member::members(files, path)?;
        let maplist = match members.iter().find(|member| member.name == MAPLIST) {
            Some(member) => member.bytes(files).ok(),
            None if files.is_folder(path) => files.read(&path.join(MAPLIST)).ok(),
            None => files.read(&path.with_file_name(MAPLIST)).ok(),
        };
        let is_japanese =
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("jfleve.lgp"));
        Ok(Self {
            path: path.to_owned(),
            files: files.clone(),
            names_by_id: lgp::field_names(&maplist.unwrap_or_default()),
            font: font.unwrap_or(if is_japanese { Font::Japanese } else { Font::Western }),
            by_name: members.iter().map(|member| member.name.clone()).zip(0..).collect(),
            members,
            fields: OnceLock::new(),
            exits: OnceLock::new(),
        })
    }

    /// The members that are fields.
    pub(super) fn all(&self) -> Vec<&Member> {
        // In turn, not in parallel: a job that waits here may itself be on one of rayon's threads.
        let find = || {
            (0..self.members.len()).filter(|&index| self.is_field(&self.members[index])).collect()
        };
        self.fields.get_or_init(find).iter().map(|&index| &self.members[index]).collect()
    }

    /// The field of exactly this name, found without a look at any other.
    pub(super) fn get(&self, name: &str) -> Option<&Member> {
        self.by_name.get(name).map(|&index| &self.members[index]).filter(|it| self.is_field(it))
    }

    /// The field that a user means by `name`.
    pub(super) fn find(&self, name: Option<&str>) -> Result<&Member> {
        if let Some(member) = name.and_then(|name| self.get(name)) {
            return Ok(member);
        }
        let fields = self.all();
        Ok(fields[choose(name, &fields.iter().map(|member| &member.name).collect::<Vec<_>>())?])
    }

    pub(super) fn load(&self, member: &Member) -> Result<Loaded> {
        let mut loaded = member.load(&self.files)?;
        // A text names its own font.
        if !matches!(member.form, Form::Text) {
            loaded.field.script.font = self.font;
        }
        Ok(loaded)
    }

    /// Does a job on every field, in parallel.
    pub(super) fn each<T: Send>(
        &self,
        job: impl Fn(Loaded) -> T + Sync,
    ) -> Vec<(&Member, Result<T>)> {
        let fields = self.members.par_iter().filter(|member| self.is_field(member));
        fields.map(|member| (member, self.load(member).map(&job))).collect()
    }

    /// Every gateway and MAPJUMP of the fields that can be read.
    pub(super) fn exits(&self) -> &[Exit] {
        self.exits.get_or_init(|| {
            let loaded = self.all().into_iter().filter_map(|member| self.load(member).ok());
            loaded.flat_map(|loaded| exits_of(&loaded.name, &loaded.field)).collect()
        })
    }

    fn is_field(&self, member: &Member) -> bool {
        member.is_field(&self.files, &self.names_by_id)
    }
}

fn exits_of(name: &str, field: &Field) -> Vec<Exit> {
    let exit = |way, to| Exit { from: name.to_owned(), way, to };
    let gateways = field.gateways.iter().enumerate();
    let mut exits: Vec<Exit> =
        gateways.map(|(index, it)| exit(format!("gateway {index}"), it.destination)).collect();
    for entity in field.script.entities() {
        for jump in field.script.reachable_by(entity).values().filter(|it| it.op() == Op::Mapjump) {
            let [field, x, y, triangle, facing] =
                std::array::from_fn(|n| jump.number(n).unwrap_or(0));
            let (field, triangle, facing) =
                (field as u16, triangle as u16, Direction(facing as u8));
            let to = Destination { field, x: x as i16, y: y as i16, triangle, facing };
            exits.push(exit(format!("MAPJUMP in {}", entity.label), to));
        }
    }
    exits
}
