//! The engine's variables that the checks read. One that a fork lacks only spares its own check.

use vblank_cvm::{Layout, LayoutKind, Memory, Program};

use crate::battle::{ActorKind, Game, Slots, variable};

/// The tag that stands for none, and for a free slot.
pub(super) const TAG_NONE: i64 = 0xFFFF;

pub(super) struct Variables {
    pub arguments: Option<Layout>,
    pub script_pointer: Option<Layout>,
    pub sheet_tags: Option<Layout>,
    pub palette_tags: Option<Layout>,
    pub tile_bitmap: Option<Layout>,
    pub colors: Option<Layout>,
    pub battler_sprites: Option<Layout>,
    pub affine_states: Option<AffineStates>,
    pub sprite: Option<SpriteFields>,
}

/// The members of `struct Sprite`.
pub(super) struct SpriteFields {
    pub invisible: Layout,
    /// `x` and `x2`, then `y` and `y2`.
    pub position: [[Layout; 2]; 2],
    pub palette: Layout,
    pub object_mode: Layout,
    pub affine_mode: Layout,
    pub matrix: Layout,
    pub sheet_start: Layout,
    pub anim: Layout,
    pub anim_command: Layout,
    pub anim_beginning: Layout,
    pub affine_beginning: Layout,
    /// `anims` and `affineAnims`.
    pub tables: [Option<Layout>; 2],
}

/// The members of `sAffineAnimStates[0]`, and the distance to those of the next.
pub(super) struct AffineStates {
    pub stride: u32,
    pub anim: Layout,
    /// The two scales and the rotation.
    pub pose: [Layout; 3],
}

impl Variables {
    /// The game's scene must be linked.
    pub(super) fn of(game: &Game) -> Self {
        let program: &mut Program = &mut game.program();
        let mut find = |name| variable(program, name);
        Self {
            arguments: find("gBattleAnimArgs"),
            script_pointer: find("sBattleAnimScriptPtr"),
            sheet_tags: find("sSpriteTileRangeTags"),
            palette_tags: find("sSpritePaletteTags"),
            tile_bitmap: find("sSpriteTileAllocBitmap").or_else(|| find("gSpriteTileAllocBitmap")),
            colors: find("gPlttBufferFaded"),
            battler_sprites: find("gBattlerSpriteIds"),
            affine_states: find("sAffineAnimStates")
                .and_then(|all| AffineStates::of(&all.element(0)?)),
            sprite: slots(game, ActorKind::Sprite)
                .and_then(|sprites| SpriteFields::of(&sprites.element)),
        }
    }
}

impl SpriteFields {
    fn of(sprite: &Layout) -> Option<Self> {
        let field = |name| sprite.field(name).cloned();
        // Until 2021 a sprite had `pos1` and `pos2`.
        let either = |new, old| field(new).or_else(|| field(old));
        Some(Self {
            invisible: field("invisible")?,
            position: [
                [either("x", "pos1.x")?, either("x2", "pos2.x")?],
                [either("y", "pos1.y")?, either("y2", "pos2.y")?],
            ],
            palette: field("oam.paletteNum")?,
            object_mode: field("oam.objMode")?,
            affine_mode: field("oam.affineMode")?,
            matrix: field("oam.matrixNum")?,
            sheet_start: field("sheetTileStart")?,
            anim: field("animNum")?,
            anim_command: field("animCmdIndex")?,
            anim_beginning: field("animBeginning")?,
            affine_beginning: field("affineAnimBeginning")?,
            tables: ["anims", "affineAnims"].map(field),
        })
    }

    /// Where the middle of the sprite at `address` is.
    pub(super) fn place(&self, memory: &mut Memory, address: u32) -> [i64; 2] {
        self.position
            .each_ref()
            .map(|parts| parts.iter().map(|part| get(memory, address, part)).sum())
    }
}

impl AffineStates {
    fn of(first: &Layout) -> Option<Self> {
        let field = |name| first.field(name).cloned();
        Some(Self {
            stride: first.size,
            anim: field("animNum")?,
            pose: [field("xScale")?, field("yScale")?, field("rotation")?],
        })
    }
}

pub(super) fn slots(game: &Game, kind: ActorKind) -> Option<&Slots> {
    game.slots()[kind as usize].as_ref()
}

/// A number in memory. These all lie in RAM, which can always be read.
pub(super) fn get(memory: &mut Memory, base: u32, field: &Layout) -> i64 {
    memory.get(base, field).unwrap_or(0)
}

/// The elements of an array of numbers; none if the game has no such array.
pub(super) fn numbers(memory: &mut Memory, array: &Option<Layout>) -> Vec<i64> {
    let Some(array @ Layout { kind: LayoutKind::Array { len, .. }, .. }) = array else {
        return Vec::new();
    };
    let Some(first) = array.element(0) else { return Vec::new() };
    (0..*len).map(|index| get(memory, index * first.size, &first)).collect()
}
