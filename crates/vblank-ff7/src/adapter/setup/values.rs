//! Setup values that a file gives as JSON and a command line as a few characters.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use vblank_core::suggest;

use crate::player::{Buttons, NOBODY};
use crate::{Variable, Vec3};
use vblank_core::number;

/// The numbers of `[1, 2]` or of `"1,2"`.
fn numbers<T: TryFrom<i64>>(value: &Value) -> Option<Vec<T>> {
    match value {
        Value::Array(items) => items.iter().map(|item| item.as_i64()?.try_into().ok()).collect(),
        Value::String(text) => {
            text.split(',').map(|item| number::parse::<i64>(item.trim())?.try_into().ok()).collect()
        }
        _ => None,
    }
}

/// A place on the floor, whose height may be left to the walkmesh.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Spot {
    pub(crate) point: Vec3,
    pub(crate) has_height: bool,
}

impl TryFrom<Value> for Spot {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let (coordinates, has_height) = match numbers::<i16>(&value).as_deref() {
            Some(&[x, y]) => ([x, y, 0], false),
            Some(&[x, y, z]) => ([x, y, z], true),
            _ => {
                return Err(format!(
                    "{value} is not X,Y or X,Y,Z in whole numbers from -32768 to 32767"
                ));
            }
        };
        Ok(Self { point: coordinates.map(i32::from).into(), has_height })
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Party(pub(crate) [u8; 3]);

impl TryFrom<Value> for Party {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        // The flag gives a list of texts, each of which may hold several ids.
        let texts = Vec::<String>::deserialize(&value).map(|texts| Value::from(texts.join(",")));
        let members = numbers::<u8>(texts.as_ref().unwrap_or(&value))
            .filter(|members| (1..=3).contains(&members.len()));
        let members =
            members.ok_or_else(|| format!("{value} is not one to three character ids"))?;
        Ok(Self(std::array::from_fn(|place| members.get(place).copied().unwrap_or(NOBODY))))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Button(pub(crate) Buttons);

impl TryFrom<String> for Button {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = Buttons::NAMED.map(|(name, _)| name);
        Buttons::named(&name).map(Self).ok_or_else(|| {
            let help = suggest::did_you_mean(&name, known)
                .unwrap_or_else(|| format!("the buttons are {}", known.join(", ")));
            format!("there is no button `{name}`; {help}")
        })
    }
}

/// A number, `"2,1"`, or a list of either.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Answers(pub(crate) Vec<u8>);

impl TryFrom<Value> for Answers {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        let rows =
            |item: &Value| numbers(item).or_else(|| Some(vec![item.as_u64()?.try_into().ok()?]));
        let rows = items.iter().map(rows).collect::<Option<Vec<Vec<u8>>>>();
        Ok(Self(
            rows.ok_or_else(|| format!("{value} is not a list of rows from 0 to 255"))?.concat(),
        ))
    }
}

/// A byte: a number, or hexadecimal digits in a string.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct States(pub(crate) u8);

impl TryFrom<Value> for States {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let byte = match value.as_str() {
            Some(text) => {
                u8::from_str_radix(number::without_hex_prefix(text).unwrap_or(text), 16).ok()
            }
            None => value.as_u64().and_then(|byte| byte.try_into().ok()),
        };
        byte.map(Self).ok_or_else(|| format!("{value} is not a hexadecimal byte from 00 to FF"))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct VariableName(pub(crate) Variable);

impl TryFrom<String> for VariableName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.parse::<Variable>() {
            Ok(variable) if variable.exists() => Ok(Self(variable)),
            Ok(variable) => Err(format!("there is no bank {}", variable.bank)),
            Err(cause) => Err(cause.to_string()),
        }
    }
}

/// `{"bank": 1, "address": 0, "value": 7}` or `"var[1][0]=7"`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment {
    pub(crate) variable: Variable,
    pub(crate) value: i32,
}

impl Assignment {
    fn new<E: Error>(variable: Variable, value: i64) -> Result<Self, E> {
        let (size, range) = if Variable::is_word_bank(variable.bank) {
            ("word", -32768..=65535)
        } else {
            ("byte", 0..=255)
        };
        if !variable.exists() {
            Err(E::custom(format_args!(
                "there is no bank {}; the banks are 1 to 7 and 11 to 15",
                variable.bank
            )))
        } else if !range.contains(&value) {
            Err(E::custom(format_args!("{variable} is a {size}, which cannot hold {value}")))
        } else {
            Ok(Self { variable, value: value as i32 })
        }
    }

    /// `{"var[1][0]": 7}`.
    pub(crate) fn from_object<'de, D: Deserializer<'de>>(object: D) -> Result<Vec<Self>, D::Error> {
        let pairs = BTreeMap::<String, i64>::deserialize(object)?.into_iter();
        pairs
            .map(|(name, value)| Self::new(name.parse().map_err(D::Error::custom)?, value))
            .collect()
    }
}

impl<'de> Deserialize<'de> for Assignment {
    fn deserialize<D: Deserializer<'de>>(item: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Spelt {
            bank: u8,
            address: u8,
            value: i64,
        }
        let item = Value::deserialize(item)?;
        let Some(text) = item.as_str() else {
            let Spelt { bank, address, value } =
                Spelt::deserialize(item).map_err(D::Error::custom)?;
            return Self::new(Variable { bank, address }, value);
        };
        let parts = text.split_once('=').and_then(|(name, value)| {
            Some((name.trim().parse().ok()?, number::parse::<i64>(value.trim())?))
        });
        let (variable, value) = parts.ok_or_else(|| {
            D::Error::custom(format_args!("{item} is not var[BANK][ADDRESS]=VALUE"))
        })?;
        Self::new(variable, value)
    }
}

/// A list, or its only item by itself.
#[derive(Clone, Debug)]
pub(crate) struct OneOrMore<T>(pub(crate) Vec<T>);

impl<T> Default for OneOrMore<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(items: D) -> Result<Self, D::Error> {
        let items = match Value::deserialize(items)? {
            Value::Array(items) if !items.first().is_some_and(Value::is_number) => items,
            only => vec![only],
        };
        items
            .into_iter()
            .map(T::deserialize)
            .collect::<Result<_, _>>()
            .map(Self)
            .map_err(D::Error::custom)
    }
}
