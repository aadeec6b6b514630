//! From a sprite definition to its `OamData`.

use vblank_cdata::{Address, Problem, Target, Value, Word};
use vblank_core::{Diagnostic, Flip, Size};

use super::look::View;
use super::project::Checkout;
use super::sprite_def::{SpriteDef, number_in, pointer_in};
use crate::format::{AffineMode, Oam};

const MODES: [AffineMode; 4] =
    [AffineMode::Off, AffineMode::Normal, AffineMode::Erase, AffineMode::Double];

impl Checkout {
    pub(super) fn oam(&self, def: &SpriteDef) -> Result<Oam, Diagnostic> {
        let Some(record) = def.record() else {
            let side = if def.view() == Some(View::Icon) { 32 } else { 64 };
            return Ok(Oam::new(Size::new(side, side), AffineMode::Off));
        };
        match self.oam_record(def)? {
            Some((unit, oam)) => decode_oam(oam).map_err(|problem| self.unreadable(unit, &problem)),
            None => {
                let named =
                    pointer_in(record, "oam").and_then(|to| self.undefined_oam(def.unit, to));
                Ok(named.unwrap_or(Oam::new(Size::new(8, 8), AffineMode::Off)))
            }
        }
    }

    /// What one of the games' shared attributes holds, if the project does not define it.
    fn undefined_oam(&self, unit: usize, address: &Address) -> Option<Oam> {
        let Target::Name(name) = &address.target else { return None };
        oam_by_name(name).filter(|_| self.program.resolve(unit, &address.target).is_none())
    }

    /// The `OamData` of a definition and its unit; `None` if it is not written out.
    pub(super) fn oam_record(
        &self,
        def: &SpriteDef,
    ) -> Result<Option<(usize, &Value)>, Diagnostic> {
        let unit = def.unit;
        let Some(pointer) = def.record().and_then(|record| record.member("oam")) else {
            return Ok(None);
        };
        let address = pointer.address().map_err(|problem| self.unreadable(unit, &problem))?;
        let Some(address) = address.filter(|to| self.undefined_oam(unit, to).is_none()) else {
            return Ok(None);
        };
        let id = self.follow(unit, address, pointer.span)?;
        let object = self.program.object(id);
        let is_oam = object.shape.pointers == 0 && object.shape.tag == Some(Word::of("OamData"));
        let all = object.value.as_ref().filter(|_| is_oam);
        let index = object.shape.element_at(address.offset).map(|(index, _)| index);
        let index = index.filter(|&index| all.is_some_and(|all| index < all.count()));
        let (all, index) = all
            .zip(index)
            .ok_or_else(|| self.wrong_type(unit, pointer.span, address, "an `OamData`"))?;
        Ok(all.item(index).map(|oam| (id.unit, oam)))
    }
}

fn decode_oam(record: &Value) -> Result<Oam, Problem> {
    let field = |name| number_in(record, name).map(|number| number as u8);
    let size = Oam::size_of(field("shape")?, field("size")?);
    let size =
        size.ok_or_else(|| Problem::new(record.span, "the hardware has no sprite of this shape"))?;
    let flips = field("matrixNum")?;
    Ok(Oam {
        flip: Flip::new(flips & 8 != 0, flips & 16 != 0),
        has_256_colors: field("bpp")? == 1,
        semi_transparent: field("objMode")? == 1,
        ..Oam::new(size, MODES[usize::from(field("affineMode")? & 3)])
    })
}

/// The games' shared attributes, which a snippet names without defining, say in their names what
/// they hold: `gOamData_AffineDouble_ObjBlend_32x16`.
fn oam_by_name(name: &str) -> Option<Oam> {
    let (mode, blend, size) = match name.split('_').collect::<Vec<_>>()[..] {
        ["gDummyOamData"] => (AffineMode::Off, "", "8x8"),
        ["gObjectEventBaseOam", size] => (AffineMode::Off, "", size),
        ["gOamData", "AffineOff", blend, size] => (AffineMode::Off, blend, size),
        ["gOamData", "AffineNormal", blend, size] => (AffineMode::Normal, blend, size),
        ["gOamData", "AffineDouble", blend, size] => (AffineMode::Double, blend, size),
        _ => return None,
    };
    Some(Oam { semi_transparent: blend == "ObjBlend", ..Oam::new(Oam::size_named(size)?, mode) })
}
