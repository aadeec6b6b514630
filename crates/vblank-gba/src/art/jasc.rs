//! JASC palettes, the `.pal` files of a checkout.

use vblank_core::{Rgb555, Rgba};

use super::options::leading_number;

const MAX_COLORS: usize = 256;
const HEADER_LINES: usize = 3;

/// The colours of a palette, read as well as they can be. A colour that cannot be read is black.
pub(super) fn colors(text: &str) -> Vec<Rgb555> {
    let color = |line: &str| {
        let mut channels =
            line.split_whitespace().map(|word| word.parse().unwrap_or(0u32).min(255) as u8);
        let [r, g, b] = [(); 3].map(|()| channels.next().unwrap_or(0));
        Rgba::rgb(r, g, b).into()
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.skip(HEADER_LINES).take(MAX_COLORS).map(color).collect()
}

/// The number of the first line at which `gbagfx` gives up, and why.
pub(super) fn refusal(text: &str) -> Option<(u32, String)> {
    let (mut count, mut last) = (0, 0);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        last = index + 1;
        let content = line.strip_suffix('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
        let why = match (index, content) {
            (HEADER_LINES.., _) if index >= HEADER_LINES + count => {
                format!("its count is {count}, and nothing may follow that many colours, not even a blank line")
            }
            _ if line.starts_with('\u{FEFF}') => "it begins with a byte-order mark".to_owned(),
            (_, None) => "each line must end in LF or CRLF, the last one too".to_owned(),
            (0, Some("JASC-PAL")) | (1, Some("0100")) => continue,
            (0, _) => "its first line must be exactly `JASC-PAL`".to_owned(),
            (1, _) => "its second line must be exactly `0100`".to_owned(),
            (2, Some(line)) => {
                count = leading_number(line).and_then(|it| it.try_into().ok()).unwrap_or(0);
                if (1..=MAX_COLORS).contains(&count) {
                    continue;
                }
                format!("its third line must be a count from 1 to {MAX_COLORS}")
            }
            (_, Some(line)) if is_color(line) => continue,
            _ => "a colour is three numbers from 0 to 255, with single spaces between and nothing after".to_owned(),
        };
        return Some((last as u32, why));
    }
    match last.checked_sub(HEADER_LINES) {
        None => Some((last.max(1) as u32, "it ends before its count of colours".to_owned())),
        Some(found) => (found < count).then(|| {
            (HEADER_LINES as u32, format!("its count is {count}, and it has only {found}"))
        }),
    }
}

fn is_color(line: &str) -> bool {
    // `strtol` passes over spaces before the first number.
    let channels: Vec<&str> = line.trim_start().split(' ').collect();
    channels.len() == 3 && channels.iter().all(|channel| channel.parse::<u8>().is_ok())
}
