//! The grammar of commands.

use alloc::{boxed::Box, vec::Vec};

use super::{
    ast::{
        Binary, Block, Cast, Change, Command, Expr, ExprKind, Repetition, Show, Start, Statement,
        StatementKind as Kind, Switch, Transform,
    },
    parser::{Parsed, Parser},
};

/// The words of commands that no function can have as its name.
pub(crate) const COMMANDS: &[&str] = &[
    "show",
    "hide",
    "wait",
    "hold",
    "play",
    "add",
    "stop",
    "switch",
    "let",
    "if",
    "loop",
    "while",
    "repeat",
    "for",
    "break",
    "continue",
    "goto",
    "return",
    "start",
    "end",
    "spawn",
    "destroy",
    "press",
    "release",
    "tap",
    "sound",
    "emit",
    "transform",
    "cast",
    "line",
    "char",
];

/// The words of commands that a function of the script's own can take.
const FREE_COMMANDS: &[&str] = &["strike", "freeze"];

/// For `=`, `Some(None)`; for `+=`, the addition.
fn assignment(symbol: &str) -> Option<Option<Binary>> {
    match symbol.strip_suffix('=')? {
        "" => Some(None),
        "=" | "!" | "<" | ">" => None,
        operator => Binary::from_symbol(operator).map(Some),
    }
}

