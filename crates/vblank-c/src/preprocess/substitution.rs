//! Putting a macro's arguments into its body.

use super::expansion::{Runaway, Use};
use super::stream::Preprocessor;
use super::token::Token;
use crate::limits;
use crate::span::Span;
use crate::text::{Kind, Lexeme};
use crate::word::{self, Word};

/// The result of a use, as it grows.
struct Output {
    tokens: Vec<Token>,
    /// Each argument is expanded at most once, and only if the body needs it so.
    expanded: Vec<Option<Vec<Token>>>,
}

impl Preprocessor<'_> {
    pub(super) fn substitute(&mut self, used: &Use) -> Result<Vec<Token>, Runaway> {
        let body = &used.definition.body;
        let expanded = vec![None; used.arguments.len()];
        let mut output = Output { tokens: Vec::with_capacity(body.len()), expanded };
        self.fill(used, body, &mut output, true)?;
        Ok(output.tokens)
    }

    fn fill(
        &mut self,
        used: &Use,
        mut body: &[Lexeme],
        output: &mut Output,
        outermost: bool,
    ) -> Result<(), Runaway> {
        let Use { definition, arguments, site, .. } = used;
        let variadic = arguments.len().checked_sub(1).filter(|_| definition.variadic);
        // Where the run of operands that `##` joins began; all of them may be empty.
        let (mut run, mut pasting) = (output.tokens.len(), false);
        while let Some(lexeme) = body.split_off_first() {
            if lexeme.kind == Kind::Paste {
                pasting = true;
                continue;
            }
            let start = output.tokens.len();
            run = if pasting { run } else { start };
            let next_parameter = || body.first().and_then(|next| definition.parameter(next));
            if let Some(index) = definition.parameter(lexeme) {
                let as_written =
                    pasting || body.first().is_some_and(|next| next.kind == Kind::Paste);
                if pasting
                    && Some(index) == variadic
                    && start > run
                    && output.tokens[start - 1].is(b',')
                {
                    // GCC's `, ## __VA_ARGS__` pastes nothing, and drops the comma if nothing follows.
                    output.tokens.truncate(start - usize::from(arguments[index].is_empty()));
                    pasting = false;
                }
                if as_written {
                    output.tokens.extend(&arguments[index]);
                } else {
                    self.expand_argument(used, index, output)?;
                    output.tokens.extend(output.expanded[index].iter().flatten());
                }
            } else if lexeme.kind == Kind::Punct(b'#')
                && let Some(index) = next_parameter()
            {
                body = &body[1..];
                output.tokens.extend(self.quote(&arguments[index], *site)?);
            } else if lexeme.word == word::VA_OPT
                && outermost
                && let Some(index) = variadic
            {
                let optional = split_off_parenthesized(&mut body);
                self.expand_argument(used, index, output)?;
                if output.expanded[index].as_ref().is_some_and(|tokens| !tokens.is_empty()) {
                    self.fill(used, optional, output, false)?;
                }
            } else {
                output.tokens.push(Token { site: *site, ..Token::of(*lexeme, used.file) });
            }
            if let Some(first) = output.tokens.get_mut(start) {
                first.spaced = lexeme.spaced;
            }
            self.charge(output.tokens.len().saturating_sub(start).max(1))?;
            if std::mem::take(&mut pasting) && run < start && start < output.tokens.len() {
                self.paste(&mut output.tokens, start, *site)?;
            }
        }
        Ok(())
    }

    fn expand_argument(
        &mut self,
        used: &Use,
        index: usize,
        output: &mut Output,
    ) -> Result<(), Runaway> {
        if output.expanded[index].is_none() {
            output.expanded[index] =
                Some(self.expand_alone(&used.arguments[index], Word::default())?);
        }
        Ok(())
    }

    /// Joins the token at `right` to the one before it, if together they spell one token.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize, site: Span) -> Result<(), Runaway> {
        let text = [right - 1, right].map(|index| self.memory.spelling(&tokens[index])).concat();
        if let Some(token) = self.make_within_limits(&text, site)? {
            tokens[right - 1] = Token { spaced: tokens[right - 1].spaced, ..token };
            tokens.remove(right);
        }
        Ok(())
    }

    fn quote(&mut self, tokens: &[Token], site: Span) -> Result<Option<Token>, Runaway> {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            text.extend((index > 0 && token.spaced).then_some(' '));
            let spelling = self.memory.spelling(token);
            match token.kind {
                Kind::String | Kind::Character => {
                    text += &spelling.replace('\\', "\\\\").replace('"', "\\\"");
                }
                _ => text += &spelling,
            }
            if text.len() > limits::MAX_TOKEN_BYTES {
                break;
            }
        }
        self.make_within_limits(&format!("\"{text}\""), site)
    }

    fn make_within_limits(&mut self, text: &str, site: Span) -> Result<Option<Token>, Runaway> {
        self.charge(text.len() / 4)?;
        if text.len() > limits::MAX_TOKEN_BYTES {
            return Err(Runaway(format!(
                "it makes a token of over {} bytes",
                limits::MAX_TOKEN_BYTES
            )));
        }
        Ok(self.make(text, site))
    }
}

/// Takes `( … )` off the front of `body`, and gives what is inside.
fn split_off_parenthesized<'b>(body: &mut &'b [Lexeme]) -> &'b [Lexeme] {
    let mut depth = 0;
    let close = body.iter().position(|lexeme| {
        depth += i32::from(lexeme.kind == Kind::Punct(b'('))
            - i32::from(lexeme.kind == Kind::Punct(b')'));
        depth <= 0
    });
    let group = body.split_off(..close.map_or(body.len(), |close| close + 1)).unwrap_or_default();
    group.get(1..group.len().saturating_sub(1)).unwrap_or_default()
}
