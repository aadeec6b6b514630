//! An instruction's operands, from words to bytes.

use std::ops::Range;

use vblank_core::suggest;

use super::words::{Result, SyntaxError, Word, Words};
use crate::opcode::{self, Kind, Op, Opcode, Operand, OperandError, Value};
use crate::text::notation;
use vblank_core::number;

/// What the rest of the text defines.
pub(super) trait Names<'a> {
    fn entity(&self, word: Word) -> Result<usize>;
    fn target(&self, word: Word) -> Result<i32>;
    fn text(&mut self, word: Word<'a>) -> Result<usize>;
}

/// An instruction whose length is known, though its names are not looked up yet.
#[derive(Clone)]
pub(super) struct Statement<'a> {
    pub(super) opcode: &'static Opcode,
    pub(super) mnemonic: Word<'a>,
    layout: &'static [Operand],
    operands: Vec<Word<'a>>,
    data: Vec<u8>,
    spare: Option<Word<'a>>,
    end: usize,
}

impl<'a> Statement<'a> {
    pub(super) fn read(
        opcode: &'static Opcode,
        mnemonic: Word<'a>,
        words: &mut Words<'a>,
    ) -> Result<Self> {
        let mut operands = Vec::new();
        let mut layout = opcode.layout(None);
        let usage = |layout| {
            let mut names: Vec<&str> =
                Operand::places(layout).map(|(operand, _)| operand.name).collect();
            notation::swap_test(&mut names, has_test(layout));
            let takes = if names.is_empty() { "no operands".to_owned() } else { names.join(", ") };
            format!("{} takes {takes}", opcode.mnemonic())
        };
        while let Some((operand, _)) = Operand::places(layout).nth(operands.len()) {
            if operand.name == "else" {
                words.skip("else");
            }
            let word = words.next()?.ok_or_else(|| {
                mnemonic
                    .error(format_args!("{} has too few operands", opcode.mnemonic()))
                    .help(usage(layout))
            })?;
            if opcode.op == Op::Special && operands.is_empty() {
                layout = opcode.layout(Some(form(opcode, word)?));
            }
            operands.push(word);
        }
        notation::swap_test(&mut operands, has_test(layout));
        let has_data = layout.last().is_some_and(|operand| operand.kind == Kind::Data);
        let data =
            operands.last().filter(|_| has_data).map_or(Ok(Vec::new()), |word| word.hex())?;
        let spare = words.skip("spare").then(|| words.expect("bytes in quotes")).transpose()?;
        words.end().map_err(|error| error.help(usage(layout)))?;
        Ok(Self { opcode, mnemonic, layout, operands, data, spare, end: words.position() })
    }

    pub(super) fn len(&self) -> usize {
        Operand::fixed_length(self.layout) + self.data.len()
    }

