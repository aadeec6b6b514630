//! The bytes of a ROM file.

use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location};
use vblank_files::Files;

use super::layout::{self, Address, BANK_BYTES, COPIER_HEADER_BYTES, STOCK_BYTES};
use crate::limits;
use crate::rules::BAD_ROM;

pub(super) const MAX_FILE_BYTES: usize = limits::ROM_BYTES + COPIER_HEADER_BYTES;

/// Bytes that hacks leave alone. Any one of them will do; the checksum is never looked at.
const LANDMARKS: [(Address, &[u8]); 3] = [
    (layout::GRAPHICS_SETS.entry(0), &[0xA0, 0x7F, 0xD1, 0x00, 0x00, 0x00, 0xD9, 0x00]),
    (layout::SHAPES.entry(0), &[3, 3, 2, 4, 7, 3]),
    (layout::TITLE, b"FINAL FANTASY 5"),
];

/// The files from which a ROM is made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub file: PathBuf,
    /// Applied in order.
    pub patches: Vec<PathBuf>,
    /// Whether the offsets of the IPS patches count a copier header.
    pub ips_header: bool,
}

impl Origin {
    pub(crate) fn file(path: &Path) -> Self {
        Self { file: path.to_owned(), patches: Vec::new(), ips_header: false }
    }
}

/// An image of Final Fantasy V: Japanese, translated or hacked, with or without a copier header.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    pub(crate) origin: Origin,
    pub(super) copier_header: Vec<u8>,
    pub(super) image: Vec<u8>,
}

impl Rom {
    /// Whether the file at `path` looks like Final Fantasy V, whole or not.
    pub(crate) fn is_at(files: &Files, path: &Path) -> bool {
        let holds = |skip, (address, mark): &(Address, &[u8])| {
            let at = (skip + address.file_offset()) as u64;
            files.read_range(path, at..at + mark.len() as u64).is_ok_and(|bytes| bytes == *mark)
        };
        [0, COPIER_HEADER_BYTES].iter().any(|&skip| LANDMARKS.iter().any(|mark| holds(skip, mark)))
    }

    /// Reads a ROM file.
    pub fn open(files: &Files, path: &Path) -> Result<Self, Diagnostic> {
        match files.size(path)? {
            size if size <= MAX_FILE_BYTES as u64 => Self::new(path, files.read(path)?),
            size => Err(BAD_ROM
                .report(format!(
                    "it has {size} bytes, and no Super Famicom ROM has more than 8 MiB"
                ))
                .at(Location::whole(path))),
        }
    }

    /// Takes the bytes of a ROM file. Messages about it will name `path`.
    pub fn new(path: &Path, mut bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let refuse = |message: String| BAD_ROM.report(message).at(Location::whole(path));
        let has_landmark = |skip: &usize| {
            LANDMARKS.iter().any(|(address, mark)| {
                bytes.get(skip + address.file_offset()..).is_some_and(|rest| rest.starts_with(mark))
            })
        };
        let skip = [0, COPIER_HEADER_BYTES].into_iter().find(has_landmark);
        let size = bytes.len() - skip.unwrap_or(0);
        match (skip, size) {
            (None, ..BANK_BYTES) => Err(refuse(format!(
                "it has only {size} bytes, so it is not Final Fantasy V, which has 2 MiB or more"
            ))),
            (None, _) => Err(refuse("it is not Final Fantasy V for the Super Famicom".into())
                .with_help("it has neither that game's title nor its animation tables")),
            (_, ..STOCK_BYTES) => Err(refuse(format!(
                "the image is cut short: it has {size} bytes of at least {STOCK_BYTES}"
            ))),
            (Some(skip), _) => {
                let copier_header = bytes.drain(..skip).collect();
                Ok(Self { origin: Origin::file(path), copier_header, image: bytes })
            }
        }
    }

    /// The file that it came from.
    pub fn path(&self) -> &Path {
        &self.origin.file
    }

    /// The bytes of a ROM file, with the copier header if it came with one.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.copier_header.as_slice(), &self.image].concat()
    }

    /// Whether the file has 512 bytes before the image.
    pub(crate) fn has_copier_header(&self) -> bool {
        !self.copier_header.is_empty()
    }

    pub(crate) fn locate(&self, address: Address) -> Location {
        Location::address(
            self.origin.patches.last().unwrap_or(&self.origin.file).as_path(),
            None,
            address.0,
        )
    }

    /// A whole bank, unless it lies past the end of the image or is not ROM.
    pub(crate) fn bank(&self, bank: u8) -> Option<&[u8]> {
        let start = Address::new(bank, 0).file_offset();
        self.image.get(start..start + BANK_BYTES).filter(|_| matches!(bank, 0x40..0x7E | 0xC0..))
    }

    /// Past the end of the image, 0.
    pub(crate) fn byte(&self, address: Address) -> u8 {
        self.image.get(address.file_offset()).copied().unwrap_or(0)
    }

    pub(crate) fn bytes<const N: usize>(&self, address: Address) -> [u8; N] {
        std::array::from_fn(|at| self.byte(address.plus(at)))
    }

    pub(crate) fn word(&self, address: Address) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rom").field("origin", &self.origin).finish_non_exhaustive()
    }
}
