//! A file's bytes as text to edit, and the way back that keeps every byte not edited.

use diffy::{DiffOptions, Line};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// A byte that is not UTF-8, as in a Shift-JIS comment, is kept as this private character plus the byte.
const STRAY_BYTES: u32 = 0x10_FE00;

#[derive(Clone)]
pub(super) struct SavedText {
    bytes: Vec<u8>,
    /// Without a byte-order mark, and with each line ending in a line feed alone.
    text: String,
    encoding: Encoding,
    has_mark: bool,
    /// How each line ends in the file.
    line_ends: Vec<&'static str>,
}

impl SavedText {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        let encoding = Encoding::of(&bytes);
        let decoded = encoding.decode(&bytes);
        let body = decoded.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&decoded);
        let line_ends = body.match_indices(['\r', '\n']).filter_map(|(at, end)| match end {
            "\r" if body[at..].starts_with("\r\n") => Some("\r\n"),
            "\r" => Some("\r"),
            _ => (!body[..at].ends_with('\r')).then_some("\n"),
        });
        Self {
            text: body.replace("\r\n", "\n").replace('\r', "\n"),
            has_mark: body.len() < decoded.len(),
            line_ends: line_ends.collect(),
            encoding,
            bytes,
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Whether this is text whose bytes [`SavedText::encode`] keeps. Damaged UTF-16 is not.
    pub(super) fn is_editable(&self) -> bool {
        !self.text.contains('\0') && self.encode(&self.text) == self.bytes
    }

    /// The bytes of the file once its text is `edited`.
    pub(super) fn encode(&self, edited: &str) -> Vec<u8> {
        let mut text = String::from_iter(self.has_mark.then_some(BYTE_ORDER_MARK));
        let mut ends = self.line_ends_for(edited).into_iter();
        for line in edited.split_inclusive('\n') {
            match line.strip_suffix('\n') {
                Some(line) => text.extend([line, ends.next().unwrap_or("\n")]),
                None => text.push_str(line),
            }
        }
        self.encoding.encode(text)
    }

    /// A line that stays keeps its end. A new one ends as the line that it replaces or follows.
    fn line_ends_for(&self, edited: &str) -> Vec<&'static str> {
        let mut last = self.line_ends.first().copied().unwrap_or("\n");
        if edited == self.text {
            return self.line_ends.clone();
        } else if self.line_ends.iter().all(|&own| own == last) {
            return vec![last; edited.matches('\n').count()];
        }
        let patch =
            DiffOptions::new().set_context_len(self.text.len()).create_patch(&self.text, edited);
        let mut old = self.line_ends.iter().copied();
        let lines = patch.hunks().iter().flat_map(|hunk| hunk.lines()).filter_map(|line| {
            if !matches!(line, Line::Insert(_)) {
                last = old.next().unwrap_or(last);
            }
            (!matches!(line, Line::Delete(_))).then_some(last)
        });
        lines.collect()
    }
}

/// The encodings that `vblank_files::Text` reads. Its decoder cannot be undone, so this is our own.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 { from_bytes: fn([u8; 2]) -> u16, to_bytes: fn(u16) -> [u8; 2] },
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] => {
                Self::Utf16 { from_bytes: u16::from_le_bytes, to_bytes: u16::to_le_bytes }
            }
            [0xFE, 0xFF, ..] => {
                Self::Utf16 { from_bytes: u16::from_be_bytes, to_bytes: u16::to_be_bytes }
            }
            _ => Self::Utf8,
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        if let Self::Utf16 { from_bytes, .. } = self {
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(from_bytes).collect();
            return String::from_utf16_lossy(&units);
        }
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            let strays = chunk.invalid().iter().map(|&byte| STRAY_BYTES + u32::from(byte));
            text.push_str(chunk.valid());
            text.extend(strays.filter_map(char::from_u32));
        }
        text
    }

    fn encode(self, text: String) -> Vec<u8> {
        if let Self::Utf16 { to_bytes, .. } = self {
            return text.encode_utf16().flat_map(to_bytes).collect();
        } else if text.is_ascii() {
            return text.into_bytes();
        }
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            match u32::from(character).checked_sub(STRAY_BYTES).map(u8::try_from) {
                Some(Ok(stray)) => bytes.push(stray),
                _ => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::SavedText;

    fn edited(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
        let saved = SavedText::new(bytes.to_vec());
        saved.encode(&saved.text().replace(from, to))
    }

    #[test]
    fn an_edit_keeps_the_mark_the_line_ends_and_shift_jis() {
        assert_eq!(
            edited(b"\xEF\xBB\xBFwait 4 // \x83\x7C\x83\x50\r\nend", "4", "8\nwait 1"),
            b"\xEF\xBB\xBFwait 8\r\nwait 1 // \x83\x7C\x83\x50\r\nend"
        );
    }

    #[test]
    fn mixed_line_ends_stay_with_their_lines() {
        assert_eq!(edited(b"a\nb\r\nc\nd\r\n", "b", "x\ny"), b"a\nx\r\ny\r\nc\nd\r\n");
    }

    #[test]
    fn a_lone_carriage_return_ends_a_line_as_it_does_for_the_readers() {
        assert_eq!(edited(b"a\rb\r", "a\nb", "a\nx\nb"), b"a\rx\rb\r");
    }

    #[test]
    fn utf_16_stays_utf_16_in_its_own_byte_order() {
        assert_eq!(edited(b"\xFF\xFEa\0\r\0\n\0", "a", "é"), b"\xFF\xFE\xE9\0\r\0\n\0");
        assert_eq!(edited(b"\xFE\xFF\0a\0\n", "a", "é"), b"\xFE\xFF\0\xE9\0\n");
    }

    #[test]
    fn what_a_save_would_damage_is_not_editable() {
        for bytes in [&b"\xFF\xFEa\0b"[..], b"\xFF\xFE\0\xD8a\0", b"a\0b\0"] {
            assert!(!SavedText::new(bytes.to_vec()).is_editable());
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_replaced_letter_changes_no_other_byte(
            halves in prop::array::uniform2(prop::collection::vec(prop::sample::select(&b"\r\n\n \xE9\xC3\xA9"[..]), 0..30))
        ) {
            let with = |letter: &[u8]| [&halves[0], letter, &halves[1]].concat();
            prop_assert_eq!(edited(&with(b"a"), "a", "b"), with(b"b"));
        }
    }
}
