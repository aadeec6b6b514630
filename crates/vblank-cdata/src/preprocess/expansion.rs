//! Finding the uses of macros, and their arguments.

use super::stream::{Preprocessor, Token};
use crate::limits;
use crate::span::Span;
use crate::text::{Definition, Kind};
use crate::word::{self, Word};

/// A macro has passed a limit, described here, and all that is pending must be dropped.
pub(super) struct Runaway(pub String);

/// One use of a macro.
pub(super) struct Use<'d> {
    pub definition: &'d Definition,
    /// The number of the file that holds the definition.
    pub file: u32,
    pub site: Span,
    pub arguments: Vec<Vec<Token>>,
}

impl Preprocessor<'_> {
    /// The next token that is left once macros are expanded.
    #[inline]
    pub(crate) fn expanded(&mut self) -> Token {
        loop {
            let token = self.raw();
            match self.expand(token) {
                Ok(false) => return token,
                Ok(true) => {}
                Err(runaway) => self.abandon(runaway, token.site),
            }
        }
    }

    fn abandon(&mut self, Runaway(why): Runaway, site: Span) {
        self.pending.clear();
        self.active.clear();
        self.argument_depth = 0;
        if self.memory.macro_tokens > limits::UNIT_MACRO_TOKENS {
            let limit = limits::UNIT_MACRO_TOKENS;
            self.give_up(site, format!("macros have made more than {limit} tokens"));
        } else {
            self.report(site, format!("this macro runs away: {why}, which is the limit"));
        }
    }

    /// The operands of a directive, expanded, except for the names that `defined` asks about.
    pub(super) fn expand_line(&mut self, tokens: &[Token], line: Span) -> Vec<Token> {
        self.expand_alone(tokens, word::DEFINED).unwrap_or_else(|runaway| {
            self.abandon(runaway, line);
            Vec::new()
        })
    }

    /// Expands `tokens` as if nothing followed them. The name after `shield` stays as it is.
    pub(super) fn expand_alone(
        &mut self,
        tokens: &[Token],
        shield: Word,
    ) -> Result<Vec<Token>, Runaway> {
        self.argument_depth += 1;
        self.charge(tokens.len())?;
        self.pending.push(Token::end(Span::default()));
        self.pending.extend(tokens.iter().rev());
        let (mut expanded, mut shielded) = (Vec::with_capacity(tokens.len()), false);
        loop {
            let token = self.raw();
            if token.kind == Kind::End {
                self.argument_depth -= 1;
                return Ok(expanded);
            } else if shielded || !self.expand(token)? {
                shielded = if token.kind == Kind::Name { token.word == shield } else { shielded };
                expanded.push(token);
            }
        }
    }

    /// If `name` uses a macro, puts its expansion first in the stream and says so.
    #[inline]
    fn expand(&mut self, name: Token) -> Result<bool, Runaway> {
        if name.kind != Kind::Name || name.frozen {
            return Ok(false);
        }
        match self.memory.macros.get(&name.word) {
            Some(&id) => self.invoke(name, id.file, id.directive as usize),
            None => Ok(false),
        }
    }

    fn invoke(&mut self, name: Token, file: u32, directive: usize) -> Result<bool, Runaway> {
        let holder = self.memory.files[file as usize].clone();
        let Some(definition) = holder.definition(directive) else { return Ok(false) };
        let mut used = Use { definition, file, site: name.site, arguments: Vec::new() };
        if let Some(parameters) = &definition.parameters {
            let next = self.raw();
            if !next.is(b'(') {
                self.put_back(next);
                return Ok(false);
            }
            if let Err(flaw) = self.collect_arguments(&mut used, parameters.len()) {
                let message = format!("`{}` {flaw}", self.spelling(&name));
                self.report(used.site, message);
                return Ok(true);
            }
        }
        let tokens = self.substitute(&used)?;
        self.active.push((name.word, self.pending.len()));
        self.pending.extend(tokens.into_iter().rev());
        self.charge(1).map(|()| true)
    }

    fn collect_arguments(&mut self, used: &mut Use, wanted: usize) -> Result<(), String> {
        let variadic = used.definition.variadic;
        let (mut argument, mut parentheses, mut braces) = (Vec::<Token>::new(), 0, 0);
        loop {
            let token = self.raw();
            match token.kind {
                Kind::Mark(b')') if parentheses == 0 => {
                    used.site = used.site.to(token.site);
                    break;
                }
                Kind::Mark(b',')
                    if parentheses == 0 && !(variadic && used.arguments.len() + 1 >= wanted) =>
                {
                    used.arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                Kind::Mark(b'(') => parentheses += 1,
                Kind::Mark(b')') => parentheses -= 1,
                Kind::Mark(b'{') => braces += 1,
                Kind::Mark(b'}') => braces -= 1,
                _ => {}
            }
            // Stopping where the definition ends keeps one slip from spoiling the rest of the file.
            let definition_ends = token.is(b';') && braces < 0;
            if definition_ends || token.kind == Kind::End || argument.len() > limits::MACRO_TOKENS {
                self.put_back(token);
                self.pending.extend(argument.pop().filter(|last| last.is(b'}')));
                return Err("lacks its closing `)`".to_owned());
            }
            argument.push(token);
        }
        if wanted > 0 || !argument.is_empty() {
            used.arguments.push(argument);
        }
        if variadic && used.arguments.len() + 1 == wanted {
            used.arguments.push(Vec::new());
        }
        match used.arguments.len() {
            given if given == wanted => Ok(()),
            given if wanted == 1 => Err(format!("takes 1 argument, but is given {given}")),
            given => Err(format!("takes {wanted} arguments, but is given {given}")),
        }
    }

    /// Counts tokens against the limits.
    pub(super) fn charge(&mut self, tokens: usize) -> Result<(), Runaway> {
        self.produced += tokens;
        self.memory.macro_tokens += tokens;
        if self.active.len() + self.argument_depth > limits::MACRO_DEPTH {
            Err(Runaway(format!("it goes more than {} macros deep", limits::MACRO_DEPTH)))
        } else if self.produced > limits::MACRO_TOKENS
            || self.memory.macro_tokens > limits::UNIT_MACRO_TOKENS
        {
            Err(Runaway(format!("it makes more than {} tokens", limits::MACRO_TOKENS)))
        } else {
            Ok(())
        }
    }
}
