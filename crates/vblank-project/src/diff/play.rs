//! Playing two clips side by side, to find the first frames on which they differ.

use vblank_core::{Frame, Scene};
use vblank_system::{Clip, Error};

use super::change::Change;
use crate::MAX_FRAMES;

/// `None` if they play alike.
pub(super) fn first_differences(old: &dyn Clip, new: &dyn Clip) -> Option<Change> {
    let (mut behavior, mut picture) = (None, None);
    let (mut before, mut after) = (old.start(), new.start());
    for frame in (0..frames_to_compare(old, new)).map(Frame) {
        match (before.tick(None), after.tick(None)) {
            (Ok(()), Ok(())) => {}
            (Err(before), Err(after)) if before.code == after.code => break,
            _ => {
                behavior = behavior.or(Some(frame));
                break;
            }
        }
        behavior = behavior.or_else(|| (before.behavior() != after.behavior()).then_some(frame));
        picture =
            picture.or_else(|| pixels_differ(&before.scene(), &after.scene()).then_some(frame));
        if behavior.is_some() && picture.is_some() {
            break;
        }
    }
    (behavior.is_some() || picture.is_some()).then_some(Change::Plays { behavior, picture })
}

/// What stops a clip before its end, if anything does.
pub(super) fn fault(clip: &dyn Clip) -> Option<Error> {
    let mut playback = clip.start();
    (0..=clip.length().frames()).find_map(|_| playback.tick(None).err()).map(Error::from)
}

/// Two loops that agree for the sum of their lengths agree for ever.
fn frames_to_compare(old: &dyn Clip, new: &dyn Clip) -> u32 {
    let (old, new) = rayon::join(|| old.length(), || new.length());
    let more = if old == new { 1 } else { new.frames() };
    old.frames().saturating_add(more).min(MAX_FRAMES)
}

fn pixels_differ(before: &Scene, after: &Scene) -> bool {
    before != after && vblank_render::draw(before) != vblank_render::draw(after)
}
