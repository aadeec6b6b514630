//! The compiler's state: the code so far, its labels, its registers and its frame.

use vblank_c::tree::Label;
use vblank_c::{Problem, Span, Type, Unit};

use crate::bytecode::{Code, FIRST_ARGUMENT, Instruction, Op, Reference, Register};
use crate::fault::FaultKind;

/// Where a local variable is kept.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Register(Register),
    /// At this offset in the frame.
    Frame(u32),
    /// At the address in this register: a struct that was passed by value.
    Indirect(Register),
}

pub(super) struct Compiler<'u> {
    pub unit: &'u Unit,
    pub checks_bounds: bool,
    pub code: Code,
    pub locals: Vec<Storage>,
    /// What the instructions being emitted come from.
    pub span: Span,
    /// The first register that is free. Temporaries are taken and given back like a stack.
    pub free: usize,
    /// The registers that [`ExprKind::Old`](vblank_c::tree::ExprKind::Old) stands for, innermost last.
    pub old: Vec<Register>,
    /// The same for [`ExprKind::Bound`](vblank_c::tree::ExprKind::Bound).
    pub bound: Vec<Register>,
    /// The instruction at each label.
    labels: Vec<Option<u32>>,
    has_run_out_of_registers: bool,
}

impl<'u> Compiler<'u> {
    pub(super) fn new(unit: &'u Unit, labels: u32, span: Span, checks_bounds: bool) -> Self {
        Self {
            unit,
            checks_bounds,
            code: Code::default(),
            locals: Vec::new(),
            span,
            free: FIRST_ARGUMENT.into(),
            old: Vec::new(),
            bound: Vec::new(),
            labels: vec![None; labels as usize],
            has_run_out_of_registers: false,
        }
    }

    pub(super) fn emit(&mut self, instruction: Instruction) {
        self.code.instructions.push(instruction);
        self.code.spans.push(self.span);
    }

    pub(super) fn emit_linked(&mut self, instruction: Instruction, link: Option<Reference>) {
        let at = self.code.instructions.len() as u32;
        self.code.links.extend(link.map(|link| (at, link)));
        self.emit(instruction);
    }

    /// Makes the run stop if it comes here.
    pub(super) fn fail(&mut self, kind: FaultKind, problem: Problem) {
        self.emit(Instruction { n: self.code.errors.len() as u32, ..Op::Fail.bare() });
        self.code.errors.push((kind, problem));
    }

    /// Runs `compile` for what is written at `span`, and then frees the temporaries that it took.
    pub(super) fn within<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.span, span), self.free);
        let result = compile(self);
        (self.span, self.free) = outer;
        result
    }

    /// The register that [`Compiler::temporary`] will give next.
    pub(super) fn next_free(&mut self) -> Register {
        self.has_run_out_of_registers |= self.free >= Register::MAX.into();
        self.free.min(Register::MAX.into()) as Register
    }

    pub(super) fn temporary(&mut self) -> Register {
        let register = self.next_free();
        self.free += 1;
        register
    }

    /// Room in the frame, as its offset.
    pub(super) fn frame_slot(&mut self, bytes: u32) -> u32 {
        let offset = self.code.frame_bytes;
        self.code.frame_bytes = offset.saturating_add(bytes.saturating_add(3) & !3);
        offset
    }

    /// The size of `ty`. If it has none, the run stops here.
    pub(super) fn size(&mut self, ty: Type) -> u32 {
        self.unit.types().size(ty).unwrap_or_else(|| {
            self.fail(FaultKind::Source, Problem::new(self.span, "this size is not known here"));
            0
        })
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() as u32 - 1)
    }

    pub(super) fn place_label(&mut self, label: Label) {
        self.labels[label.0 as usize] = Some(self.code.instructions.len() as u32);
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.emit(Instruction { n: label.0, ..Op::Jump.bare() });
    }

    /// The code, with each jump aimed at its instruction and charged for the loop that it closes.
    pub(super) fn finish(mut self) -> Result<Code, Problem> {
        if self.has_run_out_of_registers {
            return Err(Problem::new(
                self.span,
                "this function needs more than 255 registers, which is the limit",
            ));
        }
        for (at, instruction) in (0_u32..).zip(&mut self.code.instructions) {
            if instruction.op.is_jump() {
                // A label is lost if it stands in an expression that is invalid or never evaluated.
                let lost =
                    || Problem::new(self.code.spans[at as usize], "this jumps into an expression");
                instruction.n = self.labels[instruction.n as usize].ok_or_else(lost)?;
                instruction.m = (at + 1).saturating_sub(instruction.n);
            }
        }
        Ok(self.code)
    }
}
