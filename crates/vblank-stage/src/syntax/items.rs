//! The grammar of declarations.

use alloc::{boxed::Box, vec::Vec};

use super::{
    ast::{
        Affine, AffineCommand, Backdrop, Bar, Item, Name, Number, Path, Routine, SceneEntry, Type,
        TypeEntry, Value,
    },
    lexer::Kind,
    parser::{DECLARATIONS, Parsed, Parser},
};
use crate::problem::Span;

impl<'s> Parser<'s> {
    pub(super) fn items(&mut self) -> Vec<Item<'s>> {
        self.lines(false, Self::whole_item).into_iter().flatten().collect()
    }

    /// Art or an affine animation that lacks a line has other numbers than its users expect, so it is left out.
    fn whole_item(&mut self) -> Parsed<Option<Item<'s>>> {
        let (start, errors) = (self.next, self.errors.len());
        let item = self.item()?;
        if self.errors.len() > errors && matches!(item, Item::Art(_) | Item::Affine(..)) {
            self.give_up_words(start);
            return Ok(None);
        }
        Ok(Some(item))
    }

    fn item(&mut self) -> Parsed<Item<'s>> {
        let keyword = self.keyword("a declaration", DECLARATIONS)?;
        match keyword.text {
            "include" => return self.quoted("a file name").map(Item::Include),
            "scene" => return self.braced(Self::scene_entry).map(Item::Scene),
            "main" => return self.routine(keyword, Vec::new()).map(Item::Main),
            "extern" => return self.extern_function().map(Item::Function),
            _ => {}
        }
        let name = self.name("a name")?;
        Ok(match keyword.text {
            "art" | "sprite" => Item::Art(self.art(name)?),
            "palette" => Item::Palette(self.palette(name)?),
            "const" => Item::Const(name, self.value()?),
            "var" => Item::Var(name, self.value()?),
            "animation" => Item::Animation(self.routine(name, Vec::new())?),
            "function" => Item::Function(self.routine_with_parameters(name)?),
            "character" => Item::Character(name, self.braced(Self::list_entry)?),
            "affine" => Item::Affine(name, self.affine()?),
            "effect" => self.effect(name)?,
            _ => Item::Type(Type {
                keyword,
                name,
                base: self.after("extends", |parser| parser.name("a type"))?,
                entries: self.braced(Self::type_entry)?,
            }),
        })
    }

    fn routine(&mut self, name: Name<'s>, parameters: Vec<Name<'s>>) -> Parsed<Routine<'s>> {
        let body = self.block()?;
        Ok(Routine { name, parameters, is_extern: false, body, end: self.last() })
    }

    fn routine_with_parameters(&mut self, name: Name<'s>) -> Parsed<Routine<'s>> {
        let parameters = match self.peek().text {
            "(" => self.bracketed(|parser| parser.name("a parameter's name"))?,
            _ => Vec::new(),
        };
        self.routine(name, parameters)
    }

    fn extern_function(&mut self) -> Parsed<Routine<'s>> {
        self.expect("function")?;
        let name = self.name("a name")?;
        let routine = self.routine_with_parameters(name).map_err(|problem| {
            if self.at_line_end() {
                problem
                    .with_help("give it a body to run where there is no host, as in `{ return 0 }`")
            } else {
                problem
            }
        })?;
        Ok(Routine { is_extern: true, ..routine })
    }

    fn value(&mut self) -> Parsed<Value<'s>> {
        let sized = self.eat("[");
        if !sized {
            self.expect("=")?;
            if !self.eat("[") {
                return self.expression().map(Value::One);
            }
        }
        let value = if sized {
            Value::Zeros(self.expression()?)
        } else {
            Value::List(self.list(Self::expression)?)
        };
        self.expect("]")?;
        Ok(value)
    }

    fn scene_entry(&mut self) -> Parsed<SceneEntry<'s>> {
        let words = ["size", "color", "backdrop", "length", "actors", "cast", "rules"];
        Ok(match self.keyword("a setting of the scene", &words)?.text {
            "size" => SceneEntry::Size(self.values("width, height")?),
            "color" => SceneEntry::Color(self.quoted("a colour")?),
            "length" if self.eat("main") => SceneEntry::LengthOfMain,
            "length" => SceneEntry::Length(self.expression()?),
            "actors" => SceneEntry::Actors(self.expression()?),
            "cast" => SceneEntry::Cast(self.list(|parser| parser.name("a character"))?),
            "rules" => SceneEntry::Rules(
                self.keyword("the rules to follow", &["game", "pc", "documented"])?,
            ),
            _ => SceneEntry::Backdrop(Backdrop {
                frames: self.frames()?,
                at: self.after("at", Self::point)?,
                parallax: self.after("parallax", Self::expression)?,
                tiled: self.tiling(),
            }),
        })
    }

    fn tiling(&mut self) -> [bool; 2] {
        match (self.eat("tiled"), self.peek().text) {
            (true, way @ ("across" | "down")) => {
                self.advance();
                [way == "across", way == "down"]
            }
            (tiled, _) => [tiled; 2],
        }
    }

    fn list_entry(&mut self) -> Parsed<(Name<'s>, Path)> {
        let slot = self.slot()?;
        self.expect("=")?;
        Ok((slot, self.path("an animation")?))
    }

    fn type_entry(&mut self) -> Parsed<TypeEntry<'s>> {
        if self.peek().text == "@" {
            return self.list_entry().map(|(slot, animation)| TypeEntry::Slot(slot, animation));
        }
        if self.ahead(1).text == "=" {
            return self.binding().map(|(name, value)| TypeEntry::Preset(name, value));
        }
        Ok(
            match self
                .keyword(
                    "an entry of a type",
                    &["var", "play", "add", "show", "number", "bar", "on"],
                )?
                .text
            {
                "var" => TypeEntry::Var(self.name("a variable's name")?, self.value()?),
                "show" => TypeEntry::Sprite(self.frames()?),
                "bar" => TypeEntry::Bar(Box::new(self.bar()?)),
                "number" => TypeEntry::Number(Box::new(self.number()?)),
                "on" => {
                    let line = self.eat("line");
                    let trigger = self.name("what sets the handler off")?;
                    TypeEntry::Handler(line, self.routine_with_parameters(trigger)?)
                }
                word => TypeEntry::Layer(self.start(word)?),
            },
        )
    }

    fn number(&mut self) -> Parsed<Number<'s>> {
        let variable = self.with_fields()?;
        self.expect("in")?;
        Ok(Number {
            variable,
            digits: self.path("the art that holds the digits")?,
            at: self.after("at", Self::point)?,
            pad: self.after("pad", Self::expression)?,
            step: self.after("step", Self::expression)?,
        })
    }

    fn bar(&mut self) -> Parsed<Bar<'s>> {
        let variable = self.with_fields()?;
        self.expect("of")?;
        let full = self.expression()?;
        self.expect("in")?;
        Ok(Bar {
            variable,
            full,
            frames: self.frames()?,
            at: self.after("at", Self::point)?,
            from: self.after("from", |parser| {
                parser.keyword("the end from which it fills", &["left", "right", "top", "bottom"])
            })?,
        })
    }

    fn effect(&mut self, name: Name<'s>) -> Parsed<Item<'s>> {
        self.expect("=")?;
        let inner = match (self.peek().kind, self.ahead(1).text) {
            (Kind::Word, "in") => Some(self.name("the effect's name")?),
            (_, "in") => Some(self.quoted("the effect's name")?),
            _ => None,
        };
        self.eat("in");
        Ok(Item::Effect { name, inner, file: self.quoted("a file name")? })
    }

    fn affine(&mut self) -> Parsed<Affine<'s>> {
        if self.eat("=") {
            let symbol = self.name("the name of a C array")?;
            self.expect("in")?;
            return Ok(Affine::Imported { symbol, file: self.quoted("a file name")? });
        }
        self.braced(Self::affine_command).map(Affine::Written)
    }

    fn affine_command(&mut self) -> Parsed<(AffineCommand<'s>, Span)> {
        let word = self.keyword("an affine command", &["frame", "loop", "jump", "end"])?;
        let command = match word.text {
            "frame" => {
                AffineCommand::Frame(Box::new(self.values("x scale, y scale, turn, ticks")?))
            }
            "loop" => AffineCommand::Loop(self.expression()?),
            "jump" => AffineCommand::Jump(self.expression()?),
            _ => AffineCommand::End,
        };
        Ok((command, self.since(word.span)))
    }
}
