//! Sprites, effects and shapes.

use proptest::prelude::*;
use vblank_core::*;
use vblank_render::{Canvas, draw};

/// A picture as text: `.` for transparent, else the red channel as a digit.
fn art(canvas: &Canvas) -> Vec<String> {
    let symbol = |pixel: &Rgba| {
        if pixel.a == 0 { '.' } else { char::from_digit(pixel.r.into(), 10).unwrap_or('#') }
    };
    canvas
        .pixels()
        .chunks(canvas.size().width as usize)
        .map(|row| row.iter().map(symbol).collect())
        .collect()
}

fn digits() -> Image {
    let palette = (0..10).map(|digit| Rgba::rgb(digit, 0, 0)).collect();
    Image::indexed_with(Size::new(3, 2), palette, |at| (1 + at.x + 3 * at.y) as u8)
}

fn picture(width: u32, height: u32, layer: Layer) -> Canvas {
    let mut scene = Scene::new(Size::new(width, height));
    scene.layers.push(layer);
    draw(&scene)
}

#[test]
fn a_flipped_region_is_reversed_in_place() {
    let image = digits();
    let sprite = Sprite::new(&image, Point::new(1, 0))
        .with_region(Rect::new(1, 0, 2, 2))
        .with_flip(Flip::new(true, true));
    assert_eq!(art(&picture(4, 2, Layer::sprites(vec![sprite]))), [".65.", ".32."]);
}

#[test]
fn a_region_that_overhangs_its_sheet_is_transparent_there() {
    let image = digits();
    let sprite = Sprite::new(&image, Point::ZERO).with_region(Rect::new(2, -1, 3, 3));
    assert_eq!(art(&picture(3, 3, Layer::sprites(vec![sprite]))), ["...", "3..", "6.."]);
}

#[test]
fn scrolls_add_up_and_wrap_round_the_map() {
    let image = digits();
    let mut effects = Effects::default();
    (effects.map, effects.scroll) = (Some(Size::new(4, 2)), Point::new(1, 0));
    effects.line_scroll = vec![Point::ZERO, Point::new(-2, 0)];
    let layer = Layer::sprites(vec![Sprite::new(&image, Point::ZERO)]).with_effects(effects);
    assert_eq!(art(&picture(5, 2, layer)), ["23.12", ".456."]);
}

#[test]
fn a_mosaic_repeats_the_corner_of_each_block() {
    let image = digits();
    let mut effects = Effects::default();
    effects.mosaic = 2;
    let layer = Layer::sprites(vec![Sprite::new(&image, Point::ZERO)]).with_effects(effects);
    assert_eq!(art(&picture(4, 2, layer)), ["1133", "1133"]);
}

#[test]
fn a_translucent_path_is_even_where_it_crosses_itself() {
    let points = [(0, 1), (2, 1), (1, 1), (1, 0)].map(|(x, y)| Point::new(x, y)).to_vec();
    let color = Rgba::WHITE.with_alpha(100);
    let canvas =
        picture(3, 2, Layer::shapes(vec![Figure::Path { points, width: 1 }.colored(color)]));
    assert_eq!(art(&canvas), [".#.", "###"]);
    assert_eq!(canvas.color(Point::new(1, 1)), color);
}

#[test]
fn each_figure_draws() {
    let (a, b, c) = (Point::new(0, 0), Point::new(4, 0), Point::new(0, 2));
    let middle = Point::new(2, 1);
    let cases = [
        (Figure::Path { points: vec![c, a, b], width: 1 }, ["#####", "#....", "#...."]),
        (Figure::Triangle([a, b, c]), ["#####", "###..", "#...."]),
        (Figure::Polygon(vec![a, b, middle + middle, middle]), ["#####", "..###", "....#"]),
        (Figure::Block(Rect::new(1, 0, 3, 2)), [".###.", ".###.", "....."]),
        (Figure::Outline(Rect::new(0, 0, 4, 3)), ["####.", "#..#.", "####."]),
        (Figure::Capsule { ends: [middle; 2], radius: 1 }, ["..#..", ".###.", "..#.."]),
        (Figure::CapsuleOutline { ends: [middle; 2], radius: 1 }, [".###.", ".#.#.", ".###."]),
        (Figure::Cross(middle), ["..#..", "#####", "..#.."]),
        (
            Figure::Text { at: Point::new(0, -1), anchor: Anchor::Left, text: "T".into() },
            ["#####", "..#..", "..#.."],
        ),
    ];
    for (figure, expected) in cases {
        let layer = Layer::shapes(vec![figure.clone().colored(Rgba::WHITE)]);
        assert_eq!(art(&picture(5, 3, layer)), expected, "{figure:?}");
    }
}

