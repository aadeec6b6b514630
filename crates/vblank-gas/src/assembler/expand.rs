//! Runs statements in order, through conditionals, repeats and macro calls.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::data::Data;
use crate::limits::{MAX_DEPTH, MAX_STATEMENT_STEPS, MAX_STEPS};
use crate::object::Site;
use crate::rules::ERROR;
use crate::syntax::{
    Arguments, Block, Condition, Directive, Item, Kind, Parameter, Repeat, argument, name_length,
    parameters, skip_comma, skip_space, substitute, unquoted,
};

const BYTES_A_STEP: usize = 64;

/// Some statements of a block.
#[derive(Clone)]
pub(super) struct Body {
    block: Rc<Block>,
    items: Range<usize>,
}

impl From<Block> for Body {
    fn from(block: Block) -> Self {
        Self { items: 0..block.items.len(), block: Rc::new(block) }
    }
}

struct Macro {
    parameters: Vec<Parameter>,
    body: Body,
}

/// Why a body ended early.
pub(super) enum Exit {
    /// `.exitm`.
    Macro,
    /// The statement went past a limit. The error has been reported.
    Statement,
    /// The script did.
    Script,
}

/// What a body is being run for.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    arguments: Option<&'a Arguments<'a>>,
    /// The running macro call, as [`Site::call`].
    call: Option<u32>,
    depth: usize,
}

pub(super) struct Expander {
    pub data: Data,
    /// By name in lower case.
    macros: FxHashMap<String, Rc<Macro>>,
    steps: usize,
    /// `steps` when the outermost statement began.
    steps_before_statement: usize,
    /// Buffers for pasted text, kept to save allocations.
    spare_buffers: Vec<String>,
}

impl Expander {
    pub(super) fn new(data: Data) -> Self {
        let (macros, spare_buffers) = Default::default();
        Self { data, macros, steps: 0, steps_before_statement: 0, spare_buffers }
    }

    pub(super) fn run(&mut self, body: &Body, context: Context) -> Result<(), Exit> {
        if context.depth > MAX_DEPTH {
            self.data
                .output
                .error(format!("macros and repeats are nested more than {MAX_DEPTH} deep"));
            return Err(Exit::Statement);
        }
        self.spend(1)?;
        let mut buffer = self.spare_buffers.pop().unwrap_or_default();
        let (mut index, mut is_seeking_branch) = (body.items.start, false);
        while index < body.items.end {
            let item = &body.block.items[index];
            if context.call.is_none() {
                self.data.output.start_statement(item.line);
            }
            if context.depth == 0 {
                self.steps_before_statement = self.steps + self.data.symbols.work;
            }
            self.data.output.site = Site { line: item.line, call: context.call };
            index = match self.run_item(body, index, context, &mut is_seeking_branch, &mut buffer) {
                Err(Exit::Statement | Exit::Macro) if context.depth == 0 => after(item, index),
                next => next?,
            };
        }
        self.spare_buffers.push(buffer);
        Ok(())
    }

    /// Runs one item, and gives the index of the next. `is_seeking_branch` is set on the way from a
    /// false test to its `.else` or `.elseif`.
    fn run_item(
        &mut self,
        body: &Body,
        index: usize,
        context: Context,
        is_seeking_branch: &mut bool,
        buffer: &mut String,
    ) -> Result<usize, Exit> {
        let (block, item) = (&*body.block, &body.block.items[index]);
        let is_label = matches!(item.kind, Kind::Label { .. });
        let (name, was_seeking) = (block.name(item), std::mem::take(is_seeking_branch));
        let mut text = if is_label { name } else { block.operands(item) };
        if let Some(arguments) = context.arguments.filter(|_| item.is_template) {
            buffer.clear();
            substitute(text, arguments, buffer, MAX_STATEMENT_STEPS * BYTES_A_STEP);
            text = skip_space(buffer);
        }
        self.spend(1 + text.len() / BYTES_A_STEP)?;

        let directive = match item.kind {
            Kind::Directive(directive) => directive,
            kind => {
                return self.run_other(kind, name, text, body, index, context).map(|()| index + 1);
            }
        };
        let partner = item.partner.map(|partner| partner as usize);
        match (directive, partner) {
            (Directive::ElseIf | Directive::Else, Some(next)) if !was_seeking => return Ok(next),
            (Directive::If(_) | Directive::ElseIf, Some(next)) => {
                let condition =
                    if let Directive::If(own) = directive { own } else { Condition::NOT_ZERO };
                if !self.data.test(condition, text) {
                    *is_seeking_branch = true;
                    return Ok(next);
                }
            }
            (Directive::Macro, Some(end)) => {
                let inner = self.pasted(body, index + 1..end, context)?;
                self.define(text, inner);
            }
            (Directive::Repeat(kind), Some(end)) => {
                let inner = self.pasted(body, index + 1..end, context)?;
                self.repeat(kind, text, &inner, context)?;
            }
            (Directive::Else | Directive::EndIf, Some(_)) => {}
            (Directive::Macro, None) => {
                self.data.output.error("this `.macro` has no `.endm`");
                return Ok(next_definition(body, index));
            }
            (Directive::ExitMacro, _) if context.depth > 0 => return Err(Exit::Macro),
            _ => self.run_simple(directive, name, text),
        }
        Ok(after(item, index))
    }

