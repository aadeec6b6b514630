//! A whole scene, layer by layer.

use vblank_core::{BlendMode, Brightness, Content, Effects, Mark, Rgba, Scene, Shape};

use crate::{Canvas, effects, shapes, sprites};

/// The picture of a scene, without its marks.
pub fn draw(scene: &Scene) -> Canvas {
    let mut screen = Canvas::new(scene.size, scene.backdrop);
    for layer in &scene.layers {
        if layer.effects == Effects::default() {
            draw_content(&mut screen, &layer.content, layer.blend);
        } else {
            let mut map = Canvas::new(layer.effects.map.unwrap_or(scene.size), Rgba::TRANSPARENT);
            draw_content(&mut map, &layer.content, BlendMode::Normal);
            effects::project(&mut screen, &map, &layer.effects, layer.blend);
        }
    }
    if scene.brightness < Brightness::FULL {
        screen.pixels_mut().iter_mut().for_each(|pixel| *pixel = scene.brightness.apply(*pixel));
    }
    screen
}

/// Draws marks over a picture, each in the colour of its kind.
pub fn draw_marks(canvas: &mut Canvas, marks: &[Mark]) {
    let shapes: Vec<Shape> =
        marks.iter().map(|mark| mark.figure.clone().colored(mark.kind.color())).collect();
    shapes::draw(canvas, &shapes, BlendMode::Normal);
}

// The lints catch a new kind of content that is not drawn.
#[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
fn draw_content(canvas: &mut Canvas, content: &Content, blend: BlendMode) {
    match content {
        Content::Sprites(list) => {
            list.iter().for_each(|sprite| sprites::draw(canvas, sprite, blend))
        }
        Content::Shapes(list) => shapes::draw(canvas, list, blend),
        _ => {}
    }
}
