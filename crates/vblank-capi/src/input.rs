//! Pads.
#![allow(missing_docs)]

use vblank_stage::{AnalogInput, Axis, Buttons, Input};

use crate::status::{Failure, Outcome, VbStatus};

pub const VB_BUTTON_UP: u16 = 1 << 0;
pub const VB_BUTTON_DOWN: u16 = 1 << 1;
pub const VB_BUTTON_LEFT: u16 = 1 << 2;
pub const VB_BUTTON_RIGHT: u16 = 1 << 3;
pub const VB_BUTTON_A: u16 = 1 << 4;
pub const VB_BUTTON_B: u16 = 1 << 5;
pub const VB_BUTTON_X: u16 = 1 << 6;
pub const VB_BUTTON_Y: u16 = 1 << 7;
pub const VB_BUTTON_L: u16 = 1 << 8;
pub const VB_BUTTON_R: u16 = 1 << 9;
pub const VB_BUTTON_START: u16 = 1 << 10;
pub const VB_BUTTON_SELECT: u16 = 1 << 11;

/// One pad during a tick. Sticks go from -256, at the left or the top, to 256. Triggers go from 0 to 256.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbPad {
    /// The VB_BUTTON bits of those that are down.
    pub buttons: u16,
    pub left_x: i16,
    pub left_y: i16,
    pub right_x: i16,
    pub right_y: i16,
    pub l: i16,
    pub r: i16,
}

pub(crate) fn input(pads: &[VbPad]) -> Outcome<AnalogInput> {
    if pads.len() > Input::PADS {
        let message = format!("a stage has {} pads, not {}", Input::PADS, pads.len());
        return Err(Failure(VbStatus::VB_BAD_ARGUMENT, message));
    }
    let mut input = AnalogInput::default();
    for (number, pad) in pads.iter().enumerate() {
        input = input.with_buttons(number, Buttons::from_bits(pad.buttons));
        let values = [pad.left_x, pad.left_y, pad.right_x, pad.right_y, pad.l, pad.r];
        for (axis, value) in Axis::ALL.into_iter().zip(values) {
            input = input.with_axis(number, axis, value.into());
        }
    }
    Ok(input)
}
