//! Finding a field's background: in its own file, in a `.MIM` beside it, or where its text says.

use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Image, Point, Rgb555, Rule};
use vblank_files::Files;
use vblank_system::{Error, Result};

use super::fields::Fields;
use super::member::{Form, Loaded, Member, Origin};
use crate::field::background::{Background, Colors, FARTHEST, Tile};
use crate::format::FieldFile;
use crate::text::{Assembly, Picture};
use crate::{Field, Platform};

pub(super) const NO_BACKGROUND: Rule =
    Rule::note("no-background", "a field's background is missing or damaged, so the map is shown");

/// Of a `picture`, either way.
const MAX_PICTURE_SIDE: u32 = 1024;

/// The compiled field that holds a field's background: its own file, or the one that its text names.
pub(super) struct Base {
    pub(super) field: Field,
    pub(super) file: FieldFile,
    path: PathBuf,
}

impl Base {
    fn open(fields: &Fields, member: &Member) -> Result<Option<Self>> {
        let Some(file) = member.file(&fields.files)? else { return Ok(None) };
        Ok(Some(Self { field: fields.load(member)?.field, file, path: member.path.to_path_buf() }))
    }

    fn background(&self, files: &Files) -> Result<Background> {
        if self.file.platform() == Platform::Pc {
            return self.file.background(&[]).map_err(|cause| Error::new(cause.to_string()));
        }
        let mim = mim_path(files, &self.path);
        let read = self.file.background(&files.read(&mim)?);
        read.map_err(|cause| Error::new(format!("with {}, {cause}", mim.display())))
    }

    pub(super) fn of(fields: &Fields, member: &Member, origin: &Origin) -> Result<Option<Self>> {
        let Origin::Text(assembly) = origin else { return Self::open(fields, member) };
        let Some((base, name)) = named_base(&fields.files, assembly)? else { return Ok(None) };
        let found = Self::open(&base, base.find(name)?)?;
        found
            .map(Some)
            .ok_or_else(|| Error::new(format!("{} is no compiled field", base.path.display())))
    }
}

/// The source that a text's `background` names, and the field there.
pub(super) fn named_base<'a>(
    files: &Files,
    assembly: &'a Assembly,
) -> Result<Option<(Fields, Option<&'a str>)>> {
    let Some(base) = &assembly.art.base else { return Ok(None) };
    let path = assembly.path_of(&base.path);
    files.size(&path)?;
    Ok(Some((Fields::open(files, &path, None)?, base.member.as_deref())))
}

/// The `.MIM` of a PlayStation field, whose name may be in either case.
fn mim_path(files: &Files, field: &Path) -> PathBuf {
    let stem = field.file_stem().unwrap_or_default().to_string_lossy();
    let stems = [stem.to_string(), stem.to_uppercase(), stem.to_lowercase()];
    let names =
        stems.iter().flat_map(|stem| ["MIM", "mim"].map(|ending| format!("{stem}.{ending}")));
    let found = names.map(|name| field.with_file_name(name)).find(|path| files.is_file(path));
    found.unwrap_or_else(|| field.with_extension("MIM"))
}

/// The bytes of every file that a field's picture is made from, besides its own.
pub(super) fn inputs(files: &Files, member: &Member, loaded: &Loaded) -> Vec<Option<Vec<u8>>> {
    let mim = |member: &Member| {
        matches!(member.form, Form::Loose)
            .then(|| files.read(&mim_path(files, &member.path)).ok())?
    };
    let Origin::Text(assembly) = &loaded.origin else { return vec![mim(member)] };
    let pictures =
        assembly.art.pictures.iter().map(|it| files.read(&assembly.path_of(&it.path)).ok());
    let base = named_base(files, assembly).ok().flatten().and_then(|(base, name)| {
        let member = base.find(name).ok()?;
        Some([member.bytes(files).ok(), mim(member)])
    });
    pictures.chain(base.into_iter().flatten()).collect()
}

/// The background of `loaded`, which gets the camera that goes with it. `None` if it is a text
/// that asks for none.
pub(super) fn load(
    files: &Files,
    base: Result<Option<&Base>, &Error>,
    loaded: &mut Loaded,
) -> Option<Result<Background, Diagnostic>> {
    let (pictures, place) = match &loaded.origin {
        Origin::Text(assembly) => {
            let art = &assembly.art;
            let span =
                art.base.as_ref().map(|it| &it.span).or(art.pictures.first().map(|it| &it.span));
            (Some(&**assembly), assembly.text.locate(span?.clone()))
        }
        Origin::Bytes { .. } => (None, vblank_core::Location::whole(loaded.origin.locate(0).file)),
    };
    let found =
        base.map_err(Error::clone).and_then(|base| read(files, base, pictures, &mut loaded.field));
    Some(found.map_err(|error| {
        let cause = error.diagnostics().first().map(ToString::to_string).unwrap_or_default();
        let message =
            format!("`{}` is shown as a map, for want of its background: {cause}", loaded.name);
        NO_BACKGROUND.report(message).at(place)
    }))
}

fn read(
    files: &Files,
    base: Option<&Base>,
    text: Option<&Assembly>,
    field: &mut Field,
) -> Result<Background> {
    let mut background = Background::default();
    if let Some(base) = base {
        field.camera = field.camera.or(base.field.camera);
        (field.view, field.doors) = (base.field.view, base.field.doors.clone());
        background = base.background(files)?;
    }
    for (text, picture) in
        text.into_iter().flat_map(|text| text.art.pictures.iter().map(move |it| (text, it)))
    {
        let image = files.png(&text.path_of(&picture.path))?.image;
        if image.size().width.max(image.size().height) > MAX_PICTURE_SIDE {
            let limit = format!("{MAX_PICTURE_SIDE} by {MAX_PICTURE_SIDE} pixels");
            return Err(Error::new(format!("{} is past the limit of {limit}", picture.path)));
        }
        background.tiles.extend(tiles_of(&image, picture));
    }
    if base.is_none() {
        let bounds = background.bounds();
        field.view.range = [bounds.x, bounds.y, bounds.right(), bounds.bottom()].map(|n| n as i16);
    }
    match (background.tiles.is_empty(), field.camera) {
        (true, _) => Err(Error::new("it has no tiles")),
        (_, None) => Err(Error::new("the field has no camera")),
        _ => Ok(background),
    }
}

/// A picture in the game's colours, without its empty tiles.
fn tiles_of(image: &Image, picture: &Picture) -> impl Iterator<Item = Tile> {
    const OPAQUE: u16 = 0x8000;
    let layer = u8::from(picture.depth != FARTHEST || picture.state.is_some());
    let (side, size) = (Tile::side(layer), image.size());
    let steps = move |length: u32| (0..length as i32).step_by(side);
    let corners =
        steps(size.height).flat_map(move |y| steps(size.width).map(move |x| Point::new(x, y)));
    let (group, mask) = picture.state.map_or((0, 0), |(group, state)| (group, 1 << state));
    corners.filter_map(move |corner| {
        let texel = |at: usize| {
            let color = image.color(corner + Point::new((at % side) as i32, (at / side) as i32));
            if color.a < 128 { 0 } else { OPAQUE | Rgb555::from(color).0 }
        };
        let texels: Vec<u16> = (0..side * side).map(texel).collect();
        let (corner, depth, colors) = (picture.corner + corner, picture.depth, Colors::Direct);
        let is_empty = texels.iter().all(|&texel| texel == 0);
        (!is_empty).then_some(Tile {
            layer,
            corner,
            depth,
            group,
            mask,
            blend: None,
            colors,
            texels,
        })
    })
}
