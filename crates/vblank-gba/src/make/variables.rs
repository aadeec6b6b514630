//! Variables, and the expansion of text that refers to them.

use std::collections::HashMap;

/// References inside one another.
const MAX_DEPTH: usize = 32;

/// Text has grown too long or too deep, as when a variable refers to itself.
#[derive(Debug)]
pub(super) struct Runaway;

#[derive(Debug, Default)]
pub(super) struct Variables(HashMap<String, Variable>);

#[derive(Debug, Default)]
struct Variable {
    /// Expanded each time that it is used.
    text: String,
    /// Set with `:=`, so that whatever is added to it is expanded first too.
    is_simple: bool,
}

impl Variables {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|variable| variable.text.as_str())
    }

    pub(super) fn is_simple(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|variable| variable.is_simple)
    }

    pub(super) fn set(&mut self, name: &str, text: String, is_simple: bool) {
        self.0.insert(name.to_owned(), Variable { text, is_simple });
    }

    pub(super) fn append(&mut self, name: &str, text: &str) {
        self.0.entry(name.to_owned()).or_default().text.extend([" ", text]);
    }

    /// `text` with its references replaced. `locals` hide variables, and each byte costs `fuel`.
    pub(super) fn expand(
        &self,
        text: &str,
        locals: Vec<(String, String)>,
        fuel: &mut usize,
    ) -> Result<String, Runaway> {
        Expansion { variables: self, locals, fuel, depth: 0 }.text(text)
    }
}

struct Expansion<'a> {
    variables: &'a Variables,
    locals: Vec<(String, String)>,
    fuel: &'a mut usize,
    depth: usize,
}

impl Expansion<'_> {
    fn spend(&mut self, bytes: usize) -> Result<(), Runaway> {
        *self.fuel = self.fuel.checked_sub(bytes + 1).ok_or(Runaway)?;
        if self.depth > MAX_DEPTH { Err(Runaway) } else { Ok(()) }
    }

    fn text(&mut self, mut text: &str) -> Result<String, Runaway> {
        self.spend(text.len())?;
        self.depth += 1;
        let mut expanded = String::new();
        while let Some((before, after)) = text.split_once('$') {
            let reference;
            (reference, text) = match after.strip_prefix(['(', '{']) {
                Some(inside) => split_outside(inside, &[')', '}']).unwrap_or((inside, "")),
                None => after.split_at(after.ceil_char_boundary(1)),
            };
            expanded += before;
            expanded += &if reference == "$" { "$".to_owned() } else { self.reference(reference)? };
        }
        self.depth -= 1;
        Ok(expanded + text)
    }

    fn reference(&mut self, reference: &str) -> Result<String, Runaway> {
        if let Some((name, change)) = split_outside(reference, &[':'])
            && !name.contains(' ')
            && let Some((from, to)) = split_outside(change, &['='])
        {
            let stem = if from.contains('%') { "" } else { "%" };
            return self.function("patsubst", &format!("{stem}{from},{stem}{to},$({name})"));
        }
        if let Some((function, arguments)) = split_outside(reference, &[' ', '\t']) {
            return self.function(function, arguments);
        }
        let name = self.text(reference)?;
        self.spend(self.locals.len())?;
        let local =
            self.locals.iter().rfind(|(local, _)| *local == name).map(|(_, text)| text.clone());
        self.text(local.as_deref().or(self.variables.get(&name)).unwrap_or_default())
    }

    /// Functions that only rearrange words are understood. Any other gives nothing.
    fn function(&mut self, name: &str, arguments: &str) -> Result<String, Runaway> {
        let (first, rest) = split_outside(arguments, &[',']).unwrap_or((arguments, ""));
        let (second, third) = split_outside(rest, &[',']).unwrap_or((rest, ""));
        let (from, to, words) = match name {
            "strip" => return Ok(self.text(arguments)?.trim().to_owned()),
            "foreach" => return self.for_each(first, second, third),
            "patsubst" => (self.text(first)?, self.text(second)?, third),
            "addprefix" => ("%".to_owned(), self.text(first)? + "%", rest),
            "addsuffix" => ("%".to_owned(), format!("%{}", self.text(first)?), rest),
            _ => return Ok(String::new()),
        };
        let mut changed = Vec::new();
        for word in self.text(words)?.split_whitespace() {
            self.spend(to.len())?;
            changed.push(substitute(from.trim(), to.trim(), word));
        }
        Ok(changed.join(" "))
    }

    fn for_each(&mut self, name: &str, words: &str, body: &str) -> Result<String, Runaway> {
        let mut results = Vec::new();
        for word in self.text(words)?.split_whitespace() {
            self.locals.push((name.trim().to_owned(), word.to_owned()));
            results.push(self.text(body)?);
            self.locals.pop();
        }
        Ok(results.join(" "))
    }
}

/// `to` with its `%` standing for what the `%` of `from` matches in `word`; else `word` itself.
pub(super) fn substitute(from: &str, to: &str, word: &str) -> String {
    let stem = match from.split_once('%') {
        Some((head, tail)) => word.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail)),
        None => (from == word).then_some(""),
    };
    stem.map_or_else(|| word.to_owned(), |stem| to.replacen('%', stem, 1))
}

/// Splits at the first of `marks` that no bracket encloses.
pub(super) fn split_outside<'t>(text: &'t str, marks: &[char]) -> Option<(&'t str, &'t str)> {
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        match character {
            _ if depth == 0 && marks.contains(&character) => {
                return Some((&text[..at], &text[at + 1..]));
            }
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
