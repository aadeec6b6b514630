//! Palettes, from a PNG or a `.gbapal`.

use vblank_core::{Pixels, Rgb555, Rgba};
use vblank_files::{ColorType, Picture};

/// The colours of a `.gbapal` file.
pub(super) fn of_bytes(bytes: &[u8]) -> Vec<Rgb555> {
    bytes.as_chunks().0.iter().map(|&pair| Rgb555(u16::from_le_bytes(pair))).collect()
}

/// A picture's own colours, in the order in which its tiles number them.
pub(super) fn of_picture(picture: &Picture) -> Result<Vec<Rgb555>, &'static str> {
    match picture.image.pixels() {
        Pixels::Indexed { palette, .. } if picture.color_type == ColorType::Grey => {
            let grey =
                |index: usize| palette.get(15 - index).filter(|_| palette.len() <= 16).copied();
            let ramp = |index: usize| Rgba::WHITE.map(|white| white - 17 * index as u8);
            Ok((0..16).map(|index| grey(index).unwrap_or(ramp(index)).into()).collect())
        }
        Pixels::Indexed { palette, .. } => Ok(palette.iter().map(|&color| color.into()).collect()),
        Pixels::Rgba(pixels) if pixels.iter().all(|pixel| pixel.a != 0) => {
            Err("it was saved as RGB, so nothing says which of its colours is transparent")
        }
        Pixels::Rgba(pixels) => {
            let mut colors = vec![Rgb555(0)];
            for color in
                pixels.iter().filter(|pixel| pixel.a != 0).map(|&pixel| Rgb555::from(pixel))
            {
                if !colors[1..].contains(&color) {
                    colors.push(color);
                }
                if colors.len() > 16 {
                    return Err(
                        "it was saved as RGB, with more than the 15 colours that a sprite can have",
                    );
                }
            }
            Ok(colors)
        }
    }
}
