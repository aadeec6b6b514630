//! Names as values, aiming, types that extend others, and what a HUD is made of.

use vblank_stage::{Buttons, ErrorKind, Image, Point, Program, Rect, Rgba, Size, Stage};

use crate::support::*;

const MOVES: &str = "const moves = [one, two]; animation one { show s[1]; hold }; animation two { show s[2]; hold }\n";

#[test]
fn an_animation_can_be_a_value() {
    let film = |commands, expected| {
        assert_film(
            &format!(
                "{MOVES}object O {{ var pet = two; @it = one; on spawn {{ {commands} }} }}; main {{ spawn O }}"
            ),
            expected,
        )
    };
    film("for i in 0 to 1 { play moves[i]; wait 1 }", "1 2 2");
    film("add pet; add (moves[0]); wait 1; if playing self.pet { stop pet }", "2+1 1");
    film("play @it; wait 1; switch @it to moves[1]", "1 2");
}

#[test]
fn art_can_be_a_value() {
    let film = |commands, expected| {
        assert_film(&format!("const looks = [low, high]; sprite low = s[0 to 1]; sprite high = s[5 to 7]
        animation a {{ let look = high; {commands} }}; object O {{ play a; on tick {{ }} }}; main {{ spawn O }}"), expected)
    };
    film("show look for 1", "0 1 2 -");
    film("show look[2 to 1, 0] for 2", "2 2 1 1 0 0 -");
    film("show looks[0] for 1; show looks[1][2] for 1", "0 1 2 -");
}

#[test]
fn a_value_that_names_no_animation_is_a_fault() {
    let mut stage = stage("object O { on spawn { play (7) } }; main { spawn O }");
    stage.tick(Buttons::NONE);
    assert_eq!(stage.faults()[0].error().kind(), ErrorKind::UnknownName);
}

#[test]
fn a_value_keeps_its_meaning_when_the_script_changes() {
    let game = "object O { var next = 0; on tick { if tick == 0 { next = moves[1] } else { play next } } }; main { spawn O }";
    let mut stage = after(1, &format!("{MOVES}{game}"));
    stage
        .reload(&compile(&format!("animation zero {{ hold }}; const first = zero; {MOVES}{game}")))
        .unwrap();
    assert_eq!(film(&mut stage, 1), "2");
    // Stored snapshots hold this number.
    assert_eq!(stage.program().value_of("two"), Some(1_798_869_721));
}

#[test]
fn atan2_undoes_sin_and_cos() {
    let stage = after(1, "var wrong = 0; var roots = sqrt(99) * 100 + distance(-3, 4) + sqrt(-1)
        main { for a in 0 to 255 { wrong += atan2(sin(a, 1000), cos(a, 1000)) != a }; wrong += atan2(0, 0) }");
    assert_eq!((stage.global("wrong"), stage.global("roots")), (Ok(0), Ok(905)));
}

#[test]
fn a_type_takes_what_its_base_has() {
    let stage = after(1, &format!("{MOVES}var log[4]
        object Bat extends Foe {{ health = 2; @idle = two; on spawn {{ log[0] = health }} }}
        object Foe {{ var health = 9; @idle = one; play @idle; on spawn {{ log[1] = health }} }}; object Rat extends Foe {{ add two }}
        main {{ let bat = spawn Bat; spawn Rat; log[2] = count(Foe) + count(Bat); log[3] = bat is Foe and not bat is Rat }}"));
    assert_eq!(
        [0, 1, 2, 3].map(|index| stage.global(&format!("log[{index}]")).unwrap()),
        [2, 9, 3, 1]
    );
    assert_eq!(picture(&stage), "2+1+2");
    assert_eq!(problems("object A extends B { }; object B extends A { }")[0].0, "misuse");
}

#[test]
fn a_type_can_have_arrays() {
    let mut stage = after(
        1,
        "object O { var trail = [1, 2, 3]; on spawn { trail[x] += trail[2] } }; main { let o = spawn O at 1, 0; o.trail[0] *= 7 }",
    );
    assert_eq!(["trail[0]", "trail[1]"].map(|name| stage.get(FIRST, name).unwrap()), [7, 5]);
    stage.spawn("O", Point::new(3, 0)).unwrap();
    stage.tick(Buttons::NONE);
    assert_eq!(stage.faults()[0].error().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_bar_shows_its_share_of_a_frame() {
    let bar = |health: i32, from| {
        let stage = after(
            1,
            &format!(
                "object Foe {{ var health = {health} }}; status Hud {{ var foe = 0; bar foe.health of 100 in s[1] at 20, 0 from {from} }}; main {{ spawn Hud with foe = spawn Foe }}"
            ),
        );
        stage.sprites().next().map(|sprite| (sprite.position, sprite.region))
    };
    assert_eq!(bar(50, "left"), Some((Point::new(20, 0), Rect::new(8, 0, 4, 8))));
    assert_eq!(bar(1, "right"), Some((Point::new(27, 0), Rect::new(15, 0, 1, 8))));
    assert_eq!(bar(999, "bottom"), Some((Point::new(20, 0), Rect::new(8, 0, 8, 8))));
    assert_eq!(bar(0, "top"), None);
}

const RED: Rgba = Rgba::rgb(200, 0, 0);
const BLUE: Rgba = Rgba::rgb(0, 0, 200);

/// The colour of each pixel that is drawn, where `dots` has a red frame and a blue one.
fn colors(script: &str) -> Vec<(i32, Rgba)> {
    let dots = Image::rgba(Size::new(2, 1), vec![RED, BLUE]).unwrap();
    let script = format!(
        "art dots = \"d.png\" {{ grid 1, 1; letters \"rb\" }}; {script}; main {{ spawn S }}"
    );
    let stage: Stage = played(&Program::compile(&script, &[("d.png", dots)]).unwrap(), 1);
    let scene = stage.scene();
    let vblank_core::Content::Sprites(sprites) = &scene.layers.last().unwrap().content else {
        panic!()
    };
    let pixels = sprites.iter().flat_map(|sprite| {
        (0..sprite.region.width as i32).map(move |x| {
            let color = sprite.image.color(sprite.region.corner() + Point::new(x, 0));
            (sprite.position.x + x, sprite.tint.map_or(color, |tint| tint.apply(color)))
        })
    });
    pixels.filter(|(_, color)| color.a > 0).collect()
}

#[test]
fn a_text_is_art_made_of_a_fonts_letters() {
    assert_eq!(
        colors("sprite t = \"r\", \"b rb\" in dots { spacing 1 }; status S { show t[1] }"),
        [(0, BLUE), (4, RED), (6, BLUE)]
    );
    assert_eq!(problems("sprite t = \"~\" in s"), [("misuse", 1)]);
}

#[test]
fn a_palette_recolours_the_art_that_it_names_and_a_tint_all() {
    let two = "sprite left = dots[0]; animation a { show dots[1] at 1, 0; hold }";
    let swapped = format!(
        "{two}; palette p of left {{ swap \"#c80000\" to \"#102030\"; add \"#010101\" }}; status S {{ palette = p; show left; play a }}"
    );
    assert_eq!(colors(&swapped), [(0, Rgba::hex(0x112131)), (1, BLUE)]);
    let tinted = format!(
        "{two}; status S {{ tint = 0x8000ff; flash = 255; flash_color = 0x000900; show left; play a }}"
    );
    assert_eq!(colors(&tinted), [(0, Rgba::rgb(100, 9, 0)), (1, Rgba::rgb(0, 9, 200))]);
    assert_eq!(
        problems("palette p of s { swap \"#123456\" to \"#000000\" }"),
        [("unused-color", 1)]
    );
}