impl<'s> Parser<'s> {
    pub(super) fn block(&mut self) -> Parsed<Block<'s>> {
        self.braced(Self::statement)
    }

    fn statement(&mut self) -> Parsed<Statement<'s>> {
        let (first, second) = (self.peek(), self.ahead(1).text);
        // No command is a reserved word: `line = 3` assigns.
        let kind = if matches!(second, "." | "[") || assignment(second).is_some() {
            self.assignment()?
        } else if second == ":" {
            let label = self.name("a label")?;
            self.advance();
            Kind::Label(label)
        } else if second == "(" && !COMMANDS.contains(&first.text) && !self.at_bracketed_freeze() {
            let function = self.name("a command")?;
            let arguments = self.bracketed(Self::expression)?;
            if self.peek().text == "." {
                let call = Expr {
                    kind: ExprKind::Call(function, arguments),
                    span: self.since(first.span),
                };
                self.advance();
                let field = self.name("a variable's name")?;
                self.assign_to(Expr {
                    kind: ExprKind::Field(Box::new(call), field),
                    span: self.since(first.span),
                })?
            } else {
                Kind::Call(function, arguments)
            }
        } else {
            return self.command();
        };
        Ok(Statement { kind, span: self.since(first.span) })
    }

    /// Tells `freeze (a + b) on foe` from a call, which ends with its bracket or goes on with a dot.
    fn at_bracketed_freeze(&self) -> bool {
        let mut depth = 0;
        let mut after = self.tokens[self.next + 1..].iter().skip_while(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth > 0
        });
        self.peek().text == "freeze"
            && after.nth(1).is_some_and(|next| !matches!(next.text, "" | "\n" | ";" | "}" | "."))
    }

    fn assignment(&mut self) -> Parsed<Kind<'s>> {
        let place = self.with_fields()?;
        self.assign_to(place)
    }

    fn assign_to(&mut self, place: Expr<'s>) -> Parsed<Kind<'s>> {
        let operator = assignment(self.peek().text).ok_or_else(|| self.expected("`=`"))?;
        self.advance();
        Ok(Kind::Assign(place, operator, self.expression()?))
    }

    fn command(&mut self) -> Parsed<Statement<'s>> {
        let is_known = COMMANDS.contains(&self.peek().text);
        let word = if is_known {
            self.name("a command")?
        } else {
            self.keyword("a command", &[COMMANDS, FREE_COMMANDS].concat())?
        };
        let repetition = match word.text {
            "if" => return Ok(Statement { kind: self.branches()?, span: word.span }),
            "loop" => Repetition::Forever,
            "while" => Repetition::While(self.expression()?),
            "repeat" => Repetition::Times(self.expression()?),
            "for" => self.for_each()?,
            _ => {
                return Ok(Statement {
                    kind: self.one_line(word.text)?,
                    span: self.since(word.span),
                });
            }
        };
        let span = self.since(word.span);
        Ok(Statement { kind: Kind::Loop(repetition, self.block()?), span })
    }

    fn one_line(&mut self, word: &str) -> Parsed<Kind<'s>> {
        Ok(match word {
            "let" => self.binding().map(|(name, value)| Kind::Let(name, value))?,
            "break" => Kind::Break,
            "continue" => Kind::Continue,
            "goto" => Kind::Goto(self.name("a label")?),
            "return" => Kind::Return(self.optional_value()?),
            "end" => Kind::End,
            _ => Kind::Command(self.simple_command(word)?),
        })
    }

    fn simple_command(&mut self, word: &str) -> Parsed<Command<'s>> {
        Ok(match word {
            "show" => Command::Show(self.show()?),
            "hide" => Command::Hide,
            "wait" => self.wait()?,
            "hold" => Command::Hold,
            "strike" => Command::Strike,
            "freeze" => Command::Freeze(self.expression()?, self.on()?),
            "play" | "add" => Command::Start(self.start(word)?),
            "stop" if self.eat("all") => Command::Stop(None, self.on()?),
            "stop" => Command::Stop(Some(self.animation()?), self.on()?),
            "switch" => Command::Switch(self.switch()?),
            "start" => Command::Fork(
                self.name("a function")?,
                self.bracketed(Self::expression)?,
                self.on()?,
            ),
            "spawn" => Command::Spawn(self.spawn()?),
            "destroy" => Command::Destroy(self.optional_value()?.map(Box::new)),
            "press" => Command::Press(self.name("a button")?),
            "release" => Command::Release(self.name("a button")?),
            "tap" => Command::Tap(self.name("a button")?),
            "sound" => Command::Sound(self.quoted("the sound's name")?),
            "emit" => {
                Command::Emit(self.quoted("the event's name")?, self.after(",", Self::expression)?)
            }
            "transform" => Command::Transform(self.transform()?),
            "cast" => Command::Cast(self.cast()?),
            "line" if self.eat("on") => Command::LineSwitch(true),
            "line" if self.eat("off") => Command::LineSwitch(false),
            "line" => Command::Line(self.values("x1, y1, x2, y2")?),
            _ => Command::Char,
        })
    }

    fn optional_value(&mut self) -> Parsed<Option<Expr<'s>>> {
        (!self.at_line_end()).then(|| self.expression()).transpose()
    }

    fn branches(&mut self) -> Parsed<Kind<'s>> {
        let mut branches = Vec::new();
        loop {
            let condition = self.expression()?;
            if self.peek().text == "=" {
                return Err(self.expected("`{`").with_help("to compare, write `==`"));
            }
            branches.push((condition, self.block()?));
            if !self.eat_below("else") {
                return Ok(Kind::If(branches, None));
            }
            if !self.eat("if") {
                return Ok(Kind::If(branches, Some(self.block()?)));
            }
        }
    }

    fn for_each(&mut self) -> Parsed<Repetition<'s>> {
        let variable = self.name("a variable's name")?;
        self.expect("in")?;
        let first = self.expression()?;
        match first.kind {
            _ if self.eat("to") => Ok(Repetition::Range(variable, [first, self.expression()?])),
            ExprKind::Name(kind) => Ok(Repetition::Each(variable, kind)),
            _ => Err(self.expected("`to`")),
        }
    }

    fn wait(&mut self) -> Parsed<Command<'s>> {
        if self.eat("while") {
            let condition = self.expression()?;
            return Ok(Command::WaitUntil(Expr {
                span: condition.span,
                kind: ExprKind::Not(Box::new(condition)),
            }));
        }
        if self.eat("until") {
            self.expression().map(Command::WaitUntil)
        } else {
            self.expression().map(Command::Wait)
        }
    }

    fn show(&mut self) -> Parsed<Show<'s>> {
        Ok(Show {
            frames: self.frames()?,
            element_picks: self.picks()?,
            at: self.after("at", Self::point)?,
            ticks: self.after("for", Self::expression)?,
        })
    }

    pub(super) fn start(&mut self, word: &str) -> Parsed<Start<'s>> {
        let animation = self.animation()?;
        let mut start = Start {
            alone: word == "play",
            animation,
            restart: false,
            offset: None,
            hotspot: None,
            angle: None,
            behind: false,
            on: None,
        };
        while !self.at_line_end() {
            match self
                .keyword(
                    "the end of the line",
                    &["on", "offset", "again", "at", "angle", "behind"],
                )?
                .text
            {
                "on" => start.on = Some(Box::new(self.with_fields()?)),
                "again" => start.restart = true,
                "behind" => start.behind = true,
                "at" => start.hotspot = Some(self.name("a hotspot's name")?),
                "angle" => start.angle = Some(self.name("the variable that holds the angle")?),
                _ => {
                    let x = self.name("the variable that holds the x offset")?;
                    self.expect(",")?;
                    start.offset = Some([x, self.name("the variable that holds the y offset")?]);
                }
            }
        }
        Ok(start)
    }

    fn switch(&mut self) -> Parsed<Switch<'s>> {
        let changes = self.list(|parser| {
            let slot = parser.slot()?;
            let from = parser.after("from", |parser| parser.path("an animation"))?;
            parser.expect("to")?;
            Ok(Change { slot, from, to: parser.animation()? })
        })?;
        let (early, on, late) = (self.eat("smoothly"), self.on()?, self.eat("smoothly"));
        Ok(Switch { changes, smooth: early || late, on })
    }

    fn transform(&mut self) -> Parsed<Transform<'s>> {
        let affine = if self.eat("off") { None } else { Some(self.name("an affine animation")?) };
        let mut transform =
            Transform { affine, keep: false, with_boxes: false, layer: None, on: None };
        while !self.at_line_end() {
            match self.keyword("the end of the line", &["onward", "with", "layer", "on"])?.text {
                "onward" => transform.keep = true,
                "with" => self.expect("boxes").map(|()| transform.with_boxes = true)?,
                "layer" => transform.layer = Some(self.animation()?),
                _ => transform.on = Some(Box::new(self.with_fields()?)),
            }
        }
        Ok(transform)
    }

    fn cast(&mut self) -> Parsed<Cast<'s>> {
        let effect = self.name("an effect")?;
        self.expect("at")?;
        let targets = self.list(Self::expression)?;
        Ok(Cast { effect, targets, from: self.after("from", Self::expression)?.map(Box::new) })
    }
}
