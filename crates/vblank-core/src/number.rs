//! Whole numbers as modders write them, in texts and in flags.

/// Reads `26`, `$1A` or `0x1A`, with or without a sign. `None` also if it does not fit `T`.
///
/// ```
/// use vblank_core::number::parse;
///
/// assert_eq!([parse("26"), parse("$1A"), parse("-0x1a"), parse("1A")], [Some(26), Some(26), Some(-26), None]);
/// assert_eq!(parse::<u8>("256"), None);
/// ```
pub fn parse<T: TryFrom<i128>>(word: &str) -> Option<T> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (digits, radix) = without_hex_prefix(unsigned).map_or((unsigned, 10), |hex| (hex, 16));
    let size =
        i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    T::try_from(if word.starts_with('-') { -size } else { size }).ok()
}

/// The digits of a word that starts with `$` or `0x`.
pub fn without_hex_prefix(word: &str) -> Option<&str> {
    ["$", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix))
}
