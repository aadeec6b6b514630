//! The arrays of commands of one unit, laid out as in the ROM.
//!
//! Nothing stores an array's length, so one without a terminator plays on into the next.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use vblank_cdata::{Data, Linkage, Problem, Span, Unit, Value};

use super::encoding::{Encoding, channel_of, encode};
use crate::format::{AffineCmd, AnimCmd};
use crate::player::Channel;

/// Commands in one array. The sprite engine can reach only 256.
const MAX_COMMANDS: usize = 4096;
/// Positions and animation numbers have eight bits.
pub(super) const MAX_REACH: usize = 256;
/// Bytes of commands in one unit.
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Memory {
    bytes: Vec<u8>,
    /// In the order of their bytes.
    arrays: Vec<Array>,
    by_object: HashMap<usize, Result<usize, Problem>>,
}

pub(crate) struct Array {
    pub object: usize,
    pub channel: Channel,
    pub(super) encoding: Encoding,
    pub bytes: Range<usize>,
    /// Where the first thing that is not an array of commands follows.
    pub known_until: usize,
    /// Decoded at their first use, since a thousand followers share one table.
    anims: OnceLock<Vec<AnimCmd>>,
    affine_anims: OnceLock<Vec<AffineCmd>>,
}

impl Array {
    pub(crate) fn len(&self) -> usize {
        self.bytes.len() / self.encoding.bytes
    }
}

impl Memory {
    pub(super) fn of(unit: &Unit) -> Self {
        let mut memory = Self::default();
        let mut run_starts = Vec::new();
        let mut adjoins = false;
        for (index, object) in unit.objects().iter().enumerate() {
            let is_in_rom = object.shape.constant && object.linkage != Linkage::Automatic;
            // Where a compiler puts a compound literal is its own affair.
            let is_in_order = is_in_rom && object.name.is_some();
            let channel = channel_of(object.shape.tag).filter(|_| object.shape.pointers == 0);
            let placed = channel.map(|channel| memory.place(unit, index, channel));
            if let Some(Ok(array)) = placed {
                run_starts.extend((!(adjoins && is_in_order)).then_some(array));
                adjoins = is_in_order;
            } else if is_in_rom {
                adjoins = false;
            }
            memory.by_object.extend(placed.map(|placed| (index, placed)));
        }
        let mut known_until = memory.bytes.len();
        for (index, array) in memory.arrays.iter_mut().enumerate().rev() {
            array.known_until = known_until;
            if run_starts.pop_if(|start| *start == index).is_some() {
                known_until = array.bytes.start;
            }
        }
        memory
    }

    fn place(&mut self, unit: &Unit, index: usize, channel: Channel) -> Result<usize, Problem> {
        let object = &unit.objects()[index];
        let unread = || {
            object.problem.clone().unwrap_or(Problem::new(object.span, "this could not be read"))
        };
        let value =
            object.value.as_ref().filter(|_| object.problem.is_none()).ok_or_else(unread)?;
        let encoding = Encoding::of(unit, channel).map_err(|why| Problem::new(object.span, why))?;
        let (len, size) = (flat_len(value), encoding.bytes);
        let (start, limit) = (self.bytes.len(), MAX_COMMANDS);
        if len > MAX_COMMANDS {
            return Err(Problem::new(
                object.span,
                format!("this array has more than {limit} commands, which is the limit"),
            ));
        } else if start > MAX_BYTES {
            return Err(Problem::new(
                object.span,
                format!(
                    "this file has more than {} MiB of commands, which is the limit",
                    MAX_BYTES >> 20
                ),
            ));
        }
        let mut bytes = vec![0; len * size];
        for (at, command) in commands_of(value) {
            encode(unit, channel, command, &mut bytes[at * size..][..size])?;
        }
        self.bytes.extend(bytes);
        self.arrays.push(Array {
            object: index,
            channel,
            encoding,
            bytes: start..self.bytes.len(),
            known_until: 0,
            anims: OnceLock::new(),
            affine_anims: OnceLock::new(),
        });
        Ok(self.arrays.len() - 1)
    }

    /// The array that an object is, or why it could not be read; `None` for any other object.
    pub(crate) fn array(&self, object: usize) -> Option<Result<&Array, &Problem>> {
        Some(self.by_object.get(&object)?.as_ref().map(|&array| &self.arrays[array]))
    }

    /// The array that holds a byte.
    pub(crate) fn array_at(&self, offset: usize) -> Option<&Array> {
        self.arrays.get(self.arrays.partition_point(|array| array.bytes.end <= offset))
    }

    /// The commands of an object, and all that play can reach after them.
    pub(super) fn anims(&self, object: usize) -> &[AnimCmd] {
        let Some(Ok(array)) = self.array(object) else { return &[] };
        array.anims.get_or_init(|| self.decode(array, Encoding::anim))
    }

    /// [`Memory::anims`] for an affine array.
    pub(super) fn affine_anims(&self, object: usize) -> &[AffineCmd] {
        let Some(Ok(array)) = self.array(object) else { return &[] };
        array.affine_anims.get_or_init(|| self.decode(array, Encoding::affine))
    }

    fn decode<C>(&self, array: &Array, decode: impl Fn(&Encoding, &[u8]) -> C) -> Vec<C> {
        let stored =
            self.bytes[array.bytes.start..array.known_until].chunks_exact(array.encoding.bytes);
        stored.take(array.len() + MAX_REACH).map(|bytes| decode(&array.encoding, bytes)).collect()
    }

    /// Where a command of an array is written, unless it was left out and so is all zeros.
    pub(crate) fn span_of(unit: &Unit, array: &Array, index: usize) -> Option<Span> {
        let (mut value, mut index) = (unit.objects()[array.object].value.as_ref()?, index);
        while let Data::List { .. } = value.data {
            let stride = (flat_len(value) / (value.count() as usize).max(1)).max(1);
            (value, index) = (value.item((index / stride) as u32)?, index % stride);
        }
        Some(value.span)
    }
}

/// The commands in an array of any number of dimensions.
fn flat_len(value: &Value) -> usize {
    let Data::List { items, len } = &value.data else { return 1 };
    (*len as usize).saturating_mul(items.values().map(flat_len).max().unwrap_or(1))
}

/// The commands that are written out, each with its index in the flattened array.
pub(crate) fn commands_of(value: &Value) -> Vec<(usize, &Value)> {
    let Data::List { items, len } = &value.data else { return vec![(0, value)] };
    let stride = flat_len(value) / (*len as usize).max(1);
    let rows = items.iter().map(|(&row, item)| (row as usize * stride, commands_of(item)));
    rows.flat_map(|(start, row)| row.into_iter().map(move |(at, command)| (start + at, command)))
        .collect()
}
