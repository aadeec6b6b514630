//! Effect texts: reading them into definitions, and writing a ROM's effects as such texts.

mod body;
mod help;
mod keywords;
mod listing;
mod names;
mod numbering;
mod operands;
mod outline;
mod sections;
mod sheet;
mod standalone;
mod symbols;
mod token;
mod values;
mod write;

pub(crate) use help::help;
pub(crate) use keywords::{KEYWORDS, Kind};
pub(crate) use listing::{meaning, statement};
pub(crate) use names::{Name, Owner};
pub(crate) use operands::is_operand_word;
pub use operands::syntax;
pub(crate) use outline::Outline;
pub(crate) use sections::{RowsAndSheets, Target, names_in, read_into};
pub(crate) use sheet::{NumberedSheet, SheetFile, to_png};
pub(crate) use standalone::read_alone;
pub(crate) use token::{is_value, parse_number};
pub(crate) use write::Writer;
