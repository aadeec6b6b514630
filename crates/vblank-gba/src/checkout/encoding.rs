//! Between commands and their bytes, as the project's own structs lay them out.

use vblank_cdata::{Data, Field, Layout, Problem, Unit, Value, Word};
use vblank_core::Flip;

use crate::format::{AffineCmd, AnimCmd, Command, Op};
use crate::player::Channel;

/// Bytes in one command. The games have 4 and 8.
const MAX_COMMAND_BYTES: u32 = 64;

/// The members of `frame` that the engine reads. A struct may lack the flips, but not the others.
const ANIM_FRAME: [&str; 4] = ["imageValue", "duration", "hFlip", "vFlip"];
const AFFINE_FRAME: [&str; 4] = ["xScale", "yScale", "rotation", "duration"];
const CONTROL_OPERANDS: [[&str; 2]; 3] = [["loop", "count"], ["jump", "target"], ["end", "val"]];

/// The union that holds the commands of a channel.
pub(super) const fn union_of(channel: Channel) -> &'static str {
    match channel {
        Channel::Anim => "AnimCmd",
        Channel::Affine => "AffineAnimCmd",
    }
}

/// The channel whose commands have the union with this tag.
pub(super) fn channel_of(tag: Option<Word>) -> Option<Channel> {
    Channel::BOTH.into_iter().find(|&channel| tag == Some(Word::of(union_of(channel))))
}

/// Where one unit keeps the fields that the engine reads in the commands of a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Encoding {
    pub bytes: usize,
    kind: Option<Field>,
    frame: [Option<Field>; 4],
    /// In the order of [`CONTROL_OPERANDS`].
    operands: [Option<Field>; 3],
}

impl Encoding {
    pub(super) fn of(unit: &Unit, channel: Channel) -> Result<Self, String> {
        let union = union_of(channel);
        let layout = layout_of(unit, channel)
            .filter(|layout| layout.bytes <= MAX_COMMAND_BYTES)
            .ok_or_else(|| {
                format!("`union {union}` has no size, or more than {MAX_COMMAND_BYTES} bytes")
            })?;
        let field = |holder, name| layout.field(Some(Word::of(holder)), Word::of(name));
        let names = if channel == Channel::Anim { ANIM_FRAME } else { AFFINE_FRAME };
        if let Some(name) =
            names.iter().find(|name| field("frame", name).is_none() && !name.ends_with("Flip"))
        {
            return Err(format!("`union {union}` has no `frame.{name}`, which the engine reads"));
        }
        Ok(Self {
            bytes: layout.bytes as usize,
            kind: layout.field(None, Word::of("type")),
            frame: names.map(|name| field("frame", name)),
            operands: CONTROL_OPERANDS.map(|[holder, name]| field(holder, name)),
        })
    }

    pub(super) fn anim(&self, bytes: &[u8]) -> AnimCmd {
        let [image, duration, horizontal, vertical] =
            self.frame.map(|field| read(bytes, field).unwrap_or(0));
        let kind = read(bytes, self.kind).filter(|&kind| (kind as i16) < 0);
        let command = AnimCmd::frame(kind.unwrap_or(image), 0)
            .with_flip(Flip::new(horizontal != 0, vertical != 0));
        command.with_wide_duration(self.operand(bytes, command.op()).unwrap_or(duration) as u8)
    }

    pub(super) fn affine(&self, bytes: &[u8]) -> AffineCmd {
        let [x, y, rotation, duration] = self.frame.map(|field| read(bytes, field).unwrap_or(0));
        let command =
            |x: u16, y: u16| AffineCmd::frame(x as i16, y as i16, rotation as i8, duration as u8);
        let kind = read(bytes, self.kind).unwrap_or(x);
        match command(kind, 0).op() {
            Op::Frame => command(x, y),
            control => command(kind, self.operand(bytes, control).unwrap_or(y)),
        }
    }

    fn operand(&self, bytes: &[u8], op: Op) -> Option<u16> {
        let [count, target, value] = self.operands;
        match op {
            Op::Frame => None,
            Op::Loop(_) => read(bytes, count),
            Op::Jump(_) => read(bytes, target),
            Op::End => read(bytes, value),
        }
    }
}

fn layout_of(unit: &Unit, channel: Channel) -> Option<&Layout> {
    unit.layout(Word::of(union_of(channel)))
}

/// The low 16 bits of a field, which are all that the engine keeps of any.
fn read(bytes: &[u8], field: Option<Field>) -> Option<u16> {
    let Field { shift, bits, signed, .. } = field?;
    let byte = |index| bytes.get(shift as usize / 8 + index).copied().unwrap_or(0);
    let spare = 32 - bits.clamp(1, 16);
    let top = u32::from_le_bytes([byte(0), byte(1), byte(2), 0]) >> (shift % 8) << spare;
    Some(if signed { (top as i32 >> spare) as u16 } else { (top >> spare) as u16 })
}

/// The numbers in a command's initialiser, each with its field. Other members mean nothing to the engine.
pub(crate) fn fields_of<'a>(
    unit: &'a Unit,
    channel: Channel,
    command: &'a Value,
) -> impl Iterator<Item = (Field, &'a Value)> {
    let layout = layout_of(unit, channel);
    command.members().iter().flat_map(move |member| {
        let (holder, leaves) = match &member.1.data {
            Data::Record { members, .. } => (Some(member.0), &members[..]),
            _ => (None, std::slice::from_ref(member)),
        };
        leaves.iter().filter_map(move |(name, value)| Some((layout?.field(holder, *name)?, value)))
    })
}

/// Writes a command into `bytes`, which hold zeros.
pub(super) fn encode(
    unit: &Unit,
    channel: Channel,
    command: &Value,
    bytes: &mut [u8],
) -> Result<(), Problem> {
    if !command.is(union_of(channel)) {
        return Err(Problem::new(command.span, "a command is needed here"));
    }
    for (Field { shift, bits, .. }, value) in fields_of(unit, channel, command) {
        let placed = (value.integer()? as u128 & ((1 << bits) - 1)) << (shift % 8);
        let own = bytes.iter_mut().skip(shift as usize / 8);
        own.zip(placed.to_le_bytes()).for_each(|(byte, part)| *byte |= part);
    }
    Ok(())
}
