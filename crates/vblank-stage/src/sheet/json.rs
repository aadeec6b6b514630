//! The JSON that Aseprite and TexturePacker write beside a packed picture.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;
use vblank_core::{Point, Rect, Size};

use super::{
    slice::{Slice, SliceKey},
    tag::{Direction, Tag},
};

pub(crate) struct JsonSheet {
    /// The picture's file, from the JSON file's folder.
    pub image: String,
    /// In the order of the file. There is at least one.
    pub frames: Vec<PackedFrame>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// The names of the layers, if the file lists them.
    pub layers: Vec<String>,
}

pub(crate) struct PackedFrame {
    pub name: String,
    /// Its place in the picture, as it lies there.
    pub stored: Rect,
    /// Whether it lies there a quarter turn clockwise.
    pub rotated: bool,
    /// Where its pixels lie in the untrimmed frame.
    pub trimmed: Rect,
    pub size: Size,
    pub milliseconds: Option<u32>,
}

impl JsonSheet {
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let File { frames, meta } =
            serde_json::from_str(text).map_err(|error| error.to_string())?;
        if frames.is_empty() {
            return Err("it has no frames".into());
        }
        let tags = meta.frame_tags.into_iter().map(|tag| tag.checked(frames.len()));
        Ok(Self {
            image: meta.image,
            layers: meta.layers.into_iter().map(|layer| layer.name).collect(),
            tags: tags.collect::<Result<_, _>>()?,
            slices: meta.slices.into_iter().map(Slice::from).collect(),
            frames: frames.into_iter().map(PackedFrame::from).collect(),
        })
    }
}

#[derive(Deserialize)]
struct File {
    #[serde(deserialize_with = "list_or_object")]
    frames: Vec<JsonFrame>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<JsonTag>,
    #[serde(default)]
    slices: Vec<JsonSlice>,
    #[serde(default)]
    layers: Vec<JsonLayer>,
}

#[derive(Deserialize)]
struct JsonLayer {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JsonFrame {
    #[serde(default)]
    filename: String,
    frame: JsonRect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<JsonPoint>,
    source_size: Option<JsonSize>,
    duration: Option<u16>,
}

#[derive(Deserialize)]
struct JsonTag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<String>,
    /// Aseprite writes a text, and other tools a number.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
struct JsonSlice {
    name: String,
    keys: Vec<JsonKey>,
}

#[derive(Deserialize)]
struct JsonKey {
    frame: usize,
    bounds: JsonRect,
    center: Option<JsonRect>,
    pivot: Option<JsonPoint>,
}

#[derive(Clone, Copy, Deserialize)]
struct JsonRect {
    x: i32,
    y: i32,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
struct JsonPoint {
    x: i32,
    y: i32,
}

#[derive(Deserialize)]
struct JsonSize {
    w: u16,
    h: u16,
}

/// Keeps an object's frames in the order of the file, where a map would sort them or merge namesakes.
fn list_or_object<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<JsonFrame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<JsonFrame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list or an object of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            core::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
            let entries =
                core::iter::from_fn(|| object.next_entry::<String, JsonFrame>().transpose());
            entries
                .map(|entry| entry.map(|(filename, frame)| JsonFrame { filename, ..frame }))
                .collect()
        }
    }

    deserializer.deserialize_any(Frames)
}

impl From<JsonRect> for Rect {
    fn from(JsonRect { x, y, w, h }: JsonRect) -> Self {
        Self::new(x, y, w.into(), h.into())
    }
}

impl From<JsonPoint> for Point {
    fn from(JsonPoint { x, y }: JsonPoint) -> Self {
        Self::new(x, y)
    }
}

impl From<JsonFrame> for PackedFrame {
    fn from(frame: JsonFrame) -> Self {
        let upright = Rect::from(frame.frame);
        let turned = Rect { width: upright.height, height: upright.width, ..upright };
        let size = frame.source_size.map(|size| Size::new(size.w.into(), size.h.into()));
        Self {
            name: frame.filename,
            stored: if frame.rotated { turned } else { upright },
            rotated: frame.rotated,
            trimmed: Rect::at(
                frame.sprite_source_size.map_or(Point::ZERO, Point::from),
                upright.size(),
            ),
            size: size.unwrap_or(upright.size()),
            milliseconds: frame.duration.map(u32::from),
        }
    }
}

impl From<JsonSlice> for Slice {
    fn from(slice: JsonSlice) -> Self {
        let keys = slice.keys.into_iter().map(|key| SliceKey {
            frame: key.frame,
            bounds: key.bounds.into(),
            center: key.center.map(Rect::from),
            pivot: key.pivot.map(Point::from),
        });
        let mut keys: Vec<SliceKey> = keys.collect();
        keys.sort_by_key(|key| key.frame);
        Self { name: slice.name, keys }
    }
}

impl JsonTag {
    fn checked(self, frames: usize) -> Result<Tag, String> {
        let direction = match self.direction.as_deref() {
            None | Some("forward") => Direction::Forward,
            Some("reverse") => Direction::Reverse,
            Some("pingpong") => Direction::PingPong,
            Some("pingpong_reverse") => Direction::PingPongReverse,
            Some(other) => {
                return Err(format!("the tag `{}` has the unknown direction `{other}`", self.name));
            }
        };
        let repeat = match &self.repeat {
            Value::Null => Some(0),
            Value::String(text) => text.parse().ok(),
            number => u16::deserialize(number).ok(),
        };
        let repeat = repeat.ok_or_else(|| {
            format!("the tag `{}` cannot repeat {} times", self.name, self.repeat)
        })?;
        let mut tag = Tag { name: self.name, from: self.from, to: self.to, direction, repeat };
        tag.clamp(frames);
        Ok(tag)
    }
}
