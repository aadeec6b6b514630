//! Arguments that do not fit their fields.

use vblank_cdata::{Data, Field};
use vblank_core::Diagnostic;

use super::array::Array;
use crate::checkout::{Origin, commands_of, fields_of};
use crate::player::Channel;
use crate::rules::VALUE_TRUNCATED;

pub(super) fn check(array: &Array) -> Vec<Diagnostic> {
    let unit = array.checkout.unit(array.item.unit);
    let Origin::Array(object) = array.item.origin else { return Vec::new() };
    let commands = unit.objects()[object].value.iter().flat_map(commands_of);
    let fields = commands.flat_map(|(_, command)| fields_of(unit, array.channel, command));
    let findings = fields.filter_map(|(field, value)| {
        let Data::Integer { written, .. } = value.data else { return None };
        let name = unit.member_name(field.name)?;
        let (used, help) = truncation(array, name, field, written)?;
        let message = format!("`{name}` cannot hold {written}, so the game will use {used}");
        Some(VALUE_TRUNCATED.report(message).at(unit.locate(value.span)).with_help(help))
    });
    findings.collect()
}

/// The value that the game will use, and what to do, if that is not what `written` means.
fn truncation(array: &Array, name: &str, field: Field, written: i64) -> Option<(i64, String)> {
    // However wide a field is, the engine copies it to a variable of its own.
    let has_wide_cursor = array.channel == Channel::Affine && array.is_for_tasks;
    let kept = match name {
        "count" | "target" if has_wide_cursor => 16,
        "imageValue" | "xScale" | "yScale" => 16,
        "count" | "target" | "duration" | "rotation" | "hFlip" | "vFlip" => 8,
        _ => return None,
    };
    let bits = field.bits.clamp(1, kept);
    let (most, signed) = ((1 << bits) - 1, written << (64 - bits) >> (64 - bits));
    // Both -8 and 0xFFF8 are idiom for a scale, and both -4 and 252 for a rotation.
    let (least, used) = match name {
        "xScale" | "yScale" => (-1 - most / 2, signed),
        "rotation" => (-most, signed),
        _ => (0, written & most),
    };
    (!(least..=most).contains(&written)).then(|| {
        let help = match name {
            "duration" if written > most => {
                format!("a command lasts {most} frames at most, so split it into several")
            }
            _ if least < 0 => format!("write {used} if that is what is meant"),
            _ => format!("it holds 0 to {most}; write {used} if that is what is meant"),
        };
        (used, help)
    })
}
