//! One line of help for each word of a text.

use super::keywords::KEYWORDS;
use super::operands::syntax;
use crate::format::{Opcode, Special};

/// One line of help for a keyword, a command or a special.
pub(crate) fn help(word: &str) -> Option<String> {
    let keyword = KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word));
    let code = word.replace('/', "");
    let opcode = Opcode::named(word).or_else(|| Opcode::find(u16::from_str_radix(&code, 16).ok()?));
    keyword
        .map(|(_, help)| (*help).to_owned())
        .or_else(|| {
            opcode.map(|opcode| format!("`{}` ({opcode}): {}", syntax(opcode), opcode.help))
        })
        .or_else(|| {
            Special::named(word)
                .map(|special| format!("Special ${:02X}: {}", special.code, special.help))
        })
}
