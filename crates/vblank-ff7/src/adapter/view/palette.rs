//! The colours of the map and the overlays. They are few, so that a GIF holds them exactly.

use vblank_core::Rgba;

pub(super) const NIGHT: Rgba = Rgba::hex(0x11_15_1F);
pub(super) const PANEL: Rgba = Rgba::hex(0x0A_0D_14);
pub(super) const GRID: Rgba = Rgba::hex(0x1A_20_2E);
pub(super) const FAINT: Rgba = Rgba::hex(0x6B_77_91);
pub(super) const INK: Rgba = Rgba::hex(0xE6_EB_F5);

/// From the lowest floor to the highest.
pub(super) const FLOORS: [Rgba; 5] = [
    Rgba::hex(0x26_30_45),
    Rgba::hex(0x2B_37_4F),
    Rgba::hex(0x31_3F_5A),
    Rgba::hex(0x38_47_65),
    Rgba::hex(0x3F_50_71),
];
pub(super) const SEAM: Rgba = Rgba::WHITE.with_alpha(12);
pub(super) const WALL: Rgba = Rgba::hex(0x9A_A8_C7);

pub(super) const SEAM_OVER_ART: Rgba = Rgba::WHITE.with_alpha(22);
pub(super) const WALL_OVER_ART: Rgba = Rgba::WHITE.with_alpha(130);

pub(super) const LINE: Rgba = Rgba::hex(0x4D_C4_F0);
pub(super) const TOUCHED: Rgba = Rgba::hex(0xB5_EE_FF);
pub(super) const FIRED: Rgba = Rgba::hex(0xFF_D8_4D);
pub(super) const DROPPED: Rgba = Rgba::hex(0xFF_7A_7A);
pub(super) const GATEWAY: Rgba = Rgba::hex(0x6E_DC_8C);
pub(super) const MODEL: Rgba = Rgba::hex(0xC9_9B_FF);
pub(super) const TRAIL: Rgba = Rgba::hex(0xF0_A0_6E);
pub(super) const DOOR: Rgba = Rgba::hex(0xF0_8C_D2);
pub(super) const WINDOW: Rgba = Rgba::hex(0x14_22_6E);
