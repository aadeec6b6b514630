//! Texts as art: each is set in a font once, as the script loads, and is then a frame like any other.

use alloc::{collections::BTreeMap, format, vec, vec::Vec};

use vblank_core::{Point, Rect, Rgba, Size};

use super::{Checked, Compiler, find, misuse, pack::Packer, within};
use crate::{
    limits,
    program::{art::SpriteFrame, table::Id},
    syntax::ast::{Art, ArtEntry, Name, Path},
};

impl Compiler<'_> {
    pub(super) fn text(&mut self, art: &Art, texts: &[Name], font: &Path) -> Checked {
        let id = find(&self.out.art, "art", font.name())?;
        let glyphs = self.glyphs(id);
        let mut spacing = 0;
        for (entry, _) in &art.entries {
            if let ArtEntry::Spacing(pixels) = entry {
                spacing = self.ranged(pixels, "a text's spacing", -256..=256)?;
            }
        }
        let mut packer = Packer::default();
        for text in texts {
            let (mut placed, mut size, mut x) = (Vec::new(), Size::new(1, 1), 0);
            for letter in text.text.chars() {
                let glyph = glyphs.get(&letter).copied();
                if glyph.is_none() && letter != ' ' {
                    let problem = misuse(
                        text.span,
                        format!("`{}` has no letter `{}`", font.text, letter.escape_debug()),
                    );
                    return Err(
                        problem.with_help("`letters \"ABC\"` in the font's art names its frames")
                    );
                }
                // A space that the font lacks is as wide as its first frame.
                let own =
                    self.out.sprites[glyph.unwrap_or(self.out.art[id][0].sprite) as usize].size;
                placed.extend(glyph.map(|glyph| (glyph, x)));
                size = Size::new(size.width.max(x + own.width), size.height.max(own.height));
                x += own.width.saturating_add_signed(spacing);
                self.spend_drawing(own.area(), text.span)?;
                within(size.area().max(x as usize), limits::PIXELS, "pixels of art", text.span)?;
            }
            let mut pixels = vec![Rgba::TRANSPARENT; size.area()];
            for (glyph, x) in placed {
                self.draw(
                    &self.out.sprites[glyph as usize],
                    &mut pixels[x as usize..],
                    size.width as usize,
                );
            }
            let color = |at: Point| pixels[at.y as usize * size.width as usize + at.x as usize];
            self.add_frame(&mut packer, size, size.into(), color, text.span)?;
        }
        let frames = self.pack(packer, art.name.span)?;
        self.add_art(art.name, frames.into_iter().map(|frame| (frame, None))).map(drop)
    }

    /// The frame of each letter. Without `letters`, a font starts at the space and goes on as ASCII does.
    fn glyphs(&self, font: Id) -> BTreeMap<char, u32> {
        let sprites = self.out.art[font].iter().map(|cell| cell.sprite);
        match self.letters.get(&font) {
            Some(letters) => letters.chars().zip(sprites).collect(),
            None => (' '..='\u{ff}').zip(sprites).collect(),
        }
    }

    /// Draws a frame at the start of `canvas`, whose lines are `stride` pixels long.
    fn draw(&self, frame: &SpriteFrame, canvas: &mut [Rgba], stride: usize) {
        let (image, area) =
            (&self.out.images[frame.image as usize], Rect::at(frame.trim, frame.region.size()));
        for at in (area.y..area.bottom())
            .flat_map(|y| (area.x..area.right()).map(move |x| Point::new(x, y)))
        {
            let under = &mut canvas[at.y as usize * stride + at.x as usize];
            *under = image.color(frame.region.corner() + at - frame.trim).over(*under);
        }
    }
}
