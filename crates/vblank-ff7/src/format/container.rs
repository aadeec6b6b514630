//! Finding the sections of a PC or PlayStation field, and unpacking no further than they lie.

use alloc::vec::Vec;
use core::ops::Range;

use super::lzs::{self, Unpacker};
use super::sections;
use crate::{Field, Platform, Script};
use vblank_core::bytes::{Cursor, FormatError};

pub(super) const PC_MAGIC: [u8; 6] = [0, 0, 9, 0, 0, 0];
pub(super) const PC_HEADER_BYTES: usize = 42;
pub(super) const PSX_HEADER_BYTES: usize = 28;
const PC_TRAILER: &[u8] = b"FINAL FANTASY7";
const PART: &str = "field header";

/// The sections that vblank understands.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Script,
    Models,
    Walkmesh,
    Triggers,
    Camera,
    /// On the PlayStation, the tile map.
    Background,
}

impl Section {
    pub(super) fn index(self, platform: Platform) -> usize {
        let order = match platform {
            Platform::Pc => [0, 2, 4, 7, 1, 8],
            Platform::Psx => [0, 6, 1, 4, 3, 2],
        };
        order[self as usize]
    }
}

/// A field's bytes, which may have yet to be unpacked.
pub(super) enum Content<'a> {
    Plain(&'a [u8]),
    Packed(Unpacker<'a>),
}

impl<'a> Content<'a> {
    /// `file` may be only the start of a file.
    pub(super) fn new(file: &'a [u8]) -> Self {
        match platform_of(file) {
            Some(_) => Self::Plain(file),
            None => Self::Packed(Unpacker::new(
                lzs::stream(file).unwrap_or(file.get(4..).unwrap_or_default()),
            )),
        }
    }

    /// As [`Self::new`], but refuses a packed file that is cut short.
    pub(super) fn whole(file: &'a [u8]) -> Result<Self, FormatError> {
        if platform_of(file).is_none() && is_field(file) {
            lzs::stream(file)?;
        }
        Ok(Self::new(file))
    }

    /// At least `length` bytes, unless there are fewer.
    pub(super) fn fill(&mut self, length: usize) -> Result<&[u8], FormatError> {
        match self {
            Self::Plain(bytes) => Ok(bytes),
            Self::Packed(unpacker) => unpacker.fill(length),
        }
    }

    fn section(&mut self, header: &Header, section: Section) -> Result<&[u8], FormatError> {
        let range = header.range(self, section.index(header.platform))?;
        Ok(&self.fill(range.end)?[range])
    }
}

fn platform_of(unpacked: &[u8]) -> Option<Platform> {
    if unpacked.starts_with(&PC_MAGIC) {
        return Some(Platform::Pc);
    }
    let [first, second] = Cursor::new(unpacked, PART).array(Cursor::u32).ok()?;
    let main_memory = 0x8000_0000..0x8020_0000;
    (main_memory.contains(&first) && main_memory.contains(&second)).then_some(Platform::Psx)
}

pub(super) struct Header {
    pub(super) platform: Platform,
    /// Where each section starts in the unpacked file: on PC, at its length word.
    pub(super) starts: Vec<usize>,
}

impl Header {
    pub(super) fn read(content: &mut Content) -> Result<Self, FormatError> {
        let bytes = content.fill(PC_HEADER_BYTES)?;
        let mut at = Cursor::new(bytes, PART);
        let platform = platform_of(bytes)
            .ok_or_else(|| at.error("it is neither a PC nor a PlayStation field's"))?;
        let starts = if platform == Platform::Pc {
            at.take(PC_MAGIC.len())?;
            at.array::<_, 9>(Cursor::u32)?.map(|offset| offset as usize).into()
        } else {
            let addresses: [u32; 7] = at.array(Cursor::u32)?;
            addresses
                .map(|address| {
                    (address.wrapping_sub(addresses[0]) as usize).saturating_add(PSX_HEADER_BYTES)
                })
                .into()
        };
        let header = Self { platform, starts };
        let mut least = at.position();
        for (number, &start) in (1..).zip(&header.starts) {
            if start > lzs::MAX_UNPACKED_BYTES {
                let limit = lzs::MAX_UNPACKED_BYTES >> 20;
                return Err(at.error(format_args!(
                    "section {number} starts at offset {start}, past the limit of {limit} MiB"
                )));
            } else if start < least {
                return Err(at.error(format_args!(
                    "section {number} starts at offset {start}, before offset {least}"
                )));
            }
            least = start + header.length_bytes();
        }
        Ok(header)
    }

    /// The size of the length word in front of each section.
    pub(super) fn length_bytes(&self) -> usize {
        if self.platform == Platform::Pc { 4 } else { 0 }
    }

    /// Where the data of section `index` lies. It is there to be had from `content`.
    pub(super) fn range(
        &self,
        content: &mut Content,
        index: usize,
    ) -> Result<Range<usize>, FormatError> {
        let start = self.starts[index] + self.length_bytes();
        let next = self.starts.get(index + 1).copied();
        let bytes = content.fill(next.unwrap_or(usize::MAX))?;
        let room = next.unwrap_or(bytes.len());
        let (number, size) = (index + 1, bytes.len());
        if start.max(room) > size {
            let reach = start.max(room);
            return Err(FormatError::new(
                PART,
                format_args!(
                    "section {number} reaches offset {reach}, but the field has only {size} bytes"
                ),
            ));
        }
        // The game never reads a PC section's length word, and some official archives have it wrong.
        let has_trailer = next.is_none() && bytes[start..].ends_with(PC_TRAILER);
        Ok(start..room - if has_trailer { PC_TRAILER.len() } else { 0 })
    }
}

/// Whether a file that begins with `start` is a field, packed or not. 64 bytes are enough.
pub fn is_field(start: &[u8]) -> bool {
    Content::new(start).fill(8).is_ok_and(|bytes| platform_of(bytes).is_some())
}

/// Whether `data` is a sound PC section of this number, if that is one which a text can change.
pub(crate) fn is_editable_section(number: usize, data: &[u8]) -> Option<bool> {
    let editable = [Section::Script, Section::Models, Section::Walkmesh, Section::Triggers];
    Some(match editable.into_iter().find(|it| it.index(Platform::Pc) + 1 == number)? {
        Section::Script => Script::read(data.to_vec()).is_ok(),
        Section::Models => sections::read_models(data, Platform::Pc).is_ok(),
        Section::Walkmesh => sections::read_walkmesh(data).is_ok(),
        _ => sections::read_triggers(data).is_ok(),
    })
}

/// Reads a PC or PlayStation field, packed or not. A PC field's background, which is most of the
/// file, is never unpacked.
pub fn read_field(file: &[u8]) -> Result<Field, FormatError> {
    read(Content::whole(file)?)
}

/// Reads a PC field from the `start` of a file of `size` bytes, sparing the caller the rest.
/// `None` means that [`read_field`] must have the whole file, or that it will tell what is wrong.
pub fn read_field_start(start: &[u8], size: usize) -> Option<Field> {
    let stream_length = Cursor::new(start, PART).u32().ok()? as usize;
    let is_whole = platform_of(start).is_some() || stream_length <= size.checked_sub(4)?;
    read(Content::new(start)).ok().filter(|field| is_whole && field.platform == Platform::Pc)
}

fn read(mut content: Content) -> Result<Field, FormatError> {
    let header = Header::read(&mut content)?;
    let platform = header.platform;
    let script = Script::read(content.section(&header, Section::Script)?.to_vec())?;
    let models = sections::read_models(content.section(&header, Section::Models)?, platform)?;
    let walkmesh = sections::read_walkmesh(content.section(&header, Section::Walkmesh)?)?;
    let triggers = content.section(&header, Section::Triggers)?;
    let (control, gateways) = sections::read_triggers(triggers)?;
    // These bear only on the picture, so the scripts run without them.
    let (view, doors) = sections::read_view_and_doors(triggers).unwrap_or_default();
    let camera = sections::read_camera(content.section(&header, Section::Camera)?).ok();
    Ok(Field { platform, script, models, walkmesh, gateways, control, camera, view, doors })
}