    /// Runs an item that is not a directive.
    fn run_other(
        &mut self,
        kind: Kind,
        name: &str,
        text: &str,
        body: &Body,
        index: usize,
        context: Context,
    ) -> Result<(), Exit> {
        match kind {
            Kind::Label { is_global } => self.data.label(text, is_global),
            Kind::Assignment => self.data.assign(name, &text[1..], false),
            Kind::Unknown if context.arguments.is_some() => {
                let pasted = self.pasted(body, index..index + 1, context)?;
                self.run(
                    &pasted,
                    Context { arguments: None, depth: context.depth + 1, ..context },
                )?;
            }
            _ => self.call(name, text, context)?,
        }
        Ok(())
    }

    /// Runs a directive that does not change which statement comes next.
    fn run_simple(&mut self, directive: Directive, name: &str, text: &str) {
        let data = &mut self.data;
        let message = || {
            if text.is_empty() {
                format!("`{name}` was reached")
            } else {
                unquoted(text).to_owned()
            }
        };
        match directive {
            Directive::Data(width) => data.values(text, width),
            Directive::Space => data.space(text),
            Directive::AlignToPower => data.align(text, true),
            Directive::AlignToBytes => data.align(text, false),
            Directive::Set | Directive::Equiv => match text.split_once(',') {
                Some((symbol, value)) => {
                    data.assign(symbol.trim(), value, directive == Directive::Equiv)
                }
                None => data.output.error(format!("`{name}` takes a name, a comma and a value")),
            },
            Directive::Global => data.declare_global(text),
            Directive::Section if text.is_empty() => data.section(name),
            Directive::Section => data.section(argument(text).0),
            Directive::PurgeMacro => drop(self.macros.remove(&text.to_ascii_lowercase())),
            Directive::Include => {
                let why = data.output.object.source.why_include_failed(data.output.site.line);
                let why =
                    why.unwrap_or("`.include \"FILE\"` must have a line to itself").to_owned();
                data.output.error(why);
            }
            Directive::Error => data.output.error(message()),
            Directive::Warning => data.output.warn(message()),
            Directive::Ignored => {}
            Directive::If(_) => data.output.error(format!("this `{name}` has no `.endif`")),
            Directive::Repeat(_) => data.output.error(format!("this `{name}` has no `.endr`")),
            Directive::ElseIf | Directive::Else | Directive::EndIf => {
                data.output.error(format!("this `{name}` belongs to no whole `.if`"));
            }
            Directive::EndRepeat => data.output.error("this `.endr` follows no `.rept` or `.irp`"),
            Directive::Macro | Directive::EndMacro | Directive::ExitMacro => {
                data.output.error(format!("this `{name}` is in no macro"));
            }
        }
    }

    fn define(&mut self, header: &str, body: Body) {
        let (name, rest) = header.split_at(name_length(header));
        let key = name.to_ascii_lowercase();
        match parameters(rest) {
            _ if name.is_empty() => self.data.output.error("this `.macro` has no name"),
            _ if self.macros.contains_key(&key) => {
                self.data.output.error(format!("the macro `{name}` is already defined"));
            }
            Ok(parameters) => drop(self.macros.insert(key, Rc::new(Macro { parameters, body }))),
            Err(message) => self.data.output.error(message),
        }
    }

    fn call(&mut self, name: &str, operands: &str, context: Context) -> Result<(), Exit> {
        let found = self.macros.get(name).or_else(|| self.macros.get(&name.to_ascii_lowercase()));
        let Some(called) = found.cloned() else {
            self.report_unknown(name, operands);
            return Ok(());
        };
        self.spend(called.parameters.len() / 8)?;
        let output = &mut self.data.output;
        let number = output.object.origins.calls.len() as u32;
        let arguments = match Arguments::bind(&called.parameters, operands, number) {
            Ok(arguments) => arguments,
            Err(why) => {
                let names: Vec<&str> =
                    called.parameters.iter().map(|it| it.name.as_str()).collect();
                let help =
                    (!names.is_empty()).then(|| format!("its parameters are {}", names.join(", ")));
                output.report(ERROR.report(format!("`{name}` {why}")).maybe_help(help));
                return Ok(());
            }
        };
        if let Some(parameter) = arguments.repeated {
            output.warn(format!("`{parameter}` is given twice, and the later value counts"));
        }
        output.object.origins.calls.push(output.site);
        let inner =
            Context { arguments: Some(&arguments), call: Some(number), depth: context.depth + 1 };
        match self.run(&called.body, inner) {
            Err(Exit::Macro) => Ok(()),
            result => result,
        }
    }

