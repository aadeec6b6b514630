//! Which model each character gets.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Rules;

/// Hands out models as CHAR does: in order, whatever the character asks for.
///
/// ```
/// use vblank_ff7::{Cast, Rules};
///
/// // Entities 0 and 2 are characters, and entity 2 happens to ask first.
/// let mut game = Cast::new(Rules::Pc, [true, false, true]);
/// assert_eq!((game.bind(2), game.bind(0)), (0, 1));
/// let mut documented = Cast::new(Rules::Documented, [true, false, true]);
/// assert_eq!((documented.bind(2), documented.bind(0)), (1, 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cast {
    next: u16,
    /// Each entity's model, where that is settled before anything runs.
    reserved: Vec<Option<u16>>,
}

impl Cast {
    /// A cast with no model handed out. `is_character` says for each entity, in order, whether it
    /// has a CHAR; only the documented rules look at it.
    pub fn new(rules: Rules, is_character: impl IntoIterator<Item = bool>) -> Self {
        let mut cast = Self::default();
        if rules == Rules::Documented {
            cast.reserved =
                is_character.into_iter().map(|is| is.then(|| cast.take_next())).collect();
        }
        cast
    }

    /// The model for an entity that runs CHAR now. Nothing checks that there are that many.
    pub fn bind(&mut self, entity: usize) -> u16 {
        self.reserved.get(entity).copied().flatten().unwrap_or_else(|| self.take_next())
    }

    fn take_next(&mut self) -> u16 {
        let model = self.next;
        self.next = model.saturating_add(1);
        model
    }
}
