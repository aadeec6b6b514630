//! The tree of a script. Names borrow from its text.

use alloc::{boxed::Box, string::String, vec::Vec};

use crate::problem::Span;
pub(crate) use crate::{arithmetic::Binary, program::op::BoxKind};

/// A word, or what stands between quotes.
#[derive(Clone, Copy)]
pub(crate) struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

/// Names joined by dots, as in `knight.arm.swing`.
pub(crate) struct Path {
    pub text: String,
    pub span: Span,
}

pub(crate) type Pair<'s> = [Expr<'s>; 2];
pub(crate) type Block<'s> = Vec<Statement<'s>>;
/// What follows `on`: the actor that a command acts on, when that is not the owner.
pub(crate) type On<'s> = Option<Box<Expr<'s>>>;

pub(crate) enum Item<'s> {
    Include(Name<'s>),
    Scene(Vec<SceneEntry<'s>>),
    Palette(Palette<'s>),
    Art(Art<'s>),
    Const(Name<'s>, Value<'s>),
    Var(Name<'s>, Value<'s>),
    Animation(Routine<'s>),
    Function(Routine<'s>),
    Main(Routine<'s>),
    Type(Type<'s>),
    Character(Name<'s>, Vec<(Name<'s>, Path)>),
    Affine(Name<'s>, Affine<'s>),
    #[cfg_attr(not(feature = "std"), allow(dead_code))]
    Effect {
        name: Name<'s>,
        inner: Option<Name<'s>>,
        file: Name<'s>,
    },
}

pub(crate) enum Value<'s> {
    One(Expr<'s>),
    List(Vec<Expr<'s>>),
    Zeros(Expr<'s>),
}

pub(crate) enum SceneEntry<'s> {
    Size(Pair<'s>),
    Color(Name<'s>),
    Length(Expr<'s>),
    LengthOfMain,
    Actors(Expr<'s>),
    Rules(Name<'s>),
    Cast(Vec<Name<'s>>),
    Backdrop(Backdrop<'s>),
}

pub(crate) struct Backdrop<'s> {
    pub frames: Frames<'s>,
    pub at: Option<Pair<'s>>,
    pub parallax: Option<Expr<'s>>,
    /// Across, and down.
    pub tiled: [bool; 2],
}

/// An `art` or `sprite` declaration.
pub(crate) struct Art<'s> {
    pub name: Name<'s>,
    pub source: ArtSource<'s>,
    pub entries: Vec<(ArtEntry<'s>, Span)>,
}

pub(crate) enum ArtSource<'s> {
    File(Name<'s>),
    Frames(Frames<'s>),
    /// One frame for each text.
    Text {
        texts: Vec<Name<'s>>,
        font: Path,
    },
}

#[cfg_attr(not(feature = "aseprite"), allow(dead_code))]
pub(crate) enum ArtEntry<'s> {
    Cut([Expr<'s>; 4]),
    Grid(Pair<'s>),
    Margin(Expr<'s>),
    Spacing(Expr<'s>),
    Layers(Vec<Path>),
    Without(Vec<Path>),
    Subtags,
    Slices,
    Letters(Name<'s>),
    Origin(Pair<'s>),
    OriginCenter,
    OriginBottom,
    OriginHotspot(Name<'s>),
    Back(Pair<'s>),
    /// With the name that `as` gives it.
    Box(BoxKind, BoxSource<'s>, Option<Name<'s>>),
    Hotspot(Name<'s>, Pair<'s>),
}

#[cfg_attr(not(feature = "aseprite"), allow(dead_code))]
pub(crate) enum BoxSource<'s> {
    Written(Box<[Expr<'s>; 4]>),
    Slice(Path),
    Layer(Path),
}

pub(crate) struct Palette<'s> {
    pub name: Name<'s>,
    pub art: Vec<Path>,
    pub entries: Vec<PaletteEntry<'s>>,
}

pub(crate) enum PaletteEntry<'s> {
    Swap(Name<'s>, Name<'s>),
    Multiply(Name<'s>),
    Add(Name<'s>),
}

/// Some art, and which of its frames: all of them if `picks` is empty.
pub(crate) struct Frames<'s> {
    pub art: Path,
    pub picks: Vec<Pick<'s>>,
}

/// `3`, or `0 to 3`.
pub(crate) struct Pick<'s> {
    pub first: Expr<'s>,
    pub last: Option<Expr<'s>>,
}

pub(crate) struct Routine<'s> {
    pub name: Name<'s>,
    pub parameters: Vec<Name<'s>>,
    /// It is a function that the host may answer instead.
    pub is_extern: bool,
    pub body: Block<'s>,
    /// The closing brace.
    pub end: Span,
}

pub(crate) struct Type<'s> {
    pub keyword: Name<'s>,
    pub name: Name<'s>,
    pub base: Option<Name<'s>>,
    pub entries: Vec<TypeEntry<'s>>,
}

pub(crate) enum TypeEntry<'s> {
    Var(Name<'s>, Value<'s>),
    Preset(Name<'s>, Expr<'s>),
    Slot(Name<'s>, Path),
    Layer(Start<'s>),
    Sprite(Frames<'s>),
    Number(Box<Number<'s>>),
    Bar(Box<Bar<'s>>),
    /// The routine is named after its trigger, and the flag tells `on line` handlers apart.
    Handler(bool, Routine<'s>),
}

pub(crate) struct Number<'s> {
    pub variable: Expr<'s>,
    pub digits: Path,
    pub at: Option<Pair<'s>>,
    pub pad: Option<Expr<'s>>,
    pub step: Option<Expr<'s>>,
}

pub(crate) struct Bar<'s> {
    pub variable: Expr<'s>,
    pub full: Expr<'s>,
    pub frames: Frames<'s>,
    pub at: Option<Pair<'s>>,
    pub from: Option<Name<'s>>,
}

pub(crate) enum Affine<'s> {
    Written(Vec<(AffineCommand<'s>, Span)>),
    Imported { file: Name<'s>, symbol: Name<'s> },
}

pub(crate) enum AffineCommand<'s> {
    Frame(Box<[Expr<'s>; 4]>),
    Loop(Expr<'s>),
    Jump(Expr<'s>),
    End,
}

pub(crate) enum Animation<'s> {
    /// An animation, or else a variable that holds one.
    Named(Path),
    Slot(Name<'s>),
    Element(Path, Box<Expr<'s>>),
    Value(Box<Expr<'s>>),
}

/// `play` or `add`.
pub(crate) struct Start<'s> {
    pub alone: bool,
    pub animation: Animation<'s>,
    pub restart: bool,
    pub offset: Option<[Name<'s>; 2]>,
    pub hotspot: Option<Name<'s>>,
    pub angle: Option<Name<'s>>,
    pub behind: bool,
    pub on: On<'s>,
}

pub(crate) struct Statement<'s> {
    pub kind: StatementKind<'s>,
    /// The statement, without its blocks.
    pub span: Span,
}

pub(crate) enum StatementKind<'s> {
    Let(Name<'s>, Expr<'s>),
    Assign(Expr<'s>, Option<Binary>, Expr<'s>),
    If(Vec<(Expr<'s>, Block<'s>)>, Option<Block<'s>>),
    Loop(Repetition<'s>, Block<'s>),
    Break,
    Continue,
    Label(Name<'s>),
    Goto(Name<'s>),
    Call(Name<'s>, Vec<Expr<'s>>),
    Return(Option<Expr<'s>>),
    End,
    Command(Command<'s>),
}

/// A command that waits, shows, or acts on the stage.
pub(crate) enum Command<'s> {
    Fork(Name<'s>, Vec<Expr<'s>>, On<'s>),
    Wait(Expr<'s>),
    WaitUntil(Expr<'s>),
    Hold,
    Strike,
    Freeze(Expr<'s>, On<'s>),
    Show(Show<'s>),
    Hide,
    Start(Start<'s>),
    Stop(Option<Animation<'s>>, On<'s>),
    Switch(Switch<'s>),
    Spawn(Spawn<'s>),
    Destroy(On<'s>),
    Press(Name<'s>),
    Release(Name<'s>),
    Tap(Name<'s>),
    Sound(Name<'s>),
    Emit(Name<'s>, Option<Expr<'s>>),
    Transform(Transform<'s>),
    Cast(Cast<'s>),
    Line([Expr<'s>; 4]),
    LineSwitch(bool),
    Char,
}

pub(crate) enum Repetition<'s> {
    Forever,
    While(Expr<'s>),
    Times(Expr<'s>),
    Range(Name<'s>, Pair<'s>),
    Each(Name<'s>, Name<'s>),
}

pub(crate) struct Show<'s> {
    pub frames: Frames<'s>,
    /// The frames in `looks[i][0 to 3]`, where the first brackets pick from an array.
    pub element_picks: Vec<Pick<'s>>,
    pub at: Option<Pair<'s>>,
    pub ticks: Option<Expr<'s>>,
}

pub(crate) struct Change<'s> {
    pub slot: Name<'s>,
    pub from: Option<Path>,
    pub to: Animation<'s>,
}

pub(crate) struct Switch<'s> {
    pub changes: Vec<Change<'s>>,
    pub smooth: bool,
    pub on: On<'s>,
}

pub(crate) struct Spawn<'s> {
    pub kind: Name<'s>,
    pub at: Option<Pair<'s>>,
    pub with: Vec<(Name<'s>, Expr<'s>)>,
}

pub(crate) struct Transform<'s> {
    /// `None` for `transform off`.
    pub affine: Option<Name<'s>>,
    pub layer: Option<Animation<'s>>,
    pub keep: bool,
    pub with_boxes: bool,
    pub on: On<'s>,
}

pub(crate) struct Cast<'s> {
    pub effect: Name<'s>,
    pub targets: Vec<Expr<'s>>,
    pub from: On<'s>,
}

pub(crate) struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

pub(crate) enum ExprKind<'s> {
    Number(i32),
    Name(Name<'s>),
    Field(Box<Expr<'s>>, Name<'s>),
    /// An element of an array, perhaps of another actor's.
    Index(On<'s>, Name<'s>, Box<Expr<'s>>),
    Call(Name<'s>, Vec<Expr<'s>>),
    Negate(Box<Expr<'s>>),
    Not(Box<Expr<'s>>),
    Binary(Binary, Box<Pair<'s>>),
    And(Box<Pair<'s>>),
    Or(Box<Pair<'s>>),
    Is(Box<Expr<'s>>, Name<'s>),
    /// `held`, `pressed` or `released`, and the button.
    Button(Name<'s>, Name<'s>),
    Playing(Animation<'s>, On<'s>),
    Transforming(Option<Animation<'s>>, On<'s>),
    Casting(On<'s>),
    Spawn(Box<Spawn<'s>>),
}

impl<'s> Item<'s> {
    /// The name that it declares.
    pub(crate) fn name(&self) -> Option<Name<'s>> {
        match *self {
            Self::Include(_) | Self::Scene(_) => None,
            Self::Art(Art { name, .. })
            | Self::Palette(Palette { name, .. })
            | Self::Const(name, _)
            | Self::Var(name, _)
            | Self::Animation(Routine { name, .. })
            | Self::Function(Routine { name, .. })
            | Self::Main(Routine { name, .. })
            | Self::Type(Type { name, .. })
            | Self::Character(name, _)
            | Self::Affine(name, _)
            | Self::Effect { name, .. } => Some(name),
        }
    }
}

impl Expr<'_> {
    /// Its text, if it is nothing but names joined by dots.
    pub(crate) fn dotted_name(&self) -> Option<String> {
        match &self.kind {
            ExprKind::Name(name) => Some(name.text.into()),
            ExprKind::Field(owner, name) => Some(owner.dotted_name()? + "." + name.text),
            _ => None,
        }
    }
}

impl Path {
    /// The same names, read as a variable.
    pub(crate) fn as_variable(&self) -> Expr<'_> {
        let span = self.span;
        let mut names = self.text.split('.').map(|text| Name { text, span });
        let first = Expr { kind: ExprKind::Name(names.next().unwrap_or(self.name())), span };
        names.fold(first, |owner, name| Expr { kind: ExprKind::Field(Box::new(owner), name), span })
    }

    pub(crate) fn name(&self) -> Name<'_> {
        Name { text: &self.text, span: self.span }
    }
}

impl Animation<'_> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Named(path) | Self::Element(path, _) => path.span,
            Self::Value(value) => value.span,
            Self::Slot(name) => name.span,
        }
    }
}
