//! Rollback and saves.

use std::ffi::{c_char, c_void};

use vblank_stage::Snapshot;

use crate::{
    pointers::{self, Out, OutList},
    registry::Registry,
    stage::VbStage,
    status::{Failure, VbStatus, guard},
};

/// The whole state of a stage between two ticks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct VbSnapshot {
    id: u64,
}

static SNAPSHOTS: Registry<Snapshot> = Registry::new("snapshot");

fn damaged(error: serde_json::Error) -> Failure {
    Failure(VbStatus::VB_BAD_SNAPSHOT, format!("this is not a whole snapshot: {error}"))
}

/// Takes a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_snapshot(stage: VbStage, snapshot: *mut VbSnapshot) -> VbStatus {
    guard(|| {
        let out = unsafe { Out::new(snapshot, "snapshot") }?;
        stage.read(|own| out.set(VbSnapshot { id: SNAPSHOTS.insert(own.stage.snapshot()) }))
    })
}

/// Overwrites an earlier snapshot and reuses its memory, so that a ring of them allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn vb_stage_snapshot_into(stage: VbStage, snapshot: VbSnapshot) -> VbStatus {
    guard(|| {
        stage.read(|own| {
            SNAPSHOTS.change(snapshot.id, |snapshot| {
                own.stage.snapshot_into(snapshot);
                Ok(())
            })
        })
    })
}

/// Goes back to a snapshot. If it names anything that the stage's script lacks, nothing changes.
#[unsafe(no_mangle)]
pub extern "C" fn vb_stage_restore(stage: VbStage, snapshot: VbSnapshot) -> VbStatus {
    guard(|| stage.change(|own| SNAPSHOTS.read(snapshot.id, |it| Ok(own.stage.restore(it)?))))
}

/// Goes back to a snapshot that was made with another version of the script, keeping all that still has
/// a place. `losses` is as for vb_stage_reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_stage_restore_what_fits(
    stage: VbStage,
    snapshot: VbSnapshot,
    losses: *mut *const c_char,
) -> VbStatus {
    guard(|| {
        let out = unsafe { Out::optional(losses) };
        stage.change(|own| {
            let losses =
                SNAPSHOTS.read(snapshot.id, |it| Ok(own.stage.restore_what_fits(it)?))?;
            own.tell_losses(&losses, out)
        })
    })
}

/// Lists the bytes of a snapshot as JSON, which every later version reads. No zero follows them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_snapshot_save(
    snapshot: VbSnapshot,
    items: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> VbStatus {
    guard(|| {
        let out = unsafe { OutList::new(items, capacity, count) }?;
        out.set(SNAPSHOTS.read(snapshot.id, |it| serde_json::to_vec(it).map_err(damaged))?)
    })
}

/// Makes a snapshot of the bytes that vb_snapshot_save gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vb_snapshot_load(
    bytes: *const c_void,
    length: usize,
    snapshot: *mut VbSnapshot,
) -> VbStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes.cast::<u8>(), length, "bytes") }?;
        let out = unsafe { Out::new(snapshot, "snapshot") }?;
        out.set(VbSnapshot {
            id: SNAPSHOTS.insert(serde_json::from_slice(bytes).map_err(damaged)?),
        })
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn vb_snapshot_free(snapshot: VbSnapshot) -> VbStatus {
    guard(|| SNAPSHOTS.remove(snapshot.id))
}
