//! The directives, by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    /// Numbers of this many bytes.
    Data(u8),
    Space,
    AlignToPower,
    AlignToBytes,
    Set,
    /// Like `Set`, for a name that must be new.
    Equiv,
    Global,
    Section,
    Macro,
    EndMacro,
    ExitMacro,
    PurgeMacro,
    Repeat(Repeat),
    EndRepeat,
    If(Condition),
    ElseIf,
    Else,
    EndIf,
    Include,
    Error,
    Warning,
    /// It bears only on instructions, or on the symbol table.
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Count,
    EachArgument,
    EachCharacter,
}

/// What a kind of `.if` tests. Each `bool` is the answer that makes it true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// Whether it is true for a negative number, for zero, and for a positive one.
    Sign([bool; 3]),
    IsDefined(bool),
    IsBlank(bool),
    AreSameText(bool),
}

impl Condition {
    pub(crate) const NOT_ZERO: Self = Self::Sign([true, false, true]);
}

impl Directive {
    /// The directive of a name in lower case.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            ".byte" => Self::Data(1),
            ".2byte" | ".hword" | ".short" => Self::Data(2),
            ".4byte" | ".word" | ".long" | ".int" => Self::Data(4),
            ".8byte" | ".quad" => Self::Data(8),
            ".space" | ".skip" | ".zero" => Self::Space,
            ".align" | ".p2align" => Self::AlignToPower,
            ".balign" => Self::AlignToBytes,
            ".set" | ".equ" => Self::Set,
            ".equiv" => Self::Equiv,
            ".global" | ".globl" => Self::Global,
            ".section" | ".text" | ".data" => Self::Section,
            ".macro" => Self::Macro,
            ".endm" => Self::EndMacro,
            ".exitm" => Self::ExitMacro,
            ".purgem" => Self::PurgeMacro,
            ".rept" => Self::Repeat(Repeat::Count),
            ".irp" => Self::Repeat(Repeat::EachArgument),
            ".irpc" => Self::Repeat(Repeat::EachCharacter),
            ".endr" => Self::EndRepeat,
            ".if" | ".ifne" => Self::If(Condition::NOT_ZERO),
            ".ifeq" => Self::If(Condition::Sign([false, true, false])),
            ".iflt" => Self::If(Condition::Sign([true, false, false])),
            ".ifle" => Self::If(Condition::Sign([true, true, false])),
            ".ifgt" => Self::If(Condition::Sign([false, false, true])),
            ".ifge" => Self::If(Condition::Sign([false, true, true])),
            ".ifdef" => Self::If(Condition::IsDefined(true)),
            ".ifndef" | ".ifnotdef" => Self::If(Condition::IsDefined(false)),
            ".ifb" => Self::If(Condition::IsBlank(true)),
            ".ifnb" => Self::If(Condition::IsBlank(false)),
            ".ifc" | ".ifeqs" => Self::If(Condition::AreSameText(true)),
            ".ifnc" | ".ifnes" => Self::If(Condition::AreSameText(false)),
            ".elseif" => Self::ElseIf,
            ".else" => Self::Else,
            ".endif" => Self::EndIf,
            ".include" => Self::Include,
            ".error" | ".err" => Self::Error,
            ".warning" => Self::Warning,
            ".size" | ".type" | ".extern" | ".weak" | ".print" | ".syntax" | ".cpu" | ".arm"
            | ".thumb" | ".thumb_func" => Self::Ignored,
            _ => return None,
        })
    }
}