    /// The place that it jumps to, as it is written.
    pub(super) fn target(&self) -> Option<Word<'a>> {
        let is_jump = self.layout.last().is_some_and(|operand| operand.kind.is_jump());
        self.operands.last().copied().filter(|_| is_jump)
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.mnemonic.start..self.end
    }

    pub(super) fn encode(&self, at: u16, names: &mut impl Names<'a>) -> Result<Vec<u8>> {
        let operands = Operand::places(self.layout).zip(&self.operands);
        let values = operands
            .map(|((operand, _), &word)| self.value(operand.kind, word, names))
            .collect::<Result<Vec<_>>>()?;
        let mut encoded = opcode::encode(self.opcode, self.layout, at, &values, &self.data)
            .map_err(|(index, error)| self.refuse(index, error))?;
        if let Some(word) = self.spare {
            let spare = word.hex()?;
            if spare.len() != encoded.used.len()
                || spare.iter().zip(&encoded.used).any(|(spare, used)| spare & used != 0)
            {
                let help = "the game ignores spare bits, so they can be deleted".to_owned();
                return Err(word
                    .error("these spare bits do not fit around the operands")
                    .help(help));
            }
            encoded.bytes.iter_mut().zip(spare).for_each(|(byte, spare)| *byte |= spare);
        }
        Ok(encoded.bytes)
    }

    fn value(&self, kind: Kind, word: Word<'a>, names: &mut impl Names<'a>) -> Result<Value> {
        Ok(Value::Number(match (kind, number::parse::<i64>(word.text)) {
            _ if kind.is_jump() => {
                return names.target(word).map(Value::Jump);
            }
            // A signed word may be given by its bits.
            (Kind::Signed, Some(bits @ 0x8000..=0xFFFF))
                if number::without_hex_prefix(word.text).is_some() =>
            {
                (bits as i16).into()
            }
            (_, Some(number)) => number,
            (Kind::Data, _) => 0,
            (Kind::Entity, _) => names.entity(word)? as i64,
            (Kind::Text, _) => names.text(word)? as i64,
            (Kind::Form, _) => form(self.opcode, word)?.into(),
            (Kind::Slot, _) => {
                notation::parse_slot(word.text).ok_or_else(|| not_a_slot(word))?.into()
            }
            (Kind::Keys, _) => notation::parse_keys(word.text)
                .ok_or_else(|| word.is_not("keys, such as ok|cancel"))?,
            (Kind::Compare, _) => {
                let test = notation::TESTS.iter().position(|test| word.is(test));
                test.ok_or_else(|| {
                    word.is_not("a test")
                        .help(format!("the tests are {}", notation::TESTS.join(" ")))
                })? as i64
            }
            _ => {
                return word.text.parse().map(Value::Variable).map_err(|cause| {
                    word.is_not("a number or a variable").help(cause.to_string())
                });
            }
        }))
    }

    fn refuse(&self, index: usize, error: OperandError) -> SyntaxError {
        let (word, mnemonic) = (self.operands[index], self.opcode.mnemonic());
        let name = Operand::places(self.layout).nth(index).map_or("", |(operand, _)| operand.name);
        let operand = |must| word.error(format_args!("`{name}` of {mnemonic} must be {must}"));
        match error {
            OperandError::Outside(range) => {
                operand(format!("from {} to {}", range.start(), range.end()))
            }
            OperandError::NeedsVariable => operand("a variable, such as var[5][0]".to_owned()),
            OperandError::NeedsNumber => operand("a number: it cannot be a variable".to_owned()),
            OperandError::BankZero => {
                operand("in another bank than 0, which means a plain number".to_owned())
            }
            OperandError::TooMuchData(most) => operand(format!("at most {most} bytes")),
            OperandError::WrongWay => word
                .error(format_args!("{mnemonic} cannot jump that way"))
                .help("JMPB and JMPBL jump back, and all others forward".to_owned()),
            OperandError::TooFar { distance, most } => {
                let longer = Opcode::named(&format!("{mnemonic}L"))
                    .map(|longer| format!("use {}", longer.mnemonic()));
                word.error(format_args!(
                    "`{word}` is {distance} bytes away, and {mnemonic} reaches {most}"
                ))
                .help(longer)
            }
        }
    }
}

pub(super) fn not_a_slot(word: Word) -> SyntaxError {
    let names: Vec<&str> = notation::slot_names().map(|(name, _)| name).collect();
    let help = suggest::did_you_mean(word.text, &names)
        .unwrap_or_else(|| format!("a slot is 0 to 31, or one of {}", names.join(", ")));
    word.is_not("a slot").help(help)
}

fn has_test(layout: &[Operand]) -> bool {
    layout.iter().any(|operand| operand.kind == Kind::Compare)
}

fn form(opcode: &Opcode, word: Word) -> Result<u8> {
    let named = opcode.forms().iter().find(|form| word.is(form.name)).map(|form| form.code);
    named.or_else(|| number::parse::<i64>(word.text)?.try_into().ok()).ok_or_else(|| {
        let names: Vec<&str> = opcode.forms().iter().map(|form| form.name).collect();
        word.is_not(format_args!("a form of {}", opcode.mnemonic()))
            .help(format!("the forms are {}", names.join(", ")))
    })
}
