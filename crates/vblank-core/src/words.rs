//! Numbers and lists in messages.

use alloc::string::String;
use alloc::{format, vec::Vec};
use core::fmt::Display;

/// A number with its noun: "1 file", "2 entries", "3 boxes".
///
/// ```
/// use vblank_core::words::count;
///
/// assert_eq!([count(1, "entry"), count(2, "entry"), count(0, "gateway")], ["1 entry", "2 entries", "0 gateways"]);
/// ```
pub fn count(number: impl Display, noun: &str) -> String {
    let number = format!("{number}");
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if number == "1" => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// Items as a sentence lists them, with `conjunction` before the last.
///
/// ```
/// assert_eq!(vblank_core::words::list(["a", "b", "c"], "or"), "a, b or c");
/// ```
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| format!("{item}")).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
