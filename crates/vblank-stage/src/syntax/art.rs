//! The grammar of `art`, `sprite` and `palette` declarations.

use alloc::vec::Vec;

use super::{
    ast::{Art, ArtEntry, ArtSource, BoxKind, BoxSource, Name, Palette, PaletteEntry, Path},
    lexer::Kind,
    parser::{Parsed, Parser},
};
use crate::problem::Span;

const RECTANGLE: &str = "x, y, width, height";
const PROPERTIES: &[&str] = &[
    "grid", "cut", "margin", "spacing", "layers", "without", "subtags", "slices", "letters",
    "origin", "back", "bounds", "attack", "hurt", "hotspot",
];

impl<'s> Parser<'s> {
    pub(super) fn art(&mut self, name: Name<'s>) -> Parsed<Art<'s>> {
        self.expect("=")?;
        let source = match (self.peek().kind, self.ahead(1).text) {
            (Kind::Word, _) => ArtSource::Frames(self.frames()?),
            (_, "," | "in") => {
                let texts = self.list(|parser| parser.quoted("a text"))?;
                self.expect("in")?;
                ArtSource::Text { texts, font: self.path("the art that holds the letters")? }
            }
            _ => ArtSource::File(self.quoted("a file name")?),
        };
        let entries =
            if self.peek().text == "{" { self.braced(Self::art_entry)? } else { Vec::new() };
        Ok(Art { name, source, entries })
    }

    fn art_entry(&mut self) -> Parsed<(ArtEntry<'s>, Span)> {
        let word = self.keyword("a property of art", PROPERTIES)?;
        let entry = match word.text {
            "grid" => ArtEntry::Grid(self.values("width, height")?),
            "cut" => ArtEntry::Cut(self.values(RECTANGLE)?),
            "margin" => ArtEntry::Margin(self.expression()?),
            "spacing" => ArtEntry::Spacing(self.expression()?),
            "layers" => ArtEntry::Layers(self.layers()?),
            "without" => ArtEntry::Without(self.layers()?),
            "subtags" => ArtEntry::Subtags,
            "slices" => ArtEntry::Slices,
            "letters" => ArtEntry::Letters(self.quoted("the letters")?),
            "origin" if self.eat("center") => ArtEntry::OriginCenter,
            "origin" if self.eat("bottom") => ArtEntry::OriginBottom,
            "origin" if self.eat_before_name("hotspot") => {
                ArtEntry::OriginHotspot(self.name("the hotspot's name")?)
            }
            "origin" => ArtEntry::Origin(self.point()?),
            "back" => ArtEntry::Back(self.point()?),
            "bounds" => ArtEntry::Box(BoxKind::Bounds, self.box_source()?, None),
            "attack" => self.named_box(BoxKind::Attack)?,
            "hurt" => self.named_box(BoxKind::Hurt)?,
            _ => ArtEntry::Hotspot(self.name("the hotspot's name")?, self.point()?),
        };
        Ok((entry, self.since(word.span)))
    }

    fn layers(&mut self) -> Parsed<Vec<Path>> {
        self.list(|parser| parser.path("a layer's name"))
    }

    fn box_source(&mut self) -> Parsed<BoxSource<'s>> {
        if self.eat_before_name("slice") {
            self.path("a slice's name").map(BoxSource::Slice)
        } else if self.eat_before_name("layer") {
            self.path("a layer's name").map(BoxSource::Layer)
        } else {
            self.values(RECTANGLE).map(|rect| BoxSource::Written(rect.into()))
        }
    }

    fn named_box(&mut self, kind: BoxKind) -> Parsed<ArtEntry<'s>> {
        let source = self.box_source()?;
        Ok(ArtEntry::Box(kind, source, self.after("as", |parser| parser.name("the box's name"))?))
    }

    pub(super) fn palette(&mut self, name: Name<'s>) -> Parsed<Palette<'s>> {
        self.expect("of")?;
        let art = self.list(|parser| parser.path("the art that it recolours"))?;
        Ok(Palette { name, art, entries: self.braced(Self::palette_entry)? })
    }

    fn palette_entry(&mut self) -> Parsed<PaletteEntry<'s>> {
        let word = self.keyword("a change of colour", &["swap", "multiply", "add"])?;
        let color = self.quoted("a colour")?;
        Ok(match word.text {
            "multiply" => PaletteEntry::Multiply(color),
            "add" => PaletteEntry::Add(color),
            _ => {
                self.expect("to")?;
                PaletteEntry::Swap(color, self.quoted("a colour")?)
            }
        })
    }
}
