//! The members of structs that macros write, kept from one unit to the next.
//!
//! A header may list hundreds of bit-fields through a macro that works out each width. Expanding
//! that again for every unit would take longer than all the rest of its headers.

use std::sync::{Arc, Mutex, PoisonError};

use crate::number::IntType;
use crate::types::{Field, Type};
use crate::word::{Word, WordMap};

/// What a name stands for, in terms that hold in any unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Undeclared,
    Integer(Type),
    Enumerator(i64, IntType),
}

/// The members that some text has declared, with all that this depended on.
pub(crate) struct CachedMembers {
    /// Each name that might have been a macro, with the fingerprint of its `#define` if it was.
    pub macros: Vec<(Word, Option<Word>)>,
    pub symbols: Vec<(Word, Meaning)>,
    /// Each with the text of its name. They are all integers.
    pub fields: Vec<(Field, String)>,
}

/// By the fingerprint of the text between the braces. Clones share their entries.
#[derive(Clone, Default)]
pub(crate) struct MemberCache(Arc<Mutex<WordMap<Arc<CachedMembers>>>>);

impl MemberCache {
    pub(crate) fn get(&self, text: Word) -> Option<Arc<CachedMembers>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&text).cloned()
    }

    pub(crate) fn insert(&self, text: Word, members: CachedMembers) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(text, Arc::new(members));
    }
}
