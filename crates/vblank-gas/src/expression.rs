//! Reads expressions. What can be computed at once is, and the rest waits in the table of symbols.

use crate::limits::MAX_DEPTH;
use crate::symbols::Symbols;
use crate::syntax::{name_length, quoted_length, skip_space};
use crate::value::{Operator, Value};

/// Reads a list of expressions with commas between them.
pub(crate) struct Reader<'a> {
    rest: &'a str,
    /// The offset that `.` stands for.
    pub here: i64,
    /// Something that GNU as accepts with a warning.
    pub warning: Option<&'static str>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str, here: usize) -> Self {
        Self { rest: text, here: here as i64, warning: None }
    }

    /// The next expression, and whether a comma follows it. After an error, the rest of that
    /// expression has been passed over.
    pub(crate) fn item(&mut self, symbols: &mut Symbols) -> (Result<Value, String>, bool) {
        let mut value = self.binary(symbols, 0, MAX_DEPTH);
        let (junk, rest) =
            self.rest.split_at(self.rest.bytes().take_while(|&it| it != b',').count());
        if value.is_ok() && !junk.is_empty() {
            value = Err(format!("expected an operator or a comma before `{junk}`"));
        }
        self.rest = rest.get(1..).unwrap_or_default();
        (value, !rest.is_empty())
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn binary(&mut self, symbols: &mut Symbols, floor: u8, depth: usize) -> Result<Value, String> {
        let mut left = self.operand(symbols, depth)?;
        loop {
            self.rest = skip_space(self.rest);
            let next = Operator::starting(self.rest.as_bytes());
            let Some((operator, length)) = next.filter(|(it, _)| it.precedence() > floor) else {
                return Ok(left);
            };
            self.rest = &self.rest[length..];
            let right = self.binary(symbols, operator.precedence(), depth)?;
            match (operator, right) {
                (Operator::Divide | Operator::Remainder, Value::Number(0)) => {
                    self.warning = Some("this divides by zero");
                }
                (Operator::ShiftLeft | Operator::ShiftRight, Value::Number(..0 | 64..)) => {
                    self.warning = Some("a shift must be from 0 to 63");
                }
                _ => {}
            }
            left = symbols.combine(left, operator, right);
        }
    }

    fn operand(&mut self, symbols: &mut Symbols, depth: usize) -> Result<Value, String> {
        let Some(depth) = depth.checked_sub(1) else {
            return Err(format!("the limit for an expression is {MAX_DEPTH} levels"));
        };
        let text = skip_space(self.rest);
        let (word, rest) = text.split_at(name_length(text));
        self.rest = rest;
        match text.bytes().next() {
            Some(b'0'..=b'9') => number(word, symbols),
            _ if word == "." => Ok(Value::Address(self.here)),
            _ if !word.is_empty() => {
                let id = symbols.id(word);
                Ok(symbols.value(id))
            }
            Some(sign @ (b'-' | b'+' | b'~' | b'!')) => {
                self.rest = &text[1..];
                let (value, zero) = (self.operand(symbols, depth)?, Value::Number(0));
                Ok(match sign {
                    b'-' => symbols.combine(zero, Operator::Subtract, value),
                    b'~' => symbols.combine(zero, Operator::OrNot, value),
                    b'!' => {
                        let is_zero = symbols.combine(value, Operator::Equal, zero);
                        symbols.combine(zero, Operator::Subtract, is_zero)
                    }
                    _ => value,
                })
            }
            Some(open @ (b'(' | b'[')) => {
                self.rest = &text[1..];
                let value = self.binary(symbols, 0, depth)?;
                let close = if open == b'(' { ')' } else { ']' };
                let rest = self.rest.strip_prefix(close);
                self.rest = rest.ok_or_else(|| format!("a `{close}` is missing"))?;
                Ok(value)
            }
            Some(b'\'') => {
                let (quoted, rest) = text.split_at(quoted_length(text));
                self.rest = rest;
                character(quoted)
            }
            None | Some(b',') => {
                self.warning = Some("a value is missing, and is taken as 0");
                Ok(Value::Number(0))
            }
            Some(b'\\') => {
                Err(format!("`{}` is not a parameter", &text[..=name_length(&text[1..])]))
            }
            Some(_) => Err(format!("expected a value at `{text}`")),
        }
    }
}

/// A number, or a use of a numbered label such as `1b` or `1f`.
fn number(word: &str, symbols: &mut Symbols) -> Result<Value, String> {
    let plain = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match plain.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&plain[2..], 16),
        [b'0', b'b' | b'B', _, ..] => (&plain[2..], 2),
        [b'0', ..] => (plain, 8),
        _ => (plain, 10),
    };
    if let Ok(number) = u64::from_str_radix(digits, radix) {
        return Ok(Value::Number(number.cast_signed()));
    }
    let label = word.strip_suffix(['b', 'f']).and_then(|number| number.parse().ok());
    let label = label.ok_or_else(|| format!("`{word}` is not a number"))?;
    let id = symbols.numbered_label(label, word.ends_with('f'));
    Ok(symbols.value(id))
}

fn character(quoted: &str) -> Result<Value, String> {
    let byte = match quoted.as_bytes()[1..] {
        [b'\\', b'n', ..] => b'\n',
        [b'\\', b'r', ..] => b'\r',
        [b'\\', b't', ..] => b'\t',
        [b'\\', byte, ..] | [byte, ..] if byte.is_ascii() => byte,
        _ => return Err(format!("`{quoted}` is not an ASCII character")),
    };
    Ok(Value::Number(byte.into()))
}
