//! Cells in aligned columns.

use std::io::{self, Write};

use tabwriter::TabWriter;

use super::text::printable;

pub(crate) fn write_table<Row: IntoIterator<Item: AsRef<str>>>(
    out: &mut impl Write,
    indent: &str,
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()> {
    let mut aligned = Vec::new();
    let mut table = TabWriter::new(&mut aligned).minwidth(0);
    for row in rows {
        // A name out of a user's file must not start a new cell, or steer the terminal.
        let cells = row.into_iter().map(|cell| printable(cell.as_ref()).replace('\n', " "));
        writeln!(table, "{}", cells.collect::<Vec<_>>().join("\t"))?;
    }
    table.flush()?;
    let aligned = String::from_utf8_lossy(&aligned);
    aligned.lines().try_for_each(|line| writeln!(out, "{indent}{}", line.trim_end()))
}
