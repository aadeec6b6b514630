//! Encoding one instruction: the inverse of [`Instruction::arguments`](super::Instruction).

use std::ops::RangeInclusive;

use super::{Kind, Opcode, Operand, Value};

/// An instruction's bytes, and a mask of the bits among them that the game reads.
pub(crate) struct Encoded {
    pub(crate) bytes: Vec<u8>,
    pub(crate) used: Vec<u8>,
}

/// Why an operand cannot hold a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OperandError {
    Outside(RangeInclusive<i64>),
    NeedsVariable,
    NeedsNumber,
    BankZero,
    WrongWay,
    TooFar { distance: i64, most: i64 },
    TooMuchData(usize),
}

/// `values` has one item for each written operand. An error has the index of the one at fault.
pub(crate) fn encode(
    opcode: &Opcode,
    layout: &'static [Operand],
    at: u16,
    values: &[Value],
    data: &[u8],
) -> Result<Encoded, (usize, OperandError)> {
    let fixed = Operand::fixed_length(layout);
    let mut encoded = Encoded { bytes: vec![0; fixed], used: vec![0; fixed] };
    encoded.put(0, 0, 0xFF, opcode.code().into());
    for (index, ((operand, place), &value)) in Operand::places(layout).zip(values).enumerate() {
        encoded.put_operand(operand, place, at, value).map_err(|error| (index, error))?;
    }
    if layout.first().is_some_and(|operand| operand.kind == Kind::Size) {
        let size = u8::try_from(fixed + data.len())
            .map_err(|_| (values.len() - 1, OperandError::TooMuchData(255 - fixed)))?;
        encoded.put(1, 0, 0xFF, size.into());
        encoded.bytes.extend(data);
        encoded.used.resize(size.into(), 0xFF);
    }
    Ok(encoded)
}

impl Encoded {
    fn put(&mut self, place: usize, shift: u8, mask: u32, value: i64) {
        let pairs = ((value as u32 & mask) << shift)
            .to_le_bytes()
            .into_iter()
            .zip((mask << shift).to_le_bytes());
        for ((byte, used), (bits, mask)) in
            self.bytes.iter_mut().zip(&mut self.used).skip(place).zip(pairs)
        {
            *byte |= bits;
            *used |= mask;
        }
    }

    fn put_operand(
        &mut self,
        operand: &Operand,
        place: usize,
        at: u16,
        value: Value,
    ) -> Result<(), OperandError> {
        let kind = operand.kind;
        let (shift, mask) = match kind {
            Kind::Slot => (0, 31),
            Kind::Priority => (5, 7),
            Kind::Bank => (0, 15),
            _ => (0, ((1u64 << (8 * kind.width())) - 1) as u32),
        };
        let range = if kind == Kind::Signed {
            i16::MIN.into()..=i16::MAX.into()
        } else {
            0..=i64::from(mask)
        };
        let mut bank = 0;
        match value {
            Value::Variable(_) if operand.nibble == 0 || kind == Kind::Bank => {
                return Err(OperandError::NeedsNumber);
            }
            Value::Variable(variable) if variable.bank == 0 && !kind.is_target() => {
                return Err(OperandError::BankZero);
            }
            Value::Variable(variable) => {
                bank = variable.bank.into();
                self.put(place, 0, 0xFF, variable.address.into());
            }
            Value::Number(_) if kind.is_target() => return Err(OperandError::NeedsVariable),
            Value::Number(number) if !range.contains(&number) => {
                return Err(OperandError::Outside(range));
            }
            Value::Number(number) if kind == Kind::Bank => bank = number,
            Value::Number(number) => self.put(place, shift, mask, number),
            Value::Jump(target) => {
                let ahead = i64::from(target) - i64::from(at);
                match if matches!(kind, Kind::Back | Kind::FarBack) {
                    -ahead
                } else {
                    ahead - place as i64
                } {
                    ..0 => return Err(OperandError::WrongWay),
                    distance if !range.contains(&distance) => {
                        return Err(OperandError::TooFar { distance, most: mask.into() });
                    }
                    distance => self.put(place, 0, mask, distance),
                }
            }
        }
        if let Some((byte, shift)) = operand.nibble_place() {
            self.put(byte, shift, 15, bank);
        }
        Ok(())
    }
}
