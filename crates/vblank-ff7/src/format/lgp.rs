//! LGP archives, such as `flevel.lgp`.
//!
//! ```
//! use vblank_ff7::format::lgp;
//! let archive = lgp::write(&[("b", b"two"), ("a", b"one")])?;
//! let archive = lgp::replace(&archive, &[(0, b"first")])?;
//! let entries = lgp::entries(&archive)?;
//! assert_eq!((entries[0].name.as_str(), entries[0].data(&archive)?), ("a", &b"first"[..]));
//! assert_eq!(entries[1].data(&archive)?, b"two");
//! # Ok::<(), vblank_ff7::format::FormatError>(())
//! ```

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use vblank_core::bytes::{Cursor, FormatError};

use crate::field::name_of;

type Result<T> = core::result::Result<T, FormatError>;

/// The bytes before the table of contents, which tell how long it is.
pub const HEADER_BYTES: usize = 16;
/// The most entries that an archive can have: its lookup table counts them in 16 bits.
pub const MAX_ENTRIES: usize = u16::MAX as usize;

const PART: &str = "LGP archive";
const CREATOR: &[u8; 12] = b"\0\0SQUARESOFT";
const TERMINATOR: &[u8] = b"FINAL FANTASY7";
const NAME_BYTES: usize = 20;
const ROW_BYTES: usize = 27;
const DATA_HEADER_BYTES: usize = NAME_BYTES + 4;
const LOOKUP_PAIRS: usize = 900;

/// A row of the table of contents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The file's name.
    pub name: String,
    /// Where its header lies in the archive.
    pub offset: u32,
}

impl Entry {
    /// Where its data lies in an archive of `size` bytes, given those from [`Entry::offset`] on.
    pub fn locate(&self, from_offset: &[u8], size: u64) -> Result<Range<u64>> {
        let start = u64::from(self.offset) + DATA_HEADER_BYTES as u64;
        let length =
            from_offset.get(NAME_BYTES..).and_then(|rest| Cursor::new(rest, PART).u32().ok());
        let end = start + u64::from(length.unwrap_or_default());
        if end > size {
            return Err(FormatError::new(
                PART,
                format_args!(
                    "the entry reaches offset {end}, but the archive has only {size} bytes"
                ),
            ));
        }
        Ok(start..end)
    }

    /// Its data, out of the whole archive.
    pub fn data<'a>(&self, archive: &'a [u8]) -> Result<&'a [u8]> {
        Ok(&archive[self.span(archive)?][DATA_HEADER_BYTES..])
    }

    /// Its header and data.
    fn span(&self, archive: &[u8]) -> Result<Range<usize>> {
        let data = self.locate(
            archive.get(self.offset as usize..).unwrap_or_default(),
            archive.len() as u64,
        )?;
        Ok(self.offset as usize..data.end as usize)
    }
}

/// Whether a file that begins with `start` is an archive, by the game or by a patching tool.
pub fn is_archive(start: &[u8]) -> bool {
    start.starts_with(CREATOR) || start.starts_with(b"FICEDULA-LGP")
}

/// How many bytes of an archive [`entries`] needs, given at least [`HEADER_BYTES`].
pub fn table_bytes(start: &[u8]) -> Result<usize> {
    let mut at = Cursor::new(start, PART);
    // Some tools sign with a name of their own, so any text will do.
    let signature = at.take(CREATOR.len())?;
    let is_text = signature.iter().all(|byte| matches!(byte, 0 | b' '..=b'~'));
    if !is_text || !signature.iter().any(u8::is_ascii_alphabetic) {
        return Err(at.error("it does not begin with a signature such as SQUARESOFT"));
    }
    match at.u32()? as usize {
        count @ ..=MAX_ENTRIES => Ok(HEADER_BYTES + count * ROW_BYTES),
        count => {
            Err(at.error(format_args!("it claims {count} entries, and the limit is {MAX_ENTRIES}")))
        }
    }
}

/// The table of contents.
pub fn entries(start: &[u8]) -> Result<Vec<Entry>> {
    let table = Cursor::new(start, "LGP table of contents").take(table_bytes(start)?)?;
    let entry = |row: &[u8]| {
        Ok(Entry {
            name: name_of(&row[..NAME_BYTES]),
            offset: Cursor::new(&row[NAME_BYTES..], PART).u32()?,
        })
    };
    table[HEADER_BYTES..].chunks_exact(ROW_BYTES).map(entry).collect()
}

/// The name of each field id, out of the data of the entry `maplist`.
pub fn field_names(maplist: &[u8]) -> Vec<String> {
    let count = Cursor::new(maplist, PART).u16().unwrap_or_default();
    maplist.get(2..).unwrap_or_default().chunks_exact(32).take(count.into()).map(name_of).collect()
}

