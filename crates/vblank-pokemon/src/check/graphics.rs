//! Sprites that are shown without their tiles or their palette.

use vblank_cvm::{Memory, Width};

use super::report::{Blame, Report};
use super::rules::{GRAPHICS_NOT_LOADED, OUT_OF_TILES};
use super::variables::{SpriteFields, TAG_NONE, Variables, get, numbers, slots};
use crate::battle::{Actor, ActorKind, Moment};

/// What a sprite's `paletteNum` keeps of the 0xFF that stands for no palette.
const NO_PALETTE: i64 = 15;
/// `ST_OAM_OBJ_WINDOW`, whose colours are never seen.
const WINDOW_MODE: i64 = 2;
/// `ST_OAM_AFFINE_ERASE`.
const HIDDEN_MODE: i64 = 2;
/// How far off the screen the middle of a sprite can be while some of it shows.
const REACH: i64 = 32;

/// A sprite that was made without its graphics. Its callback may yet hide it, or give it others.
struct Suspect {
    slot: u32,
    template: u32,
    lacks_tiles: bool,
    lacks_palette: bool,
    blame: Blame,
}

#[derive(Default)]
pub(super) struct Graphics {
    suspects: Vec<Suspect>,
    /// Whether a palette has not been loaded for want of a slot.
    pub is_out_of_palettes: bool,
}

impl Graphics {
    pub(super) fn sprite_is_created(
        &mut self,
        slot: u32,
        variables: &Variables,
        moment: &mut Moment,
        report: &Report,
    ) -> Option<()> {
        self.suspects.retain(|suspect| suspect.slot != slot);
        let (sprites, fields) = (
            slots(report.game, ActorKind::Sprite).filter(|it| slot < it.len)?,
            variables.sprite.as_ref()?,
        );
        let (memory, address) = (&mut *moment.memory, sprites.address_of(slot));
        let template = get(memory, address, sprites.element.field("template")?) as u32;
        let palette_tag = i64::from(memory.read(template + 2, Width::Half).ok()?);
        let lacks_tiles = get(memory, address, &fields.sheet_start) == TAG_NONE;
        let lacks_palette = palette_tag != TAG_NONE
            && get(memory, address, &fields.palette) == NO_PALETTE
            && numbers(memory, &variables.palette_tags)
                .last()
                .is_some_and(|&last| last != palette_tag);
        if lacks_tiles || lacks_palette {
            self.suspects.push(Suspect {
                slot,
                template,
                lacks_tiles,
                lacks_palette,
                blame: Blame::of_call(moment),
            });
        }
        Some(())
    }

    pub(super) fn frame_ends(
        &mut self,
        actors: &[Actor],
        variables: &Variables,
        memory: &mut Memory,
        report: &mut Report,
    ) {
        let (Some(sprites), Some(fields)) =
            (slots(report.game, ActorKind::Sprite), &variables.sprite)
        else {
            return;
        };
        self.suspects.retain(|suspect| {
            let address = sprites.address_of(suspect.slot);
            let is_it = |actor: &Actor| {
                actor.is_alive && (actor.kind, actor.slot) == (ActorKind::Sprite, suspect.slot)
            };
            if !actors.iter().any(is_it) || !is_on_screen(fields, memory, address) {
                return actors.iter().any(is_it);
            }
            let lacks_tiles =
                suspect.lacks_tiles && get(memory, address, &fields.sheet_start) == TAG_NONE;
            let lacks_palette = suspect.lacks_palette
                && get(memory, address, &fields.palette) == NO_PALETTE
                && get(memory, address, &fields.object_mode) != WINDOW_MODE;
            let (what, offset) = match (lacks_tiles, lacks_palette) {
                // A sheet that did not fit has a finding of its own.
                (true, _) if report.has(OUT_OF_TILES) => return false,
                (false, true) if self.is_out_of_palettes => {
                    let message = "a sprite is shown without its palette, because all 16 were in use when that was to be loaded";
                    let help = "unload the palettes that are no longer needed first";
                    report.add(GRAPHICS_NOT_LOADED, message, &Blame::on(suspect.blame.command), help);
                    return false;
                }
                (true, true) => ("tiles and palette are", 0),
                (true, false) => ("tiles are", 0),
                (false, true) => ("palette is", 2),
                (false, false) => return false,
            };
            let tag = memory.read(suspect.template + offset, Width::Half).unwrap_or(0);
            let name = memory
                .program()
                .symbol_at(suspect.template)
                .map_or("a sprite".to_owned(), |it| format!("`{}`", it.name));
            let message = format!("{name} is shown while its {what} not loaded");
            let help = format!(
                "load {} before the sprite is created",
                report.game.tag_name(memory.program(), tag)
            );
            report.add(GRAPHICS_NOT_LOADED, message, &suspect.blame, &help);
            false
        });
    }
}

pub(super) fn is_on_screen(fields: &SpriteFields, memory: &mut Memory, address: u32) -> bool {
    if get(memory, address, &fields.invisible) != 0
        || get(memory, address, &fields.affine_mode) == HIDDEN_MODE
    {
        return false;
    }
    let [x, y] = fields.place(memory, address);
    (-REACH..240 + REACH).contains(&x) && (-REACH..160 + REACH).contains(&y)
}
