//! Programs, and what they declare.

use std::{ffi::c_char, sync::Arc};

use vblank_stage::{Program, Role};

use crate::{
    pointers::{self, Out, OutList},
    registry::Registry,
    status::{Failure, Outcome, VbStatus, guard},
    text::Names,
    units::{VbColor, VbSize},
};

/// A compiled script with its art. Any number of stages can share one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbProgram {
    id: u64,
}

/// A program, with the names that C has been given of it.
pub(crate) struct NamedProgram {
    pub program: Program,
    pub names: Names,
}

static PROGRAMS: Registry<Arc<NamedProgram>> = Registry::new("program");

impl VbProgram {
    pub(crate) fn new(program: Program) -> Self {
        Self { id: PROGRAMS.insert(Arc::new(NamedProgram { program, names: Names::default() })) }
    }

    pub(crate) fn get(self) -> Outcome<Arc<NamedProgram>> {
        PROGRAMS.read(self.id, |program| Ok(program.clone()))
    }
}

/// What a script's `scene` says.
#[repr(C)]
pub struct VbScene {
    /// Of the screen.
    pub size: VbSize,
    /// What lies behind everything.
    pub color: VbColor,
}

/// The three kinds of actor.
#[repr(C)]
#[allow(missing_docs)]
pub enum VbRole {
    Player,
    Object,
    Status,
}

impl From<Role> for VbRole {
    fn from(role: Role) -> Self {
        match role {
            Role::Player => Self::Player,
            Role::Status => Self::Status,
            _ => Self::Object,
        }
    }
}

/// A type of actor.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbTypeInfo {
    pub name: *const c_char,
    pub role: VbRole,
}

/// A variable of a type.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbVariableInfo {
    pub name: *const c_char,
    pub first_value: i32,
}

/// A global variable or array.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbGlobalInfo {
    pub name: *const c_char,
    /// 0 unless it is an array.
    pub length: usize,
    pub is_constant: bool,
}

/// A function of the script.
#[repr(C)]
#[allow(missing_docs)]
pub struct VbFunctionInfo {
    pub name: *const c_char,
    pub parameters: usize,
    pub is_extern: bool,
}

/// Reads a script and the files that it names, or an Aseprite file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_load(path: *const c_char, program: *mut VbProgram) -> VbStatus {
    guard(|| {
        let (path, out) = unsafe { (pointers::text(path, "path")?, Out::new(program, "program")?) };
        out.set(VbProgram::new(Program::load(path)?))
    })
}

/// Lets go of a program. The stages that play it go on.
#[unsafe(no_mangle)]
pub extern "C" fn vb_program_free(program: VbProgram) -> VbStatus {
    guard(|| PROGRAMS.remove(program.id))
}

/// Gives the size and colour of the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_scene(program: VbProgram, scene: *mut VbScene) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { Out::new(scene, "scene") }?, program.get()?);
        out.set(VbScene { size: own.program.size().into(), color: own.program.color().into() })
    })
}

/// Lists the types of actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_types(
    program: VbProgram,
    items: *mut VbTypeInfo,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        let types = own.program.types();
        out.set(
            types.map(|it| VbTypeInfo { name: own.names.get(it.name()), role: it.role().into() }),
        )
    })
}

/// Lists the variables of one type, the built-in ones first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_variables(
    program: VbProgram,
    type_name: *const c_char,
    items: *mut VbVariableInfo,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        let wanted = unsafe { pointers::text(type_name, "type_name") }?;
        let kind = own.program.types().find(|kind| kind.name() == wanted).ok_or_else(|| {
            Failure(VbStatus::VB_UNKNOWN_NAME, format!("there is no type `{wanted}`"))
        })?;
        let info = |(name, first_value)| VbVariableInfo { name: own.names.get(name), first_value };
        out.set(kind.variables().map(info))
    })
}

/// Lists the global variables, the built-in ones first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_globals(
    program: VbProgram,
    items: *mut VbGlobalInfo,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        out.set(own.program.globals().map(|global| VbGlobalInfo {
            name: own.names.get(global.name),
            length: global.length.unwrap_or(0),
            is_constant: global.is_constant,
        }))
    })
}

/// Lists the functions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_functions(
    program: VbProgram,
    items: *mut VbFunctionInfo,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        out.set(own.program.functions().map(|function| VbFunctionInfo {
            name: own.names.get(function.name),
            parameters: function.parameters,
            is_extern: function.is_extern,
        }))
    })
}

/// Lists the names of the animations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_animations(
    program: VbProgram,
    items: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        out.set(own.program.animations().map(|name| own.names.get(name)))
    })
}

/// Lists the names of the sounds that scripts can ask for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_sounds(
    program: VbProgram,
    items: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        out.set(own.program.sounds().map(|name| own.names.get(name)))
    })
}

/// Lists the names of the events that scripts and frames of art can emit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_events(
    program: VbProgram,
    items: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        out.set(own.program.events().map(|name| own.names.get(name)))
    })
}

/// Lists what looks wrong in the script, though it can run, as lines of text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_program_problems(
    program: VbProgram,
    items: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let (out, own) = (unsafe { OutList::new(items, capacity, count) }?, program.get()?);
        out.set(own.program.problems().iter().map(|problem| own.names.get(&problem.to_string())))
    })
}
