//! Finding the uses of macros, and their arguments.

use super::stream::Preprocessor;
use super::token::Token;
use crate::limits;
use crate::span::Span;
use crate::text::{Kind, Macro};
use crate::word::{self, Word};

/// A macro has passed a limit, described here, and all that is pending must be dropped.
pub(super) struct Runaway(pub String);

/// One use of a macro.
pub(super) struct Use<'d> {
    pub definition: &'d Macro,
    /// The number of the file that holds the definition.
    pub file: u32,
    pub site: Span,
    pub arguments: Vec<Vec<Token>>,
}

/// Whether the preprocessor itself works out what this name stands for.
#[inline]
pub(crate) fn is_dynamic_macro(word: Word) -> bool {
    matches!(word, word::LINE | word::FILE | word::COUNTER | word::HAS_INCLUDE)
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
        if self.memory.macro_tokens > limits::MAX_UNIT_MACRO_TOKENS {
            let limit = limits::MAX_UNIT_MACRO_TOKENS;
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

    /// Expands `tokens` as if nothing followed them. The name after `exempting` stays as it is.
    pub(super) fn expand_alone(
        &mut self,
        tokens: &[Token],
        exempting: Word,
    ) -> Result<Vec<Token>, Runaway> {
        self.argument_depth += 1;
        self.charge(tokens.len())?;
        self.pending.push(Token::end(Span::default()));
        self.pending.extend(tokens.iter().rev());
        let (mut expanded, mut is_exempt) = (Vec::with_capacity(tokens.len()), false);
        loop {
            let token = self.raw();
            if token.kind == Kind::End {
                self.argument_depth -= 1;
                return Ok(expanded);
            } else if is_exempt || !self.expand(token)? {
                is_exempt =
                    if token.kind == Kind::Name { token.word == exempting } else { is_exempt };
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
        if let Some(consulted) = &mut self.consulted {
            consulted.insert(name.word, ());
        }
        match self.memory.macros.get(name.word, self.clock) {
            Some(id) => self.invoke(name, id.file, id.directive as usize),
            None if is_dynamic_macro(name.word) => Ok(self.expand_dynamic(name)),
            None => Ok(false),
        }
    }

    #[cold]
    fn expand_dynamic(&mut self, name: Token) -> bool {
        let location = self.memory.locate(name.site);
        let text = match name.word {
            word::LINE => location.line().unwrap_or(0).to_string(),
            word::FILE => format!("{:?}", location.file.display().to_string()),
            word::COUNTER => {
                self.memory.counter += 1;
                (self.memory.counter - 1).to_string()
            }
            _ => return false,
        };
        self.memory.has_used_position = true;
        let token = self.make(&text, name.site).map(|token| Token { spaced: name.spaced, ..token });
        self.pending.extend(token);
        true
    }

    fn invoke(&mut self, name: Token, file: u32, directive: usize) -> Result<bool, Runaway> {
        let holder = self.memory.file(file).clone();
        let Some(definition) = holder.definition(directive) else { return Ok(false) };
        let mut used = Use { definition, file, site: name.site, arguments: Vec::new() };
        if let Some(parameters) = &definition.parameters {
            let next = self.raw();
            if !next.is(b'(') {
                self.put_back(next);
                return Ok(false);
            }
            if let Err(error) = self.collect_arguments(&mut used, parameters.len()) {
                let message = format!("`{}` {error}", self.memory.spelling(&name));
                self.report(used.site, message);
                return Ok(true);
            }
        }
        let mut tokens = self.substitute(&used)?;
        if let Some(first) = tokens.first_mut() {
            first.spaced = name.spaced;
        }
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
                Kind::Punct(b')') if parentheses == 0 => {
                    used.site = used.site.to(token.site);
                    break;
                }
                Kind::Punct(b',')
                    if parentheses == 0 && !(variadic && used.arguments.len() + 1 >= wanted) =>
                {
                    used.arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                Kind::Punct(b'(') => parentheses += 1,
                Kind::Punct(b')') => parentheses -= 1,
                Kind::Punct(b'{') => braces += 1,
                Kind::Punct(b'}') => braces -= 1,
                _ => {}
            }
            // Stopping where the definition ends keeps one mistake from spoiling the rest of the file.
            let definition_ends = token.is(b';') && braces < 0;
            if definition_ends
                || token.kind == Kind::End
                || argument.len() > limits::MAX_MACRO_TOKENS
            {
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
        if self.active.len() + self.argument_depth > limits::MAX_MACRO_DEPTH {
            Err(Runaway(format!("it goes more than {} macros deep", limits::MAX_MACRO_DEPTH)))
        } else if self.produced > limits::MAX_MACRO_TOKENS
            || self.memory.macro_tokens > limits::MAX_UNIT_MACRO_TOKENS
        {
            Err(Runaway(format!("it makes more than {} tokens", limits::MAX_MACRO_TOKENS)))
        } else {
            Ok(())
        }
    }
}
