//! Assembles a routine's section into bytes.

use std::collections::HashMap;
use std::ops::Range;

use vblank_core::{Diagnostic, suggest};

use super::keywords::{KEYWORDS, Kind};
use super::names::{NameId, Owner};
use super::operands::{self, syntax};
use super::outline::Section;
use super::symbols::Symbols;
use super::token::{Token, parse_number};
use crate::definitions::{Routine, Statement};
use crate::format::{
    END, HEADER_BYTES, MAX_ROUTINE_BYTES, OPCODES, Op, Opcode, Shape, instructions,
};
use crate::limits;
use crate::rom::is_routine_address;
use crate::rules::{ROUTINE_TOO_LONG, UNDEFINED};

pub(super) const ANCHORS: [&str; 5] = ["feet", "center", "top", "above", "field"];
const HEADER_KEYS: [&str; 5] = ["shape", "period", "plays", "anchor", "bank"];
/// For each of those keys, its byte of the header and its bits there.
const HEADER_BITS: [(usize, u8); 5] = [(0, 0xFF), (1, 0xF0), (1, 0x0F), (2, 0xE0), (2, 0x1F)];
const PAD: u8 = 0x8F;
/// A routine's slot in a ROM cannot be longer than its bank, whatever is kept after its end.
const MAX_SLOT_BYTES: usize = 0x1_0000;

struct Assembler<'a> {
    symbols: &'a Symbols<'a>,
    routine: Routine,
    /// All of the routine in its text.
    scope: Range<usize>,
    labels: HashMap<String, (usize, NameId)>,
    /// The bits of the header that the text has given.
    given: [u8; 3],
    /// Each is settled by the header or else by the first frame that is shown by name.
    bank: Option<u8>,
    shape: Option<u8>,
    /// Where the bodies of the last `loop` and `frame_loop` start.
    loop_bodies: [Option<usize>; 2],
    /// It said `no_end`.
    open_ended: bool,
}

/// What a routine's section holds.
pub(super) enum Assembled {
    Whole(Routine),
    /// No body, and the bits of a header that are set in `given`.
    Header {
        bytes: [u8; 3],
        given: [u8; 3],
    },
    /// Its mistakes have been added to the others.
    Failed,
}

/// `head` is what follows the routine's name and numbers: keys, and then perhaps hex.
pub(super) fn assemble(
    section: &Section,
    head: &[Token],
    symbols: &Symbols,
    may_lack_body: bool,
    mistakes: &mut Vec<Diagnostic>,
) -> Assembled {
    let (keys, hex) = head
        .split_at(head.iter().position(|word| word.raw_bytes().is_some()).unwrap_or(head.len()));
    let lines = || [hex].into_iter().chain(section.body.iter().map(Vec::as_slice));
    let raw_header =
        keys.is_empty() && lines().flatten().next().is_some_and(|word| word.raw_bytes().is_some());
    let mut assembler = Assembler {
        symbols,
        routine: Routine::default(),
        scope: section.keyword.through(section.body.iter().flatten().last()).span(),
        labels: HashMap::new(),
        given: [if raw_header { 0xFF } else { 0 }; 3],
        bank: None,
        shape: None,
        loop_bodies: [None; 2],
        open_ended: false,
    };
    let before = mistakes.len();
    mistakes.extend(pasted_address(lines(), keys.is_empty()));
    if !raw_header {
        assembler.routine.bytes = vec![0; HEADER_BYTES.into()];
        mistakes.extend(keys.iter().filter_map(|key| assembler.header_key(key).err()));
    }
    for line in lines() {
        mistakes.extend(assembler.line(line).err());
        if mistakes.len() >= limits::MISTAKES {
            break;
        }
    }
    if mistakes.len() > before {
        return Assembled::Failed;
    }
    if let Some(bytes) = assembler.lone_header().filter(|_| may_lack_body) {
        return Assembled::Header { bytes, given: assembler.given };
    }
    mistakes.extend(assembler.finish(section, raw_header).err());
    if mistakes.len() > before { Assembled::Failed } else { Assembled::Whole(assembler.routine) }
}

