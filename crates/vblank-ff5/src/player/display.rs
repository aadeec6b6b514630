//! The list of motes on the screen, which the game builds over two frames.

use serde::{Deserialize, Serialize};
use vblank_core::Point;

use super::mote::{MOTES, Mote};
use crate::format::Shape;

/// A mote as it is on the screen, which may be a frame or two behind its routine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VisibleMote {
    /// 0 to 31.
    pub index: u8,
    /// The middle of its shape. It may be off the screen.
    pub center: Point,
    /// The number of its frame.
    pub frame: u16,
    /// The shape that the frame fills.
    pub shape: Shape,
    /// Whether enemies cover it.
    pub under_enemies: bool,
    /// Whether it has the second palette.
    pub alt_palette: bool,
    /// After `jitter`, what is added to the place of each of its first eight cells.
    pub cell_offsets: Option<[[u8; 2]; 8]>,
}

/// How a loop has its motes drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Drawing {
    EightInHalves,
    EightAtOnce,
    ThirtyTwoInHalves,
}

/// Two lists, of which one shows while the other is filled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Display {
    pub drawing: Option<Drawing>,
    /// After `reshape`, no mote is listed until one of them reads a frame.
    pub held: bool,
    pub cell_offsets_on: bool,
    pub cell_offsets: [[[u8; 2]; 8]; 8],
    second_half_next: bool,
    lists: [List; 2],
    second_list_shows: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct List {
    motes: [VisibleMote; MOTES],
    len: u8,
}

impl Display {
    /// Front to back.
    pub(crate) fn visible(&self) -> &[VisibleMote] {
        let list = &self.lists[usize::from(self.second_list_shows)];
        &list.motes[..usize::from(list.len).min(MOTES)]
    }

    pub(crate) fn empty(&mut self) {
        self.lists[usize::from(self.second_list_shows)].len = 0;
    }

    pub(crate) fn stop(&mut self) {
        self.empty();
        self.drawing = None;
        self.second_half_next = false;
    }

    pub(crate) fn vblank(&mut self, motes: &[Mote; MOTES]) {
        match self.drawing {
            None => {}
            Some(Drawing::EightAtOnce) => (0..2).for_each(|_| self.draw_half(motes, 4)),
            Some(Drawing::EightInHalves) => self.draw_half(motes, 4),
            Some(Drawing::ThirtyTwoInHalves) => self.draw_half(motes, 16),
        }
    }

    fn draw_half(&mut self, motes: &[Mote; MOTES], count: u8) {
        let second = self.second_half_next;
        let list = &mut self.lists[usize::from(!self.second_list_shows)];
        if !second {
            list.len = 0;
        }
        let first = if second { count } else { 0 };
        for place in (first..first + count).filter(|_| !self.held) {
            // Eight motes are listed from the last to the first, but thirty-two the other way.
            let index = if count == 4 { 7 - place } else { place };
            let mote = &motes[usize::from(index)];
            if let Some(entry) = list.motes.get_mut(usize::from(list.len)).filter(|_| mote.shown) {
                let offsets = self.cell_offsets.get(usize::from(index)).copied();
                *entry = VisibleMote {
                    index,
                    center: mote.center(),
                    frame: mote.frame.wrapping_add(mote.picture.into()),
                    shape: mote.shape,
                    under_enemies: mote.under_enemies,
                    alt_palette: mote.alt_palette,
                    cell_offsets: self.cell_offsets_on.then(|| offsets.unwrap_or_default()),
                };
                list.len += 1;
            }
        }
        self.second_list_shows ^= second;
        self.second_half_next = !second;
    }
}
