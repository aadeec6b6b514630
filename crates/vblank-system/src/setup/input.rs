//! The `input` list of a setup.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

/// What the player does in each frame: a list of `T`s, each with an optional `repeat` count.
///
/// ```
/// # use std::collections::BTreeMap;
/// let list: vblank_system::InputList<BTreeMap<String, i32>> =
///     serde_json::from_str(r#"[{"x": 1, "repeat": 2}, {"x": 5}]"#)?;
/// assert_eq!((list.frames(), list.at(1).unwrap()["x"], list.at(2).unwrap()["x"]), (3, 1, 5));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputList<T> {
    /// Each item, after the first frame that it no longer covers.
    items: Vec<(u32, T)>,
}

impl<T> InputList<T> {
    /// The item in force on `frame`, or `None` after the last.
    pub fn at(&self, frame: u32) -> Option<&T> {
        self.items.get(self.items.partition_point(|&(end, _)| end <= frame)).map(|(_, item)| item)
    }

    /// How many frames it covers.
    pub fn frames(&self) -> u32 {
        self.items.last().map_or(0, |&(end, _)| end)
    }

    /// Its items, each once.
    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.items.iter().map(|(_, item)| item)
    }
}

impl<T> Default for InputList<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for InputList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut end = 0_u32;
        let items = Vec::<Repeated<T>>::deserialize(deserializer)?.into_iter().map(|repeated| {
            end = end.saturating_add(repeated.count);
            (end, repeated.item)
        });
        Ok(Self { items: items.collect() })
    }
}

struct Repeated<T> {
    count: u32,
    item: T,
}

/// By hand, since serde's `flatten` would let an unknown key of `T` pass.
impl<'de, T: DeserializeOwned> Deserialize<'de> for Repeated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = Map::deserialize(deserializer)?;
        let count = Option::<u32>::deserialize(keys.shift_remove("repeat").unwrap_or_default())
            .map_err(|cause| Error::custom(format!("its `repeat` is an {cause}")))?;
        let item = T::deserialize(Value::Object(keys)).map_err(Error::custom)?;
        Ok(Self { count: count.unwrap_or(1), item })
    }
}
