//! The statements that give a text its background and camera.

use std::ops::Range;

use vblank_core::Point;

use super::words::{Result, Word, Words};
use crate::Vec3;
use crate::field::Camera;
use crate::field::background::FARTHEST;

/// Each is cut into tiles, so their number bounds the work.
const MAX_PICTURES: usize = 64;

/// The files that a text names, by paths from its own folder. Assembling reads none of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Art {
    pub(crate) base: Option<Base>,
    pub(crate) pictures: Vec<Picture>,
    /// The `camera` statement.
    pub(crate) camera: Option<Range<usize>>,
}

/// A compiled field whose background, camera and door triggers a text shows.
#[derive(Clone, Debug)]
pub(crate) struct Base {
    pub(crate) path: String,
    /// The field, if the file is an archive.
    pub(crate) member: Option<String>,
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) path: String,
    pub(crate) corner: Point,
    pub(crate) depth: u16,
    /// Its background group and state, if scripts switch it.
    pub(crate) state: Option<(u8, u8)>,
    /// Where the path is in the text, and where the statement ends.
    pub(crate) span: Range<usize>,
    pub(crate) end: usize,
}

impl Art {
    pub(super) fn background(&mut self, words: &mut Words) -> Result<()> {
        let word = words.expect("a file")?;
        let member = words.next()?.map(Word::string).transpose()?;
        self.base = Some(Base { path: word.string()?, member, span: word.span() });
        Ok(())
    }

    pub(super) fn picture(&mut self, words: &mut Words) -> Result<()> {
        let word = words.expect("a PNG file")?;
        if self.pictures.len() == MAX_PICTURES {
            return Err(word.error(format_args!("a text can have {MAX_PICTURES} pictures")));
        }
        let number = |words: &mut Words, range| words.expect("a number")?.within(range);
        let corner =
            Point::new(number(words, -1024..=1024)? as i32, number(words, -1024..=1024)? as i32);
        let distance = words.skip("distance").then(|| number(words, 4..=16_376)).transpose()?;
        let state = match words.skip("state") {
            true => Some((number(words, 1..=63)? as u8, number(words, 0..=7)? as u8)),
            false => None,
        };
        let depth = distance.map_or(FARTHEST, |distance| distance as u16 / 4);
        self.pictures.push(Picture {
            path: word.string()?,
            corner,
            depth,
            state,
            span: word.span(),
            end: words.position(),
        });
        Ok(())
    }
}

/// An upright camera, from its eye, the point in the middle of its picture, and its zoom.
pub(super) fn camera(keyword: Word, words: &mut Words) -> Result<Camera> {
    let eye = words.point()?;
    words.skip("to");
    let way = words.point()? - eye;
    words.skip("zoom");
    let zoom = words.unsigned()?;
    if (way.x, way.y) == (0, 0) {
        return Err(keyword.error("a camera cannot look straight down, or at its own eye"));
    }
    let [x, y, z] = <[i32; 3]>::from(way).map(f64::from);
    let unit = |axis: [f64; 3]| {
        let length = axis.iter().map(|n| n * n).sum::<f64>().sqrt();
        axis.map(|n| (4096.0 * n / length).round() as i16)
    };
    let [right, down, away] = [[y, -x, 0.0], [x * z, y * z, -x * x - y * y], [x, y, z]].map(unit);
    let turned = Camera { rotation: [right, down, away], translation: [0; 3], zoom };
    let translation = turned.to_eye(Vec3::default() - eye).map(|n| (n >> 12) as i32);
    Ok(Camera { translation, ..turned })
}
