//! From the visible motes to sprites.

use alloc::vec::Vec;

use vblank_core::{Flip, Point, Rect, Rgba, Sprite};

use crate::format::{Cell, FrameError, decode_frame};
use crate::limits::SPRITES;
use crate::player::{Player, VisibleMote};
use crate::program::{CELL, Palette, Program};

const FIRST_SLOT: usize = 8;
const FIRST_PARTY_SLOT: usize = 64;

/// Where a mote's sprite lies among the combatants. Draw them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    /// Enemies cover it, unless they are masked.
    UnderEnemies,
    /// It covers the enemies, and the party covers it.
    UnderParty,
    /// It covers everyone.
    Front,
}

/// One cell of a mote, as one of the console's sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoteCell {
    /// What it shows.
    pub cell: Cell,
    /// Its top left corner.
    pub position: Point,
}

impl MoteCell {
    /// The cell as the game shows it, if it does: one that crosses the left edge vanishes whole.
    pub fn on_screen(self, clip_line: u8, back_attack: bool) -> Option<Self> {
        let Point { x, y } = self.position;
        let shows = (0..248).contains(&x) && (-15..clip_line.into()).contains(&y);
        let position = Point::new(if back_attack { (239 - x) & 255 } else { x }, y);
        let cell = Cell { flip: self.cell.flip ^ Flip::new(back_attack, false), ..self.cell };
        shows.then_some(Self { cell, position })
    }
}

impl VisibleMote {
    /// The box that its shape covers.
    pub fn bounds(&self) -> Rect {
        let size = [self.shape.width, self.shape.height].map(|cells| CELL * u32::from(cells));
        let shape = Rect::new(0, 0, size[0], size[1]);
        shape.moved(self.center - shape.center())
    }

    /// Adds the cells of a frame with these bytes to `cells`, on the screen or not.
    ///
    /// # Errors
    /// If the frame does not fill the mote's shape. The cells before the mistake are still added.
    pub fn lay_out(&self, frame: &[u8], cells: &mut Vec<MoteCell>) -> Result<usize, FrameError> {
        let (corner, across) = (self.bounds().corner(), usize::from(self.shape.width));
        let mut place = 0;
        decode_frame(frame, self.shape, |cell| {
            if let Some(cell) = cell {
                let jitter = self.cell_offsets.and_then(|all| all.get(place).copied());
                let [x, y] = jitter.unwrap_or_default().map(i32::from);
                let [column, row] =
                    [place % across, place / across].map(|at| (at as u32 * CELL) as i32);
                cells.push(MoteCell { cell, position: corner + Point::new(column + x, row + y) });
            }
            place += 1;
        })
    }
}

impl Player {
    /// The motes' sprites at one depth, back to front, in the coordinates of the battle's boxes.
    ///
    /// As in the game, those past the 54th and those that leave the screen are missing.
    pub fn mote_sprites<'art>(&self, program: &'art Program, depth: Depth) -> Vec<Sprite<'art>> {
        let (state, palettes) = (&self.state, self.palettes());
        let Some(sheet) = program.sheet(state.graphics_row.graphics) else { return Vec::new() };
        let [mut main, alt] =
            [palettes.main, palettes.alt].map(|id| program.palette(id, state.graphics_row));
        main[1..8].rotate_right(usize::from(palettes.rotation % 7));
        let (mut sprites, mut cells) = (Vec::new(), Vec::new());
        let mut slots = FIRST_SLOT..FIRST_SLOT + SPRITES;
        for mote in self.visible_motes() {
            // A broken frame shows as far as it goes; `check` says what is wrong with it.
            let _ = mote.lay_out(program.frames.get(mote.frame).unwrap_or_default(), &mut cells);
            for (placed, slot) in cells.drain(..).zip(&mut slots) {
                let shown = placed.on_screen(state.clip_line, state.battle.back_attack);
                if let Some(MoteCell { cell, position }) =
                    shown.filter(|_| self.depth(mote, slot) == depth)
                {
                    let [x, y] =
                        [cell.number % 8, cell.number / 8].map(|at| i32::from(at) * CELL as i32);
                    let sprite = Sprite::new(sheet, position)
                        .with_region(Rect::new(x, y, CELL, CELL))
                        .with_flip(cell.flip)
                        .with_palette(colors(if mote.alt_palette { alt } else { main }));
                    sprites.push((self.order(slot), sprite));
                }
            }
        }
        sprites.sort_by_key(|(order, _)| core::cmp::Reverse(*order));
        sprites.into_iter().map(|(_, sprite)| sprite).collect()
    }

    /// The console draws its 128 sprites in a circle that starts at the top one.
    fn order(&self, slot: usize) -> usize {
        slot.wrapping_sub(self.state.top_sprite.into()) % 128
    }

    fn depth(&self, mote: &VisibleMote, slot: usize) -> Depth {
        if mote.under_enemies {
            Depth::UnderEnemies
        } else if self.order(FIRST_PARTY_SLOT) < self.order(slot) {
            Depth::UnderParty
        } else {
            Depth::Front
        }
    }
}

pub(super) fn colors(palette: Palette) -> Vec<Rgba> {
    let mut colors: Vec<Rgba> = palette.into_iter().map(Rgba::from).collect();
    colors[0] = Rgba::TRANSPARENT;
    colors
}
