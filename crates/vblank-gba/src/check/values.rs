//! Arguments that do not fit their fields.

use vblank_cdata::Data;
use vblank_core::Diagnostic;

use super::array::Array;
use crate::checkout::{Field, Origin, commands_of, fields_of};
use crate::player::Channel;
use crate::rules::VALUE_TRUNCATED;

pub(super) fn check(array: &Array) -> Vec<Diagnostic> {
    let unit = array.checkout.unit(array.item.unit);
    let Origin::Array(object) = array.item.origin else { return Vec::new() };
    let commands = unit.objects()[object].value.iter().flat_map(commands_of);
    let fields = commands.flat_map(|(_, command)| fields_of(array.channel, command));
    let findings = fields.filter_map(|(field, value)| {
        let (Some(field), &Data::Integer { written, .. }) = (field, &value.data) else {
            return None;
        };
        let (used, help) = truncation(array, field, written)?;
        let message =
            format!("`{}` cannot hold {written}, so the game will use {used}", field.name);
        Some(VALUE_TRUNCATED.report(message).at(unit.locate(value.span)).with_help(help))
    });
    findings.collect()
}

/// The value that the game will use, and what to do, if that is not what `written` means.
fn truncation(array: &Array, field: Field, written: i64) -> Option<(i64, String)> {
    // The sprite engine keeps its position and count in a byte each.
    let is_a_byte = array.channel == Channel::Affine && !array.is_for_tasks;
    let bits = if is_a_byte && matches!(field.name, "count" | "target") { 8 } else { field.bits };
    let most = (1 << bits) - 1;
    // Both -8 and 0xFFF8 are idiom for a scale, and both -4 and 252 for a rotation.
    let (least, used) = match field.name {
        "type" | "val" => return None,
        "xScale" | "yScale" => (i16::MIN.into(), (written as i16).into()),
        "rotation" => (-most, (written as i8).into()),
        _ => (0, written & most),
    };
    (!(least..=most).contains(&written)).then(|| {
        let help = match field.name {
            "duration" if written > most => {
                format!("a command lasts {most} frames at most, so split it into several")
            }
            _ if least < 0 => format!("write {used} if that is what is meant"),
            _ => format!("it holds 0 to {most}; write {used} if that is what is meant"),
        };
        (used, help)
    })
}
