//! A sprite's commands, explained in words.

use std::collections::BTreeSet;

use vblank_gba::{AffineCmd, AnimCmd, Channel, Command as _, Kind, Op, Tiles};

use vblank_core::words::count;

use super::data::ClipData;
use super::engine::Engine;
use vblank_system::{Command, CommandId, Length, Script};

/// Every animation of the tables, the selected ones first, and whatever play runs on into.
pub(super) fn scripts(data: &ClipData, length: Length) -> Vec<Script> {
    let strays = strays(data, length);
    let mut entries: Vec<(Channel, usize)> = (data.channels().iter())
        .flat_map(|&channel| {
            (0..data.loaded.table(channel).len()).map(move |entry| (channel, entry))
        })
        .collect();
    entries.sort_by_key(|&(channel, entry)| entry != data.engine.selected(channel));

    let (mut scripts, mut seen) = (Vec::new(), BTreeSet::new());
    for (channel, entry) in entries {
        let Some(animation) =
            data.animation(channel, entry).filter(|animation| !animation.is_dummy())
        else {
            continue;
        };
        let title = match data.item.kind {
            Kind::Array(_) => animation.name.clone(),
            _ => format!("{} ({} animation {entry})", animation.name, channel.name()),
        };
        let strayed =
            strays.range((channel as usize, entry, 0)..=(channel as usize, entry, u16::MAX));
        let indices = (0..animation.len as u16).chain(strayed.map(|&(.., index)| index));
        let commands = indices.filter_map(|index| command(data, channel, entry, index));
        if seen.insert(animation.key(0)) {
            scripts.push(Script { title, commands: commands.collect() });
        }
    }
    scripts
}

/// The channel, entry and index of each command that runs although it lies past the end of its array.
fn strays(data: &ClipData, length: Length) -> BTreeSet<(usize, usize, u16)> {
    let (mut engine, mut strays, mut ran) = (data.engine, BTreeSet::new(), Vec::new());
    for frame in 0..=length.frames() {
        let ticked = engine.tick(&data.loaded.template, data.calls_at(frame), |channel, index| {
            ran.push((channel, index))
        });
        for (channel, index) in ran.drain(..) {
            let entry = engine.selected(channel);
            if data
                .animation(channel, entry)
                .is_some_and(|animation| usize::from(index) >= animation.len)
            {
                strays.insert((channel as usize, entry, index));
            }
        }
        if ticked.is_err() {
            break;
        }
    }
    strays
}

fn command(data: &ClipData, channel: Channel, entry: usize, index: u16) -> Option<Command> {
    let (animation, template) = (data.animation(channel, entry)?, &data.loaded.template);
    let is_task = matches!(data.engine, Engine::Task(_));
    let at = usize::from(index);
    let (plain, op, as_frame, mark) = match channel {
        Channel::Anim => {
            let commands = &template.anims[entry];
            let command = *commands.get(at)?;
            let counts_tiles = template.tiles == Tiles::Sheet;
            (
                command.to_string(),
                command.op(),
                frame_meaning(command, counts_tiles),
                loop_point(commands, at, false),
            )
        }
        Channel::Affine => {
            let commands = &template.affine_anims[entry];
            let command = *commands.get(at)?;
            (
                command.to_string(),
                command.op(),
                affine_meaning(command, is_task),
                loop_point(commands, at, is_task),
            )
        }
    };
    let cost = if is_task { ", which takes a frame" } else { "" };
    let mut meaning = match op {
        Op::Frame => as_frame,
        Op::End if is_task => "restore life size and end".to_owned(),
        Op::End if at == 0 => "do nothing, and never end".to_owned(),
        Op::End => "end".to_owned(),
        _ if at == 0 && !is_task => format!("is read as a FRAME in first place: {as_frame}"),
        Op::Loop(0) => format!("mark where a loop starts{cost}"),
        Op::Loop(1) => format!("repeat from command {mark} once more{cost}"),
        Op::Loop(count) => format!(
            "repeat from command {mark}, {} more times{cost}",
            if is_task { count } else { count & 0xFF }
        ),
        Op::Jump(target) => {
            format!("go to command {}{cost}", if is_task { target } else { target & 0xFF })
        }
    };
    let spelling = data.checkout.spelling(animation, index)?;
    if at >= animation.len {
        meaning = format!("past the end, in {}: {meaning}", spelling.array);
    }
    // A project's own macro, or a brace, says less than the command that it makes.
    let is_plain =
        plain.split('(').next() == spelling.text.split('(').next() && !spelling.text.contains('\n');
    let text = if is_plain { spelling.text } else { plain };
    Some(Command {
        id: CommandId(animation.key(index)),
        location: Some(spelling.location),
        text,
        meaning,
    })
}

/// Where the LOOP at `index` goes back to. The sprite engine overlooks the command just before it.
fn loop_point<C: vblank_gba::Command>(commands: &[C], index: usize, is_task: bool) -> usize {
    let earlier = &commands[..index.saturating_sub(usize::from(!is_task))];
    earlier
        .iter()
        .rposition(|command| matches!(command.op(), Op::Loop(_)))
        .map_or(0, |mark| mark + 1)
}

fn frames(duration: u8) -> String {
    count(duration.max(1), "frame")
}

fn frame_meaning(command: AnimCmd, counts_tiles: bool) -> String {
    let flip = match (command.flip().horizontal, command.flip().vertical) {
        (false, false) => "",
        (true, false) => ", mirrored,",
        (false, true) => ", upside down,",
        (true, true) => ", mirrored and upside down,",
    };
    let image = if counts_tiles { "the image at tile" } else { "image" };
    format!("show {image} {}{flip} for {}", command.image(), frames(command.duration()))
}

fn affine_meaning(command: AffineCmd, is_task: bool) -> String {
    let (x, y, duration) = (command.x_scale(), command.y_scale(), command.duration());
    let times = f64::from(duration.max(1));
    // The task player's rotation is unsigned, and 256 times as fine.
    let turn = if is_task {
        f64::from(command.rotation() as u8) / 256.0
    } else {
        command.rotation().into()
    };
    let degrees = short(turn.abs() * times * 360.0 / 256.0);
    let way = if turn < 0.0 { "clockwise" } else { "counter-clockwise" };
    let sign = if duration == 0 { "" } else { "+" };
    let [across, down] = [x, y].map(|step| {
        format!("{}{}", if step < 0 { "" } else { sign }, short(f64::from(step) * times / 256.0))
    });
    let amount = if x == y { across } else { format!("{across} by {down}") };
    let scale = if is_task { "the inverse scale" } else { "the scale" };
    match (duration, (x, y) != (0, 0), turn != 0.0) {
        (0, _, false) => format!("set {scale} to {amount}, upright"),
        (0, _, true) => format!("set {scale} to {amount}, turned {degrees} degrees {way}"),
        (_, false, false) => format!("wait {}", frames(duration)),
        (_, true, false) => format!("change {scale} {amount} over {}", frames(duration)),
        (_, false, true) => format!("turn {degrees} degrees {way} over {}", frames(duration)),
        (_, true, true) => format!(
            "change {scale} {amount} and turn {degrees} degrees {way} over {}",
            frames(duration)
        ),
    }
}

/// Three decimals tell any two 256ths apart.
fn short(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
