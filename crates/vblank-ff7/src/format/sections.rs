//! The model loader, walkmesh, camera and triggers, each reader beside its writer.

use alloc::format;
use alloc::vec::Vec;

use vblank_core::bytes::{Cursor, FormatError};

use crate::field::name_of;
use crate::field::{Camera, Door, MAX_GATEWAYS, MAX_TRIANGLES, MovingLayer, ViewSettings};
use crate::{Destination, Direction, Gateway, Model, Platform, Segment, Triangle, Vec3, Walkmesh};

type Result<T> = core::result::Result<T, FormatError>;

const CONTROL_AT: usize = 9;
const GATEWAYS_AT: usize = 56;
const GATEWAY_BYTES: usize = 24;
const UNUSED_GATEWAY: u16 = 0x7FFF;

fn point(at: &mut Cursor) -> Result<Vec3> {
    Ok(at.array(Cursor::i16)?.map(i32::from).into())
}

fn models_header_bytes(platform: Platform) -> usize {
    if platform == Platform::Pc { 6 } else { 4 }
}

pub(super) fn read_models(section: &[u8], platform: Platform) -> Result<Vec<Model>> {
    let mut at = Cursor::new(section, "model loader");
    let [_, count] = at.array(Cursor::u16)?;
    at.take(models_header_bytes(platform) - at.position())?;
    let read = |index| {
        let start = at.position();
        let (name, always_loaded) = match platform {
            Platform::Pc => {
                read_pc_model(&mut at).map(|(name, flag)| (name_of(name), flag != 0))?
            }
            Platform::Psx => (format!("model{index}"), at.take(8)?[5] != 0),
        };
        Ok(Model { name, always_loaded, record: section[start..at.position()].to_vec() })
    };
    (0..count).map(read).collect()
}

fn read_pc_model<'a>(at: &mut Cursor<'a>) -> Result<(&'a [u8], u16)> {
    const SKELETON_AND_SCALE: usize = 12;
    const LIGHTS: usize = 30;
    let counted = |at: &mut Cursor<'a>| at.u16().and_then(|length| at.take(length.into()));
    let (name, flag) = (counted(at)?, at.u16()?);
    at.take(SKELETON_AND_SCALE)?;
    let animations = at.u16()?;
    at.take(LIGHTS)?;
    for _ in 0..animations {
        counted(at)?;
        at.u16()?;
    }
    Ok((name, flag))
}

pub(super) fn write_models(old: &[u8], models: &[Model], platform: Platform) -> Result<Vec<u8>> {
    let header = models_header_bytes(platform);
    let old_end =
        header + read_models(old, platform)?.iter().map(|model| model.record.len()).sum::<usize>();
    let mut section = old[..header].to_vec();
    section[2..4].copy_from_slice(&(models.len() as u16).to_le_bytes());
    section.extend(models.iter().flat_map(|model| &model.record));
    if platform == Platform::Psx && section.len() != old_end {
        let size = section.len() as u16;
        section[..2].copy_from_slice(&size.to_le_bytes());
    }
    let written = read_models(&section, platform).unwrap_or_default();
    if !written.iter().map(|model| &model.record).eq(models.iter().map(|model| &model.record)) {
        return Err(FormatError::new(
            "model loader",
            "it can hold only models out of a field of the same platform",
        ));
    }
    section.extend(&old[old_end..]);
    Ok(section)
}

pub(super) fn read_walkmesh(section: &[u8]) -> Result<Walkmesh> {
    let mut at = Cursor::new(section, "walkmesh");
    let count = at.u32()?;
    if count as usize > MAX_TRIANGLES {
        return Err(
            at.error(format_args!("it claims {count} triangles, and the limit is {MAX_TRIANGLES}"))
        );
    }
    let corners =
        at.many(count as usize, |at| at.array::<_, 3>(|at| Ok((point(at)?, at.i16()?))))?;
    let triangle = |corners: [(Vec3, i16); 3]| {
        Ok(Triangle {
            corners: corners.map(|(point, _)| point),
            padding: corners.map(|(_, padding)| padding),
            neighbours: at.array(Cursor::i16)?.map(|index| u16::try_from(index).ok()),
        })
    };
    Ok(Walkmesh { triangles: corners.into_iter().map(triangle).collect::<Result<_>>()? })
}

