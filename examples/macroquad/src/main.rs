//! A stage script in macroquad: `cargo run --release` in this folder, or give another script's path.
//!
//! The arrow keys move, Z is the button A and X is B: in the fight, they strike and jump. Tab shows
//! the boxes, Backspace rewinds, and F5 reloads the script without stopping the game.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use macroquad::prelude::*;
use vblank_stage::{BoxKind, Buttons, EventKind, Point, Program, Rgba, Snapshot, Sprite, Stage};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fight/fight.stage");
const TICK_SECONDS: f32 = 1.0 / 60.0;
const TICKS_OF_HISTORY: usize = 600;
const KEYS: [(KeyCode, Buttons); 6] = [
    (KeyCode::Up, Buttons::UP),
    (KeyCode::Down, Buttons::DOWN),
    (KeyCode::Left, Buttons::LEFT),
    (KeyCode::Right, Buttons::RIGHT),
    (KeyCode::Z, Buttons::A),
    (KeyCode::X, Buttons::B),
];

#[macroquad::main("vblank")]
async fn main() {
    if let Err(error) = play(&std::env::args().nth(1).unwrap_or(SCRIPT.into())).await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn play(path: &str) -> Result<(), Box<dyn std::error::Error>> {
    let mut stage = Stage::new(&Program::load(path)?);
    stage.set_global("autoplay", 0)?;
    let mut sheets = upload(stage.program());
    let mut history = VecDeque::<Snapshot>::new();
    let (mut owed, mut shows_boxes) = (0.0, false);
    loop {
        shows_boxes ^= is_key_pressed(KeyCode::Tab);
        if is_key_pressed(KeyCode::F5) {
            match Program::load(path) {
                Ok(program) => {
                    stage.reload(&program)?.iter().for_each(|loss| println!("{loss}"));
                    (sheets, history) = (upload(&program), VecDeque::new());
                }
                Err(error) => eprintln!("{error}"),
            }
        }
        // The stage ticks sixty times a second, whatever the display does.
        owed += get_frame_time().min(0.25);
        while owed >= TICK_SECONDS {
            owed -= TICK_SECONDS;
            if !is_key_down(KeyCode::Backspace) {
                history.truncate(TICKS_OF_HISTORY);
                history.push_front(stage.snapshot());
                tick(&mut stage);
            } else if let Some(snapshot) = history.pop_front() {
                stage.restore(&snapshot)?;
            }
        }
        draw(&stage, &sheets);
        if shows_boxes {
            draw_boxes(&stage)?;
        }
        next_frame().await;
    }
}

fn tick(stage: &mut Stage) {
    let down = KEYS.into_iter().filter(|&(key, _)| is_key_down(key));
    stage.tick(down.map(|(_, button)| button).collect::<Buttons>());
    for event in stage.events() {
        if let EventKind::Sound(name) = event.kind {
            println!("sound: {name}");
        }
    }
    stage.faults().iter().for_each(|fault| eprintln!("{fault}"));
}

struct Sheet {
    picture: Texture2D,
    /// The same in white. Drawn over the picture, it stands in for a shader that adds `flash`.
    silhouette: Texture2D,
}

fn upload(program: &Program) -> Vec<Sheet> {
    let texture = |image: &vblank_stage::Image, paint: fn(Rgba) -> Rgba| {
        let bytes: Vec<u8> = image.colors().flat_map(|color| paint(color).to_array()).collect();
        let texture =
            Texture2D::from_rgba8(image.size().width as u16, image.size().height as u16, &bytes);
        texture.set_filter(FilterMode::Nearest);
        texture
    };
    let sheet = |image| Sheet {
        picture: texture(image, |color| color),
        silhouette: texture(image, |color| color.map(|_| 255)),
    };
    program.images().iter().map(sheet).collect()
}

fn draw(stage: &Stage, sheets: &[Sheet]) {
    let size = stage.program().size();
    let (size, window) =
        (vec2(size.width as f32, size.height as f32), vec2(screen_width(), screen_height()));
    let zoom = (window / size).min_element().floor().max(1.0);
    let (corner, shown) = (((window - size * zoom) / 2.0).as_ivec2(), (size * zoom).as_ivec2());
    clear_background(BLACK);
    let viewport = Some((corner.x, corner.y, shown.x, shown.y));
    set_camera(&Camera2D { target: size / 2.0, zoom: 2.0 / size, viewport, ..Default::default() });
    draw_rectangle(0.0, 0.0, size.x, size.y, stage.program().color().to_array().into());
    stage.sprites().for_each(|sprite| draw_sprite(sprite, &sheets[sprite.image]));
}

fn draw_sprite(sprite: Sprite, sheet: &Sheet) {
    let (region, pose) = (to_rect(sprite.region), sprite.pose.unwrap_or_default());
    let scale = vec2(pose.x_scale.0.into(), pose.y_scale.0.into()) / 256.0;
    let pivot = to_vec(sprite.position + sprite.pivot);
    let corner = pivot - to_vec(sprite.pivot) * scale;
    let params = DrawTextureParams {
        source: Some(region),
        dest_size: Some(region.size() * scale),
        rotation: -f32::from(pose.angle.0) / 256.0 * TAU,
        pivot: Some(pivot),
        flip_x: sprite.flip.horizontal,
        flip_y: sprite.flip.vertical,
    };
    let tint = sprite.tint.with_alpha(sprite.opacity).to_array();
    draw_texture_ex(&sheet.picture, corner.x, corner.y, tint.into(), params.clone());
    if sprite.flash > 0 {
        let flash = sprite.flash_color.with_alpha(sprite.flash.min(sprite.opacity)).to_array();
        draw_texture_ex(&sheet.silhouette, corner.x, corner.y, flash.into(), params);
    }
}

fn draw_boxes(stage: &Stage) -> Result<(), vblank_stage::Error> {
    let camera = Point::new(stage.global("camera.x")?, stage.global("camera.y")?);
    for (kind, rect) in stage.actors().flat_map(|actor| actor.boxes()) {
        let Rect { x, y, w, h } = to_rect(rect.moved(Point::ZERO - camera));
        let color = match kind {
            BoxKind::Attack => RED,
            BoxKind::Hurt => GREEN,
            _ => BLUE,
        };
        draw_rectangle_lines(x, y, w, h, 1.0, color);
    }
    Ok(())
}

fn to_vec(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

fn to_rect(rect: vblank_stage::Rect) -> Rect {
    Rect::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32)
}
