//! The whole battle screen, with our own backdrop, party, enemies and summon in place of the game's.

use std::sync::LazyLock;

use vblank_core::{
    Anchor, Content, Effects, Figure, Flip, Image, Layer, Pixels, Point, Rect, Rgba, Scene, Shape,
    Size, Sprite,
};
use vblank_files::Picture;

use super::{Depth, SCREEN};
use crate::battle::{Side, Slot};
use crate::player::Player;
use crate::program::Program;

/// The game blanks eight pixels at each side, and the menu starts at line 160.
const WINDOW: Rect = Rect::new(8, 0, 240, 224);
const FIELD: Rect = Rect::new(8, 0, 240, 160);

/// Where each figure is in `figures.png`.
const ENEMIES: [Rect; 4] = [
    Rect::new(0, 0, 64, 64),
    Rect::new(64, 0, 32, 32),
    Rect::new(64, 32, 32, 32),
    Rect::new(96, 0, 48, 48),
];
const SUMMON: Rect = Rect::new(144, 0, 64, 88);
const FIRST_MEMBER: Rect = Rect::new(0, 64, 16, 24);
const CURSOR: Rect = Rect::new(64, 64, 16, 16);
const MEMBERS: [(&str, u32); 4] = [("Knight", 52), ("Witch", 44), ("Ranger", 56), ("Cleric", 34)];

static BACKDROP: LazyLock<Image> =
    LazyLock::new(|| built_in(include_bytes!("../../art/backdrop.png")));
static FIGURES: LazyLock<Image> =
    LazyLock::new(|| built_in(include_bytes!("../../art/figures.png")));

fn built_in(png: &[u8]) -> Image {
    Picture::decode(png).expect("the built-in art is a valid PNG").image
}

impl Player {
    /// This frame as a whole battle screen, with `title` in its menu.
    pub fn scene<'art>(&self, program: &'art Program, title: &str) -> Scene<'art> {
        let motes = |depth| within(WINDOW, Layer::sprites(self.mote_sprites(program, depth)));
        let enemies = |masked| {
            let sprites =
                self.figures(program, Side::Enemy, |slot| self.look(slot).masked == masked);
            within(FIELD, Layer::sprites(sprites).with_effects(self.enemy_effects()))
        };
        let mut party = self.figures(program, Side::Party, |_| true);
        party.extend(self.summon_sprites());
        party.iter_mut().for_each(|sprite| sprite.tint = self.summon_tint());
        let mut layers = vec![
            within(FIELD, self.backdrop()),
            Layer::shapes(menu(title, self)),
            // A masked enemy loses its priority, so even the motes under the enemies cover it.
            enemies(true),
            motes(Depth::UnderEnemies),
            enemies(false),
            motes(Depth::UnderParty),
            motes(Depth::Front),
            within(
                WINDOW,
                Layer::sprites(
                    self.cursor().map(|at| self.placed(CURSOR, at)).into_iter().collect(),
                ),
            ),
            Layer::shapes(self.numerals()),
        ];
        // Those motes are under the enemies only: the party covers them just when it covers all.
        let party_behind = self.state.top_sprite == 0
            && self.visible_motes().iter().any(|mote| mote.under_enemies);
        layers.insert(if party_behind { 3 } else { 6 }, within(WINDOW, Layer::sprites(party)));
        layers.retain(|layer| layer.content != Content::Sprites(Vec::new()));
        let mut scene = Scene::new(SCREEN);
        (scene.backdrop, scene.layers, scene.brightness) = (Rgba::BLACK, layers, self.brightness());
        scene
    }

    /// Where a box of the battle is on the screen: a back attack mirrors it.
    pub fn on_screen(&self, bounds: Rect) -> Rect {
        let mirrored = (SCREEN.width as i32 - 1).saturating_sub(bounds.right());
        Rect { x: if self.battle().back_attack { mirrored } else { bounds.x }, ..bounds }
    }

    fn mirrored<'art>(&self, mut sprite: Sprite<'art>) -> Sprite<'art> {
        sprite.position = self.on_screen(Rect::at(sprite.position, sprite.region.size())).corner();
        sprite.flip = sprite.flip ^ Flip::new(self.battle().back_attack, false);
        sprite
    }

    fn placed(&self, figure: Rect, at: Point) -> Sprite<'static> {
        self.mirrored(Sprite::new(&FIGURES, at).with_region(figure))
    }

    fn backdrop(&self) -> Layer<'static> {
        const MAP: Size = Size::new(256, 256);
        const ABOVE_SCREEN: u32 = 16;
        // What a wave pulls down from above the screen is the sky again, upside down.
        let above = Sprite::new(&BACKDROP, Point::new(0, (MAP.height - ABOVE_SCREEN) as i32))
            .with_region(Rect::new(0, 0, MAP.width, ABOVE_SCREEN))
            .with_flip(Flip::new(false, true));
        let mut effects = self.backdrop_effects();
        effects.map = (effects != Effects::default()).then_some(MAP);
        let pieces = [Sprite::new(&BACKDROP, Point::ZERO), above];
        Layer::sprites(pieces.map(|piece| self.backdrop_sprite(self.mirrored(piece))).into())
            .with_effects(effects)
    }

    /// From the furthest to the nearest.
    fn figures(
        &self,
        program: &Program,
        side: Side,
        wanted: impl Fn(Slot) -> bool,
    ) -> Vec<Sprite<'static>> {
        let slots = Slot::all().filter(|&slot| slot.side == side && wanted(slot));
        let mut present: Vec<(Slot, Rect)> =
            slots.filter_map(|slot| Some((slot, self.battle().combatant(slot)?.bounds))).collect();
        present.sort_by_key(|(_, bounds)| bounds.bottom());
        let drawn = |(slot, bounds)| {
            Some(self.mirrored(self.combatant_sprite(program, slot, figure(slot, bounds))?))
        };
        present.into_iter().filter_map(drawn).collect()
    }

    fn summon_sprites(&self) -> Vec<Sprite<'static>> {
        let Some(summon) = self.summon().filter(|summon| summon.visible) else { return Vec::new() };
        // The game's after-images were not measured; ours flicker to either side.
        let side = if self.state.frame_counter & 1 == 0 { 6 } else { -6 };
        let ghosts = [(2 * side, 70), (side, 130)].into_iter().filter(|_| summon.ghosts);
        let copy = |(away, opacity)| {
            let mut sprite = self.placed(SUMMON, summon.position + Point::new(away, 0));
            sprite.opacity = opacity;
            sprite
        };
        ghosts.chain([(0, 255)]).map(copy).collect()
    }

    fn numerals(&self) -> Vec<Shape> {
        let strikes = self.state.strikes;
        let struck = self.battle().strikes.get(usize::from(strikes.taken.wrapping_sub(1)));
        let Some(&slot) = struck.filter(|_| strikes.numeral_frames_left > 0) else {
            return Vec::new();
        };
        let bounds = self.on_screen(self.battle().place(slot).bounds);
        label(bounds.center(), Anchor::Center, "9999").into()
    }
}

