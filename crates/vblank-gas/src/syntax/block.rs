//! A text split into statements, with each opening directive paired with its end.

use std::ops::Range;

use super::directive::Directive;
use super::words::{label_length, quoted_length, skip_space, template_length};

/// The statements of a script, or of text that a macro made.
#[derive(Debug, Default)]
pub(crate) struct Block {
    text: String,
    pub items: Vec<Item>,
}

/// A label, or one statement.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub kind: Kind,
    /// Its line in the joined text.
    pub line: u32,
    /// Whether it has a backslash, so that a macro's arguments may go into it.
    pub is_template: bool,
    /// The next part of its construct: `.endm` for `.macro`, `.else` for `.if`, and so on.
    /// An end has its own index. It is `None` where the parts do not pair up.
    pub partner: Option<u32>,
    name: Range<u32>,
    operands: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Label {
        is_global: bool,
    },
    Directive(Directive),
    /// `name = value`.
    Assignment,
    Call,
    /// Its first word comes from a macro's argument.
    Unknown,
}

impl Block {
    /// The statements of `lines`, each with its number.
    pub(crate) fn parse<'a>(lines: impl Iterator<Item = (u32, &'a str)>) -> Self {
        let mut block = Self::default();
        for (number, line) in lines {
            // What the C preprocessor leaves after a `#` is a comment.
            let mut rest = if skip_space(line).starts_with('#') { "" } else { line };
            while !rest.is_empty() {
                rest = block.push_item(number, skip_space(rest));
            }
        }
        block.pair_up();
        block
    }

    pub(crate) fn name(&self, item: &Item) -> &str {
        &self.text[item.name.start as usize..item.name.end as usize]
    }

    pub(crate) fn operands(&self, item: &Item) -> &str {
        &self.text[item.operands.start as usize..item.operands.end as usize]
    }

    /// All of an item, in a form that parses to it again.
    pub(crate) fn whole(&self, item: &Item) -> &str {
        &self.text[item.name.start as usize..item.operands.end as usize]
    }

    /// Takes one item from the start of `text`, and gives the rest.
    fn push_item<'a>(&mut self, line: u32, text: &'a str) -> &'a str {
        let name = &text[..template_length(text)];
        let (kind, whole, rest) = if let Some(length) = label_length(text) {
            let is_global = text[length..].starts_with("::");
            let (whole, rest) = text.split_at(length + 1 + usize::from(is_global));
            (Kind::Label { is_global }, whole, rest)
        } else {
            let (whole, rest) = split_statement(text);
            (Kind::of(name, skip_space(&whole[name.len()..])), whole, rest)
        };
        if !whole.is_empty() {
            let start = self.text.len() as u32;
            self.text.push_str(whole);
            let end = self.text.len() as u32;
            let operands = skip_space(&whole[name.len()..]);
            self.items.push(Item {
                kind,
                line,
                is_template: whole.as_bytes().contains(&b'\\'),
                partner: None,
                name: start..start + name.len() as u32,
                operands: end - operands.len() as u32..end,
            });
        }
        rest
    }

    /// An end closes the nearest construct of its kind, and any that are still open inside that one
    /// stay unpaired. So a missing end costs one statement, and not the rest of the script.
    fn pair_up(&mut self) {
        use Directive::{Else, ElseIf, EndIf, EndMacro, EndRepeat, If, Macro, Repeat};
        // The parts seen so far of each open macro, repeat and conditional.
        let mut open: [Vec<Vec<usize>>; 3] = Default::default();
        for index in 0..self.items.len() {
            let Kind::Directive(directive) = self.items[index].kind else { continue };
            let family = match directive {
                Macro | EndMacro => 0,
                Repeat(_) | EndRepeat => 1,
                If(_) | ElseIf | Else | EndIf => 2,
                _ => continue,
            };
            if matches!(directive, Macro | Repeat(_) | If(_)) {
                open[family].push(vec![index]);
                continue;
            }
            // Nothing in a macro's body can close what was opened outside it.
            let in_macro = open[0].last().map_or(0, |parts| parts[0]);
            let Some(parts) = open[family].last_mut().filter(|parts| parts[0] >= in_macro) else {
                continue;
            };
            let (start, last) = (parts[0], parts[parts.len() - 1]);
            if directive == EndIf || self.items[last].kind != Kind::Directive(Else) {
                parts.push(index);
            }
            if !matches!(directive, ElseIf | Else) {
                for (&part, &next) in parts.iter().zip(parts[1..].iter().chain([&index])) {
                    self.items[part].partner = Some(next as u32);
                }
                for constructs in &mut open {
                    constructs.truncate(constructs.partition_point(|parts| parts[0] < start));
                }
            }
        }
    }
}

impl Kind {
    fn of(name: &str, operands: &str) -> Self {
        let directive =
            || Directive::named(name).or_else(|| Directive::named(&name.to_ascii_lowercase()));
        if name.contains('\\') {
            Self::Unknown
        } else if !name.is_empty() && operands.starts_with('=') {
            Self::Assignment
        } else {
            name.starts_with('.').then(directive).flatten().map_or(Self::Call, Self::Directive)
        }
    }
}

/// The text before the first `;` that is not quoted, and the text after it.
fn split_statement(text: &str) -> (&str, &str) {
    let mut at = 0;
    while let Some(found) = memchr::memchr3(b';', b'"', b'\'', &text.as_bytes()[at..]) {
        at += found;
        if text[at..].starts_with(';') {
            return (text[..at].trim_ascii_end(), &text[at + 1..]);
        }
        at += quoted_length(&text[at..]);
    }
    (text.trim_ascii_end(), "")
}
