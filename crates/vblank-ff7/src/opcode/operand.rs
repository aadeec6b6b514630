//! The kinds of operand, and where their bits lie.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Byte,
    Word,
    Signed,
    Long,
    /// The address of a variable that is written as a byte.
    ByteTarget,
    /// The address of a variable that is written as a word.
    WordTarget,
    Entity,
    Text,
    Keys,
    Compare,
    /// The low five bits of the byte that `Priority` takes up.
    Slot,
    Priority,
    /// Counted from the operand itself.
    Forward,
    FarForward,
    /// Counted from the opcode.
    Back,
    FarBack,
    /// One to three bytes of bank nibbles, which other operands refer to.
    Banks1,
    Banks2,
    Banks3,
    /// A bank nibble that stands by itself.
    Bank,
    Form,
    /// The length of the whole instruction.
    Size,
    /// All the remaining bytes.
    Data,
}

impl Kind {
    pub(crate) const fn width(self) -> usize {
        match self {
            Self::Slot | Self::Bank | Self::Data => 0,
            Self::Word
            | Self::Signed
            | Self::Keys
            | Self::FarForward
            | Self::FarBack
            | Self::Banks2 => 2,
            Self::Banks3 => 3,
            Self::Long => 4,
            _ => 1,
        }
    }

    pub(crate) const fn is_jump(self) -> bool {
        matches!(self, Self::Forward | Self::FarForward | Self::Back | Self::FarBack)
    }

    pub(crate) const fn is_target(self) -> bool {
        matches!(self, Self::ByteTarget | Self::WordTarget)
    }

    /// Whether a variable in this place is read or written as a word.
    pub(crate) const fn is_word(self) -> bool {
        matches!(self, Self::Word | Self::Signed | Self::WordTarget)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    /// Which bank nibble governs it, from 1, or 0 for none.
    pub(crate) nibble: u8,
}

impl Operand {
    /// Whether a field text spells it out. The others follow from those that are.
    pub(crate) const fn is_written(&self) -> bool {
        !matches!(self.kind, Kind::Banks1 | Kind::Banks2 | Kind::Banks3 | Kind::Size)
    }

    /// The byte of the instruction that holds its bank nibble, and the shift within that byte.
    pub(crate) fn nibble_place(&self) -> Option<(usize, u8)> {
        (self.nibble > 0).then(|| (usize::from(self.nibble.div_ceil(2)), self.nibble % 2 * 4))
    }

    /// Each written operand of `layout`, with its offset from the opcode.
    pub(crate) fn places(layout: &'static [Self]) -> impl Iterator<Item = (&'static Self, usize)> {
        let placed = layout.iter().scan(1, |next, operand| {
            let place = *next;
            *next += operand.kind.width();
            Some((operand, place))
        });
        placed.filter(|(operand, _)| operand.is_written())
    }

    /// The length of an instruction with this layout, without any trailing data.
    pub(crate) fn fixed_length(layout: &[Self]) -> usize {
        1 + layout.iter().map(|operand| operand.kind.width()).sum::<usize>()
    }
}
