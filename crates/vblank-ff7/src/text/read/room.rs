//! The models, walkmesh and gateways, with which a text stands alone.

use super::words::{Result, Word, Words};
use crate::field::name_of;
use crate::field::{Camera, MAX_GATEWAYS, MAX_TRIANGLES};
use crate::text::mesh;
use crate::{
    Destination, Direction, Field, Gateway, Model, Platform, Script, Segment, Triangle, Vec3,
    Walkmesh,
};

#[derive(Default)]
pub(super) struct Room {
    platform: Platform,
    control: Option<Direction>,
    models: Vec<Model>,
    triangles: Vec<Triangle>,
    /// For each triangle, whether the text gives its neighbours.
    joined: Vec<bool>,
    gateways: Vec<Gateway>,
    pub(super) camera: Option<Camera>,
}

impl Room {
    pub(super) fn platform(&mut self, word: Word) -> Result<()> {
        let known = [("pc", Platform::Pc), ("psx", Platform::Psx)]
            .into_iter()
            .find(|(name, _)| word.is(name));
        (_, self.platform) = known.ok_or_else(|| word.is_not("pc or psx"))?;
        Ok(())
    }

    pub(super) fn up(&mut self, direction: u8) {
        self.control = Some(Direction(direction));
    }

    pub(super) fn model(&mut self, words: &mut Words) -> Result<()> {
        let word = words.expect("a name")?;
        if self.models.len() == usize::from(u16::MAX) {
            return Err(word.error("a model loader can have 65535 entries"));
        }
        self.models.push(Model {
            name: name_of(&word.name()?),
            always_loaded: !words.skip("optional"),
            record: Vec::new(),
        });
        Ok(())
    }

    pub(super) fn model_count(&self) -> usize {
        self.models.len()
    }

    pub(super) fn floor(&mut self, keyword: Word, words: &mut Words) -> Result<()> {
        let mut corners = vec![words.point()?, words.point()?, words.point()?];
        while !words.is_empty() {
            corners.push(words.point()?);
        }
        let turn =
            |corners: [Vec3; 3]| Triangle { corners, ..mesh::wound(corners) }.normal()[2].signum();
        let mut turns = (0..corners.len())
            .map(|first| turn([0, 1, 2].map(|next| corners[(first + next) % corners.len()])));
        if !turns.clone().all(|turn| turn > 0) && !turns.all(|turn| turn < 0) {
            return Err(keyword
                .error("the corners of a floor must all turn the same way")
                .help("cut it into convex pieces".to_owned()));
        }
        corners[1..].windows(2).try_for_each(|pair| {
            self.add(keyword, mesh::wound([corners[0], pair[0], pair[1]]), false)
        })
    }

    pub(super) fn triangle(&mut self, keyword: Word, words: &mut Words) -> Result<()> {
        let corners = [words.point()?, words.point()?, words.point()?];
        if !words.skip("neighbours") {
            return self.add(keyword, mesh::wound(corners), false);
        }
        let mut neighbours = [None; 3];
        for neighbour in &mut neighbours {
            if !words.skip("wall") {
                *neighbour =
                    Some(words.expect("a triangle or `wall`")?.within(0..=MAX_TRIANGLES as i64)?
                        as u16);
            }
        }
        self.add(keyword, Triangle { corners, neighbours, padding: [0; 3] }, true)
    }

    pub(super) fn gateway(&mut self, keyword: Word, words: &mut Words) -> Result<()> {
        if self.gateways.len() == MAX_GATEWAYS {
            return Err(keyword.error(format_args!("a field can have {MAX_GATEWAYS} gateways")));
        }
        let ends = Segment { a: words.point()?, b: words.point()? };
        words.skip("to");
        let (field, x, y, triangle) =
            (words.unsigned()?, words.signed()?, words.signed()?, words.unsigned()?);
        self.gateways.push(Gateway {
            ends,
            destination: Destination { field, x, y, triangle, facing: Direction(words.byte()?) },
        });
        Ok(())
    }

    pub(super) fn around(mut self, script: Script) -> Field {
        let implied = mesh::neighbours(&self.triangles);
        for ((triangle, implied), joined) in
            self.triangles.iter_mut().zip(implied).zip(&self.joined)
        {
            if !joined {
                triangle.neighbours = implied;
            }
        }
        let Self { platform, models, triangles, gateways, control, camera, .. } = self;
        let (walkmesh, control) = (Walkmesh { triangles }, control.unwrap_or(Direction(128)));
        Field { platform, models, walkmesh, gateways, control, camera, ..Field::bare(script) }
    }

    fn add(&mut self, keyword: Word, triangle: Triangle, joined: bool) -> Result<()> {
        if self.triangles.len() == MAX_TRIANGLES {
            return Err(
                keyword.error(format_args!("a walkmesh can have {MAX_TRIANGLES} triangles"))
            );
        }
        self.triangles.push(triangle);
        self.joined.push(joined);
        Ok(())
    }
}
