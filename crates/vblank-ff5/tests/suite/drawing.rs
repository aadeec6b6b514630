//! The recorded examples of sheets, headers, sprites and screen effects.

use serde_json::{Value, from_value, json};
use vblank_core::{Pixels, Point, Rect, Rgb555, Tint};
use vblank_ff5::{
    Aim, Battle, Combatant, Overflow, Player, Rom, Shape, Side, Slot, VisibleMote, limits,
};

use crate::support::{assemble, changed, data, difference, int, items, json_lines, made_up};

fn matches_all(file: &str, count: usize, mut produce: impl FnMut(&Value) -> Value) {
    let examples: Vec<Value> = json_lines(&data(&format!("drawing/{file}.jsonl"))).collect();
    assert_eq!(examples.len(), count);
    for example in &examples {
        assert_eq!(difference(&produce(example), example), None, "{}", example["id"]);
    }
}

fn hex(digits: &Value) -> Vec<u8> {
    let digits = digits.as_str().unwrap();
    (0..digits.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap())
        .collect()
}

#[test]
fn rows_load_their_sheets_and_palettes() {
    let program = made_up().program().0;
    matches_all("effects", 16, |example| {
        let row = program.rows()[int(&example["effect"]) as usize];
        let sheet = program.sheet(row.graphics).map(|sheet| {
            let Pixels::Indexed { indices, .. } = sheet.pixels() else { unreachable!() };
            indices
                .chunks(128)
                .map(|line| line.iter().map(|index| format!("{index:x}")).collect::<String>())
                .collect::<Value>()
        });
        assert_eq!(row.to_bytes().as_slice(), hex(&example["row"]));
        json!({
            "routine": row.routine,
            "special": row.to_bytes()[3],
            "sound": row.sound,
            "upload_frames": if row.loads_graphics() { 2 } else { 0 },
            "palette": program.palette(row.palette, row),
            "sheet": sheet,
        })
    });
}

/// Stands just after the first tick of row 0, whose routine is `body`, with the frame counter at 0.
fn after_first_tick(base: &Rom, body: &str, mut battle: Battle) -> (vblank_ff5::Program, Player) {
    let text = format!("effect 0 routine=0 special=each_at_once fast\nroutine 0\n{body}");
    let program = assemble(base, &text, Overflow::Refuse).unwrap().program().clone();
    battle.frame_counter = 254;
    let mut player = Player::new(0, battle);
    (0..3).for_each(|_| player.tick(&program).unwrap());
    (program, player)
}

#[test]
fn headers_place_and_pace_their_motes() {
    matches_all("headers", 32, |example| {
        let (target, mut battle) = (&example["target"], Battle::default());
        let slot = int(&target["slot"]) as usize;
        battle.target_side = from_value(target["side"].clone()).unwrap();
        battle.targets[slot] = true;
        if battle.target_side == Side::Party {
            battle.party[slot] = Some(Combatant::member(slot as u8, target["back_row"] == true));
        } else {
            let [place, width, height] =
                ["position_byte", "tiles_w", "tiles_h"].map(|key| int(&target[key]));
            let bounds =
                Rect::new(8 * (place >> 4), 8 * (place & 15), 8 * width as u32, 8 * height as u32);
            battle.enemies[slot] = Some(Combatant::enemy(bounds));
        }
        let body =
            format!("${} show {}", example["header"].as_str().unwrap(), example["frame_byte"]);
        let (program, mut player) = after_first_tick(made_up(), &body, battle);
        let pace = player.motes().next().unwrap();
        player.tick(&program).unwrap();
        let mote = player.visible_motes()[0];
        json!({
            "shape": [mote.shape.width, mote.shape.height],
            "ticks_per_frame": pace.ticks_left,
            "plays": pace.plays_left,
            "frame": mote.frame,
            "x": mote.center.x,
            "y": mote.center.y,
        })
    });
}

