//! Places in source text, and what can be wrong there.

/// A range of one of the files of a [`Unit`](crate::Unit), which can locate and quote it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`, if that is further on in the same file.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        if self.file == last.file { Self { end: self.end.max(last.end), ..self } } else { self }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Something that could not be read or evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is.
    pub span: Span,
    /// What is wrong, as a phrase.
    pub message: String,
}

impl Problem {
    pub(crate) fn boxed(span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self::new(span, message))
    }

    /// What is wrong at `span`.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}
