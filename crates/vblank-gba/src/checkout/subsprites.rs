//! The pieces in which an object is drawn.

use vblank_cdata::Value;
use vblank_core::Size;

use super::project::Checkout;
use super::sprite_def::{SpriteDef, number_in, pointer_in};
use crate::format::Oam;

/// Tables and pieces that are looked at, which is more than the game can select or draw.
const MAX_ITEMS: usize = 64;

impl Checkout {
    /// Whether the subsprites of `def`, if it has any, lay its tiles out row by row over `size`.
    pub(crate) fn is_drawn_in_reading_order(&self, def: &SpriteDef, size: Size) -> bool {
        let Some(record) =
            def.record().filter(|record| pointer_in(record, "subspriteTables").is_some())
        else {
            return true;
        };
        let Some((unit, tables)) = self.pointed_to(def.unit, record, "subspriteTables") else {
            // A snippet names the games' own tables, which keep this order for the hardware's sizes.
            return Oam::has_size(size);
        };
        let mut lists = tables
            .items()
            .take(MAX_ITEMS)
            .filter_map(|(_, table)| self.pointed_to(unit, table, "subsprites"));
        lists.all(|(_, pieces)| {
            pieces.items().take(MAX_ITEMS).all(|(_, piece)| is_in_place(piece, size) == Some(true))
        })
    }

    fn pointed_to(&self, unit: usize, record: &Value, member: &str) -> Option<(usize, &Value)> {
        let id = self.program.resolve_spelt(unit, &pointer_in(record, member)?.target)?;
        Some((id.unit, self.program.object(id).value.as_ref()?))
    }
}

fn is_in_place(piece: &Value, whole: Size) -> Option<bool> {
    let number = |name| number_in(piece, name).ok();
    let size = Oam::size_of(number("shape")? as u8, number("size")? as u8)?;
    let corner = whole.center();
    let (column, row) =
        ((number("x")? + i64::from(corner.x)) / 8, (number("y")? + i64::from(corner.y)) / 8);
    let keeps_rows = size.width == whole.width || size.height == 8;
    Some(keeps_rows && number("tileOffset")? == row * i64::from(whole.width / 8) + column)
}
