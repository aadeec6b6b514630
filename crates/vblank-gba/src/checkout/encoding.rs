//! From the initialiser of a command to its bytes.

use vblank_cdata::{Data, Problem, Value, Word};

use crate::player::Channel;

/// A member of one of the structs in a command's union.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: &'static str,
    word: Word,
    shift: u32,
    pub bits: u32,
}

const fn field(name: &'static str, shift: u32, bits: u32) -> Field {
    Field { name, word: Word::of(name), shift, bits }
}

const ANIM_FIELDS: &[Field] = &[
    field("type", 0, 16),
    field("imageValue", 0, 16),
    field("duration", 16, 6),
    field("count", 16, 6),
    field("target", 16, 6),
    field("hFlip", 22, 1),
    field("vFlip", 23, 1),
];
const AFFINE_FIELDS: &[Field] = &[
    field("type", 0, 16),
    field("xScale", 0, 16),
    field("yScale", 16, 16),
    field("count", 16, 16),
    field("target", 16, 16),
    field("val", 16, 16),
    field("rotation", 32, 8),
    field("duration", 40, 8),
];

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

pub(super) const fn command_bytes(channel: Channel) -> usize {
    match channel {
        Channel::Anim => 4,
        Channel::Affine => 8,
    }
}

/// The values in a command's initialiser, each with its field if the engine has one of that name.
pub(crate) fn fields_of(
    channel: Channel,
    command: &Value,
) -> impl Iterator<Item = (Option<Field>, &Value)> {
    let known = if channel == Channel::Anim { ANIM_FIELDS } else { AFFINE_FIELDS };
    let leaves = command.members().iter().flat_map(|member| match &member.1.data {
        Data::Record { members, .. } => members,
        _ => std::slice::from_ref(member),
    });
    leaves.map(|(word, value)| (known.iter().copied().find(|field| field.word == *word), value))
}

/// The command as a little-endian number.
pub(super) fn encode(channel: Channel, command: &Value) -> Result<u64, Problem> {
    if !command.is(union_of(channel)) {
        return Err(Problem::new(command.span, "a command is needed here"));
    }
    fields_of(channel, command).try_fold(0, |bits, (field, value)| {
        let field = field
            .ok_or_else(|| Problem::new(value.span, "the games' commands have no such field"))?;
        Ok(bits | (value.integer()? as u64 & ((1 << field.bits) - 1)) << field.shift)
    })
}
