//! From a text's sections to definitions.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use vblank_core::{Diagnostic, Rgb555};
use vblank_files::Text;

use super::body::{self, Assembled};
use super::keywords::Kind;
use super::names::Name;
use super::numbering::{self, Title};
use super::outline::{Outline, Section};
use super::symbols::{Symbol, Symbols};
use super::token::Token;
use super::values;
use crate::definitions::{Defined, Definitions, Frame, Routine, RowFields, define};
use crate::format::{HEADER_BYTES, Row, SHAPES, Shape};
use crate::limits;
use crate::program::Program;
use crate::rom::Rom;
use crate::rules::UNDEFINED;

/// What a text is read for.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// To stand alone. Sections without a number follow the one before.
    Alone,
    /// To edit this ROM, whose program this is. Every section says which number it replaces.
    Rom(&'a Rom, &'a Program),
}

impl<'a> Target<'a> {
    fn base(self) -> Option<&'a Program> {
        if let Self::Rom(_, program) = self { Some(program) } else { None }
    }
}

/// A text's rows, and the sheets that they name. What a sheet means depends on the palettes of
/// every text, so these are left for the caller to define.
#[derive(Default)]
pub(crate) struct RowsAndSheets {
    pub rows: Vec<(u16, Defined<RowFields>)>,
    pub sheets: BTreeMap<u16, Defined<PathBuf>>,
}

/// A section with its numbers settled.
struct Declared<'a> {
    section: &'a Section<'a>,
    title: Title<'a>,
    frames: Vec<(Frame, Token<'a>)>,
}

impl<'a> Declared<'a> {
    fn defined<T>(&self, value: T) -> Defined<T> {
        let first_line = self.section.keyword.through(self.section.head.last());
        let name = self.title.name.map(|name| name.word.to_owned());
        Defined { name, location: first_line.location(), value }
    }

    /// Everything after its name and numbers.
    fn content(&self) -> Vec<Token<'a>> {
        self.title.rest.iter().chain(self.section.body.iter().flatten()).copied().collect()
    }
}

struct Reader<'a> {
    outline: &'a Outline<'a>,
    target: Target<'a>,
    symbols: Symbols<'a>,
    all: &'a mut Definitions,
    own: RowsAndSheets,
    mistakes: Vec<Diagnostic>,
}

/// Adds a text's routines, frames and palettes to `all`.
pub(crate) fn read_into(
    all: &mut Definitions,
    outline: &Outline,
    target: Target,
) -> Result<RowsAndSheets, Vec<Diagnostic>> {
    let mut reader = Reader::new(all, outline, target);
    let declared = reader.declare_all();
    // A section that could not be declared would make every use of its name a mistake too.
    if !reader.mistakes.is_empty() {
        return Err(reader.mistakes);
    }
    for section in &declared {
        let result = reader.add(section);
        reader.mistakes.extend(result.err());
        if reader.mistakes.len() >= limits::MISTAKES {
            break;
        }
    }
    if reader.mistakes.is_empty() { Ok(reader.own) } else { Err(reader.mistakes) }
}

/// Every name that a text defines, with its uses, whatever mistakes there are.
pub(crate) fn names_in(text: &Text) -> Vec<Name> {
    let (outline, mut all) = (Outline::of(text), Definitions::default());
    let mut reader = Reader::new(&mut all, &outline, Target::Alone);
    for section in reader.declare_all() {
        reader.mistakes.clear();
        _ = reader.add(&section);
    }
    // An effect that stands alone with no `routine=` has the routine of its own name.
    let implicit = reader
        .own
        .rows
        .iter()
        .filter(|(_, row)| row.value.routine.is_none() && outline.origin().is_none());
    let id = |kind, row: &Defined<RowFields>| reader.symbols.id(kind, row.name.as_deref()?);
    let tied: Vec<_> =
        implicit.filter_map(|(_, row)| id(Kind::Routine, row).zip(id(Kind::Effect, row))).collect();
    reader.symbols.log.finish(&tied)
}