#[test]
fn frames_become_sprites() {
    matches_all("sprites", 52, |example| {
        let mut motes = items(&example["motes"]).to_vec();
        motes.sort_by_key(|mote| {
            int(&mote["mote"]) * if example["mote_slots"] == 8 { -1 } else { 1 }
        });
        let (mut sprites, mut slots_used) = (Vec::new(), 0);
        for given in &motes {
            let [x, y, dx, dy] = ["x", "y", "dx", "dy"].map(|key| int(&given[key]));
            let [width, height]: [u8; 2] = from_value(given["shape"].clone()).unwrap();
            let (mut mote, mut cells) = (VisibleMote::default(), Vec::new());
            (mote.center, mote.shape) = (Point::new(x + dx, y + dy), Shape { width, height });
            let jitter = |cell| from_value(given["jitter"][cell].clone()).unwrap_or_default();
            mote.cell_offsets = Some(std::array::from_fn(jitter));
            mote.lay_out(&hex(&given["bytes"]), &mut cells).unwrap();
            let free = limits::SPRITES.saturating_sub(slots_used);
            slots_used += cells.len();
            cells.truncate(free);
            let (clip, mirrored) =
                (int(&example["bottom_limit"]) as u8, example["back_attack"] == true);
            sprites.extend(cells.iter().filter_map(|cell| cell.on_screen(clip, mirrored)).map(
                |shown| {
                    json!({
                        "x": shown.position.x,
                        "y": shown.position.y,
                        "cell": shown.cell.number,
                        "flip_x": shown.cell.flip.horizontal,
                        "flip_y": shown.cell.flip.vertical,
                    })
                },
            ));
        }
        json!({ "sprites": sprites, "slots_used": slots_used })
    });
}

fn screen_frame(example: &Value, program: &vblank_ff5::Program, player: &Player) -> Value {
    let (enemies, backdrop, trace) =
        (player.enemy_effects(), player.backdrop_effects(), player.trace());
    let lines = |lines: &[Point]| {
        (0..16).map(|line| lines.get(line).map_or(0, |scroll| scroll.x & 255)).collect::<Value>()
    };
    let operand = int(&example["operand"]);
    match int(&example["command"]) {
        0x80 => json!({
            "enemy_palette": player.mask_palette(program, Side::Enemy),
            "party_palette": player.mask_palette(program, Side::Party),
        }),
        0x81 => {
            let mut colors: Vec<Rgb555> = from_value(example["colours"].clone()).unwrap();
            player.recolor_backdrop(&mut colors);
            json!(colors)
        }
        0x82 => {
            let tint = &trace["tint"];
            let drawn = matches!(backdrop.tint, Some(Tint::Subtract(_)));
            assert_eq!(drawn, tint["mode"] == "subtract");
            let [r, g, b] = ["r", "g", "b"].map(|channel| tint[channel].as_u64().unwrap_or(0));
            // These examples name two modes otherwise than a trace does.
            let mode = tint["mode"]
                .as_str()
                .unwrap()
                .replace("off", "none")
                .replace("half_add", "add_half");
            json!([mode, r, g, b])
        }
        0x84 => {
            let bytes = |scroll: Point| [scroll.x as i8, scroll.y as i8];
            let line = backdrop.line_scroll.first().copied().unwrap_or_default();
            json!({ "enemies_scroll": bytes(enemies.scroll), "background_scroll": bytes(line) })
        }
        0x85 => {
            let layer = if operand & 1 != 0 { "enemy_layer" } else { "background" };
            let columns = (0..32).map(|at| trace[layer]["column_y"][at].as_i64().unwrap_or(0));
            json!({
                "enemies": !enemies.column_scroll.is_empty(),
                "background": !backdrop.column_scroll.is_empty(),
                "column_scroll_y": columns.collect::<Value>(),
            })
        }
        _ => json!({
            "enemies_line_scroll_x": lines(&enemies.line_scroll),
            "background_line_scroll_x": lines(&backdrop.line_scroll),
        }),
    }
}

#[test]
fn screen_effects_step_as_recorded() {
    matches_all("screen", 24, |example| {
        let random: Vec<u8> =
            items(&example["random"]).iter().map(|byte| int(byte) as u8).collect();
        let base =
            changed(made_up(), |image| image[0xFEC0..][..random.len()].copy_from_slice(&random));
        let body = format!(
            "04 00 00 {:02X} {:02X} hold 0\nshow 0",
            int(&example["command"]),
            int(&example["operand"])
        );
        let (program, mut player) = after_first_tick(&base, &body, Battle::sample(Aim::Enemy));
        assert!(player.look(Slot::enemy(0)).visible);
        let frames = items(&example["frames"]).iter().map(|_| {
            player.tick(&program).unwrap();
            screen_frame(example, &program, &player)
        });
        json!({ "frames": frames.collect::<Value>() })
    });
}