    fn report_unknown(&mut self, name: &str, operands: &str) {
        let finding = if name.is_empty() {
            ERROR.report(format!("expected a command or a label at `{operands}`"))
        } else if name.starts_with('.') {
            ERROR.report(format!("vblank does not know the directive `{name}`"))
        } else {
            let help = self.data.suggest(name, self.macros.keys().map(String::as_str));
            ERROR.report(format!("there is no macro `{name}`")).maybe_help(help)
        };
        self.data.output.report(finding);
    }

    fn repeat(
        &mut self,
        kind: Repeat,
        operands: &str,
        body: &Body,
        context: Context,
    ) -> Result<(), Exit> {
        let inner = Context { arguments: None, depth: context.depth + 1, ..context };
        let result = if kind == Repeat::Count {
            let [count] = self.data.numbers(operands, [0]).unwrap_or_default();
            (0..count).try_for_each(|_| self.run(body, inner))
        } else {
            let (name, rest) = operands.split_at(name_length(operands));
            let parameter = Parameter { name: name.to_owned(), ..Parameter::default() };
            repeated_values(kind, rest).into_iter().try_for_each(|value| {
                let number = self.data.output.object.origins.calls.len() as u32;
                let arguments = Arguments::single(&parameter, value, number);
                self.run(body, Context { arguments: Some(&arguments), ..inner })
            })
        };
        match result {
            Err(Exit::Macro) => Ok(()),
            result => result,
        }
    }

    /// Part of a body, with the running macro's arguments pasted in.
    fn pasted(&mut self, body: &Body, items: Range<usize>, context: Context) -> Result<Body, Exit> {
        let Some(arguments) = context.arguments else {
            return Ok(Body { block: body.block.clone(), items });
        };
        let mut lines = Vec::new();
        for item in &body.block.items[items] {
            let mut text = String::new();
            substitute(
                body.block.whole(item),
                arguments,
                &mut text,
                MAX_STATEMENT_STEPS * BYTES_A_STEP,
            );
            self.spend(4 + text.len() / BYTES_A_STEP)?;
            lines.push((item.line, text));
        }
        Ok(Block::parse(lines.iter().map(|(line, text)| (*line, text.as_str()))).into())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Exit> {
        self.steps += steps;
        let total = self.steps + self.data.symbols.work;
        let (what, limit, exit) = if total > MAX_STEPS {
            ("the script", MAX_STEPS, Exit::Script)
        } else if total - self.steps_before_statement > MAX_STATEMENT_STEPS {
            ("this", MAX_STATEMENT_STEPS, Exit::Statement)
        } else {
            return Ok(());
        };
        self.data.output.error(format!("{what} expands to more than {limit} lines"));
        Err(exit)
    }
}

/// The index after an item, and after its body if it is a macro or a repeat.
fn after(item: &Item, index: usize) -> usize {
    match (item.kind, item.partner) {
        (Kind::Directive(Directive::Macro | Directive::Repeat(_)), Some(end)) => end as usize + 1,
        _ => index + 1,
    }
}

/// Where the body of a macro that lacks its `.endm` probably ends.
fn next_definition(body: &Body, start: usize) -> usize {
    let is_outside = |&index: &usize| {
        let kind = body.block.items[index].kind;
        matches!(
            kind,
            Kind::Directive(Directive::Macro | Directive::Section)
                | Kind::Label { is_global: true }
        )
    };
    (start + 1..body.items.end).find(is_outside).unwrap_or(body.items.end)
}

/// The values for which `.irp` or `.irpc` runs its body. With none, it runs once with an empty one.
fn repeated_values(kind: Repeat, list: &str) -> Vec<&str> {
    let mut values = Vec::new();
    let mut rest = skip_comma(list);
    if kind == Repeat::EachCharacter {
        values.extend(unquoted(rest).matches(|character: char| !character.is_whitespace()));
    } else {
        while !rest.is_empty() {
            let (value, after) = argument(rest);
            values.push(value);
            rest = skip_comma(after);
        }
    }
    if values.is_empty() { vec![""] } else { values }
}
