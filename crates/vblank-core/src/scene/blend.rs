//! How a layer's colours are combined with those behind it.

use crate::Rgba;

/// How a layer's colours are combined with those behind it. Each channel stops at 0 and 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// The layer covers what is behind.
    #[default]
    Normal,
    /// Behind plus the layer.
    Add,
    /// Behind minus the layer.
    Subtract,
    /// Half of their sum.
    Average,
    /// Behind plus a quarter of the layer.
    AddQuarter,
}

impl BlendMode {
    /// `color` drawn on `behind` in this mode. The alpha of `color` is the strength of the effect.
    #[inline]
    pub fn apply(self, color: Rgba, behind: Rgba) -> Rgba {
        let combined = match self {
            Self::Normal => color,
            Self::Add => color.zip(behind, u8::saturating_add),
            Self::Subtract => color.zip(behind, |own, behind| behind.saturating_sub(own)),
            Self::Average => color.zip(behind, u8::midpoint),
            Self::AddQuarter => color.zip(behind, |own, behind| behind.saturating_add(own / 4)),
        };
        combined.over(behind)
    }
}
