//! Dialogue windows, which take one step each time their MESSAGE or ASK runs
//! (`FieldDialogMessageUpdateStates`). Text comes at the middle speed of the game's settings.

use alloc::string::String;

use vblank_core::{Point, Rect, Size};

use super::Buttons;
use crate::dialogue::{self, Unit};
use crate::{Field, Script};

/// The height of a row of text.
pub(crate) const ROW_HEIGHT: i32 = 16;
/// What a window's frame adds to the height of its rows.
const FRAME_HEIGHT: i32 = 9;
const MIN_SIDE: i32 = 8;

/// Where one of the four windows lies, and how it behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WindowLayout {
    pub(crate) corner: Point,
    /// Width and height.
    pub(super) size: [i32; 2],
    /// WMODE's: 0 is the usual box, 1 has no box, and 2 is translucent.
    pub(crate) style: u8,
    /// OK does not close it.
    pub(super) is_permanent: bool,
    /// Its text comes all at once.
    pub(super) is_instant: bool,
}

impl WindowLayout {
    /// `FieldWindowReset`.
    pub(super) fn new(index: usize) -> Self {
        let corner = Point::new(8, if index == 1 { 8 } else { 149 });
        Self { corner, size: [304, 73], style: 0, is_permanent: false, is_instant: false }
    }

    /// `FieldDialogSetSize`, which keeps it on the screen.
    pub(super) fn place(&mut self, [x, y, width, height]: [i32; 4]) {
        self.corner = Point::new(x.max(8).min(312 - width), y.max(8).min(224 - height));
        self.size = [width, height];
    }

    pub(super) fn set_rows(&mut self, rows: i32) {
        self.size[1] = rows * ROW_HEIGHT + FRAME_HEIGHT;
    }

    fn rows(&self) -> i32 {
        (self.size[1] - FRAME_HEIGHT) / ROW_HEIGHT
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Growing,
    Writing,
    /// For this many more frames.
    Pausing(u16),
    AwaitingOk(Then),
    /// By a row, in this many more frames.
    Scrolling(u8),
    /// Until the page is out of sight.
    ScrollingAway,
    Closing,
}

/// What a press of OK leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Then {
    Write,
    Scroll,
    ScrollAway,
    NewPage,
    Close,
}

/// An open dialogue window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Window {
    /// The entity that waits.
    pub entity: u8,
    /// The index of its text.
    pub text: u8,
    /// The row under the cursor, if it asks a question.
    pub row: Option<u8>,
    pub(super) phase: Phase,
    size: [i32; 2],
    /// The offsets in the text of the page on show, and of the next byte to write.
    page_start: usize,
    written: usize,
    /// The row of the page that is being written.
    current_row: i32,
    /// How many pixels of the page have scrolled out at the top.
    pub(crate) scrolled: i32,
    /// Grows while OK is held.
    haste: i32,
    /// The letters that may yet be written in this frame, plus one.
    budget: i32,
}

impl Window {
    pub(super) fn open(entity: u8, text: u8, layout: &WindowLayout) -> Self {
        Self {
            entity,
            text,
            row: None,
            phase: Phase::Growing,
            size: layout.size.map(|side| (side / 4).max(MIN_SIDE)),
            page_start: 0,
            written: 0,
            current_row: 0,
            scrolled: 0,
            haste: 1,
            budget: 0,
        }
    }

    /// The page on show, whole and in plain words.
    pub fn words(&self, field: &Field) -> String {
        let (font, text) = (field.script.font, &self.bytes(&field.script)[self.page_start..]);
        font.plain(font.first_page(text))
    }

