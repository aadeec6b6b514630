//! Writing texts and blocks, with whatever lies between them.

use std::ops::Range;

use super::{Lines, rows};
use crate::{Script, dialogue};

pub(super) fn texts(script: &Script) -> Lines {
    let area = &script.bytes()[script.text_area.clone()];
    let count = script.text_offsets().len();
    let mut lines = Vec::new();
    let mut written = match area.first_chunk().map(|&word| u16::from_le_bytes(word)) {
        Some(stored) => {
            lines.extend((usize::from(stored) != count).then(|| format!("text_count {stored}")));
            2 + 2 * count
        }
        None => {
            lines.push("text_count none".to_owned());
            0
        }
    };
    // The offset and index of each text that has bytes of its own.
    let mut spelt: Vec<(usize, usize)> = Vec::new();
    let last_end_mark = area.iter().rposition(|&byte| byte == dialogue::END).unwrap_or_default();
    for (index, offset) in script.text_offsets().enumerate() {
        let own = (written..=last_end_mark)
            .contains(&offset)
            .then(|| dialogue::length(&area[offset..]))
            .flatten();
        if let Some(length) = own {
            lines.extend(rows("filler", &area[written..offset]));
            lines.push(format!(
                "text text{index} \"{}\"",
                script.font.decode(&area[offset..][..length])
            ));
            spelt.push((offset, index));
            written = offset + length + 1;
        } else {
            let host = spelt[..spelt.partition_point(|&(start, _)| start <= offset)].last();
            let place = host.map_or(offset.to_string(), |(start, host)| {
                format!("text{host}+{}", offset - start)
            });
            lines.push(format!("text text{index} at {place}"));
        }
    }
    let (rest, is_aligned) = (&area[written..], script.text_area.end.is_multiple_of(4));
    if !(is_aligned && rest.len() < 4 && rest.iter().all(|&byte| byte == 0)) {
        lines.extend(rows("filler", rest));
    }
    lines.extend((!is_aligned).then(|| "unaligned".to_owned()));
    lines
}

pub(super) fn blocks(script: &Script) -> Vec<Lines> {
    let mut blocks: Vec<Lines> =
        script.blocks.iter().map(|offset| vec![format!("block at {offset}")]).collect();
    let before = script.code().end.into()..script.text_area.start;
    let after = script.text_area.end..script.bytes().len() + 1;
    for (heading, region) in [("block before_texts", before), ("block", after)] {
        for (index, bytes) in in_order(&script.blocks, region) {
            let bytes = &script.bytes()[bytes.start..bytes.end.min(script.bytes().len())];
            blocks[index] =
                [heading.to_owned()].into_iter().chain(rows("    bytes", bytes)).collect();
        }
    }
    blocks
}

/// The blocks that fill `region` in the order of the table, each with its bytes. Any other points
/// into one of these.
fn in_order(offsets: &[usize], region: Range<usize>) -> Vec<(usize, Range<usize>)> {
    let mut found: Vec<(usize, Range<usize>)> = Vec::new();
    for (index, &offset) in offsets.iter().enumerate().filter(|(_, offset)| region.contains(offset))
    {
        match found.last_mut() {
            Some((_, previous)) if previous.start <= offset => previous.end = offset,
            None if offset == region.start => {}
            _ => continue,
        }
        found.push((index, offset..region.end));
    }
    found
}