/// A hex editor or a guide puts an address before each line, which would pass for bytes or a label.
fn pasted_address<'a>(
    lines: impl Iterator<Item = &'a [Token<'a>]>,
    lacks_header: bool,
) -> Option<Diagnostic> {
    let mut lines = lines.filter(|line| !line.is_empty()).enumerate();
    let (_, line) = lines.find(|&(number, line)| {
        let [first, second, ..] = line else { return false };
        let Some(address) = first.as_address().filter(|_| second.is_bare_hex()) else {
            return false;
        };
        // A later label does no harm, but the first would keep the header from being read as one.
        if first.word.ends_with(':') {
            number == 0 && lacks_header
        } else {
            is_routine_address(address)
        }
    })?;
    let error = line[0].error(format!("`{}` looks like an address", line[0].word));
    Some(error.with_help("paste only the bytes; if it is bytes, put spaces between them"))
}

impl Assembler<'_> {
    fn header_key(&mut self, token: &Token) -> Result<(), Diagnostic> {
        for (key, (byte, bits)) in HEADER_KEYS.iter().zip(HEADER_BITS) {
            self.given[byte] |= if token.has_key(key) { bits } else { 0 };
        }
        let header = &mut self.routine.bytes;
        let less_one = || token.number_in(1..=16).map(|count| count as u8 - 1);
        match token.key.map(str::to_lowercase).as_deref() {
            Some("shape") => self.shape = Some(self.symbols.shape_byte(token)?),
            Some("period") => header[1] = header[1] & 0x0F | less_one()? << 4,
            Some("plays") => header[1] = header[1] & 0xF0 | less_one()?,
            Some("anchor") if token.is_number() => header[2] = token.byte_up_to(7)? << 5,
            Some("anchor") => {
                let word = token.word.to_lowercase().replace("centre", "center");
                let anchor = ANCHORS.iter().position(|&anchor| anchor == word);
                let wanted = || token.unexpected(&format!("one of `{}`", ANCHORS.join("`, `")));
                header[2] = (anchor.ok_or_else(wanted)? as u8) << 5;
            }
            Some("bank") => self.bank = Some(token.byte_up_to(31)?),
            _ => {
                let help = suggest::did_you_mean(token.key.unwrap_or(token.word), HEADER_KEYS);
                let wanted = format!("one of `{}=`", HEADER_KEYS.join("=`, `"));
                return Err(token.unexpected(&wanted).maybe_help(help));
            }
        }
        Ok(())
    }

    /// The header, if nothing follows it.
    fn lone_header(&self) -> Option<[u8; 3]> {
        let [shape, timing, anchor] = self.routine.bytes[..].try_into().ok()?;
        let has_no_end = self.open_ended || self.routine.runs_into.is_some();
        (!has_no_end)
            .then(|| [self.shape.unwrap_or(shape), timing, anchor | self.bank.unwrap_or(0)])
    }

    fn line(&mut self, mut tokens: &[Token]) -> Result<(), Diagnostic> {
        while let Some((first, rest)) = tokens.split_first() {
            tokens = rest;
            if let Some(label) = first.word.strip_suffix(':').filter(|_| first.key.is_none()) {
                let id =
                    self.symbols.log.define(Owner::Label(self.scope.clone()), first.span_of(label));
                self.labels.insert(label.to_lowercase(), (self.routine.bytes.len(), id));
            } else if let Some(bytes) = first.raw_bytes() {
                self.emit(&bytes, first, None)?;
            } else {
                return self.statement(first, rest);
            }
        }
        Ok(())
    }

    fn statement(&mut self, first: &Token, rest: &[Token]) -> Result<(), Diagnostic> {
        let header_bytes = self.routine.bytes.len();
        if header_bytes < HEADER_BYTES.into() && !first.is("no_end") && !first.is("runs_into") {
            let error = first.error(format!(
                "the hex that opens a routine is its header of 3 bytes, and this has {header_bytes}"
            ));
            return Err(error.with_help(
                "give all three, or put a key such as `period=1` first; a second routine number \
                 needs its `$`",
            ));
        }
        match rest {
            [] if first.is("show") => Err(first.error("`show` needs a frame")),
            frames if first.is("show") => frames.iter().try_for_each(|frame| self.show(frame)),
            bytes if first.is("keep") => bytes.iter().try_for_each(|token| {
                let bytes = token.raw_bytes().ok_or_else(|| token.unexpected("a byte in hex"))?;
                self.emit(&bytes, token, None)
            }),
            [] if first.is("no_end") => {
                self.open_ended = true;
                Ok(())
            }
            [next] if first.is("runs_into") => {
                self.routine.runs_into = Some(self.symbols.number(Kind::Routine, next)?);
                Ok(())
            }
            _ if first.is("runs_into") => Err(first.error("`runs_into` needs one routine")),
            _ => self.command(first, rest),
        }
    }

    /// Takes a frame byte, or `name`, `name+2` or `name*`.
    fn show(&mut self, token: &Token) -> Result<(), Diagnostic> {
        if token.is_number() {
            let byte = token.byte_up_to(0x7F)?;
            return self.emit(&[byte], token, None);
        }
        let (name, ahead) = token.word.split_once('+').unwrap_or((token.word, "0"));
        let (name, all) = name.strip_suffix('*').map_or((name, false), |name| (name, true));
        let frames = self.symbols.find(Kind::Frame, name, token)?;
        let ahead = parse_number(ahead).filter(|&ahead| ahead < frames.count).ok_or_else(|| {
            token.report(
                UNDEFINED,
                format!("the frames of `{name}` go up to `{name}+{}`", frames.count - 1),
            )
        })?;
        if self.shape.is_none() {
            self.shape = Some(self.symbols.shape_number(frames.shape, token)?);
        }
        for ahead in ahead..if all { frames.count } else { ahead + 1 } {
            let (bank, byte) =
                (((frames.number + ahead) / 128) as u8, ((frames.number + ahead) % 128) as u8);
            let own = *self.bank.get_or_insert(bank);
            if own != bank {
                return Err(token
                    .error(format!(
                        "this frame is in bank {bank}, and the routine shows bank {own}"
                    ))
                    .with_help(
                        "a bank is 128 frames; number the frames so that a routine's lie in one",
                    ));
            }
            let plus = if ahead == 0 { String::new() } else { format!("+{ahead}") };
            self.emit(&[byte], token, Some(format!("show {name}{plus}")))?;
        }
        Ok(())
    }

    fn command(&mut self, mnemonic: &Token, mut rest: &[Token]) -> Result<(), Diagnostic> {
        let opcode =
            Opcode::named(mnemonic.word).filter(|_| mnemonic.key.is_none()).ok_or_else(|| {
                let known = OPCODES
                    .iter()
                    .map(|opcode| opcode.mnemonic)
                    .chain(KEYWORDS.iter().map(|&(word, _)| word));
                let in_header = HEADER_KEYS.iter().any(|key| mnemonic.has_key(key));
                let help = in_header.then(|| "it belongs on the `routine` line".to_owned());
                mnemonic
                    .error(format!("there is no command `{}`", mnemonic.text()))
                    .maybe_help(help.or_else(|| suggest::did_you_mean(mnemonic.word, known)))
            })?;
        let whole = mnemonic.through(rest.last());
        let usage = || format!("write `{}`", syntax(opcode));
        let mut bytes = opcode.code.to_be_bytes()[usize::from(opcode.code <= 0xFF)..].to_vec();
        for &operand in opcode.operands {
            let missing = || {
                whole.error(format!("`{}` lacks an operand", opcode.mnemonic)).with_help(usage())
            };
            let value = operands::read(operand, &mut rest, self.symbols).ok_or_else(missing)??;
            bytes.extend(&value.to_le_bytes()[..operand.bytes()]);
        }
        match (rest, opcode.op) {
            ([], _) => {}
            ([label], Op::Next) => self.close_loop(0, label)?,
            ([label], Op::NextFrame) => self.close_loop(1, label)?,
            ([label], _) if opcode.replays > 0 => self.replay_from(label, opcode)?,
            ([.., extra], _) => {
                return Err(extra.unexpected("the end of the line").with_help(usage()));
            }
        }
        self.emit(&bytes, &whole, Some(whole.text().to_owned()))?;
        match opcode.op {
            Op::Loop => self.loop_bodies[0] = Some(self.routine.bytes.len()),
            Op::FrameLoop => self.loop_bodies[1] = Some(self.routine.bytes.len()),
            _ => {}
        }
        Ok(())
    }

    fn label(&self, label: &Token) -> Result<usize, Diagnostic> {
        let found = self.labels.get(&label.word.to_lowercase()).map(|&(offset, id)| {
            self.symbols.log.add_use(id, label.span_of(label.word));
            offset
        });
        found.ok_or_else(|| {
            label
                .report(UNDEFINED, format!("there is no label `{}:` above this line", label.word))
                .maybe_help(suggest::did_you_mean(label.word, self.labels.keys()))
        })
    }

    fn close_loop(&self, kind: usize, label: &Token) -> Result<(), Diagnostic> {
        if Some(self.label(label)?) == self.loop_bodies[kind] {
            return Ok(());
        }
        let opener = ["loop", "frame_loop"][kind];
        Err(label.error(format!(
            "this goes back to just after the last `{opener}`, and `{}:` is not there",
            label.word
        )))
    }

    /// The game goes back a fixed distance, so a shorter stretch is padded out to it.
    fn replay_from(&mut self, label: &Token, opcode: &Opcode) -> Result<(), Diagnostic> {
        let (stretch, replays) = (self.routine.bytes.len() - self.label(label)?, opcode.replays);
        let short = usize::from(replays).checked_sub(stretch).ok_or_else(|| {
            let (mnemonic, name) = (opcode.mnemonic, label.word);
            label.error(format!(
                "`{name}:` is {stretch} bytes back, and `{mnemonic}` goes back only {replays}"
            ))
        })?;
        self.emit(&vec![PAD; short], label, None)
    }

    fn emit(&mut self, bytes: &[u8], at: &Token, words: Option<String>) -> Result<(), Diagnostic> {
        let offset = self.routine.bytes.len();
        if offset + bytes.len()
            > if words.is_some() { 4 * MAX_ROUTINE_BYTES } else { MAX_SLOT_BYTES }
        {
            return Err(at.report(
                ROUTINE_TOO_LONG,
                format!("the routine is far longer than {MAX_ROUTINE_BYTES} bytes"),
            ));
        }
        if offset <= MAX_ROUTINE_BYTES {
            self.routine.statements.push(Statement { offset, location: at.location(), words });
        }
        self.routine.bytes.extend(bytes);
        Ok(())
    }

    fn finish(&mut self, section: &Section, raw_header: bool) -> Result<(), Diagnostic> {
        let (bytes, title) =
            (&mut self.routine.bytes, section.keyword.through(section.head.last()));
        if !raw_header {
            let one_cell = Shape { width: 1, height: 1 };
            bytes[0] =
                self.shape.map_or_else(|| self.symbols.shape_number(one_cell, &title), Ok)?;
            bytes[2] |= self.bank.unwrap_or(0);
        }
        if self.open_ended
            || self.routine.runs_into.is_some()
            || instructions(bytes).any(|step| step.op() == Some(Op::End))
        {
            return Ok(());
        }
        let whole = instructions(bytes).last().map_or(HEADER_BYTES.into(), |last| last.end());
        if whole != bytes.len() {
            let last = section.body.last().and_then(|line| line.last()).unwrap_or(&title);
            let part = if whole > bytes.len() { "its header of three bytes" } else { "a command" };
            return Err(last.error(format!("the routine stops in the middle of {part}")));
        }
        self.emit(&[END], &title, None)
    }
}