fn within(window: Rect, mut layer: Layer) -> Layer {
    layer.effects.window = Some(window);
    layer
}

/// The figure nearest in size to a box, stretched to fill it.
fn figure(slot: Slot, bounds: Rect) -> Sprite<'static> {
    const MAX_SIDE: u32 = 256;
    let number = usize::from(slot.number);
    let misfit = |art: &Rect| {
        art.width.abs_diff(bounds.width).saturating_add(art.height.abs_diff(bounds.height))
    };
    let art = match slot.side {
        Side::Party => FIRST_MEMBER.moved(Point::new(16 * i32::from(slot.number), 0)),
        // Starting from the slot's own makes equals take turns.
        Side::Enemy => (0..4)
            .map(|ahead| ENEMIES[(number + ahead) % 4])
            .min_by_key(misfit)
            .unwrap_or(ENEMIES[0]),
    };
    match FIGURES.pixels() {
        Pixels::Indexed { indices, palette } if art.size() != bounds.size() => {
            let size = Size::new(bounds.width.min(MAX_SIDE), bounds.height.min(MAX_SIDE));
            let source = |at: i32, start: i32, from: u32, to: u32| {
                start as u32 + (2 * at as u32 + 1) * from / (2 * to)
            };
            let stretched = Image::indexed_with(size, palette.clone(), |at| {
                let (x, y) = (
                    source(at.x, art.x, art.width, size.width),
                    source(at.y, art.y, art.height, size.height),
                );
                indices[(y * FIGURES.size().width + x) as usize]
            });
            Sprite::owning(stretched, bounds.corner())
        }
        _ => Sprite::new(&FIGURES, bounds.corner()).with_region(art),
    }
}

fn menu(title: &str, player: &Player) -> Vec<Shape> {
    const LETTERS: usize = 15;
    let mut shapes = Vec::new();
    for panel in [Rect::new(8, 161, 108, 62), Rect::new(117, 161, 131, 62)] {
        let frame = [(0, 0x10_10_28), (-1, 0xC8_C0_A0), (-2, 0x68_60_58), (-3, 0x20_28_58)];
        shapes.extend(
            frame.map(|(inset, color)| Figure::Block(panel.grown(inset)).colored(Rgba::hex(color))),
        );
    }
    // Our letters are Latin-1, so a Japanese name gives way to the row's number.
    let latin = title.chars().all(|letter| letter <= 'ÿ');
    let title = if latin {
        title.chars().take(LETTERS).collect()
    } else {
        format!("0x{:02X}", player.row())
    };
    shapes.extend(label(Point::new(16, 168), Anchor::Left, &title));
    for (slot, (name, health)) in
        (0..).zip(MEMBERS).filter(|&(slot, _)| player.battle().party[slot as usize].is_some())
    {
        let top = 168 + 13 * slot;
        shapes.extend(label(Point::new(125, top), Anchor::Left, name));
        shapes.push(Figure::Block(Rect::new(180, top + 2, 58, 6)).colored(Rgba::hex(0x10_10_28)));
        shapes
            .push(Figure::Block(Rect::new(181, top + 3, health, 4)).colored(Rgba::hex(0x38_A0_70)));
        shapes
            .push(Figure::Block(Rect::new(181, top + 3, health, 1)).colored(Rgba::hex(0x98_E0_98)));
    }
    shapes
}

/// White letters with a shadow.
fn label(at: Point, anchor: Anchor, text: &str) -> [Shape; 2] {
    [(Point::new(1, 1), Rgba::hex(0x10_10_28)), (Point::ZERO, Rgba::hex(0xF8_F8_F0))].map(
        |(shift, color)| {
            Figure::Text { at: at + shift, anchor, text: text.to_owned() }.colored(color)
        },
    )
}
