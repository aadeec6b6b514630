//! The lengths of names, labels and quotations at the start of a text.

/// Whether a byte can be part of a name or a number.
#[inline]
pub(super) fn is_name_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0_u8);
        while byte < 0x80 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

#[inline]
pub(crate) fn skip_space(text: &str) -> &str {
    text.trim_ascii_start()
}

#[inline]
pub(crate) fn name_length(text: &str) -> usize {
    text.bytes().position(|byte| !is_name_byte(byte)).unwrap_or(text.len())
}

/// The length of a name that may hold a macro's `\parameter`, `\@` and `\()`.
pub(super) fn template_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        length += name_length(&text[length..]);
        length += match text.as_bytes()[length..] {
            [b'\\', b'(', b')', ..] => 3,
            [b'\\', b'@', ..] => 2,
            [b'\\', ..] => 1,
            _ => return length,
        };
    }
}

/// The length of the label that starts `text`, up to its colon.
pub(crate) fn label_length(text: &str) -> Option<usize> {
    let length = template_length(text);
    let rest = skip_space(&text[length..]);
    (length > 0 && rest.starts_with(':')).then_some(text.len() - rest.len())
}

/// The length of the `"string"` or `'c'` that starts `text`. Either may lack its closing quote.
pub(crate) fn quoted_length(text: &str) -> usize {
    let is_string = text.starts_with('"');
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '"' if is_string => return at + 1,
            '\\' => drop(characters.next()),
            _ => {}
        }
        if !is_string {
            return characters
                .next()
                .map_or(text.len(), |(at, next)| at + usize::from(next == '\''));
        }
    }
    text.len()
}

/// `text` without the double quotes round it, if it has them.
pub(crate) fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text)
}
