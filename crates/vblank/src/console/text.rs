//! Users' text on a terminal.

/// `text` with each control character but the line end made visible, so that none steers the terminal.
pub(super) fn printable(text: &str) -> String {
    let picture = |letter: char| match letter {
        '\n' => letter,
        '\t' => ' ',
        // Unicode's "control pictures" are in the order of the codes.
        '\0'..' ' => {
            char::from_u32(0x2400 + u32::from(letter)).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(picture).collect()
}
