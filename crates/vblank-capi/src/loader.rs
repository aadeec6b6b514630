//! Loading a script from bytes that the host fetches.

use std::ffi::{CString, c_char, c_void};

use vblank_stage::Loader;

use crate::{
    pointers::{self, Out, OutList},
    program::VbProgram,
    registry::Registry,
    status::{VbStatus, guard},
    text::c_string,
};

/// Loads a script without the disk, by asking for each file that it needs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbLoader {
    id: u64,
}

struct Loading {
    loader: Loader,
    wanted: Vec<CString>,
}

static LOADERS: Registry<Loading> = Registry::new("loader");

/// Starts on a script, or on an Aseprite file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_loader_new(script: *const c_char, loader: *mut VbLoader) -> VbStatus {
    guard(|| {
        let (script, out) =
            unsafe { (pointers::text(script, "script")?, Out::new(loader, "loader")?) };
        out.set(VbLoader {
            id: LOADERS.insert(Loading { loader: Loader::new(script), wanted: Vec::new() }),
        })
    })
}

/// Finds which files are needed next, and gives their number. At 0, call vb_loader_finish.
///
/// Each is asked for once. One that has not been supplied by the next call counts as missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_loader_advance(loader: VbLoader, count: *mut usize) -> VbStatus {
    guard(|| {
        let out = unsafe { Out::new(count, "count") }?;
        LOADERS.change(loader.id, |own| {
            own.wanted = own.loader.wanted().iter().flatten().map(|name| c_string(name)).collect();
            out.set(own.wanted.len())
        })
    })
}

/// Lists the files that vb_loader_advance found. The names last until its next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_loader_wanted(
    loader: VbLoader,
    items: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        LOADERS.read(loader.id, |own| out.set(own.wanted.iter().map(|name| name.as_ptr())))
    })
}

/// Gives the content of a file. The bytes are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_loader_supply(
    loader: VbLoader,
    name: *const c_char,
    bytes: *const c_void,
    length: usize,
) -> VbStatus {
    guard(|| {
        let name = unsafe { pointers::text(name, "name") }?;
        let bytes = unsafe { pointers::slice(bytes.cast::<u8>(), length, "bytes") }?;
        LOADERS.change(loader.id, |own| {
            own.loader.supply(name, bytes);
            Ok(())
        })
    })
}

/// Gives the program. The loader must still be freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_loader_finish(loader: VbLoader, program: *mut VbProgram) -> VbStatus {
    guard(|| {
        let out = unsafe { Out::new(program, "program") }?;
        LOADERS.change(loader.id, |own| out.set(VbProgram::new(own.loader.finish()?)))
    })
}

/// Frees a loader.
#[unsafe(no_mangle)]
pub extern "C" fn vb_loader_free(loader: VbLoader) -> VbStatus {
    guard(|| LOADERS.remove(loader.id))
}
