//! The preprocessor over assembly text.

use std::path::Path;
use std::sync::Arc;

use vblank_core::Location;
use vblank_files::Text;

use crate::assets::NoAssets;
use crate::library::Library;
use crate::parse::Parser;
use crate::preprocess::{NO_SUCH_DIRECTIVE, Preprocessor, Token};
use crate::text::{File, Kind, in_name};
use crate::unit::{SourceMap, Unit};

/// Assembly whose macros have been expanded.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Assembly {
    /// Line N is line N of the input. Directives and skipped branches leave blank lines, and each
    /// run of white space is one space.
    pub text: String,
    /// The enumerators of the included headers, in source order.
    pub enumerators: Vec<(String, i64)>,
    /// What the preprocessor has found wrong.
    pub problems: Vec<(Location, String)>,
    /// The headers that were read.
    pub files: Vec<Arc<Path>>,
}

/// An [`Assembly`] with what it was made from.
pub(crate) struct Preprocessed {
    pub input: Arc<File>,
    pub map: SourceMap,
    pub assembly: Assembly,
}

pub(crate) fn preprocess(text: Text, defines: Text, library: &Library) -> Preprocessed {
    let mut unit = Unit::default();
    unit.read(library, &NoAssets, |source| _ = source.enter(Arc::new(File::new(defines)), 0));
    let file = Arc::new(File::new(text));
    let mut source = Preprocessor::new(&mut unit.memory, Some(library));
    let own = source.enter(file.clone(), 0);
    let (mut output, mut header_tokens, mut macro_end) = (Output::default(), Vec::new(), 0);
    while let token = source.expanded()
        && token.kind != Kind::End
    {
        if token.site.file == own {
            // A macro's arguments stay on its line, wherever they are written.
            if token.site.start >= macro_end {
                output.go_to(file.text(), token.site.start as usize);
            }
            macro_end = macro_end.max(token.site.end);
            output.write(&token, &source.memory.spelling(&token));
        } else {
            header_tokens.push(Token { frozen: true, ..token });
        }
    }
    output.go_to(file.text(), file.text().len());
    let mut problems = std::mem::take(&mut source.problems);
    // To an assembler, a line that starts with `#` and no directive is a comment.
    problems.retain(|problem| problem.span.file != own || problem.message != NO_SUCH_DIRECTIVE);
    source.enter_tokens(header_tokens);
    Parser::new(source, &mut unit.scope, &NoAssets).declarations();
    let assembly = Assembly {
        text: output.text,
        enumerators: unit
            .enumerators()
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect(),
        problems: problems
            .into_iter()
            .map(|problem| (unit.locate(problem.span), problem.message))
            .collect(),
        files: unit.source_map().paths().skip(own as usize + 1).cloned().collect(),
    };
    Preprocessed { input: file, map: unit.source_map(), assembly }
}

#[derive(Default)]
struct Output {
    text: String,
    /// How far into the input its line breaks have been copied.
    at: usize,
    /// Where the spelling of the last token ends.
    last_end: u32,
}

impl Output {
    fn go_to(&mut self, input: &str, at: usize) {
        if at > self.at {
            let breaks = input.as_bytes()[self.at..at].iter().filter(|&&byte| byte == b'\n');
            self.text.extend(breaks.map(|_| '\n'));
            self.at = at;
        }
    }

    fn write(&mut self, token: &Token, spelling: &str) {
        // Two words that a macro has put side by side must stay two.
        let would_join = token.spelling.start != self.last_end
            && self.text.bytes().next_back().is_some_and(in_name)
            && spelling.bytes().next().is_some_and(in_name);
        if token.spaced && !self.text.ends_with('\n') || would_join {
            self.text.push(' ');
        }
        self.text.push_str(spelling);
        self.last_end = token.spelling.end;
    }
}
