//! The pointers that C passes. Each function trusts that its pointer is null, or valid for the call.

use std::{
    ffi::{CStr, c_char},
    ptr::NonNull,
};

use crate::status::{Failure, Outcome, VbStatus};

fn null(parameter: &str) -> Failure {
    Failure(VbStatus::VB_BAD_ARGUMENT, format!("`{parameter}` is null"))
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, parameter: &str) -> Outcome<&'a str> {
    unsafe { optional_text(pointer, parameter) }?.ok_or_else(|| null(parameter))
}

pub(crate) unsafe fn optional_text<'a>(
    pointer: *const c_char,
    parameter: &str,
) -> Outcome<Option<&'a str>> {
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose()
        .map_err(|_| Failure(VbStatus::VB_BAD_ARGUMENT, format!("`{parameter}` is not UTF-8")))
}

/// An empty array may be null.
pub(crate) unsafe fn slice<'a, T>(
    pointer: *const T,
    count: usize,
    parameter: &str,
) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(parameter)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure(VbStatus::VB_BAD_ARGUMENT, format!("`{parameter}` cannot be that long")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// Where a result goes. It is checked before the work is done, so that a failed call changes nothing.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub(crate) unsafe fn new(pointer: *mut T, parameter: &str) -> Outcome<Self> {
        NonNull::new(pointer).map(Self).ok_or_else(|| null(parameter))
    }

    /// For a result that the caller need not take.
    pub(crate) unsafe fn optional(pointer: *mut T) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }

    pub(crate) fn set(self, value: T) -> Outcome {
        // SAFETY: whoever made this vouched for the pointer.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

/// Where a list goes.
pub(crate) struct OutList<T> {
    items: Option<NonNull<T>>,
    capacity: usize,
    count: Out<usize>,
}

impl<T> OutList<T> {
    pub(crate) unsafe fn new(items: *mut T, capacity: usize, count: *mut usize) -> Outcome<Self> {
        let count = unsafe { Out::new(count, "count") }?;
        Ok(Self { items: NonNull::new(items), capacity, count })
    }

    pub(crate) fn set(self, values: impl IntoIterator<Item = T>) -> Outcome {
        let (mut count, capacity) = (0, self.capacity);
        for value in values {
            if let Some(items) = self.items.filter(|_| count < capacity) {
                // SAFETY: whoever made this vouched for `capacity` items.
                unsafe { items.add(count).write(value) };
            }
            count += 1;
        }
        self.count.set(count)?;
        if self.items.is_some() && count > capacity {
            let message = format!("there are {count} items, and room for {capacity}");
            return Err(Failure(VbStatus::VB_TOO_SMALL, message));
        }
        Ok(())
    }
}
