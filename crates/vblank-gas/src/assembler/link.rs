//! The last pass: fills in the fields that waited for a symbol, and lists labels and relocations.

use super::data::Data;
use super::output::{Fixup, fits};
use crate::object::{Label, Object, Relocation};
use crate::symbols::Symbols;
use crate::value::{Failure, Value};

/// Looks up a name that the script uses as a number and does not define.
pub(super) type Lookup<'a> = &'a mut dyn FnMut(&str) -> Option<i64>;

pub(super) fn link(mut data: Data, lookup: Lookup) -> Object {
    data.output.start_statement(0);
    let fixups = std::mem::take(&mut data.output.fixups);
    define_missing_numbers(&mut data.symbols, &fixups, lookup);
    data.output.object.labels = labels(&data.symbols);

    let mut index = 0;
    for fixup in &fixups {
        let statements = &data.output.object.statements;
        index += statements[index..].iter().take_while(|it| it.bytes.end <= fixup.offset).count();
        if let Some(statement) = statements.get(index).filter(|it| it.error.is_none()) {
            data.output.statement = statement.clone();
            apply(&mut data, fixup);
            data.output.object.statements[index].error = data.output.statement.error;
        }
    }

    let mut object = data.output.object;
    let mut relocations = std::mem::take(&mut object.relocations);
    if object.statements.iter().any(|statement| statement.error.is_some()) {
        relocations.retain(|relocation| object.error_at(relocation.offset).is_none());
    }
    for statement in object.statements.iter().filter(|statement| statement.error.is_some()) {
        object.bytes[statement.bytes.start as usize..statement.bytes.end as usize].fill(0xFF);
    }
    let names = object.labels.iter().map(|label| label.name.clone());
    Object { relocations, labels_by_name: names.zip(0..).collect(), ..object }
}

/// A name in a narrow field cannot be an address. The linker would take it from another file.
fn define_missing_numbers(symbols: &mut Symbols, fixups: &[Fixup], lookup: Lookup) {
    symbols.resolve_all();
    let mut missing: Vec<_> = (fixups.iter().filter(|fixup| fixup.width < 4))
        .filter_map(|fixup| match symbols.resolve(fixup.value) {
            Ok(Value::External(id, _)) | Err(Failure::Undefined(id)) => Some(id),
            _ => None,
        })
        .collect();
    missing.sort_unstable();
    missing.dedup();
    for id in missing {
        if let Some(number) = lookup(symbols.name(id)) {
            symbols.define(id, Value::Number(number));
        }
    }
    symbols.resolve_all();
}

fn labels(symbols: &Symbols) -> Vec<Label> {
    let named = symbols.all().iter().filter(|symbol| !symbol.name.starts_with(".L"));
    let mut labels: Vec<Label> = named
        .filter_map(|symbol| {
            let (Value::Address(offset), line) = (symbol.value?, symbol.label_line?) else {
                return None;
            };
            let (name, is_global) = (symbol.name.to_string(), symbol.is_global);
            Some(Label { name, offset: offset as u32, is_global, line })
        })
        .collect();
    labels.sort_by_key(|label| (label.offset, label.line));
    labels
}

fn apply(data: &mut Data, &Fixup { offset, width, value }: &Fixup) {
    let Data { symbols, output, .. } = data;
    let resolved = symbols.resolve(value);
    let target = match resolved {
        Ok(Value::Number(number)) if fits(number, width) => {
            let field = &mut output.object.bytes[offset as usize..][..width.into()];
            return field.copy_from_slice(&number.to_le_bytes()[..width.into()]);
        }
        Ok(Value::External(id, addend)) if width == 4 && !symbols.name(id).starts_with(".L") => {
            Some((symbols.name(id), addend))
        }
        Ok(Value::Address(address)) if width == 4 => {
            let labels = &output.object.labels;
            let before = labels.partition_point(|label| i64::from(label.offset) <= address);
            let nearest = labels.get(before.saturating_sub(1));
            nearest.map(|label| (label.name.as_str(), address.wrapping_sub(label.offset.into())))
        }
        _ => None,
    };
    if let Some((symbol, addend)) = target {
        let (symbol, addend, line) = (symbol.to_owned(), addend as i32, output.statement.line);
        return output.object.relocations.push(Relocation { offset, symbol, addend, line });
    }
    output.site = output.object.origins.site_of(offset).unwrap_or_default();
    match resolved {
        Ok(Value::Number(number)) => {
            output.error(format!("{number} does not fit in {} bits", 8 * width))
        }
        Ok(Value::Address(_)) if width == 4 => {
            output.error("an address needs a script with a named label")
        }
        other => data.report_no_number(other),
    }
}
