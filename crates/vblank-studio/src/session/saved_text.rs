//! A file's bytes as text to edit, and the way back that keeps every byte not edited.

use diffy::{DiffOptions, Line};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// A byte that is not UTF-8, as in a Shift-JIS comment, rides along as this private character plus the byte.
const STRAY_BYTES: u32 = 0x10_FE00;

pub(crate) struct SavedText {
    bytes: Vec<u8>,
    /// Without a byte-order mark, and with each line ending in a line feed alone.
    text: String,
    has_mark: bool,
    /// For each line that has an end, whether it was CRLF.
    returns: Vec<bool>,
}

impl SavedText {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let mut raw = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            raw.push_str(chunk.valid());
            raw.extend(
                chunk
                    .invalid()
                    .iter()
                    .filter_map(|&it| char::from_u32(STRAY_BYTES + u32::from(it))),
            );
        }
        let body = raw.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&raw);
        let returns = body.match_indices('\n').map(|(at, _)| body[..at].ends_with('\r')).collect();
        Self { text: body.replace("\r\n", "\n"), has_mark: body.len() < raw.len(), returns, bytes }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Whether [`SavedText::encode`] keeps this file's bytes. It does not for UTF-16.
    pub(crate) fn is_editable(&self) -> bool {
        !self.bytes.contains(&0) && self.encode(&self.text) == self.bytes
    }

    /// The bytes of the file once its text is `edited`.
    pub(crate) fn encode(&self, edited: &str) -> Vec<u8> {
        let mut bytes = Vec::from(if self.has_mark { BYTE_ORDER_MARK } else { "" });
        let mut returns = self.returns_for(edited).into_iter();
        for character in edited.chars() {
            match u32::from(character).checked_sub(STRAY_BYTES).map(u8::try_from) {
                Some(Ok(stray)) => bytes.push(stray),
                _ if character == '\n' && returns.next() == Some(true) => bytes.extend(b"\r\n"),
                _ => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        bytes
    }

    /// A line that stays keeps its end, and a new one ends as the line before it, or that it replaces.
    fn returns_for(&self, edited: &str) -> Vec<bool> {
        let mut last = self.returns.first().copied().unwrap_or(false);
        if edited == self.text {
            return self.returns.clone();
        } else if self.returns.iter().all(|&own| own == last) {
            return vec![last; edited.matches('\n').count()];
        }
        let patch =
            DiffOptions::new().set_context_len(self.text.len()).create_patch(&self.text, edited);
        let mut old = self.returns.iter().copied();
        let lines = patch.hunks().iter().flat_map(|hunk| hunk.lines()).filter_map(|line| {
            if !matches!(line, Line::Insert(_)) {
                last = old.next().unwrap_or(last);
            }
            (!matches!(line, Line::Delete(_))).then_some(last)
        });
        lines.collect()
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
    fn utf_16_is_not_editable() {
        assert!(!SavedText::new(b"\xFF\xFEa\0\r\0\n\0".to_vec()).is_editable());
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