/// A copy of `archive` in which the entries with these indices hold new data. Every other byte
/// stays, in its order.
pub fn replace(archive: &[u8], changes: &[(usize, &[u8])]) -> Result<Vec<u8>> {
    let entries = entries(archive)?;
    let table_end = table_bytes(archive)?;
    let spans: Vec<_> = entries.iter().map(|entry| entry.span(archive)).collect();
    if let Some(index) =
        spans.iter().position(|it| it.as_ref().is_ok_and(|it| it.start < table_end))
    {
        let name = &entries[index].name;
        return Err(FormatError::new(
            PART,
            format_args!("`{name}` lies inside the table of contents"),
        ));
    }
    let after_data =
        spans.iter().flatten().map(|span| span.end).max().unwrap_or_default().max(table_end);

    let mut splices = Vec::new();
    for &(index, data) in changes {
        let span = spans
            .get(index)
            .cloned()
            .ok_or_else(|| FormatError::new(PART, format_args!("it has no entry {index}")))??;
        if archive[span.clone()][DATA_HEADER_BYTES..] == *data {
            continue;
        }
        let overlaps = |other: &&Range<usize>| other.start < span.end && span.start < other.end;
        // Bytes that another entry uses too must stay, so the new data goes after all the rest.
        let is_shared = spans.iter().flatten().filter(overlaps).count() > 1;
        splices.retain(|&(_, earlier, _)| earlier != index);
        splices.push((if is_shared { after_data..after_data } else { span }, index, data));
    }
    splices.sort_by_key(|(span, ..)| span.start);

    let mut offsets: Vec<usize> = entries.iter().map(|entry| entry.offset as usize).collect();
    let mut copy = Vec::with_capacity(
        archive.len() + splices.iter().map(|(.., data)| data.len()).sum::<usize>(),
    );
    let mut copied = 0;
    let mut placed = Vec::new();
    for (span, index, data) in splices {
        copy.extend_from_slice(&archive[copied..span.start]);
        placed.push((index, copy.len()));
        push_data(&mut copy, &archive[entries[index].offset as usize..][..NAME_BYTES], data);
        copied = span.end;
        for (offset, entry) in
            offsets.iter_mut().zip(&entries).filter(|(_, entry)| entry.offset as usize >= copied)
        {
            *offset = entry.offset as usize - copied + copy.len();
        }
    }
    copy.extend_from_slice(&archive[copied..]);
    placed.into_iter().for_each(|(index, offset)| offsets[index] = offset);
    offsets
        .into_iter()
        .enumerate()
        .try_for_each(|(index, offset)| set_offset(&mut copy, index, offset))?;
    Ok(copy)
}

/// A new archive of these files, with the lookup table that the game finds them by.
pub fn write(files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    const ORDINARY_FILE: u8 = 14;
    if files.len() > MAX_ENTRIES {
        return Err(FormatError::new(
            PART,
            format_args!("it cannot hold more than {MAX_ENTRIES} entries"),
        ));
    }
    let mut files = files
        .iter()
        .map(|&(name, data)| Ok((lookup_index(name)?, name, data)))
        .collect::<Result<Vec<_>>>()?;
    files.sort_by_key(|&(index, name, _)| (index, name));

    let padded =
        |name: &str| name.bytes().chain([0; NAME_BYTES]).take(NAME_BYTES).collect::<Vec<u8>>();
    let mut archive = [&CREATOR[..], &(files.len() as u32).to_le_bytes()].concat();
    let mut lookup = vec![[0u16; 2]; LOOKUP_PAIRS];
    for (number, &(index, name, _)) in (1..=u16::MAX).zip(&files) {
        archive.extend(padded(name).into_iter().chain([0, 0, 0, 0, ORDINARY_FILE, 0, 0]));
        let [first, count] = lookup[index];
        lookup[index] = [if count == 0 { number } else { first }, count + 1];
    }
    let duplicate_names = 0;
    archive
        .extend(lookup.into_iter().flatten().chain([duplicate_names]).flat_map(u16::to_le_bytes));
    for (index, &(_, name, data)) in files.iter().enumerate() {
        let offset = archive.len();
        set_offset(&mut archive, index, offset)?;
        push_data(&mut archive, &padded(name), data);
    }
    archive.extend(TERMINATOR);
    Ok(archive)
}

fn push_data(archive: &mut Vec<u8>, name: &[u8], data: &[u8]) {
    archive.extend_from_slice(name);
    archive.extend((data.len() as u32).to_le_bytes());
    archive.extend_from_slice(data);
}

fn set_offset(archive: &mut [u8], index: usize, offset: usize) -> Result<()> {
    let offset = u32::try_from(offset)
        .map_err(|_| FormatError::new(PART, "an entry would lie past 4 GiB"))?;
    archive[HEADER_BYTES + index * ROW_BYTES + NAME_BYTES..][..4]
        .copy_from_slice(&offset.to_le_bytes());
    Ok(())
}

/// The game finds a name by its first two characters.
fn lookup_index(name: &str) -> Result<usize> {
    let value = |byte: u8| match byte.to_ascii_lowercase() {
        letter @ b'a'..=b'z' => Some(usize::from(letter - b'a')),
        digit @ b'0'..=b'9' => Some(usize::from(digit - b'0')),
        b'_' => Some(10),
        b'-' => Some(11),
        _ => None,
    };
    let index = match *name.as_bytes() {
        _ if name.len() > NAME_BYTES => None,
        [first] | [first, b'.', ..] => value(first).map(|first| 30 * first),
        [first, second, ..] => {
            value(first).zip(value(second)).map(|(first, second)| 30 * first + second + 1)
        }
        [] => None,
    };
    index.ok_or_else(|| {
        FormatError::new(PART, format_args!("the game could not look up a file named `{name}`"))
    })
}
