//! Expressions and statements.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::data::{Bytes, Global, Init, Initializer};
use crate::limits::MAX_EXPRESSION_DEPTH;
use crate::number::Number;
use crate::operator::{BinaryOp, UnaryOp};
use crate::span::{Problem, Span};
use crate::types::{BitField, Type};
use crate::word::Name;

/// An index into [`Function::locals`].
pub type LocalId = usize;

/// A place that is jumped to, numbered from 0 in each function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it does.
    pub kind: ExprKind,
    /// Its type.
    pub ty: Type,
    /// Where it is written.
    pub span: Span,
    /// Whether it may call a function or change a variable.
    pub has_effects: bool,
    /// Whether it only computes with numbers that are written out.
    pub(crate) is_literal: bool,
    depth: u16,
}

/// What an [`Expr`] does. Where a value is wanted, an lvalue stands for the value in it.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A literal, an enumerator or the result of `sizeof`.
    Number(Number),
    /// An lvalue: a string literal or an asset.
    Bytes(Bytes),
    /// An lvalue or a function.
    Global(Global),
    /// A name that nothing declares. A call of it, or its address, may still be linked.
    Undeclared(Arc<str>),
    /// An lvalue.
    Local(LocalId),
    /// An lvalue: a compound literal in a function, and the nameless local that holds it.
    CompoundLiteral(LocalId, Box<Initializer<Expr>>),
    /// An lvalue: `*pointer`. `a[i]` is this around an [`ExprKind::Offset`].
    Deref(Box<Expr>),
    /// `holder.member`.
    Member {
        /// The struct or union.
        holder: Box<Expr>,
        /// The member's index in it.
        index: u32,
        /// The member's offset in it.
        offset: u32,
        /// Which bits at that offset are meant.
        bit_field: Option<BitField>,
    },
    /// `&lvalue`, or an array or a function that is used as a pointer.
    AddressOf(Box<Expr>),
    /// `pointer + index`.
    Offset {
        /// The pointer.
        pointer: Box<Expr>,
        /// An integer of 32 bits.
        index: Box<Expr>,
        /// The bytes for each unit of `index`; negative for `pointer - index`.
        stride: i32,
    },
    /// A scalar converted to another scalar type, or anything to `void`.
    Convert(Box<Expr>),
    /// The operand is promoted, except for `!`.
    Unary(UnaryOp, Box<Expr>),
    /// Both operands have the same promoted type, except for shifts, `&&` and `||`.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `test ? yes : no`.
    Conditional(Box<[Expr; 3]>),
    /// `first, second`.
    Comma(Box<Expr>, Box<Expr>),
    /// `target = value`.
    Assign(Box<Expr>, Box<Expr>),
    /// `+=`, `++` and their kin.
    Update {
        /// The lvalue, which is evaluated once.
        target: Box<Expr>,
        /// Its new value, in which [`ExprKind::Old`] stands for the old one.
        value: Box<Expr>,
        /// Whether the result is the old value.
        is_postfix: bool,
    },
    /// The value that the innermost [`ExprKind::Update`] replaces.
    Old,
    /// Evaluates the first operand, which [`ExprKind::Bound`] then stands for in the second.
    Bind(Box<Expr>, Box<Expr>),
    /// The value that the innermost [`ExprKind::Bind`] has evaluated.
    Bound,
    /// A call through a pointer to a function. The arguments are converted.
    Call(Box<Expr>, Vec<Expr>),
    /// `({ statements; value; })`.
    Statements(Vec<Stmt>, Option<Box<Expr>>),
    /// `alloca(bytes)`.
    Alloca(Box<Expr>),
    /// Something that a compiler would refuse. It matters only if it is evaluated.
    Invalid(Box<Problem>),
}

impl Expr {
    pub(crate) fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        use ExprKind::*;
        let mut has_effects = matches!(
            kind,
            Assign(..)
                | Update { .. }
                | Call(..)
                | Statements(..)
                | Alloca(_)
                | CompoundLiteral(..)
        );
        let mut is_literal =
            matches!(kind, Number(_) | Convert(_) | Unary(..) | Binary(..) | Conditional(_));
        let mut depth = 0;
        kind.for_each_operand(&mut |operand| {
            has_effects |= operand.has_effects;
            is_literal &= operand.is_literal;
            depth = depth.max(operand.depth + 1);
        });
        if depth > MAX_EXPRESSION_DEPTH {
            let limit = MAX_EXPRESSION_DEPTH;
            let message = format!("this chains more than {limit} operations, which is the limit");
            return Self::invalid(span, message);
        }
        Self { kind, ty, span, has_effects, is_literal, depth }
    }

    pub(crate) fn number(number: Number, span: Span) -> Self {
        Self::new(ExprKind::Number(number), Type::of(number), span)
    }

    pub(crate) fn invalid(span: Span, message: impl Into<String>) -> Self {
        Self::from_problem(Problem::boxed(span, message), span)
    }

    pub(crate) fn from_problem(problem: Box<Problem>, span: Span) -> Self {
        Self::new(ExprKind::Invalid(problem), Type::Unknown, span)
    }

    pub(crate) fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// Whether it designates an object.
    pub fn is_lvalue(&self) -> bool {
        use ExprKind::*;
        match &self.kind {
            Member { holder, .. } => holder.is_lvalue(),
            kind => {
                matches!(kind, Bytes(_) | Global(_) | Local(_) | CompoundLiteral(..) | Deref(_))
            }
        }
    }

    /// Calls `visit` with it and with every expression inside it.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        self.kind.for_each_operand(&mut |operand| operand.walk(visit));
    }
}

