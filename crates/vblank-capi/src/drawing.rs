//! What a host draws.

use vblank_stage::Sprite;

use crate::{
    pointers::OutList,
    program::VbProgram,
    stage::VbStage,
    status::{Failure, VbStatus, guard},
    units::{VbActor, VbColor, VbPoint, VbRect, VbSize, actor_or_nobody},
};

/// A piece of a sheet, placed on the screen.
#[repr(C)]
pub struct VbSprite {
    /// Whose it is; a backdrop is nobody's.
    pub actor: VbActor,
    /// Which of the program's images it comes from.
    pub image: u32,
    /// The part of that image.
    pub region: VbRect,
    /// Its number in its art.
    pub frame: u32,
    /// Where its top left corner lies on the screen, before it is scaled and turned.
    pub position: VbPoint,
    /// It is scaled and then turned about this, which counts from its top left corner.
    pub pivot: VbPoint,
    /// 256 is life size. A negative scale mirrors it.
    pub x_scale: i16,
    /// The same, downwards.
    pub y_scale: i16,
    /// Anticlockwise, with 256 to the turn.
    pub angle: u8,
    /// Reverses the region in place, from left to right.
    pub flip_x: bool,
    /// The same, from top to bottom.
    pub flip_y: bool,
    /// Its colours and their opacity are multiplied by this.
    pub tint: VbColor,
    /// Then this is added to them, as far as its `a` says.
    pub flash: VbColor,
}

impl From<Sprite> for VbSprite {
    fn from(sprite: Sprite) -> Self {
        let pose = sprite.pose.unwrap_or_default();
        Self {
            actor: actor_or_nobody(sprite.actor),
            image: sprite.image as u32,
            region: sprite.region.into(),
            frame: sprite.frame,
            position: sprite.position.into(),
            pivot: sprite.pivot.into(),
            x_scale: pose.x_scale.0,
            y_scale: pose.y_scale.0,
            angle: pose.angle.0,
            flip_x: sprite.flip.horizontal,
            flip_y: sprite.flip.vertical,
            tint: sprite.tint.with_alpha(sprite.opacity).into(),
            flash: sprite.flash_color.with_alpha(sprite.flash).into(),
        }
    }
}

/// Lists the sizes of the images that sprites come from. Make a texture of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_images(
    program: VbProgram,
    items: *mut VbSize,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        out.set(program.get()?.program.images().iter().map(|image| image.size().into()))
    })
}

/// Lists the pixels of one image, in rows from the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_pixels(
    program: VbProgram,
    image: usize,
    items: *mut VbColor,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        let missing = || Failure(VbStatus::VB_BAD_ARGUMENT, format!("there is no image {image}"));
        out.set(own.program.images().get(image).ok_or_else(missing)?.colors().map(VbColor::from))
    })
}

/// Lists all that is to be drawn, from back to front. Spell effects are only in vb_stage_render.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_sprites(
    stage: VbStage,
    items: *mut VbSprite,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        stage.read(|own| out.set(own.stage.sprites().map(VbSprite::from)))
    })
}

/// Draws the whole screen as `vblank render` does, and lists its pixels in rows from the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_render(
    stage: VbStage,
    items: *mut VbColor,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        let canvas = stage.read(|own| Ok(vblank_render::draw(&own.stage.scene())))?;
        out.set(canvas.pixels().iter().map(|&color| color.into()))
    })
}
