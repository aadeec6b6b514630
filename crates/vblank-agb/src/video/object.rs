//! An OAM entry: the hardware's description of one sprite.

use vblank_core::{Flip, Matrix, Rect, Size};

use super::registers::SCREEN;

/// One OAM entry, unpacked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Object {
    /// The left edge of its box, from 0 to 511. The screen's x wraps there.
    pub x: u16,
    /// The top edge of its box. The screen's y wraps at 256.
    pub y: u8,
    /// The size of its picture.
    pub size: Size,
    /// Whether it is switched off.
    pub is_hidden: bool,
    /// Its matrix, if it is affine.
    pub matrix: Option<Matrix>,
    /// Whether its box is twice the size of its picture. Only an affine sprite's can be.
    pub is_double_size: bool,
    /// An affine sprite is never flipped.
    pub flip: Flip,
    /// What its opaque texels do.
    pub mode: ObjectMode,
    /// Whether the sprites' mosaic applies to it.
    pub has_mosaic: bool,
    /// Whether its tiles have 8 bits a pixel, and not 4.
    pub has_256_colors: bool,
    /// Its first tile, counted in 32 bytes.
    pub tile: u16,
    /// 0 is in front and 3 at the back.
    pub priority: u8,
    /// Which 16 colours it uses.
    pub palette: u8,
}

/// What a sprite's opaque texels do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ObjectMode {
    /// They are drawn.
    #[default]
    Normal,
    /// They are mixed with a second target behind them, whatever effect `BLDCNT` selects.
    SemiTransparent,
    /// They are not drawn, and make up the object window.
    Window,
}

impl Object {
    pub(super) fn decode(oam: &[u8], index: usize) -> Self {
        const SIZES: [[(u32, u32); 4]; 4] = [
            [(8, 8), (16, 16), (32, 32), (64, 64)],
            [(16, 8), (32, 8), (32, 16), (64, 32)],
            [(8, 16), (8, 32), (16, 32), (32, 64)],
            // The fourth shape is forbidden.
            [(0, 0); 4],
        ];
        let half = |entry: usize, number: usize| {
            u16::from_le_bytes([oam[entry * 8 + number * 2], oam[entry * 8 + number * 2 + 1]])
        };
        let [first, second, third] = [0, 1, 2].map(|number| half(index, number));
        let bit = |attribute: u16, number: u16| attribute >> number & 1 == 1;
        let is_affine = bit(first, 8);
        // A matrix is spread over the spare fourth halves of four entries.
        let matrix = is_affine.then(|| {
            let start = usize::from(second >> 9 & 31) * 4;
            let [pa, pb, pc, pd] = [0, 1, 2, 3].map(|term| half(start + term, 3) as i16);
            Matrix { pa, pb, pc, pd }
        });
        let (width, height) = SIZES[usize::from(first >> 14)][usize::from(second >> 14)];
        Self {
            x: second & 511,
            y: first as u8,
            size: Size::new(width, height),
            is_hidden: !is_affine && bit(first, 9),
            matrix,
            is_double_size: is_affine && bit(first, 9),
            flip: Flip::new(!is_affine && bit(second, 12), !is_affine && bit(second, 13)),
            mode: match first >> 10 & 3 {
                1 => ObjectMode::SemiTransparent,
                2 => ObjectMode::Window,
                _ => ObjectMode::Normal,
            },
            has_mosaic: bit(first, 12),
            has_256_colors: bit(first, 13),
            tile: third & 1023,
            priority: (third >> 10 & 3) as u8,
            palette: (third >> 12) as u8,
        }
    }

    /// The size of the box outside which nothing of it is drawn.
    pub fn box_size(self) -> Size {
        let shift = u32::from(self.is_double_size);
        Size::new(self.size.width << shift, self.size.height << shift)
    }

    /// Its box. One that wraps round to the screen's left or top has a negative x or y.
    pub fn screen_box(self) -> Rect {
        let Size { width, height } = self.box_size();
        let unwrap = |position: u32, length: u32, period: u32| {
            position as i32 - if position + length > period { period as i32 } else { 0 }
        };
        Rect::new(
            unwrap(self.x.into(), width, 512),
            unwrap(self.y.into(), height, 256),
            width,
            height,
        )
    }

    /// Whether it is not hidden, and its box meets the screen.
    pub fn is_on_screen(self) -> bool {
        !self.is_hidden && !self.screen_box().intersection(SCREEN.into()).is_empty()
    }
}