    /// As much of that page as has been written.
    pub(crate) fn written<'a>(&self, script: &'a Script) -> &'a [u8] {
        script.font.first_page(&self.bytes(script)[self.page_start..self.written])
    }

    /// Its box on the game's screen, which grows from the middle of the layout's.
    pub(crate) fn area(&self, layout: &WindowLayout) -> Rect {
        let [left, top] = [0, 1].map(|axis| (layout.size[axis] - self.size[axis]) / 2);
        let [width, height] = self.size.map(|side| side.max(0) as u32);
        Rect::at(layout.corner + Point::new(left, top), Size::new(width, height))
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.phase == Phase::Closing
    }

    pub(crate) fn is_writing(&self) -> bool {
        !matches!(self.phase, Phase::AwaitingOk(_) | Phase::Closing)
    }

    /// Whether all its text is written, so that a question can be answered.
    pub(crate) fn is_at_end(&self) -> bool {
        self.phase == Phase::AwaitingOk(Then::Close)
    }

    pub(super) fn awaits_ok(&self, layout: &WindowLayout) -> bool {
        matches!(self.phase, Phase::AwaitingOk(_)) && !(self.is_at_end() && layout.is_permanent)
    }

    /// `FieldWindowSetStateToClose`, which leaves some phases alone.
    pub(super) fn close(&mut self) {
        use Phase::*;
        if !matches!(self.phase, Growing | Pausing(_) | ScrollingAway | AwaitingOk(Then::NewPage)) {
            self.phase = Closing;
        }
    }

    /// Takes one step. False once it has shrunk away.
    pub(super) fn advance(
        &mut self,
        layout: &WindowLayout,
        script: &Script,
        held: Buttons,
        pressed: Buttons,
    ) -> bool {
        let hasten = |haste: i32| {
            if held.any(Buttons::OK) { (haste + 1).min(128) } else { (haste - 1).max(1) }
        };
        match self.phase {
            Phase::Growing => {
                let grown = |side: i32, full: i32| (side + full / 4).max(MIN_SIDE).min(full);
                self.size = [0, 1].map(|axis| grown(self.size[axis], layout.size[axis]));
                if self.size == layout.size {
                    self.phase = Phase::Writing;
                }
            }
            Phase::Writing => {
                self.haste = hasten(self.haste);
                self.budget += self.haste / 16 + if layout.is_instant { 256 } else { 2 };
                self.write(layout, script);
            }
            Phase::Pausing(0) | Phase::Scrolling(0) => self.phase = Phase::Writing,
            Phase::Pausing(frames) => self.phase = Phase::Pausing(frames - 1),
            Phase::Scrolling(frames) => {
                (self.phase, self.scrolled) = (Phase::Scrolling(frames - 1), self.scrolled + 2);
            }
            // The game scrolls only while OK is held. Here it goes on by itself, as if it were.
            Phase::ScrollingAway if self.scrolled <= (self.current_row + 1) * ROW_HEIGHT => {
                self.haste += 1;
                self.scrolled += self.haste / 4;
            }
            Phase::ScrollingAway => self.start_page(),
            Phase::AwaitingOk(_) if !pressed.any(Buttons::OK) || !self.awaits_ok(layout) => {}
            Phase::AwaitingOk(Then::Write) => self.phase = Phase::Writing,
            Phase::AwaitingOk(Then::Scroll) => {
                (self.phase, self.scrolled) = (Phase::Scrolling(7), self.scrolled + 2);
            }
            Phase::AwaitingOk(Then::ScrollAway) => self.phase = Phase::ScrollingAway,
            Phase::AwaitingOk(Then::NewPage) => self.start_page(),
            Phase::AwaitingOk(Then::Close) => {
                self.phase = Phase::Closing;
                self.shrink(layout);
            }
            Phase::Closing => return self.shrink(layout),
        }
        true
    }

    fn bytes<'a>(&self, script: &'a Script) -> &'a [u8] {
        script.text(self.text).unwrap_or_default()
    }

    fn start_page(&mut self) {
        (self.phase, self.page_start) = (Phase::Writing, self.written);
        (self.current_row, self.scrolled, self.haste) = (0, 0, 1);
    }

    /// `FieldDialogWindowDecrease`.
    fn shrink(&mut self, layout: &WindowLayout) -> bool {
        let shrunk = |side: i32, full: i32| {
            if side < MIN_SIDE { MIN_SIDE } else { side - (full / 4).max(1) }
        };
        self.size = [0, 1].map(|axis| shrunk(self.size[axis], layout.size[axis]));
        self.size.iter().any(|&side| side > MIN_SIDE)
    }

    /// `FieldDialogCopyTextFromField`.
    fn write(&mut self, layout: &WindowLayout, script: &Script) {
        let mut units = script.font.units(&self.bytes(script)[self.written..]);
        let then = loop {
            if self.budget <= 1 {
                return;
            }
            let Some(unit) = units.next() else { break Then::Close };
            let kind = dialogue::classify(script.font, unit);
            let is_full = self.current_row + 1 == layout.rows() + self.scrolled / ROW_HEIGHT;
            if kind == Unit::NewLine && is_full {
                break Then::Scroll;
            }
            self.written += unit.len();
            match kind {
                Unit::Letters(count) => self.budget -= i32::from(count),
                Unit::NewLine => self.current_row += 1,
                Unit::Pause(frames) => {
                    self.phase = Phase::Pausing(frames);
                    return;
                }
                Unit::AwaitOk => break Then::Write,
                Unit::NewPage => break Then::NewPage,
                Unit::ScrollAway => break Then::ScrollAway,
            }
        };
        (self.phase, self.budget, self.haste) = (Phase::AwaitingOk(then), 0, 1);
    }
}
