//! Text for C, which must end in a zero and stay where it is.

use std::{
    collections::BTreeMap,
    ffi::{CString, c_char},
    sync::{Mutex, PoisonError},
};

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{FFFD}")).unwrap_or_default()
}

/// The names of one program that C has been given.
#[derive(Default)]
pub(crate) struct Names(Mutex<BTreeMap<String, CString>>);

impl Names {
    pub(crate) fn get(&self, name: &str) -> *const c_char {
        let mut names = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match names.get(name) {
            Some(known) => known.as_ptr(),
            None => names.entry(name.into()).or_insert(c_string(name)).as_ptr(),
        }
    }
}