#[test]
fn each_kind_of_layer_draws_in_each_blend_mode() {
    let (behind, color, size) = (Rgba::rgb(200, 100, 10), Rgba::rgb(100, 41, 60), Size::new(1, 1));
    let indexed = Image::indexed(size, vec![0], vec![color]).unwrap();
    let direct = Image::rgba(size, vec![color]).unwrap();
    let block = Layer::shapes(vec![Figure::Block(size.into()).colored(color)]);
    let mut effects = Effects::default();
    effects.window = Some(Rect::new(0, 0, 2, 1));
    let layers = [
        Layer::sprites(vec![Sprite::new(&indexed, Point::ZERO)]),
        Layer::sprites(vec![Sprite::new(&direct, Point::ZERO)]),
        block.clone().with_effects(effects),
        block,
    ];
    for (blend, expected) in [
        (BlendMode::Normal, color),
        (BlendMode::Add, Rgba::rgb(255, 141, 70)),
        (BlendMode::Subtract, Rgba::rgb(100, 59, 0)),
        (BlendMode::Average, Rgba::rgb(150, 70, 35)),
        (BlendMode::AddQuarter, Rgba::rgb(225, 110, 25)),
    ] {
        for layer in &layers {
            let mut scene = Scene::new(Size::new(2, 1));
            scene.backdrop = behind;
            scene.layers.push(layer.clone().with_blend(blend));
            assert_eq!(draw(&scene).pixels(), [expected, behind], "{blend:?} of {layer:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn an_unlimited_sprite_shows_every_texel_that_the_formula_reaches(
        [pa, pb, pc, pd] in prop::array::uniform4(-400_i16..400), (x, y) in (-3..6, -3..6),
    ) {
        prop_assume!(i32::from(pa) * i32::from(pd) != i32::from(pb) * i32::from(pc));
        let (image, pivot, position) = (digits(), Point::new(x, y), Point::new(10, 12));
        let transform = Transform { matrix: Matrix { pa, pb, pc, pd }, pivot, bounds: Bounds::Unlimited };
        let canvas = picture(24, 24, Layer::sprites(vec![Sprite::new(&image, position).with_transform(transform)]));
        for at in (0..24 * 24).map(|index| Point::new(index % 24, index / 24)) {
            let offset = at - position - pivot;
            let texel = |a: i16, b: i16| (i32::from(a) * offset.x + i32::from(b) * offset.y) >> 8;
            prop_assert_eq!(canvas.color(at), image.color(pivot + Point::new(texel(pa, pb), texel(pc, pd))));
        }
    }

    #[test]
    fn a_triangle_has_the_pixels_on_one_side_of_all_its_edges(corners in prop::array::uniform3((-4..12, -4..12))) {
        let [a, b, c] = corners.map(|(x, y)| Point::new(x, y));
        let canvas = picture(8, 8, Layer::shapes(vec![Figure::Triangle([a, b, c]).colored(Rgba::WHITE)]));
        let reach = [a, b, c].map(|it| Rect::at(it, Size::new(1, 1))).into_iter().fold(Rect::default(), Rect::union);
        for at in (0..64).map(|index| Point::new(index % 8, index / 8)) {
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).x * (at - from).y - (to - from).y * (at - from).x);
            let is_inside = sides.iter().all(|&side| side >= 0) || sides.iter().all(|&side| side <= 0);
            prop_assert_eq!(canvas.color(at) == Rgba::WHITE, is_inside && reach.contains(at));
        }
    }

    #[test]
    fn what_lies_far_outside_the_screen_is_left_out(x in any::<i32>(), y in any::<i32>(), radius in 0_u32..1000) {
        prop_assume!(x.unsigned_abs() > 2000);
        let (image, far) = (digits(), Point::new(x, y));
        let figures = [
            Figure::Path { points: vec![far, Point::new(x, 0)], width: 1 },
            Figure::Capsule { ends: [far, far], radius },
            Figure::Text { at: far, anchor: Anchor::Center, text: "far".into() },
        ];
        let shapes = Layer::shapes(figures.map(|figure| figure.colored(Rgba::WHITE)).to_vec());
        prop_assert!(picture(8, 8, shapes).drawn_area().is_empty());
        prop_assert!(picture(8, 8, Layer::sprites(vec![Sprite::new(&image, far)])).drawn_area().is_empty());
    }
}
