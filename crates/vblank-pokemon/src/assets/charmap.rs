//! `charmap.txt`, which gives the bytes of each character and `{NAME}` in the game's strings.

use std::collections::HashMap;

/// The bytes of each key as a string spells it: `A`, `\n` or, for a constant, `{PLAYER`.
pub(super) struct Charmap(HashMap<String, Vec<u8>>);

impl Charmap {
    /// A line that is no mapping is passed over: the string that needs it gets the error.
    pub(super) fn parse(text: &str) -> Self {
        Self(text.lines().filter_map(mapping).collect())
    }

    /// The bytes of a string as it is written between its quotes, without a terminator.
    pub(super) fn encode(&self, mut written: &str) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        while let Some(first) = written.chars().next() {
            if first == '{' {
                let (inside, rest) =
                    written[1..].split_once('}').ok_or("a `{` in this string is never closed")?;
                for word in inside.split_whitespace() {
                    bytes.extend(self.constant(word)?);
                }
                written = rest;
            } else {
                let length = written
                    .chars()
                    .take(if first == '\\' { 2 } else { 1 })
                    .map(char::len_utf8)
                    .sum();
                let (character, rest) = written.split_at(length);
                let known = self.0.get(unescaped(character));
                bytes.extend(known.ok_or_else(|| format!("`{character}` is not in charmap.txt"))?);
                written = rest;
            }
        }
        Ok(bytes)
    }

    fn constant(&self, word: &str) -> Result<Vec<u8>, String> {
        let known = self.0.get(&format!("{{{word}")).cloned().or_else(|| number(word));
        known.ok_or_else(|| format!("`{word}` is not in charmap.txt"))
    }
}

fn mapping(line: &str) -> Option<(String, Vec<u8>)> {
    let line = line.trim_start();
    let (key, rest) = match line.strip_prefix('\'') {
        Some(quoted) => {
            let length = quoted
                .chars()
                .take(if quoted.starts_with('\\') { 2 } else { 1 })
                .map(char::len_utf8)
                .sum();
            let (character, rest) = quoted.split_at(length);
            (unescaped(character).to_owned(), rest.split_once('=')?.1)
        }
        None => line.split_once('=').map(|(name, rest)| (format!("{{{}", name.trim()), rest))?,
    };
    let bytes =
        rest.split('@').next()?.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).ok());
    Some((key, bytes.collect::<Option<_>>()?))
}

/// A quote or a backslash is the same character with a backslash before it.
fn unescaped(character: &str) -> &str {
    character.strip_prefix('\\').filter(|own| ["'", "\"", "\\"].contains(own)).unwrap_or(character)
}

/// A number in braces. Its width is that of its hex digits, its `H` or `W`, or else its value.
fn number(word: &str) -> Option<Vec<u8>> {
    let (value, width) = if let Some(digits) = word.strip_prefix("0x") {
        (u32::from_str_radix(digits, 16).ok()?, digits.len().div_ceil(2))
    } else {
        let value: u32 = word.trim_end_matches(['H', 'W']).parse().ok()?;
        match word.as_bytes().last()? {
            b'W' => (value, 4),
            _ if value > 0xFFFF => (value, 4),
            b'H' => (value, 2),
            _ => (value, if value > 0xFF { 2 } else { 1 }),
        }
    };
    value.to_le_bytes().get(..width).map(<[u8]>::to_vec)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Charmap;

    const MAP: &str =
        "'A' = 01\n'=' = 02 @ equals\n'\\'' = 03\n'\\n' = FE\n'é' = 04\n@ a = b\nCOLOR = FC 01\n";

    #[test]
    fn characters_escapes_constants_and_numbers_have_their_bytes() {
        let bytes = Charmap::parse(MAP).encode("A='\\né{COLOR 5}{0x0102}{3H}");
        assert_eq!(bytes.unwrap(), [1, 2, 3, 0xFE, 4, 0xFC, 1, 5, 2, 1, 3, 0]);
    }

    #[test]
    fn what_is_not_mapped_is_named() {
        assert_eq!(Charmap::parse(MAP).encode("AB").unwrap_err(), "`B` is not in charmap.txt");
        assert_eq!(Charmap::parse(MAP).encode("{RED}").unwrap_err(), "`RED` is not in charmap.txt");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn later_lines_do_not_disturb_a_mapping(junk in "['\\\\={}é@0-9xH \n]{0,40}") {
            let charmap = Charmap::parse(&format!("{MAP}{junk}"));
            _ = charmap.encode(&junk);
            prop_assert_eq!(charmap.encode("A{COLOR}"), Ok(vec![1, 0xFC, 1]));
        }
    }
}
