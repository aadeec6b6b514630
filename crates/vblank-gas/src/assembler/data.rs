//! The directives that give bytes or define symbols, and the tests of `.if`.

use rustc_hash::FxHashSet;
use vblank_core::suggest::did_you_mean;

use super::output::Output;
use crate::expression::Reader;
use crate::rules::ERROR;
use crate::symbols::Symbols;
use crate::syntax::{Condition, name_length, skip_space, unquoted};
use crate::value::{Failure, SymbolId, Value};

/// Suggesting a name costs a pass over all names, so only this many findings get a suggestion.
const MAX_SUGGESTIONS: usize = 32;

pub(super) struct Data {
    pub symbols: Symbols,
    pub output: Output,
    /// The current section, and the offset at which it starts.
    section: (String, usize),
    /// The earlier sections that have any bytes.
    closed_sections: FxHashSet<String>,
}

impl Data {
    pub(super) fn new(symbols: Symbols, output: Output) -> Self {
        Self {
            symbols,
            output,
            section: (".text".to_owned(), 0),
            closed_sections: FxHashSet::default(),
        }
    }

    pub(super) fn values(&mut self, operands: &str, width: u8) {
        let mut reader = Reader::new(operands, self.output.len());
        let mut has_more = !skip_space(operands).is_empty();
        if has_more {
            self.output.start_directive();
        }
        while has_more {
            let value;
            (value, has_more) = self.read(&mut reader);
            // A bad value keeps its place, so that the later rows of a table keep theirs.
            self.output.push_value(value.unwrap_or(Value::Number(0)), width);
            reader.here += i64::from(width);
        }
    }

    pub(super) fn space(&mut self, operands: &str) {
        if let Some([count, byte]) = self.numbers(operands, [0, 0]) {
            self.output.fill(count.max(0) as usize, byte as u8);
        }
    }

    pub(super) fn align(&mut self, operands: &str, is_power: bool) {
        let Some([number, byte]) = self.numbers(operands, [0, 0]) else { return };
        let bytes = match number {
            // On ARM, `.align` and `.align 0` mean four bytes.
            0 if is_power => 4,
            1..32 if is_power => 1 << number,
            0.. if !is_power && (number.max(1) as usize).is_power_of_two() => {
                number.max(1) as usize
            }
            _ => return self.output.error(format!("cannot align to {number}")),
        };
        self.output.fill(self.output.len().next_multiple_of(bytes) - self.output.len(), byte as u8);
    }

    /// Sections are laid out in the order of the text, which is right unless one is taken up again.
    pub(super) fn section(&mut self, name: &str) {
        if self.closed_sections.contains(name) {
            self.output.error(format!("vblank cannot go back to the section `{name}`"));
        } else if self.section.0 != name {
            let end = self.output.len();
            let (closed, start) = std::mem::replace(&mut self.section, (name.to_owned(), end));
            self.closed_sections.extend((end > start).then_some(closed));
        }
    }

    pub(super) fn label(&mut self, name: &str, is_global: bool) {
        let id = match name.parse() {
            Ok(number) => self.symbols.new_numbered_label(number),
            Err(_) if is_name(name) => self.symbols.id(name),
            Err(_) => return self.output.error(format!("`{name}` cannot be the name of a label")),
        };
        if self.symbols.get(id).value.is_some() {
            return self.report_defined_twice(id);
        }
        self.symbols.define(id, Value::Address(self.output.len() as i64));
        let symbol = self.symbols.get(id);
        symbol.label_line = Some(self.output.statement.line);
        symbol.is_global |= is_global;
    }

    pub(super) fn assign(&mut self, name: &str, expression: &str, must_be_new: bool) {
        if !is_name(name) {
            return self.output.error(format!("`{name}` cannot be given a value"));
        }
        let value = match self.read(&mut Reader::new(expression, self.output.len())) {
            (Some(value), false) => value,
            _ => return self.output.error(format!("`{name}` takes one value")),
        };
        let id = self.symbols.id(name);
        let symbol = self.symbols.get(id);
        if symbol.label_line.is_some() || must_be_new && symbol.value.is_some() {
            return self.report_defined_twice(id);
        }
        self.symbols.define(id, value);
    }

