//! The tags of an Aseprite file or a JSON sheet, as art and as animations.

use alloc::{collections::BTreeSet, format, string::String, vec::Vec};

use super::{Checked, Compiler, body::Body, declare, within};
use crate::{
    limits,
    program::{
        Routine,
        art::{Cell, count_ticks},
        op::Op,
        table::Id,
        verb::Verb,
    },
    sheet::{Direction, NestedTags, Tag},
    syntax::{
        self,
        ast::{Art, ArtEntry, Name},
    },
};

/// What a tag does when its last pass is over.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "aseprite"), allow(dead_code))]
pub(super) enum Ending {
    Loop,
    End,
    Hold,
}

fn spell(name: &str, keeps: fn(char) -> bool) -> String {
    let word: String =
        name.trim().chars().map(|letter| if keeps(letter) { letter } else { '_' }).collect();
    if word.starts_with(syntax::starts_name) { word } else { format!("_{word}") }
}

/// A name from a file, as a script writes it.
pub(super) fn identifier(name: &str) -> String {
    spell(name, syntax::continues_name)
}

/// The same with `_` for each letter outside ASCII, as scripts and snapshots of format 1 may spell it.
pub(super) fn ascii_identifier(name: &str) -> String {
    spell(name, |letter| letter.is_ascii_alphanumeric())
}

/// Whether a script's `word` stands for a name from a file.
pub(super) fn is_spelling(word: &str, name: &str) -> bool {
    word == identifier(name) || word == ascii_identifier(name)
}

/// Aseprite lets tags share a name. The later ones get a number.
pub(super) fn unused_name(name: &str, spare: usize, is_taken: impl Fn(&str) -> bool) -> String {
    let mut numbered = (2..100).chain([spare]).map(|count| format!("{name}_{count}"));
    is_taken(name)
        .then(|| numbered.find(|name| !is_taken(name)))
        .flatten()
        .unwrap_or_else(|| name.into())
}

pub(super) fn all_frames(name: &str, count: usize) -> Tag {
    Tag { name: name.into(), from: 0, to: count - 1, direction: Direction::Forward, repeat: 0 }
}

impl Compiler<'_> {
    /// Declares each tag of `art`, which is called `name`. No tag takes one of the `reserved` names.
    pub(super) fn tags(
        &mut self,
        declared: &Art,
        name: Name,
        art: Id,
        tags: &[Tag],
        reserved: &BTreeSet<String>,
    ) -> Checked {
        if self.out.art[art].iter().any(|cell| cell.milliseconds.is_none()) {
            return self.untimed_tags(name, art, tags);
        }
        let has_subtags =
            declared.entries.iter().any(|(entry, _)| matches!(entry, ArtEntry::Subtags));
        let mut nested = has_subtags.then(|| NestedTags::new(tags, 4 * limits::COMMANDS));
        let (mut ascii_names, mut aliases) = (BTreeSet::new(), Vec::new());
        for (index, tag) in tags.iter().enumerate() {
            let (routines, spare) = (&self.out.routines, self.out.routines.len());
            let is_taken = |name: &str| routines.id(name).is_some() || reserved.contains(name);
            let text =
                &unused_name(&format!("{}.{}", name.text, identifier(&tag.name)), spare, is_taken);
            let ascii = unused_name(
                &format!("{}.{}", name.text, ascii_identifier(&tag.name)),
                spare,
                |name| ascii_names.contains(name),
            );
            ascii_names.insert(ascii.clone());

            let order = match &mut nested {
                Some(nested) => nested.order(index),
                None => Some(tag.order().take(limits::COMMANDS + 1).collect()),
            };
            within(
                order.as_ref().map_or(usize::MAX, Vec::len),
                limits::COMMANDS,
                "frames in all its runs of frames",
                name.span,
            )?;
            let (routine, cells) =
                self.tag(Name { text, ..name }, art, tag, &order.unwrap_or_default(), Ending::End)?;
            let cells = declare(&mut self.out.art, Name { text, ..name }, cells)?;
            aliases.extend(
                (!tag.name.is_ascii() && !reserved.contains(&ascii))
                    .then_some((ascii, routine, cells)),
            );
        }
        for (alias, routine, cells) in aliases {
            self.out.routines.alias(&alias, routine);
            self.out.art.alias(&alias, cells);
        }
        if tags.is_empty() {
            let tag = all_frames("", self.out.art[art].len());
            self.tag(name, art, &tag, &Vec::from_iter(tag.order()), Ending::End)?;
        }
        Ok(())
    }

    /// Frames without durations make no animation, so each tag is only art.
    fn untimed_tags(&mut self, name: Name, art: Id, tags: &[Tag]) -> Checked {
        for tag in tags {
            let cells: Vec<Cell> = tag
                .order()
                .take(limits::COMMANDS + 1)
                .map(|frame| self.out.art[art][frame])
                .collect();
            self.spend_cells(cells.len(), name.span)?;
            self.name_cells(name, &tag.name, cells)?;
        }
        Ok(())
    }

    /// Declares some frames of the art `owner` under a name from its file.
    pub(super) fn name_cells(&mut self, owner: Name, name: &str, cells: Vec<Cell>) -> Checked {
        let art = &self.out.art;
        let text =
            &unused_name(&format!("{}.{}", owner.text, identifier(name)), art.len(), |name| {
                art.id(name).is_some()
            });
        declare(&mut self.out.art, Name { text, ..owner }, cells).map(drop)
    }

    /// Makes a tag's animation. Also gives its frames: one turn of the loop, if it is endless.
    pub(super) fn tag(
        &mut self,
        name: Name,
        art: Id,
        tag: &Tag,
        order: &[usize],
        ending: Ending,
    ) -> Checked<(Id, Vec<Cell>)> {
        self.spend_cells(order.len(), name.span)?;
        let mut cells: Vec<Cell> = order.iter().map(|&frame| self.out.art[art][frame]).collect();
        if tag.bounces() && tag.from == tag.to {
            cells = as_one_command(cells);
        }
        count_ticks(&mut cells);
        let length =
            cells.iter().filter_map(|cell| cell.ticks).map(u32::from).fold(0, u32::saturating_add);
        if tag.repeat == 0 && tag.bounces() && cells.len() > 1 {
            cells.pop();
        }
        let routine = Routine { span: name.span, length: Some(length), ..Routine::default() };
        let id = declare(&mut self.out.routines, name, routine)?;
        let mut body = Body::new(self, id);
        let first = body.here();
        for cell in &cells {
            body.show_for(cell.sprite, cell.ticks.unwrap_or(1), name.span)?;
        }
        match if tag.repeat == 0 { Ending::Loop } else { ending } {
            Ending::Loop => body.single(Verb::Loop, name.span, Op::Jump(first))?,
            Ending::Hold => body.single(Verb::Hold, name.span, Op::Hold)?,
            Ending::End => {}
        }
        body.finish(name.span).map(|()| (id, cells))
    }
}

/// The repeats of one frame as one long frame. Stored snapshots count a ping-pong of one frame as one command.
fn as_one_command(mut cells: Vec<Cell>) -> Vec<Cell> {
    const LONGEST: u32 = 1_000_000;
    cells.dedup_by(|next, kept| {
        let sum = kept
            .milliseconds
            .zip(next.milliseconds)
            .map(|(a, b)| a + b)
            .filter(|&sum| sum <= LONGEST);
        kept.milliseconds = sum.or(kept.milliseconds);
        sum.is_some()
    });
    cells
}