pub(super) fn write_walkmesh(Walkmesh { triangles }: &Walkmesh) -> Vec<u8> {
    let corners =
        triangles.iter().flat_map(|triangle| triangle.corners.into_iter().zip(triangle.padding));
    let corners = corners.flat_map(|(point, padding)| point.words().into_iter().chain([padding]));
    let neighbours = triangles
        .iter()
        .flat_map(|triangle| triangle.neighbours)
        .map(|index| index.map_or(-1, u16::cast_signed));
    let count = (triangles.len() as u32).to_le_bytes();
    count.into_iter().chain(corners.chain(neighbours).flat_map(i16::to_le_bytes)).collect()
}

pub(super) fn read_triggers(section: &[u8]) -> Result<(Direction, Vec<Gateway>)> {
    let mut at = Cursor::new(section, "trigger section");
    let control = Direction(at.take(GATEWAYS_AT)?[CONTROL_AT]);
    let mut gateways = at.many(MAX_GATEWAYS, |at| {
        let ends = Segment { a: point(at)?, b: point(at)? };
        let (x, y, triangle, field) = (at.i16()?, at.i16()?, at.u16()?, at.u16()?);
        let facing = Direction(at.take(4)?[0]);
        Ok(Gateway { ends, destination: Destination { field, x, y, triangle, facing } })
    })?;
    gateways.retain(|gateway| gateway.destination.field != UNUSED_GATEWAY);
    Ok((control, gateways))
}

/// The rest of the trigger section. The Japanese original ends before the arrows, after the doors.
pub(super) fn read_view_and_doors(section: &[u8]) -> Result<(ViewSettings, Vec<Door>)> {
    const DOORS: usize = 12;
    const UNUSED_DOOR: u8 = 0xFF;
    let mut at = Cursor::new(section, "trigger section");
    at.take(CONTROL_AT + 1)?;
    let (focus_height, range, [diagonal, ..]) =
        (at.i16()?, at.array(Cursor::i16)?, at.bytes::<4>()?);
    let [wrap, scroll, parallax]: [[[i16; 2]; 2]; 3] =
        at.array(|at| at.array(|at| at.array(Cursor::i16)))?;
    let layers =
        [0, 1].map(|n| MovingLayer { wrap: wrap[n], scroll: scroll[n], parallax: parallax[n] });
    at.take(GATEWAYS_AT + MAX_GATEWAYS * GATEWAY_BYTES - at.position())?;
    let mut doors = at.many(DOORS, |at| {
        let ends = Segment { a: point(at)?, b: point(at)? };
        let [group, state, behaviour, _sound] = at.bytes()?;
        Ok(Door { ends, group, state, behaviour })
    })?;
    doors.retain(|door| door.group != UNUSED_DOOR && door.behaviour < 6);
    Ok((ViewSettings { focus_height, range, diagonal, layers }, doors))
}

/// The first camera, which is the one that play uses.
pub(super) fn read_camera(section: &[u8]) -> Result<Camera> {
    let mut at = Cursor::new(section, "camera");
    let (rotation, _padding) = (at.array(|at| at.array(Cursor::i16))?, at.u16()?);
    let (translation, _centre) = (at.array(Cursor::i32)?, at.u32()?);
    Ok(Camera { rotation, translation, zoom: at.u16()? })
}

pub(super) fn write_triggers(
    old: &[u8],
    gateways: &[Gateway],
    control: Direction,
) -> Result<Vec<u8>> {
    let (_, old_gateways) = read_triggers(old)?;
    if gateways.len() > MAX_GATEWAYS {
        return Err(FormatError::new(
            "trigger section",
            format_args!("it has room for {MAX_GATEWAYS} gateways, not {}", gateways.len()),
        ));
    }
    let mut section = old.to_vec();
    section[CONTROL_AT] = control.0;
    if gateways == old_gateways {
        return Ok(section);
    }
    for (index, record) in
        section[GATEWAYS_AT..].chunks_exact_mut(GATEWAY_BYTES).take(MAX_GATEWAYS).enumerate()
    {
        let Some(&Gateway { ends, destination: to }) = gateways.get(index) else {
            record[18..20].copy_from_slice(&UNUSED_GATEWAY.to_le_bytes());
            continue;
        };
        let arrival = [to.x, to.y, to.triangle.cast_signed(), to.field.cast_signed()];
        let fields = ends.a.words().into_iter().chain(ends.b.words()).chain(arrival);
        let bytes = fields.flat_map(i16::to_le_bytes).chain([to.facing.0]);
        record.iter_mut().zip(bytes).for_each(|(old, new)| *old = new);
    }
    Ok(section)
}
