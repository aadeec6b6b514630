//! At most 255 colours for a frame, after [`CLEAR`].

use std::ops::Range;

use rustc_hash::FxHashMap;
use vblank_core::{Rgb555, Rgba};

use super::CLEAR;
use crate::canvas::bits;

const MAX_COLORS: usize = 255;

pub(super) struct Indexed {
    pub pixels: Vec<u8>,
    pub palette: Vec<[u8; 3]>,
}

/// The pixels' own colours or, if there are too many, the nearest that fit.
pub(super) fn index(pixels: &[Rgba]) -> Indexed {
    exact(pixels).unwrap_or_else(|| reduced(pixels))
}

fn is_clear(color: Rgba) -> bool {
    color.a < 128
}

fn exact(pixels: &[Rgba]) -> Option<Indexed> {
    let mut numbers = FxHashMap::default();
    let mut indexed = Indexed { pixels: Vec::with_capacity(pixels.len()), palette: vec![[0; 3]] };
    for run in pixels.chunk_by(|a, b| bits(*a) == bits(*b)) {
        let color = run[0];
        let number = match numbers.get(&bits(color)) {
            _ if is_clear(color) => CLEAR,
            Some(&number) => number,
            None => {
                let number = u8::try_from(indexed.palette.len()).ok()?;
                indexed.palette.push([color.r, color.g, color.b]);
                numbers.insert(bits(color), number);
                number
            }
        };
        indexed.pixels.extend(std::iter::repeat_n(number, run.len()));
    }
    Some(indexed)
}

/// Starts with all colours in one cluster, and keeps halving the one with the greatest error.
fn reduced(pixels: &[Rgba]) -> Indexed {
    let mut bins = histogram(pixels);
    let mut clusters = vec![Cluster::of(&bins, 0..bins.len())];
    while clusters.len() < MAX_COLORS
        && let Some(worst) = clusters.iter_mut().max_by_key(|cluster| cluster.error)
        && worst.error > 0
    {
        let [low, high] = worst.halves(&mut bins);
        *worst = low;
        clusters.push(high);
    }
    let (mut numbers, mut palette) = (vec![CLEAR; KEYS], vec![[0; 3]]);
    for (number, cluster) in (1..=u8::MAX).zip(&clusters) {
        bins[cluster.bins.clone()].iter().for_each(|bin| numbers[bin.key] = number);
        palette.push(cluster.mean.map(|channel| channel.round() as u8));
    }
    Indexed { pixels: pixels.iter().map(|&color| numbers[key(color)]).collect(), palette }
}

/// Every [`key`] is below this.
const KEYS: usize = 1 << 16;

/// The top five bits of each channel, which is all that the consoles have, and whether it is clear.
#[inline]
fn key(color: Rgba) -> usize {
    usize::from(Rgb555::from(color).0) | usize::from(is_clear(color)) << 15
}

/// The pixels that have one [`key`].
struct Bin {
    key: usize,
    count: f64,
    mean: [f64; 3],
}

fn histogram(pixels: &[Rgba]) -> Vec<Bin> {
    // For each key, its place in `totals`. Place 0 is for none.
    let mut places = vec![0_u16; KEYS];
    let mut totals = vec![(0, [0_u64; 4])];
    for &color in pixels {
        let place = &mut places[key(color)];
        if *place == 0 && !is_clear(color) {
            *place = totals.len() as u16;
            totals.push((key(color), [0; 4]));
        }
        let (_, sums) = &mut totals[usize::from(*place)];
        let terms = [color.r, color.g, color.b, 1];
        *sums = std::array::from_fn(|at| sums[at] + u64::from(terms[at]));
    }
    let bin = |&(key, [r, g, b, count]): &(usize, [u64; 4])| {
        let count = count as f64;
        Bin { key, count, mean: [r, g, b].map(|sum| sum as f64 / count) }
    };
    totals[1..].iter().map(bin).collect()
}

/// The bins that will share a colour of the palette.
struct Cluster {
    bins: Range<usize>,
    mean: [f64; 3],
    /// The channel in which its pixels lie furthest from the mean, and the sum of their squared
    /// distances in it.
    channel: usize,
    error: u64,
}

impl Cluster {
    fn of(all: &[Bin], bins: Range<usize>) -> Self {
        let (mut count, mut sums, mut squares) = (0.0, [0.0; 3], [0.0; 3]);
        for bin in &all[bins.clone()] {
            count += bin.count;
            for (channel, value) in bin.mean.into_iter().enumerate() {
                sums[channel] += bin.count * value;
                squares[channel] += bin.count * value * value;
            }
        }
        let mean = sums.map(|sum| sum / count);
        let errors = (0..3).map(|it| ((squares[it] - sums[it] * mean[it]) as u64, it));
        let (error, channel) = errors.max().unwrap_or_default();
        Self { bins, mean, channel, error }
    }

    /// Cuts it at its mean, and puts its bins in that order.
    fn halves(&self, all: &mut [Bin]) -> [Self; 2] {
        let mut middle = self.bins.start;
        for at in self.bins.clone() {
            let is_low = all[at].mean[self.channel] < self.mean[self.channel];
            all.swap(at, middle);
            middle += usize::from(is_low);
        }
        [self.bins.start..middle, middle..self.bins.end].map(|bins| Self::of(all, bins))
    }
}
