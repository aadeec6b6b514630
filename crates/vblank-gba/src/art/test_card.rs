//! The picture for a sprite whose own is not known.

use vblank_core::{Image, Point, Rgba, Size};

const PALETTE: [Rgba; 8] = [
    Rgba::TRANSPARENT,
    Rgba::hex(0x21_29_4A),
    Rgba::hex(0x42_5A_A5),
    Rgba::hex(0x52_6B_BD),
    Rgba::hex(0xF7_F7_EF),
    Rgba::hex(0xFF_6B_5A),
    Rgba::hex(0xFF_D6_52),
    Rgba::hex(0x5A_DE_A5),
];
const RIM: u8 = 1;
const CHECKS: [u8; 2] = [2, 3];
const INK: u8 = 4;
const CORNER: u8 = 5;
const TOP: u8 = 6;
const LEFT: u8 = 7;

/// Five rows of three pixels each, one octal digit a row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

/// A card that shows `number`. No two of its sides are alike, so any flip or turn can be seen.
pub(super) fn card(size: Size, number: u16) -> Image {
    let (width, height) = (size.width as i32, size.height as i32);
    let unit = (width.min(height) / 16).max(1);
    let digits = number.to_string().into_bytes();
    let columns = digits.len() as i32 * 4 - 1;
    let zoom = unit.min(width / columns).max(1);
    let origin = size.center() - Point::new(columns * zoom / 2, 5 * zoom / 2);
    let is_ink = |point: Point| {
        let Point { x, y } = point - origin;
        let (column, row) = (x.div_euclid(zoom), y.div_euclid(zoom));
        (0..columns).contains(&column) && (0..5).contains(&row) && column % 4 < 3 && {
            let glyph = DIGITS[usize::from(digits[column as usize / 4] - b'0')];
            glyph >> (14 - row * 3 - column % 4) & 1 == 1
        }
    };
    Image::indexed_with(size, PALETTE.into(), |point @ Point { x, y }| match () {
        () if is_ink(point) => INK,
        () if x == 0 || y == 0 || x == width - 1 || y == height - 1 => RIM,
        () if x + y <= width.min(height) * 3 / 8 => CORNER,
        () if y <= unit => TOP,
        () if x <= unit => LEFT,
        () => CHECKS[(x / (4 * unit) + y / (4 * unit)) as usize % 2],
    })
}
