//! The game's own structs, read for people.

use std::collections::BTreeSet;

use vblank_core::{Point, Rect, Size};
use vblank_cvm::{Layout, LayoutKind, Memory};
use vblank_gba::Oam;

/// Elements of an array that are shown.
const MAX_ELEMENTS: u32 = 32;

/// Each member of the struct at `address`, by the name that C gives it.
pub(super) fn members(memory: &mut Memory, address: u32, layout: &Layout) -> Vec<(String, String)> {
    let LayoutKind::Record(all) = &layout.kind else { return Vec::new() };
    let mut rows = Vec::new();
    for (name, member) in all {
        rows.extend(value(memory, address, member).map(|value| (name.clone(), value)));
        let inner = members(memory, address, member).into_iter();
        rows.extend(inner.map(|(own, value)| {
            (if name.is_empty() { own } else { format!("{name}.{own}") }, value)
        }));
    }
    rows
}

/// The parts of the struct at `address` that `functions` call by names of their own, as after
/// `#define sTimer data[0]`.
pub(super) fn aliases(
    memory: &mut Memory,
    address: u32,
    layout: &Layout,
    functions: &[u32],
) -> Vec<(String, String)> {
    let part = |path: &str| match path.strip_suffix(']').and_then(|it| it.split_once('[')) {
        Some((array, index)) => layout.field(array)?.element(index.parse().ok()?),
        None => layout.field(path).cloned(),
    };
    let macros = functions.iter().flat_map(|&function| memory.program().macros_in(function));
    let named: BTreeSet<_> = macros.map(|(name, path)| (path.len(), path, name)).collect();
    let row =
        |(_, path, name): (_, String, String)| Some((name, value(memory, address, &part(&path)?)?));
    named.into_iter().filter_map(row).collect()
}

/// A number, a pointer by the name of what it points to, or an array of those.
pub(super) fn value(memory: &mut Memory, address: u32, layout: &Layout) -> Option<String> {
    match layout.kind {
        LayoutKind::Integer { .. } => Some(memory.get(address, layout).ok()?.to_string()),
        LayoutKind::Pointer => {
            let pointer = memory.get(address, layout).ok()? as u32;
            Some(match memory.program().symbol_at(pointer) {
                _ if pointer == 0 => "NULL".to_owned(),
                Some(symbol) if symbol.is_function || symbol.address == pointer => symbol.name,
                Some(symbol) => {
                    format!("{} + {}", symbol.name, pointer.wrapping_sub(symbol.address))
                }
                None => format!("{pointer:#010x}"),
            })
        }
        LayoutKind::Array { len, .. } => {
            let elements = (0..len.min(MAX_ELEMENTS))
                .map(|index| value(memory, address, &layout.element(index)?));
            Some(elements.collect::<Option<Vec<_>>>()?.join(", "))
        }
        _ => None,
    }
}

/// Where the visible sprite at `address` is on the screen, after a key that sorts front to back.
pub(super) fn sprite_box(
    memory: &mut Memory,
    address: u32,
    sprite: &Layout,
) -> Option<([i64; 2], Rect)> {
    let mut read = |path: &str| memory.get(address, sprite.field(path)?).ok();
    if read("invisible").is_some_and(|invisible| invisible != 0) {
        return None;
    }
    let size = Oam::size_of(read("oam.shape")? as u8, read("oam.size")? as u8)?;
    // The hardware's coordinates wrap, and a double-size sprite's are those of its larger box.
    let unwrapped = |value: i64, screen: i64, range: i64| if value >= screen { value - range } else { value } as i32;
    let corner =
        Point::new(unwrapped(read("oam.x")?, 240, 512), unwrapped(read("oam.y")?, 160, 256));
    let margin = if read("oam.affineMode")? == 3 { size } else { Size::new(0, 0) }.center();
    Some((
        [read("oam.priority")?, read("subpriority").unwrap_or(0)],
        Rect::at(corner + margin, size),
    ))
}
