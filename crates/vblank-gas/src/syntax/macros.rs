//! A macro's parameters, the arguments of a call, and pasting those into its body.

use std::fmt::Write;

use super::words::{is_name_byte, name_length, quoted_length, skip_space, unquoted};
use crate::limits::MAX_PARAMETERS;

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameter {
    pub name: String,
    pub default: String,
    pub is_required: bool,
    /// Whether it takes the rest of the line.
    pub is_vararg: bool,
}

/// The parameters of a `.macro`, from the text after its name.
pub(crate) fn parameters(text: &str) -> Result<Vec<Parameter>, String> {
    let mut parameters: Vec<Parameter> = Vec::new();
    let mut rest = skip_comma(text);
    while !rest.is_empty() {
        let name;
        (name, rest) = split_name(rest);
        if name.is_empty() || parameters.last().is_some_and(|last| last.is_vararg) {
            return Err(format!("expected the end of the parameters at `{name}{rest}`"));
        } else if parameters.len() == MAX_PARAMETERS {
            return Err(format!("the limit for a macro is {MAX_PARAMETERS} parameters"));
        } else if parameters.iter().any(|earlier| earlier.name == name) {
            return Err(format!("there are two parameters named `{name}`"));
        }
        let mut parameter = Parameter { name: name.to_owned(), ..Parameter::default() };
        if let Some(after) = rest.strip_prefix(':') {
            let qualifier;
            (qualifier, rest) = split_name(skip_space(after));
            match qualifier {
                "req" => parameter.is_required = true,
                "vararg" => parameter.is_vararg = true,
                _ => return Err(format!("expected `req` or `vararg` after `{name}:`")),
            }
        }
        if let Some(after) = rest.strip_prefix('=') {
            let default;
            (default, rest) = argument(skip_space(after));
            if !parameter.is_required {
                parameter.default = default.to_owned();
            }
        }
        parameters.push(parameter);
        rest = skip_comma(rest);
    }
    Ok(parameters)
}

/// The text that each parameter stands for in one call.
pub(crate) struct Arguments<'a> {
    parameters: &'a [Parameter],
    values: Vec<&'a str>,
    /// The number of macro calls before this one, which `\@` stands for.
    number: u32,
    /// A parameter that was given two values, of which the later counts.
    pub repeated: Option<&'a str>,
}

impl<'a> Arguments<'a> {
    /// Binds the operands of a call to `parameters`.
    pub(crate) fn bind(
        parameters: &'a [Parameter],
        mut rest: &'a str,
        number: u32,
    ) -> Result<Self, String> {
        let (mut values, mut repeated) = (vec![""; parameters.len()], None);
        // The next parameter in order, until an argument names one.
        let mut next = Some(0);
        while !rest.is_empty() {
            let (name, after) = split_name(rest);
            let index = if let Some(value) = after.strip_prefix('=') {
                (rest, next) = (skip_space(value), None);
                let index = parameters.iter().position(|parameter| parameter.name == name);
                index.ok_or_else(|| format!("has no parameter `{name}`"))?
            } else {
                let index = next.ok_or("has an argument without a name after one with a name")?;
                next = Some(index + 1);
                index
            };
            let Some(parameter) = parameters.get(index) else {
                return Err(format!("takes {}", vblank_core::words::count(index, "argument")));
            };
            if !values[index].is_empty() {
                repeated = Some(parameter.name.as_str());
            }
            (values[index], rest) =
                if parameter.is_vararg && next.is_some() { (rest, "") } else { argument(rest) };
            rest = skip_comma(rest);
        }
        for (value, parameter) in values.iter_mut().zip(parameters).filter(|it| it.0.is_empty()) {
            if parameter.is_required {
                return Err(format!("needs a value for `{}`", parameter.name));
            }
            *value = &parameter.default;
        }
        Ok(Self { parameters, values, number, repeated })
    }

    /// One turn of `.irp`.
    pub(crate) fn single(parameter: &'a Parameter, value: &'a str, number: u32) -> Self {
        Self {
            parameters: std::slice::from_ref(parameter),
            values: vec![value],
            number,
            repeated: None,
        }
    }
}

/// The argument at the start of `text`, and the rest.
///
/// A comma always ends it. A space ends it only between two words and outside brackets, since GNU
/// as drops every other space first: `1 2` is two arguments, and `1 -2` and `(1) 2` are one each.
pub(crate) fn argument(text: &str) -> (&str, &str) {
    if text.starts_with('"') {
        let (quoted, rest) = text.split_at(quoted_length(text));
        return (unquoted(quoted), rest);
    }
    let bytes = text.as_bytes();
    let is_word = |byte: u8| is_name_byte(byte) || matches!(byte, b'"' | b'\\' | b'#');
    let is_between_words = |at: usize| {
        let next = || skip_space(&text[at..]).bytes().next();
        at > 0 && is_word(bytes[at - 1]) && next().is_some_and(is_word)
    };
    let (mut at, mut depth) = (0, 0_u32);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b',' => break,
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b'"' | b'\'' => at += quoted_length(&text[at..]) - 1,
            b' ' | b'\t' if depth == 0 && is_between_words(at) => break,
            _ => {}
        }
        at += 1;
    }
    (text[..at].trim_ascii_end(), &text[at..])
}

/// Appends `template` to `text`, with the arguments in place of their parameters. It stops early
/// once `text` is longer than `max_len`.
pub(crate) fn substitute(template: &str, arguments: &Arguments, text: &mut String, max_len: usize) {
    let mut rest = template;
    while let Some(at) = rest.bytes().position(|byte| byte == b'\\') {
        text.push_str(&rest[..at]);
        rest = &rest[at + 1..];
        if text.len() > max_len {
            return;
        } else if let Some(after) = rest.strip_prefix('@') {
            write!(text, "{}", arguments.number).ok();
            rest = after;
        } else if let Some(after) = rest.strip_prefix("()") {
            rest = after;
        } else {
            let (name, after) = rest.split_at(name_length(rest));
            match arguments.parameters.iter().position(|parameter| parameter.name == name) {
                Some(index) => {
                    text.push_str(arguments.values[index]);
                    rest = after;
                }
                None => text.push('\\'),
            }
        }
    }
    text.push_str(rest);
}

fn split_name(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_at(name_length(text));
    (name, skip_space(rest))
}

pub(crate) fn skip_comma(text: &str) -> &str {
    let text = skip_space(text);
    text.strip_prefix(',').map_or(text, skip_space)
}
