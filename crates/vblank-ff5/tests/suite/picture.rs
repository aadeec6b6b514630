//! The pieces that a host puts round its own sprites.

use vblank_core::{Image, Point, Rect, Rgba, Size, Sprite};
use vblank_ff5::{Battle, Depth, Player, Slot, Spellbook};

use crate::support::{alone, frames};

const TARGET: Rect = Rect::new(40, 40, 16, 16);

fn play(effect: &str, body: &str) -> (Spellbook, Vec<Player>) {
    let text = format!(
        "sheet \"sparks.png\"\nframe f 1x1 0..7\neffect a {effect}\nroutine a anchor=center\n{body}"
    );
    let book = alone(text).unwrap();
    let players = frames(
        book.program(),
        Player::new(1, Battle::between(Rect::new(200, 80, 16, 24), &[TARGET])),
    )
    .collect();
    (book, players)
}

/// The opaque pixels of a grey square that stands for the target, on each frame.
fn target_pixels(body: &str) -> Vec<Vec<Rgba>> {
    let grey = Image::rgba(Size::new(16, 16), vec![Rgba::hex(0x80_80_80); 256]).unwrap();
    let (book, players) = play("", body);
    let pixels = |player: &Player| {
        let sprite = player.combatant_sprite(
            book.program(),
            Slot::enemy(0),
            Sprite::new(&grey, TARGET.corner()),
        )?;
        let points = (0..sprite.region.size().area() as i32).map(|at| Point::new(at % 16, at / 16));
        Some(points.map(|at| sprite.image.color(at)).filter(|color| color.a > 0).collect())
    };
    players.iter().map(|player| pixels(player).unwrap_or_default()).collect()
}

#[test]
fn a_mask_recolours_any_art_until_it_is_taken_off() {
    let mut colors: Vec<Rgba> = target_pixels("mask still palette=1\nshow f\nmask off")
        .iter()
        .map(|pixels| pixels[0])
        .collect();
    colors.dedup();
    assert_eq!(colors, [Rgba::hex(0x80_80_80), Rgba::hex(0xF7_31_31), Rgba::hex(0x80_80_80)]);
}

#[test]
fn a_dissolve_whitens_and_then_takes_the_pixels_away() {
    let frames = target_pixels("dissolve pattern=0\nshow f");
    let first_loss = frames.iter().find(|pixels| pixels.len() < 256).unwrap();
    assert!(first_loss.len() > 240 && first_loss[0] == Rgba::WHITE);
    assert!(frames.is_sorted_by(|a, b| a.len() >= b.len()) && frames.last().unwrap().is_empty());
}

#[test]
fn a_sinking_enemy_is_cut_off_at_the_ground() {
    let mut counts: Vec<usize> = target_pixels("x: show f\nsink x").iter().map(Vec::len).collect();
    counts.dedup();
    assert_eq!(counts, [256, 128, 0]);
}

#[test]
fn motes_lie_at_the_depth_that_their_commands_give() {
    for (command, depth) in
        [("nop", Depth::Front), ("behind_party", Depth::UnderParty), ("under", Depth::UnderEnemies)]
    {
        let (book, players) = play("", &format!("{command}\nshow f f"));
        let player = players.iter().find(|player| !player.visible_motes().is_empty()).unwrap();
        let depths = [Depth::UnderEnemies, Depth::UnderParty, Depth::Front];
        assert_eq!(
            depths.map(|at| player.mote_sprites(book.program(), at).len()),
            depths.map(|at| usize::from(at == depth))
        );
    }
}

#[test]
fn the_last_of_eight_motes_is_in_front_but_the_first_of_thirty_two() {
    for (special, front) in [("eight", 7), ("each_four", 0)] {
        let (_, players) = play(&format!("special={special}"), "show f f f f");
        let fullest = players.iter().max_by_key(|player| player.visible_motes().len()).unwrap();
        assert_eq!(fullest.visible_motes()[0].index, front);
    }
}
