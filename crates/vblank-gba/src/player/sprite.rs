//! A sprite: two channels, their tables, and the picture that they choose.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use vblank_core::{Flip, Matrix};

use super::affine::AffineChannel;
use super::anim::AnimChannel;
use super::call::Call;
use super::fault::{Channel, Fault, SpriteFault};
use crate::format::{AffineCmd, AnimCmd, Oam};

/// What the image value of a frame command means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tiles {
    /// An index into the template's `images`; its `tileTag` is `TAG_NONE`.
    Images,
    /// An offset into a sheet, in tiles of 32 bytes.
    Sheet,
}

/// The parts of a `SpriteTemplate` that decide how a sprite plays.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Template {
    /// Its attributes.
    pub oam: Oam,
    /// What its image values mean.
    pub tiles: Tiles,
    /// Its table of frame animations.
    pub anims: Vec<Vec<AnimCmd>>,
    /// Its table of affine animations.
    pub affine_anims: Vec<Vec<AffineCmd>>,
}

impl Template {
    /// A template with the games' dummy tables, each a lone END.
    pub fn new(oam: Oam, tiles: Tiles) -> Self {
        let (anims, affine_anims) = ([[AnimCmd::END].into()], [[AffineCmd::END].into()]);
        Self { oam, tiles, anims: anims.into(), affine_anims: affine_anims.into() }
    }
}

/// The state of a sprite. Every method takes the [`Template`] that it was made from.
///
/// ```
/// use vblank_core::Size;
/// use vblank_gba::{AffineMode, AnimCmd, Call, Oam, Sprite, Template, Tiles};
///
/// let mut template = Template::new(Oam::new(Size::new(16, 16), AffineMode::Off), Tiles::Images);
/// template.anims.push(vec![AnimCmd::frame(3, 8), AnimCmd::END]);
/// let mut sprite = Sprite::new(&template);
/// sprite.call(&template, Call::StartAnim(1))?;
/// sprite.tick(&template)?;
/// assert_eq!(sprite.image(), Some(3));
/// # Ok::<(), vblank_gba::SpriteFault>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sprite {
    anim: AnimChannel,
    affine: AffineChannel,
    anim_number: u8,
    affine_number: u8,
    image: Option<u16>,
    command_flip: Flip,
    own_flip: Flip,
    shown_flip: Flip,
}

/// OAM has ten bits for a tile number.
const TILE_MASK: u16 = 0x3FF;

impl Sprite {
    /// `CreateSprite`.
    pub fn new(template: &Template) -> Self {
        let first = template.anims.first().and_then(|commands| commands.first());
        let tile = first.map(|command| command.image()).filter(|&image| image < 0x8000);
        let oam = template.oam;
        Self {
            image: (template.tiles == Tiles::Sheet).then_some(tile.unwrap_or(0) & TILE_MASK),
            shown_flip: if oam.affine_mode.is_affine() { Flip::NONE } else { oam.flip },
            ..Self::default()
        }
    }

    /// Does what game code would. An animation that the table lacks is refused.
    #[inline]
    pub fn call(&mut self, template: &Template, call: Call) -> Result<(), SpriteFault> {
        use Call::*;
        match call {
            StartAnimIfDifferent(number) if number == self.anim_number => {}
            StartAnim(number) | StartAnimIfDifferent(number) => {
                entry(&template.anims, number).map_err(in_anim)?;
                self.anim_number = number;
                self.anim.start();
            }
            SeekAnim(index) => {
                let commands = entry(&template.anims, self.anim_number).map_err(in_anim)?;
                let shown = self.anim.seek(commands, index).map_err(in_anim)?;
                self.show(template, shown);
            }
            StartAffineAnimIfDifferent(number) | ChangeAffineAnimIfDifferent(number)
                if number == self.affine_number => {}
            StartAffineAnim(number) | StartAffineAnimIfDifferent(number) => {
                self.select_affine(template, number)?.start();
            }
            ChangeAffineAnim(number) | ChangeAffineAnimIfDifferent(number) => {
                self.select_affine(template, number)?.change();
            }
            AnimPaused(paused) => self.anim.set_paused(paused),
            AffinePaused(paused) => self.affine.set_paused(paused),
            HFlip(flip) => self.own_flip.horizontal = flip,
            VFlip(flip) => self.own_flip.vertical = flip,
        }
        Ok(())
    }

