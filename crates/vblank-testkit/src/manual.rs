//! The manual's tables, held to the tables in the code.

use std::fs;
use std::sync::{Mutex, PoisonError};

use crate::{in_repository, is_updating};

/// Asserts that `docs/reference/PAGE` has exactly this table under the line `<!-- table: NAME -->`.
///
/// With `INSTA_UPDATE=always`, it writes the table there.
#[track_caller]
pub fn assert_table<const N: usize>(
    page: &str,
    name: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    // Tests that share a page must not rewrite it at once.
    static PAGES: Mutex<()> = Mutex::new(());
    let _lock = PAGES.lock().unwrap_or_else(PoisonError::into_inner);

    let line = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let mut table = line(headings.map(str::to_owned)) + &"|---".repeat(N) + "|\n";
    table.extend(rows.into_iter().map(line));

    let (path, marker) =
        (in_repository("docs/reference").join(page), format!("<!-- table: {name} -->\n"));
    let text = fs::read_to_string(&path).unwrap();
    let (before, rest) =
        text.split_once(&marker).unwrap_or_else(|| panic!("{page} lacks {marker}"));
    let length =
        rest.split_inclusive('\n').take_while(|line| line.starts_with('|')).map(str::len).sum();
    let (written, after) = rest.split_at(length);
    if is_updating() {
        fs::write(path, [before, &marker, &table, after].concat()).unwrap();
    } else {
        assert!(
            written == table,
            "`{name}` in {page} is out of date; INSTA_UPDATE=always writes:\n{table}"
        );
    }
}
