//! Scales that come to 0, or step over it.

use vblank_cdata::ObjectId;
use vblank_core::{Diagnostic, Scale};

use super::array::Array;
use super::usage::{SpriteUse, Usage, use_of};
use crate::checkout::Origin;
use crate::format::{AffineCmd, Command, Op};
use crate::player::{AffineChannel, Pose};
use crate::rules::{SCALE_MIRRORS, SCALE_THROUGH_ZERO};

/// Five seconds. A callback has almost always ended the sprite by then.
const FRAMES: u32 = 300;

pub(super) fn check(array: &Array, commands: &[AffineCmd], usage: &Usage) -> Vec<Diagnostic> {
    let findings = check_frames(array, commands, |_| true);
    // The search for the array's templates reads every unit, so only a finding is worth it.
    match (!findings.is_empty()).then(|| uses(array, usage)).flatten() {
        Some(uses) => check_frames(array, commands, |pose| {
            uses.iter().any(|(seen, entry)| seen.shows(*entry, pose))
        }),
        None => findings,
    }
}

/// Each use of a template that leads to the array, and at which entry; `None` unless all have been seen.
fn uses<'u>(array: &Array, usage: &'u Usage) -> Option<Vec<(&'u SpriteUse, u8)>> {
    let Origin::Array(index) = array.item.origin else { return None };
    let defs = array.checkout.sprite_defs_reaching(ObjectId { unit: array.item.unit, index });
    let uses: Option<Vec<_>> =
        defs.map(|(def, entry)| Some((use_of(usage, array.checkout, def)?, entry as u8))).collect();
    uses.filter(|uses| !uses.is_empty())
}

fn check_frames(
    array: &Array,
    commands: &[AffineCmd],
    is_shown: impl Fn(Pose) -> bool,
) -> Vec<Diagnostic> {
    let (mut channel, mut mirrored) = (AffineChannel::default(), None);
    for frame in (0..FRAMES).take_while(|_| !array.is_for_tasks) {
        let (before, mut index) = (channel.pose(), 0);
        // A control command that is read as a FRAME has a finding of its own.
        if channel.tick_observed(commands, |ran| index = usize::from(ran)).is_err()
            || commands[index].op() != Op::Frame
        {
            break;
        } else if !is_shown(channel.pose()) {
            continue;
        }
        let scales = |pose: Pose| [pose.x_scale, pose.y_scale];
        let now = scales(channel.pose());
        if let Some(message) = undrawable(now, frame) {
            let help = "keep it at 3/256 or more, or hide the sprite before then";
            return vec![array.report(SCALE_THROUGH_ZERO, index, message).with_help(help)];
        }
        let crossing =
            scales(before).into_iter().zip(now).find(|(before, now)| (before.0 < 0) != (now.0 < 0));
        if let (None, Some((Scale(from), Scale(to))), 1..) =
            (&mirrored, crossing, commands[index].duration())
        {
            let message = format!(
                "the scale steps from {from} to {to} on frame {frame}, which mirrors the sprite"
            );
            mirrored = Some(
                array
                    .report(SCALE_MIRRORS, index, message)
                    .with_help("unless that is meant, use a smaller step or fewer frames"),
            );
        }
    }
    Vec::from_iter(mirrored)
}

fn undrawable([x, y]: [Scale; 2], frame: u32) -> Option<String> {
    let (axis, Scale(value), look) = match (Pose::can_draw(x), Pose::can_draw(y)) {
        (true, true) => return None,
        (false, false) => ("", x, "a solid block"),
        (false, true) => ("x ", x, "stripes as wide as its box"),
        (true, false) => ("y ", y, "stripes as high as its box"),
    };
    // 65536 / 2 is cut to -32768, which is wrong in its sign alone.
    let effect = if value == 2 {
        "its inverse overflows and mirrors the sprite".to_owned()
    } else {
        format!("the sprite turns into {look}")
    };
    Some(format!("the {axis}scale reaches {value} on frame {frame}, where {effect}"))
}
