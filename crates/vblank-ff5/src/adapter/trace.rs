//! A player's state as one line of a trace.

use serde_json::{Value, json};

use crate::battle::{Side, Slot};
use crate::player::{Player, TintMode, VisibleMote};

impl Player {
    /// This frame as a JSON object. The manual lists the keys.
    pub fn trace(&self) -> Value {
        let (state, palettes) = (&self.state, self.palettes());
        let (screen, scroll) = (&state.screen, &state.screen.scroll);
        let mut motes = self.visible_motes().to_vec();
        motes.sort_by_key(|mote| mote.index);
        let [r, g, b] = screen.tint.color;
        let map = scroll.enemy_map();
        let enemy_lines = if scroll.by_lines { scroll.enemy_lines.as_flattened() } else { &[] };
        let mut trace = json!({
            "motes": motes.iter().map(mote).collect::<Value>(),
            "palette": { "id": palettes.main, "rotation": palettes.rotation, "alt_id": palettes.alt },
            "top_sprite": state.top_sprite,
            "clip_y": state.clip_line,
            "brightness": self.brightness().0,
            "mosaic": {
                "size": screen.mosaic.size(),
                "enemies": screen.mosaic.enemies,
                "background": screen.mosaic.backdrop,
            },
            "tint": match screen.tint.mode {
                TintMode::Off => json!({ "mode": "off" }),
                mode => json!({ "mode": mode, "r": r, "g": g, "b": b }),
            },
            "enemy_layer": {
                "x": centered(scroll.enemies[0], map.width),
                "y": centered(scroll.enemies[1], map.height),
                "map_width": map.width,
                "map_height": map.height,
                "line_x": list(enemy_lines.iter().map(|&line| line as i8)),
                "column_y": list(scroll.enemy_columns),
                "whiten": state.figures.whiteness,
            },
            "background": {
                "line_x": list(scroll.backdrop_lines_x.map(u8::cast_signed)),
                "line_y": list(scroll.backdrop_lines_y.map(u8::cast_signed)),
                "column_y": list(scroll.backdrop_columns),
                "white": screen.backdrop.white,
                "darken": screen.backdrop.darkness.min(31),
                "rotation": screen.backdrop.rotation,
            },
            "enemies": self.side(Side::Enemy),
            "party": self.side(Side::Party),
            "mask_palette": { "id": palettes.mask, "rotation": palettes.mask_rotation },
            "cursor": match self.cursor() {
                Some(at) => json!({ "visible": true, "x": at.x, "y": at.y }),
                None => json!({ "visible": false }),
            },
            "damage_numerals": state.strikes.numeral_frames_left > 0,
            "sounds": self.sound().as_slice(),
            "system_sounds": self.system_sound().as_slice(),
            "ended": self.has_ended(),
        });
        if let Some(summon) = self.summon() {
            let (visible, at, ghost) = (summon.visible, summon.position, summon.ghosts);
            trace["summon"] = json!({ "visible": visible, "x": at.x, "y": at.y, "ghost": ghost });
        }
        trace
    }

    fn side(&self, side: Side) -> Value {
        let describe = |slot: Slot| {
            let (bounds, look) = (self.battle().combatant(slot)?.bounds, self.look(slot));
            let at = bounds.corner() + look.displacement;
            Some(match side {
                Side::Enemy => json!({
                    "slot": slot.number,
                    "visible": look.visible && u32::from(look.sunk) < bounds.height,
                    "masked": look.masked,
                    "flipped": look.flipped,
                    "sunk": look.sunk,
                }),
                Side::Party => json!({
                    "slot": slot.number,
                    "x": at.x,
                    "y": at.y,
                    "visible": look.visible,
                    "masked": look.masked,
                }),
            })
        };
        Slot::all().filter(|slot| slot.side == side).filter_map(describe).collect()
    }
}

fn mote(mote: &VisibleMote) -> Value {
    let mut trace = json!({
        "index": mote.index,
        "x": mote.center.x,
        "y": mote.center.y,
        "frame": mote.frame,
        "width": mote.shape.width,
        "height": mote.shape.height,
        "under_target": mote.under_enemies,
        "alt_palette": mote.alt_palette,
    });
    if let Some(offsets) = mote.cell_offsets {
        trace["cell_offsets"] = json!(offsets);
    }
    trace
}

fn centered(scroll: u16, size: u32) -> i64 {
    let size = i64::from(size);
    (i64::from(scroll) + size / 2) % size - size / 2
}

/// A list of nothing but zeros is left empty.
fn list(values: impl IntoIterator<Item = i8>) -> Vec<i8> {
    let values: Vec<i8> = values.into_iter().collect();
    if values.iter().all(|&value| value == 0) { Vec::new() } else { values }
}
