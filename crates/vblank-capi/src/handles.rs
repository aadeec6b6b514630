//! Handles for the names in a script. Each means the same in every program that has its name.

use std::ffi::c_char;

use vblank_stage::{
    AnimationHandle, Error, FunctionHandle, GlobalHandle, Program, TypeHandle, VariableHandle,
};

use crate::{
    pointers::{self, Out},
    program::VbProgram,
    status::{Failure, VbStatus, guard},
};

/// Stands for a type of actor. It outlasts a reload, and needs no freeing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbType {
    bits: u64,
}

/// Stands for an animation, or a slot such as "@walk". It outlasts a reload, and needs no freeing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbAnimation {
    bits: u64,
}

/// Stands for a variable of actors. It outlasts a reload, and needs no freeing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbVariable {
    bits: u64,
}

/// Stands for a global variable, or an element such as "table[3]". It outlasts a reload, and needs no freeing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbGlobal {
    bits: u64,
}

/// Stands for a function. It outlasts a reload, and needs no freeing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbFunction {
    bits: u64,
}

macro_rules! wrap {
    ($($own:ident $handle:ident),*) => {$(
        impl $own {
            pub(crate) fn get(self) -> $handle {
                $handle::from_bits(self.bits)
            }
        }

        impl From<$handle> for $own {
            fn from(handle: $handle) -> Self {
                Self { bits: handle.bits() }
            }
        }
    )*};
}

wrap!(VbType TypeHandle, VbAnimation AnimationHandle, VbVariable VariableHandle, VbGlobal GlobalHandle, VbFunction FunctionHandle);

unsafe fn find<T, H: Into<T>>(
    program: VbProgram,
    name: *const c_char,
    handle: *mut T,
    look_up: fn(&Program, &str) -> Result<H, Error>,
) -> VbStatus {
    guard(|| {
        let (name, out) = unsafe { (pointers::text(name, "name")?, Out::new(handle, "handle")?) };
        out.set(look_up(&program.get()?.program, name)?.into())
    })
}

/// Finds a type of actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_find_type(
    program: VbProgram,
    name: *const c_char,
    handle: *mut VbType,
) -> VbStatus {
    unsafe { find(program, name, handle, Program::type_handle) }
}

/// Finds an animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_find_animation(
    program: VbProgram,
    name: *const c_char,
    handle: *mut VbAnimation,
) -> VbStatus {
    unsafe { find(program, name, handle, Program::animation_handle) }
}

/// Finds a variable of actors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_find_variable(
    program: VbProgram,
    name: *const c_char,
    handle: *mut VbVariable,
) -> VbStatus {
    unsafe { find(program, name, handle, Program::variable_handle) }
}

/// Finds a global variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_find_global(
    program: VbProgram,
    name: *const c_char,
    handle: *mut VbGlobal,
) -> VbStatus {
    unsafe { find(program, name, handle, Program::global_handle) }
}

/// Finds a function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_find_function(
    program: VbProgram,
    name: *const c_char,
    handle: *mut VbFunction,
) -> VbStatus {
    unsafe { find(program, name, handle, Program::function_handle) }
}

/// Gives the value that a script has for the name of a box, an animation, art or a palette.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_find_value(
    program: VbProgram,
    name: *const c_char,
    value: *mut i32,
) -> VbStatus {
    guard(|| {
        let (name, out) = unsafe { (pointers::text(name, "name")?, Out::new(value, "value")?) };
        out.set(program.get()?.program.value_of(name).ok_or_else(|| {
            Failure(
                VbStatus::VB_UNKNOWN_NAME,
                format!("the script does not use `{name}` as a value"),
            )
        })?)
    })
}