    pub(super) fn declare_global(&mut self, names: &str) {
        for name in names.split(',') {
            let id = self.symbols.id(name.trim());
            self.symbols.get(id).is_global = true;
        }
    }

    pub(super) fn test(&mut self, condition: Condition, operands: &str) -> bool {
        let operands = operands.trim_ascii();
        match condition {
            Condition::Sign(answers) => {
                self.numbers(operands, [0]).is_some_and(|[it]| answers[(it.signum() + 1) as usize])
            }
            Condition::IsDefined(wanted) => {
                let id = self.symbols.id(operands);
                self.symbols.get(id).value.is_some() == wanted
            }
            Condition::IsBlank(wanted) => operands.is_empty() == wanted,
            Condition::AreSameText(wanted) => {
                let (left, right) = operands.split_once(',').unwrap_or((operands, ""));
                (unquoted(left.trim()) == unquoted(right.trim())) == wanted
            }
        }
    }

    /// Operands that must be numbers by now. Those that are left out keep their defaults.
    pub(super) fn numbers<const N: usize>(
        &mut self,
        operands: &str,
        mut numbers: [i64; N],
    ) -> Option<[i64; N]> {
        let mut reader = Reader::new(operands, self.output.len());
        let mut has_more = !skip_space(operands).is_empty();
        for number in &mut numbers {
            if has_more {
                let value;
                (value, has_more) = self.read(&mut reader);
                match self.symbols.resolve(value?) {
                    Ok(Value::Number(found)) => *number = found,
                    other => {
                        self.report_no_number(other);
                        return None;
                    }
                }
            }
        }
        if has_more {
            self.output.error("this has too many operands");
        }
        Some(numbers)
    }

    /// Reports what was found where a number was needed.
    pub(super) fn report_no_number(&mut self, found: Result<Value, Failure>) {
        self.output.report(match found {
            Ok(Value::External(id, _)) | Err(Failure::Undefined(id)) => {
                let name = self.symbols.name(id);
                let defined = self.symbols.all().iter().filter(|symbol| symbol.value.is_some());
                let help = self.suggest(name, defined.map(|symbol| &*symbol.name));
                ERROR.report(format!("`{name}` is not defined")).maybe_help(help)
            }
            Err(Failure::Circular) => {
                ERROR.report("this value depends on itself, or on too long a chain of names")
            }
            _ => ERROR.report("this needs a number, and an address is none"),
        });
    }

    pub(super) fn suggest<'a>(
        &self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        let is_wanted = self.output.statement.error.is_none()
            && self.output.object.diagnostics.len() < MAX_SUGGESTIONS;
        is_wanted.then(|| did_you_mean(name, known.filter(|it| !it.starts_with(".L"))))?
    }

    fn report_defined_twice(&mut self, id: SymbolId) {
        let mut finding = ERROR.report(format!("`{}` is already defined", self.symbols.name(id)));
        if let Some(line) = self.symbols.get(id).label_line {
            finding = finding.with_note("it is defined here", self.output.object.locate(line));
        }
        self.output.report(finding);
    }

    /// The next expression, unless it has an error, and whether a comma follows it.
    fn read(&mut self, reader: &mut Reader) -> (Option<Value>, bool) {
        let (value, has_more) = reader.item(&mut self.symbols);
        let value = value.map_err(|message| self.output.error(message)).ok();
        if let Some(warning) = reader.warning.take() {
            self.output.warn(warning);
        }
        (value, has_more)
    }
}

fn is_name(text: &str) -> bool {
    let starts_well = text.bytes().next().is_some_and(|first| !first.is_ascii_digit());
    starts_well && text != "." && name_length(text) == text.len()
}
