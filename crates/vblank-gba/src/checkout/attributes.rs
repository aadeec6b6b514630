//! From an owner to its `OamData`.

use vblank_cdata::{Problem, Target, Value, Word};
use vblank_core::{Diagnostic, Flip, Size};

use super::owner::{Owner, number_in};
use super::project::Checkout;
use crate::format::{AffineMode, Oam};

const MODES: [AffineMode; 4] =
    [AffineMode::Off, AffineMode::Normal, AffineMode::Erase, AffineMode::Double];

impl Checkout {
    pub(super) fn oam(&self, unit: usize, owner: &Owner) -> Result<Oam, Diagnostic> {
        let Some(record) = owner.record() else {
            return Ok(Oam::new(Size::new(64, 64), AffineMode::Off));
        };
        let nothing = Value::nothing(owner.span);
        let pointer = record.member("oam").unwrap_or(&nothing);
        let Some(address) = pointer.address().map_err(|problem| self.unreadable(unit, &problem))?
        else {
            return decode_oam(&nothing).map_err(|problem| self.unreadable(unit, &problem));
        };
        let id = match (self.follow(unit, address, pointer.span), &address.target) {
            (Err(_), Target::Name(name))
                if let Some(oam) = oam_by_name(name)
                    .filter(|_| self.program.resolve(unit, &address.target).is_none()) =>
            {
                return Ok(oam);
            }
            (id, _) => id?,
        };
        let object = self.program.object(id);
        let is_oam = object.shape.pointers == 0 && object.shape.tag == Some(Word::of("OamData"));
        let all = object.value.as_ref().filter(|_| is_oam);
        let index = object.shape.element_at(address.offset).map(|(index, _)| index);
        let index = index.filter(|&index| all.is_some_and(|all| index < all.count()));
        let (all, index) = all
            .zip(index)
            .ok_or_else(|| self.misled(unit, pointer.span, address, "an `OamData`"))?;
        decode_oam(all.item(index).unwrap_or(&Value::nothing(object.span)))
            .map_err(|problem| self.unreadable(id.unit, &problem))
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
