//! A sprite's state as a line of a trace.

use serde_json::{Map, Value, json};
use vblank_gba::Channel;

use super::engine::Engine;

pub(super) fn line(engine: Engine, channels: &[Channel], frame: u32) -> Value {
    let mut line = Map::new();
    let mut put = |key: &str, value: Value| line.insert(key.to_owned(), value);
    put("frame", json!(frame));
    if let (Engine::Sprite(sprite), true) = (engine, channels.contains(&Channel::Anim)) {
        if let Some(image) = sprite.image() {
            put("image", json!(image));
        }
        put("h_flip", json!(sprite.flip().horizontal));
        put("v_flip", json!(sprite.flip().vertical));
        put("anim_ended", json!(sprite.anim().ended()));
    }
    if channels.contains(&Channel::Affine) {
        if let Engine::Sprite(sprite) = engine {
            let pose = sprite.affine().pose();
            put("x_scale", json!(pose.x_scale.0));
            put("y_scale", json!(pose.y_scale.0));
            put("rotation", json!(pose.angle.0));
        }
        put("matrix", json!(engine.matrix().to_array()));
        put("affine_ended", json!(engine.has_ended(Channel::Affine)));
    }
    line.into()
}