    #[inline]
    fn select_affine(
        &mut self,
        template: &Template,
        number: u8,
    ) -> Result<&mut AffineChannel, SpriteFault> {
        entry(&template.affine_anims, number).map_err(in_affine)?;
        self.affine_number = number;
        Ok(&mut self.affine)
    }

    /// Plays one frame of both channels.
    #[inline]
    pub fn tick(&mut self, template: &Template) -> Result<(), SpriteFault> {
        self.tick_observed(template, |_, _| {})
    }

    /// Like [`tick`](Self::tick), and tells `ran` the index of each command that acts.
    #[inline]
    pub fn tick_observed(
        &mut self,
        template: &Template,
        mut ran: impl FnMut(Channel, u16),
    ) -> Result<(), SpriteFault> {
        // Most frames change no command, and reaching one through its table is most of the work.
        if let Some(index) = self.anim.linger() {
            ran(Channel::Anim, index);
            self.apply_flips(template);
        } else {
            let commands = entry(&template.anims, self.anim_number).map_err(in_anim)?;
            let shown = self.anim.tick_observed(commands, |index| ran(Channel::Anim, index));
            self.show(template, shown.map_err(in_anim)?);
        }
        if !template.oam.affine_mode.is_affine() {
            return Ok(());
        }
        let commands = entry(&template.affine_anims, self.affine_number).map_err(in_affine)?;
        // The game looks for an END at the start of entry 0, whichever entry is selected.
        if self.affine.is_held_by(&template.affine_anims[0]) {
            return Ok(());
        }
        self.affine.step(commands, |index| ran(Channel::Affine, index)).map_err(in_affine)
    }

    #[inline]
    fn show(&mut self, template: &Template, shown: Option<AnimCmd>) {
        let Some(command) = shown else { return };
        let mask = if template.tiles == Tiles::Sheet { TILE_MASK } else { u16::MAX };
        self.image = Some(command.image() & mask);
        self.command_flip = command.flip();
        self.apply_flips(template);
    }

    #[inline]
    fn apply_flips(&mut self, template: &Template) {
        // An affine sprite keeps its matrix number in the bits that hold the flips.
        if !template.oam.affine_mode.is_affine() {
            self.shown_flip = self.command_flip ^ self.own_flip;
        }
    }

    /// The image index or tile offset on screen. A sprite with a list of images starts with none.
    pub fn image(&self) -> Option<u16> {
        self.image
    }

    /// The flips on screen.
    pub fn flip(&self) -> Flip {
        self.shown_flip
    }

    /// The matrix on screen, if the sprite is affine.
    #[inline]
    pub fn matrix(&self, template: &Template) -> Option<Matrix> {
        template.oam.affine_mode.is_affine().then(|| self.affine.matrix())
    }

    /// The frame channel.
    pub fn anim(&self) -> &AnimChannel {
        &self.anim
    }

    /// The affine channel.
    pub fn affine(&self) -> &AffineChannel {
        &self.affine
    }

    /// Which entry of its table a channel has selected.
    pub fn selected(&self, channel: Channel) -> u8 {
        match channel {
            Channel::Anim => self.anim_number,
            Channel::Affine => self.affine_number,
        }
    }
}

#[inline]
fn entry<C>(table: &[Vec<C>], index: u8) -> Result<&[C], Fault> {
    match table.get(usize::from(index)) {
        Some(commands) => Ok(commands),
        None => Err(Fault::NoSuchAnimation { index, len: table.len() as u16 }),
    }
}

fn in_anim(fault: Fault) -> SpriteFault {
    SpriteFault { channel: Channel::Anim, fault }
}

fn in_affine(fault: Fault) -> SpriteFault {
    SpriteFault { channel: Channel::Affine, fault }
}
