//! The preprocessor over assembly text.

use std::path::Path;
use std::sync::Arc;

use vblank_core::Location;
use vblank_files::Text;

use crate::assets::NoAssets;
use crate::library::Library;
use crate::parse::Parser;
use crate::preprocess::{Clock, Memory, NO_SUCH_DIRECTIVE, Preprocessor, Token};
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
    /// The macros, with their history.
    memory: Arc<Memory>,
    /// In order. The last is at the end of the text.
    restarts: Vec<Restart>,
}

/// The start of a line from which preprocessing could go on with nothing but the macros.
#[derive(Clone, Copy)]
struct Restart {
    input: usize,
    output: usize,
    clock: Clock,
}

impl Preprocessed {
    /// The result for a new version of the input, for which only the changed lines are read.
    /// `None` unless the edit is clear of directives and mistakes.
    pub(crate) fn edited(&self, text: &Text) -> Option<Self> {
        let (old, new) = (self.input.text(), text.as_str());
        let is_same = |(a, b): &(u8, u8)| a == b;
        let prefix = old.bytes().zip(new.bytes()).take_while(is_same).count();
        let suffix = old.bytes().rev().zip(new.bytes().rev()).take_while(is_same).count();
        let suffix = suffix.min(old.len().min(new.len()) - prefix);
        // The lines at both restarts are as they were, so no macro can reach across them.
        let first = self.restarts.partition_point(|it| it.input <= prefix).checked_sub(2)?;
        let last = self.restarts.partition_point(|it| it.input <= old.len() - suffix);
        let last = last.min(self.restarts.len() - 1);
        let (start, end) = (self.restarts[first], self.restarts[last]);

        let lines = &new[start.input..new.len() - (old.len() - end.input)];
        let file = Arc::new(File::new(Text::new(self.input.path(), lines)));
        let mut memory = Memory::clone(&self.memory);
        let mut source = Preprocessor::new(&mut memory, None);
        let own = source.enter(file.clone(), 0);
        source.clock = start.clock;
        if start.clock != end.clock || !file.directives().is_empty() || lines.contains('\\') {
            return None;
        }
        let (middle, _) = expand(&mut source, &file, own);
        let has_problems = !(source.problems.is_empty() && self.assembly.problems.is_empty());
        if has_problems || memory.has_used_position {
            return None;
        }

        let output = &self.assembly.text;
        let text_out = [&output[..start.output], &middle.text, &output[end.output..]].concat();
        let inside = middle.restarts.iter().map(|it| Restart {
            input: start.input + it.input,
            output: start.output + it.output,
            ..*it
        });
        let after = self.restarts[last..].iter().map(|it| Restart {
            input: it.input + new.len() - old.len(),
            output: it.output + text_out.len() - output.len(),
            ..*it
        });
        Some(Self {
            input: Arc::new(File::new(text.clone())),
            map: self.map.clone(),
            memory: self.memory.clone(),
            restarts: self.restarts[..first].iter().copied().chain(inside).chain(after).collect(),
            assembly: Assembly { text: text_out, ..self.assembly.clone() },
        })
    }
}

/// Expands `file`, which `source` has entered as number `own`. The tokens of its headers are kept apart.
fn expand(source: &mut Preprocessor, file: &File, own: u32) -> (Output, Vec<Token>) {
    let (mut output, mut header_tokens, mut macro_end) = (Output::default(), Vec::new(), 0);
    while let token = source.expanded()
        && token.kind != Kind::End
    {
        if token.site.file != own {
            header_tokens.push(Token { frozen: true, ..token });
            continue;
        }
        // A macro's arguments stay on its line, wherever they are written.
        if token.site.start >= macro_end
            && let Some(input) = output.go_to(file.text(), token.site.start as usize)
            && source.is_plain(&token)
            && file.text()[input..token.site.start as usize].trim_ascii().is_empty()
        {
            let restart = Restart { input, output: output.text.len(), clock: source.clock };
            output.restarts.push(restart);
        }
        macro_end = macro_end.max(token.site.end);
        output.write(&token, &source.memory.spelling(&token));
    }
    output.go_to(file.text(), file.text().len());
    (output, header_tokens)
}

pub(crate) fn preprocess(text: Text, defines: Text, library: &Library) -> Preprocessed {
    let mut unit = Unit::default();
    unit.read(library, &NoAssets, |source| _ = source.enter(Arc::new(File::new(defines)), 0));

    let file = Arc::new(File::new(text));
    let mut source = Preprocessor::new(&mut unit.memory, Some(library));
    let own = source.enter(file.clone(), 0);
    let (mut output, header_tokens) = expand(&mut source, &file, own);
    let end = Restart { input: file.text().len(), output: output.text.len(), clock: source.clock };
    output.restarts.push(end);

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
    let map = unit.source_map();
    unit.memory.share();
    Preprocessed {
        input: file,
        map,
        assembly,
        memory: Arc::new(unit.memory),
        restarts: output.restarts,
    }
}

#[derive(Default)]
struct Output {
    text: String,
    /// How far into the input its line breaks have been copied.
    at: usize,
    /// Where the spelling of the last token ends.
    last_end: u32,
    restarts: Vec<Restart>,
}

impl Output {
    /// Copies the line breaks before `at`. If there are any, it gives the start of its line.
    fn go_to(&mut self, input: &str, at: usize) -> Option<usize> {
        let mut line_start = None;
        for offset in (self.at..at).filter(|&offset| input.as_bytes()[offset] == b'\n') {
            self.text.push('\n');
            line_start = Some(offset + 1);
        }
        self.at = self.at.max(at);
        line_start
    }

    fn write(&mut self, token: &Token, spelling: &str) {
        // Two words that a macro has put side by side must stay two.
        let would_join = token.spelling.start != self.last_end
            && self.text.bytes().next_back().is_some_and(in_name)
            && spelling.bytes().next().is_some_and(in_name);
        let starts_line = self.text.is_empty() || self.text.ends_with('\n');
        if token.spaced && !starts_line || would_join {
            self.text.push(' ');
        }
        self.text.push_str(spelling);
        self.last_end = token.spelling.end;
    }
}
