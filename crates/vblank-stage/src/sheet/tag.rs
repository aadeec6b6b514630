//! Tags, and the order in which they show their frames.

use alloc::{string::String, vec::Vec};

/// A named run of frames.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The first frame, counted from 0.
    pub from: usize,
    /// The last frame.
    pub to: usize,
    /// Which way it plays.
    pub direction: Direction,
    /// How many passes it makes; 0 is for ever.
    pub repeat: u16,
}

/// Which way a [`Tag`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// There and back, each way being one pass.
    PingPong,
    /// The same, from the last frame.
    PingPongReverse,
}

impl Tag {
    /// The frames of one complete play. An endless tag makes one pass, or goes there and back.
    pub fn order(&self) -> impl Iterator<Item = usize> + '_ {
        self.passes().flat_map(move |(backwards, skipped)| {
            (skipped..=self.to - self.from)
                .map(move |step| if backwards { self.to - step } else { self.from + step })
        })
    }

    /// Whether each pass goes backwards, and how many frames it leaves out at its start.
    fn passes(&self) -> impl Iterator<Item = (bool, usize)> + '_ {
        let turns = self.bounces() && self.from < self.to;
        let count = if self.repeat == 0 { 1 + usize::from(turns) } else { self.repeat.into() };
        let reversed = matches!(self.direction, Direction::Reverse | Direction::PingPongReverse);
        // The turning frame is not shown twice.
        (0..count)
            .map(move |pass| (reversed != (turns && pass % 2 == 1), usize::from(turns && pass > 0)))
    }

    /// Cuts it to the frames that there are: deleting frames can leave a tag past the end.
    pub(crate) fn clamp(&mut self, frames: usize) {
        self.to = self.to.min(frames - 1);
        self.from = self.from.min(self.to);
    }

    pub(crate) fn bounces(&self) -> bool {
        matches!(self.direction, Direction::PingPong | Direction::PingPongReverse)
    }
}

/// Plays tags as the editor does by default: one with a repeat count is played in its place
/// within any other that holds it.
pub(crate) struct NestedTags<'a> {
    tags: &'a [Tag],
    /// The tags with a repeat count, by first frame and then outermost first.
    repeating: Vec<usize>,
    /// The steps that may still be taken, for all tags together.
    allowance: usize,
}

impl<'a> NestedTags<'a> {
    const MAX_DEPTH: usize = 64;

    pub(crate) fn new(tags: &'a [Tag], allowance: usize) -> Self {
        let mut repeating: Vec<usize> =
            (0..tags.len()).filter(|&tag| tags[tag].repeat > 0).collect();
        repeating.sort_by_key(|&tag| Self::rank(tags, tag));
        Self { tags, repeating, allowance }
    }

    fn rank(tags: &[Tag], tag: usize) -> impl Ord + use<> {
        (tags[tag].from, core::cmp::Reverse(tags[tag].to), tag)
    }

    /// The frames of one complete play, or `None` once the allowance is spent.
    pub(crate) fn order(&mut self, tag: usize) -> Option<Vec<usize>> {
        let mut frames = Vec::new();
        self.play(tag, false, 0, &mut frames).map(|()| frames)
    }

    fn spend(&mut self) -> Option<()> {
        self.allowance.checked_sub(1).map(|left| self.allowance = left)
    }

    /// An inner tag's direction counts from that of the pass which it lies in.
    fn play(
        &mut self,
        index: usize,
        reversed: bool,
        depth: usize,
        frames: &mut Vec<usize>,
    ) -> Option<()> {
        let parts = self.parts(index).filter(|_| depth < Self::MAX_DEPTH)?;
        for (backwards, skipped) in self.tags[index].passes() {
            let (backwards, start) = (backwards != reversed, frames.len());
            for step in 0..parts.len() {
                match parts[if backwards { parts.len() - 1 - step } else { step }] {
                    Part::Frame(frame) => self.spend().map(|()| frames.push(frame))?,
                    Part::Tag(inner) => self.play(inner, backwards, depth + 1, frames)?,
                }
            }
            if skipped > 0 && frames.get(start) == frames.get(start - 1) {
                frames.remove(start);
            }
        }
        Some(())
    }

    /// A tag's frames and outermost inner tags, from first to last.
    fn parts(&mut self, index: usize) -> Option<Vec<Part>> {
        let (tags, outer) = (self.tags, &self.tags[index]);
        let first =
            self.repeating.partition_point(|&tag| Self::rank(tags, tag) <= Self::rank(tags, index));
        let (mut parts, mut next) = (Vec::new(), outer.from);
        for place in first..self.repeating.partition_point(|&tag| tags[tag].from <= outer.to) {
            self.spend()?;
            let inner = self.repeating[place];
            if tags[inner].from >= next && tags[inner].to <= outer.to {
                parts.extend((next..tags[inner].from).map(Part::Frame).chain([Part::Tag(inner)]));
                next = tags[inner].to + 1;
            }
        }
        parts.extend((next..=outer.to).map(Part::Frame));
        Some(parts)
    }
}

#[derive(Clone, Copy)]
enum Part {
    Frame(usize),
    Tag(usize),
}
