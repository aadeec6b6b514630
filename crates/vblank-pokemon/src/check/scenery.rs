//! The Pokémon and the backdrop, which an animation must leave as it found them.

use vblank_agb::{Layers, Screen};
use vblank_core::{Rgba, words};
use vblank_cvm::Memory;

use super::leeway::Leeway;
use super::report::{Blame, Report};
use super::rules::{MOVE_LEAKS, SCENE_NOT_RESTORED};
use super::variables::{SpriteFields, Variables, get, numbers};
use crate::battle::Slots;

const BATTLERS: [&str; 4] = [
    "the player's Pokémon",
    "the opponent's Pokémon",
    "the player's second Pokémon",
    "the opponent's second Pokémon",
];
const PALETTE_BYTES: usize = 32;
/// Where the sprites' palettes begin, and where the terrain's three do.
const SPRITE_PALETTES: u32 = 16;
const TERRAIN_PALETTE: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    is_hidden: bool,
    place: [i64; 2],
    /// Without colour 0, which is never seen.
    colors: [u8; PALETTE_BYTES - 2],
}

struct Battler {
    /// The address of its sprite.
    sprite: u32,
    before: Look,
    now: Look,
    /// The commands since which it has been hidden, moved and tinted.
    since: [Option<u32>; 3],
}

pub(super) struct Scenery<'g> {
    fields: &'g SpriteFields,
    /// The address of the game's colours.
    colors: u32,
    battlers: Vec<Battler>,
    picture: &'g Picture,
    terrain_colors: [u8; 3 * PALETTE_BYTES],
    terrain_changed_by: Option<u32>,
}

/// The scene as it is drawn before an animation.
pub(super) struct Picture {
    whole: Vec<Rgba>,
    backdrop: Vec<Rgba>,
}

impl Picture {
    pub(super) fn of(screen: &Screen) -> Self {
        Self { whole: screen.pixels(Layers::all()), backdrop: backdrop_of(screen) }
    }
}

fn backdrop_of(screen: &Screen) -> Vec<Rgba> {
    screen.pixels(Layers::all() - Layers::OBJECTS)
}

impl<'g> Scenery<'g> {
    pub(super) fn new(
        variables: &'g Variables,
        sprites: &Slots,
        count: usize,
        picture: &'g Picture,
        memory: &mut Memory,
    ) -> Option<Self> {
        let (fields, colors) = (variables.sprite.as_ref()?, variables.colors.as_ref()?.offset);
        let mut scenery = Self {
            fields,
            colors,
            battlers: Vec::new(),
            picture,
            terrain_colors: [0; _],
            terrain_changed_by: None,
        };
        scenery.terrain_colors = scenery.palettes(memory, TERRAIN_PALETTE, 0);
        for slot in numbers(memory, &variables.battler_sprites).into_iter().take(count) {
            let sprite = sprites.address_of(slot as u32);
            let before = scenery.look(memory, sprite);
            scenery.battlers.push(Battler { sprite, before, now: before, since: [None; 3] });
        }
        Some(scenery)
    }

    fn palettes<const BYTES: usize>(
        &self,
        memory: &mut Memory,
        first: u32,
        skipped: u32,
    ) -> [u8; BYTES] {
        let mut bytes = [0; BYTES];
        _ = memory.read_bytes(self.colors + first * PALETTE_BYTES as u32 + skipped, &mut bytes);
        // The top bit of a colour is not shown.
        bytes.iter_mut().skip(1).step_by(2).for_each(|high| *high &= 0x7F);
        bytes
    }

    fn look(&self, memory: &mut Memory, sprite: u32) -> Look {
        let palette = get(memory, sprite, &self.fields.palette) as u32;
        Look {
            is_hidden: get(memory, sprite, &self.fields.invisible) != 0,
            place: self.fields.place(memory, sprite),
            colors: self.palettes(memory, SPRITE_PALETTES + palette, 2),
        }
    }

    /// Looks at it all, and puts whatever has begun to differ down to `command`.
    pub(super) fn update(&mut self, memory: &mut Memory, command: Option<u32>) {
        for index in 0..self.battlers.len() {
            let now = self.look(memory, self.battlers[index].sprite);
            let Battler { before, since, .. } = &mut self.battlers[index];
            let differs = [
                now.is_hidden != before.is_hidden,
                now.place != before.place,
                now.colors != before.colors,
            ];
            for (since, differs) in since.iter_mut().zip(differs) {
                *since = since.or(command).filter(|_| differs);
            }
            self.battlers[index].now = now;
        }
        let differs = self.palettes(memory, TERRAIN_PALETTE, 0) != self.terrain_colors;
        self.terrain_changed_by = self.terrain_changed_by.or(command).filter(|_| differs);
    }

    /// Once the animation has come to rest, with `last` as its last command.
    pub(super) fn judge(
        &self,
        screen: &Screen,
        leeway: Leeway,
        last: Option<u32>,
        report: &mut Report,
    ) {
        for (Battler { before, now, since, .. }, name) in self.battlers.iter().zip(BATTLERS) {
            let mut add = |aspect: usize, state: String, help| {
                report.add(
                    SCENE_NOT_RESTORED,
                    format!("{name} stays {state}"),
                    &Blame::on(since[aspect].or(last)),
                    help,
                );
            };
            if now.is_hidden && !before.is_hidden && !leeway.may_hide_or_move {
                add(
                    0,
                    "hidden".to_owned(),
                    "show it again, with `visible` or the `clearmonbg` of its own side",
                );
            } else if now.place != before.place && !now.is_hidden && !leeway.may_hide_or_move {
                add(
                    1,
                    displacement(before.place, now.place),
                    "move it back on both axes before the move ends",
                );
            }
            if now.colors != before.colors && !now.is_hidden && !leeway.may_tint {
                add(2, "tinted".to_owned(), "blend its palette back to 0 before the move ends");
            }
        }
        if report.has(SCENE_NOT_RESTORED) || screen.pixels(Layers::all()) == self.picture.whole {
            return;
        }
        if backdrop_of(screen) != self.picture.backdrop {
            report.add(
                SCENE_NOT_RESTORED,
                "the backdrop stays changed",
                &Blame::on(self.terrain_changed_by.or(last)),
                "undo it before the move ends, with `restorebg` or a blend back to 0",
            );
        } else if !leeway.may_hide_or_move && !report.has(MOVE_LEAKS) {
            report.add(
                SCENE_NOT_RESTORED,
                "a Pokémon or a health box does not look as it did before the move",
                &Blame::on(last),
                "undo each change of scale, angle, mode or priority before the move ends",
            );
        }
    }
}

fn displacement(from: [i64; 2], to: [i64; 2]) -> String {
    let axes = [
        (to[0] - from[0], ["to the left", "to the right"]),
        (to[1] - from[1], ["too high", "too low"]),
    ];
    let moved = axes.into_iter().filter(|(distance, _)| *distance != 0);
    let parts = moved.map(|(distance, ways)| {
        format!("{} {}", words::count(distance.abs(), "pixel"), ways[usize::from(distance > 0)])
    });
    words::list(parts, "and")
}