impl ExprKind {
    fn for_each_operand(&self, visit: &mut dyn FnMut(&Expr)) {
        use ExprKind::*;
        match self {
            Number(_) | Bytes(_) | Global(_) | Undeclared(_) | Local(_) | Old | Bound
            | Invalid(_) => {}
            CompoundLiteral(_, initializer) => for_each_value(initializer, visit),
            Deref(a)
            | AddressOf(a)
            | Convert(a)
            | Unary(_, a)
            | Alloca(a)
            | Member { holder: a, .. } => {
                visit(a);
            }
            Offset { pointer: a, index: b, .. }
            | Update { target: a, value: b, .. }
            | Binary(_, a, b)
            | Comma(a, b)
            | Assign(a, b)
            | Bind(a, b) => [a, b].into_iter().for_each(|operand| visit(operand)),
            Conditional(operands) => operands.iter().for_each(visit),
            Call(callee, arguments) => [&**callee].into_iter().chain(arguments).for_each(visit),
            Statements(statements, value) => {
                statements.iter().for_each(|statement| statement.for_each_expr(visit));
                value.iter().for_each(|value| visit(value));
            }
        }
    }
}

fn for_each_value(initializer: &Initializer<Expr>, visit: &mut dyn FnMut(&Expr)) {
    match &initializer.init {
        Init::Value(value) => visit(value),
        _ => initializer.parts().for_each(|(_, part)| for_each_value(part, visit)),
    }
}

/// A statement. `break`, `continue` and `case` have become jumps and labels.
#[derive(Clone, Debug)]
pub enum Stmt {
    /// An expression that is evaluated for its effects.
    Expr(Expr),
    /// The declaration of a local with an initialiser.
    Initialize(LocalId, Box<Initializer<Expr>>),
    /// Statements in order.
    Block(Vec<Stmt>),
    /// A statement after which whatever it allocated on the stack is free again.
    FreeStackAfter(Box<Stmt>),
    /// `if`, each `else if`, and the `else`.
    If(Vec<(Expr, Stmt)>, Option<Box<Stmt>>),
    /// `while`, `do` or `for`.
    Loop(Box<Loop>),
    /// `switch`.
    Switch(Box<Switch>),
    /// The place of a label.
    Label(Label),
    /// A jump.
    Goto(Label, Span),
    /// `return`, with its value converted.
    Return(Option<Expr>, Span),
    /// Inline assembly that is not empty.
    Asm(Span),
}

/// A loop.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Where its keyword is.
    pub span: Span,
    /// The condition for going round again.
    pub test: Option<Expr>,
    /// False for `do`.
    pub tests_first: bool,
    /// What is repeated.
    pub body: Stmt,
    /// Where `continue` goes: before the step.
    pub next: Label,
    /// The third clause of `for`.
    pub step: Option<Expr>,
    /// Where `break` goes.
    pub end: Label,
}

/// A `switch`.
#[derive(Clone, Debug)]
pub struct Switch {
    /// A promoted integer.
    pub value: Expr,
    /// Its cases, in the order of their values.
    pub cases: Vec<Case>,
    /// Where it goes if no case matches.
    pub default: Label,
    /// The statements, with the labels of the cases among them.
    pub body: Stmt,
    /// Where `break` goes.
    pub end: Label,
}

/// A `case`, which in GNU C may be a range.
#[derive(Clone, Debug)]
pub struct Case {
    /// The values, in the type of [`Switch::value`].
    pub values: RangeInclusive<i128>,
    /// Where it goes.
    pub label: Label,
}

impl Stmt {
    /// Calls `visit` with each outermost expression in it.
    pub fn for_each_expr(&self, visit: &mut dyn FnMut(&Expr)) {
        self.walk(&mut |statement| match statement {
            Self::Expr(expr) | Self::Return(Some(expr), _) => visit(expr),
            Self::Initialize(_, initializer) => for_each_value(initializer, visit),
            Self::If(arms, _) => arms.iter().for_each(|(test, _)| visit(test)),
            Self::Loop(own) => own.test.iter().chain(&own.step).for_each(&mut *visit),
            Self::Switch(switch) => visit(&switch.value),
            _ => {}
        });
    }

    /// Calls `visit` with it and with every statement inside it, short of those in expressions.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        match self {
            Self::Block(statements) => statements.iter().for_each(|inner| inner.walk(visit)),
            Self::FreeStackAfter(inner) => inner.walk(visit),
            Self::If(arms, otherwise) => {
                let branches = arms.iter().map(|(_, branch)| branch).chain(otherwise.as_deref());
                branches.for_each(|branch| branch.walk(visit));
            }
            Self::Loop(own) => own.body.walk(visit),
            Self::Switch(switch) => switch.body.walk(visit),
            _ => {}
        }
    }
}

/// A parameter or a variable of a function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Local {
    /// `None` if the parser has made it up.
    pub name: Option<Name>,
    /// Where it is declared.
    pub span: Span,
    /// Its type.
    pub ty: Type,
    /// Whether its address is taken anywhere.
    pub is_addressed: bool,
}

/// The body of a function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// The parameters, and then the variables.
    pub locals: Vec<Local>,
    /// How many are parameters. A variadic function's last one points to the further arguments.
    pub parameters: usize,
    /// What it returns.
    pub result: Type,
    /// What it does. A statement with a syntax error is left out.
    pub body: Stmt,
    /// How many labels it has.
    pub labels: u32,
    /// Where its closing brace is.
    pub end: Span,
    /// Its first syntax error.
    pub problem: Option<Problem>,
}