impl<'a> Reader<'a> {
    fn new(all: &'a mut Definitions, outline: &'a Outline<'a>, target: Target<'a>) -> Self {
        let symbols = Symbols::new(target.base().map_or(&SHAPES, |base| &base.tables.shapes));
        Self {
            outline,
            target,
            symbols,
            all,
            own: RowsAndSheets::default(),
            mistakes: outline.mistakes.clone(),
        }
    }

    fn declare_all(&mut self) -> Vec<Declared<'a>> {
        // Row 0 cannot be chained to, so effects start at 1.
        let mut next = HashMap::from([(Kind::Effect, 1)]);
        let mut declared = Vec::new();
        for section in &self.outline.sections {
            match self.declare(section, next.entry(section.kind).or_insert(0)) {
                _ if self.mistakes.len() >= limits::MISTAKES => break,
                Ok(section) => declared.push(section),
                Err(mistake) => self.mistakes.push(mistake),
            }
        }
        declared
    }

    fn declare(
        &mut self,
        section: &'a Section<'a>,
        next: &mut u16,
    ) -> Result<Declared<'a>, Diagnostic> {
        let (kind, keyword, edits_rom) =
            (section.kind, section.keyword, self.target.base().is_some());
        let title = numbering::title(section, edits_rom)?;
        let mut declared = Declared { section, title, frames: Vec::new() };
        let Title { name, ref numbers, .. } = declared.title;
        match kind {
            Kind::Rom => return Ok(declared),
            Kind::Sheet if edits_rom && (name.is_none() || !numbers.is_empty()) => {
                let error = keyword.error("in an edit of a ROM, a sheet has a name and no number");
                return Err(error.with_help(self.help_in_edit(
                    "write `sheet art \"FILE\"`, and give an effect `graphics=art`",
                )));
            }
            Kind::Sheet => {}
            _ if edits_rom && numbers.is_empty() => {
                let noun = kind.keyword();
                let error = keyword.error(format!(
                    "in an edit of a ROM, each `{noun}` needs the number that it replaces"
                ));
                return Err(error.with_help(self.help_in_edit(&format!("write `{noun} $1A`"))));
            }
            // Its name is still declared, so that an editor finds its uses.
            Kind::Frame => match values::frames(keyword, &declared.content()) {
                Ok(frames) => declared.frames = frames,
                Err(mistake) => self.mistakes.push(mistake),
            },
            _ => {}
        }
        let numbers = &mut declared.title.numbers;
        let (number, count) =
            (numbers.first().copied().unwrap_or(*next), declared.frames.len().max(1) as u16);
        *next = number + count;
        if *next - 1 > kind.highest() && number != Row::SPARE {
            return Err(keyword.error(format!(
                "the numbers for `{}` end at {}",
                kind.keyword(),
                kind.highest()
            )));
        }
        numbers.push(number);
        numbers.sort_unstable();
        numbers.dedup();
        // A quoted name of a ROM's row is only a label, and the game uses some twice.
        if let Some(written) = name.filter(|name| !(edits_rom && name.quoted)) {
            let shape =
                declared.frames.first().map_or_else(Shape::default, |(frame, _)| frame.shape);
            self.symbols.declare(kind, Symbol { number, count, shape, written })?;
        }
        Ok(declared)
    }

    /// A text with no `rom` line may not be meant as an edit at all.
    fn help_in_edit(&self, help: &str) -> String {
        match self.outline.origin() {
            Some(_) => help.to_owned(),
            None => format!(
                "{help}; or, to put a spell that stands alone into a ROM, give `asm` a `--row`"
            ),
        }
    }

    fn add(&mut self, declared: &Declared) -> Result<(), Diagnostic> {
        let Section { kind, keyword, .. } = *declared.section;
        let (number, base) =
            (declared.title.numbers.first().copied().unwrap_or(0), self.target.base());
        match kind {
            Kind::Rom => self.outline.read_origin(keyword, &declared.content()).map(drop),
            Kind::Sheet => {
                let file = self.outline.beside(&values::file_name(keyword, &declared.content())?);
                define(&mut self.own.sheets, "sheet", number, declared.defined(file), |_| false)
            }
            Kind::Effect => {
                let mut row = values::row(keyword, &declared.content(), &self.symbols)?;
                row.has_quoted_label =
                    base.is_some() && declared.title.name.is_some_and(|name| name.quoted);
                self.own.rows.push((number, declared.defined(row)));
                Ok(())
            }
            Kind::Palette => {
                let colors = values::colors(keyword, &declared.content())?;
                self.add_palette(number, declared.defined(colors))
            }
            Kind::MaskPalette => {
                let colors = values::colors(keyword, &declared.content())?;
                self.all.define_mask_palette(number, declared.defined(colors), base)
            }
            Kind::Frame => {
                (number..).zip(&declared.frames).try_for_each(|(own, (frame, first_cell))| {
                    let mut frame = declared.defined(frame.clone());
                    if own != number {
                        frame.location = first_cell.location();
                    }
                    self.all.define_frame(own, frame, base)
                })
            }
            Kind::Routine => self.add_routine(declared),
        }
    }

    /// A ROM's palettes have eight colours, so sixteen are this one and the next.
    fn add_palette(
        &mut self,
        number: u16,
        mut palette: Defined<Vec<Rgb555>>,
    ) -> Result<(), Diagnostic> {
        let base = self.target.base();
        if base.is_some() && palette.value.len() == 16 {
            if number == Kind::Palette.highest() {
                return Err(UNDEFINED
                    .report("the last palette has room for only 8 colours")
                    .at(palette.location));
            }
            let value = palette.value.split_off(8);
            let second = Defined { name: None, location: palette.location.clone(), value };
            self.all.define_palette(number + 1, second, base)?;
        }
        self.all.define_palette(number, palette, base)
    }

    fn add_routine(&mut self, declared: &Declared) -> Result<(), Diagnostic> {
        let Title { numbers, rest, .. } = &declared.title;
        let may_lack_body = self.target.base().is_some();
        let assembled = body::assemble(
            declared.section,
            rest,
            &self.symbols,
            may_lack_body,
            &mut self.mistakes,
        );
        let routines = match (assembled, self.target) {
            (Assembled::Whole(routine), _) => vec![Routine { numbers: numbers.clone(), ..routine }],
            (Assembled::Header { bytes, given }, Target::Rom(rom, _)) => {
                let mut routines = bodies_in(rom, declared)?;
                for routine in &mut routines {
                    for ((old, new), given) in routine.bytes.iter_mut().zip(bytes).zip(given) {
                        *old = *old & !given | new & given;
                    }
                }
                routines
            }
            _ => Vec::new(),
        };
        routines.into_iter().try_for_each(|routine| {
            self.all.define_routine(&declared.defined(Arc::new(routine)), self.target.base())
        })
    }
}

/// The routines that a section names, as the ROM has them: one for each body.
fn bodies_in(rom: &Rom, declared: &Declared) -> Result<Vec<Routine>, Diagnostic> {
    let (wanted, mut blocks) = (&declared.title.numbers, rom.blocks()?);
    blocks.iter_mut().for_each(|block| block.numbers.retain(|number| wanted.contains(number)));
    blocks.retain(|block| !block.numbers.is_empty() && block.bytes.len() >= HEADER_BYTES.into());
    if let Some(missing) =
        wanted.iter().find(|number| blocks.iter().all(|it| !it.numbers.contains(number)))
    {
        let message =
            format!("this has no body, and the ROM has no routine ${missing:02X} to keep one from");
        return Err(declared.section.keyword.report(UNDEFINED, message));
    }
    let routines = blocks.into_iter().map(|block| Routine {
        numbers: block.numbers,
        bytes: block.bytes,
        runs_into: block.runs_into,
        statements: Vec::new(),
    });
    Ok(routines.collect())
}
